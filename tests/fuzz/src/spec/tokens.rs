//! Enough of TableGen's lexical structure to edit it.

use std::ops::Range;

pub(super) type Span = Range<usize>;

/// The words, literals and single marks of `text`, without its comments and preprocessor lines.
pub(super) fn tokens(text: &str) -> Vec<Span> {
    let (mut spans, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let through = |end: &str| rest.find(end).map_or(rest.len(), |found| found + end.len());
        let is_skipped = ["//", "#if", "#else", "#endif", "#define"].iter().any(|start| rest.starts_with(start));
        let is_negative = first == '-' && rest[1..].starts_with(|c: char| c.is_ascii_digit());
        let len = match first {
            _ if is_skipped => through("\n"),
            '[' if rest.starts_with("[{") => through("}]"),
            '"' => string_len(rest),
            _ if is_word_char(first) || matches!(first, '!' | '$') || is_negative => {
                rest[1..].find(|c| !is_word_char(c)).map_or(rest.len(), |found| found + 1)
            }
            _ => first.len_utf8(),
        };
        spans.extend((!is_skipped && !first.is_whitespace()).then_some(at..at + len));
        at += len;
    }
    spans
}

pub(super) fn words(text: &str) -> Vec<&str> {
    tokens(text).into_iter().map(|span| &text[span]).collect()
}

pub(super) fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn string_len(text: &str) -> usize {
    let mut is_escaped = true;
    let is_end = |c| {
        let is_end = c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_end
    };
    text.find(is_end).map_or(text.len(), |found| found + 1)
}

/// How a token changes the depth of brackets.
pub(super) fn depth_change(token: &str) -> isize {
    match token {
        "(" | "[" | "{" | "<" => 1,
        ")" | "]" | "}" | ">" => -1,
        _ => 0,
    }
}

/// How many of `words` come before the first that is one of `ends` outside brackets, or that closes an outer bracket.
pub(super) fn count_until(words: &[&str], ends: &[&str]) -> usize {
    let mut depth = 0;
    let is_end = |word: &&str| {
        let is_listed = depth == 0 && ends.contains(word);
        depth += depth_change(word);
        is_listed || depth < 0
    };
    words.iter().position(is_end).unwrap_or(words.len())
}

/// The top-level statements.
pub(super) fn statements(text: &str) -> Vec<Span> {
    let (mut statements, mut start, mut depth, mut previous) = (Vec::new(), None, 0, "");
    for span in tokens(text) {
        let word = &text[span.clone()];
        let first = *start.get_or_insert(span.start);
        depth += depth_change(word);
        if depth <= 0 && (matches!(word, ";" | "}") || previous == "include") {
            statements.push(first..span.end);
            (start, depth) = (None, 0);
        }
        previous = word;
    }
    statements
}

/// The name after `def`, `class` or the like.
pub(super) fn defined_name<'a>(words: &[&'a str]) -> Option<&'a str> {
    matches!(*words.first()?, "def" | "defm" | "defvar" | "class" | "multiclass").then(|| words.get(1).copied())?
}
