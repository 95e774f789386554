//! What every registry starts with.

use crate::dialect::{Registry, Trait};
use crate::interfaces::default_implementation;

impl Registry {
    /// A registry with only the builtin dialect and, with the feature `passes`, the generic passes.
    pub fn new() -> Self {
        let terminator = default_implementation("RegionBranchTerminatorOpInterface");
        let mut registry = Self::without_dialects(Vec::from_iter(terminator.map(|it| (Trait::ReturnLike, it))));
        crate::builtin::register(&mut registry);
        #[cfg(feature = "passes")]
        crate::transform::passes::register(&mut registry);
        registry
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}
