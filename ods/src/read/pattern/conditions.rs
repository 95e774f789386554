//! Compiles the constraints that a pattern lists after its results.

use super::symbols::Symbol;
use super::{Compiler, Node, all};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::model::{Expression, NativeResult, Text};
use crate::read::pred::not_data;
use crate::schema::Step;
use crate::tablegen::Value;

impl<'a> Compiler<'_, 'a, '_> {
    /// `(Constraint $a, $b)`, or `(Constraint:$a)`.
    pub(super) fn condition(&mut self, value: Value<'a>) -> Option<()> {
        let node = self.dag_in(Some(value), "a constraint")?;
        let record = node.operator;
        if !record.is_a("Constraint") {
            return self.invalid(node.span, format!("expected a constraint, found `{}`", node.called()));
        }
        let own = node.name.map(|name| self.lookup(name));
        let listed = all(node.args.iter().map(|&arg| match self.name_of(arg).filter(|_| arg.value.is_unset()) {
            Some(name) => self.lookup(name),
            None => self.invalid(self.span_of(arg), "a constraint takes only names that are bound".to_owned()),
        }));
        let symbols: Vec<Symbol> = own.into_iter().chain(listed?.into_iter().map(Some)).collect::<Option<_>>()?;
        let is_unused = record.def("predicate").and_then(|pred| pred.string("test")) == Some("Unused");
        if !is_unused && !record.is_a("TypeConstraint") && !record.is_a("AttrConstraint") {
            let expression = self.truth(record.value("predicate"), node.span, &symbols)?;
            self.call(expression, NativeResult::Truth, false);
            return Some(());
        }
        let [symbol] = symbols[..] else {
            let message = format!("`{}` is about one name, but is given {}", node.called(), symbols.len());
            return self.refuse(Diagnostic::new(Code::PatternArgumentCount, node.span, message));
        };
        if !is_unused {
            return self.constrain(symbol, record, node.span, None).map(drop);
        }
        if !symbol.kind.is_values() {
            let message = format!("`{}` is about values, but is given {}", node.called(), symbol.kind.noun());
            return self.refuse(Diagnostic::new(Code::SymbolKind, node.span, message));
        }
        self.push(Step::Unused(symbol.register));
        Some(())
    }

    /// A predicate made of `RustPred`, `And`, `Or` and `Neg`.
    fn truth(&mut self, pred: Option<Value<'a>>, span: Span, symbols: &[Symbol]) -> Option<Expression<'a>> {
        let Some(record) = pred.and_then(Value::as_def) else {
            return self.refuse(Diagnostic::new(Code::UnreadablePredicate, span, "this predicate is `?`"));
        };
        self.grow(span, 1)?;
        if let Some(text) = self.reader.text(record, "path").filter(|_| record.is_a("RustPred")) {
            let arguments = symbols.iter().map(|symbol| Expression::Symbol(symbol.register, symbol.kind)).collect();
            let is_code = text.text.contains('(') || text.text.contains("$_self") || text.text.contains("$0");
            return Some(if is_code {
                Expression::Code(text, arguments)
            } else {
                Expression::Function(text, arguments)
            });
        }
        let Some(combinator) = record.classes().find(|class| matches!(*class, "And" | "Or" | "Neg")) else {
            if record.is_a("TestPred") {
                let error =
                    Diagnostic::new(Code::UnreadablePredicate, span, "this predicate is about a type or an attribute");
                return self.refuse(error.help("put it in a `TypeConstraint` or an `AttrConstraint`"));
            }
            return self.refuse(not_data(record, self.reader.sources.first_authored([pred?.span(), span])));
        };
        let members =
            self.nested(|this| all(record.list("children").map(|child| this.truth(Some(child), span, symbols))))?;
        Some(match combinator {
            "And" => Expression::All(members),
            "Or" => Expression::Any(members),
            _ => Expression::Not(Box::new(Expression::All(members))),
        })
    }

    /// The Rust of a `NativeCodeCall`.
    pub(super) fn code_of(&mut self, node: &Node<'a>) -> Option<Text<'a>> {
        let code = self.reader.code(node.operator, "expression");
        code.or_else(|| self.invalid(node.span, format!("`{}` has no code", node.called())))
    }
}
