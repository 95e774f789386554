//! What an author meets first: nested builders, `{:?}`, and errors to match.

use opsmith::testing::{FailureKind, run_file};
use opsmith::{
    AffineMap, Builder, Ident, IntegerAttr, IntegerType, Ir, MemRefType, ParameterKind, PassManager, PipelineError,
    RankedTensorType, Registry, Type, nested,
};
use opsmith_dialects::arith::{AddIOp, ConstantOp, MulIOp, SubIOp};
use opsmith_dialects::linalg::transform::{DeclinedKind, tile};
use opsmith_dialects::{func, memref, register_all, scf};

use crate::ir_with;

#[test]
fn nested_calls_build_from_the_inside_out() {
    let (mut ir, block, [x]) = ir_with(register_all, [Type::INDEX]);
    let b = &mut Builder::at_end(&mut ir, block);
    let sum = nested!(AddIOp::build(b, SubIOp::build(b, x, x), MulIOp::build(b, x, ConstantOp::index(b, 2))));
    nested!(func::ReturnOp::build(b, [sum, AddIOp::builder(b, sum, SubIOp::build(b, x, x)).build()]));
    let names: Vec<&str> = block.ops(b).map(|op| op.name(b).split_once('.').unwrap().1).collect();
    assert_eq!(names, ["subi", "constant", "muli", "addi", "subi", "addi", "return"]);
    assert!(sum.lhs(b).defined_by::<SubIOp>(b).is_some() && sum.rhs(b).defined_by::<MulIOp>(b).is_some());
}

#[test]
fn an_op_stands_for_its_single_result() {
    let (mut ir, block, [x]) = ir_with(register_all, [Type::INDEX]);
    let b = &mut Builder::at_end(&mut ir, block);
    let (sum, product) = (AddIOp::build(b, x, x), MulIOp::build(b, x, x));
    let repeat = scf::ForOp::carrying(b, x, sum, x, [sum], |b, i, _| [SubIOp::build(b, i, i)]);
    assert_eq!((repeat.upper_bound(b), repeat.init_args(b)), (sum.result(b), [sum.result(b)].into()));
    repeat.set_step(b, product);
    b.replace_op(sum, [product]);
    assert_eq!(repeat.operands(b)[1..], [product.result(b); 3]);

    let ty = MemRefType::new(b, &[opsmith::DYNAMIC], Type::F32);
    let buffer = memref::AllocOp::build(b, *ty, [product], []);
    let grown = memref::ReallocOp::builder(b, *ty, buffer).dynamic_result_size(product).build();
    assert_eq!(grown.dynamic_result_size(b), Some(product.result(b)));
    grown.set_dynamic_result_size(b, None);
    assert_eq!(grown.operands(b), buffer.results(b));
}

#[test]
fn a_block_is_built_in_place_and_the_builder_stays() {
    let (mut ir, outer, []) = ir_with(register_all, []);
    let b = &mut Builder::at_end(&mut ir, outer);
    let region = b.create_region();
    let sum = b.build_block(region, [Type::I32; 2], |b, pair| AddIOp::build(b, pair[0], pair[1]));
    assert_eq!((sum.parent_region(b), sum.operands(b)), (Some(region), region.arguments(b)));
    assert_eq!(ConstantOp::index(b, 0).parent_block(b), Some(outer));
    assert_eq!(format!("{:?}", sum.result(b).display(b)), "result #0 of 'arith.addi' : i32");
    assert_eq!(sum.rhs(b).display(b).to_string(), "argument #1 : i32");
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "only with debug assertions does a handle name its `Ir`")]
fn debug_shows_the_text_while_the_ir_lives() {
    let [ir, other] = [0, 1].map(|_| Ir::new(&Registry::new()));
    let [ty, rival] = [(&ir, 2), (&other, 3)].map(|(ir, size)| RankedTensorType::new(ir, &[size], Type::F32));
    assert_eq!(format!("{:?}", [*ty, *rival, Type::I1]), "[tensor<2xf32>, tensor<3xf32>, i1]");
    let others = (*IntegerAttr::new(&ir, Type::I8, 7), Ident::new(&ir, "x"), AffineMap::projection(&ir, 2, [1]));
    assert_eq!(format!("{others:?}"), r#"(7 : i8, "x", (d0, d1) -> (d1))"#);
    drop((ir, other));
    assert!(format!("{ty:?}").starts_with("RankedTensorType(Type("), "{ty:?}");
}

#[test]
fn wrong_parameters_have_a_kind() {
    let ir = Ir::new(&Registry::new());
    assert_eq!(RankedTensorType::try_new(&ir, &[-2], Type::F32, None).unwrap_err().kind(), ParameterKind::Shape);
    assert_eq!(opsmith::ComplexType::try_new(&ir, Type::INDEX).unwrap_err().kind(), ParameterKind::Type);
    let too_wide = IntegerType::try_new(&ir, u32::MAX, opsmith::Signedness::Signless);
    assert_eq!(too_wide.unwrap_err().kind(), ParameterKind::Width);
}

#[test]
fn a_wrong_pipeline_can_be_matched() {
    let error = |text| PassManager::parse(&Registry::new(), text).unwrap_err();
    assert!(matches!(error("any(cse"), PipelineError::Syntax { column: 8, .. }));
    assert!(matches!(error("any(ces)"), PipelineError::UnknownPass { name, .. } if name == "ces"));
    let PipelineError::Options { pass: "cse", error } = error("any(cse{fast})") else { panic!("another error") };
    assert_eq!(*error, PipelineError::UnknownOption { name: "fast".into(), known: Vec::new() });
}

#[test]
fn a_declined_transformation_has_a_kind() {
    let (mut ir, _, []) = ir_with(register_all, []);
    let text = "%0 = memref.alloc() : memref<4xf32> linalg.copy ins(%0 : memref<4xf32>) outs(%0 : memref<4xf32>)";
    let op = ir.parse(text).unwrap().walk(&ir).find_map(|op| ir.cast(op)).unwrap();
    let kinds = [-1, 0].map(|size| tile(&mut ir, op, &[size]).unwrap_err().kind());
    assert_eq!(kinds, [DeclinedKind::InvalidSize, DeclinedKind::NothingToDo]);
}

#[test]
fn a_failed_file_test_has_a_kind() {
    let (tool, folder) = (Registry::new().into(), tempfile::tempdir().unwrap());
    let path = folder.path().join("test.mlir");
    assert_eq!(run_file(&tool, &path).unwrap_err().kind(), FailureKind::Unreadable);
    let texts = ["// RUN: cat %s", "// RUN: opt %s\n?", "// RUN: opt %s | FileCheck %s\n// CHECK: absent"];
    let kinds = texts.map(|text| {
        std::fs::write(&path, text).unwrap();
        run_file(&tool, &path).unwrap_err().kind()
    });
    assert_eq!(kinds, [FailureKind::Script, FailureKind::Tool, FailureKind::Check]);
}
