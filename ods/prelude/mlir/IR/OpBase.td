// Ops, and the traits that need no other file.
#ifndef OPSMITH_OPBASE_TD
#define OPSMITH_OPBASE_TD
include "mlir/IR/Interfaces.td"
include "mlir/IR/Properties.td"

// Regions and successors.

def region;
def successor;

class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
def AnyRegion : Region<TruePred, "any region">;
class SizedRegion<int numBlocks>
    : Region<RangePred<"Blocks", numBlocks, numBlocks>,
        "region with " # numBlocks # " blocks"> { int blocks = numBlocks; }
class MinSizedRegion<int numBlocks>
    : Region<RangePred<"Blocks", numBlocks, ?>, "region with at least " # numBlocks # " blocks">;
class MaxSizedRegion<int numBlocks>
    : Region<RangePred<"Blocks", ?, numBlocks>, "region with at most " # numBlocks # " blocks">;
class VariadicRegion<Region region> : Region<region.predicate, region.summary> { Region baseRegion = region; }

class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
def AnySuccessor : Successor<TruePred, "any successor">;
class VariadicSuccessor<Successor successor>
    : Successor<successor.predicate, successor.summary> { Successor baseSuccessor = successor; }

// An argument or a result with a description and memory effects.

class OpVariableDecorator;
class OpVariable<Constraint varConstraint, string desc = "", list<OpVariableDecorator> varDecorators = []> {
  Constraint constraint = varConstraint;
  string summary = desc;
  list<OpVariableDecorator> decorators = varDecorators;
}
class Arg<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;
class Res<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;

class OpBuilder<string name, dag parameters, code rust, string returns = "">
    : NamedBuilder<name, parameters, rust, returns>;
// MLIR's spelling, which opsmith reads `OpBuilder` as where a dag comes first.
class UnnamedOpBuilder<dag p, code b = ""> : OpBuilder<"", p, b>;
class DeprecatedOpBuilder<string reason, dag p, code b = ""> : UnnamedOpBuilder<p, b>, CppDeprecated<reason>;

// A heading in MLIR's documentation of a dialect.
class OpDocGroup {
  string summary = "";
  string description = "";
}

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  string summary = "";
  string description = "";
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);
  list<Trait> traits = props;
  string assemblyFormat = ?;
  list<OpBuilder> builders = [];
  bit skipDefaultBuilders = 0;

  // Each of these asks for a Rust impl.
  bit hasCustomAssemblyFormat = 0;
  bit hasVerifier = 0;
  bit hasRegionVerifier = 0;
  bit hasFolder = 0;
  bit hasCanonicalizer = 0;
  bit hasCanonicalizeMethod = 0;

  // The Rust body of a short verifier, in place of `hasVerifier`.
  code verifier = "";
  // Rust items for the op's `impl`, and for its module, where `$Self` is the op's type.
  code extraClassDeclaration = "";
  code extraClassDefinition = "";

  // The names of warnings to silence, or to make errors, for this op.
  list<string> allow = [];
  list<string> deny = [];

  // These only mean something to C++.
  string cppNamespace = dialect.cppNamespace;
  bit useCustomPropertiesEncoding = 0;
  // This has no effect, and setting it is warned about.
  OpDocGroup opDocGroup = ?;
}

class Arguments<dag args> { dag arguments = args; }
class Results<dag rets> { dag results = rets; }

// Traits that the runtime knows.

class NativeOpTrait<string name, list<Trait> traits = [], code extraOpDeclaration = "", code extraOpDefinition = "">
    : NativeTrait<name, "Op", extraOpDeclaration, extraOpDefinition> {
  list<Trait> dependentTraits = traits;
}
class ParamNativeOpTrait<string prop, string params, list<Trait> traits = []> : ParamNativeTrait<prop, params, "Op"> {
  list<Trait> dependentTraits = traits;
}
class GenInternalOpTrait<string prop, list<Trait> traits = []> : GenInternalTrait<prop, "Op"> {
  list<Trait> dependentTraits = traits;
}
// Marks the traits that are verified before all others. Which those are is fixed.
class StructuralOpTrait;

foreach name = ["AffineScope", "AutomaticAllocationScope", "Commutative", "ConstantLike", "Elementwise", "Idempotent",
                "Involution", "IsolatedFromAbove", "MemRefsNormalizable", "ResultsAreBoolLike", "ResultsAreFloatLike",
                "ResultsAreSignlessIntegerLike", "ResultsBroadcastableShape", "SameOperandsAndResultElementType",
                "SameOperandsAndResultRank", "SameOperandsAndResultShape", "SameOperandsAndResultType",
                "SameOperandsElementType", "SameOperandsShape", "SameTypeOperands", "Terminator"] in
  def "" # name : NativeOpTrait<name>;
foreach name = ["AttrSizedOperandSegments", "AttrSizedResultSegments", "NoRegionArguments", "NoTerminator",
                "SingleBlock"] in
  def "" # name : NativeOpTrait<name>, StructuralOpTrait;
foreach name = ["FirstAttrDerivedResultType", "SameVariadicOperandSize", "SameVariadicResultSize"] in
  def "" # name : GenInternalOpTrait<name>;
// The op's results depend on which op holds it, as the index of a loop does.
def DependsOnParent : NativeOpTrait<"DependsOnParent">;
def Scalarizable : NativeOpTrait<"Scalarizable", [Elementwise]>;
def Vectorizable : NativeOpTrait<"Vectorizable", [Elementwise]>;
def Tensorizable : NativeOpTrait<"Tensorizable", [Elementwise]>;
def ElementwiseMappable : TraitList<[Elementwise, Scalarizable, Vectorizable, Tensorizable]>;

// Traits that name other ops: by Rust type ("YieldOp", "scf::YieldOp"), by record, or in full ("scf.yield").

class OpNamingTrait<string name, list<string> names> : NativeOpTrait<name>, StructuralOpTrait {
  list<string> ops = names;
}
class HasParent<string op> : OpNamingTrait<"HasParent", [op]>;
class ParentOneOf<list<string> ops> : OpNamingTrait<"HasParent", ops>;
class HasAncestor<string op> : OpNamingTrait<"HasAncestor", [op]>;
class AncestorOneOf<list<string> ops> : OpNamingTrait<"HasAncestor", ops>;
class SingleBlockImplicitTerminatorImpl<string op> : OpNamingTrait<"SingleBlockImplicitTerminator", [op]> {
  let dependentTraits = [SingleBlock];
}
class SingleBlockImplicitTerminator<string op> : TraitList<[SingleBlock, SingleBlockImplicitTerminatorImpl<op>]>;

// Traits that relate the types of an op's operands, results and attributes.

class PredOpTrait<string descr, Pred pred, list<Trait> traits = []> : PredTrait<descr, pred> {
  list<Trait> dependentTraits = traits;
}

// A leaf about the parts with these names. "operand 0" and "result 0" name a part by its position.
class PartsPred<string name, list<string> names> : TestPred<name> {
  list<string> parts = names;
  // What it asks for, as a clause.
  string words = "";
}
class PartTypePred<string name, Pred pred> : PartsPred<"TypeOf", [name]> { Pred inner = pred; }
class DerivedTypePred<string name, string from, string to, string how> : PartsPred<name, [from, to]> {
  string transformer = how;
}
// That of a `TypesMatchWith`, whose transform is C++ in a spec for C++.
class ComparedTypesPred<string from, string to, string how, string compare>
    : DerivedTypePred<!if(!eq(compare, "llvm::equal"), "SameTypeLists", "Derived"), from, to, how> {
  string comparator = compare;
  string refusal = !if(!or(!eq(compare, "llvm::equal"), !eq(compare, "std::equal_to<>()")), "",
                       "types are compared for equality; for any other test, use a `PredOpTrait` with a `RustPred`");
}

class AllMatchTrait<list<string> names, string test, string what>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same " # what, PartsPred<test, names>> {
  list<string> values = names;
}
class AllTypesMatch<list<string> names> : AllMatchTrait<names, "SameType", "type">;
class AllElementTypesMatch<list<string> names> : AllMatchTrait<names, "SameElementType", "element type">;
class AllShapesMatch<list<string> names> : AllMatchTrait<names, "SameShape", "shape">;
class AllRanksMatch<list<string> names> : AllMatchTrait<names, "SameRank", "rank">;
class AllElementCountsMatch<list<string> names> : AllMatchTrait<names, "SameElementCount", "element count">;
class AllTypeIDsMatch<list<string> names> : AllMatchTrait<names, "", "type IDs"> {
  let predicate = UntestablePred<"to ask that types are of one kind, use a `PredOpTrait` with a `RustPred`">;
}
class ShapedTypeMatchesElementCountAndTypes<string shapedArg, string elementsArg>
    : PredOpTrait<"shaped type '" # shapedArg # "' matches '" # elementsArg # "' element count and types",
                  DerivedTypePred<"SameTypeLists", shapedArg, elementsArg, "elements($_self)">> {
  string shaped = shapedArg;
  string elements = elementsArg;
}

// The type of `to` is `transform` with the type of `from` for `$_self`. These nest: `element(T)`,
// `element_or_self(T)`, `with_element(T, i1)`, `complex(T)`, `tensor_of_memref(T)`. Anything else is Rust.
class TypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                     string comparator = "std::equal_to<>()">
    : PredOpTrait<summary, ComparedTypesPred<lhsArg, rhsArg, transform, comparator>> {
  string lhs = lhsArg;
  string rhs = rhsArg;
  string transformer = transform;
}
class OptionalTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                             string comparator = "std::equal_to<>()">
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, comparator>;
// The types of `to` are, in order, those of `from` (`$_self`), the `inputs($_self)` or `results($_self)` of a function
// type, or the `elements($_self)` of a static shape.
class RangedTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform>
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, "llvm::equal">;

class TypeIsPred<string name, Type type> : PartTypePred<name, type.predicate> {
  let words = "'" # name # "' is " # type.summary;
}
class TypeIs<string name, Type type> : PredOpTrait<"'" # name # "' is " # type.summary, TypeIsPred<name, type>>;
class ElementTypeIsPred<string name, Type type>
    : PartTypePred<name, And<[IsShapedTypePred, InnerPred<"Element", type.predicate>]>> {
  let words = "the elements of '" # name # "' are " # type.summary;
}
class ElementTypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, ElementTypeIsPred<name, type>>;

class TypesArePred<list<string> names, list<Type> types>
    : And<!foreach(i, !range(names), TypeIsPred<names[i], types[i]>)> {
  assert !eq(!size(names), !size(types)), "each name needs one type";
}
class InputMatchesTypes<list<string> inputArgs, list<Type> allowedTypes> : PredOpTrait<
    "operands {" # !interleave(inputArgs, ", ") # "} match expected types", TypesArePred<inputArgs, allowedTypes>> {
  list<string> inputArgList = inputArgs;
  list<Type> allowedTypeList = allowedTypes;
}
class InputAddressIsCombinationOf<list<string> inputArgs, list<list<Type>> allowedCombinations, string description = "">
    : PredOpTrait<description, Or<!foreach(types, allowedCombinations, TypesArePred<inputArgs, types>)>> {
  let summary = !if(!empty(description),
      "operands {" # !interleave(inputArgs, ", ") # "} match one of the allowed type combinations", description);
  list<string> inputArgList = inputArgs;
  list<list<Type>> allowedCombinationList = allowedCombinations;
}

class ShapedWithSameElementPred<list<string> names>
    : And<!listconcat(!foreach(n, names, PartTypePred<n, IsShapedTypePred>), [PartsPred<"SameElementType", names>])>;
class TCopVTEtIs<int idx, Type type> : ElementTypeIsPred<"operand " # idx, type>;
class TCopVTEtIsSameAs<int i, int j> : ShapedWithSameElementPred<["operand " # i, "operand " # j]>;
class TCresVTEtIsSameAsOp<int i, int j> : ShapedWithSameElementPred<["result " # i, "operand " # j]>;
class TCresVTEtIsSameAsOpBase<int i, int j> : PartsPred<"SameElementType", ["result " # i, "operand " # j]>;
class TCresIsSameAsOpBase<int i, int j> : PartsPred<"SameType", ["result " # i, "operand " # j]>;
class TCopVTEtAreSameAt<list<int> indices> : PartsPred<"SameElementType", !foreach(i, indices, "operand " # i)>;
class TCOpResIsShapedTypePred<int i, int j>
    : And<!foreach(part, ["result " # i, "operand " # j], PartTypePred<part, IsShapedTypePred>)>;
class TCOpIsBroadcastableToRes<int opId, int resId> : And<[TCOpResIsShapedTypePred<resId, opId>,
    UntestablePred<"list `ResultsBroadcastableShape`, or name a Rust function with `RustPred`">]>;

// An interface is attached when its dialect is registered, so having a promise of it is having it.
class HasPromiseOrImplementsTypeInterface<TypeInterface interface> : And<[interface.predicate]>;
class PromisedTypeInterface<TypeInterface interface> : TypeConstraint<interface.predicate,
    "promising or implementing the `" # interface.cppInterfaceName # "` type interface">;
class PromisedAttrInterface<AttrInterface interface> : AttrConstraint<interface.predicate,
    "promising or implementing the `" # interface.cppInterfaceName # "` attr interface">;

// These join or make the author's own C++, so a native spec is refused where it uses one. `opsmith/Relations.td` has
// their counterparts.

class ShapedQuery<string name, string method> : StrFunc<"cast<ShapedType>($" # name # ".getType())." # method # "()">;
class Rank<string name> : ShapedQuery<name, "getRank">;
class Shape<string name> : ShapedQuery<name, "getShape">;
class ElementCount<string name> : ShapedQuery<name, "getNumElements">;
class ElementType<string name> : StrFunc<"getElementTypeOrSelf($" # name # ")">;

class AnyPred<list<string> values> : Or<!foreach(v, values, CPred<v>)>;
class AllMatchPred<list<string> values>
    : And<!foreach(i, !range(1, !size(values)), CPred<"(" # values[0] # ") == (" # values[i] # ")">)>;
class AllMatch<list<string> values, string summary> : PredOpTrait<summary, AllMatchPred<values>>;
class OnEachPart<list<string> names, string text> { list<string> ret = !foreach(n, names, !subst("$_self", "$" # n,
    text)); }
class AllMatchSameOperatorPred<list<string> names, string operator> : AllMatchPred<OnEachPart<names, operator>.ret>;
class AnyMatchOperatorPred<list<string> names, string operator> : AnyPred<OnEachPart<names, operator>.ret>;
class AllMatchSameOperatorTrait<list<string> names, string operator, string summary> : AllMatchTrait<names, "", summary> {
  let predicate = AllMatchSameOperatorPred<names, operator>;
}
class AnyMatchOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"any of {" # !interleave(names, ", ") # "} has " # summary, AnyMatchOperatorPred<names, operator>> {
  list<string> values = names;
}

#endif
