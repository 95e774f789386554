//! The values of number and string tokens.

use super::lexer::{Token, TokenKind};
use super::{ParseResult, Parser};
use crate::context::{Ident, Type};
use crate::support::limits::MAX_LITERAL_BITS;
use crate::support::{ApFloat, ApInt, FloatKind};
use num_bigint::{BigInt, BigUint, Sign};
use std::borrow::Cow;

/// A token, and whether a minus came before it.
#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    pub is_negative: bool,
    pub token: Token<'a>,
}

/// What decides the range of an integer or index type.
#[derive(Clone, Copy)]
pub(super) struct IntegerFormat {
    pub width: u32,
    pub is_signed: bool,
    pub is_unsigned: bool,
}

impl IntegerFormat {
    /// Whether a number fits whose magnitude has `bits` bits. A signless type takes both ranges, and none takes `-0`.
    fn holds(self, is_negative: bool, bits: u64, is_power_of_two: bool) -> bool {
        let width = u64::from(self.width);
        match (is_negative, self.is_signed) {
            (true, _) => bits > 0 && (bits < width || (bits == width && is_power_of_two)),
            (false, true) => bits == 0 || bits < width,
            (false, false) => bits <= width,
        }
    }
}

fn digits_and_radix(text: &str) -> (&str, u32) {
    text.strip_prefix("0x").map_or((text, 10), |digits| (digits, 16))
}

/// The value of an integer token, if `T` can hold it.
#[inline]
pub(super) fn unsigned_value<T: TryFrom<u64>>(text: &str) -> Option<T> {
    let (digits, radix) = digits_and_radix(text);
    T::try_from(u64::from_str_radix(digits, radix).ok()?).ok()
}

/// The bytes that a string token stands for.
pub(crate) fn unescape(token: &str) -> Cow<'_, [u8]> {
    let mut rest = &token.as_bytes()[1..token.len() - 1];
    let mut bytes = Vec::new();
    while let Some(at) = memchr::memchr(b'\\', rest) {
        let digit = |index: usize| char::from(rest[at + index]).to_digit(16).unwrap_or(0) as u8;
        let (byte, length) = match rest[at + 1] {
            b'n' => (b'\n', 2),
            b't' => (b'\t', 2),
            quoted @ (b'"' | b'\\') => (quoted, 2),
            _ => (digit(1) << 4 | digit(2), 3),
        };
        bytes.extend_from_slice(&rest[..at]);
        bytes.push(byte);
        rest = &rest[at + length..];
    }
    if bytes.is_empty() {
        return Cow::Borrowed(rest);
    }
    bytes.extend_from_slice(rest);
    Cow::Owned(bytes)
}

impl<'a> Parser<'a> {
    /// Reads an integer that must fit a `T`. `true` and `false` count as 1 and 0.
    pub fn integer<T: TryFrom<i128>>(&mut self) -> ParseResult<T> {
        self.optional_integer()?.ok_or_else(|| self.error("expected integer value"))
    }

    /// As [`integer`](Self::integer), if an integer comes next.
    pub fn optional_integer<T: TryFrom<i128>>(&mut self) -> ParseResult<Option<T>> {
        let position = self.position();
        let value = if self.at("true") || self.at("false") {
            Some(i128::from(self.bump().text == "true"))
        } else if self.at("-") || self.at_kind(TokenKind::Integer) {
            let sign = if self.eat("-") { -1 } else { 1 };
            let token = self.eat_kind(TokenKind::Integer).ok_or_else(|| self.wrong_token("expected integer value"))?;
            let (digits, radix) = digits_and_radix(token.text);
            i128::from_str_radix(digits, radix).ok().map(|magnitude| sign * magnitude)
        } else {
            return Ok(None);
        };
        let value = value.and_then(|value| T::try_from(value).ok());
        value.map(Some).ok_or_else(|| self.error_at(position, "integer value too large"))
    }

    /// Reads a floating-point literal, or the bits of an `f64` in hexadecimal.
    pub fn float(&mut self) -> ParseResult<f64> {
        Ok(self.float_of_kind(FloatKind::F64)?.to_f64())
    }

    /// Reads a floating-point literal, or the bits of a float of this kind in hexadecimal.
    pub fn float_of_kind(&mut self, kind: FloatKind) -> ParseResult<ApFloat> {
        let number = Number { is_negative: self.eat("-"), token: self.token };
        self.float_value(number, kind).inspect(|_| _ = self.bump())
    }

    /// Reads an integer or floating-point token, and the minus before it.
    pub(super) fn number(&mut self) -> ParseResult<Number<'a>> {
        let is_negative = self.eat("-");
        match self.token.kind {
            TokenKind::Integer | TokenKind::Float => Ok(Number { is_negative, token: self.bump() }),
            _ => Err(self.wrong_token("expected constant integer or floating point value")),
        }
    }

    pub(super) fn string_value(&self, token: Token<'_>) -> Option<Ident> {
        (token.kind == TokenKind::String).then(|| Ident::from_bytes(self.cx, &unescape(token.text)))
    }

    pub(super) fn integer_format(&self, ty: Type) -> IntegerFormat {
        IntegerFormat {
            width: ty.int_or_index_width(self.cx).unwrap_or(0),
            is_signed: ty.is_index() || ty.is_signed_integer(self.cx),
            is_unsigned: ty.is_unsigned_integer(self.cx),
        }
    }

    /// The value of an integer token, or `None` if it is out of range.
    pub(super) fn integer_value(&self, number: Number<'_>, format: IntegerFormat) -> ParseResult<Option<ApInt>> {
        let Number { is_negative, token } = number;
        if let Some(magnitude) = unsigned_value::<u64>(token.text) {
            let fits = format.holds(is_negative, (64 - magnitude.leading_zeros()).into(), magnitude.is_power_of_two());
            let value = if is_negative { -i128::from(magnitude) } else { magnitude.into() };
            return Ok(fits.then(|| ApInt::from_i128(format.width, value)));
        }
        let magnitude = self.wide_magnitude(token)?;
        let fits = format.holds(is_negative, magnitude.bits(), magnitude.count_ones() == 1);
        let value = BigInt::from_biguint(if is_negative { Sign::Minus } else { Sign::Plus }, magnitude);
        Ok(fits.then(|| ApInt::from_big(format.width, value)))
    }

    fn wide_magnitude(&self, token: Token<'_>) -> ParseResult<BigUint> {
        let (digits, radix) = digits_and_radix(token.text);
        // A digit holds more than three bits.
        let is_short = digits.trim_start_matches('0').len() <= MAX_LITERAL_BITS / 3;
        let magnitude = is_short.then(|| BigUint::parse_bytes(digits.trim_start_matches('0').as_bytes(), radix));
        magnitude
            .flatten()
            .filter(|magnitude| magnitude.bits() <= MAX_LITERAL_BITS as u64)
            .ok_or_else(|| self.literal_too_long(token))
    }

    pub(super) fn literal_too_long(&self, token: Token<'_>) -> crate::context::Diagnostic {
        self.syntax_error_at(
            token.position,
            format_args!("an integer literal may have at most {MAX_LITERAL_BITS} bits"),
        )
    }

    /// The value of a floating-point token, or of bits in hexadecimal.
    pub(super) fn float_value(&self, number: Number<'_>, kind: FloatKind) -> ParseResult<ApFloat> {
        let Number { is_negative, token } = number;
        let error = |message| self.syntax_error_at(token.position, message);
        match (token.kind, token.text.strip_prefix("0x")) {
            (TokenKind::Float, _) => ApFloat::from_decimal(kind, is_negative, token.text)
                .ok_or_else(|| error("floating point value too large")),
            (TokenKind::Integer, None) => Err(error("unexpected decimal integer literal for a floating point value")
                .with_note(
                    self.cx,
                    self.location_at(token.position),
                    "add a trailing dot to make the literal a float",
                )),
            (TokenKind::Integer, _) if is_negative => {
                Err(error("hexadecimal float literal should not have a leading minus"))
            }
            (TokenKind::Integer, Some(digits)) => match u128::from_str_radix(digits, 16) {
                Ok(bits) if u128::BITS - bits.leading_zeros() <= kind.width() => Ok(ApFloat::from_bits(kind, bits)),
                _ => Err(error("hexadecimal float constant out of range for type")),
            },
            _ => Err(error("expected floating point literal")),
        }
    }
}
