//! `linalg.pack`, `linalg.unpack` and the other ops that compute a destination from one source.

use opsmith::{
    DYNAMIC, DenseI64ArrayAttr, FoldResult, InsertionPoint, Ir, List, Mapping, Op, RankedTensorType, Rewriter, Value,
};

use super::sizes::most_static;
use crate::linalg::UnPackOp;
use crate::linalg::interface::shape_of;
use crate::linalg::pack::Relayout;
use crate::shapes::slice::all_equal;
use crate::tensor::{DimOp, EmptyOp, ExtractSliceOp, cast_to, retype};

/// Whether each dimension of `source` in `dims` is known to be a multiple of its entry of `tiles`.
pub(crate) fn fills_every_tile(source: Value, dims: DenseI64ArrayAttr, tiles: DenseI64ArrayAttr, ir: &Ir) -> bool {
    let sizes = dims.values(ir).iter().map(|&dim| shape_of(ir, source)[dim as usize]);
    sizes.zip(tiles.values(ir)).all(|(size, &tile)| size != DYNAMIC && tile != DYNAMIC && size % tile == 0)
}

/// Whether `dest` is known to be as long as `source` in each of `dims`. If not, unpacking may cut the last tile short.
pub(crate) fn have_equal_sizes(source: Value, dest: Value, dims: DenseI64ArrayAttr, ir: &Ir) -> bool {
    let given = dest.defined_by::<EmptyOp>(ir).map(|empty| empty.mixed_sizes(ir)).unwrap_or_default();
    let is_equal = |&dim: &i64| {
        let size = shape_of(ir, source)[dim as usize];
        let query = given.get(dim as usize).and_then(|size| size.as_value()?.defined_by::<DimOp>(ir));
        (size != DYNAMIC && shape_of(ir, dest).get(dim as usize) == Some(&size))
            || query.is_some_and(|query| query.source(ir) == source && query.index(ir).constant_int(ir) == Some(dim))
    };
    source == dest || dims.values(ir).iter().all(is_equal)
}

/// Replaces `op` by one that skips the casts of its source and destination which only forget sizes, and that `adjust`
/// has seen to, if that verifies.
fn skip_casts(op: Op, r: &mut Rewriter<'_>, adjust: impl FnOnce(Op, &mut Ir)) -> Option<()> {
    let old = [op.operands(r)[0], op.operands(r)[1]];
    let [source, dest] = Some(old.map(|operand| most_static(r, operand))).filter(|&new| new != old)?;
    let copy = r.insert_clone(op, &mut Mapping::new());
    r.set_operand(copy, 0, source);
    r.set_operand(copy, 1, dest);
    let (result, ty) = (copy.results(r).first().copied(), dest.ty(r));
    result.into_iter().for_each(|result| r.set_type(result, ty));
    adjust(copy, r);
    if r.verify(copy).is_err() {
        r.erase_op(copy);
        return None;
    }
    let vague = op.result_types(r).next();
    let result = result.zip(vague).map(|(result, ty)| cast_to(r, result, ty));
    r.replace_op(op, result);
    Some(())
}

/// A dimension without tiles has one size in the source and in the destination. `packed` is the operand with the tiles.
fn share_sizes(op: Op, r: &mut Rewriter<'_>, packed: usize, outer: &[(usize, Option<i64>)]) -> Option<()> {
    let old = [op.operands(r)[0], op.operands(r)[1]];
    let mut shapes = old.map(|operand| List::from(shape_of(r, operand)));
    for (position, &(dim, _)) in outer.iter().enumerate().filter(|(_, (_, tile))| tile.is_none()) {
        let sizes = [shapes[packed][position], shapes[1 - packed][dim]];
        let size = sizes.into_iter().find(|&size| size != DYNAMIC).unwrap_or(DYNAMIC);
        (shapes[packed][position], shapes[1 - packed][dim]) = (size, size);
    }
    (0..2).find(|&side| *shapes[side] != *shape_of(r, old[side]))?;
    for (side, shape) in shapes.iter().enumerate() {
        let ty = old[side].ty(r).cast::<RankedTensorType>(r)?.with_shape(r, shape);
        let operand = cast_to(r, old[side], ty);
        r.set_operand(op, side, operand);
    }
    let (result, ty) = (op.results(r)[0], op.operands(r)[1].ty(r));
    retype(&mut r.at(InsertionPoint::After(op)), result, ty);
    Some(())
}

impl Relayout {
    pub fn canonicalize(&self, op: Op, r: &mut Rewriter<'_>) -> Option<()> {
        skip_casts(op, r, |copy, ir| self.take_tiles_from_type(copy, ir))
            .or_else(|| unpack_into_slice(r.cast(op)?, r))
            .or_else(|| share_sizes(op, r, self.packed, &self.outer_dims(op, r)))
    }

    /// For each outer dimension of the packed tensor, the dimension of the unpacked one, and its tile if it has one.
    fn outer_dims(&self, op: Op, ir: &Ir) -> Vec<(usize, Option<i64>)> {
        let (rank, order) = (shape_of(ir, op.operands(ir)[1 - self.packed]).len(), (self.outer_dims_perm)(op, ir));
        let mut tile_of = vec![None; rank];
        for (&dim, &tile) in (self.inner_dims_pos)(op, ir).iter().zip((self.tiles)(op, ir)) {
            tile_of[dim as usize] = Some(tile);
        }
        (0..rank)
            .map(|outer| order.get(outer).map_or(outer, |&dim| dim as usize))
            .map(|dim| (dim, tile_of[dim]))
            .collect()
    }

    /// Makes each tile a number that is one in the packed type.
    fn take_tiles_from_type(&self, op: Op, ir: &mut Ir) {
        let mut tiles = FoldResult::mixed(ir, (self.tiles)(op, ir), &(self.dynamic_tiles)(op, ir));
        let shape = shape_of(ir, op.operands(ir)[self.packed]);
        for (tile, &size) in tiles.iter_mut().rev().zip(shape.iter().rev()).filter(|(_, size)| **size != DYNAMIC) {
            *tile = FoldResult::index(ir, size);
        }
        let (values, numbers) = FoldResult::split(ir, &tiles);
        (self.set_tiles)(op, ir, values, &numbers);
    }
}

/// A slice that only cuts the last tiles short is taken of the destination, since unpacking drops what does not fit.
fn unpack_into_slice(op: UnPackOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (whole, dest) = (op.result(r), op.dest(r));
    let extract = r.cast::<ExtractSliceOp>(whole.single_use(r)?.owner())?;
    let (part, packed) = (extract.result(r), shape_of(r, op.source(r)));
    let (shape, ty) = (shape_of(r, part), part.ty(r));
    let is_static = [shape, packed, shape_of(r, dest)].iter().all(|shape| !shape.contains(&DYNAMIC));
    let is_corner = all_equal(r, &extract.mixed_offsets(r), 0) && all_equal(r, &extract.mixed_strides(r), 1);
    (is_static && is_corner && extract.operands(r).len() == 1 && shape.len() == shape_of(r, dest).len())
        .then_some(())?;
    let needs_each_tile = |((dim, tile), &count): ((usize, Option<i64>), &i64)| {
        shape[dim].unsigned_abs().div_ceil(tile.unwrap_or(1).unsigned_abs()) == count.unsigned_abs()
    };
    UnPackOp::RELAYOUT.outer_dims(*op, r).into_iter().zip(packed).all(needs_each_tile).then_some(())?;
    r.replace_all_uses(part, whole);
    r.move_op(extract, InsertionPoint::Before(*op));
    extract.set_source(r, dest);
    op.set_dest(r, part);
    r.set_type(whole, ty);
    Some(())
}

/// The canonicalization of an op that has no more to it than a source and a destination.
pub(crate) struct SkipsCasts;

impl SkipsCasts {
    pub fn canonicalize(&self, op: Op, r: &mut Rewriter<'_>) -> Option<()> {
        skip_casts(op, r, |_, _| {})
    }
}
