//! What the loops and subscripts in the spec of a named op stand for.

use std::ops::{Add, Mul};

use opsmith::{AffineExpr, AffineMap, Attr, Context, DenseElementsAttr, IntegerAttr};

use super::IteratorType;

/// Gives the spec of a named op its loops, and makes a [`Nest`] of what it says about them.
#[derive(Clone, Copy)]
pub struct Space<'a> {
    pub(super) cx: &'a Context,
    /// The op's attribute of a given name.
    pub(super) attr: &'a dyn Fn(&str) -> Option<Attr>,
}

impl std::fmt::Debug for Space<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Space").finish_non_exhaustive()
    }
}

/// A loop, or a sum of multiples of loops and constants.
#[derive(Clone, Copy, Debug)]
pub struct Subscript<'a> {
    cx: &'a Context,
    expr: AffineExpr,
}

/// The loops of a named op, and how they index its operands.
#[derive(Debug)]
pub struct Nest {
    pub(super) iterator_types: Vec<IteratorType>,
    pub(super) maps: Vec<AffineMap>,
}

impl<'a> Space<'a> {
    /// The loops, outermost first.
    pub fn loops<const N: usize>(self) -> [Subscript<'a>; N] {
        std::array::from_fn(|position| Subscript { cx: self.cx, expr: AffineExpr::dim(self.cx, position) })
    }

    /// The integers in the op's elements attribute of this name, with 1 for each that is missing.
    pub fn steps<const N: usize>(self, name: &str) -> [i64; N] {
        let steps = (self.attr)(name).and_then(|attr| attr.cast::<DenseElementsAttr>(self.cx));
        let step = |axis| steps?.get(self.cx, axis)?.cast::<IntegerAttr>(self.cx)?.to_i64(self.cx);
        std::array::from_fn(|axis| step(axis).unwrap_or(1))
    }

    /// For each pair of a window and a place within it, that place in the image, by the op's `strides` and `dilations`.
    pub fn windows<const N: usize>(self, axes: [(Subscript<'a>, Subscript<'a>); N]) -> [Subscript<'a>; N] {
        let (strides, dilations) = (self.steps::<N>("strides"), self.steps::<N>("dilations"));
        std::array::from_fn(|axis| axes[axis].0 * strides[axis] + axes[axis].1 * dilations[axis])
    }

    /// The nest of `loops`, of which all but `reductions` are parallel, with the subscripts of each operand.
    pub fn nest(self, loops: &[Subscript], reductions: &[Subscript], operands: &[&[Subscript]]) -> Nest {
        let kind = |own: &Subscript| match reductions.iter().any(|reduction| reduction.expr == own.expr) {
            true => IteratorType::Reduction,
            false => IteratorType::Parallel,
        };
        let map = |subscripts: &&[Subscript]| {
            AffineMap::new(self.cx, loops.len(), 0, &subscripts.iter().map(|it| it.expr).collect::<Vec<_>>())
        };
        Nest { iterator_types: loops.iter().map(kind).collect(), maps: operands.iter().map(map).collect() }
    }
}

impl Add for Subscript<'_> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { expr: self.expr.add(self.cx, other.expr), ..self }
    }
}

impl Add<i64> for Subscript<'_> {
    type Output = Self;

    fn add(self, offset: i64) -> Self {
        Self { expr: self.expr.add(self.cx, offset), ..self }
    }
}

impl Mul<i64> for Subscript<'_> {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        Self { expr: self.expr.mul(self.cx, factor), ..self }
    }
}
