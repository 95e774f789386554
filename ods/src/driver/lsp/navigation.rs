//! Definitions, references and the outline.

use std::path::Path;

use gen_lsp_types::{DocumentSymbol, Location, ReferenceParams, SymbolKind, TextDocumentPositionParams};

use super::Answer;
use super::files::Place;
use super::view::{View, at_cursor, with_view};
use super::workspace::Workspace;
use crate::base::source::Span;
use crate::tablegen::index::{Definition, Kind};

pub(super) fn definition(
    workspace: &Workspace,
    path: &Path,
    at: TextDocumentPositionParams,
) -> Answer<Option<Vec<Location>>> {
    at_cursor(workspace, path, at.position, |view, cursor| {
        let targets = view.symbols(cursor).into_iter().map(|symbol| symbol.target).chain(included_at(view, cursor));
        Some(targets.filter_map(|target| view.files.location(target)).collect())
    })
}

/// The start of the file that the `include` at the cursor reads.
fn included_at(view: &View, cursor: Span) -> Option<Span> {
    let included = |is_it: &dyn Fn(Span) -> bool| view.index.includes().iter().find(|it| is_it(it.0)).map(|it| it.1);
    let mut file = included(&|string| string.contains(cursor))?;
    // The short name of a used file is a file that only includes it.
    if view.files.path(file).is_none() {
        file = included(&|string| view.sources.file(file).span().contains(string))?;
    }
    Some(view.sources.file(file).span().slice(0..0))
}

pub(super) fn references(workspace: &Workspace, path: &Path, params: ReferenceParams) -> Answer<Vec<Location>> {
    let targets = at_cursor(workspace, path, params.text_document_position_params.position, |view, cursor| {
        Some(view.symbols(cursor).iter().filter_map(|symbol| view.files.place(symbol.target)).collect::<Vec<_>>())
    })?;
    let targets = targets.unwrap_or_default();
    let mut found = Vec::new();
    for spec in targets.first().map(|it| workspace.specs_with(&it.0, workspace.spec_of(path))).unwrap_or_default() {
        let locations = with_view(workspace, spec, |view| {
            let spans = targets.iter().flat_map(|target| occurrences(view, target, params.context.include_declaration));
            spans.filter_map(|span| view.files.location(span)).collect::<Vec<_>>()
        });
        // A call may name a file that is not there.
        found.extend(locations.unwrap_or_default());
    }
    found.sort_by(|a, b| (&a.uri.0, a.range).cmp(&(&b.uri.0, b.range)));
    found.dedup();
    Ok(found)
}

/// The names that are declared at a place. A file that is included under two spellings has that place twice.
pub(super) fn declared_at(view: &View, (path, offset): &Place) -> Vec<Span> {
    let files = view.files.all().filter(|it| it.1 == path);
    let starts: Vec<u32> = files.map(|(file, _)| file.span().slice(*offset..*offset).start()).collect();
    let names = view.links.iter().map(|it| it.1).chain(view.parts.iter().map(|it| it.span));
    let names = names.chain(view.index.definitions.iter().map(|it| it.name));
    let mut names: Vec<Span> = names.filter(|name| starts.contains(&name.start())).collect();
    names.sort();
    names.dedup();
    names
}

pub(super) fn occurrences(view: &View, target: &Place, with_declaration: bool) -> Vec<Span> {
    let names = declared_at(view, target);
    let mentions = view.links.iter().filter(|link| names.contains(&link.1)).map(|link| link.0);
    mentions.chain(names.iter().copied().filter(|_| with_declaration)).collect()
}

pub(super) fn outline(workspace: &Workspace, path: &Path) -> Answer<Vec<DocumentSymbol>> {
    with_view(workspace, workspace.spec_of(path), |view| {
        let Some(file) = view.files.at(path).map(|file| file.span()) else { return Vec::new() };
        let is_listed = |it: &&Definition| {
            file.contains(it.whole) && it.kind != Kind::Parameter && (it.kind != Kind::Variable || it.within.is_none())
        };
        let mut entries: Vec<_> = view.index.definitions.iter().filter(is_listed).map(|it| entry(view, it)).collect();
        let parts =
            view.parts.iter().filter(|part| file.contains(part.span) && view.sources.text(part.span) == part.name);
        entries.extend(
            parts.map(|part| (part.span, symbol(view, format!("${}", part.name), SymbolKind::Property, part.span))),
        );
        entries.sort_by_key(|(whole, _)| (whole.start(), std::cmp::Reverse(whole.len())));
        entries.dedup_by_key(|entry| entry.0);
        nested(&mut entries.into_iter().peekable(), file)
    })
}

fn entry(view: &View, definition: &Definition) -> (Span, DocumentSymbol) {
    let kind = match definition.kind {
        Kind::Class | Kind::Multiclass => SymbolKind::Class,
        Kind::Def | Kind::Defm => SymbolKind::Object,
        Kind::Field => SymbolKind::Field,
        Kind::Parameter | Kind::Variable => SymbolKind::Variable,
        Kind::Type => SymbolKind::TypeParameter,
    };
    let op = view.model.ops.iter().find(|op| op.item.span == definition.name);
    let symbol = symbol(view, view.sources.text(definition.name).to_owned(), kind, definition.name);
    let (range, detail) = (view.files.range(definition.whole), op.map(|op| op.name.to_owned()));
    (definition.whole, DocumentSymbol { range, detail, ..symbol })
}

fn symbol(view: &View, name: String, kind: SymbolKind, span: Span) -> DocumentSymbol {
    let range = view.files.range(span);
    #[expect(deprecated, reason = "the protocol has the field, and the type has no default")]
    DocumentSymbol {
        name,
        detail: None,
        kind,
        tags: None,
        deprecated: None,
        range,
        selection_range: range,
        children: None,
    }
}

/// Takes the entries that lie in `outer`, each with those that lie in it.
fn nested(
    entries: &mut std::iter::Peekable<impl Iterator<Item = (Span, DocumentSymbol)>>,
    outer: Span,
) -> Vec<DocumentSymbol> {
    let mut symbols = Vec::new();
    while let Some((whole, symbol)) = entries.next_if(|entry| outer.contains(entry.0)) {
        symbols.push(DocumentSymbol { children: Some(nested(entries, whole)), ..symbol });
    }
    symbols
}
