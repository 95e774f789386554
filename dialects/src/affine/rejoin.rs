//! Finds the sums in a map that put the digits of an `affine.delinearize_index` together again.

use opsmith::{AffineExpr, AffineMap, AffineOperator, Ir, Value};

use super::linear_index::constant_radixes;
use super::{AppliedMap, DelinearizeIndexOp};

/// The same results, with the index that was split in place of each such sum of one op's digits, if there is any.
pub(super) fn rejoined(ir: &Ir, applied: &AppliedMap) -> Option<AppliedMap> {
    let (map, operands) = (applied.map(), applied.operands());
    operands.iter().find_map(|operand| {
        let split = operand.defined_by::<DelinearizeIndexOp>(ir).filter(|_| operand.position(ir) == 0)?;
        let digits = weighted_digits(ir, split).filter(|_| operands.len() == map.num_inputs(ir))?;
        let whole = AffineExpr::symbol(ir, map.num_symbols(ir));
        let rejoin = |result: &AffineExpr| result.replace(ir, &mut |sum| rejoin(ir, applied, sum, &digits, whole));
        let results: Vec<_> = map.results(ir).iter().map(rejoin).collect();
        (results != map.results(ir)).then(|| {
            let map = AffineMap::new(ir, map.num_dims(ir), map.num_symbols(ir) + 1, &results);
            AppliedMap::new(map, operands.iter().copied().chain([split.linear_index(ir)]))
        })
    })
}

/// Each result of `split` with the factor that it has in the whole index, if those are constants.
fn weighted_digits(ir: &Ir, split: DelinearizeIndexOp) -> Option<Vec<(Value, i64)>> {
    let digits = split.results(ir);
    let mut weights = vec![1_i64];
    for radix in constant_radixes(ir, &split.basis(ir), digits.len())?.into_iter().rev() {
        weights.push(weights.last()?.checked_mul(radix)?);
    }
    Some(digits.iter().rev().copied().zip(weights).collect())
}

/// `sum` with `whole` in place of a term for each of `digits`, if it has them all.
fn rejoin(
    ir: &Ir,
    applied: &AppliedMap,
    sum: AffineExpr,
    digits: &[(Value, i64)],
    whole: AffineExpr,
) -> Option<AffineExpr> {
    sum.operands(ir, AffineOperator::Add)?;
    let (mut terms, mut pending) = (Vec::new(), vec![sum]);
    while let Some(part) = pending.pop() {
        match part.operands(ir, AffineOperator::Add) {
            Some((lhs, rhs)) => pending.extend([rhs, lhs]),
            None => terms.push(part),
        }
    }
    for &(digit, weight) in digits {
        let position = terms.iter().position(|&term| {
            let (input, factor) = term.with_constant(ir, AffineOperator::Mul).unwrap_or((term, 1));
            factor == weight && applied.operand_of(ir, input) == Some(digit)
        });
        terms.remove(position?);
    }
    Some(terms.into_iter().fold(whole, |sum, term| sum.add(ir, term))).filter(|sum| !sum.is_oversized(ir))
}
