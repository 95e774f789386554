//! Numbers, strings, lists, bits and dags as they are written.

use super::Compiler;
use super::expression::Purpose;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;
use crate::tablegen::program::{ExprId, Op};
use crate::tablegen::scan::unescape;
use crate::tablegen::store::{Data, TextSource};
use crate::tablegen::syntax::{Node, Rule};
use crate::tablegen::types::{Type, TypeData};

impl Compiler<'_> {
    /// The number that is written; those from 2^63 to 2^64 wrap around.
    pub(super) fn integer(&mut self, node: Node) -> Option<i64> {
        let word = node.word();
        let unsigned = match word.as_bytes() {
            [b'0', b'x', ..] => u64::from_str_radix(&word[2..], 16).ok(),
            [b'0', b'b', ..] => u64::from_str_radix(&word[2..], 2).ok(),
            [b'-', ..] => word.parse().ok().map(i64::cast_unsigned),
            _ => word.parse().ok(),
        };
        if unsigned.is_none() {
            self.report(Diagnostic::new(Code::Syntax, node.span(), "this number does not fit in 64 bits"));
        }
        unsigned.map(u64::cast_signed)
    }

    pub(super) fn number(&mut self, node: Node) -> ExprId {
        let span = node.span();
        if let [b'0', b'b', digits @ ..] = node.word().as_bytes() {
            let bits: Vec<_> =
                digits.iter().map(|&digit| self.constant(Data::Bit(digit == b'1'), Type::BIT, span)).collect();
            return self.join_bits(&bits, bits.len(), span);
        }
        match self.integer(node) {
            Some(int) => self.constant(Data::Int(int), Type::INT, span),
            None => self.fail_silently(span),
        }
    }

    /// With `is_literal`, `span` holds `text` between delimiters.
    pub(super) fn text_constant(&mut self, text: &str, is_code: bool, span: Span, is_literal: bool) -> ExprId {
        let source = if is_literal { TextSource::Literal(span) } else { TextSource::Computed };
        let start = self.heap.store.bytes.len();
        self.heap.store.bytes.push_str(text);
        let data = self.heap.store.finish_text(start, is_code, source);
        self.constant(data, Type::STRING, span)
    }

    pub(super) fn strings(&mut self, node: Node) -> ExprId {
        let sources = self.sources;
        let mut parts = Vec::new();
        for string in node.children() {
            let span = string.span();
            parts.push(self.text_constant(&unescape(sources.text(span)), false, span, true));
        }
        match parts[..] {
            [only] => only,
            _ => self.program.add(Op::Paste, &parts, Type::STRING, node.span()),
        }
    }

    pub(super) fn code(&mut self, node: Node) -> ExprId {
        let span = node.span();
        let written = self.sources.text(span);
        self.text_constant(&written[2..written.len() - 2], true, span, true)
    }

    pub(super) fn list(&mut self, node: Node, expected: Type) -> ExprId {
        let mut wanted = self.program.types.element(expected).unwrap_or(Type::ANY);
        if let Some(last) = node.children().last().filter(|last| last.rule() == Rule::type_argument) {
            wanted = self.read_type(last.children().required());
        }
        let mut elements = Vec::new();
        let mut children = node.children();
        while let Some(element) = children.take_if(Rule::value) {
            let value = self.value(element, wanted);
            elements.push(self.coerce(value, wanted, Purpose::Element));
        }
        if wanted == Type::ANY {
            wanted = self.unify(&mut elements, "the elements of a list");
        }
        let ty = self.list_type(wanted, node.span());
        self.program.add(Op::List, &elements, ty, node.span())
    }

    pub(super) fn bits(&mut self, node: Node) -> ExprId {
        let (mut parts, mut width) = (Vec::new(), 0);
        for child in node.children() {
            let part = self.value(child, Type::ANY);
            if let TypeData::Bits(part_width) = self.program.types.data(self.ty(part)) {
                width += *part_width as usize;
                parts.push(part);
            } else {
                width += 1;
                parts.push(self.coerce(part, Type::BIT, Purpose::Role("each part of `{ ... }`")));
            }
        }
        self.join_bits(&parts, width, node.span())
    }

    fn join_bits(&mut self, parts: &[ExprId], width: usize, span: Span) -> ExprId {
        if width > limits::BITS_WIDTH {
            return self.refuse(limits::exceeded(span, "this value", limits::BITS_WIDTH, "bits"));
        }
        let ty = self.program.types.intern(TypeData::Bits(width as u32));
        self.program.add(Op::Bits, parts, ty, span)
    }

    pub(super) fn dag(&mut self, node: Node) -> ExprId {
        let mut operands = Vec::new();
        let mut children = node.children();
        while let Some(child) = children.next() {
            let (value, variable) = match child.rule() {
                Rule::bare_variable => (self.constant(Data::Unset, Type::ANY, child.span()), Some(child)),
                _ => (self.value(child, Type::ANY), children.take_if(Rule::variable)),
            };
            operands.push(value);
            operands.push(match variable {
                Some(variable) => self.text_constant(&variable.word()[1..], false, variable.span(), false),
                None => self.constant(Data::Unset, Type::STRING, Span::NONE),
            });
        }
        let operator = self.ty(operands[0]);
        if !matches!(self.program.types.data(operator), TypeData::Record(_) | TypeData::Any | TypeData::Dag) {
            let message =
                format!("a dag starts with a def as its operator, but this is `{}`", self.type_name(operator));
            let error = Diagnostic::new(Code::TypeMismatch, self.span(operands[0]), message);
            self.report(error.note("parentheses always make a dag; they do not group"));
        }
        self.program.add(Op::Dag, &operands, Type::DAG, node.span())
    }
}
