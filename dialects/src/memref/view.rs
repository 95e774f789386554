//! `memref.view`, which gives contiguous memory a new shape.

use opsmith::{CanonicalPatterns, Fold, Folded, Folder, Patterns, Rewriter};

use super::ViewOp;
use super::casts::{ranked_origin, replace_with_cast};
use super::layout::with_constant_sizes;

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
