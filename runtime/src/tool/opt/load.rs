//! The options that register specs at run time.

use std::io::Write;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};

use crate::dialect::Registry;
use crate::tool::load::LoadOptions;

/// What `--load` and its companions ask for.
pub(super) struct Specs {
    paths: Vec<PathBuf>,
    options: LoadOptions,
    show_unenforced: bool,
}

pub(super) fn with_flags(command: Command) -> Command {
    let paths = |name: &'static str| Arg::new(name).value_parser(value_parser!(PathBuf)).action(ArgAction::Append);
    let flag = |name: &'static str| Arg::new(name).long(name).action(ArgAction::SetTrue).requires("load");
    let load = paths("load").long("load").value_name("FILE").value_hint(ValueHint::FilePath);
    let include = paths("include").short('I').value_name("DIR").value_hint(ValueHint::DirPath).requires("load");
    command
        .next_help_heading("Loading specs")
        .arg(load.help("Register the dialect of this spec, without compiling it"))
        .arg(include.help("Seek the files that a spec includes in this folder too"))
        .arg(flag("foreign").help("The specs were written for C++"))
        .arg(flag("show-unenforced").help("List what the specs ask for that needs code, and so is not checked"))
}

impl Specs {
    pub fn from_matches(matches: &ArgMatches) -> Self {
        let paths = |name| matches.get_many::<PathBuf>(name).into_iter().flatten();
        let options = LoadOptions::new().foreign(matches.get_flag("foreign"));
        Self {
            paths: paths("load").cloned().collect(),
            options: paths("include").fold(options, LoadOptions::include_dir),
            show_unenforced: matches.get_flag("show-unenforced"),
        }
    }

    /// `registry` with the specs added, unless one is refused.
    pub fn added_to(&self, registry: &Registry, stderr: &mut dyn Write) -> Option<Registry> {
        let mut registry = registry.clone();
        for path in &self.paths {
            // If standard error is closed, the exit status still tells.
            let loaded = registry.load(path, &self.options).map_err(|error| writeln!(stderr, "{error}")).ok()?;
            let _ = write!(stderr, "{}", loaded.warnings().concat());
            for line in loaded.unenforced().filter(|_| self.show_unenforced) {
                let _ = writeln!(stderr, "{line}");
            }
        }
        Some(registry)
    }
}
