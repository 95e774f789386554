//! Writes runs of ops into buffers of their own, on all cores.
//!
//! What depends on the rest of the file is a marker in the buffer, so the text is the same however the ops are divided.

use super::OpPrinter;
use super::numbering::Numbering;
use crate::dialect::Trait;
use crate::ir::{Block, Op, Region, runs, share};
use crate::text::print::printer::Caches;

/// What one thread keeps from run to run.
struct Worker<'a> {
    caches: Option<Box<Caches>>,
    /// Present if the values within the ops have no names yet.
    numbering: Option<Numbering<'a>>,
    is_cut_off: bool,
}

impl OpPrinter<'_> {
    /// Whether `block` has many ops, or ops that are likely to be large.
    pub(super) fn is_worth_sharing(&self, block: Block) -> bool {
        const MANY_OPS: usize = 4096;
        let ir = self.ir;
        block.parent_op(ir).is_some_and(|op| op.has_trait(ir, Trait::SymbolTable))
            || block.ops(ir).nth(MANY_OPS).is_some()
    }

    /// Writes `ops`, which are in `region`.
    #[inline(never)]
    pub(super) fn ops_in_runs(&mut self, region: Region, ops: &[Op]) {
        let (threads, is_unnamed) = (self.ir.threads_for(ops, 0), self.names.unnamed.contains(&region));
        if threads == 1 && !is_unnamed {
            return ops.iter().for_each(|&op| _ = self.newline().op(op));
        }
        let mut worker = || Worker {
            caches: Some(self.printer.caches.take().unwrap_or_default()),
            numbering: is_unnamed.then(|| Numbering::new(self.ir, false, false)),
            is_cut_off: false,
        };
        let (mut workers, runs) = (Vec::from_iter((0..threads).map(|_| worker())), runs(ops, threads));
        let buffers = share(&mut workers, runs.len(), &|worker, run| self.run(worker, runs[run]));
        buffers.into_iter().for_each(|buffer| self.printer.append(buffer));
        self.is_cut_off |= workers.iter().any(|worker| worker.is_cut_off);
        self.printer.caches = workers.swap_remove(0).caches;
    }

    fn run(&self, worker: &mut Worker<'_>, ops: &[Op]) -> Vec<u8> {
        let mut buffer = Vec::new();
        for ops in ops.chunks(if worker.numbering.is_some() { 1 } else { ops.len() }) {
            let names = worker.numbering.as_mut().map_or(self.names, |numbering| numbering.name(ops[0]));
            let printer = self.printer.fork(buffer, worker.caches.take());
            let mut fork = OpPrinter { printer, names, may_fork: false, ..*self };
            ops.iter().for_each(|&op| _ = fork.newline().op(op));
            worker.is_cut_off |= fork.is_cut_off;
            (buffer, worker.caches) = (fork.printer.buffer, fork.printer.caches);
        }
        buffer
    }
}
