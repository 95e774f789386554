// The structured ops whose loops or body are not fixed by their name, and the op that reads a loop's index.
#ifndef LINALG_STRUCTURED_TD
#define LINALG_STRUCTURED_TD
include "named.td"

def Linalg_TensorOrMemRef : AnyTypeOf<[AnyMemRef, AnyRankedTensor], "", "ShapedType">;

class Linalg_NamesArguments<string init> : SharedHooks<"body::ArgumentNames",
    [DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>], (ins init:$init)>;

def Linalg_GenericOp : Linalg_InsOutsOp<Linalg_Dialect, "generic",
    (ins AffineMapArrayAttr:$indexing_maps,
         TypedArrayAttrBase<Linalg_IteratorTypeAttr, "Iterator type should be an enum.">:$iterator_types,
         OptionalAttr<StrAttr>:$doc, OptionalAttr<StrAttr>:$library_call),
    [Linalg_NamesArguments<"out">]> {
  let summary = "a structured op that spells out its maps, loops and body";
  let description = [{
    Every other structured op can be written as one of these.

    ```mlir
    %sums = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
                            iterator_types = ["parallel", "reduction"]}
        ins(%matrix : tensor<4x8xf32>) outs(%zeros : tensor<4xf32>) {
    ^bb0(%element: f32, %sum: f32):
      %next = arith.addf %sum, %element : f32
      linalg.yield %next : f32
    } -> tensor<4xf32>
    ```
  }];
  let hasCanonicalizer = 1;
}

def Linalg_IndexOp : Op<Linalg_Dialect, "index", [Pure, DependsOnParent]> {
  let summary = "the index of a loop of the enclosing structured op";
  let description = [{
    ```mlir
    %iota = linalg.map outs(%empty : tensor<8xindex>) (%old: index) {
      %i = linalg.index 0 : index
      linalg.yield %i : index
    }
    ```
  }];
  let arguments = (ins ConfinedAttr<I64Attr, [IntMinValue<0>]>:$dim);
  let results = (outs Index:$result);
  let assemblyFormat = "$dim attr-dict `:` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

// One whose results are not written, as they have the types of its tensor inits.
class Linalg_ShortOp<string mnemonic, string resultName, list<Trait> traits = []>
    : Linalg_StructuredOp<Linalg_Dialect, mnemonic, !listconcat([AsmResultNames<[resultName]>], traits)> {
  let results = (outs Variadic<AnyTensor>:$result);
  let regions = (region SizedRegion<1>:$region);
  let hasVerifier = 1;
}

def Linalg_MapOp : Linalg_ShortOp<"map", "mapped", [Linalg_NamesArguments<"init">]> {
  let summary = "applies a body to the elements of inputs of one shape";
  let description = [{
    A body that is one op on the inputs' elements, in order, is written as that op's name.

    ```mlir
    %sum = linalg.map { arith.addf } ins(%x, %y : tensor<8xf32>, tensor<8xf32>) outs(%empty : tensor<8xf32>)
    ```
  }];
  let arguments = (ins Variadic<Linalg_TensorOrMemRef>:$inputs, Destination<Linalg_TensorOrMemRef>:$init);
  let regions = (region SizedRegion<1>:$mapper);
}

def Linalg_ReduceOp : Linalg_ShortOp<"reduce", "reduced", [SameVariadicOperandSize, Linalg_NamesArguments<"init">]> {
  let summary = "combines the elements of its inputs along some dimensions";
  let description = [{
    Each init has the shape of the inputs without `dimensions`. A body that is one op on the init's element and the
    input's, in that order, is written as that op's name.

    ```mlir
    %sums = linalg.reduce { arith.addf } ins(%matrix : tensor<4x8xf32>) outs(%zeros : tensor<4xf32>) dimensions = [1]
    ```
  }];
  let arguments = (ins Variadic<Linalg_TensorOrMemRef>:$inputs, Destination<Variadic<Linalg_TensorOrMemRef>>:$inits,
                       ConfinedAttr<DenseI64ArrayAttr, [DenseArrayStrictlySorted<DenseI64ArrayAttr>]>:$dimensions);
  let regions = (region SizedRegion<1>:$combiner);
}

// One that only moves elements, as its attribute `attr` says. `loops` is a function of `reorder.rs`.
class Linalg_ReorderingOp<string mnemonic, string resultName, string attr, code loops, list<Trait> traits = []>
    : Linalg_ShortOp<mnemonic, resultName, traits # [
        SharedHooks<"reorder::Reordering", [LinalgStructuredInterface, CustomSyntaxHook],
                    (ins attr:$name, PartAccessor<attr>:$list, RustValue<loops>:$input_loops)>]> {
  let arguments = !con((ins Linalg_TensorOrMemRef:$input, Destination<Linalg_TensorOrMemRef>:$init),
                       !dag(ins, [DenseI64ArrayAttr], [attr]));
  let builders = [OpBuilder<"build", (ins "Value":$input, "Value":$init, "&[i64]":$dimensions), [{
    let op = Self::default_build(b, body::tensor_types(b, &[init]), input, init, dimensions);
    body::fill_op(b, *op, |_, elements| [elements[0]]);
    op
  }]>];
}

def Linalg_TransposeOp : Linalg_ReorderingOp<"transpose", "transposed", "permutation", "reorder::transposed_loops", [
    Requires<Linalg_ArePositions<"permutation", LengthOf<"permutation">>, "permutation is not valid">,
    Requires<Equal<RankOf<"input">, RankOf<"init">>, "input rank {0} does not match init rank {1}">,
    Requires<Equal<LengthOf<"permutation">, RankOf<"input">>,
             "size of permutation {0} does not match the argument rank {1}">]> {
  let summary = "reorders the dimensions of its input";
  let description = [{
    Dimension `i` of the init is dimension `permutation[i]` of the input.

    ```mlir
    %turned = linalg.transpose ins(%x : tensor<2x3x4xf32>) outs(%empty : tensor<4x2x3xf32>) permutation = [2, 0, 1]
    ```
  }];
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Linalg_BroadcastOp : Linalg_ReorderingOp<"broadcast", "broadcasted", "dimensions", "reorder::broadcast_loops"> {
  let summary = "repeats its input along new dimensions";
  let description = [{
    The input has the shape of the init without `dimensions`.

    ```mlir
    %rows = linalg.broadcast ins(%row : tensor<8xf32>) outs(%empty : tensor<4x8xf32>) dimensions = [0]
    ```
  }];
}

def Linalg_ElementwiseOp : Linalg_InsOutsOp<Linalg_Dialect, "elementwise",
    (ins Linalg_ElementwiseKindAttr:$kind, DefaultValuedOptionalAttr<AffineMapArrayAttr, "{}">:$indexing_maps)> {
  let summary = "applies a named function to the elements of its inputs";
  let description = [{
    Without `indexing_maps` all operands have one shape; with them, an input may be transposed or broadcast.

    ```mlir
    %scaled = linalg.elementwise kind=#linalg.elementwise_kind<mul>
        indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]
        ins(%matrix, %row : tensor<4x8xf32>, tensor<8xf32>) outs(%empty : tensor<4x8xf32>) -> tensor<4x8xf32>
    ```
  }];
}

def Linalg_ContractOp : Linalg_NamedOpBase<Linalg_Dialect, "contract", ["a", "b", "out"], RustValue<"Indexing::Given">,
    "out + a.cast() * b.cast()", !con((ins AffineMapArrayAttr:$indexing_maps), linalgCast), [LinalgContractionOpInterface]> {
  let summary = "adds a sum of products, given by indexing maps, to the output";
  let description = [{
    The loops that the output does not use are summed over, and both inputs must use them. The inputs are first
    converted to the output's element type.

    ```mlir
    %product = linalg.contract
        indexing_maps = [affine_map<(m, k) -> (k, m)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>]
        ins(%matrix, %vector : tensor<8x4xf32>, tensor<8xf32>) outs(%zeros : tensor<4xf32>) -> tensor<4xf32>
    ```
  }];
  let results = (outs Variadic<AnyShaped>:$result_tensors);
  let regions = (region SizedRegion<1>:$combiner);
  let builders = [Linalg_BuilderWithMaps<"build", builderOperands, builderResult>];
  let hasVerifier = 1;
}

#endif
