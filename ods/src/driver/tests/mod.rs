//! Specs that once crashed or stalled some phase after evaluation, run through all of them on a test's small stack.

mod formats;
mod limits;
mod text;

use crate::driver::survey::{Outputs, survey};

const HEADER: &str = "include \"mlir/IR/OpBase.td\" include \"mlir/IR/EnumAttr.td\" include \"mlir/IR/PatternBase.td\" \
    def D : Dialect { let name = \"d\"; }\n";

/// The place and the first line of each message. `body` starts on line 2.
fn messages(body: &str) -> Vec<String> {
    let brief = |message: &String| {
        let place = message.split("spec.td:").nth(1).and_then(|rest| rest.lines().next());
        format!("{} {}", place.unwrap_or("nowhere"), message.lines().next().unwrap_or(""))
    };
    survey(&format!("{HEADER}{body}"), false).messages.iter().map(brief).collect()
}

#[track_caller]
fn outputs(body: &str) -> Outputs {
    let found = survey(&format!("{HEADER}{body}"), false);
    found.outputs.unwrap_or_else(|| panic!("{}", found.messages.join("\n")))
}

/// An op whose verifier has the body `rust`, which starts at 3:1.
fn verified_by(rust: &str) -> String {
    format!("def X : Op<D, \"x\"> {{ let verifier = [{{\n{rust} }}]; }}")
}
