//! What the Rust in a declarative pattern may give. An `Option` of any of it declines the pattern when it is `None`.

use opsmith_ods::schema;

use crate::context::{Attr, AttrView, TypeView};
use crate::dialect::{Hook, Hooks};
use crate::ir::{DeclaredOp, Ir, Types, Value, Values};
use crate::transform::Patterns;
use crate::transform::rewrite::declared::Held;

/// Adds the patterns of `spec` at these positions, each with the op that it matches.
pub fn add(
    patterns: &mut Patterns,
    spec: &'static schema::Spec,
    hooks: &'static [Hook],
    members: &[(usize, &'static schema::Op)],
) {
    for &(position, root) in members {
        patterns.add_declared(root, &spec.patterns[position], Hooks(hooks));
    }
}

pub fn truth(_: &Ir, holds: bool) -> Option<Held> {
    holds.then_some(Held::Nothing)
}

pub fn values(ir: &Ir, given: impl GivesValues) -> Option<Held> {
    given.into_values(ir).map(Held::Values)
}

pub fn attr(_: &Ir, given: impl GivesAttr) -> Option<Held> {
    Some(Held::Attr(Some(given.into_attr()?)))
}

pub fn types(_: &Ir, given: impl GivesTypes) -> Option<Held> {
    given.into_types().map(Held::Types)
}

pub fn nothing<T>(_: &Ir, _: T) -> Option<Held> {
    Some(Held::Nothing)
}

#[diagnostic::on_unimplemented(
    message = "this `NativeCodeCall` stands where values are needed, but gives `{Self}`",
    note = "give a `Value`, `Values`, an op, or an `Option` of one of these"
)]
pub trait GivesValues {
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

#[diagnostic::on_unimplemented(
    message = "this `NativeCodeCall` stands where an attribute is needed, but gives `{Self}`",
    note = "give any attribute, or an `Option` of one"
)]
pub trait GivesAttr {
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

#[diagnostic::on_unimplemented(
    message = "this `NativeCodeCall` stands where a type is needed, but gives `{Self}`",
    note = "give any type, `Types`, or an `Option` of one of these"
)]
pub trait GivesTypes {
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

impl<T: GivesTypes> GivesTypes for Option<T> {
    fn into_types(self) -> Option<Types> {
        self?.into_types()
    }
}
