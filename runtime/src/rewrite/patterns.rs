//! Sets of rewrite patterns.

use crate::{DeclaredOp, Op, Rewriter};

type Rewrite = Box<dyn Fn(Op, &mut Rewriter<'_>) -> Option<()> + Send + Sync>;

/// A set of rewrite patterns.
#[derive(Default)]
pub struct Patterns {
    pub(crate) patterns: Vec<(&'static str, Rewrite)>,
}

impl Patterns {
    /// Adds a pattern for ops of type `T`. It rewrites the op, or returns `None` having changed nothing.
    pub fn add<T: DeclaredOp>(
        &mut self,
        pattern: impl Fn(T, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
    ) -> &mut Self {
        self.patterns.push((T::NAME, Box::new(move |op, r| pattern(T::__wrap(op), r))));
        self
    }
}
