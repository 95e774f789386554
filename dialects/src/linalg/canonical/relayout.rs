//! `linalg.pack`, `linalg.unpack` and the other ops that compute a destination from one source.

use opsmith::interfaces::OffsetSizeAndStrideOpInterface;
use opsmith::{
    Canonicalize, DYNAMIC, DenseI64ArrayAttr, FoldResult, InsertionPoint, Ir, List, Mapping, Op, RankedTensorType,
    Rewriter, Value,
};

use super::sizes::most_static;
use crate::linalg::interface::shape_of;
use crate::linalg::{
    PackOp, SoftmaxOp, UnPackOp, WinogradFilterTransformOp, WinogradInputTransformOp, WinogradOutputTransformOp,
};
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

/// For each outer dimension of a packed tensor, the dimension of the unpacked one, and its tile if it has one.
fn outer_dims(rank: usize, order: &[i64], dims: &[i64], tiles: &[i64]) -> Vec<(usize, Option<i64>)> {
    let mut tile_of = vec![None; rank];
    dims.iter().zip(tiles).for_each(|(&dim, &tile)| tile_of[dim as usize] = Some(tile));
    (0..rank).map(|outer| order.get(outer).map_or(outer, |&dim| dim as usize)).map(|dim| (dim, tile_of[dim])).collect()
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

/// Implements the canonicalization of an op with tiles, given which operand has them and what more it does.
macro_rules! tiled {
    ($op:ident, $packed:literal $(, $more:ident)?) => {
        impl $op {
            fn outer_dims(self, ir: &Ir) -> Vec<(usize, Option<i64>)> {
                let rank = shape_of(ir, self.operands(ir)[1 - $packed]).len();
                outer_dims(rank, self.outer_dims_perm(ir), self.inner_dims_pos(ir), self.static_inner_tiles(ir))
            }

            /// Makes each tile a number that is one in the packed type.
            fn take_tiles_from_type(op: Op, ir: &mut Ir) {
                let Some(op) = ir.cast::<Self>(op) else { return };
                let (mut tiles, shape) = (op.mixed_tiles(ir), shape_of(ir, op.operands(ir)[$packed]));
                for (tile, &size) in tiles.iter_mut().rev().zip(shape.iter().rev()).filter(|(_, size)| **size != DYNAMIC) {
                    *tile = FoldResult::index(ir, size);
                }
                let (values, numbers) = FoldResult::split(ir, &tiles);
                op.set_inner_tiles(ir, values);
                op.set_static_inner_tiles(ir, &numbers);
            }
        }

        impl Canonicalize for $op {
            fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
                skip_casts(*self, r, Self::take_tiles_from_type)
                    $(.or_else(|| $more(self, r)))?
                    .or_else(|| share_sizes(*self, r, $packed, &self.outer_dims(r)))
            }
        }
    };
}

tiled!(PackOp, 1);
tiled!(UnPackOp, 0, unpack_into_slice);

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
    op.outer_dims(r).into_iter().zip(packed).all(needs_each_tile).then_some(())?;
    r.replace_all_uses(part, whole);
    r.move_op(extract, InsertionPoint::Before(*op));
    extract.set_source(r, dest);
    op.set_dest(r, part);
    r.set_type(whole, ty);
    Some(())
}

macro_rules! skips_casts {
    ($($op:ident),*) => {$(
        impl Canonicalize for $op {
            fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
                skip_casts(*self, r, |_, _| {})
            }
        }
    )*};
}

skips_casts!(SoftmaxOp, WinogradFilterTransformOp, WinogradInputTransformOp, WinogradOutputTransformOp);
