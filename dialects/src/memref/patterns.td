// The canonicalization of memref's ops that needs no arithmetic on shapes.
include "mlir/IR/PatternBase.td"

// A copy of no elements, or onto themselves, does nothing.
def MemRef_IsEmpty : Constraint<RustPred<"$0.ty(ir).ranked_shape(ir).is_some_and(|shape| shape.contains(&0))">>;
def : Pattern<(MemRef_CopyOp $buffer, $buffer), []>;
def : Pattern<(MemRef_CopyOp $source, $_), [], [(MemRef_IsEmpty $source)]>;
def : Pattern<(MemRef_CopyOp $_, $target), [], [(MemRef_IsEmpty $target)]>;

def : Pat<(MemRef_MemorySpaceCastOp (MemRef_MemorySpaceCastOp $x)), (MemRef_MemorySpaceCastOp $x)>;
def : Pat<(MemRef_ViewOp (MemRef_CastOp $bytes), $shift, $sizes), (MemRef_ViewOp $bytes, $shift, $sizes),
          [(Constraint<RustPred<"$0.ty(ir).cast::<MemRefType>(ir).is_some_and(|ty| ty.has_identity_layout(ir))">> $bytes)]>;
