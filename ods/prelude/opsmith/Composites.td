// Arguments that an op stores as a group of operands and an attribute.
#ifndef OPSMITH_COMPOSITES_TD
#define OPSMITH_COMPOSITES_TD
include "mlir/IR/OpBase.td"

// `wrongCount` is the message for a wrong number of operands. `{0}` is the number found, and `{1}` the one expected.
class Composite<string operands, Type each, string attr, Attr kind, string message> {
  dag parts = !dag(ins, [Variadic<each>, kind], [operands, attr]);
  string wrongCount = message;
}

// A list of constants and values, as in `[%i, 4]`. The array has an entry for each, which is `DYNAMIC` for a value.
class MixedList<string values, string numbers, string wrongCount = "">
    : Composite<values, Index, numbers, DenseI64ArrayAttr, wrongCount>;

// Which values a map or a set may be applied to.
class InputRule;
def AnyInputs : InputRule;
// Dimensions and symbols of the enclosing `AffineScope`.
def AffineInputs : InputRule;
// As `AffineInputs`, but a dimension may also stand for a symbol.
def AffineDimInputs : InputRule;

class AppliedComposite<string operands, Type each, string attr, Attr kind, InputRule rule, string message>
    : Composite<operands, each, attr, kind, message> {
  InputRule inputs = rule;
}
// An affine map with a value for each of its dimensions and symbols.
class AppliedMap<string map, string operands, InputRule inputs = AnyInputs, string wrongCount = "">
    : AppliedComposite<operands, Index, map, AffineMapAttr, inputs, wrongCount>;
// As `AppliedMap`, for the bound of a loop. A builder also takes a number or a symbol, and spare operands are ignored.
class AffineBound<string map, string operands, InputRule inputs = AnyInputs, string wrongCount = "">
    : AppliedMap<map, operands, inputs, wrongCount>;
// An integer set with a value for each of its dimensions and symbols.
class AppliedSet<string set, string operands, InputRule inputs = AnyInputs, string wrongCount = "", Type each = Index>
    : AppliedComposite<operands, each, set, IntegerSetAttr, inputs, wrongCount>;

// What makes a value a dimension or a symbol, besides being a constant or standing at the top of an `AffineScope`.

// If the op has no effects, its results are symbols when its operands are, even though it may divide by zero.
def AffineOp : NativeOpTrait<"AffineOp">;
// The op's results are also dimensions when its operands are. The symbols of its map must still be symbols.
def AffineFunction : NativeOpTrait<"AffineFunction", [AffineOp]>;
// The induction variables of the loop are dimensions.
def AffineLoop : NativeOpTrait<"AffineLoop", [AffineOp]>;
// The dynamic sizes of the op's memref are these operands, so each is a symbol if its operand is.
class SizedBy<string sizes> : DeclaredTrait<"SizedBy"> { string operand = sizes; }
// The op's memref has the sizes of this operand.
class SizedLike<string source> : DeclaredTrait<"SizedLike"> { string operand = source; }

#endif
