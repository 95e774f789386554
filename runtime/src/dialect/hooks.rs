//! The functions that a schema refers to by index.

use opsmith_ods::schema::HookId;

use super::Implementation;
use crate::context::{Attr, Context, InvalidParameters, Param, Type, VerifyResult};
use crate::forward::*;

/// One entry of the table that is generated beside a schema.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Hook {
    /// A hook that a foreign spec asks for and the author has not supplied.
    Missing,
    /// A verifier of an op, or a trait written in Rust.
    Verify(fn(Op, &Ir) -> VerifyResult),
    /// A predicate on an op.
    OpPred(fn(Op, &Ir) -> bool),
    /// A predicate on a type.
    TypePred(fn(Type, &Context) -> bool),
    /// A predicate on an attribute.
    AttrPred(fn(Attr, &Context) -> bool),
    /// A predicate on a region.
    RegionPred(fn(Region, &Ir) -> bool),
    /// A function from a type to a type, which gives `None` where it does not apply.
    Transform(fn(Type, &Context) -> Option<Type>),
    /// A verifier of a type's parameters.
    VerifyType(fn(Type, &Context) -> Result<(), InvalidParameters>),
    /// A verifier of an attribute's parameters.
    VerifyAttr(fn(Attr, &Context) -> Result<(), InvalidParameters>),
    /// The hand-written custom form of an op.
    OpSyntax {
        /// Reads what follows the op's name.
        parse: fn(&mut OpParser<'_>, &mut OpState) -> ParseResult,
        /// Writes it.
        print: fn(Op, &mut OpPrinter<'_>),
        /// Whether this op can be written so.
        fits: fn(Op, &Ir) -> bool,
    },
    /// A `custom` directive in the format of an op.
    OpDirective {
        /// Calls the author's parser, and keeps what it returns.
        parse: for<'a> fn(&mut OpParser<'a>, &mut Parsed<'a, '_>) -> ParseResult,
        /// Calls the author's printer.
        print: fn(&mut OpPrinter<'_>, Op),
    },
    /// A `custom` directive in the format of a type or attribute.
    DefDirective {
        /// Calls the author's parser, and keeps what it returns.
        parse: fn(&mut Parser<'_>, &mut [Param]) -> ParseResult,
        /// Calls the author's printer.
        print: fn(&mut Printer<'_>, &[Param]),
    },
    /// The hand-written syntax of a type.
    TypeSyntax {
        /// Reads what follows the mnemonic.
        parse: fn(&mut Parser<'_>) -> ParseResult<Type>,
        /// Writes it.
        print: fn(Type, &mut Printer<'_>),
    },
    /// The hand-written syntax of an attribute.
    AttrSyntax {
        /// Reads what follows the mnemonic, given the attribute's type if that is known.
        parse: fn(&mut Parser<'_>, Option<Type>) -> ParseResult<Attr>,
        /// Writes it.
        print: fn(Attr, &mut Printer<'_>),
    },
    /// A folder.
    Fold(fn(Op, &mut Folder<'_>) -> Option<Folded>),
    /// A source of canonicalization patterns.
    Patterns(fn(&mut Patterns)),
    /// The Rust in a declarative pattern.
    Native(fn(&mut Builder<'_>, &Bound) -> Option<Held>),
    /// A dialect's maker of constants.
    MaterializeConstant(fn(&mut Builder<'_>, Attr, Type) -> Option<Op>),
    /// A dialect's rules for the inliner.
    Inliner(&'static dyn Inline),
    /// A dialect's verifier of its attributes on any op.
    VerifyOpAttr(fn(&Ir, Op, &str, Attr) -> VerifyResult),
    /// A dialect's part in reading and writing bytecode.
    #[cfg(feature = "bytecode")]
    Bytecode(&'static dyn BytecodeHooks),
    /// An interface, as one op, type or attribute implements it.
    Interface(Implementation),
}

/// The hooks of one spec. One that was loaded without compiling has only the interfaces that need no Rust.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hooks(pub &'static [Hook]);

impl Hooks {
    #[inline]
    pub fn get(self, id: impl Into<Option<HookId>>) -> &'static Hook {
        id.into().and_then(|id| self.0.get(id.0 as usize)).unwrap_or(&Hook::Missing)
    }
}
