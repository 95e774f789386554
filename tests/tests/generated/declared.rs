//! What declared regions, control flow and composites give in Rust.

use opsmith::interfaces::{
    DynLoopLikeOpInterface, DynRegionBranchOpInterface, DynRegionBranchTerminatorOpInterface, RegionPoint,
};
use opsmith::{AppliedMap, Attr, Builder, FoldResult, FunctionType, IntegerAttr, MemRefType, Type};

use crate::ir_with;

mod mini {
    opsmith::dialect!("files/declared/mini.td");
}

use mini::{AddOp, ConstantOp, ForOp, FuncOp, LessOp, LoadOp, StoreOp, WhileOp, register};

#[test]
fn a_loop_is_built_from_a_closure_and_answers_its_interfaces() {
    let (mut ir, block, [x]) = ir_with(register, [Type::F32]);
    let b = &mut Builder::at_end(&mut ir, block);
    let [from, to] = [2, 9].map(|value| {
        let value = IntegerAttr::index(b, value).into();
        ConstantOp::build(b, value).result(b)
    });
    let op = ForOp::build_with(b, from, to, 3, [x], |b, _, carried| [AddOp::build(b, Type::F32, carried[0], x)]);
    b.verify(op).unwrap();
    assert_eq!(op.result_types(b).collect::<Vec<_>>(), [Type::F32]);
    assert_eq!([op.counter(b), op.carried(b)[0]], op.body(b).arguments(b));

    let looping = b.cast::<DynLoopLikeOpInterface>(*op).unwrap();
    assert_eq!(looping.static_trip_count(b), Some(3));
    assert_eq!((looping.inits(b), looping.region_iter_args(b)), (op.inits(b), op.carried(b)));
    assert_eq!(looping.loop_results(b), Some(op.results(b)));
    assert!(looping.yielded_values(b).unwrap()[0].defined_by::<AddOp>(b).is_some());

    let (branching, body) = (b.cast::<DynRegionBranchOpInterface>(*op).unwrap(), RegionPoint::Region(op.body(b)));
    assert_eq!(branching.successor_regions(b, body)[..], [body, RegionPoint::Parent]);
    assert_eq!(branching.successor_inputs(b, body), op.carried(b));
    assert_eq!(branching.entry_successor_regions(b, &[])[..], [body]);
    op.set_to(b, from);
    assert_eq!(branching.entry_successor_regions(b, &[])[..], [RegionPoint::Parent]);
}

#[test]
fn results_have_the_types_that_a_closure_returns() {
    let (mut ir, block, [x]) = ir_with(register, [Type::F32]);
    let b = &mut Builder::at_end(&mut ir, block);
    let test = |b: &mut Builder<'_>, tested: &[opsmith::Value]| {
        let is_less = LessOp::build(b, Type::I1, tested[0], x).result(b);
        (is_less, [is_less, tested[0]])
    };
    let op = WhileOp::build_with(b, [x], test, |_, passed| [passed[1]]);
    b.verify(op).unwrap();
    assert_eq!(block.ops(b).collect::<Vec<_>>(), [*op]);
    assert_eq!(op.result_types(b).collect::<Vec<_>>(), [Type::I1, Type::F32]);
    assert_eq!(b.cast::<DynLoopLikeOpInterface>(*op).unwrap().loop_results(b), None);

    let end = b.cast::<DynRegionBranchTerminatorOpInterface>(op.test(b).ops(b).last().unwrap()).unwrap();
    assert_eq!(end.successor_operands(b, RegionPoint::Parent), 1..3);
    assert_eq!(end.successor_regions(b, &[Some(Attr::TRUE)])[..], [op.body(b).into()]);
    assert_eq!(end.successor_regions(b, &[Some(Attr::FALSE)])[..], [RegionPoint::Parent]);
}

#[test]
fn a_composite_is_one_parameter_and_one_accessor() {
    let (mut ir, block, []) = ir_with(register, []);
    let b = &mut Builder::at_end(&mut ir, block);
    let ty = FunctionType::new(b, &[*MemRefType::new(b, &[4], Type::F32), Type::INDEX], &[]);
    let function = FuncOp::build_with(b, "copy", ty, |b, parameters| {
        let (buffer, i) = (parameters[0], parameters[1]);
        let load = LoadOp::build(b, buffer, [i], true);
        assert_eq!(load.at(b), AppliedMap::identity(b, [i]));
        let last = AppliedMap::constant(b, 3);
        load.set_at(b, last);

        let first = FoldResult::index(b, 0);
        let store = StoreOp::build(b, load, buffer, &[first]);
        assert_eq!(store.at(b)[..], [first]);
        store.set_at(b, &[i.into()]);
        []
    });
    b.verify(function).unwrap();
    let text = function.display(b).to_string();
    assert!(text.contains("%0 = load cached %arg0[3] :") && text.contains("store %0, %arg0[%arg1] :"), "{text}");
}
