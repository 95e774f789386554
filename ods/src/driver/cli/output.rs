//! Writes the result of an action.

use std::io::{self, BufWriter, Write};
use std::path::Path;

pub(super) type Output<'a> = BufWriter<&'a mut dyn Write>;

/// Writes to a file, or without one to standard output. The error is a whole message.
pub(super) fn write(path: Option<&Path>, contents: impl FnOnce(&mut Output) -> io::Result<()>) -> Result<(), String> {
    match path {
        Some(path) => crate::output::replace(path, |file| fill(file, contents).map(|()| true))
            .map_err(|error| format!("cannot write `{}`: {error}", path.display())),
        None => match fill(&mut io::stdout().lock(), contents) {
            // A reader such as `head` may leave when it has seen enough.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(format!("cannot write the output: {error}")),
            _ => Ok(()),
        },
    }
}

/// As [`write`], but leaves alone a file that has these contents already, so that what depends on it is not rebuilt.
pub(super) fn write_if_changed(
    path: &Path,
    contents: impl FnOnce(&mut Output) -> io::Result<()>,
) -> Result<(), String> {
    let mut bytes = Vec::new();
    fill(&mut bytes, contents).map_err(|error| format!("cannot write `{}`: {error}", path.display()))?;
    // Reading a pipe or a terminal would wait for input.
    if path.is_file() && std::fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    write(Some(path), |out| out.write_all(&bytes))
}

fn fill(stream: &mut dyn Write, contents: impl FnOnce(&mut Output) -> io::Result<()>) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, stream);
    contents(&mut output)?;
    output.flush()
}
