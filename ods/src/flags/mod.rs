//! The spellings of flags that LLVM's tools accept, for `opsmith-tblgen` and the runtime's `opt`. Nothing here knows
//! what a flag means.

use std::ffi::OsString;

use clap::{Arg, ArgAction, Command};

/// Rewrites `arguments`, which leave out the program's name, as `command` reads them.
///
/// A long option may have one dash. A flag may be given `=true` or `=false`, and the last mention counts.
pub fn respelled(command: &Command, arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let long = |name: &str| command.get_arguments().find(|arg| arg.get_long() == Some(name));
    // In `-Idir` and `-ofile` a value follows the letter, but `-dialect=x` must not be taken for `-d ialect=x`.
    let is_long = |name: &str, has_value: bool| {
        let takes_glued_value = |short: char| short.is_ascii_uppercase() || short == 'o' && !has_value;
        let mut shorts = command.get_arguments().filter_map(Arg::get_short);
        long(name).is_some() || name.len() > 1 && !shorts.any(|it| name.starts_with(it) && takes_glued_value(it))
    };
    let (mut respelled, mut options_ended) = (Vec::new(), false);
    for argument in arguments {
        options_ended |= argument == "--";
        let Some(text) = argument.to_str().and_then(|text| text.strip_prefix('-')).filter(|_| !options_ended) else {
            respelled.push(argument);
            continue;
        };
        let (has_two_dashes, text) = text.strip_prefix('-').map_or((false, text), |rest| (true, rest));
        let (name, value) = text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
        let is_flag = long(name).is_some_and(|arg| matches!(arg.get_action(), ArgAction::SetTrue));
        match value.and_then(truth).filter(|_| is_flag) {
            Some(is_set) => {
                let flag = OsString::from(format!("--{name}"));
                respelled.retain(|earlier| *earlier != flag);
                respelled.extend(is_set.then_some(flag));
            }
            None if has_two_dashes || is_long(name, value.is_some()) => respelled.push(format!("--{text}").into()),
            None => respelled.push(argument),
        }
    }
    respelled
}

/// The value of `true`, `false`, `1` or `0`, in any case.
pub fn truth(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}
