//! Numbers and lists of elements.

use super::Printer;
use super::marker::{Kind, Marker, Visit};
use crate::context::{Attr, AttrData, ComplexType, Context, DenseArrayAttr, DenseArrayData, DenseElementsAttr, Type};
use crate::support::limits::MAX_NESTING;
use crate::support::{ApFloat, ApInt, FloatKind};
use std::borrow::Cow;

/// More elements than this are written in hexadecimal.
const MOST_DECIMAL_ELEMENTS: usize = 100;

/// The bytes that a stored number or complex number takes.
fn element_size(cx: &Context, ty: Type) -> usize {
    crate::context::attrs::element_size(cx, ty).expect("other elements are strings")
}

/// The data of dense elements as their hexadecimal form has it, with eight booleans to a byte.
pub(super) fn hex_data(cx: &Context, attr: Attr) -> Cow<'_, [u8]> {
    let AttrData::DenseElements { ty, bytes } = attr.data(cx) else { unreachable!("only numbers have a hex form") };
    if ty.element_or_self(cx).int_or_float_width(cx) != Some(1) {
        return Cow::Borrowed(bytes);
    }
    crate::context::attrs::pack_bits(bytes).into()
}

impl Printer<'_> {
    /// Writes a float so that it reads back exactly: in decimal if possible, and otherwise as bits in hexadecimal.
    pub fn float(&mut self, value: ApFloat) -> &mut Self {
        // MLIR would round a decimal literal to `f64`, whatever its type.
        if value.kind().width() > 64 && !value.convert(FloatKind::F64).1 {
            return self.display(format_args!("0x{:X}", value.to_bits()));
        }
        self.display(value)
    }

    /// Writes the value of an integer attribute.
    pub(super) fn typed_integer(&mut self, value: &ApInt, ty: Type) -> &mut Self {
        if ty == Type::I1 { self.boolean(!value.is_zero()) } else { self.signed_or_unsigned(value, ty) }
    }

    fn boolean(&mut self, value: bool) -> &mut Self {
        self.text(if value { "true" } else { "false" })
    }

    fn signed_or_unsigned(&mut self, value: &ApInt, ty: Type) -> &mut Self {
        let is_signed = !ty.is_unsigned_integer(self.cx);
        match value.to_i64().filter(|&small| is_signed || small >= 0) {
            Some(small) => self.text(itoa::Buffer::new().format(small)),
            None => self.text(&value.to_decimal(is_signed)),
        }
    }

    fn stored_element(&mut self, ty: Type, bytes: &[u8]) -> &mut Self {
        let cx = self.cx;
        if let Some(kind) = ty.float_kind() {
            return self.float(ApFloat::from_le_bytes(kind, bytes));
        }
        match ty.int_or_index_width(cx) {
            Some(1) => self.boolean(bytes[0] != 0),
            Some(width) => self.signed_or_unsigned(&ApInt::from_le_bytes(width, bytes), ty),
            None => {
                let part = ty.cast::<ComplexType>(cx).expect("other elements are strings").element(cx);
                let (real, imaginary) = bytes.split_at(bytes.len() / 2);
                self.text("(").stored_element(part, real).text(",").stored_element(part, imaginary).text(")")
            }
        }
    }

    pub(super) fn dense_array(&mut self, attr: Attr) -> &mut Self {
        let (cx, array) = (self.cx, DenseArrayAttr(attr));
        let element = array.element_type(cx);
        self.text("array<").ty(element).text(if array.is_empty(cx) { "" } else { ": " });
        self.dense_array_elements(attr).text(">")
    }

    pub(crate) fn dense_array_elements(&mut self, attr: Attr) -> &mut Self {
        let (cx, array) = (self.cx, DenseArrayAttr(attr));
        let element = array.element_type(cx);
        match array.elements(cx) {
            DenseArrayData::Bool(values) => self.list(values.iter(), |p, &value| p.boolean(value)),
            DenseArrayData::Other(_, bytes) => {
                self.list(bytes.chunks(element_size(cx, element)), |p, bytes| p.stored_element(element, bytes))
            }
            _ => {
                let values = (0..).map_while(|index| array.integer(cx, index));
                self.list(values, |p, value| p.text(itoa::Buffer::new().format(value)))
            }
        }
    }

    /// Writes what stands inside `dense<…>`.
    pub(super) fn dense_elements(&mut self, attr: Attr, allows_hex: bool) -> &mut Self {
        let cx = self.cx;
        match attr.data(cx) {
            AttrData::DenseElements { ty, bytes } => {
                let element = ty.element_or_self(cx);
                let elements = bytes.chunks(element_size(cx, element));
                let rank = ty.ranked_shape(cx).map_or(0, <[i64]>::len);
                let nests_too_deep = elements.len() > 1 && self.depth + rank >= MAX_NESTING;
                if allows_hex && (elements.len() > MOST_DECIMAL_ELEMENTS || nests_too_deep) {
                    return self.text("\"0x").mark(Marker::of_attr(Kind::Hex, Visit::No, attr)).text("\"");
                }
                self.nested_lists(*ty, elements, |p, bytes| p.stored_element(element, bytes))
            }
            AttrData::DenseStrings { ty, values } => {
                self.nested_lists(*ty, values.iter(), |p, value| p.string(value.as_bytes(cx)))
            }
            _ => unreachable!("the attribute holds dense elements"),
        }
    }

    pub(super) fn sparse_elements(&mut self, indices: Attr, values: Attr) -> &mut Self {
        let cx = self.cx;
        self.text("sparse<");
        if values.ty(cx).and_then(|ty| ty.ranked_shape(cx)).is_some_and(|shape| !shape.contains(&0)) {
            let rows = if DenseElementsAttr(values).is_splat(cx) { 1 } else { DenseElementsAttr(values).len(cx) };
            self.sparse_indices(DenseElementsAttr(indices), rows).text(", ").dense_elements(values, true);
        }
        self.text(">")
    }

    /// Writes indices from which the parser can tell that there are `rows` values. It takes a bare number for one row.
    fn sparse_indices(&mut self, indices: DenseElementsAttr, rows: usize) -> &mut Self {
        let cx = self.cx;
        let (ty, bytes) = (indices.ty(cx), indices.bytes(cx).unwrap_or_default());
        if indices.is_empty(cx) {
            self.text("[").list(0..rows, |p, _| p.text("[]")).text("]")
        } else if indices.is_splat(cx) && rows > 1 && !bytes.is_empty() {
            self.nested_lists(*ty, 0..indices.len(cx), |p, _| p.stored_element(ty.element(cx), bytes))
        } else {
            self.dense_elements(*indices, false)
        }
    }

    /// Writes a single element bare, and several in lists that nest as the shape of `ty` does.
    fn nested_lists<T>(
        &mut self,
        ty: Type,
        elements: impl ExactSizeIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        let shape = ty.ranked_shape(self.cx).filter(|_| elements.len() > 1).unwrap_or_default();
        // The number of lists that start before the element at `index`, and so end after the one before it.
        let lists_at = |index: usize| {
            let lengths = shape.iter().rev().scan(1, |length, &size| {
                *length *= size as usize;
                Some(*length)
            });
            lengths.take_while(|&length| index.is_multiple_of(length)).count()
        };
        self.list(elements.enumerate(), |p, (index, element)| {
            p.buffer.extend(std::iter::repeat_n(b'[', lists_at(index)));
            print(p, element).buffer.extend(std::iter::repeat_n(b']', lists_at(index + 1)));
            p
        })
    }
}
