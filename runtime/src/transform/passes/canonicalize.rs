//! `--canonicalize`.

use std::borrow::Cow;

use super::{Canonicalizer, RegionSimplification};
use crate::ir::{Ir, Op};
use crate::transform::{GreedyOptions, PassResult, Patterns, PipelineError, RunPass, invalid_option};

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
        let options = usize::try_from(self.max_num_rewrites).map_or(options, |most| options.max_rewrites(most));
        let cx = ir.shared_context();
        let patterns = self.filtered(Patterns::canonical(&cx)).map_err(|message| op.plain_error(ir, message))?;
        let outcome = ir.apply_patterns_with(op, &patterns, options);
        if self.test_convergence && !outcome.converged {
            return Err(op.plain_error(ir, "canonicalization did not converge").into());
        }
        Ok(())
    }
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
