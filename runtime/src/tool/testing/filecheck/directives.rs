//! Finds the directives of a test.

use std::collections::HashSet;
use std::rc::Rc;

use super::pattern::{Names, Pattern};
use super::{BLANKS, Flags, Mismatch, bytewise, is_word};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Plain,
    Next,
    Same,
    Empty,
    Not,
    Dag,
    Label,
    Count(i32),
}

const SUFFIXES: [(&str, Kind); 6] = [
    ("NEXT", Kind::Next),
    ("SAME", Kind::Same),
    ("EMPTY", Kind::Empty),
    ("NOT", Kind::Not),
    ("DAG", Kind::Dag),
    ("LABEL", Kind::Label),
];

pub(super) struct Directive {
    pub kind: Kind,
    /// As written, such as `CHECK-NEXT: return`.
    pub text: String,
    pub line: usize,
    pub pattern: Pattern,
}

/// A directive that matches in order, with the `-DAG` and `-NOT` directives before it.
pub(super) struct Check {
    pub before: Vec<Rc<Directive>>,
    /// `None` stands for the end of the output.
    pub directive: Option<Directive>,
}

pub(super) fn read(test: &str, flags: &Flags, names: &mut Names) -> Result<Vec<Check>, Mismatch> {
    let mut implicit = Vec::new();
    for text in &flags.implicit_nots {
        let text = bytewise(text.as_bytes());
        let pattern = pattern_of(Kind::Not, false, &text, None, flags, names);
        let pattern = pattern.map_err(|problem| Mismatch::mistake(1, format!("`--implicit-check-not`: {problem}")))?;
        implicit.push(Rc::new(Directive {
            kind: Kind::Not,
            text: format!("--implicit-check-not={text}"),
            line: 1,
            pattern,
        }));
    }
    let prefix_lines = test.lines().filter(|line| line.contains("-check-prefix"));
    let finder = Finder { flags, other_prefixes: prefix_lines.flat_map(|line| line.split(|c| !is_word(c))).collect() };
    let (mut checks, mut before, mut unused) = (Vec::new(), implicit.clone(), flags.prefixes.clone());
    let lines = test.split_inclusive('\n').zip(1..);
    for (text, line) in lines.flat_map(|(text, line)| text.split_inclusive('\r').map(move |text| (text, line))) {
        let wrong = |message| Mismatch::mistake(line, message);
        let Some(Found { prefix, kind, is_literal, text, body }) = finder.first_in(text).map_err(wrong)? else {
            continue;
        };
        unused.retain(|other| other != prefix);
        let name = &text[..text.len() - body.len() - 1];
        if body.is_empty() && kind == Kind::Empty {
            return Err(wrong(format!("LLVM's FileCheck needs a line end after `{name}:`")));
        }
        let body = body.trim_end_matches(['\n', '\r']);
        let pattern = pattern_of(kind, is_literal, body, Some(line), flags, names);
        let pattern = pattern.map_err(|problem| wrong(format!("`{name}`: {problem}")))?;
        if checks.is_empty() && matches!(kind, Kind::Next | Kind::Same | Kind::Empty) {
            return Err(wrong(format!("`{name}` has no `{prefix}` line before it")));
        }
        let directive = Directive { kind, text: text.trim_ascii_end().to_owned(), line, pattern };
        if matches!(kind, Kind::Not | Kind::Dag) {
            before.push(Rc::new(directive));
        } else {
            checks.push(Check { before: std::mem::replace(&mut before, implicit.clone()), directive: Some(directive) });
        }
    }
    let may_be_unused = flags.allow_unused_prefixes && unused.len() < flags.prefixes.len()
        || flags.has_default_prefix && !implicit.is_empty();
    if let Some(prefix) = unused.first().filter(|_| !may_be_unused) {
        return Err(Mismatch::mistake(1, format!("found no `{prefix}:` line")));
    }
    checks.extend((!before.is_empty()).then_some(Check { before, directive: None }));
    Ok(checks)
}

fn pattern_of(
    kind: Kind,
    is_literal: bool,
    body: &str,
    line: Option<usize>,
    flags: &Flags,
    names: &mut Names,
) -> Result<Pattern, String> {
    let body = match line {
        _ if flags.strict_whitespace && flags.match_full_lines => body,
        Some(_) => body.trim_matches(BLANKS),
        None => body.trim_end_matches(BLANKS),
    };
    let pattern = match (kind, body) {
        (Kind::Empty, "") => Pattern::empty_line(),
        (Kind::Empty, _) => return Err("it takes no pattern".to_owned()),
        (_, "") => return Err("it needs a pattern".to_owned()),
        _ if is_literal => Pattern::literal(body),
        _ if flags.match_full_lines && kind != Kind::Not => {
            Pattern::parse(body, line, names)?.on_full_line(!flags.strict_whitespace)
        }
        _ => Pattern::parse(body, line, names)?,
    };
    if kind == Kind::Label && pattern.has_variables() {
        return Err("it cannot define or use a variable".to_owned());
    }
    Ok(pattern)
}

struct Finder<'a> {
    flags: &'a Flags,
    /// Words that some command of the test may use as its prefix, and so are not misspelt.
    other_prefixes: HashSet<&'a str>,
}

struct Found<'a> {
    prefix: &'a str,
    kind: Kind,
    is_literal: bool,
    /// The line from the prefix on.
    text: &'a str,
    /// The line after the colon.
    body: &'a str,
}

impl<'a> Finder<'a> {
    /// The first directive of a line, unless a comment comes before it.
    fn first_in(&self, line: &'a str) -> Result<Option<Found<'a>>, String> {
        let Flags { prefixes, comment_prefixes, .. } = self.flags;
        let starts = line.char_indices().filter(|&(at, c)| is_word(c) && !line[..at].ends_with(is_word));
        for (index, (start, _)) in starts.enumerate() {
            let text = &line[start..];
            let matching = prefixes.iter().chain(comment_prefixes).filter(|prefix| text.starts_with(*prefix));
            let Some(prefix) = matching.max_by_key(|prefix| prefix.len()) else { continue };
            let (word, rest) = text.split_at(text.find(|c| !is_word(c)).unwrap_or(text.len()));
            let suffix = &word[prefix.len()..];
            if comment_prefixes.contains(prefix) {
                if suffix.is_empty() && rest.starts_with(':') {
                    return Ok(None);
                }
                continue;
            }
            match (kind_of(word, suffix, rest)?, after_colon(rest)) {
                (Some(_), Some(_)) if suffix.starts_with('_') => return Err(format!("misspelt directive `{word}`")),
                (Some(kind), Some((is_literal, body))) => {
                    return Ok(Some(Found { prefix, kind, is_literal, text, body }));
                }
                _ if index == 0 && self.is_misspelt(line[..start].trim_ascii(), word, suffix, rest) => {
                    return Err(format!("misspelt directive `{}`", text.trim_ascii_end()));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Whether the first `word` of a line was surely meant as a directive. LLVM would skip the line in silence.
    fn is_misspelt(&self, before: &str, word: &str, suffix: &str, rest: &str) -> bool {
        if !matches!(before, "" | "//") || !suffix.is_empty() && self.other_prefixes.contains(word) {
            return false;
        }
        let is_near = |part: &str| {
            let mut known = SUFFIXES.iter().map(|(name, _)| *name).chain(["COUNT", "LITERAL"]);
            known.any(|name| strsim::osa_distance(name, &part.to_ascii_uppercase()) <= 1)
        };
        let mut parts = suffix.split(['-', '_']).skip(1).filter(|part| part.parse::<u32>().is_err()).peekable();
        let resembles = suffix.starts_with(['-', '_']) && parts.peek().is_some() && parts.all(is_near);
        let has_colon = rest.trim_ascii_start().starts_with(':') || rest.starts_with('{') && rest.contains("}:");
        if has_colon { suffix.is_empty() || resembles } else { resembles && before == "//" }
    }
}

/// The kind that `suffix` names after a prefix. `word` is the two together, and `rest` follows them.
fn kind_of(word: &str, suffix: &str, rest: &str) -> Result<Option<Kind>, String> {
    let Some(name) = suffix.strip_prefix(['-', '_']) else { return Ok(suffix.is_empty().then_some(Kind::Plain)) };
    if let Some(count) = name.strip_prefix("COUNT-") {
        let count = count.parse().ok().filter(|&count| count > 0 && rest.starts_with([':', '{']));
        return count
            .map(|count| Some(Kind::Count(count)))
            .ok_or(format!("`{word}` needs a positive count and a colon"));
    }
    let negated = name.strip_prefix("NOT-").or(name.strip_suffix("-NOT"));
    if matches!(negated, Some("DAG" | "NEXT" | "SAME" | "EMPTY")) && rest.starts_with(':') {
        return Err(format!("`{word}`: `-NOT` combines with no other suffix"));
    }
    Ok(SUFFIXES.iter().find(|(known, _)| *known == name).map(|&(_, kind)| kind))
}

/// Reads the `:` or `{LITERAL}:` that ends a directive's name. Gives whether it is the latter, and the text after it.
fn after_colon(text: &str) -> Option<(bool, &str)> {
    if let Some(body) = text.strip_prefix(':') {
        return Some((false, body));
    }
    let (modifiers, body) = text.strip_prefix('{')?.split_once("}:")?;
    modifiers.split(',').all(|modifier| modifier.trim_ascii() == "LITERAL").then_some((true, body))
}
