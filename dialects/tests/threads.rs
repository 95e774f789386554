//! What the binary does when the system grants it no threads.

#![cfg(feature = "cli")]

use std::io::Write;
use std::process::{Command, Stdio};

#[test]
fn a_pool_that_cannot_start_leaves_the_work_to_one_thread() {
    let modules = format!("module {{\n{}}}\n", "  module {\n  }\n".repeat(20_000));
    let mut child = Command::new(env!("CARGO_BIN_EXE_opsmith-opt"))
        // No address space has room for such a stack.
        .env("RUST_MIN_STACK", (usize::MAX / 4).to_string())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(modules.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8(output.stdout).unwrap().trim_end() == modules.trim_end());
}
