//! The builders of the scf dialect.

use crate::arith::{AddIOp, ConstantOp};
use crate::scf::{self, ExecuteRegionOp, ForOp, ForallOp, IfOp, IndexSwitchOp, ParallelOp, WhileOp};
use opsmith::builtin::ModuleOp;
use opsmith::{Builder, FoldResult, Ir, Registry, Type, Value};

/// Checks the text of what `build` makes from the values `%c1` and `%true`, ignoring how it is laid out.
#[track_caller]
fn assert_builds(build: impl FnOnce(&mut Builder<'_>, Value, Value), expected: &str) {
    let mut registry = Registry::new();
    scf::register(&mut registry);
    let ir = &mut Ir::new(&registry);
    let module = ModuleOp::build(&mut Builder::new(ir), None);
    let body = module.body(ir);
    let b = &mut Builder::at_end(ir, body);
    let (one, truth) = (ConstantOp::index(b, 1), ConstantOp::boolean(b, true));
    build(b, one, truth);
    ir.verify(module).unwrap();
    let built: Vec<String> = body.ops(ir).skip(2).map(|op| op.display(ir).to_string()).collect();
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words(&built.join(" ")), words(expected));
}

fn add(b: &mut Builder<'_>, lhs: Value, rhs: Value) -> Value {
    AddIOp::build(b, lhs, rhs).result(b)
}

#[test]
fn counting_loops() {
    assert_builds(
        |b, one, _| _ = ForOp::build(b, one, one, one, |b, i| _ = add(b, i, one)),
        "scf.for %arg0 = %c1 to %c1 step %c1 { %0 = arith.addi %arg0, %c1 : index }",
    );
    assert_builds(
        |b, one, truth| {
            let bounds = [(one, one, one); 2];
            let (loops, results) =
                scf::loop_nest(b, &bounds, [truth, one], |b, ij, carried| [carried[0], add(b, ij[0], ij[1])]);
            assert_eq!((loops.len(), results), (2, loops[0].results(b)));
        },
        "%0:2 = scf.for %arg0 = %c1 to %c1 step %c1 iter_args(%arg1 = %true, %arg2 = %c1) -> (i1, index) {
           %1:2 = scf.for %arg3 = %c1 to %c1 step %c1 iter_args(%arg4 = %arg1, %arg5 = %arg2) -> (i1, index) {
             %2 = arith.addi %arg0, %arg3 : index
             scf.yield %arg4, %2 : i1, index
           }
           scf.yield %1#0, %1#1 : i1, index
         }",
    );
    assert_builds(
        |b, one, _| _ = scf::loop_nest(b, &[], [one], |b, _, carried| [add(b, carried[0], one)]),
        "%0 = arith.addi %c1, %c1 : index",
    );
}

#[test]
fn conditionals() {
    assert_builds(
        |b, one, truth| {
            IfOp::build(b, truth, |_| {});
            IfOp::with_else(b, truth, |b| [add(b, one, one)], |_| [one]);
            IndexSwitchOp::build(b, [Type::I1], one, &[5], |b, case| [case.map_or(truth, |_| ConstantOp::boolean(b, false))]);
            ExecuteRegionOp::build(b, [Type::INDEX], |_| [one]);
        },
        "scf.if %true { }
         %0 = scf.if %true -> (index) { %3 = arith.addi %c1, %c1 : index scf.yield %3 : index } else { scf.yield %c1 : index }
         %1 = scf.index_switch %c1 -> i1
           case 5 { %false = arith.constant false scf.yield %false : i1 } default { scf.yield %true : i1 }
         %2 = scf.execute_region -> index { scf.yield %c1 : index }",
    );
}

#[test]
fn while_loop() {
    assert_builds(
        |b, one, truth| _ = WhileOp::build(b, [truth], |_, flags| (flags[0], [one]), |_, _| [truth]),
        "%0 = scf.while (%arg0 = %true) : (i1) -> index { scf.condition(%arg0) %c1 : index }
         do { ^bb0(%arg0: index): scf.yield %true : i1 }",
    );
}

#[test]
fn parallel_loops() {
    assert_builds(
        |b, one, _| {
            ParallelOp::reducing(b, &[(one, one, one)], [one], |_, counters| [counters[0]], |b, _, x, y| add(b, x, y));
            let bounds = [[FoldResult::index(b, 2), one.into(), FoldResult::index(b, 3)]];
            ForallOp::build(b, &bounds, [], |_, _, _| (), |_, (), _| ());
        },
        "%0 = scf.parallel (%arg0) = (%c1) to (%c1) step (%c1) init (%c1) -> index {
           scf.reduce(%arg0 : index) {
           ^bb0(%arg1: index, %arg2: index):
             %1 = arith.addi %arg1, %arg2 : index
             scf.reduce.return %1 : index
           }
         }
         scf.forall (%arg0) = (2) to (%c1) step (3) { }",
    );
}
