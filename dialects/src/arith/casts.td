// Conversions between types.
#ifndef ARITH_CASTS_TD
#define ARITH_CASTS_TD
include "base.td"

def Arith_FixedWidth : TypeAlias<SignlessIntegerLike, "signless-fixed-width-integer-like">;
def Arith_IndexCastable : AnyTypeOf<[SignlessIntegerOrIndexLike, MemRefOf<[AnySignlessInteger, Index]>],
                                    "signless-integer-like or memref of signless-integer">;
def Arith_Bitcastable : AnyTypeOf<[SignlessIntegerOrFloatLike, MemRefOf<[AnySignlessInteger, AnyFloat]>],
                                  "signless-integer-or-float-like or memref of signless-integer or float">;

// A cast cannot also refine or forget the sizes of a tensor, and an unranked tensor has none to compare.
defvar Arith_WithDims = RankedTensorOf<[AnyType], [HasRankGreaterOrEqualPred<1>]>;
def Arith_SameTensorDims : PredOpTrait<"input and output have the same tensor dimensions",
    Implies<Or<!foreach(side, ["in", "out"], TypeIsPred<side, AnyTypeOf<[Arith_WithDims, AnyUnrankedTensor]>>)>,
            And<[TypeIsPred<"in", Arith_WithDims>, TypeIsPred<"out", Arith_WithDims>, SameShapes<["in", "out"]>]>>>;

// What a cast asks of the element types, beyond their declared constraints.
defvar Arith_Widens = [LessThan<BitWidthOf<"in">, BitWidthOf<"out">>];
defvar Arith_Narrows = [LessThan<BitWidthOf<"out">, BitWidthOf<"in">>];
defvar Arith_KeepsWidth = [Equal<BitWidthOf<"in">, BitWidthOf<"out">>];
defvar Arith_IndexLike = AnyTypeOf<[Index, ShapedContainerType<[Index], IsShapedTypePred, "shaped">], "index-like">;
defvar Arith_ToOrFromIndex = [Or<[TypeIsPred<"in", Arith_IndexLike>, TypeIsPred<"out", Arith_IndexLike>]>,
                              Neg<SameElementTypes<["in", "out"]>>];

class Arith_ConversionOp<string mnemonic, list<Pred> rule, dag inputs, TypeConstraint to, Arith_Flag flag,
                         string types, list<Trait> traits>
    : Arith_ElementwiseOp<Arith_Dialect, mnemonic, inputs, flag, types # " `to` type($out)",
                          !listconcat(traits, [AlwaysSpeculatable, Arith_SameTensorDims,
                              CastsIf<And<!listconcat([CompatibleShapes<["in", "out"]>], rule)>>])> {
  let results = (outs to:$out);
}

class Arith_CastOp<string mnemonic, list<Pred> rule, list<Trait> traits, TypeConstraint from, TypeConstraint to = from,
                   Arith_Flag flag = Arith_NoFlag>
    : Arith_ConversionOp<mnemonic, rule, (ins from:$in), to, flag, "type($in)", [SameOperandsAndResultShape] # traits>;

// The folder of a cast that keeps the number. Before that, `simplifies` may fold the `op` with the one before it.
class Arith_Converts<bit signed, code simplifies = "None">
    : SharedHooks<"fold::Cast", [FoldHook], (ins signed:$signed, RustClosure<["f", "op"], simplifies>:$simplify)>;

class Arith_ScalingOp<string mnemonic, list<Pred> rule, Arith_Flag flag>
    : Arith_ConversionOp<mnemonic, rule, (ins FloatLike:$in, FloatLike:$scale), FloatLike, flag,
                         "type($in) `,` type($scale)", []>;

def Arith_ExtSIOp : Arith_CastOp<"extsi", Arith_Widens,
    [Arith_Converts<true, "fold::merge_extensions::<$Self>(f, op)">], Arith_FixedWidth> {
  let summary = "sign extension";
  let description = [{
    A wider integer with the same signed value.

    ```mlir
    %converted = arith.extsi %a : i8 to i32
    ```
  }];
}

def Arith_ExtUIOp : Arith_CastOp<"extui", Arith_Widens,
    [Arith_Converts<false, "fold::merge_extensions::<$Self>(f, op)">], Arith_FixedWidth> {
  let summary = "zero extension";
  let description = [{
    A wider integer with the same unsigned value.

    ```mlir
    %converted = arith.extui %a : vector<2xi1> to vector<2xi64>
    ```
  }];
}

def Arith_TruncIOp : Arith_CastOp<"trunci", Arith_Narrows,
    [Arith_Converts<false, "fold::narrow_integer(f, op)">], Arith_FixedWidth, Arith_FixedWidth, Arith_Overflow> {
  let summary = "integer truncation";
  let description = [{
    The low bits of the operand. An overflow flag makes a value that does not fit poison.

    ```mlir
    %converted = arith.trunci %a overflow<nuw> : i64 to i16
    ```
  }];
}

def Arith_ExtFOp : Arith_CastOp<"extf", Arith_Widens,
    [Arith_Converts<true, "fold::undo_narrowing(f, op)">], FloatLike, FloatLike, Arith_OptionalFastMath> {
  let summary = "conversion to a wider float";
  let description = [{
    The same number in a wider format.

    ```mlir
    %converted = arith.extf %a : f16 to f32
    ```
  }];
}

def Arith_TruncFOp : Arith_CastOp<"truncf", Arith_Narrows,
    [Arith_Converts<true, "fold::narrow_float(f, op)">], FloatLike, FloatLike, Arith_Rounding> {
  let summary = "conversion to a narrower float";
  let description = [{
    The operand, rounded to a narrower format: to nearest, unless a rounding mode says otherwise.

    ```mlir
    %converted = arith.truncf %a toward_zero : f64 to f32
    ```
  }];
}

def Arith_SIToFPOp : Arith_CastOp<"sitofp", [], [Arith_Converts<true>], Arith_FixedWidth, FloatLike> {
  let summary = "conversion from signed integer to float";
  let description = [{
    The float nearest to the operand, which is read as signed.

    ```mlir
    %converted = arith.sitofp %a : i32 to f32
    ```
  }];
}

def Arith_UIToFPOp : Arith_CastOp<"uitofp", [], [Arith_Converts<false>], Arith_FixedWidth, FloatLike> {
  let summary = "conversion from unsigned integer to float";
  let description = [{
    The float nearest to the operand, which is read as unsigned.

    ```mlir
    %converted = arith.uitofp %a : i32 to f32
    ```
  }];
}

def Arith_FPToSIOp : Arith_CastOp<"fptosi", [], [Arith_Converts<true>], FloatLike, Arith_FixedWidth> {
  let summary = "conversion from float to signed integer";
  let description = [{
    The operand, rounded towards zero. If that does not fit, the result is poison.

    ```mlir
    %converted = arith.fptosi %a : f32 to i32
    ```
  }];
}

def Arith_FPToUIOp : Arith_CastOp<"fptoui", [], [Arith_Converts<false>], FloatLike, Arith_FixedWidth> {
  let summary = "conversion from float to unsigned integer";
  let description = [{
    The operand, rounded towards zero. If that does not fit, the result is poison.

    ```mlir
    %converted = arith.fptoui %a : f32 to i32
    ```
  }];
}

def Arith_IndexCastOp : Arith_CastOp<"index_cast", Arith_ToOrFromIndex,
    [Arith_Converts<true>], Arith_IndexCastable> {
  let summary = "signed conversion to or from index";
  let description = [{
    The operand, sign-extended or truncated. Exactly one side is `index`.

    ```mlir
    %converted = arith.index_cast %a : index to i64
    ```
  }];
}

def Arith_IndexCastUIOp : Arith_CastOp<"index_castui", Arith_ToOrFromIndex,
    [Arith_Converts<false>], Arith_IndexCastable> {
  let summary = "unsigned conversion to or from index";
  let description = [{
    The operand, zero-extended or truncated. Exactly one side is `index`.

    ```mlir
    %converted = arith.index_castui %a : i8 to index
    ```
  }];
}

def Arith_BitcastOp : Arith_CastOp<"bitcast", Arith_KeepsWidth, [], Arith_Bitcastable> {
  let summary = "the same bits as another type";
  let description = [{
    The bits of the operand, read as an integer or float of the same width.

    ```mlir
    %converted = arith.bitcast %a : f32 to i32
    ```
  }];
  let hasFolder = 1;
}

def Arith_ScalingExtFOp : Arith_ScalingOp<"scaling_extf", Arith_Widens, Arith_OptionalFastMath> {
  let summary = "widening of a scaled float";
  let description = [{
    The operand in a wider format, multiplied by the power of two that `scale` holds.

    ```mlir
    %wide = arith.scaling_extf %a, %scale : f4E2M1FN, f8E8M0FNU to f32
    ```
  }];
}

def Arith_ScalingTruncFOp : Arith_ScalingOp<"scaling_truncf", Arith_Narrows, Arith_Rounding> {
  let summary = "narrowing to a scaled float";
  let description = [{
    The operand, divided by the power of two that `scale` holds and rounded to a narrower format.

    ```mlir
    %narrow = arith.scaling_truncf %a, %scale : f32, f8E8M0FNU to f4E2M1FN
    ```
  }];
}

#endif
