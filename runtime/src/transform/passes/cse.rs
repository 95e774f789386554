//! `--cse`.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashSet, HashTable};

use super::Cse;
use crate::context::Location;
use crate::dialect::{EffectKind, Trait};
use crate::interfaces::dominance::DominatorTree;
use crate::ir::{Block, Ir, Op, Region, Values};
use crate::transform::greedy::Signature;
use crate::transform::{PassResult, RunPass};

impl RunPass for Cse {
    fn run(&self, ir: &mut Ir, op: Op) -> PassResult {
        ir.run_on_functions(op, merge_within)
    }
}

fn merge_within(ir: &mut Ir, op: Op) -> PassResult {
    let mut merger = Merger { unmatched: unmatched_nests(ir, op), ..Merger::default() };
    merger.push_regions(ir, op, 0);
    while let Some(task) = merger.tasks.pop() {
        merger.perform(ir, task);
    }
    // Erasing comes last, as in MLIR, so an op that only a dead op uses stays until the next run.
    for op in merger.redundant {
        ir.erase_op(op);
    }
    Ok(())
}

/// The ops within `root` that hold a different number of ops than every other does, and so equal no other. They are
/// skipped, since computing the signature of each level of a deep nest would take quadratic time.
fn unmatched_nests(ir: &Ir, root: Op) -> HashSet<Op> {
    let (mut sizes, mut only_of_size) = (HashMap::<Op, usize>::new(), HashMap::new());
    for op in root.walk_post_order(ir).filter(|op| !op.regions(ir).is_empty()) {
        let own = op.regions(ir).iter().flat_map(|region| region.ops(ir)).count();
        let size = own + sizes.remove(&op).unwrap_or(0);
        if let Some(parent) = op.parent_op(ir) {
            *sizes.entry(parent).or_default() += size;
        }
        only_of_size.entry(size).and_modify(|only| *only = None).or_insert(Some(op));
    }
    only_of_size.into_values().flatten().collect()
}

/// Only ops of one epoch are merged. An isolated op starts a new epoch for all ops. A write, or the start of a block,
/// starts one for the ops that read memory.
type Epoch = u32;

enum Task {
    Region(Region, Epoch),
    /// Visit a block. At that time, exactly the ops of its dominators are known.
    Block(Block, Epoch),
    /// Go on with an op whose regions have been visited.
    Resume(Op, Place),
    /// Forget the ops since the matching task opened its scope.
    CloseScope,
}

#[derive(Clone, Copy)]
struct Place {
    epoch: Epoch,
    /// The epoch of the reads since the last write in this block, if there are any.
    read_epoch: Option<Epoch>,
}

#[derive(Clone, Copy)]
struct Known {
    hash: u64,
    op: Op,
    epoch: Epoch,
}

#[derive(Default)]
struct Merger {
    tasks: Vec<Task>,
    known: HashTable<Known>,
    /// The contents of `known`, oldest first, and where each open scope starts in that.
    log: Vec<Known>,
    scopes: Vec<usize>,
    last_epoch: Epoch,
    hasher: DefaultHashBuilder,
    signatures: [Signature; 2],
    unmatched: HashSet<Op>,
    /// Each op comes after those within it.
    redundant: Vec<Op>,
}

impl Merger {
    fn perform(&mut self, ir: &mut Ir, task: Task) {
        match task {
            Task::Region(region, epoch) => self.push_blocks(ir, region, epoch),
            Task::Block(block, epoch) => {
                self.scopes.push(self.log.len());
                self.visit_from(ir, block.first_op(ir), Place { epoch, read_epoch: None });
            }
            Task::Resume(op, mut place) => {
                self.visit(ir, op, &mut place);
                self.visit_from(ir, op.next_op(ir), place);
            }
            Task::CloseScope => {
                for old in self.log.drain(self.scopes.pop().unwrap_or_default()..) {
                    if let Ok(entry) = self.known.find_entry(old.hash, |known| known.op == old.op) {
                        entry.remove();
                    }
                }
            }
        }
    }

    fn push_regions(&mut self, ir: &Ir, op: Op, epoch: Epoch) {
        self.tasks.extend(op.regions(ir).iter().rev().map(|&region| Task::Region(region, epoch)));
    }

    fn push_blocks(&mut self, ir: &Ir, region: Region, epoch: Epoch) {
        if region.num_blocks(ir) <= 1 {
            let tasks = region.entry(ir).map(|block| [Task::CloseScope, Task::Block(block, epoch)]);
            return self.tasks.extend(tasks.into_iter().flatten());
        }
        let tree = DominatorTree::new(ir, region);
        let (start, mut open) = (self.tasks.len(), Vec::new());
        for block in tree.preorder() {
            while open.pop_if(|outer| !tree.dominates(*outer, block)).is_some() {
                self.tasks.push(Task::CloseScope);
            }
            open.push(block);
            self.tasks.push(Task::Block(block, epoch));
        }
        self.tasks.extend(open.iter().map(|_| Task::CloseScope));
        self.tasks[start..].reverse();
    }

    /// Visits the ops from `next` on, as far as one that has regions.
    fn visit_from(&mut self, ir: &mut Ir, mut next: Option<Op>, mut place: Place) {
        while let Some(op) = next {
            if !op.regions(ir).is_empty() {
                self.tasks.push(Task::Resume(op, place));
                let epoch = if op.may_be_closed(ir) { self.new_epoch() } else { place.epoch };
                return self.push_regions(ir, op, epoch);
            }
            self.visit(ir, op, &mut place);
            next = op.next_op(ir);
        }
    }

    fn visit(&mut self, ir: &mut Ir, op: Op, place: &mut Place) {
        let mut reads = false;
        let at_most_reads = op.all_effects(ir, |_, effect| {
            reads = true;
            effect.kind() == EffectKind::Read
        });
        if !at_most_reads && place.read_epoch.is_some() && op.may_have_effect(ir, EffectKind::Write) {
            place.read_epoch = None;
        }
        if op.is_trivially_dead(ir) {
            ir.count(Cse::ERASED, 1);
            return self.redundant.push(op);
        }
        let is_fixed = op.has_trait(ir, Trait::Terminator) || op.has_trait(ir, Trait::Symbol);
        // As in MLIR, an op is not merged if the ops in its regions read memory.
        let reads_within = reads && op.has_trait(ir, Trait::RecursiveMemoryEffects);
        let regions = op.regions(ir);
        let is_unique =
            !regions.is_empty() && (self.unmatched.contains(&op) || regions.iter().any(|it| it.num_blocks(ir) > 1));
        if is_fixed || !at_most_reads || reads_within || is_unique {
            return;
        }
        let epoch = if reads { *place.read_epoch.get_or_insert_with(|| self.new_epoch()) } else { place.epoch };
        let [own, other] = &mut self.signatures;
        let signature = own.of(ir, op);
        let hash = self.hasher.hash_one((epoch, signature));
        let is_equal =
            |known: &Known| known.hash == hash && known.epoch == epoch && other.of(ir, known.op) == signature;
        if let Some(&Known { op: first, .. }) = self.known.find(hash, is_equal) {
            for (old, new) in Values::from(op.results(ir)).into_iter().zip(Values::from(first.results(ir))) {
                ir.replace_all_uses(old, new);
            }
            if first.loc(ir) == Location::UNKNOWN {
                ir.set_loc(first, op.loc(ir));
            }
            ir.count(Cse::MERGED, 1);
            return self.redundant.push(op);
        }
        self.known.insert_unique(hash, Known { hash, op, epoch }, |known| known.hash);
        self.log.push(Known { hash, op, epoch });
    }

    fn new_epoch(&mut self) -> Epoch {
        self.last_epoch += 1;
        self.last_epoch
    }
}
