//! Why a run stops early.

use std::fmt::{self, Display};

use super::Datum;
use crate::context::Diagnostic;
use crate::ir::{Ir, Op};

/// What running something gives.
pub type Eval<T = ()> = Result<T, Fault>;

/// The sorts of reasons for which a run stops early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// The program has undefined behaviour.
    Undefined,
    /// An op or a type cannot be run, or not on these values.
    Unsupported,
    /// The run reached one of its [`Limits`](super::Limits).
    Limit,
    /// The program stopped itself, as a failed assertion does.
    Assertion,
    /// What the program printed could not be written.
    Output,
}

/// Where a value that is poison comes from, and why.
#[derive(Clone, Copy, Debug)]
pub struct Poison {
    pub(super) origin: Option<Op>,
    pub(super) reason: &'static str,
}

/// Why an op cannot go on. The interpreter adds the place and the chain of calls.
#[derive(Clone, Debug)]
pub struct Fault(Box<Content>);

#[derive(Clone, Debug)]
struct Content {
    kind: FaultKind,
    message: String,
    /// The poison that the op's results may be instead.
    poison: Option<Poison>,
    /// An op that had a part in the fault, and what it did.
    cause: Option<(Op, String)>,
    /// The innermost op that was running.
    op: Option<Op>,
}

impl Fault {
    /// A fault of any kind. The message is a clause without the op's name.
    #[cold]
    pub fn new(kind: FaultKind, message: impl Display) -> Self {
        Self(Box::new(Content { kind, message: message.to_string(), poison: None, cause: None, op: None }))
    }

    /// Undefined behaviour.
    pub fn undefined(message: impl Display) -> Self {
        Self::new(FaultKind::Undefined, message)
    }

    /// The op cannot be run.
    pub fn unsupported(message: impl Display) -> Self {
        Self::new(FaultKind::Unsupported, message)
    }

    /// Makes the results of an elementwise or pure op poison. In any other op it is undefined behaviour.
    pub fn poison(reason: &'static str) -> Self {
        let mut fault = Self::undefined(reason);
        fault.0.poison = Some(Poison { origin: None, reason });
        fault
    }

    /// The use of `poison`, which an elementwise or pure op hands on.
    #[cold]
    pub(super) fn using(poison: Poison) -> Self {
        let mut fault = Self::undefined("it uses poison");
        fault.0.poison = Some(poison);
        match poison.origin {
            Some(origin) => fault.caused_by(origin, format_args!("gave the poison: {}", poison.reason)),
            None => fault,
        }
    }

    /// Makes a use of poison undefined behaviour even in an elementwise or pure op, as it is for a divisor.
    #[must_use]
    pub fn into_undefined(mut self) -> Self {
        self.0.poison = None;
        self
    }

    /// Adds a note at `op`, whose text follows that op's name.
    #[must_use]
    pub fn caused_by(mut self, op: impl Into<Op>, deed: impl Display) -> Self {
        self.0.cause = Some((op.into(), deed.to_string()));
        self
    }

    /// The sort of reason.
    pub fn kind(&self) -> FaultKind {
        self.0.kind
    }

    /// The poison that `op` gives instead of stopping, if the fault allows that.
    pub(super) fn into_poison(self, op: Op) -> Eval<Datum> {
        match self.0.poison {
            Some(poison) => Ok(Datum::Poison(Poison { origin: poison.origin.or(Some(op)), ..poison })),
            None => Err(self),
        }
    }

    /// Says where the run stopped, unless an op within `op` has.
    pub(super) fn at(mut self, op: Op) -> Self {
        self.0.op.get_or_insert(op);
        self.into_undefined()
    }

    /// The error of a run that started at `start`. `calls` are those in progress, innermost first.
    pub(super) fn located(self, ir: &Ir, start: Op, calls: &[Op]) -> RunError {
        const MOST_CALLS_SHOWN: usize = 16;
        let op = self.0.op.unwrap_or(start);
        let mut diagnostic = op.error(ir, &self);
        if let Some((cause, deed)) = &self.0.cause {
            diagnostic = diagnostic.with_note(ir, cause.loc(ir), format_args!("'{}' {deed}", cause.name(ir)));
        }
        for call in calls.iter().take(MOST_CALLS_SHOWN) {
            diagnostic = diagnostic.with_note(ir, call.loc(ir), "called from here");
        }
        if let Some(rest @ [.., outermost]) = calls.get(MOST_CALLS_SHOWN..) {
            let note = format_args!("called from here, the outermost of {} more calls", rest.len());
            diagnostic = diagnostic.with_note(ir, outermost.loc(ir), note);
        }
        RunError { kind: self.0.kind, op, diagnostic }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = match self.0.kind {
            FaultKind::Undefined => "has undefined behaviour",
            FaultKind::Unsupported => "cannot be run",
            FaultKind::Limit => "reached a limit",
            FaultKind::Assertion => "failed",
            FaultKind::Output => "cannot write its output",
        };
        write!(f, "{start}: {}", self.0.message)
    }
}

impl std::error::Error for Fault {}

/// Why and where a run stopped early.
#[derive(Debug)]
pub struct RunError {
    kind: FaultKind,
    op: Op,
    diagnostic: Diagnostic,
}

impl RunError {
    /// The sort of reason.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// The innermost op that was running.
    pub fn op(&self) -> Op {
        self.op
    }

    /// The error at that op, with a note at each call that led to it.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }
}

impl From<RunError> for Diagnostic {
    fn from(error: RunError) -> Self {
        error.diagnostic
    }
}

impl Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostic.fmt(f)
    }
}

impl std::error::Error for RunError {}
