//! Small specs from the project's own files.

use std::fs;

use super::library::{Library, files, project};
use super::tokens::{statements, words};
use super::{FOREIGN_MARK, MAX_INPUT_BYTES};

/// Each def of the project's specs with what it needs, each example of an error, and the specs in unit tests.
pub fn seeds() -> Vec<String> {
    let read = |folder, extension| {
        let texts = files(&project().join(folder), extension).into_iter();
        texts.map(|path| fs::read_to_string(path).expect("the project's files can be read"))
    };
    let mut seeds = Vec::new();
    for folder in ["dialects/src", "runtime/src", "tests"] {
        let (mut library, texts) = (Library::default(), read(folder, "td").collect::<Vec<_>>());
        for text in &texts {
            for statement in own_statements(text) {
                seeds.extend(statement.starts_with("def").then(|| library.complete(&statement)));
                library.add(&statement);
            }
        }
    }
    for page in read("ods/src/base/diagnostic/explanations", "md") {
        let examples = page.split("```tablegen").skip(1).filter_map(|it| it.split_once('\n')?.1.split("```").next());
        seeds.extend(examples.flat_map(|example| [example.to_owned(), own_statements(example).join("\n")]));
    }
    for source in read("ods/src", "rs").chain(read("runtime/src", "rs")) {
        let raw = source.split("r#\"").skip(1).filter_map(|rest| rest.split("\"#").next());
        let plain = source.lines().filter_map(|line| line.split('"').nth(1));
        for spec in raw.chain(plain).filter(|text| text.contains("def ") || text.contains("defvar ")) {
            let mark = if spec.contains("CPred") { FOREIGN_MARK } else { "" };
            seeds.push(format!("{mark}{}", own_statements(spec).join("\n")));
        }
    }
    seeds.retain(|seed| seed.len() <= MAX_INPUT_BYTES);
    seeds
}

/// The statements other than includes, without comments and indentation.
fn own_statements(text: &str) -> Vec<String> {
    let statements = statements(text).into_iter().map(|span| &text[span]);
    statements.filter(|it| !it.starts_with("include")).map(|it| words(it).join(" ")).collect()
}
