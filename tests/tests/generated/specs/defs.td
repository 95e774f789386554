include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Shape_Dialect : Dialect { let name = "shape"; }

def Shape_Side : I64EnumAttr<"Side", "side", [I64EnumAttrCase<"left", 5>, I64EnumAttrCase<"Right", -1, "to \"right\"">]> {
  let genSpecializedAttr = 0;
}

def Shape_Read : I32BitEnumAttrCaseBit<"read", 0>;
def Shape_Write : I32BitEnumAttrCaseBit<"write", 1>;
def Shape_Access : I32BitEnumAttr<"Access", "access", [
  I32BitEnumAttrCaseNone<"none">, Shape_Read, Shape_Write, I32BitEnumAttrCaseBit<"noAlias", 31>,
  I32BitEnumAttrCaseGroup<"update", [Shape_Read, Shape_Write]>
]> {
  let genSpecializedAttr = 0;
  let separator = ", ";
  let printBitEnumPrimaryGroups = 1;
}
def Shape_AccessAttr : EnumAttr<Shape_Dialect, Shape_Access, "access">;

def Shape_TokenType : TypeDef<Shape_Dialect, "Token", [VectorElementTypeInterface]> { let mnemonic = "token"; }

def Shape_RingType : TypeDef<Shape_Dialect, "Ring"> {
  let parameters = (ins AnyFloat:$element, "unsigned":$capacity, OptionalParameter<"Attr">:$layout,
                        ArrayRefParameter<"int64_t">:$strides, StringRefParameter<>:$tag, EnumParameter<Shape_Side>:$side,
                        "bool":$wraps, "double":$load);
  let genVerifyDecl = 1;
  let builders = [TypeBuilder<"ofCapacity", (ins "u32":$capacity), [{
    Self::try_new(cx, Type::F32.cast(cx).unwrap(), capacity, None, &[], "", Side::Left, false, 0.0)
  }], "Result<Self, InvalidParameters>">];
}

def Shape_NamedAttr : AttrDef<Shape_Dialect, "Named"> {
  let parameters = (ins StringRefParameter<>:$text, AttributeSelfTypeParameter<"">:$type);
}

def Shape_TicksAttr : AttrDef<Shape_Dialect, "Ticks", [TypedAttrInterface]> {
  let mnemonic = "ticks";
  let parameters = (ins AttributeSelfTypeParameter<"">:$type, ArrayRefParameter<"int">:$marks, "float":$scale);
  let assemblyFormat = "`<` $type `,` struct($marks, $scale) `>`";
}

def Shape_OpenOp : Op<Shape_Dialect, "open"> {
  let arguments = (ins Shape_AccessAttr:$access, Shape_NamedAttr:$name);
  let results = (outs Shape_TokenType:$token, Shape_RingType:$ring);
}
