//! The specs of a Cargo workspace, with the options that their `dialect!` calls give them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::modules::{ModuleId, Modules};
use super::packages::Packages;
use crate::base::diagnostic::Level;
use crate::base::source::identity;

/// How long a project is kept in which something was not found. No stamp shows that a dependency has been fetched.
const RETRY_AFTER: Duration = Duration::from_secs(10);

/// A root file, and how to read it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Spec {
    pub(super) root: PathBuf,
    /// The name and the folder of its package, from which other specs have the names of its files.
    pub(super) package: (String, PathBuf),
    pub(super) include_dirs: Vec<PathBuf>,
    /// The indices of the specs that it uses, all of which come before it.
    pub(super) uses: Vec<usize>,
    pub(super) foreign: bool,
    pub(super) ported: Vec<String>,
    pub(super) owns_prelude: bool,
    /// The warnings that the call names, each with whether it is denied.
    pub(super) lints: Vec<(String, bool)>,
    /// Whether it belongs to a package outside the workspace.
    pub(super) is_dependency: bool,
    /// Why it may be checked otherwise than the macro would.
    pub(super) doubts: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Project {
    pub(super) specs: Vec<Spec>,
    /// Why no call could be sought, if Cargo refused the manifest.
    pub(super) failure: Option<String>,
    stamps: Stamps,
    expires: Option<SystemTime>,
}

/// The files and folders that were consulted, each with the time of its last change.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Stamps(Vec<(PathBuf, Option<SystemTime>)>);

impl Stamps {
    pub(super) fn add(&mut self, path: PathBuf) {
        let time = modified(&path);
        self.0.push((path, time));
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|it| it.modified()).ok()
}

/// The `Cargo.toml` that is nearest above a file.
pub(super) fn manifest_above(path: &Path) -> Option<PathBuf> {
    let folders = path.ancestors().skip(1).filter(|folder| folder.is_absolute());
    folders.map(|folder| folder.join("Cargo.toml")).find(|manifest| manifest.is_file())
}

impl Project {
    pub(super) fn around(manifest: &Path) -> Project {
        let (mut stamps, retry) = (Stamps::default(), || SystemTime::now() + RETRY_AFTER);
        let packages = match Packages::of_workspace(manifest, &mut stamps) {
            Ok(packages) => packages,
            Err(failure) => {
                return Project { specs: Vec::new(), failure: Some(failure), stamps, expires: Some(retry()) };
            }
        };
        let mut finder = Finder { modules: Modules::new(packages, stamps), specs: Vec::new(), found: HashMap::new() };
        for module in finder.modules.callers_in_workspace(manifest) {
            finder.spec_of(module);
        }
        let expires = finder.specs.iter().any(|spec| !spec.doubts.is_empty() || !spec.root.exists()).then(retry);
        Project { specs: finder.specs, failure: None, stamps: finder.modules.stamps, expires }
    }

    pub(super) fn is_current(&self) -> bool {
        self.expires.is_none_or(|time| SystemTime::now() < time)
            && self.stamps.0.iter().all(|(path, time)| modified(path) == *time)
    }
}

struct Finder {
    modules: Modules,
    specs: Vec<Spec>,
    /// The index of each module's spec. There is none yet while its uses are followed, which ends a cycle.
    found: HashMap<ModuleId, Option<usize>>,
}

impl Finder {
    fn spec_of(&mut self, module: ModuleId) -> Option<usize> {
        if let Some(&known) = self.found.get(&module) {
            return known;
        }
        self.found.insert(module, None);
        let (arguments, caller, package) = self.modules.call(module)?;
        let dir = package.dir().to_owned();
        let mut spec = Spec {
            root: identity(&dir.join(arguments.spec_path(&dir, || Some(caller)))),
            include_dirs: arguments.include.iter().map(|it| dir.join(it)).collect(),
            package: (package.name.clone(), identity(&dir)),
            foreign: arguments.foreign,
            ported: arguments.ported,
            owns_prelude: arguments.prelude,
            lints: arguments.lints.into_iter().map(|(name, level)| (name, level == Level::Deny)).collect(),
            is_dependency: !package.is_member,
            ..Spec::default()
        };
        for path in &arguments.uses {
            let segments: Vec<String> = path.segments.iter().map(|it| it.ident.to_string()).collect();
            match self.modules.caller_named(module, &segments).and_then(|used| self.spec_of(used)) {
                Some(used) => spec.uses.push(used),
                None => spec.doubts.push(format!(
                    "`uses` names `{}`, in which no `dialect!` call was found; if that is in a dependency, run `cargo fetch`",
                    segments.join("::")
                )),
            }
        }
        self.specs.push(spec);
        self.found.insert(module, Some(self.specs.len() - 1));
        Some(self.specs.len() - 1)
    }
}
