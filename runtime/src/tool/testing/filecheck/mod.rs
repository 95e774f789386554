//! Matches output against `CHECK` lines, with the verdicts of LLVM's FileCheck.
//!
//! LLVM matches bytes, so in all text here each `char` stands for one byte.

mod directives;
mod flags;
mod matcher;
mod numeric;
mod pattern;
mod search;
#[cfg(test)]
mod tests;

use std::fmt::Write;

pub(super) use self::flags::Flags;

/// How many lines of output a failure shows before and after the place of a mismatch.
const CONTEXT_LINES: usize = 20;

/// Why output does not satisfy a test's `CHECK` lines.
#[derive(Debug)]
pub(super) struct Mismatch {
    /// The line of the test, counted from 1. It is 1 too for what a flag asks.
    line: usize,
    message: String,
    /// The line of the output at which the search began or the offending match lies.
    output_line: Option<usize>,
}

impl Mismatch {
    fn mistake(line: usize, message: String) -> Self {
        Self { line, message, output_line: None }
    }

    /// Whether the check could not be made, so that it says nothing about the output.
    pub fn is_mistake(&self) -> bool {
        self.output_line.is_none()
    }

    /// The message for checks in `file`, with the lines of `output` around its place.
    pub fn describe(&self, file: &str, output: &[u8]) -> String {
        let message: Vec<u8> = self.message.chars().map(|c| c as u8).collect();
        let mut text = format!("{file}:{}: error: {}", self.line, String::from_utf8_lossy(&message));
        let Some(marked) = self.output_line else { return text };
        for (line, number) in String::from_utf8_lossy(output).lines().zip(1..) {
            if marked.abs_diff(number) <= CONTEXT_LINES {
                let _ = write!(text, "\n{} {number:>4} | {line}", if number == marked { '>' } else { ' ' });
            }
        }
        text
    }
}

/// Checks `output` against the directives in `test`.
pub(super) fn check(test: &[u8], output: &[u8], flags: &Flags) -> Result<(), Mismatch> {
    let mut names = pattern::Names::default();
    let mut values = pattern::Values::default();
    for definition in &flags.definitions {
        let defined = pattern::define(&bytewise(definition.as_bytes()), &mut names, &mut values);
        defined.map_err(|problem| Mismatch::mistake(1, format!("in `-D`: {problem}")))?;
    }
    let checks = directives::read(&canonical(test, flags), flags, &mut names)?;
    if output.is_empty() && !flags.allow_empty {
        return Err(Mismatch::mistake(1, "the input is empty; give `--allow-empty` if it may be".to_owned()));
    }
    matcher::Matcher { output: &canonical(output, flags), flags, values }.all(&checks)
}

fn bytewise(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

/// With Unix's line ends and, unless the flags forbid it, one space for each run of blanks.
fn canonical(bytes: &[u8], flags: &Flags) -> String {
    let mut text = String::with_capacity(bytes.len());
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'\r' if bytes.get(at + 1) == Some(&b'\n') => {}
            b' ' | b'\t' if !flags.strict_whitespace => text.extend((!text.ends_with(' ')).then_some(' ')),
            _ => text.push(byte.into()),
        }
    }
    text
}

const BLANKS: [char; 2] = [' ', '\t'];

/// Whether `c` can be part of a prefix.
fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_'
}
