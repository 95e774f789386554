//! Dividing a pass on a module among its functions, which then stay in the cache and may go to different threads.

use crate::dialect::Trait;
use crate::ir::{Ir, Op};

/// The ops with regions directly within `op`, if that holds nothing but symbols that are isolated from above. What a pass
/// does within one of them cannot affect another.
pub(super) fn symbol_bodies(ir: &Ir, op: Op, is_left_alone: impl Fn(Op) -> bool) -> Option<Vec<Op>> {
    let &[region] = op.regions(ir) else { return None };
    let is_closed = |op: Op| op.stands_alone(ir) && (!op.has_regions(ir) || op.has_trait(ir, Trait::IsolatedFromAbove));
    let is_apart = |op: Op| op.has_trait(ir, Trait::Symbol) && is_closed(op) && is_left_alone(op);
    let are_apart = region.num_blocks(ir) == 1 && region.ops(ir).all(is_apart);
    are_apart.then(|| region.ops(ir).filter(|op| op.has_regions(ir)).collect())
}
