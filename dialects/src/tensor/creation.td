// Ops that make a tensor from sizes, scalars or other tensors.
#ifndef TENSOR_CREATION_TD
#define TENSOR_CREATION_TD
include "base.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

// An op whose operands `sizes` are the dynamic sizes of its result `made`.
class Tensor_SizedOp<string mnemonic, string sizes, string made, list<Trait> traits>
    : Op<Tensor_Dialect, mnemonic, traits # [
        Requires<Equal<LengthOf<sizes>, DynamicDimsOf<made>>, "incorrect number of dynamic sizes, has {0}, expected {1}">,
        SharedHooks<"creation::Sizes", [ReifyRankedShapedTypeOpInterface], (ins PartAccessor<sizes>:$dynamic)>]> {
  let extraClassDeclaration = [{
    /// Every size of the result, as a constant or an operand.
    pub fn mixed_sizes(self, ir: &Ir) -> List<FoldResult> { Self::SIZES.mixed(*self, ir) }
  }];
}

// A region that takes the indices of an element of the result, and yields its value. The yield's error is in the name
// of the op, as in MLIR.
class Tensor_YieldsElement<string message> : Yields<"YieldOp", [Like<"result", "element($_self)">], wrongType = message> {
  let isPlain = 1;
}
class Tensor_ElementBody<string wrongCount, string wrongElement>
    : Body<(ins Repeated<Index, RankOf<"result">>:$indices), Tensor_YieldsElement<wrongElement>, wrongCount = wrongCount,
           wrongType = "all body arguments must be index"> {
  let isPlain = 1;
}

def Tensor_EmptyOp : Tensor_SizedOp<"empty", "dynamicSizes", "result", [PureIf<AreKnownSizes<"dynamicSizes">>]> {
  let summary = "a tensor whose elements are unspecified";
  let description = [{
    It gives a shape to an op that overwrites every element. There is an operand for each dynamic size.

    ```mlir
    %scratch = tensor.empty(%rows) : tensor<?x32xf32>
    ```
  }];
  let arguments = (ins Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "`(` $dynamicSizes `)` attr-dict `:` type($result)";
  let hasCanonicalizeMethod = 1;
}

def Tensor_SplatOp : Tensor_SizedOp<"splat", "dynamicSizes", "aggregate", [
    PureIf<AreKnownSizes<"dynamicSizes">>, AsmResultNames<["splat"]>,
    Tensor_IsElementOf<"operand type matches element type of result", "aggregate", "input">]> {
  let summary = "a tensor whose elements are all one value";
  let description = [{
    The dynamic sizes, if any, follow the value in brackets.

    ```mlir
    %grey = tensor.splat %level : tensor<3x3xi8>
    %row = tensor.splat %zero[%length] : tensor<?xf32>
    ```
  }];
  let arguments = (ins AnyType:$input, Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$aggregate);
  let assemblyFormat = "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)";
  let hasFolder = 1;
}

def Tensor_GenerateOp : Tensor_SizedOp<"generate", "dynamicExtents", "result", [
    RecursiveMemoryEffects, SingleBlockImplicitTerminator<"YieldOp">, AsmResultNames<["generated"]>]> {
  let summary = "a tensor whose elements are computed from their indices";
  let description = [{
    The body takes the indices of an element and yields its value. It runs once for each element, in no fixed order.

    ```mlir
    %distances = tensor.generate %rows {
    ^bb0(%i: index, %j: index):
      %distance = arith.addi %i, %j : index
      tensor.yield %distance : index
    } : tensor<?x4xindex>
    ```
  }];
  let arguments = (ins Variadic<Index>:$dynamicExtents);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region Tensor_ElementBody<"must have one body argument per input dimension",
      "'tensor.generate' op body must be terminated with a `yield` operation of the tensor element type">:$body);
  let assemblyFormat = "$dynamicExtents $body attr-dict `:` type($result)";
  let skipDefaultBuilders = 1;
  let hasCanonicalizeMethod = 1;
}

def Tensor_FromElementsOp : Tensor_Op<"from_elements", "from_elements", [
    Pure, RangedTypesMatchWith<"operand types match result element type", "result", "elements", "elements($_self)">]> {
  let summary = "a tensor of the operands";
  let description = [{
    There is an operand for each element, in row-major order.

    ```mlir
    %rotation = tensor.from_elements %cos, %minus_sin, %sin, %cos : tensor<2x2xf64>
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs AnyStaticShapeTensor:$result);
  let assemblyFormat = "$elements attr-dict `:` type($result)";
  let hasFolder = 1;
}

def Tensor_ConcatOp : Tensor_Op<"concat", "concat", [
    PureIf<RustPred<"speculation::concat_fits">,
           "the types of its inputs show that they fit each other and the result">,
    NoOpIfSameType<"inputs">, Tensor_ReifiesSizes,
    Requires<IsPresent<"inputs">, "requires at least one input">]> {
  let summary = "tensors joined along a dimension";
  let description = [{
    The inputs have the rank and the element type of the result, and its sizes in all dimensions but `dim`.

    ```mlir
    %wide = tensor.concat dim(1) %left, %right : (tensor<4x2xf32>, tensor<4x?xf32>) -> tensor<4x?xf32>
    ```
  }];
  let arguments = (ins I64Attr:$dim, Variadic<AnyRankedTensor>:$inputs);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

class Tensor_Border<string side>
    : MixedList<side, "static_" # side, "expected {1} dynamic '" # side # "' values, got {0}">;

def Tensor_PadOp : Tensor_Op<"pad", "padded", [
    RecursiveMemoryEffects,
    SpeculatableIf<RustPred<"speculation::padding_fits">,
                   "no padding can be negative, and the type of the result follows from it">,
    AttrSizedOperandSegments, SingleBlockImplicitTerminator<"YieldOp">, Tensor_ReifiesSizes,
    RequiresPlain<And<[Equal<LengthOf<"static_low">, RankOf<"source">>, Equal<LengthOf<"static_high">, RankOf<"source">>]>,
                  "failed to infer expectedType from sourceType {$source}, specified resultType is {$result}">]> {
  let summary = "a tensor with a border around it";
  let description = [{
    Each dimension gains `low` elements before those of `source` and `high` after them. The region takes the indices of
    such an element in the result and yields its value. With `nofold`, the op stays even if it adds nothing.

    ```mlir
    %framed = tensor.pad %image low[1, 1] high[1, %rest] {
    ^bb0(%i: index, %j: index):
      tensor.yield %black : f32
    } : tensor<6x?xf32> to tensor<8x?xf32>
    ```
  }];
  let arguments = (ins AnyRankedTensor:$source, Tensor_Border<"low">:$mixed_low, Tensor_Border<"high">:$mixed_high,
                       UnitAttr:$nofold);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region Tensor_ElementBody<"expected the block to have {1} arguments",
      "'tensor.pad' op expected yield type to match shape element type">:$region);
  let assemblyFormat = [{
    $source (`nofold` $nofold^)? `low` `` $mixed_low `high` `` $mixed_high
    $region attr-dict `:` type($source) `to` type($result)
  }];
  let skipDefaultBuilders = 1;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def Tensor_YieldOp : Op<Tensor_Dialect, "yield", [Pure, ReturnLike, Terminator, ParentOneOf<["GenerateOp", "PadOp"]>]> {
  let summary = "the value of one element";
  let description = [{
    Ends the region of a `tensor.generate` or a `tensor.pad`.

    ```mlir
    %counting = tensor.generate {
    ^bb0(%i: index):
      tensor.yield %i : index
    } : tensor<10xindex>
    ```
  }];
  let arguments = (ins AnyType:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

#endif
