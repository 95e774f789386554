// The canonicalization of linalg's ops, as far as it replaces one tree of ops by another. `canonical` has the rest, and
// the Rust that is called here.
include "mlir/IR/PatternBase.td"
// llvm-tblgen does not look beside an including file, so it needs `tensor/base.td` by name.
include "tensor/base.td"
include "tensor/creation.td"
include "tensor/elements.td"
include "tensor/reshapes.td"

class Linalg_Holds<string rust> : Constraint<RustPred<rust>>;
// A named op can be given any body, so its name does not show that it only moves elements.
def Linalg_OnlyMoves : Linalg_Holds<"canonical::only_moves(ir, $0[0])">;

// Whatever rearranges a filled tensor gives a filled tensor.
defvar linalgFill = (Linalg_FillOp:$fill (variadic $value), (variadic $init));
class Linalg_OfFill<dag source, dag result, list<dag> conditions = []>
    : Pat<source, result, [(Linalg_OnlyMoves $fill)] # conditions>;

def : Linalg_OfFill<(Tensor_ExtractOp linalgFill, $_), (replaceWithValue $value)>;
def : Linalg_OfFill<(Tensor_CollapseShapeOp:$result linalgFill, $groups),
                    (Linalg_FillOp $value, (Tensor_CollapseShapeOp $init, $groups, (returnType $result)))>;
def : Linalg_OfFill<(Tensor_ExpandShapeOp:$result linalgFill, $groups, $sizes, $shape),
                    (Linalg_FillOp $value, (Tensor_ExpandShapeOp $init, $groups, $sizes, $shape, (returnType $result)))>;
let benefitDelta = (addBenefit -2) in // A pad that adds nothing is dropped first.
def : Linalg_OfFill<(Tensor_PadOp:$padded linalgFill, $_, $_, $_, $_, $_),
                    (Linalg_FillOp $value, (NativeCodeCall<"canonical::empty_like(b, $0)"> $padded)),
                    [(Linalg_Holds<"canonical::only_pads_with"> $padded, $value)]>;
def : Linalg_OfFill<(Linalg_TransposeOp:$moved linalgFill, $dest, $_), (Linalg_FillOp $value, $dest),
                    [(Linalg_OnlyMoves $moved)]>;
def : Linalg_OfFill<(Linalg_CopyOp:$moved (variadic linalgFill), $dest, $_), (Linalg_FillOp $value, $dest),
                    [(Linalg_OnlyMoves $moved)]>;
def : Linalg_OfFill<(Linalg_PackOp linalgFill, $dest, $padding, $_, $_, $_, $_), (Linalg_FillOp $value, $dest),
                    [(Linalg_Holds<"$0.is_none_or(|padding| padding == $1)"> $padding, $value),
                     (Linalg_Holds<"$0.single_use(ir).is_some()"> $dest)]>;

// An op that overwrites all of its destination needs only the shape of that.
def : Pat<(Linalg_CopyOp:$copy $x, (variadic linalgFill), $cast), (Linalg_CopyOp $x, $init, $cast),
          [(Linalg_Holds<"canonical::ignores_init(ir, $0[0])"> $copy)]>;
def : Pat<(Linalg_UnPackOp $x, (NativeCodeCall<"crate::tensor::destination_of(ir, $_self)"> $init),
                           $order, $dims, $tiles, $sizes),
          (Linalg_UnPackOp $x, $init, $order, $dims, $tiles, $sizes)>;

class Linalg_Merge<Op op, NativeCodeCall combine>
    : Pat<(op:$outer (op:$inner $x, $_, $first), $init, $second),
          (op $x, $init, (combine $x, $first, $second)),
          [(Linalg_OnlyMoves $inner), (Linalg_OnlyMoves $outer)]>;
def : Linalg_Merge<Linalg_TransposeOp, NativeCodeCall<"canonical::both_permutations(b, $0, $1, $2)">>;
def : Linalg_Merge<Linalg_BroadcastOp, NativeCodeCall<"canonical::both_broadcasts(b, $0, $1, $2)">>;
def : Pat<(Linalg_BroadcastOp:$same AnyRankedTensor:$x, $_, $added), (replaceWithValue $x),
          [(Linalg_Holds<"$0.values(ir).is_empty()"> $added), (Linalg_OnlyMoves $same)], [], (addBenefit 2)>;

// Packing and unpacking undo each other if nothing is padded or cut off.
def Linalg_IsAbsent : Linalg_Holds<"$0.is_none()">;
def Linalg_OrderAlike : Linalg_Holds<"$0 == $1 || ($0.values(ir).is_sorted() && $1.values(ir).is_sorted())">;
def : Pat<(Linalg_PackOp (Linalg_UnPackOp $x, $_, $first, $dims, $tiles, $sizes), $_, $padding, $second, $dims, $tiles, $sizes),
          (replaceWithValue $x), [(Linalg_IsAbsent $padding), (Linalg_OrderAlike $first, $second)]>;
def : Pat<(Linalg_UnPackOp (Linalg_PackOp $x, $_, $padding, $first, $dims, $tiles, $sizes), $dest, $second, $dims, $tiles, $sizes),
          (replaceWithValue $x), [(Linalg_IsAbsent $padding), (Linalg_OrderAlike $first, $second),
                                  (Linalg_Holds<"canonical::have_equal_sizes"> $x, $dest, $dims)]>;
def : Pat<(Linalg_PackOp $x, $dest, $padding, $order, $dims, $tiles, $sizes),
          (Linalg_PackOp $x, $dest, ?, $order, $dims, $tiles, $sizes),
          [(Linalg_Holds<"$0.is_some()"> $padding), (Linalg_Holds<"canonical::fills_every_tile"> $x, $dims, $sizes)]>;
