//! Sets of rewrite patterns.

use std::fmt;
use std::panic::Location;
use std::sync::Arc;

use hashbrown::HashMap;
use opsmith_ods::order;
use opsmith_ods::schema;

use crate::context::Context;
use crate::dialect::{Hook, OpKind, address};
use crate::ir::{Ir, Op, OpView};
use crate::transform::Rewriter;

type Rewrite = Arc<dyn Fn(Op, &mut Rewriter<'_>) -> Option<()> + Send + Sync>;

/// A set of rewrite patterns, for [`Ir::apply_patterns`].
///
/// A pattern is a function that rewrites an op and returns `Some(())`, or returns `None` having changed nothing. Of
/// those that fit an op, the one with the greatest benefit is tried first, and among equals the one added first.
///
/// Each has a name, which [traces](Ir::set_pattern_tracing) and errors show: that of its function or its def, or else
/// its place, such as `cf/simplify.rs:22`.
#[derive(Clone, Default)]
pub struct Patterns {
    /// Each list is in the order in which it is tried. The key is the address of the op's description.
    by_kind: HashMap<usize, Vec<Pattern>>,
    general: Vec<Pattern>,
    /// The list and the position of the pattern that was added last.
    newest: Option<(Option<usize>, usize)>,
}

#[derive(Clone)]
pub(crate) struct Pattern {
    pub name: Arc<str>,
    pub benefit: u32,
    /// Whether the op is of the kind, or has the interface, that the pattern is for. `rewrite` tests that too.
    pub fits: fn(Op, &Ir) -> bool,
    pub rewrite: Rewrite,
}

impl Patterns {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pattern of benefit 1 for each op that is a `T`: a generated op type, or the dynamic view of an interface.
    #[track_caller]
    pub fn add<T: OpView>(
        &mut self,
        pattern: impl Fn(T, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_with_benefit(1, pattern)
    }

    /// Adds a pattern of the given benefit for each op that is a `T`.
    #[track_caller]
    pub fn add_with_benefit<T: OpView>(
        &mut self,
        benefit: u32,
        pattern: impl Fn(T, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
    ) -> &mut Self {
        let name = name_of(std::any::type_name_of_val(&pattern));
        let rewrite: Rewrite = Arc::new(move |op, r| pattern(r.cast(op)?, r));
        self.insert(T::__ONLY_KIND, Pattern { name, benefit, fits: Op::is::<T>, rewrite })
    }

    /// Renames the pattern that was added last, as in `patterns.add(|op: AddOp, r| …).named("swap")`.
    ///
    /// # Panics
    /// If none was added since the set was made or filtered.
    #[track_caller]
    pub fn named(&mut self, name: &str) -> &mut Self {
        let (kind, position) = self.newest.expect("`named` follows the `add` of the pattern that it names");
        self.list(kind)[position].name = name.into();
        self
    }

    /// The names of the patterns, sorted. Several may share one.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.by_kind.values().flatten().chain(&self.general).map(|it| &*it.name).collect();
        order::sort(&mut names);
        names.dedup();
        names
    }

    /// Drops each pattern whose name `stays` refuses.
    pub fn retain(&mut self, stays: impl Fn(&str) -> bool) -> &mut Self {
        self.by_kind.values_mut().chain([&mut self.general]).for_each(|list| list.retain(|it| stays(&it.name)));
        self.newest = None;
        self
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

    pub(super) fn insert(&mut self, root: Option<&'static schema::Op>, pattern: Pattern) -> &mut Self {
        let kind = root.map(address);
        let position = self.list(kind).partition_point(|other| other.benefit >= pattern.benefit);
        self.list(kind).insert(position, pattern);
        self.newest = Some((kind, position));
        self
    }

    fn list(&mut self, kind: Option<usize>) -> &mut Vec<Pattern> {
        match kind {
            Some(kind) => self.by_kind.entry(kind).or_default(),
            None => &mut self.general,
        }
    }

    /// The patterns that may fit `op`, in the order in which they are tried.
    #[inline]
    pub(crate) fn candidates<'a>(&'a self, ir: &Ir, op: Op) -> impl Iterator<Item = &'a Pattern> + use<'a> {
        let own = op.info(ir).schema.and_then(|schema| self.by_kind.get(&address(schema)));
        let mut own = own.map_or(&[][..], Vec::as_slice).iter().peekable();
        let mut general = self.general.iter().peekable();
        std::iter::from_fn(move || {
            let least = general.peek().map_or(0, |pattern| pattern.benefit);
            own.next_if(|pattern| pattern.benefit >= least).or_else(|| general.next())
        })
    }
}

/// The name of a pattern whose Rust type is called `type_name`: that of the function, or else the caller's place.
#[track_caller]
pub(crate) fn name_of(type_name: &str) -> Arc<str> {
    let mut path = type_name;
    if path.ends_with('>') {
        let mut depth = 0;
        let opens = |c| {
            depth += i32::from(c == '>') - i32::from(c == '<');
            depth == 0
        };
        path = &path[..path.rfind(opens).unwrap_or(0)];
    }
    let name = path.rsplit("::").next().unwrap_or(path);
    if name.starts_with(char::is_lowercase) && name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return name.into();
    }
    let place = Location::caller();
    let mut path: Vec<&str> = place.file().rsplit(['/', '\\']).take(2).collect();
    path.reverse();
    format!("{}:{}", path.join("/"), place.line()).into()
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.general.len() + self.by_kind.values().map(Vec::len).sum::<usize>();
        write!(f, "Patterns({count})")
    }
}
