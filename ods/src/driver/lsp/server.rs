//! Talks to the editor, keeps its texts and decides which workers run. It reads no spec.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use gen_lsp_types::{
    Diagnostic, DiagnosticSeverity, DidChangeTextDocumentParams, DidOpenTextDocumentParams, PublishDiagnosticsParams,
    TextDocumentContentChangeEvent as Change, Uri,
};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::{Value, from_value, json};

use super::diagnostics::{Report, at_start};
use super::files::{Document, path_of};
use super::worker::{CHECK, COMPLETION, Job, METHODS, Output};
use super::{Answer, WORKER_FLAG, project};

/// How long a worker may take. The limits on specs end one much sooner, but Cargo may wait for a lock.
const PATIENCE: Duration = Duration::from_secs(60);
/// How many requests are worked on at once. One check runs beside them.
const REQUESTS_AT_ONCE: usize = 4;

enum Event {
    Editor(io::Result<Option<Message>>),
    /// A worker found the specs of the workspace around this manifest.
    Learned(PathBuf, Value),
    Finished(u64, Answer<Value>),
}

enum Task {
    Check(PathBuf),
    Request(Request),
}

struct Worker {
    task: Task,
    process: Child,
    deadline: Instant,
}

impl Drop for Worker {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// What the editor was last told of a file.
struct Published {
    uri: Uri,
    version: Option<i32>,
    diagnostics: Vec<Diagnostic>,
    /// The root of the spec that it was checked in.
    root: PathBuf,
    /// The files that the check read.
    read: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

struct Server {
    program: PathBuf,
    events: Sender<Event>,
    phase: Phase,
    can_watch_files: bool,
    documents: BTreeMap<PathBuf, Document>,
    published: HashMap<PathBuf, Published>,
    /// What workers found out, for later ones. The server does not look inside.
    projects: HashMap<PathBuf, Value>,
    unchecked: VecDeque<PathBuf>,
    requests: VecDeque<Request>,
    workers: HashMap<u64, Worker>,
    started: u64,
}

pub(super) fn serve() -> io::Result<()> {
    let (events, inbox) = mpsc::channel();
    listen(events.clone());
    let (can_watch_files, documents, published, projects, unchecked, requests, workers, started) = Default::default();
    let (program, phase) = (std::env::current_exe()?, Phase::Starting);
    let mut server = Server {
        program,
        events,
        phase,
        can_watch_files,
        documents,
        published,
        projects,
        unchecked,
        requests,
        workers,
        started,
    };
    loop {
        let deadline = server.workers.values().map(|worker| worker.deadline).min();
        let first = match deadline {
            Some(deadline) => inbox.recv_timeout(deadline.saturating_duration_since(Instant::now())),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        // All that has arrived is taken before any work starts, so a burst of keystrokes costs one check.
        for event in first.into_iter().chain(inbox.try_iter()) {
            match event {
                Event::Editor(Ok(Some(Message::Notification(it)))) if it.method == "exit" => return server.exit(),
                Event::Editor(Ok(Some(Message::Notification(notification)))) => server.notice(notification)?,
                Event::Editor(Ok(Some(Message::Request(request)))) => server.request(request)?,
                Event::Editor(Ok(Some(Message::Response(_)))) => {}
                Event::Editor(Err(error)) if error.kind() == io::ErrorKind::InvalidData => log(&error.to_string())?,
                Event::Editor(Ok(None) | Err(_)) => return server.exit(),
                Event::Learned(manifest, project) => drop(server.projects.insert(manifest, project)),
                Event::Finished(number, answer) => server.finish(number, answer)?,
            }
        }
        server.end_overdue_workers()?;
        server.start_workers()?;
    }
}

/// Reads the editor's messages. Unlike the thread of `lsp_server::Connection`, this goes on after a malformed one.
fn listen(events: Sender<Event>) {
    std::thread::spawn(move || {
        loop {
            let message = Message::read(&mut io::stdin().lock());
            let goes_on = message.as_ref().map_or_else(|it| it.kind() == io::ErrorKind::InvalidData, Option::is_some);
            if events.send(Event::Editor(message)).is_err() || !goes_on {
                break;
            }
        }
    });
}

fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

fn refuse(id: RequestId, code: ErrorCode, reason: &str) -> io::Result<()> {
    send(Response::new_err(id, code as i32, reason.to_owned()))
}

fn log(error: &str) -> io::Result<()> {
    send(Notification::new("window/logMessage".to_owned(), json!({ "type": 1, "message": error })))
}

fn document_of(params: &Value) -> Option<PathBuf> {
    Some(path_of(params["textDocument"]["uri"].as_str()?))
}

impl Server {
    fn exit(&self) -> io::Result<()> {
        match self.phase {
            Phase::ShutDown => Ok(()),
            _ => Err(io::Error::other("the editor left without asking the server to shut down")),
        }
    }

    fn request(&mut self, request: Request) -> io::Result<()> {
        match (self.phase, request.method.as_str()) {
            (Phase::Starting, "initialize") => {
                let watching = &request.params["capabilities"]["workspace"]["didChangeWatchedFiles"];
                (self.phase, self.can_watch_files) = (Phase::Serving, watching["dynamicRegistration"] == true);
                send(Response::new_ok(request.id, introduction()))
            }
            (Phase::Starting, _) => refuse(request.id, ErrorCode::ServerNotInitialized, "`initialize` comes first"),
            (Phase::ShutDown, _) => refuse(request.id, ErrorCode::InvalidRequest, "the server was shut down"),
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                self.drop_requests(ErrorCode::ServerCancelled, "the server was shut down", |_| true)?;
                self.workers.clear();
                self.unchecked.clear();
                send(Response::new_ok(request.id, ()))
            }
            // Editors ask this at each move of the cursor.
            (_, "textDocument/codeAction") if document_of(&request.params).is_some_and(|it| self.is_flawless(&it)) => {
                send(Response::new_ok(request.id, json!([])))
            }
            (_, method) if METHODS.iter().any(|it| it.0 == method) => {
                self.requests.push_back(request);
                Ok(())
            }
            (_, method) => refuse(request.id, ErrorCode::MethodNotFound, &format!("there is no method `{method}`")),
        }
    }

    fn is_flawless(&self, path: &Path) -> bool {
        let version = self.documents.get(path).map(|document| document.version);
        self.published.get(path).is_some_and(|it| it.version == version && it.diagnostics.is_empty())
    }

    fn notice(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        let path = document_of(&params).unwrap_or_default();
        match method.as_str() {
            _ if self.phase != Phase::Serving => Ok(()),
            "initialized" if self.can_watch_files => send(request_to_watch_files()),
            "textDocument/didOpen" => match from_value(params) {
                Ok(DidOpenTextDocumentParams { text_document: it }) => {
                    self.published.entry(path.clone()).and_modify(|published| published.version = None);
                    self.change(path, Some(Document { uri: it.uri, version: it.version, text: it.text }))
                }
                Err(error) => log(&format!("`{method}` is malformed: {error}")),
            },
            "textDocument/didChange" => match from_value(params) {
                Ok(DidChangeTextDocumentParams { text_document: it, mut content_changes }) => {
                    match content_changes.pop() {
                        Some(Change::TextDocumentContentChangeWholeDocument(whole)) => {
                            let uri = it.text_document_identifier.uri;
                            self.change(path, Some(Document { uri, version: it.version, text: whole.text }))
                        }
                        Some(_) => log(&format!("`{method}` must have the whole text")),
                        None => Ok(()),
                    }
                }
                Err(error) => log(&format!("`{method}` is malformed: {error}")),
            },
            "textDocument/didClose" => self.change(path, None),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                self.check_again(|_| true);
                Ok(())
            }
            "$/cancelRequest" => {
                let id = from_value::<RequestId>(params["id"].clone()).ok();
                self.drop_requests(ErrorCode::RequestCanceled, "it was cancelled", |it| Some(&it.id) == id.as_ref())
            }
            _ => Ok(()),
        }
    }

    /// Takes a new text for a file, or with `None` goes back to the one on disk, and drops the work on the old one.
    fn change(&mut self, path: PathBuf, document: Option<Document>) -> io::Result<()> {
        // An editor narrows a list of completions itself while the word grows, so a late one is still of use.
        if document.is_some() && self.documents.contains_key(&path) {
            self.drop_requests(ErrorCode::ContentModified, "the text has changed", |it| it.method != COMPLETION)?;
        }
        let is_open = document.is_some();
        match document {
            Some(document) => self.documents.insert(path.clone(), document),
            None => self.documents.remove(&path),
        };
        self.check_again(|published| published.read.contains(&path));
        self.unchecked.retain(|it| *it != path);
        if is_open {
            self.unchecked.push_front(path);
        }
        self.withdraw(|_, _| false)
    }

    /// Ends the check that is running, and queues it anew with those of the documents that `is_affected` picks.
    fn check_again(&mut self, is_affected: impl Fn(&Published) -> bool) {
        let mut running = self.workers.extract_if(|_, worker| matches!(worker.task, Task::Check(_)));
        let stopped =
            running.next().and_then(|(_, it)| if let Task::Check(path) = &it.task { Some(path.clone()) } else { None });
        for path in self.documents.keys() {
            let is_stale = stopped.as_ref() == Some(path) || self.published.get(path).is_none_or(&is_affected);
            if is_stale && !self.unchecked.contains(path) {
                self.unchecked.push_back(path.clone());
            }
        }
    }

    fn drop_requests(
        &mut self,
        code: ErrorCode,
        reason: &str,
        is_dropped: impl Fn(&Request) -> bool,
    ) -> io::Result<()> {
        let mut ids: Vec<RequestId> =
            self.requests.iter().filter(|it| is_dropped(it)).map(|it| it.id.clone()).collect();
        self.requests.retain(|request| !is_dropped(request));
        self.workers.retain(|_, worker| match &worker.task {
            Task::Request(request) if is_dropped(request) => {
                ids.push(request.id.clone());
                false
            }
            _ => true,
        });
        ids.into_iter().try_for_each(|id| refuse(id, code, reason))
    }

    fn end_overdue_workers(&mut self) -> io::Result<()> {
        let overdue = self.workers.iter().filter(|(_, worker)| worker.deadline <= Instant::now()).map(|it| *it.0);
        let reason = format!("there was no answer within {} seconds", PATIENCE.as_secs());
        overdue.collect::<Vec<_>>().into_iter().try_for_each(|number| self.finish(number, Err(reason.clone())))
    }

    fn start_workers(&mut self) -> io::Result<()> {
        let checks = |server: &Server| server.workers.values().filter(|it| matches!(it.task, Task::Check(_))).count();
        while self.workers.len() - checks(self) < REQUESTS_AT_ONCE
            && let Some(request) = self.requests.pop_front()
        {
            match document_of(&request.params) {
                Some(path) => self.start(path, Task::Request(request))?,
                None => refuse(request.id, ErrorCode::InvalidParams, "the request names no document")?,
            }
        }
        while checks(self) == 0
            && let Some(path) = self.unchecked.pop_front()
        {
            self.start(path.clone(), Task::Check(path))?;
        }
        Ok(())
    }

    fn start(&mut self, path: PathBuf, task: Task) -> io::Result<()> {
        let (method, params) = match &task {
            Task::Check(_) => (CHECK.to_owned(), Value::Null),
            Task::Request(request) => (request.method.clone(), request.params.clone()),
        };
        let project = project::manifest_above(&path).and_then(|manifest| self.projects.get(&manifest).cloned());
        let job = Job { path, method, params, documents: self.documents.clone(), project };
        let mut command = Command::new(&self.program);
        command.arg(format!("--{WORKER_FLAG}")).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = match command.spawn() {
            Ok(process) => process,
            Err(error) => return self.deliver(&task, Err(format!("cannot run `{}`: {error}", self.program.display()))),
        };
        self.started += 1;
        let (number, events, pipes) =
            (self.started, self.events.clone(), process.stdin.take().zip(process.stdout.take()));
        std::thread::spawn(move || {
            let answer = pipes.and_then(|(input, output)| converse(&job, input, BufReader::new(output), &events));
            let answer = answer.unwrap_or_else(|| Err("its process crashed; the server's log may say why".to_owned()));
            // Nobody listens once the server ends.
            let _ = events.send(Event::Finished(number, answer));
        });
        self.workers.insert(number, Worker { task, process, deadline: Instant::now() + PATIENCE });
        Ok(())
    }

    /// Takes a worker's answer, unless its work was dropped.
    fn finish(&mut self, number: u64, answer: Answer<Value>) -> io::Result<()> {
        self.workers.remove(&number).map_or(Ok(()), |worker| self.deliver(&worker.task, answer))
    }

    fn deliver(&mut self, task: &Task, answer: Answer<Value>) -> io::Result<()> {
        let path = match (task, &answer) {
            (Task::Request(request), Ok(result)) => return send(Response::new_ok(request.id.clone(), result)),
            (Task::Request(request), Err(reason)) => {
                return refuse(request.id.clone(), ErrorCode::RequestFailed, reason);
            }
            (Task::Check(path), _) => path,
        };
        let Some(document) = self.documents.get(path) else { return Ok(()) };
        let report = answer.and_then(|it| from_value(it).map_err(|error| error.to_string())).unwrap_or_else(|reason| {
            let failure = at_start(DiagnosticSeverity::Error, format!("this file could not be checked: {reason}"));
            let files = BTreeMap::from([(path.clone(), (document.uri.clone(), vec![failure]))]);
            Report { root: path.clone(), read: Vec::new(), files }
        });
        self.publish(report)
    }

    /// Tells the editor of each new version of a file, and of what the changes to other files have changed in it.
    fn publish(&mut self, Report { root, read, files }: Report) -> io::Result<()> {
        self.unchecked.retain(|path| !files.contains_key(path));
        let checked: Vec<PathBuf> = files.keys().cloned().collect();
        for (path, (uri, diagnostics)) in files {
            let version = self.documents.get(&path).map(|document| document.version);
            let before = self.published.get(&path);
            let is_new = version.is_some() && before.is_none_or(|it| it.version != version);
            if is_new || before.map_or(&[][..], |it| &it.diagnostics) != diagnostics {
                send_diagnostics(uri.clone(), version, diagnostics.clone())?;
            }
            self.published
                .insert(path, Published { uri, version, diagnostics, root: root.clone(), read: read.clone() });
        }
        self.withdraw(|path, published| published.root == root && !checked.iter().any(|it| it == path))
    }

    /// Clears the closed files that have left their spec, and those of a spec of which no file is open.
    fn withdraw(&mut self, has_left: impl Fn(&Path, &Published) -> bool) -> io::Result<()> {
        let open_roots: Vec<PathBuf> =
            self.documents.keys().filter_map(|path| Some(self.published.get(path)?.root.clone())).collect();
        let withdrawn = self.published.extract_if(|path, it| {
            !self.documents.contains_key(path) && (has_left(path, it) || !open_roots.contains(&it.root))
        });
        let mut shown = withdrawn.map(|(_, published)| published).filter(|it| !it.diagnostics.is_empty());
        shown.try_for_each(|published| send_diagnostics(published.uri, None, Vec::new()))
    }
}

fn send_diagnostics(uri: Uri, version: Option<i32>, diagnostics: Vec<Diagnostic>) -> io::Result<()> {
    let params = PublishDiagnosticsParams { uri, version, diagnostics };
    send(Notification::new("textDocument/publishDiagnostics".to_owned(), params))
}

/// Hands a worker its job, and waits for the answer. There is none if the worker crashes or is ended.
fn converse(job: &Job, mut input: impl Write, output: impl BufRead, events: &Sender<Event>) -> Option<Answer<Value>> {
    input.write_all(&serde_json::to_vec(job).ok()?).ok()?;
    drop(input);
    for line in output.lines() {
        match serde_json::from_str(&line.ok()?).ok()? {
            Output::Learned(manifest, project) => events.send(Event::Learned(manifest, project)).ok()?,
            Output::Finished(answer) => return Some(answer),
        }
    }
    None
}

fn introduction() -> Value {
    json!({
        "serverInfo": { "name": "opsmith-tblgen", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": 1, "save": true },
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "completionProvider": { "triggerCharacters": ["$", "!", "\"", "/", "."] },
            "definitionProvider": true,
            "documentSymbolProvider": true,
            "hoverProvider": true,
            "referencesProvider": true,
            "renameProvider": { "prepareProvider": true },
        },
    })
}

fn request_to_watch_files() -> Request {
    let patterns = ["**/*.td", "**/*.rs", "**/Cargo.toml", "**/Cargo.lock", "**/tablegen_compile_commands.yml"];
    let registration = json!({
        "id": "files",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": { "watchers": patterns.map(|pattern| json!({ "globPattern": pattern })) },
    });
    Request::new(0.into(), "client/registerCapability".to_owned(), json!({ "registrations": [registration] }))
}
