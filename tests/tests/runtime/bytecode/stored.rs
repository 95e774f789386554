//! The files in `tests/bytecode`, which mlir-opt and releases of opsmith wrote.

use std::fs;
use std::path::{Path, PathBuf};

use opsmith::bytecode::{self, VERSION};
use opsmith::{Ir, Registry};

use super::{encoded, options, shown};

/// Each input, with the first version that can hold it.
const INPUTS: [(&str, u64); 3] = [("builtin", 0), ("dialects", 0), ("properties", 5)];
const FIRST_WITH_USE_ORDERS: u64 = 3;

fn registry() -> Registry {
    let mut registry = Registry::new();
    opsmith_dialects::register_all(&mut registry);
    registry
}

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("bytecode").join(name)
}

/// Checks that the file that `file` gives for the name and text of each input, in each version, reads as that text.
fn check(file: impl Fn(&str, &str, u64) -> Vec<u8>) {
    let registry = registry();
    for (name, first) in INPUTS {
        let (mut ir, text) = (Ir::new(&registry), fs::read_to_string(path(&format!("{name}.mlir"))).unwrap());
        let top = ir.parse_with(&text, &options()).unwrap();
        let (wanted_text, wanted_orders) = shown(&ir, top);
        for version in first..=VERSION {
            let (mut ir, bytes) = (Ir::new(&registry), file(name, &text, version));
            assert_eq!(u64::from(bytes[4] >> 1), version);
            let top = bytecode::read(&mut ir, &bytes, &options()).unwrap_or_else(|it| panic!("{name}.{version}: {it}"));
            let (text, orders) = shown(&ir, top);
            assert_eq!(text, wanted_text, "{name}.{version}");
            assert!(version < FIRST_WITH_USE_ORDERS || orders == wanted_orders, "{name}.{version}: {orders:?}");
        }
    }
}

fn check_folder(folder: &str) {
    check(|name, _, version| fs::read(path(folder).join(format!("{name}.{version}.mlirbc"))).unwrap());
}

#[test]
fn each_version_that_mlir_wrote_is_read() {
    check_folder("mlir-22");
}

#[test]
fn what_a_release_wrote_is_read() {
    check_folder("opsmith-0.1");
}

/// Properties are stored by position. If this fails after a change to an op, its dialect needs a version and an upgrade.
#[test]
fn the_properties_of_every_bundled_op_keep_their_places() {
    let (mut ir, unverified) = (Ir::new(&registry()), options().verify(false));
    let wanted = ir.parse_with(&fs::read_to_string(path("every-op.txt")).unwrap(), &unverified).unwrap();
    for bytes in
        [fs::read(path("mlir-22/every-op.6.mlirbc")).unwrap(), bytecode::encode(&ir, wanted, 6).unwrap().to_vec()]
    {
        let top = bytecode::read(&mut ir, &bytes, &unverified).unwrap();
        assert_eq!(shown(&ir, top), shown(&ir, wanted));
    }
}

#[test]
fn each_version_reads_back() {
    let registry = registry();
    check(|_, text, version| encoded(&registry, text, version).unwrap());
}

#[test]
fn the_output_depends_on_the_ops_alone() {
    let (registry, text) = (registry(), fs::read_to_string(path("dialects.mlir")).unwrap());
    let mut ir = Ir::new(&registry);
    let earlier =
        ir.parse("func.func @f(%x: i3) -> i3 { %0 = arith.addi %x, %x : i3 loc(\"other\":1:1) return %0 : i3 }");
    ir.erase_op(earlier.unwrap());
    let top = ir.parse_with(&text, &options()).unwrap();
    let bytes = bytecode::encode(&ir, top, VERSION).unwrap().to_vec();
    assert_eq!(bytes, encoded(&registry, &text, VERSION).unwrap());
    let copy = bytecode::read(&mut ir, &bytes, &options()).unwrap();
    assert_eq!(bytecode::encode(&ir, copy, VERSION).unwrap().to_vec(), bytes);
}
