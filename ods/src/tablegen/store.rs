//! The storage behind [`Records`](super::Records): values are small `Copy` handles into append-only pools.

use std::collections::HashMap;
use std::ops::Range;

use super::types::Type;
use crate::base::source::Span;

pub(super) type Map<K, V> = HashMap<K, V, foldhash::fast::FixedState>;

macro_rules! indices {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) struct $name(pub(super) u32);
    )*};
}

indices! {
    /// An interned name.
    Symbol,
    /// Identifies a record. Anonymous records of one class with equal arguments have one identity.
    RecordId,
    ClassId,
    TextId,
    DagId,
    SiteId,
}

/// Consecutive entries of a pool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Run {
    pub(super) start: u32,
    pub(super) len: u32,
}

impl Run {
    pub(super) fn between(start: usize, end: usize) -> Run {
        Run { start: start as u32, len: (end - start) as u32 }
    }

    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

/// The elements of a list, or the arguments of a dag.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Items {
    pub(super) run: Run,
    /// How much there is to visit in a walk over the whole value, which sharing can make far more than its memory.
    pub(super) weight: u32,
    pub(super) depth: u16,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Data {
    Unset,
    Bit(bool),
    /// A bit of a field that has no value, which an encoding may refer to. A `bit` field has no index.
    FieldBit(Symbol, Option<u16>),
    Int(i64),
    /// Least significant first.
    Bits(Run),
    Text(TextId),
    List(Items),
    Dag(DagId),
    Def(RecordId),
}

/// A value and the place where it was written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Datum {
    pub(super) data: Data,
    pub(super) span: Span,
}

impl Data {
    pub(super) fn at(self, span: Span) -> Datum {
        Datum { data: self, span }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TextData {
    pub(super) bytes: Run,
    pub(super) is_code: bool,
    pub(super) source: TextSource,
}

/// How the bytes of a string relate to what the author wrote.
#[derive(Clone, Copy, Debug)]
pub(super) enum TextSource {
    /// The literal, with its delimiters.
    Literal(Span),
    /// The strings that were joined.
    Joined(Run),
    Computed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct DagData {
    pub(super) operator: Datum,
    /// A string, or unset.
    pub(super) operator_name: Datum,
    pub(super) args: Items,
    /// For each argument a string, or unset.
    pub(super) names: Run,
}

/// One step in a chain of instantiations.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub(super) span: Span,
    pub(super) outer: Option<SiteId>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct FieldData {
    pub(super) name: Symbol,
    pub(super) ty: Type,
    pub(super) value: Datum,
    pub(super) set_at: Span,
    pub(super) site: Option<SiteId>,
    /// Whether a `let` or a second declaration replaced the value that it was declared with.
    pub(super) is_overridden: bool,
    /// Declared with `field`, so its value need not resolve.
    pub(super) may_be_unresolved: bool,
}

#[derive(Debug)]
pub(super) struct RecordData {
    pub(super) name: Symbol,
    /// Each mention of an anonymous record can have its own copy, with its own spans. This is the first of them.
    pub(super) identity: RecordId,
    pub(super) is_anonymous: bool,
    pub(super) span: Span,
    pub(super) site: Option<SiteId>,
    /// Each after those that it derives from.
    pub(super) classes: Vec<ClassId>,
    pub(super) fields: Vec<FieldData>,
}

#[derive(Debug, Default)]
pub(super) struct Names {
    symbols: Map<Box<str>, Symbol>,
    names: Vec<Box<str>>,
}

impl Names {
    pub(super) fn intern(&mut self, name: &str) -> Symbol {
        self.find(name).unwrap_or_else(|| {
            let symbol = Symbol(self.names.len() as u32);
            self.names.push(name.into());
            self.symbols.insert(name.into(), symbol);
            symbol
        })
    }

    pub(super) fn find(&self, name: &str) -> Option<Symbol> {
        self.symbols.get(name).copied()
    }

    pub(super) fn len(&self) -> usize {
        self.names.len()
    }

    pub(super) fn text(&self, symbol: Symbol) -> &str {
        &self.names[symbol.0 as usize]
    }
}

/// A map from symbols, which needs no hashing.
#[derive(Debug)]
pub(super) struct SymbolMap<T>(Vec<Option<T>>);

impl<T> Default for SymbolMap<T> {
    fn default() -> Self {
        SymbolMap(Vec::new())
    }
}

impl<T: Copy> SymbolMap<T> {
    pub(super) fn get(&self, symbol: Symbol) -> Option<T> {
        let index = symbol.0 as usize;
        if index < self.0.len() { self.0[index] } else { None }
    }

    /// Sets or removes an entry, and returns what it was.
    pub(super) fn replace(&mut self, symbol: Symbol, value: Option<T>) -> Option<T> {
        let index = symbol.0 as usize;
        if index >= self.0.len() {
            self.0.resize((index + 1).next_power_of_two(), None);
        }
        std::mem::replace(&mut self.0[index], value)
    }

    pub(super) fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.0.iter().enumerate().filter_map(|(index, value)| value.map(|_| Symbol(index as u32)))
    }
}

#[derive(Debug, Default)]
pub(super) struct Store {
    pub(super) names: Names,
    pub(super) bytes: String,
    pub(super) texts: Vec<TextData>,
    pub(super) items: Vec<Datum>,
    pub(super) dags: Vec<DagData>,
    pub(super) sites: Vec<Site>,
    pub(super) records: Vec<RecordData>,
    /// The finished records, without the copies of anonymous ones.
    pub(super) defs: Vec<RecordId>,
    pub(super) defs_by_name: SymbolMap<RecordId>,
    pub(super) class_names: Vec<Symbol>,
    pub(super) classes_by_name: SymbolMap<ClassId>,
}

impl Store {
    pub(super) fn text(&self, id: TextId) -> &str {
        &self.bytes[self.texts[id.0 as usize].bytes.range()]
    }

    /// Makes a string of what was appended to `bytes` from `start` on.
    pub(super) fn finish_text(&mut self, start: usize, is_code: bool, source: TextSource) -> Data {
        self.texts.push(TextData { bytes: Run::between(start, self.bytes.len()), is_code, source });
        Data::Text(TextId(self.texts.len() as u32 - 1))
    }

    pub(super) fn intern_text(&mut self, id: TextId) -> Symbol {
        self.names.intern(&self.bytes[self.texts[id.0 as usize].bytes.range()])
    }

    pub(super) fn items(&self, run: Run) -> &[Datum] {
        &self.items[run.range()]
    }

    pub(super) fn dag(&self, id: DagId) -> DagData {
        self.dags[id.0 as usize]
    }

    pub(super) fn record(&self, id: RecordId) -> &RecordData {
        &self.records[id.0 as usize]
    }

    pub(super) fn record_name(&self, id: RecordId) -> &str {
        self.names.text(self.record(id).name)
    }

    pub(super) fn class_name(&self, id: ClassId) -> &str {
        self.names.text(self.class_names[id.0 as usize])
    }

    pub(super) fn field(&self, record: RecordId, name: Symbol) -> Option<&FieldData> {
        self.record(record).fields.iter().find(|field| field.name.0 == name.0)
    }

    /// The spans of `site` and the sites around it, innermost first.
    pub(super) fn chain(&self, site: Option<SiteId>) -> impl Iterator<Item = Span> + use<'_> {
        let at = |id: SiteId| self.sites[id.0 as usize];
        std::iter::successors(site.map(at), move |site| site.outer.map(at)).map(|site| site.span)
    }
}
