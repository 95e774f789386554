//! Runs each `.mlir` file under `tests/files`, and checks each example in the bundled specs.
//!
//! A folder that is named after a bundled dialect is skipped while that dialect's feature is off, and `meaning`,
//! `eval` and `conversion`, which mix them, while any is.

#[cfg(feature = "default")]
mod converting;
mod examples;
mod rewriting;
mod syntax;

use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use opsmith::Registry;
use opsmith::opt::Tool;

fn main() -> ExitCode {
    let mut registry = Registry::new();
    opsmith_dialects::register_all(&mut registry);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the package is in the workspace");
    let is_off = |name: &str| root.join("dialects/src").join(name).is_dir() && !registry.dialects().contains(&name);

    let mut with_test_dialect = registry.clone();
    syntax::register(&mut with_test_dialect);
    rewriting::register_with_passes(&mut with_test_dialect);
    #[cfg(feature = "default")]
    converting::register(&mut with_test_dialect);
    let tool = Tool::new(with_test_dialect);

    let mut trials = Vec::new();
    let folder = root.join("tests/files");
    for path in opsmith::testing::files(&folder).expect("tests/files can be listed") {
        let name = path.strip_prefix(&folder).unwrap_or(&path).to_string_lossy().replace('\\', "/");
        let is_skipped = name.split_once('/').is_some_and(|(area, _)| {
            is_off(area) || (matches!(area, "meaning" | "eval" | "conversion") && !cfg!(feature = "default"))
        });
        let tool = tool.clone();
        trials.push(
            Trial::test(name, move || Ok(opsmith::testing::run_file(&tool, path)?)).with_ignored_flag(is_skipped),
        );
    }
    for dialect in registry.dialects() {
        let package = if dialect == "builtin" { "runtime" } else { "dialects" };
        for example in examples::in_folder(&root.join(package).join("src").join(dialect)) {
            let registry = registry.clone();
            trials.push(Trial::test(format!("{dialect}/{}", example.place), move || Ok(example.check(&registry)?)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
