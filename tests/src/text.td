include "mlir/Interfaces/SideEffectInterfaces.td"

def Text_Dialect : Dialect { let name = "text"; }

def Text_StringType : TypeDef<Text_Dialect, "String"> { let mnemonic = "string"; }

def Text_DigitsOp : Op<Text_Dialect, "digits", [Pure]> {
  let arguments = (ins I64:$number);
  let results = (outs Text_StringType:$text);
}

def Text_PrintOp : Op<Text_Dialect, "print", [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins Text_StringType:$text);
}
