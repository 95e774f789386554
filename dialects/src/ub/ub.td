// Undefined behaviour, made explicit.
#ifndef UB_UB_TD
#define UB_UB_TD
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def UB_Dialect : Dialect {
  let name = "ub";
  let summary = "undefined behaviour";
  let hasConstantMaterializer = 1;
  let hasInliner = 1;
}

def PoisonAttrInterface : AttrInterface<"PoisonAttrInterface"> {
  let description = "An attribute that says which parts of a value are poison.";
}

def UB_PoisonAttr : AttrDef<UB_Dialect, "Poison", [PoisonAttrInterface]> {
  let summary = "a value that is poison as a whole";
  let mnemonic = "poison";
}

def UB_PoisonOp : Op<UB_Dialect, "poison", [ConstantLike, Pure]> {
  let summary = "a poison value";
  let description = [{
    A value that stands for the result of an erroneous operation. It spreads through most ops, and is undefined
    behaviour only where it decides what the program does.

    ```mlir
    %nothing = ub.poison : i32
    ```
  }];
  let arguments = (ins DefaultValuedAttr<PoisonAttrInterface, "#ub.poison">:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict (`<` $value^ `>`)? `:` type($result)";
}

def UB_UnreachableOp : Op<UB_Dialect, "unreachable", [Terminator]> {
  let summary = "a place that control never reaches";
  let description = [{
    Running this op is undefined behaviour.

    ```mlir
    func.func @never() {
      ub.unreachable
    }
    ```
  }];
  let assemblyFormat = "attr-dict";
}

#endif
