//! Records as JSON, in the form that `llvm-tblgen --dump-json` has.

use std::collections::BTreeMap;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::store::Data;
use super::{DagArg, Record, Records, Value, ValueKind};
use crate::base::source::Sources;

/// All records of a spec.
pub(crate) struct JsonDump<'a> {
    pub(crate) sources: &'a Sources,
    pub(crate) records: &'a Records,
}

impl Serialize for JsonDump<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let store = &self.records.store;
        let mut defs: Vec<Record> = self.records.defs().collect();
        defs.sort_by_cached_key(|record| record.name());
        let mut instances: Vec<Vec<&str>> = vec![Vec::new(); store.class_names.len()];
        for record in &defs {
            for class in &store.record(record.id).classes {
                instances[class.0 as usize].push(record.name());
            }
        }
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("!instanceof", &self.records.classes().zip(instances).collect::<BTreeMap<_, _>>())?;
        map.serialize_entry("!tablegen_json_version", &1)?;
        for record in defs {
            map.serialize_entry(record.name(), &JsonRecord { sources: self.sources, record })?;
        }
        map.end()
    }
}

struct JsonRecord<'a> {
    sources: &'a Sources,
    record: Record<'a>,
}

impl Serialize for JsonRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let record = self.record;
        let mut fields: Vec<_> = record.fields().collect();
        let tolerant: Vec<_> =
            fields.iter().filter(|field| field.data.may_be_unresolved).map(|field| field.name()).collect();
        fields.sort_unstable_by_key(|field| field.name());
        let expansions = record.instantiations().take_while(|_| !record.is_anonymous());
        let places: Vec<_> = (std::iter::once(record.span()).chain(expansions))
            .filter_map(|span| self.sources.location(span))
            .map(|place| format!("{}:{}", place.file.rsplit(['/', '\\']).next().unwrap_or(place.file), place.line))
            .collect();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("!anonymous", &record.is_anonymous())?;
        map.serialize_entry("!fields", &tolerant)?;
        map.serialize_entry("!locs", &places)?;
        map.serialize_entry("!name", record.name())?;
        map.serialize_entry("!superclasses", &record.classes().collect::<Vec<_>>())?;
        for field in fields {
            map.serialize_entry(field.name(), &field.value())?;
        }
        map.end()
    }
}

impl Serialize for DagArg<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.value, self.name).serialize(serializer)
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.kind(), self.datum.data) {
            (_, Data::FieldBit(field, index)) => {
                let mut map = serializer.serialize_map(None)?;
                if let Some(index) = index {
                    map.serialize_entry("index", &index)?;
                }
                map.serialize_entry("kind", if index.is_some() { "varbit" } else { "var" })?;
                map.serialize_entry("printable", &format_args!("{self}"))?;
                map.serialize_entry("var", self.store.names.text(field))?;
                map.end()
            }
            (ValueKind::Unset, _) => serializer.serialize_none(),
            (ValueKind::Bit(bit), _) => serializer.serialize_u8(bit.into()),
            (ValueKind::Int(int), _) => serializer.serialize_i64(int),
            (ValueKind::String(text) | ValueKind::Code(text), _) => serializer.serialize_str(text),
            (ValueKind::Bits(items) | ValueKind::List(items), _) => serializer.collect_seq(items),
            (ValueKind::Def(record), _) => {
                serializer.collect_map([("def", record.name()), ("kind", "def"), ("printable", record.name())])
            }
            (ValueKind::Dag(dag), _) => {
                let mut map = serializer.serialize_map(None)?;
                map.serialize_entry("args", &dag.args().collect::<Vec<_>>())?;
                map.serialize_entry("kind", "dag")?;
                if let Some(name) = dag.operator().name {
                    map.serialize_entry("name", name)?;
                }
                map.serialize_entry("operator", &dag.operator().value)?;
                map.serialize_entry("printable", &format_args!("{self}"))?;
                map.end()
            }
        }
    }
}
