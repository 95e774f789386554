//! Does one job for the server, in a process of its own. The job comes on standard input, as JSON.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::files::Document;
use super::project::{self, Project};
use super::workspace::Workspace;
use super::{Answer, completion, diagnostics, hover, navigation, rename};
use crate::base::stack::on_large_stack;

/// The method of a job that checks a file. An editor cannot ask for it.
pub(super) const CHECK: &str = "check";
pub(super) const COMPLETION: &str = "textDocument/completion";

type Method = fn(&Workspace, &Path, Value) -> Answer<Value>;

/// The requests that a worker answers.
pub(super) const METHODS: &[(&str, Method)] = &[
    ("textDocument/codeAction", |workspace, path, params| typed(params, |it| diagnostics::fixes(workspace, path, it))),
    (COMPLETION, |workspace, path, params| typed(params, |it| completion::complete(workspace, path, it))),
    ("textDocument/definition", |workspace, path, params| {
        typed(params, |it| navigation::definition(workspace, path, it))
    }),
    ("textDocument/documentSymbol", |workspace, path, params| {
        typed(params, |_: Value| navigation::outline(workspace, path))
    }),
    ("textDocument/hover", |workspace, path, params| typed(params, |it| hover::hover(workspace, path, it))),
    ("textDocument/prepareRename", |workspace, path, params| typed(params, |it| rename::prepare(workspace, path, it))),
    ("textDocument/references", |workspace, path, params| {
        typed(params, |it| navigation::references(workspace, path, it))
    }),
    ("textDocument/rename", |workspace, path, params| typed(params, |it| rename::rename(workspace, path, it))),
];

#[derive(Serialize, Deserialize)]
pub(super) struct Job {
    /// The file that it is about.
    pub(super) path: PathBuf,
    pub(super) method: String,
    pub(super) params: Value,
    pub(super) documents: BTreeMap<PathBuf, Document>,
    /// The [`Project`] that an earlier worker found for the file's package.
    pub(super) project: Option<Value>,
}

/// A line that a worker writes.
#[derive(Serialize, Deserialize)]
pub(super) enum Output {
    /// The [`Project`] around a manifest. It comes first, so that it is kept even if the job is dropped.
    Learned(PathBuf, Value),
    Finished(Answer<Value>),
}

pub(super) fn work() -> io::Result<()> {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    // The server may drop a job before it has written it.
    let Ok(job) = serde_json::from_slice::<Job>(&input) else { return Ok(()) };
    on_large_stack(|| {
        let known = job.project.and_then(|it| serde_json::from_value(it).ok()).filter(Project::is_current);
        let project = match (known, project::manifest_above(&job.path)) {
            (Some(project), _) => project,
            (None, Some(manifest)) => {
                let project = Project::around(&manifest);
                write(&Output::Learned(manifest, serde_json::to_value(&project)?))?;
                project
            }
            (None, None) => Project::default(),
        };
        let workspace = Workspace::new(project, job.documents, &job.path);
        write(&Output::Finished(match METHODS.iter().find(|it| it.0 == job.method) {
            Some((_, method)) => method(&workspace, &job.path, job.params),
            None => typed(job.params, |()| diagnostics::check(&workspace, &job.path)),
        }))
    })
}

fn write(output: &Output) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(output)?)
}

fn typed<P: DeserializeOwned, R: Serialize>(params: Value, method: impl FnOnce(P) -> Answer<R>) -> Answer<Value> {
    let params = serde_json::from_value(params).map_err(|error| format!("the request is malformed: {error}"))?;
    serde_json::to_value(method(params)?).map_err(|error| error.to_string())
}
