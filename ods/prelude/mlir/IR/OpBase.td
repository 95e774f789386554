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
class SizedRegion<int n> : Region<RangePred<"Blocks", n, n>, "region with " # n # " blocks"> { int blocks = n; }
class MinSizedRegion<int n> : Region<RangePred<"Blocks", n, ?>, "region with at least " # n # " blocks">;
class MaxSizedRegion<int n> : Region<RangePred<"Blocks", ?, n>, "region with at most " # n # " blocks">;
class VariadicRegion<Region each> : Region<each.predicate, each.summary> { Region baseRegion = each; }

class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
def AnySuccessor : Successor<TruePred, "any successor">;
class VariadicSuccessor<Successor each> : Successor<each.predicate, each.summary> { Successor baseSuccessor = each; }

// An argument or a result with a description and memory effects.

class OpVariableDecorator;
class OpVariable<Constraint wrapped, string desc = "", list<OpVariableDecorator> effects = []> {
  Constraint constraint = wrapped;
  string summary = desc;
  list<OpVariableDecorator> decorators = effects;
}
class Arg<Constraint c, string desc = "", list<OpVariableDecorator> effects = []> : OpVariable<c, desc, effects>;
class Res<Constraint c, string desc = "", list<OpVariableDecorator> effects = []> : OpVariable<c, desc, effects>;

class OpBuilder<string name, dag parameters, code rust, string returns = "">
    : NamedBuilder<name, parameters, rust, returns>;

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
}

class Arguments<dag args> { dag arguments = args; }
class Results<dag rets> { dag results = rets; }

// Traits that the runtime knows.

class NativeOpTrait<string name, list<Trait> needs = []> : NativeTrait<name> { list<Trait> dependentTraits = needs; }

foreach name = ["AffineScope", "AttrSizedOperandSegments", "AttrSizedResultSegments", "AutomaticAllocationScope",
                "Commutative", "ConstantLike", "Elementwise", "FirstAttrDerivedResultType", "Idempotent", "Involution",
                "IsolatedFromAbove", "MemRefsNormalizable", "NoRegionArguments", "NoTerminator", "ResultsAreBoolLike",
                "ResultsAreFloatLike", "ResultsAreSignlessIntegerLike", "ResultsBroadcastableShape",
                "SameOperandsAndResultElementType", "SameOperandsAndResultRank", "SameOperandsAndResultShape",
                "SameOperandsAndResultType", "SameOperandsElementType", "SameOperandsShape", "SameTypeOperands",
                "SameVariadicOperandSize", "SameVariadicResultSize", "SingleBlock", "Terminator"] in
  def "" # name : NativeOpTrait<name>;
// The op's results depend on which op holds it, as the index of a loop does.
def DependsOnParent : NativeOpTrait<"DependsOnParent">;
def Scalarizable : NativeOpTrait<"Scalarizable", [Elementwise]>;
def Vectorizable : NativeOpTrait<"Vectorizable", [Elementwise]>;
def Tensorizable : NativeOpTrait<"Tensorizable", [Elementwise]>;
def ElementwiseMappable : TraitList<[Elementwise, Scalarizable, Vectorizable, Tensorizable]>;

// Traits that name other ops: by Rust type ("YieldOp", "scf::YieldOp"), by record, or in full ("scf.yield").

class OpNamingTrait<string name, list<string> names> : NativeOpTrait<name> { list<string> ops = names; }
class HasParent<string op> : OpNamingTrait<"HasParent", [op]>;
class ParentOneOf<list<string> ops> : OpNamingTrait<"HasParent", ops>;
class HasAncestor<string op> : OpNamingTrait<"HasAncestor", [op]>;
class AncestorOneOf<list<string> ops> : OpNamingTrait<"HasAncestor", ops>;
class SingleBlockImplicitTerminator<string op>
    : TraitList<[SingleBlock, OpNamingTrait<"SingleBlockImplicitTerminator", [op]>]>;

// Traits that relate the types of an op's operands, results and attributes.

class PredOpTrait<string descr, Pred pred, list<Trait> needs = []> : PredTrait<descr, pred> {
  list<Trait> dependentTraits = needs;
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

class AllMatchTrait<list<string> names, string test, string what>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same " # what, PartsPred<test, names>> {
  list<string> values = names;
}
class AllTypesMatch<list<string> names> : AllMatchTrait<names, "SameType", "type">;
class AllElementTypesMatch<list<string> names> : AllMatchTrait<names, "SameElementType", "element type">;
class AllShapesMatch<list<string> names> : AllMatchTrait<names, "SameShape", "shape">;
class AllRanksMatch<list<string> names> : AllMatchTrait<names, "SameRank", "rank">;
class AllElementCountsMatch<list<string> names> : AllMatchTrait<names, "SameElementCount", "element count">;

// The type of `to` is `transform` with the type of `from` for `$_self`. These nest: `element(T)`,
// `element_or_self(T)`, `with_element(T, i1)`, `complex(T)`, `tensor_of_memref(T)`. Anything else is Rust.
class TypesMatchWith<string descr, string from, string to, string transform>
    : PredOpTrait<descr, DerivedTypePred<"Derived", from, to, transform>> {
  string lhs = from;
  string rhs = to;
  string transformer = transform;
}
class OptionalTypesMatchWith<string descr, string from, string to, string transform>
    : TypesMatchWith<descr, from, to, transform>;
// The types of `to` are, in order, those of `from` (`$_self`), the `inputs($_self)` or `results($_self)` of a function
// type, or the `elements($_self)` of a static shape.
class RangedTypesMatchWith<string descr, string from, string to, string transform>
    : TypesMatchWith<descr, from, to, transform> {
  let predicate = DerivedTypePred<"SameTypeLists", from, to, transform>;
}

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

class ShapedWithSameElementPred<list<string> names>
    : And<!listconcat(!foreach(n, names, PartTypePred<n, IsShapedTypePred>), [PartsPred<"SameElementType", names>])>;
class TCopVTEtIs<int i, Type type> : ElementTypeIsPred<"operand " # i, type>;
class TCopVTEtIsSameAs<int i, int j> : ShapedWithSameElementPred<["operand " # i, "operand " # j]>;
class TCresVTEtIsSameAsOp<int i, int j> : ShapedWithSameElementPred<["result " # i, "operand " # j]>;
class TCresVTEtIsSameAsOpBase<int i, int j> : PartsPred<"SameElementType", ["result " # i, "operand " # j]>;
class TCresIsSameAsOpBase<int i, int j> : PartsPred<"SameType", ["result " # i, "operand " # j]>;
class TCopVTEtAreSameAt<list<int> indices> : PartsPred<"SameElementType", !foreach(i, indices, "operand " # i)>;

#endif
