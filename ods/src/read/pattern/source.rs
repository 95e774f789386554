//! Compiles what a pattern matches.

use super::symbols::{Symbol, split_index};
use super::{Compiler, Node, ROOT, Slot, all, spoken_name};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;
use crate::model::{Expression, NativeResult, OpId, PlacedConstraint, Subject, SymbolKind, View};
use crate::schema::{Part, Pred, Register, Step};
use crate::tablegen::{DagArg, Record};

impl<'a> Compiler<'_, 'a, '_> {
    pub(super) fn root(&mut self, node: &Node<'a>) -> Option<OpId> {
        let op = self.op(node, "an op at the top of the source pattern")?;
        self.match_op(node, op, ROOT).map(|()| op)
    }

    fn match_op(&mut self, node: &Node<'a>, op: OpId, register: Register) -> Option<()> {
        self.matched_ops.push((op, register));
        let is_either = |arg: &DagArg| {
            arg.value.as_dag().and_then(|dag| dag.operator().value.as_def()).is_some_and(|it| it.name() == "either")
        };
        let slots = self.slots(op, node, node.args.len() + node.args.iter().filter(|arg| is_either(arg)).count())?;
        let mut rest = slots.as_slice();
        let matched = all(node.args.iter().map(|&arg| {
            let own;
            (own, rest) = rest.split_at(1 + usize::from(is_either(&arg)));
            match own {
                [first, second] => self.match_either(arg, register, [first, second]),
                _ => self.match_part(arg, &own[0], Step::Part(register, own[0].part)),
            }
        }));
        if let Some((name, _)) = node.name.map(split_index) {
            let results = self.results_of(register, op, node.span)?;
            self.bind_or_compare(name, results)?;
        }
        matched.map(drop)
    }

    fn match_either(&mut self, arg: DagArg<'a>, op: Register, slots: [&Slot<'a>; 2]) -> Option<()> {
        let node = self.node(arg.value.as_dag()?, Some(arg))?;
        self.expect_args(&node, 2)?;
        let is_single = slots.iter().all(|slot| slot.kind == SymbolKind::Value);
        let ([Part::Operand(first), Part::Operand(second)], true) = (slots.map(|slot| slot.part), is_single) else {
            let other = slots.iter().find(|slot| slot.kind != SymbolKind::Value)?;
            let message = format!("`either` swaps two single operands, but stands for {}", other.described());
            return self.refuse(Diagnostic::new(Code::SymbolKind, node.span, message));
        };
        if self.choices == limits::EITHERS {
            let message = format!("a pattern may use `either` at most {} times", limits::EITHERS);
            return self.refuse(Diagnostic::new(Code::LimitExceeded, node.span, message));
        }
        let choice = self.choices;
        self.choices += 1;
        let orders = [Step::Either(op, first, second, choice), Step::Either(op, second, first, choice)];
        let matched = node.args.iter().zip(orders).zip(slots).map(|((&arg, step), slot)| {
            let symbol = Symbol::new(self.push(step), SymbolKind::Value, self.span_of(arg));
            self.match_arg(arg, symbol, Some(slot))
        });
        all(matched).map(drop)
    }

    fn match_part(&mut self, arg: DagArg<'a>, slot: &Slot<'a>, step: Step) -> Option<()> {
        if arg.value.is_unset() && self.name_of(arg).is_none() {
            return Some(());
        }
        let span = self.span_of(arg);
        let claim = Some(PlacedConstraint { constraint: slot.constraint, span: slot.name.span });
        let symbol = Symbol { claim, ..Symbol::new(self.push(step), slot.kind, span) };
        self.match_arg(arg, symbol, Some(slot))
    }

    /// Matches `arg` against `symbol`, which is in `slot` if that is given.
    fn match_arg(&mut self, arg: DagArg<'a>, mut symbol: Symbol, slot: Option<&Slot<'a>>) -> Option<()> {
        let span = self.span_of(arg);
        if let Some(dag) = arg.value.as_dag() {
            let node = self.node(dag, Some(arg))?;
            return self.nested(|this| this.match_dag(&node, symbol, slot));
        }
        if !arg.value.is_unset() {
            let Some(record) = arg.value.as_def() else {
                let error = Diagnostic::new(Code::InvalidPattern, span, format!("`{}` cannot be matched", arg.value));
                return self.refuse(error.help("write a constraint, such as `ConstantAttr<I64Attr, \"1\">`"));
            };
            symbol = self.constrain(symbol, record, span, slot)?;
        }
        self.name_of(arg).map_or(Some(()), |name| self.bind_or_compare(name, symbol))
    }

    fn match_dag(&mut self, node: &Node<'a>, symbol: Symbol, slot: Option<&Slot<'a>>) -> Option<()> {
        let place = || slot.map_or("this".to_owned(), Slot::described);
        let wants_list = node.is("variadic");
        if !symbol.kind.is_values() || wants_list != (symbol.kind == SymbolKind::Values) {
            let wanted = if wants_list { "a list of values" } else { "one value" };
            let message = format!("`{}` matches {wanted}, but {} is {}", node.called(), place(), symbol.kind.noun());
            let error = Diagnostic::new(Code::SymbolKind, node.span, message);
            return self.refuse(match symbol.kind {
                SymbolKind::Values => error.help("match its values one by one, with `(variadic ...)`"),
                _ => error,
            });
        }
        if wants_list {
            self.match_items(node, symbol, slot)?;
        } else if node.is("ConstantLikeMatcher") {
            self.expect_args(node, 1)?;
            let constant = self.push(Step::Constant(symbol.register));
            let kind = SymbolKind::Attr { view: View::Any, optional: false };
            self.match_arg(node.args[0], Symbol::new(constant, kind, node.span), None)?;
        } else if node.operator.is_a("NativeCodeCall") {
            self.match_native(node, symbol)?;
        } else {
            return self.match_definition(node, symbol);
        }
        node.name.map_or(Some(()), |name| self.bind_or_compare(name, symbol))
    }

    fn match_items(&mut self, node: &Node<'a>, list: Symbol, slot: Option<&Slot<'a>>) -> Option<()> {
        if node.args.is_empty() {
            self.push(Step::Present(list.register, false));
        }
        let matched = node.args.iter().zip(0..).map(|(&arg, position)| {
            let register = self.push(Step::Item(list.register, position, node.args.len() as u16));
            self.match_arg(arg, Symbol { register, kind: SymbolKind::Value, ..list }, slot)
        });
        all(matched).map(drop)
    }

    fn match_definition(&mut self, node: &Node<'a>, value: Symbol) -> Option<()> {
        let op = self.op(node, "an op to match")?;
        let declared = &self.reader.model[op];
        let (name, result_count) = (declared.name, declared.results.len());
        if result_count == 0 {
            let message = format!("`{}` has no result, so it cannot define an operand", node.called());
            return self.refuse(Diagnostic::new(Code::PatternResultCount, node.span, message));
        }
        if let [only] = &declared.results[..] {
            self.meet(value, PlacedConstraint { constraint: only.constraint, span: node.span });
        }
        let register = self.push(Step::DefinedBy(value.register, name));
        if let Some((name, Some(index))) = node.name.map(split_index) {
            let result = self.result(register, op, index, name.span)?;
            self.push(Step::Same(value.register, result.register));
        }
        self.match_op(node, op, register)
    }

    /// The code is given the value. It tests that, or gives what the one argument is then matched against.
    fn match_native(&mut self, node: &Node<'a>, value: Symbol) -> Option<()> {
        self.push(Step::Present(value.register, true));
        let subject = Expression::Symbol(value.register, SymbolKind::Value);
        let code = Expression::Code(self.code_of(node)?, vec![subject]);
        let Some(&arg) = node.args.first() else {
            self.call(code, NativeResult::Truth, false);
            return Some(());
        };
        self.expect_args(node, 1)?;
        let (gives, kind) = match arg.value.as_def().is_some_and(|record| record.is_a("AttrConstraint")) {
            true => (NativeResult::Attr, SymbolKind::Attr { view: View::Any, optional: false }),
            false => (NativeResult::Values, SymbolKind::Value),
        };
        let mut register = self.call(code, gives, false);
        if gives == NativeResult::Values {
            register = self.push(Step::Item(register, 0, 1));
        }
        self.match_arg(arg, Symbol::new(register, kind, node.span), None)
    }

    /// Tests `symbol` against a type or attribute constraint, and gives what is then known of it.
    pub(super) fn constrain(
        &mut self,
        symbol: Symbol,
        record: Record<'a>,
        span: Span,
        slot: Option<&Slot<'a>>,
    ) -> Option<Symbol> {
        let name = spoken_name(record);
        let subject = match () {
            _ if record.is_a("TypeConstraint") => Subject::Type,
            _ if record.is_a("AttrConstraint") || record.is_a("EnumCase") => Subject::Attr,
            _ => {
                let error = Diagnostic::new(
                    Code::InvalidPattern,
                    span,
                    format!("`{name}` is not a type or attribute constraint"),
                );
                return self.refuse(if record.is_a("Op") {
                    error.help(format!("to match an op, write `({name} ...)`"))
                } else {
                    error
                });
            }
        };
        if if subject == Subject::Type { !symbol.kind.is_values() } else { !symbol.kind.is_attr() } {
            let tested = if subject == Subject::Type { "the type of a value" } else { "an attribute" };
            let place = slot.map_or("this".to_owned(), Slot::described);
            let message = format!("`{name}` is a constraint on {tested}, but {place} is {}", symbol.kind.noun());
            return self.refuse(Diagnostic::new(Code::SymbolKind, span, message));
        }
        if record.def("predicate").and_then(|pred| pred.string("test")) == Some("Absent") {
            self.push(Step::Present(symbol.register, false));
            return Some(symbol);
        }
        let (constraint, view) = if record.is_a("EnumCase") {
            let Some(text) = self.constant_text(record, span, slot) else {
                return self.invalid(span, format!("`{name}` is not a case of this attribute"));
            };
            let pred = self.reader.pool.pred(Pred::Is(text));
            (self.reader.pool.constraint(name, pred), View::Any)
        } else {
            let viewed = self.reader.viewed_constraint(record, subject, span);
            (viewed.constraint, viewed.view)
        };
        let mut kind = symbol.kind;
        if let SymbolKind::Attr { view: known, optional } = &mut kind {
            if *optional && !record.flag("isOptional") {
                self.push(Step::Present(symbol.register, true));
                *optional = false;
            }
            *known = if view == View::Any { *known } else { view };
        }
        self.push(Step::Satisfies(symbol.register, constraint.pred));
        let claim = PlacedConstraint { constraint, span };
        self.meet(Symbol { kind, ..symbol }, claim);
        // A constraint that allows anything says less than the op's own.
        Some(Symbol {
            kind,
            claim: if *constraint.pred == Pred::All(&[]) { symbol.claim } else { Some(claim) },
            ..symbol
        })
    }
}
