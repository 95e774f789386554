//! Running the ops that their declared control flow does not cover. Parallel turns run one after another.

use opsmith::eval::{Datum, Eval, Interpreter, Step};
use opsmith::interfaces::DynLoopLikeOpInterface;
use opsmith::{Ir, List, Op, Registry};

use super::{ForallOp, IndexSwitchOp, ParallelOp};
use crate::shapes::eval::for_each_turn;

pub(crate) fn register(registry: &mut Registry) {
    // The interface could choose as well, but would make a constant of each index.
    registry.add_evaluator(|op: IndexSwitchOp, _| {
        Step::choose(move |m| Ok(op.region_for(m.ir(), m.index(op.arg(m.ir()))?).into()))
    });
    registry.add_evaluator(parallel);
    registry.add_evaluator(forall);
}

fn run_nest<'a>(
    m: &mut Interpreter<'a>,
    op: DynLoopLikeOpInterface,
    turn: &mut dyn FnMut(&mut Interpreter<'a>, List<Datum>) -> Eval,
) -> Eval {
    let ir = m.ir();
    let [lower, upper, steps] = [op.loop_lower_bounds(ir), op.loop_upper_bounds(ir), op.loop_steps(ir)]
        .map(|it| m.indices(&it.unwrap_or_default()));
    for_each_turn(m, [&lower?, &upper?, &steps?], turn)
}

fn terminator(ir: &Ir, op: Op) -> Op {
    op.regions(ir)[0].ops(ir).last().expect("a verified body has a terminator")
}

fn parallel(op: ParallelOp, ir: &Ir) -> Step {
    let (body, reduce, inits) = (op.region(ir), terminator(ir, *op), op.init_vals(ir));
    Step::new(move |m| {
        let mut totals: Vec<Datum> = inits.iter().map(|&init| m.take(init)).collect();
        run_nest(m, op.into(), &mut |m, counters| {
            let parts = m.run_region(body, counters)?;
            for ((total, &part), &reduction) in totals.iter_mut().zip(parts).zip(reduce.regions(m.ir())) {
                let combined = m.run_region(reduction, [std::mem::take(total), m.get(part).clone()])?;
                *total = combined.first().map(|&it| m.get(it).clone()).unwrap_or_default();
            }
            Ok(())
        })?;
        m.set_results(totals)
    })
}

/// The ops in the terminator update the shared outputs where they are, in the arguments of the body.
fn forall(op: ForallOp, ir: &Ir) -> Step {
    let (body, updates) = (op.region(ir), terminator(ir, *op).regions(ir).first().copied());
    let (outputs, shared, induction_vars) = (op.outputs(ir), op.shared_outs(ir), op.induction_vars(ir));
    Step::new(move |m| {
        for (&output, &shared) in outputs.iter().zip(&shared) {
            let tensor = m.take(output);
            m.set(shared, tensor)?;
        }
        run_nest(m, op.into(), &mut |m, counters| {
            induction_vars.iter().zip(counters).try_for_each(|(&value, counter)| m.set(value, counter))?;
            [body].into_iter().chain(updates).try_for_each(|region| m.run_body(region).map(drop))
        })?;
        let results: List<Datum> = shared.iter().map(|&shared| m.remove(shared)).collect();
        m.set_results(results)
    })
}
