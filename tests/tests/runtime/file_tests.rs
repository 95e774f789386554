//! The runner of file tests.

use std::fs;

use opsmith::Registry;
use opsmith::opt::{Status, Tool};

fn tool() -> Tool {
    Tool::new(Registry::new()).name("toyc")
}

/// Why a test with this text fails, with `t` for its path.
fn failure(text: &str) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.mlir");
    fs::write(&path, text).unwrap();
    let failure = opsmith::testing::run_file(&tool(), &path).err()?;
    Some(failure.to_string().replace(path.to_str().unwrap(), "t"))
}

#[test]
fn scripts_pass() {
    for test in [
        "// RUN: not opt %s 2>&1 | FileCheck %s\n// CHECK: [[@LINE+1]]:1: error: custom op\nzip",
        "// RUN: toyc %s > %t && toy-opt %t | diff -u %t - && not diff %s %t",
        "// RUN: opt %s -o %t.a\n// RUN: opt %s >> %t.a\n// RUN: FileCheck %s --input-file %t.a\n// CHECK-COUNT-2: module",
        "// RUN: not opt %s 2> %t > /dev/null && FileCheck %s < %t\n// CHECK: error\nzip",
        "// RUN: opt %s --mlir-timing 2>&1 > %t | FileCheck %s --allow-empty\n// CHECK-NOT: module {",
        "// RUN: opt %s\n// XFAIL: *\nzip",
        "// RUN: opt %s\n// XFAIL: !true",
        "// RUN: opt %s\n// UNSUPPORTED: system-windows, true\nzip",
        "// RUN: opt %s\n// REQUIRES: system-windows, system-linux\nzip",
    ] {
        assert_eq!(failure(test), None, "{test}");
    }
}

#[test]
fn scripts_fail() {
    for (test, start) in [
        ("// RUN: not opt %s", "t:1: error: the command after `not` succeeded: not opt %s"),
        (
            "// RUN: cat %s",
            "t:1: error: `cat` is not `FileCheck`, `diff`, `test-op`, `not` or a name that ends in `-opt`: cat %s",
        ),
        ("// RUN: not mlir-opt %s\n// XFAIL: *", "t:1: error: `mlir-opt` is another program"),
        ("// RUN: /usr/bin/toy-opt %s", "t:1: error: `/usr/bin/toy-opt` is another program"),
        ("// RUN: not FileCheck %s", "t:1: error: cannot check: not FileCheck %s\nt:1: error: found no `CHECK:` line"),
        ("// RUN: opt %s && opt %s --zip && opt %s", "t:1: error: a command failed"),
        (
            "// RUN: opt %s | diff - %s",
            "t:1: error: a command failed: opt %s | diff - %s\n- and t differ in line 1:\n< \"module {",
        ),
        ("// RUN: not diff -w %s %s", "t:1: error: cannot check: not diff -w %s %s\n`diff -w` is not supported"),
        ("// RUN: opt --run-tests=%s", "t:1: error: cannot run: opt --run-tests=%s\na test cannot run `--run-tests`"),
        ("// RUN: opt %s\n// XFAIL: *", "t:2: error: the test passes, though `XFAIL:` expects it to fail"),
        (
            "// RUN: opt | FileCheck %s\n// CHECK: zip",
            "t:1: error: a command failed: opt | FileCheck %s\nt:2: error: no match: CHECK: zip\n>    1 | module {\n     2 | }\n     3 |",
        ),
    ] {
        let failure = failure(test).unwrap_or_default();
        assert!(failure.starts_with(start), "{test}\n{failure}");
    }
}

#[test]
fn the_command_line_runs_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let run_all = format!("--run-tests={}", path(""));
    assert!(tool().run([&run_all], "").stderr.ends_with("it holds no .mlir file\n\n"));

    let spec = "include \"mlir/IR/OpBase.td\"\ndef D : Dialect { let name = \"d\"; }\ndef NopOp : Op<D, \"nop\">;\n";
    fs::write(path("d.td"), spec).unwrap();
    fs::write(path("a.mlir"), "// RUN: opt %s\n\"d.nop\"() : () -> ()").unwrap();
    fs::write(path("b.mlir"), "// RUN: opt %s\n// XFAIL: *\nzip").unwrap();
    fs::write(path("c.mlir"), "// RUN: opt %s\n// UNSUPPORTED: true").unwrap();
    let counts = |first| format!("{first}, 1 failed as expected, 1 unsupported\n");
    let outcome = tool().run([&run_all], "");
    assert_eq!((outcome.status, outcome.stdout), (Status::Failure, counts("0 passed, 1 failed")));
    assert!(outcome.stderr.starts_with(&format!("{}:1: error: a command failed", path("a.mlir"))));
    let outcome = tool().run([&run_all, "--load", &path("d.td")], "");
    assert_eq!((outcome.status, outcome.stdout), (Status::Success, counts("1 passed, 0 failed")));

    assert_eq!(tool().run(["--run-tests", &path("absent.mlir")], "").status, Status::Failure);
    assert_eq!(tool().run([&run_all, "--cse"], "").status, Status::Usage);
}
