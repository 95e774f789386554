//! The laws of algebra by which an op folds, and the conditions under which it is speculated.

/// When the one result of an op equals an operand or a constant. A `u16` is the position of an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Law {
    /// If this of two operands is the constant, the result is the other.
    Identity(u16, Special),
    /// If this of two operands is the constant, so is the result.
    Absorbing(u16, Special),
    /// If this of two operands is the first constant, the result is the second.
    Gives(u16, Special, Special),
    /// If the two operands are one value, the result is the constant.
    SelfGives(Special),
    /// The op takes back what the op of this full name did: to its operand, or to its first with the same second.
    Undoes(&'static str),
    /// If this group of operands is one value of the result's type, the result is that value.
    SameType(u16),
}

/// A number that means the same at every width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is the number of its name")]
pub enum Special {
    Zero,
    One,
    AllOnes,
    SignedMin,
    SignedMax,
    NegativeZero,
    Infinity,
    NegativeInfinity,
    QuietNaN,
}

/// What must be known of an op for it to be speculated. A `u16` is the position of a group of operands.
#[derive(Clone, Copy, Debug)]
pub enum Safety {
    /// All are known.
    All(&'static [Safety]),
    /// At least one is known.
    Any(&'static [Safety]),
    /// This relation holds.
    Holds(&'static super::OpPred),
    /// Each value is a constant, or a splat of one, that satisfies this.
    Constant(u16, &'static super::Pred),
    /// Each value is a constant that is the position of a dimension of the part.
    Dim(u16, super::Part),
    /// The values are constants that select an element of the part.
    Indices(u16, super::Part),
    /// Each value is a constant of at least 0, or a measured size.
    Sizes(u16),
}
