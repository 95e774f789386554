//! The canonicalization of branches and assertions.

use hashbrown::HashSet;
use opsmith::{Attr, Block, CanonicalPatterns, InsertionPoint, Ir, Op, Patterns, Rewriter, Value, ValueDef, Values};

use super::switch::Edge;
use super::{BranchOp, CondBranchOp, SwitchOp};
use crate::arith::{ConstantOp, SelectOp};
use crate::ub::UnreachableOp;

impl CanonicalPatterns for BranchOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(merge_with_successor).add(|op: Self, r| {
            let edge = skip_forwarding_block(r, &(op.dest(r), op.dest_operands(r)))?;
            jump(r, *op, edge)
        });
    }
}

impl CanonicalPatterns for CondBranchOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(|op: Self, r| take(r, op, op.condition(r).constant_bool(r)?));
        patterns.add(skip_forwarding_blocks).add(merge_equal_targets);
        patterns.add(|op: Self, r| take(r, op, known_on_entry(r, op.parent_block(r)?, op.condition(r))?));
        patterns.add(propagate_condition).add(avoid_unreachable);
    }
}

impl CanonicalPatterns for SwitchOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(|op: Self, r| op.case_destinations(r).is_empty().then(|| jump(r, *op, op.default_edge(r)))?);
        patterns.add(|op: Self, r| {
            let default = op.default_edge(r);
            drop_cases(r, op, |_, edge| *edge == default)
        });
        patterns.add(|op: Self, r| take_case(r, op, op.flag(r).constant_as::<opsmith::IntegerAttr>(r)?.into()));
        patterns.add(skip_forwarding_cases).add(use_enclosing_switch);
    }
}

fn jump(r: &mut Rewriter<'_>, op: Op, (block, values): Edge) -> Option<()> {
    let jump = BranchOp::build(r, values, block);
    r.inherit_attrs(jump, op);
    r.erase_op(op);
    Some(())
}

/// The only branch to `block`, and the position of `block` among its successors.
fn only_entry(ir: &Ir, block: Block) -> Option<(Op, usize)> {
    let mut entries = block.uses(ir);
    entries.next().filter(|_| entries.next().is_none())
}

fn is_argument_of(ir: &Ir, value: Value, block: Block) -> bool {
    matches!(value.def(ir), ValueDef::Argument(owner, _) if owner == block)
}

fn merge_with_successor(op: BranchOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (block, successor, values) = (op.parent_block(r)?, op.dest(r), op.dest_operands(r));
    only_entry(r, successor)?;
    // A chain is merged from its head, so that no op moves twice.
    let is_in_chain = only_entry(r, block).is_some_and(|(branch, _)| branch.is::<BranchOp>(r));
    if is_in_chain || successor == block || values.iter().any(|&value| is_argument_of(r, value, successor)) {
        return None;
    }
    r.erase_op(op);
    for (argument, value) in Values::from(successor.arguments(r)).into_iter().zip(values) {
        r.replace_all_uses(argument, value);
    }
    r.move_ops(successor, InsertionPoint::End(block));
    r.erase_blocks(&[successor]);
    Some(())
}

/// The jump that is all that `block` holds, unless skipping it would lose attributes.
fn sole_jump(ir: &Ir, block: Block) -> Option<BranchOp> {
    ir.cast(block.first_op(ir).filter(|op| op.discardable_attrs(ir).is_none())?)
}

/// Where `edge` leads if its block only jumps on.
fn skip_forwarding_block(ir: &Ir, (block, values): &Edge) -> Option<Edge> {
    let jump = sole_jump(ir, *block)?;
    if block.arguments(ir).iter().any(|argument| argument.users(ir).any(|user| user != *jump)) {
        return None;
    }
    // Skipping would never end in a ring of such blocks. A very long chain is shortened from its end.
    const MOST_JUMPS: usize = 64;
    let mut onward = std::iter::successors(Some(jump.dest(ir)), |&next| Some(sole_jump(ir, next)?.dest(ir)));
    if onward.nth(MOST_JUMPS).is_some() {
        return None;
    }
    let forwarded = |value: Value| if is_argument_of(ir, value, *block) { values[value.position(ir)] } else { value };
    Some((jump.dest(ir), jump.dest_operands(ir).into_iter().map(forwarded).collect()))
}

fn edges(ir: &Ir, op: CondBranchOp) -> [Edge; 2] {
    [(op.true_dest(ir), op.true_dest_operands(ir)), (op.false_dest(ir), op.false_dest_operands(ir))]
}

fn take(r: &mut Rewriter<'_>, op: CondBranchOp, holds: bool) -> Option<()> {
    let [yes, no] = edges(r, op);
    jump(r, *op, if holds { yes } else { no })
}

/// A branch to a block that starts with `ub.unreachable` is never taken.
fn avoid_unreachable(op: CondBranchOp, r: &mut Rewriter<'_>) -> Option<()> {
    let is_dead_end = |block: Block| block.first_op(r).is_some_and(|first| first.is::<UnreachableOp>(r));
    let avoided = [op.true_dest(r), op.false_dest(r)].into_iter().position(is_dead_end)?;
    take(r, op, avoided == 1)
}

fn skip_forwarding_blocks(op: CondBranchOp, r: &mut Rewriter<'_>) -> Option<()> {
    let [yes, no] = edges(r, op).map(|edge| skip_forwarding_block(r, &edge));
    let is_shorter = yes.is_some() || no.is_some();
    if let Some((block, values)) = yes {
        op.set_true_dest(r, block);
        op.set_true_dest_operands(r, values);
    }
    if let Some((block, values)) = no {
        op.set_false_dest(r, block);
        op.set_false_dest_operands(r, values);
    }
    is_shorter.then_some(())
}

/// A choice between two sets of arguments for one block becomes a choice between values, if that lets the blocks merge.
fn merge_equal_targets(op: CondBranchOp, r: &mut Rewriter<'_>) -> Option<()> {
    let ([(target, yes), (other, no)], condition) = (edges(r, op), op.condition(r));
    if target != other || (yes != no && target.uses(r).any(|(branch, _)| branch != *op)) {
        return None;
    }
    let choose = |(yes, no)| if yes == no { yes } else { SelectOp::build(r, condition, yes, no).result(r) };
    let values = yes.into_iter().zip(no).map(choose).collect();
    jump(r, *op, (target, values))
}

/// The value of `condition` in `block`, if the only way there is a branch on it.
fn known_on_entry(ir: &Ir, block: Block, condition: Value) -> Option<bool> {
    let (branch, position) = only_entry(ir, block)?;
    (ir.cast::<CondBranchOp>(branch)?.condition(ir) == condition).then_some(position == 0)
}

fn propagate_condition(op: CondBranchOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (condition, mut changed) = (op.condition(r), None);
    for (block, holds) in [(op.true_dest(r), true), (op.false_dest(r), false)] {
        if only_entry(r, block).is_none() || op.parent_block(r) == Some(block) {
            continue;
        }
        // The block is searched, not the uses: one condition may decide any number of branches.
        let operands = block.ops(r).flat_map(|user| (0..user.operands(r).len()).map(move |position| (user, position)));
        let uses: Vec<_> = operands.filter(|&(user, position)| user.operands(r)[position] == condition).collect();
        if !uses.is_empty() {
            let constant = ConstantOp::boolean(r, holds);
            uses.into_iter().for_each(|(user, position)| r.set_operand(user, position, constant));
            changed = Some(());
        }
    }
    changed
}

fn rebuild(r: &mut Rewriter<'_>, op: SwitchOp, default: Edge, cases: Vec<(Attr, Edge)>) {
    let flag = op.flag(r);
    let new = SwitchOp::from_edges(r, flag, default, cases);
    r.replace_op_with(op, new);
}

fn take_case(r: &mut Rewriter<'_>, op: SwitchOp, flag: Attr) -> Option<()> {
    let case = op.cases(r).into_iter().find(|&(value, _)| value == flag);
    jump(r, *op, case.map_or_else(|| op.default_edge(r), |(_, edge)| edge))
}

/// Drops the cases that `is_redundant` accepts, with any later case for the same value, which would otherwise come alive.
fn drop_cases(r: &mut Rewriter<'_>, op: SwitchOp, is_redundant: impl Fn(Attr, &Edge) -> bool) -> Option<()> {
    let (mut cases, mut dropped) = (op.cases(r), HashSet::new());
    cases.retain(|(value, edge)| {
        dropped.extend(is_redundant(*value, edge).then_some(*value));
        !dropped.contains(value)
    });
    (!dropped.is_empty()).then(|| rebuild(r, op, op.default_edge(r), cases))
}

fn skip_forwarding_cases(op: SwitchOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (mut default, mut cases, mut is_shorter) = (op.default_edge(r), op.cases(r), false);
    for edge in cases.iter_mut().map(|(_, edge)| edge).chain([&mut default]) {
        if let Some(onward) = skip_forwarding_block(r, edge) {
            (*edge, is_shorter) = (onward, true);
        }
    }
    is_shorter.then(|| rebuild(r, op, default, cases))
}

/// Uses what is known of the flag where the only way to `op` is through another switch on it.
fn use_enclosing_switch(op: SwitchOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (branch, position) = only_entry(r, op.parent_block(r)?)?;
    let outer = r.cast::<SwitchOp>(branch).filter(|outer| *outer != op && outer.flag(r) == op.flag(r))?;
    let values = outer.case_values(r)?;
    match position.checked_sub(1) {
        Some(case) => take_case(r, op, values.get(r, case)?),
        None => {
            let excluded: HashSet<Attr> = values.values(r).collect();
            drop_cases(r, op, |value, _| excluded.contains(&value))
        }
    }
}
