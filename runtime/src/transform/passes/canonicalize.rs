//! `--canonicalize`.

use crate::ir::{Ir, Op};
use crate::transform::{GreedyOptions, Pass, PassOptions, PassResult, Patterns, PipelineError, invalid_option};

/// Applies every folder and canonicalization pattern, and erases dead code, until nothing changes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Canonicalizer {
    options: GreedyOptions,
    must_converge: bool,
}

impl Canonicalizer {
    /// The pass with other options for its driver.
    pub fn with_options(options: GreedyOptions) -> Self {
        Self { options, must_converge: false }
    }
}

impl Pass for Canonicalizer {
    const NAME: &'static str = "canonicalize";
    const SUMMARY: &'static str = "Fold ops, apply their canonicalization patterns and erase dead code";
    const OPTIONS: &'static [(&'static str, &'static str)] = &[
        ("top-down", "Start each round with the first op (default) or the last"),
        ("region-simplify", "'normal' (default), 'aggressive' to merge equal blocks too, or 'disabled'"),
        ("max-iterations", "The most rounds; 10 by default, -1 for no limit"),
        ("max-num-rewrites", "The most rewrites; by default it grows with the input"),
        ("test-convergence", "Fail if a limit is reached"),
    ];

    fn from_options(given: &PassOptions<'_>) -> Result<Self, PipelineError> {
        let limit = |name: &str| match given.text(name) {
            Some("-1") => Ok(None),
            _ => given.value::<usize>(name),
        };
        let simplify_regions = match given.text("region-simplify") {
            None | Some("normal" | "aggressive") => true,
            Some("disabled") => false,
            Some(other) => {
                return Err(invalid_option("region-simplify", other, "expected 'normal', 'aggressive' or 'disabled'"));
            }
        };
        let mut options = GreedyOptions::new()
            .simplify_regions(simplify_regions)
            .merge_blocks(given.text("region-simplify") == Some("aggressive"));
        options = options.top_down(given.flag("top-down")?.unwrap_or(true));
        if given.text("max-iterations").is_some() {
            options = options.max_iterations(limit("max-iterations")?.unwrap_or(usize::MAX));
        }
        options = limit("max-num-rewrites")?.map_or(options, |most| options.max_rewrites(most));
        Ok(Self { options, must_converge: given.flag("test-convergence")?.unwrap_or(false) })
    }

    fn run(&self, ir: &mut Ir, op: Op) -> PassResult {
        let cx = ir.shared_context();
        let outcome = ir.apply_patterns_with(op, Patterns::canonical(&cx), self.options);
        if self.must_converge && !outcome.converged {
            return Err(op.plain_error(ir, "canonicalization did not converge").into());
        }
        Ok(())
    }
}
