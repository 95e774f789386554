// The linalg dialect, its attributes and interfaces, and what every structured op shares.
#ifndef LINALG_BASE_TD
#define LINALG_BASE_TD
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opsmith/Hooks.td"
include "opsmith/Regions.td"

def Linalg_Dialect : Dialect {
  let name = "linalg";
  let summary = "whole-array computations that keep their loop structure";
  let description = [{
    A structured op stands for a perfect nest of loops. An indexing map for each operand says which element a point of
    the nest touches, and a body computes the new elements of the outputs from the elements of all operands. The ranges
    of the loops follow from the operands' shapes. On buffers the op updates its outputs; on tensors it returns updated
    copies.
  }];
  let hasConstantMaterializer = 1;
  let hasInliner = 1;
  let hasOperationAttrVerify = 1;
}

// An enum whose cases count up from 0.
class Linalg_Enum<string name, list<string> keywords, string summary = "">
    : I32EnumAttr<name, summary, !foreach(i, !range(keywords), I32EnumAttrCase<keywords[i], i>)> {
  let genSpecializedAttr = 0;
  let nonExhaustive = 1;
}
class Linalg_EnumAttr<EnumInfo values, string mnemonic> : EnumAttr<Linalg_Dialect, values, mnemonic> {
  let assemblyFormat = "`<` $value `>`";
}

defvar linalgUnaryFunctions =
    ["exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt", "rsqrt", "square", "tanh", "erf"];
defvar linalgBinaryFunctions =
    ["add", "sub", "mul", "div", "div_unsigned", "max_signed", "min_signed", "max_unsigned", "min_unsigned", "powf"];

def Linalg_IteratorType : Linalg_Enum<"IteratorType", ["parallel", "reduction"], "Iterator type">;
def Linalg_TypeFn : Linalg_Enum<"TypeFn", ["cast_signed", "cast_unsigned"]>;
def Linalg_UnaryFn : Linalg_Enum<"UnaryFn", linalgUnaryFunctions>;
def Linalg_BinaryFn : Linalg_Enum<"BinaryFn", linalgBinaryFunctions>;
def Linalg_TernaryFn : Linalg_Enum<"TernaryFn", ["select"]>;
def Linalg_ElementwiseKind
    : Linalg_Enum<"ElementwiseKind", !listconcat(linalgUnaryFunctions, linalgBinaryFunctions, ["select"])>;

def Linalg_IteratorTypeAttr : Linalg_EnumAttr<Linalg_IteratorType, "iterator_type">;
def Linalg_TypeFnAttr : Linalg_EnumAttr<Linalg_TypeFn, "type_fn">;
def Linalg_UnaryFnAttr : Linalg_EnumAttr<Linalg_UnaryFn, "unary_fn">;
def Linalg_BinaryFnAttr : Linalg_EnumAttr<Linalg_BinaryFn, "binary_fn">;
def Linalg_TernaryFnAttr : Linalg_EnumAttr<Linalg_TernaryFn, "ternary_fn">;
def Linalg_ElementwiseKindAttr : Linalg_EnumAttr<Linalg_ElementwiseKind, "elementwise_kind">;

// Says whether the body converts integers as signed or as unsigned.
defvar linalgCast = (ins DefaultValuedOptionalAttr<Linalg_TypeFnAttr, "cast_signed">:$cast);

def LinalgStructuredInterface : OpInterface<"LinalgOp", [DestinationStyleOpInterface]> {
  let description = [{
    An op that stands for a nest of loops around a scalar body. The body is its one block, with an argument for each
    operand and a `linalg.yield` of one element for each init.
  }];
  let methods = [
    InterfaceMethod<"For each operand, the map from the loops to the element that is accessed.",
      "Vec<AffineMap>", "getIndexingMaps">,
    InterfaceMethod<"The kind of each loop, outermost first.", "Vec<IteratorType>", "getIteratorTypes">
  ];
  let verify = "verify::structured(ir, self)";
  let verifyWithRegions = 1;
}

def LinalgContractionOpInterface : OpInterface<"ContractionOpInterface"> {
  let description = "A structured op that sums products of the elements of two inputs.";
  let verify = "families::verify_contraction(ir, *self)";
  let verifyWithRegions = 1;
  let dependentTraits = [LinalgStructuredInterface];
}

def LinalgConvolutionOpInterface : OpInterface<"ConvolutionOpInterface"> {
  let description = "A structured op that slides a window, shaped as its second input, over its first.";
  let verify = "families::verify_convolution(ir, *self)";
  let dependentTraits = [LinalgStructuredInterface];
}

def LinalgFillOpInterface : OpInterface<"FillOpInterface"> {
  let description = "A structured op that sets every element of its output to one scalar.";
  let verify = "families::verify_fill(ir, *self)";
  let dependentTraits = [LinalgStructuredInterface];
}

def Linalg_YieldOp : Op<Linalg_Dialect, "yield", [Pure, ReturnLike, Terminator]> {
  let summary = "ends the body of a structured op";
  let description = [{
    It gives the new element of each init.

    ```mlir
    %negated = linalg.map ins(%x : tensor<4xf32>) outs(%y : tensor<4xf32>) (%in: f32, %old: f32) {
      %minus = arith.negf %in : f32
      linalg.yield %minus : f32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "($values^)? attr-dict (`:` type($values)^)?";
  let hasVerifier = 1;
}

// The entries of `attr` are distinct, at least 0 and less than `end`.
class Linalg_ArePositions<string attr, Quantity end>
    : And<[AttrIs<attr, DistinctEntries>, AttrIs<attr, EachEntry<IntNonNegative>>, LessThan<LargestEntryOf<attr>, end>]>;

// An op that derives from this implements `LinalgOp` and `CustomSyntax`; the other interfaces follow from those.
class Linalg_StructuredOp<Dialect dialect, string mnemonic, list<Trait> traits = []> : Op<dialect, mnemonic, !listconcat([
    SingleBlockImplicitTerminator<"linalg.yield">, RecursiveMemoryEffects,
    DeclareOpInterfaceMethods<LinalgStructuredInterface>,
    // The body only describes the op, so control never enters it.
    ControlFlow<[Start<[Exit]>]>,
    SharedHooks<"Structured", [DestinationStyleOpInterface, MemoryEffectsOpInterface, ConditionallySpeculatable,
                               ReifyRankedShapedTypeOpInterface, CanonicalizeHook]>], traits)> {
  let hasCustomAssemblyFormat = 1;
  let skipDefaultBuilders = 1;
  // MLIR's messages name the wider constraint; `DestinationStyleOpInterface` refuses an unranked init.
  let allow = ["unranked-destination"];
}

// One that is written with `ins(…) outs(…)`, and has a result for each output that is a tensor.
class Linalg_InsOutsOp<Dialect dialect, string mnemonic, dag attributes = (ins), list<Trait> traits = []>
    : Linalg_StructuredOp<dialect, mnemonic, !listconcat([AttrSizedOperandSegments], traits)> {
  let arguments = !con((ins Variadic<AnyType>:$inputs, Destination<Variadic<AnyShaped>>:$outputs), attributes);
  let results = (outs Variadic<AnyRankedTensor>:$result_tensors);
  let regions = (region AnyRegion:$region);
}

#endif
