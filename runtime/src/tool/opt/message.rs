//! What the driver writes to standard error.

use std::cell::OnceCell;
use std::io::Write;
use std::iter;

use super::input::Input;
use crate::context::{Context, Diagnostic, Location, LocationData, Place, Severity};

/// How many callers of a call site get a note.
const MAX_CALLERS: usize = 10;
/// How many bytes of a long line are shown on each side of the caret.
const EXCERPT_REACH: usize = 400;
const TAB_STOP: usize = 8;

/// One diagnostic or note, without its notes.
pub(super) struct Message {
    pub severity: Severity,
    /// `None` if the message is about the run, not about IR.
    pub place: Option<Place>,
    pub text: String,
}

impl Message {
    pub fn new(severity: Severity, place: Place, text: impl Into<String>) -> Self {
        Self { severity, place: Some(place), text: text.into() }
    }

    pub fn of_tool(text: String) -> Self {
        Self { severity: Severity::Error, place: None, text }
    }

    /// The diagnostic, a note for each of its callers if `with_callers`, and its own notes.
    pub fn flatten(cx: &Context, diagnostic: &Diagnostic, with_callers: bool) -> Vec<Self> {
        let alone = |one: &Diagnostic| Self::new(one.severity(), Place::of(cx, one.location()), one.message());
        let callers = iter::successors(caller(cx, diagnostic.location()), |&location| caller(cx, location))
            .take(if with_callers { MAX_CALLERS } else { 0 })
            .map(|location| Self::new(Severity::Note, Place::of(cx, location), "called from"));
        iter::once(alone(diagnostic)).chain(callers).chain(diagnostic.notes().iter().map(alone)).collect()
    }
}

fn caller(cx: &Context, mut location: Location) -> Option<Location> {
    loop {
        match location.data(cx) {
            LocationData::CallSite { caller, .. } => return Some(caller),
            LocationData::Name { child, .. } => location = child,
            _ => return None,
        }
    }
}

/// Writes messages, each with the line of the input that it points at.
pub(super) struct Reporter<'a> {
    input: Option<&'a Input>,
    lines: OnceCell<Vec<&'a str>>,
    stderr: &'a mut dyn Write,
}

impl<'a> Reporter<'a> {
    pub fn new(input: Option<&'a Input>, stderr: &'a mut dyn Write) -> Self {
        Self { input, lines: OnceCell::new(), stderr }
    }

    pub fn report(&mut self, Message { severity, place, text }: &Message) {
        let text = match place {
            Some(Place::File { name, line, column }) => {
                let excerpt = self.line(name, *line).map(|line| excerpt(line, *column)).unwrap_or_default();
                format!("{name}:{line}:{column}: {severity}: {text}\n{excerpt}")
            }
            Some(Place::Named(name)) => format!("<unknown>:0: {severity}: loc({name:?}): {text}\n"),
            Some(Place::Unknown) => format!("<unknown>:0: {severity}: {text}\n"),
            None => format!("{severity}: {text}\n"),
        };
        self.write(&text);
    }

    pub fn write(&mut self, text: &str) {
        // With standard error closed there is nobody left to tell; the exit status still says what happened.
        let _ = self.stderr.write_all(text.as_bytes());
    }

    fn line(&self, file: &str, number: u32) -> Option<&'a str> {
        let input = self.input.filter(|input| input.name == file)?;
        self.lines.get_or_init(|| input.text.lines().collect()).get(number.checked_sub(1)? as usize).copied()
    }
}

/// `line`, and under it a caret at the byte `column`.
fn excerpt(line: &str, column: u32) -> String {
    let caret = line.floor_char_boundary(column.saturating_sub(1) as usize);
    let start = line.floor_char_boundary(caret.saturating_sub(EXCERPT_REACH));
    let end = line.floor_char_boundary(caret + EXCERPT_REACH);
    let mut shown = String::from(if start > 0 { "..." } else { "" });
    let mut width = shown.len();
    let mut indent = None;
    for (offset, c) in line[start..end].char_indices() {
        if start + offset == caret {
            indent = Some(width);
        }
        let count = if c == '\t' { TAB_STOP - width % TAB_STOP } else { 1 };
        shown.extend(iter::repeat_n(if c.is_control() { ' ' } else { c }, count));
        width += count;
    }
    format!("{shown}{}\n{}^\n", if end < line.len() { "..." } else { "" }, " ".repeat(indent.unwrap_or(width)))
}
