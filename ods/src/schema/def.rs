//! The description of enums, and of the types and attributes that a dialect defines.

use super::{Constraint, HookId, Syntax, Trait};

/// A `TypeDef` or an `AttrDef`.
#[derive(Debug)]
pub struct Def {
    /// The dialect's name, a dot and the mnemonic; without a mnemonic, the Rust type's name stands in for it.
    pub name: &'static str,
    /// Whether it has a mnemonic. Without one, it has only the generic form.
    pub has_mnemonic: bool,
    /// Whether this repeats a definition of another dialect. It stands for that one, wherever that is registered.
    pub is_borrowed: bool,
    /// Whether each value is printed once, as an alias that is named after the mnemonic.
    pub has_alias: bool,
    /// The parameters, in the order in which they are stored.
    pub params: &'static [Param],
    /// Whether the attribute has a type that is written only after a colon.
    pub has_self_type: bool,
    /// The parameter that is the attribute's type. A self type without one is kept as it is written.
    pub type_param: Option<u16>,
    /// What follows the mnemonic.
    pub syntax: Syntax,
    /// Its traits and interfaces.
    pub traits: &'static [Trait],
    /// Checks the parameters beyond their constraints.
    pub verify: Option<HookId>,
}

/// A parameter of a type or attribute.
#[derive(Debug)]
pub struct Param {
    /// The name in the spec.
    pub name: &'static str,
    /// What it holds.
    pub kind: ParamKind,
    /// Whether it may be absent.
    pub optional: bool,
    /// The value when the text leaves it out, written as the text would write it.
    pub default: Option<&'static str>,
}

/// What a parameter holds.
#[derive(Clone, Copy, Debug)]
pub enum ParamKind {
    /// `true` or `false`.
    Bool,
    /// An integer that fits the Rust type of this many bits.
    Int {
        /// The width, at most 64.
        bits: u8,
        /// Whether it may be negative.
        signed: bool,
    },
    /// A float.
    Float {
        /// The width, 32 or 64.
        bits: u8,
    },
    /// A string.
    Str,
    /// A value of an enum.
    Enum(&'static Enum),
    /// A type that satisfies the constraint.
    Type(&'static Constraint),
    /// An attribute that satisfies the constraint.
    Attr(&'static Constraint),
    /// Any number of these.
    List(&'static ParamKind),
}

/// An integer enum or a bit enum.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Enum {
    /// The name that messages give its type.
    pub name: &'static str,
    /// The words that messages use for it.
    pub summary: &'static str,
    /// The width of the integer that holds a value.
    pub bits: u8,
    /// The cases, in the order of the spec. Those of a bit enum include its empty case and its groups.
    pub cases: &'static [EnumCase],
    /// How cases combine, if this is a bit enum.
    pub flags: Option<Flags>,
}

/// A named value of an enum.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct EnumCase {
    /// How the text form writes it.
    pub keyword: &'static str,
    /// Its value; for a bit enum, its mask.
    pub value: u64,
}

/// How the cases of a bit enum are written together.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Flags {
    /// What is printed between two cases: `|` or `,`, with any spaces.
    pub separator: &'static str,
    /// Whether a group's keyword is printed in place of its members'.
    pub print_groups: bool,
}

impl Enum {
    /// Whether `value` is one of the cases or, for a bit enum, a union of them.
    pub fn allows(&self, value: u64) -> bool {
        match self.flags {
            Some(_) => value & !self.cases.iter().fold(0, |all, case| all | case.value) == 0,
            None => self.cases.iter().any(|case| case.value == value),
        }
    }
}
