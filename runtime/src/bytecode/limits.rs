//! The limits of text, as they apply to bytecode. The writer applies them too, so that whatever it writes can be read.

use crate::context::{
    Attr, AttrData, ComplexType, Context, DenseArrayData, DenseElementsAttr, Extent, Ident, RankedTensorType,
    ShapedType, SubElement, Type,
};
use crate::ir::{Ir, Op};
use crate::support::ApInt;
use crate::support::limits::{EXPANSION, MAX_LITERAL_BITS, MAX_NESTING, MAX_REGION_NESTING};

/// How much text a file stands for. A reference of one byte may stand for any amount, as an alias does in text.
#[derive(Clone, Copy, Default)]
pub(super) struct Expansion {
    /// What the references to strings and the parts of ops add up to.
    total: usize,
    /// The size of the largest type, attribute or location. Those of locations are not added up: they share their parts
    /// widely, and are printed as aliases.
    largest: usize,
}

impl Expansion {
    #[inline]
    pub fn add(&mut self, size: usize) {
        self.total = self.total.saturating_add(size);
    }

    pub fn add_all(&mut self, other: Self) {
        self.add(other.total);
        self.largest = self.largest.max(other.largest);
    }

    /// Counts what is printed of `op`, without its regions and its location.
    #[inline]
    pub fn add_op(&mut self, ir: &Ir, op: Op) {
        self.add(op.name(ir).len());
        for values in [op.operands(ir), op.results(ir)] {
            values.iter().for_each(|value| self.add(size(value.ty(ir).extent(ir))));
        }
        for attrs in [op.slots(ir), &[op.discardable_attrs(ir).map(Attr::from)]] {
            attrs.iter().flatten().for_each(|attr| self.add(size(attr.extent(ir))));
        }
    }

    /// Counts the work of checking the indices of sparse elements, which many such attributes may share.
    pub fn add_sparse(&mut self, cx: &Context, ty: ShapedType, indices: DenseElementsAttr, values: DenseElementsAttr) {
        let rows = if indices.is_splat(cx) { 1 } else { values.len(cx).max(1) };
        self.add(rows.saturating_mul(size_of::<i64>() * (ty.rank(cx).unwrap_or(0) + 1)));
    }

    /// Counts an entry of the file's tables, and refuses one that no text could spell.
    pub fn admit(&mut self, cx: &Context, element: SubElement) -> Result<(), String> {
        let extent = element.extent(cx);
        self.largest = self.largest.max(size(extent));
        // Text counts neither the type that a literal implies nor the dictionary around the attributes of an op.
        let mut deepest = MAX_NESTING + 1;
        if let SubElement::Attr(attr) = element {
            deepest += usize::from(matches!(attr.data(cx), AttrData::Dictionary(_)));
            check_attr(cx, attr)?;
        }
        match (extent.depth as usize > deepest, size(extent)) {
            (true, _) => Err(too_deep()),
            (_, usize::MAX) => Err(too_large()),
            _ => Ok(()),
        }
    }

    /// Whether a file of this many bytes may stand for so much.
    #[inline]
    pub fn fits(&self, file_size: usize) -> bool {
        self.total.max(self.largest) <= EXPANSION.of(file_size)
    }
}

/// The size that `extent` gives, or the greatest if it has stopped counting.
#[inline]
pub(super) fn size(extent: Extent) -> usize {
    if extent.size == u32::MAX { usize::MAX } else { extent.size as usize }
}

pub(super) fn too_deep() -> String {
    format!("types and attributes may nest at most {MAX_NESTING} deep")
}

pub(super) fn regions_too_deep() -> String {
    format!("regions may nest at most {MAX_REGION_NESTING} deep")
}

pub(super) fn too_large() -> String {
    let (base, factor) = (EXPANSION.base >> 20, EXPANSION.per_unit);
    format!("shared types and attributes may expand to at most {base} MiB plus {factor} times the size of the file")
}

/// The rules that the syntax of an attribute enforces, and its constructor does not.
fn check_attr(cx: &Context, attr: Attr) -> Result<(), String> {
    let require = |holds: bool, message: &str| if holds { Ok(()) } else { Err(message.to_owned()) };
    match attr.data(cx) {
        AttrData::Integer { ty, value } => check_magnitude(cx, *ty, value),
        AttrData::Dictionary(entries) => {
            require(entries.iter().all(|entry| entry.name != Ident::EMPTY), "expected valid attribute name")
        }
        AttrData::DenseArray(DenseArrayData::Other(element, bytes)) => {
            let width = element.int_or_float_width(cx).ok_or("expected integer or float type")?;
            require(width == 1 || width % 8 == 0, "element type bitwidth must be a multiple of 8")?;
            check_magnitudes(cx, *element, bytes)
        }
        AttrData::DenseElements { ty, bytes } => {
            let element = ty.element_or_self(cx);
            check_magnitudes(cx, element.cast::<ComplexType>(cx).map_or(element, |it| it.element(cx)), bytes)
        }
        // Strings have no hexadecimal form, so their lists nest as deep as the rank.
        AttrData::DenseStrings { ty, values } => {
            require(values.len() <= 1 || ty.ranked_shape(cx).is_some_and(|it| it.len() < MAX_NESTING), &too_deep())
        }
        &AttrData::SparseElements { ty, indices, values } => {
            require(ShapedType(ty).has_static_shape(cx), "elements literal type must have static shape")?;
            let holds = |dense: Attr, element: Type| {
                let tensor = dense.ty(cx).and_then(|it| it.cast::<RankedTensorType>(cx));
                tensor.is_some_and(|it| it.element(cx) == element && it.encoding(cx).is_none())
            };
            let is_typed = holds(indices, Type::I64) && holds(values, ty.element_or_self(cx));
            require(is_typed, "sparse elements need a tensor of i64 indices and a tensor of their element type")
        }
        _ => Ok(()),
    }
}

fn check_magnitudes(cx: &Context, ty: Type, bytes: &[u8]) -> Result<(), String> {
    let Some(width) = ty.int_or_index_width(cx).filter(|&width| width as usize > MAX_LITERAL_BITS) else {
        return Ok(());
    };
    let mut numbers = bytes.chunks(width.div_ceil(8) as usize);
    numbers.try_for_each(|bytes| check_magnitude(cx, ty, &ApInt::from_le_bytes(width, bytes)))
}

fn check_magnitude(cx: &Context, ty: Type, value: &ApInt) -> Result<(), String> {
    let limit = MAX_LITERAL_BITS as u64;
    if u64::from(value.width()) > limit && value.read(!ty.is_unsigned_integer(cx)).bits() > limit {
        return Err(format!("an integer literal may have at most {MAX_LITERAL_BITS} bits"));
    }
    Ok(())
}
