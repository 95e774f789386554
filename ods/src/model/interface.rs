//! Interfaces of ops, types and attributes.

use std::collections::BinaryHeap;

use heck::ToSnakeCase;

use super::{Hook, Input, InterfaceId, Item, Model, Parameter, Text};

/// A def of class `OpInterface`, `TypeInterface` or `AttrInterface`. Its Rust name is also its name in queries.
#[derive(Debug)]
pub(crate) struct Interface<'a> {
    pub(crate) item: Item<'a>,
    pub(crate) kind: InterfaceKind,
    /// The direct bases.
    pub(crate) bases: Vec<InterfaceId>,
    pub(crate) methods: Vec<Method<'a>>,
    /// The body of the verifier that every implementing op must pass.
    pub(crate) verify: Option<Text<'a>>,
    /// Whether that runs after the ops in the op's regions are verified.
    pub(crate) verify_with_regions: bool,
    /// `extraClassDeclaration`: items for the `impl` of the dynamic view.
    pub(crate) extra_declarations: Option<Text<'a>>,
    /// `extraSharedClassDeclaration`: methods of both the dynamic view and the Rust trait.
    pub(crate) extra_shared_declarations: Option<Text<'a>>,
    /// `extraTraitClassDeclaration`: provided methods of the Rust trait alone.
    pub(crate) extra_trait_declarations: Option<Text<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InterfaceKind {
    Op,
    Type,
    Attr,
}

impl InterfaceKind {
    /// The class that declares such an interface.
    pub(crate) fn class(self) -> &'static str {
        match self {
            InterfaceKind::Op => "OpInterface",
            InterfaceKind::Type => "TypeInterface",
            InterfaceKind::Attr => "AttrInterface",
        }
    }

    /// The class that lists such an interface and says that its impl is written by hand.
    pub(crate) fn declaring_class(self) -> String {
        format!("Declare{}Methods", self.class())
    }
}

impl Model<'_> {
    /// An interface and all that it derives from, each after its own bases.
    pub(crate) fn interface_with_bases(&self, id: InterfaceId) -> Vec<InterfaceId> {
        // A base always has the lower id.
        let (mut all, mut pending) = (Vec::new(), BinaryHeap::from([id]));
        while let Some(current) = pending.pop() {
            if all.last() != Some(&current) {
                all.push(current);
                pending.extend(&self[current].bases);
            }
        }
        all.reverse();
        all
    }

    /// The name of the interface that `hook` implements, if that is the prelude's and the op leaves it all to defaults.
    pub(crate) fn default_interface(&self, hook: &Hook) -> Option<&str> {
        let Hook::OpInterface(op, id) = *hook else { return None };
        // The methods of a foreign op are C++, and need not do what the defaults do.
        self.foreign.is_none().then_some(())?;
        let (op, name) = (&self[op], self[id].item.rust_name.as_str());
        let listed = op.trait_named(name).filter(|_| self[id].item.input == Input::Prelude)?;
        let is_default = |method: &Method| {
            (method.default.is_some() || method.declared_by(&op.traits).is_some())
                && !op.may_override(listed, &method.rust_name())
        };
        let mut methods = self.interface_with_bases(id).into_iter().flat_map(|id| &self[id].methods);
        (op.declares(name) || methods.all(is_default)).then_some(name)
    }
}

#[derive(Debug)]
pub(crate) struct Method<'a> {
    pub(crate) name: Text<'a>,
    pub(crate) description: &'a str,
    /// Whether it takes no op, type or attribute.
    pub(crate) is_static: bool,
    pub(crate) parameters: Vec<Parameter<'a>>,
    /// None for `""`, `"()"` and `"void"`.
    pub(crate) return_type: Option<Text<'a>>,
    /// The body that every implementation shares and none can override.
    pub(crate) body: Option<Text<'a>>,
    /// The body of an implementation that does not give its own.
    pub(crate) default: Option<Text<'a>>,
}

impl Method<'_> {
    /// The function of the runtime that gives this method of the prelude's, if a trait among `traits` declares it.
    pub(crate) fn declared_by(&self, traits: &[super::Trait]) -> Option<&'static str> {
        let (name, function) = match self.name.text {
            "areCastCompatible" => ("CastsIf", "casts_if"),
            "getSpeculatability" => ("SpeculatableIf", "speculatable_if"),
            _ => return None,
        };
        traits.iter().any(|it| it.name == name).then_some(function)
    }

    pub(crate) fn rust_name(&self) -> String {
        method_rust_name(self.name.text)
    }
}

/// A method's name in snake case and without a leading `get`, so that `getLoopRegions` is `loop_regions`.
pub(crate) fn method_rust_name(name: &str) -> String {
    let name = name.to_snake_case();
    match name.strip_prefix("get_") {
        Some(rest) if rest.starts_with(|c: char| c.is_ascii_alphabetic()) => rest.to_owned(),
        _ => name,
    }
}
