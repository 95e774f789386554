//! `--convert-scf-to-cf`.

use opsmith::{
    Block, Builder, Conversion, InsertionPoint, Ir, Op, PassResult, Patterns, Region, Rewriter, RunPass, Trait, Type,
    Value, Values,
};

use crate::arith::{AddIOp, CmpIOp, CmpIPredicate, ConstantOp, IndexCastOp};
use crate::cf::{BranchOp, CondBranchOp, SwitchOp};
use crate::scf::body::{block_of, terminator_of};
use crate::scf::{
    ExecuteRegionOp, ForOp, ForallOp, IfOp, IndexSwitchOp, ParallelOp, ReduceOp, ScfToControlFlow, WhileOp, YieldOp,
    loop_nest,
};

impl RunPass for ScfToControlFlow {
    fn run(&self, ir: &mut Ir, root: Op) -> PassResult {
        let mut patterns = Patterns::new();
        add_scf_to_cf_patterns(&mut patterns);
        let conversion = Conversion::new(patterns).illegal_dialect("scf");
        ir.run_on_functions(root, |ir, function| conversion.apply_partial(ir, function))
    }
}

/// Adds the patterns of `--convert-scf-to-cf`.
pub fn add_scf_to_cf_patterns(patterns: &mut Patterns) {
    patterns.add(lower_for).add(lower_while).add(lower_if).add(lower_index_switch).add(lower_execute_region);
    patterns.add_lowering(lower_parallel).add_lowering(lower_forall);
}

/// A block that was split just before an op, so that the op's regions can go between the halves.
struct Gap {
    /// It has no terminator yet.
    before: Block,
    after: Block,
    region: Region,
}

impl Gap {
    fn open(r: &mut Rewriter<'_>, op: Op) -> Option<Self> {
        let (before, region, parent) = (op.parent_block(r)?, op.parent_region(r)?, op.parent_op(r)?);
        let has_room = region.num_blocks(r) > 1 || region.allows_branches(r) || !parent.kind(r).is_registered(r);
        r.require(has_room, format_args!("the region of '{}' around it must stay one block", parent.name(r)))?;
        r.require(before.terminator(r).is_some(), "its block has no terminator")?;
        Some(Self { before, after: r.split_block(InsertionPoint::Before(op)), region })
    }

    /// Moves the blocks of `region` to just before `next`, and gives the first.
    fn take(&self, r: &mut Rewriter<'_>, region: Region, next: Block) -> Block {
        let entry = block_of(r, region);
        r.move_blocks(region, self.region, Some(next));
        entry
    }

    /// As [`take`](Self::take), and each `scf.yield` becomes a branch to `next`.
    fn take_yielding(&self, r: &mut Rewriter<'_>, region: Region, next: Block) -> Block {
        let ends = region.blocks(r).filter_map(|block| r.cast::<YieldOp>(block.last_op(r)?));
        for end in ends.collect::<Vec<_>>() {
            let values = end.values(r);
            BranchOp::build(&mut r.at(InsertionPoint::Before(*end)), values, next);
            r.erase_op(end);
        }
        self.take(r, region, next)
    }
}

fn at_end<'a>(r: &'a mut Rewriter<'_>, block: Block) -> Builder<'a> {
    r.at(InsertionPoint::End(block))
}

/// Replaces the results of `op` by new arguments of `block`.
fn replace_by_arguments(r: &mut Rewriter<'_>, op: Op, block: Block) -> Option<()> {
    let (types, loc) = (op.result_types(r).collect::<Vec<Type>>(), op.loc(r));
    let arguments: Values = types.into_iter().map(|ty| r.add_argument(block, ty, loc)).collect();
    r.replace_op(op, arguments);
    Some(())
}

/// The block of the body keeps its arguments and becomes the test.
fn lower_for(op: ForOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (end, counter, carried) = (terminator_of::<YieldOp>(r, op.region(r))?, op.induction_var(r), op.iter_args(r));
    let (lower, upper, step, inits) = (op.lower_bound(r), op.upper_bound(r), op.step(r), op.init_args(r));
    let predicate = if op.unsigned_cmp(r) { CmpIPredicate::Ult } else { CmpIPredicate::Slt };
    let gap = Gap::open(r, *op)?;
    let test = gap.take(r, op.region(r), gap.after);
    let body = r.split_block(InsertionPoint::Start(test));
    BranchOp::build(&mut at_end(r, gap.before), [lower].into_iter().chain(inits), test);

    let b = &mut at_end(r, test);
    let goes_on = CmpIOp::build(b, predicate, counter, upper);
    CondBranchOp::build(b, goes_on, [], [], body, gap.after);

    let (yielded, b) = (end.values(r), &mut at_end(r, body));
    b.erase_op(end);
    let next = AddIOp::build(b, counter, step).result(b);
    BranchOp::build(b, [next].into_iter().chain(yielded), test);
    r.replace_op(op, carried);
    Some(())
}

fn lower_while(op: WhileOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (end, body, inits) = (op.condition_op(r)?, op.after(r), op.inits(r));
    let (condition, passed) = (end.condition(r), end.args(r));
    let first = block_of(r, body).first_op(r)?;
    let only_hands_on = first.is::<YieldOp>(r) && first.operands(r) == body.arguments(r);
    let gap = Gap::open(r, *op)?;
    let test = gap.take(r, op.before(r), gap.after);
    let mut next = test;
    if !only_hands_on {
        let again = terminator_of::<YieldOp>(r, body)?;
        next = gap.take(r, body, gap.after);
        let values = again.values(r);
        r.erase_op(again);
        BranchOp::build(&mut at_end(r, next), values, test);
    }
    r.erase_op(end);
    BranchOp::build(&mut at_end(r, gap.before), inits, test);
    CondBranchOp::build(&mut at_end(r, test), condition, passed.clone(), [], next, gap.after);
    r.replace_op(op, passed);
    Some(())
}

fn lower_if(op: IfOp, r: &mut Rewriter<'_>) -> Option<()> {
    let gap = Gap::open(r, *op)?;
    // Its folder swaps the regions to save negating the condition.
    r.fold(op);
    let (condition, mut join) = (op.condition(r), gap.after);
    if !op.results(r).is_empty() {
        join = r.create_block([]);
        r.move_block(join, gap.region, Some(gap.after));
        BranchOp::build(&mut at_end(r, join), [], gap.after);
    }
    let regions = [op.then_region(r), op.else_region(r)];
    let [then, otherwise] = regions.map(|it| if it.is_empty(r) { join } else { gap.take_yielding(r, it, join) });
    CondBranchOp::build(&mut at_end(r, gap.before), condition, [], [], then, otherwise);
    replace_by_arguments(r, *op, join)
}

fn lower_index_switch(op: IndexSwitchOp, r: &mut Rewriter<'_>) -> Option<()> {
    let gap = Gap::open(r, *op)?;
    let cases = op.cases(r).to_vec().into_iter().zip(op.case_regions(r));
    let cases: Vec<_> = cases.map(|(case, it)| (case, gap.take_yielding(r, it, gap.after), Values::new())).collect();
    let default = gap.take_yielding(r, op.default_region(r), gap.after);
    let b = &mut at_end(r, gap.before);
    // A narrower flag would send an index to a case that only shares its low bits.
    let flag = IndexCastOp::build(b, Type::I64, op.arg(b));
    SwitchOp::with_cases(b, flag, (default, Values::new()), cases);
    replace_by_arguments(r, *op, gap.after)
}

fn lower_execute_region(op: ExecuteRegionOp, r: &mut Rewriter<'_>) -> Option<()> {
    let mut ends = op.region(r).blocks(r).filter_map(|block| block.last_op(r));
    if let Some(end) = ends.find(|end| end.has_trait(r, Trait::ReturnLike) && !end.is::<YieldOp>(r)) {
        return r.decline(format_args!("its '{}' would come to leave the op around it", end.name(r)));
    }
    drop(ends);
    let gap = Gap::open(r, *op)?;
    let entry = gap.take_yielding(r, op.region(r), gap.after);
    BranchOp::build(&mut at_end(r, gap.before), [], entry);
    replace_by_arguments(r, *op, gap.after)
}

/// It becomes a nest of `scf.for`, whose innermost body joins what a turn gives to what is carried.
fn lower_parallel(op: ParallelOp, _: Values, b: &mut Rewriter<'_>) -> Option<Values> {
    b.require(op.is_regular(b), "its bounds or its initial values do not match")?;
    let (reduce, bounds) = (terminator_of::<ReduceOp>(b, op.region(b))?, op.bounds(b));
    let inits = b.converted(op.init_vals(b));
    let stays_single = |ty| b.converted_types([ty]).len() == 1;
    b.require(op.result_types(b).all(stays_single), "it reduces a type that does not convert to one")?;
    let (_, results) = loop_nest(b, &bounds, inits, |b, counters, carried| {
        let (mut joined, at_end) = (Values::new(), &mut Builder::before(b, reduce));
        for ((region, value), &earlier) in reduce.reductions(at_end).into_iter().zip(reduce.values(at_end)).zip(carried)
        {
            joined.extend(at_end.inline_region(region, [earlier, value]));
        }
        b.set_operands(reduce, joined);
        b.inline_region(op.region(b), counters.iter().copied())
    });
    Some(results)
}

fn lower_forall(op: ForallOp, _: Values, b: &mut Rewriter<'_>) -> Option<Values> {
    b.require(op.outputs(b).is_empty(), "it has shared tensors, which must become buffers first")?;
    let [lower, upper, steps] = [op.lower_bounds(b), op.upper_bounds(b), op.steps(b)]
        .map(|list| list.into_iter().map(|it| ConstantOp::index_value(b, it)).collect::<Vec<Value>>());
    let bounds: Vec<_> = (0..op.rank(b)).map(|dim| (lower[dim], upper[dim], steps[dim])).collect();
    Some(loop_nest(b, &bounds, [], |b, counters, _| b.inline_region(op.region(b), counters.iter().copied())).1)
}
