//! The refusal to make a type or an attribute.

use std::fmt;

/// Why a type or attribute cannot be made from the given parameters, or an op's result types from its other parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidParameters(String);

impl InvalidParameters {
    /// An error with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0
    }

    pub(crate) fn unless(holds: bool, message: &str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::new(message)) }
    }
}

impl fmt::Display for InvalidParameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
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
        error.0
    }
}

/// Turns the refusal of a `try_new` into the documented panic of its `new`.
#[track_caller]
pub(crate) fn expect_valid<T>(result: Result<T, InvalidParameters>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
