//! Enums, and the types and attributes that a dialect defines.

use super::{DialectId, EnumId, Item, Members, Name, ParamRepr, Text, Trait};
use crate::base::source::Span;
use crate::schema::{self, ParamKind};

/// A def of class `TypeDef` or `AttrDef`.
#[derive(Debug)]
pub(crate) struct Def<'a> {
    pub(crate) item: Item<'a>,
    pub(crate) kind: DefKind,
    pub(crate) dialect: DialectId,
    pub(crate) mnemonic: Option<Text<'a>>,
    /// As [`schema::Def::name`].
    pub(crate) name: &'static str,
    /// The parameters. An `AttributeSelfTypeParameter` comes last.
    pub(crate) params: Vec<Param<'a>>,
    /// As [`schema::Def::has_self_type`].
    pub(crate) has_self_type: bool,
    /// As [`schema::Def::type_param`].
    pub(crate) type_param: Option<u16>,
    /// The enum that is the one parameter of an `EnumAttr`.
    pub(crate) wrapped_enum: Option<EnumId>,
    pub(crate) traits: Vec<Trait<'a>>,
    pub(crate) members: Members<'a>,
    /// Where `genVerifyDecl` is set.
    pub(crate) has_verifier: Option<Span>,
    /// Whether its syntax is C++, so that its one parameter is the text that follows its mnemonic.
    pub(crate) is_verbatim: bool,
}

impl Def<'_> {
    /// The parameter that is written after a colon, and so has no place in the format.
    pub(crate) fn self_type(&self) -> Option<u16> {
        self.type_param.filter(|_| self.has_self_type)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DefKind {
    Type,
    Attr,
}

#[derive(Debug)]
pub(crate) struct Param<'a> {
    pub(crate) name: Name<'a>,
    /// The mention of what it holds.
    pub(crate) span: Span,
    pub(crate) summary: &'a str,
    pub(crate) kind: ParamKind,
    pub(crate) repr: ParamRepr,
    /// Whether it may be absent. An optional list is not: it has the default `""`, no elements.
    pub(crate) optional: bool,
    /// The default as the text form writes it, and where the spec gives it.
    pub(crate) default: Option<(&'static str, Span)>,
    /// Whether it is a list that formats write in square brackets.
    pub(crate) is_bracketed: bool,
}

/// A def of class `EnumInfo`.
#[derive(Debug)]
pub(crate) struct Enum<'a> {
    pub(crate) item: Item<'a>,
    /// The width, the keywords and the values.
    pub(crate) schema: &'static schema::Enum,
    /// One for each of the schema's cases.
    pub(crate) cases: Vec<EnumCase<'a>>,
    /// Whether other crates must expect further cases.
    pub(crate) is_non_exhaustive: bool,
}

#[derive(Debug)]
pub(crate) struct EnumCase<'a> {
    /// The name of the variant or constant, before casing.
    pub(crate) symbol: Text<'a>,
    pub(crate) keyword: Text<'a>,
    /// As it was written, which need not fit the enum's width.
    pub(crate) value: i64,
    /// The mention of the case in the enum's list.
    pub(crate) span: Span,
    /// Whether it is declared as a union of other cases.
    pub(crate) is_group: bool,
}
