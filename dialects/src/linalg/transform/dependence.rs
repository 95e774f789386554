//! Which structured ops on buffers must stay in their order.

use std::collections::HashMap;

use opsmith::interfaces::{DynFunctionOpInterface, DynViewLikeOpInterface};
use opsmith::{BaseMemRefType, Block, Effect, EffectKind, Ir, Op, OpOperand, Value, ValueDef};

use super::Declined;
use crate::linalg::DynLinalgOp;

/// The buffer that `value` is a view of.
fn viewed_buffer(ir: &Ir, mut value: Value) -> Value {
    // Outside a graph region, views cannot form a ring.
    while let Some(view) = value.defined_by::<DynViewLikeOpInterface>(ir)
        && value.position(ir) == 0
        && !value.parent_region(ir).is_some_and(|region| region.is_graph(ir))
        && view.view_source(ir) != value
    {
        value = view.view_source(ir);
    }
    value
}

/// Whether `buffer` is a function's argument or freshly allocated.
fn has_own_memory(ir: &Ir, buffer: Value) -> bool {
    match buffer.def(ir) {
        ValueDef::Argument(block, _) => {
            block.is_entry(ir) && block.parent_op(ir).is_some_and(|op| op.is::<DynFunctionOpInterface>(ir))
        }
        ValueDef::Result(op, _) => op.own_effects(ir).is_some_and(|effects| {
            effects.iter().any(|effect| effect.kind() == EffectKind::Allocate && effect.value() == Some(buffer))
        }),
    }
}

/// The allocation or function argument that `buffer` is a view of, if that is known.
fn memory_of(ir: &Ir, buffer: Value) -> Option<Value> {
    Some(viewed_buffer(ir, buffer)).filter(|&buffer| has_own_memory(ir, buffer))
}

/// Whether two buffers may share an element. They do not if they are views of different allocations or function
/// arguments: distinct arguments are taken not to alias.
pub fn may_alias(ir: &Ir, a: Value, b: Value) -> bool {
    memory_of(ir, a).zip(memory_of(ir, b)).is_none_or(|(a, b)| a == b)
}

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
        let (mut dependences, mut earlier) = (Vec::new(), Vec::<(OpOperand, bool, bool)>::new());
        // The positions in `earlier` of the accesses to each piece of memory, and to memory that is not known.
        let mut by_memory = HashMap::<Option<Value>, Vec<usize>>::new();
        for op in block.ops(ir).filter_map(|op| ir.cast::<DynLinalgOp>(op)) {
            let operands = (0..op.operands(ir).len()).map(|position| OpOperand::new(op, position));
            let own: Vec<_> = (operands.filter(|operand| operand.value(ir).ty(ir).is::<BaseMemRefType>(ir)))
                .map(|it| (it, !op.is_init(ir, it) || op.body_reads(ir, it), op.is_init(ir, it)))
                .collect();
            for &(to, reads, writes) in &own {
                let mut aliases: Vec<usize> = match memory_of(ir, to.value(ir)) {
                    None => (0..earlier.len()).collect(),
                    memory => [memory, None].iter().filter_map(|it| by_memory.get(it)).flatten().copied().collect(),
                };
                aliases.sort();
                for (from, read, written) in aliases.into_iter().map(|position| earlier[position]) {
                    let kinds = [
                        (DependenceKind::ReadAfterWrite, written && reads),
                        (DependenceKind::WriteAfterRead, read && writes),
                        (DependenceKind::WriteAfterWrite, written && writes),
                    ];
                    let kinds = kinds.into_iter().filter(|&(_, holds)| holds);
                    dependences.extend(kinds.map(|(kind, _)| Dependence { kind, from, to }));
                }
            }
            for access in own {
                by_memory.entry(memory_of(ir, access.0.value(ir))).or_default().push(earlier.len());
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
    Declined::unless(op.is_before(ir, target), "the producer does not come before its consumer in one block")?;
    let own = op.effects(ir).ok_or_else(|| Declined::new("the producer may do anything to memory"))?;
    let between = std::iter::successors(op.next_op(ir), |op| op.next_op(ir)).take_while(|&other| other != target);
    let is_in_the_way = |other: &Op| {
        other
            .effects(ir)
            .is_none_or(|effects| effects.iter().any(|&theirs| own.iter().any(|&ours| conflict(ir, ours, theirs))))
    };
    match between.into_iter().find(is_in_the_way) {
        Some(other) => {
            Err(Declined(format!("'{}' may depend on the producer, and stands before its consumer", other.name(ir))))
        }
        None => Ok(()),
    }
}

fn conflict(ir: &Ir, a: Effect, b: Effect) -> bool {
    let kinds = [a.kind(), b.kind()];
    kinds != [EffectKind::Read; 2]
        && !kinds.contains(&EffectKind::Allocate)
        && a.value().zip(b.value()).is_none_or(|(a, b)| may_alias(ir, a, b))
}
