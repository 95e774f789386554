//! What a pattern edits the IR with.

use std::ops::{Deref, DerefMut};

use crate::Builder;

/// What a pattern edits the IR with. It derefs to a [`Builder`] that starts just before the matched op.
#[derive(Debug)]
pub struct Rewriter<'a> {
    pub(crate) builder: Builder<'a>,
}

impl<'a> Deref for Rewriter<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl DerefMut for Rewriter<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}
