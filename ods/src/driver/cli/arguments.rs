//! The command line.

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::builder::PathBufValueParser;
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use super::action::{ACTIONS, Action};
use super::scaffold::{NewCrate, Source};
use crate::base::diagnostic::{Code, Level, Style, closest};
use crate::driver::pipeline;

pub(super) const PROGRAM: &str = "opsmith-tblgen";

/// As the name of a warning: all of them.
const ALL_WARNINGS: &str = "warnings";

const LEVELS: [(&str, char, Level, &str); 3] = [
    ("allow", 'A', Level::Allow, "Do not report this warning; `warnings` means all of them"),
    ("warn", 'W', Level::Warn, "Report this warning as a warning"),
    ("deny", 'E', Level::Deny, "Treat this warning as an error"),
];

/// An action on a spec. An absent file is the standard stream.
pub(super) struct Job {
    pub(super) action: &'static Action,
    pub(super) input: Option<PathBuf>,
    pub(super) output: Option<PathBuf>,
    pub(super) writes_if_changed: bool,
    pub(super) dependency_file: Option<PathBuf>,
    pub(super) options: pipeline::Options<'static>,
    /// In the order of the command line.
    pub(super) levels: Vec<(Code, Level)>,
    pub(super) has_json_messages: bool,
    pub(super) style: Style,
}

pub(super) fn command() -> Command {
    let path =
        |id: &'static str, name: &'static str| Arg::new(id).value_name(name).value_parser(PathBufValueParser::new());
    let actions = ACTIONS
        .iter()
        .map(|action| Arg::new(action.flag).long(action.flag).help(action.help).action(ArgAction::SetTrue));
    let levels = LEVELS.map(|(flag, short, _, help)| {
        Arg::new(flag)
            .long(flag)
            .short(short)
            .value_name("WARNING")
            .help(help)
            .action(ArgAction::Append)
            .value_parser(warnings)
    });
    #[cfg(feature = "lsp")]
    let server = crate::driver::lsp::flags();
    #[cfg(not(feature = "lsp"))]
    let server: [Arg; 0] = [];
    Command::new(PROGRAM)
        .version(env!("CARGO_PKG_VERSION"))
        .about("Checks op definitions written in TableGen, and generates code and docs from them")
        .after_help("Long options take one dash or two.\nExit status: 0 on success, 1 if the spec is refused, 2 on wrong usage.")
        .arg_required_else_help(true)
        .arg(path("input", "FILE").help("The spec; standard input if absent or `-`"))
        .arg(path("include", "DIR").short('I').action(ArgAction::Append).help("Seek included files in this folder too"))
        .arg(
            path("uses", "DIR")
                .long("uses")
                .action(ArgAction::Append)
                .conflicts_with("gen-rust")
                .help("As -I, for specs that `dialect!` gets through `uses`: their items are not this spec's"),
        )
        .arg(
            Arg::new("define")
                .short('D')
                .value_name("NAME")
                .action(ArgAction::Append)
                .help("Define a macro for #ifdef"),
        )
        .arg(path("output", "FILE").short('o').help("Write to this file, which is replaced only on success"))
        .arg(
            Arg::new("write-if-changed")
                .long("write-if-changed")
                .action(ArgAction::SetTrue)
                .help("Leave the file of -o untouched if it would stay the same"),
        )
        .arg(
            path("dependencies", "FILE")
                .short('d')
                .requires("output")
                .help("Write to this file which included files the output depends on, as a rule for make"),
        )
        .arg(
            Arg::new("foreign").long("foreign").action(ArgAction::SetTrue).help("Read a spec that was written for C++"),
        )
        .arg(
            Arg::new("ported")
                .long("ported")
                .value_name("HOOK")
                .value_delimiter(',')
                .requires("foreign")
                .action(ArgAction::Append)
                .help("Take this hook of a foreign spec as written in Rust"),
        )
        .next_help_heading("Actions")
        .args(actions)
        .args(server)
        .arg(
            Arg::new("explain")
                .long("explain")
                .value_name("CODE")
                .value_parser(code)
                .help("Explain an error or a warning"),
        )
        .arg(
            Arg::new("completions")
                .long("completions")
                .value_name("SHELL")
                .value_parser(value_parser!(Shell))
                .help("Write a script that completes this program's options"),
        )
        .arg(
            path("emit-prelude", "DIR")
                .long("emit-prelude")
                .conflicts_with_all(["input", "output"])
                .help("Write the built-in include files below this folder, for editors and llvm-tblgen"),
        )
        .arg(
            Arg::new("new")
                .long("new")
                .value_name("NAME")
                .value_parser(NewCrate::at)
                .conflicts_with_all(["input", "output"])
                .help("Create a dialect crate with a spec, an opt tool and a file test in a new folder"),
        )
        .arg(
            Arg::new("opsmith")
                .long("opsmith")
                .value_name("SOURCE")
                .value_parser(Source::named)
                .requires("new")
                .conflicts_with_all(ACTIONS.iter().map(|action| action.flag))
                .help("Where the new crate gets opsmith: a folder, a git URL or `registry`"),
        )
        .group(ArgGroup::new("action").args(ACTIONS.iter().map(|action| action.flag)).args([
            "explain",
            "completions",
            "emit-prelude",
            "new",
        ]))
        .next_help_heading("Messages")
        .args(levels)
        .arg(
            Arg::new("message-format")
                .long("message-format")
                .value_name("FORMAT")
                .value_parser(["human", "json"])
                .help("How messages are written to standard error; `json` is one object a line"),
        )
        .arg(
            Arg::new("color")
                .long("color")
                .value_name("WHEN")
                .value_parser(["auto", "always", "never"])
                .help("Colour messages"),
        )
}

/// The action on a spec that the arguments ask for.
pub(super) fn job(matches: &ArgMatches) -> Job {
    let folders = |id| matches.get_many::<PathBuf>(id).into_iter().flatten().cloned();
    let file = |id| matches.get_one::<PathBuf>(id).filter(|path| path.as_os_str() != "-").cloned();
    let choice = |id| matches.get_one::<String>(id).map(String::as_str);
    Job {
        action: ACTIONS.iter().find(|action| matches.get_flag(action.flag)).unwrap_or(&ACTIONS[0]),
        input: file("input"),
        output: file("output"),
        writes_if_changed: matches.get_flag("write-if-changed"),
        dependency_file: matches.get_one("dependencies").cloned(),
        options: pipeline::Options {
            include_dirs: folders("include").chain(folders("uses")).collect(),
            used_dirs: folders("uses").collect(),
            defines: matches.get_many("define").into_iter().flatten().cloned().collect(),
            foreign: ["foreign", "porting-report", "porting-skeleton"].iter().any(|flag| matches.get_flag(flag)),
            ported: matches.get_many("ported").into_iter().flatten().cloned().collect(),
            ..Default::default()
        },
        levels: levels(matches),
        has_json_messages: choice("message-format") == Some("json"),
        style: match choice("color") {
            Some("always") => Style::Coloured,
            Some("auto") | None if terminal_shows_colour() => Style::Coloured,
            _ => Style::Plain,
        },
    }
}

fn terminal_shows_colour() -> bool {
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    !is_refused && std::io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

fn levels(matches: &ArgMatches) -> Vec<(Code, Level)> {
    let mut levels = Vec::new();
    for (flag, _, level, _) in LEVELS {
        let values = matches.get_many::<Vec<Code>>(flag).into_iter().flatten();
        for (position, codes) in matches.indices_of(flag).into_iter().flatten().zip(values) {
            levels.extend(codes.iter().map(|&code| (position, code, level)));
        }
    }
    levels.sort_by_key(|&(position, ..)| position);
    levels.into_iter().map(|(_, code, level)| (code, level)).collect()
}

fn code(name: &str) -> Result<Code, String> {
    Code::find(name).ok_or_else(|| match closest(name, Code::ALL.iter().filter_map(|code| code.lint_name())) {
        Some(known) => format!("there is no such code or warning; did you mean `{known}`?"),
        None => "there is no such code or warning".to_owned(),
    })
}

fn warnings(name: &str) -> Result<Vec<Code>, String> {
    if name == ALL_WARNINGS {
        return Ok(Code::ALL.iter().copied().filter(|code| code.lint_name().is_some()).collect());
    }
    let code = code(name)?;
    code.lint_name().map(|_| vec![code]).ok_or_else(|| "that is an error, not a warning".to_owned())
}
