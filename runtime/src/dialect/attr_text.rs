//! An attribute that a spec hands to Rust.

use crate::context::{Attr, Context};

/// An attribute in MLIR's syntax, which can be part of a constant. A spec's `AttrText` becomes one.
#[derive(Clone, Copy, Debug)]
pub struct AttrText(&'static str);

impl AttrText {
    /// The attribute that `text` spells.
    pub const fn new(text: &'static str) -> Self {
        Self(text)
    }

    /// The attribute, which each context reads once; `None` if it cannot, as when a dialect is not registered.
    pub fn get(self, cx: &Context) -> Option<Attr> {
        cx.fixed_attr(self.0)
    }
}
