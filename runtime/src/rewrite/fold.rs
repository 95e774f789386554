//! What a folder is given and what it answers.

use std::ops::{Deref, DerefMut};

use crate::{Attr, Ir, List, Value};

/// A value, or a constant that stands in for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FoldResult {
    /// A value in the IR.
    Value(Value),
    /// A constant.
    Attr(Attr),
}

impl From<Value> for FoldResult {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Attr> for FoldResult {
    fn from(attr: Attr) -> Self {
        Self::Attr(attr)
    }
}

/// What folding an op came to. A [`Value`] or an [`Attr`] converts into it, for an op with one result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Folded {
    /// The op was changed and stays.
    InPlace,
    /// The op can go, and its results equal these.
    Results(List<FoldResult>),
}

impl<T: Into<FoldResult>> From<T> for Folded {
    fn from(result: T) -> Self {
        Self::Results([result.into()].into())
    }
}

/// What a folder works with. It derefs to the [`Ir`], of which a folder may change only its own op.
#[derive(Debug)]
pub struct Folder<'a> {
    pub(crate) ir: &'a mut Ir,
}

impl Folder<'_> {
    /// The constant that `value` is known to equal.
    pub fn constant(&self, value: Value) -> Option<Attr> {
        value.constant(self.ir)
    }
}

impl Deref for Folder<'_> {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl DerefMut for Folder<'_> {
    fn deref_mut(&mut self) -> &mut Ir {
        self.ir
    }
}
