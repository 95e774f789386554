//! What a spec takes for granted because a C++ compiler would see it: the files around it that it does not include.

mod companions;
mod declarations;
mod spelling;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

pub(crate) use companions::with_companions;
use declarations::Declarations;

use crate::base::limits;
use crate::base::source::{FileId, Origin, Sources};
use crate::model::Nearby;
use crate::tablegen::{Record, Records};

/// The libraries whose meaning is built in, so that their headers need no reading.
const CORE_HEADERS: [&str; 4] = ["llvm/", "mlir/IR/", "mlir/Interfaces/", "mlir/Support/"];

impl Nearby {
    /// Reads the C++ in the folders of the spec and of its dialects, and the headers that that includes.
    pub(crate) fn read(records: &Records, sources: &mut Sources, root: FileId, include_dirs: &[PathBuf]) -> Nearby {
        let mut folders = folders(records, sources, root);
        folders.extend(folders.iter().flat_map(|it| source_folders(it)).collect::<Vec<_>>());
        let mut paths: Vec<PathBuf> = folders.iter().flat_map(|it| files_in(it, &["h", "hpp", "cpp", "cc"])).collect();
        let (mut seen, beside): (HashSet<PathBuf>, _) = (paths.iter().cloned().collect(), paths.len());
        let (mut found, mut room) = (Declarations::default(), limits::CPP_BYTES);
        for position in 0.. {
            let Some(path) = paths.get(position).cloned() else { break };
            let Some(code) = text_of(&path).filter(|code| code.len() <= room) else { continue };
            room -= code.len();
            if position < beside {
                let found = |name| include_dirs.iter().find_map(|dir| dir.join(name).canonicalize().ok());
                paths.extend(included_headers(&code).filter_map(found).filter(|it| seen.insert(it.clone())));
            }
            if found.read(&code, &path) {
                sources.depend_on(path);
            }
        }
        let classes = spelling::undeclared(&found.classes, records);
        Nearby { classes, functions: found.functions, attached: found.attached }
    }
}

/// The dialects that a spec declares or includes, other than the builtin one.
fn dialects(records: &Records) -> impl Iterator<Item = Record<'_>> {
    records.defs_of("Dialect").filter(|it| it.string("name") != Some("builtin"))
}

/// The folder of the root file, and those in which dialects are declared.
fn folders(records: &Records, sources: &Sources, root: FileId) -> BTreeSet<PathBuf> {
    let files = dialects(records).filter_map(|it| sources.file_of(it.span())).chain([sources.file(root)]);
    let paths =
        files.filter_map(|file| if let Origin::Disk(path) = file.origin() { path.canonicalize().ok() } else { None });
    paths.filter_map(|path| Some(path.parent()?.to_owned())).collect()
}

/// Where a project that is laid out like LLVM keeps the sources for `include/NAME/PATH`: in `lib/PATH` or `lib/NAME/PATH`.
fn source_folders(headers: &Path) -> Vec<PathBuf> {
    let Some(include) = headers.ancestors().find(|it| it.ends_with("include")) else { return Vec::new() };
    let (lib, below) = (include.with_file_name("lib"), headers.strip_prefix(include).unwrap_or(headers));
    let unnamed: PathBuf = below.components().skip(1).collect();
    [lib.join(below), lib.join(unnamed)].into_iter().filter(|it| *it != lib && it.is_dir()).collect()
}

/// Sorted, so that nothing depends on the order of the file system.
fn files_in(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> =
        paths.filter(|path| extensions.iter().any(|&it| path.extension().is_some_and(|own| own == it))).collect();
    paths.sort();
    paths
}

/// A file that cannot be read is as good as absent: the spec does not ask for it.
fn text_of(path: &Path) -> Option<String> {
    path.metadata().ok().filter(|it| it.is_file() && it.len() <= limits::CPP_BYTES as u64)?;
    std::fs::read(path).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

fn included_headers(code: &str) -> impl Iterator<Item = &str> {
    let names = code.lines().filter_map(|line| line.strip_prefix("#include \"")?.split('"').next());
    names.filter(|name| !name.ends_with(".inc") && !CORE_HEADERS.iter().any(|core| name.starts_with(core)))
}
