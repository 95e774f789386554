// The ops that every IR knows.
#ifndef OPSMITH_BUILTIN_TD
#define OPSMITH_BUILTIN_TD
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Builtin_Dialect : Dialect {
  let name = "builtin";
  let summary = "The ops that every IR knows";
}

def ModuleOp : Op<Builtin_Dialect, "module", [
    AffineScope, IsolatedFromAbove, NoRegionArguments, SymbolTable, Symbol, GraphRegionNoTerminator,
    AsmDefaultDialect<"builtin">]> {
  let summary = "A container of other ops";
  let description = [{
    Holds any ops in one block that has no terminator, and whose order does not matter. They see no value from outside,
    and the symbols among them have distinct names. A module with a name is itself a symbol. Any other attribute needs
    a dialect's prefix.

    ```mlir
    module @library attributes {vendor.abi = 2 : i32} {
      module @internal {
      }
    }
    ```
  }];
  let arguments = (ins OptionalAttr<SymbolNameAttr>:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = "($sym_name^)? attr-dict-with-keyword $bodyRegion";
  let skipDefaultBuilders = 1;
  let hasVerifier = 1;
}

def UnrealizedConversionCastOp : Op<Builtin_Dialect, "unrealized_conversion_cast", [Pure]> {
  let summary = "A stand-in for a conversion between types";
  let description = [{
    Joins code that has been converted to other types with code that has not yet. It turns any number of values into
    one or more, and says nothing about how. A cast and its exact inverse fold away.

    ```mlir
    %low, %high = builtin.unrealized_conversion_cast %wide : i128 to i64, i64
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict";
  let hasFolder = 1;
  let hasVerifier = 1;
}

#endif
