//! `memref.copy` and `memref.generic_atomic_rmw`.

use opsmith::{Fold, Folded, Folder, Ir, Verify, VerifyResult};

use super::casts::more_static_origin;
use super::{CopyOp, GenericAtomicRMWOp, ReshapeOp};

impl Fold for CopyOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let mut folded = None;
        for (side, other) in [(0, 1), (1, 0)] {
            let Some((origin, ty)) = more_static_origin(f, self.operands(f)[side]) else { continue };
            if ty.has_compatible_shape(f, self.operands(f)[other].ty(f)) {
                f.set_operand(self, side, origin);
                folded = Some(Folded::InPlace);
            }
        }
        folded
    }
}

impl Verify for GenericAtomicRMWOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let mut nested = self.atomic_body(ir).ops(ir).flat_map(|op| op.walk_post_order(ir));
        let message = "body of 'memref.generic_atomic_rmw' should contain only operations with no side effects";
        // MLIR allows a reshape here, though it reads its shape.
        let has_effects =
            |op: &opsmith::Op| !op.is::<ReshapeOp>(ir) && op.own_effects(ir).is_none_or(|effects| !effects.is_empty());
        nested.find(has_effects).map_or(Ok(()), |op| Err(op.plain_error(ir, message)))
    }
}
