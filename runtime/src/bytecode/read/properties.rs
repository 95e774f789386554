//! The properties of ops, which are read as their specs imply.

use opsmith_ods::schema::Packing;
use smallvec::SmallVec;

use super::cursor::{Cursor, ReadResult};
use super::dialects::OpName;
use super::reader::Reader;
use crate::bytecode::format::{Field, MAX_POSITION_BITS};
use crate::context::{
    ArrayAttr, Attr, Context, DenseArrayAttr, DenseI32ArrayAttr, DictionaryAttr, IntegerAttr, IntegerType, NamedAttr,
    StringAttr,
};
use crate::dialect::OpKind;
use crate::ir::OpState;
use crate::support::List;

/// One entry of the table of properties, which ops of any kind may share.
#[derive(Clone)]
pub(super) struct Properties<'a> {
    contents: Cursor<'a>,
    /// The slots that it gave for the last op that used it.
    decoded: Option<(OpKind, List<Option<Attr>>)>,
}

impl<'a> Properties<'a> {
    pub fn table(mut section: Cursor<'a>) -> ReadResult<Vec<Self>> {
        if section.remaining() == 0 {
            return Ok(Vec::new());
        }
        let entry = |section: &mut Cursor<'a>| section.number().and_then(|size| section.part(size));
        let table = (0..section.count()?).map(|_| Ok(Self { contents: entry(&mut section)?, decoded: None }));
        let table = table.collect::<ReadResult<_>>()?;
        section.finish("the properties").map(|()| table)
    }

    /// Gives these properties to an op, whose other parts `outer` is reading.
    #[inline]
    pub fn apply(&mut self, outer: &Reader<'a>, name: &OpName<'a>, state: &mut OpState) -> ReadResult {
        match &self.decoded {
            Some((kind, slots)) if *kind == name.kind => state.slots.copy_from_slice(slots),
            _ => {
                // The op counts towards the expansion as a whole, so what this reader counts is dropped.
                let mut r = Reader::new(self.contents, outer.tables, Default::default());
                r.dialect = Some(name.dialect);
                r.properties(name, state)?;
                if r.cursor.remaining() > 0 {
                    r.cursor.finish(&format!("the properties of '{}'", name.kind.name(r.cx())))?;
                }
                self.decoded = state.discardable.is_empty().then(|| (name.kind, state.slots.clone()));
            }
        }
        Ok(())
    }
}

/// Puts each of `entries` in the slot of its name unless that is filled, and the rest among the discardable attributes.
pub(super) fn add_named(cx: &Context, state: &mut OpState, entries: &[NamedAttr], slot_named: SlotNamed) {
    for &entry in entries {
        match slot_named(state.kind.info(cx), entry.name.as_str(cx)) {
            Some(slot) => _ = state.slots[slot].get_or_insert(entry.value),
            None => state.discardable.push(entry),
        }
    }
}

pub(super) type SlotNamed = fn(&crate::dialect::OpInfo, &str) -> Option<usize>;

impl Reader<'_> {
    fn properties(&mut self, name: &OpName<'_>, state: &mut OpState) -> ReadResult {
        let cx = self.cx();
        let (info, slot_named) = (name.kind.info(cx), crate::dialect::OpInfo::property_named);
        if !name.was_registered {
            match info.schema {
                None => state.slots[0] = Some(self.attr()?),
                Some(_) => add_named(cx, state, self.attr::<DictionaryAttr>()?.entries(cx), slot_named),
            }
            return Ok(());
        }
        if let Some(hooks) = name.dialect.upgrader()
            && let Some(entries) = hooks.read_old_properties(self, &info.name)?
        {
            add_named(cx, state, &entries, slot_named);
            return Ok(());
        }
        if info.schema.is_none() {
            return Err(self.unknown_encoding(format_args!("the properties of '{}'", info.name)));
        }
        for &(slot, field) in &name.fields {
            state.slots[slot] = match field {
                Field::Optional => self.optional_attr()?,
                Field::Packed(packing) => Some(self.packed(packing, &info.name)?),
                Field::SegmentSizes(groups) => Some(self.segment_sizes(groups)?),
            };
        }
        Ok(())
    }

    /// Reads a property of the op called `op`. The spec bounds the recursion.
    fn packed(&mut self, packing: Packing, op: &str) -> ReadResult<Attr> {
        let cx = self.cx();
        Ok(match packing {
            Packing::Attr | Packing::Converted => self.attr()?,
            Packing::Flag => match self.boolean()? {
                true => Attr::UNIT,
                false => Attr::FALSE,
            },
            Packing::Int { bits, .. } => {
                IntegerAttr::new(cx, IntegerType::new(cx, bits.into()), self.packed_number(bits)?).into()
            }
            Packing::Str => StringAttr::new(cx, self.string()?).into(),
            Packing::Array(&each) => ArrayAttr::new(cx, &self.list(|r| r.packed(each, op))?).into(),
            Packing::Optional(&held) => {
                let held = self.boolean()?.then(|| self.packed(held, op)).transpose()?;
                ArrayAttr::new(cx, held.as_slice()).into()
            }
            Packing::Dense(bits) => {
                let numbers = self.list(|r| r.packed_number(bits))?;
                let bytes = numbers.iter().flat_map(|it| it.to_le_bytes().into_iter().take(bits.div_ceil(8).into()));
                let element = IntegerType::new(cx, bits.into()).into();
                self.checked(DenseArrayAttr::from_bytes(cx, element, bytes.collect()))?.into()
            }
            _ => return Err(self.unknown_encoding(format_args!("the properties of '{op}'"))),
        })
    }

    fn packed_number(&mut self, bits: u8) -> ReadResult<i64> {
        if bits == 1 {
            return self.boolean().map(i64::from);
        }
        let number = self.number()? as i64;
        // It was extended either with zeros or with its sign.
        match i128::from(number) >> (bits - 1) {
            -1..=1 => Ok(number),
            _ => Err(self.error(format_args!("{number} does not fit {bits} bits"))),
        }
    }

    /// Reads the sizes of all groups, or else the positions and sizes of those that are not empty.
    fn segment_sizes(&mut self, groups: usize) -> ReadResult<Attr> {
        let mut sizes = SmallVec::<[i32; 8]>::from_elem(0, groups);
        let (count, is_sparse) = self.cursor.flagged()?;
        if count > groups as u64 {
            return Err(self.error(format_args!("there are {count} segment sizes for {groups} groups")));
        }
        let position_bits = if is_sparse && count > 0 { self.number()? } else { 0 };
        if position_bits > MAX_POSITION_BITS {
            return Err(self.error(format_args!("the position of a segment cannot take {position_bits} bits")));
        }
        for next in 0..count {
            let number = self.number()?;
            let position = if is_sparse { number & ((1 << position_bits) - 1) } else { next };
            let size = (number >> position_bits).try_into().map_err(|_| self.error("a segment is too large"))?;
            sizes[self.cursor.within(position, groups, "segment")?] = size;
        }
        Ok(DenseI32ArrayAttr::new(self.cx(), &sizes).into())
    }
}
