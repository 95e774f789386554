//! What is known of a spec that is written for C++.

use std::collections::{BTreeSet, HashSet};

use super::{Def, Model};
use crate::base::source::Span;
use crate::schema::Pred;

/// What the model of a foreign spec has beyond that of any other.
#[derive(Debug, Default)]
pub(crate) struct Foreign {
    /// The keys of the hooks that the author supplies.
    pub(crate) ported: HashSet<String>,
    pub(crate) omissions: Vec<Omission>,
    /// The prelude's predicates within the C++ that is being read, by the names of their records.
    pub(crate) data: std::collections::HashMap<String, DataTest>,
    pub(crate) nearby: Nearby,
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

/// What the C++ around a spec declares.
#[derive(Debug, Default)]
pub(crate) struct Nearby {
    /// The classes of types that have no `TypeDef`.
    pub(crate) classes: Vec<Undeclared>,
    pub(crate) functions: Vec<Function>,
    /// The interfaces that some code gives to a type or an attribute from outside its definition.
    pub(crate) attached: HashSet<String>,
}

/// A function whose one parameter is a type or an attribute.
#[derive(Debug)]
pub(crate) struct Function {
    /// With its namespaces.
    pub(crate) path: String,
    pub(crate) parameter: String,
    /// The class of the parameter.
    pub(crate) class: String,
    /// The statements, in their braces.
    pub(crate) body: String,
}

/// A class of types that only C++ declares.
#[derive(Debug)]
pub(crate) struct Undeclared {
    /// With its namespaces.
    pub(crate) path: String,
    pub(crate) dialect: String,
    /// Holds of its types.
    pub(crate) pred: Pred,
    /// The name that its types, and no others, are written with.
    pub(crate) spelling: Option<&'static str>,
    pub(crate) interfaces: Vec<String>,
    /// The one method that gives a type, if there is only one.
    pub(crate) type_accessor: Option<String>,
}

impl Model<'_> {
    /// Whether a foreign spec has this type or attribute only because it includes the files of another dialect.
    pub(crate) fn is_borrowed(&self, def: &Def) -> bool {
        self.foreign.is_some() && !self[def.dialect].item.is_own()
    }

    /// The dialects whose types and attributes the ops of a foreign spec can be expected to meet.
    pub(crate) fn neighbours(&self) -> BTreeSet<String> {
        let Some(foreign) = &self.foreign else { return BTreeSet::new() };
        let named = self
            .dialects
            .iter()
            .map(|it| it.name.text)
            .chain(foreign.nearby.classes.iter().map(|it| it.dialect.as_str()))
            .map(str::to_owned);
        let classes = self.dialects.iter().flat_map(|it| it.item.record.list("dependentDialects"));
        // A dialect's namespace is its name, but for case.
        named.chain(classes.filter_map(|it| Some(it.as_str()?.rsplit("::").nth(1)?.to_lowercase()))).collect()
    }
}
