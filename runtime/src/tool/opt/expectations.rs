//! `--verify-diagnostics`: compares what was reported with the `expected-error {{…}}` comments of a chunk.

use std::ops::Range;

use regex_lite::Regex;

use super::input::Chunk;
use super::message::Message;
use super::posix;
use crate::context::{Place, Severity};

struct Expectation<'a> {
    severity: Severity,
    /// The line that the diagnostic must point at; `None` for an unknown location.
    line: Option<u32>,
    text: &'a str,
    regex: Option<Regex>,
    written_at: Place,
    met: bool,
}

/// Which line an expectation is about.
enum Target {
    Offset(i64),
    Above,
    Below,
    Unknown,
}

/// An error for each reported message that `chunk` does not expect, and for each expectation that none meets.
pub(super) fn compare(file: &str, chunk: &Chunk<'_>, reported: &[Message], allow_unexpected: bool) -> Vec<Message> {
    let mut errors = Vec::new();
    let mut expectations = read(file, chunk, &mut errors);
    for message in reported {
        let fitting = expectations.iter_mut().filter(|expectation| expectation.fits(file, message));
        let found = message.severity;
        match fitting.min_by_key(|expectation| (expectation.severity != message.severity, expectation.met)) {
            Some(expectation) if expectation.severity == message.severity => expectation.met = true,
            _ if allow_unexpected => {}
            Some(expectation) => {
                let wanted = expectation.severity;
                errors.push(expectation.error(format!("'{found}' diagnostic emitted when expecting a '{wanted}'")));
            }
            None => {
                let text = format!("unexpected {found}: {}", message.text);
                errors.push(Message { severity: Severity::Error, place: message.place.clone(), text });
            }
        }
    }
    for expectation in expectations.iter().filter(|expectation| !expectation.met) {
        let wanted = expectation.severity;
        errors.push(expectation.error(format!("expected {wanted} \"{}\" was not produced", expectation.text)));
    }
    errors
}

impl Expectation<'_> {
    fn fits(&self, file: &str, message: &Message) -> bool {
        let is_there = match &message.place {
            Some(Place::File { name, line, .. }) => name == file && Some(*line) == self.line,
            _ => self.line.is_none(),
        };
        is_there
            && self.regex.as_ref().map_or_else(|| message.text.contains(self.text), |re| re.is_match(&message.text))
    }

    fn error(&self, text: String) -> Message {
        Message::new(Severity::Error, self.written_at.clone(), text)
    }
}

fn read<'a>(file: &str, chunk: &Chunk<'a>, errors: &mut Vec<Message>) -> Vec<Expectation<'a>> {
    let mut expectations: Vec<Expectation<'a>> = Vec::new();
    let mut waiting_for_code: Vec<usize> = Vec::new();
    let mut last_code_line = 0;
    for (text, number) in chunk.text.lines().zip(chunk.first_line..=u32::MAX) {
        let Some((start, severity, rest)) = find_keyword(text) else {
            waiting_for_code.drain(..).for_each(|index| expectations[index].line = Some(number));
            last_code_line = number;
            continue;
        };
        let written_at = Place::new(file, number, start as u32 + 1);
        let (target, text, regex) = match read_arguments(rest) {
            Ok(arguments) => arguments,
            Err(problem) => {
                errors.push(Message::new(Severity::Error, written_at, problem));
                continue;
            }
        };
        let line = match target {
            Target::Offset(offset) => Some(u32::try_from(i64::from(number).saturating_add(offset)).unwrap_or(0)),
            Target::Above => Some(last_code_line),
            Target::Below => {
                waiting_for_code.push(expectations.len());
                Some(number)
            }
            Target::Unknown => None,
        };
        expectations.push(Expectation { severity, line, text, regex, written_at, met: false });
    }
    expectations
}

/// Where `expected-error` or its like starts in `line`, its severity, and what follows it.
fn find_keyword(line: &str) -> Option<(usize, Severity, &str)> {
    let mut mentions = line.match_indices("expected-").peekable();
    let strings = mentions.peek().map(|_| strings(line))?;
    mentions.filter(|(start, _)| !is_within(&strings, *start)).find_map(|(start, prefix)| {
        [Severity::Error, Severity::Warning, Severity::Note, Severity::Remark].into_iter().find_map(|severity| {
            let rest = line[start + prefix.len()..].strip_prefix(&severity.to_string())?;
            let arguments = rest.strip_prefix("-re").unwrap_or(rest).trim_start();
            arguments.starts_with(['@', '{']).then_some((start, severity, rest))
        })
    })
}

/// Where the string literals before the comment of `line` are.
fn strings(line: &str) -> Vec<Range<usize>> {
    let (mut strings, mut open, mut bytes) = (Vec::new(), None, line.bytes().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match (byte, open) {
            (b'/', None) if line[at..].starts_with("//") => break,
            (b'"', None) => open = Some(at),
            (b'"', Some(_)) => strings.extend(open.take().map(|start| start..at)),
            (b'\\', Some(_)) => _ = bytes.next(),
            _ => {}
        }
    }
    strings
}

fn is_within(ranges: &[Range<usize>], at: usize) -> bool {
    ranges.get(ranges.partition_point(|range| range.end <= at)).is_some_and(|range| range.contains(&at))
}

fn read_arguments(text: &str) -> Result<(Target, &str, Option<Regex>), String> {
    const NO_BRACES: &str = "expected the diagnostic's text between '{{' and '}}'";
    let (is_regex, text) = text.strip_prefix("-re").map_or((false, text), |rest| (true, rest));
    let (target, rest) = text.split_once("{{").ok_or(NO_BRACES)?;
    let (wanted, _) = rest.rsplit_once("}}").ok_or(NO_BRACES)?;
    let target = match target.trim() {
        "" => Target::Offset(0),
        "@above" => Target::Above,
        "@below" => Target::Below,
        "@unknown" => Target::Unknown,
        other => {
            let offset = other.strip_prefix('@').filter(|n| n.starts_with(['+', '-'])).and_then(|n| n.parse().ok());
            Target::Offset(offset.ok_or("expected '@+N', '@-N', '@above', '@below' or '@unknown'")?)
        }
    };
    Ok((target, wanted, is_regex.then(|| regex_with_literal_text(wanted)).transpose()?))
}

/// In an `expected-error-re`, only what stands between inner double braces is a regex.
fn regex_with_literal_text(mut text: &str) -> Result<Regex, String> {
    let mut source = String::from("(?s)");
    while let Some((literal, rest)) = text.split_once("{{") {
        let (regex, rest) = rest.split_once("}}").ok_or("found start of regex with no end '}}'")?;
        source += &format!("{}(?:{})", regex_lite::escape(literal), posix::translate(regex, false)?);
        text = rest;
    }
    Regex::new(&(source + &regex_lite::escape(text))).map_err(|error| format!("invalid regex: {error}"))
}
