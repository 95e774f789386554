//! The result of evaluating a spec: its records and their fields.

use std::fmt;

use super::store::{FieldData, RecordData, RecordId, Store};
use super::value::Value;
use crate::base::source::{Sources, Span};

/// Every def of a spec, fully evaluated.
#[derive(Debug, Default)]
pub(crate) struct Records {
    pub(super) store: Store,
}

impl Records {
    /// The defs, anonymous ones included, in the order in which they were finished.
    pub(crate) fn defs(&self) -> impl Iterator<Item = Record<'_>> {
        self.store.defs.iter().map(|&id| self.record(id))
    }

    /// The defs that derive from `class`, in the same order.
    pub(crate) fn defs_of(&self, class: &str) -> impl Iterator<Item = Record<'_>> + use<'_> {
        let class = self.store.names.find(class).and_then(|name| self.store.classes_by_name.get(name));
        self.defs().filter(move |record| class.is_some_and(|class| record.data().classes.contains(&class)))
    }

    #[cfg(test)]
    pub(crate) fn def(&self, name: &str) -> Option<Record<'_>> {
        Some(self.record(self.store.defs_by_name.get(self.store.names.find(name)?)?))
    }

    pub(crate) fn record(&self, id: RecordId) -> Record<'_> {
        Record { store: &self.store, id }
    }

    /// The names of all classes.
    #[cfg(feature = "cli")]
    pub(crate) fn classes(&self) -> impl Iterator<Item = &str> {
        self.store.class_names.iter().map(|&name| self.store.names.text(name))
    }
}

/// A def.
///
/// Two mentions of `Variadic<I32>` are equal and have one [`id`](Self::id), but each has the spans of its own mention.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub(super) store: &'a Store,
    pub(super) id: RecordId,
}

impl<'a> Record<'a> {
    fn data(self) -> &'a RecordData {
        self.store.record(self.id)
    }

    pub(crate) fn id(self) -> RecordId {
        self.data().identity
    }

    /// The name, which is like `anonymous_7` for an anonymous record.
    pub(crate) fn name(self) -> &'a str {
        self.store.record_name(self.id)
    }

    pub(crate) fn is_anonymous(self) -> bool {
        self.data().is_anonymous
    }

    /// The name after `def`, or the whole `Class<...>` of an anonymous record.
    pub(crate) fn span(self) -> Span {
        self.data().span
    }

    /// What led to this record, innermost first: mentions of classes and multiclasses, out to a top-level statement.
    pub(crate) fn instantiations(self) -> impl Iterator<Item = Span> + use<'a> {
        self.store.chain(self.data().site)
    }

    /// [`Self::span`], or if that is in an in-memory file, the first instantiation that is not.
    pub(crate) fn authored_span(self, sources: &Sources) -> Span {
        sources.first_authored(std::iter::once(self.span()).chain(self.instantiations()))
    }

    /// The classes that it derives from, each after its own bases: the last is the most derived.
    pub(crate) fn classes(self) -> impl DoubleEndedIterator<Item = &'a str> + use<'a> {
        self.data().classes.iter().map(move |&class| self.store.class_name(class))
    }

    pub(crate) fn is_a(self, class: &str) -> bool {
        self.classes().any(|name| name == class)
    }

    /// The fields, in the order in which they were declared.
    pub(crate) fn fields(self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        self.data().fields.iter().map(move |data| Field { store: self.store, data })
    }

    pub(crate) fn field(self, name: &str) -> Option<Field<'a>> {
        Some(Field { store: self.store, data: self.store.field(self.id, self.store.names.find(name)?)? })
    }

    /// The value of a field; none if there is no such field or it is `?`.
    pub(crate) fn value(self, field: &str) -> Option<Value<'a>> {
        self.field(field).map(Field::value).filter(|value| !value.is_unset())
    }

    /// The value of a `string` or `code` field.
    pub(crate) fn string(self, field: &str) -> Option<&'a str> {
        self.value(field)?.as_str()
    }

    pub(crate) fn int(self, field: &str) -> Option<i64> {
        self.value(field)?.as_int()
    }

    /// Whether a `bit` field is there and is 1.
    pub(crate) fn flag(self, field: &str) -> bool {
        self.int(field).is_some_and(|value| value != 0)
    }

    pub(crate) fn def(self, field: &str) -> Option<Record<'a>> {
        self.value(field)?.as_def()
    }

    /// The elements of a `list` field; none if there is no such field or it is `?`.
    pub(crate) fn list(self, field: &str) -> super::List<'a> {
        self.value(field).and_then(Value::as_list).unwrap_or(super::List::new(self.store, &[]))
    }

    pub(crate) fn dag(self, field: &str) -> Option<super::Dag<'a>> {
        self.value(field)?.as_dag()
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Record<'_> {}

impl std::hash::Hash for Record<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A field of a record.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    store: &'a Store,
    pub(super) data: &'a FieldData,
}

impl<'a> Field<'a> {
    pub(crate) fn name(self) -> &'a str {
        self.store.names.text(self.data.name)
    }

    pub(crate) fn value(self) -> Value<'a> {
        Value { store: self.store, datum: self.data.value }
    }

    /// The field's name in the `let` or the declaration that set it last.
    pub(crate) fn span(self) -> Span {
        self.data.set_at
    }

    /// The mentions of classes through which that `let` or declaration reached the record, innermost first.
    pub(crate) fn instantiations(self) -> impl Iterator<Item = Span> + use<'a> {
        self.store.chain(self.data.site)
    }

    /// Whether a `let` replaced the value that the field was declared with.
    pub(crate) fn is_overridden(self) -> bool {
        self.data.is_overridden
    }
}
