//! Affine loops, conditions and memory accesses.

/// Adds the dialect to `registry`.
pub fn register(_registry: &mut opsmith::Registry) {}
