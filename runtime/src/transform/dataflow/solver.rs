//! Carries facts forward along the edges that control can take, until none changes.
//!
//! It is optimistic: a block counts as dead, and a value as never computed, until an edge shows otherwise.

use std::collections::VecDeque;

use hashbrown::HashSet;

use super::calls::{Calls, Returned};
use super::{Fact, Facts};
use crate::context::{Attr, Type};
use crate::interfaces::{
    DynBranchOpInterface, DynCallOpInterface, DynRegionBranchOpInterface, DynRegionBranchTerminatorOpInterface,
    RegionPoint,
};
use crate::ir::{Block, Ir, Op, Region, Value};
use crate::support::List;

/// What goes along an edge.
pub(super) type Cargo<F> = Vec<(Type, F)>;

/// The solver as a series of questions, so that whoever answers them may change the IR in between, and change it back.
pub(crate) struct Solver<F> {
    root: Op,
    facts: Facts<F>,
    calls: Calls<F>,
    queue: VecDeque<Op>,
    queued: HashSet<Op>,
    /// The ops that were met before one of their operands, as in a graph region.
    stalled: VecDeque<Op>,
}

impl<F: Fact> Solver<F> {
    pub fn new(ir: &Ir, root: Op) -> Self {
        let (facts, calls) = (Facts::empty(), Calls::new(ir, root));
        let mut solver =
            Self { root, facts, calls, queue: VecDeque::new(), queued: HashSet::new(), stalled: VecDeque::new() };
        root.regions(ir).iter().for_each(|&region| solver.enter(ir, region, &[], None));
        solver
    }

    /// The next op whose results only the analysis can tell, with the facts about its operands.
    pub fn next_question(&mut self, ir: &Ir) -> Option<(Op, List<F>)> {
        loop {
            let Some(op) = self.queue.pop_front() else {
                let stalled = self.stalled.pop_front()?;
                for &operand in stalled.operands(ir) {
                    if self.facts.of(operand).is_none() {
                        self.flow(ir, &[operand], &[], None);
                    }
                }
                continue;
            };
            self.queued.remove(&op);
            match op.operands(ir).iter().map(|&operand| self.facts.of(operand).cloned()).collect() {
                Some(operands) if !self.follow(ir, op) => return Some((op, operands)),
                Some(_) => {}
                None => self.stalled.push_back(op),
            }
        }
    }

    #[track_caller]
    pub fn answer(&mut self, ir: &Ir, op: Op, facts: Option<Vec<F>>) {
        let results = op.results(ir);
        let count = facts.as_ref().map_or(results.len(), Vec::len);
        assert!(count == results.len(), "'{}' has {} results, but got {count} facts", op.name(ir), results.len());
        let cargo = facts.map(|facts| op.result_types(ir).zip(facts).collect());
        self.flow(ir, results, results, cargo.as_ref());
    }

    pub fn finish(self) -> Facts<F> {
        self.facts
    }

    /// Follows the edges that start at `op`, and says whether they account for its results.
    fn follow(&mut self, ir: &Ir, op: Op) -> bool {
        if op.next_op(ir).is_none() {
            self.leave_block(ir, op);
        }
        if let Some(branch) = ir.cast(op) {
            self.start_regions(ir, branch);
            return true;
        }
        for &region in op.regions(ir) {
            if !self.calls.is_closed(region) {
                self.enter(ir, region, &[], None);
            }
        }
        if let Some((call, body)) = ir.cast(op).zip(self.calls.callee(op)) {
            self.call(ir, call, body);
        } else if op.regions(ir).is_empty() {
            return op.results(ir).is_empty();
        } else {
            self.flow(ir, op.results(ir), &[], None);
        }
        true
    }

    fn call(&mut self, ir: &Ir, call: DynCallOpInterface, body: Region) {
        let arguments = self.cargo(ir, &call.arg_operands(ir)).filter(|_| self.calls.is_closed(body));
        self.enter(ir, body, body.arguments(ir), arguments.as_ref());
        let returned = match self.calls.returned(body) {
            Returned::Nothing => return,
            Returned::Facts(cargo) => Some(cargo.clone()),
            Returned::Anything => None,
        };
        self.flow(ir, call.results(ir), call.results(ir), returned.as_ref());
    }

    fn start_regions(&mut self, ir: &Ir, op: DynRegionBranchOpInterface) {
        for to in op.entry_successor_regions(ir, &self.constants(ir, *op)) {
            let cargo = self.cargo(ir, &op.entry_successor_operands(ir, to));
            self.go_to(ir, op, to, cargo);
        }
        // A region that no edge leads to, such as the body of a structured op, runs in some other way.
        let (mut pending, mut seen) = (vec![RegionPoint::Parent], HashSet::<_>::from([RegionPoint::Parent]));
        while let Some(from) = pending.pop() {
            pending.extend(op.successor_regions(ir, from).into_iter().filter(|&to| seen.insert(to)));
        }
        for &region in op.regions(ir).iter().filter(|&&region| !seen.contains(&RegionPoint::from(region))) {
            self.enter(ir, region, &[], None);
            self.flow(ir, op.results(ir), &[], None);
        }
    }

    /// Follows the edges from `last`, which ends its block.
    fn leave_block(&mut self, ir: &Ir, last: Op) {
        let (successors, branch) = (last.successors(ir), ir.cast::<DynBranchOpInterface>(last));
        let taken = branch.and_then(|branch| branch.successor_for_operands(ir, &self.constants(ir, last)));
        for (position, &block) in successors.iter().enumerate().filter(|it| taken.is_none_or(|taken| taken == *it.1)) {
            let cargo = branch.and_then(|branch| self.cargo(ir, branch.forwarded_values(ir, position)));
            self.flow(ir, block.arguments(ir), block.arguments(ir), cargo.as_ref());
            self.reach(ir, block);
        }
        if let Some(region) = last.parent_region(ir).filter(|_| branch.is_none() || successors.is_empty()) {
            self.leave_region(ir, region, ir.cast(last));
        }
    }

    fn leave_region(&mut self, ir: &Ir, region: Region, terminator: Option<DynRegionBranchTerminatorOpInterface>) {
        let cargo = |this: &Self, to: RegionPoint| this.cargo(ir, to.forwarded_by(ir, *terminator?)?);
        let parent = region.parent_op(ir).filter(|&parent| parent != self.root);
        if let Some(parent) = parent.and_then(|parent| ir.cast::<DynRegionBranchOpInterface>(parent)) {
            let targets = match terminator {
                Some(terminator) => terminator.successor_regions(ir, &self.constants(ir, *terminator)),
                None => parent.successor_regions(ir, region.into()),
            };
            targets.into_iter().for_each(|to| self.go_to(ir, parent, to, cargo(self, to)));
        }
        let returned = cargo(self, RegionPoint::Parent);
        for call in self.calls.add_return(region, returned).to_vec() {
            self.enqueue(ir, call);
        }
    }

    fn go_to(&mut self, ir: &Ir, op: DynRegionBranchOpInterface, to: RegionPoint, cargo: Option<Cargo<F>>) {
        let inputs = op.successor_inputs(ir, to);
        match to {
            RegionPoint::Parent => self.flow(ir, op.results(ir), &inputs, cargo.as_ref()),
            RegionPoint::Region(region) => self.enter(ir, region, &inputs, cargo.as_ref()),
        }
    }

    fn enter(&mut self, ir: &Ir, region: Region, inputs: &[Value], cargo: Option<&Cargo<F>>) {
        if let Some(entry) = region.entry(ir) {
            self.flow(ir, entry.arguments(ir), inputs, cargo);
            self.reach(ir, entry);
        }
    }

    fn reach(&mut self, ir: &Ir, block: Block) {
        if self.facts.reached.insert(block) {
            block.ops(ir).for_each(|op| self.enqueue(ir, op));
            if let Some(region) = block.parent_region(ir).filter(|_| block.first_op(ir).is_none()) {
                self.leave_region(ir, region, None);
            }
        }
    }

    /// Gives `cargo` to the `inputs` among `all`. Nothing is known of the others, or of one that has another type.
    fn flow(&mut self, ir: &Ir, all: &[Value], inputs: &[Value], cargo: Option<&Cargo<F>>) {
        let mut given: List<Option<&F>> = all.iter().map(|_| None).collect();
        let cargo = cargo.filter(|cargo| cargo.len() == inputs.len());
        for (input, (ty, fact)) in inputs.iter().zip(cargo.into_iter().flatten()) {
            if all.get(input.position(ir)) == Some(input) && input.ty(ir) == *ty {
                given[input.position(ir)] = Some(fact);
            }
        }
        for (&value, fact) in all.iter().zip(given) {
            if self.facts.weaken(ir, value, &fact.cloned().unwrap_or_else(|| F::unknown(ir, value))) {
                value.users(ir).for_each(|user| self.enqueue(ir, user));
            }
        }
    }

    fn enqueue(&mut self, ir: &Ir, op: Op) {
        if op.parent_block(ir).is_some_and(|block| self.facts.is_reached(block)) && self.queued.insert(op) {
            self.queue.push_back(op);
        }
    }

    fn cargo(&self, ir: &Ir, values: &[Value]) -> Option<Cargo<F>> {
        values.iter().map(|&value| Some((value.ty(ir), self.facts.of(value)?.clone()))).collect()
    }

    fn constants(&self, ir: &Ir, op: Op) -> List<Option<Attr>> {
        let constant = |&value: &Value| value.constant(ir).or_else(|| self.facts.of(value)?.constant(ir, value));
        op.operands(ir).iter().map(constant).collect()
    }
}
