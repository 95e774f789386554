//! Changing an IR on several threads, each of which has a fork of it.
//!
//! A fork is a whole `Ir` with the same handles, so the code that runs on it needs no lock and knows nothing of threads.

use crate::ir::{Edits, Ir};

impl Ir {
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
            edits: self.edits.as_ref().map(|edits| Edits { are_due: edits.are_due, ..Edits::default() }),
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
}
