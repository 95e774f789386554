//! Sources, places in them, diagnostics and limits. Nothing here knows TableGen or ops.

pub(crate) mod diagnostic;
pub(crate) mod leak;
pub(crate) mod limits;
pub(crate) mod source;
pub(crate) mod stack;
