//! The procedural macro behind `opsmith::dialect!`.
