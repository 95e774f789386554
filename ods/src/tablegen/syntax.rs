//! Parses tokens into a tree, and puts syntax errors into words.

use pest::{Parser, Token};

use super::scan::{Tokens, word_end};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Sources, Span};

#[allow(dead_code, clippy::all, reason = "pest has generated it")]
mod grammar {
    pub(super) struct Grammar;

    include!("grammar.generated.rs");
}

pub(super) use grammar::Rule;

pub(crate) const STATEMENT_KEYWORDS: [&str; 12] =
    ["def", "class", "let", "defvar", "foreach", "defm", "multiclass", "if", "defset", "deftype", "assert", "dump"];

pub(super) fn starts_statement(word: &str) -> bool {
    STATEMENT_KEYWORDS.contains(&word)
}

/// Whether `word` can be neither a name, a type nor a value.
fn is_reserved(word: &[u8]) -> bool {
    matches!(word, b"def" | b"class" | b"let" | b"defvar" | b"foreach" | b"defm" | b"multiclass" | b"if" | b"defset")
        || matches!(word, b"deftype" | b"assert" | b"dump" | b"in" | b"then" | b"else" | b"field")
}

struct NodeData {
    rule: Rule,
    start: usize,
    end: usize,
    /// The index after the last descendant.
    after: usize,
}

/// One top-level statement: its nodes, each before its children.
pub(super) struct Tree<'a> {
    tokens: &'a Tokens,
    nodes: Vec<NodeData>,
}

#[derive(Clone, Copy)]
pub(super) struct Node<'t> {
    tree: &'t Tree<'t>,
    index: usize,
}

impl<'t> Node<'t> {
    pub(super) fn rule(self) -> Rule {
        self.tree.nodes[self.index].rule
    }

    pub(super) fn span(self) -> Span {
        let data = &self.tree.nodes[self.index];
        self.tree.tokens.span(data.start, data.end)
    }

    /// The text of a node that is a single word.
    pub(super) fn word(self) -> &'t str {
        let data = &self.tree.nodes[self.index];
        &self.tree.tokens.text[data.start..data.end - 1]
    }

    /// The first word of a statement.
    pub(super) fn keyword(self) -> &'t str {
        let (text, start) = (&self.tree.tokens.text, self.tree.nodes[self.index].start);
        &text[start..word_end(text.as_bytes(), start)]
    }

    pub(super) fn children(self) -> Children<'t> {
        Children { tree: self.tree, next: self.index + 1, end: self.tree.nodes[self.index].after }
    }

    /// The only child of a node that has just one, with the given rule.
    pub(super) fn only(self, rule: Rule) -> Option<Node<'t>> {
        let mut children = self.children();
        children.take_if(rule).filter(|_| children.peek().is_none())
    }
}

#[derive(Clone)]
pub(super) struct Children<'t> {
    tree: &'t Tree<'t>,
    next: usize,
    end: usize,
}

impl<'t> Children<'t> {
    pub(super) fn peek(&self) -> Option<Rule> {
        if self.next < self.end { Some(self.tree.nodes[self.next].rule) } else { None }
    }

    /// The next child, where the grammar guarantees one.
    pub(super) fn required(&mut self) -> Node<'t> {
        self.next().expect("the grammar requires this child")
    }

    pub(super) fn take_if(&mut self, rule: Rule) -> Option<Node<'t>> {
        if self.next < self.end && self.tree.nodes[self.next].rule == rule { self.next() } else { None }
    }
}

impl<'t> Iterator for Children<'t> {
    type Item = Node<'t>;

    fn next(&mut self) -> Option<Node<'t>> {
        if self.next == self.end {
            return None;
        }
        let index = self.next;
        self.next = self.tree.nodes[index].after;
        Some(Node { tree: self.tree, index })
    }
}

/// What was found at the start of a statement.
pub(super) struct Parsed<'a> {
    /// Absent if an error leaves the meaning in doubt.
    pub(super) tree: Option<Tree<'a>>,
    pub(super) errors: Vec<Diagnostic>,
    /// Where the next statement starts.
    pub(super) end: usize,
}

impl<'a> Tree<'a> {
    pub(super) fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }

    pub(super) fn parse(sources: &Sources, tokens: &'a Tokens, start: usize) -> Parsed<'a> {
        let mut tree = Tree { tokens, nodes: Vec::new() };
        let mut errors = Vec::new();
        match tree.build(sources, start, &mut errors) {
            Ok(()) => Parsed { end: tree.nodes[0].end, tree: Some(tree), errors },
            Err((error, at)) => {
                errors.push(error);
                Parsed { tree: None, errors, end: next_statement(&tokens.text, start, at) }
            }
        }
    }

    /// Fails with the first error that is not merely a `;` missing at the end of a line, and its offset.
    fn build(
        &mut self,
        sources: &Sources,
        base: usize,
        errors: &mut Vec<Diagnostic>,
    ) -> Result<(), (Diagnostic, usize)> {
        let tokens = self.tokens;
        let pairs = grammar::Grammar::parse(Rule::statement, &tokens.text[base..]).map_err(|_| {
            let span = token_span(tokens, base);
            (Diagnostic::new(Code::LimitExceeded, span, "this statement is nested too deeply to be parsed"), base)
        })?;
        let mut open: Vec<usize> = Vec::new();
        for token in pairs.tokens() {
            let (rule, end) = match token {
                Token::Start { rule, pos } => {
                    open.push(self.nodes.len());
                    self.nodes.push(NodeData { rule, start: base + pos.pos(), end: 0, after: 0 });
                    continue;
                }
                Token::End { rule, pos } => (rule, base + pos.pos()),
            };
            let Some(index) = open.pop() else { continue };
            let after = self.nodes.len();
            let node = &mut self.nodes[index];
            (node.end, node.after) = (end, after);
            let start = node.start;
            if start == end {
                let opener = open.last().map(|&parent| token_span(tokens, self.nodes[parent].start));
                let gap = MissingSyntax { sources, tokens, rule, at: start, opener };
                if !gap.is_forgotten_semicolon() {
                    return Err((gap.error(), start));
                }
                errors.push(gap.error());
                self.nodes.pop();
            } else if matches!(rule, Rule::name) && is_reserved(&tokens.text.as_bytes()[start..end - 1]) {
                let is_value = open.last().is_some_and(|&parent| self.nodes[parent].rule == Rule::value);
                let rule = if is_value { Rule::no_value } else { Rule::no_name };
                return Err((MissingSyntax { sources, tokens, rule, at: start, opener: None }.error(), start));
            }
        }
        Ok(())
    }
}

pub(super) fn token_end(text: &str, at: usize) -> usize {
    match text.as_bytes()[at..] {
        [] => at,
        [b'"', b'"', ..] => at + 2,
        [b'[', b'{', ..] => at + 4,
        [b'.', b'.', b'.', ..] => at + 3,
        [b'(' | b')' | b']' | b'{' | b'}' | b'<' | b'>' | b',' | b';' | b':' | b'=' | b'.' | b'?' | b'#', ..] => at + 1,
        _ => word_end(text.as_bytes(), at + 1) + 1,
    }
}

fn token_span(tokens: &Tokens, at: usize) -> Span {
    tokens.span(at, token_end(&tokens.text, at))
}

/// The start of the first top-level statement that is at or after an error in the one at `start`.
fn next_statement(text: &str, start: usize, error: usize) -> usize {
    // For each open brace, whether it holds statements rather than the members of a record or bits.
    let mut braces: Vec<bool> = Vec::new();
    let (mut at, mut previous, mut keyword) = (start, "", "");
    while at < text.len() {
        let end = token_end(text, at);
        let token = text[at..end].trim_end();
        match token {
            "{" => braces.push(!matches!(keyword, "def" | "class")),
            "}" => drop(braces.pop()),
            _ if starts_statement(token) => {
                // These keywords cannot occur in a record, so finding one means that the record's `}` is missing.
                if matches!(token, "def" | "class" | "defm" | "multiclass") && matches!(previous, ";" | "}") {
                    while braces.pop_if(|holds_statements| !*holds_statements).is_some() {}
                }
                let is_next = at > start && at >= error && braces.is_empty();
                if is_next && (matches!(previous, ";" | "}") || matches!(token, "class" | "multiclass")) {
                    break;
                }
                keyword = token;
            }
            _ => {}
        }
        (at, previous) = (end, token);
    }
    at
}

/// A place where something that the grammar requires is absent.
struct MissingSyntax<'a> {
    sources: &'a Sources,
    tokens: &'a Tokens,
    rule: Rule,
    at: usize,
    /// The first token of the construct that lacks it.
    opener: Option<Span>,
}

impl MissingSyntax<'_> {
    fn found(&self) -> &str {
        self.tokens.text[self.at..token_end(&self.tokens.text, self.at)].trim_end()
    }

    fn ends_line(&self) -> bool {
        let line = |span| self.sources.location(span).map(|place| (place.file, place.line));
        self.found().is_empty() || line(self.tokens.span(self.at, self.at)) != line(token_span(self.tokens, self.at))
    }

    fn is_forgotten_semicolon(&self) -> bool {
        let found = self.found();
        let is_word = found.starts_with(|first: char| first.is_ascii_alphabetic());
        self.rule == Rule::no_semicolon && (matches!(found, "" | "}") || is_word && self.ends_line())
    }

    fn error(&self) -> Diagnostic {
        let expected = self.expected();
        let found = match self.found() {
            "" => "the end of the file".to_owned(),
            "\"\"" => "a string".to_owned(),
            "[{}]" => "a code block".to_owned(),
            word if is_reserved(word.as_bytes()) => format!("the keyword `{word}`"),
            token => format!("`{token}`"),
        };
        let message = format!("expected {expected}, found {found}");
        let next = token_span(self.tokens, self.at);
        let starts_item =
            matches!(self.rule, Rule::no_statement | Rule::no_statement_or_brace | Rule::no_member_or_brace);
        let error = if self.ends_line() && !starts_item {
            let error = Diagnostic::new(Code::Syntax, self.tokens.span(self.at, self.at), message)
                .label(format!("add {expected} here"))
                .related(next, "before this");
            if self.rule == Rule::no_semicolon { error.fix("", ";") } else { error }
        } else {
            Diagnostic::new(Code::Syntax, next, message)
        };
        self.advise(error)
    }

    fn advise(&self, error: Diagnostic) -> Diagnostic {
        let opener = self.opener.unwrap_or(Span::NONE);
        match (self.rule, self.found()) {
            (Rule::no_statement | Rule::no_statement_or_brace, ";") => {
                error.help("no `;` follows a `}` or an include").fix(";", "")
            }
            (Rule::no_statement | Rule::no_statement_or_brace, "#") => error
                .help("the directives are `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`; `include` has no `#`"),
            (Rule::no_statement, word) => error.suggest(word, STATEMENT_KEYWORDS.into_iter().chain(["include"])),
            (Rule::no_statement_or_brace, word) => {
                error.related(opener, "this block is still open").suggest(word, STATEMENT_KEYWORDS)
            }
            (Rule::no_member_or_brace, _) => error.related(opener, "this body is still open"),
            (Rule::no_close_angle | Rule::no_close_brace | Rule::no_close_bracket | Rule::no_close_paren, _) => {
                error.related(opener, "this is still open")
            }
            (Rule::no_name, "=") => error.help("write `let name = ...;` to set a field, or give a new one a type"),
            (Rule::no_variable, word) if word.starts_with(char::is_alphabetic) => {
                error.help(format!("write `${word}`")).fix(word, &format!("${word}"))
            }
            _ => error,
        }
    }

    fn expected(&self) -> &'static str {
        match self.rule {
            Rule::no_body => "`{` or `;`",
            Rule::no_close_angle => "`,` or `>`",
            Rule::no_close_brace => "`,` or `}`",
            Rule::no_close_bracket => "`,` or `]`",
            Rule::no_close_paren => "`,` or `)`",
            Rule::no_colon => "`:` and a multiclass",
            Rule::no_comma => "`,` and a message",
            Rule::no_equals => "`=`",
            Rule::no_in => "`in`",
            Rule::no_member_or_brace => "`let`, a field or `}`",
            Rule::no_name => "a name",
            Rule::no_open_brace => "`{`",
            Rule::no_open_paren => "`(`",
            Rule::no_semicolon => "`;`",
            Rule::no_statement => "a statement such as `def` or `class`",
            Rule::no_statement_or_brace => "a statement or `}`",
            Rule::no_then => "`then`",
            Rule::no_type => "a type",
            Rule::no_type_end => "`>`",
            Rule::no_variable => "a name that starts with `$`",
            Rule::no_width => "a number of bits",
            _ => "a value",
        }
    }
}
