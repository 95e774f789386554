//! A registry's contents, arranged for look-up by a context.

use std::mem::discriminant;
use std::sync::{Mutex, OnceLock, PoisonError, RwLock};
use std::thread::{self, ThreadId};

use hashbrown::HashMap;
use opsmith_ods::schema;

use super::{DefInfo, OpInfo, OpKind};
use crate::context::{Attr, Context, DefId, Type};
use crate::dialect::{Hooks, Implementation, Subject, Trait};
use crate::forward::Patterns;
use crate::support::limits::MAX_OPEN_TEXTS;

#[derive(Default)]
pub(crate) struct Catalog {
    /// Every spec, with its hooks.
    pub specs: Vec<(&'static schema::Spec, Hooks)>,
    dialects: HashMap<&'static str, (&'static schema::Dialect, Hooks)>,
    /// The registered ops. The kinds after them index `unregistered`.
    pub(super) ops: Vec<OpInfo>,
    pub(super) unregistered: boxcar::Vec<OpInfo>,
    pub(super) ops_by_name: HashMap<&'static str, OpKind>,
    pub(super) unregistered_by_name: RwLock<HashMap<Box<str>, OpKind>>,
    pub(super) ops_by_schema: HashMap<usize, OpKind>,
    /// The patterns of all specs and ops, gathered on first use.
    pub canonical_patterns: OnceLock<Patterns>,
    #[cfg(feature = "eval")]
    pub evaluators: crate::forward::Evaluators,
    defs: Vec<DefInfo>,
    types_by_name: HashMap<&'static str, DefId>,
    attrs_by_name: HashMap<&'static str, DefId>,
    defs_by_schema: HashMap<usize, DefId>,
    /// What the MLIR text in schemas has parsed to.
    fixed_types: RwLock<HashMap<&'static str, Option<Type>>>,
    fixed_attrs: RwLock<HashMap<&'static str, Option<Attr>>>,
    /// Those that are being parsed.
    open_texts: Mutex<Vec<(ThreadId, &'static str)>>,
}

/// The identity of a static description.
pub(crate) fn address<T>(schema: &'static T) -> usize {
    std::ptr::from_ref(schema).addr()
}

impl Catalog {
    pub(super) fn new(
        specs: &[(&'static schema::Spec, Hooks)],
        attached: &[(Subject, Implementation)],
        implied: &[(Trait, Implementation)],
    ) -> Self {
        let mut catalog = Self { specs: specs.to_vec(), ..Self::default() };
        for &(spec, hooks) in specs {
            for dialect in spec.dialects {
                catalog.dialects.entry(dialect.name).or_insert((dialect, hooks));
            }
            for op in spec.ops {
                let kind = OpKind::at(catalog.ops.len());
                let mut info = OpInfo::registered(op, hooks);
                for &(native, implementation) in implied {
                    info.interfaces.extend(info.has_trait(native).then_some(implementation));
                }
                catalog.ops.push(info);
                catalog.ops_by_name.entry(op.name).or_insert(kind);
                catalog.ops_by_schema.insert(address(op), kind);
            }
        }
        // A borrowed definition must find the real one, whichever was registered first.
        for is_borrowed in [false, true] {
            for &(spec, hooks) in specs {
                let defs = spec.types.iter().map(|def| (def, true)).chain(spec.attrs.iter().map(|def| (def, false)));
                for (def, is_type) in defs.filter(|(def, _)| def.is_borrowed == is_borrowed) {
                    catalog.add_def(def, is_type, hooks);
                }
            }
        }
        for &(subject, implementation) in attached {
            let interfaces = match subject {
                Subject::Op(op) => {
                    catalog.ops_by_schema.get(&address(op)).map(|kind| &mut catalog.ops[kind.index()].interfaces)
                }
                Subject::Def(def) => catalog.def_of(def).map(|id| &mut catalog.defs[id.0 as usize].interfaces),
            };
            if let Some(interfaces) = interfaces {
                interfaces.extend([implementation]);
            }
        }
        catalog
    }

    fn add_def(&mut self, def: &'static schema::Def, is_type: bool, hooks: Hooks) {
        let by_name = if is_type { &mut self.types_by_name } else { &mut self.attrs_by_name };
        if let Some(&real) = by_name.get(def.name) {
            let kinds = |def: &'static schema::Def| def.params.iter().map(|it| (discriminant(&it.kind), it.optional));
            let is_stored_alike = kinds(def).eq(kinds(self.defs[real.0 as usize].schema));
            return self.defs_by_schema.extend(is_stored_alike.then_some((address(def), real)));
        }
        let id = DefId(self.defs.len() as u32);
        self.defs.push(DefInfo::new(def, hooks));
        by_name.extend(def.has_mnemonic.then_some((def.name, id)));
        self.defs_by_schema.insert(address(def), id);
    }

    /// The registered dialect of this name.
    pub fn dialect(&self, name: &str) -> Option<(&'static schema::Dialect, Hooks)> {
        self.dialects.get(name).copied()
    }

    /// The ops of `dialect` that have the trait `ConstantMaterializer`.
    pub fn materializers(&self, dialect: &str) -> impl Iterator<Item = OpKind> {
        let is_one =
            move |op: &OpInfo| op.has_trait(Trait::ConstantMaterializer) && super::dialect_of(&op.name) == dialect;
        self.ops.iter().enumerate().filter(move |(_, op)| is_one(op)).map(|(index, _)| OpKind::at(index))
    }

    pub fn def(&self, id: DefId) -> &DefInfo {
        &self.defs[id.0 as usize]
    }

    /// The type that the text form calls `dialect.mnemonic`.
    pub fn type_named(&self, name: &str) -> Option<DefId> {
        self.types_by_name.get(name).copied()
    }

    /// The attribute that the text form calls `dialect.mnemonic`.
    pub fn attr_named(&self, name: &str) -> Option<DefId> {
        self.attrs_by_name.get(name).copied()
    }

    /// The type or attribute with this description, if its spec is registered.
    pub fn def_of(&self, schema: &'static schema::Def) -> Option<DefId> {
        self.defs_by_schema.get(&address(schema)).copied()
    }

    fn remembered<T: Copy>(
        &self,
        cache: &RwLock<HashMap<&'static str, Option<T>>>,
        text: &'static str,
        parse: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        if let Some(&known) = cache.read().unwrap_or_else(PoisonError::into_inner).get(text) {
            return known;
        }
        let (open, entry) =
            (|| self.open_texts.lock().unwrap_or_else(PoisonError::into_inner), (thread::current().id(), text));
        // Parsing a text may check a constraint that names the same text. That inner look-up gives `None`, which is
        // right, since a part of a type never equals the whole.
        let waiting: Vec<_> = open().iter().copied().filter(|it| it.0 == entry.0).collect();
        if waiting.len() == MAX_OPEN_TEXTS || waiting.contains(&entry) {
            return None;
        }
        // Parsing may need other texts, so no lock is held meanwhile.
        open().push(entry);
        let parsed = parse();
        open().retain(|&it| it != entry);
        cache.write().unwrap_or_else(PoisonError::into_inner).insert(text, parsed);
        parsed
    }
}

impl Context {
    /// The type that a schema spells as `text`, or `None` if that does not parse.
    #[inline]
    pub(crate) fn fixed_type(&self, text: &'static str) -> Option<Type> {
        match text {
            "index" => Some(Type::INDEX),
            "i1" => Some(Type::I1),
            "i32" => Some(Type::I32),
            "i64" => Some(Type::I64),
            "f32" => Some(Type::F32),
            "f64" => Some(Type::F64),
            _ => self.catalog.remembered(&self.catalog.fixed_types, text, || crate::forward::read_type(self, text)),
        }
    }

    /// The attribute that a schema spells as `text`, or `None` if that does not parse.
    pub(crate) fn fixed_attr(&self, text: &'static str) -> Option<Attr> {
        self.catalog.remembered(&self.catalog.fixed_attrs, text, || crate::forward::read_attr(self, text))
    }
}
