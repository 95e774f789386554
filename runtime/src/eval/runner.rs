//! The functions of MLIR's runner libraries, which a program declares and calls by name.

use std::time::{SystemTime, UNIX_EPOCH};

use super::array::{count, ended_dims};
use super::{Datum, Eval, Fault, Interpreter, Layout};
use crate::support::{ApFloat, FloatKind};

/// What a function takes an argument, or each of its elements, to be.
#[derive(Clone, Copy)]
pub(super) enum Format {
    Signed(u32),
    Unsigned,
    /// A byte, which C++ prints as a character.
    Character,
    Float(FloatKind),
    Complex(FloatKind),
    /// A `vector<4x4xf32>`.
    Matrix,
}

#[derive(Clone, Copy)]
pub(super) enum Function {
    Text(&'static str),
    Scalar(Format),
    /// What the line starts with, and the format of the elements if they are printed.
    Memref(&'static str, Option<Format>),
    Seconds,
    Nanoseconds,
    Flops,
}

impl Format {
    fn named(suffix: &str) -> Option<Self> {
        Some(match suffix {
            "I8" => Self::Character,
            "I16" => Self::Signed(16),
            "I32" => Self::Signed(32),
            "I64" => Self::Signed(64),
            "Ind" => Self::Unsigned,
            "F16" => Self::Float(FloatKind::F16),
            "BF16" => Self::Float(FloatKind::BF16),
            "F32" => Self::Float(FloatKind::F32),
            "F64" => Self::Float(FloatKind::F64),
            "C32" => Self::Complex(FloatKind::F32),
            "C64" => Self::Complex(FloatKind::F64),
            _ => return None,
        })
    }

    fn text(self, datum: &Datum) -> Eval<String> {
        Ok(match (self, datum) {
            (Self::Signed(width), Datum::Int(int)) if int.width() == width => int.to_decimal(true),
            (Self::Unsigned, Datum::Int(int)) if int.width() == 64 => int.to_decimal(false),
            (Self::Character, Datum::Int(int)) if int.width() <= 8 => {
                char::from(int.to_u64().unwrap_or(0) as u8).into()
            }
            (Self::Float(kind), Datum::Float(float)) if float.kind() == kind => general(float.to_f64()),
            // C has no such floats, so `printF16` and `printBF16` take their bits.
            (Self::Float(kind), Datum::Int(bits)) if kind.width() == 16 && bits.width() == 16 => {
                general(ApFloat::from_bits(kind, bits.to_u64().unwrap_or(0).into()).to_f64())
            }
            (Self::Complex(kind), Datum::Complex(parts)) => {
                format!("({},{})", Self::Float(kind).text(&parts[0])?, Self::Float(kind).text(&parts[1])?)
            }
            (Self::Matrix, Datum::Array(array)) if array.shape() == [4, 4] => {
                let texts =
                    array.elements().iter().map(|it| Self::Float(FloatKind::F32).text(it)).collect::<Eval<Vec<_>>>()?;
                let row = |at: usize| texts[4 * at..][..4].join(", ");
                format!("(({}),   ({}),   ({}),  ({}))", row(0), row(1), row(2), row(3))
            }
            _ => return Err(datum.misused("the type that the function's name says")),
        })
    }
}

/// `value` as C's `%g` writes it: six significant digits, without trailing zeros.
fn general(value: f64) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if !value.is_finite() {
        return format!("{sign}{}", if value.is_nan() { "nan" } else { "inf" });
    }
    let trimmed = |digits: &str| {
        if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }.to_owned()
    };
    let scientific = format!("{value:.5e}");
    let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
    match exponent.parse::<i32>().unwrap_or_default() {
        exponent @ -4..6 => trimmed(&format!("{value:.*}", (5 - exponent) as usize)),
        exponent => format!("{}e{exponent:+03}", trimmed(digits)),
    }
}

impl Function {
    pub fn named(name: &str) -> Option<Self> {
        let name = name.strip_prefix("_mlir_ciface_").unwrap_or(name);
        Some(match name {
            "printNewline" => Self::Text("\n"),
            "printOpen" => Self::Text("( "),
            "printClose" => Self::Text(" )"),
            "printComma" => Self::Text(", "),
            "printU64" => Self::Scalar(Format::Unsigned),
            "printI64" | "printF16" | "printBF16" | "printF32" | "printF64" => {
                Self::Scalar(Format::named(name.strip_prefix("print")?)?)
            }
            "printMemrefVector4x4xf32" => Self::Memref("Memref", Some(Format::Matrix)),
            "rtclock" => Self::Seconds,
            "nanoTime" => Self::Nanoseconds,
            "printFlops" => Self::Flops,
            _ => match name.strip_prefix("printMemref")? {
                rest if let Some(suffix) = rest.strip_prefix("Shape") => {
                    Format::named(suffix).map(|_| Self::Memref("Unranked Memref", None))?
                }
                rest if let [b'0'..=b'9', b'd', ..] = rest.as_bytes() => {
                    Self::Memref("Memref", Some(Format::named(&rest[2..])?))
                }
                suffix => Self::Memref("Unranked Memref", Some(Format::named(suffix)?)),
            },
        })
    }

    /// Does what the function does, and gives its result if it has one.
    pub fn call(self, m: &mut Interpreter<'_>, arguments: &[Datum]) -> Eval<Option<Datum>> {
        let now = || SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        match (self, arguments) {
            (Self::Text(text), []) => m.print(text)?,
            (Self::Scalar(format), [number]) => m.print(format.text(number)?)?,
            (Self::Memref(title, format), [memref]) => print_memref(m, title, format, memref)?,
            (Self::Seconds, []) => return Ok(Some(now().as_secs_f64().into())),
            (Self::Nanoseconds, []) => return Ok(Some((now().as_nanos() as i64).into())),
            (Self::Flops, [flops]) => eprintln!("{:.6} GFLOPS", flops.float()?.to_f64() / 1e9),
            _ => return Err(Fault::unsupported("the function of the runner's library takes other arguments")),
        }
        Ok(None)
    }
}

/// A tensor is printed as the buffer that would hold it.
fn print_memref(m: &mut Interpreter<'_>, title: &str, format: Option<Format>, memref: &Datum) -> Eval {
    let (address, Layout { offset, sizes, strides }) = match memref {
        Datum::Array(tensor) => (0, Layout::row_major(tensor.shape())),
        _ => memref.buffer().map(|buffer| (buffer.address(), buffer.layout().clone()))?,
    };
    let rank = sizes.len();
    let head =
        format!("{title} base@ = {address:#x} rank = {rank} offset = {offset} sizes = {sizes:?} strides = {strides:?}");
    let Some(format) = format else { return m.print(format_args!("{head}\n")) };
    let depth = if count(&sizes)? == 0 { 1 } else { rank.max(1) };
    m.print(format_args!("{head} data = \n{}", "[".repeat(depth)))?;
    let mut position = 0;
    m.for_each_index(&sizes, |m, indices| {
        let element = match memref {
            Datum::Buffer(buffer) => m.load(buffer, indices)?,
            _ => memref.array()?.get(indices)?.clone(),
        };
        let text = format.text(&element)?;
        if position > 0 {
            let ended = ended_dims(&sizes, position);
            let (line, indent) = (if ended > 0 { "\n" } else { "" }, " ".repeat(rank - ended));
            m.print(format_args!("{}, {line}{indent}{}", "]".repeat(ended), "[".repeat(ended)))?;
        }
        position += 1;
        m.print(text)
    })?;
    m.print(format_args!("{}\n", "]".repeat(depth)))
}
