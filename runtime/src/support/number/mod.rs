//! Integers of any width and floats of every kind, as constants hold them.

mod float;
mod float_kind;
mod float_literal;
mod float_text;
mod int;
#[cfg(test)]
mod tests;

pub use float::ApFloat;
pub use float_kind::FloatKind;
pub use int::ApInt;
