//! Control flow between blocks and between regions, as the interfaces and the spec tell it.
//!
//! A jump only moves data and names the next op, so nesting takes no room on the thread's stack.

use hashbrown::HashSet;

use super::step::Action;
use super::{Datum, Eval, Fault, Interpreter, calls, folding, loops};
use crate::context::{Attr, Type};
use crate::interfaces::{
    DynBranchOpInterface, DynCallableOpInterface, DynLoopLikeOpInterface, DynRegionBranchOpInterface,
    DynRegionBranchTerminatorOpInterface, RegionPoint,
};
use crate::ir::{Block, Ir, Op, Region, Value, Values};
use crate::support::List;

/// One way for control to go, with the values that go along.
pub(super) struct Edge {
    from: Values,
    to: Values,
    keeps_types: bool,
    next: Option<Op>,
    /// Whether it leaves, and whether it enters, a region whose stack memory is freed at its end.
    closes_scope: bool,
    opens_scope: bool,
}

impl Edge {
    fn new(ir: &Ir, from: Values, to: Values, next: Option<Op>) -> Self {
        let keeps_types = from.iter().map(|it| it.ty(ir)).eq(to.iter().map(|it| it.ty(ir)));
        Self { from, to, keeps_types, next, closes_scope: false, opens_scope: false }
    }

    /// The edge of `op` from its start, or from `terminator`, to `target`.
    pub fn of(ir: &Ir, op: Op, terminator: Option<Op>, target: RegionPoint) -> Eval<Self> {
        let flow = ir.cast::<DynRegionBranchOpInterface>(op);
        let to = flow.map_or_else(Values::new, |flow| flow.successor_inputs(ir, target));
        let from = match terminator {
            Some(terminator) if terminator.operands(ir).is_empty() => Values::new(),
            Some(terminator) => target.forwarded_by(ir, terminator).ok_or_else(unknown_flow)?.into(),
            None => flow.map_or_else(Values::new, |flow| flow.entry_successor_operands(ir, target)),
        };
        let counters = ir.cast::<DynLoopLikeOpInterface>(op).map_or_else(Values::new, |it| it.loop_induction_vars(ir));
        let (next, counted) = match target {
            RegionPoint::Parent => (op.next_op(ir), 0),
            RegionPoint::Region(region) => {
                let counted = counters.iter().filter(|it| it.parent_region(ir) == Some(region) && !to.contains(it));
                (Some(first_op(ir, region)?), counted.count())
            }
        };
        if from.len() != to.len() || to.len() + counted != target.inputs(ir, op).len() {
            return Err(Fault::unsupported(
                "the declared control flow does not give every result and argument a value",
            ));
        }
        let is_scope = op.frees_stack(ir);
        let (closes_scope, opens_scope) = (is_scope && terminator.is_some(), is_scope && target != RegionPoint::Parent);
        Ok(Self { closes_scope, opens_scope, ..Self::new(ir, from, to, next) })
    }

    #[inline]
    pub fn follow(&self, m: &mut Interpreter<'_>) -> Eval {
        match (&*self.from, &*self.to) {
            ([], _) => {}
            (&[from], &[to]) if self.keeps_types => {
                let datum = m.take(from);
                m.put(to, datum);
            }
            (from, to) => {
                m.gather(from);
                m.scatter(to)?;
            }
        }
        if self.closes_scope {
            m.close_scope();
        }
        if self.opens_scope {
            m.open_scope();
        }
        m.next = self.next;
        Ok(())
    }
}

impl Interpreter<'_> {
    /// Starts to move the data of `values`. All are read before any is written, since a loop may swap them.
    pub(super) fn gather(&mut self, values: &[Value]) {
        for &value in values {
            let datum = self.take(value);
            self.moving.push(datum);
        }
    }

    pub(super) fn scatter(&mut self, values: &[Value]) -> Eval {
        let mut moving = std::mem::take(&mut self.moving);
        let outcome = self.set_all(values, moving.drain(..));
        self.moving = moving;
        outcome
    }

    pub(super) fn open_scope(&mut self) {
        self.scopes.push(self.stack.len());
    }

    pub(super) fn close_scope(&mut self) {
        let height = self.scopes.pop().unwrap_or(self.stack.len());
        self.pop_stack(height);
    }
}

fn unknown_flow() -> Fault {
    Fault::unsupported("it has no evaluator, and its spec does not say where control goes")
}

/// Where `region` starts, if control cannot fall off its end.
pub(super) fn first_op(ir: &Ir, region: Region) -> Eval<Op> {
    let first = region.entry(ir).and_then(|entry| entry.first_op(ir));
    let first = first.filter(|_| region.blocks(ir).all(|block| block.terminator(ir).is_some()));
    first.ok_or_else(|| Fault::unsupported("a block has no terminator"))
}

/// Following the control flow of an op that does more would leave the rest undone.
pub(super) fn check_no_effects(ir: &Ir, op: Op) -> Eval {
    if op.own_effects(ir).is_some_and(|effects| !effects.is_empty()) {
        return Err(Fault::unsupported("it has effects of its own, and no evaluator"));
    }
    Ok(())
}

/// The action of an op whose regions run as its control flow says. `choose` gives the first.
pub(super) fn enter(ir: &Ir, op: Op, choose: Option<Action<RegionPoint>>) -> Eval<Action> {
    if let Some(counting) = loops::Counting::of(ir, op, None)? {
        if choose.is_some() {
            return Err(Fault::unsupported("its evaluator chooses a region, but its bounds already do"));
        }
        return Ok(Box::new(move |m| counting.start(m)));
    }
    let flow = ir.cast::<DynRegionBranchOpInterface>(op).ok_or_else(unknown_flow)?;
    let targets = flow.successor_regions(ir, RegionPoint::Parent);
    // A region that control never enters describes what the op does, which only an evaluator can follow.
    if op.regions(ir).iter().any(|region| !region.is_empty(ir)) && targets.iter().all(|&it| it == RegionPoint::Parent) {
        return Err(unknown_flow());
    }
    let edges = targets.iter().map(|&target| Edge::of(ir, op, None, target)).collect::<Eval<Vec<_>>>()?;
    let Some(choose) = choose else {
        return Ok(decide(ir, op, edges, move |ir, known| sole(&targets, &flow.entry_successor_regions(ir, known))));
    };
    Ok(Box::new(move |m| {
        let target = match choose(m)? {
            RegionPoint::Region(region) if region.is_empty(m.ir) => RegionPoint::Parent,
            target => target,
        };
        let position = sole(&targets, &[target]);
        edges[position.ok_or_else(|| Fault::unsupported("its control flow cannot start where its evaluator chose"))?]
            .follow(m)
    }))
}

/// The position among `targets` of the only one that is `left`.
fn sole(targets: &[RegionPoint], left: &[RegionPoint]) -> Option<usize> {
    let first = left.first().filter(|&first| left.iter().all(|it| it == first))?;
    targets.iter().position(|target| target == first)
}

/// The action of an op that ends a block.
pub(super) fn terminator(m: &Interpreter<'_>, op: Op) -> Eval<Action> {
    let ir = m.ir;
    if !op.successors(ir).is_empty() {
        return branch(ir, op, None);
    }
    let (parent, region) = op.parent_op(ir).zip(op.parent_region(ir)).ok_or_else(unknown_flow)?;
    if m.region == Some(region) {
        // Control ends here, and so returns to the evaluator.
        return Ok(Box::new(|_| Ok(())));
    }
    if !op.regions(ir).is_empty() {
        return Err(unknown_flow());
    }
    if parent.is::<DynCallableOpInterface>(ir) {
        let values = RegionPoint::Parent.forwarded_by(ir, op).ok_or_else(unknown_flow)?;
        return Ok(calls::returning(values.into()));
    }
    if let Some(counting) = loops::Counting::of(ir, parent, Some(op))? {
        return Ok(Box::new(move |m| counting.turn(m)));
    }
    let targets =
        ir.cast::<DynRegionBranchOpInterface>(parent).ok_or_else(unknown_flow)?.successor_regions(ir, region.into());
    let edges = targets.iter().map(|&target| Edge::of(ir, parent, Some(op), target)).collect::<Eval<Vec<_>>>()?;
    Ok(decide(ir, op, edges, move |ir, known| {
        sole(&targets, &ir.cast::<DynRegionBranchTerminatorOpInterface>(op)?.successor_regions(ir, known))
    }))
}

/// The action of a terminator that has successors, among which `choose` picks.
pub(super) fn branch(ir: &Ir, op: Op, choose: Option<Action<usize>>) -> Eval<Action> {
    let edge = |(position, block): (usize, &Block)| {
        let from = ir.cast::<DynBranchOpInterface>(op).map_or(&[][..], |branch| branch.forwarded_values(ir, position));
        let is_complete = from.len() == block.arguments(ir).len() && op.results(ir).is_empty();
        is_complete.then(|| Edge::new(ir, from.into(), block.arguments(ir).into(), block.first_op(ir)))
    };
    let edges: Vec<Edge> =
        op.successors(ir).iter().enumerate().map(edge).collect::<Option<_>>().ok_or_else(unknown_flow)?;
    if let Some(choose) = choose {
        let missing = || Fault::unsupported("its evaluator chose a successor that it lacks");
        return Ok(Box::new(move |m| edges.get(choose(m)?).ok_or_else(missing)?.follow(m)));
    }
    let position_taken = |ir: &Ir, op: Op, known: &[Option<Attr>]| {
        let taken = ir.cast::<DynBranchOpInterface>(op)?.successor_for_operands(ir, known)?;
        op.successors(ir).iter().position(|&block| block == taken)
    };
    if HashSet::<_>::from_iter(op.successors(ir)).len() == edges.len() {
        return Ok(decide(ir, op, edges, move |ir, known| position_taken(ir, op, known)));
    }
    // The interface answers with a block, and one block may be two successors. Those of a copy are distinct.
    Ok(decide(ir, op, edges, move |ir, known| {
        let scratch = &mut ir.scratch();
        let copy = folding::copy(scratch, ir, op, &[], |ty| ty);
        position_taken(scratch, copy, known)
    }))
}

/// Follows the one of `edges` that `ask` names, given those operands of `op` that are known as constants.
fn decide(ir: &Ir, op: Op, edges: Vec<Edge>, ask: impl Fn(&Ir, &[Option<Attr>]) -> Option<usize> + 'static) -> Action {
    if edges.len() == 1 {
        return Box::new(move |m| edges[0].follow(m));
    }
    let operands = op.operands(ir);
    let unknown: List<Option<Attr>> = operands.iter().map(|_| None).collect();
    // Where one truth value decides, both answers are worked out now.
    if let Some(position) = operands.iter().position(|operand| operand.ty(ir) == Type::I1) {
        let (condition, mut known) = (operands[position], unknown.clone());
        let answers = [Attr::FALSE, Attr::TRUE].map(|truth| {
            known[position] = Some(truth);
            ask(ir, &known)
        });
        if let [Some(no), Some(yes)] = answers
            && no != yes
        {
            return Box::new(move |m| edges[if m.get(condition).bool()? { yes } else { no }].follow(m));
        }
    }
    Box::new(move |m| {
        let (ir, mut known) = (m.ir, unknown.clone());
        // A constant is never freed, so no more are made than it takes to decide.
        let position = m.interning(|m| {
            let mut fault = None;
            for (position, &operand) in op.operands(ir).iter().enumerate() {
                match m.get(operand) {
                    Datum::Poison(poison) => fault = fault.or_else(|| Some(Fault::using(*poison))),
                    datum => known[position] = datum.to_attr(ir, operand.ty(ir)),
                }
                if let Some(position) = ask(ir, &known) {
                    return Ok(position);
                }
            }
            ask(ir, &known).ok_or_else(|| fault.unwrap_or_else(unknown_flow))
        })?;
        edges[position].follow(m)
    })
}
