//! Lowers a spec for a program that runs it without compiling. This is a contract with the runtime, not a public API.

use std::path::{Path, PathBuf};

use crate::base::diagnostic::Diagnostics;
use crate::base::leak::leak_str;
use crate::base::source::Sources;
use crate::driver::expansion::{SpecFile, UsedSpec, aliases, memory_files};
use crate::driver::pipeline;
use crate::driver::refused::{Refused, mistakes};
use crate::emit::docs::porting::unenforced;
use crate::lower::Outcome;
use crate::model::quoted;
use crate::schema::Spec;

/// A spec to load.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The spec's file, or with `text`, the name that messages give it.
    pub path: &'a Path,
    /// The contents, if they are not to be read from `path`.
    pub text: Option<&'a str>,
    /// Where includes are sought after the including file's folder.
    pub include_dirs: &'a [PathBuf],
    /// Whether the spec is written for C++.
    pub foreign: bool,
    /// The names and texts of the files of each compiled spec, which a native one may include.
    pub compiled: &'a [&'a [(&'a str, &'a str)]],
}

/// A spec that was accepted.
#[derive(Clone, Debug)]
pub struct Accepted {
    /// Its schema.
    pub spec: &'static Spec,
    /// For each of its hooks, the name of the prelude's interface whose defaults are all that it needs, if there is one.
    pub defaults: Vec<Option<&'static str>>,
    /// A line for each thing that reading and verifying IR go without, as it needs code.
    pub unenforced: Vec<String>,
    /// The text of each warning.
    pub warnings: Vec<String>,
}

/// The compiled specs that the loaded one may include. Its own text is left out, so that loading a spec which is also
/// compiled is reported as a clash.
fn used_specs(request: &Request, root: &str) -> Vec<UsedSpec> {
    let file = |&(name, text): &(&str, &str)| SpecFile { name: name.to_owned(), text: text.to_owned() };
    let compiled =
        request.compiled.iter().filter(|files| !request.foreign && files.iter().all(|&(_, text)| text != root));
    compiled.map(|files| UsedSpec { route: Vec::new(), files: files.iter().map(file).collect() }).collect()
}

/// Checks and lowers a spec.
pub fn load(request: &Request) -> Result<Accepted, Refused> {
    let mut sources = Sources::new();
    let root = match request.text {
        Some(text) => sources.add_text(&request.path.display().to_string(), text),
        None => sources.read(request.path).map_err(|it| Refused::Unreadable(request.path.into(), it.to_string()))?,
    };
    let used = used_specs(request, sources.file(root).text());
    let aliases = aliases(&used);
    let options = pipeline::Options {
        include_dirs: request.include_dirs.to_vec(),
        used_files: &memory_files(&used, &aliases),
        foreign: request.foreign,
        ..Default::default()
    };
    pipeline::compile(&mut sources, root, &options, &mut Diagnostics::new(), |outcome, sources, diagnostics| {
        let mistakes = mistakes(diagnostics, sources);
        let Outcome::Checked(checked) = outcome else { return Err(Refused::Mistakes(mistakes)) };
        let default = |hook| checked.model.default_interface(hook).map(leak_str);
        let defaults = checked.lowered.hooks.iter().map(default).collect();
        let mut warnings: Vec<String> = mistakes.into_iter().map(|it| it.rendered + "\n").collect();
        if !checked.model.passes.is_empty() {
            let (path, names) = (request.path.display(), quoted(checked.model.passes.iter().map(|it| it.name.text)));
            warnings.push(format!("note: the passes of `{path}` are not registered, as they need code: {names}\n"));
        }
        Ok(Accepted { spec: checked.lowered.spec, defaults, unenforced: unenforced(checked, sources), warnings })
    })
}
