//! Affine expressions, maps and integer sets.

mod expr;
mod fold;
mod map;
mod set;
mod simplify;
#[cfg(test)]
mod tests;

pub use expr::{AffineExpr, AffineExprKind, AffineOperator};
pub use fold::IntoAffineExpr;
pub use map::AffineMap;
pub use set::IntegerSet;

use crate::context::Interner;

/// The part of a [`Context`](crate::Context) that affine handles point into.
#[derive(Default)]
pub(crate) struct Storage {
    pub(super) exprs: Interner<expr::ExprData>,
    /// Each with its simplest form, which rewrites ask for again and again.
    pub(super) maps: Interner<(map::MapData, std::sync::OnceLock<AffineMap>)>,
    pub(super) sets: Interner<set::SetData>,
}
