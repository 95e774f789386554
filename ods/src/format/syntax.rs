//! The grammar of the format language, without the meaning of its names.

use std::ops::Range;

use super::Report;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;

const PUNCTUATION: &[&str] =
    &["->", "...", ":", ",", "=", "<", ">", "(", ")", "[", "]", "{", "}", "?", "+", "*", "-", "|"];

/// An element of a format, with its offsets in the format's text.
#[derive(Debug)]
pub(super) struct Node<'a> {
    pub(super) kind: NodeKind<'a>,
    pub(super) range: Range<usize>,
    /// Whether a `^` follows it.
    pub(super) is_anchor: bool,
}

#[derive(Debug)]
pub(super) enum NodeKind<'a> {
    Literal(&'a str),
    Whitespace(Whitespace),
    /// The name after `$`.
    Variable(&'a str),
    /// A quoted string, without its escapes.
    Code(String),
    /// A bare name, with the arguments in the parentheses that some names take.
    Directive(&'a str, Vec<Node<'a>>),
    Custom(&'a str, Vec<Node<'a>>),
    Group {
        then: Vec<Node<'a>>,
        otherwise: Vec<Node<'a>>,
    },
    /// The clauses, and whether there are commas between them.
    Oilist(Vec<Vec<Node<'a>>>, bool),
    /// `params($attribute: elements)`.
    Params(Box<Node<'a>>, Vec<Node<'a>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Whitespace {
    /// ` `
    Space,
    /// An empty literal, which removes a space.
    Tight,
    Newline,
}

pub(super) fn is_keyword(text: &str) -> bool {
    crate::schema::is_bare_identifier(text.as_bytes())
}

/// Parses a format. Bad literals are reported and kept; any other mistake ends the parse.
pub(super) fn parse<'a>(report: &mut Report<'a, '_>) -> Option<Vec<Node<'a>>> {
    let mut parser = Parser { text: report.text.text, offset: 0, depth: 0, report };
    let nodes = parser.sequence().and_then(|nodes| match parser.peek() {
        None => Ok(nodes),
        Some(_) => Err(parser.expected("a literal, a variable, a directive or an optional group")),
    });
    nodes.map_err(|error| report.error(error)).ok()
}

struct Parser<'a, 'r, 'm> {
    text: &'a str,
    offset: usize,
    depth: usize,
    report: &'r mut Report<'a, 'm>,
}

impl<'a> Parser<'a, '_, '_> {
    /// Skips white space and returns the next character.
    fn peek(&mut self) -> Option<char> {
        let rest = self.text[self.offset..].trim_start();
        self.offset = self.text.len() - rest.len();
        rest.chars().next()
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        self.offset += usize::from(found);
        found
    }

    fn expect(&mut self, wanted: char, purpose: &str) -> Result<(), Diagnostic> {
        if self.eat(wanted) { Ok(()) } else { Err(self.expected(&format!("`{wanted}` {purpose}"))) }
    }

    fn expected(&mut self, what: &str) -> Diagnostic {
        let Some(found) = self.peek() else {
            let end = self.text.trim_end().len();
            let last = self.text.floor_char_boundary(end.saturating_sub(1));
            return self.mistake(last..end, format!("expected {what}, but the format ends"));
        };
        let range = self.offset..self.offset + found.len_utf8();
        let error = self.mistake(range, format!("expected {what} in the format, found `{found}`"));
        match PUNCTUATION.iter().find(|it| self.text[self.offset..].starts_with(**it)) {
            Some(literal) => {
                let span = self.report.span(&(self.offset..self.offset + literal.len()));
                let quoted = format!("`{literal}`");
                error.help(format!("to print it, put it in backticks: {quoted}")).fix_in(span, literal, &quoted)
            }
            None => error,
        }
    }

    fn mistake(&self, range: Range<usize>, message: String) -> Diagnostic {
        self.report.at(Code::FormatSyntax, &range, message)
    }

    fn name(&mut self, with_dashes: bool) -> &'a str {
        let rest = &self.text[self.offset..];
        let in_name = |it: char| it.is_ascii_alphanumeric() || it == '_' || (with_dashes && it == '-');
        let length = rest.find(|it| !in_name(it)).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    fn sequence(&mut self) -> Result<Vec<Node<'a>>, Diagnostic> {
        let mut nodes = Vec::new();
        while !matches!(self.peek(), None | Some(')' | '|')) {
            nodes.push(self.node()?);
        }
        Ok(nodes)
    }

    fn node(&mut self) -> Result<Node<'a>, Diagnostic> {
        let next = self.peek();
        let start = self.offset;
        if self.depth == limits::SYNTAX_DEPTH {
            return Err(self.mistake(start..start, format!("a format may nest at most {} deep", limits::SYNTAX_DEPTH)));
        }
        self.depth += 1;
        let kind = match next {
            Some('`') => self.literal()?,
            Some('"') => self.code()?,
            Some('(') => self.group()?,
            Some('$') => {
                self.offset += 1;
                match self.name(false) {
                    "" => return Err(self.mistake(start..start + 1, "expected a name after `$`".into())),
                    name => NodeKind::Variable(name),
                }
            }
            Some(first) if first.is_ascii_alphabetic() => self.directive()?,
            _ => return Err(self.expected("a literal, a variable, a directive or an optional group")),
        };
        self.depth -= 1;
        let range = start..self.text[..self.offset].trim_end().len();
        Ok(Node { kind, range, is_anchor: self.eat('^') })
    }

    fn literal(&mut self) -> Result<NodeKind<'a>, Diagnostic> {
        let start = self.offset;
        let Some((text, _)) = self.text[start + 1..].split_once('`') else {
            return Err(self.mistake(start..start + 1, "this literal has no closing backtick".into()));
        };
        self.offset += text.len() + 2;
        Ok(match text {
            "" => NodeKind::Whitespace(Whitespace::Tight),
            " " => NodeKind::Whitespace(Whitespace::Space),
            "\\n" | "\n" => NodeKind::Whitespace(Whitespace::Newline),
            _ => {
                if !is_keyword(text) && !PUNCTUATION.contains(&text) {
                    self.invalid_literal(text, start..self.offset);
                }
                NodeKind::Literal(text)
            }
        })
    }

    fn invalid_literal(&mut self, text: &str, range: Range<usize>) {
        let message = format!("`{}` is neither one keyword nor one punctuation mark", text.escape_debug());
        let help = match split_literal(text) {
            Some(pieces) if !pieces.is_empty() => format!("write each token as a literal: `{}`", pieces.join("` `")),
            _ => format!("a literal is a bare identifier or one of {}", PUNCTUATION.join(" ")),
        };
        let error = self.report.at(Code::InvalidLiteral, &range, message).help(help);
        self.report.error(error);
    }

    fn code(&mut self) -> Result<NodeKind<'a>, Diagnostic> {
        let start = self.offset;
        let mut code = String::new();
        let mut rest = self.text[start + 1..].chars();
        loop {
            match rest.next() {
                Some('"') => break,
                Some('\\') => code.extend(rest.next()),
                Some(other) => code.push(other),
                None => return Err(self.mistake(start..start + 1, "this string has no closing quote".into())),
            }
        }
        self.offset = self.text.len() - rest.as_str().len();
        Ok(NodeKind::Code(code))
    }

    fn group(&mut self) -> Result<NodeKind<'a>, Diagnostic> {
        let start = self.offset;
        let then = self.branch()?;
        let otherwise = if self.eat(':') { self.branch()? } else { Vec::new() };
        if !self.eat('?') {
            let range = start..self.text[..self.offset].trim_end().len();
            let error = self.mistake(range, "an optional group must end with `?`".into());
            return Err(error.help("to print parentheses, put each in backticks: `(` and `)`"));
        }
        Ok(NodeKind::Group { then, otherwise })
    }

    fn branch(&mut self) -> Result<Vec<Node<'a>>, Diagnostic> {
        self.expect('(', "to open the else branch")?;
        let nodes = self.sequence()?;
        self.expect(')', "to close the optional group")?;
        Ok(nodes)
    }

    fn directive(&mut self) -> Result<NodeKind<'a>, Diagnostic> {
        let name = self.name(true);
        match name {
            "custom" => {
                self.expect('<', "and a name after `custom`")?;
                if !self.peek().is_some_and(|first| first.is_ascii_alphabetic()) {
                    return Err(self.expected("the name of the directive"));
                }
                let name = self.name(false);
                self.expect('>', "after the name of the directive")?;
                Ok(NodeKind::Custom(name, self.arguments()?))
            }
            "oilist" => {
                let has_commas = self.eat('<');
                if has_commas {
                    if self.peek().is_none() || !self.text[self.offset..].starts_with("`,`") {
                        return Err(self.expected("a comma in backticks"));
                    }
                    self.offset += 3;
                    self.expect('>', "after the separator")?;
                }
                self.expect('(', "after `oilist`")?;
                let mut clauses = vec![self.sequence()?];
                while self.eat('|') {
                    clauses.push(self.sequence()?);
                }
                self.expect(')', "to close the `oilist`")?;
                Ok(NodeKind::Oilist(clauses, has_commas))
            }
            "params" if self.at_labelled_variable() => {
                self.offset += 1;
                let variable = Box::new(self.node()?);
                self.expect(':', "after the attribute")?;
                let nodes = self.sequence()?;
                self.expect(')', "to close `params`")?;
                Ok(NodeKind::Params(variable, nodes))
            }
            "type" | "functional-type" | "qualified" | "ref" | "struct" => {
                Ok(NodeKind::Directive(name, self.arguments()?))
            }
            "attr-dict"
            | "attr-dict-with-keyword"
            | "prop-dict"
            | "operands"
            | "results"
            | "regions"
            | "successors"
            | "params" => Ok(NodeKind::Directive(name, Vec::new())),
            // An unknown name, which is reported later. Parentheses after a space are taken for an optional group.
            _ if self.text[self.offset..].starts_with('(') => Ok(NodeKind::Directive(name, self.arguments()?)),
            _ => Ok(NodeKind::Directive(name, Vec::new())),
        }
    }

    /// Whether `($name:` comes next, which no optional group begins with.
    fn at_labelled_variable(&self) -> bool {
        let name = self.text[self.offset..].strip_prefix('(').and_then(|rest| rest.trim_start().strip_prefix('$'));
        name.is_some_and(|it| {
            it.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_').trim_start().starts_with(':')
        })
    }

    fn arguments(&mut self) -> Result<Vec<Node<'a>>, Diagnostic> {
        self.expect('(', "and the directive's arguments")?;
        let mut arguments = Vec::new();
        while !self.eat(')') {
            if !arguments.is_empty() {
                self.expect(',', "or `)` after the argument")?;
            }
            arguments.push(self.node()?);
        }
        Ok(arguments)
    }
}

/// The valid literals that `text` consists of, if it does.
fn split_literal(text: &str) -> Option<Vec<&str>> {
    let mut pieces = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let word = rest.find(|it: char| !it.is_ascii_alphanumeric() && !"_$.".contains(it)).unwrap_or(rest.len());
        let piece = match is_keyword(&rest[..word]) {
            true => &rest[..word],
            false => *PUNCTUATION.iter().find(|it| rest.starts_with(**it))?,
        };
        pieces.push(piece);
        rest = rest[piece.len()..].trim_start();
    }
    Some(pieces)
}
