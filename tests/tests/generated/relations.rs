//! What relations give to Rust. `tests/files/relations` has their errors and their syntax.

use opsmith::interfaces::CastOpInterface;
use opsmith::{Builder, MemRefType, Type, VectorType};

use crate::ir_with;

mod rel {
    opsmith::dialect!("files/relations/relations.td");
}

#[test]
fn a_builder_infers_through_requires() {
    let (mut ir, block, [index]) = ir_with(rel::register, [Type::INDEX]);
    let ty = MemRefType::new(&ir, &[4], Type::F32);
    let buffer = ir.add_argument(block, ty, opsmith::Location::UNKNOWN);
    let peek = rel::PeekOp::build(&mut Builder::at_end(&mut ir, block), buffer, [index]);
    assert_eq!(peek.value(&ir).ty(&ir), Type::F32);
}

#[test]
fn casts_if_answers_for_types_alone() {
    let (ir, ..) = ir_with(rel::register, []);
    let casts = |from: &[Type], to: Type| rel::WidenOp::are_cast_compatible(&ir, from, &[to]);
    assert!(casts(&[Type::F32], Type::F64));
    assert!(!casts(&[Type::F64], Type::F32));
    assert!(!casts(&[Type::F32], *VectorType::new(&ir, &[1], Type::F64)));
    assert!(!casts(&[], Type::F64));
}
