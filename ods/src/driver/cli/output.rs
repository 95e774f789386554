//! Writes the result of an action.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

pub(super) type Output<'a> = BufWriter<&'a mut dyn Write>;

/// Writes to a file, or without one to standard output. The error is a whole message.
pub(super) fn write(path: Option<&Path>, contents: impl FnOnce(&mut Output) -> io::Result<()>) -> Result<(), String> {
    match path {
        Some(path) => replace(path, contents).map_err(|error| format!("cannot write `{}`: {error}", path.display())),
        None => match fill(&mut io::stdout().lock(), contents) {
            // A reader such as `head` may leave when it has seen enough.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(format!("cannot write the output: {error}")),
            _ => Ok(()),
        },
    }
}

fn fill(stream: &mut dyn Write, contents: impl FnOnce(&mut Output) -> io::Result<()>) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, stream);
    contents(&mut output)?;
    output.flush()
}

/// Replaces the file in one step, so that it is never seen half written. A link is followed, and permissions are kept.
fn replace(path: &Path, contents: impl FnOnce(&mut Output) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fill(&mut File::create(path)?, contents);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Unlike the default, this gives a new file the usual permissions.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    fill(file.as_file_mut(), contents)?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.persist(target).map(drop).map_err(|error| error.error)
}
