//! Running passes in order, each followed by the verifier.

use std::mem;
use std::time::{Duration, Instant};

use super::manager::{ANY, Scheduled, Step};
use super::{PassManager, PassResult};
use crate::context::{Diagnostic, Diagnostics, Severity};
use crate::dialect::Trait;
use crate::ir::{Ir, Op};

/// One finished run of one pass, as [`PassManager::run_observed`] reports it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PassEvent {
    /// The name of the pass.
    pub name: &'static str,
    /// Its [title](crate::Pass::TITLE).
    pub title: &'static str,
    /// The position of the pass among all in the pipeline, nested ones included.
    pub position: usize,
    /// The op that it ran on.
    pub op: Op,
    /// Whether it succeeded and, if the verifier ran, left valid IR.
    pub succeeded: bool,
    /// How long it took.
    pub pass_time: Duration,
    /// How long the verifier took after it.
    pub verify_time: Duration,
}

/// What is told of each run of a pass.
pub(crate) trait Observer {
    /// The event has no outcome or times yet.
    fn before(&mut self, _ir: &Ir, _event: &PassEvent) {}

    fn after(&mut self, ir: &Ir, event: &PassEvent);
}

impl<F: FnMut(&Ir, &PassEvent)> Observer for F {
    fn after(&mut self, ir: &Ir, event: &PassEvent) {
        self(ir, event);
    }
}

impl PassManager {
    /// Runs the pipeline on `op`, which must be valid, and verifies after each pass.
    ///
    /// It stops at the first step that fails, though a nested pipeline still runs on each of its ops. The errors of a
    /// pass are followed by a note that names it. Warnings and remarks are left for [`Ir::take_diagnostics`].
    pub fn run(&self, ir: &mut Ir, op: impl Into<Op>) -> PassResult {
        self.run_observed(ir, op, |_, _| {})
    }

    /// As [`run`](Self::run), and calls `observe` after each pass.
    pub fn run_observed(&self, ir: &mut Ir, op: impl Into<Op>, mut observe: impl FnMut(&Ir, &PassEvent)) -> PassResult {
        self.run_with(ir, op.into(), &mut observe)
    }

    pub(crate) fn run_with(&self, ir: &mut Ir, op: Op, observer: &mut dyn Observer) -> PassResult {
        if !self.may_run_on(op.name(ir)) {
            let message = format!("can't run '{}' pass manager on '{}' op", self.anchor, op.name(ir));
            return Err(op.plain_error(ir, message).into());
        }
        self.run_steps(ir, op, Run { position: 0, verifies: true }, observer)
    }

    fn run_steps(&self, ir: &mut Ir, op: Op, mut run: Run, observer: &mut dyn Observer) -> PassResult {
        run.verifies &= self.verifies_each;
        for step in &self.steps {
            match step {
                Step::Pass(pass) if (pass.can_run_on)(ir, op) => run.pass(ir, op, pass, observer)?,
                Step::Pass(pass) => {
                    on_children(ir, op, pass.can_run_on, |ir, child| run.pass(ir, child, pass, observer))?;
                    run.verify(ir, op, || format!("the pass '{}'", pass.name))?;
                }
                Step::Nested(nested) => {
                    let fits = |ir: &Ir, op: Op| match nested.anchor.as_str() {
                        ANY => op.has_trait(ir, Trait::IsolatedFromAbove),
                        name => op.name(ir) == name,
                    };
                    on_children(ir, op, fits, |ir, child| nested.run_steps(ir, child, run, observer))?;
                    // What relates the children to each other, such as a call to its callee, is checked from here.
                    run.verify(ir, op, || format!("the pipeline '{nested}'"))?;
                }
            }
            run.position += step.pass_count();
        }
        Ok(())
    }
}

/// Where in the whole pipeline a step is, and what the pipelines around it say.
#[derive(Clone, Copy)]
struct Run {
    position: usize,
    verifies: bool,
}

impl Run {
    fn pass(self, ir: &mut Ir, op: Op, pass: &Scheduled, observer: &mut dyn Observer) -> PassResult {
        let (name, title, position, zero) = (pass.name, pass.title, self.position, Duration::ZERO);
        if let Some(dialect) = pass.dialects.iter().find(|dialect| ir.catalog.dialect(dialect).is_none()) {
            let message = format!("the pass '{name}' needs the dialect '{dialect}', which is not registered");
            return Err(op.plain_error(ir, message).into());
        }
        let event = PassEvent { name, title, position, op, succeeded: true, pass_time: zero, verify_time: zero };
        observer.before(ir, &event);
        let start = Instant::now();
        let outcome = run_reporting(ir, op, pass);
        let pass_time = start.elapsed();
        let outcome = outcome
            .map_err(|errors| with_note(errors, ir, op, format!("the pass '{name}' failed")))
            .and_then(|()| self.verify(ir, op, || format!("the pass '{name}'")));
        let verify_time = start.elapsed().saturating_sub(pass_time);
        observer.after(ir, &PassEvent { succeeded: outcome.is_ok(), pass_time, verify_time, ..event });
        outcome
    }

    fn verify(self, ir: &Ir, op: Op, culprit: impl Fn() -> String) -> PassResult {
        if !self.verifies {
            return Ok(());
        }
        ir.verify(op).map_err(|errors| with_note(errors, ir, op, format!("{} left invalid IR", culprit())))
    }
}

/// Runs the pass, adds up what it counted, and moves the errors that it emitted to its result.
fn run_reporting(ir: &mut Ir, op: Op, pass: &Scheduled) -> PassResult {
    // A pass may run a pipeline of its own, and keeps what it has reported so far.
    let mut outer = mem::take(&mut ir.report);
    let outcome = (pass.run)(ir, op);
    mem::swap(&mut outer, &mut ir.report);
    let (own, mut totals) = (outer, pass.counts());
    for (statistic, amount) in own.counts {
        let total = totals.entry(statistic).or_default();
        *total = total.saturating_add(amount);
    }
    let (mut errors, others): (Vec<_>, _) =
        own.diagnostics.into_iter().partition(|it| it.severity() == Severity::Error);
    ir.report.diagnostics.extend(others);
    errors.extend(outcome.err().into_iter().flatten());
    Diagnostics::check(errors)
}

/// Does `work` on each op directly within `parent` that `fits`. It goes on after a failure, so that what is reported
/// would be the same if the ops were shared among threads.
fn on_children(
    ir: &mut Ir,
    parent: Op,
    fits: impl Fn(&Ir, Op) -> bool,
    mut work: impl FnMut(&mut Ir, Op) -> PassResult,
) -> PassResult {
    let children = Vec::from_iter(parent.regions(ir).iter().flat_map(|it| it.ops(ir)).filter(|&op| fits(ir, op)));
    if let Some(op) = children.iter().find(|op| !op.has_trait(ir, Trait::IsolatedFromAbove)) {
        return Err(op.error(ir, "trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'").into());
    }
    Diagnostics::check(children.into_iter().filter_map(|child| work(ir, child).err()).flatten().collect())
}

fn with_note(mut errors: Diagnostics, ir: &Ir, op: Op, note: String) -> Diagnostics {
    errors.push(Diagnostic::new(ir, Severity::Note, op.loc(ir), note));
    errors
}
