//! Tiling a structured op into `scf.for` loops.

use opsmith::{AffineExpr, AffineMap, Builder, Context, FoldResult, Ir, List, Op, OpOperand, Value, Values};

use super::fuse_buffers::Access;
use super::part::{Part, Span, check_cuts, loop_range, view};
use super::{Declined, check_nesting};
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
    pub(super) spans: Vec<(FoldResult, FoldResult)>,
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

/// For each dimension of an operand, the tiling loop that cuts it.
pub(super) type Partition = List<Option<usize>>;

/// How the tiles divide an operand with this map, if each element is in exactly one. `tiled_by` gives the tiling loop, of
/// `depth` in all, for each loop of the op.
pub(super) fn partition(cx: &Context, map: AffineMap, tiled_by: &[Option<usize>], depth: usize) -> Option<Partition> {
    let loops: List<usize> = map.results(cx).iter().map(|subscript| subscript.as_dim(cx)).collect::<Option<_>>()?;
    let cuts: Partition = loops.into_iter().map(|position| tiled_by[position]).collect();
    (map.is_projected_permutation(cx) && cuts.iter().flatten().count() == depth).then_some(cuts)
}

/// Replaces `op` by loops in which a copy of it computes one tile at a time.
///
/// `sizes` gives the tile's size along each leading loop of `op`. A loop whose size is 0 or missing stays whole, and sizes
/// beyond the last loop are ignored. The last tile of a loop is smaller if the size does not divide its range.
///
/// # Errors
/// If a size is negative or all are 0, if a tiled loop occurs under `mod`, a division or a negative factor, if the op
/// mixes tensors and buffers or has no iterations, if its body may touch memory, or if the loops would nest too deep.
pub fn tile(ir: &mut Ir, op: DynLinalgOp, sizes: &[i64]) -> Result<TiledOp, Declined> {
    Declined::unless(sizes.iter().all(|&size| size >= 0), "a tile size is negative")?;
    let tiled: Vec<usize> = (0..op.num_loops(ir).min(sizes.len())).filter(|&position| sizes[position] > 0).collect();
    Declined::unless(!tiled.is_empty(), "no loop has a tile size")?;
    check_nesting(ir, *op, tiled.len())?;
    check_cuts(ir, op, |position| tiled.contains(&position))?;

    let tiled_by: Vec<Option<usize>> =
        (0..op.num_loops(ir)).map(|position| tiled.iter().position(|&own| own == position)).collect();
    let carried = if op.has_tensor_semantics(ir) { op.init_operands(ir) } else { List::new() };
    let maps = op.indexing_maps(ir);
    let is_partitioned =
        carried.iter().map(|&init| partition(ir, maps[init.position()], &tiled_by, tiled.len()).is_some());
    let (is_partitioned, accesses) = (is_partitioned.collect(), Access::all(ir, op, &tiled_by, tiled.len()));

    let b = &mut Builder::before(ir, op);
    let zero = ConstantOp::index(b, 0);
    let ranges: Vec<FoldResult> = tiled.iter().map(|&position| loop_range(b, op, position)).collect();
    let bound = |(&range, &position): (&FoldResult, &usize)| {
        (zero, ConstantOp::index_value(b, range), ConstantOp::index(b, sizes[position]))
    };
    let bounds: Vec<_> = ranges.iter().zip(&tiled).map(bound).collect();
    let inits: Values = carried.iter().map(|init| init.value(b)).collect();
    let mut inside = None;
    let (loops, results) = loop_nest(b, &bounds, inits, |b, counters, destinations| {
        let span =
            |depth: usize| (counters[depth].into(), tile_size(b, counters[depth], ranges[depth], sizes[tiled[depth]]));
        let spans: Vec<(FoldResult, FoldResult)> = (0..tiled.len()).map(span).collect();
        let (front, (copy, updated)) =
            with_first_op(b, |b| compute_tile(b, op, &spans_of(&tiled_by, &spans), &carried, destinations));
        inside = Some((copy, spans, front));
        updated
    });
    b.replace_op(op, results);
    let (op, spans, front) = inside.expect("the body was built");
    Ok(TiledOp { op, loops, spans, is_partitioned, accesses, front })
}

/// The span of each loop of an op, given the tiling loop that cuts it.
pub(super) fn spans_of(tiled_by: &[Option<usize>], spans: &[(FoldResult, FoldResult)]) -> Vec<Option<Span>> {
    tiled_by.iter().map(|depth| depth.map(|depth| Span { offset: spans[depth].0, size: spans[depth].1 })).collect()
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
        _ => {
            let rest = AffineExpr::dim(b, 1).sub(b, AffineExpr::dim(b, 0));
            folded_min(b, AffineMap::new(b, 2, 0, &[AffineExpr::constant(b, size), rest]), &[counter.into(), range])
        }
    }
}

/// Builds the op's copy for one tile, and returns it with `destinations` as it leaves them.
fn compute_tile(
    b: &mut Builder<'_>,
    op: DynLinalgOp,
    spans: &[Option<Span>],
    inits: &[OpOperand],
    destinations: &[Value],
) -> (DynLinalgOp, Values) {
    let part = Part { op, spans };
    let maps = op.indexing_maps(b);
    let slices: Vec<_> = inits.iter().map(|&init| part.slice(b, init.value(b), maps[init.position()])).collect();
    let copy = part.build(b, |b, operand| {
        let position = inits.binary_search_by_key(&operand.position(), |init| init.position()).ok()?;
        Some(slices[position].as_ref().map_or(destinations[position], |slice| view(b, destinations[position], slice)))
    });
    let tiles = Values::from(copy.results(b));
    let updated = tiles.into_iter().zip(destinations).zip(&slices).map(|((tile, &destination), slice)| match slice {
        Some(slice) => InsertSliceOp::build(b, tile, destination, slice).result(b),
        None => tile,
    });
    (copy, updated.collect())
}
