//! `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`.

use std::collections::HashSet;

use super::scan::{block_comment_end, line_end, word_end};
use super::store::Map;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{SourceFile, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Directive {
    Define,
    Ifdef,
    Ifndef,
    Else,
    Endif,
}

impl Directive {
    /// The directive whose `#` is at `at`, and where its word ends.
    pub(super) fn at(text: &str, at: usize) -> Option<(Directive, usize)> {
        if text.as_bytes().get(at) != Some(&b'#') {
            return None;
        }
        let end = word_end(text.as_bytes(), at + 1);
        let directive = match &text[at + 1..end] {
            "define" => Directive::Define,
            "ifdef" => Directive::Ifdef,
            "ifndef" => Directive::Ifndef,
            "else" => Directive::Else,
            "endif" => Directive::Endif,
            _ => return None,
        };
        Some((directive, end))
    }
}

/// An `#ifdef` or `#ifndef` whose `#endif` is still to come.
pub(super) struct Conditional {
    span: Span,
    has_else: bool,
}

impl Conditional {
    pub(super) fn unclosed(&self) -> Diagnostic {
        Diagnostic::new(Code::Preprocessor, self.span, "this conditional has no `#endif` in its file")
    }
}

pub(super) struct Preprocessor {
    defined: HashSet<String>,
    /// Where the region that a directive switches off ends, so that a guarded file is not searched at each include.
    skips: Map<Span, usize>,
}

impl Preprocessor {
    pub(super) fn new(defines: &[String]) -> Preprocessor {
        Preprocessor { defined: defines.iter().cloned().collect(), skips: Map::default() }
    }

    /// Obeys the directive from `start` to `end`, and returns the offset at which the file goes on.
    pub(super) fn obey(
        &mut self,
        file: &SourceFile,
        open: &mut Vec<Conditional>,
        (directive, start, end): (Directive, usize, usize),
    ) -> Result<usize, Diagnostic> {
        let span = file.span().slice(start..end);
        let word = &file.text()[start..end];
        let refusal = |message: String| Diagnostic::new(Code::Preprocessor, span, message);
        let takes_name = !matches!(directive, Directive::Else | Directive::Endif);
        let (name, end) = if takes_name { macro_name(file.text(), end) } else { ("", end) };
        if takes_name && name.is_empty() {
            return Err(refusal(format!("expected the name of a macro after `{word}`")));
        }
        let rest = skip_blanks_and_comments(file.text(), end);
        if !matches!(file.text().as_bytes()[rest..], [] | [b'\n', ..] | [b'/', b'/' | b'*', ..]) {
            let rest = file.span().slice(rest..line_end(file.text(), rest));
            return Err(Diagnostic::new(Code::Preprocessor, rest, format!("only a comment may follow this `{word}`")));
        }
        let is_on = match directive {
            Directive::Define => {
                self.defined.insert(name.to_owned());
                true
            }
            Directive::Ifdef | Directive::Ifndef => {
                open.push(Conditional { span, has_else: false });
                self.defined.contains(name) == (directive == Directive::Ifdef)
            }
            Directive::Else | Directive::Endif if open.is_empty() => {
                return Err(refusal(format!("this `{word}` has no `#ifdef` or `#ifndef` before it")));
            }
            Directive::Else => {
                Self::enter_else(open, span)?;
                false
            }
            Directive::Endif => {
                open.pop();
                true
            }
        };
        if is_on {
            return Ok(end);
        }
        let next = *self.skips.entry(span).or_insert_with(|| region_end(file.text(), end));
        match Directive::at(file.text(), next) {
            Some((Directive::Else, end)) => Self::enter_else(open, file.span().slice(next..end)).map(|()| end),
            _ => Ok(next),
        }
    }

    fn enter_else(open: &mut [Conditional], span: Span) -> Result<(), Diagnostic> {
        match open.last_mut() {
            Some(conditional) if !conditional.has_else => {
                conditional.has_else = true;
                Ok(())
            }
            _ => Err(Diagnostic::new(Code::Preprocessor, span, "a conditional can have only one `#else`")),
        }
    }
}

fn macro_name(text: &str, from: usize) -> (&str, usize) {
    let start = text.len() - text[from..].trim_start_matches([' ', '\t']).len();
    let is_name = text.as_bytes().get(start).is_some_and(|byte| !byte.is_ascii_digit());
    let end = if is_name { word_end(text.as_bytes(), start) } else { start };
    (&text[start..end], end)
}

fn skip_blanks_and_comments(text: &str, mut at: usize) -> usize {
    loop {
        match text.as_bytes()[at..] {
            [b' ' | b'\t', ..] => at += 1,
            [b'/', b'*', ..] => at = block_comment_end(text.as_bytes(), at).unwrap_or(text.len()),
            _ => return at,
        }
    }
}

/// The offset of the `#else` or `#endif` that ends a region which is switched off, or else the end of the text.
fn region_end(text: &str, mut at: usize) -> usize {
    let mut depth = 0;
    while at < text.len() {
        at = skip_blanks_and_comments(text, text.len().min(line_end(text, at) + 1));
        match Directive::at(text, at) {
            Some((Directive::Ifdef | Directive::Ifndef, _)) => depth += 1,
            Some((Directive::Else | Directive::Endif, _)) if depth == 0 => break,
            Some((Directive::Endif, _)) => depth -= 1,
            _ => {}
        }
    }
    at
}
