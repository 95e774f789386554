//! What an editor asks of TableGen: where each name is defined, and what each mention stands for.
//!
//! The compiler tells a [`Recorder`] what it resolves, so an index never disagrees with it.

use std::collections::HashMap;

use super::body::{Body, Let};
use super::operators::Operator;
use super::program::Program;
use super::scan::{Tokens, scan_leniently};
use super::store::{ClassId, Store};
pub(crate) use super::syntax::STATEMENT_KEYWORDS;
use super::syntax::{Node, Rule, token_end};
use super::{Options, Records, compile};
use crate::base::diagnostic::Diagnostics;
use crate::base::source::{FileId, Sources, Span};
use crate::base::stack::on_large_stack;

/// The bang operators, each with its `!`.
pub(crate) const OPERATORS: &[&str] = Operator::NAMES;

/// The names of a spec.
pub(crate) struct Index {
    /// Those in the statements that parse, each before those within it.
    pub(crate) definitions: Vec<Definition>,
    /// Each mention, with the name in the definition that it stands for.
    pub(crate) mentions: Vec<(Span, Span)>,
    pub(crate) classes: HashMap<String, Class>,
    tokens: Tokens,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Class,
    Multiclass,
    Def,
    Defm,
    Field,
    Parameter,
    Variable,
    Type,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Definition {
    pub(crate) kind: Kind,
    /// The name, which for a def may be an expression.
    pub(crate) name: Span,
    /// All that precedes its body.
    pub(crate) head: Span,
    pub(crate) whole: Span,
    /// The definition or the loop that it is in.
    pub(crate) within: Option<Span>,
}

/// A class, with all that it inherits.
pub(crate) struct Class {
    pub(crate) name: Span,
    pub(crate) bases: Vec<String>,
    /// The name in the declaration of each field.
    pub(crate) fields: Vec<Span>,
}

/// A word, a mark or a literal. The text of a string is `""`, and that of a code block is `[{}]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) text: &'a str,
    pub(crate) span: Span,
}

impl Token<'_> {
    pub(crate) fn is_literal(self) -> bool {
        matches!(self.text, "\"\"" | "[{}]")
    }
}

impl Index {
    /// The tokens of all files as the parser saw them, including those of statements that do not parse.
    pub(crate) fn tokens(&self) -> impl Iterator<Item = Token<'_>> {
        let (text, mut at) = (&self.tokens.text, 0);
        std::iter::from_fn(move || {
            let start = at;
            at = token_end(text, start).min(text.len());
            (start < at).then(|| Token { text: text[start..at].trim_end(), span: self.tokens.span(start, at) })
        })
    }

    /// The string of each `include`, with the file that it found.
    pub(crate) fn includes(&self) -> &[(Span, FileId)] {
        &self.tokens.includes
    }
}

/// The records that can be made in spite of errors, and the index.
pub(crate) fn evaluate(
    sources: &mut Sources,
    root: FileId,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> (Records, Index) {
    let tokens = scan_leniently(sources, root, options, diagnostics);
    let (store, index) = on_large_stack(|| compile::run_with_index(sources, tokens, options, diagnostics));
    (Records { store }, index)
}

/// Adds to `sources` the files that `root` includes, and evaluates nothing.
pub(crate) fn read_includes(sources: &mut Sources, root: FileId, options: &Options) {
    scan_leniently(sources, root, options, &mut Diagnostics::new());
}

/// Gathers an index while a spec is compiled.
#[derive(Default)]
pub(super) struct Recorder {
    is_on: bool,
    definitions: Vec<Definition>,
    mentions: Vec<(Span, Span)>,
    /// These are resolved last, since a class may be mentioned between its declaration and its definition.
    class_mentions: Vec<(Span, ClassId)>,
}

impl Recorder {
    pub(super) fn new(is_on: bool) -> Recorder {
        Recorder { is_on, ..Recorder::default() }
    }

    pub(super) fn mention(&mut self, span: Span, definition: Span) {
        if self.is_on && span != Span::NONE && definition != Span::NONE && span != definition {
            self.mentions.push((span, definition));
        }
    }

    pub(super) fn class(&mut self, span: Span, class: ClassId) {
        self.class_mentions.extend(self.is_on.then_some((span, class)));
    }

    pub(super) fn set(&mut self, body: &Body, set: Let) {
        if let Some(index) = self.is_on.then(|| body.position(set.field)).flatten() {
            self.mention(set.span, body.fields[index].declared_at);
        }
    }

    pub(super) fn statement(&mut self, node: Node) {
        if self.is_on {
            self.definitions_in(node, None);
        }
    }

    fn definitions_in(&mut self, node: Node, mut within: Option<Span>) {
        let mut children = node.children();
        let (kind, name) = match node.rule() {
            Rule::class => (Kind::Class, children.next()),
            Rule::multiclass => (Kind::Multiclass, children.next()),
            Rule::def => (Kind::Def, children.take_if(Rule::record_name)),
            Rule::defm => (Kind::Defm, children.take_if(Rule::record_name)),
            Rule::defvar | Rule::foreach => (Kind::Variable, children.next()),
            Rule::defset => (Kind::Variable, children.nth(1)),
            Rule::deftype => (Kind::Type, children.next()),
            Rule::parameter => (Kind::Parameter, children.nth(1)),
            Rule::field => (Kind::Field, children.filter(|it| it.rule() != Rule::field_keyword).nth(1)),
            Rule::value => return,
            _ => (Kind::Variable, None),
        };
        let whole = node.span();
        if node.rule() == Rule::foreach {
            within = Some(whole);
        }
        if let Some(name) = name {
            let last = node.children().take_while(|it| !matches!(it.rule(), Rule::body | Rule::block)).last();
            let head = whole.slice(0..0).to(last.unwrap_or(name).span());
            self.definitions.push(Definition { kind, name: name.span(), head, whole, within });
        }
        if matches!(node.rule(), Rule::class | Rule::multiclass | Rule::def) {
            within = Some(whole);
        }
        node.children().for_each(|child| self.definitions_in(child, within));
    }

    pub(super) fn finish(mut self, program: &Program, store: &Store, tokens: Tokens) -> Index {
        for (span, class) in std::mem::take(&mut self.class_mentions) {
            self.mention(span, program.class(class).span);
        }
        let classes = program.classes.iter().zip(&store.class_names).map(|(class, &name)| {
            let bases = class.body.classes.iter().map(|&base| store.class_name(base).to_owned()).collect();
            let fields = class.body.fields.iter().map(|field| field.declared_at).collect();
            (store.names.text(name).to_owned(), Class { name: class.span, bases, fields })
        });
        Index { definitions: self.definitions, mentions: self.mentions, classes: classes.collect(), tokens }
    }
}
