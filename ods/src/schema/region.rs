//! What an op's regions take and hand back, and how control goes through them.

use super::{MessagePiece, Part, Quantity, Transform};

/// The arguments of a region, and the op that leaves it.
#[derive(Debug)]
pub struct Body {
    /// The arguments of the entry block, if there is one.
    pub arguments: &'static [ArgumentGroup],
    /// The messages for arguments that are not these.
    pub wrong_arguments: ListMessages,
    /// The full name of the op that leaves the region.
    pub terminator: Option<&'static str>,
    /// The message for a block that ends with another op; empty for a derived one.
    pub wrong_terminator: &'static [MessagePiece],
    /// The types of that op's operands.
    pub yields: &'static [TypeList],
    /// The messages for operands that are not these.
    pub wrong_yields: ListMessages,
}

/// Named arguments of a region.
#[derive(Debug)]
pub struct ArgumentGroup {
    /// The name in the spec.
    pub name: &'static str,
    /// Their types.
    pub types: TypeList,
    /// Whether there is always exactly one.
    pub is_single: bool,
    /// Whether a loop carries values in them, which start as the operands that they are like.
    pub is_carried: bool,
}

/// Some types, in terms of an op's parts.
#[derive(Clone, Copy, Debug)]
pub enum TypeList {
    /// This type, given as MLIR text.
    One(&'static str),
    /// This type, so many times.
    Repeated(&'static str, &'static Quantity),
    /// The type of each value of an operand or result, after each transform in turn.
    Like(Part, &'static [Transform]),
    /// The inputs of the function type that an operand has or an attribute holds.
    Inputs(Part),
    /// The results of such a type.
    Results(Part),
    /// Any number of any types. No list comes after it.
    Any,
}

/// The messages for a list of types that is not the expected one. An empty one is derived.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListMessages {
    /// For a wrong length.
    pub count: &'static [MessagePiece],
    /// For a wrong entry.
    pub ty: &'static [MessagePiece],
    /// Whether the latter does without the op's name at its start.
    pub is_plain: bool,
}

/// Where control may go within an op.
#[derive(Debug)]
pub struct Flow {
    /// Where it may go first.
    pub start: &'static [Target],
    /// The operand that chooses between the two targets of `start`: the first if it is true.
    pub condition: Option<u16>,
    /// The operand group that is handed on at the start.
    pub passed: Option<u16>,
    /// The result group that receives values at the exit.
    pub results: Option<u16>,
    /// One for each group of regions.
    pub regions: &'static [RegionFlow],
}

/// How control enters and leaves a region.
#[derive(Debug)]
pub struct RegionFlow {
    /// The group of its arguments that receives values.
    pub receiver: Option<u16>,
    /// Where control may go at its end.
    pub next: &'static [Target],
}

/// Where control goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Out of the op.
    Exit,
    /// Into a region of the group with this index.
    Region(u16),
}

/// The induction variables of a loop, and their ranges.
#[derive(Debug)]
pub struct Counting {
    /// The region whose arguments they are.
    pub region: u16,
    /// Their group among those.
    pub counters: u16,
    /// The lower bounds, the upper bounds and the steps, where they are declared.
    pub range: &'static [Option<Limit>],
    /// The slot of the unit attribute that makes the comparison unsigned.
    pub unsigned: Option<u16>,
}

/// Where a loop keeps a bound or a step.
#[derive(Clone, Copy, Debug)]
pub enum Limit {
    /// In a group of operands, or in an attribute that is an integer or an array of them.
    Part(Part),
    /// In a list of constants and values, or in an affine map with one result.
    Composite(&'static Composite),
}

/// An argument that is stored as a group of operands and an attribute.
#[derive(Debug)]
pub struct Composite {
    /// The name in the spec.
    pub name: &'static str,
    /// What it is.
    pub kind: CompositeKind,
    /// The index of the group of operands.
    pub operands: u16,
    /// The slot of the attribute.
    pub slot: u16,
    /// Which values the operands may be.
    pub inputs: InputRule,
    /// The message for a wrong number of operands; empty for a derived one.
    pub wrong_count: &'static [MessagePiece],
}

/// The kinds of [`Composite`], each named as its class is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompositeKind {
    /// Constants and values.
    MixedList,
    /// An affine map and its operands.
    AppliedMap,
    /// The same, but it may have spare operands.
    AffineBound,
    /// An integer set and its operands.
    AppliedSet,
}

/// Which values a map or a set may be applied to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputRule {
    /// Any.
    Any,
    /// Dimensions and symbols of the affine scope.
    Affine,
    /// Dimensions of the affine scope, even for the symbols.
    AffineDims,
}

impl TypeList {
    /// This list or, in place of any types, those of the group of operands that a format assigns to the values.
    pub fn or_assigned(self, operands: Option<u16>) -> TypeList {
        match (self, operands) {
            (TypeList::Any, Some(group)) => TypeList::Like(Part::Operand(group), &[]),
            _ => self,
        }
    }
}
