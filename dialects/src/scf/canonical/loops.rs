//! `scf.for`

use opsmith::interfaces::LoopLikeOpInterface;
use opsmith::{CanonicalPatterns, Patterns, Rewriter};

use super::{forwarding, is_defined_within, replace_with_region};
use crate::scf::ForOp;

impl CanonicalPatterns for ForOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        forwarding::add_patterns::<Self>(patterns.add(remove_trivial_loop));
    }
}

/// A loop that never runs, runs once, or only yields values from outside needs no loop.
fn remove_trivial_loop(op: ForOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (region, mut values) = (op.region(r), op.init_args(r));
    match op.static_trip_count(r)? {
        0 => r.replace_op(op, values),
        1 => {
            values.insert(0, op.lower_bound(r));
            replace_with_region(r, *op, region, &values);
        }
        _ => {
            let is_outside = |value: &_| !is_defined_within(r, *value, *op);
            let is_idle = region.ops(r).nth(1).is_none();
            let yielded = op.yielded_values(r).filter(|yielded| is_idle && yielded.iter().all(is_outside))?;
            r.replace_op(op, yielded);
        }
    }
    Some(())
}
