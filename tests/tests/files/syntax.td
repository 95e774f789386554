// Ops whose hand-written syntax uses each part of the op parser and printer.
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"

def Syntax_Dialect : Dialect { let name = "syntax"; }
class Syntax_Op<string mnemonic, list<Trait> traits = []> : Op<Syntax_Dialect, mnemonic, traits>;
class Syntax_CustomOp<string mnemonic, list<Trait> traits = []> : Syntax_Op<mnemonic, traits> {
  let hasCustomAssemblyFormat = 1;
}

def Syntax_FuncOp : Syntax_CustomOp<"func", [IsolatedFromAbove, AsmDefaultDialect<"syntax">]> {
  let arguments = (ins StrAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type, OptionalAttr<StrAttr>:$sym_visibility,
                       OptionalAttr<ArrayAttr>:$arg_attrs, OptionalAttr<ArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
}

def Syntax_YieldOp : Syntax_CustomOp<"yield", [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
}

def Syntax_JumpOp : Syntax_CustomOp<"jump", [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let successors = (successor AnySuccessor:$target);
}

def Syntax_LetOp : Syntax_CustomOp<"let", [SingleBlockImplicitTerminator<"Syntax_YieldOp">]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let regions = (region SizedRegion<1>:$body);
}

def Syntax_IslandOp : Syntax_CustomOp<"island", [IsolatedFromAbove, NoTerminator]> {
  let regions = (region AnyRegion:$body);
}

def Syntax_IndexOp : Syntax_CustomOp<"index"> {
  let arguments = (ins AffineMapAttr:$map, Variadic<Index>:$inputs);
}

// Takes the names of its results, block arguments and blocks from its attributes.
def Syntax_NamedOp : Syntax_Op<"named", [DeclareOpInterfaceMethods<OpAsmOpInterface,
    ["getAsmResultNames", "getAsmBlockArgumentNames", "getAsmBlockNames"]>]> {
  let results = (outs Variadic<AnyType>:$outputs);
  let regions = (region VariadicRegion<AnyRegion>:$bodies);
}

def Syntax_SplitOp : Syntax_Op<"split", [AsmResultNames<["head", "tail"]>]> {
  let results = (outs AnyType:$first, Variadic<AnyType>:$rest);
}

def Syntax_DivOp : Syntax_Op<"div"> {
  let results = (outs AnyType:$quotient, AnyType:$remainder);
}
