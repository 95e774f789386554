//! Times the language server from a keystroke to its diagnostics, in the largest bundled spec.
//!
//! Run it with `cargo bench -p opsmith-ods --bench keystroke`. The time on the processor and the memory need Linux.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/lsp/editor.rs"]
mod editor;

use std::path::Path;
use std::time::{Duration, Instant};

use editor::Editor;
use serde_json::json;

const FILE: &str = "dialects/src/linalg/convolutions.td";
const RUNS: u32 = 50;

fn main() {
    let mut editor = Editor::start(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    let text = editor.text(FILE);
    let op = text.find("Linalg_Conv2DOp").expect("the file has this op");
    let position = json!({ "line": text[..op].matches('\n').count(), "character": "def ".len() });
    let at_op = json!({ "textDocument": { "uri": editor.uri(FILE) }, "position": position });
    // Unlike a mistake in the TableGen, this one is found only after every phase has run.
    let late_mistake =
        format!("{text}def Typo : Op<Linalg_Dialect, \"typo\"> {{ let assemblyFormat = \"attr-dic\"; }}");

    println!("{:<28}{:>12}{:>12}{:>12}", "", "median", "slowest", "processor");
    time("opening the file", 1, &mut editor, |editor| assert!(editor.check(FILE, &text).is_empty()));
    let memory_at_first = memory(&editor);
    time("a keystroke, with an error", RUNS, &mut editor, |editor| {
        assert_eq!(editor.check(FILE, &late_mistake).len(), 1)
    });
    time("a keystroke, with none", RUNS, &mut editor, |editor| assert!(editor.check(FILE, &text).is_empty()));
    time("a burst of 20 keystrokes", RUNS, &mut editor, |editor| {
        (1..20).for_each(|_| _ = editor.type_in(FILE, &late_mistake));
        assert!(editor.check(FILE, &text).is_empty());
    });
    time("hover on an op", RUNS, &mut editor, |editor| {
        assert!(editor.request("textDocument/hover", at_op.clone()).unwrap().to_string().contains("fn build"));
    });
    println!("The server's memory went from {memory_at_first} to {}.", memory(&editor));
}

fn time(name: &str, runs: u32, editor: &mut Editor, run: impl Fn(&mut Editor)) {
    let before = processor_time(editor);
    let once = |_| {
        let start = Instant::now();
        run(editor);
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..runs).map(once).collect();
    times.sort();
    // The time of a worker is counted once the server has waited for it, which it has by its next answer.
    editor.request("no/such", json!({})).unwrap_err();
    let [median, slowest, processor] =
        [times[times.len() / 2], times[times.len() - 1], (processor_time(editor) - before) / runs]
            .map(|it| it.as_millis());
    println!("{name:<28}{median:>9} ms{slowest:>9} ms{processor:>9} ms");
}

fn about_server(editor: &Editor, file: &str) -> String {
    std::fs::read_to_string(format!("/proc/{}/{file}", editor.server.id())).unwrap_or_default()
}

/// That of the server and all its workers so far.
fn processor_time(editor: &Editor) -> Duration {
    let stat = about_server(editor, "stat");
    let ticks =
        stat.rsplit(") ").next().unwrap_or("").split(' ').skip(11).take(4).filter_map(|it| it.parse::<u64>().ok());
    Duration::from_millis(10 * ticks.sum::<u64>())
}

fn memory(editor: &Editor) -> String {
    let status = about_server(editor, "status");
    status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap_or("unknown").trim().to_owned()
}
