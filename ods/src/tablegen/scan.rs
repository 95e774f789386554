//! Turns a file and its includes into the one compact text that the grammar reads.
//!
//! `grammar.pest` describes that text. Doing this first keeps comments, literals and the preprocessor out of the
//! grammar, which is slow in an unoptimised build, and bounds the nesting before anything recurses.

use super::preprocess::{Conditional, Directive, Preprocessor};
use super::syntax::starts_statement;
use super::{Options, include};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::for_editors;
use crate::base::limits;
use crate::base::source::{FileId, SourceFile, Sources, Span};

/// The tokens of a spec.
#[derive(Default)]
pub(super) struct Tokens {
    pub(super) text: String,
    /// For each byte of `text`, its position in the sources.
    positions: Vec<u32>,
    /// The string of each `include`, with the file that it found.
    #[cfg(feature = "lsp")]
    pub(super) includes: Vec<(Span, FileId)>,
    /// Whether they come from [`scan_leniently`], and so are for an index.
    #[cfg(feature = "lsp")]
    pub(super) is_lenient: bool,
}

impl Tokens {
    /// The place in the sources of the tokens between two offsets. An empty range is just after the token before it.
    pub(super) fn span(&self, start: usize, end: usize) -> Span {
        if end == 0 {
            return self.positions.first().map_or(Span::NONE, |&first| Span::new(first, first));
        }
        let after = self.positions[end - 1] + (self.text.as_bytes()[end - 1] != b' ') as u32;
        Span::new(if start < end && self.positions[start] < after { self.positions[start] } else { after }, after)
    }

    fn push(&mut self, token: &str, position: u32) {
        self.text.push_str(token);
        let (mut next, end) = (position, position + token.len() as u32);
        while next < end {
            self.positions.push(next);
            next += 1;
        }
    }

    fn push_word(&mut self, word: &str, position: u32) {
        self.push(word, position);
        self.push(" ", position + word.len() as u32);
    }
}

/// A file that is being read.
struct Cursor {
    file: FileId,
    offset: usize,
    conditionals: Vec<Conditional>,
}

struct Scanner<'a> {
    tokens: Tokens,
    preprocessor: Preprocessor,
    diagnostics: &'a mut Diagnostics,
    /// How many brackets and statements are open.
    depth: usize,
    /// The depth before each open bracket.
    brackets: Vec<usize>,
    scanned_bytes: usize,
}

/// The tokens of `root`, if it and its includes could be read without an error.
pub(super) fn scan(
    sources: &mut Sources,
    root: FileId,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Option<Tokens> {
    let errors = diagnostics.error_count();
    let mut scanner = Scanner::new(options, diagnostics);
    if let Err(error) = scanner.scan_all(sources, &mut vec![Cursor::new(root)], options) {
        scanner.diagnostics.push(error);
    }
    (scanner.diagnostics.error_count() == errors).then_some(scanner.tokens)
}

/// The tokens that can be read in spite of errors. One that would end the scan ends only its file.
#[cfg(feature = "lsp")]
pub(super) fn scan_leniently(
    sources: &mut Sources,
    root: FileId,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Tokens {
    let (mut scanner, mut stack) = (Scanner::new(options, diagnostics), vec![Cursor::new(root)]);
    for _ in 0..limits::ALTERNATIVES {
        let Err(error) = scanner.scan_all(sources, &mut stack, options) else { break };
        scanner.diagnostics.push(error);
        stack.pop();
    }
    Tokens { is_lenient: true, ..scanner.tokens }
}

impl Cursor {
    fn new(file: FileId) -> Cursor {
        Cursor { file, offset: 0, conditionals: Vec::new() }
    }
}

impl<'a> Scanner<'a> {
    fn new(options: &Options, diagnostics: &'a mut Diagnostics) -> Scanner<'a> {
        let (tokens, preprocessor) = (Tokens::default(), Preprocessor::new(options.defines));
        Scanner { tokens, preprocessor, diagnostics, depth: 0, brackets: Vec::new(), scanned_bytes: 0 }
    }

    fn scan_all(
        &mut self,
        sources: &mut Sources,
        stack: &mut Vec<Cursor>,
        options: &Options,
    ) -> Result<(), Diagnostic> {
        let mut includes = 0;
        while let Some(cursor) = stack.last_mut() {
            let Some(span) = self.scan_to_include(sources.file(cursor.file), cursor)? else {
                stack.pop();
                continue;
            };
            includes += 1;
            limits::check(includes, limits::COUNT, span, "the spec", "includes")?;
            limits::check(self.scanned_bytes, limits::SOURCE_BYTES, span, "the included text", "bytes")?;
            let name = unescape(sources.text(span)).into_owned();
            match include::find(sources, options, cursor.file, &name, span) {
                Ok(file) if stack.len() > limits::DEPTH => {
                    let error = limits::exceeded(span, "this include", limits::DEPTH, "levels");
                    let is_cycle = stack.iter().any(|cursor| cursor.file == file);
                    let help = format!("`{name}` includes itself; guard it with `#ifndef` and `#define`");
                    return Err(if is_cycle { error.help(help) } else { error });
                }
                Ok(file) => {
                    for_editors!(self.tokens.includes.push((span, file)));
                    stack.push(Cursor::new(file));
                }
                Err(error) => self.report(error)?,
            }
        }
        Ok(())
    }

    /// Reports an error after which scanning can go on, unless there are too many.
    fn report(&mut self, error: Diagnostic) -> Result<(), Diagnostic> {
        if self.diagnostics.error_count() + 1 >= limits::MESSAGES {
            return Err(error);
        }
        self.diagnostics.push(error);
        Ok(())
    }

    /// Reads on to the end of the file, or to an `include`, whose string it returns.
    fn scan_to_include(&mut self, file: &SourceFile, cursor: &mut Cursor) -> Result<Option<Span>, Diagnostic> {
        let (text, bytes, base) = (file.text(), file.text().as_bytes(), file.span().start());
        let span = |start: usize, end: usize| file.span().slice(start..end);
        let mut at = cursor.offset;
        let mut starts_line = at == 0;
        let mut include = None;
        while at < bytes.len() {
            let start = at;
            let next = if at + 1 < bytes.len() { bytes[at + 1] } else { 0 };
            at += 1;
            match (bytes[start], next) {
                (b' ' | b'\t', _) => continue,
                (b'\n', _) => {
                    starts_line = true;
                    continue;
                }
                (b'/', b'/') => {
                    at = line_end(text, at);
                    continue;
                }
                (b'/', b'*') => {
                    at = block_comment_end(bytes, start)
                        .ok_or_else(|| unterminated(span(start, start + 2), "comment", "*/").note("comments nest"))?;
                    continue;
                }
                (b'"', _) => {
                    at = self.string_end(file, start)?;
                    if include.is_some() {
                        self.scanned_bytes += at - cursor.offset;
                        cursor.offset = at;
                        return Ok(Some(span(start, at)));
                    }
                    self.tokens.push("\"", base + start as u32);
                    self.tokens.push("\"", base + at as u32 - 1);
                }
                _ if include.is_some() => break,
                (b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'0'..=b'9', _)
                | (b'$' | b'!', b'a'..=b'z' | b'A'..=b'Z' | b'_')
                | (b'-' | b'+', b'0'..=b'9') => {
                    at = word_end(bytes, at);
                    match &text[start..at] {
                        "include" => include = Some(span(start, at)),
                        word => self.word(word, base + start as u32),
                    }
                }
                (b'[', b'{') => {
                    at = code_end(text, start + 2)
                        .ok_or_else(|| unterminated(span(start, start + 2), "code block", "}]"))?;
                    self.tokens.push("[{", base + start as u32);
                    self.tokens.push("}]", base + at as u32 - 2);
                }
                (b'#', _) if starts_line && let Some((directive, end)) = Directive::at(text, start) => {
                    at = self.preprocessor.obey(file, &mut cursor.conditionals, (directive, start, end))?;
                    // Text that the preprocessor skips is searched only once.
                    cursor.offset += at - start;
                    continue;
                }
                (b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>', _)
                | (b',' | b';' | b':' | b'=' | b'.' | b'?' | b'#' | b'-', _) => {
                    self.punctuation(&text[start..at], base + start as u32);
                }
                _ => {
                    at = text.ceil_char_boundary(at);
                    self.report(stray_character(span(start, at), &text[start..at]))?;
                    at = line_end(text, at);
                }
            }
            starts_line = false;
            limits::check(self.depth, limits::NESTING, span(start, at), "the nesting here", "levels")?;
            limits::check(self.tokens.text.len(), limits::ELEMENTS, span(start, at), "the spec", "bytes of tokens")?;
        }
        self.scanned_bytes += at - cursor.offset;
        match (include, cursor.conditionals.last()) {
            (Some(span), _) => {
                Err(Diagnostic::new(Code::Syntax, span, "expected a file name in quotes after `include`"))
            }
            (None, Some(conditional)) => Err(conditional.unclosed()),
            (None, None) => Ok(None),
        }
    }

    fn word(&mut self, word: &str, position: u32) {
        if matches!(self.tokens.text.as_bytes(), [.., b';' | b'}']) && starts_statement(word) {
            self.depth = self.brackets.last().map_or(0, |outer| outer + 1);
        } else if matches!(word.as_bytes(), b"in" | b"then") {
            self.depth += 1;
        }
        self.tokens.push_word(word, position);
    }

    fn punctuation(&mut self, token: &str, position: u32) {
        let byte = token.as_bytes()[0];
        match byte {
            b'(' | b'[' | b'{' | b'<' => {
                self.brackets.push(self.depth);
                self.depth += 1;
            }
            b')' | b']' | b'}' | b'>' => self.depth = self.brackets.pop().unwrap_or(self.depth),
            _ => {}
        }
        match byte {
            b'[' | b'-' => self.tokens.push_word(token, position),
            _ => self.tokens.push(token, position),
        }
    }

    /// The offset after the string that starts at `start`.
    fn string_end(&mut self, file: &SourceFile, start: usize) -> Result<usize, Diagnostic> {
        let bytes = file.text().as_bytes();
        let mut at = start + 1;
        while at < bytes.len() {
            match bytes[at] {
                b'"' => return Ok(at + 1),
                b'\n' => break,
                b'\\' if matches!(bytes.get(at + 1), Some(b'\\' | b'\'' | b'"' | b't' | b'n')) => at += 1,
                b'\\' => self.report(
                    Diagnostic::new(Code::Syntax, file.span().slice(at..at + 2), "unknown escape in a string")
                        .help(r#"the escapes are `\\`, `\'`, `\"`, `\t` and `\n`; a `[{ ... }]` block needs none"#),
                )?,
                _ => {}
            }
            at += 1;
        }
        let error = unterminated(file.span().slice(start..at), "string", "\"");
        self.report(error.note("a string ends on its line; `[{ ... }]` holds text of several lines"))?;
        Ok(at)
    }
}

fn unterminated(span: Span, what: &str, closer: &str) -> Diagnostic {
    Diagnostic::new(Code::Unterminated, span, format!("this {what} is never closed"))
        .help(format!("end it with `{closer}`"))
}

fn stray_character(span: Span, character: &str) -> Diagnostic {
    let error = Diagnostic::new(Code::Syntax, span, format!("unexpected character `{}`", character.escape_debug()));
    match character {
        "'" | "“" | "”" | "‘" | "’" => error.help("strings are written between plain double quotes"),
        "$" => error.help("a name follows `$` directly, and starts with a letter or `_`"),
        "+" | "*" | "/" | "&" | "|" | "!" => error.help("operators are written like `!add(a, b)`, and `#` joins text"),
        _ => error,
    }
}

/// The text of a string literal, which is given with its quotes.
pub(super) fn unescape(literal: &str) -> std::borrow::Cow<'_, str> {
    let inner = literal.get(1..literal.len().saturating_sub(1)).unwrap_or("");
    if !inner.contains('\\') {
        return inner.into();
    }
    let mut characters = inner.chars();
    std::iter::from_fn(|| match characters.next()? {
        '\\' => characters.next().map(|escaped| match escaped {
            'n' => '\n',
            't' => '\t',
            other => other,
        }),
        other => Some(other),
    })
    .collect()
}

pub(super) fn word_end(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len() && matches!(bytes[at], b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'0'..=b'9') {
        at += 1;
    }
    at
}

pub(super) fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |distance| at + distance)
}

fn code_end(text: &str, mut at: usize) -> Option<usize> {
    loop {
        at += text[at..].find('}')? + 1;
        if text.as_bytes().get(at) == Some(&b']') {
            return Some(at + 1);
        }
    }
}

/// The offset after the comment that starts at `at`, and after those nested in it.
pub(super) fn block_comment_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    let mut depth = 0_usize;
    loop {
        match bytes[at..] {
            [] => return None,
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] if depth == 1 => return Some(at + 2),
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
}
