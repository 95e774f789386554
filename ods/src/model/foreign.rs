//! What is known of a spec that is written for C++.

use std::collections::HashSet;

use super::{Def, Model, Subject};
use crate::base::source::Span;
use crate::order;
use crate::schema::Pred;

/// What the model of a foreign spec has beyond that of any other.
#[derive(Debug, Default)]
pub(crate) struct Foreign {
    /// The keys of the hooks that the author supplies.
    pub(crate) ported: HashSet<String>,
    pub(crate) omissions: Vec<Omission>,
    /// The prelude's predicates within the C++ that is being read, by the names of their records.
    pub(crate) data: std::collections::HashMap<String, DataTest>,
    pub(crate) meanings: Vec<Meaning>,
}

/// What a predicate of the prelude means.
#[derive(Clone, Copy, Debug)]
pub(crate) enum DataTest {
    /// When it is applied to a type, and to an attribute.
    Of {
        ty: Pred,
        attr: Pred,
    },
    OfOp(crate::schema::OpPred),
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

/// What a port says of a function or a class.
#[derive(Debug)]
pub(crate) struct Meaning {
    /// With any of its namespaces.
    pub(crate) path: String,
    pub(crate) is_class: bool,
    pub(crate) subject: Subject,
    /// Holds where the function is true, or of the instances of the class.
    pub(crate) pred: Pred,
}

impl Model<'_> {
    /// The meaning that a port gives to the function or the class that C++ names by `path`. Either path may leave out
    /// namespaces that the other begins with.
    pub(crate) fn meaning(&self, path: &str, is_class: bool, subject: Subject) -> Option<Pred> {
        let is_named = |it: &Meaning| it.path.rsplit("::").zip(path.rsplit("::")).all(|(a, b)| a == b);
        let meanings = self.foreign.iter().flat_map(|foreign| &foreign.meanings);
        meanings.rev().find(|it| (it.is_class, it.subject) == (is_class, subject) && is_named(it)).map(|it| it.pred)
    }

    /// Whether a foreign spec has this type or attribute only because it includes the files of another dialect.
    pub(crate) fn is_borrowed(&self, def: &Def) -> bool {
        self.foreign.is_some() && !self[def.dialect].item.is_own()
    }

    /// The dialects whose types and attributes the ops of a foreign spec can be expected to meet.
    pub(crate) fn neighbours(&self) -> Vec<String> {
        let Some(foreign) = &self.foreign else { return Vec::new() };
        let mut named: Vec<&str> = self.dialects.iter().map(|it| it.name.text).collect();
        let mut preds: Vec<&Pred> = foreign.meanings.iter().map(|it| &it.pred).collect();
        while let Some(pred) = preds.pop() {
            preds.extend(pred.children());
            named.extend(if let Pred::Spelled(name) = pred { name.split('.').next() } else { None });
        }
        let named = named.into_iter().map(str::to_owned);
        let classes = self.dialects.iter().flat_map(|it| it.item.record.list("dependentDialects"));
        // A dialect's namespace is its name, but for case.
        let mut all = Vec::from_iter(named);
        all.extend(classes.filter_map(|it| Some(it.as_str()?.rsplit("::").nth(1)?.to_lowercase())));
        order::sort(&mut all);
        all.dedup();
        all
    }
}
