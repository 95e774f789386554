//! `--mem2reg` and `--sccp` keep what a program computes, whatever its graph of blocks, irreducible ones included.

use std::fmt::Write;

use opsmith::eval::{Datum, Interpreter};
use opsmith::{Ir, PassManager, Registry};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SLOTS: usize = 3;

/// Each block combines slots, and then switches on one. `%fuel` makes every run end.
fn program(blocks: &[(Vec<[usize; 4]>, [usize; 3])]) -> String {
    let mut text =
        "func.func @f(%x: i64) -> i64 {\n%one = arith.constant 1 : i64\n%turns = arith.constant 12 : i64\n".to_owned();
    for (slot, start) in [("0", "%x"), ("1", "%one"), ("2", "%one"), ("fuel", "%turns")] {
        writeln!(text, "%s{slot} = memref.alloca() : memref<i64>\nmemref.store {start}, %s{slot}[] : memref<i64>")
            .unwrap();
    }
    text += "cf.br ^b0\n";
    for (n, (steps, [flag, yes, no])) in blocks.iter().enumerate() {
        let load = |name: &str, slot: usize| format!("%{name}_{n} = memref.load %s{}[] : memref<i64>", slot % SLOTS);
        writeln!(text, "^b{n}:").unwrap();
        for (k, &[op, a, b, to]) in steps.iter().enumerate() {
            let op = ["addi", "muli", "andi", "subi"][op % 4];
            writeln!(text, "{}\n{}", load(&format!("a{k}"), a), load(&format!("b{k}"), b)).unwrap();
            writeln!(text, "%c{k}_{n} = arith.{op} %a{k}_{n}, %b{k}_{n} : i64").unwrap();
            writeln!(text, "memref.store %c{k}_{n}, %s{}[] : memref<i64>", to % SLOTS).unwrap();
        }
        let (flag, yes, no) = (load("flag", *flag), yes % blocks.len(), no % blocks.len());
        writeln!(text, "%had{n} = memref.load %sfuel[] : memref<i64>\n%left{n} = arith.subi %had{n}, %one : i64")
            .unwrap();
        writeln!(text, "memref.store %left{n}, %sfuel[] : memref<i64>").unwrap();
        writeln!(text, "cf.switch %left{n} : i64, [default: ^c{n}, 0: ^end]").unwrap();
        writeln!(text, "^c{n}: {flag}\ncf.switch %flag_{n} : i64, [default: ^b{no}, 1: ^b{yes}]").unwrap();
    }
    text + "^end: %r = memref.load %s1[] : memref<i64>\nreturn %r : i64\n}"
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn values_compute_what_slots_did(
        blocks in prop::collection::vec((prop::collection::vec([0..12_usize, 0..3, 0..3, 0..3], 0..3), [0..3_usize, 0..60, 0..60]), 1..7),
    ) {
        let mut registry = Registry::new();
        opsmith_dialects::register_all(&mut registry);
        let ir = &mut Ir::new(&registry);
        let module = ir.parse(&program(&blocks)).unwrap();
        let run = |ir: &Ir| [0, 1, 7].map(|x| Interpreter::new(ir).call_named(module, "f", &[Datum::from(x)]).unwrap());
        let before = run(ir);
        for pipeline in ["any(mem2reg)", "any(sccp)"] {
            PassManager::parse(&registry, pipeline).unwrap().run(ir, module).unwrap();
            prop_assert_eq!(&run(ir), &before, "{}", pipeline);
        }
        prop_assert!(module.walk(ir).all(|op| !op.name(ir).starts_with("memref.")));
    }
}
