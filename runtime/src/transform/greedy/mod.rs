//! The greedy driver: folds and rewrites until nothing changes.
//!
//! It works in rounds, in MLIR's order so that both arrive at the same text. A round erases unreachable blocks, gathers
//! the constants, visits every op and then each that a change touches, and erases dead code.

mod block_arguments;
mod budget;
mod constants;
mod dead_code;
mod merge_blocks;
mod reachability;
mod side_table;
mod signature;
mod worklist;

use hashbrown::HashSet;

pub(crate) use self::budget::Budget;
pub(crate) use self::constants::Constants;
pub(crate) use self::side_table::SideTable;
pub(crate) use self::signature::Signature;

use self::dead_code::erase_dead_code;
use self::merge_blocks::{drop_uniform_arguments, merge_equal_blocks};
use self::reachability::Reachability;
use self::worklist::Worklist;
use crate::context::dense_bytes;
use crate::dialect::Trait;
use crate::ir::{Change, Ir, Op, Region};
use crate::support::List;
use crate::transform::Patterns;

/// How [`Ir::apply_patterns_with`] works. The defaults are those of `--canonicalize`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct GreedyOptions {
    top_down: bool,
    fold: bool,
    simplify_regions: bool,
    merge_blocks: bool,
    max_iterations: usize,
    max_rewrites: Option<usize>,
    /// How many runs share the part of the limits that does not grow with the ops.
    pub(crate) shares: usize,
    /// What is left of the limits, if earlier runs have used a part.
    pub(crate) budget: Option<Budget>,
}

impl Default for GreedyOptions {
    fn default() -> Self {
        Self {
            top_down: true,
            fold: true,
            simplify_regions: true,
            merge_blocks: false,
            max_iterations: 10,
            max_rewrites: None,
            shares: 1,
            budget: None,
        }
    }
}

impl GreedyOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether a round starts with the first op, as by default, or with the last.
    pub fn top_down(self, top_down: bool) -> Self {
        Self { top_down, ..self }
    }

    /// Whether ops are folded and equal constants merged, as by default.
    pub fn fold(self, fold: bool) -> Self {
        Self { fold, ..self }
    }

    /// Whether dead block arguments, and dead ops that use each other, are erased, as by default.
    pub fn simplify_regions(self, simplify_regions: bool) -> Self {
        Self { simplify_regions, ..self }
    }

    /// Whether simplifying regions also merges equal blocks and drops the block arguments that always receive the same
    /// value. It does not by default.
    pub fn merge_blocks(self, merge_blocks: bool) -> Self {
        Self { merge_blocks, ..self }
    }

    /// The most rounds over each region; 10 by default.
    pub fn max_iterations(self, max_iterations: usize) -> Self {
        Self { max_iterations, ..self }
    }

    /// The most folds, rewrites and erasures in each region; by default 10,000 and 32 for each op.
    ///
    /// Whatever this is, a run ends once it has computed 64 MiB of constants plus 16 times those that it was given.
    pub fn max_rewrites(self, max_rewrites: usize) -> Self {
        Self { max_rewrites: Some(max_rewrites), ..self }
    }
}

/// How a run of the greedy driver ended. The IR is valid either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GreedyOutcome {
    /// Whether anything was folded, rewritten or erased.
    pub changed: bool,
    /// Whether nothing was left to do, rather than a limit reached.
    pub converged: bool,
    /// Whether that limit was the one on rewrites or on constants.
    pub(crate) is_spent: bool,
    pub(crate) left: Budget,
}

impl Ir {
    /// Folds the ops within `op`, applies `patterns` to them and erases what is dead, until nothing changes.
    pub fn apply_patterns(&mut self, op: impl Into<Op>, patterns: &Patterns) -> GreedyOutcome {
        self.apply_patterns_with(op, patterns, GreedyOptions::new())
    }

    /// As [`apply_patterns`](Self::apply_patterns), with other options.
    pub fn apply_patterns_with(
        &mut self,
        op: impl Into<Op>,
        patterns: &Patterns,
        options: GreedyOptions,
    ) -> GreedyOutcome {
        // These patterns are no part of a conversion, even if one of its own calls this.
        #[cfg(feature = "convert")]
        let conversion = self.rewriting.conversion.take();
        let mut outcome = GreedyOutcome { changed: false, converged: true, is_spent: false, left: Budget::default() };
        for scope in List::from(op.into().regions(self)) {
            let mut budget = options.budget;
            let mut converged = false;
            for _ in 0..options.max_iterations {
                let mut round = Round::new(self, scope, patterns, options);
                converged = !round.run(&mut budget);
                outcome.changed |= !converged;
                let is_spent = budget.is_some_and(Budget::is_spent);
                if converged || is_spent {
                    converged &= !is_spent;
                    outcome.is_spent |= is_spent;
                    break;
                }
            }
            outcome.converged &= converged;
            outcome.left = outcome.left.plus(budget.unwrap_or_default());
        }
        #[cfg(feature = "convert")]
        (self.rewriting.conversion = conversion);
        outcome
    }
}

struct Round<'a> {
    ir: &'a mut Ir,
    scope: Region,
    patterns: &'a Patterns,
    options: GreedyOptions,
    worklist: Worklist,
    reachability: Reachability,
    /// The ops of graph regions that may depend on their own results, and their users. No pattern expects that.
    cyclic: HashSet<Op>,
    /// What the last edit changed.
    changes: Vec<Change>,
}

impl<'a> Round<'a> {
    fn new(ir: &'a mut Ir, scope: Region, patterns: &'a Patterns, options: GreedyOptions) -> Self {
        let (worklist, reachability) = (Worklist::new(scope), Reachability::default());
        Self { ir, scope, patterns, options, worklist, reachability, cyclic: HashSet::new(), changes: Vec::new() }
    }

    /// Says whether anything changed.
    fn run(&mut self, budget: &mut Option<Budget>) -> bool {
        let mut survey = self.survey();
        let mut changed = false;
        for &region in &survey.branching_regions {
            changed |= region.is_live(self.ir) && self.reachability.erase_unreachable(self.ir, region);
        }
        if !self.options.top_down {
            survey.ops = self.scope.ops(self.ir).flat_map(|op| op.walk_post_order(self.ir)).collect();
        }
        let budget = budget.get_or_insert_with(|| {
            let mut budget = Budget::new(self.ir, &survey.ops, self.options.shares);
            budget.rewrites = self.options.max_rewrites.unwrap_or(budget.rewrites);
            budget
        });
        let mut counted = dense_bytes();
        self.seed(survey.ops);
        while !budget.is_spent()
            && let Some(op) = self.worklist.pop(self.ir)
        {
            if op.parent_block(self.ir).is_none() || self.reachability.may_be_unreachable(self.ir, op) {
                continue;
            }
            if op.is_trivially_dead(self.ir) {
                self.edit(|ir| ir.erase_op(op));
            } else if self.cyclic.contains(&op) || !(self.fold(op) || self.rewrite(op)) {
                continue;
            }
            changed = true;
            budget.charge(&mut counted);
        }
        // Without branches or cycles, the worklist finds whatever is dead.
        let may_hide_dead_code = !survey.branching_regions.is_empty() || !self.cyclic.is_empty();
        if self.options.simplify_regions && may_hide_dead_code {
            let mut reachability = Reachability::default();
            for &region in &survey.branching_regions {
                changed |= region.is_live(self.ir) && reachability.erase_unreachable(self.ir, region);
            }
            changed |= erase_dead_code(self.ir, self.scope);
            for &region in &survey.branching_regions {
                if self.options.merge_blocks && region.is_live(self.ir) {
                    changed |= merge_equal_blocks(self.ir, region);
                    changed |= drop_uniform_arguments(self.ir, region);
                }
            }
        }
        changed
    }

    fn survey(&mut self) -> Survey {
        let ir = &*self.ir;
        let mut survey = Survey::default();
        let mut graphs = Vec::new();
        let mut look_at = |region: Region| match region.num_blocks(ir) {
            0 => {}
            1 => graphs.extend(region.is_graph(ir).then_some(region)),
            _ => survey.branching_regions.push(region),
        };
        look_at(self.scope);
        for op in self.scope.walk(ir) {
            survey.ops.push(op);
            op.regions(ir).iter().copied().for_each(&mut look_at);
        }
        let mut pending: Vec<Op> =
            graphs.iter().flat_map(|graph| graph.ops(ir)).filter(|&op| is_used_early(ir, op)).collect();
        while let Some(op) = pending.pop() {
            if self.cyclic.insert(op) {
                pending.extend(op.results(ir).iter().flat_map(|result| result.users(ir)));
            }
        }
        survey
    }

    /// Fills the worklist, and gathers the constants on the way.
    ///
    /// An op with several blocks in a region may be inlined, which splits the block around it. Such ops are visited
    /// after the others and last first, so that no op is moved twice.
    fn seed(&mut self, ops: Vec<Op>) {
        let (mut constants, mut waiting) = (Constants::default(), Vec::new());
        for op in ops {
            if !op.is_live(self.ir) {
                continue;
            }
            let is_constant = self.options.fold && op.has_trait(self.ir, Trait::ConstantLike);
            match is_constant.then(|| constants.unique(self.ir, self.scope, op)).flatten() {
                Some(first) => self.edit(|ir| ir.replace_op_with(op, first)),
                None if self.options.top_down && has_branches(self.ir, op) => waiting.push(op),
                None => self.worklist.push(op),
            }
        }
        if self.options.top_down {
            waiting.into_iter().rev().for_each(|op| self.worklist.push(op));
            self.worklist.reverse();
        }
    }

    fn fold(&mut self, op: Op) -> bool {
        self.options.fold && !op.has_trait(self.ir, Trait::ConstantLike) && self.attempt(|ir| ir.replace_by_fold(op))
    }

    fn rewrite(&mut self, op: Op) -> bool {
        let mut candidates = self.patterns.candidates(self.ir, op);
        candidates.any(|pattern| self.attempt(|ir| pattern.apply(ir, op)) || !op.is_live(self.ir))
    }

    /// Runs `edit`, and says whether it succeeded and changed something. If so, the changes are followed up.
    #[inline]
    fn attempt(&mut self, edit: impl FnOnce(&mut Ir) -> Option<()>) -> bool {
        let succeeded = self.ir.track_changes_in(&mut self.changes, edit).is_some();
        for &change in &self.changes {
            match change {
                Change::LostPredecessor(block) => self.reachability.lose_predecessor(self.ir, block),
                // The ops that a failed pattern built are erased. That does not count as a change, or the pattern would
                // run again.
                Change::Inserted(op) if !succeeded && op.is_live(self.ir) => self.worklist.push(op),
                Change::Modified(_) | Change::LostUse(_) if !succeeded => {}
                _ => self.worklist.follow(self.ir, change),
            }
        }
        succeeded && !self.changes.is_empty()
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Ir)) {
        self.attempt(|ir| {
            edit(ir);
            Some(())
        });
    }
}

#[derive(Default)]
struct Survey {
    /// Each op comes before those that it holds.
    ops: Vec<Op>,
    /// The regions of several blocks, outermost first.
    branching_regions: Vec<Region>,
}

fn has_branches(ir: &Ir, op: Op) -> bool {
    op.regions(ir).iter().any(|region| region.num_blocks(ir) > 1)
}

/// Whether `op`, in a graph region, has operands and a use that does not come after it. Every cycle has such an op.
pub(crate) fn is_used_early(ir: &Ir, op: Op) -> bool {
    let comes_after = |user: Op| std::iter::once(user).chain(user.ancestors(ir)).any(|outer| op.is_before(ir, outer));
    let has_inputs = !op.operands(ir).is_empty() || !op.regions(ir).is_empty();
    has_inputs && !op.results(ir).iter().flat_map(|result| result.users(ir)).all(comes_after)
}
