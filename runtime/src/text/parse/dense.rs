//! Lists of elements: `dense<…>`, `sparse<…>` and `array<…>`.
//!
//! A literal comes before its type. It is skimmed for its shape, and read again once the type is known, straight into
//! the bytes that are stored.

use super::lexer::{TextPosition, Token, TokenKind};
use super::literals::{IntegerFormat, Number};
use super::parser::Checkpoint;
use super::{Delimiter, ParseResult, Parser};
use crate::context::attrs::unpack_bits;
use crate::context::{
    Attr, ComplexType, DenseArrayAttr, DenseElementsAttr, RankedTensorType, ShapedType, SparseElementsAttr, Type,
};
use crate::support::limits::MAX_LITERAL_BITS;
use crate::support::{ApInt, FloatKind};

/// What skimming a literal found.
struct Literal<'a> {
    start: Checkpoint<'a>,
    /// Empty for a single element or none.
    shape: Vec<i64>,
    /// Each part of a complex number counts as one.
    scalars: usize,
    /// The literal, if it is one string, which may be data in hexadecimal.
    string: Option<Token<'a>>,
}

/// How a number is stored.
#[derive(Clone, Copy)]
enum Scalar {
    Integer(IntegerFormat),
    Float(FloatKind),
}

impl Scalar {
    fn bytes(self) -> usize {
        match self {
            Scalar::Integer(format) => format.width.div_ceil(8).max(1) as usize,
            Scalar::Float(kind) => kind.width().div_ceil(8) as usize,
        }
    }
}

impl<'a> Parser<'a> {
    pub(super) fn dense_attr(&mut self, ty: Option<Type>) -> ParseResult<Attr> {
        let position = self.bump().position;
        self.expect_or("<", "expected '<' after 'dense'")?;
        let literal = if self.at(">") { self.empty_literal() } else { self.skim_literal()? };
        self.expect(">")?;
        let ty = self.elements_type(position, ty)?;
        Ok(self.dense_elements(position, &literal, ty)?.into())
    }

    pub(super) fn sparse_attr(&mut self, ty: Option<Type>) -> ParseResult<Attr> {
        let cx = self.cx;
        let position = self.bump().position;
        self.expect_or("<", "Expected '<' after 'sparse'")?;
        let (mut indices, mut values) = (self.empty_literal(), self.empty_literal());
        let is_empty = self.at(">");
        if !is_empty {
            indices = Literal { string: None, ..self.skim_literal()? };
            self.expect(",")?;
            values = self.skim_literal()?;
        }
        self.expect(">")?;
        let ty = self.elements_type(position, ty)?;

        let rank = ty.rank(cx).unwrap_or(0) as i64;
        let indices_shape = if indices.shape.is_empty() { &[i64::from(!is_empty), rank][..] } else { &indices.shape };
        let values_shape = if values.shape.is_empty() { &indices_shape[..1] } else { &values.shape };
        let indices_type = RankedTensorType::new(cx, indices_shape, Type::I64);
        let values_type = self.checked(position, RankedTensorType::try_new(cx, values_shape, ty.element(cx), None))?;
        let indices = self.dense_elements(position, &indices, indices_type.into())?;
        let values = self.dense_elements(position, &values, values_type.into())?;
        Ok(self.checked(position, SparseElementsAttr::try_new(cx, ty, indices, values))?.into())
    }

    pub(super) fn dense_array_attr(&mut self) -> ParseResult<Attr> {
        let cx = self.cx;
        self.bump();
        self.expect_or("<", "expected '<' after 'array'")?;
        let position = self.position();
        let element = self.ty()?;
        let Some(scalar) = self.scalar(element).filter(|_| !element.is_index()) else {
            let message = format!("expected integer or float type, got: {}", element.quoted(cx));
            return Err(self.syntax_error_at(position, message));
        };
        if element.int_or_float_width(cx).is_some_and(|width| width != 1 && width % 8 != 0) {
            return Err(self.syntax_error_at(position, "element type bitwidth must be a multiple of 8"));
        }
        let mut bytes = Vec::new();
        if !self.at(">") {
            self.expect_or(":", "expected ':' after dense array type")?;
            self.list(Delimiter::None, |parser| {
                parser.count_expansion(position, scalar.bytes())?;
                parser.array_element(scalar, &mut bytes)
            })?;
        }
        self.expect_or(">", "expected '>' to close an array attribute")?;
        Ok(self.checked(position, DenseArrayAttr::from_bytes(cx, element, bytes))?.into())
    }

    /// Reads a dense array as a format writes it: `[1, 2]`.
    pub(crate) fn bracketed_dense_array(&mut self, element: Type) -> ParseResult<Attr> {
        let position = self.position();
        let scalar = self.scalar(element).ok_or_else(|| self.syntax_error("expected integer or float type"))?;
        let mut bytes = Vec::new();
        self.list(Delimiter::Square, |parser| parser.array_element(scalar, &mut bytes))?;
        Ok(self.checked(position, DenseArrayAttr::from_bytes(self.cx, element, bytes))?.into())
    }

    fn array_element(&mut self, scalar: Scalar, bytes: &mut Vec<u8>) -> ParseResult {
        let number = Number { is_negative: self.eat("-"), token: self.token };
        match (scalar, number.token.kind) {
            (Scalar::Integer(IntegerFormat { width: 1, .. }), TokenKind::Integer) => {
                return Err(self.syntax_error("expected 'true' or 'false' values for i1 type"));
            }
            (Scalar::Integer(format), TokenKind::Integer) => {
                if !self.push_integer(number, format, bytes)? {
                    self.bump();
                    return Err(self.syntax_error("integer constant out of range"));
                }
            }
            (Scalar::Integer(_), _) if !self.at("true") && !self.at("false") => {
                return Err(self.syntax_error("expected integer literal"));
            }
            _ => self.push_scalar(number, scalar, bytes)?,
        }
        self.bump();
        Ok(())
    }

    /// The type of a list of elements: `known`, or else the one after a colon.
    fn elements_type(&mut self, position: TextPosition, known: Option<Type>) -> ParseResult<ShapedType> {
        let ty = known.map_or_else(|| self.colon_type(), Ok)?;
        let fault = match ty.cast::<ShapedType>(self.cx) {
            Some(shaped) if shaped.has_static_shape(self.cx) => return Ok(shaped),
            Some(_) => "elements literal type must have static shape",
            None => "elements literal must be a shaped type",
        };
        Err(self.syntax_error_at(position, fault))
    }

    fn empty_literal(&self) -> Literal<'a> {
        Literal { start: self.checkpoint(), shape: Vec::new(), scalars: 0, string: None }
    }

    fn skim_literal(&mut self) -> ParseResult<Literal<'a>> {
        let mut literal = self.empty_literal();
        literal.string = self.at_kind(TokenKind::String).then_some(self.token);
        literal.shape = self.skim_nest(&mut literal.scalars)?;
        literal.shape.reverse();
        Ok(literal)
    }

    /// Reads an element or a list, and returns its shape with the innermost size first.
    fn skim_nest(&mut self, scalars: &mut usize) -> ParseResult<Vec<i64>> {
        if !self.at("[") {
            return self.skim_element(scalars).map(|()| Vec::new());
        }
        let (mut shape, mut size) = (Vec::new(), 0);
        self.nested(|parser| {
            parser.list(Delimiter::Square, |parser| {
                let inner = parser.skim_nest(scalars)?;
                if size == 0 {
                    shape = inner;
                } else if !inner.iter().eq(&shape) {
                    let message = "tensor literal is invalid; ranks are not consistent between elements";
                    return Err(parser.syntax_error(message));
                }
                size += 1;
                Ok(())
            })
        })?;
        shape.push(size);
        Ok(shape)
    }

    fn skim_element(&mut self, scalars: &mut usize) -> ParseResult {
        if !self.eat("(") {
            *scalars += 1;
            return self.skim_scalar();
        }
        *scalars += 2;
        self.skim_scalar()?;
        self.expect_or(",", "expected ',' between complex elements")?;
        self.skim_scalar()?;
        self.expect_or(")", "expected ')' after complex elements")
    }

    fn skim_scalar(&mut self) -> ParseResult {
        let is_negative = self.eat("-");
        match (self.token.kind, self.token.text) {
            (TokenKind::Integer | TokenKind::Float, _) => {}
            _ if is_negative => return Err(self.syntax_error("expected integer or floating point literal")),
            (TokenKind::String, _) | (_, "true" | "false") => {}
            _ => return Err(self.syntax_error("expected element literal of primitive type")),
        }
        self.bump();
        Ok(())
    }

    fn scalar(&self, ty: Type) -> Option<Scalar> {
        let integer = || ty.is_int_or_index(self.cx).then(|| Scalar::Integer(self.integer_format(ty)));
        ty.float_kind().map(Scalar::Float).or_else(integer)
    }

    fn dense_elements(
        &mut self,
        position: TextPosition,
        literal: &Literal<'a>,
        ty: ShapedType,
    ) -> ParseResult<DenseElementsAttr> {
        let cx = self.cx;
        let complex = ty.element(cx).cast::<ComplexType>(cx);
        let scalar = self.scalar(complex.map_or(ty.element(cx), |complex| complex.element(cx)));
        let parts = if complex.is_some() { 2 } else { 1 };
        if let Some((scalar, string)) = scalar.zip(literal.string) {
            let elements = self.hex_elements(position, string, ty, scalar.bytes() * parts)?;
            return self.check_magnitudes(string, scalar, elements).map(|()| elements);
        }
        self.check_shape(position, literal, ty, parts)?;
        let Some(scalar) = scalar else {
            let mut strings = Vec::with_capacity(literal.scalars);
            self.reread(literal, |parser, element| {
                let text = element.token.text;
                let message = || parser.syntax_error_at(position, format_args!("expected string token, got {text}"));
                parser.string_value(element.token).map(|string| strings.push(string)).ok_or_else(message)
            })?;
            return self.checked(position, DenseElementsAttr::from_strings(cx, ty, &strings));
        };
        let size = literal.scalars.saturating_mul(scalar.bytes());
        self.count_expansion(position, size)?;
        let mut bytes = Vec::with_capacity(size);
        self.reread(literal, |parser, element| parser.push_scalar(element, scalar, &mut bytes))?;
        self.checked(position, DenseElementsAttr::from_bytes(cx, ty, bytes))
    }

    fn check_shape(&self, position: TextPosition, literal: &Literal<'a>, ty: ShapedType, parts: usize) -> ParseResult {
        let cx = self.cx;
        let shape = ty.shape(cx).unwrap_or_default();
        let count = shape.iter().fold(1, |count: usize, &size| count.saturating_mul(size as usize));
        let parsed = literal.scalars;
        let expected = if literal.shape.is_empty() { parts } else { count.saturating_mul(parts) };
        let message = if !literal.shape.is_empty() && literal.shape != shape {
            format!("inferred shape of elements literal ({:?}) does not match type ({shape:?})", literal.shape)
        } else if parsed == expected || (parsed == 0 && count == 0) {
            return Ok(());
        } else if parsed == 0 {
            format!("parsed zero elements, but type ({}) expected at least 1", ty.quoted(cx))
        } else {
            let ty = if literal.shape.is_empty() { ty.element(cx) } else { ty.into() };
            format!("parsed {parsed} elements, but type ({}) expected {expected} elements", ty.quoted(cx))
        };
        Err(self.syntax_error_at(position, message))
    }

    /// Hands each scalar of a skimmed literal to `read`, and then carries on where the parser was.
    fn reread(&mut self, literal: &Literal<'a>, mut read: impl FnMut(&Self, Number<'a>) -> ParseResult) -> ParseResult {
        let after = self.checkpoint();
        self.rewind(literal.start);
        for _ in 0..literal.scalars {
            let mut is_negative = false;
            while self.at_kind(TokenKind::Punctuation) {
                is_negative = self.bump().text == "-";
            }
            let token = self.bump();
            read(self, Number { is_negative, token })?;
        }
        self.rewind(after);
        Ok(())
    }

    fn push_scalar(&self, number: Number<'a>, scalar: Scalar, bytes: &mut Vec<u8>) -> ParseResult {
        let format = match scalar {
            Scalar::Integer(format) => format,
            Scalar::Float(kind) => {
                let bits = self.float_value(number, kind)?.to_bits();
                bytes.extend_from_slice(&bits.to_le_bytes()[..scalar.bytes()]);
                return Ok(());
            }
        };
        let fault = match number.token.kind {
            _ if number.is_negative && format.is_unsigned => {
                "expected unsigned integer elements, but parsed negative value"
            }
            TokenKind::Integer if self.push_integer(number, format, bytes)? => return Ok(()),
            TokenKind::Integer => "integer constant out of range for type",
            TokenKind::Float => "expected integer elements, but parsed floating-point",
            TokenKind::String => "expected integer elements, but parsed string",
            _ if format.width != 1 => "expected i1 type for 'true' or 'false' values",
            _ => {
                bytes.push(u8::from(number.token.text == "true"));
                return Ok(());
            }
        };
        Err(self.syntax_error_at(number.token.position, fault))
    }

    /// Appends the bytes of an integer, and says whether it was in range.
    fn push_integer(&self, number: Number<'a>, format: IntegerFormat, bytes: &mut Vec<u8>) -> ParseResult<bool> {
        let Some(value) = self.integer_value(number, format)? else { return Ok(false) };
        let start = bytes.len();
        bytes.resize(start + Scalar::Integer(format).bytes(), 0);
        value.write_le_bytes(&mut bytes[start..]);
        Ok(true)
    }

    /// Refuses hexadecimal data with a number beyond the limit on literals, since it may be printed as a decimal
    /// literal.
    fn check_magnitudes(&self, string: Token<'a>, scalar: Scalar, elements: DenseElementsAttr) -> ParseResult {
        let Scalar::Integer(format) = scalar else { return Ok(()) };
        let is_huge = |bytes: &[u8]| {
            ApInt::from_le_bytes(format.width, bytes).read(!format.is_unsigned).bits() > MAX_LITERAL_BITS as u64
        };
        let mut numbers = elements.bytes(self.cx).unwrap_or_default().chunks(scalar.bytes());
        if format.width as usize > MAX_LITERAL_BITS && numbers.any(is_huge) {
            return Err(self.literal_too_long(string));
        }
        Ok(())
    }

    fn hex_elements(
        &self,
        position: TextPosition,
        string: Token<'a>,
        ty: ShapedType,
        element_size: usize,
    ) -> ParseResult<DenseElementsAttr> {
        let cx = self.cx;
        let bytes = decode_hex(string.text).ok_or_else(|| {
            self.syntax_error_at(string.position, "expected string containing hex digits starting with `0x`")
        })?;
        let count = ty.num_elements(cx).map_or(usize::MAX, |count| count as usize);
        let bytes = if ty.element(cx).int_or_float_width(cx) == Some(1) {
            unpack_bits(&bytes, count)
        } else {
            (bytes.len() == element_size || Some(bytes.len()) == count.checked_mul(element_size)).then_some(bytes)
        };
        let Some(bytes) = bytes else {
            let message = format!("elements hex data size is invalid for provided type: {}", ty.quoted(cx));
            return Err(self.syntax_error_at(position, message));
        };
        self.checked(position, DenseElementsAttr::from_bytes(cx, ty, bytes))
    }
}

/// The bytes that the string token `"0x…"` spells.
pub(super) fn decode_hex(token: &str) -> Option<Vec<u8>> {
    let (pairs, []) = token.strip_prefix("\"0x")?.strip_suffix('"')?.as_bytes().as_chunks::<2>() else { return None };
    // Both passes are free of branches, so they are vectorised.
    let is_hex = |digit: u8| (digit.wrapping_sub(b'0') < 10) | ((digit | 0x20).wrapping_sub(b'a') < 6);
    let value = |digit: u8| (digit & 15) + 9 * (digit >> 6);
    let is_valid = pairs.as_flattened().iter().fold(true, |valid, &digit| valid & is_hex(digit));
    is_valid.then(|| pairs.iter().map(|&[high, low]| value(high) << 4 | value(low)).collect())
}
