//! Bytecode in the `opt` tool.

use std::fs;

use opsmith::Registry;
use opsmith::opt::{Outcome, Status, Tool};

fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    Tool::new(Registry::new()).run(arguments, input)
}

#[test]
fn the_tool_takes_bytecode_wherever_it_takes_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("stored").display().to_string();
    assert_eq!(run(&["--emit-bytecode", "-o", &path], "module @m {}").status, Status::Success);
    assert!(fs::read(&path).unwrap().starts_with(b"ML\xefR\x0d"));
    assert_eq!(run(&["-emit-bytecode", "-emit-bytecode-version=1", &path, "-o", &path], "").stderr, "");
    let bytes = fs::read(&path).unwrap();
    assert!(bytes.starts_with(b"ML\xefR\x03"));
    for arguments in [&[][..], &[&path[..]], &["--split-input-file"], &["--no-implicit-module", "--cse"]] {
        assert_eq!(run(arguments, &bytes).stdout, "module @m {\n}\n\n");
    }
    let cut = run(&[], &bytes[..4]);
    let error = "<stdin>:0:0: error: at byte 4: expected 1 more byte, but found 0\n";
    assert_eq!((cut.status, cut.stderr.as_str()), (Status::Failure, error));
}

#[test]
fn unregistered_dialects_need_their_flag() {
    let error = |text| run(&[], super::encoded(&Registry::new(), text, 6).unwrap()).stderr;
    assert!(error("\"x.op\"() : () -> ()").contains("'x.op' is of an unregistered dialect"));
    assert!(error("module attributes {x.a = !x.t} {}").contains("type created with unregistered dialect"));
}

#[test]
fn a_refusal_leaves_the_output_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("stored").display().to_string();
    fs::write(&path, "old").unwrap();
    let flags = ["--allow-unregistered-dialect", "--emit-bytecode", "--emit-bytecode-version=4"];
    for output in [&path, "-"] {
        let outcome = run(&[&flags[..], &["-o", output]].concat(), "module {}\n\"x.op\"() <{a}> : () -> ()");
        assert_eq!((outcome.status, outcome.stdout.as_str()), (Status::Failure, ""));
        assert!(outcome.stderr.starts_with("<stdin>:2:1: error: 'x.op' op cannot be written as bytecode"));
    }
    assert_eq!((fs::read_to_string(&path).unwrap().as_str(), fs::read_dir(&folder).unwrap().count()), ("old", 1));
}

#[test]
fn wrong_requests_are_refused() {
    assert_eq!(run(&["--emit-bytecode-version=5"], "").status, Status::Usage);
    assert_eq!(run(&["--emit-bytecode", "--emit-bytecode-version=7"], "").status, Status::Usage);
    let error = "error: cannot write '<stdout>': bytecode holds one input, but there are 2 parts\n";
    assert_eq!(run(&["--emit-bytecode", "--split-input-file"], "\n// -----\n").stderr, error);
}

/// Opening that device makes a new terminal, which nothing else uses. Not every system has it.
#[test]
fn bytecode_is_not_written_to_a_terminal() {
    if fs::File::open("/dev/ptmx").is_err() {
        return;
    }
    let error = "error: cannot write '/dev/ptmx': bytecode is not written to a terminal; use -o or a pipe\n";
    assert_eq!(run(&["--emit-bytecode", "-o", "/dev/ptmx"], "").stderr, error);
}
