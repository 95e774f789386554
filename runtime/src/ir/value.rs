//! SSA values and their uses.

use super::Change;
use super::arena::{Arena, Handle, handle};
use crate::context::{Location, Type};
use crate::ir::{Block, Ir, Op, OpView, Region};

handle! {
    /// The result of an op or the argument of a block.
    Value, "value"
}

/// Most uses of a value ask only for its type. With the types in a table of their own, more of them stay in the cache.
pub(super) struct ValueTable {
    types: Arena<Value, Type>,
    /// By slot.
    places: Vec<Place>,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub owner: Owner,
    pub position: u32,
}

impl ValueTable {
    pub fn new(owner: crate::support::owner::Owner) -> Self {
        Self { types: Arena::new(owner), places: Vec::new() }
    }

    #[inline]
    pub fn insert(&mut self, ty: Type, place: Place) -> Value {
        let value = self.types.insert(ty);
        match self.places.get_mut(value.slot()) {
            Some(vacant) => *vacant = place,
            None => self.places.push(place),
        }
        value
    }

    pub fn remove(&mut self, value: Value) {
        self.types.remove(value);
    }

    pub fn set_position(&mut self, value: Value, position: u32) {
        self.places[value.slot()].position = position;
    }

    pub fn capacity(&self) -> usize {
        self.types.capacity()
    }
}

#[derive(Clone, Copy)]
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
        ir.values.types.contains(self)
    }

    /// Whether the value is an argument of the block of `op`, or a result of an op before it there.
    #[inline]
    pub(crate) fn is_defined_earlier_in_block(self, ir: &Ir, op: Op) -> bool {
        match self.place(ir).owner {
            Owner::Op(defining) => defining.is_before(ir, op),
            Owner::Block(block) => op.parent_block(ir) == Some(block),
        }
    }

    #[inline]
    #[track_caller]
    pub(super) fn assert_live(self, ir: &Ir) {
        ir.values.types.assert_contains(self);
    }

    #[inline]
    #[track_caller]
    fn place(self, ir: &Ir) -> Place {
        self.assert_live(ir);
        ir.values.places[self.slot()]
    }

    /// The value's type.
    #[inline]
    #[track_caller]
    pub fn ty(self, ir: &Ir) -> Type {
        ir.values.types[self]
    }

    /// What defines the value.
    #[inline]
    #[track_caller]
    pub fn def(self, ir: &Ir) -> ValueDef {
        let data = self.place(ir);
        match data.owner {
            Owner::Op(op) => ValueDef::Result(op, data.position as usize),
            Owner::Block(block) => ValueDef::Argument(block, data.position as usize),
        }
    }

    /// Its position among its op's results or its block's arguments.
    #[inline]
    #[track_caller]
    pub fn position(self, ir: &Ir) -> usize {
        self.place(ir).position as usize
    }

    /// The op whose result this is.
    #[inline]
    #[track_caller]
    pub fn defining_op(self, ir: &Ir) -> Option<Op> {
        match self.place(ir).owner {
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
        match self.place(ir).owner {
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
        self.assert_live(ir);
        ir.operands.uses(self).map(move |(op, edge)| OpOperand::new(op, edge - ir.ops[op].operands.range().start))
    }

    /// The op of each use, so one op may come several times.
    #[track_caller]
    pub fn users(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        self.assert_live(ir);
        ir.operands.uses(self).map(|(op, _)| op)
    }

    /// Whether nothing uses the value.
    #[track_caller]
    pub fn is_unused(self, ir: &Ir) -> bool {
        self.users(ir).next().is_none()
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

    /// Prefetches the head of the use list of `value`, so that this cache miss overlaps the one for its type.
    #[inline]
    pub(crate) fn expect_use_of(&self, value: Value) {
        std::hint::black_box(self.operands.head(value));
    }

    /// Changes the type of a value.
    #[track_caller]
    pub fn set_type(&mut self, value: Value, ty: impl Into<Type>) {
        self.values.types[value] = self.own_type(ty.into());
        if let Some(journal) = &mut self.journal {
            journal.extend(self.operands.uses(value).map(|(user, _)| Change::Modified(user)));
        }
        if let Some(op) = value.defining_op(self).or_else(|| value.parent_block(self)?.parent_op(self)) {
            self.record(Change::Modified(op));
        }
    }
}
