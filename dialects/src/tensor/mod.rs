//! Tensors as values.

/// Adds the dialect to `registry`.
pub fn register(_registry: &mut opsmith::Registry) {}
