//! `--canonicalize`.

use std::borrow::Cow;

use super::symbol_bodies::{map_bodies, symbol_bodies};
use super::{Canonicalizer, RegionSimplification};
use crate::ir::{Ir, Op};
use crate::transform::greedy::Budget;
use crate::transform::{GreedyOptions, GreedyOutcome, PassResult, Patterns, PipelineError, RunPass, invalid_option};

impl RunPass for Canonicalizer {
    fn check_options(&self) -> Result<(), PipelineError> {
        let limits = [("max-iterations", self.max_iterations), ("max-num-rewrites", self.max_num_rewrites)];
        match limits.into_iter().find(|&(_, limit)| limit < -1) {
            Some((name, limit)) => Err(invalid_option(name, &limit.to_string(), "expected a count or -1")),
            None => Ok(()),
        }
    }

    fn run(&self, ir: &mut Ir, op: Op) -> PassResult {
        let options = GreedyOptions::new()
            .top_down(self.top_down)
            .simplify_regions(self.region_simplify != RegionSimplification::Disabled)
            .merge_blocks(self.region_simplify == RegionSimplification::Aggressive)
            .max_iterations(usize::try_from(self.max_iterations).unwrap_or(usize::MAX));
        let mut options = usize::try_from(self.max_num_rewrites).map_or(options, |most| options.max_rewrites(most));
        let cx = ir.shared_context();
        let patterns = self.filtered(Patterns::canonical(&cx)).map_err(|message| op.plain_error(ir, message))?;
        // A limit that the user gives is not divided.
        let apart = (self.max_num_rewrites < 0).then(|| apply_apart(ir, op, &patterns, options)).flatten();
        ir.rewriting.has_spent_a_share = false;
        // If a function needs more than its share of the limits, all go on together with what is left of them.
        options.budget = apart.map(|it| it.left);
        let outcome = apart.filter(|it| !it.is_spent).unwrap_or_else(|| ir.apply_patterns_with(op, &patterns, options));
        if self.test_convergence && !outcome.converged {
            return Err(op.plain_error(ir, "canonicalization did not converge").into());
        }
        Ok(())
    }
}

/// Applies the patterns within each symbol in `op` by itself, if that comes to the same.
fn apply_apart(ir: &mut Ir, op: Op, patterns: &Patterns, mut options: GreedyOptions) -> Option<GreedyOutcome> {
    let is_left_alone = |op: Op| {
        op.info(ir).schema.is_some_and(|schema| schema.fold.is_none())
            && patterns.candidates(ir, op).all(|pattern| !(pattern.fits)(op, ir))
    };
    let bodies = symbol_bodies(ir, op, is_left_alone)?;
    options.shares = options.shares.saturating_mul(bodies.len());
    let outcomes = map_bodies(ir, &bodies, |ir, body| {
        apply_apart(ir, body, patterns, options).unwrap_or_else(|| apply_share(ir, body, patterns, options))
    });
    Some(GreedyOutcome {
        changed: outcomes.iter().any(|it| it.changed),
        converged: outcomes.iter().all(|it| it.converged),
        is_spent: outcomes.iter().any(|it| it.is_spent),
        left: outcomes.iter().map(|it| it.left).fold(Budget::default(), Budget::plus),
    })
}

/// A run may overdraw its share by one constant. So after the first that spends it, the others only hand theirs back.
fn apply_share(ir: &mut Ir, body: Op, patterns: &Patterns, options: GreedyOptions) -> GreedyOutcome {
    if ir.rewriting.has_spent_a_share {
        let left = Budget::new(ir, &Vec::from_iter(body.walk(ir)), options.shares);
        return GreedyOutcome { changed: false, converged: false, is_spent: true, left };
    }
    let outcome = ir.apply_patterns_with(body, patterns, options);
    if outcome.is_spent {
        ir.rewriting.has_spent_a_share = true;
        ir.depend_on_order();
    }
    outcome
}

impl Canonicalizer {
    /// The patterns that the options leave. A misspelt name would otherwise filter nothing, in silence.
    fn filtered<'a>(&self, all: &'a Patterns) -> Result<Cow<'a, Patterns>, String> {
        let (enabled, disabled) = (&self.enable_patterns, &self.disable_patterns);
        if enabled.is_empty() && disabled.is_empty() {
            return Ok(Cow::Borrowed(all));
        }
        let known = all.names();
        for (option, names) in [("enable-patterns", enabled), ("disable-patterns", disabled)] {
            if let Some(name) = names.iter().find(|name| known.binary_search(&name.as_str()).is_err()) {
                return Err(format!("'{option}' names '{name}', which is no canonicalization pattern"));
            }
        }
        let (mut patterns, lists) = (all.clone(), |names: &[String], name: &str| names.iter().any(|it| it == name));
        patterns.retain(|name| (enabled.is_empty() || lists(enabled, name)) && !lists(disabled, name));
        Ok(Cow::Owned(patterns))
    }
}
