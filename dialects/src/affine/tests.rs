use opsmith::{AffineMapAttr, Builder, FoldResult, IntegerSet, Ir, PrintOptions, Registry, Type, Value};

use super::*;
use crate::arith::AtomicRmwKind;

/// What `build` makes of an index, a buffer and a float, once it has been verified.
fn built(build: impl FnOnce(&mut Builder<'_>, [Value; 3])) -> String {
    let mut registry = Registry::new();
    crate::register_all(&mut registry);
    let mut ir = Ir::new(&registry);
    let module = ir.parse("%0:3 = builtin.unrealized_conversion_cast to index, memref<?xf32>, f32").unwrap();
    let block = module.regions(&ir)[0].entry(&ir).unwrap();
    let inputs = block.first_op(&ir).unwrap().results(&ir).try_into().unwrap();
    build(&mut Builder::at_end(&mut ir, block), inputs);
    ir.verify(module).unwrap();
    let text = module.display(&ir).with_options(PrintOptions::new().local_scope(true)).to_string();
    text.lines().skip(2).filter_map(|line| line.strip_prefix("  ")).collect::<Vec<_>>().join("\n")
}

fn map(ir: &Ir, text: &str) -> opsmith::AffineMap {
    ir.parse_attr(&format!("affine_map<{text}>")).unwrap().cast::<AffineMapAttr>(ir).unwrap().value(ir)
}

#[test]
fn loops_and_conditions_get_bodies_and_terminators() {
    let text = built(|b, [n, buffer, x]| {
        ForOp::build(b, 0, n, 2, |b, i| {
            let set = IntegerSet::new(b, map(b, "(i) -> (i - 4)"), &[false]);
            IfOp::build(b, set, [i], |b| _ = StoreOp::build(b, x, buffer, [i]));
            ForOp::carrying(b, AppliedMap::identity(b, [i]), 8, 1, [x], |b, j, carried| {
                let load = |b: &mut Builder<'_>| [LoadOp::build(b, buffer, [j])];
                IfOp::with_else(b, set, [j], load, |_| [carried[0]]).results(b)
            });
        });
    });
    let expected = "\
affine.for %arg0 = 0 to %0#0 step 2 {
  affine.if affine_set<(d0) : (d0 - 4 >= 0)>(%arg0) {
    affine.store %0#2, %0#1[%arg0] : memref<?xf32>
  }
  %1 = affine.for %arg1 = affine_map<(d0) -> (d0)>(%arg0) to 8 iter_args(%arg2 = %0#2) -> (f32) {
    %2 = affine.if affine_set<(d0) : (d0 - 4 >= 0)>(%arg1) -> f32 {
      %3 = affine.load %0#1[%arg1] : memref<?xf32>
      affine.yield %3 : f32
    } else {
      affine.yield %arg2 : f32
    }
    affine.yield %2 : f32
  }
}";
    assert_eq!(text, expected);
}

#[test]
fn parallel_loops_and_transfers_are_built() {
    let text = built(|b, [n, buffer, x]| {
        let loops = [(AppliedMap::constant(b, 0), AppliedMap::new(map(b, "(n) -> (n, 9)"), [n]), 3)];
        ParallelOp::reducing(b, loops, [(AtomicRmwKind::Addf, Type::F32)], |b, indices| {
            let at = DmaEndpoint::new(buffer, AppliedMap::identity(b, [indices[0]]));
            let tag = DmaEndpoint::new(buffer, AppliedMap::constant(b, 0));
            let start = DmaStartOp::build(b, [at.clone(), at, tag.clone()], n, None);
            let wait = DmaWaitOp::build(b, tag, n);
            assert_eq!((&start.endpoints(b)[2], start.count(b), start.strides(b)), (&wait.tag(b), wait.count(b), None));
            [x]
        });
    });
    let expected = "\
%1 = affine.parallel (%arg0) = (0) to (min(%0#0, 9)) step (3) reduce (\"addf\") -> (f32) {
  affine.dma_start %0#1[%arg0], %0#1[%arg0], %0#1[0], %0#0 : memref<?xf32>, memref<?xf32>, memref<?xf32>
  affine.dma_wait %0#1[0], %0#0 : memref<?xf32>
  affine.yield %0#2 : f32
}";
    assert_eq!(text, expected);
}

#[test]
fn folded_builders_make_an_op_only_if_they_must() {
    let text = built(|b, [n, ..]| {
        let (four, sum, pair) = (FoldResult::index(b, 4), map(b, "(a, b) -> (a + b)"), map(b, "(a, b) -> (a, b, 6)"));
        assert_eq!(folded_apply(b, sum, &[four, four]), FoldResult::index(b, 8));
        assert_eq!(folded_max(b, pair, &[four, four]), FoldResult::index(b, 6));
        let more = folded_apply(b, sum, &[n.into(), four]);
        assert_eq!(folded_apply(b, sum, &[more, FoldResult::index(b, -4)]), n.into());
        folded_min(b, pair, &[more, four]);
    });
    let expected = "\
%1 = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%0#0]
%2 = affine.min affine_map<()[s0] -> (s0 + 4, 4)>()[%0#0]";
    assert_eq!(text, expected);
}
