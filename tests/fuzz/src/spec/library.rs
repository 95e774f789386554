//! Hands an input only those statements of the prelude that it needs, since evaluating all of it is most of a run.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::tokens::{defined_name, statements, words};

/// Statements, each after those that it names.
#[derive(Default)]
pub(crate) struct Library {
    pub(super) statements: Vec<String>,
    /// The position of the statement that defines each name.
    definitions: HashMap<String, usize>,
    /// For each statement, those that it names.
    needs: Vec<Vec<usize>>,
    /// Each def with its classes.
    pub(super) defs: Vec<(String, Vec<String>)>,
}

/// The prelude, and a dialect `D`.
pub(crate) static PRELUDE: LazyLock<Library> = LazyLock::new(|| {
    let (root, mut library, mut seen) = (project().join("ods/prelude"), Library::default(), HashSet::new());
    // This file repeats some classes under `#ifndef`, and its words are refused in a native spec.
    seen.insert(root.join("opsmith/Ports.td"));
    // As in MLIR, these cannot be included beside the others.
    seen.extend(["BytecodeBase.td", "BuiltinDialectBytecode.td"].map(|name| root.join("mlir/IR").join(name)));
    files(&root, "td").iter().for_each(|path| library.read(&root, path, &mut seen));
    library.add("def D : Dialect { let name = \"d\"; }");
    library.find_defs();
    library
});

impl Library {
    pub(super) fn add(&mut self, statement: &str) {
        let words = words(statement);
        self.needs.push(words.iter().filter_map(|&word| self.definitions.get(word).copied()).collect());
        self.definitions.extend(defined_name(&words).map(|name| (name.to_owned(), self.statements.len())));
        self.statements.push(statement.to_owned());
    }

    fn read(&mut self, root: &Path, path: &Path, seen: &mut HashSet<PathBuf>) {
        if !seen.insert(path.to_owned()) {
            return;
        }
        let text = fs::read_to_string(path).expect("the prelude can be read");
        for statement in statements(&text).into_iter().map(|span| &text[span]) {
            match statement.strip_prefix("include ") {
                Some(name) => self.read(root, &root.join(name.trim_matches('"')), seen),
                None => self.add(&words(statement).join(" ")),
            }
        }
    }

    /// Evaluates the statements, one a line, to learn the names that loops define.
    fn find_defs(&mut self) {
        let lines: Vec<String> = self.statements.iter().map(|it| it.replace('\n', " ")).collect();
        let json = opsmith_ods::survey::records(&lines.join("\n")).unwrap_or_else(|errors| panic!("{errors}"));
        let records: serde_json::Map<_, _> = serde_json::from_str(&json).expect("the records are JSON");
        for (name, record) in records.into_iter().filter(|(_, record)| record["!anonymous"] == false) {
            let line = record["!locs"][0].as_str().and_then(|place| place.rsplit(':').next()?.parse::<usize>().ok());
            self.definitions.insert(name.clone(), line.expect("a record has a line") - 1);
            self.defs.push((name, serde_json::from_value(record["!superclasses"].clone()).expect("a list of names")));
        }
        let named = |text| words(text).into_iter().filter_map(|word| self.definitions.get(word).copied()).collect();
        self.needs = self.statements.iter().map(|it| named(it.as_str())).collect();
    }

    /// `text`, after the statements that it needs.
    pub(crate) fn complete(&self, text: &str) -> String {
        let words = words(text);
        let own: HashSet<&str> = words.windows(2).filter_map(defined_name).collect();
        let unknown = words.iter().filter(|word| !own.contains(*word));
        let mut pending: Vec<usize> = unknown.filter_map(|&word| self.definitions.get(word).copied()).collect();
        let mut needed = BTreeSet::new();
        while let Some(statement) = pending.pop() {
            if needed.insert(statement) {
                pending.extend(&self.needs[statement]);
            }
        }
        needed.into_iter().flat_map(|statement| [self.statements[statement].as_str(), "\n"]).chain([text]).collect()
    }
}

pub(super) fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The files in and below `folder` that have this extension, in order.
pub(super) fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
    paths.sort();
    let below = |path: PathBuf| match path.extension() {
        Some(found) => Vec::from_iter((found == extension).then_some(path.clone())),
        None if path.ends_with("target") => Vec::new(),
        None => files(&path, extension),
    };
    paths.into_iter().flat_map(below).collect()
}
