//! Changes the fields of finished records, which the language itself cannot do.

use super::records::{Field, Record, Records};
use super::store::{DagData, DagId, Data, Datum, FieldData, Items, RecordId, Run, Store, TextSource};
use super::types::Type;
use crate::base::source::Span;

/// A change to one field of a record. It borrows nothing, so that it can be made once the records have been read.
pub(crate) struct Amendment {
    target: RecordId,
    change: Change,
}

enum Change {
    Set(FieldData),
    Append(FieldData),
    Replace(FieldData),
    Flag(&'static str, bool, Span),
    Text(FieldData, Vec<(String, Span)>),
}

impl Amendment {
    /// Gives `target` this field of another record.
    pub(crate) fn set(target: Record, field: Field) -> Amendment {
        Amendment { target: target.id(), change: Change::Set(*field.data) }
    }

    /// Adds the elements of a list to the list of that name in `target`.
    pub(crate) fn append(target: Record, field: Field) -> Amendment {
        Amendment { target: target.id(), change: Change::Append(*field.data) }
    }

    /// Puts each argument of a dag in the place of the one that has its name, in the dag of that name in `target`.
    pub(crate) fn replace(target: Record, field: Field) -> Amendment {
        Amendment { target: target.id(), change: Change::Replace(*field.data) }
    }

    pub(crate) fn flag(target: Record, name: &'static str, value: bool, span: Span) -> Amendment {
        Amendment { target: target.id(), change: Change::Flag(name, value, span) }
    }

    /// Sets a field of `target` to a string that is joined from pieces, each with the place that it stands for.
    pub(crate) fn text(target: Record, field: Field, pieces: Vec<(String, Span)>) -> Amendment {
        Amendment { target: target.id(), change: Change::Text(*field.data, pieces) }
    }
}

impl Records {
    pub(crate) fn amend(&mut self, Amendment { target, change }: Amendment) {
        let store = &mut self.store;
        let field = store.changed(target, change);
        // Each mention of an anonymous record may have a copy of it.
        let index = target.0 as usize;
        let copies = if store.record(target).is_anonymous { 0..store.records.len() } else { index..index + 1 };
        for record in store.records[copies].iter_mut().filter(|it| it.identity == target) {
            match record.fields.iter_mut().find(|it| it.name == field.name) {
                Some(own) => *own = field,
                None => record.fields.push(field),
            }
        }
    }
}

impl Store {
    fn changed(&mut self, target: RecordId, change: Change) -> FieldData {
        let with = |field: FieldData, data: Data| FieldData { value: data.at(field.value.span), ..field };
        match change {
            Change::Set(field) => field,
            Change::Append(field) | Change::Replace(field) => {
                let Some(&own) = self.field(target, field.name) else { return field };
                match (own.value.data, field.value.data) {
                    (Data::List(first), Data::List(second)) => {
                        let items = [self.items(first.run), self.items(second.run)].concat();
                        with(own, Data::List(self.merged(items, first, second)))
                    }
                    (Data::Dag(first), Data::Dag(second)) => with(own, self.replaced(first, second)),
                    _ => field,
                }
            }
            Change::Flag(name, value, span) => FieldData {
                name: self.names.intern(name),
                ty: Type::BIT,
                value: Data::Bit(value).at(span),
                set_at: span,
                site: None,
                is_overridden: false,
                may_be_unresolved: false,
            },
            Change::Text(field, pieces) => {
                let (start, first) = (self.bytes.len(), self.items.len());
                for (text, span) in pieces {
                    let start = self.bytes.len();
                    self.bytes += &text;
                    let piece = self.finish_text(start, false, TextSource::Computed).at(span);
                    self.items.push(piece);
                }
                with(field, self.finish_text(start, false, TextSource::Joined(Run::between(first, self.items.len()))))
            }
        }
    }

    /// Stores `items`, each of which is one of `first` or of `second`.
    fn merged(&mut self, items: Vec<Datum>, first: Items, second: Items) -> Items {
        let start = self.items.len();
        self.items.extend(items);
        let (weight, depth) = (first.weight.saturating_add(second.weight), first.depth.max(second.depth));
        Items { run: Run::between(start, self.items.len()), weight, depth }
    }

    fn replaced(&mut self, own: DagId, new: DagId) -> Data {
        let (own, new) = (self.dag(own), self.dag(new));
        let names = |dag: DagData| self.items(dag.names).iter().map(|name| name.text().map(|id| self.text(id)));
        let values = names(own).zip(self.items(own.args.run)).map(|(name, &value)| {
            let position = names(new).position(|it| name.is_some() && it == name);
            position.map_or(value, |position| self.items(new.args.run)[position])
        });
        let values = values.collect();
        let args = self.merged(values, own.args, new.args);
        self.dags.push(DagData { args, ..own });
        Data::Dag(DagId(self.dags.len() as u32 - 1))
    }
}
