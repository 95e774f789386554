//! Integer and floating-point arithmetic.

/// Adds the dialect to `registry`.
pub fn register(_registry: &mut opsmith::Registry) {}
