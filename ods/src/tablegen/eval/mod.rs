//! Runs statements and evaluates expressions.
//!
//! Template arguments, variables and fields are evaluated when they are first needed, and once.

mod build;
mod convert;
mod dag;
mod expression;
mod instance;
mod list;
mod operation;
mod record;
mod statement;
mod text;

use super::program::{ExprId, Program, Statement};
use super::store::{Datum, Map, RecordId, Site, SiteId, Store, Symbol, SymbolMap};
use super::types::Type;
use super::value::Value;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::limits;
use crate::base::source::{Sources, Span};

// What work costs, in the steps that `limits::STEPS` counts.
const BYTES_PER_STEP: usize = 16;
const STEPS_PER_RECORD: usize = 32;
const STEPS_PER_MESSAGE: usize = 1 << 10;
use record::Unfinished;
use statement::ActiveDefm;

/// What lasts from one statement to the next.
#[derive(Default)]
pub(super) struct Heap {
    pub(super) store: Store,
    /// The records that `def` statements made, in order.
    pub(super) stated_defs: Vec<RecordId>,
    /// The names that a statement with an error would have defined.
    pub(super) poisoned: SymbolMap<()>,
    /// A statement with an error would have defined names that are not known.
    pub(super) lacks_defs: bool,
    /// A limit was reached, and nothing more is evaluated or reported.
    pub(super) is_halted: bool,
    steps: usize,
    /// The values of expressions that are not open, by their index.
    constants: Vec<Option<Datum>>,
    /// The anonymous records, by their class and arguments, and by those with their spans.
    instances: Map<Box<[u8]>, RecordId>,
    share_spans: bool,
    may_shadow: bool,
    anonymous_count: usize,
}

impl Heap {
    pub(super) fn new(options: &super::Options) -> Heap {
        Heap { share_spans: options.share_spans, may_shadow: options.may_shadow, ..Heap::default() }
    }

    /// Whether the definition at `span` takes over the name of the one at `first`.
    pub(super) fn shadows(&self, sources: &Sources, span: Span, first: Span) -> bool {
        self.may_shadow && sources.is_authored(span) && !sources.is_authored(first)
    }

    pub(super) fn is_poisoned(&self, name: Symbol) -> bool {
        self.lacks_defs || self.poisoned.get(name).is_some()
    }

    pub(super) fn charge(&mut self, steps: usize, span: Span) -> Result<(), Diagnostic> {
        self.steps = self.steps.saturating_add(steps);
        limits::check(self.steps, limits::STEPS, span, "evaluating the spec", "steps")
    }

    pub(super) fn report(&mut self, diagnostics: &mut Diagnostics, diagnostic: Diagnostic) {
        if self.is_halted {
            return;
        }
        self.is_halted = diagnostic.code == Code::LimitExceeded;
        // A message is charged even if it is dropped as a repeat. Searching for a name to suggest costs the most.
        let has_searched = matches!(diagnostic.code, Code::UnknownName | Code::UnknownClass | Code::UnknownField);
        self.steps += STEPS_PER_MESSAGE + if has_searched { 2 * self.store.names.len() } else { 0 };
        self.is_halted |= self.steps > limits::STEPS && diagnostic.is_error();
        diagnostics.push(diagnostic);
        self.is_halted |= diagnostics.is_full();
    }
}

/// The variables that an expression sees, and how evaluation got there.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// The index of its first slot.
    slots: usize,
    site: Option<SiteId>,
    /// The index of the record that it is part of, among the unfinished ones.
    record: usize,
}

/// A value that is computed on first use.
#[derive(Clone, Copy)]
enum Lazy {
    Pending(ExprId, Frame),
    Busy,
    Done(Datum),
    Failed,
}

/// Why there is no value: an error, unless that was reported already.
struct Failure(Option<Diagnostic>);

type Outcome<T = Datum> = Result<T, Failure>;

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Failure {
        Failure(Some(error))
    }
}

/// What comes of evaluating an expression where it is written.
pub(super) enum Early {
    Value(Datum),
    /// It looks for a def that is not there yet, so it is left until its value is needed.
    Waits,
    /// It has an error, which was reported.
    Failed,
}

pub(super) struct Machine<'a> {
    sources: &'a Sources,
    program: &'a Program,
    heap: &'a mut Heap,
    diagnostics: &'a mut Diagnostics,
    slots: Vec<Lazy>,
    /// The variables of `!foreach`, `!filter` and `!foldl`.
    bound: Vec<Datum>,
    /// The variables of the `foreach` statements that are running.
    loops: Vec<(Symbol, Datum)>,
    /// A def was looked for by its name and not found.
    has_missed_def: bool,
    unfinished: Vec<Unfinished>,
    defms: Vec<ActiveDefm<'a>>,
    depth: usize,
    /// The innermost frame's site when the error that is being passed up arose.
    failure_site: Option<Option<SiteId>>,
}

impl<'a> Machine<'a> {
    pub(super) fn new(
        sources: &'a Sources,
        program: &'a Program,
        heap: &'a mut Heap,
        diagnostics: &'a mut Diagnostics,
    ) -> Machine<'a> {
        heap.constants.resize(program.exprs.len(), None);
        let (slots, bound, loops, has_missed_def, unfinished, defms, depth, failure_site) = Default::default();
        Machine {
            sources,
            program,
            heap,
            diagnostics,
            slots,
            bound,
            loops,
            has_missed_def,
            unfinished,
            defms,
            depth,
            failure_site,
        }
    }

    /// Runs top-level statements, and says whether all went well.
    pub(super) fn run(mut self, statements: &'a [Statement], slot_count: u32) -> bool {
        self.slots.resize(slot_count as usize, Lazy::Failed);
        self.run_block(statements, Frame::default()).map_err(|failure| self.report(failure, None)).is_ok()
    }

    /// The value of an expression outside any record or loop.
    pub(super) fn evaluate(mut self, expr: ExprId) -> Early {
        match self.eval(expr, Frame::default()) {
            Ok(_) | Err(Failure(Some(_))) if self.has_missed_def => Early::Waits,
            Ok(value) => Early::Value(value),
            Err(failure) => {
                self.report(failure, None);
                Early::Failed
            }
        }
    }

    pub(super) fn fits(mut self, value: Datum, ty: Type) -> bool {
        matches!(self.try_convert(value, ty), Ok(Some(_)))
    }

    /// Reports a failure that arose at `site` or further in, and gives one that needs no report.
    fn report(&mut self, failure: Failure, site: Option<SiteId>) -> Failure {
        let site = self.failure_site.take().unwrap_or(site);
        if let Some(error) = failure.0 {
            let error = error.instantiated_at(self.sources, self.heap.store.chain(site));
            self.heap.report(self.diagnostics, error);
        }
        Failure(None)
    }

    fn charge(&mut self, steps: usize, span: Span) -> Outcome<()> {
        Ok(self.heap.charge(steps, span)?)
    }

    /// Checks the limits and adds one to `depth`. The caller subtracts it again.
    fn descend(&mut self, span: Span) -> Outcome<()> {
        if self.heap.is_halted {
            return Err(Failure(None));
        }
        if self.depth >= limits::EVALUATION_DEPTH {
            let error = limits::exceeded(span, "evaluating this", limits::EVALUATION_DEPTH, "levels");
            return Err(error.help("if a class mentions itself, check that the recursion ends").into());
        }
        if self.heap.steps >= limits::STEPS {
            return self.charge(1, span);
        }
        self.heap.steps += 1;
        self.depth += 1;
        Ok(())
    }

    fn new_site(&mut self, span: Span, outer: Option<SiteId>) -> Option<SiteId> {
        self.heap.store.sites.push(Site { span, outer });
        Some(SiteId(self.heap.store.sites.len() as u32 - 1))
    }

    fn view(&self, datum: Datum) -> Value<'_> {
        Value { store: &self.heap.store, datum }
    }

    /// A value as a message quotes it.
    fn quote(&self, datum: Datum) -> String {
        const MOST_BYTES: usize = 60;
        let text = self.view(datum).to_string();
        let line = text.lines().next().unwrap_or("");
        let shown = &line[..line.floor_char_boundary(MOST_BYTES)];
        format!("`{shown}{}`", if shown.len() < text.len() { "..." } else { "" })
    }
}

fn fault(span: Span, message: impl Into<String>) -> Failure {
    Diagnostic::new(Code::Evaluation, span, message).into()
}
