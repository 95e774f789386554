//! The options of a pass, as text gives them.

use std::fmt::Display;
use std::str::FromStr;

use super::PipelineError;

/// The options given to one pass: `name=value` pairs between spaces. A value with spaces is put in quotes or braces, a
/// list has commas, and a name alone means `name=true`. Of two values for one name, the later counts.
#[derive(Clone, Debug, Default)]
pub struct PassOptions<'a> {
    given: Vec<(&'a str, &'a str)>,
}

impl<'a> PassOptions<'a> {
    /// Reads `text`, in which only the names in `known` may appear.
    pub(crate) fn parse(text: &'a str, known: &[(&'static str, &str)]) -> Result<Self, PipelineError> {
        let mut given = Vec::new();
        for entry in split_outside_brackets(text, char::is_whitespace)?.into_iter().filter(|entry| !entry.is_empty()) {
            let (name, value) = entry.split_once('=').unwrap_or((entry, "true"));
            if !known.iter().any(|&(option, _)| option == name) {
                let known = known.iter().map(|&(option, _)| option).collect();
                return Err(PipelineError::UnknownOption { name: name.to_owned(), known });
            }
            given.push((name, unwrapped(value)));
        }
        Ok(Self { given })
    }

    /// The text of the option, if it was given.
    pub fn text(&self, name: &str) -> Option<&'a str> {
        self.given.iter().rfind(|(option, _)| *option == name).map(|&(_, value)| value)
    }

    /// The value of the option, if it was given, or why it is no `T`.
    pub fn value<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, PipelineError> {
        self.text(name).map(|text| parse(name, text)).transpose()
    }

    /// The values of a list, if it was given, or why one is no `T`.
    pub fn list<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<Vec<T>>, PipelineError> {
        let items = |text: &str| match text {
            "" => Ok(Vec::new()),
            _ => {
                split_outside_brackets(text, |c| c == ',')?.iter().map(|it| parse(name, unwrapped(it.trim()))).collect()
            }
        };
        self.text(name).map(items).transpose()
    }

    /// The value of an option that is `true`, `false`, `1` or `0`, if it was given.
    pub fn flag(&self, name: &str) -> Result<Option<bool>, PipelineError> {
        let truth = |text: &str| match text.to_ascii_lowercase().as_str() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(invalid(name, text, "expected 'true' or 'false'")),
        };
        self.text(name).map(truth).transpose()
    }
}

fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<T, PipelineError> {
    text.parse().map_err(|reason| invalid(name, text, reason))
}

pub(crate) fn invalid(name: &str, text: &str, reason: impl Display) -> PipelineError {
    PipelineError::InvalidValue { option: name.to_owned(), value: text.to_owned(), reason: reason.to_string() }
}

/// `value`, in quotes or braces if it needs them to be read as one value. There are no escapes, so a value with both
/// kinds of quotes reads back only if they and its braces are balanced.
pub(crate) fn written_value(value: String) -> String {
    if !value.is_empty() && !value.contains(|c: char| c.is_whitespace() || "{},'\"".contains(c)) {
        return value;
    }
    match ['"', '\''].into_iter().find(|&quote| !value.contains(quote)) {
        Some(quote) => format!("{quote}{value}{quote}"),
        None => format!("{{{value}}}"),
    }
}

/// `text` without the quotes or braces that enclose all of it.
fn unwrapped(text: &str) -> &str {
    match text.starts_with(['{', '"', '\'']) && group_end(text) == Ok(text.len()) {
        true => &text[1..text.len() - 1],
        false => text,
    }
}

/// The offset just after the quoted or braced group that starts `text`.
pub(super) fn group_end(text: &str) -> Result<usize, PipelineError> {
    let (mut depth, mut quote) = (0_usize, None);
    for (offset, c) in text.char_indices() {
        match (quote, c) {
            (Some(open), _) if open == c => quote = None,
            (None, '"' | '\'') => quote = Some(c),
            (None, '{') => depth += 1,
            (None, '}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 && quote.is_none() {
            return Ok(offset + c.len_utf8());
        }
    }
    Err(PipelineError::Unclosed(quote.unwrap_or('}')))
}

fn split_outside_brackets(text: &str, is_separator: impl Fn(char) -> bool) -> Result<Vec<&str>, PipelineError> {
    let (mut parts, mut start, mut offset) = (Vec::new(), 0, 0);
    while let Some(c) = text[offset..].chars().next() {
        if is_separator(c) {
            parts.push(&text[start..offset]);
            start = offset + c.len_utf8();
        }
        offset += group_end(&text[offset..])?;
    }
    parts.push(&text[start..]);
    Ok(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    const KNOWN: &[(&str, &str)] = &[("sizes", ""), ("label", ""), ("fast", "")];

    #[test]
    fn values_lists_and_flags_are_read() {
        let options = PassOptions::parse(" sizes=1 label='größe {a' fast sizes={2, 3} ", KNOWN).unwrap();
        assert_eq!(options.list::<u8>("sizes"), Ok(Some(vec![2, 3])));
        assert_eq!(options.value::<String>("label"), Ok(Some("größe {a".to_owned())));
        assert_eq!(options.flag("fast"), Ok(Some(true)));
        assert_eq!(PassOptions::parse("", KNOWN).unwrap().flag("fast"), Ok(None));
    }

    #[test]
    fn wrong_options_are_named() {
        let parse = |text| PassOptions::parse(text, KNOWN);
        assert_eq!(
            parse("size=1").unwrap_err().to_string(),
            "no option is called 'size'; it has 'sizes', 'label', 'fast'"
        );
        assert_eq!(parse("label={a").unwrap_err(), PipelineError::Unclosed('}'));
        let error = parse("sizes=2,x").unwrap().list::<u8>("sizes").unwrap_err().to_string();
        assert_eq!(error, "invalid value 'x' for 'sizes': invalid digit found in string");
        let error = parse("fast=yes").unwrap().flag("fast").unwrap_err().to_string();
        assert_eq!(error, "invalid value 'yes' for 'fast': expected 'true' or 'false'");
    }
}
