//! Working on sibling ops in forks, and noticing when their order matters.

use std::iter::successors;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::dialect::Trait;
use crate::ir::{Block, Counts, Ir, Op, Totals, runs, share};

/// A fork copies the pages that it writes. Joining after each batch of ops keeps most pages from being held twice.
const MOST_BATCHES: usize = 8;
const FEWEST_OPS_IN_BATCH: usize = 32_768;

/// What a fork does, besides its edits, while it works on some of the ops within `parent`.
pub(super) struct Turn {
    /// The op whose turn it is.
    op: Op,
    parent: Op,
    /// The block of `parent` that holds the ops.
    block: Block,
    depends_on_order: AtomicBool,
    pub counts: Vec<(Totals, Counts)>,
}

impl Ir {
    /// Does `work` on each of `ops`, which are isolated from above and have one parent, on several threads if that pays.
    /// The results, and what `work` [emits](Self::emit), come in the order of `ops`.
    ///
    /// Work that changes anything outside its op, walks to or looks up another of `ops`, or declares a resource depends on
    /// its order. So it is dropped, and done again on one thread.
    pub(crate) fn map_isolated<T: Send>(&mut self, ops: &[Op], work: impl Fn(&mut Ir, Op) -> T + Sync) -> Vec<T> {
        let mut results = Vec::with_capacity(ops.len());
        // Making forks takes time for each page of the IR, however few of them the ops are in.
        let threads = self.threads_for(ops, self.op_capacity() / 64);
        if threads > 1 && ops.iter().all(|op| op.stands_alone(self)) {
            let batches = (self.op_capacity() / FEWEST_OPS_IN_BATCH).clamp(1, MOST_BATCHES);
            for batch in ops.chunks(ops.len().div_ceil(batches).max(8 * threads)) {
                let Some(done) = self.map_on_forks(batch, threads, &work) else { break };
                results.extend(done);
            }
        }
        results.extend(ops[results.len()..].iter().map(|&op| work(self, op)));
        results
    }

    fn map_on_forks<T: Send>(
        &mut self,
        ops: &[Op],
        threads: usize,
        work: &(dyn Fn(&mut Ir, Op) -> T + Sync),
    ) -> Option<Vec<T>> {
        let block = ops[0].parent_block(self).filter(|&it| ops.iter().all(|op| op.parent_block(self) == Some(it)))?;
        let (runs, parent, resources) = (runs(ops, threads), block.parent_op(self)?, self.resources.saved());
        let done = self.with_forks(threads.min(runs.len()), |origin, forks| {
            for fork in &mut *forks {
                let turn = Turn { op: parent, parent, block, depends_on_order: false.into(), counts: Vec::new() };
                fork.turn = Some(Box::new(turn));
            }
            let done = share(forks, runs.len(), &|fork, run| {
                let results: Vec<T> = runs[run].iter().map_while(|&op| fork.take_turn(op, work)).collect();
                (results, std::mem::take(&mut fork.report))
            });
            let turns = Vec::from_iter(forks.iter_mut().filter_map(|fork| fork.turn.take()));
            let depends_on_order = turns.iter().any(|turn| turn.depends_on_order.load(Ordering::Relaxed));
            (!depends_on_order && !origin.resources.has_more_than(&resources)).then_some((done, turns))
        });
        let Some((done, turns)) = done else {
            self.resources.restore(resources);
            return None;
        };
        turns.into_iter().flat_map(|turn| turn.counts).for_each(|(totals, it)| self.add_to_totals(&totals, it));
        let (results, reports): (Vec<_>, Vec<_>) = done.into_iter().unzip();
        reports.into_iter().for_each(|report| self.report.append(report));
        Some(results.into_iter().flatten().collect())
    }

    /// Gives `None` once the work of this fork is sure to be dropped.
    fn take_turn<T>(&mut self, op: Op, work: &dyn Fn(&mut Ir, Op) -> T) -> Option<T> {
        let turn = self.turn.as_mut().filter(|turn| !turn.depends_on_order.load(Ordering::Relaxed))?;
        turn.op = op;
        self.edits.get_or_insert_default().latest = None;
        let result = work(self, op);
        if !(op.is_live(self) && op.stands_alone(self)) {
            self.depend_on_order();
        }
        Some(result)
    }

    /// Has the work of this fork, if it is one, dropped and done again on one thread.
    #[cold]
    pub(crate) fn depend_on_order(&self) {
        if let Some(turn) = &self.turn {
            turn.depends_on_order.store(true, Ordering::Relaxed);
        }
    }

    /// Says what a lookup in `table` found. Another turn may have changed an isolated op, or given one the name.
    pub(crate) fn note_lookup(&self, table: Op, found: Option<Op>) {
        if self.turn.as_ref().is_some_and(|it| it.parent == table)
            && found.is_none_or(|symbol| symbol.has_trait(self, Trait::IsolatedFromAbove))
        {
            self.depend_on_order();
        }
    }

    /// Says that the ops of `block` are being walked, which may lead to one that has another turn.
    #[inline]
    pub(super) fn note_walk(&self, block: Option<Block>) {
        if self.turn.as_ref().is_some_and(|turn| block == Some(turn.block)) {
            self.depend_on_order();
        }
    }

    /// The ops of `block`, for an index whose user [notes each lookup](Self::note_lookup) instead of the walk.
    pub(crate) fn ops_to_index(&self, block: Block) -> impl Iterator<Item = Op> {
        successors(self.blocks[block].first, |&op| self.ops[op].next)
    }

    pub(super) fn has_turn(&self, op: Op) -> bool {
        self.turn.as_ref().is_some_and(|turn| turn.op == op)
    }

    /// Says that `op` changes, or something within it. A fork may change the op whose turn it is, and loose ones.
    pub(super) fn note_edit(&self, op: Op) {
        if let Some(turn) = self.turn.as_ref().filter(|turn| !turn.op.contains(self, op))
            && op.ancestors(self).last().unwrap_or(op).contains(self, turn.parent)
        {
            self.depend_on_order();
        }
    }
}
