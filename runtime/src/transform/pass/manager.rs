//! Running passes in order, each followed by the verifier.

use std::fmt;
use std::time::{Duration, Instant};

use super::{Pass, PassResult};
use crate::dialect::Trait;
use crate::ir::{Ir, Op};

/// The anchor that stands for every op.
const ANY: &str = "any";

/// A pipeline: passes to run on an op, and nested pipelines to run on the ops directly within it.
///
/// ```
/// use opsmith::passes::{Canonicalizer, Cse};
/// use opsmith::{PassManager, Registry};
///
/// let mut manager = PassManager::new();
/// manager.add(Canonicalizer::default()).nest("builtin.module").add(Cse::default());
/// assert_eq!(manager.to_string(), "any(canonicalize,builtin.module(cse))");
/// assert!(PassManager::parse(&Registry::new(), &manager.to_string()).is_ok());
/// ```
pub struct PassManager {
    anchor: String,
    steps: Vec<Step>,
}

type Run = dyn Fn(&mut Ir, Op) -> PassResult + Send + Sync;

enum Step {
    Pass { name: &'static str, run: Box<Run> },
    Nested(PassManager),
}

/// One finished run of one pass, as [`PassManager::run_observed`] reports it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PassEvent {
    /// The name of the pass.
    pub name: &'static str,
    /// The position of the pass among all in the pipeline, nested ones included.
    pub position: usize,
    /// The op that it ran on.
    pub op: Op,
    /// Whether it succeeded and left valid IR.
    pub succeeded: bool,
    /// How long it took.
    pub pass_time: Duration,
    /// How long the verifier took after it.
    pub verify_time: Duration,
}

impl PassManager {
    /// An empty pipeline for any op.
    pub fn new() -> Self {
        Self::on(ANY)
    }

    /// An empty pipeline for ops of this full name.
    pub fn on(op_name: &str) -> Self {
        Self { anchor: op_name.to_owned(), steps: Vec::new() }
    }

    /// Adds a pass at the end.
    pub fn add<P: Pass>(&mut self, pass: P) -> &mut Self {
        self.steps.push(Step::Pass { name: P::NAME, run: Box::new(move |ir, op| pass.run(ir, op)) });
        self
    }

    /// Adds a nested pipeline and returns it. It runs on each op of this full name that lies directly within this
    /// pipeline's op; with the name `any`, on each that is isolated from above.
    pub fn nest(&mut self, op_name: &str) -> &mut PassManager {
        self.steps.push(Step::Nested(Self::on(op_name)));
        let Some(Step::Nested(nested)) = self.steps.last_mut() else { unreachable!("it was just added") };
        nested
    }

    /// Runs the pipeline on `op`, which must be valid, and verifies after each pass. It stops at the first failure.
    pub fn run(&self, ir: &mut Ir, op: impl Into<Op>) -> PassResult {
        self.run_observed(ir, op, |_, _| {})
    }

    /// As [`run`](Self::run), and calls `observe` after each pass.
    pub fn run_observed(&self, ir: &mut Ir, op: impl Into<Op>, mut observe: impl FnMut(&Ir, &PassEvent)) -> PassResult {
        let op = op.into();
        if self.anchor != ANY && self.anchor != op.name(ir) {
            let message = format!("can't run '{}' pass manager on '{}' op", self.anchor, op.name(ir));
            return Err(op.plain_error(ir, message).into());
        }
        self.run_steps(ir, op, 0, &mut observe)
    }

    fn run_steps(
        &self,
        ir: &mut Ir,
        op: Op,
        mut position: usize,
        observe: &mut dyn FnMut(&Ir, &PassEvent),
    ) -> PassResult {
        for step in &self.steps {
            match step {
                Step::Pass { name, run } => {
                    let start = Instant::now();
                    let outcome = run(ir, op);
                    let pass_time = start.elapsed();
                    let outcome = outcome.and_then(|()| ir.verify(op));
                    let verify_time = start.elapsed().saturating_sub(pass_time);
                    observe(ir, &PassEvent { name, position, op, succeeded: outcome.is_ok(), pass_time, verify_time });
                    outcome?;
                }
                Step::Nested(nested) => {
                    for child in nested.anchors_within(ir, op)? {
                        nested.run_steps(ir, child, position, observe)?;
                    }
                    // What relates the children to each other, such as a call to its callee, is checked from here.
                    ir.verify(op)?;
                }
            }
            position += step.pass_count();
        }
        Ok(())
    }

    fn anchors_within(&self, ir: &Ir, parent: Op) -> Result<Vec<Op>, crate::context::Diagnostic> {
        let is_isolated = |op: &Op| op.has_trait(ir, Trait::IsolatedFromAbove);
        let fits = |op: &Op| if self.anchor == ANY { is_isolated(op) } else { op.name(ir) == self.anchor };
        let anchors: Vec<Op> = parent.regions(ir).iter().flat_map(|region| region.ops(ir)).filter(fits).collect();
        match anchors.iter().find(|op| !is_isolated(op)) {
            Some(op) => {
                Err(op.error(ir, "trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'"))
            }
            None => Ok(anchors),
        }
    }
}

impl Step {
    fn pass_count(&self) -> usize {
        match self {
            Self::Pass { .. } => 1,
            Self::Nested(nested) => nested.steps.iter().map(Self::pass_count).sum(),
        }
    }
}

impl Default for PassManager {
    fn default() -> Self {
        Self::new()
    }
}

/// The pipeline as [`PassManager::parse`] reads it, without the options of its passes.
impl fmt::Display for PassManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}(", self.anchor)?;
        for (position, step) in self.steps.iter().enumerate() {
            f.write_str(if position > 0 { "," } else { "" })?;
            match step {
                Step::Pass { name, .. } => f.write_str(name)?,
                Step::Nested(nested) => write!(f, "{nested}")?,
            }
        }
        f.write_str(")")
    }
}

impl fmt::Debug for PassManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PassManager({self})")
    }
}
