//! Simplifies the values that an op hands into, between and out of its regions, knowing only its edges.
//!
//! An *input* is a result or a region argument that receives such a value.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};
use opsmith::interfaces::{DynRegionBranchOpInterface, RegionPoint};
use opsmith::{Ir, List, Op, OpOperand, OpView, Patterns, Rewriter, Types, Value, Values};

use super::{is_defined_within, redirect, with_result_types};

/// Adds the pattern for a `T`. It and its terminators must hand on their last operands.
pub(super) fn add_patterns<T: OpView>(patterns: &mut Patterns) {
    patterns.add(|op: T, r| simplify_inputs(*op, r)).named("simplify_inputs");
}

fn simplify_inputs(op: Op, r: &mut Rewriter<'_>) -> Option<()> {
    let flow = may_simplify(r, op).then(|| Flow::of(r, op))??;
    bypass_constant_inputs(op, &flow, r)
        .or_else(|| merge_equal_inputs(&flow, r))
        .or_else(|| remove_unused_inputs(op, &flow, r))
}

/// A test that is much cheaper than a [`Flow`]: some input is unused, or some terminator hands on a value twice, or one
/// that no op within `op` computes.
fn may_simplify(ir: &Ir, op: Op) -> bool {
    let (regions, mut most_handed_on) = (op.regions(ir), 0);
    for end in regions.iter().flat_map(|region| region.blocks(ir)).filter_map(|block| block.last_op(ir)) {
        let (values, home) = (end.operands(ir), end.parent_block(ir));
        let is_own = |(position, value): (usize, &Value)| {
            value.defining_op(ir).is_some_and(|it| it.parent_block(ir) == home) && !values[..position].contains(value)
        };
        if values.len() > 8 || !values.iter().enumerate().all(is_own) {
            return true;
        }
        most_handed_on = most_handed_on.max(values.len());
    }
    let arguments = regions.iter().flat_map(|region| region.arguments(ir).iter().rev().take(most_handed_on));
    arguments.chain(op.results(ir)).any(|input| input.is_unused(ir))
}

/// Each input of an op, in a fixed order, with the operands that flow into it.
struct Flow {
    inputs: Vec<(Value, List<OpOperand>)>,
    /// Where the inputs of each region, or of the op itself, are among them.
    lists: List<Range<usize>>,
}

impl Flow {
    /// `None` if there is no input, or some way out of a region is unknown.
    fn of(ir: &Ir, op: Op) -> Option<Self> {
        let branch = ir.cast::<DynRegionBranchOpInterface>(op)?;
        let mut flow = Self { inputs: Vec::new(), lists: List::new() };
        for to in branch.successor_regions(ir, RegionPoint::Parent) {
            flow.add_edge(ir, op, &branch.successor_inputs(ir, to))?;
        }
        for &region in op.regions(ir) {
            let ends = region.blocks(ir).filter_map(|block| block.last_op(ir));
            for end in ends.filter(|end| end.successors(ir).is_empty()) {
                for to in branch.successor_regions(ir, region.into()) {
                    to.forwarded_by(ir, end)?;
                    flow.add_edge(ir, end, &branch.successor_inputs(ir, to))?;
                }
            }
        }
        (!flow.inputs.is_empty()).then_some(flow)
    }

    fn add_edge(&mut self, ir: &Ir, from: Op, inputs: &[Value]) -> Option<()> {
        let first = from.operands(ir).len().checked_sub(inputs.len())?;
        let Some(&head) = inputs.first() else { return Some(()) };
        let start = self.place(ir, head).unwrap_or_else(|| {
            let start = self.inputs.len();
            self.inputs.extend(inputs.iter().map(|&input| (input, List::new())));
            self.lists.push(start..self.inputs.len());
            start
        });
        for ((_, sources), position) in self.inputs[start..start + inputs.len()].iter_mut().zip(first..) {
            sources.push(OpOperand::new(from, position));
        }
        Some(())
    }

    /// Where `value` is among the inputs. Those of one list are adjacent results or arguments.
    fn place(&self, ir: &Ir, value: Value) -> Option<usize> {
        self.lists.iter().find_map(|list| {
            let place = (list.start + value.position(ir)).checked_sub(self.inputs[list.start].0.position(ir))?;
            (list.contains(&place) && self.inputs[place].0 == value).then_some(place)
        })
    }

    /// For each input that some value which is no input can reach: that value, or `None` if several can.
    fn origins(&self, ir: &Ir) -> List<Option<Option<Value>>> {
        let (mut receivers, mut pending) = (List::from_iter(self.inputs.iter().map(|_| List::new())), Vec::new());
        for (input, (_, sources)) in self.inputs.iter().enumerate() {
            for value in sources.iter().map(|source| source.value(ir)) {
                match self.place(ir, value) {
                    Some(giver) => receivers[giver].push(input),
                    None => pending.push((input, Some(value))),
                }
            }
        }
        let mut origins = List::from_iter(self.inputs.iter().map(|_| None));
        while let Some((input, arriving)) = pending.pop() {
            let origin = origins[input].map_or(arriving, |known| arriving.filter(|_| known == arriving));
            if origins[input].replace(origin) != Some(origin) {
                pending.extend(receivers[input].iter().map(|&receiver| (receiver, origin)));
            }
        }
        origins
    }
}

/// An input that only ever receives one value from outside is that value.
fn bypass_constant_inputs(op: Op, flow: &Flow, r: &mut Rewriter<'_>) -> Option<()> {
    let mut changed = false;
    for (&(input, _), origin) in flow.inputs.iter().zip(flow.origins(r)) {
        if let Some(origin) = origin.flatten().filter(|&origin| !is_defined_within(r, origin, op)) {
            changed |= redirect(r, input, origin);
        }
    }
    changed.then_some(())
}

/// Two results, or two arguments of a block, that receive the same value along every edge are equal.
fn merge_equal_inputs(flow: &Flow, r: &mut Rewriter<'_>) -> Option<()> {
    let mut changed = false;
    for list in flow.lists.iter().filter(|list| list.len() > 1) {
        let mut first_of_its_kind = HashMap::with_capacity(list.len());
        for (input, sources) in &flow.inputs[list.clone()] {
            let received: Values = sources.iter().map(|source| source.value(r)).collect();
            changed |= redirect(r, *input, *first_of_its_kind.entry(received).or_insert(*input));
        }
    }
    changed.then_some(())
}

/// Removes unused inputs with the operands that feed them, unless such an operand also feeds an input that stays.
fn remove_unused_inputs(op: Op, flow: &Flow, r: &mut Rewriter<'_>) -> Option<()> {
    let mut dead_inputs: Vec<_> = flow.inputs.iter().filter(|(input, _)| input.is_unused(r)).collect();
    let dead = loop {
        let count = Some(dead_inputs.len()).filter(|&count| count > 0)?;
        let dead: HashSet<Value> = dead_inputs.iter().map(|(input, _)| *input).collect();
        let live = flow.inputs.iter().filter(|(input, _)| !dead.contains(input));
        let needed: HashSet<OpOperand> = live.flat_map(|(_, sources)| sources.iter().copied()).collect();
        dead_inputs.retain(|(_, sources)| sources.iter().all(|source| !needed.contains(source)));
        if dead_inputs.len() == count {
            break dead;
        }
    };

    let dead_sources = || dead_inputs.iter().flat_map(|(_, sources)| sources.iter().copied());
    let dropped: HashSet<OpOperand> = dead_sources().collect();
    let mut trimmed = HashSet::new();
    for owner in dead_sources().map(|source| source.owner()) {
        if trimmed.insert(owner) {
            let operands = owner.operands(r).iter().enumerate();
            let kept: Values =
                operands.filter(|&(n, _)| !dropped.contains(&OpOperand::new(owner, n))).map(|(_, &v)| v).collect();
            r.set_operands(owner, kept);
        }
    }
    for block in op.regions(r).iter().filter_map(|region| region.entry(r)).collect::<Vec<_>>() {
        r.retain_arguments(block, |argument| !dead.contains(&argument));
    }
    let kept: Values = op.results(r).iter().copied().filter(|result| !dead.contains(result)).collect();
    if kept.len() < op.results(r).len() {
        let types: Types = kept.iter().map(|result| result.ty(r)).collect();
        let copy = with_result_types(r, op, types);
        for (old, new) in kept.into_iter().zip(Values::from(copy.results(r))) {
            r.replace_all_uses(old, new);
        }
        r.erase_op(op);
    }
    Some(())
}
