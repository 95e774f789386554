//! What a pattern edits the IR with.

use super::folding::defines;
#[cfg(not(feature = "convert"))]
use crate::context::{Attr, Type};
use crate::ir::{Builder, IntoValues, Ir, Op, Region, Value, Values};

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
    /// In a conversion, `values` may instead be what the results convert to: none, one or several for each, in one list.
    ///
    /// # Panics
    /// If there are too many or too few values.
    #[track_caller]
    pub fn replace_op(&mut self, op: impl Into<Op>, values: impl IntoValues) {
        let (op, values) = (op.into(), values.into_values(self));
        if !values.iter().any(|&value| defines(self, op, value)) {
            #[cfg(feature = "convert")]
            let values = self.cast_to_results(op, values);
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

    /// Moves the ops of the one block of `region` to this place, with `arguments` for the block's own, and gives the
    /// operands of its terminator. That is erased with the block. A region without a block gives nothing.
    ///
    /// In a conversion, `arguments` may be what the block's own convert to, and the values given are converted.
    ///
    /// # Panics
    /// If the region has several blocks, there are too many or too few arguments, or the builder has no place.
    #[track_caller]
    pub fn inline_region(&mut self, region: Region, arguments: impl IntoIterator<Item = Value>) -> Values {
        let Some(block) = region.entry(self) else { return Values::new() };
        assert!(region.num_blocks(self) == 1, "cannot inline a region of several blocks");
        assert!(self.insertion_point().is_some(), "cannot inline a region with a builder that has no place");
        let (old, new) = (Values::from(block.arguments(self)), Values::from_iter(arguments));
        #[cfg(feature = "convert")]
        let new = self.cast_to_types_of(&old, new);
        assert!(old.len() == new.len(), "cannot replace {} arguments by {} values", old.len(), new.len());
        old.into_iter().zip(new).for_each(|(old, new)| self.replace_all_uses(old, new));
        let terminator = block.terminator(self);
        while let Some(op) = block.first_op(self).filter(|&op| Some(op) != terminator) {
            self.insert(op);
        }
        let values = terminator.map_or_else(Values::new, |end| end.operands(self).into());
        self.erase_blocks(&[block]);
        self.converted(values)
    }
}

/// Without conversions, everything stays as it is.
#[cfg(not(feature = "convert"))]
impl Builder<'_> {
    pub(super) fn converted(&mut self, values: Values) -> Values {
        values
    }

    pub(super) fn converted_types(&self, types: impl IntoIterator<Item = Type>) -> crate::ir::Types {
        types.into_iter().collect()
    }

    pub(super) fn converted_attr(&self, attr: Attr) -> Attr {
        attr
    }
}
