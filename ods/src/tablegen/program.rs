//! Classes, statements and expressions with their names resolved and their types checked.
//!
//! Nothing is substituted when a class is inherited. A field keeps its expression and the number of the frame that
//! holds that class's template arguments, and is evaluated once the whole record is known. That gives late binding.

use super::body::{Body, Check, Let, Parent};
use super::operators::Operator;
use super::store::{ClassId, Data, Run, Symbol};
use super::types::{Type, Types};
use crate::base::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ExprId(pub(super) u32);

#[derive(Clone, Copy, Debug)]
pub(super) struct Expr {
    pub(super) op: Op,
    pub(super) operands: Run,
    pub(super) ty: Type,
    pub(super) span: Span,
    /// Whether it refers to a variable or a field, so that it has no value yet.
    pub(super) is_open: bool,
    /// Whether it refers to the `NAME` of a multiclass.
    pub(super) uses_name: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    Constant(Data),
    /// Stands for a template argument that is left to its default.
    Default,
    /// A template argument, `defvar` or loop variable of the current frame.
    Slot(u32),
    /// A variable of `!foreach`, `!filter` or `!foldl`, counted from the innermost.
    Bound(u32),
    /// A field of the record that is being built, and the index at which it probably is.
    OwnField(Symbol, u32),
    OwnName,
    OwnRecord,
    /// A field of the operand.
    Field(Symbol),
    /// An anonymous record, with an operand for each template argument.
    Instance(ClassId),
    List,
    /// The operands' bits, most significant first.
    Bits,
    /// The operator and each argument, each followed by its name.
    Dag,
    /// The operand as the type of this expression.
    Convert,
    /// The operands as text, joined.
    Paste,
    /// The integers from the first operand to the second, both included, upwards or downwards.
    Interval,
    Element,
    /// The elements of the first operand at the indices in the second.
    Slice,
    /// The bits of the operand at these indices, least significant first.
    SelectBits(Run),
    /// A bang operator, and the type in its angle brackets.
    Bang(Operator, Type),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Parameter {
    pub(super) name: Symbol,
    pub(super) ty: Type,
    pub(super) span: Span,
    pub(super) default: Option<ExprId>,
}

pub(super) struct Class {
    pub(super) span: Span,
    pub(super) ty: Type,
    /// These take the first slots of the class's frame.
    pub(super) parameters: Vec<Parameter>,
    pub(super) slot_count: u32,
    pub(super) body: Body,
    /// It has an `assert` or a `dump`, or mentions a class that does.
    pub(super) has_checks: bool,
    /// It has an error, which was reported.
    pub(super) is_broken: bool,
}

pub(super) struct Multiclass {
    pub(super) span: Span,
    /// These take the first slots of the frame, and `NAME` takes the next.
    pub(super) parameters: Vec<Parameter>,
    pub(super) slot_count: u32,
    pub(super) statements: Vec<Statement>,
    pub(super) is_broken: bool,
}

/// The name of a `def` or `defm`.
#[derive(Clone, Copy)]
pub(super) struct RecordName {
    pub(super) written: Option<ExprId>,
    /// The `NAME` of the enclosing multiclass, unless the written name already uses it.
    pub(super) prefix: Option<ExprId>,
    pub(super) span: Span,
}

/// A mention of a multiclass, with an expression for each template argument.
#[derive(Clone, Copy)]
pub(super) struct Expansion {
    pub(super) multiclass: usize,
    pub(super) arguments: Run,
    pub(super) span: Span,
}

pub(super) struct Defm {
    pub(super) name: RecordName,
    pub(super) expansions: Vec<Expansion>,
    /// The classes and the enclosing `let`s, which are applied to every record after its own body.
    pub(super) parents: Vec<Parent>,
    pub(super) lets: Vec<Let>,
}

pub(super) enum Statement {
    Def(RecordName, Body),
    Defm(Defm),
    Defvar(u32, ExprId),
    /// The variable's name and slot, its values, and the body.
    Foreach(Symbol, u32, ExprId, Vec<Statement>),
    If(ExprId, Vec<Statement>, Vec<Statement>),
    Check(Check),
}

#[derive(Default)]
pub(super) struct Program {
    pub(super) types: Types,
    pub(super) exprs: Vec<Expr>,
    pub(super) operands: Vec<ExprId>,
    pub(super) bit_indices: Vec<u32>,
    pub(super) classes: Vec<Class>,
    pub(super) multiclasses: Vec<Multiclass>,
}

impl Program {
    pub(super) fn expr(&self, id: ExprId) -> &Expr {
        &self.exprs[id.0 as usize]
    }

    pub(super) fn operands(&self, run: Run) -> &[ExprId] {
        &self.operands[run.range()]
    }

    pub(super) fn class(&self, id: ClassId) -> &Class {
        &self.classes[id.0 as usize]
    }

    pub(super) fn add_operands(&mut self, operands: &[ExprId]) -> Run {
        let start = self.operands.len();
        self.operands.extend_from_slice(operands);
        Run::between(start, self.operands.len())
    }

    pub(super) fn add(&mut self, op: Op, operands: &[ExprId], ty: Type, span: Span) -> ExprId {
        let mut is_open = matches!(op, Op::Slot(_) | Op::Bound(_) | Op::OwnField(..) | Op::OwnName | Op::OwnRecord);
        let mut uses_name = false;
        let mut run = Run { start: 0, len: 0 };
        if !operands.is_empty() {
            for &operand in operands {
                is_open |= self.expr(operand).is_open;
                uses_name |= self.expr(operand).uses_name;
            }
            run = self.add_operands(operands);
        }
        self.add_expr(Expr { op, operands: run, ty, span, is_open, uses_name })
    }

    pub(super) fn add_expr(&mut self, expr: Expr) -> ExprId {
        self.exprs.push(expr);
        ExprId(self.exprs.len() as u32 - 1)
    }
}
