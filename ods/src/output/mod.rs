//! The file that `-o` names, for `opsmith-tblgen` and the runtime's `opt`. Nothing here knows what is written.
//!
//! The crates that replace a file atomically, such as `atomic-write-file` and `atomicwrites`, rename over whatever the
//! path names, which destroys a device or a symbolic link. `fs::write` keeps those, but truncates the file before it
//! knows that the write will succeed, and that file may be the input. So this finds the real target, and `tempfile`
//! replaces it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Lets `write` fill a new file, which takes the place of the one at `path` in one step if `write` returns true.
///
/// Links are followed and permissions are kept. A device, a pipe or an open descriptor is written to directly, since
/// renaming a file over `/dev/null` would destroy it.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<bool>) -> io::Result<()> {
    // Opening fails for a cycle of links, and for a read-only file, which renaming alone would replace.
    let old = match File::options().append(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        opened => Some(opened?),
    };
    let metadata = old.as_ref().map(File::metadata).transpose()?;
    let links = std::iter::successors(Some(path.to_owned()), |it| Some(it.parent()?.join(fs::read_link(it).ok()?)));
    let is_descriptor = links.clone().any(|it| it.starts_with("/dev/fd") || it.starts_with("/proc"));
    if let Some(mut stream) = old.filter(|_| is_descriptor || metadata.as_ref().is_some_and(|it| !it.is_file())) {
        return write(&mut stream).map(drop);
    }
    let target = std::path::absolute(links.last().unwrap_or_default())?;
    // Unlike `tempfile`'s own way of opening it, this gives a new file the usual permissions.
    let mut file = tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), |it| File::create_new(it))?;
    if let Some(metadata) = metadata {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    if write(file.as_file_mut())? {
        file.persist(target)?;
    }
    Ok(())
}
