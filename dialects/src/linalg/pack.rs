//! `linalg.pack` and `linalg.unpack`.

use opsmith::{
    Builder, DYNAMIC, DenseElementsAttr, Fold, FoldResult, Folded, Folder, Ir, Op, RankedTensorType, Value, Values,
    Verify, VerifyResult, compatible_shapes,
};

use super::interface::{operand_size, shape_of};
use super::verify::{are_positions, require, require_plainly};
use super::{PackOp, UnPackOp};

/// How a tensor relates to its tiles, in either direction.
struct Tiling<'a> {
    op: Op,
    unpacked: RankedTensorType,
    packed: RankedTensorType,
    outer_dims_perm: &'a [i64],
    inner_dims_pos: &'a [i64],
    static_tiles: &'a [i64],
    /// Only their number matters: a verifier that saw their values could be broken by folding elsewhere.
    dynamic_tiles: usize,
}

impl Tiling<'_> {
    fn verify(&self, ir: &Ir) -> VerifyResult {
        let (op, rank, tiles) = (self.op, self.unpacked.rank(ir), self.static_tiles.len());
        let wanted = self.static_tiles.iter().filter(|&&size| size == DYNAMIC).count();
        let given = self.dynamic_tiles;
        require!(op, ir, given >= wanted, "expected {wanted} dynamic tile sizes, but got {given}");
        require_plainly!(op, ir, !self.static_tiles.contains(&0), "invalid zero tile factor");
        require_plainly!(op, ir, are_positions(self.inner_dims_pos, rank), "invalid inner_dims_pos vector");
        require_plainly!(op, ir, are_positions(self.outer_dims_perm, rank), "invalid outer_dims_perm vector");
        require_plainly!(
            op,
            ir,
            [0, rank].contains(&self.outer_dims_perm.len()),
            "outer_dims_perm must be a permutation or empty"
        );
        let too_many = "tiling factors must be less than or equal to the input rank for pack or output rank for unpack";
        require_plainly!(op, ir, tiles <= rank, "{too_many}");
        require_plainly!(
            op,
            ir,
            tiles == self.inner_dims_pos.len(),
            "tiling factors must equal the number of dimensions to tile"
        );

        let packed = self.packed.shape(ir);
        let (found, expected) = (packed.len(), rank + tiles);
        require_plainly!(
            op,
            ir,
            found == expected,
            "packed rank != (unpacked rank + num tiling factors), got {found} != {expected}"
        );
        let mismatch = "mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type";
        require_plainly!(op, ir, packed[rank..] == *self.static_tiles, "{mismatch}");
        let expected = self.packed_shape(ir);
        require_plainly!(
            op,
            ir,
            compatible_shapes(&expected, packed),
            "expected {} for the packed domain value, got {}",
            RankedTensorType::new(ir, &expected, self.unpacked.element(ir)).quoted(ir),
            self.packed.quoted(ir)
        );
        Ok(())
    }

    /// The shape that the tiles must have. Each static tile size is positive, as it is a size of the packed type.
    fn packed_shape(&self, ir: &Ir) -> Vec<i64> {
        let mut outer = self.unpacked.shape(ir).to_vec();
        for (&dim, &tile) in self.inner_dims_pos.iter().zip(self.static_tiles) {
            let size = &mut outer[dim as usize];
            *size =
                if *size == DYNAMIC || tile == DYNAMIC { DYNAMIC } else { (*size as u64).div_ceil(tile as u64) as i64 };
        }
        if !self.outer_dims_perm.is_empty() {
            outer = self.outer_dims_perm.iter().map(|&from| outer[from as usize]).collect();
        }
        [&outer, self.static_tiles].concat()
    }

    /// Whether some tile of a static size is not full.
    fn needs_padding(&self, ir: &Ir) -> bool {
        self.inner_dims_pos.iter().zip(self.static_tiles).any(|(&dim, &tile)| {
            let size = self.unpacked.shape(ir)[dim as usize];
            size != DYNAMIC && tile != DYNAMIC && size % tile != 0
        })
    }
}

/// The accessors of either op, and the hooks that both have.
pub(super) struct Relayout {
    pub unpacked: fn(Op, &Ir) -> Value,
    pub packed: fn(Op, &Ir) -> Value,
    pub dest: fn(Op, &Ir) -> Value,
    pub outer_dims_perm: fn(Op, &Ir) -> &[i64],
    pub inner_dims_pos: fn(Op, &Ir) -> &[i64],
    pub inner_tiles: fn(Op, &Ir) -> Values,
    pub static_inner_tiles: fn(Op, &Ir) -> &[i64],
}

impl Relayout {
    fn tiling<'a>(&self, op: Op, ir: &'a Ir) -> Tiling<'a> {
        let ty = |tensor: Value| tensor.ty(ir).cast(ir).expect("the op has its declared shape");
        Tiling {
            op,
            unpacked: ty((self.unpacked)(op, ir)),
            packed: ty((self.packed)(op, ir)),
            outer_dims_perm: (self.outer_dims_perm)(op, ir),
            inner_dims_pos: (self.inner_dims_pos)(op, ir),
            static_tiles: (self.static_inner_tiles)(op, ir),
            dynamic_tiles: (self.inner_tiles)(op, ir).len(),
        }
    }

    pub fn reify_dim_of_result(&self, op: Op, b: &mut Builder<'_>, result: usize, dim: usize) -> Option<FoldResult> {
        let dest = (self.dest)(op, b);
        (result == 0 && dim < shape_of(b, dest).len()).then(|| operand_size(b, dest, dim))
    }
}

impl Verify for PackOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let tiling = Self::RELAYOUT.tiling(*self, ir);
        tiling.verify(ir)?;
        let Some(padding) = self.padding_value(ir) else {
            let message = "Only full tiles are supported when padding_value is not set";
            require!(self, ir, !tiling.needs_padding(ir), "invalid tile factor or output size provided. {message}");
            return Ok(());
        };
        let (element, ty) = (tiling.unpacked.element(ir), padding.ty(ir));
        require!(
            self,
            ir,
            element == ty,
            "expected padding_value has {} but got: {}",
            element.quoted(ir),
            ty.quoted(ir)
        );
        Ok(())
    }
}

impl Verify for UnPackOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        Self::RELAYOUT.tiling(*self, ir).verify(ir)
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
