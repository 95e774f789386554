//! Dividing a pass on a module among its functions, which then stay in the cache and may go to different threads.

use crate::context::Diagnostics;
use crate::dialect::Trait;
use crate::ir::{Ir, Op};
use crate::transform::PassResult;

impl Ir {
    /// Runs `pass` on each function in `op`, on all [threads](Self::set_threading), as a nested pipeline would.
    ///
    /// If `op` holds nothing but symbols that are isolated from above, each that has regions is treated so in turn.
    /// Otherwise `pass` is given `op` itself. It must change nothing outside the op that it is given.
    ///
    /// # Errors
    /// Those of all runs, in the order of the ops.
    pub fn run_on_functions(
        &mut self,
        op: impl Into<Op>,
        pass: impl Fn(&mut Ir, Op) -> PassResult + Sync,
    ) -> PassResult {
        run_apart(self, op.into(), &pass)
    }
}

fn run_apart(ir: &mut Ir, op: Op, pass: &(dyn Fn(&mut Ir, Op) -> PassResult + Sync)) -> PassResult {
    let Some(bodies) = symbol_bodies(ir, op, |_| true) else { return pass(ir, op) };
    let outcomes = map_bodies(ir, &bodies, |ir, body| run_apart(ir, body, pass));
    Diagnostics::check(outcomes.into_iter().filter_map(Result::err).flatten().collect())
}

/// Does `work` on each of `bodies`. If the pass is to be verified, each is verified at once, while it is in the cache.
/// One that fails is left for the verifier after the pass to report.
pub(super) fn map_bodies<T: Send>(ir: &mut Ir, bodies: &[Op], work: impl Fn(&mut Ir, Op) -> T + Sync) -> Vec<T> {
    let verifies = ir.awaits_first_edit();
    ir.map_isolated(bodies, |ir, body| {
        let (result, edits) = ir.track_edits(verifies, |ir| work(ir, body));
        let is_valid = verifies && !edits.is_empty() && body.is_live(ir) && ir.verify_edits(body, &edits).is_ok();
        ir.hand_on(if is_valid { edits.after_verifying(ir, body) } else { edits });
        result
    })
}

/// The ops with regions directly within `op`, if that holds nothing but symbols that are isolated from above. What a pass
/// does within one of them cannot affect another.
pub(super) fn symbol_bodies(ir: &Ir, op: Op, is_left_alone: impl Fn(Op) -> bool) -> Option<Vec<Op>> {
    let &[region] = op.regions(ir) else { return None };
    let is_closed = |op: Op| op.stands_alone(ir) && (!op.has_regions(ir) || op.has_trait(ir, Trait::IsolatedFromAbove));
    let is_apart = |op: Op| op.has_trait(ir, Trait::Symbol) && is_closed(op) && is_left_alone(op);
    let are_apart = region.num_blocks(ir) == 1 && region.ops(ir).all(is_apart);
    are_apart.then(|| region.ops(ir).filter(|op| op.has_regions(ir)).collect())
}
