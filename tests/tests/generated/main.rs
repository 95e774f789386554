//! Compiles specs that use every feature of the generator, and checks what their Rust does.

#![deny(missing_docs, warnings)]

#[cfg(feature = "default")]
mod api;
mod crossing;
mod declared;
mod defs;
mod hooks;
mod interfaces;
mod meaning;
mod misuse;
mod names;
mod ops;
mod ported;
mod relations;
mod shared;
#[cfg(feature = "default")]
mod structured;
mod text;
mod vocabulary;

use opsmith::{Block, Ir, Registry, Type, Value};

/// An IR that knows one spec, with a block whose arguments have these types.
fn ir_with<const N: usize>(register: fn(&mut Registry), types: [Type; N]) -> (Ir, Block, [Value; N]) {
    let mut registry = Registry::new();
    register(&mut registry);
    let mut ir = Ir::new(&registry);
    let region = ir.create_region();
    let block = ir.append_block(region, types);
    let arguments = std::array::from_fn(|position| block.arguments(&ir)[position]);
    (ir, block, arguments)
}

#[test]
fn wrong_specs_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/generated/refused/*.rs");
}
