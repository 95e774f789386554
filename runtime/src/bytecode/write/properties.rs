//! The attributes and properties of ops, which are written as their specs imply.

use hashbrown::HashMap;
use opsmith_ods::schema::Packing;

use super::buffer::Buffer;
use super::writer::Writer;
use crate::bytecode::format::{self, Field, MAX_POSITION_BITS, since};
use crate::context::{
    ArrayAttr, Attr, AttrData, Context, DenseArrayAttr, DenseI32ArrayAttr, DictionaryAttr, IntegerType, NamedAttr, Type,
};
use crate::dialect::OpKind;
use crate::ir::{Ir, Op};

/// How the slots of one kind of op are written.
pub(super) struct Layout {
    fields: Box<[(usize, Field)]>,
    /// The slots that are not among the properties.
    others: Box<[usize]>,
    /// The slots of the last such op, and the number of its properties.
    last: Option<(Vec<Option<Attr>>, usize)>,
}

impl Layout {
    pub fn new(cx: &Context, kind: OpKind, version: u64) -> Self {
        let info = kind.info(cx);
        let fields = match info.schema {
            _ if version < since::PROPERTIES => Box::default(),
            Some(schema) => format::fields(schema, version),
            None => [(0, Field::Packed(Packing::Attr))].into(),
        };
        let others = (0..info.slot_count()).filter(|&slot| fields.iter().all(|field| field.0 != slot)).collect();
        Self { fields, others, last: None }
    }

    /// The discardable attributes of `op`, with the declared ones that are not among its properties.
    #[inline]
    pub fn dictionary(&self, ir: &Ir, op: Op, version: u64) -> Result<Option<DictionaryAttr>, String> {
        let discardable = op.discardable_attrs(ir);
        if discardable.is_none() && self.others.is_empty() {
            return Ok(None);
        }
        let (info, entries) = (op.info(ir), discardable.map_or(&[][..], |attrs| attrs.entries(ir)));
        if let Some(name) = entries.iter().map(|it| it.name.as_str(ir)).find(|name| info.slot_named(name).is_some()) {
            return Err(format!("its discardable attribute '{name}' has the name of a declared one"));
        }
        let mut declared = Vec::new();
        for (slot, value) in self.others.iter().filter_map(|&slot| Some((slot, op.slot(ir, slot)?))) {
            match info.schema.map(|schema| &schema.attrs[slot]) {
                Some(it) if matches!(it.packing, Packing::Attr | Packing::Dictionary) => {
                    declared.push(NamedAttr::new(ir, it.name, value));
                }
                Some(it) if !it.optional && info.defaults(ir)[slot] == Some(value) => {}
                Some(it) => return Err(format!("version {version} cannot hold its property '{}'", it.name)),
                None => return Err(format!("version {version} cannot hold its properties")),
            }
        }
        Ok(if declared.is_empty() {
            discardable
        } else {
            Some(DictionaryAttr::new(ir, &[entries, &declared].concat()))
        })
    }
}

/// The properties of all ops, each once.
#[derive(Default)]
pub(super) struct Properties<'a> {
    numbers: HashMap<Vec<u8>, usize>,
    data: Buffer<'a>,
}

impl<'a> Properties<'a> {
    /// The number of the properties of `op`, if it has any.
    #[inline]
    pub fn number(
        &mut self,
        w: &mut Writer<'_>,
        ir: &Ir,
        op: Op,
        layout: &mut Layout,
    ) -> Result<Option<usize>, String> {
        let slots = op.slots(ir);
        match &layout.last {
            _ if layout.fields.is_empty() => Ok(None),
            Some((last, number)) if last == slots => Ok(Some(*number)),
            _ if !op.kind(ir).is_registered(ir) && slots[0].is_none() => Ok(None),
            _ => {
                let number = self.encode(w, ir, op, &layout.fields)?;
                let last = layout.last.get_or_insert_default();
                slots.clone_into(&mut last.0);
                last.1 = number;
                Ok(Some(number))
            }
        }
    }

    fn encode(&mut self, w: &mut Writer<'_>, ir: &Ir, op: Op, fields: &[(usize, Field)]) -> Result<usize, String> {
        let start = w.out.tail.len();
        for &(slot, field) in fields {
            let written = match (field, op.slot(ir, slot)) {
                (Field::Optional, value) => Some(_ = w.optional_attr(value)),
                (Field::Packed(packing), value) => value.and_then(|value| w.packed(packing, value)),
                (Field::SegmentSizes(groups), value) => value.and_then(|value| w.segment_sizes(groups, value)),
            };
            if let (None, Some(schema)) = (written, op.info(ir).schema) {
                let (declared, dialect) = (&schema.attrs[slot], op.kind(ir).dialect(ir));
                return Err(match is_known(declared.packing) {
                    true => format!("'{}' is missing or not valid", declared.name),
                    false => format!("dialect '{dialect}' gives '{}' an unknown encoding", declared.name),
                });
            }
        }
        let (bytes, next) = (&w.out.tail[start..], self.numbers.len());
        let number = *self.numbers.entry_ref(bytes).or_insert(next);
        if number == next {
            self.data.count(bytes.len());
            self.data.tail.extend_from_slice(bytes);
        }
        w.out.tail.truncate(start);
        Ok(number)
    }

    pub fn into_section(self) -> Buffer<'a> {
        let mut section = Buffer::default();
        section.count(self.numbers.len());
        section.append(self.data);
        section
    }
}

fn is_known(packing: Packing) -> bool {
    match packing {
        Packing::Array(&held) | Packing::Optional(&held) => is_known(held),
        _ => packing != Packing::Unknown,
    }
}

impl Writer<'_> {
    /// Writes a property, or returns `None` if `packing` cannot hold `value`. The spec bounds the recursion.
    fn packed(&mut self, packing: Packing, value: Attr) -> Option<()> {
        let cx = self.cx();
        let integer_type = |bits: u8| Type::from(IntegerType::new(cx, bits.into()));
        match (packing, value.data(cx)) {
            (Packing::Attr | Packing::Converted, _) => _ = self.attr(value),
            (Packing::Flag, _) if [Attr::UNIT, Attr::TRUE, Attr::FALSE].contains(&value) => {
                self.boolean(value != Attr::FALSE);
            }
            (Packing::Str, &AttrData::String { value, ty: Type::NONE }) => _ = self.string(value),
            (Packing::Int { bits, signed }, AttrData::Integer { ty, value }) if *ty == integer_type(bits) => {
                self.packed_number(bits, if signed { value.to_i64()? as u64 } else { value.to_u64()? });
            }
            (Packing::Dense(bits), AttrData::DenseArray(array)) if array.element() == integer_type(bits) => {
                self.out.count(array.len(cx));
                let numbers = (0..).map_while(|index| DenseArrayAttr(value).integer(cx, index));
                numbers.for_each(|number| self.packed_number(bits, number as u64));
            }
            (Packing::Array(&each), AttrData::Array(elements)) => {
                self.out.count(elements.len());
                elements.iter().try_for_each(|&element| self.packed(each, element))?;
            }
            (Packing::Optional(_), _) if value == *ArrayAttr::EMPTY => _ = self.boolean(false),
            (Packing::Optional(&held), AttrData::Array(elements)) if elements.len() == 1 => {
                self.boolean(true).packed(held, elements[0])?;
            }
            _ => return None,
        }
        Some(())
    }

    fn packed_number(&mut self, bits: u8, number: u64) {
        if bits == 1 {
            self.boolean(number != 0)
        } else {
            self.number(number)
        };
    }

    /// Writes the sizes of all groups or, if most are empty, the positions and sizes of the others.
    fn segment_sizes(&mut self, groups: usize, value: Attr) -> Option<()> {
        let cx = self.cx();
        let sizes = value.cast::<DenseI32ArrayAttr>(cx)?.values(cx);
        if sizes.len() != groups || sizes.iter().any(|&size| size < 0) {
            return None;
        }
        let filled = (0..).zip(sizes).filter(|it| *it.1 > 0).map(|(position, &size)| (position, size as u64));
        let count = filled.clone().count();
        let position_bits =
            filled.clone().last().map_or(0, |(last, _): (u64, _)| (last + 1).next_power_of_two().ilog2());
        if count > groups / 2 || u64::from(position_bits) > MAX_POSITION_BITS {
            self.out.flagged(groups, false);
            sizes.iter().for_each(|&size| self.out.number(size as u64));
            return Some(());
        }
        self.out.flagged(count, true);
        if count > 0 {
            self.number(position_bits.into());
        }
        filled.for_each(|(position, size)| self.out.number(size << position_bits | position));
        Some(())
    }
}
