//! `tensor.gather` and `tensor.scatter`.

use opsmith::{Fold, Folded, Folder, Ir, List, RankedTensorType, Verify, VerifyResult};

use super::creation::{splat_constant, splat_element};
use super::{GatherOp, ScatterOp};

/// The places at which an op reaches into a tensor.
struct Places<'a> {
    whole: RankedTensorType,
    indices: &'a [i64],
    dims: &'a [i64],
}

impl Places<'_> {
    /// The type of all the parts together, in which each chosen dimension has the size `chosen` or is left out.
    fn parts_type(&self, ir: &Ir, chosen: Option<i64>) -> RankedTensorType {
        let leading = self.indices.split_last().map_or(&[][..], |(_, leading)| leading);
        let part = (0..).zip(self.whole.shape(ir));
        let part =
            part.filter_map(|(dim, &size)| if self.dims.binary_search(&dim).is_ok() { chosen } else { Some(size) });
        self.whole.with_shape(ir, &leading.iter().copied().chain(part).collect::<List<_>>())
    }

    /// How `actual` fails to be the type of the parts, if it does.
    fn mismatch(&self, ir: &Ir, actual: RankedTensorType) -> Option<String> {
        let (full, reduced) = (self.parts_type(ir, Some(1)), self.parts_type(ir, None));
        (actual != full && actual != reduced).then(|| {
            let (full, reduced, actual) = (full.quoted(ir), reduced.quoted(ir), actual.quoted(ir));
            format!("type mismatch: expected {full} or its rank-reduced variant {reduced} (got: {actual})")
        })
    }
}

impl Verify for GatherOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let places = Places {
            whole: self.source_type(ir),
            indices: self.indices_type(ir).shape(ir),
            dims: self.gather_dims(ir),
        };
        places
            .mismatch(ir, self.result_type(ir))
            .map_or(Ok(()), |how| Err(self.error(ir, format_args!("result {how}"))))
    }
}

impl Verify for ScatterOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let places =
            Places { whole: self.dest_type(ir), indices: self.indices_type(ir).shape(ir), dims: self.scatter_dims(ir) };
        places
            .mismatch(ir, self.source_type(ir))
            .map_or(Ok(()), |how| Err(self.error(ir, format_args!("source {how}"))))
    }
}

impl Fold for GatherOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        splat_constant(f, self.result(f).ty(f), splat_element(f, self.source(f))?)
    }
}
