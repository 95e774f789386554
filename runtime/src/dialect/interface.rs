//! Finding the methods of an interface at run time.

use std::any::{Any, TypeId};
use std::hash::{Hash, Hasher};

use opsmith_ods::schema::{self, Rule};

use super::{Hook, Hooks, OpKind};
use crate::context::VerifyResult;
use crate::forward::{Ir, Op};

/// An interface, as one op, type or attribute implements it.
#[derive(Clone, Copy)]
pub struct Implementation {
    /// The interface's name in its spec.
    pub name: &'static str,
    /// A struct of function pointers, whose type identifies the interface.
    pub methods: &'static (dyn Any + Send + Sync),
    /// The same op's implementations of all interfaces that this one derives from.
    pub bases: &'static [Implementation],
    /// The interface's verifier, to run before the ops in the op's regions are checked.
    pub verify: Option<fn(Op, &Ir) -> VerifyResult>,
    /// The interface's verifier, to run after them.
    pub verify_regions: Option<fn(Op, &Ir) -> VerifyResult>,
}

/// Whom a static method of an op interface is asked about. One table of methods serves all loaded ops.
#[derive(Clone, Copy)]
pub enum Asked {
    /// The kind of this op.
    Op(Op),
    /// This kind.
    Kind(OpKind),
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

/// Says that an op, a type or an attribute has the interface whose dynamic view is `View`, so that its impl is used.
///
/// It is generated for each interface that a spec lists. Write it only beside an impl that you give to
/// [`Registry::attach`](crate::Registry::attach).
#[diagnostic::on_unimplemented(
    message = "nothing would call this impl: the spec of `{Self}` does not ask for the interface",
    label = "not asked for",
    note = "list the interface in the spec as `DeclareOpInterfaceMethods<…>`, and for a foreign spec in `ported`",
    note = "or write `impl opsmith::HasInterface<{View}> for {Self} {{}}` and call `registry.attach::<{View}, {Self}>()`"
)]
pub trait HasInterface<View> {}

/// The interfaces of one op, type or attribute.
#[derive(Default)]
pub(crate) struct Interfaces {
    /// Parallel to `implementations`, so that a look-up scans only these.
    ids: Vec<TypeId>,
    implementations: Vec<Implementation>,
    /// How many come from the spec; the rest were attached.
    declared: usize,
    /// The [`bit`] of each of `ids`, which answers most look-ups of an interface that is not there.
    bits: u64,
}

/// One of 64 bits. For a known type it is worked out at compile time.
#[cfg_attr(not(debug_assertions), inline(always))]
fn bit(id: TypeId) -> u64 {
    struct Word(u64);

    impl Hasher for Word {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn write(&mut self, bytes: &[u8]) {
            self.0 = bytes.first().copied().map_or(0, u64::from);
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn finish(&self) -> u64 {
            self.0
        }
    }

    let mut word = Word(0);
    id.hash(&mut word);
    1 << (word.finish() % 64)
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

    /// Attaches interfaces, each after its bases.
    pub fn extend(&mut self, implementations: impl IntoIterator<Item = Implementation>) {
        for implementation in implementations {
            implementation.bases.iter().rev().chain([&implementation]).for_each(|&it| self.add(it));
        }
    }

    fn add(&mut self, implementation: Implementation) {
        let id = (implementation.methods as &dyn Any).type_id();
        if !self.ids.contains(&id) {
            self.ids.push(id);
            self.bits |= bit(id);
            self.implementations.push(implementation);
        }
    }

    /// The methods of the interface whose table is a `T`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn methods<T: Any>(&self) -> Option<&'static T> {
        if self.bits & bit(TypeId::of::<T>()) == 0 { None } else { self.find() }
    }

    #[inline(never)]
    fn find<T: Any>(&self) -> Option<&'static T> {
        let position = self.ids.iter().position(|&id| id == TypeId::of::<T>())?;
        self.implementations[position].methods.downcast_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Implementation> {
        self.implementations.iter()
    }

    #[inline]
    pub fn attached(&self) -> &[Implementation] {
        &self.implementations[self.declared..]
    }
}
