//! The command line and files of the `opt` tool.

use std::fs;

use opsmith::Registry;
use opsmith::opt::{Status, Tool};

const EMPTY_MODULE: &str = "module {\n}\n\n";

fn tool() -> Tool {
    Tool::new(Registry::new()).name("test-opt").version("9.9")
}

#[track_caller]
fn output(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let outcome = tool().run(arguments, input);
    assert_eq!((outcome.status, outcome.stderr.as_str()), (Status::Success, ""));
    outcome.stdout
}

#[track_caller]
fn refusal(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let outcome = tool().run(arguments, input);
    assert_eq!(outcome.status, Status::Failure);
    outcome.stderr
}

#[test]
fn options_take_one_dash_or_two() {
    let generic = "\"builtin.module\"() ({\n^bb0:\n}) : () -> ()\n\n";
    assert_eq!(output(&["-mlir-print-op-generic", "-", "-o", "-"], ""), generic);
    assert_eq!(output(&["--mlir-print-op-generic", "--mlir-disable-threading"], ""), generic);
    assert_eq!(output(&["-show-dialects"], ""), "Available Dialects: builtin\n");
    assert_eq!(output(&["-version"], ""), "test-opt 9.9\n");
    assert!(output(&["-help"], "").contains("Usage: test-opt [OPTIONS] [FILE]"));
    assert!(output(&["--completions=bash"], "").contains("--split-input-file"));
    let alone = ["--no-implicit-module", "--allow-unregistered-dialect"];
    assert_eq!(output(&alone, "\"x.op\"() : () -> ()"), "\"x.op\"() : () -> ()\n\n");
    assert_eq!(refusal(&alone, ""), "<stdin>:0:0: error: source must contain a single top-level operation, found: 0\n");
}

#[test]
fn wrong_usage_is_told_from_wrong_input() {
    let outcome = tool().run(["-split-inptu-file"], "");
    assert_eq!(outcome.status, Status::Usage);
    assert!(outcome.stderr.starts_with("error: unexpected argument '--split-inptu-file' found"), "{}", outcome.stderr);
    assert!(refusal(&["no such file"], "").starts_with("error: cannot read 'no such file': "));
    assert!(refusal(&["."], "").starts_with("error: cannot read '.': "));
    assert!(refusal(&["-o", "no such folder/file"], "").starts_with("error: cannot write 'no such folder/file': "));
}

#[test]
fn errors_show_their_line() {
    let error =
        "<stdin>:2:17: error: expected operation name in quotes\n        module @\"é\" {} 7\n                      ^\n";
    assert_eq!(refusal(&[], "// é\r\n\tmodule @\"é\" {} 7\r\n"), error);
    let called = "module attributes {a} {} loc(callsite(\"in.c\":1:2 at \"out.c\":3:4))";
    let message = "'builtin.module' op can only contain attributes with dialect-prefixed names, found: 'a'";
    assert_eq!(refusal(&[], called), format!("in.c:1:2: error: {message}\nout.c:3:4: note: called from\n"));
    assert!(refusal(&[], " ".repeat(100_000) + "zip").len() < 1000);
}

#[test]
fn files_read_the_same_however_saved() {
    let clean = "// größe\nmodule @a {\n  module @b {}\n}\n";
    let printed = output(&["--mlir-print-debuginfo"], clean);
    for saved in [clean.replace('\n', "\r\n"), format!("\u{feff}{clean}"), clean.trim_end().to_owned()] {
        assert_eq!(output(&["--mlir-print-debuginfo"], saved), printed);
    }
    assert_eq!(output(&[], ""), EMPTY_MODULE);
}

#[test]
fn other_encodings_are_refused_at_a_place() {
    let error =
        |place, byte| format!("<stdin>:{place}: error: byte {byte} is not valid UTF-8; save the input as UTF-8 text\n");
    assert_eq!(refusal(&[], b"\xff\xfem\0o\0"), error("1:1", "0xFF"));
    assert_eq!(refusal(&[], b"\n// gr\xf6\xdfe"), error("2:6", "0xF6"));
    assert!(refusal(&[], b"\0m\0o").starts_with("<stdin>:1:"));
}

#[test]
fn chunks_fail_alone() {
    let outcome = tool().run(["--split-input-file"], "// -----\nzip\n// -----\n// ----\n");
    assert_eq!(outcome.status, Status::Failure);
    assert_eq!(outcome.stdout, format!("{EMPTY_MODULE}// -----\n// -----\n{EMPTY_MODULE}"));
    let warning = "<stdin>:4:1: warning: near miss with file split marker\n// ----\n^\n";
    let error = "<stdin>:2:1: error: custom op 'zip' is unknown (tried 'builtin.zip' as well)\nzip\n^\n";
    assert_eq!(outcome.stderr, format!("{warning}{error}"));
}

#[test]
fn expectations_are_comments_with_posix_regexes() {
    let verify = ["--verify-diagnostics"];
    let quoting = r#"module attributes {x.a = "\" // expected-note {{a}}", x.b = "expected-error @+1 {{b}}"} {}"#;
    assert!(output(&verify, quoting).contains("x.b"));
    output(&verify, r#""x.y"() : () -> () // "a" expected-error-re {{{{[^[\]+}} unregistere{{\d}} dialect}}"#);
    assert!(refusal(&verify, "// expected-error-re {{{{.*?}}}}").contains("invalid regex `.*?`"));
}

#[test]
fn unmet_expectations_fail() {
    for met in [
        "zip // expected-error {{is unknown}}",
        "// expected-error@+2 {{is unknown}}\n\nzip",
        "zip\n// expected-error @-1 {{is unknown}}",
        "zip\n// expected-error-re @above {{op '{{z.p}}' is unknown (}}",
        "module attributes {a} {} loc(unknown) // expected-error @unknown {{found: 'a'}}",
    ] {
        assert_eq!(output(&["--verify-diagnostics"], met), "");
    }
    assert_eq!(output(&["--verify-diagnostics=only-expected"], "zip"), "");
    for (unmet, first_line) in [
        ("7", "1:1: error: unexpected error: expected operation name in quotes"),
        ("// expected-error {{zip}}", "1:4: error: expected error \"zip\" was not produced"),
        ("zip // expected-note {{unknown}}", "1:8: error: 'error' diagnostic emitted when expecting a 'note'"),
        ("// expected-error @bellow {{zip}}", "1:4: error: expected '@+N', '@-N', '@above', '@below' or '@unknown'"),
        ("// expected-error {zip}", "1:4: error: expected the diagnostic's text between '{{' and '}}'"),
    ] {
        assert_eq!(refusal(&["--verify-diagnostics"], unmet).lines().next(), Some(&*format!("<stdin>:{first_line}")));
    }
}

#[test]
fn output_changes_only_on_success() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("größe.mlir");
    let name = path.to_str().unwrap();
    let half_wrong = "module {}\n// -----\nzip";
    fs::write(&path, half_wrong).unwrap();
    refusal(&[name, "-o", name, "--split-input-file"], "");
    assert_eq!(fs::read_to_string(&path).unwrap(), half_wrong);
    fs::write(&path, "module {}").unwrap();
    assert_eq!(output(&[name, "-o", name], ""), "");
    assert_eq!(fs::read_to_string(&path).unwrap(), EMPTY_MODULE);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn output_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (link, target) = (folder.path().join("link"), folder.path().join("target"));
    symlink("target", &link).unwrap();
    output(&["-o", link.to_str().unwrap()], "module @first {}");
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    output(&["-o", link.to_str().unwrap()], "");
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), EMPTY_MODULE);
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
}

/// As with `-o /dev/stdout >> file`.
#[cfg(target_os = "linux")]
#[test]
fn an_open_descriptor_is_written_not_replaced() {
    use std::os::fd::AsRawFd;

    let folder = tempfile::tempdir().unwrap();
    let (link, path) = (folder.path().join("stdout"), folder.path().join("log"));
    fs::write(&path, "first\n").unwrap();
    let file = fs::OpenOptions::new().append(true).open(&path).unwrap();
    std::os::unix::fs::symlink(format!("/proc/self/fd/{}", file.as_raw_fd()), &link).unwrap();
    output(&["-o", link.to_str().unwrap()], "");
    assert_eq!(fs::read_to_string(&path).unwrap(), format!("first\n{EMPTY_MODULE}"));
    assert_eq!(refusal(&["-o", "/dev/full"], ""), "error: cannot write '/dev/full': No space left on device\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_is_no_failure() {
    use std::os::fd::AsRawFd;

    let (_, writer) = std::io::pipe().unwrap();
    assert_eq!(output(&["-o", &format!("/dev/fd/{}", writer.as_raw_fd())], ""), "");
}

#[test]
fn a_flag_may_be_given_a_value() {
    let is_generic = |arguments: &[&str]| output(arguments, "") != EMPTY_MODULE;
    assert!(is_generic(&["--mlir-print-op-generic=true"]));
    assert!(is_generic(&["--mlir-print-op-generic=0", "-mlir-print-op-generic=1"]));
    assert!(!is_generic(&["-mlir-print-op-generic", "--mlir-print-op-generic=False"]));
    for wrong in ["--mlir-print-op-generic=yes", "--verify-each=2", "--mlir-print-ir-after=nothing"] {
        assert_eq!(tool().run([wrong], "").status, Status::Usage);
    }
}

#[test]
fn the_markers_between_parts_can_be_chosen() {
    let [a, b] = ["module @a {\n}\n\n", "module @b {\n}\n\n"];
    let input = "module @a {}\n// -----\n// ==== second\nmodule @b {}";
    assert_eq!(output(&["--split-input-file=// ===="], input), format!("{a}// -----\n{b}"));
    assert_eq!(output(&["--split-input-file", "--output-split-marker=// x"], input), format!("{a}// x\n{b}"));
    assert_eq!(output(&["--split-input-file=CUT"], "module @a {}\n CUT module @b {}"), format!("{a}// -----\n{b}"));
    let near_miss = tool().run(["--split-input-file=// ===="], "// ===").stderr;
    assert!(near_miss.starts_with("<stdin>:1:1: warning: near miss with file split marker"));
}
