//! What the methods of the interfaces for analyses take and give.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::context::{AffineMap, Attr, Type};
use crate::ir::Value;
use crate::support::ApInt;

/// The values that an integer may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IntRange {
    /// When it is read as unsigned.
    pub unsigned: RangeInclusive<ApInt>,
    /// When it is read as signed.
    pub signed: RangeInclusive<ApInt>,
}

/// The layouts that a strided memref may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StridedRanges {
    /// Where its first element lies.
    pub offset: IntRange,
    /// The size of each dimension.
    pub sizes: Vec<IntRange>,
    /// The stride of each dimension.
    pub strides: Vec<IntRange>,
}

/// How an index or a size compares with a function of other values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueBound {
    /// Whether it is at most the function's value (`Less`), at least that (`Greater`), or just that.
    pub side: Ordering,
    /// The function, which has one result.
    pub map: AffineMap,
    /// The inputs of the map: each is an index or, with a dimension, a size of a shaped value.
    pub inputs: Vec<(Value, Option<usize>)>,
}

/// A piece of memory that holds one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemorySlot {
    /// Its address.
    pub pointer: Value,
    /// The type of the value.
    pub element_type: Type,
}

/// What is known of a shaped type.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ShapeComponents {
    /// The sizes, with [`DYNAMIC`](crate::DYNAMIC) for an unknown one, if the rank is known.
    pub shape: Option<Vec<i64>>,
    /// The element type.
    pub element_type: Option<Type>,
    /// The encoding or the layout.
    pub encoding: Option<Attr>,
}
