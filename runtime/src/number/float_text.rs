//! Floats as MLIR prints them: six digits if they read back exactly, else all that the kind needs, else the bits.

use std::fmt;

use rustc_apfloat::Float;
use rustc_apfloat::ieee::{Double, Quad};

use super::{ApFloat, FloatKind};

impl ApFloat {
    /// The decimal form, or `None` where MLIR prints the bits.
    pub(crate) fn to_decimal(self) -> Option<String> {
        if self.is_nan() || self.is_infinite() {
            return None;
        }
        if let Some(text) = self.six_exact_digits() {
            return Some(text);
        }
        let digits = 2 + self.kind().precision() as usize * 59 / 196;
        let (quad, double);
        let text = |value: &dyn fmt::Display, is_short: bool| match is_short {
            true => format!("{value:#0$.6}", 0),
            false => format!("{value:.digits$}"),
        };
        let value: &dyn fmt::Display = if self.kind().width() > 64 {
            quad = self.to_quad();
            &quad
        } else {
            double = Double::from_bits(self.to_f64().to_bits().into());
            &double
        };
        Some(text(value, true))
            .filter(|text| self.is_spelled(text))
            .or_else(|| Some(text(value, false)).filter(|text| text.contains('.')))
    }

    /// The common case, without big integers: a number that six digits give exactly.
    fn six_exact_digits(self) -> Option<String> {
        let value = self.to_f64();
        let is_short = self.kind().width() <= 64 && value.abs() < 1000.0 && (value * 8.0).fract() == 0.0;
        let text = is_short.then(|| format!("{value:.6e}"))?;
        let (digits, exponent) = text.split_once('e')?;
        Some(format!("{digits}e{:+03}", exponent.parse::<i32>().ok()?))
    }

    fn is_spelled(self, text: &str) -> bool {
        let read = match self.kind() {
            FloatKind::F80 | FloatKind::F128 => text
                .parse::<Quad>()
                .ok()
                .map(|quad| Self::from_bits(FloatKind::F128, quad.to_bits()).convert(self.kind()).0),
            kind => text.parse().ok().map(|value| Self::from_f64(kind, value)),
        };
        read == Some(self)
    }
}

impl fmt::Display for ApFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_decimal() {
            Some(text) => f.write_str(&text),
            None => write!(f, "0x{:X}", self.to_bits()),
        }
    }
}
