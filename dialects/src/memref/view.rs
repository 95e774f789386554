//! `memref.view`, which gives contiguous memory a new shape.

use opsmith::{Canonicalize, Fold, Folded, Folder, Rewriter};

use super::ViewOp;
use super::casts::replace_with_cast;
use super::layout::with_constant_sizes;

impl Fold for ViewOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let ty = self.result_type(f);
        let is_source =
            ty == self.source_type(f) && ty.has_static_shape(f) && self.byte_shift(f).constant_int(f) == Some(0);
        is_source.then(|| self.source(f).into())
    }
}

impl Canonicalize for ViewOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        let (ty, sizes) = with_constant_sizes(r, self.result_type(r), &self.sizes(r))?;
        let view = Self::build(r, *ty, self.source(r), self.byte_shift(r), sizes);
        replace_with_cast(r, *self, view.result(r))
    }
}
