include "mlir/IR/OpBase.td"

def Gate_Dialect : Dialect {
  let name = "gate";
  let hasOperationAttrVerify = 1;
  let extraClassDeclaration = "pub(super) const VERSION: u8 = 2;";
}

def Gate_Narrow : Type<RustPred<"is_narrow">, "narrow number">;

def Gate_CheckedOp : Op<Gate_Dialect, "checked", [RustTrait<"NotOne", "not_one">]> {
  let arguments = (ins Gate_Narrow:$input, I64Attr:$code);
  let regions = (region AnyRegion:$body);
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
}

def Gate_InlineOp : Op<Gate_Dialect, "inline",
    [TypesMatchWith<"the result is a tuple of the input", "input", "tuple", "TupleType::new(cx, &[$_self])">]> {
  let arguments = (ins AnyType:$input, BoolAttr:$fine);
  let results = (outs AnyType:$tuple);
  let verifier = [{ if self.fine(ir) { Ok(()) } else { Err(self.error(ir, "is not fine")) } }];
  let extraClassDefinition = [{
    impl From<$Self> for Option<Value> { fn from(_: $Self) -> Self { None } }
    pub(super) const INLINE_OPS: usize = 1;
  }];
}
