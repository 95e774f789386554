//! `scf.if`

use opsmith::{
    CanonicalPatterns, Fold, Folded, Folder, InsertionPoint, Ir, Op, OpOperand, Patterns, Region, Rewriter, Types,
    Value, Values,
};

use super::{forwarding, is_within, redirect, replace_with_region, with_result_types};
use crate::affine::may_need_symbol;
use crate::arith::{ConstantOp, SelectOp, XOrIOp};
use crate::scf::body::{adopt, block_of, terminator_of, yielded_by};
use crate::scf::{IfOp, YieldOp};

/// The condition of which `value` is the opposite.
fn negated(ir: &Ir, value: Value) -> Option<Value> {
    let flip = value.defined_by::<XOrIOp>(ir)?;
    flip.rhs(ir).constant_bool(ir)?.then(|| flip.lhs(ir)).filter(|&inner| inner != value)
}

/// Whether `region` holds nothing but a terminator.
fn is_idle(ir: &Ir, region: Region) -> bool {
    region.ops(ir).nth(1).is_none()
}

/// What the two regions yield for each result.
fn yielded_pairs(ir: &Ir, op: IfOp) -> Vec<(Value, Value)> {
    yielded_by(ir, op.then_region(ir)).into_iter().zip(yielded_by(ir, op.else_region(ir))).collect()
}

/// Makes `region`, which has a block, yield `values`.
fn set_yielded(ir: &mut Ir, region: Region, values: impl IntoIterator<Item = Value>) {
    if let Some(end) = terminator_of::<YieldOp>(ir, region) {
        ir.set_operands(end, values);
    }
}

impl Fold for IfOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let (then, otherwise) = (self.then_region(f), self.else_region(f));
        let (first, second, condition) = (then.entry(f)?, otherwise.entry(f)?, negated(f, self.condition(f))?);
        self.set_condition(f, condition);
        f.move_block(first, otherwise, None);
        f.move_block(second, then, None);
        Some(Folded::InPlace)
    }
}

impl CanonicalPatterns for IfOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns
            .add(merge_with_previous)
            .add(merge_with_nested)
            .add(propagate_condition)
            .add(yield_condition)
            .add(select_outer_values)
            .add(remove_idle_else)
            .add(take_constant_branch);
        forwarding::add_patterns::<Self>(patterns);
    }
}

/// Two conditionals in a row on one condition, or on opposite ones, become one.
fn merge_with_previous(next: IfOp, r: &mut Rewriter<'_>) -> Option<()> {
    let previous = r.cast::<IfOp>(next.previous_op(r)?).filter(|previous| previous.has_attrs_of(r, next))?;
    let (first, second) = (previous.condition(r), next.condition(r));
    let agree = first == second;
    if !agree && negated(r, second) != Some(first) && negated(r, first) != Some(second) {
        return None;
    }
    // Each merge rebuilds all results, so a long row would take quadratic time.
    const MOST_RESULTS: usize = 64;
    if previous.result_types(r).len() > MOST_RESULTS {
        return None;
    }
    // In a graph region, the first could use the second.
    let is_cyclic = |result: &Value| result.users(r).any(|user| previous.contains(r, user) || next.contains(r, user));
    if next.results(r).iter().any(is_cyclic) || second.defining_op(r) == Some(*previous) {
        return None;
    }
    let (earlier, later) = (previous.results(r), next.results(r));
    // A result may be an affine symbol, unlike the value that is yielded for it.
    let uses = earlier.iter().flat_map(|result| result.uses(r));
    if may_need_symbol(r, uses.filter(|operand| operand.owner() != *next && next.contains(r, operand.owner()))) {
        return None;
    }
    for truth in [true, false] {
        let (head, tail) = (previous.branch(r, truth), next.branch(r, truth == agree));
        for (&result, known) in earlier.iter().zip(yielded_by(r, head)) {
            r.replace_uses_if(result, known, |ir, operand| is_within(ir, operand.owner(), tail));
        }
        append_region(r, head, tail);
    }
    let types: Types = previous.result_types(r).chain(next.result_types(r)).collect();
    let merged = Values::from(with_result_types(r, *previous, types).results(r));
    let (earlier, later) = merged.split_at(merged.len() - later.len());
    r.replace_op(next, later.iter().copied());
    r.replace_op(previous, earlier.iter().copied());
    Some(())
}

/// Makes `head` go on with the ops of `tail`, and yield what both did. Only the ops of the shorter one move.
fn append_region(ir: &mut Ir, head: Region, tail: Region) {
    let Some(second) = tail.entry(ir) else { return };
    let Some(end) = terminator_of::<YieldOp>(ir, head) else { return ir.move_blocks(tail, head, None) };
    let values: Values = end.values(ir).into_iter().chain(yielded_by(ir, tail)).collect();
    let (first, mut own_ops) = (block_of(ir, head), head.ops(ir));
    let is_tail_longer = tail.ops(ir).any(|_| own_ops.next().is_none());
    drop(own_ops);
    let last = second.last_op(ir).expect("a valid block has a terminator");
    ir.inherit_attrs(end, last);
    ir.set_operands(end, values);
    ir.erase_op(last);
    if is_tail_longer {
        ir.move_op(end, InsertionPoint::End(second));
        ir.inline_block(first, InsertionPoint::Start(second), []);
        ir.move_blocks(tail, head, None);
    } else {
        ir.move_ops(second, InsertionPoint::Before(*end));
    }
}

/// A conditional that holds only another, where neither does anything otherwise, tests both conditions at once.
fn merge_with_nested(op: IfOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (then, otherwise) = (op.then_region(r), op.else_region(r));
    let nested = r.cast::<IfOp>(block_of(r, then).first_op(r)?).filter(|_| then.ops(r).nth(2).is_none())?;
    if !is_idle(r, otherwise) || !is_idle(r, nested.else_region(r)) || !op.has_attrs_of(r, nested) {
        return None;
    }
    let (pairs, inner_pairs) = (yielded_pairs(r, op), yielded_pairs(r, nested));
    let mut yielded = Values::new();
    for &(if_true, if_false) in &pairs {
        yielded.push(match if_true.defining_op(r) == Some(*nested) {
            true => Some(inner_pairs[if_true.position(r)]).filter(|inner| inner.1 == if_false)?.0,
            false => if_true,
        });
    }
    let (outer, inner) = (op.condition(r), nested.condition(r));
    // The inner condition may be poison where the outer one fails, and `arith.andi` would pass that on.
    let both = if outer == inner {
        outer
    } else {
        let never = ConstantOp::boolean(r, false);
        SelectOp::build(r, outer, inner, never).result(r)
    };
    let select = |&(if_true, if_false): &(Value, Value)| {
        (if_true.defining_op(r) != Some(*nested)).then(|| SelectOp::build(r, outer, if_true, if_false).result(r))
    };
    let selected: Vec<_> = pairs.iter().map(select).collect();
    let types: Types = op.result_types(r).collect();
    let merged = IfOp::default_build(r, types, both);
    r.inherit_attrs(merged, op);
    let (body, new_then) = (nested.then_region(r), merged.then_region(r));
    adopt(r, *merged, &[body, otherwise][..1 + usize::from(!pairs.is_empty())]);
    set_yielded(r, new_then, yielded);
    let results = selected.into_iter().zip(merged.results(r)).map(|(selected, result)| selected.unwrap_or(result));
    r.replace_op(op, results);
    Some(())
}

/// Inside each region, the condition is a constant.
fn propagate_condition(op: IfOp, r: &mut Rewriter<'_>) -> Option<()> {
    let condition = Some(op.condition(r)).filter(|condition| condition.constant(r).is_none())?;
    let mut changed = false;
    for truth in [true, false] {
        let uses = uses_within(r, condition, op.branch(r, truth));
        if !uses.is_empty() {
            let constant = ConstantOp::boolean(r, truth);
            uses.into_iter().for_each(|operand| r.set_operand(operand.owner(), operand.position(), constant));
            changed = true;
        }
    }
    changed.then_some(())
}

/// Looks through the uses or through the region, whichever ends first, so that neither being large costs time.
fn uses_within(ir: &Ir, value: Value, region: Region) -> Vec<OpOperand> {
    let mut ops = region.walk(ir);
    if value.uses(ir).all(|_| ops.next().is_some()) {
        return value.uses(ir).filter(|operand| is_within(ir, operand.owner(), region)).collect();
    }
    let operands = |op: Op| (0..op.operands(ir).len()).map(move |position| OpOperand::new(op, position));
    region.walk(ir).flat_map(operands).filter(|operand| operand.value(ir) == value).collect()
}

/// A result for which both regions yield values from outside is a choice between those.
fn select_outer_values(op: IfOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (pairs, condition) = (yielded_pairs(r, op), op.condition(r));
    let is_inner = |value: Value| value.parent_block(r).and_then(|block| block.parent_op(r)) == Some(*op);
    let stays: Vec<bool> = pairs.iter().map(|&(a, b)| is_inner(a) || is_inner(b)).collect();
    let is_own = |value: Value| value.defining_op(r) == Some(*op);
    if !stays.contains(&false) || pairs.iter().any(|&(a, b)| is_own(a) || is_own(b)) {
        return None;
    }
    let (mut chosen, mut if_true, mut if_false) = (Vec::new(), Values::new(), Values::new());
    for ((a, b), stays) in pairs.into_iter().zip(stays) {
        if stays {
            if_true.push(a);
            if_false.push(b);
        }
        chosen.push((!stays).then(|| if a == b { a } else { SelectOp::build(r, condition, a, b).result(r) }));
    }
    let types: Types = if_true.iter().map(|value| value.ty(r)).collect();
    for (truth, values) in [(true, if_true), (false, if_false)] {
        let region = op.branch(r, truth);
        set_yielded(r, region, values);
    }
    let mut remaining = Values::from(with_result_types(r, *op, types).results(r)).into_iter();
    r.replace_op(op, chosen.into_iter().filter_map(|chosen| chosen.or_else(|| remaining.next())));
    Some(())
}

fn remove_idle_else(op: IfOp, r: &mut Rewriter<'_>) -> Option<()> {
    let otherwise = op.else_region(r);
    (op.results(r).is_empty() && !otherwise.is_empty(r) && is_idle(r, otherwise)).then(|| r.clear_region(otherwise))
}

fn take_constant_branch(op: IfOp, r: &mut Rewriter<'_>) -> Option<()> {
    let region = op.branch(r, op.condition(r).constant_bool(r)?);
    replace_with_region(r, *op, region, &[])
}

/// A result that is true in one region and false in the other is the condition or its opposite.
fn yield_condition(op: IfOp, r: &mut Rewriter<'_>) -> Option<()> {
    let condition = op.condition(r);
    let mut changed = false;
    for (result, (a, b)) in op.results(r).into_iter().zip(yielded_pairs(r, op)) {
        let value = match (a.constant_bool(r), b.constant_bool(r)) {
            _ if result.is_unused(r) => continue,
            (Some(true), Some(false)) => condition,
            (Some(false), Some(true)) => {
                let one = ConstantOp::boolean(r, true);
                XOrIOp::build(r, condition, one).result(r)
            }
            _ => continue,
        };
        changed |= redirect(r, result, value);
    }
    changed.then_some(())
}
