//! Questions and promises about memrefs.

use opsmith::interfaces::{InferTypeOpInterface, ReifyRankedShapedTypeOpInterface, ShapedDimOpInterface};
use opsmith::{
    Builder, Canonicalize, DYNAMIC, Fold, FoldResult, Folded, Folder, InsertionPoint, IntegerAttr, IntoValue,
    InvalidParameters, Ir, List, MemRefType, OpState, Rewriter, Type, Types, Value,
};

use super::casts::ranked_origin;
use super::layout::{contiguous, ranked_type};
use super::{
    AllocOp, AllocaOp, AssumeAlignmentOp, DimOp, ExtractStridedMetadataOp, GenericAtomicRMWOp, LoadOp, RankOp,
    ReinterpretCastOp, ReshapeOp, SubViewOp, ViewOp,
};
use crate::arith::{ConstantOp, IndexCastOp};
use crate::shapes::slice::kept;

/// The size of one dimension of a memref: a number or an existing value if it is known, or else a folded `memref.dim`.
pub fn mixed_size(b: &mut Builder<'_>, memref: impl IntoValue, dim: usize) -> FoldResult {
    let memref = memref.into_value(b);
    known_size(b, memref, dim).unwrap_or_else(|| {
        let index = ConstantOp::index(b, dim as i64);
        let op = DimOp::build(b, memref, index);
        b.or_fold(op)[0].into()
    })
}

/// The [`mixed_size`] of each dimension of a memref; none if it is unranked.
pub fn mixed_sizes(b: &mut Builder<'_>, memref: impl IntoValue) -> List<FoldResult> {
    let memref = memref.into_value(b);
    let rank = memref.ty(b).ranked_shape(b).map_or(0, <[i64]>::len);
    (0..rank).map(|dim| mixed_size(b, memref, dim)).collect()
}

impl DimOp {
    /// The dimension that is measured, if it is a constant and the source is known to have it.
    fn existing_dim(self, ir: &Ir) -> Option<usize> {
        crate::shapes::existing_dim(ir, self.source(ir), self.index(ir))
    }
}

/// The size of a dimension, if the type or the op that made the memref has it.
fn known_size(ir: &Ir, memref: Value, dim: usize) -> Option<FoldResult> {
    let ty = memref.ty(ir).cast::<MemRefType>(ir)?;
    let Some(position) = ty.dynamic_dim_index(ir, dim) else {
        return Some(FoldResult::index(ir, *ty.shape(ir).get(dim)?));
    };
    let maker = memref.defining_op(ir)?;
    if let Some(subview) = ir.cast::<SubViewOp>(maker) {
        return kept(&subview.mixed_sizes(ir), &subview.dropped_dims(ir)).get(dim).copied();
    }
    if let Some(cast) = ir.cast::<ReinterpretCastOp>(maker) {
        return cast.mixed_sizes(ir).get(dim).copied();
    }
    let sizes = (ir.cast::<AllocOp>(maker).map(|op| op.dynamic_sizes(ir)))
        .or_else(|| ir.cast::<AllocaOp>(maker).map(|op| op.dynamic_sizes(ir)))
        .or_else(|| ir.cast::<ViewOp>(maker).map(|op| op.sizes(ir)))?;
    sizes.get(position).map(|&size| size.into())
}

impl ShapedDimOpInterface for DimOp {
    fn shaped_value(self, ir: &Ir) -> Value {
        self.source(ir)
    }

    fn dimension(self, ir: &Ir) -> FoldResult {
        self.index(ir).into()
    }
}

impl Fold for DimOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let dim = self.existing_dim(f)?;
        if let Some(size) = known_size(f, self.source(f), dim) {
            return Some(size.into());
        }
        let (origin, _) = ranked_origin(f, self.source(f))?;
        self.set_source(f, origin);
        Some(Folded::InPlace)
    }
}

/// A size of a `memref.reshape` is an element of its shape, read before anything can overwrite it.
impl Canonicalize for DimOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        let (reshape, index) = (self.source(r).defined_by::<ReshapeOp>(r)?, self.index(r));
        // The read must not be out of bounds on a path that did not ask for the size, nor in an atomic body.
        let is_always_asked =
            reshape.is_before(r, self) && !index.defining_op(r).is_some_and(|op| reshape.is_before(r, op));
        let dim = self.existing_dim(r);
        ((is_always_asked || dim.is_some()) && reshape.enclosing::<GenericAtomicRMWOp>(r).is_none()).then_some(())?;
        let after = &mut r.at(InsertionPoint::After(*reshape));
        let index = dim.filter(|_| !is_always_asked).map_or(index, |dim| ConstantOp::index(after, dim as i64));
        let mut size = LoadOp::build(after, reshape.shape(after), [index]).result(after);
        if !size.ty(after).is_index() {
            size = IndexCastOp::build(after, Type::INDEX, size).out(after);
        }
        r.replace_op(self, [size]);
        Some(())
    }
}

impl Fold for RankOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        Some(FoldResult::index(f, self.memref_type(f).rank(f)? as i64).into())
    }
}

impl InferTypeOpInterface for ExtractStridedMetadataOp {
    fn infer_return_types(ir: &Ir, state: &OpState) -> Result<Types, InvalidParameters> {
        let source = ranked_type(ir, *state.operands().first().ok_or("expected a memref operand")?)?;
        let numbers = std::iter::repeat_n(Type::INDEX, 1 + 2 * source.rank(ir));
        Ok(std::iter::once(contiguous(ir, source, &[])?.into()).chain(numbers).collect())
    }
}

impl ExtractStridedMetadataOp {
    /// The results that are the offset, the sizes and the strides, each with the number that the source's type gives.
    pub(super) fn numbers(self, ir: &Ir) -> List<(Value, i64)> {
        let ty = self.source_type(ir);
        let Some((strides, offset)) = ty.strides_and_offset(ir) else { return List::new() };
        let numbers = std::iter::once(offset).chain(ty.shape(ir).iter().copied()).chain(strides);
        self.results(ir).iter().copied().skip(1).zip(numbers).collect()
    }
}

impl Fold for ExtractStridedMetadataOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        // What only the type of a cast knows is used up before the cast is skipped.
        let known = self.numbers(f).into_iter().filter(|&(result, number)| number != DYNAMIC && !result.is_unused(f));
        let known: List<_> = known.map(|(result, number)| (result, IntegerAttr::index(f, number).into())).collect();
        if !known.is_empty() {
            return Some(Folded::Partly(known));
        }
        let (origin, _) = ranked_origin(f, self.source(f)).filter(|(_, ty)| ty.is_strided(f))?;
        self.set_source(f, origin);
        Some(Folded::InPlace)
    }
}

impl Fold for AssumeAlignmentOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let earlier = self.memref(f).defined_by::<Self>(f).filter(|earlier| earlier.has_attrs_of(f, self))?;
        (earlier.alignment(f) == self.alignment(f)).then(|| self.memref(f).into())
    }
}

impl ReifyRankedShapedTypeOpInterface for AssumeAlignmentOp {
    fn reify_dim_of_result(self, b: &mut Builder<'_>, _: usize, dim: usize) -> Option<FoldResult> {
        (dim < self.memref_type(b).rank(b)).then(|| mixed_size(b, self.memref(b), dim))
    }
}
