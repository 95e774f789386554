//! Reading and writing bytecode.

mod damaged;
mod dialects;
mod refused;
#[cfg(feature = "default")]
mod stored;
mod tool;

use opsmith::bytecode::{self, VERSION};
use opsmith::{Ir, Op, ParseOptions, PrintOptions, Registry};

fn options() -> ParseOptions {
    ParseOptions::new().allow_unregistered_dialects(true).file_name("<stdin>")
}

/// All that a file must keep: the text with its locations and resources, and the order of the uses of each value.
fn shown(ir: &Ir, top: Op) -> (String, Vec<Vec<(usize, usize)>>) {
    let ops: Vec<Op> = top.walk(ir).collect();
    let blocks = ops.iter().flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir));
    let values = ops.iter().flat_map(|op| op.results(ir)).chain(blocks.flat_map(|block| block.arguments(ir)));
    let place = |op| ops.iter().position(|&it| it == op).unwrap();
    let orders = values.map(|value| value.uses(ir).map(|it| (place(it.owner()), it.position())).collect());
    (top.display(ir).with_options(PrintOptions::new().generic(true).debug_info(true)).to_string(), orders.collect())
}

/// The bytecode of `text`, or why there is none.
fn encoded(registry: &Registry, text: &str, version: u64) -> Result<Vec<u8>, String> {
    let mut ir = Ir::new(registry);
    let top = ir.parse_with(text, &options()).unwrap();
    bytecode::encode(&ir, top, version).map(|it| it.to_vec()).map_err(|error| error.message().to_owned())
}

/// The text of `bytes`, or why there is none.
fn decoded(registry: &Registry, bytes: &[u8]) -> Result<String, String> {
    let mut ir = Ir::new(registry);
    let top = bytecode::read(&mut ir, bytes, &options()).map_err(|errors| errors.first().message().to_owned())?;
    Ok(top.display(&ir).to_string())
}

/// Checks that `text` comes back whole from bytecode, and returns that.
#[track_caller]
fn round_trip(registry: &Registry, text: &str) -> Vec<u8> {
    let (mut ir, mut other) = (Ir::new(registry), Ir::new(registry));
    let top = ir.parse_with(text, &options()).unwrap();
    let bytes = bytecode::encode(&ir, top, VERSION).unwrap().to_vec();
    let copy = bytecode::read(&mut other, &bytes, &options()).unwrap();
    assert_eq!(shown(&other, copy), shown(&ir, top));
    bytes
}

/// An error without the offset that it must start with.
#[track_caller]
fn at_a_byte(result: Result<String, String>) -> String {
    let error = result.unwrap_err();
    let parts = error.strip_prefix("at byte ").and_then(|rest| rest.split_once(": "));
    parts.filter(|(offset, _)| offset.parse::<usize>().is_ok()).unwrap_or_else(|| panic!("{error}")).1.to_owned()
}
