//! Finding the methods of an interface at run time.

use std::any::{Any, TypeId};

use opsmith_ods::schema::{self, Rule};

use super::{Hook, Hooks};
use crate::{Ir, Op, VerifyResult};

/// An interface, as one op, type or attribute implements it.
#[derive(Clone, Copy)]
pub struct Implementation {
    /// The interface's name in its spec.
    pub name: &'static str,
    /// A struct of function pointers, whose type identifies the interface.
    pub methods: &'static (dyn Any + Send + Sync),
    /// The interface's verifier, to run before the ops in the op's regions are checked.
    pub verify: Option<fn(Op, &Ir) -> VerifyResult>,
    /// The interface's verifier, to run after them.
    pub verify_regions: Option<fn(Op, &Ir) -> VerifyResult>,
}

/// What an interface is attached to.
#[derive(Clone, Copy)]
pub enum Subject {
    /// An op.
    Op(&'static schema::Op),
    /// A type or attribute.
    Def(&'static schema::Def),
}

/// Says that `T` implements the interface whose dynamic view is `Self`. Only generated code implements it.
pub trait Implements<T> {
    #[doc(hidden)]
    const SUBJECT: Subject;

    #[doc(hidden)]
    const IMPLEMENTATION: Implementation;
}

/// The interfaces of one op, type or attribute.
#[derive(Default)]
pub(crate) struct Interfaces {
    /// Parallel to `implementations`, so that a look-up scans only these.
    ids: Vec<TypeId>,
    implementations: Vec<Implementation>,
    /// How many come from the spec; the rest were attached.
    declared: usize,
}

impl Interfaces {
    pub fn declared(traits: &[schema::Trait], hooks: Hooks) -> Self {
        let mut interfaces = Self::default();
        for listed in traits {
            if let Rule::Interface(id) = listed.rule
                && let Hook::Interface(implementation) = hooks.get(id)
            {
                interfaces.add(*implementation);
            }
        }
        interfaces.declared = interfaces.ids.len();
        interfaces
    }

    pub fn add(&mut self, implementation: Implementation) {
        let id = (implementation.methods as &dyn Any).type_id();
        if !self.ids.contains(&id) {
            self.ids.push(id);
            self.implementations.push(implementation);
        }
    }

    /// The methods of the interface whose table is a `T`.
    #[inline]
    pub fn methods<T: Any>(&self) -> Option<&'static T> {
        let position = self.ids.iter().position(|&id| id == TypeId::of::<T>())?;
        self.implementations[position].methods.downcast_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Implementation> {
        self.implementations.iter()
    }

    pub fn attached(&self) -> &[Implementation] {
        &self.implementations[self.declared..]
    }
}
