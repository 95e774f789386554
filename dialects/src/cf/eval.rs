//! Running `cf.assert`. The branches run through their interface.

use opsmith::Registry;
use opsmith::eval::{Fault, FaultKind, Step};

use super::AssertOp;

pub(crate) fn register(registry: &mut Registry) {
    registry.add_evaluator(|op: AssertOp, ir| {
        let condition = op.arg(ir);
        Step::new(move |m| match m.get(condition).bool()? {
            true => Ok(()),
            false => Err(Fault::new(FaultKind::Assertion, op.msg(m.ir()))),
        })
    });
}
