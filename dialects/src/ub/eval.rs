//! Running the ops.

use opsmith::Registry;
use opsmith::eval::{Fault, Step};

use super::{PoisonOp, UnreachableOp};

pub(crate) fn register(registry: &mut Registry) {
    registry.add_evaluator(|_: PoisonOp, _| Step::giving(|m| Ok(m.poison("it is written so"))));
    registry.add_evaluator(|_: UnreachableOp, _| Step::fail(Fault::undefined("it was reached")));
}
