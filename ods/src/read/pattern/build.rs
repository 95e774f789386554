//! Compiles one result pattern: the ops that it builds and the Rust that it calls.

use super::results::fixed_count;
use super::symbols::{Symbol, split_index};
use super::{Compiler, Node, Slot, all, counted, spoken_name};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::leak::{leak, leak_slice};
use crate::base::source::Span;
use crate::model::{Expression, NativeResult, OpId, PlacedConstraint, Subject, SymbolKind, View};
use crate::read::default::type_text;
use crate::schema::{Build, Pred, Register, ResultTypes, Step};
use crate::tablegen::DagArg;

/// What becomes of the values that a result pattern gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// They replace the results of the matched op, less this many at the start and at the end.
    Replaces(u16, u16),
    /// They are for other result patterns, or for none.
    Aside,
}

const ANY_ATTR: SymbolKind = SymbolKind::Attr { view: View::Any, optional: false };

impl<'a> Compiler<'_, 'a, '_> {
    /// Gives the values of a whole result pattern, if it has any.
    pub(super) fn result_pattern(&mut self, node: &Node<'a>, role: Role) -> Option<Option<Symbol>> {
        if node.is("replaceWithValue") {
            self.expect_args(node, 1)?;
            let symbol = self.argument(node.args[0], NativeResult::Values, None)?;
            return self.usable(symbol, node.args[0], SymbolKind::Values, "`replaceWithValue`").map(Some);
        }
        if !node.operator.is_a("NativeCodeCall") {
            return self.build(node, role).map(Some);
        }
        if node.operator.int("numReturns") != Some(0) {
            return self.native(node, NativeResult::Values).map(Some);
        }
        let code = self.expression(node)?;
        self.call(code, NativeResult::Nothing, true);
        Some(None)
    }

    /// What an argument stands for, where `wanted` is what Rust would have to give in its place.
    fn argument(&mut self, arg: DagArg<'a>, wanted: NativeResult, slot: Option<&Slot<'a>>) -> Option<Symbol> {
        let span = self.span_of(arg);
        if let Some(dag) = arg.value.as_dag() {
            let node = self.node(dag, Some(arg))?;
            return self.nested(|this| this.nested_result(&node, wanted));
        }
        if let Some(name) = self.name_of(arg).filter(|_| arg.value.is_unset()) {
            return self.lookup(name);
        }
        let Some(record) = arg.value.as_def() else {
            let written = if arg.name.is_some() { "$_".to_owned() } else { arg.value.to_string() };
            let error = Diagnostic::new(
                Code::InvalidPattern,
                span,
                format!("`{written}` stands for nothing in a result pattern"),
            );
            return self
                .refuse(error.help("write a bound name, a dag, or a constant such as `ConstantAttr<I64Attr, \"1\">`"));
        };
        if record.is_a("NativeCodeCall") {
            return self.native(&Node { operator: record, span, name: self.name_of(arg), args: Vec::new() }, wanted);
        }
        let errors = self.reader.diagnostics.error_count();
        let Some(text) = self.constant_text(record, span, slot) else {
            let error =
                Diagnostic::new(Code::InvalidPattern, span, format!("`{}` is not one attribute", spoken_name(record)));
            let error =
                error.help("constraints belong in the source pattern; here write a bound name or a `ConstantAttr`");
            return (errors == self.reader.diagnostics.error_count()).then(|| self.refuse(error))?;
        };
        let pred = self.reader.pool.pred(Pred::Is(text));
        let claim = Some(PlacedConstraint { constraint: self.reader.pool.constraint(text, pred), span });
        let symbol = Symbol { claim, ..Symbol::new(self.push(Step::FixedAttr(text)), ANY_ATTR, span) };
        self.name_of(arg).map_or(Some(()), |name| self.bind(name, symbol)).map(|()| symbol)
    }

    fn nested_result(&mut self, node: &Node<'a>, wanted: NativeResult) -> Option<Symbol> {
        if node.operator.is_a("NativeCodeCall") {
            return self.native(node, wanted);
        }
        if !node.is("variadic") {
            return self.build(node, Role::Aside);
        }
        let lists = all(node.args.iter().map(|&arg| {
            let symbol = self.argument(arg, NativeResult::Values, None)?;
            Some(self.usable(symbol, arg, SymbolKind::Values, "`variadic`")?.register)
        }))?;
        let list = Symbol::new(self.push(Step::Concat(leak_slice(lists))), SymbolKind::Values, node.span);
        node.name.map_or(Some(()), |name| self.bind(name, list)).map(|()| list)
    }

    /// Checks that `symbol`, which `arg` gives, can go into a place that takes `wanted`.
    fn usable(&mut self, symbol: Symbol, arg: DagArg<'a>, wanted: SymbolKind, place: &str) -> Option<Symbol> {
        let span = self.span_of(arg);
        let subject = self.name_of(arg).map_or("this".to_owned(), |name| format!("`${}`", name.text));
        let fits = match wanted {
            SymbolKind::Attr { .. } => symbol.kind.is_attr(),
            SymbolKind::Values => symbol.kind.is_values(),
            _ => matches!(symbol.kind, SymbolKind::Value | SymbolKind::OptionalValue),
        };
        let error = if !fits {
            let taken = if wanted == SymbolKind::Values { "values" } else { wanted.noun() };
            Diagnostic::new(
                Code::SymbolKind,
                span,
                format!("{subject} is {}, but {place} takes {taken}", symbol.kind.noun()),
            )
        } else if symbol.is_of_root() {
            Diagnostic::new(
                Code::EndlessPattern,
                span,
                format!("{subject} is a result of the op that is being replaced"),
            )
            .label("what replaces an op cannot use it")
        } else {
            return Some(symbol);
        };
        self.refuse(if symbol.span == span { error } else { error.related(symbol.span, "bound here") })
    }

    fn native(&mut self, node: &Node<'a>, gives: NativeResult) -> Option<Symbol> {
        let count = node.operator.int("numReturns").unwrap_or(1);
        if count == 0 {
            let message = format!("`{}` gives nothing, so it cannot be an argument", node.called());
            return self.refuse(Diagnostic::new(Code::PatternResultCount, node.span, message));
        }
        let code = self.expression(node)?;
        let kind = match gives {
            NativeResult::Attr => ANY_ATTR,
            NativeResult::Types => SymbolKind::Type,
            _ if count == 1 => SymbolKind::Value,
            _ => SymbolKind::Values,
        };
        let symbol = Symbol::new(self.call(code, gives, true), kind, node.span);
        node.name.map_or(Some(()), |name| self.bind(name, symbol)).map(|()| symbol)
    }

    /// The code of a `NativeCodeCall` with its arguments. Calls that are nested without a name pass any Rust value.
    fn expression(&mut self, node: &Node<'a>) -> Option<Expression<'a>> {
        let arguments = all(node.args.iter().map(|&arg| {
            let is_native = |dag: &crate::tablegen::Dag| {
                let head = dag.operator();
                head.name.is_none()
                    && arg.name.is_none()
                    && head.value.as_def().is_some_and(|it| it.is_a("NativeCodeCall"))
            };
            if let Some(dag) = arg.value.as_dag().filter(is_native) {
                let inner = self.node(dag, None)?;
                return self.nested(|this| this.expression(&inner));
            }
            self.argument(arg, NativeResult::Values, None)
                .map(|symbol| Expression::Symbol(symbol.register, symbol.kind))
        }));
        Some(Expression::Code(self.code_of(node)?, arguments?))
    }

    /// Builds an op, and gives its results, or the one that its name picks.
    fn build(&mut self, node: &Node<'a>, role: Role) -> Option<Symbol> {
        let op = self.op(node, "an op to build or a `NativeCodeCall`")?;
        let (name, regions) = (self.reader.model[op].name, self.regions(op, node)?);
        let (mut args, mut types, mut location) = (node.args.as_slice(), None, None);
        while let [rest @ .., last] = args
            && let Some(dag) = last.value.as_dag()
            && let Some(directive @ ("returnType" | "location")) = dag.operator().value.as_def().map(|it| it.name())
        {
            let directive_node = self.node(dag, None)?;
            if (if directive == "location" { &mut location } else { &mut types }).replace(directive_node).is_some() {
                return self.invalid(self.span_of(*last), format!("`{directive}` is given twice"));
            }
            args = rest;
        }
        let slots = self.slots(op, node, args.len())?;
        let given = all(args.iter().zip(&slots).map(|(&arg, slot)| self.part(arg, slot)));
        let types = self.result_types(op, node, types, role);
        let (locations, location_name) =
            location.map_or(Some((Vec::new(), "")), |location| self.location(&location))?;
        let given = given?;
        let of_kind = |is_attr| {
            leak_slice(given.iter().zip(&slots).filter(|(_, slot)| slot.kind.is_attr() == is_attr).map(|it| *it.0))
        };
        let (operands, attrs, locations) = (of_kind(false), of_kind(true), leak_slice(locations));
        let build = Build { name, operands, attrs, regions, types: types?, locations, location_name };
        let register = self.push(Step::Build(leak(build)));
        let results = self.results_of(register, op, node.span)?;
        let Some((name, index)) = node.name.map(split_index) else { return Some(results) };
        self.bind(name, results)?;
        match index.filter(|_| role == Role::Aside) {
            Some(index) => self.result(register, op, index, name.span),
            None => Some(results),
        }
    }

    /// The matched op from which a new `op` copies its regions, if it needs any.
    fn regions(&mut self, op: OpId, node: &Node<'a>) -> Option<Option<Register>> {
        let (declared, called) = (&self.reader.model[op], node.called());
        let matched = self.matched_ops.iter().find(|&&(kind, _)| kind == op).map(|&(_, register)| register);
        let message = if declared.successors.iter().any(|it| !it.variadic) {
            format!("`{called}` has successors, which a pattern cannot give it")
        } else if declared.regions.iter().all(|it| it.variadic) {
            return Some(None);
        } else if matched.is_none() {
            format!("`{called}` has regions, and the pattern matches no `{called}` to copy them from")
        } else {
            return Some(matched);
        };
        self.refuse(Diagnostic::new(Code::InvalidPattern, node.span, message).help("build it in a `NativeCodeCall`"))
    }

    fn part(&mut self, arg: DagArg<'a>, slot: &Slot<'a>) -> Option<Register> {
        if arg.value.is_unset() && arg.name.is_none() && slot.may_be_left_out {
            return Some(self.push(if slot.kind.is_attr() { Step::NoAttr } else { Step::Concat(&[]) }));
        }
        let symbol = self.argument(
            arg,
            if slot.kind.is_attr() { NativeResult::Attr } else { NativeResult::Values },
            Some(slot),
        )?;
        self.usable(symbol, arg, slot.kind, &slot.described())?;
        let span = self.span_of(arg);
        let offered = Symbol { claim: symbol.claim.map(|claim| PlacedConstraint { span, ..claim }), ..symbol };
        self.meet(offered, PlacedConstraint { constraint: slot.constraint, span: slot.name.span });
        Some(symbol.register)
    }

    fn result_types(&mut self, op: OpId, node: &Node<'a>, given: Option<Node<'a>>, role: Role) -> Option<ResultTypes> {
        let declared = &self.reader.model[op];
        let infers = declared.results.is_empty()
            || declared.result_types.is_some()
            || declared.trait_named("InferTypeOpInterface").is_some();
        match (given, role) {
            (Some(given), _) => {
                if let Some(count) = fixed_count(self, op).filter(|&count| count != given.args.len()) {
                    let (has, listed) = (counted(count, "result"), counted(given.args.len(), "type"));
                    let message = format!("`{}` has {has}, but `returnType` gives {listed}", node.called());
                    return self.refuse(Diagnostic::new(Code::PatternResultCount, given.span, message));
                }
                Some(ResultTypes::Given(leak_slice(all(given.args.iter().map(|&arg| self.result_type(arg)))?)))
            }
            _ if infers => Some(ResultTypes::Inferred),
            (_, Role::Replaces(before, after)) => Some(ResultTypes::Replaced(before, after)),
            (_, Role::Aside) => {
                let message = format!("the result type of `{}` cannot be inferred here", node.called());
                let error = Diagnostic::new(Code::PatternResultType, node.span, message)
                    .label("this op does not replace the matched one, whose types it could take")
                    .help("end its arguments with `(returnType $value)`, or give it a trait such as `SameOperandsAndResultType`");
                self.refuse(error)
            }
        }
    }

    /// One argument of `returnType`: MLIR text, a buildable type, Rust, or something that has the type.
    fn result_type(&mut self, arg: DagArg<'a>) -> Option<Register> {
        let span = self.span_of(arg);
        let fixed = match (arg.value.as_str(), arg.value.as_def().filter(|record| record.is_a("TypeConstraint"))) {
            (Some(text), _) => match type_text(text).zip(self.reader.text_of(arg.value)) {
                Some((text, written)) => {
                    Some(self.reader.mlir_text(&text, written, Subject::Type, "the result type")?)
                }
                None => None,
            },
            (_, Some(record)) => {
                let pred = self.reader.predicate(record, Subject::Type, span);
                self.reader.buildable(record, pred)
            }
            _ => return self.type_of(arg, span),
        };
        let Some(text) = fixed else {
            let error = Diagnostic::new(Code::PatternResultType, span, "this is not one type");
            return self.refuse(error.help("write MLIR text such as \"i32\", a bound name or a `NativeCodeCall`"));
        };
        Some(self.push(Step::FixedType(text)))
    }

    fn type_of(&mut self, arg: DagArg<'a>, span: Span) -> Option<Register> {
        let symbol = self.argument(arg, NativeResult::Types, None)?;
        match symbol.kind {
            SymbolKind::Type => Some(symbol.register),
            SymbolKind::Op(_) => {
                self.refuse(Diagnostic::new(Code::SymbolKind, span, "an op without results has no type"))
            }
            _ => Some(self.push(Step::TypeOf(symbol.register))),
        }
    }

    fn location(&mut self, node: &Node<'a>) -> Option<(Vec<Register>, &'static str)> {
        let (mut sources, mut label) = (Vec::new(), "");
        for &arg in &node.args {
            match (arg.value.as_str(), self.name_of(arg).filter(|_| arg.value.is_unset())) {
                (Some(text), _) if label.is_empty() => label = self.reader.pool.text(text),
                (_, Some(name)) => match self.lookup(name)? {
                    Symbol { op: Some((register, _)), .. } => sources.push(register),
                    symbol if symbol.kind.is_values() => sources.push(symbol.register),
                    symbol => {
                        let message = format!("`${}` is {}, which has no location", name.text, symbol.kind.noun());
                        return self.refuse(Diagnostic::new(Code::SymbolKind, name.span, message));
                    }
                },
                _ => {
                    return self
                        .invalid(self.span_of(arg), "`location` takes bound names and at most one string".to_owned());
                }
            }
        }
        Some((sources, label))
    }
}
