//! Refuses declarations that are too large to check and generate. `docs/limits.md` states the same figures.
//!
//! Records share their parts, so a spec that is quickly evaluated can still stand for any amount of work. A size is
//! therefore that of a tree: a record counts each time that it is mentioned.

use std::collections::HashMap;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Sources;
use crate::tablegen::{Record, RecordId, Records, Value, ValueKind};

const MAX_SPEC_BYTES: usize = 256 << 20;
const MAX_DECLARATION_BYTES: usize = 32 << 20;
const MAX_NAME_BYTES: usize = 256;
/// How many records may lie between a declaration and what it consists of.
const MAX_DEPTH: usize = 1024;

const DECLARATION_BYTES: usize = 16 << 10;
/// What gets an accessor, a function or a variant.
const PART_BYTES: usize = 2 << 10;
/// What gets a row in a table.
const ROW_BYTES: usize = 256;
/// Any other entry of a list or dag.
const ENTRY_BYTES: usize = 8;
/// For each byte that is parsed as Rust or as a format.
const CODE_BYTES: usize = 128;
/// For each byte of documentation.
const PROSE_BYTES: usize = 4;

const DECLARATIONS: [&str; 6] = ["Dialect", "Op", "AttrOrTypeDef", "EnumInfo", "Interface", "Pattern"];

pub(crate) fn check_size(records: &Records, sources: &Sources, is_foreign: bool) -> Result<(), Diagnostic> {
    let (mut scale, mut total) = (Scale { is_foreign, sizes: HashMap::default() }, 0);
    for record in DECLARATIONS.into_iter().flat_map(|class| records.defs_of(class)) {
        if record.is_a("DeclareInterfaceMethods") {
            continue;
        }
        let refusal = |subject: &str, limit: String| {
            let message = format!("{subject} exceeds the limit of {limit}");
            Diagnostic::new(Code::LimitExceeded, record.authored_span(sources), message)
        };
        let names = ["name", "opName", "mnemonic", "className", "cppClassName", "cppInterfaceName"];
        let mut names = names.into_iter().filter_map(|field| record.string(field)).chain([record.name()]);
        if names.any(|name| name.len() > MAX_NAME_BYTES) {
            return Err(refusal("the name of this declaration", format!("{MAX_NAME_BYTES} bytes")));
        }
        let size = scale.fields(record, 0).saturating_add(DECLARATION_BYTES);
        let note = "a constraint, a trait or a text counts each time that it is used";
        if size > MAX_DECLARATION_BYTES {
            let limit = format!("{} MiB or {MAX_DEPTH} levels", MAX_DECLARATION_BYTES >> 20);
            return Err(refusal("this declaration", limit).note(note));
        }
        total += size;
        if total > MAX_SPEC_BYTES {
            let limit = format!("{} MiB", MAX_SPEC_BYTES >> 20);
            return Err(refusal("with this declaration, the spec", limit).note(note));
        }
    }
    Ok(())
}

struct Scale {
    is_foreign: bool,
    sizes: HashMap<RecordId, usize, foldhash::fast::FixedState>,
}

impl Scale {
    fn fields(&mut self, record: Record, depth: usize) -> usize {
        sum(record.fields().map(|field| {
            let (entry, byte) = match field.name() {
                // The test for an enum has a copy of its cases, and nothing reads what a case of C++ needs.
                "enumerants" | "availability" if depth > 0 => return 0,
                "arguments" | "results" | "regions" | "successors" | "parameters" | "dagParams" | "builders"
                | "methods" | "enumerants" => (PART_BYTES, 1),
                "traits"
                | "effects"
                | "decorators"
                | "sourcePattern"
                | "resultPatterns"
                | "supplementalPatterns"
                | "constraints" => (ROW_BYTES, 1),
                "summary" | "description" => (ENTRY_BYTES, PROSE_BYTES),
                "assemblyFormat" => (ENTRY_BYTES, CODE_BYTES),
                _ if self.is_foreign => (ENTRY_BYTES, 1),
                "verifier" | "verify" | "body" | "defaultBody" | "expression" | "transformer" | "path" => {
                    (ENTRY_BYTES, CODE_BYTES)
                }
                name => (ENTRY_BYTES, if name.starts_with("extra") { CODE_BYTES } else { 1 }),
            };
            self.value(field.value(), entry, byte, depth)
        }))
    }

    fn value(&mut self, value: Value, entry: usize, byte: usize, depth: usize) -> usize {
        if depth > MAX_DEPTH {
            return usize::MAX;
        }
        let mut of_entry = |value| self.value(value, entry, byte, depth + 1).saturating_add(entry);
        match value.kind() {
            ValueKind::String(text) | ValueKind::Code(text) => text.len() * byte,
            ValueKind::List(list) => sum(list.map(of_entry)),
            ValueKind::Dag(dag) => {
                let named = dag.args().chain([dag.operator()]);
                sum(named.map(|arg| of_entry(arg.value).saturating_add(arg.name.map_or(0, str::len)))) - entry
            }
            ValueKind::Def(record) => self.mention(record, depth + 1),
            _ => 0,
        }
    }

    fn mention(&mut self, record: Record, depth: usize) -> usize {
        if let Some(&size) = self.sizes.get(&record.id()) {
            return size;
        }
        // A record can mention itself.
        self.sizes.insert(record.id(), 0);
        let size = match record.classes().find(|class| DECLARATIONS.contains(class)) {
            // What is declared elsewhere is counted there, but each user of an interface has a table of its methods.
            Some(_) => {
                let followed = ["summary", "predicate", "baseInterfaces", "declaredInterface", "dependentTraits"];
                let values = followed.into_iter().filter_map(|field| record.value(field));
                let methods = record.list("methods").len() * ROW_BYTES;
                sum(values.map(|value| self.value(value, ROW_BYTES, 1, depth)).chain([methods]))
            }
            None => self.fields(record, depth),
        };
        let size = size.saturating_add(record.name().len());
        self.sizes.insert(record.id(), size);
        size
    }
}

fn sum(sizes: impl Iterator<Item = usize>) -> usize {
    sizes.fold(0, usize::saturating_add)
}
