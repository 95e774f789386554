//! Resolves names and checks types, one top-level statement at a time, and has each statement evaluated.
//!
//! An error does not stop the walk: the expression gets a type that fits everything, the statement is not evaluated,
//! and what it would have defined is remembered so that later mentions of it fail in silence.

mod expression;
mod literal;
mod operation;
mod record;
mod scope;
mod statement;

use super::body::{Body, Let};
use super::eval::{Early, Heap, Machine};
use super::program::{ExprId, Op, Program};
use super::scan::Tokens;
use super::store::{ClassId, Data, Store, Symbol, SymbolMap};
use super::syntax::{Node, Tree};
use super::types::Type;
use crate::base::diagnostic::{Diagnostic, Diagnostics};
use crate::base::for_editors;
use crate::base::limits;
use crate::base::source::{Sources, Span};
use scope::Locals;

/// The class or def whose body is being read.
struct OpenRecord {
    body: Body,
    class: Option<ClassId>,
    /// The name of a def, if it is known already.
    name: Option<Symbol>,
    /// The locals from this depth on hide the record's fields.
    depth: usize,
    /// A parent could not be read, so a name that seems unknown may be one of its fields.
    lacks_fields: bool,
}

struct Compiler<'a> {
    sources: &'a Sources,
    diagnostics: &'a mut Diagnostics,
    program: Program,
    heap: Heap,
    /// The top-level `defvar`s and `defset`s.
    globals: SymbolMap<(ExprId, Span)>,
    aliases: SymbolMap<(Type, Span)>,
    multiclasses: SymbolMap<usize>,
    /// The classes whose parents could not be read.
    incomplete_classes: Vec<ClassId>,
    /// The types of the records that were mentioned, by their index.
    record_types: Vec<Option<Type>>,
    locals: Locals,
    /// The enclosing `let ... in`s, outermost first.
    lets: Vec<Let>,
    record: Option<OpenRecord>,
    /// The `NAME` of the enclosing multiclass.
    multiclass_name: Option<ExprId>,
    /// How many slots the current frame has so far.
    slot_count: u32,
    /// How many variables of `!foreach`, `!filter` and `!foldl` are in scope.
    bound_count: u32,
    /// The current statement has an error, or uses something that had one.
    has_failed: bool,
    /// The current statement has an `assert` or a `dump`, or mentions a class that does.
    has_checks: bool,
    is_under_failed_let: bool,
    #[cfg(feature = "lsp")]
    recorder: super::index::Recorder,
}

pub(super) fn run(
    sources: &Sources,
    tokens: &Tokens,
    options: &super::Options,
    diagnostics: &mut Diagnostics,
) -> Store {
    compile(sources, tokens, options, diagnostics).heap.store
}

/// As [`run`], and tells what each name stands for.
#[cfg(feature = "lsp")]
pub(super) fn run_with_index(
    sources: &Sources,
    tokens: Tokens,
    options: &super::Options,
    diagnostics: &mut Diagnostics,
) -> (Store, super::Index) {
    let Compiler { recorder, program, heap, .. } = compile(sources, &tokens, options, diagnostics);
    let index = recorder.finish(&program, &heap.store, tokens);
    (heap.store, index)
}

fn compile<'a>(
    sources: &'a Sources,
    tokens: &Tokens,
    options: &super::Options,
    diagnostics: &'a mut Diagnostics,
) -> Compiler<'a> {
    let mut compiler = Compiler {
        sources,
        diagnostics,
        program: Program::default(),
        heap: Heap::new(options),
        globals: SymbolMap::default(),
        aliases: SymbolMap::default(),
        multiclasses: SymbolMap::default(),
        incomplete_classes: Vec::new(),
        record_types: Vec::new(),
        locals: Locals::default(),
        lets: Vec::new(),
        record: None,
        multiclass_name: None,
        slot_count: 0,
        bound_count: 0,
        has_failed: false,
        has_checks: false,
        is_under_failed_let: false,
        #[cfg(feature = "lsp")]
        recorder: super::index::Recorder::new(tokens.is_lenient),
    };
    let mut at = 0;
    while at < tokens.text.len() && !compiler.heap.is_halted {
        let parsed = Tree::parse(sources, tokens, at);
        parsed.errors.into_iter().for_each(|error| compiler.report(error));
        match parsed.tree {
            Some(tree) => {
                for_editors!(compiler.recorder.statement(tree.root()));
                compiler.top_level(tree.root());
            }
            None => compiler.poison_names(&tokens.text[at..parsed.end]),
        }
        at = parsed.end;
    }
    compiler
}

impl Compiler<'_> {
    fn report(&mut self, error: Diagnostic) {
        self.has_failed = true;
        let others: Vec<Span> = error.related.iter().map(|&(span, _)| span).collect();
        self.heap.report(self.diagnostics, error.moved_to_author(self.sources, others));
    }

    /// Reports an error, and gives an expression to go on with.
    fn refuse(&mut self, error: Diagnostic) -> ExprId {
        let span = error.span;
        self.report(error);
        self.fail_silently(span)
    }

    /// Gives an expression to go on with after an error that was reported before.
    fn fail_silently(&mut self, span: Span) -> ExprId {
        self.has_failed = true;
        self.constant(Data::Unset, Type::ANY, span)
    }

    /// Counts work that the length of the text does not bound.
    fn charge(&mut self, steps: usize, span: Span) -> bool {
        self.heap.charge(steps, span).map_err(|error| self.report(error)).is_ok()
    }

    /// Keeps later statements from complaining about what the tokens of a failed one would have defined.
    fn poison_names(&mut self, tokens: &str) {
        let words: Vec<&str> = tokens.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').collect();
        for word in &words {
            let name = self.heap.store.names.intern(word);
            self.heap.poisoned.replace(name, Some(()));
        }
        self.heap.lacks_defs |= words.iter().any(|word| matches!(*word, "defm" | "foreach"));
    }

    fn machine(&mut self) -> Machine<'_> {
        Machine::new(self.sources, &self.program, &mut self.heap, self.diagnostics)
    }

    /// Evaluates an expression that uses no variable or field. It waits if it looks for a def that may be made later.
    fn evaluate_early(&mut self, expr: ExprId) -> Early {
        if let Op::Constant(data) = self.program.expr(expr).op
            && !matches!(data, Data::Unset)
        {
            return Early::Value(data.at(self.span(expr)));
        }
        let value = if self.has_failed { Early::Failed } else { self.machine().evaluate(expr) };
        self.has_failed |= matches!(value, Early::Failed);
        value
    }

    fn constant(&mut self, data: Data, ty: Type, span: Span) -> ExprId {
        self.program.add(Op::Constant(data), &[], ty, span)
    }

    fn ty(&self, expr: ExprId) -> Type {
        self.program.expr(expr).ty
    }

    fn span(&self, expr: ExprId) -> Span {
        self.program.expr(expr).span
    }

    fn type_name(&self, ty: Type) -> String {
        self.program.type_name(&self.heap.store, ty)
    }

    fn list_type(&mut self, element: Type, span: Span) -> Type {
        if self.program.types.depth(element) >= limits::NESTING {
            self.report(limits::exceeded(span, "the nesting of this list", limits::NESTING, "levels"));
            return Type::ANY;
        }
        self.program.types.list(element)
    }

    fn symbol(&mut self, name: Node) -> Symbol {
        self.heap.store.names.intern(name.word())
    }

    fn name(&self, symbol: Symbol) -> &str {
        self.heap.store.names.text(symbol)
    }

    fn new_slot(&mut self) -> u32 {
        self.slot_count += 1;
        self.slot_count - 1
    }
}
