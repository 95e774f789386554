//! Typed views of ops.

use std::ops::Deref;

use opsmith_ods::schema;

use crate::context::Context;
use crate::dialect::OpKind;
use crate::ir::{Ir, Op};

/// A typed view of an op: a generated op type, or the dynamic view of an interface.
pub trait OpView: Copy + Deref<Target = Op> + Into<Op> + 'static {
    /// The description of the one kind of op that has this view, if there is just one.
    #[doc(hidden)]
    const __ONLY_KIND: Option<&'static schema::Op> = None;

    /// The view of `op`, if it is such an op. [`Ir::cast`] is the usual way to call this.
    fn from_op(ir: &Ir, op: Op) -> Option<Self>;
}

/// The type that [`dialect!`](crate::dialect) generates for an op. Only generated code implements it.
pub trait DeclaredOp: Copy + Deref<Target = Op> + Into<Op> + 'static {
    /// The op's full name.
    const NAME: &'static str = Self::SCHEMA.name;

    #[doc(hidden)]
    const SCHEMA: &'static schema::Op;

    /// The view of an op that is known to be of this kind.
    #[doc(hidden)]
    fn __wrap(op: Op) -> Self;
}

// With one impl for each op, the compiler would compare them in pairs.
impl<T: DeclaredOp> From<T> for Op {
    #[inline]
    fn from(view: T) -> Self {
        *view
    }
}

impl<T: DeclaredOp> OpView for T {
    const __ONLY_KIND: Option<&'static schema::Op> = Some(T::SCHEMA);

    #[inline]
    #[track_caller]
    fn from_op(ir: &Ir, op: Op) -> Option<Self> {
        op.info(ir).schema.is_some_and(|own| std::ptr::eq(own, T::SCHEMA)).then(|| T::__wrap(op))
    }
}

impl OpKind {
    /// The kind of `T`.
    ///
    /// # Panics
    /// If the dialect of `T` is not registered.
    #[inline]
    #[track_caller]
    pub fn of<T: DeclaredOp>(cx: &Context) -> Self {
        Self::described_by(cx, T::SCHEMA)
    }
}

impl Op {
    /// Whether the op is a `T`.
    #[inline]
    #[track_caller]
    pub fn is<T: OpView>(self, ir: &Ir) -> bool {
        T::from_op(ir, self).is_some()
    }
}

impl Ir {
    /// The view of `op` as a `T`, if it is one.
    #[inline]
    #[track_caller]
    pub fn cast<T: OpView>(&self, op: Op) -> Option<T> {
        T::from_op(self, op)
    }
}
