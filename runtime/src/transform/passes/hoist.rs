//! `--loop-invariant-code-motion`.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::LoopInvariantCodeMotion;
use crate::dialect::Trait;
use crate::interfaces::dominance::Dominance;
use crate::interfaces::effects::Speculatability;
use crate::interfaces::{DynLoopLikeOpInterface, DynRegionBranchOpInterface};
use crate::ir::{InsertionPoint, Ir, Op, Region, Value};
use crate::support::List;
use crate::transform::greedy::SideTable;
use crate::transform::{PassResult, RunPass};

impl RunPass for LoopInvariantCodeMotion {
    fn run(&self, ir: &mut Ir, root: Op) -> PassResult {
        let mut hoister = Hoister::default();
        hoister.nest.push(Level::new(root, List::new()));
        for op in root.walk(ir).skip(1).collect::<Vec<Op>>() {
            hoister.leave_until(ir, op.parent_op(ir).unwrap_or(root));
            if op.regions(ir).is_empty() {
                hoister.place(ir, op, Contents::default());
            } else {
                hoister.enter(ir, op);
            }
        }
        hoister.leave_until(ir, root);
        Ok(())
    }
}

/// Places each op once, after those within it, so that an op is not looked at again for each loop around it.
#[derive(Default)]
struct Hoister {
    /// The ops around the current one, from the root inwards. What stands directly in `nest[n]` has depth `n`.
    nest: Vec<Level>,
    /// The position in `nest` that each op has or had.
    depths: SideTable<usize>,
    dominance: Dominance,
}

struct Level {
    op: Op,
    /// The regions that ops may be moved out of.
    loop_regions: List<Region>,
    /// Whether the loop is known to run its first region at least once.
    is_entered: OnceCell<bool>,
    contents: Contents,
}

/// What is known of some ops, together with all that they hold.
#[derive(Default)]
struct Contents {
    /// The depths at which the values that they use are defined.
    used_depths: BTreeSet<usize>,
    may_trap: bool,
    has_effects: bool,
    may_not_end: bool,
}

impl Level {
    fn new(op: Op, loop_regions: List<Region>) -> Self {
        Self { op, loop_regions, is_entered: OnceCell::new(), contents: Contents::default() }
    }

    /// Whether the loop is sure to run `op`, which follows its contents so far, and does nothing visible before.
    fn reaches(&self, ir: &Ir, op: Op) -> bool {
        let Some(region) = op.parent_region(ir).filter(|region| region.num_blocks(ir) == 1) else { return false };
        let counts = |looping: DynLoopLikeOpInterface| looping.static_trip_count(ir).is_some_and(|turns| turns > 0);
        let enters = |branching: DynRegionBranchOpInterface| {
            let constants: List<_> = self.op.operands(ir).iter().map(|operand| operand.constant(ir)).collect();
            branching.entry_successor_regions(ir, &constants)[..] == [region.into()]
        };
        let is_entered = || ir.cast(self.op).is_some_and(counts) || ir.cast(self.op).is_some_and(enters);
        !(self.contents.has_effects || self.contents.may_not_end)
            && self.loop_regions.first() == Some(&region)
            && *self.is_entered.get_or_init(is_entered)
    }
}

impl Hoister {
    fn enter(&mut self, ir: &Ir, op: Op) {
        let looping = ir.cast::<DynLoopLikeOpInterface>(op).filter(|_| !op.may_be_closed(ir));
        let loop_regions = looping.map(|looping| looping.loop_regions(ir)).unwrap_or_default();
        self.depths.replace(op.index(), self.nest.len());
        self.nest.push(Level::new(op, loop_regions));
    }

    fn leave_until(&mut self, ir: &mut Ir, parent: Op) {
        while let Some(Level { op, contents, .. }) = self.nest.pop_if(|level| level.op != parent) {
            self.place(ir, op, contents);
        }
    }

    fn depth_of(&self, ir: &Ir, value: Value) -> usize {
        value.parent_block(ir).and_then(|block| block.parent_op(ir)).map_or(0, |owner| self.depths.get(owner.index()))
    }

    /// Moves `op` as far out as it may go, and adds it to the contents of the op in which it ends up.
    fn place(&mut self, ir: &mut Ir, op: Op, inner: Contents) {
        let mut depth = self.nest.len() - 1;
        let may_trap = match op.own_speculatability(ir) {
            Speculatability::RecursivelySpeculatable => inner.may_trap,
            own => own == Speculatability::NotSpeculatable,
        };
        let has_effects = op.own_effects(ir).is_none_or(|effects| !effects.is_empty())
            || (inner.has_effects && op.has_trait(ir, Trait::RecursiveMemoryEffects));
        let mut used: List<usize> = inner.used_depths.range(..=depth).copied().collect();
        used.extend(op.operands(ir).iter().map(|&operand| self.depth_of(ir, operand)));
        let least = used.iter().copied().max().unwrap_or(0);
        if !has_effects
            && least < depth
            && let Some(left) = self.outermost_loop_to_leave(ir, op, least, may_trap)
        {
            ir.move_op(op, InsertionPoint::Before(self.nest[left].op));
            depth = left - 1;
        }
        let contents = &mut self.nest[depth].contents;
        contents.used_depths.extend(used.into_iter().filter(|&used| used < depth));
        contents.may_trap |= may_trap;
        contents.has_effects |= has_effects;
        contents.may_not_end |= inner.may_not_end || op.may_loop_for_ever(ir);
    }

    /// The position in the nest of the outermost loop that `op` can leave, whose operands are defined at depth `least`.
    fn outermost_loop_to_leave(&mut self, ir: &Ir, op: Op, least: usize, may_trap: bool) -> Option<usize> {
        let depth = self.nest.len() - 1;
        if self.nest[depth].loop_regions.is_empty() || op.has_trait(ir, Trait::Terminator) || op.is_tied_to_parent(ir) {
            return None;
        }
        if may_trap && (op.is::<DynLoopLikeOpInterface>(ir) || !self.nest[depth].reaches(ir, op)) {
            return None;
        }
        let operands = op.walk(ir).flat_map(|inner| inner.operands(ir)).copied();
        let inputs: List<Value> = operands.filter(|&value| self.depth_of(ir, value) <= depth).collect();
        let can_leave = |&at: &usize| {
            let (level, inner) = (&self.nest[at], self.nest.get(at + 1).map_or(op, |inner| inner.op));
            let is_invariant = |looping: DynLoopLikeOpInterface| {
                inputs.iter().all(|&value| looping.is_defined_outside_of_loop(ir, value))
            };
            inner.parent_region(ir).is_some_and(|region| level.loop_regions.contains(&region))
                && (!may_trap || level.reaches(ir, inner))
                // In an unreachable block, an op may use a value that is defined after the loop.
                && inner.parent_block(ir).is_some_and(|block| self.dominance.is_reachable(ir, block))
                && ir.cast(level.op).is_some_and(is_invariant)
        };
        let outermost = (least + 1..=depth).rev().take_while(can_leave).last()?;
        (outermost..=depth).find(|&at| op.may_stand_in(ir, self.nest[at - 1].op))
    }
}
