//! `tensor.empty`, `tensor.splat`, `tensor.generate` and `tensor.from_elements`.

use opsmith::{
    Attr, Builder, Canonicalize, DenseElementsAttr, Fold, FoldResult, Folded, Folder, IntoValues, Ir, List, Op,
    RankedTensorType, Region, Rewriter, Type, Value, Values,
};

use super::casts::replace_with_cast;
use super::sizes::shape_of;
use super::{EmptyOp, FromElementsOp, GenerateOp, SplatOp, YieldOp};
use crate::arith::fold::is_foldable;
use crate::shapes::inline_constants;

/// The hooks of an op that has an operand for each dynamic size of its result.
pub(super) struct Sizes {
    pub dynamic: fn(Op, &Ir) -> Values,
}

impl Sizes {
    pub fn mixed(&self, op: Op, ir: &Ir) -> List<FoldResult> {
        FoldResult::mixed(ir, shape_of(ir, op.results(ir)[0]), &(self.dynamic)(op, ir))
    }

    pub fn reify_dim_of_result(&self, op: Op, b: &mut Builder<'_>, _: usize, dim: usize) -> Option<FoldResult> {
        self.mixed(op, b).get(dim).copied()
    }
}

/// The type and the dynamic sizes that are left when the constants among `sizes` move into `ty`, if there are any.
fn with_constant_sizes(
    ir: &Ir,
    ty: RankedTensorType,
    mut sizes: List<FoldResult>,
) -> Option<(RankedTensorType, Values)> {
    inline_constants(ir, &mut sizes, 0).then(|| {
        let (dynamic, shape) = FoldResult::split(ir, &sizes);
        (ty.with_shape(ir, &shape), dynamic)
    })
}

/// The constant of type `ty` whose elements all equal `element`, if there can be one.
pub(super) fn splat_constant(ir: &Ir, ty: Type, element: Attr) -> Option<Folded> {
    is_foldable(ir, ty, 1).then(|| DenseElementsAttr::try_new(ir, ty, &[element]))?.ok().map(Folded::from)
}

/// What all elements of `tensor` equal, if it is such a constant.
pub(super) fn splat_element(ir: &Ir, tensor: Value) -> Option<Attr> {
    tensor.constant_as::<DenseElementsAttr>(ir)?.splat_value(ir)
}

/// The value that the block of `region` yields.
pub(super) fn yielded(ir: &Ir, region: Region) -> Option<Value> {
    Some(ir.cast::<YieldOp>(region.entry(ir)?.last_op(ir)?)?.value(ir))
}

/// The type of a result that a builder's caller has described.
#[track_caller]
pub(super) fn result_type(ir: &Ir, op_name: &str, shape: &[i64], element: Type) -> RankedTensorType {
    match RankedTensorType::try_new(ir, shape, element, None) {
        Ok(ty) => ty,
        Err(fault) => panic!("'{op_name}' cannot have such a result: {fault}"),
    }
}

impl EmptyOp {
    /// An empty tensor of these sizes, of which the values are dynamic in its type.
    ///
    /// # Panics
    /// If a size is a negative number, or a tensor cannot hold `element`.
    #[track_caller]
    pub fn with_sizes(b: &mut Builder<'_>, sizes: &[FoldResult], element: impl Into<Type>) -> Self {
        let (dynamic, shape) = FoldResult::split(b, sizes);
        Self::build(b, *result_type(b, "tensor.empty", &shape, element.into()), dynamic)
    }
}

impl Canonicalize for EmptyOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        let (ty, dynamic) = with_constant_sizes(r, self.result_type(r), self.mixed_sizes(r))?;
        let empty = Self::build(r, *ty, dynamic).result(r);
        replace_with_cast(r, *self, empty);
        Some(())
    }
}

impl Fold for SplatOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        splat_constant(f, self.aggregate(f).ty(f), f.constant(self.input(f))?)
    }
}

impl GenerateOp {
    /// A tensor of type `ty`, each of whose elements `element` builds from its indices.
    pub fn build(
        b: &mut Builder<'_>,
        ty: RankedTensorType,
        dynamic_extents: impl IntoValues,
        element: impl FnOnce(&mut Builder<'_>, &[Value]) -> Value,
    ) -> Self {
        Self::build_with(b, *ty, dynamic_extents, element)
    }
}

impl Canonicalize for GenerateOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        let (ty, dynamic) = with_constant_sizes(r, self.result_type(r), self.mixed_sizes(r))?;
        let refined = Self::default_build(r, *ty, dynamic);
        let (from, to) = (self.body(r), refined.body(r));
        r.move_blocks(from, to, None);
        replace_with_cast(r, *self, refined.result(r));
        Some(())
    }
}

/// Whether `tensor` is known to have one element for each of `elements`.
pub(super) fn has_room_for(tensor: Value, elements: Values, ir: &Ir) -> bool {
    tensor.ty(ir).cast::<RankedTensorType>(ir).and_then(|ty| ty.num_elements(ir)) == Some(elements.len() as i64)
}

impl Fold for FromElementsOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let elements: Vec<Attr> = self.operands(f).iter().map(|&element| f.constant(element)).collect::<Option<_>>()?;
        let ty = self.result_type(f);
        is_foldable(f, *ty, elements.len())
            .then(|| DenseElementsAttr::try_new(f, ty, &elements))?
            .ok()
            .map(Folded::from)
    }
}
