use opsmith::builtin::ModuleOp;
use opsmith::interfaces::Slice;
use opsmith::{AffineMap, Builder, DYNAMIC, FoldResult, Ir, MemRefType, Op, Registry, Type, Value};

use super::*;
use crate::arith::ConstantOp;

/// Runs `build` in a module that holds an index and a `memref<4x?xf32>`, and verifies the outcome.
fn in_module(build: impl FnOnce(&mut Builder<'_>, Value, Value)) {
    let mut registry = Registry::new();
    register(&mut registry);
    let mut ir = Ir::new(&registry);
    let module = ModuleOp::build(&mut Builder::new(&mut ir), None);
    let block = module.regions(&ir)[0].entry(&ir).unwrap();
    let b = &mut Builder::at_end(&mut ir, block);
    let index = ConstantOp::index(b, 6);
    let buffer = AllocOp::with_sizes(b, &[FoldResult::index(b, 4), index.into()], Type::F32).unwrap().memref(b);
    build(b, buffer, index);
    ir.verify(module).unwrap();
}

fn result_type(ir: &Ir, op: impl Into<Op>) -> String {
    op.into().results(ir)[0].ty(ir).display(ir).to_string()
}

#[test]
fn views_infer_their_types() {
    in_module(|b, buffer, index| {
        let [zero, one, two] = [0, 1, 2].map(|number| FoldResult::index(b, number));
        let slice = Slice::new([zero, two], [one, index.into()], [one, two]);
        let op = SubViewOp::of(b, buffer, &slice).unwrap();
        assert_eq!(result_type(b, op), "memref<1x?xf32, strided<[?, 2], offset: 2>>");
        let op = SubViewOp::rank_reduced(b, buffer, &slice, &[true, false]).unwrap();
        assert_eq!(result_type(b, op), "memref<?xf32, strided<[2], offset: 2>>");
        assert_eq!(op.dropped_dims(b), [true, false]);
        let op = ReinterpretCastOp::of(b, buffer, &Slice::new([index], [two], [two])).unwrap();
        assert_eq!(result_type(b, op), "memref<2xf32, strided<[2], offset: ?>>");
        let op = TransposeOp::of(b, buffer, AffineMap::projection(b, 2, [1, 0])).unwrap();
        assert_eq!(result_type(b, op), "memref<?x4xf32, strided<[1, ?]>>");
        let op = CollapseShapeOp::of(b, buffer, &[&[0, 1]]).unwrap();
        assert_eq!(result_type(b, op), "memref<?xf32>");
        let op = ExpandShapeOp::of(b, buffer, &[&[0, 1], &[2]], &[two, two, index.into()]).unwrap();
        assert_eq!(result_type(b, op), "memref<2x2x?xf32>");
    });
}

#[test]
fn views_that_do_not_fit_are_refused() {
    in_module(|b, buffer, index| {
        let [zero, five] = [0, 5].map(|number| FoldResult::index(b, number));
        let slice = Slice::unit_strides(b, [zero, zero], [five, five]);
        let errors = [
            SubViewOp::of(b, buffer, &slice).unwrap_err(),
            SubViewOp::of(b, index, &slice).unwrap_err(),
            SubViewOp::of(b, buffer, &Slice::unit_strides(b, [zero], [five])).unwrap_err(),
            ReinterpretCastOp::of(b, buffer, &slice).unwrap_err(),
            CollapseShapeOp::of(b, buffer, &[&[1, 0]]).unwrap_err(),
        ];
        assert_eq!(
            errors.each_ref().map(|error| error.message()),
            [
                "slice along dimension 0 runs out-of-bounds: 4 >= 4",
                "expected a ranked memref, but got 'index'",
                "expected 2 offsets, sizes and strides",
                "expected one offset",
                "reassociation indices must be contiguous",
            ]
        );
    });
}

#[test]
fn sizes_are_measured_only_where_unknown() {
    in_module(|b, buffer, index| {
        assert_eq!(mixed_sizes(b, buffer), [FoldResult::index(b, 4), index.into()]);
        let vague = cast_to(b, buffer, MemRefType::new(b, &[DYNAMIC, DYNAMIC], Type::F32));
        let promised = AssumeAlignmentOp::build(b, vague, 8).result(b);
        let size = mixed_size(b, promised, 1).as_value().unwrap();
        assert_eq!(size.defined_by::<DimOp>(b).unwrap().source(b), promised);
    });
}

#[test]
fn bodies_get_their_terminators() {
    in_module(|b, buffer, index| {
        let scope = AllocaScopeOp::with_body(b, |b| {
            [GenericAtomicRMWOp::with_body(b, buffer, [index, index], |_, old| old).result(b)]
        });
        assert_eq!(result_type(b, scope), "f32");
    });
}

#[test]
fn a_transfer_reads_back() {
    in_module(|b, buffer, index| {
        let place = DmaEndpoint::new(buffer, [index, index]);
        let mut transfer = DmaTransfer::new(place.clone(), place.clone(), index, place);
        transfer.stride = Some([index, index]);
        assert_eq!(DmaStartOp::of(b, &transfer).transfer(b), Ok(transfer));
    });
}

#[test]
fn a_wrong_transposition_of_great_rank_is_refused() {
    in_module(|b, _, _| {
        let ty = MemRefType::new(b, &[DYNAMIC; 20_000], Type::F32);
        let source = crate::ub::PoisonOp::build(b, *ty).result(b);
        let op = TransposeOp::build(b, *ty, source, AffineMap::projection(b, 20_000, (0..20_000).rev()));
        let error = opsmith::Verify::verify(op, b).unwrap_err();
        assert!(error.message().contains("is not equivalent to the canonical transposed input type"));
        b.erase_op(op);
    });
}
