//! What a pattern edits the IR with.

use std::ops::{Deref, DerefMut};

use super::folding::defines;
use crate::{Builder, Ir, Op, Value, Values};

/// What a pattern edits the IR with. It derefs to a [`Builder`] that starts just before the matched op, and so to the
/// [`Ir`], which reports every change to the driver.
///
/// Its own methods keep the builder's place when they erase the op beside it.
#[derive(Debug)]
pub struct Rewriter<'a> {
    builder: Builder<'a>,
}

impl<'a> Rewriter<'a> {
    /// A rewriter just before `op`, with its location, to apply a pattern without a driver.
    pub fn before(ir: &'a mut Ir, op: impl Into<Op>) -> Self {
        Self { builder: Builder::before(ir, op) }
    }

    /// Erases `op` and all that it holds.
    ///
    /// # Panics
    /// If a value that it defines is still used outside it.
    pub fn erase_op(&mut self, op: impl Into<Op>) {
        self.builder.retract(op.into());
    }

    /// Makes the uses of each result of `op` use the matching one of `values`, and erases `op`. If `op` itself defines
    /// one of `values`, as a cycle of uses can bring about, nothing happens.
    ///
    /// # Panics
    /// If there is not one value for each result.
    pub fn replace_op(&mut self, op: impl Into<Op>, values: impl IntoIterator<Item = Value>) {
        let (op, values) = (op.into(), Values::from_iter(values));
        if !values.iter().any(|&value| defines(self, op, value)) {
            self.builder.step_off(op);
            self.builder.replace_op(op, values);
        }
    }

    /// Replaces the results of `op` by those of `replacement`, as [`replace_op`](Self::replace_op) does.
    pub fn replace_op_with(&mut self, op: impl Into<Op>, replacement: impl Into<Op>) {
        let values = Values::from(replacement.into().results(self));
        self.replace_op(op, values);
    }
}

impl<'a> Deref for Rewriter<'a> {
    type Target = Builder<'a>;

    #[inline]
    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl DerefMut for Rewriter<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}
