//! Which buffers may share memory, and which accesses to them conflict.

use hashbrown::HashMap;
use opsmith::interfaces::{DynFunctionOpInterface, DynViewLikeOpInterface};
use opsmith::{AffineMap, Attr, BaseMemRefType, Effect, EffectKind, Ir, List, Op, Trait, UnitAttr, Value, ValueDef};

use super::chains::Chains;
use crate::memref::{DistinctObjectsOp, GetGlobalOp, ReinterpretCastOp};

/// Whether two buffers of one function may share an element.
///
/// They do not if one is a view of an allocation or of an argument with `llvm.noalias`, and the other of a different
/// allocation, argument or global; if they are views of different globals; or if they are views of different results of
/// one `memref.distinct_objects`.
pub fn may_alias(ir: &Ir, a: Value, b: Value) -> bool {
    let mut memories = Memories::default();
    memories.of(ir, a).may_alias(memories.of(ir, b))
}

/// What a buffer is a view of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Root {
    Unknown,
    /// An argument of the function, for which a caller may pass any buffer that it has.
    Argument,
    Global(Attr),
    /// An allocation, or an argument with `llvm.noalias`.
    Unique(Value),
}

/// A class of memory under which accesses are filed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Class(Key);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Any,
    AnyGlobal,
    Root(Root),
    /// The views of any result of one `memref.distinct_objects`.
    Promise(Op),
    /// The views of one such result.
    Promised(Value),
    Buffer(Value),
    Pattern(Option<AffineMap>),
}

/// What is known of the memory that an effect is on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Memory {
    buffer: Option<Value>,
    root: Root,
    /// The nearest `memref.distinct_objects` on the way to the root, and its result.
    promise: Option<(Op, Value)>,
}

impl Memory {
    const ANY: Self = Self { buffer: None, root: Root::Unknown, promise: None };

    /// The classes that this memory is in.
    pub fn classes(self) -> impl Iterator<Item = Class> + Clone {
        let as_global = matches!(self.root, Root::Global(_)).then_some(Key::AnyGlobal);
        [Key::Any, Key::Root(self.root)].into_iter().chain(as_global).map(Class)
    }

    /// The classes, of which no two overlap, that hold all memory that this may alias.
    pub fn aliased_classes(self) -> impl Iterator<Item = Class> {
        let [unknown, argument, own] = [Root::Unknown, Root::Argument, self.root].map(Key::Root);
        let keys: List<Key> = match self.root {
            Root::Unknown => [Key::Any].into(),
            Root::Argument => [unknown, argument, Key::AnyGlobal].into(),
            Root::Global(_) => [unknown, argument, own].into(),
            Root::Unique(_) => [unknown, own].into(),
        };
        keys.into_iter().map(Class)
    }

    pub fn may_alias(self, other: Self) -> bool {
        let are_distinct = self.promise.zip(other.promise).is_some_and(|(a, b)| a.0 == b.0 && a.1 != b.1);
        !are_distinct && self.aliased_classes().any(|class| other.classes().any(|theirs| theirs == class))
    }
}

/// Finds the [`Memory`] of buffers, following each view once.
#[derive(Default)]
pub(super) struct Memories {
    to_root: Chains,
    to_promise: Chains,
}

impl Memories {
    pub fn of(&mut self, ir: &Ir, buffer: Value) -> Memory {
        if !buffer.ty(ir).is::<BaseMemRefType>(ir) {
            return Memory::ANY;
        }
        let viewed = |value: Value| {
            Some(value.defined_by::<DynViewLikeOpInterface>(ir).filter(|_| value.position(ir) == 0)?.view_source(ir))
        };
        let promised = |value: Value| value.defined_by::<DistinctObjectsOp>(ir).map(Op::from);
        let root = self.to_root.end(ir, buffer, |value| {
            viewed(value).or_else(|| promised(value)?.operands(ir).get(value.position(ir)).copied())
        });
        // A reinterpreted buffer may reach beyond the elements that the promise is about.
        let nearest = self
            .to_promise
            .end(ir, buffer, |value| viewed(value).filter(|_| value.defined_by::<ReinterpretCastOp>(ir).is_none()));
        Memory { buffer: Some(buffer), root: root_of(ir, root), promise: promised(nearest).map(|op| (op, nearest)) }
    }

    /// What `op` and the ops within it do to memory. An op with unknown effects may write anything.
    pub fn accesses_of(&mut self, ir: &Ir, op: Op) -> List<Access> {
        let effects = op.effects(ir).unwrap_or_else(|| [Effect::new(EffectKind::Write)].into());
        let access = |effect: Effect| Access {
            memory: effect.value().map_or(Memory::ANY, |buffer| self.of(ir, buffer)),
            is_write: effect.kind() != EffectKind::Read,
            pattern: None,
        };
        effects.into_iter().filter(|effect| effect.kind() != EffectKind::Allocate).map(access).collect()
    }
}

fn root_of(ir: &Ir, buffer: Value) -> Root {
    match buffer.def(ir) {
        ValueDef::Argument(block, position) => {
            // A function that captures values could be passed one of them.
            let parent =
                block.parent_op(ir).filter(|op| block.is_entry(ir) && op.has_trait(ir, Trait::IsolatedFromAbove));
            let Some(function) = parent.and_then(|op| ir.cast::<DynFunctionOpInterface>(op)) else {
                return Root::Unknown;
            };
            let promise = function.argument_attrs(ir, position).and_then(|attrs| attrs.get(ir, "llvm.noalias"));
            if promise.is_some_and(|promise| promise.is::<UnitAttr>(ir)) {
                Root::Unique(buffer)
            } else {
                Root::Argument
            }
        }
        ValueDef::Result(op, _) if let Some(global) = ir.cast::<GetGlobalOp>(op) => {
            Root::Global(global.name_attr(ir).into())
        }
        ValueDef::Result(op, _) => {
            let allocates = |effect: &Effect| effect.kind() == EffectKind::Allocate && effect.value() == Some(buffer);
            let is_new = op.own_effects(ir).is_some_and(|effects| effects.iter().any(allocates));
            if is_new { Root::Unique(buffer) } else { Root::Unknown }
        }
    }
}

/// A read or a write.
#[derive(Clone, Copy, Debug)]
pub(super) struct Access {
    pub memory: Memory,
    pub is_write: bool,
    /// Which elements each turn of the loops around it accesses, if that is known. Two accesses to one buffer with one
    /// pattern are in step: each turn of one meets only what the same turn of the other does.
    pub pattern: Option<AffineMap>,
}

/// An access that another must not be reordered with. The earliest is the least, and then one that is not in step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Conflict {
    pub place: usize,
    pub is_in_step: bool,
    pub is_write: bool,
}

/// Accesses at numbered places, of which the first that conflicts with another is found in constant time.
///
/// Each class of memory is divided into groups, and a search passes over at most one: its own buffer, or the results of
/// its own `memref.distinct_objects`, which are searched as a class of their own. So a class keeps its first two groups.
#[derive(Default)]
pub(super) struct AccessTable {
    /// For each class and for reads or writes, the first groups with their first places.
    firsts: HashMap<(Key, bool), List<(usize, Key)>>,
}

impl AccessTable {
    pub fn insert(&mut self, access: Access, place: usize) {
        for (class, group) in filing(access, access.memory.classes()) {
            let firsts = self.firsts.entry((class, access.is_write)).or_default();
            match firsts.iter_mut().find(|first| first.1 == group) {
                Some(first) => first.0 = first.0.min(place),
                None => firsts.push((place, group)),
            }
            firsts.sort_by_key(|first| first.0);
            firsts.truncate(2);
        }
    }

    fn firsts(&self, class: Key, is_write: bool) -> impl Iterator<Item = (usize, Key)> {
        self.firsts.get(&(class, is_write)).into_iter().flatten().copied()
    }

    pub fn first_conflict(&self, access: Access) -> Option<Conflict> {
        let kinds: &[bool] = if access.is_write { &[false, true] } else { &[true] };
        let conflicts = |(class, own): (Key, Key)| {
            let firsts =
                kinds.iter().flat_map(move |&is_write| self.firsts(class, is_write).map(move |it| (it, is_write)));
            firsts.filter_map(move |((place, group), is_write)| match own {
                Key::Pattern(pattern) => {
                    Some(Conflict { place, is_in_step: pattern.is_some() && group == own, is_write })
                }
                _ => (group != own || own == Key::Any).then_some(Conflict { place, is_in_step: false, is_write }),
            })
        };
        filing(access, access.memory.aliased_classes()).flat_map(conflicts).min()
    }

    /// The place and the pattern of the first access to `buffer` itself.
    pub fn first_access(&self, buffer: Value) -> Option<(usize, Option<AffineMap>)> {
        let firsts = [false, true].into_iter().flat_map(|is_write| self.firsts(Key::Buffer(buffer), is_write));
        let pattern = |group| if let Key::Pattern(pattern) = group { pattern } else { None };
        firsts.map(|(place, group)| (place, pattern(group))).min_by_key(|&(place, pattern)| (place, pattern.is_none()))
    }
}

/// Each of `classes` and of the narrower ones that `access` is in, with its group there.
fn filing(access: Access, classes: impl Iterator<Item = Class>) -> impl Iterator<Item = (Key, Key)> {
    let Memory { buffer, promise, .. } = access.memory;
    let own = buffer.map_or(Key::Any, Key::Buffer);
    (classes.map(move |class| (class.0, promise.map_or(own, |(op, _)| Key::Promise(op)))))
        .chain(promise.map(|(_, result)| (Key::Promised(result), own)))
        .chain(buffer.map(|_| (own, Key::Pattern(access.pattern))))
}
