//! What a `NativeCodeCall`, a lowering or a rule for types may return.

use crate::context::{Attr, AttrView, Type, TypeView};
use crate::ir::{DeclaredOp, Ir, Types, Value, Values};

/// A [`Value`], [`Values`], an array of values, the results of a generated op, or an `Option` of one of these.
#[diagnostic::on_unimplemented(
    message = "values are needed here, but this gives `{Self}`",
    note = "give a `Value`, `Values`, an op, or an `Option` of one of these"
)]
pub trait GivesValues {
    /// The values, or `None` to decline.
    fn into_values(self, ir: &Ir) -> Option<Values>;
}

impl GivesValues for Value {
    fn into_values(self, _: &Ir) -> Option<Values> {
        Some([self].into())
    }
}

impl GivesValues for Values {
    fn into_values(self, _: &Ir) -> Option<Values> {
        Some(self)
    }
}

impl<const N: usize> GivesValues for [Value; N] {
    fn into_values(self, _: &Ir) -> Option<Values> {
        Some(self.into())
    }
}

impl<T: DeclaredOp> GivesValues for T {
    fn into_values(self, ir: &Ir) -> Option<Values> {
        Some(self.into().results(ir).into())
    }
}

impl<T: GivesValues> GivesValues for Option<T> {
    fn into_values(self, ir: &Ir) -> Option<Values> {
        self?.into_values(ir)
    }
}

/// Any attribute, or an `Option` of one.
#[diagnostic::on_unimplemented(
    message = "an attribute is needed here, but this gives `{Self}`",
    note = "give any attribute, or an `Option` of one"
)]
pub trait GivesAttr {
    /// The attribute, or `None` to decline.
    fn into_attr(self) -> Option<Attr>;
}

impl<T: AttrView> GivesAttr for T {
    fn into_attr(self) -> Option<Attr> {
        Some(self.into())
    }
}

impl<T: AttrView> GivesAttr for Option<T> {
    fn into_attr(self) -> Option<Attr> {
        self.map(Into::into)
    }
}

/// Any type, [`Types`], an array of [`Type`]s, or an `Option` of one of these.
#[diagnostic::on_unimplemented(
    message = "a type is needed here, but this gives `{Self}`",
    note = "give any type, `Types`, or an `Option` of one of these"
)]
pub trait GivesTypes {
    /// The types, or `None` to decline.
    fn into_types(self) -> Option<Types>;
}

impl<T: TypeView> GivesTypes for T {
    fn into_types(self) -> Option<Types> {
        Some([self.into()].into())
    }
}

impl GivesTypes for Types {
    fn into_types(self) -> Option<Types> {
        Some(self)
    }
}

impl<const N: usize> GivesTypes for [Type; N] {
    fn into_types(self) -> Option<Types> {
        Some(self.into())
    }
}

impl<T: GivesTypes> GivesTypes for Option<T> {
    fn into_types(self) -> Option<Types> {
        self?.into_types()
    }
}
