//! Sources, places in them, diagnostics and limits. Nothing here knows TableGen or ops.

pub(crate) mod diagnostic;
pub(crate) mod leak;
pub(crate) mod limits;
pub(crate) mod source;
pub(crate) mod stack;

/// Makes a call that records something for the language server. A build without the server has no trace of it.
macro_rules! for_editors {
    ($call:expr) => {
        #[cfg(feature = "lsp")]
        {
            $call;
        }
    };
}
pub(crate) use for_editors;
