//! A named linalg op that is declared outside the dialect's crate, and the interface through which it is seen.

use opsmith::{Builder, DYNAMIC, FoldResult, Ir, OpOperand, RankedTensorType, Registry, Type};
use opsmith_dialects::linalg::{DynLinalgOp, IteratorType};

mod stats {
    opsmith::dialect!("tests/generated/specs/stats.td", uses = [opsmith_dialects::linalg]);
}

#[test]
fn a_few_lines_of_spec_give_a_whole_structured_op() {
    let mut registry = Registry::new();
    stats::register(&mut registry);
    let mut ir = Ir::new(&registry);
    let types = [(&[8, DYNAMIC][..], Type::I8), (&[4], Type::F32), (&[4], Type::I32)];
    let block = ir.create_block(types.map(|(shape, element)| *RankedTensorType::new(&ir, shape, element)));
    let [x, out, integers] = [0, 1, 2].map(|position| block.arguments(&ir)[position]);
    let b = &mut Builder::at_end(&mut ir, block);

    let refusal = stats::EvenNormOp::build(b, [x], integers).unwrap_err();
    assert_eq!((refusal.message(), block.ops(b).count()), ("'stats.even_norm' op unsupported non numeric type", 0));

    let op = DynLinalgOp::from(stats::EvenNormOp::build(b, [x], out).unwrap());
    let (input, init) = (OpOperand::new(op, 0), OpOperand::new(op, 1));
    assert!(b.verify(op).is_ok() && op.is_pure(b));
    let body: Vec<&str> = op.body(b).ops(b).map(|op| op.name(b)).collect();
    assert_eq!(body, ["arith.sitofp", "arith.mulf", "arith.addf", "linalg.yield"]);
    assert_eq!(op.indexing_map(b, input).display(b).to_string(), "(d0, d1) -> (d0 * 2, d1)");
    assert_eq!(op.iterator_types(b), [IteratorType::Parallel, IteratorType::Reduction]);
    assert_eq!((op.defining_dim(b, 0), op.defining_dim(b, 1)), (Some((init, 0)), Some((input, 1))));
    assert_eq!((op.static_loop_ranges(b), op.has_index_semantics(b)), (vec![4, DYNAMIC], false));
    assert_eq!((op.tied_result(b, init), op.tied_result(b, input)), (Some(op.results(b)[0]), None));
    assert_eq!(op.operand_of_argument(b, op.block_argument(b, init)), Some(init));

    let ranges = op.loop_ranges(b);
    assert_eq!(ranges[0], FoldResult::index(b, 4));
    assert_eq!(ranges[1].as_value().and_then(|size| size.defining_op(b)).map(|op| op.name(b)), Some("tensor.dim"));
}
