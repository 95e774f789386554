//! Lowers a spec for a program that runs it without compiling. This is a contract with the runtime, not a public API.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostics, Style};
use crate::pipeline::{self, Outcome};
use crate::schema::Spec;
use crate::source::Sources;

/// A spec to load.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The spec's file, or with `text`, the name that messages give it.
    pub path: &'a Path,
    /// The contents, if they are not to be read from `path`.
    pub text: Option<&'a str>,
    /// Where includes are sought after the including file's folder.
    pub include_dirs: &'a [PathBuf],
}

/// The schema of a spec unless it is refused, and the text of its errors and warnings.
pub fn load(request: &Request) -> (Option<&'static Spec>, String) {
    let mut sources = Sources::new();
    let root = match request.text {
        Some(text) => sources.add_text(&request.path.display().to_string(), text),
        None => match sources.read(request.path) {
            Ok(root) => root,
            Err(error) => return (None, format!("error: cannot read `{}`: {error}\n", request.path.display())),
        },
    };
    let options = pipeline::Options { include_dirs: request.include_dirs, ..Default::default() };
    pipeline::compile(&mut sources, root, &options, &mut Diagnostics::new(), |outcome, sources, diagnostics| {
        let spec = if let Outcome::Checked(checked) = outcome { Some(checked.lowered.spec) } else { None };
        (spec, diagnostics.iter().map(|it| it.render(sources, Style::Plain) + "\n").collect())
    })
}
