//! A spec as the answers see it: whatever compiles in spite of its errors, and what each name in it stands for.

use std::collections::HashMap;
use std::path::Path;

use gen_lsp_types::Position;

use super::files::Files;
use super::workspace::{Reading, Workspace};
use super::{Answer, is_word, whole_words};
use crate::base::source::{Sources, Span};
use crate::driver::pipeline;
use crate::format;
use crate::lower::Outcome;
use crate::model::{DefId, Input, Item, Members, Model, Name, OpId, Trait};
use crate::tablegen::index::{Definition, Kind};
use crate::tablegen::{Dag, Index, Record, Records};

/// The fields whose dags declare the names of an op, a type or an attribute.
pub(super) const NAMING_FIELDS: [&str; 5] = ["arguments", "results", "regions", "successors", "parameters"];

pub(super) struct View<'a> {
    pub(super) reading: &'a Reading<'a>,
    pub(super) files: Files<'a>,
    pub(super) sources: &'a Sources,
    pub(super) records: &'a Records,
    pub(super) index: &'a Index,
    pub(super) model: &'a Model<'a>,
    pub(super) has_errors: bool,
    pub(super) parts: Vec<Part<'a>>,
    /// Each mention with the name that it stands for, of TableGen's definitions and of parts alike.
    pub(super) links: Vec<(Span, Span)>,
    /// The definitions, by their names' places.
    definitions: HashMap<Span, &'a Definition>,
}

/// A name that an op, a type or an attribute declares, such as that of an operand. Several may share one declaration.
pub(super) struct Part<'a> {
    pub(super) owner: Owner,
    pub(super) name: &'a str,
    /// The name without its `$`, or the expression that computes it.
    pub(super) span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Op(OpId),
    Def(DefId),
}

/// The name at the cursor, and the one that it stands for.
#[derive(Clone, Copy)]
pub(super) struct Symbol {
    pub(super) mention: Span,
    pub(super) target: Span,
}

pub(super) fn with_view<T: Send>(workspace: &Workspace, spec: usize, ask: impl FnOnce(&View) -> T + Send) -> Answer<T> {
    workspace.read(spec, |reading, sources| {
        pipeline::compile_leniently(sources, reading.root, &reading.options, |outcome, sources, records, index| {
            let empty = Model::default();
            let (model, has_errors) = match outcome {
                Outcome::Checked(checked) => (checked.model, false),
                Outcome::Refused(model) => (model.unwrap_or(&empty), true),
            };
            let files = Files::new(workspace, reading, sources);
            let definitions = index.definitions.iter().map(|it| (it.name, it)).collect();
            let (parts, links) = (Vec::new(), index.mentions.clone());
            let mut view =
                View { reading, files, sources, records, index, model, has_errors, parts, links, definitions };
            view.link_parts();
            ask(&view)
        })
    })
}

/// Asks about a position in a file. There is no answer if the spec does not reach that file.
pub(super) fn at_cursor<T: Send>(
    workspace: &Workspace,
    path: &Path,
    position: Position,
    ask: impl FnOnce(&View, Span) -> Option<T> + Send,
) -> Answer<Option<T>> {
    with_view(workspace, workspace.spec_of(path), |view| ask(view, view.files.cursor(path, position)?))
}

impl<'a> View<'a> {
    fn link_parts(&mut self) {
        let (model, sources) = (self.model, self.sources);
        let mut in_strings: HashMap<Record, Vec<(&str, Span)>> = HashMap::new();
        for (op, name) in &model.mentions {
            let span = match name.value.as_str() == Some(name.text) {
                true => name.value.span_of(sources, 0..name.text.len()),
                // It is a placeholder of a message, whose place is known only if the spec itself has that.
                false if name.input == Input::Own => name.span,
                false => name.value.span(),
            };
            in_strings.entry(*op).or_default().push((name.text, span));
        }
        let ops = (0..model.ops.len()).map(|it| Owner::Op(OpId(it)));
        for owner in ops.chain((0..model.defs.len()).map(|it| Owner::Def(DefId(it)))) {
            let names: Vec<Name> = match owner {
                Owner::Op(id) => model[id].names().collect(),
                Owner::Def(id) => model[id].params.iter().map(|param| param.name).collect(),
            };
            let (first, (item, members, _)) = (self.parts.len(), self.declaration(owner));
            for name in names.into_iter().filter(|name| !name.text.is_empty()) {
                // For messages, the model puts a name that is inherited from another spec at the item's own.
                let span = if name.span == item.span { inherited(item.record, name.text) } else { name.span };
                self.parts.push(Part { owner, name: name.text, span: narrowed(sources, span, name.text) });
            }
            let in_format = members.assembly_format.into_iter().flat_map(|text| format::variables(text, sources));
            for (name, span) in in_format.chain(in_strings.remove(&item.record).unwrap_or_default()) {
                let (span, part) =
                    (narrowed(sources, span, name), self.parts[first..].iter().find(|it| it.name == name));
                self.links.extend(part.map(|part| (span, part.span)).filter(|link| link.0 != link.1));
            }
        }
    }

    pub(super) fn declaration(&self, owner: Owner) -> (&'a Item<'a>, &'a Members<'a>, &'a [Trait<'a>]) {
        let model = self.model;
        match owner {
            Owner::Op(id) => (&model[id].item, &model[id].members, &model[id].traits),
            Owner::Def(id) => (&model[id].item, &model[id].members, &model[id].traits),
        }
    }

    /// The op, type or attribute that a record declares.
    pub(super) fn owner(&self, record: Record) -> Option<Owner> {
        let op = self.model.ops.iter().position(|it| it.item.record == record).map(|it| Owner::Op(OpId(it)));
        op.or_else(|| self.model.defs.iter().position(|it| it.item.record == record).map(|it| Owner::Def(DefId(it))))
    }

    pub(super) fn definition(&self, name: Span) -> Option<&'a Definition> {
        self.definitions.get(&name).copied()
    }

    /// The def that a symbol stands for. A loop or a multiclass makes several at one place, which their names tell apart.
    pub(super) fn record(&self, symbol: Symbol) -> Option<Record<'a>> {
        let mut made_there =
            self.records.defs().filter(|it| !it.is_anonymous() && it.span() == symbol.target).peekable();
        let first = made_there.peek().copied();
        made_there.find(|it| it.name() == self.sources.text(symbol.mention)).or(first)
    }

    /// What the name at the cursor stands for. That is more than one thing for a format that several ops share.
    pub(super) fn symbols(&self, cursor: Span) -> Vec<Symbol> {
        let Some(file) = self.sources.file_of(cursor) else { return Vec::new() };
        let (text, mut at) = (file.text(), file.range(cursor).start);
        at += usize::from(text[at..].starts_with('$'));
        let cursor = file.span().slice(at..at);
        let declared = self.links.iter().map(|it| it.1).chain(self.parts.iter().map(|it| it.span));
        let declared = declared.chain(self.index.definitions.iter().map(|it| it.name)).map(|name| (name, name));
        let mut found: Vec<_> = self.links.iter().copied().chain(declared).filter(|it| it.0.contains(cursor)).collect();
        // A name in a computed name is meant before that, and a field that is declared again stands for the first.
        let best = found.iter().map(|&(mention, target)| (mention.len(), mention == target)).min();
        found.retain(|&(mention, target)| Some((mention.len(), mention == target)) == best);
        found.sort();
        found.dedup();
        if found.is_empty() {
            let start = text[..at].trim_end_matches(is_word).len();
            let word = file.span().slice(start..text.len() - text[at..].trim_start_matches(is_word).len());
            found.extend(self.global_named(word).map(|target| (word, target)));
        }
        found.into_iter().map(|(mention, target)| Symbol { mention, target }).collect()
    }

    /// The top-level definition that is spelled as `word`, for a statement that does not parse and so has no links.
    fn global_named(&self, word: Span) -> Option<Span> {
        let name = self.index.tokens().find(|token| token.span == word)?.text;
        let globals = self.index.definitions.iter().filter(|it| it.within.is_none() && it.kind != Kind::Defm);
        let written = globals.map(|it| it.name).rfind(|&it| self.sources.text(it) == name);
        written.or_else(|| Some(self.records.defs().find(|def| def.name() == name)?.span()))
    }
}

fn inherited(record: Record, name: &str) -> Span {
    let mut arguments = NAMING_FIELDS.iter().filter_map(|field| record.dag(field)).flat_map(Dag::args);
    arguments.find(|it| it.name == Some(name)).map_or(Span::NONE, |it| it.name_span)
}

/// The place of `name` within `span`, which may also hold a `$`, quotes or a placeholder. A computed name keeps `span`.
fn narrowed(sources: &Sources, span: Span, name: &str) -> Span {
    let text = sources.text(span);
    let after_dollar = whole_words(text, name).find(|&at| text[..at].ends_with('$'));
    let at = after_dollar.or_else(|| (text.trim_matches('"') == name).then(|| text.find(name)).flatten());
    at.map_or(span, |at| span.slice(at..at + name.len()))
}
