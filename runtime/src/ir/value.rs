//! SSA values and their uses.

use super::Change;
use super::arena::handle;
use super::edges::{Edge, Target};
use crate::context::{Location, Type};
use crate::ir::{Block, Ir, Op, OpView, Region};

handle! {
    /// The result of an op or the argument of a block.
    Value, "value"
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct ValueData {
    pub ty: Type,
    pub newest_use: Edge,
    pub owner: Owner,
    pub position: u32,
}

impl ValueData {
    #[inline]
    pub fn new(ty: Type, owner: Owner, position: usize) -> Self {
        Self { ty, newest_use: Edge::default(), owner, position: position as u32 }
    }
}

impl Target for ValueData {
    #[inline]
    fn newest_use(&mut self) -> &mut Edge {
        &mut self.newest_use
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Op(Op),
    Block(Block),
}

/// What defines a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueDef {
    /// The op's result at this position.
    Result(Op, usize),
    /// The block's argument at this position.
    Argument(Block, usize),
}

/// One operand position of one op: a use of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpOperand {
    owner: Op,
    position: u32,
}

impl OpOperand {
    /// The operand of `owner` at `position`.
    pub fn new(owner: impl Into<Op>, position: usize) -> Self {
        Self { owner: owner.into(), position: u32::try_from(position).unwrap_or(u32::MAX) }
    }

    /// The op that has the operand.
    pub fn owner(self) -> Op {
        self.owner
    }

    /// Its position among all of the op's operands.
    pub fn position(self) -> usize {
        self.position as usize
    }

    /// The value used.
    ///
    /// # Panics
    /// If the op has no such operand.
    #[track_caller]
    pub fn value(self, ir: &Ir) -> Value {
        let Some(&value) = self.owner.operands(ir).get(self.position()) else {
            panic!("'{}' has no operand {}", self.owner.name(ir), self.position)
        };
        value
    }
}

impl Value {
    /// Whether the value has not been erased.
    pub fn is_live(self, ir: &Ir) -> bool {
        ir.values.contains(self)
    }

    #[inline]
    #[track_caller]
    pub(super) fn assert_live(self, ir: &Ir) {
        ir.values.assert_contains(self);
    }

    /// The value's type.
    #[inline]
    #[track_caller]
    pub fn ty(self, ir: &Ir) -> Type {
        ir.values[self].ty
    }

    /// What defines the value.
    #[inline]
    #[track_caller]
    pub fn def(self, ir: &Ir) -> ValueDef {
        let data = ir.values[self];
        match data.owner {
            Owner::Op(op) => ValueDef::Result(op, data.position as usize),
            Owner::Block(block) => ValueDef::Argument(block, data.position as usize),
        }
    }

    /// Its position among its op's results or its block's arguments.
    #[inline]
    #[track_caller]
    pub fn position(self, ir: &Ir) -> usize {
        ir.values[self].position as usize
    }

    /// The op whose result this is.
    #[inline]
    #[track_caller]
    pub fn defining_op(self, ir: &Ir) -> Option<Op> {
        match ir.values[self].owner {
            Owner::Op(op) => Some(op),
            Owner::Block(_) => None,
        }
    }

    /// The op whose result this is, if it is a `T`.
    #[inline]
    #[track_caller]
    pub fn defined_by<T: OpView>(self, ir: &Ir) -> Option<T> {
        ir.cast(self.defining_op(ir)?)
    }

    /// The block in which the value is defined.
    #[inline]
    #[track_caller]
    pub fn parent_block(self, ir: &Ir) -> Option<Block> {
        match ir.values[self].owner {
            Owner::Op(op) => op.parent_block(ir),
            Owner::Block(block) => Some(block),
        }
    }

    /// The region in which the value is defined.
    #[track_caller]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.parent_block(ir)?.parent_region(ir)
    }

    /// Where the value comes from.
    #[track_caller]
    pub fn loc(self, ir: &Ir) -> Location {
        match self.def(ir) {
            ValueDef::Result(op, _) => op.loc(ir),
            ValueDef::Argument(block, position) => ir.blocks[block].argument_locs[position],
        }
    }

    /// The operands that use the value, newest first.
    #[track_caller]
    pub fn uses(self, ir: &Ir) -> impl Iterator<Item = OpOperand> + Clone {
        ir.operands
            .uses(ir.values[self].newest_use)
            .map(move |(op, edge)| OpOperand::new(op, edge - ir.ops[op].operands.range().start))
    }

    /// The op of each use, so one op may come several times.
    #[track_caller]
    pub fn users(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        ir.operands.uses(ir.values[self].newest_use).map(|(op, _)| op)
    }

    /// Whether nothing uses the value.
    #[inline]
    #[track_caller]
    pub fn is_unused(self, ir: &Ir) -> bool {
        ir.values[self].newest_use.index().is_none()
    }

    /// The value's use, if it has exactly one.
    #[track_caller]
    pub fn single_use(self, ir: &Ir) -> Option<OpOperand> {
        let mut uses = self.uses(ir);
        uses.next().filter(|_| uses.next().is_none())
    }
}

impl Ir {
    /// Returns `ty`. In a debug build it panics if `ty` is of another `Ir`, which would otherwise show only at a later
    /// read.
    #[inline]
    #[track_caller]
    pub(super) fn own_type(&self, ty: Type) -> Type {
        if cfg!(debug_assertions) {
            ty.data(self);
        }
        ty
    }

    /// Changes the type of a value.
    #[track_caller]
    pub fn set_type(&mut self, value: Value, ty: impl Into<Type>) {
        self.values[value].ty = self.own_type(ty.into());
        if self.is_followed() {
            value.users(self).collect::<Vec<Op>>().into_iter().for_each(|user| self.record(Change::Modified(user)));
        }
        if let Some(op) = value.defining_op(self).or_else(|| value.parent_block(self)?.parent_op(self)) {
            self.record(Change::Modified(op));
        }
    }
}
