//! Changing an IR on several threads, each of which has a fork of it.
//!
//! A fork is a whole `Ir` with the same handles, so the code that runs on it needs no lock and knows nothing of threads.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::ir::{Counts, Edits, Ir, Op, Totals, runs, share};

/// A fork copies the pages that it writes. Joining after each batch of ops keeps most pages from being held twice.
const MOST_BATCHES: usize = 8;
const FEWEST_OPS_IN_BATCH: usize = 32_768;

/// What a fork does, besides its edits, while it works on some of the ops within `parent`.
pub(super) struct Turn {
    parent: Op,
    depends_on_order: AtomicBool,
    pub counts: Vec<(Totals, Counts)>,
}

impl Ir {
    /// Says that `symbol` was looked up in `table`. What a pass then finds in it depends on whose turn came first.
    pub(crate) fn note_lookup(&self, table: Op, symbol: Op) {
        if self.turn.as_ref().is_some_and(|turn| turn.parent == table) && symbol.has_regions(self) {
            self.depend_on_order();
        }
    }

    /// Has the work of this fork, if it is one, dropped and done again on one thread.
    pub(crate) fn depend_on_order(&self) {
        if let Some(turn) = &self.turn {
            turn.depends_on_order.store(true, Ordering::Relaxed);
        }
    }

    /// Gives `work` this many forks, and then takes on their changes. If it returns `None`, or two forks disagree about
    /// something, the IR stays as it was.
    pub(crate) fn with_forks<T>(&mut self, count: usize, work: impl FnOnce(&Ir, &mut [Ir]) -> Option<T>) -> Option<T> {
        // A journal has the changes in order, and those of forks have none.
        if !cfg!(feature = "threads") || self.journal.is_some() {
            return None;
        }
        let mut forks: Vec<Ir> = (1..=count).rev().map(|forks_left| self.fork(forks_left)).collect();
        let result = work(self, &mut forks)?;
        self.join(forks).map(|()| result)
    }

    fn fork(&mut self, forks_left: usize) -> Self {
        Self {
            context: self.shared_context(),
            ops: self.ops.fork(forks_left),
            values: self.values.fork(forks_left),
            blocks: self.blocks.fork(forks_left),
            regions: self.regions.fork(forks_left),
            operands: self.operands.fork(forks_left),
            successors: self.successors.fork(forks_left),
            results: self.results.fork(forks_left),
            slots: self.slots.fork(forks_left),
            op_regions: self.op_regions.fork(forks_left),
            rewriting: self.rewriting.fork(),
            journal: None,
            edits: self.edits.as_ref().map(|_| Edits::default()),
            is_threaded: false,
            turn: None,
            valid_signatures: Box::new(Vec::from_iter(self.valid_signatures().pop()).into()),
            report: Default::default(),
        }
    }

    fn join(&mut self, forks: Vec<Self>) -> Option<()> {
        forks.iter().for_each(|fork| self.valid_signatures().append(&mut fork.valid_signatures()));
        macro_rules! join {
            ($($table:ident)*) => {{
                let ($($table,)* edits): ($(join!(@list $table),)* Vec<Option<Edits>>) =
                    forks.into_iter().map(|fork| ($(fork.$table,)* fork.edits)).collect();
                ($(self.$table,)*) = ($(self.$table.joined($table)?,)*);
                edits
            }};
            (@list $table:ident) => { Vec<_> };
        }
        let edits = join!(ops values blocks regions operands successors results slots op_regions);
        edits.into_iter().flatten().for_each(|edits| self.hand_on(edits));
        Some(())
    }

    /// Does `work` on each of `ops`, which are isolated from above and have one parent, on several threads if that pays.
    /// The results, and what `work` [emits](Self::emit), come in the order of `ops`.
    ///
    /// Work that changes the ops around those, looks one of them up or declares a resource depends on its order. So it is
    /// dropped, and done again on one thread.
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
        let (runs, parent, resources) = (runs(ops, threads), ops[0].parent_op(self)?, self.resources.saved());
        let done = self.with_forks(threads.min(runs.len()), |origin, forks| {
            for fork in &mut *forks {
                fork.turn = Some(Box::new(Turn { parent, depends_on_order: false.into(), counts: Vec::new() }));
            }
            let done = share(forks, runs.len(), &|fork, run| {
                let results: Vec<T> = runs[run].iter().map(|&op| work(fork, op)).collect();
                (results, std::mem::take(&mut fork.report))
            });
            let is_enclosed = |fork: &Ir| surroundings(fork, parent).eq(surroundings(origin, parent));
            let stand_alone = |fork: &Ir| ops.iter().all(|op| op.stands_alone(fork));
            let turns = Vec::from_iter(forks.iter_mut().filter_map(|fork| fork.turn.take()));
            let is_orderless = forks.iter().all(|fork| is_enclosed(fork) && stand_alone(fork))
                && !turns.iter().any(|turn| turn.depends_on_order.load(Ordering::Relaxed));
            (is_orderless && !origin.resources.has_more_than(&resources)).then_some((done, turns))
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
}

/// The ops directly within `parent` and within each op around it.
fn surroundings(ir: &Ir, parent: Op) -> impl Iterator<Item = Op> {
    let outward = std::iter::once(parent).chain(parent.ancestors(ir));
    outward.flat_map(|op| op.regions(ir)).flat_map(|region| region.ops(ir))
}
