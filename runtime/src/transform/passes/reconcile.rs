//! `--reconcile-unrealized-casts`.

use hashbrown::HashSet;

use super::ReconcileUnrealizedCasts;
use crate::builtin::UnrealizedConversionCastOp;
use crate::ir::{Ir, Op, Values};
use crate::support::limits::MAX_ATTEMPTS;
use crate::transform::{PassResult, RunPass};

impl RunPass for ReconcileUnrealizedCasts {
    fn run(&self, ir: &mut Ir, root: Op) -> PassResult {
        let casts: Vec<Op> = root.walk(ir).filter(|op| op.is::<UnrealizedConversionCastOp>(ir)).collect();
        reconcile_casts(ir, &casts);
        Ok(())
    }
}

/// Bypasses each of `casts` that undoes those before it, and erases the ones that no other op then needs.
pub(crate) fn reconcile_casts(ir: &mut Ir, casts: &[Op]) {
    for &cast in casts {
        for (result, origin) in Values::from(cast.results(ir)).into_iter().zip(origins(ir, cast).unwrap_or_default()) {
            ir.replace_all_uses(result, origin);
        }
    }
    // Casts may use each other in a cycle, so the needed ones are marked.
    let mut dead: HashSet<Op> = casts.iter().copied().collect();
    let is_needed = |cast: &Op| cast.results(ir).iter().flat_map(|it| it.users(ir)).any(|user| !dead.contains(&user));
    let mut needed: Vec<Op> = casts.iter().copied().filter(is_needed).collect();
    while let Some(cast) = needed.pop() {
        if dead.remove(&cast) {
            needed.extend(cast.operands(ir).iter().filter_map(|operand| operand.defining_op(ir)));
        }
    }
    let dead = casts.iter().filter(|cast| dead.contains(*cast));
    dead.clone().for_each(|&cast| ir.set_operands(cast, []));
    dead.for_each(|&cast| ir.erase_op(cast));
}

/// The nearest values up the chain of `cast` that have the types of its results.
fn origins(ir: &Ir, cast: Op) -> Option<Values> {
    let before = |cast: &Op| {
        let inputs = cast.operands(ir);
        let before = *inputs.first()?.defined_by::<UnrealizedConversionCastOp>(ir)?;
        (before.results(ir) == inputs).then_some(before)
    };
    let mut chain = std::iter::successors(Some(cast), before).take(MAX_ATTEMPTS);
    chain.find(|link| link.operand_types(ir).eq(cast.result_types(ir))).map(|link| link.operands(ir).into())
}
