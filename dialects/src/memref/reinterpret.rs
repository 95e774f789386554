//! `memref.reinterpret_cast`.

use opsmith::interfaces::{OffsetSizeAndStrideOpInterface, Slice};
use opsmith::{
    BaseMemRefType, Builder, CanonicalPatterns, DYNAMIC, Diagnostic, Fold, FoldResult, Folded, Folder, IntoValue, Ir,
    List, MemRefType, Patterns, Rewriter, Value, Verify, VerifyResult,
};

use super::casts::{can_stand_for, replace_with_cast};
use super::layout::{is_fully_static, strided};
use super::{CastOp, ExtractStridedMetadataOp, ReinterpretCastOp, SubViewOp};
use crate::shapes::inline_constants;
use crate::shapes::slice::all_equal;

/// The type that knows all the numbers in `slice`.
fn described_type(ir: &Ir, source: Value, slice: &Slice) -> Result<MemRefType, String> {
    let like = source.ty(ir).cast::<BaseMemRefType>(ir).ok_or("expected a memref")?;
    let [offsets, sizes, strides] = slice.numbers(ir);
    let [offset] = *offsets else { return Err("expected one offset".into()) };
    strided(ir, like, &sizes, &strides, offset)
}

impl ReinterpretCastOp {
    /// Builds a view of the buffer of `source`, whose type knows all the numbers in `slice`.
    ///
    /// # Errors
    /// If `source` is no memref, or the slice does not have one offset and a stride for each size.
    pub fn of(b: &mut Builder<'_>, source: impl IntoValue, slice: &Slice) -> Result<Self, Diagnostic> {
        let source = source.into_value(b);
        let ty = described_type(b, source, slice).map_err(|message| Diagnostic::error(b, b.location(), message))?;
        Ok(Self::with_type(b, ty, source, slice))
    }

    pub(super) fn array_attr_max_ranks(self, ir: &Ir) -> [usize; 3] {
        let rank = self.result_type(ir).rank(ir);
        [1, rank, rank]
    }

    fn check(self, ir: &Ir) -> Result<(), String> {
        let result = self.result_type(ir);
        let Some((strides, offset)) = result.strides_and_offset(ir) else { return Ok(()) };
        for (name, typed, given) in [
            ("size", result.shape(ir), self.static_sizes(ir)),
            ("offset", &[offset], self.static_offsets(ir)),
            ("stride", &strides, self.static_strides(ir)),
        ] {
            let mut dims = typed.iter().zip(given).enumerate();
            if let Some((dim, (typed, &given))) = dims.find(|&(_, (&typed, &given))| typed != DYNAMIC && typed != given)
            {
                let given = if given == DYNAMIC { "dynamic".to_owned() } else { given.to_string() };
                let place = if name == "offset" { String::new() } else { format!(" in dim = {dim}") };
                return Err(format!("expected result type with {name} = {given} instead of {typed}{place}"));
            }
        }
        Ok(())
    }
}

impl Verify for ReinterpretCastOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        self.check(ir).map_err(|message| self.plain_error(ir, message))
    }
}

/// A memref of the same buffer from which the source of `op` was made.
fn earlier_view(ir: &Ir, op: ReinterpretCastOp) -> Option<Value> {
    let view = op.source(ir);
    let maker = view.defining_op(ir)?;
    let keeps_buffer = view.mergeable_into::<ReinterpretCastOp>(ir, op).is_some()
        || maker.is::<CastOp>(ir)
        || ir.cast::<SubViewOp>(maker).is_some_and(|subview| all_equal(ir, &subview.mixed_offsets(ir), 0));
    keeps_buffer.then(|| maker.operands(ir)[0]).filter(|&earlier| earlier != view)
}

impl Fold for ReinterpretCastOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let (source, ty) = (self.source(f), self.result_type(f));
        if let Some(earlier) = earlier_view(f, self) {
            self.set_source(f, earlier);
            return Some(Folded::InPlace);
        }
        (source.ty(f) == *ty && is_fully_static(f, ty)).then(|| source.into())
    }
}

impl CanonicalPatterns for ReinterpretCastOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(skip_metadata).add(inline_constant_operands);
    }
}

/// A view of the buffer that `extract_strided_metadata` found is a view of that op's source, or even the source itself.
fn skip_metadata(op: ReinterpretCastOp, r: &mut Rewriter<'_>) -> Option<()> {
    let metadata = op.source(r).defined_by::<ExtractStridedMetadataOp>(r)?;
    let (whole, numbers, slice) = (metadata.source(r), metadata.numbers(r), op.mixed_slice(r));
    let given: List<FoldResult> = slice.offsets.into_iter().chain(slice.sizes).chain(slice.strides).collect();
    let restores = |(given, &(result, number)): (&FoldResult, &(Value, i64))| {
        given.as_value() == Some(result) || number != DYNAMIC && given.constant_int(r) == Some(number)
    };
    (whole != op.source(r)).then_some(())?;
    if given.len() == numbers.len()
        && given.iter().zip(&numbers).all(restores)
        && can_stand_for(r, whole.ty(r), op.result_type(r))
    {
        return replace_with_cast(r, *op, whole);
    }
    op.set_source(r, whole);
    Some(())
}

fn inline_constant_operands(op: ReinterpretCastOp, r: &mut Rewriter<'_>) -> Option<()> {
    let mut slice = op.mixed_slice(r);
    let changed = inline_constants(r, &mut slice.offsets, 0)
        | inline_constants(r, &mut slice.sizes, 0)
        | inline_constants(r, &mut slice.strides, i64::MIN);
    let ty = changed.then(|| described_type(r, op.source(r), &slice))?.ok()?;
    can_stand_for(r, ty, op.result_type(r)).then_some(())?;
    let view = ReinterpretCastOp::with_type(r, ty, op.source(r), &slice);
    replace_with_cast(r, *op, view.result(r))
}
