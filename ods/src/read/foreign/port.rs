//! Reads a port. Most of its words change the records of the foreign spec, which are then read as any others.

use std::collections::HashSet;

use super::super::{Reader, spoken_name, unqualified};
use super::directives;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::limits;
use crate::base::source::{Sources, Span};
use crate::model::{Meaning, Subject};
use crate::tablegen::{Amendment, Record, Records};

/// Set on an op, a type or an attribute whose whole format is a port's.
pub(super) const PORTED_FORMAT: &str = "hasPortedFormat";
/// Set on a trait whose meaning a port gives.
pub(super) const PORTED_TRAIT: &str = "isPorted";

/// Makes the changes that the words of a port ask for.
pub(crate) fn apply_port(records: &mut Records, sources: &Sources, is_foreign: bool, diagnostics: &mut Diagnostics) {
    let words: Vec<Record> = records.defs_of("PortWord").filter(|_| is_port(sources)).collect();
    let Some(first) = words.first().map(|it| it.authored_span(sources)) else { return };
    if !is_foreign {
        let error = Diagnostic::new(Code::InvalidPort, first, "a port is read as a foreign spec");
        return diagnostics.push(error.help("pass `--foreign`, or add `foreign` to the call of `dialect!`"));
    }
    let mut port = Port { records, sources, diagnostics, amendments: Vec::new() };
    for (count, word) in words.into_iter().enumerate() {
        let span = word.authored_span(sources);
        let within = limits::check(count + 1, limits::MEMBERS, span, "the port", "words").and(limits::check(
            port.amendments.len(),
            limits::COUNT,
            span,
            "the port",
            "changes",
        ));
        if let Err(error) = within {
            return port.diagnostics.push(error);
        }
        port.word(word);
    }
    port.amendments.into_iter().for_each(|it| records.amend(it));
    // The formats that the port gives may use its directives too.
    directives::expand(records, sources, diagnostics).into_iter().for_each(|it| records.amend(it));
}

/// Whether the spec includes the words of a port, rather than having classes of its own with their names.
pub(super) fn is_port(sources: &Sources) -> bool {
    sources.files().any(|file| std::path::Path::new(file.name()).ends_with("opsmith/Ports.td"))
}

struct Port<'a, 'r> {
    records: &'a Records,
    sources: &'r Sources,
    diagnostics: &'r mut Diagnostics,
    amendments: Vec<Amendment>,
}

impl<'a> Port<'a, '_> {
    fn word(&mut self, word: Record<'a>) {
        let target = word.def("target");
        match target {
            Some(op) if word.is_a("PortOp") => self.op(word, op),
            Some(def) if word.is_a("PortDef") => self.def(word, def),
            Some(listed) if word.is_a("PortTrait") => self.listed_trait(word, listed),
            Some(pred) if word.is_a("PortPred") => self.pred(word, pred),
            _ if word.is_a("PortOpClass") => self.class(word),
            _ if word.is_a("PortFunction") || word.is_a("PortClass") => self.check_mentioned(word),
            _ if word.is_a("PortDirective") => {}
            _ => self.diagnostics.push(self.mistake(word, "target", "this word of a port has no subject".to_owned())),
        }
    }

    fn span(&self, word: Record, field: &str) -> Span {
        self.sources.first_authored(word.value(field).map(|it| it.span()).into_iter().chain([word.span()]))
    }

    fn mistake(&self, word: Record, field: &str, message: String) -> Diagnostic {
        Diagnostic::new(Code::InvalidPort, self.span(word, field), message)
    }

    /// Copies those of `fields` that `word` sets.
    fn copy(&mut self, word: Record, target: Record, fields: &[&str]) {
        let fields = fields.iter().filter_map(|name| word.field(name)).filter(|it| !it.value().is_unset());
        self.amendments.extend(fields.map(|field| Amendment::set(target, field)));
    }

    fn format(&mut self, word: Record, target: Record) {
        if word.string("assemblyFormat").is_some_and(|text| !text.is_empty()) {
            let span = self.span(word, "assemblyFormat");
            self.copy(word, target, &["assemblyFormat"]);
            self.amendments.push(Amendment::flag(target, "hasCustomAssemblyFormat", false, span));
            self.amendments.push(Amendment::flag(target, PORTED_FORMAT, true, span));
        }
    }

    fn add_traits(&mut self, word: Record, op: Record) {
        let traits = word.field("traits").filter(|_| word.list("traits").len() > 0);
        self.amendments.extend(traits.map(|field| Amendment::append(op, field)));
    }

    fn op(&mut self, word: Record, op: Record) {
        self.format(word, op);
        self.add_traits(word, op);
        self.copy(word, op, &["hasVerifier", "hasRegionVerifier"]);
        for name in ["arguments", "results", "regions"] {
            let entries = |record: Record<'_>| record.dag(name).map_or(0, |dag| dag.args().len());
            let Some(field) = word.field(name).filter(|_| entries(word) > 0) else { continue };
            let own: Vec<&str> = op.dag(name).into_iter().flat_map(|it| it.args()).filter_map(|it| it.name).collect();
            for entry in word.dag(name).into_iter().flat_map(|it| it.args()) {
                let wanted = entry.name.unwrap_or("");
                if !own.contains(&wanted) {
                    let message = format!("`{}` has nothing named `{wanted}` in its `{name}`", op.name());
                    let error = Diagnostic::new(Code::InvalidPort, entry.name_span, message);
                    self.diagnostics.push(error.suggest(wanted, own.iter().copied()));
                }
            }
            self.amendments.push(Amendment::replace(op, field));
        }
    }

    fn class(&mut self, word: Record) {
        let name = word.string("className").unwrap_or("");
        let ops: Vec<Record> = self.records.defs_of("Op").filter(|op| op.is_a(name)).collect();
        if ops.is_empty() {
            let error = self.mistake(word, "className", format!("no op derives from a class named `{name}`"));
            self.diagnostics.push(error.suggest(name, self.records.defs_of("Op").flat_map(Record::classes)));
        }
        ops.into_iter().for_each(|op| self.op(word, op));
    }

    fn def(&mut self, word: Record, def: Record) {
        self.format(word, def);
        self.copy(word, def, &["parameters", "mnemonic", "genVerifyDecl"]);
    }

    fn listed_trait(&mut self, word: Record, listed: Record) {
        let name = spoken_name(listed);
        if listed.is_a("Interface") || listed.is_a("TraitList") {
            let error = self.mistake(word, "target", format!("`{name}` is an interface or a list, and not one trait"));
            return self.diagnostics.push(error.help("name a trait that it holds, or use `PortOpClass`"));
        }
        let ops: Vec<Record> = self.records.defs_of("Op").filter(|&op| has_trait(op, listed)).collect();
        if ops.is_empty() {
            self.diagnostics.push(self.mistake(word, "target", format!("no op has this `{name}`")));
        }
        self.amendments.push(Amendment::flag(listed, PORTED_TRAIT, true, self.span(word, "target")));
        ops.into_iter().for_each(|op| self.add_traits(word, op));
    }

    /// Turns the predicate into a call of the function that has the word's meaning.
    fn pred(&mut self, word: Record, pred: Record) {
        let is_held = |value: crate::tablegen::Value| value.as_def() == Some(pred);
        let holds = |it: Record| it.value("predicate").is_some_and(is_held) || it.list("children").any(is_held);
        if !self.records.defs().any(holds) {
            let error = self.mistake(word, "target", "no constraint has this predicate".to_owned());
            self.diagnostics.push(error.note("a `CPred` that is written again must have the very same text"));
        } else if !pred.string("predExpr").is_some_and(|code| code.contains("$_self")) {
            let error = self.mistake(word, "target", "this predicate is not about `$_self`".to_owned());
            self.diagnostics.push(error.help("for a predicate on an op, port its trait with `PortTrait`"));
        }
        let call = vec![(format!("{}($_self)", word.string("path").unwrap_or("")), self.span(word, "target"))];
        self.amendments.extend(pred.field("predExpr").map(|field| Amendment::text(pred, field, call)));
    }

    /// A meaning that no C++ asks for is a slip in the name.
    fn check_mentioned(&mut self, word: Record) {
        let name = unqualified(word.string("path").unwrap_or(""));
        let fields = [
            "predExpr",
            "prefix",
            "suffix",
            "replacement",
            "cppType",
            "storageType",
            "builderCall",
            "cppInterfaceName",
        ];
        let code = || self.records.defs().flat_map(|it| fields.iter().filter_map(move |field| it.string(field)));
        let words = || code().flat_map(|it| it.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
        if name.is_empty() || !words().any(|it| it == name) {
            let error = self.mistake(word, "path", format!("no predicate of the spec mentions `{name}`"));
            self.diagnostics.push(error.suggest(name, words()));
        }
    }
}

fn has_trait(op: Record, wanted: Record) -> bool {
    let (mut owners, mut seen) = (vec![op], HashSet::new());
    while let Some(owner) = owners.pop() {
        owners.extend(owner.list("traits").filter_map(|it| it.as_def()).filter(|&it| seen.insert(it)));
    }
    seen.contains(&wanted)
}

impl<'a> Reader<'a, '_> {
    /// Reads what the port says that functions and classes mean. A meaning may rely on those before it.
    pub(super) fn read_meanings(&mut self, records: &'a Records) {
        self.current = None;
        for word in records.defs_of("PortOfCpp") {
            let (Some(path), Some(mention)) = (self.text(word, "path"), word.value("meaning")) else { continue };
            let constraint = mention.as_def().and_then(|it| Some((it, it.value("predicate")?)));
            let (subject, pred) = match constraint {
                Some((it, pred)) if it.is_a("TypeConstraint") => (Subject::Type, pred),
                Some((it, pred)) if it.is_a("AttrConstraint") => (Subject::Attr, pred),
                _ => {
                    let message = "a meaning is a constraint on types or on attributes";
                    self.error(Diagnostic::new(Code::InvalidPort, self.place(mention.span()), message));
                    continue;
                }
            };
            let pred = *self.pred(pred, subject, mention.span(), 0);
            let path = path.text.trim().trim_start_matches("::").to_owned();
            let meaning = Meaning { path, is_class: word.is_a("PortClass"), subject, pred };
            self.model.foreign.as_mut().expect("only a foreign spec has a port").meanings.push(meaning);
            // A part of this meaning may be C++ that a later word explains.
            self.preds.clear();
        }
    }
}
