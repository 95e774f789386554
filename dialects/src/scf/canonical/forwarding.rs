//! Simplifies the values that an op hands into, between and out of its regions, knowing only its edges.
//!
//! An *input* is a result or a region argument that receives such a value.

use hashbrown::{HashMap, HashSet};
use opsmith::interfaces::{DynRegionBranchOpInterface, RegionPoint};
use opsmith::{Ir, List, Op, OpOperand, OpView, Patterns, Rewriter, Types, Value, Values};

use super::{is_defined_within, redirect, with_result_types};

/// Adds the patterns for a `T`. It and its terminators must hand on their last operands.
pub(super) fn add_patterns<T: OpView>(patterns: &mut Patterns) {
    patterns
        .add(|op: T, r| bypass_constant_inputs(*op, r))
        .add(|op: T, r| merge_equal_inputs(*op, r))
        .add(|op: T, r| remove_unused_inputs(*op, r));
}

/// Each input of an op, in a fixed order, with the operands that flow into it.
struct Flow {
    inputs: Values,
    sources: HashMap<Value, List<OpOperand>>,
}

impl Flow {
    /// `None` if some way out of a region is unknown.
    fn of(ir: &Ir, op: Op) -> Option<Self> {
        let branch = ir.cast::<DynRegionBranchOpInterface>(op)?;
        let mut flow = Self { inputs: Values::new(), sources: HashMap::new() };
        for to in branch.successor_regions(ir, RegionPoint::Parent) {
            flow.add_edge(ir, op, branch.successor_inputs(ir, to))?;
        }
        for &region in op.regions(ir) {
            let ends = region.blocks(ir).filter_map(|block| block.last_op(ir));
            for end in ends.filter(|end| end.successors(ir).is_empty()) {
                for to in branch.successor_regions(ir, region.into()) {
                    to.forwarded_by(ir, end)?;
                    flow.add_edge(ir, end, branch.successor_inputs(ir, to))?;
                }
            }
        }
        (!flow.inputs.is_empty()).then_some(flow)
    }

    fn add_edge(&mut self, ir: &Ir, from: Op, inputs: Values) -> Option<()> {
        let first = from.operands(ir).len().checked_sub(inputs.len())?;
        for (input, position) in inputs.into_iter().zip(first..) {
            let sources = self.sources.entry(input).or_default();
            if sources.is_empty() {
                self.inputs.push(input);
            }
            sources.push(OpOperand::new(from, position));
        }
        Some(())
    }

    /// For each input that some value which is no input can reach: that value, or `None` if several can.
    fn origins(&self, ir: &Ir) -> HashMap<Value, Option<Value>> {
        let (mut receivers, mut pending) = (HashMap::<Value, Values>::new(), Vec::new());
        for &input in &self.inputs {
            for value in self.sources[&input].iter().map(|source| source.value(ir)) {
                match self.sources.contains_key(&value) {
                    true => receivers.entry(value).or_default().push(input),
                    false => pending.push((input, Some(value))),
                }
            }
        }
        let mut origins = HashMap::new();
        while let Some((input, arriving)) = pending.pop() {
            let origin = origins.get(&input).map_or(arriving, |&known| arriving.filter(|_| known == arriving));
            if origins.insert(input, origin) != Some(origin) {
                pending.extend(receivers.get(&input).into_iter().flatten().map(|&receiver| (receiver, origin)));
            }
        }
        origins
    }
}

/// The results of `op` and the arguments of each of its regions, which are cheaper to ask than its [`Flow`].
fn possible_inputs(ir: &Ir, op: Op) -> impl Iterator<Item = &[Value]> {
    op.regions(ir).iter().map(|region| region.arguments(ir)).chain([op.results(ir)])
}

/// An input that only ever receives one value from outside is that value.
fn bypass_constant_inputs(op: Op, r: &mut Rewriter<'_>) -> Option<()> {
    let flow = Flow::of(r, op)?;
    let (origins, mut changed) = (flow.origins(r), false);
    for &input in &flow.inputs {
        if let Some(&Some(origin)) = origins.get(&input)
            && !is_defined_within(r, origin, op)
        {
            changed |= redirect(r, input, origin);
        }
    }
    changed.then_some(())
}

/// Two results, or two arguments of a block, that receive the same value along every edge are equal.
fn merge_equal_inputs(op: Op, r: &mut Rewriter<'_>) -> Option<()> {
    possible_inputs(r, op).find(|list| list.len() > 1)?;
    let flow = Flow::of(r, op)?;
    let mut first_of_its_kind = HashMap::new();
    let mut changed = false;
    for &input in &flow.inputs {
        let received: Vec<_> = flow.sources[&input].iter().map(|source| (source.owner(), source.value(r))).collect();
        let first = *first_of_its_kind.entry((input.parent_block(r), received)).or_insert(input);
        changed |= redirect(r, input, first);
    }
    changed.then_some(())
}

/// Removes unused inputs with the operands that feed them, unless such an operand also feeds an input that stays.
fn remove_unused_inputs(op: Op, r: &mut Rewriter<'_>) -> Option<()> {
    possible_inputs(r, op).flatten().find(|value| value.is_unused(r))?;
    let flow = Flow::of(r, op)?;
    let mut dead: HashSet<Value> = flow.inputs.iter().copied().filter(|input| input.is_unused(r)).collect();
    loop {
        let live = flow.inputs.iter().filter(|&input| !dead.contains(input));
        let needed: HashSet<OpOperand> = live.flat_map(|input| flow.sources[input].iter().copied()).collect();
        let count = dead.len();
        dead.retain(|input| flow.sources[input].iter().all(|source| !needed.contains(source)));
        if dead.is_empty() {
            return None;
        }
        if dead.len() == count {
            break;
        }
    }

    let dead_inputs = || flow.inputs.iter().filter(|&input| dead.contains(input));
    let dropped: HashSet<OpOperand> = dead_inputs().flat_map(|input| flow.sources[input].iter().copied()).collect();
    let mut trimmed = HashSet::new();
    for owner in dead_inputs().flat_map(|input| &flow.sources[input]).map(|source| source.owner()) {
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
