//! `affine.linearize_index` and `affine.delinearize_index`: builders and folders.

use opsmith::{Builder, Fold, FoldResult, Folded, Folder, IntoValue, IntoValues, Ir, List, Type};

use super::{DelinearizeIndexOp, LinearizeIndexOp};

/// `basis` with a number for each value that is a positive constant. Only a running program may have another.
fn with_numbers(ir: &Ir, basis: &[FoldResult]) -> List<FoldResult> {
    let number = |element: FoldResult| Some(FoldResult::index(ir, element.constant_int(ir).filter(|&size| size > 0)?));
    basis.iter().map(|&element| number(element).unwrap_or(element)).collect()
}

/// The basis elements of all digits but the first, if they are positive constants.
pub(super) fn constant_radixes(ir: &Ir, basis: &[FoldResult], digits: usize) -> Option<Vec<i64>> {
    let inner = &basis[basis.len().checked_sub(digits.checked_sub(1)?)?..];
    inner.iter().map(|element| element.constant_int(ir).filter(|&size| size > 0)).collect()
}

impl DelinearizeIndexOp {
    /// Builds an op with a result for each element of `basis`, and a first one more unless it `has_outer_bound`.
    pub fn build(
        b: &mut Builder<'_>,
        linear_index: impl IntoValue,
        basis: &[FoldResult],
        has_outer_bound: bool,
    ) -> Self {
        let types = std::iter::repeat_n(Type::INDEX, basis.len() + usize::from(!has_outer_bound));
        let basis = with_numbers(b, basis);
        Self::default_build(b, types, linear_index, &basis)
    }
}

impl Fold for DelinearizeIndexOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let (basis, digits) = (self.basis(f), self.results(f).len());
        if let Some(simpler) = Some(with_numbers(f, &basis)).filter(|simpler| *simpler != basis) {
            self.set_basis(f, &simpler);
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
        let basis = with_numbers(b, basis);
        Self::default_builder(b, multi_index, &basis).disjoint(is_disjoint).build()
    }
}

impl Fold for LinearizeIndexOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let (basis, digits) = (self.basis(f), self.multi_index(f));
        if let Some(simpler) = Some(with_numbers(f, &basis)).filter(|simpler| *simpler != basis) {
            self.set_basis(f, &simpler);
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
