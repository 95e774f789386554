//! The meaning of the C++ in a spec that was written for it, as the model's data.
//!
//! Whatever has no such meaning becomes a hook, which is missing until the author lists it as ported, or else an
//! omission. This folder is asked about fragments, and must not know how records become ops.

mod classes;
mod condition;
mod cpp;
mod library;
pub(crate) mod literal;
mod porting;
mod recognise;
mod sizes;
mod term;
#[cfg(test)]
mod tests;

pub(crate) use classes::{Class, is_in_namespace};
pub(crate) use condition::condition;
pub(crate) use porting::{check_ported, syntax_key};
pub(crate) use recognise::{built_type, op_pred, pred};

use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::schema::{OpPred, Pred};

/// Whether every test in `pred` is data that always gives an answer.
pub(crate) fn is_recognised(pred: &Pred) -> bool {
    !matches!(pred, Pred::Unknown | Pred::Hook(_) | Pred::Bracketed(_)) && pred.children().iter().all(is_recognised)
}

pub(crate) fn is_recognised_on_op(pred: &OpPred) -> bool {
    match *pred {
        OpPred::All(members) | OpPred::Any(members) => members.iter().all(is_recognised_on_op),
        OpPred::Not(inner) => is_recognised_on_op(inner),
        OpPred::TypeOf(_, pred) | OpPred::AttrIs(_, pred) => is_recognised(pred),
        OpPred::Unknown | OpPred::Hook(_) => false,
        OpPred::Same(..)
        | OpPred::SameTypeLists(..)
        | OpPred::Derived(..)
        | OpPred::Compare(..)
        | OpPred::HasBlock(_) => true,
    }
}

/// Reports what the checks found in a foreign spec. A mistake stays an error only if mlir-tblgen refuses it too and it
/// leaves no usable op. Advice on style is dropped.
pub(crate) fn tolerate(found: &Diagnostics, diagnostics: &mut Diagnostics) {
    diagnostics.extend(found.iter().filter(|it| it.is_error()).map(|it| match it.code {
        Code::AmbiguousSegments | Code::VariadicNotLast => it.clone(),
        _ => tolerated(it),
    }));
}

pub(crate) fn tolerated(error: &Diagnostic) -> Diagnostic {
    error.clone().recoded(Code::ForeignMistake).note(format!("in a native spec this is {}", error.code.number()))
}
