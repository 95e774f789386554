//! `memref.transpose`.

use opsmith::{
    AffineExpr, AffineMap, AffineMapAttr, Builder, Context, CustomSyntax, DYNAMIC, Diagnostic, Fold, Folded, Folder,
    IntoValue, Ir, List, MemRefType, OpParser, OpPrinter, OpState, ParseResult, StridedLayoutAttr, Verify,
    VerifyResult,
};

use super::TransposeOp;
use super::layout::{ranked_type, strided};

fn transposed_type(cx: &Context, source: MemRefType, permutation: AffineMap) -> Result<MemRefType, String> {
    if !permutation.is_permutation(cx) {
        return Err("expected a permutation map".into());
    }
    if permutation.num_dims(cx) != source.rank(cx) {
        return Err("expected a permutation map of same rank as the input".into());
    }
    let (strides, offset) = source.strides_and_offset(cx).ok_or("expected a strided memref")?;
    let dims = || permutation.results(cx).iter().filter_map(|result| result.as_dim(cx));
    let permuted = |list: &[i64]| dims().map(|dim| list[dim]).collect::<List<i64>>();
    strided(cx, source.into(), &permuted(source.shape(cx)), &permuted(&strides), offset)
}

/// The map from indices to a position in the buffer, with a symbol for each dynamic number in the order given; `None`
/// if it would be too large for an affine map.
fn address_map(
    cx: &Context,
    offset: i64,
    mut strides: impl ExactSizeIterator<Item = (usize, i64)>,
) -> Option<AffineMap> {
    let (rank, mut symbols) = (strides.len(), 0);
    let mut term = |number: i64| {
        symbols += usize::from(number == DYNAMIC);
        if number == DYNAMIC { AffineExpr::symbol(cx, symbols - 1) } else { AffineExpr::constant(cx, number) }
    };
    let start = term(offset);
    let address = strides.try_fold(start, |sum, (dim, stride)| {
        Some(sum.add(cx, AffineExpr::dim(cx, dim).mul(cx, term(stride)))).filter(|sum| !sum.is_oversized(cx))
    })?;
    Some(AffineMap::new(cx, rank, symbols, &[address]).simplify(cx))
}

/// The same type with its layout as a simplified map, or with none if that says the same.
fn canonical(cx: &Context, ty: MemRefType) -> MemRefType {
    let map = ty.layout(cx).and_then(|layout| match layout.cast::<StridedLayoutAttr>(cx) {
        Some(layout) => address_map(cx, layout.offset(cx), layout.strides(cx).iter().copied().enumerate()),
        None => Some(layout.cast::<AffineMapAttr>(cx)?.value(cx).simplify(cx)),
    });
    // As in MLIR, `strided<[1]>` stays, and so differs from no layout.
    let Some(map) = map.filter(|map| !map.is_identity(cx)) else { return ty };
    let plain = ty.with_layout(cx, None);
    let row_major = plain.strides_and_offset(cx);
    let row_major = row_major.and_then(|(strides, _)| address_map(cx, 0, strides.iter().copied().enumerate().rev()));
    if row_major.is_some_and(|row_major| row_major.results(cx) == map.results(cx)) {
        return plain;
    }
    if ty.rank(cx) == 0 { ty } else { ty.with_layout(cx, Some(AffineMapAttr::new(cx, map).into())) }
}

fn check(cx: &Context, source: MemRefType, permutation: AffineMap, result: MemRefType) -> Result<(), String> {
    let transposed = transposed_type(cx, source, permutation)?;
    if result == transposed || canonical(cx, result) == canonical(cx, transposed) {
        return Ok(());
    }
    let (found, wanted) = (result.quoted(cx), canonical(cx, transposed).quoted(cx));
    Err(format!("result type {found} is not equivalent to the canonical transposed input type {wanted}"))
}

impl TransposeOp {
    /// Builds the view of `source` whose dimensions are the results of `permutation`.
    ///
    /// # Errors
    /// If `source` is not a strided memref, or the map does not permute its dimensions.
    pub fn of(b: &mut Builder<'_>, source: impl IntoValue, permutation: AffineMap) -> Result<Self, Diagnostic> {
        let source = source.into_value(b);
        let ty = ranked_type(b, source).and_then(|ty| transposed_type(b, ty, permutation));
        let ty = ty.map_err(|message| Diagnostic::error(b, b.location(), message))?;
        Ok(Self::build(b, *ty, source, permutation))
    }
}

impl Verify for TransposeOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        check(ir, self.in_type(ir), self.permutation(ir), self.result_type(ir))
            .map_err(|message| self.error(ir, message))
    }
}

impl CustomSyntax for TransposeOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let (cx, source, permutation) = (p.cx(), p.operand()?, p.affine_map()?);
        p.attr_dict_into(state)?;
        p.expect(":")?;
        let ty = p.ty_as::<MemRefType>()?;
        p.add_operands(state, &[source], ty)?;
        p.expect("to")?;
        state.add_results([p.ty_as::<MemRefType>()?.into()]);
        state.set_attr(cx, "permutation", AffineMapAttr::new(cx, permutation));
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        p.text(" ").operand(self.r#in(ir)).text(" ").affine_map(self.permutation(ir));
        p.op_attrs(self, &["permutation"]).text(" : ").type_of(self.r#in(ir)).text(" to ").type_of(self.result(ir));
    }
}

impl Fold for TransposeOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let (source, permutation, ty) = (self.r#in(f), self.permutation(f), self.result_type(f));
        if permutation.is_identity(f) && self.in_type(f) == ty {
            return Some(source.into());
        }
        let inner = source.mergeable_into::<Self>(f, self).filter(|&inner| inner != self)?;
        let (source, both) = (inner.r#in(f), permutation.compose(f, inner.permutation(f)));
        check(f, inner.in_type(f), both, ty).ok()?;
        self.set_in(f, source);
        self.set_permutation(f, both);
        Some(Folded::InPlace)
    }
}
