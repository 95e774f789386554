//! The parts of an op that is about to be made.

use opsmith_ods::schema::{Arity, Segments};

use super::op::OpData;
use super::pool::Few;
use super::segments::group_range;
use super::value::{Owner, ValueData};
use crate::context::{Attr, Context, DenseI32ArrayAttr, DictionaryAttr, Location, NamedAttr, Type};
use crate::dialect::OpKind;
use crate::ir::{Block, DeclaredOp, Ir, Op, Region, Types, Value, Values};
use crate::support::List;

/// The parts of an op that is about to be made, by [`Builder::create`](crate::Builder::create) or a parser.
#[derive(Clone, Debug)]
pub struct OpState {
    pub(crate) kind: OpKind,
    pub(crate) loc: Location,
    pub(crate) operands: Values,
    pub(crate) result_types: Types,
    /// One for each declared attribute; an unregistered op has one, for its properties.
    pub(crate) slots: List<Option<Attr>>,
    pub(crate) discardable: Vec<NamedAttr>,
    pub(crate) regions: List<Region>,
    pub(crate) successors: List<Block>,
}

impl OpState {
    /// An op of this kind with no parts yet, at an unknown location.
    #[inline]
    pub fn new(cx: &Context, kind: OpKind) -> Self {
        Self {
            kind,
            loc: Location::UNKNOWN,
            operands: List::new(),
            result_types: List::new(),
            slots: List::filled(None, kind.info(cx).slot_count()),
            discardable: Vec::new(),
            regions: List::new(),
            successors: List::new(),
        }
    }

    /// A `T` with no parts yet.
    ///
    /// # Panics
    /// If the dialect of `T` is not registered.
    #[track_caller]
    pub fn of<T: DeclaredOp>(cx: &Context) -> Self {
        Self::new(cx, OpKind::of::<T>(cx))
    }

    /// The parts of `op`, except its regions: the start of a changed copy.
    #[track_caller]
    pub fn like(ir: &Ir, op: impl Into<Op>) -> Self {
        let op = op.into();
        Self {
            kind: op.kind(ir),
            loc: op.loc(ir),
            operands: op.operands(ir).into(),
            result_types: op.result_types(ir).collect(),
            slots: op.slots(ir).into(),
            discardable: op.discardable_attrs(ir).map_or_else(Vec::new, |attrs| attrs.entries(ir).to_vec()),
            regions: List::new(),
            successors: op.successors(ir).into(),
        }
    }

    /// Which op this will be.
    pub fn kind(&self) -> OpKind {
        self.kind
    }

    /// Where the op comes from. While this is unknown, a builder gives the op its own location.
    pub fn loc(&self) -> Location {
        self.loc
    }

    /// Sets where the op comes from.
    pub fn set_loc(&mut self, loc: Location) -> &mut Self {
        self.loc = loc;
        self
    }

    /// The operands so far.
    pub fn operands(&self) -> &[Value] {
        &self.operands
    }

    /// Adds operands.
    pub fn add_operands(&mut self, values: impl IntoIterator<Item = Value>) -> &mut Self {
        self.operands.extend(values);
        self
    }

    pub(crate) fn operand_group(&self, cx: &Context, group: usize) -> &[Value] {
        let Some(schema) = self.kind.info(cx).schema else { return &[] };
        &self.operands
            [group_range(cx, (schema.operands, schema.operand_segments), &self.slots, self.operands.len(), group)]
    }

    /// Records how many operands each declared group has, if the op stores that.
    pub fn set_operand_segments(&mut self, cx: &Context, sizes: &[usize]) -> &mut Self {
        let segments = self.kind.info(cx).schema.map(|schema| schema.operand_segments);
        self.set_segments(cx, segments, sizes)
    }

    /// Records how many results each declared group has, if the op stores that.
    pub fn set_result_segments(&mut self, cx: &Context, sizes: &[usize]) -> &mut Self {
        let segments = self.kind.info(cx).schema.map(|schema| schema.result_segments);
        self.set_segments(cx, segments, sizes)
    }

    /// Records the length of each list in a variadic-of-variadic operand group.
    pub(crate) fn set_inner_segments(&mut self, cx: &Context, group: usize, sizes: &[usize]) -> &mut Self {
        match self.kind.info(cx).schema.map(|schema| schema.operands[group].arity) {
            Some(Arity::VariadicOfVariadic(slot)) => self.set_segments(cx, Some(Segments::Stored(slot)), sizes),
            _ => self,
        }
    }

    fn set_segments(&mut self, cx: &Context, segments: Option<Segments>, sizes: &[usize]) -> &mut Self {
        if let Some(Segments::Stored(slot)) = segments {
            let sizes: smallvec::SmallVec<[i32; 8]> =
                sizes.iter().map(|&size| size.try_into().unwrap_or(i32::MAX)).collect();
            self.slots[usize::from(slot)] = Some(DenseI32ArrayAttr::new(cx, &sizes).into());
        }
        self
    }

    /// The result types so far.
    pub fn result_types(&self) -> &[Type] {
        &self.result_types
    }

    /// The result types, to change.
    pub fn result_types_mut(&mut self) -> &mut Types {
        &mut self.result_types
    }

    /// Adds results of these types.
    pub fn add_results(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        self.result_types.extend(types);
        self
    }

    /// The attribute of this name, whether declared or discardable.
    pub fn attr(&self, cx: &Context, name: &str) -> Option<Attr> {
        match self.kind.info(cx).slot_named(name) {
            Some(slot) => self.slots[slot],
            None => self.discardable.iter().find(|entry| entry.name.as_str(cx) == name).map(|entry| entry.value),
        }
    }

    /// Sets the attribute of this name, whether declared or discardable.
    pub fn set_attr(&mut self, cx: &Context, name: &str, attr: impl Into<Attr>) -> &mut Self {
        match self.kind.info(cx).slot_named(name) {
            Some(slot) => self.slots[slot] = Some(attr.into()),
            None => {
                self.remove_attr(cx, name);
                self.discardable.push(NamedAttr::new(cx, name, attr));
            }
        }
        self
    }

    /// Removes the attribute of this name and returns it.
    pub fn remove_attr(&mut self, cx: &Context, name: &str) -> Option<Attr> {
        let old = self.attr(cx, name);
        match self.kind.info(cx).slot_named(name) {
            Some(slot) => self.slots[slot] = None,
            None => self.discardable.retain(|entry| entry.name.as_str(cx) != name),
        }
        old
    }

    /// The regions so far.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// Adds a region, made by [`Ir::create_region`].
    pub fn add_region(&mut self, region: Region) -> &mut Self {
        self.regions.push(region);
        self
    }

    /// The successors so far.
    pub fn successors(&self) -> &[Block] {
        &self.successors
    }

    /// Adds successors.
    pub fn add_successors(&mut self, blocks: impl IntoIterator<Item = Block>) -> &mut Self {
        self.successors.extend(blocks);
        self
    }
}

impl Ir {
    /// Makes an op that is in no block yet. Attributes that have a default and are not optional are filled in.
    ///
    /// # Panics
    /// If a region of `state` already belongs to an op.
    #[track_caller]
    pub fn create_op(&mut self, mut state: OpState) -> Op {
        for value in &state.operands {
            value.assert_live(self);
        }
        for block in &state.successors {
            block.assert_live(self);
        }
        for &ty in &state.result_types {
            self.own_type(ty);
        }
        for region in &state.regions {
            if let Some(holder) = region.parent_op(self) {
                panic!("cannot give '{}' a region of '{}'", state.kind.name(self), holder.name(self));
            }
        }
        state.kind.info(self).fill_defaults(self, &mut state.slots);
        let discardable = (!state.discardable.is_empty()).then(|| DictionaryAttr::new(self, &state.discardable));
        let OpState { kind, loc, operands, result_types, slots, regions, successors, .. } = &state;
        self.insert_op(OpParts {
            kind: *kind,
            loc: *loc,
            operands,
            result_types,
            slots,
            discardable,
            regions,
            successors,
        })
    }

    /// Makes an op of parts that need no checks or defaults.
    #[track_caller]
    pub(crate) fn insert_op(&mut self, parts: OpParts<'_>) -> Op {
        let op = self.ops.reserve();
        let mut result = |position, ty| self.values.insert(ValueData::new(ty, Owner::Op(op), position));
        let results = match *parts.result_types {
            [only] => Few::One(result(0, only)),
            ref types => {
                Few::new(&mut self.results, &Values::from_iter((0..).zip(types).map(|(at, &ty)| result(at, ty))))
            }
        };
        let data = OpData {
            results,
            operands: self.operands.insert(&mut self.values, op, parts.operands),
            slots: Few::new(&mut self.slots, parts.slots),
            regions: Few::new(&mut self.op_regions, parts.regions),
            successors: self.successors.insert(&mut self.blocks, op, parts.successors),
            discardable: parts.discardable,
            ..OpData::new(parts.kind, parts.loc)
        };
        self.ops.fill(op, data);
        for &region in parts.regions {
            assert!(self.regions[region].parent.replace(op).is_none(), "'{}' is given a region twice", op.name(self));
        }
        op
    }
}

/// The parts of an op, as it will store them.
pub(crate) struct OpParts<'a> {
    pub kind: OpKind,
    pub loc: Location,
    pub operands: &'a [Value],
    pub result_types: &'a [Type],
    pub slots: &'a [Option<Attr>],
    pub discardable: Option<DictionaryAttr>,
    pub regions: &'a [Region],
    pub successors: &'a [Block],
}
