//! The rules that a spec must keep, beyond being readable. Each is a function, with its reason above it.
//!
//! Assembly formats are checked as they are lowered, and Rust code by the emitter.
//!
//! The checks only read the model, and must not know the schema's layout or any output.

mod constraints;
mod defs;
mod enums;
mod interfaces;
mod laws;
mod names;
mod parts;
mod passes;
mod patterns;
mod quantities;
mod regions;
mod relations;
mod safety;
mod shape;
mod shared;
mod solver;
#[cfg(test)]
mod tests;
mod traits;
mod warnings;

use std::collections::HashMap;

use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use crate::base::source::{Sources, Span};
use crate::model::{Item, Model, Subject};
use crate::schema::Pred;

/// Reports every independent mistake in the own items of `model`.
pub(crate) fn check(model: &Model, sources: &Sources, diagnostics: &mut Diagnostics) {
    let mut satisfiable = HashMap::new();
    let mut run = |item: &Item, levels: &[&[(Code, Level)]], rules: &dyn Fn(&mut Checker)| {
        let satisfiable = &mut satisfiable;
        let mut checker = Checker { model, sources, diagnostics, item, levels, satisfiable };
        rules(&mut checker);
        warnings::fields_have_an_effect(&mut checker);
    };
    for (_, dialect) in model.own_dialects() {
        run(&dialect.item, &[&dialect.levels], &|checker| {
            names::check_dialect(checker, dialect);
            names::dependencies_are_registered(checker, dialect.name.text);
        });
    }
    for (_, enumeration) in model.own_enums().filter(|(_, it)| !it.item.is_broken) {
        run(&enumeration.item, &[], &|checker| enums::check_enum(checker, enumeration));
    }
    for (id, interface) in model.own_interfaces() {
        run(&interface.item, &[], &|checker| interfaces::check_interface(checker, id));
    }
    for (_, def) in model.own_defs() {
        run(&def.item, &[&model[def.dialect].levels], &|checker| defs::check_def(checker, def));
    }
    for (_, op) in model.own_ops() {
        run(&op.item, &[&model[op.dialect].levels, &op.levels], &|checker| {
            shape::check_op(checker, op);
            shared::each_has_one_implementation(checker, op);
            let each_is_satisfiable = constraints::check_op(checker, op);
            // The next rules are skipped for a broken op, which may lack the parts and traits that they read.
            if !op.item.is_broken {
                shape::values_can_be_divided(checker, op);
                traits::check_op(checker, op);
                parts::check_op(checker, op);
                laws::check_op(checker, op);
                regions::check_op(checker, op);
                warnings::check_op(checker, op);
                if each_is_satisfiable {
                    relations::relations_can_be_met(checker, op);
                    quantities::parts_can_be_measured(checker, op);
                    safety::check_op(checker, op);
                }
            }
        });
    }
    for pattern in &model.patterns {
        run(&pattern.item, &[], &|checker| patterns::constraints_can_meet(checker, pattern));
    }
    for pass in model.passes.iter().filter(|_| model.foreign.is_none()) {
        run(&pass.item, &[], &|checker| passes::check_pass(checker, pass));
    }
    for &(ref item, constraint, text, span) in model.constants.iter().filter(|it| it.0.is_own()) {
        let mut checker = Checker { model, sources, diagnostics, item, levels: &[], satisfiable: &mut satisfiable };
        constraints::constant_satisfies(&mut checker, constraint, text, span);
    }
    names::check_spec(model, sources, diagnostics);
}

/// What the rules need while they check one item.
struct Checker<'c> {
    model: &'c Model<'c>,
    sources: &'c Sources,
    diagnostics: &'c mut Diagnostics,
    item: &'c Item<'c>,
    /// What the item and its dialect say of warnings, outermost first.
    levels: &'c [&'c [(Code, Level)]],
    /// The solver's answers, for interned predicates.
    satisfiable: &'c mut HashMap<(*const Pred, Subject), bool>,
}

impl Checker<'_> {
    fn report(&mut self, diagnostic: Diagnostic) {
        let level = self.levels.iter().copied().flatten().rfind(|(code, _)| *code == diagnostic.code).map(|it| it.1);
        self.diagnostics.push_at(level, self.item.trace(self.sources, diagnostic));
    }
}

/// Pairs each item whose key was seen before with the first item that had it.
fn repeats<T: Copy, K: ToString>(things: impl IntoIterator<Item = T>, key: impl Fn(T) -> K) -> Vec<(T, T)> {
    // With keys as text and things by position, one type of table serves every caller.
    let (mut seen, mut firsts, mut pairs) = (Vec::new(), HashMap::new(), Vec::new());
    for thing in things {
        match seen.get(*firsts.entry(key(thing).to_string()).or_insert(seen.len())) {
            Some(&first) => pairs.push((first, thing)),
            None => seen.push(thing),
        }
    }
    pairs
}

/// The error for a name that `owner` has twice, or that gives the Rust name of an earlier one.
fn duplicate_name(owner: &str, things: &str, first: (&str, Span), second: (&str, Span)) -> Diagnostic {
    let message = match first.0 == second.0 {
        true => format!("`{owner}` has two {things} named `{}`", second.0),
        false => format!("`{}` and `{}` of `{owner}` would have one name in Rust", first.0, second.0),
    };
    Diagnostic::new(Code::DuplicateName, second.1, message)
        .related(first.1, "first used here")
        .help("rename one of them")
}
