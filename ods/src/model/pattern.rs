//! A declarative rewrite pattern, and the Rust that it calls.

use super::{Item, OpId, Subject, Text, View};
use crate::base::source::Span;
use crate::schema::{self, Constraint, Register};

/// A def of class `Pattern` in the spec itself.
#[derive(Debug)]
pub(crate) struct Pattern<'a> {
    pub(crate) item: Item<'a>,
    pub(crate) root: OpId,
    pub(crate) compiled: schema::Pattern,
    /// The pairs of constraints that one type or attribute must meet for the pattern to apply.
    pub(crate) constraint_pairs: Vec<ConstraintPair>,
}

#[derive(Debug)]
pub(crate) struct ConstraintPair {
    pub(crate) subject: Subject,
    /// What is known of the value or attribute.
    pub(crate) offered: PlacedConstraint,
    /// What is asked of it.
    pub(crate) wanted: PlacedConstraint,
}

/// A constraint, and the place in a pattern that brings it in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlacedConstraint {
    pub(crate) constraint: &'static Constraint,
    pub(crate) span: Span,
}

/// What a symbol of a pattern stands for, which decides its Rust type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SymbolKind {
    Value,
    OptionalValue,
    Values,
    Attr {
        view: View,
        optional: bool,
    },
    Type,
    /// An op that has no results.
    Op(OpId),
}

impl SymbolKind {
    pub(crate) fn is_values(self) -> bool {
        matches!(self, Self::Value | Self::OptionalValue | Self::Values)
    }

    pub(crate) fn is_attr(self) -> bool {
        matches!(self, Self::Attr { .. })
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Value => "a value",
            Self::OptionalValue => "an optional value",
            Self::Values => "a list of values",
            Self::Attr { .. } => "an attribute",
            Self::Type => "a type",
            Self::Op(_) => "an op without results",
        }
    }
}

/// One call from a pattern into Rust.
#[derive(Debug)]
pub(crate) struct Native<'a> {
    pub(crate) expression: Expression<'a>,
    pub(crate) gives: NativeResult,
    /// Whether it runs after the match, and so has the builder.
    pub(crate) builds: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NativeResult {
    Truth,
    Values,
    Attr,
    Types,
    Nothing,
}

#[derive(Debug)]
pub(crate) enum Expression<'a> {
    Symbol(Register, SymbolKind),
    /// Code in which `$0`, `$1`… are the arguments and `$_self` is the first.
    Code(Text<'a>, Vec<Expression<'a>>),
    /// The path of a function, which is given the arguments and the IR.
    Function(Text<'a>, Vec<Expression<'a>>),
    All(Vec<Expression<'a>>),
    Any(Vec<Expression<'a>>),
    Not(Box<Expression<'a>>),
}

impl<'a> Expression<'a> {
    /// Each piece of Rust within, with how many arguments it has.
    pub(crate) fn texts(&self) -> Vec<(Text<'a>, usize)> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(expression) = pending.pop() {
            match expression {
                Self::Symbol(..) => {}
                Self::Code(text, arguments) | Self::Function(text, arguments) => {
                    found.push((*text, arguments.len()));
                    pending.extend(arguments);
                }
                Self::All(members) | Self::Any(members) => pending.extend(members),
                Self::Not(inner) => pending.push(inner),
            }
        }
        found
    }
}
