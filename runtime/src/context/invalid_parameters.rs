//! The refusal to make a type or an attribute.

use std::fmt;

/// Why a type or attribute cannot be made from the given parameters, or an op's result types from its other parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidParameters {
    kind: ParameterKind,
    message: Box<str>,
}

/// What an [`InvalidParameters`] objects to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParameterKind {
    /// The type of the elements, or of a number.
    Type,
    /// A size, a rank or the number of elements.
    Shape,
    /// The number of bits of an integer.
    Width,
    /// The layout of a memref.
    Layout,
    /// The memory space of a memref.
    MemorySpace,
    /// A name: of a dialect, of an entry in a dictionary or of an enum's case.
    Name,
    /// The parameter of this name, which does not meet the constraint in its spec.
    Declared(&'static str),
    /// The type or attribute itself, whose dialect is not registered.
    Unregistered,
    /// Anything else, such as what a dialect's own verifier refuses.
    Other,
}

impl ParameterKind {
    /// An error of this kind.
    pub fn error(self, message: impl Into<String>) -> InvalidParameters {
        InvalidParameters { kind: self, message: message.into().into() }
    }

    pub(crate) fn require(self, holds: bool, message: &str) -> Result<(), InvalidParameters> {
        if holds { Ok(()) } else { Err(self.error(message)) }
    }
}

impl InvalidParameters {
    /// An error of the kind `Other`.
    pub fn new(message: impl Into<String>) -> Self {
        ParameterKind::Other.error(message)
    }

    /// Which parameter is wrong.
    pub fn kind(&self) -> ParameterKind {
        self.kind
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for InvalidParameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for InvalidParameters {}

impl From<String> for InvalidParameters {
    fn from(message: String) -> Self {
        Self::new(message)
    }
}

impl From<&str> for InvalidParameters {
    fn from(message: &str) -> Self {
        Self::new(message)
    }
}

impl From<InvalidParameters> for String {
    fn from(error: InvalidParameters) -> Self {
        error.message.into()
    }
}

/// Turns the refusal of a `try_new` into the documented panic of its `new`.
#[track_caller]
pub fn expect_valid<T>(result: Result<T, InvalidParameters>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
