// A dialect that the generic passes know only by what is declared here.
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/ShapedOpInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Rw_Dialect : Dialect {
  let name = "rw";
  let hasConstantMaterializer = 1;
  let hasInliner = 1;
}

class Rw_Op<string mnemonic, list<Trait> traits, dag inputs, dag outputs, string format> : Op<Rw_Dialect, mnemonic, traits> {
  let arguments = inputs;
  let results = outputs;
  let assemblyFormat = format # " attr-dict";
}
class Rw_Unary<string mnemonic, list<Trait> traits = []>
    : Rw_Op<mnemonic, [Pure] # traits, (ins I32:$input), (outs I32:$output), "$input">;
class Rw_Binary<string mnemonic, list<Trait> traits = [Pure]>
    : Rw_Op<mnemonic, traits, (ins I32:$lhs, I32:$rhs), (outs I32:$output), "$lhs `,` $rhs">;
class Rw_Variadic<string mnemonic, list<Trait> traits, dag outputs = (outs)>
    : Rw_Op<mnemonic, traits, (ins Variadic<I32>:$inputs), outputs, "`(` $inputs `)`">;

// Values.

def Rw_ConstOp : Rw_Op<"const", [Pure, ConstantLike], (ins I32Attr:$value), (outs I32:$output), "$value">;
def Rw_AbsOp : Rw_Unary<"abs", [Idempotent]>;
def Rw_NotOp : Rw_Unary<"not", [Involution]>;
def Rw_MaxOp : Rw_Binary<"max", [Pure, Commutative, Idempotent]>;
def Rw_DivOp : Rw_Binary<"div", [NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>]>;
def Rw_CastOp : Rw_Op<"cast", [Pure, DeclareOpInterfaceMethods<CastOpInterface>], (ins AnyType:$input),
                      (outs AnyType:$output), "$input `:` type($input) `to` type($output)">;
let hasFolder = 1 in {
  def Rw_AddOp : Rw_Binary<"add", [Pure, Commutative]>;
  // Folds to its operand, whose type is not that of its result.
  def Rw_WidenOp : Rw_Op<"widen", [Pure], (ins I32:$input), (outs I64:$output), "$input">;
  // Folds to two constants, of which the dialect can build only the first.
  def Rw_PairOp : Rw_Op<"pair", [Pure], (ins), (outs I32, I64), "">;
}
// Each becomes the other.
let hasCanonicalizeMethod = 1 in {
  def Rw_PingOp : Rw_Variadic<"ping", []>;
  def Rw_PongOp : Rw_Variadic<"pong", []>;
}
def Rw_UseOp : Rw_Op<"use", [], (ins Variadic<AnyType>:$inputs), (outs), "($inputs^ `:` type($inputs))?">;

// Memory. A cell is an `index`.

def Rw_NewOp : Rw_Op<"new", [], (ins), (outs Res<Index, "", [MemAlloc, MemWrite]>:$cell), "">;
def Rw_StackOp : Rw_Op<"stack", [], (ins), (outs Res<Index, "", [MemAlloc<AutomaticAllocationScopeResource>]>:$cell), "">;
def Rw_LoadOp : Rw_Op<"load", [], (ins Arg<Index, "", [MemRead]>:$cell), (outs I32:$output), "$cell">;
def Rw_StoreOp : Rw_Op<"store", [], (ins I32:$input, Arg<Index, "", [MemWrite]>:$cell), (outs), "$input `,` $cell">;
def Rw_TouchOp : Rw_Op<"touch", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>], (ins Index:$cell, UnitAttr:$writes),
                       (outs), "$cell">;

// Shapes.

def Rw_IndexOp : Rw_Op<"index", [Pure, ConstantLike], (ins IndexAttr:$value), (outs Index:$output), "$value">;
def Rw_ZerosOp : Rw_Op<"zeros", [Pure, DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface>], (ins Index:$rows),
                       (outs AnyRankedTensor:$output), "$rows `:` type($output)">;
def Rw_SizeOp : Rw_Op<"size", [Pure, ShapedDimOpInterface], (ins AnyRankedTensor:$source, Index:$dim), (outs Index:$output),
                      "$source `,` $dim `:` type($source)">;

// Control flow.

def Rw_FuncOp : Op<Rw_Dialect, "func", [AffineScope, AutomaticAllocationScope, FunctionOpInterface, IsolatedFromAbove, Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type, OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
def Rw_ReturnOp : Rw_Variadic<"return", [Pure, Terminator, ReturnLike]>;
def Rw_CallOp : Rw_Op<"call", [CallOpInterface], (ins SymbolRefAttr:$callee, Variadic<I32>:$inputs), (outs I32:$output),
                      "$callee `(` $inputs `)`">;
// Valid only directly within a function.
def Rw_TopOp : Rw_Op<"top", [HasParent<"FuncOp">], (ins), (outs), "">;
let hasCanonicalizeMethod = 1 in {
  def Rw_JumpOp : Rw_Op<"jump", [Pure, Terminator, DeclareOpInterfaceMethods<BranchOpInterface>],
                        (ins Variadic<I32>:$inputs), (outs), "$target `(` $inputs `)`"> {
    let successors = (successor AnySuccessor:$target);
  }
  def Rw_IfOp : Rw_Op<"if", [Pure, Terminator], (ins I32:$test), (outs), "$test `,` $yes `,` $no"> {
    let successors = (successor AnySuccessor:$yes, AnySuccessor:$no);
  }
}
let regions = (region SizedRegion<1>:$body) in {
  defvar nesting = [RecursiveMemoryEffects, RecursivelySpeculatable, SingleBlock];
  def Rw_LoopOp : Rw_Op<"loop", nesting # [LoopLikeOpInterface], (ins), (outs), "$body">;
  def Rw_ScopeOp : Rw_Op<"scope", nesting # [AutomaticAllocationScope], (ins), (outs I32:$output), "$body">;
}

// Declarative patterns.

def Rw_Down : I32EnumAttrCase<"Down", 0, "down">;
def Rw_Up : I32EnumAttrCase<"Up", 1, "up">;
def Rw_Direction : I32EnumAttr<"Direction", "a direction", [Rw_Down, Rw_Up]>;

def Rw_NegOp : Rw_Unary<"neg">;
def Rw_SubOp : Rw_Binary<"sub">;
def Rw_MinOp : Rw_Binary<"min">;
def Rw_SumOp : Rw_Variadic<"sum", [Pure], (outs I32:$output)>;
def Rw_SortOp : Rw_Op<"sort", [Pure], (ins I32:$lhs, I32:$rhs), (outs I32, I32), "$lhs `,` $rhs">;
def Rw_ShiftOp : Rw_Op<"shift", [Pure], (ins I32:$input, Rw_Direction:$way, I32Attr:$amount, OptionalAttr<StrAttr>:$note),
                       (outs I32:$output), "$input $way $amount">;
def Rw_TripOp : Rw_Op<"trip", [Pure], (ins AnyType:$input), (outs AnyType:$output),
                      "$input `:` type($input) `to` type($output)">;
def Rw_EachOp : Rw_Op<"each", [Pure, NoTerminator, SingleBlock], (ins AnyType:$input), (outs I32:$output),
                      "$input `:` type($input) $body"> {
  let regions = (region SizedRegion<1>:$body);
  let verifier = [{
    let fits = self.body(ir).arguments(ir).iter().all(|argument| argument.ty(ir) == self.input(ir).ty(ir));
    if fits { Ok(()) } else { Err(self.error(ir, "needs arguments of its operand's type")) }
  }];
}

class Rw_Int<string value> : ConstantAttr<I32Attr, value>;
def Rw_Total : NativeCodeCall<"$0.as_i64(b).checked_add($1.as_i64(b)).filter(|&sum| sum < 32)">;
def Rw_AsAttr : NativeCodeCall<"$0.map(|value| IntegerAttr::new(b, Type::I32, value))">;
def Rw_HasOneUse : Constraint<RustPred<"has_one_use">>;
def Rw_Differ : Constraint<Neg<RustPred<"$0 == $1">>>;

def : Pat<(Rw_NegOp (Rw_NegOp $x)), (replaceWithValue $x)>;
def : Pat<(Rw_SubOp $x, $x), (Rw_ConstOp Rw_Int<"0">)>;
def : Pat<(Rw_SubOp $x, (ConstantLikeMatcher Rw_Int<"0">)), (replaceWithValue $x)>;
def : Pat<(Rw_MinOp (either $x, (Rw_MaxOp (either $x, $_)))), (replaceWithValue $x)>;
def : Pat<(Rw_NegOp (Rw_SubOp:$inner $x, $y)), (Rw_SubOp $y, $x, (location $inner, "flipped")),
          [(Rw_HasOneUse $inner), (Rw_Differ $x, $y)]>;
def : Pat<(Rw_ShiftOp (Rw_ShiftOp $x, $way, $a, IsNullAttr), $way, $c, $note),
          (Rw_ShiftOp (Rw_AbsOp $x), $way, (Rw_AsAttr (Rw_Total $a, $c)), $note)>;
def : Pat<(Rw_ShiftOp $x, Rw_Down, Rw_Int<"0">, $_), (Rw_ShiftOp $x, Rw_Up, Rw_Int<"0">, ?)>;
def : Pat<(Rw_SumOp (variadic $x)), (replaceWithValue $x)>;
def : Pat<(Rw_SumOp (variadic (Rw_SumOp $many), $last)), (Rw_SumOp (variadic $many, $last))>;
def : Pattern<(Rw_SortOp $x, $x), [(replaceWithValue $x), (replaceWithValue $x)]>;
def : Pattern<(Rw_SortOp:$both $x, $y), [(Rw_MinOp:$least $x, $y), (replaceWithValue $least)], [(HasNoUseOf:$both__1)]>;
def : Pat<(Rw_AbsOp (Rw_SortOp:$sorted__1 $x, $y)), (Rw_AbsOp (Rw_MaxOp $x, $y))>;
def : Pat<(Rw_TripOp F32:$x), (Rw_CastOp (Rw_CastOp $x, (returnType "f64")))>;
// This one declines where it would change the type.
def : Pat<(Rw_TripOp AnyInteger:$x), (replaceWithValue $x)>;
def : Pat<(Rw_NotOp (NativeCodeCall<"$_self.constant(ir)"> I32Attr:$c)),
          (NativeCodeCall<"ConstOp::build(b, !($0.as_i64(b) as i32))"> $c)>;
def : Pat<(Rw_NotOp (Rw_EachOp $x)), (Rw_EachOp (Rw_CastOp $x, (returnType I32)))>;

let group = "lowering" in {
  def : Pat<(Rw_SubOp $x, $y), (Rw_AddOp $x, (Rw_NegOp $y))>;
  def : Pat<(Rw_SubOp $x, (Rw_NegOp $y)), (Rw_AddOp $x, $y)>;
  def : Pat<(Rw_SubOp (Rw_AbsOp $x), $_), (Rw_NotOp $x), [], [], (addBenefit 5)>;
}
