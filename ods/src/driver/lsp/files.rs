//! Maps between the pipeline's files and spans and the editor's URIs and positions.
//!
//! A [`Sources`] holds a file without its byte-order mark and with `\n` for line ends. That leaves lines and columns as
//! they are, but for a mark that the editor counts as a part of the first line. Columns count UTF-16 units.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use gen_lsp_types::{Location, Position, Range, Uri};
use serde::{Deserialize, Serialize};

use super::workspace::{Reading, Workspace};
use crate::base::source::{FileId, SourceFile, Sources, Span, identity};
use crate::read::prelude;

/// A file that is open in the editor.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Document {
    pub(super) uri: Uri,
    pub(super) version: i32,
    pub(super) text: String,
}

/// A place that means the same in every spec: a file and an offset in its text.
pub(super) type Place = (PathBuf, usize);

/// Where the prelude is written for editors to open. Each version of it has a folder of its own.
pub(super) static PRELUDE_DIR: LazyLock<PathBuf> = LazyLock::new(|| {
    let variable = |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let cache = variable("XDG_CACHE_HOME").or_else(|| variable("LOCALAPPDATA"));
    let cache = cache.or_else(|| Some(variable("HOME")?.join(".cache"))).unwrap_or_else(std::env::temp_dir);
    let mut hasher = DefaultHasher::new();
    prelude::FILES.iter().for_each(|file| (file.name, file.text).hash(&mut hasher));
    identity(&cache).join("opsmith").join(format!("prelude-{:016x}", hasher.finish()))
});

/// The files of one compiled spec.
pub(super) struct Files<'a> {
    pub(super) workspace: &'a Workspace,
    pub(super) sources: &'a Sources,
    /// The path of each file. Only the aliases of used files have none.
    paths: Vec<(FileId, PathBuf)>,
}

impl<'a> Files<'a> {
    pub(super) fn new(workspace: &'a Workspace, reading: &Reading, sources: &'a Sources) -> Files<'a> {
        let paths = sources.files().filter_map(|file| Some((file.id(), reading.path(file)?))).collect();
        Files { workspace, sources, paths }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (&'a SourceFile, &Path)> {
        self.paths.iter().map(|(id, path)| (self.sources.file(*id), path.as_path()))
    }

    pub(super) fn path(&self, file: FileId) -> Option<&Path> {
        Some(&self.paths[self.paths.binary_search_by_key(&file, |it| it.0).ok()?].1)
    }

    /// The file at `path`. If it was included under several spellings, this is the one that was read first.
    pub(super) fn at(&self, path: &Path) -> Option<&'a SourceFile> {
        self.all().find(|it| it.1 == path).map(|it| it.0)
    }

    pub(super) fn place(&self, span: Span) -> Option<Place> {
        let file = self.sources.file_of(span)?;
        Some((self.path(file.id())?.to_owned(), file.range(span).start))
    }

    /// The empty span at a position, which is moved back to the end of its line or file if it is past that.
    pub(super) fn cursor(&self, path: &Path, position: Position) -> Option<Span> {
        let file = self.at(path)?;
        let mut lines = file.text().split_inclusive('\n');
        let start: usize = lines.by_ref().take(position.line as usize).map(str::len).sum();
        let mut units = if position.line == 0 { self.mark(file) } else { 0 };
        let before = lines.next().unwrap_or("").chars().take_while(|&c| {
            units += c.len_utf16() as u32;
            c != '\n' && units <= position.character
        });
        let offset = start + before.map(char::len_utf8).sum::<usize>();
        Some(file.span().slice(offset..offset))
    }

    pub(super) fn range(&self, span: Span) -> Range {
        Range { start: self.position(span), end: self.position(span.slice(span.len()..span.len())) }
    }

    fn position(&self, span: Span) -> Position {
        let Some((file, location)) = self.sources.file_of(span).zip(self.sources.location(span)) else {
            return Position::default();
        };
        let before = file.text()[..file.range(span).start].rsplit('\n').next().unwrap_or("");
        let mark = if location.line == 1 { self.mark(file) } else { 0 };
        Position { line: location.line as u32 - 1, character: mark + before.encode_utf16().count() as u32 }
    }

    /// The width of the byte-order mark in the editor's text. Most editors drop it when they open a file.
    fn mark(&self, file: &SourceFile) -> u32 {
        let document = self.path(file.id()).and_then(|path| self.workspace.documents.get(path));
        document.is_some_and(|it| it.text.starts_with('\u{feff}')).into()
    }

    /// A place that the editor can open. For one in the prelude, this writes that file.
    pub(super) fn location(&self, span: Span) -> Option<Location> {
        let file = self.sources.file_of(span)?;
        let path = self.path(file.id())?;
        if path.starts_with(&*PRELUDE_DIR) {
            write_copy(path, file.text()).ok()?;
        }
        Some(Location { uri: self.workspace.uri(path), range: self.range(span) })
    }
}

/// Writes a read-only file in one step, since other workers may be writing or reading it.
fn write_copy(path: &Path, text: &str) -> std::io::Result<()> {
    if std::fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    let copy = tempfile::NamedTempFile::new_in(folder)?;
    std::fs::write(&copy, text)?;
    let mut permissions = copy.as_file().metadata()?.permissions();
    permissions.set_readonly(true);
    copy.persist(path)?.set_permissions(permissions)
}

/// The [`identity`] of the file that a URI names. Any other URI, as of a text that was never saved, stands for itself.
pub(super) fn path_of(uri: &str) -> PathBuf {
    let Some(rest) = uri.strip_prefix("file:") else { return PathBuf::from(uri) };
    let rest =
        rest.strip_prefix("//localhost").or(rest.strip_prefix("//").filter(|it| it.starts_with('/'))).unwrap_or(rest);
    let mut pieces = rest.split('%');
    let mut bytes = pieces.next().unwrap_or("").as_bytes().to_vec();
    for piece in pieces {
        match piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].iter().chain(&piece.as_bytes()[2..])),
            None => bytes.extend(b"%".iter().chain(piece.as_bytes())),
        }
    }
    let path = String::from_utf8_lossy(&bytes);
    let has_drive = cfg!(windows) && path.get(2..3) == Some(":");
    identity(Path::new(&path[usize::from(has_drive)..]))
}

pub(super) fn uri_of(path: &Path) -> Uri {
    let mut path = path.to_string_lossy().into_owned();
    if cfg!(windows) {
        path = format!("/{}", path.trim_start_matches(r"\\?\").replace('\\', "/"));
    }
    Uri(path.bytes().fold("file://".to_owned(), |mut uri, byte| {
        match byte.is_ascii_alphanumeric() || b"/-._~:".contains(&byte) {
            true => uri.push(byte.into()),
            false => uri += &format!("%{byte:02X}"),
        }
        uri
    }))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_path_survives_its_uri() {
        let path = Path::new("/no such/größe #1/100%.td");
        assert_eq!(uri_of(path).0, "file:///no%20such/gr%C3%B6%C3%9Fe%20%231/100%25.td");
        assert_eq!(path_of(&uri_of(path).0), path);
        for uri in ["file:/no/ö%.td", "file:///no/%c3%b6%.td", "file://localhost/no/ö%25.td"] {
            assert_eq!(path_of(uri), Path::new("/no/ö%.td"));
        }
    }
}
