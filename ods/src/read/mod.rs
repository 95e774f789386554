//! Reads records into the model. It reports what keeps it from doing so, and must not know the checks or the outputs.

mod body;
mod composite;
mod constraint;
mod def;
mod default;
mod enums;
mod flow;
mod foreign;
mod infer;
mod interface;
mod law;
mod members;
mod mlir_text;
mod op;
mod op_pred;
mod packing;
pub(super) mod param;
mod pass;
mod pattern;
mod pool;
mod pred;
pub(crate) mod prelude;
mod property;
mod rename;
mod requirement;
mod safety;
mod shared;
#[cfg(test)]
mod tests;
mod traits;
mod transform;
mod view;

use std::collections::HashMap;

pub(crate) use self::foreign::apply_port;
#[cfg(any(feature = "cli", test))]
pub(crate) use self::foreign::calls;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use crate::base::limits;
use crate::base::source::{FileId, Sources, Span};
use crate::model::{DefId, Dialect, DialectId, Hooks, Input, Item, Model, Name, OpId, Subject, Text, quoted};
use crate::schema::Pred;
use crate::tablegen::{DagArg, Record, RecordId, Records, Value};

/// Reads the records of a spec. `input_of` says which input a file belongs to.
///
/// A foreign spec comes with its root file, which tells its own dialect from those that it includes.
pub(crate) fn read<'a>(
    records: &'a Records,
    sources: &Sources,
    input_of: &dyn Fn(FileId) -> Input,
    foreign: Option<(crate::model::Foreign, FileId)>,
    diagnostics: &mut Diagnostics,
) -> Model<'a> {
    let mut reader = Reader {
        sources,
        input_of,
        diagnostics,
        model: Model::default(),
        current: None,
        pool: pool::Pool::default(),
        preds: HashMap::new(),
        shared_bytes: 0,
        cpp: foreign::State::default(),
    };
    if let Some((foreign, root)) = foreign {
        reader.model.foreign = Some(foreign);
        reader.read_foreign(records, root);
        return reader.model;
    }
    reader.refuse_what_only_cpp_declares(records);
    // The runtime has the builtin types and attributes, which the prelude names only to serve as constraints.
    let defs: Vec<_> = records.defs_of("AttrOrTypeDef").filter(|&it| !reader.is_in_prelude(it)).collect();
    let has_items = |dialect| {
        let mut items = records.defs_of("Op").chain(defs.iter().copied());
        items.any(|it| it.def("opDialect").or(it.def("dialect")) == Some(dialect))
    };
    for record in records.defs_of("Dialect") {
        if !reader.is_in_prelude(record) || has_items(record) {
            reader.read_dialect(record);
        }
    }
    records.defs_of("EnumInfo").for_each(|record| reader.read_enum(record));
    reader.read_interfaces(records);
    // Ops and defs name each other, so all are declared before any is read.
    defs.iter().for_each(|&record| reader.declare_def(record));
    records.defs_of("Op").for_each(|record| reader.declare_op(record));
    reader.read_bodies(|item| item.is_own());
    // Items of used specs are generated in their own crates, so the hooks that only they need are dropped.
    let own_hooks: Hooks = reader.model.hooks.clone();
    reader.read_bodies(|item| !item.is_own());
    reader.model.hooks = own_hooks;
    reader.preds.clear();
    // Only the prelude's class has a group; the patterns of a foreign spec are C++ throughout.
    records
        .defs_of("Pattern")
        .filter(|record| record.field("group").is_some())
        .for_each(|record| reader.read_pattern(record));
    reader.read_passes(records);
    rename::separate_dialects(&mut reader.model);
    reader.model
}

/// Refuses more declarations, or more cases, methods or traits in one, than can be compared each with each, and more
/// text than can be generated.
pub(crate) fn check_counts(records: &Records, sources: &Sources) -> Result<(), Diagnostic> {
    let classes = ["Dialect", "Op", "AttrOrTypeDef", "EnumInfo", "Interface", "Pattern", "PassBase"];
    let declarations = classes.into_iter().flat_map(|class| records.defs_of(class));
    let mut bytes = 0;
    for (count, record) in declarations.filter(|it| !it.is_a("DeclareInterfaceMethods")).enumerate() {
        let check =
            |count, limit, subject, what| limits::check(count, limit, record.authored_span(sources), subject, what);
        let longest = record.fields().map(|field| record.list(field.name()).len()).max().unwrap_or(0);
        bytes += record.fields().filter_map(|field| field.value().as_str()).map(str::len).sum::<usize>();
        check(count + 1, limits::COUNT, "the spec", "declarations")?;
        check(longest, limits::COUNT, "this declaration", "entries in a list")?;
        check(bytes, limits::SOURCE_BYTES, "the text of the declarations", "bytes")?;
    }
    Ok(())
}

struct Reader<'a, 'r> {
    sources: &'r Sources,
    input_of: &'r dyn Fn(FileId) -> Input,
    diagnostics: &'r mut Diagnostics,
    model: Model<'a>,
    /// The item that is being read, to which errors are traced.
    current: Option<Item<'a>>,
    pool: pool::Pool,
    preds: HashMap<(RecordId, Subject), &'static Pred>,
    /// The size of the data of all shared hooks so far.
    shared_bytes: usize,
    cpp: foreign::State<'a>,
}

impl<'a> Reader<'a, '_> {
    fn read_bodies(&mut self, wanted: impl Fn(&Item) -> bool) {
        for index in 0..self.model.defs.len() {
            if wanted(&self.model.defs[index].item) {
                self.read_def(DefId(index));
            }
        }
        for index in 0..self.model.ops.len() {
            self.model.ops[index].item.is_broken |= self.diagnostics.is_full();
            if wanted(&self.model.ops[index].item) && !self.diagnostics.is_full() {
                self.read_op(OpId(index));
            }
        }
    }

    fn read_dialect(&mut self, record: Record<'a>) {
        let prefix = heck::AsUpperCamelCase(record.string("name").unwrap_or(""));
        self.begin(record, &rust_type_name(&format!("{prefix}Dialect"), "Dialect"));
        let Some(name) = self.text(record, "name") else {
            let message = format!("the dialect `{}` has no `name`", record.name());
            let help = "add `let name = \"...\";`, the prefix of its ops";
            return self.error(Diagnostic::new(Code::InvalidName, self.place(record.span()), message).help(help));
        };
        let dialect = Dialect {
            name,
            has_constant_materializer: self.flag(record, "hasConstantMaterializer"),
            has_inliner: self.flag(record, "hasInliner"),
            has_operation_attr_verify: self.flag(record, "hasOperationAttrVerify"),
            has_bytecode_hooks: self.flag(record, "hasBytecodeHooks"),
            extra_declarations: self.code(record, "extraClassDeclaration"),
            levels: self.levels(record),
            item: self.end(),
        };
        self.model.dialects.push(dialect);
    }

    /// The dialect in a field. There is none if that dialect was refused, or if the field is `?`.
    fn dialect_of(&mut self, record: Record<'a>, field: &str) -> Option<DialectId> {
        let Some(dialect) = record.def(field) else {
            let message = format!("`{}` belongs to no dialect", record.name());
            self.error(Diagnostic::new(Code::InvalidName, self.place(record.span()), message));
            return None;
        };
        self.model.dialects.iter().position(|it| it.item.record == dialect).map(DialectId)
    }

    fn levels(&mut self, record: Record<'a>) -> Vec<(Code, Level)> {
        let mut levels = Vec::new();
        for (field, level) in [("allow", Level::Allow), ("deny", Level::Deny)] {
            for name in self.texts(record, field) {
                match Code::find(name.text).filter(|code| code.lint_name().is_some()) {
                    Some(code) => levels.push((code, level)),
                    None => {
                        let names = || Code::ALL.iter().filter_map(|code| code.lint_name());
                        let message = format!("there is no warning named `{}`", name.text);
                        let error = Diagnostic::new(Code::UnknownWarning, name.span, message);
                        self.error(
                            error.note(format!("the warnings are {}", quoted(names()))).suggest(name.text, names()),
                        );
                    }
                }
            }
        }
        levels
    }

    /// Starts to read an item.
    fn begin(&mut self, record: Record<'a>, rust_name: &str) {
        let span = record.authored_span(self.sources);
        let outermost = record.instantiations().last().filter(|_| !self.sources.is_authored(span));
        self.current = Some(Item {
            record,
            span,
            input: self.input_at(outermost.unwrap_or(span)),
            rust_name: rust_name.to_owned(),
            summary: record.string("summary").unwrap_or(""),
            description: record.string("description").unwrap_or(""),
            is_broken: false,
        });
    }

    fn end(&mut self) -> Item<'a> {
        self.current.take().expect("`begin` comes before `end`")
    }

    fn error(&mut self, mut error: Diagnostic) {
        if let Some(trial) = &mut self.cpp.trial {
            return trial.push(error);
        }
        if let Some(item) = &mut self.current {
            item.is_broken = true;
            error = item.trace(self.sources, error);
        }
        self.diagnostics.push(error);
    }

    fn input_at(&self, span: Span) -> Input {
        self.sources.file_of(span).map_or(Input::Own, |file| (self.input_of)(file.id()))
    }

    fn is_in_prelude(&self, record: Record) -> bool {
        self.input_at(record.instantiations().last().filter(|_| record.is_anonymous()).unwrap_or(record.span()))
            == Input::Prelude
    }

    /// Refuses the encodings that a native spec declares, since nothing would come of them.
    fn refuse_what_only_cpp_declares(&mut self, records: &'a Records) {
        for record in records.defs_of("DialectEncodings") {
            if let Some(error) = refusal(record, spoken_name(record), record.span())
                && self.input_at(record.span()) == Input::Own
            {
                self.error(error);
            }
        }
    }

    /// `span` if the author wrote it, or else the name of the item that is being read.
    fn place(&self, span: Span) -> Span {
        self.sources.first_authored([span].into_iter().chain(self.current.as_ref().map(|item| item.span)))
    }

    fn text_of(&self, value: Value<'a>) -> Option<Text<'a>> {
        Some(Text { text: value.as_str()?, span: self.place(value.span()), input: self.input_at(value.span()), value })
    }

    fn text(&self, record: Record<'a>, field: &str) -> Option<Text<'a>> {
        self.text_of(record.value(field)?)
    }

    fn texts(&self, record: Record<'a>, field: &str) -> Vec<Text<'a>> {
        record.list(field).filter_map(|value| self.text_of(value)).collect()
    }

    /// A string that is not blank.
    fn code(&self, record: Record<'a>, field: &str) -> Option<Text<'a>> {
        self.text(record, field).filter(|code| !code.text.trim().is_empty())
    }

    /// Where a `bit` field is set, if it is.
    fn flag(&self, record: Record<'a>, field: &str) -> Option<Span> {
        record.field(field).filter(|_| record.flag(field)).map(|field| self.place(field.span()))
    }

    fn name(&self, arg: DagArg<'a>) -> Name<'a> {
        Name { text: arg.name.unwrap_or(""), span: self.place(arg.name_span) }
    }

    /// The arguments of a dag field that must start with `operator`.
    fn dag_args(&mut self, record: Record<'a>, field: &str, operator: &str) -> Vec<DagArg<'a>> {
        let Some(dag) = record.dag(field) else { return Vec::new() };
        let found = dag.operator().value;
        let span = self.place(found.span());
        if found.as_def().is_none_or(|def| def.name() != operator) {
            let message = format!("`{field}` must start with `{operator}`, not `{found}`");
            let error = Diagnostic::new(Code::DagOperator, span, message).help(format!("write `({operator} ...)`"));
            self.error(error.fix(&found.to_string(), operator));
        }
        if dag.args().len() > limits::MEMBERS {
            let message = format!("`{field}` has more than {} entries", limits::MEMBERS);
            self.error(Diagnostic::new(Code::LimitExceeded, span, message));
            return Vec::new();
        }
        dag.args().collect()
    }
}

/// The error for a word of the prelude that a native spec cannot use, which its field `refusal` marks.
fn refusal(record: Record, name: &str, span: Span) -> Option<Diagnostic> {
    record.string("refusal").filter(|hint| !hint.is_empty()).map(|hint| only_for_cpp(name, span, hint))
}

fn only_for_cpp(name: &str, span: Span, hint: &str) -> Diagnostic {
    Diagnostic::new(Code::OnlyForCpp, span, format!("`{name}` needs C++ as it is used here")).help(hint.to_owned())
}

/// What the author calls a record: its name, or for an anonymous one, its class.
fn spoken_name<'a>(record: Record<'a>) -> &'a str {
    record.classes().next_back().filter(|_| record.is_anonymous()).unwrap_or(record.name())
}

/// The last segment of a Rust or C++ path.
fn unqualified(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path).trim()
}

/// A record's name less any prefix up to the first underscore, as an identifier; `fallback` if nothing is left.
fn rust_type_name(record_name: &str, fallback: &str) -> String {
    let rest = record_name.split_once('_').map(|(_, rest)| rest);
    let name = rest.filter(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic())).unwrap_or(record_name);
    let name: String = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    match name.chars().find(|&c| c != '_') {
        Some(first) if first.is_ascii_alphabetic() => name,
        _ => format!("{fallback}{name}"),
    }
}
