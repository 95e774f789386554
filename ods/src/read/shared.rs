//! Reads `SharedHooks`, and the data that they hand to Rust.

use super::{Reader, spoken_name};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::for_editors;
use crate::base::limits;
use crate::base::source::Span;
use crate::model::{Data, Fields, InterfaceKind, Op, Shared, Subject, Text, TraitKind};
use crate::schema::HookTrait;
use crate::tablegen::{Record, Value, ValueKind};

/// What each value counts towards the limit on data, beside its text.
const BYTES_OF_A_VALUE: usize = 64;

pub(super) fn is_shared_hooks(record: Record) -> bool {
    record.is_a("SharedHooks") && record.field("rustStruct").is_some()
}

impl<'a> Reader<'a, '_> {
    /// Adds the shared hooks of `op`, which is otherwise complete, and asks for each as its flag would.
    pub(super) fn read_shared_hooks(&mut self, op: &mut Op<'a>) {
        for listed in self.flatten(op.item.record.list("traits")).into_iter().filter(|it| is_shared_hooks(it.record)) {
            let Some(path) = self.rust_path(listed.record, "rustStruct") else { continue };
            let fields = self.data_fields(op, listed.record, 0);
            let mut shared = Shared { path, fields, hooks: Vec::new(), interfaces: Vec::new() };
            listed.record.list("sharedHooks").for_each(|mention| self.shared_hook(op, &mut shared, mention));
            op.shared.push(shared);
        }
    }

    fn shared_hook(&mut self, op: &mut Op<'a>, shared: &mut Shared<'a>, mention: Value<'a>) {
        let Some(record) = mention.as_def() else { return };
        let span = self.place(mention.span());
        let hook = HookTrait::ALL.iter().find(|it| record.string("rustTrait") == Some(it.name()));
        if let Some((&hook, flag)) = hook.and_then(|hook| Some((hook, flag_of(op, *hook)?))) {
            flag.get_or_insert(span);
            return shared.hooks.push((hook, span));
        }
        if self.is_foreign() {
            let message = format!("`{}` is not a hook, and a port can share nothing else", spoken_name(record));
            return self.error(Diagnostic::new(Code::InvalidSharedHooks, span, message));
        }
        let interface = record.is_a("Interface").then(|| self.interface_of_record(record)).flatten();
        let Some(id) = interface.filter(|&id| self.model[id].kind == InterfaceKind::Op) else {
            let message = format!("`{}` is neither a hook nor an interface of ops", spoken_name(record));
            let help = "list a hook such as `VerifyHook` or `FoldHook` here, and other traits beside the `SharedHooks`";
            return self.error(Diagnostic::new(Code::InvalidSharedHooks, span, message).help(help));
        };
        for listed in &mut op.traits {
            if let TraitKind::Interface(used) = &mut listed.kind {
                used.declares_methods |= used.interface == id;
            }
        }
        shared.interfaces.push((id, span));
    }

    /// The path of a Rust struct or variant, which may start with a placeholder such as `$opsmith`.
    fn rust_path(&mut self, record: Record<'a>, field: &str) -> Option<Text<'a>> {
        let path = self.required_name(record, field, "a Rust struct")?;
        let plain = path.text.strip_prefix("::").or(path.text.strip_prefix('$')).unwrap_or(path.text);
        if plain.split("::").all(is_identifier) {
            return Some(path);
        }
        let message = format!("`{}` is not the path of a Rust struct", path.text);
        self.error(Diagnostic::new(Code::InvalidSharedHooks, path.span, message).help("write it as `module::Name`"));
        None
    }

    fn data_fields(&mut self, op: &Op<'a>, record: Record<'a>, depth: usize) -> Fields<'a> {
        let mut fields = Fields::new();
        for arg in self.dag_args(record, "rustFields", "ins") {
            let name = self.name(arg);
            let own = || op.item.record.value(name.text);
            let error = |message: String| Diagnostic::new(Code::InvalidSharedHooks, name.span, message);
            match Some(arg.value).filter(|value| !value.is_unset()).or_else(own) {
                _ if name.text.is_empty() => {
                    self.error(
                        error("this value needs the name of a field".to_owned()).help("add one, as in `1:$name`"),
                    );
                }
                _ if fields.iter().any(|(other, _)| other.rust_name() == name.rust_name()) => {
                    self.error(error(format!("the field `{}` is given twice", name.text)));
                }
                Some(value) => fields.extend(self.data(op, value, depth).map(|data| (name, data))),
                None => {
                    let error = error(format!("`{}` has no value for the field `{}`", op.name, name.text));
                    self.error(error.suggest(name.text, op.item.record.fields().map(|field| field.name())));
                }
            }
        }
        fields
    }

    fn data(&mut self, op: &Op<'a>, value: Value<'a>, depth: usize) -> Option<Data<'a>> {
        let span = self.place(value.span());
        self.spend_on_data(value, span)?;
        if depth > limits::SYNTAX_DEPTH {
            self.error(limits::exceeded(span, "this data", limits::SYNTAX_DEPTH, "levels"));
            return None;
        }
        match (value.kind(), value.as_int()) {
            (ValueKind::Bit(bit), _) => Some(Data::Bool(bit)),
            (_, Some(int)) => Some(Data::Int(int)),
            (ValueKind::String(text) | ValueKind::Code(text), _) => Some(Data::Str(text)),
            (ValueKind::List(items), _) => {
                items.map(|item| self.data(op, item, depth + 1)).collect::<Option<_>>().map(Data::List)
            }
            (ValueKind::Def(record), _) if record.is_a("HookData") => self.hook_data(op, record, span, depth),
            _ => self.no_data(span),
        }
    }

    fn no_data(&mut self, span: Span) -> Option<Data<'a>> {
        let error = Diagnostic::new(Code::InvalidSharedHooks, span, "this value has no form in Rust");
        self.error(error.note(
            "a field is a bit, an int, a string, a list, a `RustValue`, a `RustClosure`, a `PartAccessor` or an `AttrText`",
        ));
        None
    }

    /// Records share their values, but generated code repeats each one wherever it is used.
    fn spend_on_data(&mut self, value: Value<'a>, span: Span) -> Option<()> {
        let size = |value: Value| {
            let texts = value.as_list().into_iter().flatten().chain([value]).map(|it| it.as_str().map_or(0, str::len));
            texts.map(|len| len + BYTES_OF_A_VALUE).sum::<usize>()
        };
        let was_within = self.shared_bytes <= limits::SOURCE_BYTES;
        if was_within {
            let fields = value.as_def().into_iter().flat_map(Record::fields).map(|field| field.value());
            self.shared_bytes += fields.chain([value]).map(size).sum::<usize>();
        }
        let checked = limits::check(self.shared_bytes, limits::SOURCE_BYTES, span, "the data of shared hooks", "bytes");
        checked.map_err(|error| was_within.then(|| self.error(error))).ok()
    }

    fn hook_data(&mut self, op: &Op<'a>, record: Record<'a>, span: Span, depth: usize) -> Option<Data<'a>> {
        if record.dag("rustFields").is_some_and(|fields| fields.args().len() > 0) {
            return Some(Data::Struct(self.rust_path(record, "expression")?, self.data_fields(op, record, depth + 1)));
        }
        if let Some(expression) = self.text(record, "expression") {
            return Some(Data::Expression(expression));
        }
        if let Some(body) = self.text(record, "body") {
            let (parameters, slice_items) = (self.texts(record, "parameters"), self.texts(record, "sliceItems"));
            for name in parameters.iter().chain(&slice_items).filter(|it| it.text != "_" && !is_identifier(it.text)) {
                let message = format!("`{}` cannot be the name of a parameter", name.text);
                self.error(Diagnostic::new(Code::InvalidName, name.span, message));
            }
            return Some(Data::Closure { parameters, slice_items, body });
        }
        if let Some(name) = self.text(record, "part") {
            return self.accessor(op, name);
        }
        let Some(text) = self.text(record, "text") else { return self.no_data(span) };
        // A class may make many texts of one mistaken piece.
        if self.current.as_ref().is_some_and(|item| !item.is_broken) {
            self.mlir_text(text.text, text, Subject::Attr, "this text");
        }
        Some(Data::Attr(text.text))
    }

    fn accessor(&mut self, op: &Op<'a>, name: Text<'a>) -> Option<Data<'a>> {
        for_editors!(self.model.mentions.push((op.item.record, name)));
        let names = op.names().map(|it| it.text);
        if !name.text.is_empty() && names.clone().any(|it| it == name.text) {
            return Some(Data::Accessor(name.text));
        }
        let message = format!("`{}` has no part named `{}`", op.name, name.text);
        self.error(Diagnostic::new(Code::UnknownPart, name.span, message).suggest(name.text, names));
        None
    }
}

/// Where the model records that `op` asks for `hook`; none if that is not a hook of ops.
fn flag_of<'o>(op: &'o mut Op, hook: HookTrait) -> Option<&'o mut Option<Span>> {
    Some(match hook {
        HookTrait::Verify => &mut op.has_verifier,
        HookTrait::VerifyRegions => &mut op.has_region_verifier,
        HookTrait::Fold => &mut op.has_folder,
        HookTrait::Canonicalize => &mut op.has_canonicalize_method,
        HookTrait::CanonicalPatterns => &mut op.has_canonicalizer,
        HookTrait::CustomSyntax => &mut op.members.has_custom_assembly_format,
        _ => return None,
    })
}

fn is_identifier(name: &str) -> bool {
    name != "_"
        && name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
