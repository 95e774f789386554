//! The toy dialect's file tests, and the demo that the README starts with.

use std::process::Command;

#[test]
fn files() {
    opsmith::testing::run_folder(toy::registry(), "tests/files");
}

#[test]
fn the_demo_prints_what_it_should() {
    let output = Command::new(env!("CARGO_BIN_EXE_toy")).output().unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8(output.stdout).unwrap(), include_str!("demo.txt"));
}
