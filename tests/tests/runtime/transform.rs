//! The library functions that tile and fuse, each used alone.

use opsmith::{Ir, Op, OpOperand, PassManager, Registry};
use opsmith_dialects::linalg::DynLinalgOp;
use opsmith_dialects::linalg::transform::{DependenceGraph, DependenceKind, fuse_tensor_producer, may_alias, tile};

fn registry() -> Registry {
    let mut registry = Registry::new();
    opsmith_dialects::register_all(&mut registry);
    registry
}

fn parse(text: &str) -> (Ir, Op, Vec<DynLinalgOp>) {
    let mut ir = Ir::new(&registry());
    let module = ir.parse(text).unwrap();
    let structured = module.walk(&ir).filter_map(|op| ir.cast(op)).collect();
    (ir, module, structured)
}

#[test]
fn a_slice_is_computed_alone_and_cast() {
    let (mut ir, module, _) = parse(
        "func.func @f(%x: f32, %into: tensor<8xf32>, %at: index) -> tensor<?xf32> {
           %all = linalg.fill ins(%x : f32) outs(%into : tensor<8xf32>) -> tensor<8xf32>
           %zero = arith.constant 0 : index
           %eight = arith.constant 8 : index
           %some = tensor.extract_slice %all[%zero] [%eight] [1] : tensor<8xf32> to tensor<?xf32>
           return %some : tensor<?xf32>
         }",
    );
    let consumer = module.walk(&ir).last().unwrap();
    let copy = fuse_tensor_producer(&mut ir, OpOperand::new(consumer, 0)).unwrap();
    ir.verify(module).unwrap();
    let cast = copy.next_op(&ir).unwrap();
    assert_eq!((cast.name(&ir), cast.next_op(&ir)), ("tensor.cast", Some(consumer)));
    assert_eq!(consumer.operands(&ir), cast.results(&ir));
}

#[test]
fn dependences_are_found_through_views() {
    let (ir, _, ops) = parse(
        "func.func @f(%x: f32, %a: memref<8xf32> {llvm.noalias}, %b: memref<8xf32> {llvm.noalias}, %c: memref<4xf32>) {
           %half = memref.subview %a[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
           linalg.fill ins(%x : f32) outs(%a : memref<8xf32>)
           linalg.copy ins(%a : memref<8xf32>) outs(%b : memref<8xf32>)
           linalg.copy ins(%c : memref<4xf32>) outs(%half : memref<4xf32, strided<[1]>>)
           return
         }",
    );
    let graph = DependenceGraph::new(&ir, ops[0].parent_block(&ir).unwrap());
    let number = |operand: OpOperand| ops.iter().position(|op| **op == operand.owner()).unwrap();
    let found: Vec<_> = graph.all().iter().map(|it| (it.kind, number(it.from), number(it.to))).collect();
    use DependenceKind::*;
    assert_eq!(found, [(ReadAfterWrite, 0, 1), (WriteAfterWrite, 0, 2), (WriteAfterRead, 1, 2)]);
    assert_eq!(graph.fusable(&ir).collect::<Vec<_>>(), graph.of(ops[1]).collect::<Vec<_>>());
}

#[test]
fn buffers_alias_unless_something_says_otherwise() {
    let (ir, module, _) = parse(
        "memref.global @g : memref<4xi8>
         memref.global @h : memref<4xi8>
         func.func private @unknown() -> memref<4xi8>
         func.func @f(%a: memref<4xi8>, %b: memref<4xi8>, %own: memref<4xi8> {llvm.noalias}) {
           %new = memref.alloc() : memref<4xi8>
           %g = memref.get_global @g : memref<4xi8>
           %h = memref.get_global @h : memref<4xi8>
           %any = call @unknown() : () -> memref<4xi8>
           %x, %y = memref.distinct_objects %a, %b : memref<4xi8>, memref<4xi8>
           %view = memref.assume_alignment %own, 4 : memref<4xi8>
           %all:10 = memref.distinct_objects %a, %b, %own, %new, %g, %h, %any, %x, %y, %view
               : memref<4xi8>, memref<4xi8>, memref<4xi8>, memref<4xi8>, memref<4xi8>,
                 memref<4xi8>, memref<4xi8>, memref<4xi8>, memref<4xi8>, memref<4xi8>
           return
         }",
    );
    let list = module.walk(&ir).last().unwrap().previous_op(&ir).unwrap();
    let [a, b, own, new, g, h, any, x, y, view] = list.operands(&ir).try_into().unwrap();
    let aliases = |(first, second)| may_alias(&ir, first, second) || may_alias(&ir, second, first);
    assert_eq!([(a, b), (a, g), (own, view), (any, new), (any, own), (x, a), (x, b)].map(aliases), [true; 7]);
    assert_eq!([(a, own), (a, new), (g, h), (g, view), (own, new), (x, y)].map(aliases), [false; 6]);
}

#[test]
fn declining_says_why_and_changes_nothing() {
    let (mut ir, module, ops) = parse(
        "func.func @f(%a: memref<6x6xf32>, %b: memref<6x6xf32>, %ring: memref<3xf32>, %out: memref<8xf32>) {
           linalg.transpose ins(%a : memref<6x6xf32>) outs(%b : memref<6x6xf32>) permutation = [1, 0]
           linalg.copy ins(%b : memref<6x6xf32>) outs(%a : memref<6x6xf32>)
           linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 3)>, affine_map<(i) -> (i)>], iterator_types = [\"parallel\"]}
               ins(%ring : memref<3xf32>) outs(%out : memref<8xf32>) {
           ^bb0(%x: f32, %old: f32):
             linalg.yield %x : f32
           }
           return
         }",
    );
    let mut tiled = tile(&mut ir, ops[1], &[2, 2]).unwrap();
    let before = module.display(&ir).to_string();
    let reasons = [
        tiled.fuse_buffer_producer(&mut ir, ops[0]).unwrap_err(),
        tile(&mut ir, ops[0], &[0, 0, 4]).unwrap_err(),
        tile(&mut ir, ops[2], &[2]).unwrap_err(),
        fuse_tensor_producer(&mut ir, OpOperand::new(ops[2], 0)).unwrap_err(),
    ];
    let expected = [
        "there is a write-after-read hazard between tiles",
        "no loop has a tile size",
        "operand #0 is not read in a block that rises with the loops: affine_map<(d0) -> (d0 floordiv 3)>",
        "no structured op on tensors produces the operand",
    ];
    assert_eq!(reasons.map(|reason| reason.to_string()), expected);
    assert_eq!(module.display(&ir).to_string(), before);
}

#[test]
fn wrong_tile_sizes_are_refused() {
    let error =
        |options| PassManager::new().add_named(&registry(), "linalg-tile-and-fuse", options).err().unwrap().to_string();
    assert!(error("").ends_with("the option 'tile-sizes' is required, as in tile-sizes=2,3"));
    assert!(error("tile-sizes=2,-3").ends_with("a tile size cannot be negative, but 'tile-sizes' has -3"));
}
