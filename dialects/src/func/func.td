// Functions, calls and returns.
#ifndef FUNC_FUNC_TD
#define FUNC_FUNC_TD
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opsmith/Regions.td"

def Func_Dialect : Dialect {
  let name = "func";
  let summary = "functions and calls";
  let hasConstantMaterializer = 1;
  let hasInliner = 1;
}

// A dictionary for each argument, and one for each result.
defvar signatureAttrs = (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);

def Func_Returns : Yields<"ReturnOp", [ResultsOf<"function_type">],
    "has {0} operands, but enclosing function (@{$sym_name}) returns {1}",
    "type of return operand {index} ({0}) doesn't match function result type ({1}) in function @{$sym_name}"> {
  let isPlain = 1;
}

def Func_FuncOp : Op<Func_Dialect, "func", [
    Symbol, FunctionOpInterface, IsolatedFromAbove, AffineScope, AutomaticAllocationScope, AsmDefaultDialect<"func">]> {
  let summary = "a function";
  let description = [{
    A named function. Its body uses no value from outside. Without a body it is a declaration, which cannot be
    public.

    ```mlir
    func.func private @log(i32)
    func.func @first(%a: i32, %b: i32 {ext.unused}) -> i32 {
      return %a : i32
    }
    ```
  }];
  let arguments = !con(
      (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type, OptionalAttr<StrAttr>:$sym_visibility),
      signatureAttrs, (ins UnitAttr:$no_inline));
  let regions = (region Body<(ins InputsOf<"function_type">:$arguments), Func_Returns, AnyRegion>:$body);
  let assemblyFormat = "custom<Function>(attr-dict, $body)";
}

def Func_ReturnOp : Op<Func_Dialect, "return",
    [Pure, HasParent<"FuncOp">, MemRefsNormalizable, Terminator, ReturnLike]> {
  let summary = "the end of a function";
  let description = [{
    Hands its operands, which have the function's result types, to the caller.

    ```mlir
    func.func @swap(%a: i1, %b: f32) -> (f32, i1) {
      return %b, %a : f32, i1
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
}

def Func_CallOp : Op<Func_Dialect, "call", [CallOpInterface, MemRefsNormalizable, CallsFunction<"FuncOp">]> {
  let summary = "a call by name";
  let description = [{
    Calls a function of the nearest symbol table, whose type its operands and results must match.

    ```mlir
    func.func private @scale(f32) -> f32
    func.func @twice(%x: f32) -> f32 {
      %y = call @scale(%x) : (f32) -> f32
      return %y : f32
    }
    ```
  }];
  let arguments = !con((ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands), signatureAttrs,
                       (ins UnitAttr:$no_inline));
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, $results)";
}

def Func_CallIndirectOp : Op<Func_Dialect, "call_indirect", [
    CallOpInterface,
    RangedTypesMatchWith<"callee input types match argument types", "callee", "callee_operands", "inputs($_self)">,
    RangedTypesMatchWith<"callee result types match result types", "callee", "results", "results($_self)">]> {
  let summary = "a call through a value";
  let description = [{
    Calls the function that its first operand holds.

    ```mlir
    %y = func.call_indirect %function(%x) : (f32) -> f32
    ```
  }];
  let arguments = !con((ins FunctionType:$callee, Variadic<AnyType>:$callee_operands), signatureAttrs);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = "$callee `(` $callee_operands `)` attr-dict `:` type($callee)";
  let hasCanonicalizeMethod = 1;
}

def Func_ConstantOp : Op<Func_Dialect, "constant",
    [ConstantLike, Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>, AsmResultNames<["f"]>]> {
  let summary = "a function as a value";
  let description = [{
    The named function, to pass on or to call indirectly.

    ```mlir
    func.func private @scale(f32) -> f32
    %f = func.constant @scale : (f32) -> f32
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value `:` type($result)";
}

#endif
