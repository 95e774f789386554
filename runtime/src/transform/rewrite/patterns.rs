//! Sets of rewrite patterns.

use std::fmt;

use hashbrown::HashMap;
use opsmith_ods::schema;

use crate::context::Context;
use crate::dialect::{Hook, OpKind, address};
use crate::ir::{Ir, Op, OpView};
use crate::transform::Rewriter;

type Rewrite = Box<dyn Fn(Op, &mut Rewriter<'_>) -> Option<()> + Send + Sync>;

/// A set of rewrite patterns, for [`Ir::apply_patterns`].
///
/// A pattern is a function that rewrites an op and returns `Some(())`, or returns `None` having changed nothing. Of
/// those that fit an op, the one with the greatest benefit is tried first, and among equals the one added first.
#[derive(Default)]
pub struct Patterns {
    /// Each list is in the order in which it is tried. The key is the address of the op's description.
    by_kind: HashMap<usize, Vec<Pattern>>,
    general: Vec<Pattern>,
}

pub(super) struct Pattern {
    benefit: u32,
    pub rewrite: Rewrite,
}

impl Patterns {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pattern of benefit 1 for each op that is a `T`: a generated op type, or the dynamic view of an interface.
    pub fn add<T: OpView>(
        &mut self,
        pattern: impl Fn(T, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_with_benefit(1, pattern)
    }

    /// Adds a pattern of the given benefit for each op that is a `T`.
    pub fn add_with_benefit<T: OpView>(
        &mut self,
        benefit: u32,
        pattern: impl Fn(T, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
    ) -> &mut Self {
        self.insert(T::__ONLY_KIND, benefit, Box::new(move |op, r| pattern(r.cast(op)?, r)))
    }

    /// Adds the canonicalization patterns of every spec and op that `cx` knows.
    pub fn add_canonical(&mut self, cx: &Context) -> &mut Self {
        for &(spec, hooks) in &cx.catalog.specs {
            for pattern in spec.patterns.iter().filter(|pattern| pattern.group.is_empty()) {
                if let Some(root) = OpKind::registered(cx, pattern.root).and_then(|kind| kind.info(cx).schema) {
                    self.add_declared(root, pattern, hooks);
                }
            }
            for op in spec.ops {
                if let Hook::Patterns(add) = hooks.get(op.canonicalize) {
                    add(self);
                }
            }
        }
        self
    }

    /// The set that `--canonicalize` applies.
    pub(crate) fn canonical(cx: &Context) -> &Self {
        cx.catalog.canonical_patterns.get_or_init(|| std::mem::take(Self::new().add_canonical(cx)))
    }

    pub(crate) fn insert(&mut self, root: Option<&'static schema::Op>, benefit: u32, rewrite: Rewrite) -> &mut Self {
        let list = match root {
            Some(root) => self.by_kind.entry(address(root)).or_default(),
            None => &mut self.general,
        };
        list.insert(list.partition_point(|other| other.benefit >= benefit), Pattern { benefit, rewrite });
        self
    }

    /// The patterns that may fit `op`, in the order in which they are tried.
    pub(super) fn candidates<'a>(&'a self, ir: &Ir, op: Op) -> impl Iterator<Item = &'a Pattern> + use<'a> {
        let own = op.info(ir).schema.and_then(|schema| self.by_kind.get(&address(schema)));
        let mut own = own.map_or(&[][..], Vec::as_slice).iter().peekable();
        let mut general = self.general.iter().peekable();
        std::iter::from_fn(move || {
            let least = general.peek().map_or(0, |pattern| pattern.benefit);
            own.next_if(|pattern| pattern.benefit >= least).or_else(|| general.next())
        })
    }
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.general.len() + self.by_kind.values().map(Vec::len).sum::<usize>();
        write!(f, "Patterns({count})")
    }
}
