//! An editor's side of the protocol, over the pipes of `opsmith-tblgen --lsp`.

use std::collections::HashMap;
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Editor {
    pub server: Child,
    pub folder: PathBuf,
    /// The text of each open file, by its name in the folder.
    pub texts: HashMap<String, String>,
    /// The parameters of each `publishDiagnostics` that was not yet awaited.
    pub published: Vec<Value>,
    messages: Receiver<Message>,
    count: i32,
    cache: TempDir,
}

impl Editor {
    pub fn start(folder: &Path) -> Editor {
        let cache = TempDir::new().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_opsmith-tblgen"));
        command.arg("--lsp").env("XDG_CACHE_HOME", cache.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let (mut output, (sender, messages)) = (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            while Message::read(&mut output).ok().flatten().is_some_and(|it| sender.send(it).is_ok()) {}
        });
        let (folder, texts, published) = (folder.canonicalize().unwrap(), HashMap::new(), Vec::new());
        let mut editor = Editor { server, folder, texts, published, messages, count: 0, cache };
        editor.request("initialize", json!({ "capabilities": {} })).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        format!("file://{}", self.folder.join(name).display())
    }

    /// The name of a file in the folder, or the whole path of another.
    pub fn name(&self, uri: &str) -> String {
        let path = Path::new(uri.strip_prefix("file://").unwrap());
        assert!(path.starts_with(&self.folder) || path.starts_with(self.cache.path().canonicalize().unwrap()), "{uri}");
        path.strip_prefix(&self.folder).unwrap_or(path).display().to_string()
    }

    pub fn text(&self, name: &str) -> String {
        self.texts.get(name).cloned().unwrap_or_else(|| std::fs::read_to_string(self.folder.join(name)).unwrap())
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    fn send(&mut self, message: Message) {
        let mut bytes = Vec::new();
        message.write(&mut bytes).unwrap();
        self.write(&bytes);
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params).into());
    }

    fn receive(&mut self) -> Message {
        let message = self.messages.recv_timeout(Duration::from_secs(120)).expect("the server has more to say");
        if let Message::Notification(Notification { method, params }) = &message
            && method == "textDocument/publishDiagnostics"
        {
            self.published.push(params.clone());
        }
        message
    }

    pub fn begin_request(&mut self, method: &str, params: Value) -> i32 {
        self.count += 1;
        self.send(Request::new(self.count.into(), method.to_owned(), params).into());
        self.count
    }

    pub fn response(&mut self, id: i32) -> Result<Value, ResponseError> {
        loop {
            match self.receive() {
                Message::Response(response) if response.id == id.into() => return response.response_result,
                _ => {}
            }
        }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        let id = self.begin_request(method, params);
        self.response(id)
    }

    /// Opens a file or changes it, and gives the new version.
    pub fn type_in(&mut self, name: &str, text: &str) -> i32 {
        self.count += 1;
        let document = json!({ "uri": self.uri(name), "languageId": "tablegen", "version": self.count, "text": text });
        match self.texts.insert(name.to_owned(), text.to_owned()) {
            None => self.notify("textDocument/didOpen", json!({ "textDocument": document })),
            Some(_) => {
                let document = json!({ "uri": self.uri(name), "version": self.count });
                self.notify(
                    "textDocument/didChange",
                    json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
                );
            }
        }
        self.count
    }

    /// Waits for the next diagnostics of a file, and gives them with their version.
    pub fn next_published(&mut self, name: &str) -> (Value, Vec<Value>) {
        loop {
            if let Some(at) = self.published.iter().position(|it| it["uri"] == self.uri(name)) {
                let params = self.published.remove(at);
                return (params["version"].clone(), params["diagnostics"].as_array().unwrap().clone());
            }
            self.receive();
        }
    }

    /// Gives a file this text, and waits for its diagnostics.
    pub fn check(&mut self, name: &str, text: &str) -> Vec<Value> {
        let version = self.type_in(name, text);
        loop {
            let (published, diagnostics) = self.next_published(name);
            if published == version {
                return diagnostics;
            }
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        // The server may have ended already. If not, it ends when its input does.
        let shutdown = Message::from(Request::new(0.into(), "shutdown".to_owned(), ()));
        let _ = self.server.stdin.take().map(|mut input| shutdown.write(&mut input));
        self.server.wait().unwrap();
    }
}
