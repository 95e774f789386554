//! Structured ops on tensors and buffers.

/// Adds the dialect to `registry`.
pub fn register(_registry: &mut opsmith::Registry) {}
