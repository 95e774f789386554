//! Making ops at a place.

use std::ops::{Deref, DerefMut};

use crate::context::{Location, Type};
use crate::ir::{Block, InsertionPoint, Ir, Mapping, Op, OpState, Region, Value, Values};

/// An insertion point and a location, with which generated builders make ops. It derefs to the [`Ir`].
///
/// Ops appear in the order in which they are made. The op beside which a builder stands must not be erased while more
/// are to be made there.
#[derive(Debug)]
pub struct Builder<'a> {
    ir: &'a mut Ir,
    point: Option<InsertionPoint>,
    loc: Location,
}

impl<'a> Builder<'a> {
    /// A builder whose ops are in no block, as a top-level module is.
    pub fn new(ir: &'a mut Ir) -> Self {
        Self { ir, point: None, loc: Location::UNKNOWN }
    }

    /// A builder at the start of `block`.
    pub fn at_start(ir: &'a mut Ir, block: Block) -> Self {
        Self { point: Some(InsertionPoint::Start(block)), ..Self::new(ir) }
    }

    /// A builder at the end of `block`.
    pub fn at_end(ir: &'a mut Ir, block: Block) -> Self {
        Self { point: Some(InsertionPoint::End(block)), ..Self::new(ir) }
    }

    /// A builder just before `op`, with its location.
    #[track_caller]
    pub fn before(ir: &'a mut Ir, op: impl Into<Op>) -> Self {
        let op = op.into();
        Self { point: Some(InsertionPoint::Before(op)), loc: op.loc(ir), ir }
    }

    /// A builder just after `op`, with its location.
    #[track_caller]
    pub fn after(ir: &'a mut Ir, op: impl Into<Op>) -> Self {
        let op = op.into();
        Self { point: Some(InsertionPoint::After(op)), loc: op.loc(ir), ir }
    }

    /// A builder at another place, with this one's location. This one stays where it is.
    pub fn at(&mut self, point: InsertionPoint) -> Builder<'_> {
        Builder { ir: self.ir, point: Some(point), loc: self.loc }
    }

    /// Adds a block with arguments of these types to `region`, and calls `body` with a builder in it and the arguments.
    /// This is how the body of any loop, function or conditional is built.
    #[track_caller]
    pub fn build_block<T>(
        &mut self,
        region: Region,
        types: impl IntoIterator<Item = Type>,
        body: impl FnOnce(&mut Builder<'_>, &[Value]) -> T,
    ) -> T {
        let block = self.ir.append_block(region, []);
        let arguments: Values = types.into_iter().map(|ty| self.ir.add_argument(block, ty, self.loc)).collect();
        body(&mut self.at(InsertionPoint::End(block)), &arguments)
    }

    /// Where the next op goes.
    pub fn insertion_point(&self) -> Option<InsertionPoint> {
        self.point
    }

    /// Moves the builder.
    pub fn set_insertion_point(&mut self, point: InsertionPoint) {
        self.point = Some(point);
    }

    /// The location that new ops get.
    pub fn location(&self) -> Location {
        self.loc
    }

    /// Sets the location that new ops get.
    pub fn set_location(&mut self, loc: Location) {
        self.loc = loc;
    }

    /// Makes an op and inserts it. Regions that the op declares and `state` lacks are made empty.
    #[track_caller]
    pub fn create(&mut self, mut state: OpState) -> Op {
        if state.loc == Location::UNKNOWN {
            state.loc = self.loc;
        }
        let declared = state.kind.info(self.ir).schema.map_or(&[][..], |schema| schema.regions);
        for _ in state.regions.len()..declared.iter().filter(|region| !region.variadic).count() {
            state.add_region(self.ir.create_region());
        }
        let op = self.ir.create_op(state);
        self.insert(op);
        op
    }

    /// Copies `op` as [`Ir::clone_op`] does, and inserts the copy.
    #[track_caller]
    pub fn insert_clone(&mut self, op: impl Into<Op>, mapping: &mut Mapping) -> Op {
        let copy = self.ir.clone_op(op, mapping);
        self.insert(copy);
        copy
    }

    /// Moves `op` to the insertion point, if there is one.
    #[track_caller]
    pub fn insert(&mut self, op: impl Into<Op>) {
        let op = op.into();
        let Some(point) = self.point else { return };
        self.ir.move_op(op, point);
        if matches!(point, InsertionPoint::After(_) | InsertionPoint::Start(_)) {
            self.point = Some(InsertionPoint::After(op));
        }
    }
}

impl Deref for Builder<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl DerefMut for Builder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Ir {
        self.ir
    }
}
