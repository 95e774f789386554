// A spec for C++, which `port.td` ports.
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Mill_Dialect : Dialect { let name = "mill"; let cppNamespace = "::mill"; }
class Mill_Op<string name, list<Trait> traits = []> : Op<Mill_Dialect, name, traits>;

def Mill_Grain : Type<CPred<"::mill::isGrain($_self)">, "grain">;
def Mill_Sack : Type<CPred<"::llvm::isa<::store::SackType>($_self)">, "sack">;
def Mill_IsFine : CPred<"weigh($_self) < limit()">;
def Mill_Flour : Type<Mill_IsFine, "flour">;
def Mill_KeepsRank : NativeOpTrait<"KeepsRank">;

def Mill_Speed : I32EnumAttr<"Speed", "speed", [I32EnumAttrCase<"slow", 0>, I32EnumAttrCase<"fast", 1>]> {
  let genSpecializedAttr = 0;
}
def Mill_SpeedAttr : EnumAttr<Mill_Dialect, Mill_Speed, "speed">;

def Mill_Sieve : AttrDef<Mill_Dialect, "Sieve"> {
  let mnemonic = "sieve";
  let parameters = (ins ArrayRefParameter<"int64_t">:$holeSizes, "int64_t":$layerCount);
  let hasCustomAssemblyFormat = 1;
}
def Mill_Order : AttrDef<Mill_Dialect, "Order"> {
  let mnemonic = "order";
  let parameters = (ins ArrayRefParameter<"int64_t">:$rest, "int64_t":$batch);
  let assemblyFormat = "`<` custom<Order>($rest, $batch) `>`";
}

class Mill_BinaryOp<string name, list<Trait> traits = []> : Mill_Op<name, traits> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
  let results = (outs AnyType:$result);
  let hasCustomAssemblyFormat = 1;
}
def Mill_MixOp : Mill_BinaryOp<"mix", [Commutative]>;
def Mill_SiftOp : Mill_BinaryOp<"sift", [Mill_KeepsRank]>;

def Mill_FillOp : Mill_Op<"fill"> {
  let arguments = (ins Mill_Grain:$grain, Mill_Sack:$sack);
  let results = (outs Mill_Flour:$flour);
  let assemblyFormat = "operands attr-dict `:` custom<Types>(qualified(type($grain)), type($sack), type($flour))";
}
def Mill_TakeOp : Mill_Op<"take"> {
  let arguments = (ins AnyTensor:$from);
  let results = (outs AnyType:$piece);
  let assemblyFormat = "$from attr-dict `:` type($from)";
  let hasVerifier = 1;
}
def Mill_PackOp : Mill_Op<"pack"> {
  let arguments = (ins Variadic<AnyType>:$items);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$items attr-dict `:` custom<Packed>(type($items), type($result))";
}
def Mill_PairOp : Mill_Op<"pair"> {
  let arguments = (ins AnyType:$key, AnyType:$part);
  let results = (outs AnyType:$result);
  let assemblyFormat = "operands attr-dict `:` custom<Paired>(type($key), type($part), type($result))";
}
def Mill_SetOp : Mill_Op<"set"> {
  let arguments = (ins StrAttr:$stone, Mill_Sieve:$sieve, I32Attr:$width, I32Attr:$height,
                       DenseI64ArrayAttr:$starts, DenseI64ArrayAttr:$limits, DenseI64ArrayAttr:$strides,
                       OptionalAttr<TypedArrayAttrBase<Mill_SpeedAttr, "speeds">>:$speeds,
                       OptionalAttr<I64ElementsAttr>:$gaps);
  let hasCustomAssemblyFormat = 1;
}
def Mill_TurnOp : Mill_Op<"turn", [SingleBlockImplicitTerminator<"YieldOp">]> {
  let arguments = (ins Variadic<AnyType>:$inits);
  let regions = (region SizedRegion<1>:$test, SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}
def Mill_GrindOp : Mill_Op<"grind", [SameVariadicOperandSize, SingleBlockImplicitTerminator<"YieldOp">]> {
  let arguments = (ins Variadic<AnyType>:$inputs, Variadic<AnyType>:$seeds);
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}
def Mill_YieldOp : Mill_Op<"yield", [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}
def Mill_RestOp : Mill_Op<"rest"> { let assemblyFormat = "custom<Nap>(attr-dict)"; }
def Mill_StopOp : Mill_Op<"stop"> { let hasCustomAssemblyFormat = 1; }
