//! POSIX's extended regular expressions, which LLVM's tests are written with, in the syntax of the regex engine.

use regex_lite::{Regex, escape};

/// Translates `posix` and checks it. With `within_line`, a negated bracket expression matches no line end.
pub(crate) fn translate(posix: &str, within_line: bool) -> Result<String, String> {
    let invalid = |problem: &dyn std::fmt::Display| format!("invalid regex `{posix}`: {problem}");
    let regex = translated(posix, within_line).map_err(|problem| invalid(&problem))?;
    Regex::new(&regex).map_err(|error| invalid(&error))?;
    Ok(regex)
}

fn translated(mut rest: &str, within_line: bool) -> Result<String, &'static str> {
    let (mut regex, mut may_repeat) = (String::new(), false);
    while let Some(c) = take_char(&mut rest) {
        let repeats = matches!(c, '*' | '+' | '?') || c == '{' && rest.starts_with(|c: char| c.is_ascii_digit());
        match c {
            // The engine would take `*?` and `(?` for syntax of its own.
            _ if repeats && !may_repeat => return Err("there is nothing to repeat"),
            '{' if repeats => regex += &format!("{{{}}}", take_until(&mut rest, "}").ok_or("`{` is not closed")?),
            '\\' => match take_char(&mut rest).ok_or("it ends with a backslash")? {
                '1'..='9' => return Err("back-references are not supported"),
                quoted => regex += &literal(quoted),
            },
            '[' if take(&mut rest, "[:<:]]") => regex += r"\b{start}",
            '[' if take(&mut rest, "[:>:]]") => regex += r"\b{end}",
            '[' => regex += &bracket_expression(&mut rest, within_line).ok_or("a bracket expression is malformed")?,
            '*' | '+' | '?' | '.' | '^' | '$' | '(' | ')' | '|' => regex.push(c),
            _ => regex += &literal(c),
        }
        may_repeat = !repeats && !matches!(c, '^' | '(' | '|');
    }
    Ok(regex)
}

/// Translates what follows a `[`. In there a backslash is a character like any other, and so is a leading `]`.
fn bracket_expression(rest: &mut &str, within_line: bool) -> Option<String> {
    let mut class = String::from("[");
    if take(rest, "^") {
        class += if within_line { r"^\n" } else { "^" };
    }
    loop {
        if take(rest, "[:") {
            class += &format!("[:{}:]", take_until(rest, ":]").filter(|name| CLASSES.contains(name))?);
        } else {
            class += &literal(member(rest)?);
            if !rest.starts_with("-]") && take(rest, "-") {
                class += &format!("-{}", literal(member(rest)?));
            }
        }
        if take(rest, "]") {
            return Some(class + "]");
        }
    }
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
}
