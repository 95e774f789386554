//! Holds the order of the folders that `docs/architecture.md` lists: each imports only from those before it.

use std::fs;
use std::path::{Path, PathBuf};

const RUNTIME: &[&str] = &[
    "support",
    "context",
    "dialect",
    "ir",
    "constraints",
    "interfaces",
    "verify",
    "text",
    "builtin",
    "bytecode",
    "transform",
    "eval",
    "tool",
    "private",
];
const ODS: &[&str] = &[
    "schema", "order", "flags", "output", "base", "literal", "tablegen", "model", "foreign", "format", "read", "check",
    "lower", "emit", "driver",
];

/// The Rust files below `folder`, other than tests.
fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let entries = entries.filter(|path| path.file_stem().unwrap() != "tests");
    let files = entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

/// The names that follow `crate::`, other than in comments, macros' bodies, calls of macros and tests.
fn imports(source: &str) -> Vec<String> {
    let lines = source.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let code: String = lines.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join(" ");
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut names = Vec::new();
    for path in code.replace("$crate::", "").split("crate::").skip(1) {
        let members =
            path.strip_prefix('{').map_or(vec![path], |list| list.split('}').next().unwrap().split(',').collect());
        let is_macro = |path: &&str| path.trim_start_matches(|c| is_word(c) || c == ':').starts_with('!');
        let members = members.into_iter().filter(|it| !is_macro(it));
        names.extend(members.filter_map(|it| it.split(|c| !is_word(c)).find(|it| !it.is_empty())).map(str::to_owned));
    }
    // Exported macros are at the root, wherever they are written.
    names.retain(|name| !name.starts_with("__") || name == "__private");
    names
}

#[test]
fn no_folder_imports_from_one_after_it() {
    let mut wrong = Vec::new();
    for (root, layers, files) in
        [("../runtime/src", RUNTIME, ["lib.rs", "forward.rs"]), ("../ods/src", ODS, ["lib.rs", "main.rs"])]
    {
        for path in sources(Path::new(root)) {
            let top = path.strip_prefix(root).unwrap().iter().next().unwrap().to_str().unwrap();
            if files.contains(&top) {
                continue;
            }
            let rank =
                layers.iter().position(|&it| it == top).unwrap_or_else(|| panic!("{top} has no place in the order"));
            let is_allowed = |name: &str| name == "forward" || layers[..=rank].contains(&name.trim_start_matches('_'));
            let names = imports(&fs::read_to_string(&path).unwrap());
            wrong
                .extend(names.iter().filter(|it| !is_allowed(it)).map(|it| format!("{}: crate::{it}", path.display())));
        }
        assert!(!fs::read_to_string(Path::new(root).join("lib.rs")).unwrap().contains("::*"), "{root} exports a glob");
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
