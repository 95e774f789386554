//! Formats at work. Most specs here are loaded; those with `custom` directives are compiled.

mod ambiguous;
mod defaults;
mod defs;
mod directives;
mod mistakes;
mod ops;
mod round_trip;

use crate::dialect::Registry;
use crate::ir::Ir;
use crate::text::ParseOptions;
use crate::tool::load::LoadOptions;

/// Four lines, so that a test's own spec starts on the fifth.
const HEADER: &str = r#"include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
def D : Dialect { let name = "d"; }
class O<string name, string format, list<Trait> traits = []> : Op<D, name, traits> { let assemblyFormat = format; }
"#;

fn load(spec: &str) -> Result<Registry, String> {
    load_as(spec, false)
}

fn load_as(spec: &str, is_foreign: bool) -> Result<Registry, String> {
    let mut registry = Registry::new();
    registry
        .load_text("d.td", &format!("{HEADER}{spec}"), &LoadOptions::new().foreign(is_foreign))
        .map_err(|error| error.to_string())?;
    Ok(registry)
}

#[track_caller]
fn loaded(spec: &str) -> Registry {
    load(spec).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn foreign(spec: &str) -> Registry {
    load_as(spec, true).unwrap_or_else(|error| panic!("{error}"))
}

/// Values for the ops under test to use.
const VALUES: &str = "%0:3 = \"x.values\"() : () -> (i32, f32, index)\n";

/// What `ops` print as, or the first error without its file and line.
fn reprint(registry: &Registry, ops: &str) -> Result<String, String> {
    let mut ir = Ir::new(registry);
    let options = ParseOptions::new().allow_unregistered_dialects(true);
    match ir.parse_with(&format!("{VALUES}{ops}"), &options) {
        Ok(module) => {
            let text = module.display(&ir).to_string();
            let lines: Vec<_> =
                text.trim_end().lines().skip(2).map(|line| line.strip_prefix("  ").unwrap_or(line)).collect();
            Ok(lines[..lines.len() - 1].join("\n"))
        }
        Err(errors) => {
            let errors = errors.to_string();
            Err(errors.lines().next().and_then(|line| line.splitn(3, ':').nth(2)).unwrap_or_default().to_owned())
        }
    }
}

/// Checks that each text prints as it is written.
#[track_caller]
fn assert_kept(registry: &Registry, texts: &[&str]) {
    for &text in texts {
        assert_eq!(reprint(registry, text).as_deref(), Ok(text));
    }
}

#[track_caller]
fn assert_printed(registry: &Registry, text: &str, printed: &str) {
    assert_eq!(reprint(registry, text).as_deref(), Ok(printed));
}

/// Checks the column and the words of the first error.
#[track_caller]
fn assert_refused(registry: &Registry, text: &str, error: &str) {
    assert_eq!(reprint(registry, text), Err(error.to_owned()));
}
