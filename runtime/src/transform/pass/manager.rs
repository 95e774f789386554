//! A pipeline of passes, and how it is put together.

use std::fmt;

use super::{Pass, PassResult};
use crate::ir::{Ir, Op, Statistic, Totals};

/// The anchor that stands for every op.
pub(super) const ANY: &str = "any";

/// A pipeline: passes to run on an op, and nested pipelines to run on the ops directly within it.
///
/// It displays as [`parse`](Self::parse) reads it, and with `{:#}` on a line for each pass.
///
/// ```
/// use opsmith::passes::{Cse, Inliner};
/// use opsmith::{PassManager, Registry};
///
/// let mut manager = PassManager::new();
/// manager.add(Inliner::default().with_max_iterations(2)).nest("builtin.module").add(Cse::default());
/// let text = manager.to_string();
/// assert_eq!(text, "any(inline{max-iterations=2 default-pipeline=canonicalize},builtin.module(cse))");
/// assert_eq!(PassManager::parse(&Registry::new(), &text)?.to_string(), text);
/// # Ok::<(), opsmith::PipelineError>(())
/// ```
pub struct PassManager {
    pub(super) anchor: String,
    pub(super) steps: Vec<Step>,
    pub(super) verifies_each: bool,
}

pub(super) enum Step {
    Pass(Scheduled),
    Nested(PassManager),
}

type Run = dyn Fn(&mut Ir, Op) -> PassResult + Send + Sync;

/// A pass of any type, at one place in a pipeline.
pub(super) struct Scheduled {
    pub name: &'static str,
    pub title: &'static str,
    pub options: String,
    pub dialects: &'static [&'static str],
    pub can_run_on: fn(&Ir, Op) -> bool,
    pub runs_in_parallel: bool,
    pub run: Box<Run>,
    /// The sums over all its runs, which do not depend on their order.
    pub totals: Totals,
}

impl PassManager {
    /// An empty pipeline for any op.
    pub fn new() -> Self {
        Self::on(ANY)
    }

    /// An empty pipeline for ops of this full name.
    pub fn on(op_name: &str) -> Self {
        Self { anchor: op_name.to_owned(), steps: Vec::new(), verifies_each: true }
    }

    /// Adds a pass at the end. If it cannot run on this pipeline's op, it runs on each op directly within that it can.
    pub fn add<P: Pass>(&mut self, pass: P) -> &mut Self {
        self.add_with_options(pass.options(), pass)
    }

    pub(super) fn add_with_options<P: Pass>(&mut self, options: String, pass: P) -> &mut Self {
        let step = Step::Pass(Scheduled {
            name: P::NAME,
            title: P::TITLE,
            options,
            dialects: P::DEPENDENT_DIALECTS,
            can_run_on: P::can_run_on,
            runs_in_parallel: P::RUNS_IN_PARALLEL,
            run: Box::new(move |ir, op| pass.run(ir, op)),
            totals: Totals::new(P::STATISTICS),
        });
        match P::OP_NAME.filter(|name| !self.may_run_on(name)) {
            Some(name) => self.nest(name).steps.push(step),
            None => self.steps.push(step),
        }
        self
    }

    pub(super) fn may_run_on(&self, op_name: &str) -> bool {
        self.anchor == ANY || self.anchor == op_name
    }

    /// Adds a nested pipeline and returns it. It runs on each op of this full name that lies directly within this
    /// pipeline's op; with the name `any`, on each that is isolated from above.
    pub fn nest(&mut self, op_name: &str) -> &mut PassManager {
        self.steps.push(Step::Nested(Self::on(op_name)));
        let Some(Step::Nested(nested)) = self.steps.last_mut() else { unreachable!("it was just added") };
        nested
    }

    /// Whether the verifier runs after each pass, nested ones included, as it does by default. Without it, a pass
    /// that leaves invalid IR may make the next one panic.
    pub fn verify_each(&mut self, enabled: bool) -> &mut Self {
        self.verifies_each = enabled;
        self
    }

    /// What the passes of the pipeline have counted for `statistic`, in all its runs so far.
    pub fn total(&self, statistic: Statistic) -> usize {
        let of_step = |step: &Step| match step {
            Step::Pass(pass) => pass.totals.counts().get(&statistic).copied().unwrap_or(0),
            Step::Nested(nested) => nested.total(statistic),
        };
        self.steps.iter().map(of_step).fold(0, usize::saturating_add)
    }

    /// Displays each pass with its statistics so far, nested as the pipeline is.
    pub fn statistics(&self) -> impl fmt::Display {
        fmt::from_fn(|f| self.write_statistics(f, ""))
    }

    fn write_statistics(&self, f: &mut fmt::Formatter<'_>, indent: &str) -> fmt::Result {
        self.steps.iter().try_for_each(|step| match step {
            Step::Nested(nested) => {
                writeln!(f, "{indent}'{}' Pipeline", nested.anchor)?;
                nested.write_statistics(f, &format!("{indent}  "))
            }
            Step::Pass(pass) => {
                writeln!(f, "{indent}{}", pass.title)?;
                let counts = pass.totals.counts();
                let digits = counts.values().max().map_or(0, |most| most.to_string().len());
                let width = counts.keys().map(|it| it.name().chars().count()).max().unwrap_or(0);
                counts.iter().try_for_each(|(it, count)| {
                    writeln!(f, "{indent}  (S) {count:digits$} {:width$} - {}", it.name(), it.description())
                })
            }
        })
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        let new_line = |f: &mut fmt::Formatter<'_>, depth: usize| match f.alternate() && !self.steps.is_empty() {
            true => write!(f, "\n{}", "  ".repeat(depth)),
            false => Ok(()),
        };
        write!(f, "{}(", self.anchor)?;
        for (position, step) in self.steps.iter().enumerate() {
            f.write_str(if position > 0 { "," } else { "" })?;
            new_line(f, depth + 1)?;
            match step {
                Step::Pass(pass) if pass.options.is_empty() => f.write_str(pass.name)?,
                Step::Pass(pass) => write!(f, "{}{{{}}}", pass.name, pass.options)?,
                Step::Nested(nested) => nested.write(f, depth + 1)?,
            }
        }
        new_line(f, depth)?;
        f.write_str(")")
    }
}

impl Step {
    pub fn runs_in_parallel(&self) -> bool {
        match self {
            Self::Pass(pass) => pass.runs_in_parallel,
            Self::Nested(nested) => nested.steps.iter().all(Self::runs_in_parallel),
        }
    }

    pub fn pass_count(&self) -> usize {
        match self {
            Self::Pass(_) => 1,
            Self::Nested(nested) => nested.steps.iter().map(Self::pass_count).sum(),
        }
    }
}

impl Default for PassManager {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Display for PassManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}

impl fmt::Debug for PassManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PassManager({self})")
    }
}
