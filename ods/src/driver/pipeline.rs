//! The one front end of the macro, the binary and the tests: parse, evaluate, model, check, emit.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::Diagnostics;
use crate::base::source::{FileId, Origin, SourceFile, Sources};
use crate::base::stack::on_large_stack;
use crate::lower::{Checked, Outcome, lower};
use crate::model::{Foreign, Input};
use crate::read::prelude;
use crate::tablegen::{self, MemoryFile, Records};
use crate::{check, emit, foreign, read};

/// What a spec is compiled with.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options<'a> {
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) defines: Vec<String>,
    /// The files of used specs, each with the index that [`Input::Used`] gives for it.
    pub(crate) used_files: &'a [(usize, MemoryFile<'a>)],
    /// Folders with the files of used specs. No Rust can be generated with them, since their modules are not known.
    pub(crate) used_dirs: Vec<PathBuf>,
    /// Whether the items of the prelude count as the spec's own, as they do where the runtime generates them.
    pub(crate) owns_prelude: bool,
    /// Whether the spec is written for C++.
    pub(crate) foreign: bool,
    /// The hooks of a foreign spec that are written in Rust.
    pub(crate) ported: Vec<String>,
    /// See [`tablegen::Options::share_spans`].
    pub(crate) share_spans: bool,
}

/// Compiles the spec in the file `root`, and hands the outcome to `emit`.
pub(crate) fn compile<T: Send>(
    sources: &mut Sources,
    root: FileId,
    options: &Options,
    diagnostics: &mut Diagnostics,
    emit: impl FnOnce(Outcome, &Sources, &mut Diagnostics) -> T + Send,
) -> T {
    let Some(mut records) = evaluate(sources, root, options, diagnostics) else {
        return emit(Outcome::Refused(None), sources, diagnostics);
    };
    read::apply_port(&mut records, sources, options.foreign, diagnostics);
    examine(&records, sources, root, options, diagnostics, emit)
}

/// As [`compile`], but it goes on with whatever the errors leave, and also hands over the records and their index.
#[cfg(feature = "lsp")]
pub(crate) fn compile_leniently<T: Send>(
    sources: &mut Sources,
    root: FileId,
    options: &Options,
    inspect: impl FnOnce(Outcome, &Sources, &Records, &tablegen::Index) -> T + Send,
) -> T {
    let diagnostics = &mut Diagnostics::new();
    let (mut records, index) = options.for_tablegen(|it| tablegen::index::evaluate(sources, root, it, diagnostics));
    read::apply_port(&mut records, sources, options.foreign, diagnostics);
    examine(&records, sources, root, options, diagnostics, |outcome, sources, _| {
        inspect(outcome, sources, &records, &index)
    })
}

/// The phases that follow TableGen.
fn examine<T: Send>(
    records: &Records,
    sources: &Sources,
    root: FileId,
    options: &Options,
    diagnostics: &mut Diagnostics,
    emit: impl FnOnce(Outcome, &Sources, &mut Diagnostics) -> T + Send,
) -> T {
    on_large_stack(|| {
        if let Err(error) = read::check_counts(records, sources) {
            diagnostics.push(error);
            return emit(Outcome::Refused(None), sources, diagnostics);
        }
        let mut inputs: HashMap<FileId, Input> =
            sources.files().map(|file| (file.id(), input_of(file, options))).collect();
        inputs.extend(
            files_in_used_dirs(sources, root, &options.used_dirs).into_iter().map(|file| (file, Input::Used(0))),
        );
        let ported = options.ported.iter().cloned().collect();
        let foreign = options.foreign.then(|| (Foreign { ported, ..Foreign::default() }, root));
        let model = read::read(records, sources, &|file| inputs[&file], foreign, diagnostics);
        let mut tolerable = Diagnostics::new();
        let found = if options.foreign { &mut tolerable } else { &mut *diagnostics };
        check::check(&model, sources, found);
        emit::rust::code::check(&model, sources, found);
        let lowered = lower(&model, sources, found);
        foreign::tolerate(&tolerable, diagnostics);
        foreign::check_ported(&model, &lowered.hooks, &options.ported, diagnostics);
        let outcome = match diagnostics.has_errors() {
            true => Outcome::Refused(Some(&model)),
            false => Outcome::Checked(Checked { model: &model, lowered: &lowered }),
        };
        emit(outcome, sources, diagnostics)
    })
}

/// Evaluates the TableGen of a spec, whose includes may name the used specs and the prelude.
pub(crate) fn evaluate(
    sources: &mut Sources,
    root: FileId,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Option<Records> {
    options.for_tablegen(|options| tablegen::evaluate(sources, root, options, diagnostics))
}

impl Options<'_> {
    pub(crate) fn for_tablegen<T>(&self, run: impl FnOnce(&tablegen::Options) -> T) -> T {
        let memory_files: Vec<MemoryFile> =
            self.used_files.iter().map(|&(_, file)| file).chain(prelude::FILES.iter().copied()).collect();
        run(&tablegen::Options {
            include_dirs: &self.include_dirs,
            memory_files: &memory_files,
            defines: &self.defines,
            share_spans: self.share_spans,
            // A spec for C++ may use any name that MLIR's files leave free, and the prelude has more than they do.
            may_shadow: self.foreign,
        })
    }
}

/// The files that lie below one of `used_dirs`. Those beside or below the root's file are its own, unless such a folder
/// is nearer to them.
fn files_in_used_dirs(sources: &Sources, root: FileId, used_dirs: &[PathBuf]) -> Vec<FileId> {
    if used_dirs.is_empty() {
        return Vec::new();
    }
    let used_dirs: Vec<PathBuf> = used_dirs.iter().filter_map(|dir| dir.canonicalize().ok()).collect();
    let path_of = |file: &SourceFile| match file.origin() {
        Origin::Disk(path) => path.canonicalize().ok(),
        _ => None,
    };
    let root = path_of(sources.file(root));
    let own_dir = root.as_deref().and_then(Path::parent);
    let is_used = |path: PathBuf| {
        let mut below_own_dir = path.ancestors().take_while(|&dir| Some(dir) != own_dir);
        below_own_dir.any(|dir| used_dirs.iter().any(|used| used == dir))
    };
    sources.files().filter(|file| path_of(file).is_some_and(is_used)).map(SourceFile::id).collect()
}

pub(crate) fn input_of(file: &SourceFile, options: &Options) -> Input {
    match file.origin() {
        // A spec that uses a sibling module may find that module's file on disk.
        Origin::Disk(_) => {
            let used = options.used_files.iter().find(|(_, used)| used.text == file.text());
            used.map_or(Input::Own, |&(spec, _)| Input::Used(spec))
        }
        Origin::Text => Input::Own,
        Origin::Memory(index) if options.owns_prelude && *index >= options.used_files.len() => Input::Own,
        Origin::Memory(index) => options.used_files.get(*index).map_or(Input::Prelude, |&(spec, _)| Input::Used(spec)),
    }
}

#[cfg(test)]
pub(crate) mod testing {
    use super::*;

    const HEADER: &str = "include \"mlir/IR/OpBase.td\" include \"mlir/IR/EnumAttr.td\" \
        include \"mlir/IR/SymbolInterfaces.td\" include \"mlir/Interfaces/SideEffectInterfaces.td\" \
        def D : Dialect { let name = \"d\"; }\n";

    fn run<T: Send>(body: &str, inspect: impl FnOnce(Outcome, Vec<String>) -> T + Send) -> T {
        let mut sources = Sources::new();
        let root = sources.add_text("t.td", &format!("{HEADER}{body}"));
        compile(&mut sources, root, &Options::default(), &mut Diagnostics::new(), |outcome, sources, diagnostics| {
            let line = |it: &crate::base::diagnostic::Diagnostic| {
                let (level, place) = (if it.is_error() { "error" } else { "warning" }, sources.text(it.span));
                format!("{level} {} at `{place}`: {}", it.code.number(), it.message)
            };
            inspect(outcome, diagnostics.iter().map(line).collect())
        })
    }

    /// Each diagnostic for a spec of the dialect `D`, with the text that it points at.
    pub(crate) fn diagnostics(body: &str) -> Vec<String> {
        run(body, |_, diagnostics| diagnostics)
    }

    /// Hands a spec of the dialect `D`, which must compile in silence, to `inspect`.
    pub(crate) fn checked<T: Send>(body: &str, inspect: impl FnOnce(Checked) -> T + Send) -> T {
        run(body, |outcome, diagnostics| match outcome {
            Outcome::Checked(checked) if diagnostics.is_empty() => inspect(checked),
            _ => panic!("{diagnostics:#?}"),
        })
    }
}
