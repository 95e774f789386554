//! Ops, regions and blocks. The regions that are open are kept in a list, so nothing recurses.

use super::cursor::{Cursor, ReadResult};
use super::dialects::OpName;
use super::properties::{Properties, SlotNamed, add_named};
use super::reader::Reader;
use super::use_orders::UseOrder;
use crate::bytecode::format::{has, section, since};
use crate::bytecode::limits;
use crate::context::{DictionaryAttr, Location, Type};
use crate::dialect::{OpInfo, Trait};
use crate::ir::{Block, Ir, Op, OpOperand, OpState, Value, runs, share};
use crate::support::limits::MAX_REGION_NESTING;

/// How far the regions of one op have been read. Its positions are those in the lists of the [`OpReader`].
struct Frame<'a> {
    /// `None` for the top of the file.
    op: Option<Op>,
    next_region: usize,
    /// Where the file goes on, if the regions lie in a section of their own.
    after: Option<Cursor<'a>>,
    /// The value that has the number 0.
    scope: usize,
    first_value: usize,
    next_value: usize,
    first_block: usize,
    next_block: usize,
    first_order: usize,
    block: Block,
    ops_left: u64,
}

impl Frame<'_> {
    fn new(block: Block, first_value: usize, first_block: usize, first_order: usize) -> Self {
        let (op, after, scope, next_value, next_block) = (None, None, first_value, first_value, first_block);
        Self {
            op,
            next_region: 0,
            after,
            scope,
            first_value,
            next_value,
            first_block,
            next_block,
            first_order,
            block,
            ops_left: 0,
        }
    }
}

pub(super) struct OpReader<'a, 'i> {
    r: Reader<'a>,
    ir: &'i mut Ir,
    names: &'a [OpName<'a>],
    properties: Vec<Properties<'a>>,
    frame: Frame<'a>,
    outer: Vec<Frame<'a>>,
    /// Those of all open regions. A value that is not defined yet is `None`, or a stand-in once it is used.
    values: Vec<Option<Value>>,
    blocks: Vec<Block>,
    orders: Vec<UseOrder<'a>>,
    /// Holds the stand-ins as its arguments.
    placeholders: Block,
    /// How many more regions, blocks and values can be announced. Each takes a byte of the section.
    room: usize,
    /// Whether a region is as deep as any may be.
    is_deepest: bool,
    /// How many regions are around those of `outer`.
    depth: usize,
    /// Present if small isolated ops are passed over, for other threads to read.
    left: Option<Vec<Left<'a>>>,
}

/// An op whose regions are still to be read.
struct Left<'a> {
    op: Op,
    contents: Cursor<'a>,
    depth: usize,
}

/// The most bytes of an op that is left to another thread, and the fewest of a file for which that pays.
const SHARED_BYTES: usize = 64 << 10;

impl<'a, 'i> OpReader<'a, 'i> {
    /// A reader that adds the ops at the top of the file to `block`.
    pub fn new(
        r: Reader<'a>,
        ir: &'i mut Ir,
        names: &'a [OpName<'a>],
        properties: Vec<Properties<'a>>,
        [block, placeholders]: [Block; 2],
    ) -> Self {
        let (frame, room) = (Frame::new(block, 0, 0, 0), r.cursor.remaining());
        let (outer, values, blocks, orders, is_deepest, depth, left) = Default::default();
        Self {
            r,
            ir,
            names,
            properties,
            frame,
            outer,
            values,
            blocks,
            orders,
            placeholders,
            room,
            is_deepest,
            depth,
            left,
        }
    }

    /// Reads the whole section, and says whether some region is as deep as any may be.
    pub fn read(mut self) -> ReadResult<bool> {
        let threads = self.ir.threads().min(self.room / SHARED_BYTES);
        let Self { ref r, names, ref properties, placeholders, frame: Frame { block, .. }, .. } = self;
        // After a failure the file is read again in order, which finds the first error.
        let shared = (threads > 1).then(|| {
            self.ir.with_forks(1, |_, forks| {
                let r = Reader::new(r.cursor, r.tables, r.expansion);
                OpReader::new(r, &mut forks[0], names, properties.clone(), [block, placeholders]).read_shared(threads)
            })
        });
        shared.flatten().map_or_else(|| self.read_top(), Ok)
    }

    fn read_top(&mut self) -> ReadResult<bool> {
        self.block_header()?;
        self.read_open_regions()?;
        self.r.cursor.finish("the ops").map(|()| self.is_deepest)
    }

    fn read_open_regions(&mut self) -> ReadResult {
        loop {
            if self.frame.ops_left > 0 {
                self.frame.ops_left -= 1;
                self.op()?;
            } else if let Some(&block) = self.blocks.get(self.frame.next_block) {
                self.frame.next_block += 1;
                self.frame.block = block;
                self.block_header()?;
            } else if !self.next_region()? {
                return Ok(());
            }
        }
    }

    fn read_shared(mut self, threads: usize) -> Option<bool> {
        self.left = Some(Vec::new());
        self.read_top().ok()?;
        let Self { mut r, ir, names, properties, left, mut is_deepest, .. } = self;
        let left = left?;
        let runs = runs(&left, threads);
        ir.with_forks(threads, |_, forks| {
            let mut readers = Vec::from_iter(forks.iter_mut().map(|fork| {
                let (r, placeholders) = (Reader::new(r.cursor, r.tables, Default::default()), fork.create_block([]));
                OpReader::new(r, fork, names, properties.clone(), [placeholders; 2])
            }));
            let read =
                share(&mut readers, runs.len(), &|reader, run| runs[run].iter().all(|it| reader.read_left(it).is_ok()));
            read.iter().all(|&is_read| is_read).then_some(())?;
            for reader in readers {
                reader.ir.discard(&[reader.placeholders], &[]);
                r.expansion.add_all(reader.r.expansion);
                is_deepest |= reader.is_deepest;
            }
            r.check_expansion().ok().map(|()| is_deepest)
        })
    }

    fn read_left(&mut self, left: &Left<'a>) -> ReadResult {
        (self.r.cursor, self.room, self.depth) = (left.contents, left.contents.remaining(), left.depth);
        (self.outer, self.values, self.blocks, self.orders) = Default::default();
        self.frame = Frame { op: Some(left.op), ..Frame::new(self.placeholders, 0, 0, 0) };
        self.read_open_regions()?;
        self.r.cursor.finish("the regions of an op")
    }

    /// Ends the region that is being read, and starts the next or returns to the outer one. False means the file's end.
    fn next_region(&mut self) -> ReadResult<bool> {
        let frame = &mut self.frame;
        if frame.next_value < self.values.len() {
            return Err(self.r.error("a region defines fewer values than it announces"));
        }
        UseOrder::apply_all(self.ir, &self.values, &mut self.orders[frame.first_order..])?;
        self.orders.truncate(frame.first_order);
        self.values.truncate(frame.first_value);
        self.blocks.truncate(frame.first_block);
        (frame.next_value, frame.next_block) = (frame.first_value, frame.first_block);
        let Some(&region) = frame.op.and_then(|op| op.regions(self.ir).get(frame.next_region)) else {
            if let Some(after) = frame.after {
                std::mem::replace(&mut self.r.cursor, after).finish("the regions of an op")?;
            }
            return Ok(self.outer.pop().map(|outer| self.frame = outer).is_some());
        };
        frame.next_region += 1;
        let blocks = self.announced()?;
        if blocks > 0 {
            if self.depth + self.outer.len() > MAX_REGION_NESTING {
                return Err(self.r.error(limits::regions_too_deep()));
            }
            self.is_deepest |= self.depth + self.outer.len() == MAX_REGION_NESTING;
            let values = self.announced()?;
            self.values.resize(self.values.len() + values, None);
            self.blocks.extend((0..blocks).map(|_| self.ir.append_block(region, [])));
        }
        Ok(true)
    }

    fn announced(&mut self) -> ReadResult<usize> {
        let count = self.r.number()?;
        self.take_room(count)
    }

    fn take_room(&mut self, count: u64) -> ReadResult<usize> {
        let count = self.r.cursor.bounded(count)?;
        self.take_from_room(count).map(|()| count)
    }

    fn take_from_room(&mut self, count: usize) -> ReadResult {
        let room = self.room.checked_sub(count);
        self.room = room.ok_or_else(|| self.r.error("more is announced than the file can hold"))?;
        Ok(())
    }

    fn block_header(&mut self) -> ReadResult {
        let (ops, has_arguments) = self.r.cursor.flagged()?;
        self.frame.ops_left = ops;
        if !has_arguments {
            return Ok(());
        }
        let (version, first, count) = (self.r.tables.version, self.frame.next_value, self.r.cursor.count()?);
        for _ in 0..count {
            let (ty, has_location) = match version < since::OPTIONAL_ARGUMENT_LOCATIONS {
                true => (self.r.number()?, true),
                false => self.r.cursor.flagged()?,
            };
            let ty = self.r.type_at(ty)?;
            self.r.expand(limits::size(ty.extent(self.ir)))?;
            let location = if has_location { self.r.location()? } else { Location::UNKNOWN };
            let argument = self.ir.add_argument(self.frame.block, ty, location);
            self.define(argument)?;
        }
        if version >= since::USE_ORDERS && self.r.boolean()? {
            UseOrder::skim(&mut self.r.cursor, first, count, &mut self.orders)?;
        }
        Ok(())
    }

    fn op(&mut self) -> ReadResult {
        let (cx, version) = (self.r.cx(), self.r.tables.version);
        let name = &self.names[self.r.cursor.index(self.names.len(), "op name")?];
        let parts = self.r.cursor.byte()?;
        let has = |part: u8| parts & part != 0;
        let is_too_new = |part, since| has(part) && version < since;
        if parts >= 2 * has::PROPERTIES
            || is_too_new(has::PROPERTIES, since::PROPERTIES)
            || is_too_new(has::USE_ORDERS, since::USE_ORDERS)
        {
            return Err(self.r.error(format_args!("an op has a part that version {version} does not know")));
        }
        let mut state = OpState::new(cx, name.kind);
        state.loc = self.r.location()?;
        let attrs: Option<DictionaryAttr> = has(has::ATTRS).then(|| self.r.attr()).transpose()?;
        if has(has::PROPERTIES) {
            let index = self.r.cursor.index(self.properties.len(), "list of properties")?;
            self.properties[index].apply(&self.r, name, &mut state)?;
        }
        let discardable = attrs.and_then(|attrs| self.split_attrs(attrs, &mut state));
        for _ in 0..self.count_if(has(has::RESULTS))? {
            state.result_types.push(self.r.ty()?);
        }
        for _ in 0..self.count_if(has(has::OPERANDS))? {
            state.operands.push(self.operand()?);
        }
        for _ in 0..self.count_if(has(has::SUCCESSORS))? {
            if !name.kind.may_have_trait(cx, Trait::Terminator) {
                return Err(self.r.error("successors in non-terminator"));
            }
            let blocks = &self.blocks[self.frame.first_block..];
            state.successors.push(blocks[self.r.cursor.index(blocks.len(), "block")?]);
        }
        let results = state.result_types.len();
        if has(has::USE_ORDERS) {
            UseOrder::skim(&mut self.r.cursor, self.frame.next_value, results, &mut self.orders)?;
        }
        let (regions, is_isolated) = if has(has::REGIONS) { self.r.cursor.flagged()? } else { (0, false) };
        for _ in 0..self.take_room(regions)? {
            state.regions.push(self.ir.create_region());
        }

        let op = self.ir.create_op(state);
        self.ir.append_op(op, self.frame.block);
        if discardable.is_some() {
            self.ir.set_discardable_attrs(op, discardable);
        }
        self.r.expansion.add_op(self.ir, op);
        self.r.check_expansion()?;
        for position in 0..results {
            self.define(op.results(self.ir)[position])?;
        }
        if regions > 0 { self.enter(op, is_isolated) } else { Ok(()) }
    }

    #[inline]
    fn count_if(&mut self, is_present: bool) -> ReadResult<usize> {
        if is_present { self.r.cursor.count() } else { Ok(0) }
    }

    /// Returns `attrs` if it can be the op's dictionary as it is, and otherwise adds its entries to `state`. Before
    /// version 5 it holds the declared attributes too, some under older names.
    fn split_attrs(&self, attrs: DictionaryAttr, state: &mut OpState) -> Option<DictionaryAttr> {
        let cx = self.r.cx();
        let is_old = self.r.tables.version < since::PROPERTIES;
        let slot_named: SlotNamed = if is_old { OpInfo::property_named } else { OpInfo::slot_named };
        let (info, entries) = (state.kind.info(cx), attrs.entries(cx));
        if state.discardable.is_empty() && entries.iter().all(|it| slot_named(info, it.name.as_str(cx)).is_none()) {
            return Some(attrs);
        }
        add_named(cx, state, entries, slot_named);
        None
    }

    /// Goes on with the regions of `op`.
    fn enter(&mut self, op: Op, is_isolated: bool) -> ReadResult {
        let mut after = None;
        if is_isolated && self.r.tables.version >= since::NESTED_SECTIONS {
            let contents = self.r.cursor.nested_section(section::OPS)?;
            if let Some(left) = self.left.as_mut().filter(|_| contents.remaining() <= SHARED_BYTES) {
                left.push(Left { op, contents, depth: self.outer.len() + 1 });
                return self.take_from_room(contents.remaining());
            }
            after = Some(std::mem::replace(&mut self.r.cursor, contents));
        }
        let frame = Frame::new(self.frame.block, self.values.len(), self.blocks.len(), self.orders.len());
        let frame =
            Frame { op: Some(op), after, scope: if is_isolated { frame.scope } else { self.frame.scope }, ..frame };
        self.outer.push(std::mem::replace(&mut self.frame, frame));
        Ok(())
    }

    #[inline]
    fn operand(&mut self) -> ReadResult<Value> {
        let visible = &mut self.values[self.frame.scope..];
        let index = self.r.cursor.index(visible.len(), "value")?;
        Ok(*visible[index]
            .get_or_insert_with(|| self.ir.add_argument(self.placeholders, Type::NONE, Location::UNKNOWN)))
    }

    /// Gives `value` the next number of the region.
    #[inline]
    fn define(&mut self, value: Value) -> ReadResult {
        let Some(slot) = self.values.get_mut(self.frame.next_value) else {
            return Err(self.r.error("a region defines more values than it announces"));
        };
        self.frame.next_value += 1;
        slot.replace(value).map_or(Ok(()), |placeholder| self.resolve(placeholder, value))
    }

    /// Moves the uses of a stand-in to its value, oldest first, so that they stay in order.
    #[cold]
    fn resolve(&mut self, placeholder: Value, value: Value) -> ReadResult {
        let uses: Vec<OpOperand> = placeholder.uses(self.ir).collect();
        uses.iter().rev().for_each(|operand| self.ir.set_operand(operand.owner(), operand.position(), value));
        // Each use has been counted with the type of the stand-in.
        let uncounted = limits::size(value.ty(self.ir).extent(self.ir)) - limits::size(Type::NONE.extent(self.ir));
        self.r.expand(uncounted.saturating_mul(uses.len()))
    }
}
