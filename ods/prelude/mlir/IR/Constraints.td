// Predicates and constraints. A predicate is a tree of leaves that opsmith understands, not a piece of code.
#ifndef OPSMITH_CONSTRAINTS_TD
#define OPSMITH_CONSTRAINTS_TD
include "mlir/IR/Utils.td"

class Pred;
class PredCombinerKind;
foreach kind = ["And", "Or", "Not", "SubstLeaves", "Concat"] in
  def PredCombiner # kind : PredCombinerKind;
class CombinedPred<PredCombinerKind k, list<Pred> c> : Pred {
  PredCombinerKind kind = k;
  list<Pred> children = c;
}
class And<list<Pred> children> : CombinedPred<PredCombinerAnd, children>;
class Or<list<Pred> children> : CombinedPred<PredCombinerOr, children>;
class Neg<Pred child> : CombinedPred<PredCombinerNot, [child]>;
defvar TruePred = And<[]>;
defvar False = Or<[]>;

// The way out: the path of a Rust function that tests a type, an attribute, a region or an op.
class RustPred<string function> : Pred { string path = function; }

// C++ cannot be run, so these are refused where they are used.
class CPred<code pred> : Pred { code predExpr = pred; }
class Concat<string pre, Pred child, string suf> : CombinedPred<PredCombinerConcat, [child]> {
  string prefix = pre;
  string suffix = suf;
}
// This one works in a `PredOpTrait` when it replaces `$_self` with `$name.getType()`, and on a type when it replaces
// it with `element($_self)`.
class SubstLeaves<string pat, string repl, Pred child> : CombinedPred<PredCombinerSubstLeaves, [child]> {
  string pattern = pat;
  string replacement = repl;
}

// A leaf without arguments, such as "StaticShape".
class TestPred<string name> : Pred { string test = name; }
// The very type or attribute that this MLIR text gives.
class ExactlyPred<string mlir> : TestPred<"Exactly"> { string text = mlir; }
class TypeKindPred<string name> : TestPred<"TypeKind"> { string text = name; }
class AttrKindPred<string name> : TestPred<"AttrKind"> { string text = name; }
// A type or attribute that has the Rust view of this name, such as "::mlir::TensorType" or the name of a `TypeDef`'s type.
class ViewPred<string name> : TestPred<"View"> { string text = name; }
class InterfacePred<string name> : TestPred<"Interface"> { string text = name; }
// In a spec for C++, a type or attribute that lists this interface of the builtin kinds. No native one can.
class ListedPred<string name> : TestPred<"Listed"> { string text = name; }
// What only C++ can test. A native spec is refused with this hint; in one for C++ the answer is unknown.
class UntestablePred<string hint> : TestPred<"Untestable"> { string refusal = hint; }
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

class AttrTypeConstraint<Pred pred, string summary = "", string cppFunctionNameParam = ""> : Constraint<pred, summary> {
  // This only means something to C++.
  string cppFunctionName = cppFunctionNameParam;
}
// `cppType` names the most precise kind that every such type has, which is what accessors return.
class TypeConstraint<Pred predicate, string summary = "", string cppTypeParam = "::mlir::Type",
                     string cppFunctionNameParam = ""> : AttrTypeConstraint<predicate, summary, cppFunctionNameParam> {
  string cppType = cppTypeParam;
}
class AttrConstraint<Pred predicate, string summary = "", string cppFunctionNameParam = "">
    : AttrTypeConstraint<predicate, summary, cppFunctionNameParam>;
// A property is stored as an attribute, which is what the predicate tests.
class PropConstraint<Pred predicate, string summary = "", string interfaceTypeParam = "">
    : AttrConstraint<predicate, summary> {
  string interfaceType = interfaceTypeParam;
}
class RegionConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;
class SuccessorConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;

#endif
