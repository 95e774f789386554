//! Classes and defs: template arguments, parents and bodies.

use super::expression::Purpose;
use super::scope::redefinition;
use super::{Compiler, OpenRecord};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::for_editors;
use crate::base::limits;
use crate::base::source::Span;
use crate::tablegen::body::{Body, Check, FieldSpec, Let, Parent};
use crate::tablegen::program::{Class, ExprId, Op, Parameter};
use crate::tablegen::store::{ClassId, Run, Symbol};
use crate::tablegen::syntax::{Children, Node, Rule};
use crate::tablegen::types::{Type, TypeData};

impl Compiler<'_> {
    pub(super) fn class(&mut self, node: Node) {
        let mut children = node.children();
        let Some(id) = self.declare_class(children.required()) else { return };
        self.locals.enter();
        let own_name = self.program.add(Op::OwnName, &[], Type::STRING, node.span());
        let name = self.heap.store.names.intern("NAME");
        self.bind(name, Span::NONE, own_name);
        self.program.classes[id.0 as usize].parameters = self.parameters(children.take_if(Rule::parameters));
        let body = self.record_body(children, Some(id), None);
        self.locals.leave();
        let class = &mut self.program.classes[id.0 as usize];
        (class.body, class.slot_count) = (body, self.slot_count);
        (class.has_checks, class.is_broken) = (self.has_checks, self.has_failed);
    }

    /// Declares a class. An earlier declaration is allowed if it was empty, as a forward declaration is.
    fn declare_class(&mut self, node: Node) -> Option<ClassId> {
        let (name, span) = (self.new_name(node), node.span());
        if let Some((_, first)) = self.aliases.get(name) {
            self.report(redefinition(node.word(), span, first));
            return None;
        }
        let is_shadowed = |&id: &ClassId| self.heap.shadows(self.sources, span, self.program.class(id).span);
        if let Some(id) = self.heap.store.classes_by_name.get(name).filter(|id| !is_shadowed(id)) {
            let class = &mut self.program.classes[id.0 as usize];
            if class.parameters.is_empty() && class.body.size() == 0 {
                for_editors!(self.recorder.class(class.span, id));
                class.span = span;
                return Some(id);
            }
            let first = class.span;
            self.report(redefinition(node.word(), span, first));
            return None;
        }
        let id = ClassId(self.program.classes.len() as u32);
        let ty = self.program.types.intern(TypeData::Record(vec![id]));
        let (parameters, body) = Default::default();
        self.program.classes.push(Class {
            span,
            ty,
            parameters,
            slot_count: 0,
            body,
            has_checks: false,
            is_broken: false,
        });
        self.heap.store.class_names.push(name);
        self.heap.store.classes_by_name.replace(name, Some(id));
        Some(id)
    }

    /// Reads template parameters into the first slots of the frame.
    pub(super) fn parameters(&mut self, node: Option<Node>) -> Vec<Parameter> {
        let mut parameters = Vec::new();
        for parameter in node.into_iter().flat_map(Node::children) {
            if parameters.len() == limits::MEMBERS {
                self.report(limits::exceeded(parameter.span(), "this list", limits::MEMBERS, "parameters"));
                break;
            }
            let mut children = parameter.children();
            let ty = self.read_type(children.required());
            let name = children.required();
            let (name, span) = (self.new_name(name), name.span());
            let default = children.next().map(|value| self.value_of_type(value, ty, Purpose::Role("this default")));
            self.bind_slot(name, span, ty);
            parameters.push(Parameter { name, ty, span, default });
        }
        parameters
    }

    /// Reads a mention of a class.
    pub(super) fn parent(&mut self, name: Node, arguments: Option<Node>) -> Option<Parent> {
        let Some(class) = self.class_named(name) else {
            self.skip_arguments(arguments);
            return None;
        };
        let (class, first) = self.overload(class, name, arguments);
        self.has_checks |= self.program.class(class).has_checks;
        let parameters = self.program.class(class).parameters.clone();
        let (arguments, span) = self.arguments(name, arguments, &parameters, first);
        Some(Parent { class, arguments, span })
    }

    /// Chooses between a built-in class `X` that takes a name and `UnnamedX`, which starts with a dag. To tell, it reads
    /// the first argument, and gives that back.
    fn overload(&mut self, class: ClassId, name: Node, arguments: Option<Node>) -> (ClassId, Option<ExprId>) {
        let declared = self.program.class(class);
        let takes_a_dag_second = declared.parameters.get(1).is_some_and(|it| it.ty == Type::DAG);
        if !takes_a_dag_second || self.sources.is_authored(declared.span) {
            return (class, None);
        }
        let store = &self.heap.store;
        let unnamed = store.names.find(&format!("Unnamed{}", name.word())).and_then(|it| store.classes_by_name.get(it));
        let (Some(unnamed), Some((None, first))) = (unnamed, arguments.and_then(|it| split_arguments(it).next()))
        else {
            return (class, None);
        };
        let first = self.value(first, Type::ANY);
        (if self.ty(first) == Type::DAG { unnamed } else { class }, Some(first))
    }

    /// Looks for mistakes in arguments whose class is unknown.
    pub(super) fn skip_arguments(&mut self, arguments: Option<Node>) {
        for (_, value) in arguments.into_iter().flat_map(split_arguments) {
            self.value(value, Type::ANY);
        }
    }

    /// An expression for each of `parameters`, and the span of the whole mention. `first` is the first argument, if
    /// that was read already.
    pub(super) fn arguments(
        &mut self,
        name: Node,
        node: Option<Node>,
        parameters: &[Parameter],
        mut first: Option<ExprId>,
    ) -> (Run, Span) {
        let owner = self.symbol(name);
        let span = node.map_or(name.span(), |node| name.span().to(node.span()));
        if !self.charge(2 * parameters.len() + parameters.len().pow(2) / 64, span) {
            return (Run::default(), span);
        }
        let mut values: Vec<Option<ExprId>> = vec![None; parameters.len()];
        let (mut has_named, mut is_in_order) = (false, true);
        for (position, (key, value)) in node.into_iter().flat_map(split_arguments).enumerate() {
            has_named |= key.is_some();
            let index = match key {
                Some(key) => self.parameter_named(name, key, parameters),
                None if has_named => {
                    Err(wrong_arguments(value.span(), "an argument without a name follows a named one"))
                }
                None if position < parameters.len() => Ok(position),
                None => Err(self.too_many_arguments(name, value, parameters)),
            };
            match index.map(|index| (index, parameters[index], values[index])) {
                Ok((index, parameter, None)) => {
                    for_editors!(self.recorder.mention(key.map_or(Span::NONE, Node::span), parameter.span));
                    let purpose = Purpose::Argument(parameter.name, parameter.span, owner);
                    let value = first.take().unwrap_or_else(|| self.value(value, parameter.ty));
                    values[index] = Some(self.coerce(value, parameter.ty, purpose));
                }
                Ok((_, parameter, Some(first))) => {
                    let message = format!("the argument `{}` is given twice", self.name(parameter.name));
                    self.report(wrong_arguments(value.span(), message).related(self.span(first), "first given here"));
                }
                Err(error) => {
                    self.report(error);
                    is_in_order = false;
                    break;
                }
            }
        }
        let (mut arguments, mut missing) = (Vec::new(), Vec::new());
        for (value, parameter) in values.iter().zip(parameters) {
            if value.is_none() && parameter.default.is_none() {
                missing.push(format!("`{}`", self.name(parameter.name)));
            }
            arguments.push(value.unwrap_or_else(|| self.program.add(Op::Default, &[], parameter.ty, span)));
        }
        if is_in_order && !missing.is_empty() {
            let message = format!("`{}` needs a value for {}", name.word(), missing.join(", "));
            self.report(wrong_arguments(span, message).note(self.describe_parameters(name, parameters)));
        }
        (self.program.add_operands(&arguments), span)
    }

    fn parameter_named(&self, owner: Node, key: Node, parameters: &[Parameter]) -> Result<usize, Diagnostic> {
        let name = key
            .only(Rule::name)
            .ok_or_else(|| wrong_arguments(key.span(), "expected an argument's name before `=`"))?;
        let names = parameters.iter().map(|parameter| self.name(parameter.name));
        names.clone().position(|known| known == name.word()).ok_or_else(|| {
            wrong_arguments(key.span(), format!("`{}` has no argument named `{}`", owner.word(), name.word()))
                .note(self.describe_parameters(owner, parameters))
                .suggest(name.word(), names)
        })
    }

    fn too_many_arguments(&self, owner: Node, extra: Node, parameters: &[Parameter]) -> Diagnostic {
        let message = match parameters.len() {
            0 => return wrong_arguments(extra.span(), format!("`{}` takes no arguments", owner.word())),
            1 => format!("`{}` takes only 1 argument", owner.word()),
            count => format!("`{}` takes only {count} arguments", owner.word()),
        };
        wrong_arguments(extra.span(), message).note(self.describe_parameters(owner, parameters))
    }

    fn describe_parameters(&self, owner: Node, parameters: &[Parameter]) -> String {
        let describe = |parameter: &Parameter| {
            let default = if parameter.default.is_some() { " = ..." } else { "" };
            format!("{} {}{default}", self.type_name(parameter.ty), self.name(parameter.name))
        };
        format!(
            "it is declared as `{}<{}>`",
            owner.word(),
            parameters.iter().map(describe).collect::<Vec<_>>().join(", ")
        )
    }

    /// Reads the parents and the body of a class or def.
    pub(super) fn record_body(&mut self, mut children: Children, class: Option<ClassId>, name: Option<Symbol>) -> Body {
        self.locals.enter();
        let depth = self.locals.depth();
        self.record = Some(OpenRecord { body: Body::default(), class, name, depth, lacks_fields: false });
        for parent in children.take_if(Rule::parents).into_iter().flat_map(Node::children) {
            self.inherit(parent);
        }
        for index in 0..self.lets.len() {
            let cost = 2 + self.open_record().body.size() / 64;
            if !self.charge(cost, self.lets[index].span) {
                break;
            }
            self.set(self.lets[index]);
        }
        for member in children.required().children() {
            match member.rule() {
                _ if self.heap.is_halted => break,
                Rule::field => self.field(member),
                Rule::field_let => self.field_let(member),
                Rule::defvar => self.body_variable(member),
                _ => {
                    let check = self.check(member);
                    self.open_record().body.checks.push((check, 0));
                }
            }
        }
        self.locals.leave();
        if self.open_record().lacks_fields {
            self.incomplete_classes.extend(class);
        }
        self.record.take().map(|record| record.body).unwrap_or_default()
    }

    fn open_record(&mut self) -> &mut OpenRecord {
        self.record.as_mut().expect("members are read only inside `record_body`")
    }

    fn inherit(&mut self, node: Node) {
        let mut children = node.children();
        let parent = self.parent(children.required(), children.next());
        let Some(parent) = parent.filter(|parent| !self.incomplete_classes.contains(&parent.class)) else {
            self.open_record().lacks_fields = true;
            return;
        };
        let Some(record) = &mut self.record else { return };
        let cost = record.body.cost_of_inheriting(&self.program.class(parent.class).body);
        let outcome = match record.class {
            Some(class) if self.program.derives(parent.class, class) => {
                let message = format!("`{}` cannot derive from itself", self.heap.store.class_name(class));
                Err(Diagnostic::new(Code::Redefinition, parent.span, message))
            }
            _ => (self.heap.charge(cost, parent.span))
                .and_then(|()| record.body.inherit(&self.program, &self.heap.store, parent, 0)),
        };
        if let Some(class) = record.class {
            self.program.classes[class.0 as usize].body.classes.clone_from(&record.body.classes);
        }
        if let Err(error) = outcome {
            record.lacks_fields = true;
            self.report(error);
        }
    }

    fn field(&mut self, node: Node) {
        let mut children = node.children();
        let may_be_unresolved = children.take_if(Rule::field_keyword).is_some();
        let ty = self.read_type(children.required());
        let written = children.required();
        let (name, span) = (self.new_name(written), written.span());
        if written.word() == "NAME" {
            return self.report(Diagnostic::new(Code::Redefinition, span, "`NAME` is reserved for the record's name"));
        }
        let field = FieldSpec {
            name,
            ty,
            value: None,
            frame: 0,
            declared_at: span,
            set_at: span,
            is_overridden: false,
            may_be_unresolved,
        };
        let Some(record) = &mut self.record else { return };
        let index = record.body.position(name).unwrap_or(record.body.fields.len());
        if let Err(error) = record.body.declare(&self.program, &self.heap.store, field, span) {
            return self.report(error);
        }
        for_editors!(self.recorder.mention(span, record.body.fields[index].declared_at));
        if let Some(value) = children.next() {
            self.open_record().body.fields[index].value = Some(self.field_value(index, value));
        }
    }

    fn field_value(&mut self, index: usize, node: Node) -> ExprId {
        let field = self.open_record().body.fields[index];
        let value = self.value(node, field.ty);
        if matches!(self.program.expr(value).op, Op::OwnField(name, _) if name == field.name) {
            let name = self.name(field.name);
            let error =
                Diagnostic::new(Code::UnresolvedField, node.span(), format!("the field `{name}` is set to itself"));
            return self
                .refuse(error.help("a field hides a template argument of the same name, so rename the argument"));
        }
        self.coerce(value, field.ty, Purpose::Field(field.name, field.declared_at))
    }

    fn field_let(&mut self, node: Node) {
        let mut children = node.children();
        let name = children.clone().required();
        let field = self.symbol(name);
        let index = self.open_record().body.position(field);
        let set = match (index, children.nth(1)) {
            (Some(index), Some(value)) if value.rule() == Rule::value => {
                Some(Let { field, span: name.span(), bits: None, value: self.field_value(index, value) })
            }
            _ => self.read_let(node),
        };
        set.into_iter().for_each(|set| self.set(set));
    }

    /// Reads a `let` without regard to the field that it sets.
    pub(super) fn read_let(&mut self, node: Node) -> Option<Let> {
        let mut children = node.children();
        let name = children.required();
        let (field, span) = (self.symbol(name), name.span());
        if let Some(value) = children.take_if(Rule::value) {
            return Some(Let { field, span, bits: None, value: self.value(value, Type::ANY) });
        }
        let bits = self.bit_indices(children.required())?;
        let ty = self.program.types.intern(TypeData::Bits(bits.len));
        let value = self.value_of_type(children.required(), ty, Purpose::Role("the value for these bits"));
        Some(Let { field, span, bits: Some(bits), value })
    }

    fn set(&mut self, mut set: Let) {
        let record = self.open_record();
        match record.body.position(set.field).map(|index| record.body.fields[index]) {
            None if record.lacks_fields => return,
            Some(field) if set.bits.is_none() && self.ty(set.value) != field.ty => {
                // An enclosing `let` serves several records, whose fields can differ in type.
                let copy = self.program.add_expr(*self.program.expr(set.value));
                set.value = self.coerce(copy, field.ty, Purpose::Field(field.name, field.declared_at));
            }
            _ => {}
        }
        let Some(record) = &mut self.record else { return };
        for_editors!(self.recorder.set(&record.body, set));
        if let Err(error) = record.body.set(&self.program, &self.heap.store, set, 0) {
            self.report(error);
        }
    }

    fn body_variable(&mut self, node: Node) {
        let name = node.children().required();
        let symbol = self.symbol(name);
        let body = &self.open_record().body;
        if let Some(first) = body.position(symbol).map(|index| body.fields[index].declared_at) {
            self.report(redefinition(name.word(), name.span(), first));
        }
        let variable = self.lazy_variable(node);
        self.open_record().body.variables.extend(variable);
    }

    /// Reads a `defvar` whose value may differ each time, and gives its slot and value if it needs a slot.
    pub(super) fn lazy_variable(&mut self, node: Node) -> Option<(u32, ExprId)> {
        let mut children = node.children();
        let name = children.required();
        let symbol = self.new_name(name);
        let value = self.value(children.required(), Type::ANY);
        let expr = *self.program.expr(value);
        if !expr.is_open {
            self.bind(symbol, name.span(), value);
            return None;
        }
        let (slot, meaning) = self.bind_slot(symbol, name.span(), expr.ty);
        self.program.exprs[meaning.0 as usize].uses_name = expr.uses_name;
        Some((slot, value))
    }

    /// Reads an `assert` or a `dump`.
    pub(super) fn check(&mut self, node: Node) -> Check {
        self.has_checks = true;
        let mut children = node.children();
        let condition = (node.rule() == Rule::assert)
            .then(|| self.value_of_type(children.required(), Type::INT, Purpose::Role("a condition")));
        Check { condition, message: self.value(children.required(), Type::ANY) }
    }
}

/// Each argument's name, if it has one, and its value.
fn split_arguments(node: Node<'_>) -> impl Iterator<Item = (Option<Node<'_>>, Node<'_>)> {
    let mut children = node.children();
    std::iter::from_fn(move || {
        let first = children.next()?;
        Some(
            children
                .take_if(Rule::named_value)
                .map_or((None, first), |named| (Some(first), named.children().required())),
        )
    })
}

fn wrong_arguments(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::TemplateArguments, span, message)
}
