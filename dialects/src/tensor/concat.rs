//! `tensor.concat`.

use opsmith::interfaces::ReifyRankedShapedTypeOpInterface;
use opsmith::{
    Builder, CanonicalPatterns, DYNAMIC, Diagnostic, FoldResult, Ir, List, Patterns, RankedTensorType, Rewriter, Value,
    Values, Verify, VerifyResult,
};

use super::casts::{joined, replace_with_cast};
use super::sizes::{shape_of, sum};
use super::{ConcatOp, cast_to, mixed_size};
use crate::shapes::plus;

/// The type that joining `inputs` along `dim` gives, which has the rank and the element type of `like`.
fn joined_type(ir: &Ir, like: RankedTensorType, dim: i64, inputs: &[Value]) -> Result<RankedTensorType, String> {
    let (rank, element) = (like.rank(ir), like.element(ir));
    if inputs.iter().any(|&input| shape_of(ir, input).len() != rank) {
        return Err("rank of concatenated inputs must match result rank".into());
    }
    if inputs.iter().any(|input| input.ty(ir).element_or_self(ir) != element) {
        return Err("inputs and result element type must match".into());
    }
    let dim = usize::try_from(dim).ok().filter(|&dim| dim < rank);
    let dim = dim.ok_or("concatenation dim must be less than the tensor rank")?;
    let size = |position: usize| {
        let sizes = inputs.iter().map(|&input| shape_of(ir, input)[position]);
        if position == dim {
            return Ok(sizes.fold(0, plus));
        }
        let mut known = sizes.filter(|&size| size != DYNAMIC);
        let first = known.next().unwrap_or(DYNAMIC);
        let mismatch = || format!("static concatenation size mismatch along non-concatenated dimension {position}");
        known.all(|size| size == first).then_some(first).ok_or_else(mismatch)
    };
    let shape: List<i64> = (0..rank).map(size).collect::<Result<_, _>>()?;
    Ok(RankedTensorType::new(ir, &shape, element))
}

impl ConcatOp {
    /// Joins `inputs` along `dim`, with the most static result type that they allow.
    pub fn along(b: &mut Builder<'_>, dim: i64, inputs: &[Value]) -> Result<Self, Diagnostic> {
        let first = inputs.first().and_then(|first| first.ty(b).cast::<RankedTensorType>(b));
        let ty = first.ok_or_else(|| "requires at least one ranked input".to_owned());
        let ty = ty.and_then(|first| joined_type(b, first, dim, inputs));
        let ty =
            ty.map_err(|reason| Diagnostic::error(b, b.location(), format_args!("'tensor.concat' op {reason}")))?;
        Ok(Self::build(b, *ty, dim, inputs.iter().copied()))
    }

    pub(super) fn inferred_type(self, ir: &Ir) -> Result<RankedTensorType, String> {
        joined_type(ir, self.result_type(ir), self.dim(ir), self.operands(ir))
    }

    /// All that the inputs and the result say about the result's shape.
    fn known_shape(self, ir: &Ir) -> Option<List<i64>> {
        joined(self.inferred_type(ir).ok()?.shape(ir), self.result_type(ir).shape(ir))
    }
}

impl Verify for ConcatOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let (inferred, actual) =
            (self.inferred_type(ir).map_err(|reason| self.error(ir, reason))?, self.result_type(ir));
        if actual.has_compatible_shape(ir, inferred) {
            return Ok(());
        }
        let (inferred, actual) = (inferred.quoted(ir), actual.quoted(ir));
        Err(self.error(ir, format_args!("result type {actual}does not match inferred shape {inferred} static sizes")))
    }
}

impl ReifyRankedShapedTypeOpInterface for ConcatOp {
    fn reify_dim_of_result(self, b: &mut Builder<'_>, _: usize, dim: usize) -> Option<FoldResult> {
        let (size, inputs) = (*self.known_shape(b)?.get(dim)?, self.inputs(b));
        if size != DYNAMIC {
            return Some(FoldResult::index(b, size));
        }
        if dim.try_into() != Ok(self.dim(b)) {
            return Some(mixed_size(b, *inputs.first()?, dim));
        }
        let sizes: List<_> = inputs.iter().map(|&input| mixed_size(b, input, dim)).collect();
        Some(sum(b, &sizes))
    }
}

impl CanonicalPatterns for ConcatOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(refine_inputs).add(refine_result);
    }
}

/// A size that one input states for a dimension other than the joined one holds for all of them.
fn refine_inputs(op: ConcatOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (mut shape, dim) = (List::from(op.inferred_type(r).ok()?.shape(r)), usize::try_from(op.dim(r)).ok()?);
    let inputs = op.inputs(r);
    let refine = |&input: &Value| {
        shape[dim] = shape_of(r, input)[dim];
        let ty = input.ty(r).cast::<RankedTensorType>(r).map_or(input.ty(r), |ty| *ty.with_shape(r, &shape));
        cast_to(r, input, ty)
    };
    let refined: Values = inputs.iter().map(refine).collect();
    (refined != inputs).then(|| op.set_inputs(r, refined))
}

fn refine_result(op: ConcatOp, r: &mut Rewriter<'_>) -> Option<()> {
    let ty = op.result_type(r).with_shape(r, &op.known_shape(r)?);
    (ty != op.result_type(r)).then(|| {
        let refined = ConcatOp::build(r, *ty, op.dim(r), op.inputs(r)).result(r);
        replace_with_cast(r, *op, refined);
    })
}
