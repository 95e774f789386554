//! POSIX's extended regular expressions, which LLVM's tests are written with, in the syntax of the regex engine.

use regex_lite::{Regex, escape};

use crate::support::limits::MAX_NESTING;

/// The largest count of a repetition that LLVM accepts.
const MAX_COUNT: u32 = 255;

/// A part of a regex that POSIX makes as long as it can before it turns to the next.
#[derive(Clone, Default)]
pub(crate) struct Term {
    pub forward: String,
    /// Matches the same texts, reversed.
    pub backward: String,
    /// Whether it has alternatives or repeats a group. Only then can the engine, which takes the first way that
    /// matches, find another match than POSIX, which takes the longest.
    pub has_choice: bool,
    /// Whether it repeats a group a counted number of times.
    pub counts_group: bool,
    /// Whether it repeats something that may be empty.
    pub repeats_empty: bool,
    pub crosses_lines: bool,
    /// Whether it has `^`, `$` or a word boundary.
    pub has_anchor: bool,
    /// Whether an anchor may be tested twice in one place or right after a word boundary, which LLVM gets wrong.
    pub stacks_anchors: bool,
    is_never_empty: bool,
    may_start_with_anchor: bool,
    may_end_with_boundary: bool,
}

impl Term {
    pub fn literal(text: &str) -> Self {
        let (forward, backward) = (escape(text), escape(&text.chars().rev().collect::<String>()));
        Self {
            forward,
            backward,
            crosses_lines: text.contains('\n'),
            is_never_empty: !text.is_empty(),
            ..Self::default()
        }
    }

    /// The terms one after the other.
    pub fn sequence(terms: &[Term]) -> Self {
        let mut all = Self {
            forward: terms.iter().map(|term| &*term.forward).collect(),
            backward: terms.iter().rev().map(|term| &*term.backward).collect(),
            ..Self::default()
        };
        for term in terms {
            all.stacks_anchors |= all.may_end_with_boundary && term.may_start_with_anchor;
            all.may_start_with_anchor |= !all.is_never_empty && term.may_start_with_anchor;
            all.may_end_with_boundary = term.may_end_with_boundary || all.may_end_with_boundary && !term.is_never_empty;
            all.is_never_empty |= term.is_never_empty;
            all.inherit(term);
        }
        all
    }

    fn any_of(terms: &[Term]) -> Self {
        let join = |text: fn(&Term) -> &str| format!("(?:{})", terms.iter().map(text).collect::<Vec<_>>().join("|"));
        let mut any = Self {
            forward: join(|term| &term.forward),
            backward: join(|term| &term.backward),
            has_choice: true,
            is_never_empty: terms.iter().all(|term| term.is_never_empty),
            may_start_with_anchor: terms.iter().any(|term| term.may_start_with_anchor),
            may_end_with_boundary: terms.iter().any(|term| term.may_end_with_boundary),
            ..Self::default()
        };
        terms.iter().for_each(|term| any.inherit(term));
        any
    }

    /// `times` is `*`, `+`, `?` or counts in braces.
    fn repeated(mut self, times: &str, is_group: bool) -> Self {
        self.forward = format!("(?:{}){times}", self.forward);
        self.backward = format!("(?:{}){times}", self.backward);
        self.has_choice |= is_group;
        self.counts_group |= is_group && times.starts_with('{');
        self.repeats_empty |= times != "?" && !self.is_never_empty;
        self.stacks_anchors |=
            times != "?" && self.may_start_with_anchor && (self.may_end_with_boundary || !self.is_never_empty);
        self.is_never_empty &= !matches!(times, "*" | "?") && !times.starts_with("{0");
        self
    }

    fn inherit(&mut self, part: &Term) {
        self.has_choice |= part.has_choice;
        self.counts_group |= part.counts_group;
        self.repeats_empty |= part.repeats_empty;
        self.crosses_lines |= part.crosses_lines;
        self.has_anchor |= part.has_anchor;
        self.stacks_anchors |= part.stacks_anchors;
    }

    fn anchor(forward: &str, backward: &str, is_word_boundary: bool) -> Self {
        let (forward, backward) = (forward.to_owned(), backward.to_owned());
        Self {
            forward,
            backward,
            has_anchor: true,
            may_start_with_anchor: true,
            may_end_with_boundary: is_word_boundary,
            ..Self::default()
        }
    }

    fn one_character(class: String) -> Self {
        let crosses_lines = class != "." && Regex::new(&class).is_ok_and(|class| class.is_match("\n"));
        Self { forward: class.clone(), backward: class, crosses_lines, is_never_empty: true, ..Self::default() }
    }
}

/// Translates `posix` and checks it. With `within_line`, a negated bracket expression matches no line end.
pub(crate) fn translate(posix: &str, within_line: bool) -> Result<String, String> {
    Ok(Term::sequence(&terms(posix, within_line)?.0).forward)
}

/// The same in parts, with the number of groups.
pub(crate) fn terms(posix: &str, within_line: bool) -> Result<(Vec<Term>, usize), String> {
    let invalid = |problem: &dyn std::fmt::Display| format!("invalid regex `{posix}`: {problem}");
    let mut reader = Reader { rest: posix, within_line, groups: 0 };
    let terms = reader.alternatives(0).map_err(|problem| invalid(&problem))?;
    if !reader.rest.is_empty() {
        return Err(invalid(&"`)` closes nothing"));
    }
    Regex::new(&Term::sequence(&terms).forward).map_err(|error| invalid(&error))?;
    let runs = terms.chunk_by(|a, b| !a.has_choice && !b.has_choice);
    Ok((runs.map(Term::sequence).collect(), reader.groups))
}

struct Reader<'a> {
    rest: &'a str,
    within_line: bool,
    groups: usize,
}

impl Reader<'_> {
    fn alternatives(&mut self, depth: usize) -> Result<Vec<Term>, &'static str> {
        if depth > MAX_NESTING {
            return Err("its groups nest too deeply");
        }
        let mut branches = vec![self.branch(depth)?];
        while take(&mut self.rest, "|") {
            branches.push(self.branch(depth)?);
        }
        if branches.len() == 1 {
            return Ok(branches.remove(0));
        }
        Ok(vec![Term::any_of(&branches.iter().map(|terms| Term::sequence(terms)).collect::<Vec<_>>())])
    }

    fn branch(&mut self, depth: usize) -> Result<Vec<Term>, &'static str> {
        let mut terms = Vec::new();
        loop {
            let (is_group, is_line_start) = (self.rest.starts_with('('), self.rest.starts_with('^'));
            let atom = self.atom(depth)?;
            match self.repetition()? {
                None => terms.extend(atom),
                Some(_) if is_line_start => return Err("there is nothing to repeat"),
                Some(times) => terms.push(Term::sequence(&atom).repeated(&times, is_group)),
            }
            if self.rest.is_empty() || self.rest.starts_with(['|', ')']) {
                return Ok(terms);
            }
        }
    }

    fn atom(&mut self, depth: usize) -> Result<Vec<Term>, &'static str> {
        // The engine would take `*?` and `(?` for syntax of its own.
        if self.repetition()?.is_some() {
            return Err("there is nothing to repeat");
        }
        let rest = &mut self.rest;
        let term = match take_char(rest) {
            None | Some('|' | ')') => return Err("it or one of its alternatives is empty"),
            Some('(') => {
                self.groups += 1;
                let terms = if rest.starts_with(')') { Vec::new() } else { self.alternatives(depth + 1)? };
                return if take(&mut self.rest, ")") { Ok(terms) } else { Err("`(` is not closed") };
            }
            Some('\\') => match take_char(rest).ok_or("it ends with a backslash")? {
                '1'..='9' => return Err("back-references are not supported"),
                'g' if rest.starts_with('{') => return Err("back-references are not supported"),
                quoted => Term::literal(quoted.encode_utf8(&mut [0; 4])),
            },
            Some('[') if take(rest, "[:<:]]") => Term::anchor(r"\b{start}", r"\b{end}", true),
            Some('[') if take(rest, "[:>:]]") => Term::anchor(r"\b{end}", r"\b{start}", true),
            Some('[') => Term::one_character(
                bracket_expression(rest, self.within_line).ok_or("a bracket expression is malformed")?,
            ),
            Some('^') => Term::anchor("^", "$", false),
            Some('$') => Term::anchor("$", "^", false),
            Some('.') => Term::one_character(".".to_owned()),
            Some(c) => Term::literal(c.encode_utf8(&mut [0; 4])),
        };
        Ok(vec![term])
    }

    fn repetition(&mut self) -> Result<Option<String>, &'static str> {
        if let Some(sign) = ["*", "+", "?"].into_iter().find(|sign| take(&mut self.rest, sign)) {
            return Ok(Some(sign.to_owned()));
        }
        let Some(rest) = self.rest.strip_prefix('{').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        else {
            return Ok(None);
        };
        self.rest = rest;
        let counts = take_until(&mut self.rest, "}").ok_or("`{` is not closed")?;
        let is_count = |count: &str| !count.starts_with('+') && count.parse().is_ok_and(|it: u32| it <= MAX_COUNT);
        if !counts.splitn(2, ',').all(|count| count.is_empty() || is_count(count)) {
            return Err("a count must be a number up to 255");
        }
        Ok(Some(format!("{{{counts}}}")))
    }
}

/// Translates what follows a `[`. In there a backslash is a character like any other, and so is a leading `]` or `-`.
fn bracket_expression(rest: &mut &str, within_line: bool) -> Option<String> {
    let mut class = String::from("[");
    if take(rest, "^") {
        class += if within_line { r"^\n" } else { "^" };
    }
    if rest.starts_with([']', '-']) {
        class += &literal(take_char(rest)?);
    }
    while !take(rest, "]") {
        if take(rest, "[:") {
            class += &match take_until(rest, ":]").filter(|name| CLASSES.contains(name))? {
                // LLVM leaves out the zero byte.
                "cntrl" => r"\x01-\x1F\x7F".to_owned(),
                name => format!("[:{name}:]"),
            };
        } else if rest.starts_with('-') && !rest.starts_with("-]") {
            return None;
        } else {
            let (may_start_range, first) = (!rest.starts_with("[="), member(rest)?);
            class += &literal(first);
            if may_start_range && !rest.starts_with("-]") && take(rest, "-") {
                // The order of other bytes depends on the platform.
                let last = (!rest.starts_with("[=")).then(|| member(rest))?.filter(char::is_ascii)?;
                class += &format!("-{}", literal(last));
            }
        }
    }
    Some(class + "]")
}

const CLASSES: [&str; 12] =
    ["alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "xdigit"];

/// A character of a bracket expression, which may be written as `[.c.]` or `[=c=]`.
fn member(rest: &mut &str) -> Option<char> {
    match [("[.", ".]"), ("[=", "=]")].into_iter().find(|(open, _)| take(rest, open)) {
        Some((_, close)) => take_char(rest).filter(|_| take(rest, close)),
        None => take_char(rest),
    }
}

fn literal(c: char) -> String {
    escape(c.encode_utf8(&mut [0; 4]))
}

fn take(rest: &mut &str, prefix: &str) -> bool {
    rest.strip_prefix(prefix).map(|after| *rest = after).is_some()
}

fn take_char(rest: &mut &str) -> Option<char> {
    rest.chars().next().inspect(|c| *rest = &rest[c.len_utf8()..])
}

fn take_until<'a>(rest: &mut &'a str, end: &str) -> Option<&'a str> {
    let (before, after) = rest.split_once(end)?;
    *rest = after;
    Some(before)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_has_its_posix_meaning() {
        for (posix, matching, other) in [
            ("[^[]+", "a]", "a["),
            ("[][]", "]", "a"),
            ("[^]a]", "b", "]"),
            (r"[\d]+", r"\d", "1"),
            (r"[a\]", r"\", "]"),
            ("[a&&b~~]+", "a&~", "c"),
            ("[+--]", ",", "."),
            ("[a-]", "-", "b"),
            ("[[:digit:]x]+", "1x", ":"),
            ("[[.-.][=a=]]+", "-a", "."),
            (r"\d\w\<\.", "dw<.", "1a<."),
            ("a{2}{x}}", "aa{x}}", "a{2}{x}}"),
            ("a{,2}", "a{,2}", "a"),
            (".[[:<:]]a[[:>:]].", " a ", "ba "),
        ] {
            let regex = Regex::new(&format!("^(?:{})$", translate(posix, true).unwrap())).unwrap();
            assert_eq!((regex.is_match(matching), regex.is_match(other)), (true, false), "{posix}");
        }
    }

    #[test]
    fn the_engines_own_syntax_is_refused() {
        for posix in ["a*?", "a{2}?", "(?i)a", "(?:a)", "*", r"(a)\1", "[a", "[]", "[[:word:]]", "a\\", "a)", "a{1"] {
            assert!(translate(posix, true).is_err(), "{posix}");
        }
    }

    #[test]
    fn what_llvm_refuses_is_refused() {
        for posix in ["", "(s|)", "|a", "^*", "a{256}", "a{2,1}", "a{1, 2}", "[a-c-e]", "[--/]", &"(".repeat(100_000)] {
            assert!(translate(posix, true).is_err(), "{posix}");
        }
    }
}
