//! The names by which the text form and Rust find things.

use super::{Checker, repeats};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::source::{Sources, Span};
use crate::model::{DefKind, Dialect, Item, Model, Text};
use crate::order;

/// A dialect's name must be an identifier without a dot, since the parser splits a full name at its first dot.
pub(super) fn check_dialect(checker: &mut Checker, dialect: &Dialect) {
    let Text { text, span, .. } = dialect.name;
    let error = |message: String| Diagnostic::new(Code::InvalidName, span, message);
    if text.is_empty() {
        checker.report(error("the dialect's `name` is empty".to_owned()).help("it is the prefix of the dialect's ops"));
    } else if text.contains('.') {
        let error = error(format!("the dialect's name `{text}` contains a dot"));
        let note = "the first dot of a full name separates the dialect from the mnemonic";
        let meant = text.replace('.', "_");
        checker.report(error.note(note).help(format!("write `{meant}`")).fix(text, &meant));
    } else if !is_word(text, "$") {
        let help = "start it with a letter or `_`, and go on with letters, digits, `_` and `$`";
        checker.report(error(format!("the dialect's name `{text}` is not an identifier")).help(help));
    }
}

/// A mnemonic must be one word for the parser. That of an op may start with a digit, as it follows the dialect's name.
pub(super) fn mnemonic_is_a_word(checker: &mut Checker, mnemonic: Text, prefix: &str) {
    if mnemonic.text.is_empty() || !is_word(&format!("{prefix}{}", mnemonic.text), "$.") {
        let message = format!("the mnemonic `{}` cannot be read as one word", mnemonic.text);
        let help = "use letters, digits, `_`, `$` and `.`";
        checker.report(Diagnostic::new(Code::InvalidName, mnemonic.span, message).help(help));
    }
}

/// The name must be an identifier, since it names a Rust item.
pub(super) fn name_is_an_identifier(checker: &mut Checker, what: &str, name: &str, span: Span) {
    if !is_word(name, "") || name.chars().all(|c| c == '_') {
        let error = Diagnostic::new(Code::InvalidName, span, format!("`{name}` cannot be the name of {what}"));
        checker.report(error.help("start it with a letter, and go on with letters, digits and `_`"));
    }
}

/// The value of `field` must be an identifier, since it names the item's Rust type.
pub(super) fn type_name_is_an_identifier(checker: &mut Checker, what: &str, field: &str) {
    let item = checker.item;
    let span =
        checker.sources.first_authored(item.record.value(field).map(|it| it.span()).into_iter().chain([item.span]));
    name_is_an_identifier(checker, what, &item.rust_name, span);
}

fn is_word(text: &str, punctuation: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || punctuation.contains(c))
}

pub(super) fn check_spec(model: &Model, sources: &Sources, diagnostics: &mut Diagnostics) {
    full_names_are_distinct(model, sources, diagnostics);
    rust_types_are_distinct(model, sources, diagnostics);
}

/// Two dialects, ops, types, attributes or passes may not share a full name, since each is found by that name.
fn full_names_are_distinct(model: &Model, sources: &Sources, diagnostics: &mut Diagnostics) {
    let dialects = model.dialects.iter().map(|it| ("dialects", it.name.text, it.name.span, &it.item));
    let ops = model.ops.iter().map(|it| ("ops", it.name, it.mnemonic.span, &it.item));
    let defs = model.defs.iter().filter_map(|it| {
        Some((if it.kind == DefKind::Type { "types" } else { "attributes" }, it.name, it.mnemonic?.span, &it.item))
    });
    let passes = model.passes.iter().filter(|_| model.foreign.is_none());
    let passes = passes.map(|it| ("passes", it.name.text, it.name.span, &it.item));
    for (first, second) in
        repeats(dialects.chain(ops).chain(defs).chain(passes), |(kind, name, ..)| format!("{kind} {name}"))
    {
        let (first, (kind, name, span, item)) = if second.3.is_own() { (first, second) } else { (second, first) };
        if item.is_own() {
            // If one class gave both their names, the message points at the records, which differ.
            let (span, other) = if span == first.2 { (item.span, first.3.span) } else { (span, first.2) };
            let error = Diagnostic::new(Code::DuplicateMnemonic, span, format!("two {kind} are named `{name}`"))
                .label(format!("`{}` has this name", item.record.name()))
                .related(other, format!("`{}` has this name", first.3.record.name()))
                .help("rename one of them");
            diagnostics.push(item.trace(sources, error));
        }
    }
}

/// The Rust types of a spec need distinct names, since they are all in one module.
fn rust_types_are_distinct(model: &Model, sources: &Sources, diagnostics: &mut Diagnostics) {
    let mut items: Vec<&Item> = model.own_ops().map(|(_, it)| &it.item).collect();
    items.extend(model.own_defs().map(|(_, it)| &it.item));
    items.extend(model.own_enums().map(|(_, it)| &it.item));
    items.extend(model.own_interfaces().map(|(_, it)| &it.item));
    items.extend(model.passes.iter().filter(|_| model.foreign.is_none()).map(|it| &it.item));
    order::sort_by_key(&mut items, |item| item.span);
    for (first, second) in repeats(items, |item| item.rust_name.as_str()) {
        let message = format!("two Rust types would be named `{}`", second.rust_name);
        let error = Diagnostic::new(Code::DuplicateName, second.span, message)
            .related(first.span, "the other is declared here")
            .help("rename one of them");
        diagnostics.push(second.trace(sources, error));
    }
}

/// A dependent dialect must be the spec's own or a used one. `register` adds no other, so its ops could not be built.
pub(super) fn dependencies_are_registered(checker: &mut Checker, name: &str) {
    let (model, item) = (checker.model, checker.item);
    for entry in item.record.list("dependentDialects").filter(|_| model.foreign.is_none()) {
        let written = entry.as_str().unwrap_or("");
        if model.dialect_meant(written).is_none() {
            let message = format!("`{name}` depends on `{written}`, which nothing would register");
            let span = checker.sources.first_authored([entry.span(), item.span]);
            let known = model.dialects.iter().map(|it| it.item.rust_name.as_str()).chain(["BuiltinDialect"]);
            let class = written.rsplit("::").next().unwrap_or(written).trim();
            let error = Diagnostic::new(Code::UnknownDialect, span, message).suggest(class, known);
            checker.report(error.help("include its spec, and list its module in the `uses` of `dialect!`"));
        }
    }
}
