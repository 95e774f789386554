// The arith dialect, its attributes, and what its ops share.
#ifndef ARITH_BASE_TD
#define ARITH_BASE_TD
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opsmith/Hooks.td"
include "opsmith/Relations.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let summary = "integer and floating-point arithmetic";
  let description = [{
    Apart from `constant`, each op also works on vectors and tensors, element by element. Integers have no sign of their
    own: where it matters, an op's name has `s` for signed or `u` for unsigned.
  }];
  let hasConstantMaterializer = 1;
  let hasInliner = 1;
}
def Arith_CmpIPredicateAttr : I64EnumAttr<"CmpIPredicate", "", [
  I64EnumAttrCase<"eq", 0>,
  I64EnumAttrCase<"ne", 1>,
  I64EnumAttrCase<"slt", 2>,
  I64EnumAttrCase<"sle", 3>,
  I64EnumAttrCase<"sgt", 4>,
  I64EnumAttrCase<"sge", 5>,
  I64EnumAttrCase<"ult", 6>,
  I64EnumAttrCase<"ule", 7>,
  I64EnumAttrCase<"ugt", 8>,
  I64EnumAttrCase<"uge", 9>
]>;

// An ordered comparison, `o…`, is false if either side is NaN; an unordered one, `u…`, is then true.
def Arith_CmpFPredicateAttr : I64EnumAttr<"CmpFPredicate", "", [
  I64EnumAttrCase<"AlwaysFalse", 0, "false">,
  I64EnumAttrCase<"oeq", 1>,
  I64EnumAttrCase<"ogt", 2>,
  I64EnumAttrCase<"oge", 3>,
  I64EnumAttrCase<"olt", 4>,
  I64EnumAttrCase<"ole", 5>,
  I64EnumAttrCase<"one", 6>,
  I64EnumAttrCase<"ord", 7>,
  I64EnumAttrCase<"ueq", 8>,
  I64EnumAttrCase<"ugt", 9>,
  I64EnumAttrCase<"uge", 10>,
  I64EnumAttrCase<"ult", 11>,
  I64EnumAttrCase<"ule", 12>,
  I64EnumAttrCase<"une", 13>,
  I64EnumAttrCase<"uno", 14>,
  I64EnumAttrCase<"AlwaysTrue", 15, "true">
]>;

// How an atomic update or a reduction combines two values.
let nonExhaustive = 1 in
def AtomicRMWKindAttr : I64EnumAttr<"AtomicRmwKind", "", [
  I64EnumAttrCase<"addf", 0>,
  I64EnumAttrCase<"addi", 1>,
  I64EnumAttrCase<"andi", 2>,
  I64EnumAttrCase<"assign", 3>,
  I64EnumAttrCase<"maximumf", 4>,
  I64EnumAttrCase<"maxnumf", 5>,
  I64EnumAttrCase<"maxs", 6>,
  I64EnumAttrCase<"maxu", 7>,
  I64EnumAttrCase<"minimumf", 8>,
  I64EnumAttrCase<"minnumf", 9>,
  I64EnumAttrCase<"mins", 10>,
  I64EnumAttrCase<"minu", 11>,
  I64EnumAttrCase<"mulf", 12>,
  I64EnumAttrCase<"muli", 13>,
  I64EnumAttrCase<"ori", 14>,
  I64EnumAttrCase<"xori", 15>
]>;

let nonExhaustive = 1 in
def Arith_RoundingModeAttr : I32EnumAttr<"RoundingMode", "Floating point rounding mode", [
  I32EnumAttrCase<"to_nearest_even", 0>,
  I32EnumAttrCase<"downward", 1>,
  I32EnumAttrCase<"upward", 2>,
  I32EnumAttrCase<"toward_zero", 3>,
  I32EnumAttrCase<"to_nearest_away", 4>
]>;

defvar fastMathBits = [
  I32BitEnumCaseBit<"reassoc", 0>,
  I32BitEnumCaseBit<"nnan", 1>,
  I32BitEnumCaseBit<"ninf", 2>,
  I32BitEnumCaseBit<"nsz", 3>,
  I32BitEnumCaseBit<"arcp", 4>,
  I32BitEnumCaseBit<"contract", 5>,
  I32BitEnumCaseBit<"afn", 6>
];
def Arith_FastMathFlags : I32BitEnum<"FastMathFlags", "Floating point fast math flags",
    !listconcat([I32BitEnumCaseNone<"none">], fastMathBits, [BitEnumCaseGroup<"fast", fastMathBits>])> {
  let description = "What a transformation may assume about a floating-point op, and what liberties it may take.";
  let separator = ",";
  let printBitEnumPrimaryGroups = 1;
}
def Arith_FastMathAttr : EnumAttr<Arith_Dialect, Arith_FastMathFlags, "fastmath"> {
  let assemblyFormat = "`<` $value `>`";
}

def Arith_IntegerOverflowFlags : I32BitEnum<"IntegerOverflowFlags", "Integer overflow arith flags",
    [I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"nsw", 0>, I32BitEnumCaseBit<"nuw", 1>]> {
  let description = "The result is poison if the op wraps as signed (`nsw`) or as unsigned (`nuw`).";
  let separator = ", ";
}
def Arith_IntegerOverflowAttr : EnumAttr<Arith_Dialect, Arith_IntegerOverflowFlags, "overflow"> {
  let assemblyFormat = "`<` $value `>`";
}

// A trailing attribute that many ops take, with its syntax.
class Arith_Flag<dag declared, string written> {
  dag argument = declared;
  string syntax = written;
}
def Arith_NoFlag : Arith_Flag<(ins), "">;
def Arith_FastMath
    : Arith_Flag<(ins DefaultValuedAttr<Arith_FastMathAttr, "none">:$fastmath), " (`fastmath` `` $fastmath^)?">;
def Arith_OptionalFastMath : Arith_Flag<(ins OptionalAttr<Arith_FastMathAttr>:$fastmath), Arith_FastMath.syntax>;
def Arith_Overflow : Arith_Flag<(ins DefaultValuedAttr<Arith_IntegerOverflowAttr, "none">:$overflowFlags),
                                " (`overflow` `` $overflowFlags^)?">;
def Arith_Exact : Arith_Flag<(ins UnitAttr:$isExact), " (`exact` $isExact^)?">;
def Arith_Rounding : Arith_Flag<
    !con((ins OptionalAttr<Arith_RoundingModeAttr>:$roundingmode), Arith_OptionalFastMath.argument),
    !strconcat(" ($roundingmode^)?", Arith_FastMath.syntax)>;

// An elementwise op that is written as its operands, a flag, and then `types`.
class Arith_ElementwiseOp<Dialect dialect, string mnemonic, dag inputs, Arith_Flag flag, string types, list<Trait> traits>
    : Op<dialect, mnemonic, !listconcat(traits, [NoMemoryEffect, ElementwiseMappable])> {
  let arguments = !con(inputs, flag.argument);
  let assemblyFormat = !interleave(!foreach(i, !range(!size(inputs)), "$" # !getdagname(inputs, i)), " `,` ")
                       # flag.syntax # " attr-dict `:` " # types;
}

// One whose operands and result all have one type.
class Arith_UniformOp<Dialect dialect, string mnemonic, TypeConstraint type, list<string> names, Arith_Flag flag,
                      list<Trait> traits>
    : Arith_ElementwiseOp<dialect, mnemonic, !dag(ins, !listsplat(type, !size(names)), names), flag, "type($result)",
                          !listconcat(traits, [SameOperandsAndResultType])> {
  let results = (outs type:$result);
}

// The folder of an op with one or two operands. `computes` is an `Option` of the result, in Rust, where each of `names`
// is the constant of that operand. Before that, `simplifies` may fold the `op` in the `ir` whatever its operands are.
class Arith_Folder<string folder, code computes, list<string> names, code simplifies> : SharedHooks<folder, [FoldHook],
    (ins RustClosure<[], computes, names>:$compute, RustClosure<["ir", "op"], simplifies>:$simplify)>;
class Arith_Integers<code computes, code simplifies = "None", list<string> names = ["lhs", "rhs"]>
    : Arith_Folder<"fold::Integers", computes, names, simplifies>;
class Arith_Floats<code computes, code simplifies = "None", list<string> names = ["lhs", "rhs"]>
    : Arith_Folder<"fold::Floats", computes, names, simplifies>;

class Arith_BoolResult<string operand> : TypesMatchWith<"result type has i1 element type and same shape as operands",
                                                        operand, "result", "with_element($_self, i1)">;

#endif
