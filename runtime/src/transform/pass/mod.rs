//! Passes, and running them in order.

mod manager;
mod options;
mod pipeline;
mod registered;
mod run;

pub use manager::PassManager;
pub use options::PassOptions;
pub(crate) use options::{invalid as invalid_option, written_value};
pub use pipeline::PipelineError;
pub(crate) use registered::RegisteredPass;
#[cfg(feature = "opt")]
pub(crate) use run::Observer;
pub use run::PassEvent;

use crate::context::Diagnostics;
use crate::ir::{Ir, Op, Statistic};

/// What a pass returns. A [`Diagnostic`](crate::Diagnostic) converts into the error.
pub type PassResult = Result<(), Diagnostics>;

/// What an author writes for a pass that a spec declares. The generated struct holds its options.
#[diagnostic::on_unimplemented(
    message = "the spec declares the pass `{Self}`, which does not implement `opsmith::RunPass`",
    note = "write `impl opsmith::RunPass for {Self} {{ fn run(&self, ir: &mut Ir, op: Op) -> PassResult {{ … }} }}`"
)]
pub trait RunPass: DeclaredPass {
    /// Refuses options that have the right types but no meaning. It is called before [`run`](Self::run).
    fn check_options(&self) -> Result<(), PipelineError> {
        Ok(())
    }

    /// Transforms `op`, which has been verified. Nothing outside it may change, and it must stay. It
    /// [runs in parallel](Pass::RUNS_IN_PARALLEL) on sibling ops.
    fn run(&self, ir: &mut Ir, op: Op) -> PassResult;
}

/// The marker that allows an impl of [`RunPass`].
#[diagnostic::on_unimplemented(
    message = "nothing would call this impl: no spec declares the pass `{Self}`",
    label = "not declared",
    note = "add a def of the class `Pass` to the spec, or implement `opsmith::Pass`"
)]
pub trait DeclaredPass {}

/// A transformation of an op and all that it holds, as a [`PassManager`] sees it. For a `Pass` in a spec this impl is
/// generated, and the author writes [`RunPass`].
///
/// [`Registry::add_pass`](crate::Registry::add_pass) makes it a flag of the `opt` tool and a name in pipelines.
///
/// ```
/// use opsmith::{Ir, Op, Pass, PassOptions, PassResult, PipelineError, Registry, StringAttr};
///
/// struct Stamp(String);
///
/// impl Pass for Stamp {
///     const NAME: &str = "stamp";
///     const SUMMARY: &str = "Mark the module with a text";
///     const OPTIONS: &[(&str, &str)] = &[("text", "What to write")];
///
///     fn from_options(options: &PassOptions<'_>) -> Result<Self, PipelineError> {
///         Ok(Self(options.value("text")?.unwrap_or_default()))
///     }
///
///     fn run(&self, ir: &mut Ir, op: Op) -> PassResult {
///         ir.set_attr(op, "my.stamp", StringAttr::new(ir, self.0.as_str()));
///         Ok(())
///     }
/// }
///
/// let mut registry = Registry::new();
/// registry.add_pass::<Stamp>();
/// let outcome = opsmith::opt::Tool::new(registry).run(["--stamp=text=seen"], "");
/// assert!(outcome.stdout.starts_with(r#"module attributes {my.stamp = "seen"}"#));
/// ```
pub trait Pass: Sized + Send + Sync + 'static {
    /// The name on the command line and in pipelines, such as `symbol-dce`.
    const NAME: &'static str;

    /// The name in dumps of the IR and in the report of statistics.
    const TITLE: &'static str = Self::NAME;

    /// One line for `--help`.
    const SUMMARY: &'static str;

    /// The name and summary of each option. Any other is refused before the pass is made.
    const OPTIONS: &'static [(&'static str, &'static str)] = &[];

    /// The statistics that a report lists even if nothing was [counted](Ir::count) for them.
    const STATISTICS: &'static [Statistic] = &[];

    /// The names of the dialects that must be registered for it to run.
    const DEPENDENT_DIALECTS: &'static [&'static str] = &[];

    /// The full name of the one kind of op that it runs on, if there is one.
    const OP_NAME: Option<&'static str> = None;

    /// Whether its runs on sibling ops may go to several [threads](Ir::set_threading), where they happen in any order and
    /// may be repeated. It must then keep nothing from one run to the next, and have no effect outside the `Ir`.
    /// This is true for a pass that a spec declares.
    const RUNS_IN_PARALLEL: bool = false;

    /// Whether it can run on `op`. If not, it runs on each op directly within `op` that it can.
    fn can_run_on(ir: &Ir, op: Op) -> bool {
        Self::OP_NAME.is_none_or(|name| op.name(ir) == name)
    }

    /// Its options as text that [`from_options`](Self::from_options) reads, for a printed pipeline. If this is empty,
    /// the text that the pass was made from is printed.
    fn options(&self) -> String {
        String::new()
    }

    /// Makes the pass, or says what is wrong with its options.
    fn from_options(options: &PassOptions<'_>) -> Result<Self, PipelineError>;

    /// Transforms `op`, which has been verified. Nothing outside it may change, and it must stay.
    fn run(&self, ir: &mut Ir, op: Op) -> PassResult;
}
