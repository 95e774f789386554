//! Which dialects an [`Ir`](crate::Ir) knows.

use std::fmt;

use opsmith_ods::order;
use opsmith_ods::schema;

use crate::context::Context;
use crate::dialect::{Catalog, Hook, Hooks, Implementation, Implements, Subject, Trait};

/// A set of dialects, from which an [`Ir`](crate::Ir) is made. Each generated `register` function adds to it.
#[derive(Clone)]
pub struct Registry {
    specs: Vec<(&'static schema::Spec, Hooks)>,
    attached: Vec<(Subject, Implementation)>,
    /// The interfaces that come with a trait.
    implied: Vec<(Trait, Implementation)>,
    /// Sorted by name.
    #[cfg(feature = "passes")]
    pub(crate) passes: Vec<crate::forward::RegisteredPass>,
    #[cfg(feature = "eval")]
    pub(crate) evaluators: crate::forward::Evaluators,
    /// The names and texts of the files of each compiled spec.
    #[cfg(any(test, feature = "load"))]
    pub(crate) spec_files: Vec<&'static [(&'static str, &'static str)]>,
}

impl Registry {
    pub(crate) fn without_dialects(implied: Vec<(Trait, Implementation)>) -> Self {
        Self {
            specs: Vec::new(),
            attached: Vec::new(),
            implied,
            #[cfg(feature = "passes")]
            passes: Vec::new(),
            #[cfg(feature = "eval")]
            evaluators: Default::default(),
            #[cfg(any(test, feature = "load"))]
            spec_files: Vec::new(),
        }
    }

    /// The names of the dialects, sorted.
    pub fn dialects(&self) -> Vec<&'static str> {
        let mut names: Vec<_> =
            self.specs.iter().flat_map(|(spec, _)| spec.dialects).map(|dialect| dialect.name).collect();
        order::sort(&mut names);
        names.dedup();
        names
    }

    /// Gives an interface to an op, type or attribute whose own spec does not list it, as in
    /// `registry.attach::<DynCost, arith::AddIOp>()`, and with it those that the interface derives from. Its impl needs
    /// one of [`HasInterface`](crate::HasInterface) beside it.
    pub fn attach<Interface: Implements<T>, T>(&mut self) {
        self.attached.push((Interface::SUBJECT, Interface::IMPLEMENTATION));
    }

    /// Adds a spec. Returns `Ok(false)` if this very spec was added before.
    pub(crate) fn add(&mut self, spec: &'static schema::Spec, hooks: &'static [Hook]) -> Result<bool, NameTaken> {
        if self.specs.iter().any(|&(known, _)| std::ptr::eq(known, spec)) {
            return Ok(false);
        }
        // C++ spreads a dialect over several specs, which repeat what they share. The first definition stands.
        let may_repeat = spec.dialects.iter().any(|dialect| dialect.is_foreign);
        for (known, _) in self.specs.iter().filter(|_| !may_repeat) {
            if let Some(clash) = first_clash(known, spec) {
                return Err(clash);
            }
        }
        self.specs.push((spec, Hooks(hooks)));
        Ok(true)
    }

    /// How many ops of `spec` have the name of one that is registered.
    #[cfg(any(test, feature = "load"))]
    pub(crate) fn repeated_ops(&self, spec: &schema::Spec) -> usize {
        let known: hashbrown::HashSet<_> = self.specs.iter().flat_map(|(it, _)| it.ops).map(|op| op.name).collect();
        spec.ops.iter().filter(|op| known.contains(op.name)).count()
    }

    /// A new context that knows these dialects.
    pub(crate) fn context(&self) -> Context {
        let mut cx = Context::new();
        cx.catalog = Catalog::new(&self.specs, &self.attached, &self.implied);
        #[cfg(feature = "eval")]
        cx.catalog.evaluators.clone_from(&self.evaluators);
        for (spec, _) in &self.specs {
            cx.open_dialects.extend(spec.dialects.iter().flat_map(|dialect| dialect.neighbours));
            let is_element = |def: &&schema::Def| def.traits.iter().any(|it| it.name == "VectorElementTypeInterface");
            cx.vector_elements.extend(spec.types.iter().filter(is_element).filter_map(|def| cx.catalog.def_of(def)));
        }
        cx
    }
}

fn first_clash(known: &schema::Spec, new: &schema::Spec) -> Option<NameTaken> {
    fn shared<T>(noun: &'static str, known: &[T], new: &[T], name: fn(&T) -> &'static str) -> Option<NameTaken> {
        let name = new.iter().map(name).find(|&wanted| known.iter().any(|item| name(item) == wanted))?;
        Some(NameTaken { noun, name })
    }
    let shared_def = |noun, known: &'static [schema::Def], new: &'static [schema::Def]| {
        let real = |defs: &'static [schema::Def]| defs.iter().filter(|def| !def.is_borrowed).collect::<Vec<_>>();
        shared(noun, &real(known), &real(new), |def| def.name)
    };
    // Names can clash only within one dialect, so they are compared only if the spec adds to a dialect of another.
    let extends_another = |spec: &schema::Spec| {
        let mut names =
            spec.ops.iter().map(|op| op.name).chain(spec.types.iter().chain(spec.attrs).map(|def| def.name));
        names.any(|name| spec.dialects.iter().all(|dialect| dialect.name != dialect_of(name)))
    };
    shared("dialect", known.dialects, new.dialects, |dialect| dialect.name).or_else(|| {
        extends_another(new).then(|| {
            shared("op", known.ops, new.ops, |op| op.name)
                .or_else(|| shared_def("type", known.types, new.types))
                .or_else(|| shared_def("attribute", known.attrs, new.attrs))
        })?
    })
}

/// The part of a full name before its first dot.
pub(crate) fn dialect_of(name: &str) -> &str {
    &name[..name.bytes().position(|byte| byte == b'.').unwrap_or(name.len())]
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Registry").field(&self.dialects()).finish()
    }
}

/// Two specs declare one name.
#[derive(Debug)]
pub(crate) struct NameTaken {
    pub noun: &'static str,
    pub name: &'static str,
}

impl fmt::Display for NameTaken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "another {} named '{}' is already registered", self.noun, self.name)
    }
}
