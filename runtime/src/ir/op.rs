//! The op handle and what can be asked of any op.

use std::fmt::Display;
use std::iter::successors;

use super::arena::handle;
use super::pool::{Few, Span};
use crate::context::{Attr, Diagnostic, DictionaryAttr, Location, Type};
use crate::dialect::{OpInfo, OpKind, Trait};
use crate::ir::{Block, Ir, OpView, Region, Value};

handle! {
    /// An operation. [`Ir::cast`] gives its typed view.
    Op, "op"
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct OpData {
    pub kind: OpKind,
    pub loc: Location,
    pub parent: Option<Block>,
    pub previous: Option<Op>,
    pub next: Option<Op>,
    /// Rises along the block.
    pub order: u64,
    pub operands: Span,
    pub results: Few<Value>,
    /// The declared attributes; for an unregistered op, its properties.
    pub slots: Few<Option<Attr>>,
    pub regions: Few<Region>,
    pub successors: Span,
    /// The attributes that the op does not declare; never empty.
    pub discardable: Option<DictionaryAttr>,
}

impl OpData {
    /// An op with no parts, in no block.
    #[inline]
    pub fn new(kind: OpKind, loc: Location) -> Self {
        let (parent, previous, next, discardable) = Default::default();
        let (operands, results, slots, regions, successors) = Default::default();
        Self { kind, loc, parent, previous, next, order: 0, operands, results, slots, regions, successors, discardable }
    }
}

impl Op {
    /// Whether the op has not been erased.
    #[inline]
    pub fn is_live(self, ir: &Ir) -> bool {
        ir.ops.contains(self)
    }

    /// Which op this is.
    #[inline]
    #[track_caller]
    pub fn kind(self, ir: &Ir) -> OpKind {
        ir.ops[self].kind
    }

    #[inline]
    #[track_caller]
    pub(crate) fn info(self, ir: &Ir) -> &OpInfo {
        self.kind(ir).info(ir)
    }

    /// The full name, such as `arith.addi`.
    #[track_caller]
    pub fn name(self, ir: &Ir) -> &str {
        self.kind(ir).name(ir)
    }

    /// Whether the op declares this trait. An unregistered op declares none.
    #[inline]
    #[track_caller]
    pub fn has_trait(self, ir: &Ir, wanted: Trait) -> bool {
        self.kind(ir).has_trait(ir, wanted)
    }

    /// Where the op comes from.
    #[inline]
    #[track_caller]
    pub fn loc(self, ir: &Ir) -> Location {
        ir.ops[self].loc
    }

    /// The values that the op uses.
    #[inline]
    #[track_caller]
    pub fn operands(self, ir: &Ir) -> &[Value] {
        ir.operands.targets(ir.ops[self].operands)
    }

    /// The types of the operands.
    #[track_caller]
    pub fn operand_types(self, ir: &Ir) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone {
        self.operands(ir).iter().map(move |value| value.ty(ir))
    }

    /// The values that the op defines.
    #[inline]
    #[track_caller]
    pub fn results(self, ir: &Ir) -> &[Value] {
        ir.ops[self].results.get(&ir.results)
    }

    /// The types of the results.
    #[track_caller]
    pub fn result_types(self, ir: &Ir) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone {
        self.results(ir).iter().map(move |value| value.ty(ir))
    }

    /// Whether no result is used.
    #[inline]
    #[track_caller]
    pub fn is_unused(self, ir: &Ir) -> bool {
        self.results(ir).iter().all(|result| result.is_unused(ir))
    }

    /// The regions that the op holds.
    #[inline]
    #[track_caller]
    pub fn regions(self, ir: &Ir) -> &[Region] {
        ir.ops[self].regions.get(&ir.op_regions)
    }

    /// Whether the op holds a region.
    #[inline]
    #[track_caller]
    pub(crate) fn has_regions(self, ir: &Ir) -> bool {
        !ir.ops[self].regions.is_empty()
    }

    /// Whether the op has no operands, results or successors, which would tie it to the ops around it.
    #[track_caller]
    pub(crate) fn stands_alone(self, ir: &Ir) -> bool {
        self.operands(ir).is_empty() && self.results(ir).is_empty() && self.successors(ir).is_empty()
    }

    /// The blocks to which the op may branch.
    #[inline]
    #[track_caller]
    pub fn successors(self, ir: &Ir) -> &[Block] {
        ir.successors.targets(ir.ops[self].successors)
    }

    /// The block that holds the op.
    #[inline]
    #[track_caller]
    pub fn parent_block(self, ir: &Ir) -> Option<Block> {
        ir.ops[self].parent
    }

    /// The region that holds the op.
    #[inline]
    #[track_caller]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.parent_block(ir)?.parent_region(ir)
    }

    /// The op that holds this one.
    #[inline]
    #[track_caller]
    pub fn parent_op(self, ir: &Ir) -> Option<Op> {
        self.parent_region(ir)?.parent_op(ir)
    }

    /// The ops that enclose this one, innermost first.
    #[track_caller]
    pub fn ancestors(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        successors(self.parent_op(ir), move |op| op.parent_op(ir))
    }

    /// How many more regions may be put around this op before some region nests too deep to be valid.
    pub fn spare_nesting(self, ir: &Ir) -> usize {
        let depth = |op: Op| op.ancestors(ir).count() + usize::from(!op.regions(ir).is_empty());
        let holders = self.walk(ir).filter(|&op| op == self || !op.regions(ir).is_empty());
        crate::support::limits::MAX_REGION_NESTING.saturating_sub(holders.map(depth).max().unwrap_or(0))
    }

    /// The innermost enclosing op that is a `T`.
    #[track_caller]
    pub fn enclosing<T: OpView>(self, ir: &Ir) -> Option<T> {
        self.ancestors(ir).find_map(|op| ir.cast(op))
    }

    /// Whether `other` is this op or lies within it.
    #[track_caller]
    pub fn contains(self, ir: &Ir, other: impl Into<Op>) -> bool {
        let other = other.into();
        self == other || (!self.regions(ir).is_empty() && other.ancestors(ir).any(|op| op == self))
    }

    /// The op before this one in its block.
    #[inline]
    #[track_caller]
    pub fn previous_op(self, ir: &Ir) -> Option<Op> {
        let data = &ir.ops[self];
        ir.note_walk(data.parent);
        data.previous
    }

    /// The op after this one in its block.
    #[inline]
    #[track_caller]
    pub fn next_op(self, ir: &Ir) -> Option<Op> {
        let data = &ir.ops[self];
        ir.note_walk(data.parent);
        data.next
    }

    /// Whether both ops are in one block and this one comes first. Takes constant time.
    #[inline]
    #[track_caller]
    pub fn is_before(self, ir: &Ir, other: impl Into<Op>) -> bool {
        let (this, other) = (&ir.ops[self], &ir.ops[other.into()]);
        this.parent.is_some() && this.parent == other.parent && this.order < other.order
    }

    /// An error at the op that starts with its name: `'arith.addi' op {message}`.
    #[cold]
    pub fn error(self, ir: &Ir, message: impl Display) -> Diagnostic {
        Diagnostic::error(ir, self.loc(ir), format!("'{}' op {message}", self.name(ir)))
    }

    /// An error at the op that is just `message`.
    #[cold]
    pub fn plain_error(self, ir: &Ir, message: impl Display) -> Diagnostic {
        Diagnostic::error(ir, self.loc(ir), message.to_string())
    }
}

impl Ir {
    /// Changes where an op is said to come from.
    #[track_caller]
    pub fn set_loc(&mut self, op: impl Into<Op>, loc: Location) {
        let op = op.into();
        self.note_edit(op);
        self.ops[op].loc = loc;
    }
}
