//! Which structured ops on buffers must stay in their order.

use hashbrown::HashMap;
use opsmith::{BaseMemRefType, Block, Ir, Op, OpOperand};

use super::alias::{Access, AccessTable, Class, Memories, Memory};
use super::{Declined, DeclinedKind};
use crate::linalg::DynLinalgOp;

/// Why one access must stay after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DependenceKind {
    /// It reads what the other wrote.
    ReadAfterWrite,
    /// It overwrites what the other read.
    WriteAfterRead,
    /// It overwrites what the other wrote.
    WriteAfterWrite,
}

/// Two buffer operands that may alias, of which at least one is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Dependence {
    /// Why they are ordered.
    pub kind: DependenceKind,
    /// The operand of the earlier op.
    pub from: OpOperand,
    /// The operand of the later op.
    pub to: OpOperand,
}

/// The dependences between the structured ops of one block. An input is read; a destination is written, and also read if
/// the body uses its element. A change to the block outdates the graph.
#[derive(Clone, Debug)]
pub struct DependenceGraph {
    dependences: Vec<Dependence>,
}

impl DependenceGraph {
    /// Finds the dependences in `block`, in time proportional to the number of pairs of operands that may alias.
    pub fn new(ir: &Ir, block: Block) -> Self {
        let (mut dependences, mut earlier) = (Vec::new(), Vec::<(OpOperand, Memory, bool, bool)>::new());
        // The positions in `earlier` of the reads, and of the writes, of each class of memory.
        let (mut by_class, mut memories) = (HashMap::<(Class, bool), Vec<usize>>::new(), Memories::default());
        for op in block.ops(ir).filter_map(|op| ir.cast::<DynLinalgOp>(op)) {
            let operands = (0..op.operands(ir).len()).map(|position| OpOperand::new(op, position));
            let own: Vec<_> = (operands.filter(|operand| operand.value(ir).ty(ir).is::<BaseMemRefType>(ir)))
                .map(|it| (it, memories.of(ir, it.value(ir)), op.is_init(ir, it)))
                .map(|(it, memory, writes)| (it, memory, !writes || op.body_reads(ir, it), writes))
                .collect();
            for &(to, memory, reads, writes) in &own {
                let keys = memory.aliased_classes().flat_map(|class| [(class, true), (class, false)]);
                let mut aliases: Vec<usize> = keys
                    .filter(|key| key.1 || writes)
                    .filter_map(|key| by_class.get(&key))
                    .flatten()
                    .copied()
                    .collect();
                aliases.sort();
                let aliases = aliases.into_iter().map(|position| earlier[position]);
                for (from, _, read, written) in aliases.filter(|other| memory.may_alias(other.1)) {
                    let kinds = [
                        (DependenceKind::ReadAfterWrite, written && reads),
                        (DependenceKind::WriteAfterRead, read && writes),
                        (DependenceKind::WriteAfterWrite, written && writes),
                    ];
                    let kinds = kinds.into_iter().filter(|&(_, holds)| holds);
                    dependences.extend(kinds.map(|(kind, _)| Dependence { kind, from, to }));
                }
            }
            for access @ (_, memory, _, writes) in own {
                memory.classes().for_each(|class| by_class.entry((class, writes)).or_default().push(earlier.len()));
                earlier.push(access);
            }
        }
        Self { dependences }
    }

    /// All dependences, in the order of their later ops.
    pub fn all(&self) -> &[Dependence] {
        &self.dependences
    }

    /// The dependences of `op` on earlier ops.
    pub fn of(&self, op: impl Into<Op>) -> impl Iterator<Item = Dependence> {
        let op = op.into();
        self.dependences.iter().copied().filter(move |dependence| dependence.to.owner() == op)
    }

    /// The dependences along which a producer can join its consumer: it writes just the very buffer that the consumer
    /// accesses, and no op between them stands in its way. Whether it can also be tiled with it depends on the tiles.
    pub fn fusable(&self, ir: &Ir) -> impl Iterator<Item = Dependence> {
        self.dependences.iter().copied().filter(move |&Dependence { kind, from, to }| {
            kind != DependenceKind::WriteAfterRead
                && ir.cast::<DynLinalgOp>(from.owner()).is_some_and(|producer| producer.inits(ir) == [to.value(ir)])
                && check_sinking(ir, from.owner(), to.owner()).is_ok()
        })
    }
}

/// Checks that `op` may move down to just before `target`.
pub(super) fn check_sinking(ir: &Ir, op: Op, target: Op) -> Result<(), Declined> {
    DeclinedKind::Hazard
        .require(op.is_before(ir, target), "the producer does not come before its consumer in one block")?;
    DeclinedKind::Hazard.require(op.effects(ir).is_some(), "the producer may do anything to memory")?;
    let (mut own, mut memories) = (AccessTable::default(), Memories::default());
    memories.accesses_of(ir, op).into_iter().for_each(|access| own.insert(access, 0));
    let between = std::iter::successors(op.next_op(ir), |op| op.next_op(ir)).take_while(|&other| other != target);
    let conflicts = |access: Access| own.first_conflict(access).is_some();
    let is_in_the_way = |other: &Op| memories.accesses_of(ir, *other).into_iter().any(conflicts);
    match between.into_iter().find(is_in_the_way) {
        Some(other) => Err(DeclinedKind::Hazard
            .error(format!("'{}' may depend on the producer, and stands before its consumer", other.name(ir)))),
        None => Ok(()),
    }
}
