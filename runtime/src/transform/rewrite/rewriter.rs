//! What a pattern edits the IR with.

use super::folding::defines;
use crate::ir::{Builder, IntoValues, Ir, Op, Values};

/// What a pattern edits the IR with: a [`Builder`] that starts just before the matched op. The [`Ir`] to which it derefs
/// reports every change to the driver.
pub type Rewriter<'a> = Builder<'a>;

/// These keep the builder's place when they erase the op beside it.
impl Builder<'_> {
    /// Erases `op` and all that it holds.
    ///
    /// # Panics
    /// If a value that it defines is still used outside it.
    #[track_caller]
    pub fn erase_op(&mut self, op: impl Into<Op>) {
        let op = op.into();
        self.step_off(op);
        Ir::erase_op(self, op);
    }

    /// Makes the uses of each result of `op` use the matching one of `values`, and erases `op`. If `op` itself defines
    /// one of `values`, as a cycle of uses can bring about, nothing happens.
    ///
    /// # Panics
    /// If there is not one value for each result.
    #[track_caller]
    pub fn replace_op(&mut self, op: impl Into<Op>, values: impl IntoValues) {
        let (op, values) = (op.into(), values.into_values(self));
        if !values.iter().any(|&value| defines(self, op, value)) {
            self.step_off(op);
            Ir::replace_op(self, op, values);
        }
    }

    /// Replaces the results of `op` by those of `replacement`, as [`replace_op`](Self::replace_op) does. A replacement of
    /// the same kind that nothing uses yet [inherits its attributes](Ir::inherit_attrs).
    #[track_caller]
    pub fn replace_op_with(&mut self, op: impl Into<Op>, replacement: impl Into<Op>) {
        let (op, replacement) = (op.into(), replacement.into());
        if replacement.kind(self) == op.kind(self) && replacement.is_unused(self) {
            self.inherit_attrs(replacement, op);
        }
        let values = Values::from(replacement.results(self));
        self.replace_op(op, values);
    }
}
