//! The groups of declarative patterns, and what their Rust gives.

use opsmith_ods::schema;

use crate::dialect::{Hook, Hooks};
use crate::ir::Ir;
use crate::transform::rewrite::declared::Held;
use crate::transform::{GivesAttr, GivesTypes, GivesValues, Patterns};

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
