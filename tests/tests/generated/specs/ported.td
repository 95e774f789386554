// A spec for C++, and after it a port that names Rust.
include "mlir/IR/OpBase.td"

def Kiln_Dialect : Dialect { let name = "kiln"; }

class Kiln_Op<string name> : Op<Kiln_Dialect, name> {
  let results = (outs AnyType:$result);
  let hasVerifier = 1;
}
def Kiln_FireOp : Kiln_Op<"fire"> {
  let arguments = (ins Type<CPred<"isClay($_self)">, "clay">:$clay);
  let assemblyFormat = "operands attr-dict `:` custom<OneType>(type($clay), type($result))";
}
def Kiln_GlazeOp : Kiln_Op<"glaze"> {
  let arguments = (ins AnyType:$pot, AnyType:$glaze, StrAttr:$colour);
  let assemblyFormat = "operands custom<Name>($colour) attr-dict `:` custom<OneType>(type($pot), type($glaze), type($result))";
}

include "opsmith/Hooks.td"
include "opsmith/Ports.td"

def : PortOpClass<"Kiln_Op", "", [SharedHooks<"Narrow", [VerifyHook], (ins 32:$most)>]>;
def : PortFunction<"isClay", Type<RustPred<"is_clay">>>;
def : PortDirective<"Name", "custom<AsSymbol>($0)">;
