//! Numbers about an op, and the relations that come with a message of their own.

use super::{OpPred, Part, Transform};

/// A number about an op. The op may not have it, and a comparison with it is then unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    /// This number.
    Constant(i64),
    /// The sum of these.
    Sum(&'static [Quantity]),
    /// A measure of a part.
    Of(Measure, Part),
    /// The number of regions after this many.
    RegionsAfter(u16),
    /// The number of successors after this many.
    SuccessorsAfter(u16),
}

/// What is counted of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// The values of a group, or the entries of an array or of elements. An absent attribute has 0.
    Length,
    /// The dimensions of a ranked type.
    Rank,
    /// The dynamic dimensions of a ranked type.
    DynamicDims,
    /// The static size of the dimension at this index, counted from the end if negative.
    Dim(i64),
    /// The elements of a statically shaped type.
    Elements,
    /// The bits of an integer or float type, or of the elements of a shaped type.
    Width,
    /// The dimensions and symbols of an affine map or an integer set.
    Inputs,
    /// The results of an affine map, or the constraints of an integer set.
    Results,
    /// The symbols of an affine map, an integer set or the layout of a memref.
    Symbols,
    /// The value of an integer attribute.
    Value,
    /// The largest integer in an array.
    LargestEntry,
    /// The entries of an array that stand for a dynamic number.
    DynamicEntries,
}

/// How the first of two numbers stands to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named after its relation")]
pub enum Comparison {
    Equal,
    AtMost,
    LessThan,
}

/// A relation that is checked where a hand-written verifier would be.
#[derive(Debug)]
pub struct Requirement {
    /// What it asks for, as a clause.
    pub summary: &'static str,
    /// The test.
    pub pred: &'static OpPred,
    /// What is reported if the test fails.
    pub message: &'static [MessagePiece],
    /// Whether the report starts with the op's name.
    pub names_the_op: bool,
}

/// A stretch of the message of a [`Requirement`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MessagePiece {
    /// This text.
    Text(&'static str),
    /// Something that the failing test found.
    Found(Finding),
    /// The types of a part, after each transform in turn.
    Types(Part, &'static [Transform]),
    /// The attribute in this slot.
    Attr(u16),
}

/// What a failing test can tell. That test is the first that fails of a conjunction, and the last of a disjunction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Finding {
    /// The number, type or attribute that was tested.
    First,
    /// The number or type with which it was compared.
    Second,
    /// The position in a list at which the test failed.
    Index,
    /// The entry of an attribute at that position.
    Entry,
}
