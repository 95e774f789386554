//! Runs the commands of a `RUN:` line in this process.

use std::fs::{self, OpenOptions};
use std::io::Write;

use super::filecheck::{self, Flags};
use super::script::{Command, Pipeline, Sink};
use super::{Failure, FailureKind, dialect};
use crate::tool::opt::{Status, Tool};

/// A script may name it on any system.
const NULL_DEVICE: &str = "/dev/null";

#[derive(Default)]
struct Output {
    failed: bool,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
}

impl Output {
    fn complaint(text: Option<String>) -> Self {
        Self { failed: text.is_some(), stdout: Vec::new(), stderr: text.unwrap_or_default().into_bytes() }
    }
}

pub(super) fn run_pipeline(tool: &Tool, file: &str, pipeline: &Pipeline) -> Result<(), Failure> {
    let fail = |kind, problem: &str, details: &str| {
        let text = format!("{file}:{}: error: {problem}: {}\n{details}", pipeline.line, pipeline.text);
        Failure { kind, text: text.trim_end().to_owned() }
    };
    let mut piped = Vec::new();
    for command in &pipeline.commands {
        let (kind, program) = program(tool, command).map_err(|problem| fail(FailureKind::Script, &problem, ""))?;
        let output = redirected(command, piped, |input| program(tool, &command.words[1..], input));
        let problem = if kind == FailureKind::Check { "cannot check" } else { "cannot run" };
        let output = output.map_err(|failure| fail(failure.kind, problem, &failure.text))?;
        match (output.failed, command.must_fail) {
            (false, true) => return Err(fail(kind, "the command after `not` succeeded", "")),
            (true, false) => return Err(fail(kind, "a command failed", &String::from_utf8_lossy(&output.stderr))),
            _ => piped = output.stdout,
        }
    }
    Ok(())
}

/// Takes arguments and standard input. A mistake in the test itself is an `Err`, so that `not` cannot hide it.
type Program = fn(&Tool, &[String], &[u8]) -> Result<Output, Failure>;

/// What a command names, and what it means if that fails.
fn program(tool: &Tool, command: &Command) -> Result<(FailureKind, Program), String> {
    let name = command.words[0].as_str();
    match name {
        "FileCheck" => Ok((FailureKind::Check, file_check)),
        "diff" => Ok((FailureKind::Check, diff)),
        "test-op" => Ok((FailureKind::Check, test_op)),
        _ if tool.is_named(name) => Ok((FailureKind::Tool, opt)),
        _ if name.starts_with("mlir-") || name.contains(['/', '\\']) => {
            Err(format!("`{name}` is another program, and a test can run only its own tool; write `opt` for that"))
        }
        _ if name == "opt" || name.ends_with("-opt") => Ok((FailureKind::Tool, opt)),
        _ => Err(format!("`{name}` is not `FileCheck`, `diff`, `test-op`, `not` or a name that ends in `-opt`")),
    }
}

/// Runs a command with its streams redirected. What is left as its standard output goes down the pipe.
fn redirected(
    command: &Command,
    piped: Vec<u8>,
    run: impl FnOnce(&[u8]) -> Result<Output, Failure>,
) -> Result<Output, Failure> {
    // As in a shell, a file is emptied before the command starts.
    for sink in command.stderr.iter().chain([&command.stdout]) {
        if let Sink::File { path, appends } = sink {
            write(path, b"", *appends)?;
        }
    }
    let output = run(&command.input.as_deref().map_or(Ok(piped), read)?)?;
    let mut pipe = Vec::new();
    let errors = command.stderr.as_ref().map(|sink| (sink, &output.stderr));
    for (sink, bytes) in errors.into_iter().chain([(&command.stdout, &output.stdout)]) {
        match sink {
            Sink::Pipe => pipe.extend(bytes),
            Sink::File { path, .. } => write(path, bytes, true)?,
        }
    }
    Ok(Output { stdout: pipe, ..output })
}

fn opt(tool: &Tool, arguments: &[String], input: &[u8]) -> Result<Output, Failure> {
    if arguments.iter().any(|argument| argument.starts_with('-') && argument.trim_matches('-').starts_with("run-tests"))
    {
        return Err(Failure::script("a test cannot run `--run-tests`".to_owned()));
    }
    let (status, stdout, stderr) = tool.run_for_bytes(arguments, input);
    Ok(Output { failed: status != Status::Success, stdout, stderr })
}

fn file_check(_: &Tool, arguments: &[String], piped: &[u8]) -> Result<Output, Failure> {
    let flags = Flags::parse(arguments.iter().map(String::as_str)).map_err(Failure::script)?;
    let file = flags.file.as_ref().ok_or_else(|| Failure::script("FileCheck needs a file, such as `%s`".to_owned()))?;
    let input = flags.input_file.as_deref().map(read).transpose()?;
    let input = input.as_deref().unwrap_or(piped);
    match filecheck::check(&read(file)?, input, &flags) {
        Err(mismatch) if mismatch.is_mistake() => Err(Failure::script(mismatch.describe(file, input))),
        verdict => Ok(Output::complaint(verdict.err().map(|mismatch| mismatch.describe(file, input)))),
    }
}

/// Compares two files, of which one may be `-`, and shows the first line that differs.
fn diff(_: &Tool, arguments: &[String], piped: &[u8]) -> Result<Output, Failure> {
    let names: Vec<&str> = arguments.iter().map(String::as_str).filter(|&argument| argument != "-u").collect();
    if let Some(flag) = names.iter().find(|name| name.len() > 1 && name.starts_with('-')) {
        return Err(Failure::script(format!("`diff {flag}` is not supported")));
    }
    let (&[left, right], false) = (&names[..], names == ["-", "-"]) else {
        return Err(Failure::script("`diff` takes two files, of which one may be `-`".to_owned()));
    };
    let content = |name| if name == "-" { Ok(piped.to_vec()) } else { read(name) };
    let texts = [content(left)?, content(right)?];
    let lines = texts.each_ref().map(|text| text.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    let same = lines[0].iter().zip(&lines[1]).take_while(|(left, right)| left == right).count();
    let [ours, theirs] = lines.map(|lines| match lines.get(same) {
        Some(line) => format!("{:?}", String::from_utf8_lossy(line)),
        None => "the end of the file".to_owned(),
    });
    let text = format!("{left} and {right} differ in line {}:\n< {ours}\n> {theirs}", same + 1);
    Ok(Output::complaint((texts[0] != texts[1]).then_some(text)))
}

/// Checks on the module in a file what the test of a dialect checks on generated ones.
fn test_op(tool: &Tool, arguments: &[String], _: &[u8]) -> Result<Output, Failure> {
    let usage = || Failure::script("the usage is `test-op OP FILE [--seed=N] [--may-be-invalid]`".to_owned());
    let [op, file, flags @ ..] = arguments else { return Err(usage()) };
    let (mut seed, mut may_be_invalid) = (0, false);
    for flag in flags {
        match flag.strip_prefix("--seed=").and_then(|seed| seed.parse().ok()) {
            Some(given) => seed = given,
            None if flag == "--may-be-invalid" => may_be_invalid = true,
            None => return Err(usage()),
        }
    }
    let source = String::from_utf8_lossy(&read(file)?).into_owned();
    dialect::replay(tool.registry(), &source, op, seed, may_be_invalid).map(Output::complaint).map_err(Failure::script)
}

pub(super) fn read(path: &str) -> Result<Vec<u8>, Failure> {
    if path == NULL_DEVICE { Ok(Vec::new()) } else { fs::read(path).map_err(|error| Failure::io("read", path, &error)) }
}

fn write(path: &str, bytes: &[u8], appends: bool) -> Result<(), Failure> {
    if path == NULL_DEVICE {
        return Ok(());
    }
    let file = OpenOptions::new().create(true).write(true).append(appends).truncate(!appends).open(path);
    file.and_then(|mut file| file.write_all(bytes)).map_err(|error| Failure::io("write", path, &error))
}
