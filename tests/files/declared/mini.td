// A small language with loops, functions and memory. It has no Rust at all.
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opsmith/Composites.td"
include "opsmith/Regions.td"

def Mini_Dialect : Dialect { let name = "mini"; }

class Mini_Op<string mnemonic, list<Trait> traits = []> : Op<Mini_Dialect, mnemonic, traits>;

class Mini_ExitOp<string mnemonic, list<string> parents>
    : Mini_Op<mnemonic, [Pure, Terminator, ReturnLike, ParentOneOf<parents>]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

// Values.

def Mini_ConstantOp : Mini_Op<"constant", [Pure, ConstantLike, AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict custom<TypedValue>($value, type($result))";
}

class Mini_BinaryOp<string mnemonic, list<Trait> traits> : Mini_Op<mnemonic, traits> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` custom<SameOrFunctionType>(type($lhs), type($rhs), type($result))";
}
def Mini_AddOp : Mini_BinaryOp<"add", [Pure]>;
def Mini_LessOp : Mini_BinaryOp<"less", [Pure]>;
def Mini_DivideOp : Mini_BinaryOp<"divide", [NoMemoryEffect]>;

// Functions.

def Mini_FuncOp : Mini_Op<"func", [FunctionOpInterface, IsolatedFromAbove, AffineScope, AsmDefaultDialect<"mini">]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region Body<(ins InputsOf<"function_type">:$parameters),
                             Yields<"ReturnOp", [ResultsOf<"function_type">]>, AnyRegion>:$body);
  let assemblyFormat = "custom<Function>(attr-dict, $body)";
}

def Mini_ReturnOp : Mini_ExitOp<"return", ["FuncOp"]>;

def Mini_CallOp : Mini_Op<"call", [CallOpInterface, CallsFunction<"FuncOp">]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)";
}

// Loops.

def Mini_ForOp : Mini_Op<"for", [
    RecursiveMemoryEffects, SingleBlockImplicitTerminator<"YieldOp">, AffineOp, AffineLoop,
    CountingLoop<"counter", "from", "to", "step">, RunsRepeatedly<"body", "inits", "carried", "results">]> {
  let arguments = (ins Index:$from, Index:$to, IndexAttr:$step, Variadic<AnyType>:$inits);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region Body<(ins Like<"from">:$counter, Carried<"inits">:$carried)>:$body);
  let assemblyFormat = [{
    $counter `=` $from `to` $to (`by` custom<OrDefault>($step, "1 : index")^)?
    (`with` custom<Assignments>($carried, $inits)^ `->` custom<ResultTypes>(type($results)))? $body attr-dict
  }];
}

def Mini_WhileOp : Mini_Op<"while", [
    RecursiveMemoryEffects, SingleBlock, LoopLikeOpInterface,
    ControlFlow<[Start<["tested"], "inits">, After<"test", ["passed", "results"]>, After<"body", ["tested"]>]>]> {
  let arguments = (ins Variadic<AnyType>:$inits);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region Body<(ins Carried<"inits">:$tested), Yields<"ContinueIfOp">>:$test,
                        Body<(ins Like<"results">:$passed), Yields<"YieldOp">>:$body);
  let assemblyFormat = [{
    custom<Assignments>($tested, $inits) `:` functional-type($inits, $results) $test `do` `(` $passed `)` $body attr-dict
  }];
}

def Mini_ContinueIfOp : Mini_Op<"continue_if", [Pure, Terminator, HasParent<"WhileOp">, HandsOn<"values", "condition">]> {
  let arguments = (ins I1:$condition, Variadic<AnyType>:$values);
  let assemblyFormat = "$condition (`with` $values^ `:` type($values))? attr-dict";
}

def Mini_YieldOp : Mini_ExitOp<"yield", ["ForOp", "WhileOp"]>;

// Memory.

def Mini_LoadOp : Mini_Op<"load", [
    Requires<IsElementOf<"value", "buffer">>, Requires<Equal<NumResultsOf<"map">, RankOf<"buffer">>>]> {
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$buffer, AppliedMap<"map", "indices", AffineInputs>:$at,
                       BoolAttr:$isCached);
  let results = (outs AnyType:$value);
  let assemblyFormat = [{
    custom<Either>($isCached, "cached", "direct") $buffer `` custom<Subscripts>($at) attr-dict `:` type($buffer)
  }];
}

def Mini_StoreOp : Mini_Op<"store", [
    Requires<IsElementOf<"value", "buffer">>, Requires<Equal<LengthOf<"fixed">, RankOf<"buffer">>>]> {
  let arguments = (ins AnyType:$value, Arg<AnyMemRef, "", [MemWrite]>:$buffer, MixedList<"indices", "fixed">:$at);
  let assemblyFormat = "$value `,` $buffer `` $at attr-dict `:` type($buffer)";
}

def Mini_ZipOp : Mini_Op<"zip", [Pure, CustomFormAssumes<"its results are like its inputs", SameTypes<"outputs", "inputs">>]> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "`(` $inputs `)` attr-dict `:` type($inputs)";
}
