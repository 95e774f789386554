//! The laws of algebra by which an op folds.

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
