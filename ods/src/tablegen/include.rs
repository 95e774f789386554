//! Finds the file that an `include` names.

use std::path::{Path, PathBuf};

use super::Options;
use crate::base::diagnostic::{Code, Diagnostic, closest};
use crate::base::source::{FileId, Origin, Sources, Span};
use crate::order;

/// Seeks `name` beside the file `from`, then in the include folders, then among the in-memory files.
pub(super) fn find(
    sources: &mut Sources,
    options: &Options,
    from: FileId,
    name: &str,
    span: Span,
) -> Result<FileId, Diagnostic> {
    let from = sources.file(from);
    let mut folders: Vec<PathBuf> = options.include_dirs.to_vec();
    match from.origin() {
        Origin::Disk(path) => folders.insert(0, path.parent().unwrap_or(Path::new("")).to_owned()),
        Origin::Memory(_) => {
            let beside = normalise(&format!("{}/../{name}", from.name()));
            if let Some(file) = in_memory(sources, options, &beside) {
                return Ok(file);
            }
        }
        Origin::Text => {}
    }
    let absolute = Path::new(name).is_absolute().then(|| PathBuf::from(name));
    if let Some(path) = folders.iter().map(|folder| folder.join(name)).chain(absolute).find(|path| path.is_file()) {
        return sources.read(&path).map_err(|error| {
            Diagnostic::new(Code::UnreadableFile, span, format!("cannot read `{}`: {error}", path.display()))
        });
    }
    in_memory(sources, options, &normalise(name)).ok_or_else(|| not_found(options, &folders, name, span))
}

fn in_memory(sources: &mut Sources, options: &Options, name: &str) -> Option<FileId> {
    let index = options.memory_files.iter().position(|file| file.name == name)?;
    let origin = Origin::Memory(index);
    let known = sources.files().find(|file| *file.origin() == origin).map(|file| file.id());
    Some(known.unwrap_or_else(|| sources.add(name.to_owned(), origin, options.memory_files[index].text)))
}

/// The path without `.` and, where it can be, without `..`.
fn normalise(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

fn not_found(options: &Options, folders: &[PathBuf], name: &str, span: Span) -> Diagnostic {
    let prefix = &name[..name.rfind('/').map_or(0, |at| at + 1)];
    let mut neighbours: Vec<String> = folders
        .iter()
        .filter_map(|folder| folder.join(prefix).join(".").read_dir().ok())
        .flat_map(|entries| entries.flatten())
        .map(|entry| format!("{prefix}{}", entry.file_name().to_string_lossy()))
        .filter(|neighbour| neighbour.ends_with(".td"))
        .collect();
    order::sort(&mut neighbours);
    let candidates = neighbours.iter().map(String::as_str).chain(options.memory_files.iter().map(|file| file.name));
    let error = Diagnostic::new(Code::UnreadableFile, span, format!("cannot find the included file `{name}`"))
        .note("it was sought beside this file, in the include folders and among the built-in files");
    if let Some(root) = folder_above(folders, name) {
        return error.help(format!("add `-I {}`, or that folder to `include` of `dialect!`", root.display()));
    }
    match name.split_once('/') {
        Some((top, _)) if !matches!(top, "" | "." | "..") && closest(name, candidates.clone()).is_none() => {
            let place = if top == "mlir" {
                ", which is `include` where LLVM is installed or `mlir/include` in its source"
            } else {
                ""
            };
            error.help(format!("add `-I` with the folder that holds `{prefix}`{place}"))
        }
        _ => error.suggest(name, candidates),
    }
}

/// The nearest folder above one of `folders` in which `name` would be found.
fn folder_above(folders: &[PathBuf], name: &str) -> Option<PathBuf> {
    folders.iter().filter_map(|folder| folder.join(".").canonicalize().ok()).find_map(|folder| {
        let mut roots = folder.ancestors().flat_map(|above| [above.to_owned(), above.join("include")]);
        roots.find(|root| root.join(name).is_file())
    })
}
