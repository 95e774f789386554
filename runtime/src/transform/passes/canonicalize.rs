//! `--canonicalize`.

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
        let outcome = ir.apply_patterns_with(op, Patterns::canonical(&cx), options);
        if self.test_convergence && !outcome.converged {
            return Err(op.plain_error(ir, "canonicalization did not converge").into());
        }
        Ok(())
    }
}
