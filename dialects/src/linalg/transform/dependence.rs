//! Which structured ops on buffers must stay in their order.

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

/// Whether two buffers may share an element. They do not if they are views of different allocations or function
/// arguments: distinct arguments are taken not to alias.
pub fn may_alias(ir: &Ir, a: Value, b: Value) -> bool {
    let (a, b) = (viewed_buffer(ir, a), viewed_buffer(ir, b));
    a == b || !has_own_memory(ir, a) || !has_own_memory(ir, b)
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
    /// Compares each pair of buffer operands in `block`.
    pub fn new(ir: &Ir, block: Block) -> Self {
        let (mut dependences, mut earlier) = (Vec::new(), Vec::new());
        for op in block.ops(ir).filter_map(|op| ir.cast::<DynLinalgOp>(op)) {
            let buffers = (0..op.operands(ir).len()).map(|position| OpOperand::new(op, position));
            let buffers = buffers.filter(|operand| operand.value(ir).ty(ir).is::<BaseMemRefType>(ir));
            let own: Vec<(OpOperand, bool, bool)> =
                buffers.map(|it| (it, !op.is_init(ir, it) || op.body_reads(ir, it), op.is_init(ir, it))).collect();
            for &(to, reads, writes) in &own {
                for &(from, read, written) in
                    earlier.iter().filter(|(from, ..): &&(OpOperand, _, _)| may_alias(ir, from.value(ir), to.value(ir)))
                {
                    let kinds = [
                        (DependenceKind::ReadAfterWrite, written && reads),
                        (DependenceKind::WriteAfterRead, read && writes),
                        (DependenceKind::WriteAfterWrite, written && writes),
                    ];
                    dependences.extend(kinds.into_iter().filter(|&(_, holds)| holds).map(|(kind, _)| Dependence {
                        kind,
                        from,
                        to,
                    }));
                }
            }
            earlier.extend(own);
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
