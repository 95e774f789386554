//! What may be written at the cursor.
//!
//! The statement that is being typed seldom parses, so its tokens tell where the cursor is. The statements before it give
//! the names.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use gen_lsp_types::{
    CompletionItem, CompletionItemKind as ItemKind, CompletionItemTextEdit, Documentation, TextDocumentPositionParams,
    TextEdit,
};

use super::hover::comment;
use super::view::{NAMING_FIELDS, View, at_cursor};
use super::workspace::Workspace;
use super::{Answer, is_word};
use crate::base::source::{Origin, SourceFile, Span};
use crate::format::{DEF_DIRECTIVES, OP_DIRECTIVES};
use crate::tablegen::Record;
use crate::tablegen::index::{Definition, Kind, OPERATORS, STATEMENT_KEYWORDS, Token};

const TYPES: [&str; 7] = ["bit", "bits", "code", "dag", "int", "list", "string"];

pub(super) fn complete(
    workspace: &Workspace,
    path: &Path,
    at: TextDocumentPositionParams,
) -> Answer<Vec<CompletionItem>> {
    let items = at_cursor(workspace, path, at.position, |view, cursor| {
        let file = view.sources.file_of(cursor)?;
        let tokens: Vec<Token> = view.index.tokens().filter(|token| file.span().contains(token.span)).collect();
        let site = Site { view, file, tokens: &tokens, before: &file.text()[..file.range(cursor).start], cursor };
        let (typed, items) = site.items();
        let range = view.files.range(file.span().slice(site.before.len() - typed..site.before.len()));
        let mut seen = HashSet::new();
        let items = items.into_iter().filter(|item| seen.insert((item.label.clone(), item.kind))).map(|item| {
            let edit = CompletionItemTextEdit::TextEdit(TextEdit { range, new_text: item.label.clone() });
            CompletionItem { text_edit: Some(edit), ..item }
        });
        Some(items.collect())
    });
    Ok(items?.unwrap_or_default())
}

struct Site<'a> {
    view: &'a View<'a>,
    file: &'a SourceFile,
    tokens: &'a [Token<'a>],
    /// The file's text up to the cursor.
    before: &'a str,
    cursor: Span,
}

/// The `def` or `class` that the cursor is in.
#[derive(Default)]
struct OpenRecord<'a> {
    /// Its tokens, from its keyword to that of the next.
    tokens: &'a [Token<'a>],
    parents: Vec<&'a str>,
    /// The brackets that are open at the cursor.
    brackets: Vec<&'a str>,
    is_in_body: bool,
    /// The field whose value the cursor is in.
    field: Option<&'a str>,
}

fn starts_record(token: &Token) -> bool {
    matches!(token.text, "def" | "defm" | "class" | "multiclass")
}

/// The record that is still open after the first `count` tokens.
fn open_record<'a>(tokens: &'a [Token<'a>], count: usize) -> Option<OpenRecord<'a>> {
    let first = tokens[..count].iter().rposition(starts_record)?;
    let end = tokens[count..].iter().position(starts_record).map_or(tokens.len(), |it| count + it);
    let mut record = OpenRecord { tokens: &tokens[first..end], ..OpenRecord::default() };
    for pair in tokens[first..count].windows(2) {
        let is_in_head = !record.is_in_body && record.brackets.is_empty();
        match (pair[0].text, pair[1].text) {
            (_, "{") if is_in_head && tokens[first].text == "multiclass" => return None,
            (_, "{") if is_in_head => record.is_in_body = true,
            (_, ";") if !record.is_in_body => return None,
            (_, "}") if !record.brackets.contains(&"{") => return None,
            // A member that is not finished must not hide the next.
            (_, ";" | "let") => (record.brackets, record.field, record.is_in_body) = (Vec::new(), None, true),
            (_, open @ ("(" | "[" | "{" | "<")) => record.brackets.push(open),
            (_, ")" | "]" | "}" | ">") => drop(record.brackets.pop()),
            (":" | ",", parent) if is_in_head => record.parents.push(parent),
            (field, "=") if record.is_in_body && record.brackets.is_empty() => record.field = Some(field),
            _ => {}
        }
    }
    Some(record)
}

fn item(label: impl Into<String>, kind: ItemKind) -> CompletionItem {
    CompletionItem { label: label.into(), kind: Some(kind), ..CompletionItem::default() }
}

fn words<'a>(words: impl IntoIterator<Item = &'a str>, kind: ItemKind) -> Vec<CompletionItem> {
    words.into_iter().map(|word| item(word, kind)).collect()
}

impl<'a> Site<'a> {
    /// How many bytes before the cursor an item replaces, and the items.
    fn items(&self) -> (usize, Vec<CompletionItem>) {
        let line = self.before.rsplit('\n').next().unwrap_or("");
        let included = line.trim_start().strip_prefix("include").and_then(|it| it.trim_start().strip_prefix('"'));
        if let Some(typed) = included.filter(|typed| !typed.contains('"')) {
            return (typed.len(), self.includes(typed));
        }
        let start = self.before.trim_end_matches(is_word).len();
        let (typed, lead) = (self.before.len() - start, &self.before[..start]);
        let count = self.tokens.partition_point(|token| self.file.range(token.span).end <= start);
        let record = open_record(self.tokens, count);
        if let Some(literal) = self.tokens[count.saturating_sub(1)..].iter().take(2).find(|it| self.is_inside(it)) {
            let text = &self.before[self.file.range(literal.span).start..];
            return record.map(|record| self.in_string(&record, text, typed)).unwrap_or_default();
        }
        let previous = self.tokens[..count].last();
        let gap = &lead[previous.map_or(0, |token| self.file.range(token.span).end)..];
        if gap.rsplit('\n').next().is_some_and(|it| it.contains("//")) || gap.rfind("/*") > gap.rfind("*/") {
            return (0, Vec::new());
        }
        let items = match (previous.map_or(";", |token| token.text), &record) {
            _ if lead.ends_with('!') => return (typed + 1, words(OPERATORS.iter().copied(), ItemKind::Operator)),
            // A new name comes next, or a string starts.
            _ if lead.ends_with(['$', '"', '/']) => Vec::new(),
            ("def" | "defm" | "class" | "multiclass" | "defvar" | "deftype" | "foreach", _) => Vec::new(),
            ("let", Some(record)) => self.fields(&record.parents),
            (".", _) => self.fields(&self.classes_of(self.tokens[..count - 1].last())),
            ("let", None) => self.fields(&["Op", "Dialect", "TypeDef", "AttrDef"]),
            (";" | "}" | "{" | "in" | "then" | "else", None) => {
                words(STATEMENT_KEYWORDS.into_iter().chain(["include"]), ItemKind::Keyword)
            }
            (";" | "{", Some(record)) if record.brackets.is_empty() => {
                let keywords = words(["let", "defvar", "assert"].into_iter().chain(TYPES), ItemKind::Keyword);
                [keywords, self.names(None, |it| it.kind == Kind::Class)].concat()
            }
            (_, Some(record)) if !record.is_in_body && record.brackets.is_empty() => {
                let takes_multiclasses = matches!(record.tokens[0].text, "defm" | "multiclass");
                self.names(None, |it| it.kind == Kind::Class || takes_multiclasses && it.kind == Kind::Multiclass)
            }
            _ => self.values(record.as_ref()),
        };
        (typed, items)
    }

    /// Whether the cursor is within a string or a code block. A string that is never closed runs to the end of its line.
    fn is_inside(&self, token: &Token) -> bool {
        let (range, text) = (self.file.range(token.span), self.view.sources.text(token.span));
        let is_closed = text.len() > 1 && text.ends_with(if token.text == "[{}]" { ']' } else { '"' });
        token.is_literal() && range.start < self.before.len() && self.before.len() < range.end + usize::from(!is_closed)
    }

    /// `text` is the string up to the cursor, and `typed` the length of the word that it ends with.
    fn in_string(&self, record: &OpenRecord, text: &str, typed: usize) -> (usize, Vec<CompletionItem>) {
        let names = self.own_names(record);
        let is_format = record.field == Some("assemblyFormat");
        let is_in_trait = !record.is_in_body && (record.brackets.contains(&"[") || record.brackets.len() > 1);
        let is_in_part = record.field.is_some_and(|it| NAMING_FIELDS.contains(&it)) && record.brackets.contains(&"<");
        if is_format && text.matches('`').count() % 2 == 1 {
            Default::default()
        } else if text[..text.len() - typed].ends_with('$') || (is_in_trait || is_in_part) && text.len() == typed + 1 {
            (typed, words(names, ItemKind::Property))
        } else if is_format {
            let is_op = !self.ancestors(&record.parents).any(|class| class == "AttrOrTypeDef");
            let directives =
                words(if is_op { OP_DIRECTIVES } else { DEF_DIRECTIVES }.iter().copied(), ItemKind::Keyword);
            let variables = names.into_iter().map(|name| item(format!("${name}"), ItemKind::Property));
            (
                text.len() - text.trim_end_matches(|c| is_word(c) || c == '-').len(),
                variables.chain(directives).collect(),
            )
        } else {
            Default::default()
        }
    }

    /// The names that the record declares or inherits: those of the model if it got that far, and else those in its text.
    fn own_names(&self, record: &OpenRecord<'a>) -> Vec<&'a str> {
        let view = self.view;
        let is_this = |span: Span| record.tokens.get(1).is_some_and(|name| span.contains(name.span));
        let owned = view.parts.iter().filter(|part| is_this(view.declaration(part.owner).0.span));
        let mut names: Vec<&str> = owned.map(|part| part.name).collect();
        let bases =
            self.ancestors(&record.parents).filter_map(|name| view.definition(view.index.classes.get(name)?.name));
        let bases: Vec<Span> = bases.map(|class| class.whole).filter(|_| names.is_empty()).collect();
        let inherited = view.index.tokens().filter(|token| bases.iter().any(|base| base.contains(token.span)));
        let (mut previous, mut is_naming) = ("", true);
        for token in record.tokens.iter().copied().chain(inherited) {
            match (previous, token.text) {
                ("let", field) => is_naming = NAMING_FIELDS.contains(&field),
                (_, "class") => is_naming = true,
                (":", text) if is_naming => names.extend(text.strip_prefix('$')),
                _ => {}
            }
            previous = token.text;
        }
        names
    }

    fn ancestors<'s>(&'s self, classes: &'s [&str]) -> impl Iterator<Item = &'s str> {
        let bases = classes.iter().filter_map(|&name| self.view.index.classes.get(name)).flat_map(|class| &class.bases);
        classes.iter().copied().chain(bases.map(String::as_str))
    }

    /// The classes of the def that a word names, or the type of the nearest parameter or field of that name.
    fn classes_of(&self, word: Option<&Token>) -> Vec<&'a str> {
        let Some(word) = word else { return Vec::new() };
        let mut earlier =
            self.tokens.windows(2).rev().filter(|pair| pair[1].span < word.span && pair[1].text == word.text);
        let declared =
            earlier.find(|pair| self.view.index.classes.contains_key(pair[0].text)).map(|it| vec![it[0].text]);
        let def = || Some(self.view.records.defs().find(|def| def.name() == word.text)?.classes().collect());
        declared.or_else(def).unwrap_or_default()
    }

    fn fields(&self, classes: &[&str]) -> Vec<CompletionItem> {
        let fields =
            classes.iter().filter_map(|&name| self.view.index.classes.get(name)).flat_map(|class| &class.fields);
        fields.filter_map(|&field| self.view.definition(field)).map(|field| self.described(field)).collect()
    }

    fn values(&self, record: Option<&OpenRecord>) -> Vec<CompletionItem> {
        let wanted = record.and_then(|record| match (record.field, record.brackets.first()) {
            (Some("regions"), _) => Some("RegionConstraint"),
            (Some("successors"), _) => Some("SuccessorConstraint"),
            (Some("results"), _) => Some("TypeConstraint"),
            (Some("arguments"), _) => Some("Constraint"),
            (None, Some(&"<")) if record.brackets.last() == Some(&"[") => Some("Trait"),
            _ => None,
        });
        // The parameters of a class that does not parse are in no definition.
        let head = record.iter().filter(|it| it.tokens[0].text == "class").flat_map(|it| it.tokens.windows(3));
        let parameters = head.take_while(|it| !matches!(it[1].text, ":" | "{" | ";")).filter(|it| {
            let is_type = it[0].text == ">" || it[0].text.starts_with(is_word) && it[0].text != "class";
            is_type && it[1].text.starts_with(is_word) && matches!(it[2].text, "," | "=" | ">")
        });
        let parameters = words(parameters.map(|it| it[1].text), ItemKind::Variable);
        let names =
            self.names(wanted, |it| matches!(it.kind, Kind::Class | Kind::Variable | Kind::Parameter | Kind::Def));
        [names, parameters].concat()
    }

    /// The definitions that are in scope. Those of the class `wanted` come first.
    fn names(&self, wanted: Option<&str>, is_offered: impl Fn(&Definition) -> bool) -> Vec<CompletionItem> {
        let view = self.view;
        let mut made: HashMap<Span, Vec<Record>> = HashMap::new();
        view.records.defs().filter(|it| !it.is_anonymous()).for_each(|it| made.entry(it.span()).or_default().push(it));
        let ranked = |item: CompletionItem, is_wanted: bool| CompletionItem {
            sort_text: Some(format!("{}{}", u8::from(!is_wanted), item.label)),
            ..item
        };
        let mut items = Vec::new();
        for definition in view.index.definitions.iter().filter(|it| is_offered(it)) {
            let is_later = self.file.span().contains(definition.name) && definition.name > self.cursor;
            if definition.kind == Kind::Def && !is_later {
                items.extend(made.get(&definition.name).into_iter().flatten().map(|def| {
                    let detail = def.string("summary").filter(|it| !it.is_empty()).or(def.classes().next_back());
                    let item =
                        CompletionItem { detail: detail.map(str::to_owned), ..item(def.name(), ItemKind::Constant) };
                    ranked(item, wanted.is_some_and(|class| def.is_a(class)))
                }));
            } else if !is_later && definition.within.is_none_or(|scope| scope.contains(self.cursor)) {
                let name = [view.sources.text(definition.name)];
                items.push(ranked(self.described(definition), self.ancestors(&name).any(|it| Some(it) == wanted)));
            }
        }
        items
    }

    fn described(&self, definition: &Definition) -> CompletionItem {
        let sources = self.view.sources;
        let kind = match definition.kind {
            Kind::Class | Kind::Multiclass => ItemKind::Class,
            Kind::Field => ItemKind::Field,
            _ => ItemKind::Variable,
        };
        let comment = Some(comment(sources, definition).trim().to_owned()).filter(|text| !text.is_empty());
        CompletionItem {
            detail: Some(sources.text(definition.head).split_whitespace().collect::<Vec<_>>().join(" ")),
            documentation: comment.map(Documentation::String),
            ..item(sources.text(definition.name), kind)
        }
    }

    /// The files and folders that `include` can reach, for a name that starts with `typed`.
    fn includes(&self, typed: &str) -> Vec<CompletionItem> {
        let options = &self.view.reading.options;
        let prefix = &typed[..typed.rfind('/').map_or(0, |at| at + 1)];
        let beside = if let Origin::Disk(path) = self.file.origin() { path.parent() } else { None };
        let folders = beside.into_iter().chain(options.include_dirs.iter().map(|dir| dir.as_path()));
        let entries = folders.filter_map(|folder| folder.join(prefix).read_dir().ok()).flatten().flatten();
        let on_disk = entries.filter_map(|entry| {
            let (name, path) = (entry.file_name().into_string().ok().filter(|it| !it.starts_with('.'))?, entry.path());
            match path.is_dir() {
                true => Some(item(format!("{prefix}{name}/"), ItemKind::Folder)),
                false if !name.ends_with(".td") || *self.file.origin() == Origin::Disk(path) => None,
                false => Some(item(format!("{prefix}{name}"), ItemKind::File)),
            }
        });
        let in_memory = options.for_tablegen(|it| words(it.memory_files.iter().map(|file| file.name), ItemKind::File));
        on_disk.chain(in_memory).collect()
    }
}
