//! What each [`HookId`] of a spec stands for.

use super::{DefId, DialectId, InterfaceId, OpId, Text};
use crate::schema::{Argument, HookId};

/// A piece of Rust that the schema refers to by its index.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Hook<'a> {
    /// `RustPred`: the path of a function that tests a type, an attribute, a region or an op.
    Pred(Subject, Text<'a>),
    /// The transformer of a `TypesMatchWith`: an expression in which `$_self` is a type.
    Transform(Text<'a>),
    /// `RustTrait`: the path of a function that verifies an op, a type or an attribute.
    TraitVerifier(Subject, Text<'a>),
    /// C++ in a foreign spec, described by `what`. A function called `name` may stand in for it.
    Cpp {
        role: CppRole,
        name: &'static str,
        what: &'static str,
        span: crate::base::source::Span,
    },
    /// `hasVerifier`, or the inline `verifier`.
    OpVerifier(OpId),
    OpRegionVerifier(OpId),
    OpFold(OpId),
    /// `hasCanonicalizer`, `hasCanonicalizeMethod` or both.
    OpCanonicalize(OpId),
    /// `hasCustomAssemblyFormat`.
    OpSyntax(OpId),
    OpInterface(OpId, InterfaceId),
    /// `genVerifyDecl`.
    DefVerifier(DefId),
    DefSyntax(DefId),
    DefInterface(DefId, InterfaceId),
    MaterializeConstant(DialectId),
    Inliner(DialectId),
    VerifyOpAttr(DialectId),
    Bytecode(DialectId),
    /// The Rust that a pattern calls, by its index among the model's `natives`.
    Native(usize),
    /// `custom<Name>(...)` in an assembly format.
    Directive {
        owner: DirectiveOwner,
        name: &'static str,
        arguments: &'static [Argument],
    },
}

/// What a piece of C++ does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CppRole {
    Pred(Subject),
    Transform,
    /// It verifies an op that has some trait or interface.
    OpTrait,
}

/// Whose format a `custom` directive is in.
#[derive(Clone, Copy, Debug)]
pub(crate) enum DirectiveOwner {
    Op(OpId),
    Def(DefId),
}

/// What a predicate or a verifier is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Type,
    Attr,
    Region,
    Op,
}

impl Subject {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Subject::Type => "a type",
            Subject::Attr => "an attribute",
            Subject::Region => "a region",
            Subject::Op => "an op",
        }
    }
}

/// The table of a spec's hooks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hooks<'a>(Vec<Hook<'a>>);

impl<'a> Hooks<'a> {
    pub(crate) fn add(&mut self, hook: Hook<'a>) -> HookId {
        self.0.push(hook);
        HookId(self.0.len() as u32 - 1)
    }

    pub(crate) fn find_last(&self, is_wanted: impl Fn(&Hook) -> bool) -> Option<HookId> {
        self.0.iter().rposition(is_wanted).map(|index| HookId(index as u32))
    }

    /// The hooks in the order of their ids.
    pub(crate) fn iter(&self) -> std::slice::Iter<'_, Hook<'a>> {
        self.0.iter()
    }
}
