//! Tiling a structured op into `scf.for` loops.

use opsmith::{AffineExpr, AffineMap, Builder, Context, DYNAMIC, FoldResult, Ir, List, Op, Value, Values};

use super::alias::{Access, Memories};
use super::legality::{buffer_accesses, check_cuts, check_nesting, ordered_loops};
use super::part::{Part, Sizes, Span};
use super::{Declined, DeclinedKind};
use crate::affine::folded_min;
use crate::arith::ConstantOp;
use crate::linalg::DynLinalgOp;
use crate::scf::{ForOp, loop_nest};
use crate::tensor::InsertSliceOp;

/// A tiled op with the loops around it, into which its producers can be fused. Other changes to the loops outdate it.
#[derive(Debug)]
pub struct TiledOp {
    op: DynLinalgOp,
    pub(super) loops: Vec<ForOp>,
    /// The start and size of the current tile, for each of `loops`.
    pub(super) spans: Vec<Span>,
    /// For each tensor that the loops carry, whether every element is in exactly one tile.
    pub(super) is_partitioned: Vec<bool>,
    /// The buffers that the ops in the loops access.
    pub(super) accesses: Vec<Access>,
    /// The first op in the innermost loop that works on a tile, or makes a view of one.
    pub(super) front: Op,
}

impl TiledOp {
    /// The op that computes one tile.
    pub fn op(&self) -> DynLinalgOp {
        self.op
    }

    /// The loops, outermost first. On tensors, the results of the first stand for those of the op.
    pub fn loops(&self) -> &[ForOp] {
        &self.loops
    }
}

/// How the tiles divide an operand with this map, if each element is in exactly one: a map from the tiling loops, of which
/// there are `depth`, to the dimensions that they cut, with 0 for the others. `tiled_by` gives the tiling loop for each
/// loop of the op.
pub(super) fn partition(cx: &Context, map: AffineMap, tiled_by: &[Option<usize>], depth: usize) -> Option<AffineMap> {
    let loops: List<usize> = map.results(cx).iter().map(|subscript| subscript.as_dim(cx)).collect::<Option<_>>()?;
    let cuts = loops.iter().map(|&position| tiled_by[position]);
    (map.is_projected_permutation(cx) && cuts.clone().flatten().count() == depth).then(|| {
        let cut = |depth: Option<usize>| depth.map_or(AffineExpr::constant(cx, 0), |depth| AffineExpr::dim(cx, depth));
        AffineMap::new(cx, depth, 0, &cuts.map(cut).collect::<List<_>>())
    })
}

/// The accesses of `op` to buffers, each with its [`partition`] as the pattern.
pub(super) fn tiled_accesses(
    ir: &Ir,
    op: DynLinalgOp,
    tiled_by: &[Option<usize>],
    depth: usize,
    memories: &mut Memories,
) -> Vec<Access> {
    let tiled = |it: Access| Access { pattern: it.pattern.and_then(|map| partition(ir, map, tiled_by, depth)), ..it };
    buffer_accesses(ir, op, memories).map(tiled).collect()
}

/// Replaces `op` by loops in which a copy of it computes one tile at a time.
///
/// `sizes` gives the tile's size along each leading loop of `op`. A loop whose size is 0 or missing stays whole, and sizes
/// beyond the last loop have no loop to apply to. The last tile of a loop is smaller if the size does not divide its range.
///
/// Updates of one element keep their order. Where several loops reduce, or the op's buffers may overlap, the tile therefore
/// has size 1 along each such loop before the last one that is cut.
///
/// # Errors
/// If a size is negative or all are 0, if a tiled loop occurs under `mod`, a division or a negative factor, or an affine op
/// takes its index as a symbol, if the op mixes tensors and buffers or has no iterations, if its body may touch memory, or
/// if the loops would nest too deep.
pub fn tile(ir: &mut Ir, op: DynLinalgOp, sizes: &[i64]) -> Result<TiledOp, Declined> {
    tile_with(ir, op, sizes, &mut Sizes::default(), &mut Memories::default())
}

/// As [`tile`], with what is already known of the tensors and buffers around `op`.
pub(super) fn tile_with(
    ir: &mut Ir,
    op: DynLinalgOp,
    requested: &[i64],
    known_sizes: &mut Sizes,
    memories: &mut Memories,
) -> Result<TiledOp, Declined> {
    DeclinedKind::InvalidSize.require(requested.iter().all(|&size| size >= 0), "a tile size is negative")?;
    let sizes = sizes_that_keep_order(ir, op, requested, memories);
    let tiled: Vec<usize> = (0..sizes.len()).filter(|&position| sizes[position] > 0).collect();
    DeclinedKind::NothingToDo.require(!tiled.is_empty(), "no loop has a tile size")?;
    check_nesting(ir, *op, tiled.len())?;
    check_cuts(ir, op, |position| sizes[position] > 0)?;

    let tiled_by: Vec<Option<usize>> = (0..sizes.len()).map(|position| tiled.binary_search(&position).ok()).collect();
    let carried = if op.has_tensor_semantics(ir) { op.init_positions(ir) } else { 0..0 };
    let is_partitioned = |&map: &AffineMap| partition(ir, map, &tiled_by, tiled.len()).is_some();
    let is_partitioned = op.indexing_maps(ir)[carried.clone()].iter().map(is_partitioned).collect();
    let accesses = tiled_accesses(ir, op, &tiled_by, tiled.len(), memories);

    let mut part = Part::new(ir, op, known_sizes);
    let b = &mut Builder::before(ir, op);
    let zero = ConstantOp::index(b, 0);
    let ranges: Vec<FoldResult> = tiled.iter().map(|&position| part.loop_range(b, position)).collect();
    let bound = |(&range, &position): (&FoldResult, &usize)| {
        (zero, ConstantOp::index_value(b, range), ConstantOp::index(b, sizes[position]))
    };
    let bounds: Vec<_> = ranges.iter().zip(&tiled).map(bound).collect();
    let inits = Values::from(&op.operands(b)[carried.clone()]);
    let mut inside = None;
    let (loops, results) = loop_nest(b, &bounds, inits, |b, counters, destinations| {
        let span = |depth: usize| Span {
            offset: counters[depth].into(),
            size: tile_size(b, counters[depth], ranges[depth], sizes[tiled[depth]]),
        };
        let spans: Vec<Span> = (0..tiled.len()).map(span).collect();
        part.spans = spans_of(&tiled_by, &spans);
        let destination = |position: usize| destinations.get(position.checked_sub(carried.start)?).copied();
        let (front, (copy, slices)) = with_first_op(b, |b| part.build(b, destination));
        inside = Some((copy, spans, front));
        let tiles = Values::from(copy.results(b)).into_iter().zip(destinations).zip(&slices[carried]);
        let updated = tiles.map(|((tile, &destination), slice)| {
            slice.as_ref().map_or(tile, |slice| InsertSliceOp::build(b, tile, destination, slice).result(b))
        });
        updated.collect::<Values>()
    });
    b.replace_op(op, results);
    let (op, spans, front) = inside.expect("the body was built");
    Ok(TiledOp { op, loops, spans, is_partitioned, accesses, front })
}

/// A size for each loop of `op`: that which is `requested`, or 1 where a larger tile would run some turns of a later
/// ordered loop ahead of others.
fn sizes_that_keep_order(ir: &Ir, op: DynLinalgOp, requested: &[i64], memories: &mut Memories) -> Vec<i64> {
    let (is_ordered, ranges) = (ordered_loops(ir, op, memories), op.static_loop_ranges(ir));
    let size = |position: usize| requested.get(position).copied().unwrap_or(0);
    let is_cut =
        |position: usize| size(position) > 0 && (ranges[position] == DYNAMIC || size(position) < ranges[position]);
    let last = (0..ranges.len()).rfind(|&position| is_ordered[position] && is_cut(position)).unwrap_or(0);
    (0..ranges.len()).map(|position| if position < last && is_ordered[position] { 1 } else { size(position) }).collect()
}

/// The span of each loop of an op, given the tiling loop that cuts it.
pub(super) fn spans_of(tiled_by: &[Option<usize>], spans: &[Span]) -> Vec<Option<Span>> {
    tiled_by.iter().map(|depth| depth.map(|depth| spans[depth])).collect()
}

/// Runs `build`, which makes at least one op before the op at which `b` stands, and also returns the first that it made.
pub(super) fn with_first_op<T>(b: &mut Builder<'_>, build: impl FnOnce(&mut Builder<'_>) -> T) -> (Op, T) {
    let Some(opsmith::InsertionPoint::Before(end)) = b.insertion_point() else {
        unreachable!("the builder stands before an op")
    };
    let previous = end.previous_op(b);
    let built = build(b);
    let first = previous.map_or_else(|| end.parent_block(b)?.first_op(b), |previous| previous.next_op(b));
    (first.expect("an op was made"), built)
}

fn tile_size(b: &mut Builder<'_>, counter: Value, range: FoldResult, size: i64) -> FoldResult {
    match range.constant_int(b) {
        Some(range @ 1..) if range <= size || range % size == 0 => FoldResult::index(b, size.min(range)),
        _ if size == 1 => FoldResult::index(b, 1),
        _ => {
            let rest = AffineExpr::dim(b, 1).sub(b, AffineExpr::dim(b, 0));
            folded_min(b, AffineMap::new(b, 2, 0, &[AffineExpr::constant(b, size), rest]), &[counter.into(), range])
        }
    }
}
