//! `affine.linearize_index` and `affine.delinearize_index`: builders, verifiers and folders.

use opsmith::{
    Attr, Builder, DYNAMIC, Fold, FoldResult, Folded, Folder, IntoValue, IntoValues, Ir, List, Op, OpParser, OpPrinter,
    ParseResult, Type, Value, Values, Verify, VerifyResult,
};

use super::{DelinearizeIndexOp, LinearizeIndexOp};

/// The static and the dynamic part of a basis. A value that is a constant stays a value unless it is positive, since
/// only a running program may have a basis that is not.
fn split_basis(ir: &Ir, basis: &[FoldResult]) -> (Vec<i64>, Values) {
    let size = |element: &FoldResult| element.constant_int(ir).filter(|&size| size > 0 || element.as_value().is_none());
    let sizes = basis.iter().map(|element| size(element).unwrap_or(DYNAMIC)).collect();
    (sizes, basis.iter().filter(|element| size(element).is_none()).filter_map(|element| element.as_value()).collect())
}

/// The basis elements of all digits but the first, if they are positive constants.
pub(super) fn constant_radixes(ir: &Ir, basis: &[FoldResult], digits: usize) -> Option<Vec<i64>> {
    let inner = &basis[basis.len().checked_sub(digits.checked_sub(1)?)?..];
    inner.iter().map(|element| element.constant_int(ir).filter(|&size| size > 0)).collect()
}

fn verify_dynamic_basis(ir: &Ir, op: Op, sizes: &[i64], values: &[Value]) -> VerifyResult {
    if sizes.iter().filter(|&&size| size == DYNAMIC).count() != values.len() {
        let message = "mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis \
                       entry) -- this can only happen due to an incorrect fold/rewrite";
        return Err(op.error(ir, message));
    }
    Ok(())
}

impl DelinearizeIndexOp {
    /// Builds an op with a result for each element of `basis`, and a first one more unless it `has_outer_bound`.
    pub fn build(
        b: &mut Builder<'_>,
        linear_index: impl IntoValue,
        basis: &[FoldResult],
        has_outer_bound: bool,
    ) -> Self {
        let (sizes, values) = split_basis(b, basis);
        let types = std::iter::repeat_n(Type::INDEX, basis.len() + usize::from(!has_outer_bound));
        Self::default_build(b, types, linear_index, values, &sizes)
    }

    /// The basis, with its constants and its values in order.
    pub fn basis(self, ir: &Ir) -> List<FoldResult> {
        FoldResult::mixed(ir, self.static_basis(ir), &self.dynamic_basis(ir))
    }
}

impl Verify for DelinearizeIndexOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let sizes = self.static_basis(ir);
        if !matches!(self.results(ir).len().checked_sub(sizes.len()), Some(0 | 1)) {
            return Err(self.error(ir, "should return an index for each basis element and up to one extra index"));
        }
        verify_dynamic_basis(ir, *self, sizes, &self.dynamic_basis(ir))?;
        if sizes.iter().any(|&size| size <= 0 && size != DYNAMIC) {
            return Err(self.error(ir, "no basis element may be statically non-positive"));
        }
        Ok(())
    }
}

impl Fold for DelinearizeIndexOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let (basis, digits) = (self.basis(f), self.results(f).len());
        let (sizes, values) = split_basis(f, &basis);
        if sizes != self.static_basis(f) {
            self.set_static_basis(f, &sizes);
            self.set_dynamic_basis(f, values);
            return Some(Folded::InPlace);
        }
        if digits == 1 {
            return Some(self.linear_index(f).into());
        }
        let mut results = vec![self.linear_index(f).constant_int(f)?];
        for radix in constant_radixes(f, &basis, digits)?.into_iter().rev() {
            let rest = results.pop()?;
            results.extend([rest.rem_euclid(radix), rest.div_euclid(radix)]);
        }
        Some(results.into_iter().rev().map(|digit| FoldResult::index(f, digit)).collect())
    }
}

impl LinearizeIndexOp {
    /// Builds an op with an element of `basis` for each index, or for each but the first.
    pub fn build(b: &mut Builder<'_>, multi_index: impl IntoValues, basis: &[FoldResult], is_disjoint: bool) -> Self {
        let (sizes, values) = split_basis(b, basis);
        let disjoint = if is_disjoint { Attr::UNIT } else { Attr::FALSE };
        Self::default_builder(b, multi_index, values, &sizes).disjoint(disjoint).build()
    }

    /// The basis, with its constants and its values in order.
    pub fn basis(self, ir: &Ir) -> List<FoldResult> {
        FoldResult::mixed(ir, self.static_basis(ir), &self.dynamic_basis(ir))
    }

    /// Whether every index is promised to be within its basis element.
    pub fn is_disjoint(self, ir: &Ir) -> bool {
        self.disjoint(ir) != Attr::FALSE
    }
}

impl Verify for LinearizeIndexOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let sizes = self.static_basis(ir);
        if !matches!(self.multi_index(ir).len().checked_sub(sizes.len()), Some(0 | 1)) {
            return Err(self.error(ir, "should be passed a basis element for each index except possibly the first"));
        }
        verify_dynamic_basis(ir, *self, sizes, &self.dynamic_basis(ir))
    }
}

impl Fold for LinearizeIndexOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let (basis, digits) = (self.basis(f), self.multi_index(f));
        let (sizes, values) = split_basis(f, &basis);
        if sizes != self.static_basis(f) {
            self.set_static_basis(f, &sizes);
            self.set_dynamic_basis(f, values);
            return Some(Folded::InPlace);
        }
        let (first, rest) = match digits[..] {
            [] => return Some(FoldResult::index(f, 0).into()),
            [only] => return Some(only.into()),
            [first, ref rest @ ..] => (first.constant_int(f)?, rest),
        };
        let mut digits = constant_radixes(f, &basis, digits.len())?.into_iter().zip(rest);
        let index = digits
            .try_fold(first, |sum, (radix, digit)| sum.checked_mul(radix)?.checked_add(digit.constant_int(f)?))?;
        Some(FoldResult::index(f, index).into())
    }
}

/// MLIR stores the flag as `unit` or `false`, and always shows it in the generic form.
pub(super) fn parse_disjoint(p: &mut OpParser<'_>) -> ParseResult<Option<Attr>> {
    Ok(p.eat("disjoint").then_some(Attr::UNIT))
}

pub(super) fn print_disjoint(p: &mut OpPrinter<'_>, _: Op, flag: Attr) {
    if flag != Attr::FALSE {
        p.text(" disjoint");
    }
}
