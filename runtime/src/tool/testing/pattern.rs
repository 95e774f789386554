//! The text after a `CHECK:`: literals, `{{regex}}`, `[[NAME:regex]]` and `[[NAME]]`.

use std::collections::HashMap;
use std::ops::Range;

use regex_lite::{Captures, Regex};

use crate::tool::opt::posix;

/// The text captured so far, by variable name.
pub(super) type Variables = HashMap<String, String>;

pub(super) struct Pattern {
    pieces: Vec<Piece>,
}

enum Piece {
    Literal(String),
    Regex(String),
    Define { name: String, regex: String },
    Use(String),
}

pub(super) struct Match {
    pub range: Range<usize>,
    pub captured: Vec<(String, String)>,
}

impl Pattern {
    pub fn literal(text: &str) -> Self {
        Self { pieces: vec![Piece::Literal(text.to_owned())] }
    }

    pub fn parse(mut text: &str) -> Result<Self, String> {
        let mut pieces = Vec::new();
        while !text.is_empty() {
            if let Some(rest) = text.strip_prefix("{{") {
                let mut end = rest.find("}}").ok_or("`{{` has no closing `}}`")?;
                // In `{{a{2}}}` the first brace closes the repetition.
                while rest[end + 2..].starts_with('}')
                    && rest[..end].matches('{').count() > rest[..end].matches('}').count()
                {
                    end += 1;
                }
                pieces.push(Piece::Regex(posix::translate(&rest[..end], true)?));
                text = &rest[end + 2..];
            } else if starts_variable(text) {
                let end = variable_end(&text[2..]).ok_or("`[[` has no closing `]]`")?;
                pieces.push(variable(&text[2..2 + end])?);
                text = &text[end + 4..];
            } else {
                let special = |&(at, _): &(usize, char)| text[at..].starts_with("{{") || starts_variable(&text[at..]);
                let end = text.char_indices().find(special).map_or(text.len(), |(at, _)| at);
                pieces.push(Piece::Literal(text[..end].to_owned()));
                text = &text[end..];
            }
        }
        Ok(Self { pieces })
    }

    pub fn has_variables(&self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Piece::Define { .. } | Piece::Use(_)))
    }

    /// The first match within `range` of `input`.
    pub fn find(&self, input: &str, range: Range<usize>, variables: &Variables) -> Result<Option<Match>, String> {
        let input = &input[..range.end];
        if let [Piece::Literal(text)] = &self.pieces[..] {
            let start = input[range.start..].find(text).map(|at| range.start + at);
            return Ok(start.map(|start| Match { range: start..start + text.len(), captured: Vec::new() }));
        }
        let (regex, refers_back) = self.compile(variables)?;
        let mut from = range.start;
        while let Some(found) = regex.captures_at(input, from) {
            let range = found.get(0).map_or(from..from, |whole| whole.range());
            let mut captured = Vec::new();
            if !refers_back {
                let has_choice = self.pieces.iter().any(
                    |piece| matches!(piece, Piece::Regex(regex) | Piece::Define { regex, .. } if regex.contains('|')),
                );
                let longer = has_choice.then(|| longer_match(&regex, input, range.clone())).flatten();
                let (range, found) = longer.unwrap_or((range, found));
                for (index, piece) in self.pieces.iter().enumerate() {
                    if let Piece::Define { name, .. } = piece {
                        captured.push((name.clone(), found[format!("v{index}").as_str()].to_owned()));
                    }
                }
                return Ok(Some(Match { range, captured }));
            }
            let line_end = input[range.end..].find('\n').map_or(input.len(), |at| range.end + at);
            if let Some(end) = backtrack(&self.pieces, &input[..line_end], range.start, variables, &mut captured)? {
                return Ok(Some(Match { range: range.start..end, captured }));
            }
            let Some(next) = input[range.start..].chars().next() else { break };
            from = range.start + next.len_utf8();
        }
        Ok(None)
    }

    /// One regex for the whole pattern, and whether it only approximates a use of a variable that the pattern defines.
    fn compile(&self, variables: &Variables) -> Result<(Regex, bool), String> {
        let mut source = String::from("(?m)");
        let mut refers_back = false;
        let mut defined = HashMap::new();
        for (index, piece) in self.pieces.iter().enumerate() {
            source += &match piece {
                Piece::Literal(text) => regex_lite::escape(text),
                Piece::Regex(regex) => format!("(?:{regex})"),
                Piece::Define { name, regex } => {
                    defined.insert(name, regex);
                    format!("(?P<v{index}>{regex})")
                }
                Piece::Use(name) => match (defined.get(name), variables.get(name)) {
                    (Some(regex), _) => {
                        refers_back = true;
                        format!("(?:{regex})")
                    }
                    (None, Some(text)) => regex_lite::escape(text),
                    (None, None) => return Err(format!("undefined variable: {name}")),
                },
            };
        }
        Ok((Regex::new(&source).map_err(|error| format!("invalid regex: {error}"))?, refers_back))
    }
}

/// The longest match that starts where `first` does and ends later in the same line. POSIX asks for the longest,
/// whereas the regex engine takes the first alternative that matches.
fn longer_match<'a>(regex: &Regex, input: &'a str, first: Range<usize>) -> Option<(Range<usize>, Captures<'a>)> {
    let line_end = input[first.end..].find('\n').map_or(input.len(), |at| first.end + at);
    // The character after the match stays in sight, for the sake of `$`.
    let [before_one, at_end] = [r"(?s:.)\z", r"\z"].map(|end| Regex::new(&format!("{}{end}", regex.as_str())).ok());
    (first.end + 1..=line_end).rev().filter(|&end| input.is_char_boundary(end)).find_map(|end| {
        let (regex, seen) =
            input[end..].chars().next().map_or((&at_end, end), |next| (&before_one, end + next.len_utf8()));
        let found = regex.as_ref()?.captures_at(&input[..seen], first.start)?;
        (found.get(0)?.start() == first.start).then_some((first.start..end, found))
    })
}

/// Matches piece by piece from `at`, longest first, because the regex engine has no back-references.
fn backtrack(
    pieces: &[Piece],
    input: &str,
    at: usize,
    variables: &Variables,
    captured: &mut Vec<(String, String)>,
) -> Result<Option<usize>, String> {
    let Some((piece, rest)) = pieces.split_first() else { return Ok(Some(at)) };
    let (name, regex) = match piece {
        Piece::Regex(regex) => (None, regex),
        Piece::Define { name, regex } => (Some(name), regex),
        Piece::Literal(key) | Piece::Use(key) => {
            let text = match piece {
                Piece::Literal(_) => Some(key),
                _ => captured.iter().rfind(|(name, _)| name == key).map(|(_, text)| text).or(variables.get(key)),
            };
            return match text.filter(|text| input[at..].starts_with(*text)).map(String::len) {
                Some(length) => backtrack(rest, input, at + length, variables, captured),
                None => Ok(None),
            };
        }
    };
    let whole = Regex::new(&format!("^(?:{regex})$")).map_err(|error| format!("invalid regex: {error}"))?;
    let kept = captured.len();
    for end in (at..=input.len()).rev().filter(|&end| input.is_char_boundary(end)) {
        let may_follow = !matches!(rest.first(), Some(Piece::Literal(next)) if !input[end..].starts_with(next));
        if may_follow && whole.is_match(&input[at..end]) {
            captured.extend(name.map(|name| (name.clone(), input[at..end].to_owned())));
            if let Some(end) = backtrack(rest, input, end, variables, captured)? {
                return Ok(Some(end));
            }
            captured.truncate(kept);
        }
    }
    Ok(None)
}

/// In `[[[A]], 1]` the first bracket is a literal.
fn starts_variable(text: &str) -> bool {
    text.starts_with("[[") && !text.starts_with("[[[")
}

/// Where the `]]` that closes a variable is; brackets inside its regex nest.
fn variable_end(text: &str) -> Option<usize> {
    let (bytes, mut depth, mut at) = (text.as_bytes(), 0usize, 0);
    while at < bytes.len() {
        match bytes[at] {
            b']' if depth == 0 && bytes.get(at + 1) == Some(&b']') => return Some(at),
            b'\\' => at += 1,
            b'[' => depth += 1,
            b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        at += 1;
    }
    None
}

fn variable(text: &str) -> Result<Piece, String> {
    let (name, regex) = text.split_once(':').map_or((text, None), |(name, regex)| (name, Some(regex)));
    let bare = name.strip_prefix('$').unwrap_or(name);
    if !bare.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        || !bare.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    {
        return Err(format!("`{name}` is not a variable name; to match `[[` itself, write `CHECK{{LITERAL}}:`"));
    }
    Ok(match regex {
        Some(regex) => Piece::Define { name: name.to_owned(), regex: posix::translate(regex, true)? },
        None => Piece::Use(name.to_owned()),
    })
}
