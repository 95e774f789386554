//! Running the ops. `cf.br` and `cf.cond_br` run through their interface.

use hashbrown::HashMap;
use opsmith::eval::{Fault, FaultKind, Step};
use opsmith::{ApInt, IntegerAttr, Registry};

use super::{AssertOp, SwitchOp};

pub(crate) fn register(registry: &mut Registry) {
    registry.add_evaluator(|op: AssertOp, ir| {
        let condition = op.arg(ir);
        Step::new(move |m| match m.get(condition).bool()? {
            true => Ok(()),
            false => Err(Fault::new(FaultKind::Assertion, op.msg(m.ir()))),
        })
    });
    // The interface could choose as well, but would make a constant of each flag.
    registry.add_evaluator(|op: SwitchOp, ir| {
        // The default is successor 0. Of equal cases the first counts, so it goes in last.
        let cases = op.cases(ir).into_iter().enumerate().rev();
        let cases =
            cases.filter_map(|(at, (value, _))| Some((value.cast::<IntegerAttr>(ir)?.value(ir).clone(), at + 1)));
        let (flag, successors): (_, HashMap<ApInt, usize>) = (op.flag(ir), cases.collect());
        Step::branch(move |m| Ok(successors.get(m.get(flag).int()?).copied().unwrap_or(0)))
    });
}
