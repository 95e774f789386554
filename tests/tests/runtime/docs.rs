//! The code that the docs show is the code that is compiled and run.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

#[cfg(feature = "default")]
#[path = "../../examples/matmul.rs"]
#[expect(dead_code, reason = "its `main` is not called")]
mod matmul;

fn read(path: &str) -> String {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path));
    text.unwrap_or_else(|error| panic!("{path}: {error}")).replace("\r\n", "\n")
}

#[test]
fn the_tutorial_shows_its_whole_crate() {
    let page = read("../docs/tutorial.md");
    let pieces: Vec<&str> = page.split("```").collect();
    let mut files: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for [prose, block] in pieces.as_chunks().0 {
        let (language, code) = block.split_once('\n').unwrap();
        if language != "sh" {
            let name = prose.strip_suffix("`:\n\n").and_then(|prose| prose.rsplit('`').next());
            files.entry(name.expect("a block follows the name of its file")).or_default().push(code);
        }
    }
    let names: Vec<&str> = files.keys().copied().collect();
    assert_eq!(
        names,
        [
            "src/bin/clock-opt.rs",
            "src/clock.td",
            "src/lib.rs",
            "src/lowering.rs",
            "tests/files.rs",
            "tests/files/clock.mlir",
            "tests/files/lowering.mlir",
            "tests/files/running.mlir"
        ]
    );
    for (name, blocks) in files {
        assert_eq!(blocks.join("\n"), read(&format!("crates/clock/{name}")), "{name}");
    }
}

#[test]
fn the_pages_show_the_specs_of_their_examples() {
    for (page, spec) in [
        ("interfaces", "src/units.td"),
        ("functions", "src/lang.td"),
        ("running", "src/text.td"),
        ("passes", "src/prune.td"),
        ("bytecode", "src/pixel.td"),
        ("conversion", "src/ratio.td"),
    ] {
        let block = format!("`{spec}`:\n\n```tablegen\n{}```", read(spec));
        assert!(read(&format!("../docs/{page}.md")).contains(&block), "{page}.md does not show {spec}");
    }
}

#[test]
fn the_readme_lists_every_page() {
    let readme = read("../README.md");
    let pages = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs")).unwrap();
    let names = pages.map(|page| page.unwrap().file_name().display().to_string());
    let unlisted: Vec<String> = names.filter(|name| !readme.contains(&format!("](docs/{name}"))).collect();
    assert_eq!(unlisted, [""; 0]);
}

#[cfg(feature = "default")]
#[test]
fn the_matmul_example_builds_both_forms() {
    assert_eq!(matmul::matmuls().unwrap(), read("examples/matmul.mlir"));
}
