include "mlir/IR/OpBase.td"

def Zoo_Dialect : Dialect { let name = "zoo"; }

def Zoo_Named : OpInterface<"Named"> {
  let methods = [
    InterfaceMethod<"The name.", "&str", "getLabel">,
    InterfaceMethod<"The weight, if known.", "Option<i64>", "getWeight", (ins), "", "None">,
    InterfaceMethod<"The name without a prefix.", "Option<&str>", "strip", (ins "&str":$prefix),
                    "self.label(ir).strip_prefix(prefix)">,
    StaticInterfaceMethod<"How many legs such ops have.", "Legs", "legs", (ins), "", "Legs(4)">
  ];
  let extraSharedClassDeclaration = [{
    /// The name in capitals.
    fn shout(self, ir: &Ir) -> String { self.label(ir).to_uppercase() }
  }];
  let verify = [{
    if self.label(ir).is_empty() { Err(self.error(ir, "needs a name")) } else { Ok(()) }
  }];
}

def Zoo_Renamed : OpInterface<"Renamed", [Zoo_Named]> {
  let methods = [InterfaceMethod<"Changes the name.", "()", "setLabel", (ins "&mut Ir":$ir, "&str":$label)>];
}

def Zoo_CatOp : Op<Zoo_Dialect, "cat", [Zoo_Renamed]> {
  let arguments = (ins StrAttr:$label, I64Attr:$weight);
}
def Zoo_BirdOp : Op<Zoo_Dialect, "bird", [DeclareOpInterfaceMethods<Zoo_Named, ["legs"]>]>;
def Zoo_DogOp : Op<Zoo_Dialect, "dog", [Zoo_Named]>;
def Zoo_RockOp : Op<Zoo_Dialect, "rock">;

def Zoo_Sized : TypeInterface<"Sized"> {
  let methods = [InterfaceMethod<"The size.", "u32", "getSize">];
}
def Zoo_CageType : TypeDef<Zoo_Dialect, "Cage", [Zoo_Sized]> {
  let parameters = (ins "u32":$size);
}
def Zoo_Loud : AttrInterface<"Loud"> {
  let methods = [InterfaceMethod<"The volume at a distance.", "u32", "volume", (ins "u32":$distance)>];
}
def Zoo_RoarAttr : AttrDef<Zoo_Dialect, "Roar", [DeclareAttrInterfaceMethods<Zoo_Loud>]> { let mnemonic = "roar"; }

def Zoo_KeepOp : Op<Zoo_Dialect, "keep"> {
  let arguments = (ins Zoo_Loud:$sound);
  let results = (outs Zoo_Sized:$cage);
}
