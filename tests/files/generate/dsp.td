include "mlir/IR/OpBase.td"
def Dsp_Dialect : Dialect { let name = "dsp"; }

def MixOp : Op<Dsp_Dialect, "mix", [AllTypesMatch<["left", "right", "mixed"]>]> {
  let arguments = (ins VectorOfAnyRankOf<[F32, F64]>:$left, VectorOfAnyRankOf<[F32, F64]>:$right,
                       ConfinedAttr<I32Attr, [IntMinValue<1>, IntMaxValue<9>]>:$gain);
  let results = (outs AnyType:$mixed);
  let assemblyFormat = "$left `,` $right `by` $gain attr-dict `:` type($mixed)";
}
