//! The values of C++'s constants: literals with their signs and conversions.

use crate::base::limits;
use crate::model::{Scalar, scalar_named, split_list};

const INT: Scalar = Scalar::Int { bits: 32, signed: true };
const LONG: Scalar = Scalar::Int { bits: 64, signed: true };

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    /// An integer and its C++ type, on which the result of negating it depends.
    Int(i128, Scalar),
    Float(f64),
}

impl Number {
    /// The value of a constant. Rust's digit separators and its `MIN` and `MAX` are read too.
    pub(crate) fn parse(text: &str) -> Option<Number> {
        constant(text, 0)
    }

    pub(crate) fn integer(self) -> Option<i128> {
        if let Number::Int(value, _) = self { Some(value) } else { None }
    }

    /// As `static_cast` does it. There is no value where C++ has none.
    pub(crate) fn converted(self, to: Scalar) -> Option<Number> {
        Some(match (self, to) {
            (Number::Int(value, _), Scalar::Bool) => Number::Int((value != 0).into(), INT),
            (Number::Float(value), Scalar::Bool) => Number::Int((value != 0.0).into(), INT),
            (Number::Int(value, _), Scalar::Int { bits, signed }) => {
                Number::Int(wrapped(value, bits.into(), signed), if bits < 32 { INT } else { to })
            }
            (Number::Float(value), Scalar::Int { .. }) => {
                return Number::Int(value as i128, to).converted(to).filter(|it| it.integer() == Some(value as i128));
            }
            (Number::Int(value, _), Scalar::Float { bits: 32 }) => Number::Float((value as f32).into()),
            (Number::Float(value), Scalar::Float { bits: 32 }) => Number::Float((value as f32).into()),
            (Number::Int(value, _), Scalar::Float { .. }) => Number::Float(value as f64),
            (Number::Float(_), Scalar::Float { .. }) => self,
        })
    }
}

/// What the lowest `bits` bits of `value` stand for. There are 1 to 128 of them.
pub(super) fn wrapped(value: i128, bits: u32, signed: bool) -> i128 {
    let high = value << (128 - bits);
    if signed { high >> (128 - bits) } else { (high as u128 >> (128 - bits)) as i128 }
}

/// The arithmetic type that `class` names.
pub(super) fn scalar(class: &str) -> Option<Scalar> {
    scalar_named(class.trim().trim_start_matches("::").trim_start_matches("std::")).filter(|_| !class.contains("AP"))
}

fn constant(text: &str, depth: usize) -> Option<Number> {
    let (text, inner) = (text.trim(), |text| (depth < limits::SYNTAX_DEPTH).then(|| constant(text, depth + 1))?);
    if let Some(operand) = text.strip_prefix(['-', '+', '~']) {
        return match (text.as_bytes()[0], inner(operand)?) {
            (b'+', number) => Some(number),
            (b'-', Number::Float(value)) => Some(Number::Float(-value)),
            (b'-', Number::Int(value, of @ Scalar::Int { signed: true, .. })) => Some(Number::Int(-value, of)),
            (b'-', Number::Int(value, of)) => Number::Int(-value, of).converted(of),
            (_, Number::Int(value, of)) => Number::Int(!value, of).converted(of),
            (_, Number::Float(_)) => None,
        };
    }
    if let Some(number) = literal(text).or_else(|| limit(text)) {
        return Some(number);
    }
    if let Some((class, operand)) = text.strip_prefix('(').and_then(|it| it.split_once(')'))
        && let Some(to) = scalar(class)
    {
        return inner(operand)?.converted(to);
    }
    let call = |open, close| text.strip_suffix(close)?.split_once(open);
    let (callee, arguments) = call('(', ')').or_else(|| call('{', '}'))?;
    let callee = callee.trim().trim_start_matches("::").trim_start_matches("llvm::").trim_start_matches("mlir::");
    let class = callee.strip_prefix("static_cast<").and_then(|it| it.strip_suffix('>')).unwrap_or(callee);
    match (class, &split_list(arguments)[..]) {
        ("" | "APInt", []) => Some(Number::Int(0, INT)),
        ("" | "APFloat", [only]) => inner(only),
        ("APInt", [width, value, ..]) => {
            let width = inner(width)?.integer().filter(|width| (1..=64).contains(width))?;
            let value = inner(value)?.integer()?;
            [true, false].map(|signed| wrapped(value, width as u32, signed)).contains(&value).then_some(())?;
            Some(Number::Int(value, LONG))
        }
        (_, []) => Number::Int(0, INT).converted(scalar(class)?),
        (_, [only]) => inner(only)?.converted(scalar(class)?),
        _ => None,
    }
}

/// `ShapedType::kDynamic`, `std::numeric_limits<int>::max()`, `i32::MAX` and their like.
fn limit(text: &str) -> Option<Number> {
    let (owner, name) = text.rsplit_once("::")?;
    let owner = owner.trim_start_matches("::").trim_start_matches("std::").trim_start_matches("mlir::");
    if (owner, name) == ("ShapedType", "kDynamic") {
        return Some(Number::Int(i64::MIN.into(), LONG));
    }
    let class = owner.strip_prefix("numeric_limits<").and_then(|it| it.strip_suffix('>')).unwrap_or(owner);
    let of @ Scalar::Int { bits, signed } = scalar(class)? else { return None };
    let value = match name {
        "max()" | "MAX" => (1 << (bits - u8::from(signed))) - 1,
        "min()" | "lowest()" | "MIN" => -i128::from(signed) << (bits - 1),
        _ => return None,
    };
    Number::Int(value, of).converted(of)
}

/// A literal of a number, a character or a truth value.
pub(super) fn literal(text: &str) -> Option<Number> {
    if let Some(character) = text.strip_prefix('\'').and_then(|it| it.strip_suffix('\'')) {
        // The sign of any other `char` depends on the machine.
        let [byte @ 0..128] = unescaped(character, false)?[..] else { return None };
        return Some(Number::Int(byte.into(), INT));
    }
    if let Ok(truth) = text.parse::<bool>() {
        return Some(Number::Int(truth.into(), INT));
    }
    let text = text.starts_with(|c: char| c.is_ascii_digit() || c == '.').then(|| text.replace(['_', '\''], ""))?;
    let text = text.to_ascii_lowercase();
    integer(&text).or_else(|| float(&text).map(Number::Float))
}

/// An integer has the first type that holds it, among those that its radix and its suffix allow.
fn integer(text: &str) -> Option<Number> {
    let (digits, suffix) = text.split_at(text.trim_end_matches(['u', 'l', 'z']).len());
    let (digits, radix) = match digits.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        Some(("0o", digits)) => (digits, 8),
        _ => (digits, if digits.starts_with('0') { 8 } else { 10 }),
    };
    let value = i128::from(u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?);
    let is_allowed = |&(bits, signed): &(u8, bool)| {
        (bits == 64 || !suffix.contains(['l', 'z']))
            && if signed { !suffix.contains('u') } else { suffix.contains('u') || radix != 10 }
            && wrapped(value, bits.into(), signed) == value
    };
    let (bits, signed) =
        [(32, true), (32, false), (64, true), (64, false)].into_iter().find(is_allowed).unwrap_or((64, true));
    Some(Number::Int(value, Scalar::Int { bits, signed }))
}

fn float(text: &str) -> Option<f64> {
    let (digits, is_single) = (text.strip_suffix(['f', 'l']).unwrap_or(text), text.ends_with('f'));
    let Some(hex) = digits.strip_prefix("0x") else {
        digits.contains(['.', 'e']).then_some(())?;
        return if is_single { digits.parse::<f32>().ok().map(f64::from) } else { digits.parse().ok() };
    };
    let (significand, exponent) = hex.split_once('p')?;
    let (whole, fraction) = significand.split_once('.').unwrap_or((significand, ""));
    let exponent = exponent.parse::<i32>().ok()?.checked_sub(i32::try_from(4 * fraction.len()).ok()?)?;
    // With no more bits than an `f64` has, only the last product rounds.
    let significand = u64::from_str_radix(&format!("{whole}{fraction}"), 16).ok().filter(|&it| it >> 53 == 0)?;
    let value = significand as f64 * 2_f64.powi(exponent / 2) * 2_f64.powi(exponent - exponent / 2);
    Some(if is_single { (value as f32).into() } else { value })
}

/// The bytes of one string literal or of several in a row. With `mlir_escapes`, two hexadecimal digits after a
/// backslash are a byte as in MLIR, unless they begin three octal ones.
pub(crate) fn string(text: &str, mlir_escapes: bool) -> Option<Vec<u8>> {
    let pieces = super::cpp::tokens(text);
    let bytes = |piece: &&str| unescaped(piece.strip_prefix('"')?.strip_suffix('"')?, mlir_escapes);
    Some(pieces.iter().map(bytes).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())?.concat())
}

fn unescaped(mut text: &str, mlir_escapes: bool) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while let Some((plain, escape)) = text.split_once('\\') {
        bytes.extend_from_slice(plain.as_bytes());
        let run = |from: usize, radix| escape.chars().skip(from).take_while(|c| c.is_digit(radix)).count();
        let code = |from: usize, to: usize, radix| u32::from_str_radix(escape.get(from..to)?, radix).ok();
        let (code, len) = match escape.chars().next()? {
            _ if mlir_escapes && run(0, 16) >= 2 && run(0, 8) < 3 => (code(0, 2, 16)?, 2),
            '0'..='7' => (code(0, run(0, 8).min(3), 8)?, run(0, 8).min(3)),
            'x' => (code(1, 1 + run(1, 16), 16)?, 1 + run(1, 16)),
            letter @ ('u' | 'U') => {
                let len = if letter == 'u' { 5 } else { 9 };
                bytes.extend_from_slice(char::from_u32(code(1, len, 16)?)?.encode_utf8(&mut [0; 4]).as_bytes());
                text = &escape[len..];
                continue;
            }
            quoted @ ('\\' | '\'' | '"' | '?') => (quoted.into(), 1),
            letter => (7 + "abtnvfr".find(letter)? as u32, 1),
        };
        bytes.push(code.try_into().ok()?);
        text = &escape[len..];
    }
    bytes.extend_from_slice(text.as_bytes());
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers() {
        for (text, value) in [
            ("0", 0),
            ("017", 15),
            ("-0X1fL", -31),
            ("0B101", 5),
            ("1'000'000ull", 1_000_000),
            ("-1u", 0xFFFF_FFFF),
            ("-0x80000000", 0x8000_0000),
            ("-2147483648", -0x8000_0000),
            ("-9223372036854775808", i64::MIN.into()),
            ("~0ULL", u64::MAX.into()),
            ("~0", -1),
            ("'a'", 97),
            (r"'\n'", 10),
            (r"'\101'", 65),
            ("static_cast<uint8_t>(300)", 44),
            ("static_cast<std::int8_t>(200)", -56),
            ("(unsigned)-1", 0xFFFF_FFFF),
            ("int(-2.9)", -2),
            ("bool(4)", 1),
            ("int64_t{7}", 7),
            ("::llvm::APInt(32, 5, true)", 5),
            ("std::numeric_limits<int16_t>::min()", -32768),
            ("u8::MAX", 255),
        ] {
            assert_eq!(Number::parse(text).and_then(Number::integer), Some(value), "{text}");
        }
    }

    #[test]
    fn floats() {
        for (text, value) in [
            ("0.3f", f64::from(0.3_f32)),
            ("-.5", -0.5),
            ("010.5", 10.5),
            ("1E3L", 1000.0),
            ("0x1.8p-1", 0.75),
            ("0x1p-1074", 5e-324),
            ("float(0.3)", f64::from(0.3_f32)),
            ("double(16777217.f)", 16_777_216.0),
            ("APFloat(0.3F)", f64::from(0.3_f32)),
        ] {
            assert_eq!(Number::parse(text), Some(Number::Float(value)), "{text}");
        }
    }

    #[test]
    fn anything_else_has_no_value() {
        let deep = "-".repeat(100_000) + "1";
        for text in ["09", "1f", "(1) + (2)", "(1, 2)", "my::int32_t(1)", "static_cast<Small>(300)", "int(1e10)", &deep]
        {
            assert_eq!(Number::parse(text), None, "{text}");
        }
        for text in ["my::kDynamic", "APInt(4, 300)", "'ab'", "inf", "0x+1", "", "1 << 4", "limit()"] {
            assert_eq!(Number::parse(text), None, "{text}");
        }
    }

    #[test]
    fn strings() {
        assert_eq!(string(r#""a\x41" "\101\41\r\'\u00e9""#, false).unwrap(), "aAA!\r'é".as_bytes());
        assert_eq!(string(r#""\101\41\n""#, true).unwrap(), b"AA\n");
        for text in [r#""a" + "b""#, r#""\q""#, r#""\x100""#, "\"", r#""a\""#, ""] {
            assert_eq!(string(text, false), None, "{text}");
        }
    }
}
