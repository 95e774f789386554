include "mlir/IR/BuiltinAttributeInterfaces.td"
include "opsmith/Algebra.td"

def Ring_Dialect : Dialect { let name = "ring"; }

def Ring_Number : AnyTypeOf<[SignlessIntegerOrIndexLike, FloatLike]>;

class Ring_BinaryOp<string mnemonic, list<Trait> laws>
    : Op<Ring_Dialect, mnemonic, [Pure, SameOperandsAndResultType] # laws> {
  let arguments = (ins Ring_Number:$lhs, Ring_Number:$rhs);
  let results = (outs Ring_Number:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}

def Ring_AddOp : Ring_BinaryOp<"add", [Commutative, RightIdentity<ConstZero>, Undoes<"SubOp">]>;
def Ring_SubOp : Ring_BinaryOp<"sub", [SelfGives<ConstZero>, Undoes<"AddOp">]>;
def Ring_MulOp : Ring_BinaryOp<"mul", [IdentityElement<ConstOne>, AbsorbingElement<ConstZero>]>;
def Ring_PowOp : Ring_BinaryOp<"pow", [RightGives<ConstZero, ConstOne>, LeftGives<ConstSignedMin, ConstAllOnes>]>;
def Ring_MaxOp : Ring_BinaryOp<"max", [
    RightIdentity<ConstNegativeInfinity>, RightIdentity<ConstQuietNaN>, RightAbsorbing<ConstSignedMax>]>;

class Ring_CastOp<string mnemonic, Trait law> : Op<Ring_Dialect, mnemonic, [Pure, law]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($result)";
}

def Ring_WrapOp : Ring_CastOp<"wrap", NoOpIfSameType<"input">>;
def Ring_UnwrapOp : Ring_CastOp<"unwrap", Undoes<"WrapOp">>;

// It has no constants of type `index`.
def Ring_ConstOp : Op<Ring_Dialect, "const", [Pure, ConstantLike, ConstantMaterializer, AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs SignlessIntegerOrFloatLike:$result);
  let assemblyFormat = "attr-dict $value";
}

include "opsmith/Speculation.td"

def Ring_DivOp : Op<Ring_Dialect, "div", [PureIf<IsConstantThat<"rhs", IntNEQValue<0>>>]> {
  let arguments = (ins AnyType:$rhs);
}
def Ring_PickOp : Op<Ring_Dialect, "pick", [PureIf<Or<[
    And<[IsPresent<"at">, AreConstantIndicesOf<"at", "from">]>, Equal<NumElementsOf<"from">, Exactly<1>>]>>]> {
  let arguments = (ins AnyTensor:$from, Variadic<I8>:$at);
}
def Ring_MeasureOp : Op<Ring_Dialect, "measure", [PureIf<IsConstantDimOf<"dim", "of">>]> {
  let arguments = (ins AnyTensor:$of, I8:$dim);
}
def Ring_RepeatOp : Op<Ring_Dialect, "repeat", [NoTerminator, SpeculatableIf<AreKnownSizes<"times">>]> {
  let arguments = (ins I8:$times);
  let regions = (region AnyRegion:$body);
}
def Ring_AskOp : Op<Ring_Dialect, "ask", [PureIf<RustPred<"is_safe">>]>;
