// The builtin types, as constraints.
#ifndef OPSMITH_BUILTINTYPES_TD
#define OPSMITH_BUILTINTYPES_TD
include "mlir/IR/BuiltinTypeInterfaces.td"

def Builtin_Complex : TypeAlias<AnyComplex, "Complex number with a parameterized element type">;
def Builtin_Function : TypeAlias<FunctionType, "Map from a list of inputs to a list of results">;
def Builtin_Index : TypeAlias<Index, "Integer-like type with unknown platform-dependent bit width">;
def Builtin_Integer : TypeAlias<AnyInteger, "Integer type with arbitrary precision up to a fixed limit">;
def Builtin_None : TypeAlias<NoneType, "A unit type">;
def Builtin_Opaque : TypeOfKind<"Opaque", "Type of a non-registered dialect">;
def Builtin_Tuple : TypeAlias<AnyTuple, "Fixed-sized collection of other types">;
def Builtin_Vector : TypeAlias<AnyVectorOfAnyRank, "Multi-dimensional SIMD vector type">;
def Builtin_RankedTensor : TypeAlias<AnyRankedTensor, "Multi-dimensional array with a fixed number of dimensions">;
def Builtin_UnrankedTensor : TypeAlias<AnyUnrankedTensor, "Multi-dimensional array with unknown dimensions">;
def Builtin_MemRef : TypeAlias<AnyMemRef, "Shaped reference to a region of memory">;
def Builtin_UnrankedMemRef : TypeAlias<AnyUnrankedMemRef, "Shaped reference, with unknown rank, to a region of memory">;
def Builtin_BFloat16 : TypeAlias<BF16, "bfloat16 floating-point type">;
def Builtin_Float16 : TypeAlias<F16, "16-bit floating-point type">;
def Builtin_Float32 : TypeAlias<F32, "32-bit floating-point type">;
def Builtin_Float64 : TypeAlias<F64, "64-bit floating-point type">;

#endif
