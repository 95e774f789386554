//! The names that a pattern binds.

use super::{Compiler, ROOT, counted, kind_of};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::model::{Name, OpId, PlacedConstraint, SymbolKind};
use crate::order;
use crate::schema::{Part, Register, Step};

/// Something that a step gives, as far as it is known before the pattern runs.
#[derive(Clone, Copy)]
pub(super) struct Symbol {
    pub register: Register,
    pub kind: SymbolKind,
    /// Where it is bound or made.
    pub span: Span,
    /// A constraint that it is known to meet.
    pub claim: Option<PlacedConstraint>,
    /// The op of which it is the results, or one of them.
    pub op: Option<(Register, OpId)>,
}

impl Symbol {
    pub fn new(register: Register, kind: SymbolKind, span: Span) -> Self {
        Self { register, kind, span, claim: None, op: None }
    }

    pub fn is_of_root(self) -> bool {
        self.op.is_some_and(|(register, _)| register == ROOT)
    }
}

/// Splits `sum__1` into the name and the index of a result.
pub(super) fn split_index(name: Name<'_>) -> (Name<'_>, Option<usize>) {
    match name.text.rsplit_once("__").and_then(|(text, index)| Some((text, index.parse().ok()?))) {
        Some((text, index)) if !text.is_empty() => (Name { text, ..name }, Some(index)),
        _ => (name, None),
    }
}

impl<'a> Compiler<'_, 'a, '_> {
    /// Binds a name in the source pattern, where a second mention must be equal to the first.
    pub(super) fn bind_or_compare(&mut self, name: Name<'a>, symbol: Symbol) -> Option<()> {
        let Some(&first) = self.symbols.get(name.text) else { return self.bind(name, symbol) };
        let (a, b) = (first.kind, symbol.kind);
        if !(a.is_values() && b.is_values() || a.is_attr() && b.is_attr()) {
            let message = format!("`${}` cannot be both {} and {}", name.text, a.noun(), b.noun());
            let error = Diagnostic::new(Code::SymbolKind, name.span, message).related(first.span, "first bound here");
            return self.refuse(error.help("give one of them another name"));
        }
        self.push(Step::Same(first.register, symbol.register));
        symbol.claim.inspect(|&claim| self.meet(first, claim));
        Some(())
    }

    /// Binds a name that must be new.
    pub(super) fn bind(&mut self, name: Name<'a>, symbol: Symbol) -> Option<()> {
        let Some(first) = self.symbols.insert(name.text, Symbol { span: name.span, ..symbol }) else { return Some(()) };
        let error = Diagnostic::new(Code::DuplicateName, name.span, format!("`${}` is already bound", name.text));
        self.refuse(error.related(first.span, "first bound here").help("give this one another name"))
    }

    pub(super) fn lookup(&mut self, name: Name<'a>) -> Option<Symbol> {
        if let Some(&symbol) = self.symbols.get(name.text) {
            return Some(symbol);
        }
        let (base, index) = split_index(name);
        match (self.symbols.get(base.text).map(|symbol| symbol.op), index) {
            (Some(Some((register, op))), Some(index)) => self.result(register, op, index, name.span),
            (Some(None), Some(_)) => {
                let message = format!("`${}` is not an op, so `${}` names nothing", base.text, name.text);
                self.refuse(Diagnostic::new(Code::SymbolKind, name.span, message))
            }
            _ => {
                let mut bound: Vec<&str> = self.symbols.keys().copied().collect();
                order::sort(&mut bound);
                let listed: Vec<String> = bound.iter().map(|name| format!("${name}")).collect();
                let note = match listed.is_empty() {
                    true => "the pattern binds no name".to_owned(),
                    false => format!("the pattern binds {}", crate::model::quoted(listed.iter().map(String::as_str))),
                };
                let message = format!("`${}` is not bound by the source pattern", name.text);
                self.refuse(
                    Diagnostic::new(Code::UnboundSymbol, name.span, message).note(note).suggest(name.text, bound),
                )
            }
        }
    }

    /// All results of the op in `register`, or the op itself if it has none.
    pub(super) fn results_of(&mut self, register: Register, op: OpId, span: Span) -> Option<Symbol> {
        let symbol = match self.reader.model[op].results.len() {
            0 => Symbol::new(register, SymbolKind::Op(op), span),
            1 => return self.result(register, op, 0, span),
            _ => Symbol::new(self.push(Step::Results(register)), SymbolKind::Values, span),
        };
        Some(Symbol { op: Some((register, op)), ..symbol })
    }

    pub(super) fn result(&mut self, register: Register, op: OpId, index: usize, span: Span) -> Option<Symbol> {
        let declared = &self.reader.model[op];
        let Some(group) = declared.results.get(index) else {
            let (name, count) = (declared.item.record.name(), counted(declared.results.len(), "result"));
            let message = format!("`{name}` has {count}, so there is none at index {index}");
            return self.refuse(Diagnostic::new(Code::PatternResultCount, span, message));
        };
        let (kind, claim) = (kind_of(group.arity), Some(PlacedConstraint { constraint: group.constraint, span }));
        let values = self.push(Step::Part(register, Part::Result(index as u16)));
        Some(Symbol { register: values, kind, span, claim, op: Some((register, op)) })
    }
}
