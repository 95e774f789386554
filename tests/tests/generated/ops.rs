//! The accessors, setters and builders of ops.

use std::panic::{AssertUnwindSafe, catch_unwind};

use opsmith::{
    AffineMap, Attr, Builder, DeclaredOp, IntegerAttr, OpOperand, OpState, RankedTensorType, Registry, Type, Values,
};

use crate::ir_with;

mod kit {
    use opsmith::{IntegerType, Ir, OpState, Types};

    opsmith::dialect!("tests/generated/specs/ops.td");

    impl opsmith::interfaces::InferTypeOpInterface for WidenOp {
        fn infer_return_types(ir: &Ir, state: &OpState) -> Result<Types, opsmith::InvalidParameters> {
            let width = state.operands()[0].ty(ir).int_or_float_width(ir).ok_or("only a number can be widened")?;
            Ok([IntegerType::new(ir, 2 * width).into()].into())
        }
    }
}

#[test]
fn a_view_reads_and_replaces_single_operands() {
    let (mut ir, block, [x, y]) = ir_with(kit::register, [Type::I32; 2]);
    let b = &mut Builder::at_end(&mut ir, block);
    let add = kit::AddOp::build(b, x, y);
    assert_eq!((add.lhs(b), add.rhs(b), add.sum(b).ty(b)), (x, y, Type::I32));
    assert_eq!((add.rhs_operand(b), add.sum_type(b).width(b)), (OpOperand::new(add, 1), 32));
    assert_eq!((kit::AddOp::NAME, add.width(b), add.doubles(b)), ("kit.add", Some(32), false));
    add.set_rhs(b, x);
    assert_eq!(add.operands(b), [x, x]);
    assert!(kit::AddOp::twice(b, y).doubles(b));
    assert_eq!((b.cast(*add), b.cast::<kit::TuneOp>(*add)), (Some(add), None));
}

#[test]
fn segment_sizes_follow_builders_and_setters() {
    let (mut ir, block, [x, y, z]) = ir_with(kit::register, [Type::I32, Type::F32, Type::INDEX]);
    let b = &mut Builder::at_end(&mut ir, block);
    let tensor = RankedTensorType::new(b, &[2], Type::F32);
    let lists = [Values::from([z]), Values::new(), Values::from([x, y])];
    let gather = kit::GatherOp::builder(b, *tensor, x, [y, y], &lists).mask(z).build();
    let sizes = |b: &Builder| b.cast::<kit::GatherOp>(*gather).map(|op| (op.mask_operands(b), op.rest_operands(b)));
    assert_eq!(gather.operands(b), [x, z, y, y, z, x, y]);
    assert_eq!(gather.result_types(b).collect::<Vec<_>>(), [Type::I1, Type::I32, *tensor]);
    assert_eq!((gather.mask(b), gather.lists(b), gather.packed_type(b)), (Some(z), lists.to_vec(), tensor));
    assert_eq!((sizes(b), gather.list_sizes(b)), (Some((1..2, 2..4)), &[1, 0, 2][..]));

    gather.set_mask(b, None);
    gather.set_rest(b, [z, z, z]);
    gather.set_lists(b, &[Values::from([y])]);
    assert_eq!(gather.operands(b), [x, z, z, z, y]);
    assert_eq!((sizes(b), gather.mask(b), gather.list_sizes(b)), (Some((1..1, 1..4)), None, &[1][..]));
    assert_eq!(kit::GatherOp::build(b, *tensor, x, [], &[]).operands(b), [x]);

    let split = kit::SplitOp::builder(b, [Type::I1, Type::I8]).head_type(Type::F64).build();
    assert_eq!((split.head(b).map(|head| head.ty(b)), split.tail(b).len()), (Some(Type::F64), 2));
    assert_eq!(kit::SplitOp::build(b, [Type::I1]).head(b), None);
}

#[test]
fn attributes_are_rust_values() {
    let (mut ir, block, []) = ir_with(kit::register, []);
    let b = &mut Builder::at_end(&mut ir, block);
    let map = AffineMap::identity(b, 2);
    let (speed, tags) = (kit::Speed::Slow, ["a", "b"]);
    let op = kit::ConfigOp::build(b, -3, 200, 0.5, true, "hi", "f", Type::F16, &[1, 2], &tags, map, speed, Attr::UNIT);
    assert_eq!((op.count(b), op.byte(b), op.scale(b), op.enabled(b)), (-3, 200, 0.5, true));
    assert_eq!((op.label(b), op.target(b), op.held(b), op.sizes(b)), ("hi", "f", Type::F16, &[1, 2][..]));
    assert_eq!((op.tags(b), op.map(b), op.speed(b), op.payload(b)), (tags.to_vec(), map, speed, Attr::UNIT));
    assert_eq!((op.count_attr(b), op.speed_attr(b)), (IntegerAttr::i32(b, -3), IntegerAttr::i32(b, 7)));
    assert!(op.byte_attr(b).ty(b).is_unsigned_integer(b));

    op.set_label(b, "bye");
    let nine = IntegerAttr::i32(b, 9);
    op.set_count_attr(b, nine);
    assert_eq!((op.label(b), op.count(b)), ("bye", 9));
}

#[test]
fn optional_attributes_can_be_left_out() {
    let (mut ir, block, []) = ir_with(kit::register, []);
    let b = &mut Builder::at_end(&mut ir, block);
    let values = |b: &Builder, op: kit::TuneOp| (op.pinned(b), op.limit(b), op.lanes(b), op.speed(b));
    let plain = kit::TuneOp::build(b);
    assert_eq!(values(b, plain), (false, None, 4, kit::Speed::Fast));
    assert_eq!((plain.lanes_attr(b), plain.speed_attr(b)), (IntegerAttr::i64(b, 4), None));

    let tuned = kit::TuneOp::builder(b).speed(kit::Speed::Slow).pinned(true).limit(8).lanes(2).build();
    assert_eq!(values(b, tuned), (true, Some(8), 2, kit::Speed::Slow));
    tuned.set_pinned(b, false);
    tuned.set_limit(b, None);
    tuned.set_speed_attr(b, None);
    assert_eq!(tuned.declared_attrs(b).map(|(name, _)| name).collect::<Vec<_>>(), ["lanes"]);
}

#[test]
fn regions_are_made_empty_and_successors_are_taken() {
    let (mut ir, block, []) = ir_with(kit::register, []);
    let region = block.parent_region(&ir).unwrap();
    let (one, two) = (ir.append_block(region, []), ir.append_block(region, []));
    let b = &mut Builder::at_end(&mut ir, block);
    let switch = kit::SwitchOp::build(b, one, [two, one], 2);
    assert_eq!((switch.setup(b), &switch.arms(b)[..]), (switch.regions(b)[0], &switch.regions(b)[1..]));
    assert_eq!((switch.arms(b).len(), switch.fallback(b), &switch.targets(b)[..]), (2, one, &[two, one][..]));
    switch.set_fallback(b, two);
    switch.set_targets(b, [one]);
    assert_eq!(switch.successors(b), [two, one]);
}

#[test]
fn a_builder_that_can_fail_says_so() {
    let (mut ir, block, [narrow, index]) = ir_with(kit::register, [Type::I16, Type::INDEX]);
    let b = &mut Builder::at_end(&mut ir, block);
    assert_eq!(kit::WidenOp::build(b, narrow).unwrap().result(b).ty(b), Type::I32);
    assert_eq!(kit::WidenOp::build(b, index).unwrap_err().message(), "only a number can be widened");
    assert_eq!(block.ops(b).count(), 1);

    let scope = kit::ScopeOp::build(b, |b| kit::WidenOp::build(b, narrow).map(drop).map_err(|_| 1)).unwrap();
    assert_eq!(scope.body(b).blocks(b).map(|block| block.ops(b).count()).collect::<Vec<_>>(), [1]);
    assert_eq!(kit::ScopeOp::build(b, |_| Err(2)), Err(2));
}

#[test]
fn misuse_panics_with_the_name_of_the_op() {
    let message =
        |misuse: &mut dyn FnMut()| *catch_unwind(AssertUnwindSafe(misuse)).unwrap_err().downcast::<String>().unwrap();
    let (mut ir, _, []) = ir_with(kit::register, []);
    let empty = ir.create_op(OpState::of::<kit::AddOp>(&ir));
    let lhs = message(&mut || _ = ir.cast::<kit::AddOp>(empty).unwrap().lhs(&ir));
    assert_eq!(lhs, "'kit.add' op has no valid operand 'lhs': it has not passed the verifier");

    let (mut ir, _, []) = ir_with(|_| {}, []);
    let build = message(&mut || _ = kit::TuneOp::build(&mut Builder::new(&mut ir)));
    assert_eq!(build, "'kit.tune' is not registered: call its dialect's `register` before making the Ir");

    mod rival {
        opsmith::dialect!("tests/generated/specs/rival.td");
    }
    let mut registry = Registry::new();
    kit::register(&mut registry);
    kit::register(&mut registry);
    assert_eq!(message(&mut || rival::register(&mut registry)), "another dialect named 'kit' is already registered");
}
