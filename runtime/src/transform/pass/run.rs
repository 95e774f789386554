//! Running passes in order, each followed by the verifier.

use std::mem;
use std::time::{Duration, Instant};

use super::manager::{ANY, Scheduled, Step};
use super::{PassManager, PassResult};
use crate::context::{Diagnostic, Diagnostics, Severity};
use crate::dialect::Trait;
use crate::ir::{Edits, Ir, Op};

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

    /// Whether it must see the IR as it is around each pass. If not, passes may run on other threads, and `after` is
    /// called for those later.
    fn looks_at_ir(&self) -> bool {
        true
    }
}

/// The events of one thread, until it is their turn.
impl Observer for Vec<PassEvent> {
    fn after(&mut self, _: &Ir, event: &PassEvent) {
        self.push(*event);
    }

    fn looks_at_ir(&self) -> bool {
        false
    }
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
    ///
    /// The ops of a nested pipeline are shared among the [threads](Ir::set_threading), if all its passes
    /// [allow that](crate::Pass::RUNS_IN_PARALLEL).
    pub fn run(&self, ir: &mut Ir, op: impl Into<Op>) -> PassResult {
        self.run_with(ir, op.into(), &mut Vec::new())
    }

    /// As [`run`](Self::run), and calls `observe` after each pass. So a nested pipeline runs on one op at a time.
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
                    let work = |ir: &mut Ir, child, observer: &mut dyn Observer| run.pass(ir, child, pass, observer);
                    let (outcome, edits) =
                        ir.track_edits(run.verifies, |ir| on_children(ir, op, step, &pass.can_run_on, observer, &work));
                    run.verify(ir, op, outcome, edits, &|| format!("the pass '{}'", pass.name))?;
                }
                Step::Nested(nested) => {
                    let fits = |ir: &Ir, op: Op| match nested.anchor.as_str() {
                        ANY => op.has_trait(ir, Trait::IsolatedFromAbove),
                        name => op.name(ir) == name,
                    };
                    let work =
                        |ir: &mut Ir, child, observer: &mut dyn Observer| nested.run_steps(ir, child, run, observer);
                    let (outcome, edits) =
                        ir.track_edits(run.verifies, |ir| on_children(ir, op, step, &fits, observer, &work));
                    // What relates the children to each other, such as a call to its callee, is checked from here.
                    run.verify(ir, op, outcome, edits, &|| format!("the pipeline '{nested}'"))?;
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
        let (outcome, edits) = ir.track_edits(self.verifies, |ir| run_reporting(ir, op, pass));
        let pass_time = start.elapsed();
        let outcome = outcome.map_err(|errors| with_note(errors, ir, op, format!("the pass '{name}' failed")));
        let outcome = self.verify(ir, op, outcome, edits, &|| format!("the pass '{name}'"));
        let verify_time = start.elapsed().saturating_sub(pass_time);
        observer.after(ir, &PassEvent { succeeded: outcome.is_ok(), pass_time, verify_time, ..event });
        outcome
    }

    /// Verifies what a step with this `outcome` has edited. If that is not done or fails, it is left to the steps around.
    fn verify(
        self,
        ir: &mut Ir,
        op: Op,
        outcome: PassResult,
        edits: Edits,
        culprit: &dyn Fn() -> String,
    ) -> PassResult {
        let is_due = self.verifies && !edits.is_empty();
        let outcome = outcome.and_then(|()| match is_due {
            true => ir.verify_edits(op, &edits).map_err(|it| with_note(it, ir, op, culprit() + " left invalid IR")),
            false => Ok(()),
        });
        ir.hand_on(if is_due && outcome.is_ok() { edits.after_verifying(ir, op) } else { edits });
        outcome
    }
}

/// Runs the pass, adds up what it counted, and moves the errors that it emitted to its result.
fn run_reporting(ir: &mut Ir, op: Op, pass: &Scheduled) -> PassResult {
    // A pass may run a pipeline of its own, and keeps what it has reported so far.
    let mut outer = mem::take(&mut ir.report);
    let outcome = (pass.run)(ir, op);
    mem::swap(&mut outer, &mut ir.report);
    let own = outer;
    ir.add_to_totals(&pass.totals, own.counts);
    let (mut errors, others): (Vec<_>, _) =
        own.diagnostics.into_iter().partition(|it| it.severity() == Severity::Error);
    ir.report.diagnostics.extend(others);
    errors.extend(outcome.err().into_iter().flatten());
    Diagnostics::check(errors)
}

/// Does the `work` of `step` on each op directly within `parent` that `fits`. It goes on after a failure, so that what
/// is reported does not depend on which thread ends first.
fn on_children(
    ir: &mut Ir,
    parent: Op,
    step: &Step,
    fits: &dyn Fn(&Ir, Op) -> bool,
    observer: &mut dyn Observer,
    work: &(dyn Fn(&mut Ir, Op, &mut dyn Observer) -> PassResult + Sync),
) -> PassResult {
    let children = Vec::from_iter(parent.regions(ir).iter().flat_map(|it| it.ops(ir)).filter(|&op| fits(ir, op)));
    if let Some(op) = children.iter().find(|op| !op.has_trait(ir, Trait::IsolatedFromAbove)) {
        return Err(op.error(ir, "trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'").into());
    }
    let outcomes: Vec<PassResult> = if observer.looks_at_ir() || !step.runs_in_parallel() {
        children.into_iter().map(|child| work(ir, child, observer)).collect()
    } else {
        let runs = ir.map_isolated(&children, |ir, child| {
            let mut events = Vec::new();
            (work(ir, child, &mut events), events)
        });
        runs.iter().flat_map(|(_, events)| events).for_each(|event| observer.after(ir, event));
        runs.into_iter().map(|(outcome, _)| outcome).collect()
    };
    Diagnostics::check(outcomes.into_iter().filter_map(Result::err).flatten().collect())
}

fn with_note(mut errors: Diagnostics, ir: &Ir, op: Op, note: String) -> Diagnostics {
    errors.push(Diagnostic::new(ir, Severity::Note, op.loc(ir), note));
    errors
}
