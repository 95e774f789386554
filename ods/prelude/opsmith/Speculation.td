// When an op that is undefined for some operands may be speculated. `docs/speculation.md` describes it.
#ifndef OPSMITH_SPECULATION_TD
#define OPSMITH_SPECULATION_TD
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opsmith/Relations.td"

class SpeculationCondition<Pred pred, string clause> : Trait {
  string trait = "SpeculatableIf";
  Pred predicate = pred;
  string summary = clause;
}

// `ConditionallySpeculatable`, for an op that may be speculated where `pred` is known to hold, if the ops in its regions
// may be too. `clause` says so in the op's reference, in place of words that are made from `pred`.
class SpeculatableIf<Pred pred, string clause = "">
    : TraitList<[ConditionallySpeculatable, SpeculationCondition<pred, clause>]>;
// The same for an op without effects.
class PureIf<Pred pred, string clause = ""> : TraitList<[NoMemoryEffect, SpeculatableIf<pred, clause>]>;

// What is known of the values of an operand. Only these two traits can ask, since folding changes the answer.
class KnownOperandPred<string kind, string name, string clause> : Pred {
  string knowledge = kind;
  string operand = name;
  string words = "'" # name # "' " # clause;
}
// Each is a constant that meets the condition, or a vector or tensor whose elements are all one such constant.
class IsConstantThat<string name, AttrConstraint condition>
    : KnownOperandPred<"Constant", name, "is a constant " # condition.summary> { Pred inner = condition.predicate; }
// Each is a constant that is the position of a dimension of `of`.
class IsConstantDimOf<string name, string of>
    : KnownOperandPred<"Dim", name, "is a constant that names a dimension of '" # of # "'"> { string shaped = of; }
// They are constants, one for each dimension of `of` and within its static size.
class AreConstantIndicesOf<string name, string of>
    : KnownOperandPred<"Indices", name, "are constants within the shape of '" # of # "'"> { string shaped = of; }
// Each is a constant of at least 0, or the size that an op with `ShapedDimOpInterface` has measured.
class AreKnownSizes<string name> : KnownOperandPred<"Sizes", name, "are constants of at least 0 or measured sizes">;

#endif
