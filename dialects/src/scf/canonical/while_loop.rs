//! `scf.while`

use hashbrown::HashSet;
use opsmith::{Builder, CanonicalPatterns, Ir, Op, OpOperand, Patterns, Rewriter, Value, Values};

use super::{forwarding, inline_block, is_within, replace_arguments, with_result_types};
use crate::affine::may_need_symbol;
use crate::arith::{CmpIOp, ConstantOp};
use crate::scf::body::{block_of, types_of, yielded_by};
use crate::scf::{IfOp, WhileOp};

impl CanonicalPatterns for WhileOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(know_condition).add(know_comparison).add(keep_argument_order).add(move_conditional_to_body);
        forwarding::add_patterns::<Self>(patterns);
    }
}

/// Each value that the test hands on, with the argument of the body that it becomes.
fn handed_on(ir: &Ir, op: WhileOp) -> Option<Vec<(Value, Value)>> {
    Some(op.condition_op(ir)?.args(ir).into_iter().zip(op.after(ir).arguments(ir).iter().copied()).collect())
}

/// Where the condition is handed to the body, it is true there.
fn know_condition(op: WhileOp, r: &mut Rewriter<'_>) -> Option<()> {
    let condition = op.condition_op(r)?.condition(r);
    let mut known = handed_on(r, op)?;
    known.retain(|&(value, argument)| value == condition && !argument.is_unused(r));
    let constant = known.first().map(|_| ConstantOp::boolean(r, true))?;
    known.into_iter().for_each(|(_, argument)| r.replace_all_uses(argument, constant));
    Some(())
}

/// A comparison in the body that repeats the test, or its opposite, is a constant.
fn know_comparison(op: WhileOp, r: &mut Rewriter<'_>) -> Option<()> {
    let test = op.condition_op(r)?.condition(r).defined_by::<CmpIOp>(r)?;
    let (sides, predicate) = ([test.lhs(r), test.rhs(r)], test.predicate(r));
    let mut known = Vec::new();
    for (value, argument) in handed_on(r, op)? {
        for operand in argument.uses(r) {
            let (Some(again), side) = (r.cast::<CmpIOp>(operand.owner()), operand.position()) else { continue };
            let is_alike = sides[side] == value && sides[1 - side] == again.operands(r)[1 - side];
            if is_alike && [predicate, predicate.negated()].contains(&again.predicate(r)) {
                known.push((again, again.predicate(r) == predicate));
            }
        }
    }
    for &(comparison, truth) in &known {
        let constant = ConstantOp::boolean(&mut Builder::before(r, comparison), truth);
        r.replace_op(comparison, [constant]);
    }
    (!known.is_empty()).then_some(())
}

/// A test that hands on its own arguments in another order hands them on as they are; the receivers change instead.
fn keep_argument_order(op: WhileOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (end, arguments) = (op.condition_op(r)?, Values::from(op.before(r).arguments(r)));
    let handed = end.args(r);
    let is_permutation = || {
        handed.len() == arguments.len()
            && handed.iter().all(|value| value.defining_op(r).is_none())
            && handed.iter().collect::<HashSet<_>>() == arguments.iter().collect::<HashSet<_>>()
    };
    if handed == arguments || !is_permutation() {
        return None;
    }
    let positions: Vec<usize> = handed.iter().map(|value| value.position(r)).collect();
    hand_on(r, op, &arguments, &positions).map(drop)
}

/// Makes the test hand on `values`. The old results and the old arguments of the body become the new ones at
/// `positions`. Returns the new arguments of the body.
fn hand_on(r: &mut Rewriter<'_>, op: WhileOp, values: &[Value], positions: &[usize]) -> Option<Values> {
    let (end, body, types) = (op.condition_op(r)?, block_of(r, op.after(r)), types_of(r, values));
    end.set_args(r, values.iter().copied());
    let (old, loc) = (Values::from(body.arguments(r)), op.loc(r));
    let new: Values = types.iter().map(|&ty| r.add_argument(body, ty, loc)).collect();
    let pairs: Vec<_> = old.iter().zip(positions).map(|(&old, &to)| (old, new[to])).rev().collect();
    replace_arguments(r, body, &pairs);
    let copy = with_result_types(r, *op, types);
    let results: Values = positions.iter().map(|&position| copy.results(r)[position]).collect();
    r.replace_op(op, results);
    Some(new)
}

/// A conditional on the loop's own condition, just before the test ends, runs exactly when the body does.
fn move_conditional_to_body(op: WhileOp, r: &mut Rewriter<'_>) -> Option<()> {
    let end = op.condition_op(r)?;
    let branch = r.cast::<IfOp>(end.previous_op(r)?).filter(|branch| branch.condition(r) == end.condition(r))?;
    let (then, otherwise, before) = (branch.then_region(r), branch.else_region(r), op.before(r));
    if otherwise.ops(r).nth(1).is_some() || !op.has_attrs_of(r, branch) || !then.may_replace(r, branch) {
        return None;
    }
    // The results now get what the conditional yields when it fails, and the body what it yields when it holds.
    let if_false = yielded_by(r, otherwise);
    let from_branch = |value: Value| (value.defining_op(r) == Some(*branch)).then(|| value.position(r));
    let mut handed = Values::new();
    let mut in_body = Vec::new();
    for (position, value) in end.args(r).into_iter().enumerate() {
        handed.push(from_branch(value).map_or(value, |result| if_false[result]));
        in_body.extend(from_branch(value).map(|result| (position, result)));
    }
    let count = handed.len();
    let mut seen = HashSet::new();
    let used = then.walk(r).flat_map(|inner: Op| (0..inner.operands(r).len()).map(move |at| OpOperand::new(inner, at)));
    let captures: Vec<_> = used.filter(|operand| operand.value(r).parent_region(r) == Some(before)).collect();
    // These values become arguments of the body, which are no affine symbols.
    if may_need_symbol(r, captures.iter().copied()) {
        return None;
    }
    handed.extend(captures.iter().map(|operand| operand.value(r)).filter(|&value| seen.insert(value)));

    let (body, block, same) = (block_of(r, op.after(r)), block_of(r, then), Vec::from_iter(0..count));
    let arguments = hand_on(r, op, &handed, &same)?;
    for (&captured, &argument) in handed.iter().zip(&arguments).skip(count) {
        r.replace_uses_if(captured, argument, |ir, operand| is_within(ir, operand.owner(), then));
    }
    let first = body.first_op(r).expect("a valid block has a terminator");
    let yielded = inline_block(r, block, &[], first);
    in_body.into_iter().for_each(|(position, result)| r.replace_all_uses(arguments[position], yielded[result]));
    r.erase_op(branch);
    Some(())
}
