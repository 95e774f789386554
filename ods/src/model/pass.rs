//! Passes, with their options and statistics.

use super::{EnumId, InterfaceId, Item, Text};

/// A transformation that an author writes, and the command line names.
#[derive(Debug)]
pub(crate) struct Pass<'a> {
    pub(crate) item: Item<'a>,
    /// The flag, without its dashes.
    pub(crate) name: Text<'a>,
    /// The name of the def, as a dump of the IR shows it.
    pub(crate) title: String,
    pub(crate) anchor: Anchor<'a>,
    pub(crate) options: Vec<PassOption<'a>>,
    pub(crate) statistics: Vec<Statistic<'a>>,
}

/// The ops that a pass can run on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Anchor<'a> {
    Any,
    /// The full name of an op, and how the spec names it.
    Op(&'static str, Text<'a>),
    Interface(InterfaceId),
    /// The C++ class that a foreign spec names.
    Cpp(&'a str),
}

#[derive(Debug)]
pub(crate) struct PassOption<'a> {
    pub(crate) field: Text<'a>,
    pub(crate) name: Text<'a>,
    pub(crate) description: &'a str,
    /// For a list, the type of an element.
    pub(crate) ty: OptionType<'a>,
    pub(crate) is_list: bool,
    /// As it is written on the command line; in a foreign spec, as C++.
    pub(crate) default: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OptionType<'a> {
    Bool,
    /// The name of a primitive type of Rust.
    Number(&'static str),
    String,
    Enum(EnumId),
    /// The type that a foreign spec names.
    Cpp(&'a str),
}

#[derive(Debug)]
pub(crate) struct Statistic<'a> {
    pub(crate) constant: Text<'a>,
    pub(crate) name: Text<'a>,
    pub(crate) description: &'a str,
}
