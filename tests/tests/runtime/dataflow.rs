//! The dataflow solver with a lattice of no finite height, and liveness.

use opsmith::dataflow::{Fact, Facts, Liveness};
use opsmith::{Ir, Op, Registry, Value};
use opsmith_dialects::arith;

/// The module, and its ops within the function.
fn parse(text: &str) -> (Ir, Op, Vec<Op>) {
    let mut registry = Registry::new();
    opsmith_dialects::register_all(&mut registry);
    let mut ir = Ir::new(&registry);
    let module = ir.parse(text).unwrap();
    let ops = module.walk(&ir).skip(2).collect();
    (ir, module, ops)
}

#[derive(Clone, Debug, PartialEq)]
struct AtMost(i64);

impl Fact for AtMost {
    fn unknown(_: &Ir, _: Value) -> Self {
        Self(i64::MAX)
    }

    fn join(&self, other: &Self) -> Self {
        Self(self.0.max(other.0))
    }
}

#[test]
fn a_growing_fact_is_given_up_and_a_dead_value_has_none() {
    let (ir, module, ops) = parse(
        "func.func @f(%go: i1) {
           %one = arith.constant 1 : i64
           %true = arith.constant true
           cf.cond_br %true, ^loop(%one : i64), ^dead
         ^loop(%n: i64):
           %next = arith.addi %n, %one : i64
           %two = arith.addi %one, %one : i64
           cf.br ^loop(%next : i64)
         ^dead:
           %never = arith.addi %one, %one : i64
           return
         }",
    );
    let facts = Facts::solve(&ir, module, |op, operands: &[AtMost]| match operands {
        [a, b] if op.is::<arith::AddIOp>(&ir) => Some(vec![AtMost(a.0.saturating_add(b.0))]),
        _ => Some(vec![AtMost(op.results(&ir)[0].constant_int(&ir)?)]),
    });
    let of = |position: usize| facts.of(ops[position].results(&ir)[0]);
    assert_eq!([of(3), of(4), of(6)], [Some(&AtMost(i64::MAX)), Some(&AtMost(2)), None]);
    assert_eq!([3, 6].map(|position| facts.is_reached(ops[position].parent_block(&ir).unwrap())), [true, false]);
}

#[test]
fn a_value_stays_live_around_a_loop() {
    let (ir, module, ops) = parse(
        "func.func @f(%a: index, %b: index, %c: index, %go: i1) -> index {
           cf.br ^loop
         ^loop:
           %x = arith.addi %a, %a : index
           scf.for %i = %x to %x step %x {
             %y = arith.addi %b, %i : index
             %z = arith.addi %y, %y : index
           }
           cf.cond_br %go, ^loop, ^end
         ^end:
           %w = arith.addi %c, %c : index
           return %w : index
         }",
    );
    let (liveness, block) = (Liveness::new(&ir, module), |position: usize| ops[position].parent_block(&ir).unwrap());
    let &[a, b, c, go] = block(0).arguments(&ir) else { panic!() };
    assert_eq!(liveness.live_in(block(0)), []);
    assert_eq!(liveness.live_in(block(1)), [a, b, go, c]);
    assert_eq!(liveness.live_out(block(1)), [a, b, go, c]);
    assert_eq!(liveness.live_in(block(3)), [b]);
    assert_eq!(liveness.live_in(block(7)), [c]);
    let [x, y] = [1, 3].map(|position| ops[position].results(&ir)[0]);
    let cases = [(a, 1, true), (x, 1, true), (x, 4, true), (x, 2, false), (y, 3, true), (y, 4, false), (c, 7, false)];
    for (value, position, is_live) in cases {
        assert_eq!(liveness.is_live_after(&ir, value, ops[position]), is_live, "{value:?} after op {position}");
    }
}
