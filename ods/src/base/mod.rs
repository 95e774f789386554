//! Sources, places in them, and diagnostics. Nothing here knows TableGen or ops.

pub(crate) mod diagnostic;
pub(crate) mod leak;
pub(crate) mod source;
pub(crate) mod stack;
