//! The checks on IR text and bytecode, and a mutator that knows the shape of text.

mod bytecode;
mod mutate;
#[cfg(test)]
mod tests;
mod words;

use std::sync::LazyLock;

use opsmith::{Ir, Op, ParseOptions, PassManager, PrintOptions, Registry};

pub use bytecode::{bytecode, to_bytecode};
pub use mutate::{mutate, splice};

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = Registry::new();
    opsmith_dialects::register_all(&mut registry);
    registry
});

/// What starts a first line that names the passes to run, as in `//! cse; canonicalize top-down=false`.
const PIPELINE_MARK: &str = "//!";

/// Every pass, with each option that changes its course.
const PASSES: &[&str] = &[
    "canonicalize",
    "canonicalize top-down=false region-simplify=aggressive",
    "convert-linalg-to-loops",
    "cse",
    "inline",
    "inline default-pipeline=''",
    "linalg-generalize-named-ops",
    "linalg-tile-and-fuse tile-sizes=2,3",
    "linalg-tile-and-fuse tile-sizes=0,1,9223372036854775807",
    "loop-invariant-code-motion",
    "resolve-ranked-shaped-type-result-dims",
    "symbol-dce",
];

/// Any text is refused with a located error, or else prints in each form as text that reads back as the same IR.
pub fn round_trip(input: &[u8]) {
    let mut ir = new_ir();
    let Some(module) = parse(&mut ir, &String::from_utf8_lossy(input)) else { return };
    let options = PrintOptions::new();
    for options in [options, options.generic(true).debug_info(true), options.local_scope(true)] {
        check_reads_back(&mut ir, module, options);
    }
}

/// The passes that the first line names, or else all, leave valid IR valid, and it reads back.
pub fn passes(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let mut ir = new_ir();
    let Some(module) = parse(&mut ir, &text) else { return };
    let named = text.lines().next().and_then(|line| line.strip_prefix(PIPELINE_MARK));
    for pass in named.map_or(PASSES.to_vec(), |line| line.split(';').take(PASSES.len()).collect()) {
        let (name, options) = pass.trim().split_once(' ').unwrap_or((pass.trim(), ""));
        let mut manager = PassManager::new();
        // Those options ask for no limit on the work.
        if options.contains("max-") || manager.add_named(&REGISTRY, name, options).is_err() {
            continue;
        }
        // A pass may refuse its input, but not break it.
        if manager.run(&mut ir, module).is_err()
            && let Err(errors) = ir.verify(module)
        {
            panic!("'{name}' left invalid IR: {errors}\n{}", module.display(&ir));
        }
    }
    check_reads_back(&mut ir, module, PrintOptions::new());
}

fn new_ir() -> Ir {
    let mut ir = Ir::new(&REGISTRY);
    ir.set_threading(false);
    ir
}

fn parse_options() -> ParseOptions {
    ParseOptions::new().allow_unregistered_dialects(true)
}

fn parse(ir: &mut Ir, text: &str) -> Option<Op> {
    let refusal = |errors: &opsmith::Diagnostics| assert!(errors.to_string().contains("error: "), "{errors}");
    ir.parse_with(text, &parse_options()).inspect_err(refusal).ok()
}

fn print(ir: &Ir, module: Op, options: PrintOptions) -> String {
    module.display(ir).with_options(options.assume_verified(true)).to_string()
}

fn check_reads_back(ir: &mut Ir, module: Op, options: PrintOptions) {
    let text = print(ir, module, options);
    // Making an IR takes longer than most inputs do, but resources that are read twice into one are renamed.
    let mut fresh = text.contains("_resource").then(new_ir);
    let again = fresh.as_mut().unwrap_or(ir).parse_with(&text, &parse_options());
    let again = again.unwrap_or_else(|errors| panic!("the output is refused: {errors}\n{text}"));
    let fresh = fresh.as_ref().unwrap_or(ir);
    check_same((&text, ir, module), (&print(fresh, again, options), fresh, again));
}

/// Compares a module, given with its text and its IR, with the one that was read back from it.
fn check_same((text, ir, module): (&str, &Ir, Op), (reprinted, fresh, again): (&str, &Ir, Op)) {
    let names = |ir: &Ir, module: Op| module.walk(ir).map(|op| op.name(ir).to_owned()).collect::<Vec<_>>();
    if let Some((before, after)) = text.lines().zip(reprinted.lines()).find(|(before, after)| before != after) {
        // As in MLIR, a sum is written without its inner parentheses, and simplified anew when it is read.
        let has_sum = before.contains("affine") && (before.contains(" + ") || before.contains(" - "));
        let same_ops = names(ir, module) == names(fresh, again);
        return assert!(has_sum && same_ops, "this reads back as something else: {before}\n{after}\n\n{text}");
    }
    assert_eq!(text.len(), reprinted.len(), "the output reads back at another length:\n{text}");
}
