// The named ops that sum products.
#ifndef LINALG_CONTRACTIONS_TD
#define LINALG_CONTRACTIONS_TD
include "named.td"

defvar linalgMultiplyAdd = "out + a.cast() * b.cast()";
defvar linalgShiftedMultiplyAdd = "out + (a.cast() - a_zero.cast()) * (b.cast() - b_zero.cast())";

class Linalg_Contraction<string mnemonic, string what, string loops, string reductions, list<string> subscripts,
                         dag attributes = (ins), bit replaceable = false>
    : Linalg_NamedOp<Linalg_Dialect, mnemonic, loops, reductions, !dag(ins, subscripts, ["a", "b", "out"]),
                     linalgMultiplyAdd, attributes, [LinalgContractionOpInterface], replaceable = replaceable> {
  let summary = "adds " # what # " to the output";
  let meaning = "Both inputs are first converted to the output's element type.";
}

def Linalg_DotOp : Linalg_Contraction<"dot", "the dot product of two vectors", "k", "k", ["k", "k", ""]>;
def Linalg_MatvecOp : Linalg_Contraction<"matvec", "a matrix times a vector", "m, k", "k", ["m, k", "k", "m"]>;
def Linalg_VecmatOp : Linalg_Contraction<"vecmat", "a vector times a matrix", "n, k", "k", ["k", "k, n", "n"]>;
def Linalg_BatchMatvecOp : Linalg_Contraction<"batch_matvec", "each of a batch of matrices times its vector",
    "batch, m, k", "k", ["batch, m, k", "batch, k", "batch, m"]>;
def Linalg_BatchVecmatOp : Linalg_Contraction<"batch_vecmat", "each of a batch of vectors times its matrix",
    "batch, n, k", "k", ["batch, k", "batch, k, n", "batch, n"]>;
def Linalg_Mmt4DOp : Linalg_Contraction<"mmt4d", "a tiled matrix times the transpose of another",
    "m, n, k, m0, n0, k0", "k, k0", ["m, k, m0, k0", "n, k, n0, k0", "m, n, m0, n0"]>;
def Linalg_BatchMmt4DOp : Linalg_Contraction<"batch_mmt4d", "each of a batch of tiled matrices times the transpose of another",
    "batch, m, n, k, m0, n0, k0", "k, k0", ["batch, m, k, m0, k0", "batch, n, k, n0, k0", "batch, m, n, m0, n0"]>;

// A product of matrices whose `indexing_maps` may transpose or broadcast its inputs.
class Linalg_Matmul<string mnemonic, string what, string loops, string reductions, list<string> subscripts>
    : Linalg_Contraction<mnemonic, what, loops, reductions, subscripts,
                         !con((ins OptionalAttr<AffineMapArrayAttr>:$indexing_maps), linalgCast), true> {
  let meaning = "Both inputs are first converted to the output's element type. Other `indexing_maps` than those below "
                # "may transpose or broadcast them.";
  let moreBuilders = [Linalg_BuilderWithMaps<"withMaps", builderOperands, builderResult>];
}

def Linalg_MatmulOp : Linalg_Matmul<"matmul", "the product of two matrices",
    "m, n, k", "k", ["m, k", "k, n", "m, n"]> {
  let verifier = "matmul::verify(ir, *self, Self::DEFINITION)";
}
let verifier = "matmul::verify_batched(ir, *self, Self::DEFINITION)" in {
def Linalg_BatchMatmulOp : Linalg_Matmul<"batch_matmul", "the product of each of a batch of pairs of matrices",
    "batch, m, n, k", "k", ["batch, m, k", "batch, k, n", "batch, m, n"]>;
def Linalg_BatchReduceMatmulOp : Linalg_Matmul<"batch_reduce_matmul", "the products of a batch of pairs of matrices",
    "batch, m, n, k", "batch, k", ["batch, m, k", "batch, k, n", "m, n"]>;
}

class Linalg_QuantizedMatmul<string mnemonic, string what, string batch>
    : Linalg_NamedOp<Linalg_Dialect, mnemonic, batch # "m, n, k", "k",
                     !dag(ins, [batch # "m, k", batch # "k, n", "", "", batch # "m, n"], ["a", "b", "a_zero", "b_zero", "out"]),
                     linalgShiftedMultiplyAdd> {
  let summary = "adds " # what # " to the output";
  let meaning = "The inputs are converted to the output's element type, and each has its zero point subtracted.";
  let exampleElements = ["i8", "i8", "i32", "i32", "i32"];
}

def Linalg_QuantizedMatmulOp : Linalg_QuantizedMatmul<"quantized_matmul", "the product of two quantized matrices", "">;
def Linalg_QuantizedBatchMatmulOp
    : Linalg_QuantizedMatmul<"quantized_batch_matmul", "the product of each of a batch of pairs of quantized matrices", "batch, ">;

#endif
