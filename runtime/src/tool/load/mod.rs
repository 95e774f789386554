//! Registers a spec that was never compiled.

#[cfg(test)]
mod tests;

use std::fmt;
use std::path::{Path, PathBuf};

use opsmith_ods::load::{Accepted, Request};
pub use opsmith_ods::{Mistake, Refused};

use crate::dialect::{Hook, NameTaken, Registry};
use crate::interfaces::default_implementation;

/// How [`Registry::load`] reads a spec.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    include_dirs: Vec<PathBuf>,
    foreign: bool,
}

impl LoadOptions {
    /// Includes are sought beside the including file, and then in the prelude.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder in which includes are sought before the prelude.
    #[must_use]
    pub fn include_dir(mut self, dir: impl Into<PathBuf>) -> Self {
        self.include_dirs.push(dir.into());
        self
    }

    /// Says that the spec was written for C++, against MLIR's own include files.
    #[must_use]
    pub fn foreign(self, foreign: bool) -> Self {
        Self { foreign, ..self }
    }
}

/// A spec that has been registered.
#[derive(Clone, Debug)]
pub struct Loaded {
    warnings: Vec<String>,
    unenforced: Vec<String>,
}

impl Loaded {
    /// Each warning about the spec, as `opsmith-tblgen --check` prints it, with a line break at its end.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// A line, with its place, for each thing that needs code, so that reading and verifying IR go without it.
    pub fn unenforced(&self) -> impl Iterator<Item = &str> {
        self.unenforced.iter().map(String::as_str)
    }
}

/// Why a spec was not registered. It displays as `opsmith-tblgen --check` prints the mistakes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "a variant's text names its fields")]
pub enum LoadError {
    /// The spec cannot be read, or has mistakes.
    Refused(Refused),
    /// The spec at `path` declares a `noun`, such as a dialect, whose `name` is registered already.
    NameTaken { path: PathBuf, noun: &'static str, name: &'static str },
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Refused(ref refused) => f.write_str(refused.to_string().trim_end()),
            Self::NameTaken { ref path, noun, name } => {
                write!(f, "error: cannot load `{}`: {}", path.display(), NameTaken { noun, name })
            }
        }
    }
}

impl std::error::Error for LoadError {}

impl Registry {
    /// Checks the spec in the file `path` and adds what it declares, with none of the Rust that it asks for.
    ///
    /// Its ops, types and attributes are parsed, verified and printed as far as the spec itself says how. An op whose
    /// syntax needs Rust has only the generic form. The spec's description is kept until the process ends.
    ///
    /// A native spec may include the specs of the compiled dialects that are registered, as if `uses` listed them. A
    /// foreign one may declare a dialect that is registered, and then adds what that lacks.
    pub fn load(&mut self, path: impl AsRef<Path>, options: &LoadOptions) -> Result<Loaded, LoadError> {
        self.load_spec(path.as_ref(), None, options)
    }

    /// As [`load`](Self::load), for a spec that messages call `name`.
    pub fn load_text(&mut self, name: &str, text: &str, options: &LoadOptions) -> Result<Loaded, LoadError> {
        self.load_spec(Path::new(name), Some(text), options)
    }

    fn load_spec(&mut self, path: &Path, text: Option<&str>, options: &LoadOptions) -> Result<Loaded, LoadError> {
        let LoadOptions { ref include_dirs, foreign } = *options;
        let request = Request { path, text, include_dirs, foreign, compiled: &self.spec_files };
        let Accepted { spec, defaults, unenforced, mut warnings } =
            opsmith_ods::load::load(&request).map_err(LoadError::Refused)?;
        let repeated = self.repeated_ops(spec);
        let hook = |name: &Option<&str>| name.and_then(default_implementation).map_or(Hook::Missing, Hook::Interface);
        self.add(spec, Vec::from_iter(defaults.iter().map(hook)).leak())
            .map_err(|NameTaken { noun, name }| LoadError::NameTaken { path: path.into(), noun, name })?;
        if repeated > 0 {
            let (all, path) = (spec.ops.len(), path.display());
            warnings.push(format!(
                "warning: the ops of `{path}` that are already registered stay as they are: {repeated} of {all}\n"
            ));
        }
        Ok(Loaded { warnings, unenforced })
    }
}
