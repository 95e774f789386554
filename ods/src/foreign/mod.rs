//! Specs that were written for C++.
//!
//! The model's reader asks this module what their C++ means. Whatever has no meaning as data becomes a hook, which is
//! missing until the author lists it as ported, or else an [`Omission`]. From the model on, they go the way of any spec.

mod classes;
mod condition;
mod cpp;
mod glossary;
mod library;
mod porting;
mod recognise;
pub(crate) mod report;
mod term;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

pub(crate) use classes::{Class, is_in_namespace};
pub(crate) use condition::condition;
pub(crate) use porting::{check_ported, syntax_key};
pub(crate) use recognise::{built_type, op_pred, pred};

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::model::{Def, Model};
use crate::schema::{OpPred, Pred};
use crate::source::Span;

/// What the model of a foreign spec has beyond that of any other.
#[derive(Debug, Default)]
pub(crate) struct Foreign {
    /// The keys of the hooks that the author supplies.
    pub(crate) ported: HashSet<String>,
    pub(crate) omissions: Vec<Omission>,
}

/// C++ that is left out and that no hook stands for.
#[derive(Debug)]
pub(crate) struct Omission {
    pub(crate) span: Span,
    pub(crate) what: String,
    /// What the author can do about it.
    pub(crate) remedy: String,
    /// Whether IR is read or checked differently for it.
    pub(crate) affects_ir: bool,
}

impl Model<'_> {
    /// Whether a foreign spec has this type or attribute only because it includes the files of another dialect.
    pub(crate) fn is_borrowed(&self, def: &Def) -> bool {
        self.foreign.is_some() && !self[def.dialect].item.is_own()
    }
}

/// Whether every test in `pred` is data.
pub(crate) fn is_recognised(pred: &Pred) -> bool {
    !matches!(pred, Pred::Unknown | Pred::Hook(_)) && pred.children().iter().all(is_recognised)
}

pub(crate) fn is_recognised_on_op(pred: &OpPred) -> bool {
    match *pred {
        OpPred::All(members) | OpPred::Any(members) => members.iter().all(is_recognised_on_op),
        OpPred::Not(inner) => is_recognised_on_op(inner),
        OpPred::TypeOf(_, pred) => is_recognised(pred),
        OpPred::Unknown | OpPred::Hook(_) => false,
        OpPred::Same(..) | OpPred::SameTypeLists(..) | OpPred::Derived(..) => true,
    }
}

/// Passes on what the checks found. It stays an error only if mlir-tblgen refuses it too and no op could be read
/// despite it, and advice on style is dropped.
pub(crate) fn tolerate(found: &Diagnostics, diagnostics: &mut Diagnostics) {
    diagnostics.extend(found.iter().filter(|it| it.is_error()).map(|it| match it.code {
        Code::AmbiguousSegments | Code::VariadicNotLast => it.clone(),
        _ => tolerated(it),
    }));
}

pub(crate) fn tolerated(error: &Diagnostic) -> Diagnostic {
    error.clone().recoded(Code::ForeignMistake).note(format!("in a native spec this is {}", error.code.number()))
}
