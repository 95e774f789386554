//! The text of spec files, and places in it.

use std::fmt;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::base::limits;

/// A stretch of one file. Positions count through all files of a [`Sources`], so a span also identifies its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// No place: for an error about a file that could not be read.
    pub(crate) const NONE: Span = Span { start: 0, end: 0 };

    pub(crate) fn new(start: u32, end: u32) -> Span {
        Span { start, end }
    }

    pub(crate) fn start(self) -> u32 {
        self.start
    }

    pub(crate) fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    /// The part of this span at the given byte offsets, cut to fit.
    pub(crate) fn slice(self, range: Range<usize>) -> Span {
        let start = range.start.min(self.len());
        let end = range.end.clamp(start, self.len());
        Span { start: self.start + start as u32, end: self.start + end as u32 }
    }

    /// From the start of this span to the end of `last`.
    pub(crate) fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end.max(self.end) }
    }

    pub(crate) fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

/// Where the text of a file came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Disk(PathBuf),
    /// The in-memory file with this index: part of the prelude, or a spec of a used crate.
    Memory(usize),
    /// A root file that the caller gave as text.
    Text,
}

/// Identifies a file of a [`Sources`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FileId(u32);

/// One file, without its byte-order mark and with `\n` for line ends.
#[derive(Debug)]
pub(crate) struct SourceFile {
    id: FileId,
    name: String,
    origin: Origin,
    text: String,
    start: u32,
    /// The offset at which each line starts. It is computed on first use.
    lines: OnceLock<Vec<usize>>,
}

impl SourceFile {
    pub(crate) fn id(&self) -> FileId {
        self.id
    }

    /// The name that messages show: the path of a file on disk, or the include path of one in memory.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.origin
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn span(&self) -> Span {
        Span { start: self.start, end: self.start + self.text.len() as u32 }
    }

    /// The offsets of `span` in [`Self::text`], cut to fit and widened to whole characters.
    pub(crate) fn range(&self, span: Span) -> Range<usize> {
        let offset = |position: u32| position.saturating_sub(self.start) as usize;
        self.text.floor_char_boundary(offset(span.start))..self.text.ceil_char_boundary(offset(span.end))
    }
}

/// A place as people name it. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location<'a> {
    pub(crate) file: &'a str,
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// Every file that one spec consists of.
#[derive(Debug, Default)]
pub(crate) struct Sources {
    files: Vec<SourceFile>,
    /// The texts that an editor holds in place of those on disk, by [`identity`].
    #[cfg(feature = "lsp")]
    unsaved: std::sync::Arc<std::collections::HashMap<PathBuf, String>>,
}

/// The one path that stands for all spellings of `path`, whether or not the file was ever saved.
#[cfg(feature = "lsp")]
pub(crate) fn identity(path: &Path) -> PathBuf {
    let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.to_owned())
}

impl Sources {
    pub(crate) fn new() -> Sources {
        Sources::default()
    }

    #[cfg(feature = "lsp")]
    pub(crate) fn with_unsaved(unsaved: std::sync::Arc<std::collections::HashMap<PathBuf, String>>) -> Sources {
        Sources { files: Vec::new(), unsaved }
    }

    /// Adds a root file that is not on disk.
    pub(crate) fn add_text(&mut self, name: &str, text: &str) -> FileId {
        self.add(name.to_owned(), Origin::Text, text)
    }

    pub(crate) fn add(&mut self, name: String, origin: Origin, text: &str) -> FileId {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() };
        // The gap keeps the end of one file apart from the start of the next, and both from `Span::NONE`.
        let start = self.files.last().map_or(0, |file| file.span().end) + 1;
        let id = FileId(self.files.len() as u32);
        self.files.push(SourceFile { id, name, origin, text, start, lines: OnceLock::new() });
        id
    }

    /// Reads a file from disk, or finds it if it was read under this path before.
    pub(crate) fn read(&mut self, path: &Path) -> io::Result<FileId> {
        if let Some(file) = self.files.iter().find(|file| matches!(&file.origin, Origin::Disk(known) if known == path))
        {
            return Ok(file.id);
        }
        #[cfg(feature = "lsp")]
        if !self.unsaved.is_empty()
            && let Some(text) = self.unsaved.clone().get(&identity(path))
        {
            return self.read_from(path.display().to_string(), Origin::Disk(path.to_owned()), text.as_bytes());
        }
        let file = std::fs::File::open(path)?;
        self.read_from(path.display().to_string(), Origin::Disk(path.to_owned()), file)
    }

    /// Reads a file from a stream, such as standard input.
    pub(crate) fn read_from(&mut self, name: String, origin: Origin, stream: impl Read) -> io::Result<FileId> {
        let room = limits::SOURCE_BYTES.saturating_sub(self.files.last().map_or(0, |file| file.span().end as usize));
        let mut bytes = Vec::new();
        stream.take(room as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > room {
            return Err(io::Error::other(format!(
                "a spec and its includes are limited to {} MiB",
                limits::SOURCE_BYTES >> 20
            )));
        }
        let text = std::str::from_utf8(&bytes).map_err(|error| {
            let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
            let (byte, line) = (bytes[error.valid_up_to()], before.matches('\n').count() + 1);
            let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
            io::Error::other(format!(
                "byte 0x{byte:02X} at line {line}, column {column} is not UTF-8; save it as UTF-8"
            ))
        })?;
        Ok(self.add(name, origin, text))
    }

    pub(crate) fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id.0 as usize]
    }

    /// The files in the order in which they were first read.
    pub(crate) fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter()
    }

    /// The paths of the files that were read from disk.
    pub(crate) fn disk_paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().filter_map(|file| match &file.origin {
            Origin::Disk(path) => Some(path.as_path()),
            Origin::Memory(_) | Origin::Text => None,
        })
    }

    /// The file that holds `span`; none for [`Span::NONE`].
    pub(crate) fn file_of(&self, span: Span) -> Option<&SourceFile> {
        self.files.get(self.files.partition_point(|file| file.start <= span.start).checked_sub(1)?)
    }

    /// Whether `span` is in a file that the author can edit, rather than in an in-memory one.
    pub(crate) fn is_authored(&self, span: Span) -> bool {
        self.file_of(span).is_some_and(|file| !matches!(file.origin, Origin::Memory(_)))
    }

    /// The first of `spans` that the author wrote, or else the first of all.
    pub(crate) fn first_authored(&self, spans: impl IntoIterator<Item = Span>) -> Span {
        let mut spans = spans.into_iter().peekable();
        let first = spans.peek().copied().unwrap_or(Span::NONE);
        spans.find(|&span| self.is_authored(span)).unwrap_or(first)
    }

    pub(crate) fn text(&self, span: Span) -> &str {
        self.file_of(span).map_or("", |file| &file.text[file.range(span)])
    }

    /// Where `span` starts.
    pub(crate) fn location(&self, span: Span) -> Option<Location<'_>> {
        let file = self.file_of(span)?;
        let offset = file.range(span).start;
        let lines = file
            .lines
            .get_or_init(|| std::iter::once(0).chain(file.text.match_indices('\n').map(|(at, _)| at + 1)).collect());
        let line = lines.partition_point(|&start| start <= offset);
        Some(Location { file: &file.name, line, column: file.text[lines[line - 1]..offset].chars().count() + 1 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(bytes: &[u8]) -> String {
        Sources::new().read_from("a.td".into(), Origin::Text, bytes).unwrap_err().to_string()
    }

    #[test]
    fn places_ignore_how_a_file_was_saved() {
        let mut sources = Sources::new();
        sources.add_text("first.td", "def A;");
        let file = sources.add_text("second.td", "\u{feff}// ö\r\n\tö x");
        let span = sources.file(file).span().slice(10..11);
        assert_eq!(sources.text(span), "x");
        assert_eq!(sources.location(span).unwrap().to_string(), "second.td:2:4");
        assert_eq!(sources.location(Span::NONE), None);
    }

    #[test]
    fn other_encodings_are_refused_at_a_place() {
        assert_eq!(refusal(b"\xFF\xFEd\0e\0"), "byte 0xFF at line 1, column 1 is not UTF-8; save it as UTF-8");
        assert_eq!(refusal(b"\n// Gr\xF6\xDFe"), "byte 0xF6 at line 2, column 6 is not UTF-8; save it as UTF-8");
    }
}
