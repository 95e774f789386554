//! Statements. Those at the top level take effect at once; those in a loop, a conditional or a multiclass are kept.

use super::Compiler;
use super::expression::Purpose;
use super::scope::redefinition;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::for_editors;
use crate::base::source::Span;
use crate::tablegen::eval::Early;
use crate::tablegen::program::{Defm, Expansion, ExprId, Multiclass, Op, RecordName, Statement};
use crate::tablegen::store::{Data, Symbol};
use crate::tablegen::syntax::{Node, Rule};
use crate::tablegen::types::{Fit, Type, TypeData};

impl Compiler<'_> {
    pub(super) fn top_level(&mut self, node: Node) {
        if self.heap.is_halted {
            return;
        }
        (self.has_failed, self.has_checks, self.slot_count) = (self.is_under_failed_let, false, 0);
        match node.rule() {
            Rule::class => self.class(node),
            Rule::multiclass => self.multiclass(node),
            Rule::defvar => self.constant_variable(node),
            Rule::deftype => self.deftype(node),
            Rule::defset => self.defset(node),
            Rule::let_in => self.let_in(node, |compiler, block| {
                let outer = std::mem::replace(&mut compiler.is_under_failed_let, compiler.has_failed);
                block.children().for_each(|statement| compiler.top_level(statement));
                compiler.is_under_failed_let = outer;
            }),
            _ => {
                let mut statements = Vec::new();
                self.statement(node, &mut statements);
                let slot_count = self.slot_count;
                if self.has_failed || !self.machine().run(&statements, slot_count) {
                    self.poison_defs(node);
                }
            }
        }
    }

    /// Keeps later statements from complaining about the defs that a failed one did not make.
    fn poison_defs(&mut self, node: Node) {
        debug_assert!(self.diagnostics.has_errors(), "a statement fails in silence only after an error");
        match (node.rule(), node.children().take_if(Rule::record_name)) {
            (Rule::def, Some(name)) if let Some(name) = name.only(Rule::name) => {
                let name = self.symbol(name);
                self.heap.poisoned.replace(name, Some(()));
            }
            (Rule::def, None) | (Rule::assert | Rule::dump, _) => {}
            _ => self.heap.lacks_defs = true,
        }
    }

    fn constant_variable(&mut self, node: Node) {
        let mut children = node.children();
        let name = children.required();
        let symbol = self.new_name(name);
        let value = self.value(children.required(), Type::ANY);
        let meaning = match self.evaluate_early(value) {
            Early::Waits => value,
            Early::Value(result) => {
                let ty = if let Data::Def(id) = result.data { self.type_of_record(id) } else { self.ty(value) };
                self.constant(result.data, ty, result.span)
            }
            Early::Failed => self.failed_variable(name.span()),
        };
        self.bind(symbol, name.span(), meaning);
    }

    /// The meaning of a variable whose value had an error.
    fn failed_variable(&mut self, span: Span) -> ExprId {
        self.program.add(Op::Default, &[], Type::ANY, span)
    }

    fn deftype(&mut self, node: Node) {
        let mut children = node.children();
        let (name, written) = (children.required(), children.required());
        let (symbol, ty) = (self.new_name(name), self.read_type(written));
        let class = self.heap.store.classes_by_name.get(symbol).map(|class| self.program.class(class).span);
        if let Some(first) = class.or(self.aliases.get(symbol).map(|(_, span)| span)) {
            return self.report(redefinition(name.word(), name.span(), first));
        }
        if matches!(self.program.types.data(ty), TypeData::Record(_)) {
            self.report(Diagnostic::new(Code::TypeMismatch, written.span(), "`deftype` cannot rename a class"));
        }
        self.aliases.replace(symbol, Some((ty, name.span())));
    }

    fn defset(&mut self, node: Node) {
        let mut children = node.children();
        let (written, name) = (children.required(), children.required());
        let (ty, symbol) = (self.read_type(written), self.new_name(name));
        let element = self.program.types.element(ty).filter(|&ty| self.program.fit(ty, Type::RECORD) != Fit::Never);
        if element.is_none() && !self.has_failed {
            self.report(Diagnostic::new(Code::TypeMismatch, written.span(), "a `defset` is a list of some class"));
        }
        let (first, errors) = (self.heap.stated_defs.len(), self.diagnostics.error_count());
        children.required().children().for_each(|statement| self.top_level(statement));
        self.has_failed = element.is_none() || self.diagnostics.error_count() > errors;
        let mut members = Vec::new();
        for index in first..self.heap.stated_defs.len() {
            let id = self.heap.stated_defs[index];
            let own_type = self.type_of_record(id);
            let member = self.constant(Data::Def(id), own_type, self.heap.store.record(id).span);
            members.push(self.coerce(member, element.unwrap_or(Type::ANY), Purpose::Role("a def in this `defset`")));
        }
        let list = self.program.add(Op::List, &members, ty, name.span());
        let meaning = match self.evaluate_early(list) {
            Early::Value(list) => self.constant(list.data, ty, name.span()),
            _ => self.failed_variable(name.span()),
        };
        self.bind_global(symbol, name.span(), meaning);
    }

    fn let_in(&mut self, node: Node, read_block: impl FnOnce(&mut Self, Node)) {
        let outer = self.lets.len();
        let mut children = node.children();
        while let Some(item) = children.take_if(Rule::outer_let) {
            let set = self.read_let(item);
            self.lets.extend(set);
        }
        self.locals.enter();
        read_block(self, children.required());
        self.locals.leave();
        self.lets.truncate(outer);
    }

    fn multiclass(&mut self, node: Node) {
        let mut children = node.children();
        let name = children.required();
        let (symbol, span) = (self.new_name(name), name.span());
        self.locals.enter();
        let parameters = self.parameters(children.take_if(Rule::parameters));
        let name_symbol = self.heap.store.names.intern("NAME");
        let (_, own_name) = self.bind_slot(name_symbol, Span::NONE, Type::STRING);
        self.program.exprs[own_name.0 as usize].uses_name = true;
        self.multiclass_name = Some(own_name);
        let mut statements = Vec::new();
        if let Some(parents) = children.take_if(Rule::parents) {
            let expansions = parents.children().filter_map(|parent| self.expansion(parent)).collect();
            let name = RecordName { written: Some(own_name), prefix: None, span };
            statements.push(Statement::Defm(Defm { name, expansions, parents: Vec::new(), lets: Vec::new() }));
        }
        statements.extend(children.next().map(|block| self.block(block)).into_iter().flatten());
        self.multiclass_name = None;
        self.locals.leave();
        if let Some(first) = self.multiclasses.get(symbol) {
            return self.report(redefinition(name.word(), span, self.program.multiclasses[first].span));
        }
        self.multiclasses.replace(symbol, Some(self.program.multiclasses.len()));
        let (slot_count, is_broken) = (self.slot_count, self.has_failed);
        self.program.multiclasses.push(Multiclass { span, parameters, slot_count, statements, is_broken });
    }

    fn block(&mut self, node: Node) -> Vec<Statement> {
        let mut statements = Vec::new();
        self.locals.enter();
        node.children().for_each(|statement| self.statement(statement, &mut statements));
        self.locals.leave();
        statements
    }

    fn statement(&mut self, node: Node, statements: &mut Vec<Statement>) {
        if self.heap.is_halted {
            return;
        }
        let mut children = node.children();
        match node.rule() {
            Rule::def => {
                let name = self.record_name(node);
                children.take_if(Rule::record_name);
                let known = self.known_name(name);
                statements.push(Statement::Def(name, self.record_body(children, None, known)));
            }
            Rule::defm => statements.push(Statement::Defm(self.defm(node))),
            Rule::defvar => {
                statements.extend(self.lazy_variable(node).map(|(slot, value)| Statement::Defvar(slot, value)))
            }
            Rule::let_in => self.let_in(node, |compiler, block| statements.extend(compiler.block(block))),
            Rule::foreach => statements.push(self.foreach(node)),
            Rule::if_then => {
                let condition = self.value_of_type(children.required(), Type::INT, Purpose::Role("a condition"));
                let then = self.block(children.required());
                let otherwise = children.next().map(|block| self.block(block)).unwrap_or_default();
                statements.push(Statement::If(condition, then, otherwise));
            }
            Rule::assert | Rule::dump => statements.push(Statement::Check(self.check(node))),
            _ => self.misplaced(node),
        }
    }

    fn misplaced(&mut self, node: Node) {
        let keyword = node.keyword();
        let place = if self.multiclass_name.is_some() { "a multiclass" } else { "a `foreach` or an `if`" };
        let message = format!("a `{keyword}` cannot be inside {place}");
        let error = Diagnostic::new(Code::MisplacedStatement, node.span().slice(0..keyword.len()), message);
        self.report(error.help("move it to the top level"));
        if let Some(name) = node.children().find(|child| child.rule() == Rule::name) {
            let name = self.symbol(name);
            self.heap.poisoned.replace(name, Some(()));
        }
    }

    fn foreach(&mut self, node: Node) -> Statement {
        let mut children = node.children();
        let (name, values) = (children.required(), children.required());
        let mut list = if values.rule() == Rule::range { self.range(values) } else { self.ranges(values) };
        if self.ty(list) != Type::ANY && self.program.fit(self.ty(list), Type::INT) != Fit::Never {
            list = self.integer_list(list);
        }
        let element = self.element_type(list, Purpose::Role("what `foreach` runs over")).unwrap_or(Type::ANY);
        let symbol = self.new_name(name);
        self.locals.enter();
        let (slot, _) = self.bind_slot(symbol, name.span(), element);
        let body = self.block(children.required());
        self.locals.leave();
        Statement::Foreach(symbol, slot, list, body)
    }

    fn record_name(&mut self, statement: Node) -> RecordName {
        let Some(node) = statement.children().take_if(Rule::record_name) else {
            let span = statement.span().slice(0..statement.keyword().len());
            return RecordName { written: None, prefix: self.multiclass_name, span };
        };
        if let Some(word) = node.only(Rule::name) {
            self.new_name(word);
        }
        let written = (node.only(Rule::unset).is_none()).then(|| {
            let name = self.pasted(node, Type::STRING, true);
            self.coerce(name, Type::STRING, Purpose::Role("the name of a record"))
        });
        let prefix = self.multiclass_name.filter(|_| written.is_none_or(|name| !self.program.expr(name).uses_name));
        RecordName { written, prefix, span: node.span() }
    }

    /// The name of a def that can mention itself.
    fn known_name(&mut self, name: RecordName) -> Option<Symbol> {
        let (Op::Constant(Data::Text(text)), None) = (self.program.expr(name.written?).op, name.prefix) else {
            return None;
        };
        Some(self.heap.store.intern_text(text))
    }

    fn defm(&mut self, node: Node) -> Defm {
        let name = self.record_name(node);
        let mut defm = Defm { name, expansions: Vec::new(), parents: Vec::new(), lets: self.lets.clone() };
        self.charge(self.lets.len(), name.span);
        let parents = node.children().filter(|child| child.rule() == Rule::parents).flat_map(Node::children);
        for (index, parent) in parents.enumerate() {
            let mut children = parent.children();
            let name = children.required();
            let symbol = self.symbol(name);
            let is_class = index > 0 && self.heap.store.classes_by_name.get(symbol).is_some();
            if is_class || !defm.parents.is_empty() {
                defm.parents.extend(self.parent(name, children.next()));
            } else {
                defm.expansions.extend(self.expansion(parent));
            }
        }
        defm
    }

    fn expansion(&mut self, node: Node) -> Option<Expansion> {
        let mut children = node.children();
        let (name, arguments) = (children.required(), children.next());
        let symbol = self.symbol(name);
        let Some(multiclass) = self.multiclasses.get(symbol) else {
            self.unknown_class(name, "multiclass", &[]);
            self.skip_arguments(arguments);
            return None;
        };
        for_editors!(self.recorder.mention(name.span(), self.program.multiclasses[multiclass].span));
        self.has_failed |= self.program.multiclasses[multiclass].is_broken;
        let parameters = self.program.multiclasses[multiclass].parameters.clone();
        let (arguments, span) = self.arguments(name, arguments, &parameters, None);
        Some(Expansion { multiclass, arguments, span })
    }
}
