//! `scf.parallel` and `scf.forall`

use hashbrown::HashMap;
use opsmith::interfaces::{
    DynOffsetSizeAndStrideOpInterface, DynParallelCombiningOpInterface, InParallelOpInterface, LoopLikeOpInterface,
};
use opsmith::{Builder, CanonicalPatterns, DYNAMIC, FoldResult, Ir, List, Patterns, Rewriter, Types, Value, Values};

use super::{inline_block, is_defined_within, replace_arguments, with_result_types};
use crate::arith::ConstantOp;
use crate::scf::body::{block_of, terminator_of};
use crate::scf::{ForallOp, InParallelOp, ParallelOp, ReduceOp};
use crate::shapes::slice::is_in_bounds;
use crate::tensor::{InsertSliceOp, ParallelInsertSliceOp, most_static_source, retype};

/// How many points a dimension has, if that is known.
fn point_count(ir: &Ir, [lower, upper, step]: [FoldResult; 3]) -> Option<u64> {
    if lower == upper {
        return Some(0);
    }
    let (lower, upper) = (lower.constant_int(ir)?, upper.constant_int(ir)?);
    let step = u64::try_from(step.constant_int(ir)?).ok().filter(|&step| step > 0)?;
    Some(if upper <= lower { 0 } else { upper.abs_diff(lower).div_ceil(step) })
}

fn as_value(r: &mut Rewriter<'_>, bound: FoldResult) -> Option<Value> {
    bound.as_value().or_else(|| bound.constant_int(r).map(|number| ConstantOp::index(r, number)))
}

impl CanonicalPatterns for ParallelOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(drop_trivial_dimensions).add(merge_with_nested);
    }
}

fn set_bounds(ir: &mut Ir, op: ParallelOp, bounds: Vec<(Value, Value, Value)>) {
    let (lower, upper, step): (Vec<_>, Vec<_>, Vec<_>) = bounds.into_iter().collect();
    op.set_lower_bound(ir, lower);
    op.set_upper_bound(ir, upper);
    op.set_step(ir, step);
}

fn drop_trivial_dimensions(op: ParallelOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (bounds, inits, body) = (op.bounds(r), op.init_vals(r), op.body(r));
    let reduce = terminator_of::<ReduceOp>(r, op.region(r)).filter(|_| op.is_regular(r))?;
    let counts: Vec<_> =
        bounds.iter().map(|&(lower, upper, step)| point_count(r, [lower, upper, step].map(Into::into))).collect();
    if counts.contains(&Some(0)) {
        r.replace_op(op, inits);
        return Some(());
    }
    if !counts.contains(&Some(1)) {
        return None;
    }
    let (fixed, kept): (Vec<_>, Vec<_>) = (0..counts.len()).partition(|&dim| counts[dim] == Some(1));
    let mut regions = std::iter::once(op.region(r)).chain(reduce.reductions(r));
    if kept.is_empty() && !regions.all(|region| region.may_replace(r, op)) {
        return None;
    }
    let fixed: Vec<_> = fixed.into_iter().rev().map(|dim| (body.arguments(r)[dim], bounds[dim].0)).collect();
    replace_arguments(r, body, &fixed);
    let bounds: Vec<_> = kept.into_iter().map(|dim| bounds[dim]).collect();
    if !bounds.is_empty() {
        set_bounds(r, op, bounds);
        return Some(());
    }
    let mut results = Values::new();
    for ((region, value), init) in reduce.reductions(r).into_iter().zip(reduce.values(r)).zip(inits) {
        let block = block_of(r, region);
        results.extend(inline_block(r, block, &[init, value], *reduce));
    }
    inline_block(r, body, &[], *op);
    r.replace_op(op, results);
    Some(())
}

/// A loop that holds only another, whose bounds do not depend on it, takes over its dimensions.
fn merge_with_nested(op: ParallelOp, r: &mut Rewriter<'_>) -> Option<()> {
    let body = op.body(r);
    let nested = r.cast::<ParallelOp>(body.first_op(r)?).filter(|_| body.ops(r).nth(2).is_none())?;
    if [op, nested].iter().any(|one| !one.is_regular(r) || !one.results(r).is_empty())
        || !op.has_attrs_of(r, nested)
        || nested.operands(r).iter().any(|&bound| is_defined_within(r, bound, *op))
    {
        return None;
    }
    let (bounds, inner, loc) = ([op.bounds(r), nested.bounds(r)].concat(), nested.body(r), nested.loc(r));
    let types: Types = inner.argument_types(r).collect();
    let counters: Values = types.into_iter().map(|ty| r.add_argument(body, ty, loc)).collect();
    inline_block(r, inner, &counters, *nested);
    r.erase_op(nested);
    set_bounds(r, op, bounds);
    Some(())
}

impl CanonicalPatterns for ForallOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(inline_constant_bounds).add(drop_idle_outputs).add(drop_trivial_threads).add(know_fixed_counters);
        patterns.add(share_static_tensors);
    }
}

fn inline_constant_bounds(op: ForallOp, r: &mut Rewriter<'_>) -> Option<()> {
    let old = op.bounds(r);
    let inline =
        |bound: FoldResult| bound.constant_int(r).filter(|&n| n != DYNAMIC).map_or(bound, |n| FoldResult::index(r, n));
    let new: Vec<_> = old.iter().map(|bound| bound.map(inline)).collect();
    (new != old).then(|| op.set_bounds(r, &new))
}

/// A shared tensor that no thread updates, or whose result is unused, is just its initial value.
fn drop_idle_outputs(op: ForallOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (end, body) = (terminator_of::<InParallelOp>(r, op.region(r))?, op.body(r));
    let (results, shared, outputs) = (op.results(r), op.region_iter_args(r), op.outputs(r));
    let mut updates = HashMap::<Value, List<DynParallelCombiningOpInterface>>::new();
    for update in end.region(r).ops(r).filter_map(|update| r.cast::<DynParallelCombiningOpInterface>(update)) {
        update.updated_destinations(r).into_iter().for_each(|tensor| updates.entry(tensor).or_default().push(update));
    }
    let is_idle = |position: &usize| {
        updates.get(&shared[*position]).is_none_or(|updates| {
            results[*position].is_unused(r) && updates.iter().all(|update| update.updated_destinations(r).len() == 1)
        })
    };
    let (idle, busy): (Vec<_>, Vec<_>) = (0..results.len()).partition(is_idle);
    if idle.is_empty() {
        return None;
    }
    idle.iter().filter_map(|&position| updates.get(&shared[position])).flatten().for_each(|&update| r.erase_op(update));
    replace_arguments(r, body, &idle.iter().map(|&at| (shared[at], outputs[at])).collect::<Vec<_>>());
    op.set_outputs(r, busy.iter().map(|&position| outputs[position]));
    let types: Types = busy.iter().map(|&position| outputs[position].ty(r)).collect();
    let (copy, mut results) = (with_result_types(r, *op, types), outputs);
    busy.into_iter().zip(copy.results(r)).for_each(|(position, &result)| results[position] = result);
    r.replace_op(op, results);
    Some(())
}

/// A tensor that is cast to a vaguer type to be shared is shared with its own.
fn share_static_tensors(op: ForallOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (end, shared, mut outputs) = (op.body(r).last_op(r)?, op.region_iter_args(r), op.outputs(r));
    let refinable = |position: usize| {
        let source = most_static_source(r, outputs[position]).filter(|it| it.ty(r) != outputs[position].ty(r))?;
        let shape = source.ty(r).ranked_shape(r)?;
        let updates = shared[position].users(r).filter(|user| user.parent_op(r) == Some(end)).map(|user| {
            let update = r.cast::<ParallelInsertSliceOp>(user).filter(|update| update.dest(r) == shared[position])?;
            let slice = r.cast::<DynOffsetSizeAndStrideOpInterface>(user)?.mixed_slice(r);
            is_in_bounds(r, shape, &slice).then_some(update)
        });
        Some((position, source, updates.collect::<Option<Vec<_>>>()?))
    };
    let refined: Vec<_> = (0..outputs.len()).filter_map(refinable).collect();
    let (first, results) = (op.body(r).first_op(r).filter(|_| !refined.is_empty())?, op.results(r));
    for (position, source, updates) in refined.into_iter().rev() {
        let ty = source.ty(r);
        retype(&mut Builder::before(r, first), shared[position], ty);
        retype(&mut Builder::after(r, op), results[position], ty);
        // The destination of an update has to be the argument itself.
        updates.into_iter().for_each(|update| update.set_dest(r, shared[position]));
        outputs[position] = source;
    }
    op.set_outputs(r, outputs);
    Some(())
}

/// Unless they are tied to a device, dimensions with one thread go, and one with none takes the op with it.
fn drop_trivial_threads(op: ForallOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (bounds, outputs, body) = (op.bounds(r), op.outputs(r), op.body(r));
    let counts: Vec<_> = bounds.iter().map(|&bound| point_count(r, bound)).collect();
    if op.mapped_rank(r) > 0 {
        return None;
    }
    if counts.contains(&Some(0)) {
        r.replace_op(op, outputs);
        return Some(());
    }
    if counts.iter().all(|&count| count == Some(1)) {
        return run_only_thread(op, r);
    }
    let (fixed, kept): (Vec<_>, Vec<_>) = (0..counts.len()).partition(|&dim| counts[dim] == Some(1));
    fixed.first()?;
    let fix = |dim: usize| Some((body.arguments(r)[dim], as_value(r, bounds[dim][0])?));
    let fixed: Vec<_> = fixed.into_iter().rev().map(fix).collect::<Option<_>>()?;
    replace_arguments(r, body, &fixed);
    op.set_bounds(r, &kept.into_iter().map(|dim| bounds[dim]).collect::<Vec<_>>());
    Some(())
}

/// The updates of a single thread are ordinary insertions, one after another.
fn run_only_thread(op: ForallOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (body, end) = (op.body(r), terminator_of::<InParallelOp>(r, op.region(r))?);
    op.region(r).may_replace(r, op).then_some(())?;
    let updates = end.region(r).ops(r).map(|update| {
        let update = r.cast::<ParallelInsertSliceOp>(update)?;
        Some((update, end.parent_result(r, update.dest(r))?.position(r)))
    });
    let updates = updates.collect::<Option<Vec<_>>>()?;
    let mut arguments = op.bounds(r).into_iter().map(|bound| as_value(r, bound[0])).collect::<Option<Values>>()?;
    arguments.extend(op.outputs(r));
    let mut results = op.outputs(r);
    for (update, position) in updates {
        let (source, slice) = (update.source(r), r.cast::<DynOffsetSizeAndStrideOpInterface>(*update)?.mixed_slice(r));
        let insertion = InsertSliceOp::build(&mut Builder::before(r, end), source, results[position], &slice);
        r.inherit_attrs(insertion, update);
        results[position] = insertion.result(r);
    }
    inline_block(r, body, &arguments, *op);
    r.replace_op(op, results);
    Some(())
}

fn know_fixed_counters(op: ForallOp, r: &mut Rewriter<'_>) -> Option<()> {
    let mut fixed: Vec<_> = op.loop_induction_vars(r).into_iter().zip(op.bounds(r)).collect();
    fixed.retain(|&(counter, bound)| !counter.is_unused(r) && point_count(r, bound) == Some(1));
    for &(counter, [lower, ..]) in &fixed {
        let value = as_value(r, lower)?;
        r.replace_all_uses(counter, value);
    }
    (!fixed.is_empty()).then_some(())
}
