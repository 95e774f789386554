// Predicates and constraints. A predicate is a tree of leaves that opsmith understands, not a piece of code.
#ifndef OPSMITH_CONSTRAINTS_TD
#define OPSMITH_CONSTRAINTS_TD
include "mlir/IR/Utils.td"

class Pred;
class CombinedPred<list<Pred> operands> : Pred { list<Pred> children = operands; }
class And<list<Pred> operands> : CombinedPred<operands>;
class Or<list<Pred> operands> : CombinedPred<operands>;
class Neg<Pred child> : CombinedPred<[child]>;
defvar TruePred = And<[]>;
defvar False = Or<[]>;

// The way out: the path of a Rust function that tests a type, an attribute, a region or an op.
class RustPred<string function> : Pred { string path = function; }

// C++ cannot be run, so these are refused where they are used.
class CPred<code pred> : Pred { code predExpr = pred; }
class Concat<string pre, Pred child, string suf> : CombinedPred<[child]> { string prefix = pre; string suffix = suf; }
// This one works in a `PredOpTrait` when it replaces `$_self` with `$name.getType()`.
class SubstLeaves<string pat, string repl, Pred child> : CombinedPred<[child]> {
  string pattern = pat;
  string replacement = repl;
}

// A leaf without arguments, such as "StaticShape".
class TestPred<string name> : Pred { string test = name; }
// The very type or attribute that this MLIR text gives.
class ExactlyPred<string mlir> : TestPred<"Exactly"> { string text = mlir; }
class TypeKindPred<string name> : TestPred<"TypeKind"> { string text = name; }
class AttrKindPred<string name> : TestPred<"AttrKind"> { string text = name; }
// A type or attribute that has the Rust view of this name, such as "TensorType" or the name of a `TypeDef`'s type.
class ViewPred<string name> : TestPred<"View"> { string text = name; }
class InterfacePred<string name> : TestPred<"Interface"> { string text = name; }
// "Width", "Rank", "ElementCount", "Value", "Len" or "Blocks" lies within these bounds; `?` is no bound.
class RangePred<string measure, int least, int most> : TestPred<measure> { int min = least; int max = most; }
class DimPred<int dim, int least, int most> : RangePred<"Dim", least, most> { int index = dim; }
// "Element", "Members", "NestedMembers", "AttrType", "HeldType" or "Each" satisfies another predicate.
class InnerPred<string part, Pred pred> : TestPred<part> { Pred inner = pred; }
class NthPred<int position, Pred pred> : InnerPred<"Nth", pred> { int index = position; }
class OneOfPred<string measure, list<int> values> : Or<!foreach(v, values, RangePred<measure, v, v>)>;

class Constraint<Pred pred, string desc = ""> {
  Pred predicate = pred;
  string summary = desc;
}

// `view` names the most precise kind that every such type has, which is what accessors return.
class TypeConstraint<Pred pred, string desc = "", string view = "Type"> : Constraint<pred, desc> {
  string cppType = view;
  string cppFunctionName = "";
}
class AttrConstraint<Pred pred, string desc = ""> : Constraint<pred, desc> { string cppFunctionName = ""; }
class RegionConstraint<Pred pred, string desc = ""> : Constraint<pred, desc>;
class SuccessorConstraint<Pred pred, string desc = ""> : Constraint<pred, desc>;

#endif
