//! What `dialect!` asks of this crate. It is a contract between crates of one version, not a public API.

use std::path::{Component, Path, PathBuf};

pub use crate::emit::rust::use_alias;

pub use crate::base::diagnostic::Level as LintLevel;
use crate::base::diagnostic::{Code, Diagnostics, Style};
use crate::base::source::{Origin, Sources};
pub use crate::driver::call::Arguments;
use crate::driver::pipeline;
use crate::emit;
pub use crate::emit::rust::SpecFile;
use crate::emit::rust::Target;
use crate::lower::Outcome;
use crate::tablegen::MemoryFile;

/// A spec to expand, and the options of the call.
#[derive(Debug)]
pub struct Request<'a> {
    /// The name of the package that is being compiled.
    pub package: String,
    /// The folder of its manifest, to which the paths below are relative.
    pub package_dir: PathBuf,
    /// The spec's root file.
    pub path: PathBuf,
    /// Where includes are sought, after the folder of the including file.
    pub include_dirs: Vec<PathBuf>,
    /// How many modules `uses` lists.
    pub direct_uses: usize,
    /// Their specs, and those that they use in turn.
    pub used: &'a [UsedSpec],
    /// Whether the spec is written for C++.
    pub foreign: bool,
    /// The hooks of such a spec that are written in Rust.
    pub ported: Vec<String>,
    /// Whether to generate the items of the prelude's files too.
    pub prelude: bool,
    /// What becomes of the warnings with these names or codes.
    pub lints: Vec<(String, LintLevel)>,
}

/// A spec whose items were generated in another module.
#[derive(Debug)]
pub struct UsedSpec {
    /// The way to that module, as positions in successive `uses` lists.
    pub route: Vec<usize>,
    /// The files that it consists of.
    pub files: Vec<SpecFile>,
}

/// What a spec expands to.
#[derive(Debug, Default)]
pub struct Expansion {
    /// The items, which expect `__rt` and the alias of each used spec to be imported.
    pub code: String,
    /// The text of each error, without the leading word.
    pub errors: Vec<String>,
    /// The text of each warning.
    pub warnings: Vec<String>,
    /// The files on which the expansion depends.
    pub paths_read: Vec<PathBuf>,
    /// The spec's own files, for the specs that use it.
    pub files: Vec<SpecFile>,
}

/// Checks a spec and generates its items.
pub fn expand(request: &Request) -> Expansion {
    let mut expansion = Expansion::default();
    let (mut sources, mut diagnostics) = (Sources::new(), Diagnostics::new());
    for (name, level) in &request.lints {
        match Code::find(name).filter(|code| code.lint_name().is_some()) {
            Some(code) => diagnostics.set_level(code, *level),
            None => expansion.errors.push(format!("there is no warning named `{name}`")),
        }
    }
    let routes: Vec<&[usize]> = request.used.iter().map(|spec| spec.route.as_slice()).collect();
    // Cargo runs rustc in the workspace's root, and messages name files from there, as rustc's own do.
    let here = std::env::current_dir().unwrap_or_default();
    let package_dir = request.package_dir.strip_prefix(&here).unwrap_or(&request.package_dir);
    let exported = |sources: &Sources| -> Vec<SpecFile> {
        own_files((&request.package, package_dir), request.used, sources).map(|(_, file)| file).collect()
    };
    let mut generate = |outcome: Outcome, sources: &Sources, diagnostics: &mut Diagnostics| {
        if let Outcome::Checked(checked) = outcome {
            emit::docs::porting::warn_of_unenforced(checked, diagnostics);
        }
        // The files are kept for specs that are loaded later. Those have the prelude already, and cannot use foreign
        // files.
        let files = if request.prelude || request.foreign { Vec::new() } else { exported(sources) };
        let target = Target::Macro { routes: &routes, direct_uses: request.direct_uses, files: &files };
        expansion.code = emit::rust::items(outcome, sources, target);
    };

    let path = package_dir.join(request.path.strip_prefix(&request.package_dir).unwrap_or(&request.path));
    match sources.read(&path) {
        Ok(root) => {
            let aliases = aliases(request.used);
            let used_files = memory_files(request.used, &aliases);
            let options = pipeline::Options {
                include_dirs: request.include_dirs.iter().map(|dir| package_dir.join(dir)).collect(),
                used_files: &used_files,
                owns_prelude: request.prelude,
                foreign: request.foreign,
                ported: request.ported.clone(),
                ..Default::default()
            };
            pipeline::compile(&mut sources, root, &options, &mut diagnostics, generate);
        }
        Err(error) => {
            generate(Outcome::Refused(None), &sources, &mut diagnostics);
            expansion.errors.push(format!("cannot read `{}`: {error}", path.display()));
        }
    }

    for diagnostic in diagnostics.iter() {
        let text = diagnostic.render(&sources, Style::Plain);
        match text.strip_prefix("error").filter(|_| diagnostic.is_error()) {
            Some(rest) => expansion.errors.push(rest.replacen("]:", "]", 1)),
            None => expansion.warnings.push(text.trim_start_matches("warning").replacen("]:", "]", 1)),
        }
    }
    expansion.paths_read = sources.disk_paths().map(|path| here.join(path)).collect();
    expansion.files = exported(&sources);
    expansion
}

/// The files on disk that are not those of `used`, each with its path.
pub(crate) fn own_files<'a>(
    (package, package_dir): (&'a str, &'a Path),
    used: &'a [UsedSpec],
    sources: &'a Sources,
) -> impl Iterator<Item = (&'a Path, SpecFile)> {
    let is_used = |text: &str| used.iter().flat_map(|spec| &spec.files).any(|used| used.text == text);
    sources.files().filter(move |file| !is_used(file.text())).filter_map(move |file| {
        let Origin::Disk(path) = file.origin() else { return None };
        let name = exported_name(package, path.strip_prefix(package_dir).unwrap_or(path));
        Some((path.as_path(), SpecFile { name, text: file.text().to_owned() }))
    })
}

/// The name under which other specs include the file at `path` in `package`.
fn exported_name(package: &str, path: &Path) -> String {
    let mut parts = vec![package.into()];
    for component in path.components() {
        match component {
            Component::Normal(part) => parts.push(part.to_string_lossy()),
            Component::ParentDir if parts.len() > 1 => drop(parts.pop()),
            _ => {}
        }
    }
    parts.join("/")
}

/// The files of `used` and their `aliases`, each with the index of its spec.
pub(crate) fn memory_files<'a>(used: &'a [UsedSpec], aliases: &'a [(usize, SpecFile)]) -> Vec<(usize, MemoryFile<'a>)> {
    let files = used.iter().enumerate().flat_map(|(spec, it)| it.files.iter().map(move |file| (spec, file)));
    let files = files.chain(aliases.iter().map(|(spec, file)| (*spec, file)));
    files.map(|(spec, file)| (spec, MemoryFile { name: &file.name, text: &file.text })).collect()
}

/// Files that let a used file be included by any tail of its name that no other has, such as `linalg/ops.td`.
pub(crate) fn aliases(used: &[UsedSpec]) -> Vec<(usize, SpecFile)> {
    let files = || used.iter().enumerate().flat_map(|(spec, it)| it.files.iter().map(move |file| (spec, &file.name)));
    let mut aliases = Vec::new();
    for (spec, name) in files() {
        for (slash, _) in name.match_indices('/') {
            if files().all(|(_, other)| other == name || !other.ends_with(&name[slash..])) {
                let text = format!("include \"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""));
                aliases.push((spec, SpecFile { name: name[slash + 1..].to_owned(), text }));
            }
        }
    }
    aliases
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_used_file_goes_by_each_tail_that_is_its_alone() {
        let spec = |path: &str| {
            let file = SpecFile { name: exported_name("pkg", Path::new(path)), text: String::new() };
            UsedSpec { route: Vec::new(), files: vec![file] }
        };
        let aliases = aliases(&[spec("src/a/ops.td"), spec("./src/a/../b/ops.td")]);
        let names: Vec<_> = aliases.iter().map(|(spec, file)| (*spec, file.name.as_str())).collect();
        assert_eq!(names, [(0, "src/a/ops.td"), (0, "a/ops.td"), (1, "src/b/ops.td"), (1, "b/ops.td")]);
        assert_eq!(aliases[3].1.text, "include \"pkg/src/b/ops.td\"");
    }
}
