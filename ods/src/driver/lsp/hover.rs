//! What a name stands for, in Markdown.

use std::path::Path;

use gen_lsp_types::{Contents, Hover, MarkupContent, MarkupKind, TextDocumentPositionParams};

use super::Answer;
use super::view::{Owner, Part, Symbol, View, at_cursor};
use super::workspace::Workspace;
use crate::base::source::{Sources, Span};
use crate::emit::docs::{self, markdown};
use crate::emit::rust::overview::{self, Overview};
use crate::tablegen::Record;
use crate::tablegen::index::Definition;

/// The level of the heading that a hover is thought to stand under, which keeps its own headings small.
const LEVEL: usize = 3;

pub(super) fn hover(workspace: &Workspace, path: &Path, at: TextDocumentPositionParams) -> Answer<Option<Hover>> {
    at_cursor(workspace, path, at.position, |view, cursor| {
        let symbol = *view.symbols(cursor).first()?;
        let value = match view.parts.iter().find(|part| part.span == symbol.target) {
            Some(part) => describe_part(view, part),
            None => describe(view, symbol)?,
        };
        let contents = Contents::MarkupContent(MarkupContent { kind: MarkupKind::Markdown, value });
        Some(Hover { contents, range: Some(view.files.range(symbol.mention)) })
    })
}

fn describe(view: &View, symbol: Symbol) -> Option<String> {
    let definition = view.definition(symbol.target)?;
    let mut blocks = vec![markdown::fenced("tablegen", view.sources.text(definition.head))];
    blocks.push(markdown::blocks(&comment(view.sources, definition), LEVEL));
    blocks.extend(view.record(symbol).map(|record| describe_record(view, record)));
    blocks.retain(|block| !block.is_empty());
    Some(blocks.join("\n"))
}

fn describe_record(view: &View, record: Record) -> String {
    let (model, sources) = (view.model, view.sources);
    match view.owner(record) {
        Some(Owner::Op(id)) => docs::op(model, &model[id], LEVEL) + &rust(overview::op(model, sources, id)),
        Some(Owner::Def(id)) => docs::def(model, &model[id], LEVEL) + &rust(overview::def(model, sources, id)),
        None if let Some(it) = model.enums.iter().find(|it| it.item.record == record) => docs::enumeration(it, LEVEL),
        None => {
            let summary = markdown::line(record.string("summary").unwrap_or(""));
            let description = markdown::blocks(record.string("description").unwrap_or(""), LEVEL);
            format!("{summary}\n\n{description}").trim().to_owned()
        }
    }
}

fn rust(Overview { generated, to_write }: Overview) -> String {
    let sections =
        [("Generated Rust", generated), ("Rust to write", to_write)].into_iter().filter(|it| !it.1.is_empty());
    let heading = "#".repeat(LEVEL + 1);
    sections
        .map(|(title, code)| format!("\n{heading} {title}\n\n{}", markdown::fenced("rust", code.trim_end())))
        .collect()
}

fn describe_part(view: &View, part: &Part) -> String {
    use crate::schema::Part::{Attr, Operand, Result};
    let (role, owner, summary) = match part.owner {
        Owner::Op(id) => {
            let op = &view.model[id];
            let found = op.part_named(part.name);
            let region = op.regions.iter().find(|it| it.name.text == part.name).map(|it| it.constraint);
            let role = match found {
                Some(Operand(_)) => "operand",
                Some(Attr(_)) => "attribute",
                Some(Result(_)) => "result",
                None if region.is_some() => "region",
                None if op.successors.iter().any(|it| it.name.text == part.name) => "successor",
                None => "argument",
            };
            (role, op.name, found.map(|it| op.constraint(it).0).or(region).map_or("", |it| it.summary))
        }
        Owner::Def(id) => {
            let def = &view.model[id];
            ("parameter", def.name, def.params.iter().find(|it| it.name.text == part.name).map_or("", |it| it.summary))
        }
    };
    let colon = if summary.is_empty() { "" } else { ": " };
    format!("The {role} {} of {}{colon}{}", markdown::code(part.name), markdown::code(owner), markdown::line(summary))
}

/// The `//` lines directly above a definition that starts its line, or else the comment that ends its line.
pub(super) fn comment(sources: &Sources, definition: &Definition) -> String {
    let (before, after) = around(sources, definition.whole);
    let mut above = before.rsplit('\n');
    let starts_line = above.next().is_some_and(|indent| indent.trim().is_empty());
    let text = |line: &'_ str| line.trim_start().strip_prefix("//").map(|it| it.trim_start_matches('/').to_owned());
    let mut lines: Vec<String> = above.map_while(text).filter(|_| starts_line).collect();
    lines.reverse();
    if lines.is_empty() {
        lines.extend(after.lines().next().and_then(|rest| text(rest.trim_start_matches(','))));
    }
    lines.join("\n")
}

fn around(sources: &Sources, span: Span) -> (&str, &str) {
    sources.file_of(span).map_or(("", ""), |it| (&it.text()[..it.range(span).start], &it.text()[it.range(span).end..]))
}
