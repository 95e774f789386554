//! Checks all properties on one module.

use std::mem::discriminant;

use super::panics::caught;
use super::{Property, claims, rewriting, running, text};
use crate::dialect::{OpKind, Registry};
use crate::ir::{Ir, Op};

/// How many sets of arguments a kept test tries. It should still fail after a change to what a seed gives.
const RUNS_OF_A_REPLAY: u32 = 256;

/// What is examined in a module, and how.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    /// The full name of the ops under test.
    pub op: &'a str,
    pub seed: u32,
    pub runs: u32,
}

impl Subject<'_> {
    /// One for each set of arguments.
    pub fn seeds(self) -> impl Iterator<Item = u64> + Clone {
        (0..self.runs).map(move |run| u64::from(self.seed) << 32 | u64::from(run))
    }
}

pub(super) struct Violation {
    pub property: Property,
    pub message: String,
}

impl Violation {
    pub fn new(property: Property, message: String) -> Self {
        Self { property, message }
    }
}

/// How far the examination got. Later variants got further.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Coverage {
    /// The module is refused, for this reason.
    Invalid(String),
    /// There was nothing to run.
    NotTried,
    /// No run got to the op, for this reason.
    NotReached(String),
    /// No run got past it.
    NotPassed(String),
    RunByFolding,
    Run,
}

impl Coverage {
    /// Of two that got equally far, `earlier` is kept, which is the one of the plainer instance.
    pub fn or_better(self, earlier: Self) -> Self {
        if discriminant(&self) != discriminant(&earlier) && self > earlier { self } else { earlier }
    }
}

/// Runs `work`, in which a panic is a violation.
pub(super) fn guarded<T>(doing: &str, work: impl FnOnce() -> Result<T, Violation>) -> Result<T, Violation> {
    caught(work).unwrap_or_else(|panic| Err(Violation::new(Property::NoPanic, format!("{doing} panicked: {panic}"))))
}

/// Examines `module`, which may be invalid and is left as it is.
pub(super) fn module(ir: &mut Ir, module: Op, subject: Subject<'_>) -> Result<Coverage, Violation> {
    // Only the panics of this thread are kept quiet.
    ir.set_threading(false);
    if let Err(errors) = guarded("verifying", || Ok(ir.verify(module)))? {
        return Ok(Coverage::Invalid(errors.first().message().to_owned()));
    }
    let ops: Vec<Op> = module.walk(ir).filter(|op| op.name(ir) == subject.op).collect();
    for &op in &ops {
        guarded("asking for its effects", || Ok((op.effects(ir), op.is_speculatable(ir))))?;
        guarded("running", || claims::check(ir, op, subject))?;
    }
    let (runs, coverage) = guarded("running", || Ok(running::all(ir, &ops, subject)))?;
    text::check(ir, module, &runs)?;
    guarded("folding", || rewriting::check(ir, module, &runs, Property::Fold))?;
    guarded("canonicalizing", || rewriting::check(ir, module, &runs, Property::Canonicalize))?;
    Ok(coverage)
}

/// Examines the module that `source` spells, if it spells one.
pub(super) fn text(ir: &mut Ir, source: &str, subject: Subject<'_>) -> Result<Coverage, Violation> {
    match guarded("parsing", || Ok(text::parse(ir, source)))? {
        Ok(top) => module(ir, top, subject),
        Err(errors) => Ok(Coverage::Invalid(errors.first().message().to_owned())),
    }
}

/// The command `test-op` of a file test. Gives the violation if there is one, or else why the test would prove nothing.
pub(in crate::tool::testing) fn replay(
    registry: &Registry,
    source: &str,
    op: &str,
    seed: u32,
    may_be_invalid: bool,
) -> Result<Option<String>, String> {
    let ir = &mut Ir::new(registry);
    if OpKind::registered(ir, op).is_none() {
        return Err(format!("no registered dialect declares '{op}'"));
    }
    match text(ir, source, Subject { op, seed, runs: RUNS_OF_A_REPLAY }) {
        Err(violation) => Ok(Some(format!("error: {}", violation.message))),
        Ok(_) if may_be_invalid => Ok(None),
        Ok(Coverage::Invalid(reason)) => Err(format!("the module is invalid: {reason}")),
        Ok(_) if text::parse(ir, source).is_ok_and(|top| top.walk(ir).any(|it| it.name(ir) == op)) => Ok(None),
        Ok(_) => Err(format!("the module has no '{op}'")),
    }
}
