//! Nothing ends or blocks the server but the editor.

use lsp_server::ErrorCode;

use super::*;

/// It runs until it exceeds the limit of steps.
const RUNAWAY: &str = "foreach i = 0...99999 in foreach j = 0...99999 in assert !ge(i, 0), \"\";";

fn about(editor: &Editor, name: &str) -> Value {
    json!({ "textDocument": { "uri": editor.uri(name) }, "position": { "line": 0, "character": 5 } })
}

#[test]
fn a_bad_message_does_not_end_the_server() {
    let (mut editor, _folder) = start(&[]);
    editor.write(b"Content-Length: 5\r\n\r\n{nope");
    editor.notify("textDocument/didOpen", json!({ "textDocument": 1 }));
    assert_eq!(editor.request("no/such", json!({})).unwrap_err().code, ErrorCode::MethodNotFound as i32);
    assert_eq!(editor.request("textDocument/hover", json!(7)).unwrap_err().code, ErrorCode::InvalidParams as i32);
    let mut params = about(&editor, "a.td");
    assert!(editor.request("textDocument/hover", params.clone()).unwrap_err().message.starts_with("cannot read"));

    assert_eq!(codes(&editor.check("a.td", "def A : B;")), ["E0106"]);
    params["position"] = json!({ "line": 9, "character": 99 });
    assert_eq!(editor.request("textDocument/hover", params.clone()).unwrap(), Value::Null);
    params["position"] = json!("here");
    assert!(editor.request("textDocument/hover", params).unwrap_err().message.contains("malformed"));

    editor.request("shutdown", Value::Null).unwrap();
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn work_on_stale_text_is_dropped() {
    let (mut editor, _folder) = start(&[]);
    editor.type_in("slow.td", RUNAWAY);
    let cancelled = editor.begin_request("textDocument/hover", about(&editor, "slow.td"));
    let outdated = editor.begin_request("textDocument/definition", about(&editor, "slow.td"));
    editor.notify("$/cancelRequest", json!({ "id": cancelled }));
    assert_eq!(editor.response(cancelled).unwrap_err().code, ErrorCode::RequestCanceled as i32);

    // Another file is checked and answered for in the meantime.
    assert_eq!(codes(&editor.check("a.td", "def A : B;")), ["E0106"]);
    assert!(editor.request("textDocument/hover", about(&editor, "a.td")).unwrap().is_object());

    let version = editor.type_in("slow.td", "def A;");
    assert_eq!(editor.response(outdated).unwrap_err().code, ErrorCode::ContentModified as i32);
    assert_eq!(editor.next_published("slow.td"), (json!(version), Vec::new()));

    // A version is published once, though saving checks it again.
    editor.notify("textDocument/didSave", about(&editor, "slow.td"));
    editor.check("a.td", "def A;");
    editor.request("textDocument/hover", about(&editor, "slow.td")).unwrap();
    assert_eq!(editor.published, NONE);
}

#[test]
#[cfg(target_os = "linux")]
fn a_crash_costs_one_answer() {
    let (mut editor, _folder) = start(&[]);
    editor.type_in("a.td", RUNAWAY);
    let parent = editor.server.id().to_string();
    let is_worker = |stat: &String| stat.rsplit(") ").next().and_then(|it| it.split(' ').nth(1)) == Some(&parent);
    let stats =
        || fs::read_dir("/proc").unwrap().filter_map(|it| fs::read_to_string(it.ok()?.path().join("stat")).ok());
    let worker = (0..10_000).find_map(|_| stats().find(is_worker)).unwrap();
    let kill = format!("kill -KILL {}", worker.split(' ').next().unwrap());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());

    let (_, found) = editor.next_published("a.td");
    assert!(found[0]["message"].as_str().unwrap().starts_with("this file could not be checked"), "{found:?}");
    assert_eq!(codes(&editor.check("a.td", "def A : B;")), ["E0106"]);
}
