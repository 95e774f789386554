//! What may stand where a value, or a list of values, is wanted.

use crate::ir::{DeclaredOp, Ir, Value, Values};

/// An op whose spec gives it exactly one result. Only generated code implements it.
pub trait SingleResult: DeclaredOp {}

/// A [`Value`], or an op with a single result. Where `V` is `Option<Value>`, such an option will do too.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a `{V}` nor an op with exactly one result")]
pub trait IntoValue<V = Value> {
    /// The value that this stands for.
    fn into_value(self, ir: &Ir) -> V;
}

impl<V> IntoValue<V> for V {
    fn into_value(self, _: &Ir) -> V {
        self
    }
}

impl<T: SingleResult> IntoValue for T {
    #[track_caller]
    fn into_value(self, ir: &Ir) -> Value {
        *self.results(ir).first().unwrap_or_else(|| panic!("'{}' op has no result", T::NAME))
    }
}

impl<T: IntoValue> IntoValue<Option<Value>> for T {
    fn into_value(self, ir: &Ir) -> Option<Value> {
        Some(IntoValue::<Value>::into_value(self, ir))
    }
}

/// Anything that iterates over [`Value`]s, or an array of up to eight ops with a single result.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a list of values nor an array of ops with one result")]
pub trait IntoValues {
    /// The values that this stands for.
    fn into_values(self, ir: &Ir) -> Values;
}

impl<I: IntoIterator<Item: IntoValue> + ListOf<I::Item>> IntoValues for I {
    fn into_values(self, ir: &Ir) -> Values {
        self.into_iter().map(|item| item.into_value(ir)).collect()
    }
}

/// Allows ops only in arrays that are not empty, so that the items of `[]` or `Vec::new()` are inferred to be values.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a list of values nor an array of ops with one result")]
pub trait ListOf<Item> {}

impl<I> ListOf<Value> for I {}

macro_rules! arrays_of_ops {
    ($($length:literal)*) => { $(impl<T: SingleResult> ListOf<T> for [T; $length] {})* };
}
arrays_of_ops!(1 2 3 4 5 6 7 8);
