//! Gives a name another spelling in every spec that can see it, or refuses.
//!
//! An edit is offered only after it was tried: each spec is compiled again with it, and must then have no error, the same
//! links between names and the same records.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use gen_lsp_types::{Range, RenameParams, TextDocumentPositionParams, TextEdit, WorkspaceEdit};
use heck::ToSnakeCase;

use super::files::Place;
use super::navigation::{declared_at, occurrences};
use super::view::{Owner, Part, Symbol, View, at_cursor, with_view};
use super::workspace::Workspace;
use super::{Answer, is_word, whole_words};
use crate::base::source::Span;
use crate::model::{Text, TraitKind};
use crate::tablegen::index::Kind;
use crate::tablegen::{Value, ValueKind};

/// The names by which the prelude's traits and interfaces find a part, without a mention of it in the spec.
const CONVENTIONAL: [&str; 7] =
    ["arg_attrs", "callee", "function_type", "res_attrs", "sym_name", "sym_visibility", "type"];

struct Renaming {
    target: Place,
    old: String,
    new: String,
    /// Whether it is the `$name` of a part, which strings and dags hold too.
    is_part: bool,
}

/// The text of each file that changes, with the offset and the range of each name in it.
type Edits = BTreeMap<PathBuf, (String, BTreeMap<usize, Range>)>;

pub(super) fn prepare(workspace: &Workspace, path: &Path, at: TextDocumentPositionParams) -> Answer<Option<Range>> {
    let range = |view: &View, cursor| Some(renamable(view, cursor).map(|(symbol, _)| view.files.range(symbol.mention)));
    at_cursor(workspace, path, at.position, range)?.transpose()
}

pub(super) fn rename(workspace: &Workspace, path: &Path, params: RenameParams) -> Answer<WorkspaceEdit> {
    let position = params.text_document_position_params.position;
    let found = at_cursor(workspace, path, position, |view, cursor| Some(renamable(view, cursor)))?;
    let (_, mut renaming) = found.ok_or(NO_NAME)??;
    let new = params.new_name.strip_prefix('$').filter(|_| renaming.is_part).unwrap_or(&params.new_name);
    if !new.starts_with(|c: char| !c.is_ascii_digit()) || !new.chars().all(is_word) {
        return Err(format!("`{new}` is not a name: one has letters, digits and `_`, and no digit comes first"));
    }
    renaming.new = new.to_owned();

    let specs = workspace.specs_with(&renaming.target.0, workspace.spec_of(path));
    let (mut edits, mut meanings) = (Edits::new(), Vec::new());
    for &spec in &specs {
        meanings.push(with_view(workspace, spec, |view| {
            renaming.gather(view, &mut edits).map(|()| renaming.meaning(view))
        })??);
    }
    let edited =
        workspace.with_texts(edits.iter().map(|(path, (text, names))| (path.clone(), renaming.applied(text, names))));
    for (&spec, before) in specs.iter().zip(meanings) {
        with_view(&edited, spec, |view| {
            let root = view.reading.spec.root.display();
            match (view.has_errors, renaming.meaning(view) == before) {
                (false, true) => Ok(()),
                (true, _) => Err(format!("`{root}` would have errors if `{}` became `{new}`", renaming.old)),
                (false, false) => {
                    Err(format!("`{root}` would mean something else if `{}` became `{new}`", renaming.old))
                }
            }
        })??;
    }
    let changes = edits.into_iter().map(|(path, (_, names))| {
        (workspace.uri(&path), names.into_values().map(|range| TextEdit { range, new_text: new.to_owned() }).collect())
    });
    Ok(WorkspaceEdit { changes: Some(changes.collect()), ..WorkspaceEdit::default() })
}

const NO_NAME: &str = "there is no name here that can be renamed";

fn renamable(view: &View, cursor: Span) -> Answer<(Symbol, Renaming)> {
    let symbols = view.symbols(cursor);
    let symbol = *symbols.first().ok_or(NO_NAME)?;
    let old = view.sources.text(symbol.mention);
    if symbols.len() > 1 {
        return Err(format!("`{old}` stands for {} declarations here", symbols.len()));
    }
    let target = editable(view, symbol.target, old)?;
    let is_part = view.parts.iter().any(|part| part.span == symbol.target);
    Ok((symbol, Renaming { target, old: old.to_owned(), new: String::new(), is_part }))
}

/// The place of a name, if it is spelled out there in a file of the author's.
fn editable(view: &View, span: Span, name: &str) -> Answer<Place> {
    let place = view.files.place(span).ok_or(NO_NAME)?;
    match view.files.workspace.keeper_of(&place.0) {
        Some(keeper) => Err(format!("`{name}` is named in {keeper}")),
        None if view.sources.text(span) == name && name.chars().all(is_word) => Ok(place),
        None => Err(format!("`{name}` is computed at {}", spoken(view, span))),
    }
}

fn spoken(view: &View, span: Span) -> String {
    view.sources.location(span).map(|it| it.to_string()).unwrap_or_default()
}

impl Renaming {
    /// Adds the edits that one spec needs.
    fn gather(&self, view: &View, edits: &mut Edits) -> Answer<()> {
        if view.has_errors {
            return Err(format!("`{}` has errors, which may hide a mention", view.reading.spec.root.display()));
        }
        for span in occurrences(view, &self.target, true) {
            let (path, offset) = editable(view, span, &self.old)?;
            let text = || view.files.at(&path).map_or("", |file| file.text()).to_owned();
            edits
                .entry(path.clone())
                .or_insert_with(|| (text(), BTreeMap::new()))
                .1
                .insert(offset, view.files.range(span));
        }
        let targets = declared_at(view, &self.target);
        view.parts
            .iter()
            .filter(|part| targets.contains(&part.span))
            .try_for_each(|part| self.check_part(view, part))?;
        match self
            .unresolved(view)
            .or_else(|| self.in_rust(view, &targets))
            .or_else(|| self.in_unused_class(view, &targets))
        {
            Some(span) => Err(format!("`{}` may also be meant at {}", self.old, spoken(view, span))),
            None => Ok(()),
        }
    }

    /// Refuses a part that an interface, a trait or the spec's own Rust finds by its name.
    fn check_part(&self, view: &View, part: &Part) -> Answer<()> {
        let (item, members, traits) = view.declaration(part.owner);
        if view.reading.spec.foreign {
            return Err(format!("the C++ of a foreign spec may mention `{}`", self.old));
        }
        for name in [&self.old, &self.new] {
            let interfaces = traits.iter().filter_map(|it| match &it.kind {
                TraitKind::Interface(used) => Some(&view.model[used.interface]),
                TraitKind::Rule(_) => None,
            });
            let is_method = interfaces.flat_map(|it| &it.methods).any(|it| it.rust_name() == name.to_snake_case());
            if is_method || CONVENTIONAL.contains(&name.as_str()) {
                return Err(format!("the traits and interfaces of `{}` may look for `{name}`", item.record.name()));
            }
        }
        let mut code: Vec<Text> = members.builders.iter().map(|builder| builder.body).collect();
        code.extend(members.extra_declarations.into_iter().chain(members.extra_definitions));
        if let Owner::Op(id) = part.owner {
            code.extend(view.model[id].derived_attrs.iter().map(|it| it.body).chain(view.model[id].verifier));
        }
        // Accessors and setters add words to the name, with `_` between.
        let accessor = self.old.to_snake_case().replace('_', " ");
        match code.iter().find(|code| whole_words(&code.text.replace('_', " "), &accessor).next().is_some()) {
            Some(code) => {
                Err(format!("the Rust at {} may call an accessor of `{}`", spoken(view, code.span), self.old))
            }
            None => Ok(()),
        }
    }

    /// A place where the name stands and was not resolved, as in text that the preprocessor skips.
    fn unresolved(&self, view: &View) -> Option<Span> {
        let declared = view.index.definitions.iter().map(|it| it.name);
        let resolved: HashSet<Span> = view.links.iter().flat_map(|it| [it.0, it.1]).chain(declared).collect();
        let mut paths = HashSet::new();
        let files = view.files.all().filter(|it| view.files.workspace.keeper_of(it.1).is_none() && paths.insert(it.1));
        let words = files.flat_map(|(file, _)| whole_words(file.text(), &self.old).map(move |at| (file, at)));
        let mut tokens: Vec<_> = view.index.tokens().collect();
        tokens.sort_by_key(|token| token.span);
        words.into_iter().find_map(|(file, at)| {
            let span = file.span().slice(at..at + self.old.len());
            let token = tokens[..tokens.partition_point(|it| it.span.start() <= span.start())].last();
            let is_unresolved = match token.filter(|token| token.span.contains(span)) {
                Some(token) => !self.is_part && token.span == span && !resolved.contains(&span),
                None => file.text().contains("#if") && !is_aside(file.text()[..at].rsplit('\n').next().unwrap_or("")),
            };
            is_unresolved.then_some(span)
        })
    }

    /// A string in a class that may name a part which a class declares. No op links the two until one derives from both.
    fn in_unused_class(&self, view: &View, targets: &[Span]) -> Option<Span> {
        let classes = view.index.definitions.iter().filter(|it| matches!(it.kind, Kind::Class | Kind::Multiclass));
        let home = classes.clone().find(|class| self.is_part && targets.iter().any(|&it| class.whole.contains(it)))?;
        let derives = |name: &str| {
            view.index
                .classes
                .get(name)
                .is_some_and(|it| it.bases.iter().any(|base| base == view.sources.text(home.name)))
        };
        let heirs = classes
            .filter(|it| it.name == home.name || it.kind == Kind::Multiclass || derives(view.sources.text(it.name)));
        let heirs: Vec<Span> = heirs.map(|class| class.whole).collect();
        let linked: HashSet<Span> =
            view.links.iter().map(|it| it.0).chain(view.parts.iter().map(|it| it.span)).collect();
        let strings =
            view.index.tokens().filter(|it| it.is_literal() && heirs.iter().any(|heir| heir.contains(it.span)));
        let mut names = strings.flat_map(|string| {
            let text = view.sources.text(string.span);
            let is_name = move |&at: &usize| text[..at].ends_with('$') || text.len() == self.old.len() + 2;
            whole_words(text, &self.old).filter(is_name).map(move |at| string.span.slice(at..at + self.old.len()))
        });
        names.find(|name| !linked.contains(name))
    }

    /// A string or a block of code, other than prose, that names the Rust type of a renamed op or pass.
    fn in_rust(&self, view: &View, targets: &[Span]) -> Option<Span> {
        let mut items = view.model.ops.iter().map(|it| &it.item).chain(view.model.passes.iter().map(|it| &it.item));
        let item = items.find(|item| targets.contains(&item.record.span()))?;
        let prose = view.records.defs().flat_map(|def| ["summary", "description"].map(|field| def.value(field)));
        let prose: BTreeSet<Span> = prose.flatten().map(Value::span).collect();
        let is_prose = |span: Span| prose.iter().any(|it| it.contains(span));
        let is_editable =
            |span| view.files.place(span).is_some_and(|it| view.files.workspace.keeper_of(&it.0).is_none());
        let names = [item.rust_name.clone(), format!("{}Builder", item.rust_name)];
        let has_name = |span| names.iter().any(|name| whole_words(view.sources.text(span), name).next().is_some());
        let mut literals = view.index.tokens().filter(|token| token.is_literal()).map(|token| token.span);
        literals.find(|&span| has_name(span) && !is_prose(span) && is_editable(span))
    }

    fn applied(&self, text: &str, names: &BTreeMap<usize, Range>) -> String {
        let (mut edited, mut done) = (String::new(), 0);
        for &at in names.keys() {
            edited.extend([&text[done..at], &self.new]);
            done = at + self.old.len();
        }
        edited + &text[done..]
    }

    /// A digest of which name each mention stands for and of every record, in which the old and the new name are alike.
    fn meaning(&self, view: &View) -> u64 {
        let mut digest = DefaultHasher::new();
        let mut numbers = HashMap::new();
        for (_, target) in &view.links {
            let next = numbers.len();
            numbers.entry(target).or_insert(next).hash(&mut digest);
        }
        for record in view.records.defs() {
            self.hash_words(record.name(), &mut digest);
            for field in record.fields() {
                self.hash_words(field.name(), &mut digest);
                self.hash_value(field.value(), &mut digest);
            }
        }
        digest.finish()
    }

    fn hash_words(&self, text: &str, digest: &mut DefaultHasher) {
        let words = text.split(|c| !is_word(c));
        words.for_each(|word| if word == self.new { &self.old } else { word }.hash(digest));
    }

    fn hash_value(&self, value: Value, digest: &mut DefaultHasher) {
        let hash_text = |text: &str, digest: &mut DefaultHasher| match self.is_part {
            true => self.hash_words(text, digest),
            false => text.hash(digest),
        };
        match value.kind() {
            ValueKind::Unset => {}
            ValueKind::Bit(bit) => bit.hash(digest),
            ValueKind::Int(int) => int.hash(digest),
            ValueKind::String(text) | ValueKind::Code(text) => hash_text(text, digest),
            ValueKind::Def(record) => record.hash(digest),
            ValueKind::Bits(list) | ValueKind::List(list) => list.for_each(|item| self.hash_value(item, digest)),
            ValueKind::Dag(dag) => std::iter::once(dag.operator()).chain(dag.args()).for_each(|argument| {
                hash_text(argument.name.unwrap_or(""), digest);
                self.hash_value(argument.value, digest);
            }),
        }
    }
}

/// Whether what follows this start of a line is in a `//` comment or in the name of an included file.
fn is_aside(line: &str) -> bool {
    line.trim_start().starts_with("include") || line.split('"').step_by(2).any(|outside| outside.contains("//"))
}
