//! What a folder is given and what it answers.

use std::ops::{Deref, DerefMut};

use crate::context::{Attr, AttrView};
use crate::dialect::asks;
use crate::ir::{Ir, Op, Value};
use crate::support::List;

/// The folder that `hasFolder` asks for.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasFolder` but does not implement `opsmith::Fold`",
    note = "write `impl opsmith::Fold for {Self} {{ fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {{ … }} }}`"
)]
pub trait Fold: Copy + asks::AsksForFold {
    /// Says which existing values or constants the results equal, or simplifies the op in place. It makes no op.
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded>;
}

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

impl<T: AttrView> From<T> for FoldResult {
    fn from(attr: T) -> Self {
        Self::Attr(attr.into())
    }
}

/// What folding an op came to. A value or any attribute converts into it, for an op with one result; for several
/// results, collect them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Folded {
    /// The op was changed and stays.
    InPlace,
    /// The op can go, and its results equal these.
    Results(List<FoldResult>),
    /// The op stays, and each of these results equals the constant beside it.
    Partly(List<(Value, Attr)>),
}

impl<T: Into<FoldResult>> From<T> for Folded {
    fn from(result: T) -> Self {
        Self::Results([result.into()].into())
    }
}

impl<T: Into<FoldResult>> FromIterator<T> for Folded {
    fn from_iter<I: IntoIterator<Item = T>>(results: I) -> Self {
        Self::Results(results.into_iter().map(Into::into).collect())
    }
}

/// What a folder works with. It derefs to the [`Ir`], of which a folder may change only its own op.
///
/// The folder of a `ConstantLike` op is asked whenever its value is, and panics if it tries to change anything.
#[derive(Debug)]
pub struct Folder<'a>(Access<'a>);

#[derive(Debug)]
enum Access<'a> {
    Changing(&'a mut Ir),
    Reading(&'a Ir, Op),
}

impl<'a> Folder<'a> {
    pub(crate) fn changing(ir: &'a mut Ir) -> Self {
        Self(Access::Changing(ir))
    }

    pub(super) fn reading(ir: &'a Ir, constant: Op) -> Self {
        Self(Access::Reading(ir, constant))
    }

    /// The constant that `value` is known to equal.
    pub fn constant(&self, value: Value) -> Option<Attr> {
        value.constant(self)
    }
}

impl Deref for Folder<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        match &self.0 {
            Access::Changing(ir) => ir,
            Access::Reading(ir, _) => ir,
        }
    }
}

impl DerefMut for Folder<'_> {
    #[track_caller]
    fn deref_mut(&mut self) -> &mut Ir {
        match &mut self.0 {
            Access::Changing(ir) => ir,
            Access::Reading(ir, op) => panic!("'{}' is ConstantLike, so its folder may not change it", op.name(ir)),
        }
    }
}
