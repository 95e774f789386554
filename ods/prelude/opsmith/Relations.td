// Relations between the parts of an op, in place of a hand-written verifier. `docs/relations.md` describes them.
#ifndef OPSMITH_RELATIONS_TD
#define OPSMITH_RELATIONS_TD
include "mlir/Interfaces/CastInterfaces.td"

// Numbers about an op. One that the op does not have, such as the rank of an unranked tensor, refuses nothing.

class Quantity<string text> { string words = text; }
class Exactly<int n> : Quantity<!cast<string>(n)> { int constant = n; }
class SumOf<list<Quantity> quantities> : Quantity<!interleave(!foreach(q, quantities, q.words), " plus ")> {
  list<Quantity> terms = quantities;
}
class PartQuantity<string kind, string name, string noun> : Quantity<noun # " of '" # name # "'"> {
  string measure = kind;
  string part = name;
}

// The values of a group, the entries of an attribute, or the members of a variadic region or successor.
class LengthOf<string name> : PartQuantity<"Length", name, "the length">;

// Of the type of one value, or of an attribute.
class RankOf<string name> : PartQuantity<"Rank", name, "the rank">;
class DynamicDimsOf<string name> : PartQuantity<"DynamicDims", name, "the number of dynamic dimensions">;
class DimSizeOf<string name, int dim> : PartQuantity<"Dim", name, "the size of dimension " # dim> { int index = dim; }
class NumElementsOf<string name> : PartQuantity<"Elements", name, "the number of elements">;
class BitWidthOf<string name> : PartQuantity<"Width", name, "the bit width">;

// Of an affine map or an integer set. The layout of a memref has symbols too.
class NumInputsOf<string name> : PartQuantity<"Inputs", name, "the number of inputs">;
class NumResultsOf<string name> : PartQuantity<"Results", name, "the number of results">;
class NumSymbolsOf<string name> : PartQuantity<"Symbols", name, "the number of symbols">;

// Of an integer attribute, and of an array of integers.
class IntValueOf<string name> : PartQuantity<"Value", name, "the value">;
class LargestEntryOf<string name> : PartQuantity<"LargestEntry", name, "the largest entry">;
class DynamicEntriesOf<string name> : PartQuantity<"DynamicEntries", name, "the number of dynamic entries">;

// Predicates on an op.

class ComparisonPred<string name, Quantity a, string verb, Quantity b> : PartsPred<name, []> {
  list<Quantity> compared = [a, b];
  let words = a.words # " " # verb # " " # b.words;
}
class Equal<Quantity a, Quantity b> : ComparisonPred<"Equal", a, "equals", b>;
class AtMost<Quantity a, Quantity b> : ComparisonPred<"AtMost", a, "is at most", b>;
class LessThan<Quantity a, Quantity b> : ComparisonPred<"LessThan", a, "is less than", b>;

class Implies<Pred condition, Pred consequence> : Or<[Neg<condition>, consequence]>;
class IsPresent<string name> : Neg<PartTypePred<name, False>> { string words = "'" # name # "' is present"; }
class AttrIs<string name, AttrConstraint constraint> : PartsPred<"AttrIs", [name]> {
  Pred inner = constraint.predicate;
  let words = "'" # name # "' is " # !if(!isa<Attr>(constraint), "", "an attribute ") # constraint.summary;
}

// The transforms are those of `TypesMatchWith`, and of `RangedTypesMatchWith` for lists.
class HasTypeOf<string name, string source, string transform = "$_self">
    : DerivedTypePred<"Derived", source, name, transform> {
  let words = "the type of '" # name # "' is " #
      !if(!eq(transform, "$_self"), "that of '" # source # "'", !subst("$_self", "'" # source # "'", transform));
}
class IsElementOf<string name, string shaped> : HasTypeOf<name, shaped, "element($_self)"> {
  let words = "'" # name # "' has the element type of '" # shaped # "'";
}
class SameTypes<string name, string source, string transform = "$_self">
    : DerivedTypePred<"SameTypeLists", source, name, transform> {
  let words = "the types of '" # name # "' are " #
      !if(!eq(transform, "$_self"), "those of '" # source # "'", !subst("$_self", "'" # source # "'", transform));
}

// Every value of these parts agrees with the first.
class AgreementPred<string name, list<string> names, string what> : PartsPred<name, names> {
  let words = !interleave(!foreach(n, names, "'" # n # "'"), " and ") # " have " # what;
}
class SameElementTypes<list<string> names> : AgreementPred<"SameElementType", names, "the same element type">;
class SameRanks<list<string> names> : AgreementPred<"SameRank", names, "the same rank">;
class SameShapes<list<string> names> : AgreementPred<"SameShape", names, "the same shape">;
class CompatibleShapes<list<string> names> : AgreementPred<"CompatibleShape", names, "compatible shapes">;
class SameMemorySpaces<list<string> names> : AgreementPred<"SameMemorySpace", names, "the same memory space">;

// Conditions on an attribute, for `AttrIs` and `ConfinedAttr`.

class EachEntry<AttrConstraint condition>
    : AttrConstraint<InnerPred<"Each", condition.predicate>, "with only entries " # condition.summary>;
class OrDynamic<AttrConstraint condition> : AttrConstraint<
    Or<[condition.predicate, RangePred<"Value", !shl(1, 63), !shl(1, 63)>]>, condition.summary # " or dynamic">;
class ValueIsOneOf<Attr attr, list<string> values> : AttrConstraint<
    Or<!foreach(v, values, ConstantPred<attr, v>)>, "whose value is one of " # !interleave(values, ", ")>;
def DistinctEntries : AttrConstraint<TestPred<"Distinct">, "whose entries are distinct">;
def IncreasingEntries : AttrConstraint<TestPred<"StrictlySorted">, "whose entries are strictly increasing">;
def SplatEntries : AttrConstraint<TestPred<"Splat">, "whose elements are all one value">;

// Traits. They are checked in the order of the list, after all other traits and before the op's own verifier.

// The message may hold `{0}`, `{1}`, `{index}`, `{entry}` and `{$part}`. Without one, it is made from the predicate.
class Requires<Pred pred, string text = ""> : Trait {
  Pred predicate = pred;
  string message = text;
  bit namesTheOp = 1;
}
// Its message does not start with `'dialect.name' op`.
class RequiresPlain<Pred pred, string text> : Requires<pred, text> { let namesTheOp = 0; }

class AllLengthsMatch<list<string> names, string text = "">
    : TraitList<!foreach(i, !range(1, !size(names)), Requires<Equal<LengthOf<names[0]>, LengthOf<names[i]>>, text>)> {
  assert !ge(!size(names), 2), "`AllLengthsMatch` needs at least two names";
}

// `CastOpInterface`, with the predicate as its `are_cast_compatible`.
class CastRequirement<Pred pred>
    : Requires<pred, "operand type {$operand 0} and result type {$result 0} are cast incompatible"> {
  string trait = "CastsIf";
}
class CastsIf<Pred pred> : TraitList<[CastOpInterface, CastRequirement<pred>]>;

#endif
