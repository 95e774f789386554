//! Replaces each `custom` directive that a port explains by the elements that it stands for.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::port::PORTED_FORMAT;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::limits;
use crate::base::source::{Sources, Span};
use crate::format::is_built_in;
use crate::model::split_list;
use crate::tablegen::{Amendment, Record, Records};

/// Set on an op, a type or an attribute in whose format a directive was replaced.
pub(super) const PORTED_DIRECTIVE: &str = "hasPortedDirective";

/// A `custom` directive in the text of a format.
pub(crate) struct Call<'a> {
    pub(crate) name: &'a str,
    pub(crate) arguments: Vec<&'a str>,
    range: Range<usize>,
}

/// The directives of `format`, without those in the arguments of others.
pub(crate) fn calls(format: &str) -> Vec<Call<'_>> {
    let (mut calls, mut quote, mut open) = (Vec::new(), None, None);
    let (mut depth, mut previous) = (0_usize, ' ');
    for (at, c) in format.char_indices() {
        match c {
            _ if quote.is_some() => quote = quote.filter(|&it| it != c || (c == '"' && previous == '\\')),
            '`' | '"' => quote = Some(c),
            'c' if open.is_none() && !previous.is_alphanumeric() && !"$_".contains(previous) => {
                let rest = format[at..].strip_prefix("custom").map(str::trim_start);
                open = rest.filter(|rest| rest.starts_with('<')).map(|_| at);
            }
            '(' if open.is_some() => depth += 1,
            ')' if depth > 1 => depth -= 1,
            ')' if let Some(start) = open.take() => {
                depth = 0;
                if let Some((head, arguments)) = format[start..at].split_once('(')
                    && let Some(name) = head.split(['<', '>']).nth(1)
                {
                    calls.push(Call { name: name.trim(), arguments: split_list(arguments), range: start..at + 1 });
                }
            }
            _ => {}
        }
        previous = c;
    }
    calls
}

/// The new format of each record that uses a ported directive.
pub(super) fn expand(records: &Records, sources: &Sources, diagnostics: &mut Diagnostics) -> Vec<Amendment> {
    let span_of = |word: Record, field| sources.first_authored(word.value(field).map(|it| it.span()));
    let mut words: HashMap<&str, Record> = HashMap::new();
    for word in records.defs_of("PortDirective") {
        let name = word.string("directive").unwrap_or("");
        if let Some(earlier) = words.insert(name, word) {
            let error = mistake(span_of(word, "directive"), format!("`custom<{name}>` is ported twice"));
            diagnostics.push(error.related(span_of(earlier, "directive"), "it is first here"));
        }
    }
    let (mut amendments, mut used, mut bytes) = (Vec::new(), BTreeSet::new(), 0);
    for owner in records.defs_of("Op").chain(records.defs_of("AttrOrTypeDef")) {
        let (Some(field), Some(text)) = (owner.field("assemblyFormat"), owner.string("assemblyFormat")) else {
            continue;
        };
        let (calls, own_span) = (calls(text), field.value().span());
        used.extend(calls.iter().map(|call| call.name));
        // A directive in C++ may have the name of a built-in one, and must not be taken for that.
        let has_namesake = calls.iter().any(|call| is_built_in(call.name) && !words.contains_key(call.name));
        if has_namesake && !owner.flag(PORTED_FORMAT) {
            continue;
        }
        let (mut pieces, mut end) = (Vec::new(), 0);
        for (call, &word) in calls.iter().filter_map(|call| Some((call, words.get(call.name)?))) {
            let span = span_of(word, "format");
            match substituted(word.string("format").unwrap_or(""), &call.arguments, &mut bytes) {
                Ok(elements) => pieces.extend([(text[end..call.range.start].to_owned(), own_span), (elements, span)]),
                Err(problem) => {
                    let error = mistake(span, format!("`custom<{}>` {problem}", call.name));
                    diagnostics.push(error.related(field.value().span_of(sources, call.range.clone()), "used here"));
                    return Vec::new();
                }
            }
            end = call.range.end;
        }
        if !pieces.is_empty() {
            pieces.push((text[end..].to_owned(), own_span));
            amendments.push(Amendment::text(owner, field, pieces));
            amendments.push(Amendment::flag(owner, PORTED_DIRECTIVE, true, own_span));
        }
    }
    for word in records.defs_of("PortDirective") {
        let name = word.string("directive").unwrap_or("");
        if !used.contains(name) {
            let error = mistake(span_of(word, "directive"), format!("no format has `custom<{name}>`"));
            diagnostics.push(error.suggest(name, used.iter().copied()));
        }
    }
    amendments
}

fn mistake(span: Span, message: String) -> Diagnostic {
    Diagnostic::new(Code::InvalidPort, span, message)
}

/// `elements` with the arguments in the place of `$0` to `$9` and `$*`. `bytes` counts the text of all expansions.
fn substituted(elements: &str, arguments: &[&str], bytes: &mut usize) -> Result<String, String> {
    let mut pieces = elements.split('$');
    let mut text = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        match piece.bytes().next() {
            Some(b'*') => text += &(arguments.join(", ") + &piece[1..]),
            Some(digit @ b'0'..=b'9') => {
                let index = usize::from(digit - b'0');
                text += arguments.get(index).ok_or_else(|| format!("has no argument `${index}`"))?;
                text += &piece[1..];
            }
            _ => text.extend(["$", piece]),
        }
        if *bytes + text.len() > limits::SOURCE_BYTES {
            break;
        }
    }
    *bytes += text.len();
    match *bytes > limits::SOURCE_BYTES {
        true => Err(format!("makes the formats longer than {} bytes", limits::SOURCE_BYTES)),
        false => Ok(text),
    }
}
