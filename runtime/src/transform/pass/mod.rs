//! Passes, and running them in order.

mod manager;
mod options;
mod pipeline;
mod registered;

pub use manager::{PassEvent, PassManager};
pub use options::PassOptions;
pub(crate) use options::invalid as invalid_option;
pub use pipeline::PipelineError;
pub(crate) use registered::RegisteredPass;

use crate::context::Diagnostics;
use crate::ir::{Ir, Op};

/// What a pass returns. A [`Diagnostic`](crate::Diagnostic) converts into the error.
pub type PassResult = Result<(), Diagnostics>;

/// A transformation of an op and all that it holds.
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

    /// One line for `--help`.
    const SUMMARY: &'static str;

    /// The name and summary of each option. Any other is refused before the pass is made.
    const OPTIONS: &'static [(&'static str, &'static str)] = &[];

    /// Makes the pass, or says what is wrong with its options.
    fn from_options(options: &PassOptions<'_>) -> Result<Self, PipelineError>;

    /// Transforms `op`, which has been verified. Nothing outside it may change, and it must stay.
    fn run(&self, ir: &mut Ir, op: Op) -> PassResult;
}
