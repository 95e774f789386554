//! Values: their suffixes, pasting, and fitting them to a type.

use super::Compiler;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::for_editors;
use crate::base::limits;
use crate::base::source::Span;
use crate::tablegen::eval::Early;
use crate::tablegen::operators::Operator;
use crate::tablegen::program::{ExprId, Op};
use crate::tablegen::store::{Data, Datum, Run, Symbol};
use crate::tablegen::syntax::{Children, Node, Rule};
use crate::tablegen::types::{Fit, Type, TypeData};

/// Why a value must have a type, for the message if it does not.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// A field, and where it was declared.
    Field(Symbol, Span),
    /// A template argument, where it was declared, and its class or multiclass.
    Argument(Symbol, Span, Symbol),
    Operand(Operator),
    Element,
    Role(&'static str),
}

impl Compiler<'_> {
    /// Reads a value and makes it fit `ty`.
    pub(super) fn value_of_type(&mut self, node: Node, ty: Type, purpose: Purpose) -> ExprId {
        let value = self.value(node, ty);
        self.coerce(value, ty, purpose)
    }

    /// Reads a value. A list that is written out takes its element type from `expected`.
    pub(super) fn value(&mut self, node: Node, expected: Type) -> ExprId {
        self.pasted(node, expected, false)
    }

    /// Reads the operands of `#`, if there is any. With `is_text`, the first can be a bare word.
    pub(super) fn pasted(&mut self, node: Node, expected: Type, is_text: bool) -> ExprId {
        if self.heap.is_halted {
            return self.fail_silently(node.span());
        }
        let mut children = node.children();
        let first = self.suffixed(&mut children, expected, is_text);
        if children.peek().is_none() {
            return first;
        }
        let first_type = self.ty(first);
        let is_list = self.program.types.element(first_type).is_some();
        let mut parts = vec![first];
        while children.take_if(Rule::paste).is_some() {
            if children.peek().is_some_and(|rule| rule != Rule::paste) {
                parts.push(self.suffixed(&mut children, expected, !is_list));
            }
        }
        if is_list {
            return self.concatenate_lists(Operator::ListConcat, &mut parts, node.span());
        }
        if first_type == Type::ANY && self.has_failed {
            return first;
        }
        for &part in &parts {
            if matches!(self.program.types.data(self.ty(part)), TypeData::List(_) | TypeData::Dag) {
                let message = format!("`#` cannot add a `{}` to text", self.type_name(self.ty(part)));
                self.report(Diagnostic::new(Code::TypeMismatch, self.span(part), message));
            }
        }
        self.program.add(Op::Paste, &parts, Type::STRING, node.span())
    }

    /// Reads a simple value and the selections after it, up to the next `#`.
    fn suffixed(&mut self, children: &mut Children, expected: Type, is_text: bool) -> ExprId {
        let node = children.required();
        let arguments = children.take_if(Rule::arguments);
        let expected = if matches!(children.peek(), None | Some(Rule::paste)) { expected } else { Type::ANY };
        let mut value = match node.rule() {
            Rule::name if arguments.is_some() => self.instance(node, arguments),
            Rule::name => self.mention(node, is_text),
            Rule::strings => self.strings(node),
            Rule::integer => self.number(node),
            Rule::code => self.code(node),
            Rule::list => self.list(node, expected),
            Rule::dag => self.dag(node),
            Rule::operation => self.operation(node, expected),
            Rule::bits => self.bits(node),
            _ => self.constant(Data::Unset, Type::ANY, node.span()),
        };
        while !matches!(children.peek(), None | Some(Rule::paste)) {
            let suffix = children.required();
            let span = node.span().to(suffix.span());
            value = match suffix.rule() {
                Rule::member_access => self.member(value, suffix.children().required(), span),
                Rule::slice => self.slice(value, suffix, span),
                _ => self.select_bits(value, suffix, span),
            };
        }
        value
    }

    fn instance(&mut self, name: Node, arguments: Option<Node>) -> ExprId {
        let Some(parent) = self.parent(name, arguments) else { return self.fail_silently(name.span()) };
        let ty = if self.incomplete_classes.contains(&parent.class) {
            Type::ANY
        } else {
            self.program.class(parent.class).ty
        };
        let arguments = self.program.operands(parent.arguments).to_vec();
        let instance = self.program.add(Op::Instance(parent.class), &arguments, ty, parent.span);
        // Its assertions must hold even if nothing reads the record.
        if self.program.class(parent.class).has_checks && !self.program.expr(instance).is_open {
            self.evaluate_early(instance);
        }
        instance
    }

    fn member(&mut self, record: ExprId, node: Node, span: Span) -> ExprId {
        let name = self.symbol(node);
        let classes = match self.program.types.data(self.ty(record)) {
            TypeData::Any => return self.program.add(Op::Field(name), &[record], Type::ANY, span),
            TypeData::Record(classes) => classes,
            _ => {
                let message =
                    format!("a value of type `{}` has no field `{}`", self.type_name(self.ty(record)), node.word());
                return self.refuse(Diagnostic::new(Code::UnknownField, node.span(), message));
            }
        };
        let is_own = matches!(self.program.expr(record).op, Op::OwnRecord);
        let open =
            self.record.as_ref().filter(|open| is_own || open.class.is_some_and(|class| classes.contains(&class)));
        let bodies =
            open.map(|open| &open.body).into_iter().chain(classes.iter().map(|&class| &self.program.class(class).body));
        if let Some(field) = bodies.clone().find_map(|body| Some(body.fields[body.position(name)?])) {
            for_editors!(self.recorder.mention(node.span(), field.declared_at));
            return self.program.add(Op::Field(name), &[record], field.ty, span);
        }
        let mut known: Vec<Symbol> = bodies.flat_map(|body| &body.fields).map(|field| field.name).collect();
        let mut owner = self.type_name(self.ty(record));
        // A def can have more fields than its classes.
        if !self.program.expr(record).is_open {
            let value = match self.evaluate_early(record) {
                Early::Value(value) => value,
                Early::Waits => return self.program.add(Op::Field(name), &[record], Type::ANY, span),
                Early::Failed => return self.fail_silently(span),
            };
            if let Data::Def(id) = value.data {
                let store = &self.heap.store;
                if let Some(field) = store.field(id, name) {
                    return self.program.add(Op::Field(name), &[record], field.ty, span);
                }
                known = store.record(id).fields.iter().map(|field| field.name).collect();
                if !store.record(id).is_anonymous {
                    owner = store.record_name(id).to_owned();
                }
            }
        }
        let error =
            Diagnostic::new(Code::UnknownField, node.span(), format!("`{owner}` has no field `{}`", node.word()));
        self.refuse(error.suggest(node.word(), known.iter().map(|&name| self.name(name))))
    }

    fn slice(&mut self, list: ExprId, node: Node, span: Span) -> ExprId {
        let Some(element) = self.element_type(list, Purpose::Role("a value before `[`")) else {
            return self.fail_silently(span);
        };
        let indices = match node.only(Rule::range).and_then(|range| range.only(Rule::value)) {
            Some(index) => {
                let index = self.value(index, Type::ANY);
                if self.program.types.element(self.ty(index)).is_none() {
                    let index = self.coerce(index, Type::INT, Purpose::Role("an index"));
                    return self.program.add(Op::Element, &[list, index], element, span);
                }
                self.integer_list(index)
            }
            None => self.ranges(node),
        };
        self.program.add(Op::Slice, &[list, indices], self.ty(list), span)
    }

    /// The `list<int>` that the ranges in `node` stand for.
    pub(super) fn ranges(&mut self, node: Node) -> ExprId {
        let mut parts = Vec::new();
        for range in node.children().filter(|child| child.rule() == Rule::range) {
            let part = self.range(range);
            parts.push(self.integer_list(part));
        }
        self.concatenate_lists(Operator::ListConcat, &mut parts, node.span())
    }

    /// The list that `a...b` stands for, or the value of a range that is only one.
    pub(super) fn range(&mut self, node: Node) -> ExprId {
        if let Some(only) = node.only(Rule::value) {
            return self.value(only, Type::ANY);
        }
        let bound = Purpose::Role("the end of a range");
        let bounds: Vec<_> = node.children().map(|child| self.value_of_type(child, Type::INT, bound)).collect();
        let ty = self.program.types.list(Type::INT);
        self.program.add(Op::Interval, &bounds, ty, node.span())
    }

    /// A list of integers as it is, or one integer as a list.
    pub(super) fn integer_list(&mut self, value: ExprId) -> ExprId {
        let ty = self.program.types.list(Type::INT);
        if self.program.types.element(self.ty(value)).is_some() {
            return self.coerce(value, ty, Purpose::Role("a list of indices"));
        }
        let value = self.coerce(value, Type::INT, Purpose::Role("a part of a range"));
        self.program.add(Op::List, &[value], ty, self.span(value))
    }

    /// The bits that ranges select, least significant first.
    pub(super) fn bit_indices(&mut self, node: Node) -> Option<Run> {
        let list = self.ranges(node);
        let list = if self.program.expr(list).is_open { Early::Waits } else { self.evaluate_early(list) };
        if matches!(list, Early::Waits) {
            self.report(Diagnostic::new(Code::TypeMismatch, node.span(), "the numbers of bits must be constants"));
        }
        let Early::Value(Datum { data: Data::List(items), .. }) = list else { return None };
        let store = &self.heap.store;
        let index = |data| store.int(data).and_then(|int| u32::try_from(int).ok());
        let indices: Option<Vec<u32>> = store.items(items.run).iter().rev().map(|item| index(item.data)).collect();
        let Some(indices) = indices else {
            self.report(Diagnostic::new(Code::TypeMismatch, node.span(), "this is not the number of a bit"));
            return None;
        };
        if indices.len() > limits::BITS_WIDTH {
            self.report(limits::exceeded(node.span(), "this selection", limits::BITS_WIDTH, "bits"));
            return None;
        }
        let start = self.program.bit_indices.len();
        self.program.bit_indices.extend(indices);
        Some(Run::between(start, self.program.bit_indices.len()))
    }

    fn select_bits(&mut self, value: ExprId, node: Node, span: Span) -> ExprId {
        let width = match self.program.types.data(self.ty(value)) {
            TypeData::Bits(width) => *width,
            TypeData::Int | TypeData::Any => i64::BITS,
            _ => {
                let message = format!("a value of type `{}` has no bits to select", self.type_name(self.ty(value)));
                return self.refuse(Diagnostic::new(Code::TypeMismatch, node.span(), message));
            }
        };
        let Some(bits) = self.bit_indices(node) else { return self.fail_silently(span) };
        if let Some(bit) = self.program.bit_indices[bits.range()].iter().find(|&&bit| bit >= width) {
            let message = format!("a value of type `{}` has no bit {bit}", self.type_name(self.ty(value)));
            return self.refuse(Diagnostic::new(Code::TypeMismatch, node.span(), message));
        }
        let ty = self.program.types.intern(TypeData::Bits(bits.len));
        self.program.add(Op::SelectBits(bits), &[value], ty, span)
    }

    /// The element type of what must be a list.
    pub(super) fn element_type(&mut self, list: ExprId, purpose: Purpose) -> Option<Type> {
        match self.program.types.data(self.ty(list)) {
            TypeData::List(element) => Some(*element),
            TypeData::Any => Some(Type::ANY),
            data => {
                let is_record = matches!(data, TypeData::Record(_));
                let error = self.mismatch(list, "a list", purpose);
                self.report(if is_record { self.suggest_list(error) } else { error });
                None
            }
        }
    }

    pub(super) fn concatenate_lists(&mut self, operator: Operator, lists: &mut [ExprId], span: Span) -> ExprId {
        for list in lists.iter_mut() {
            if self.element_type(*list, Purpose::Operand(operator)).is_none() {
                *list = self.fail_silently(span);
            }
        }
        let ty = self.unify(lists, "the lists that are joined");
        self.program.add(Op::Bang(operator, Type::ANY), lists, ty, span)
    }

    /// Gives all `values` one type, and returns it.
    pub(super) fn unify(&mut self, values: &mut [ExprId], what: &str) -> Type {
        let mut common = Type::ANY;
        for &value in values.iter() {
            let Some(ty) = self.program.common_type(common, self.ty(value)) else {
                let (before, this) = (self.type_name(common), self.type_name(self.ty(value)));
                let message = format!("{what} must have one type, but this is `{this}` and comes after `{before}`");
                self.report(Diagnostic::new(Code::TypeMismatch, self.span(value), message));
                return Type::ANY;
            };
            common = ty;
        }
        for value in values {
            *value = self.coerce(*value, common, Purpose::Element);
        }
        common
    }

    /// The value as one of type `ty`.
    pub(super) fn coerce(&mut self, value: ExprId, ty: Type, purpose: Purpose) -> ExprId {
        let expr = *self.program.expr(value);
        let fit = match expr.op {
            _ if ty == Type::ANY => return value,
            Op::Constant(Data::Unset) if expr.ty == Type::ANY => Fit::AsItIs,
            Op::Constant(Data::Int(int @ (0 | 1))) if ty == Type::BIT => {
                return self.constant(Data::Bit(int == 1), ty, expr.span);
            }
            _ => self.program.fit(expr.ty, ty),
        };
        match fit {
            Fit::AsItIs => {
                self.program.exprs[value.0 as usize].ty = ty;
                value
            }
            Fit::Converted => self.program.add(Op::Convert, &[value], ty, expr.span),
            Fit::Never if self.may_be_narrower(value, ty) && self.has_failed => self.fail_silently(expr.span),
            Fit::Never if self.may_be_narrower(value, ty) && self.is_narrower(value, ty) => {
                self.program.add(Op::Convert, &[value], ty, expr.span)
            }
            Fit::Never => {
                let error = self.mismatch(value, &format!("`{}`", self.type_name(ty)), purpose);
                let is_element = self
                    .program
                    .types
                    .element(ty)
                    .is_some_and(|element| self.program.fit(expr.ty, element) != Fit::Never);
                self.refuse(if is_element { self.suggest_list(error) } else { error })
            }
        }
    }

    fn suggest_list(&self, error: Diagnostic) -> Diagnostic {
        let written = self.sources.text(error.span);
        error.help("put it in brackets to make a list of one").fix(written, &format!("[{written}]"))
    }

    /// Whether `value` can be evaluated now, and may then hold records of a more derived class than its static type.
    fn may_be_narrower(&self, value: ExprId, wanted: Type) -> bool {
        let types = &self.program.types;
        let holds_records = |ty| {
            let innermost = std::iter::successors(Some(ty), |&ty| types.element(ty)).last().unwrap_or(ty);
            matches!(types.data(innermost), TypeData::Record(_))
        };
        let expr = self.program.expr(value);
        let is_exact = matches!(expr.op, Op::Constant(Data::Def(_)) | Op::Instance(_));
        !expr.is_open && !is_exact && holds_records(expr.ty) && holds_records(wanted)
    }

    fn is_narrower(&mut self, value: ExprId, wanted: Type) -> bool {
        match self.evaluate_early(value) {
            Early::Value(value) => self.machine().fits(value, wanted),
            Early::Waits => false,
            Early::Failed => true,
        }
    }

    pub(super) fn mismatch(&self, value: ExprId, wanted: &str, purpose: Purpose) -> Diagnostic {
        let (subject, declaration) = match purpose {
            Purpose::Field(name, span) => (format!("the field `{}`", self.name(name)), span),
            Purpose::Argument(name, span, owner) => {
                (format!("the argument `{}` of `{}`", self.name(name), self.name(owner)), span)
            }
            Purpose::Operand(operator) => (format!("this operand of `{}`", operator.name()), Span::NONE),
            Purpose::Element => ("an element of this list".to_owned(), Span::NONE),
            Purpose::Role(role) => (role.to_owned(), Span::NONE),
        };
        let expr = self.program.expr(value);
        let written = self.sources.text(expr.span);
        let is_short = written.len() <= 40 && !written.contains(['\n', '`']);
        let found = if is_short { format!("`{written}`") } else { "this".to_owned() };
        let message = format!("{subject} must be {wanted}, but {found} is `{}`", self.type_name(expr.ty));
        let error = Diagnostic::new(Code::TypeMismatch, expr.span, message);
        if self.sources.is_authored(declaration) { error.related(declaration, "declared here") } else { error }
    }
}
