//! A declarative rewrite pattern, compiled to a list of steps.

use super::{HookId, Part, Pred};

/// Refers to the result of a step: 0 is the matched op, and `n + 1` is the result of step `n`.
pub type Register = u16;

/// One `Pattern`. Its steps run in order, and it applies if none fails. Those that build come last.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    /// The name of its def or, if that has none, its place, such as `arith/patterns.td:43`.
    pub name: &'static str,
    /// The full name of the op that it matches.
    pub root: &'static str,
    /// The group that it belongs to; empty for canonicalization.
    pub group: &'static str,
    /// Of the patterns that fit an op, the one with the greatest benefit is tried first.
    pub benefit: u32,
    /// How many `either`s there are. The steps run for each way to choose, until one succeeds.
    pub choices: u8,
    /// What to match, test and build.
    pub steps: &'static [Step],
    /// The values that replace the results of the matched op.
    pub replacements: &'static [Register],
}

/// One step of a pattern. Its result is an op, a list of values, an optional attribute, a list of types, or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The values or the attribute in this part of the op.
    Part(Register, Part),
    /// The values of all results of the op.
    Results(Register),
    /// The values of the first of these operand groups of the op, or of the second if the choice with this index swaps.
    Either(Register, u16, u16, u8),
    /// The value at the first position in a list, whose length must be the second number.
    Item(Register, u16, u16),
    /// The op that defines the one value, which must have this full name.
    DefinedBy(Register, &'static str),
    /// The constant that the one value equals.
    Constant(Register),
    /// The type of each value, or of the attribute.
    TypeOf(Register),
    /// The attribute with this MLIR text.
    FixedAttr(&'static str),
    /// The type with this MLIR text.
    FixedType(&'static str),
    /// The values of all these lists.
    Concat(&'static [Register]),
    /// An absent attribute.
    NoAttr,
    /// Fails unless both are equal.
    Same(Register, Register),
    /// Fails unless the type of each value, or the attribute if it is present, satisfies this.
    Satisfies(Register, &'static Pred),
    /// Fails unless there is an attribute or a value; with `false`, unless there is none.
    Present(Register, bool),
    /// Fails if a value is used.
    Unused(Register),
    /// What a Rust function gives; it may fail.
    Call(HookId),
    /// A new op.
    Build(&'static Build),
}

/// An op that a pattern builds.
#[derive(Debug, PartialEq, Eq)]
pub struct Build {
    /// Its full name.
    pub name: &'static str,
    /// The values of each operand group.
    pub operands: &'static [Register],
    /// Each declared attribute.
    pub attrs: &'static [Register],
    /// The matched op of its kind whose regions it gets a copy of.
    pub regions: Option<Register>,
    /// Its result types.
    pub types: ResultTypes,
    /// The ops or values whose locations it fuses; with none, it has that of the matched op.
    pub locations: &'static [Register],
    /// A name for that location; may be empty.
    pub location_name: &'static str,
}

/// Where the result types of a new op come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultTypes {
    /// From its spec or its `InferTypeOpInterface`.
    Inferred,
    /// From these lists of types.
    Given(&'static [Register]),
    /// From the results of the matched op, less this many at the start and at the end.
    Replaced(u16, u16),
}
