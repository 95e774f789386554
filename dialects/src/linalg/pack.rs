//! `linalg.pack` and `linalg.unpack`.

use opsmith::{
    Builder, DYNAMIC, DenseElementsAttr, Fold, FoldResult, Folded, Folder, Ir, Op, RankedTensorType, Value, Values,
    Verify, VerifyResult, compatible_shapes,
};

use super::interface::{element_of, operand_size, shape_of};
use super::verify::{require, require_plainly};
use super::{PackOp, UnPackOp};

/// How a tensor relates to its tiles, in either direction.
pub(super) struct Relayout {
    /// Which of the first two operands, the source and the destination, has the tiles.
    pub packed: usize,
    pub outer_dims_perm: fn(Op, &Ir) -> &[i64],
    pub inner_dims_pos: fn(Op, &Ir) -> &[i64],
    pub tiles: fn(Op, &Ir) -> &[i64],
    pub dynamic_tiles: fn(Op, &Ir) -> Values,
    pub set_tiles: fn(Op, &mut Ir, Values, &[i64]),
}

impl Relayout {
    /// The spec has checked the ranks, and the lists of positions.
    fn verify_shapes(&self, op: Op, ir: &Ir) -> VerifyResult {
        let (unpacked, packed, tiles) =
            (op.operands(ir)[1 - self.packed], op.operands(ir)[self.packed], (self.tiles)(op, ir));
        let mismatch = "mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type";
        require_plainly!(op, ir, shape_of(ir, packed).ends_with(tiles), "{mismatch}");

        // Each static tile size is now positive, as it is a size of the packed type.
        let mut outer = shape_of(ir, unpacked).to_vec();
        for (&dim, &tile) in (self.inner_dims_pos)(op, ir).iter().zip(tiles) {
            let size = &mut outer[dim as usize];
            *size =
                if *size == DYNAMIC || tile == DYNAMIC { DYNAMIC } else { (*size as u64).div_ceil(tile as u64) as i64 };
        }
        if let order @ [_, ..] = (self.outer_dims_perm)(op, ir) {
            outer = order.iter().map(|&from| outer[from as usize]).collect();
        }
        let expected = [&outer, tiles].concat();
        require_plainly!(
            op,
            ir,
            compatible_shapes(&expected, shape_of(ir, packed)),
            "expected {} for the packed domain value, got {}",
            RankedTensorType::new(ir, &expected, element_of(ir, unpacked)).quoted(ir),
            packed.ty(ir).quoted(ir)
        );
        Ok(())
    }

    pub fn reify_dim_of_result(&self, op: Op, b: &mut Builder<'_>, result: usize, dim: usize) -> Option<FoldResult> {
        let dest = op.operands(b)[1];
        (result == 0 && dim < shape_of(b, dest).len()).then(|| operand_size(b, dest, dim))
    }
}

impl Verify for PackOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        Self::RELAYOUT.verify_shapes(*self, ir)?;
        let Some(padding) = self.padding_value(ir) else {
            let are_full = self.inner_dims_pos(ir).iter().zip(self.static_inner_tiles(ir)).all(|(&dim, &tile)| {
                let size = shape_of(ir, self.source(ir))[dim as usize];
                size == DYNAMIC || tile == DYNAMIC || size % tile == 0
            });
            let message = "Only full tiles are supported when padding_value is not set";
            require!(self, ir, are_full, "invalid tile factor or output size provided. {message}");
            return Ok(());
        };
        let [element, ty] = [element_of(ir, self.source(ir)), padding.ty(ir)];
        let message = format_args!("expected padding_value has {} but got: {}", element.quoted(ir), ty.quoted(ir));
        require!(self, ir, element == ty, "{message}");
        Ok(())
    }
}

impl Verify for UnPackOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        Self::RELAYOUT.verify_shapes(*self, ir)
    }
}

/// A constant `source` whose elements are all the same, as one of type `ty`. Any padding must be that element too.
fn resized_splat(ir: &Ir, source: Value, padding: Option<Value>, ty: RankedTensorType) -> Option<Folded> {
    let element = source.constant_as::<DenseElementsAttr>(ir)?.splat_value(ir)?;
    padding.is_none_or(|padding| padding.constant(ir) == Some(element)).then_some(())?;
    crate::arith::fold::is_foldable(ir, *ty, 1)
        .then(|| DenseElementsAttr::try_new(ir, ty, &[element]))?
        .ok()
        .map(Folded::from)
}

impl Fold for PackOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        resized_splat(f, self.source(f), self.padding_value(f), self.dest_type(f))
    }
}

impl Fold for UnPackOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        resized_splat(f, self.source(f), None, self.dest_type(f))
    }
}
