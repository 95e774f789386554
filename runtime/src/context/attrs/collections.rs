//! Arrays and dictionaries of attributes.

use smallvec::SmallVec;

use super::{Attr, AttrData, AttrView, IntegerAttr};
use crate::context::{Context, Ident, IntoIdent, InvalidParameters, ParameterKind};

attr_view! {
    /// `[1, "a"]`: a list of attributes.
    ArrayAttr, AttrData::Array(_)
}

impl ArrayAttr {
    /// `[]`
    pub const EMPTY: Self = Self(Attr::EMPTY_ARRAY);

    /// The array of these attributes.
    pub fn new(cx: &Context, elements: &[Attr]) -> Self {
        Self(Attr::intern(cx, AttrData::Array(elements.into())))
    }

    /// The array of the attributes or views that an iterator gives.
    pub fn collect(cx: &Context, elements: impl IntoIterator<Item = impl Into<Attr>>) -> Self {
        Self::new(cx, &elements.into_iter().map(Into::into).collect::<SmallVec<[Attr; 16]>>())
    }

    /// The array of these numbers as `i64` attributes.
    pub fn from_i64s(cx: &Context, values: &[i64]) -> Self {
        Self::collect(cx, values.iter().map(|&value| IntegerAttr::i64(cx, value)))
    }

    /// The elements.
    pub fn values(self, cx: &Context) -> &[Attr] {
        let AttrData::Array(elements) = self.data(cx) else { unreachable!() };
        elements
    }

    /// The elements as `T`s, if each is one.
    pub fn values_as<T: AttrView>(self, cx: &Context) -> Option<Vec<T>> {
        self.values(cx).iter().map(|element| element.cast(cx)).collect()
    }

    /// The number of elements.
    pub fn len(self, cx: &Context) -> usize {
        self.values(cx).len()
    }

    /// Whether there is no element.
    pub fn is_empty(self, _: &Context) -> bool {
        self == Self::EMPTY
    }
}

/// An entry of a dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedAttr {
    /// The key.
    pub name: Ident,
    /// The attribute under that key.
    pub value: Attr,
}

impl NamedAttr {
    /// `name = value`
    pub fn new(cx: &Context, name: impl IntoIdent, value: impl Into<Attr>) -> Self {
        Self { name: name.into_ident(cx), value: value.into() }
    }
}

type Entries = SmallVec<[NamedAttr; 8]>;

attr_view! {
    /// `{a = 1, b}`: attributes under distinct names, sorted by name.
    DictionaryAttr, AttrData::Dictionary(_)
}

fn by_name(cx: &Context, mut entries: Entries) -> Entries {
    entries.sort_by_key(|entry| entry.name.as_bytes(cx));
    entries
}

impl DictionaryAttr {
    /// `{}`
    pub const EMPTY: Self = Self(Attr::EMPTY_DICTIONARY);

    /// The dictionary of these entries, given in any order. Of entries with one name, the last is kept.
    pub fn new(cx: &Context, entries: &[NamedAttr]) -> Self {
        if entries.is_sorted_by(|a, b| a.name.as_bytes(cx) < b.name.as_bytes(cx)) {
            return Self::from_sorted(cx, entries);
        }
        let mut sorted = by_name(cx, entries.iter().rev().copied().collect());
        sorted.dedup_by_key(|entry| entry.name);
        Self::from_sorted(cx, &sorted)
    }

    /// The dictionary of these entries, given in any order, if no name is used twice.
    pub fn try_new(cx: &Context, entries: &[NamedAttr]) -> Result<Self, InvalidParameters> {
        let sorted = by_name(cx, Entries::from_slice(entries));
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0].name == pair[1].name) {
            let name = pair[0].name.as_str(cx);
            return Err(ParameterKind::Name.error(format!("duplicate key '{name}' in dictionary attribute")));
        }
        Ok(Self::from_sorted(cx, &sorted))
    }

    fn from_sorted(cx: &Context, entries: &[NamedAttr]) -> Self {
        if entries.is_empty() { Self::EMPTY } else { Self(Attr::intern(cx, AttrData::Dictionary(entries.into()))) }
    }

    /// The entries, sorted by name.
    pub fn entries(self, cx: &Context) -> &[NamedAttr] {
        let AttrData::Dictionary(entries) = self.data(cx) else { unreachable!() };
        entries
    }

    /// The number of entries.
    pub fn len(self, cx: &Context) -> usize {
        self.entries(cx).len()
    }

    /// Whether there is no entry.
    pub fn is_empty(self, _: &Context) -> bool {
        self == Self::EMPTY
    }

    /// The attribute under `name`.
    pub fn get(self, cx: &Context, name: &str) -> Option<Attr> {
        self.search(cx, name.as_bytes()).ok().map(|position| self.entries(cx)[position].value)
    }

    /// This dictionary with `value` under `name`.
    #[must_use]
    pub fn with(self, cx: &Context, name: impl IntoIdent, value: impl Into<Attr>) -> Self {
        let entry = NamedAttr::new(cx, name, value);
        let mut entries = Entries::from_slice(self.entries(cx));
        match self.search(cx, entry.name.as_bytes(cx)) {
            Ok(position) => entries[position] = entry,
            Err(position) => entries.insert(position, entry),
        }
        Self::from_sorted(cx, &entries)
    }

    /// This dictionary with nothing under `name`.
    #[must_use]
    pub fn without(self, cx: &Context, name: impl IntoIdent) -> Self {
        let Ok(position) = self.search(cx, name.into_ident(cx).as_bytes(cx)) else { return self };
        let mut entries = Entries::from_slice(self.entries(cx));
        entries.remove(position);
        Self::from_sorted(cx, &entries)
    }

    fn search(self, cx: &Context, name: &[u8]) -> Result<usize, usize> {
        self.entries(cx).binary_search_by_key(&name, |entry| entry.name.as_bytes(cx))
    }
}
