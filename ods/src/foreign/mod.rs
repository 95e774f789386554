//! Specs that were written for C++.
//!
//! The model's reader asks this module what their C++ means. Whatever has no meaning as data becomes a hook, which is
//! missing until the author lists it as ported, or else an [`Omission`]. From the model on, they go the way of any spec.

mod classes;
mod condition;
mod cpp;
mod glossary;
mod library;
pub(crate) mod literal;
mod nearby;
mod porting;
mod recognise;
pub(crate) mod report;
mod sizes;
mod term;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashSet};

pub(crate) use classes::{Class, is_in_namespace};
pub(crate) use condition::condition;
pub(crate) use nearby::{Nearby, with_companions};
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
    pub(crate) nearby: Nearby,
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

    /// The dialects whose types and attributes the ops of a foreign spec can be expected to meet.
    pub(crate) fn neighbours(&self) -> BTreeSet<String> {
        let Some(foreign) = &self.foreign else { return BTreeSet::new() };
        let named = self.dialects.iter().map(|it| it.name.text).chain(foreign.nearby.dialects()).map(str::to_owned);
        let classes = self.dialects.iter().flat_map(|it| it.item.record.list("dependentDialects"));
        // A dialect's namespace is its name, but for case.
        named.chain(classes.filter_map(|it| Some(it.as_str()?.rsplit("::").nth(1)?.to_lowercase()))).collect()
    }
}

/// Whether every test in `pred` is data that always gives an answer.
pub(crate) fn is_recognised(pred: &Pred) -> bool {
    !matches!(pred, Pred::Unknown | Pred::Hook(_) | Pred::Bracketed(_)) && pred.children().iter().all(is_recognised)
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
