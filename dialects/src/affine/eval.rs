//! Running the ops. `affine.for` runs as its spec declares.

use opsmith::eval::{Buffer, Datum, Eval, Fault, Interpreter, Step};
use opsmith::{AppliedMap, Ir, List, Registry, Value};

use super::parallel::group_sizes;
use super::*;
use crate::memref::eval::transfer;
use crate::shapes::eval::for_each_turn;

pub(crate) fn register(registry: &mut Registry) {
    registry.add_evaluator(|op: ApplyOp, ir| picking(op.applied_map(ir), i64::min));
    registry.add_evaluator(|op: MinOp, ir| picking(op.applied_map(ir), i64::min));
    registry.add_evaluator(|op: MaxOp, ir| picking(op.applied_map(ir), i64::max));
    registry.add_evaluator(delinearize);
    registry.add_evaluator(linearize);
    registry.add_evaluator(parallel);
    registry.add_evaluator(|op: IfOp, ir| {
        let (constraints, set) = (op.constraints(ir), op.condition(ir));
        Step::choose(move |m| {
            let (ir, values) = (m.ir(), m.apply(&constraints)?);
            let holds = values
                .iter()
                .zip(set.equalities(ir))
                .all(|(&value, &is_equality)| value == 0 || (value > 0 && !is_equality));
            Ok(if holds { op.then_region(ir) } else { op.else_region(ir) }.into())
        })
    });
    register_accesses(registry);
}

fn picking(map: AppliedMap, pick: fn(i64, i64) -> i64) -> Step {
    Step::giving(move |m| Ok(m.apply(&map)?.into_iter().reduce(pick).unwrap_or_default()))
}

fn delinearize(op: DelinearizeIndexOp, ir: &Ir) -> Step {
    let (index, basis, count) = (op.linear_index(ir), op.basis(ir), op.multi_index(ir).len());
    Step::new(move |m| {
        let basis = m.indices(&basis)?;
        if basis.iter().any(|&size| size <= 0) {
            return Err(Fault::undefined(format_args!("the basis {basis:?} is not positive")));
        }
        // The op is not pure while its basis is unknown, but only that can be undefined.
        if let poison @ Datum::Poison(_) = m.get(index) {
            return m.set_results(vec![poison.clone(); count]);
        }
        let (mut rest, mut digits) = (m.index(index)?, List::new());
        for &size in basis.iter().rev().take(count.saturating_sub(1)) {
            digits.push(rest.rem_euclid(size));
            rest = rest.div_euclid(size);
        }
        if basis.len() == count && basis.first().is_some_and(|&bound| !(0..bound).contains(&rest)) {
            return m.set_results(vec![m.poison("the index lies outside its basis"); count]);
        }
        digits.push(rest);
        m.set_results(digits.into_iter().rev().take(count).map(Datum::from))
    })
}

fn linearize(op: LinearizeIndexOp, ir: &Ir) -> Step {
    let (digits, basis, is_disjoint) = (op.multi_index(ir), op.basis(ir), op.disjoint(ir));
    Step::giving(move |m| {
        let (digits, basis) = (m.indices(&digits)?, m.indices(&basis)?);
        if is_disjoint && digits.iter().rev().zip(basis.iter().rev()).any(|(digit, &size)| !(0..size).contains(digit)) {
            return Err(Fault::poison("an index lies outside its basis, though it is `disjoint`"));
        }
        let Some((&first, rest)) = digits.split_first() else { return Ok(0) };
        let mut terms = rest.iter().zip(&basis[basis.len() - rest.len()..]);
        let sum = terms.try_fold(i128::from(first), |sum, (&digit, &size)| {
            sum.checked_mul(size.into())?.checked_add(digit.into())
        });
        sum.and_then(|sum| i64::try_from(sum).ok()).ok_or_else(|| Fault::poison("the index overflows"))
    })
}

fn parallel(op: ParallelOp, ir: &Ir) -> Step {
    let ([lower, upper], body, kinds) = (op.bounds(ir), op.region(ir), op.reductions(ir));
    let (steps, groups) = (op.steps(ir), op.groups(ir).map(|groups| group_sizes(ir, groups).collect::<Vec<_>>()));
    Step::new(move |m| {
        let bounds = |map, groups: &[usize], pick: fn(i64, i64) -> i64| -> Eval<List<i64>> {
            let mut results = m.apply(map)?.into_iter();
            groups
                .iter()
                .map(|&len| {
                    results.by_ref().take(len).reduce(pick).ok_or_else(|| Fault::unsupported("a loop lacks a bound"))
                })
                .collect()
        };
        let (lower, upper) = (bounds(&lower, &groups[0], i64::max)?, bounds(&upper, &groups[1], i64::min)?);
        let start = |(kind, ty): (&crate::arith::AtomicRmwKind, _)| {
            kind.neutral(m.ir(), ty).unwrap_or_else(|| m.poison("no turn assigned it"))
        };
        let mut totals: Vec<Datum> = kinds.iter().zip(op.result_types(m.ir())).map(start).collect();
        for_each_turn(m, [&lower, &upper, &steps], &mut |m, counters| {
            let parts = m.run_region(body, counters)?;
            let mut updates = totals.iter_mut().zip(&kinds).zip(parts);
            updates.try_for_each(|((total, kind), &part)| kind.combine(total, m.get(part)).map(|it| *total = it))
        })?;
        m.set_results(totals)
    })
}

fn register_accesses(registry: &mut Registry) {
    registry.add_evaluator(|op: LoadOp, ir| {
        let (memref, subscripts) = (op.memref(ir), op.subscripts(ir));
        Step::giving(move |m| m.load(&*m.buffer(memref)?, &m.apply(&subscripts)?))
    });
    registry.add_evaluator(|op: StoreOp, ir| {
        let (value, memref, subscripts) = (op.value(ir), op.memref(ir), op.subscripts(ir));
        Step::new(move |m| m.store(&*m.buffer(memref)?, &m.apply(&subscripts)?, m.get(value).clone()))
    });
    registry.add_evaluator(|op: VectorLoadOp, ir| {
        let (vector, memref, subscripts) = (op.result(ir), op.memref(ir), op.subscripts(ir));
        Step::giving(move |m| {
            let (buffer, start) = (m.buffer(memref)?, m.apply(&subscripts)?);
            m.build_array(lanes(m, vector, &buffer)?, |m, lane| m.load(&buffer, &shifted(&start, lane)))
        })
    });
    registry.add_evaluator(|op: VectorStoreOp, ir| {
        let (vector, memref, subscripts) = (op.value(ir), op.memref(ir), op.subscripts(ir));
        Step::new(move |m| {
            let (buffer, start, elements) = (m.buffer(memref)?, m.apply(&subscripts)?, m.array(vector)?);
            m.for_each_index(lanes(m, vector, &buffer)?, |m, lane| {
                m.store(&buffer, &shifted(&start, lane), elements.get(lane)?.clone())
            })
        })
    });
    registry.add_evaluator(|op: DmaStartOp, ir| {
        let ([source, target, _], count, strides) = (op.endpoints(ir), op.count(ir), op.strides(ir));
        Step::new(move |m| {
            let [from, to] = [&source, &target].map(|end| m.apply(end.subscripts()));
            transfer(m, [(source.memref(), from?), (target.memref(), to?)], count, strides)
        })
    });
    registry.add_evaluator(|_: DmaWaitOp, _| Step::new(|_| Ok(())));
    registry.add_evaluator(|_: PrefetchOp, _| Step::new(|_| Ok(())));
}

/// The shape of `vector`, whose dimensions lie along the last ones of `buffer`.
fn lanes<'a>(m: &Interpreter<'a>, vector: Value, buffer: &Buffer) -> Eval<&'a [i64]> {
    let shape = vector.ty(m.ir()).ranked_shape(m.ir()).unwrap_or_default();
    if shape.iter().rev().skip(buffer.shape().len()).any(|&size| size != 1) {
        return Err(Fault::undefined("the vector has more dimensions than the buffer"));
    }
    Ok(shape)
}

fn shifted(start: &[i64], lane: &[i64]) -> List<i64> {
    let mut indices = List::from(start);
    indices.iter_mut().rev().zip(lane.iter().rev()).for_each(|(index, &by)| *index = index.saturating_add(by));
    indices
}
