//! Reads the input, and splits text into chunks.

use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use super::message::Message;
use crate::context::{Diagnostics, Place, Severity};
use crate::ir::{Ir, Op};
use crate::text::ParseOptions;

/// What divides the chunks of a file, and their outputs, unless the arguments say otherwise.
pub(super) const SPLIT_MARKER: &str = "// -----";

pub(super) struct Input {
    /// The name in locations and messages.
    pub name: String,
    /// Without a byte-order mark.
    pub text: String,
    /// The input, if it is bytecode. The text is then empty.
    #[cfg(feature = "bytecode")]
    pub bytecode: Option<Vec<u8>>,
}

/// A part of the input that is parsed on its own.
#[derive(Debug, PartialEq)]
pub(super) struct Chunk<'a> {
    pub text: &'a str,
    pub first_line: u32,
}

impl Input {
    pub fn of_text(name: String, text: String) -> Self {
        Self {
            name,
            text,
            #[cfg(feature = "bytecode")]
            bytecode: None,
        }
    }

    /// Reads the file at `path`, or `stdin` if there is none.
    pub fn read(path: Option<&Path>, stdin: &mut dyn Read) -> Result<Self, Message> {
        let name = path.map_or("<stdin>".to_owned(), |path| path.display().to_string());
        let bytes = match path {
            Some(path) => std::fs::read(path),
            None => {
                let mut bytes = Vec::new();
                stdin.read_to_end(&mut bytes).map(|_| bytes)
            }
        };
        let bytes = bytes.map_err(|error| Message::of_tool(format!("cannot read '{name}': {}", reason(&error))))?;
        #[cfg(feature = "bytecode")]
        if crate::bytecode::is_bytecode(&bytes) {
            return Ok(Self { name, text: String::new(), bytecode: Some(bytes) });
        }
        let mut text = String::from_utf8(bytes).map_err(|error| {
            let (before, after) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
            let mut lines = before.rsplit(|&byte| byte == b'\n');
            let column = lines.next().map_or(0, <[u8]>::len) + 1;
            let text = format!("byte 0x{:02X} is not valid UTF-8; save the input as UTF-8 text", after[0]);
            Message::new(Severity::Error, Place::new(&name, lines.count() as u32 + 1, column as u32), text)
        })?;
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Ok(Self::of_text(name, text))
    }

    /// Reads the ops of `chunk`, which is one of this input's.
    pub fn parse(&self, ir: &mut Ir, chunk: &Chunk<'_>, options: &ParseOptions) -> Result<Op, Diagnostics> {
        #[cfg(feature = "bytecode")]
        if let Some(bytes) = &self.bytecode {
            return crate::bytecode::read(ir, bytes, options);
        }
        ir.parse_with(chunk.text, options)
    }

    pub fn whole(&self) -> Chunk<'_> {
        Chunk { text: &self.text, first_line: 1 }
    }

    /// The text between the split markers, and a warning for each line that looks like a mistyped marker.
    pub fn split(&self, marker: &str) -> (Vec<Chunk<'_>>, Vec<Message>) {
        let marker = Some(marker.trim()).filter(|it| !it.is_empty()).unwrap_or(SPLIT_MARKER);
        // A near miss has up to two more or fewer of the marker's last character, which the marker repeats.
        let last = marker.chars().next_back().unwrap_or_default();
        let stem = marker.trim_end_matches(last);
        let repeats = marker[stem.len()..].chars().count();
        let (mut chunks, mut warnings) = (Vec::new(), Vec::new());
        let mut push = |range: Range<usize>, first_line| chunks.push(Chunk { text: &self.text[range], first_line });
        let (mut start, mut first_line, mut offset) = (0, 1, 0);
        for (line, number) in self.text.split_inclusive('\n').zip(1..=u32::MAX) {
            let rest = line.trim().strip_prefix(stem).filter(|rest| repeats > 2 && rest.chars().all(|c| c == last));
            if let Some(after) = line.trim_start().strip_prefix(marker).filter(|after| !after.starts_with(last)) {
                push(start..offset, first_line);
                // A marker that is a comment stays, with the rest of its line.
                let skipped = if marker.starts_with("//") { 0 } else { line.len() - after.len() };
                (start, first_line) = (offset + skipped, number);
            } else if rest.is_some_and(|rest| rest.chars().count().abs_diff(repeats) <= 2) {
                let place = Place::new(&self.name, number, 1);
                warnings.push(Message::new(Severity::Warning, place, "near miss with file split marker"));
            }
            offset += line.len();
        }
        push(start..offset, first_line);
        (chunks, warnings)
    }
}

/// The system's words for `error`, without its number.
pub(super) fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_owned()
}
