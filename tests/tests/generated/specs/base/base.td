#ifndef BASE_TD
#define BASE_TD
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "width.td"

def Base_Dialect : Dialect { let name = "base"; }
def Base_Mode : I32EnumAttr<"Mode", "mode", [I32EnumAttrCase<"On", 1>, I32EnumAttrCase<"Off", 0>]>;
def Base_CellType : TypeDef<Base_Dialect, "Cell"> { let mnemonic = "cell"; }

def Base_Costed : OpInterface<"Costed"> {
  let methods = [InterfaceMethod<"The cost.", "Cost", "getCost">];
}

class Base_Op<Dialect dialect, string mnemonic> : Op<dialect, mnemonic, [Base_Costed]> {
  let arguments = (ins Base_Mode:$mode, DefaultValuedAttr<I32Attr, !cast<string>(defaultWidth)>:$width);
  let results = (outs Base_CellType:$cell);
  let extraClassDeclaration = [{
    fn cost(self, ir: &Ir) -> Cost { $Base_Dialect::price($Self::width(self, ir)) }
  }];
}
#endif
