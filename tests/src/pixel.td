include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Pixel_Dialect : Dialect {
  let name = "pixel";
  let bytecodeVersion = 1;
  let hasBytecodeHooks = 1;
}

def Pixel_ImageType : TypeDef<Pixel_Dialect, "Image"> {
  let mnemonic = "image";
  let parameters = (ins "u64":$width, "Type":$channel);
  let assemblyFormat = "`<` $width `,` $channel `>`";
}

// Before version 1, this op had `I64Attr:$diameter` instead.
def Pixel_BlurOp : Op<Pixel_Dialect, "blur"> {
  let arguments = (ins Pixel_ImageType:$image, I64Attr:$radius);
}
