//! `memref.view` and `memref.reshape`, which give contiguous memory a new shape.

use opsmith::{
    CanonicalPatterns, DYNAMIC, Fold, Folded, Folder, Ir, MemRefType, Patterns, Rewriter, Verify, VerifyResult,
};

use super::casts::{ranked_origin, replace_with_cast};
use super::layout::{check_memory_spaces, verify_dynamic_sizes, with_constant_sizes};
use super::{ReshapeOp, ViewOp};

impl Verify for ViewOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let types = [self.source_type(ir), self.result_type(ir)];
        if let Some((ty, name)) = types.iter().zip(["base", "result"]).find(|(ty, _)| !ty.has_identity_layout(ir)) {
            return Err(self.plain_error(ir, format_args!("unsupported map for {name} memref type {}", ty.quoted(ir))));
        }
        check_memory_spaces(ir, types.map(Into::into), ["base memref", "view memref"])
            .map_err(|message| self.plain_error(ir, message))?;
        verify_dynamic_sizes(ir, *self, self.result_type(ir), &self.sizes(ir))
    }
}

impl Fold for ViewOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let ty = self.result_type(f);
        let is_source =
            ty == self.source_type(f) && ty.has_static_shape(f) && self.byte_shift(f).constant_int(f) == Some(0);
        is_source.then(|| self.source(f).into())
    }
}

impl CanonicalPatterns for ViewOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(inline_constant_sizes).add(skip_cast);
    }
}

fn inline_constant_sizes(op: ViewOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (ty, sizes) = with_constant_sizes(r, op.result_type(r), &op.sizes(r))?;
    let view = ViewOp::build(r, *ty, op.source(r), op.byte_shift(r), sizes);
    replace_with_cast(r, *op, view.result(r))
}

fn skip_cast(op: ViewOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (buffer, ty) = ranked_origin(r, op.source(r))?;
    ty.has_identity_layout(r).then(|| op.set_source(r, buffer))
}

impl Verify for ReshapeOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let (source, result) = (self.source_type(ir), self.result_type(ir));
        let length = self.shape_type(ir).shape(ir)[0];
        let message = match (source.cast::<MemRefType>(ir), result.cast::<MemRefType>(ir)) {
            _ if source.element(ir) != result.element(ir) => {
                "element types of source and destination memref types should be the same"
            }
            (Some(source), _) if !source.has_identity_layout(ir) => {
                "source memref type should have identity affine map"
            }
            (_, Some(result)) if !result.has_identity_layout(ir) => {
                "result memref type should have identity affine map"
            }
            (_, Some(_)) if length == DYNAMIC => {
                "cannot use shape operand with dynamic length to reshape to statically-ranked memref type"
            }
            (_, Some(result)) if length != result.rank(ir) as i64 => {
                "length of shape operand differs from the result's memref rank"
            }
            _ => return Ok(()),
        };
        Err(self.error(ir, message))
    }
}
