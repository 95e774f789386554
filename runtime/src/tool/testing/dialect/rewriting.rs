//! Folding and canonicalizing leave valid IR that computes the same.

use super::examine::Violation;
use super::running::{self, Run};
use super::{Property, text};
use crate::ir::{Ir, Mapping, Op};
use crate::transform::Patterns;

/// Rewrites a copy of `module`, and repeats on it the `runs` that were made of the original.
pub(super) fn check(ir: &mut Ir, module: Op, runs: &[Run], property: Property) -> Result<(), Violation> {
    let (cx, no_patterns) = (ir.shared_context(), Patterns::new());
    let (patterns, doing) = match property {
        Property::Fold => (&no_patterns, "folding"),
        _ => (Patterns::canonical(&cx), "canonicalizing"),
    };
    let copy = ir.clone_op(module, &mut Mapping::new());
    let twins = running::twins(ir, module, ir, copy);
    // The constants of a function that is not registered would be gathered outside it.
    let unregistered = runs.first().map(|run| run.function).filter(|function| !function.kind(ir).is_registered(ir));
    let outcome =
        ir.apply_patterns(unregistered.and_then(|function| twins.get(&function).copied()).unwrap_or(copy), patterns);
    if !outcome.changed {
        return Ok(());
    }
    let violation = |problem: String, is_valid: bool| {
        Violation::new(property, format!("{doing} {problem}\nIt gives:\n{}", text::print(ir, copy, !is_valid)))
    };
    if let Err(errors) = ir.verify(copy) {
        return Err(violation(format!("leaves invalid IR: {}", errors.first().message()), false));
    }
    if !outcome.converged {
        return Err(violation("does not come to an end".to_owned(), true));
    }
    match running::first_change(ir, runs, ir, &twins) {
        Some(change) => Err(violation(format!("changes what is computed: {change}"), true)),
        None => Ok(()),
    }
}
