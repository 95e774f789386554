//! The options that register specs at run time.

use std::io::Write;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};

use crate::dialect::Registry;
use crate::tool::load::LoadOptions;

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

/// Adds the specs that the arguments name to `registry`. Returns false if one is refused.
pub(super) fn add_specs(matches: &ArgMatches, registry: &mut Registry, stderr: &mut dyn Write) -> bool {
    let paths = |name| matches.get_many::<PathBuf>(name).into_iter().flatten();
    let options =
        paths("include").fold(LoadOptions::new().foreign(matches.get_flag("foreign")), LoadOptions::include_dir);
    paths("load").all(|path| {
        // If standard error is closed, the exit status still tells.
        let Ok(loaded) = registry.load(path, &options).map_err(|error| writeln!(stderr, "{error}")) else {
            return false;
        };
        let _ = write!(stderr, "{}", loaded.warnings().concat());
        let (shows_all, path) = (matches.get_flag("show-unenforced"), path.display());
        let _ = match loaded.unenforced().count() {
            _ if shows_all => loaded.unenforced().try_for_each(|line| writeln!(stderr, "{line}")),
            0 => Ok(()),
            1 => writeln!(
                stderr,
                "note: 1 check of `{path}` is not enforced, as it needs code; --show-unenforced names it"
            ),
            count => writeln!(
                stderr,
                "note: {count} checks of `{path}` are not enforced, as they need code; --show-unenforced lists them"
            ),
        };
        true
    })
}
