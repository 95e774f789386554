// Declarative rewrite patterns.
#ifndef OPSMITH_PATTERNBASE_TD
#define OPSMITH_PATTERNBASE_TD
include "mlir/IR/OpBase.td"

def addBenefit;
def replaceWithValue;
def location;
def returnType;
def either;
def variadic;

// Replaces what `source` matches with `results`, if every constraint in `preds` holds.
class Pattern<dag source, list<dag> results, list<dag> preds = [], list<dag> supplemental_results = [],
              dag benefitAdded = (addBenefit 0)> {
  dag sourcePattern = source;
  list<dag> resultPatterns = results;
  list<dag> constraints = preds;
  list<dag> supplementalPatterns = supplemental_results;
  dag benefitDelta = benefitAdded;
  // With a name, the pattern is left out of canonicalization, and the function `add_NAME_patterns` adds it to a set.
  // Such a pattern may change types, if a conversion applies it.
  string group = "";
}
class Pat<dag pattern, dag result, list<dag> preds = [], list<dag> supplemental_results = [],
          dag benefitAdded = (addBenefit 0)> : Pattern<pattern, [result], preds, supplemental_results, benefitAdded>;

// Rust that gives an attribute, a type or this many values. `$0`, `$1`... are its arguments.
class NativeCodeCall<string expr, int returns = 1> {
  string expression = expr;
  int numReturns = returns;
}
class NativeCodeCallVoid<string expr> : NativeCodeCall<expr, 0>;

// Matches a value that a constant op defines, and binds its attribute.
def ConstantLikeMatcher : NativeCodeCall<"">;
def HasNoUseOf : Constraint<TestPred<"Unused">, "has no use">;

#endif
