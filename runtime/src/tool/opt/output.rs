//! The file named by `-o`, which changes only when the whole run has succeeded.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

pub(super) enum OutputFile {
    /// A file beside `target` that takes its place on success, and is deleted otherwise.
    Replacement { file: NamedTempFile, target: PathBuf },
    /// A device, a pipe or an open descriptor, which cannot be replaced.
    Stream(File),
}

impl OutputFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        let existing = match fs::metadata(path) {
            Ok(metadata) => Some(metadata),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        // Renaming would ignore the file's own write permission, so try that first.
        let opened = existing.as_ref().map(|_| OpenOptions::new().append(true).open(path)).transpose()?;
        let target = follow_links(path)?;
        if let Some(file) = opened.filter(|_| is_descriptor(&target) || existing.as_ref().is_some_and(|m| !m.is_file()))
        {
            return Ok(Self::Stream(file));
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Opened as any new file is, so that it gets the usual permissions.
        let file = tempfile::Builder::new().prefix(".opsmith").make_in(folder, |path| File::create_new(path))?;
        if let Some(metadata) = existing {
            file.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Self::Replacement { file, target })
    }

    pub fn file(&mut self) -> &mut File {
        match self {
            Self::Replacement { file, .. } => file.as_file_mut(),
            Self::Stream(file) => file,
        }
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Replacement { file, target } => file.persist(target).map(drop).map_err(|failure| failure.error),
            Self::Stream(_) => Ok(()),
        }
    }
}

/// Whether `path` names a file that is already open, as `/dev/stdout` does once its link is followed.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}

/// The path that the links at `path` lead to, which need not exist.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if is_descriptor(&path) || !path.is_symlink() {
            break;
        }
        let link = fs::read_link(&path)?;
        path.pop();
        path.push(link);
    }
    Ok(path)
}
