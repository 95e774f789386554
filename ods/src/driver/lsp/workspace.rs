//! Tells which spec a file is part of, and reads that spec as its `dialect!` call would, but with the editor's texts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use gen_lsp_types::Uri;

use super::files::{Document, PRELUDE_DIR, uri_of};
use super::project::{Project, Spec};
use super::{Answer, compile_commands};
use crate::base::source::{FileId, Origin, SourceFile, Sources, identity};
use crate::driver::expansion::{SpecFile, UsedSpec, aliases, memory_files, own_files};
use crate::driver::pipeline::{Options, input_of};
use crate::model::Input;
use crate::read::prelude;
use crate::tablegen::index;

/// How many entries of `tablegen_compile_commands.yml` are searched for a file, the nearest first. LLVM's has thousands.
const LISTED_SPECS: usize = 64;

pub(super) struct Workspace {
    pub(super) documents: BTreeMap<PathBuf, Document>,
    /// Why the `dialect!` calls are not known.
    pub(super) failure: Option<String>,
    unsaved: Arc<HashMap<PathBuf, String>>,
    /// Those of the calls, then those of `tablegen_compile_commands.yml`, then one for each document on its own.
    specs: Vec<Spec>,
    calls: usize,
    first_alone: usize,
    /// The files that each spec consists of, without those of the specs that it uses.
    own_files: Vec<OnceLock<Vec<(PathBuf, SpecFile)>>>,
}

/// All that the pipeline needs to compile a spec.
pub(super) struct Reading<'a> {
    pub(super) spec: &'a Spec,
    pub(super) options: Options<'a>,
    pub(super) root: FileId,
    used: &'a [UsedSpec],
    /// The paths of the used specs' files, by their names.
    used_paths: HashMap<&'a str, &'a Path>,
}

impl Reading<'_> {
    pub(super) fn path(&self, file: &SourceFile) -> Option<PathBuf> {
        match file.origin() {
            Origin::Disk(path) => Some(identity(path)),
            Origin::Memory(index) if *index >= self.options.used_files.len() => Some(PRELUDE_DIR.join(file.name())),
            Origin::Memory(_) => self.used_paths.get(file.name()).map(|&path| path.to_owned()),
            Origin::Text => None,
        }
    }

    pub(super) fn is_own(&self, file: &SourceFile) -> bool {
        matches!(file.origin(), Origin::Disk(_)) && input_of(file, &self.options) == Input::Own
    }
}

/// How many leading components two paths share.
fn nearness(first: &Path, second: &Path) -> usize {
    first.iter().zip(second).take_while(|(first, second)| first == second).count()
}

impl Workspace {
    /// The workspace around the file at `path`.
    pub(super) fn new(project: Project, documents: BTreeMap<PathBuf, Document>, path: &Path) -> Workspace {
        let (mut specs, mut listed) = (project.specs, compile_commands::specs_near(path));
        let calls = specs.len();
        listed.sort_by_key(|spec| Reverse(nearness(&spec.root, path)));
        specs.extend(listed.into_iter().take(LISTED_SPECS));
        let first_alone = specs.len();
        let alone = std::iter::once(path).chain(documents.keys().map(PathBuf::as_path).filter(|it| *it != path));
        specs.extend(alone.map(|root| Spec { root: root.to_owned(), ..Spec::default() }));
        let unsaved = Arc::new(documents.iter().map(|(path, it)| (path.clone(), it.text.clone())).collect());
        let own_files = specs.iter().map(|_| OnceLock::new()).collect();
        Workspace { documents, failure: project.failure, unsaved, specs, calls, first_alone, own_files }
    }

    /// The same workspace with other texts for some files.
    pub(super) fn with_texts(&self, texts: impl IntoIterator<Item = (PathBuf, String)>) -> Workspace {
        let unsaved = Arc::new((*self.unsaved).clone().into_iter().chain(texts).collect());
        let (specs, own_files) = (self.specs.clone(), self.specs.iter().map(|_| OnceLock::new()).collect());
        Workspace { documents: BTreeMap::new(), failure: None, unsaved, specs, own_files, ..*self }
    }

    pub(super) fn uri(&self, path: &Path) -> Uri {
        self.documents.get(path).map_or_else(|| uri_of(path), |document| document.uri.clone())
    }

    /// The spec in which a file is checked. That is the nearest that reaches it, a call's before a listed one. Without
    /// either, it is the largest of the open files that are or include it.
    pub(super) fn spec_of(&self, path: &Path) -> usize {
        let reaches =
            |&it: &usize| self.specs[it].root == path || !path.starts_with(&*PRELUDE_DIR) && self.owns(it, path);
        let mut known: Vec<usize> = (0..self.first_alone).collect();
        known.sort_by_key(|&it| (it >= self.calls, Reverse(nearness(&self.specs[it].root, path))));
        let open = (self.first_alone..self.specs.len()).filter(reaches);
        let largest = || open.max_by_key(|&it| (self.own_files(it).len(), &self.specs[it].root));
        known.into_iter().find(reaches).or_else(largest).unwrap_or(self.first_alone)
    }

    /// The specs that may mention what is defined in the file at `path`, starting with `first`.
    pub(super) fn specs_with(&self, path: &Path, first: usize) -> Vec<usize> {
        let stands_alone = |spec: usize| spec < self.first_alone || self.spec_of(&self.specs[spec].root) == spec;
        let has_it = |spec: usize| {
            path.starts_with(&*PRELUDE_DIR)
                || self.owns(spec, path)
                || self.used_by(spec).iter().any(|&it| self.owns(it, path))
        };
        let others = (0..self.specs.len()).filter(|&it| it != first && !self.specs[it].is_dependency);
        std::iter::once(first).chain(others.filter(|&it| has_it(it) && stands_alone(it))).collect()
    }

    /// What a file is part of, if the author is not to edit it.
    pub(super) fn keeper_of(&self, path: &Path) -> Option<String> {
        let keeps = |&it: &usize| self.specs[it].is_dependency && self.owns(it, path);
        let dependency = (0..self.calls).find(keeps).map(|it| format!("the dependency `{}`", self.specs[it].package.0));
        dependency.or_else(|| path.starts_with(&*PRELUDE_DIR).then(|| "the prelude".to_owned()))
    }

    fn owns(&self, spec: usize, path: &Path) -> bool {
        self.own_files(spec).iter().any(|it| it.0 == path)
    }

    fn own_files(&self, spec: usize) -> &[(PathBuf, SpecFile)] {
        self.own_files[spec].get_or_init(|| {
            let files = self.read(spec, |reading, sources| {
                reading.options.for_tablegen(|options| index::read_includes(sources, reading.root, options));
                let (package, dir) = &reading.spec.package;
                own_files((package, dir), reading.used, sources).map(|(path, file)| (identity(path), file)).collect()
            });
            files.unwrap_or_default()
        })
    }

    /// The specs that one uses, directly or not, each after those that it uses.
    fn used_by(&self, spec: usize) -> Vec<usize> {
        let mut is_used = vec![false; spec + 1];
        is_used[spec] = true;
        for user in (0..=spec).rev() {
            if is_used[user] {
                self.specs[user].uses.iter().for_each(|&used| is_used[used] = true);
            }
        }
        (0..spec).filter(|&it| is_used[it]).collect()
    }

    /// Reads the root file of a spec, and lets `run` go on from there.
    pub(super) fn read<T>(&self, index: usize, run: impl FnOnce(&Reading, &mut Sources) -> T) -> Answer<T> {
        let spec = &self.specs[index];
        let files: Vec<_> = self.used_by(index).into_iter().map(|used| self.own_files(used)).collect();
        let copy = |(_, file): &(_, SpecFile)| SpecFile { name: file.name.clone(), text: file.text.clone() };
        let used: Vec<_> =
            files.iter().map(|it| UsedSpec { route: Vec::new(), files: it.iter().map(copy).collect() }).collect();
        let used_paths = files.into_iter().flatten().map(|(path, file)| (file.name.as_str(), path.as_path())).collect();
        let aliases = aliases(&used);
        let options = Options {
            include_dirs: spec.include_dirs.clone(),
            used_files: &memory_files(&used, &aliases),
            owns_prelude: spec.owns_prelude,
            foreign: spec.foreign,
            ported: spec.ported.clone(),
            ..Options::default()
        };
        let mut sources = Sources::with_unsaved(self.unsaved.clone());
        // A file of the prelude is read as any spec reads it, and not from the copy that the editor shows.
        let root = match prelude::FILES
            .iter()
            .find(|file| spec.root.ends_with(file.name) && spec.root.starts_with(&*PRELUDE_DIR))
        {
            Some(file) => sources.add_text("prelude", &format!("include \"{}\"", file.name)),
            None => {
                sources.read(&spec.root).map_err(|error| format!("cannot read `{}`: {error}", spec.root.display()))?
            }
        };
        Ok(run(&Reading { spec, options, root, used: &used, used_paths }, &mut sources))
    }
}
