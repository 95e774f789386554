//! Simplifies maps with what the bounds and steps of loops say about their induction variables.

use opsmith::AffineExprKind::{Binary, Constant, Dim, Symbol};
use opsmith::AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
use opsmith::{AffineExpr, AffineMap, Ir};

use super::{AppliedMap, Compose, ForOp};

/// Which of several results counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extreme {
    Least,
    Greatest,
}

impl Extreme {
    pub fn of(self, values: impl IntoIterator<Item = i64>) -> Option<i64> {
        if self == Self::Least { values.into_iter().min() } else { values.into_iter().max() }
    }

    /// The keyword before a group of bounds.
    pub fn keyword(self) -> &'static str {
        if self == Self::Least { "min" } else { "max" }
    }
}

/// The least and the greatest value of an expression, where they are known.
#[derive(Clone, Copy, Default)]
struct Range {
    low: Option<i64>,
    high: Option<i64>,
}

impl Range {
    fn map(self, change: impl Fn(i64) -> Option<i64>) -> Self {
        Self { low: self.low.and_then(&change), high: self.high.and_then(&change) }
    }

    fn only_value(self) -> Option<i64> {
        self.low.filter(|_| self.low == self.high)
    }

    fn is_from_zero_below(self, limit: i64) -> bool {
        self.low.is_some_and(|low| low >= 0) && self.high.is_some_and(|high| high < limit)
    }
}

/// Simplifies an [`AppliedMap`] whose operands are induction variables.
pub(super) trait Narrow {
    /// The same results without the divisions and remainders that the ranges of induction variables decide.
    fn narrowed(&self, ir: &Ir) -> Self;

    /// The same, without the results that cannot be the `extreme` one.
    fn without_redundant_results(&self, ir: &Ir, extreme: Extreme) -> Self;
}

/// A map, as seen with the ranges of its operands.
struct Ranged<'a>(&'a AppliedMap);

impl Narrow for AppliedMap {
    fn narrowed(&self, ir: &Ir) -> Self {
        let map = Ranged(self).narrowed_results(ir);
        if map == self.map() || map.is_oversized(ir) {
            self.clone()
        } else {
            self.with_map(map).with_canonical_operands(ir)
        }
    }

    fn without_redundant_results(&self, ir: &Ir, extreme: Extreme) -> Self {
        let mut kept: Vec<(AffineExpr, Range)> = Vec::new();
        let covers = |a: Range, b: Range| {
            let (lesser, greater) = if extreme == Extreme::Least { (a, b) } else { (b, a) };
            lesser.high.zip(greater.low).is_some_and(|(high, low)| high <= low)
        };
        for &result in Ranged(self).narrowed_results(ir).results(ir) {
            let range = Ranged(self).range(ir, result);
            let result = range.only_value().map_or(result, |value| AffineExpr::constant(ir, value));
            if !kept.iter().any(|&(other, other_range)| other == result || covers(other_range, range)) {
                kept.retain(|&(_, other_range)| !covers(range, other_range));
                kept.push((result, range));
            }
        }
        let results: Vec<_> = kept.into_iter().map(|(result, _)| result).collect();
        let map = AffineMap::new(ir, self.map().num_dims(ir), self.map().num_symbols(ir), &results);
        self.with_map(map).with_canonical_operands(ir)
    }
}

impl Ranged<'_> {
    fn narrowed_results(&self, ir: &Ir) -> AffineMap {
        self.0.map().map_results(ir, |result| self.narrow(ir, result))
    }

    fn narrow(&self, ir: &Ir, expr: AffineExpr) -> AffineExpr {
        let Binary(operator, lhs, rhs) = expr.kind(ir) else { return expr };
        let expr = AffineExpr::binary(ir, operator, self.narrow(ir, lhs), self.narrow(ir, rhs));
        let Binary(operator @ (FloorDiv | CeilDiv | Mod), lhs, rhs) = expr.kind(ir) else { return expr };
        let Some(divisor @ 1..) = rhs.as_constant(ir) else { return expr };
        let range = self.range(ir, lhs);
        match operator {
            Mod if range.is_from_zero_below(divisor) => return lhs,
            Mod if self.known_divisor(ir, lhs).is_multiple_of(divisor as u64) => return AffineExpr::constant(ir, 0),
            Mod => {}
            _ => {
                if let Some(value) = range.map(|end| operator.apply(end, divisor)).only_value() {
                    return AffineExpr::constant(ir, value);
                }
            }
        }
        match (operator, self.as_multiple_and_remainder(ir, lhs)) {
            (FloorDiv, Some((multiple, factor, _))) if divisor % factor == 0 => multiple.floor_div(ir, divisor),
            (Mod, Some((_, factor, remainder))) if factor % divisor == 0 => remainder.modulo(ir, divisor),
            _ => expr,
        }
    }

    /// Splits a sum into a multiple of some factor, that factor, and a remainder that is below it.
    fn as_multiple_and_remainder(&self, ir: &Ir, sum: AffineExpr) -> Option<(AffineExpr, i64, AffineExpr)> {
        let (lhs, rhs) = sum.operands(ir, Add)?;
        [(lhs, rhs), (rhs, lhs)].into_iter().find_map(|(multiple, remainder)| {
            let factor = i64::try_from(self.known_divisor(ir, multiple)).ok().filter(|&factor| factor > 0)?;
            self.range(ir, remainder).is_from_zero_below(factor).then_some((multiple, factor, remainder))
        })
    }

    fn loop_of(&self, ir: &Ir, variable: AffineExpr) -> Option<ForOp> {
        ForOp::of_induction_var(ir, self.0.operand_of(ir, variable)?)
    }

    fn known_divisor(&self, ir: &Ir, expr: AffineExpr) -> u64 {
        let Some(op) = self.loop_of(ir, expr) else { return expr.largest_known_divisor(ir) };
        let starts = op.lower_bound_map(ir).results(ir).iter().map(|start| start.largest_known_divisor(ir));
        starts.fold(op.step(ir).unsigned_abs(), gcd).max(1)
    }

    fn range(&self, ir: &Ir, expr: AffineExpr) -> Range {
        let (operator, lhs, rhs) = match expr.kind(ir) {
            Constant(value) => return Range { low: Some(value), high: Some(value) },
            Dim(_) | Symbol(_) => return self.loop_of(ir, expr).map_or_else(Range::default, |op| loop_range(ir, op)),
            Binary(operator, lhs, rhs) => (operator, self.range(ir, lhs), rhs),
        };
        match (operator, rhs.as_constant(ir)) {
            (Add, _) => {
                let (rhs, sum) = (self.range(ir, rhs), |a: Option<i64>, b: Option<i64>| a?.checked_add(b?));
                Range { low: sum(lhs.low, rhs.low), high: sum(lhs.high, rhs.high) }
            }
            (Mul, Some(factor @ ..=0)) => Range { low: lhs.high, high: lhs.low }.map(|end| end.checked_mul(factor)),
            (Mul | FloorDiv | CeilDiv, Some(by @ 1..)) => lhs.map(|end| operator.apply(end, by)),
            (Mod, Some(modulus @ 1..)) if lhs.map(|end| FloorDiv.apply(end, modulus)).only_value().is_some() => {
                lhs.map(|end| Mod.apply(end, modulus))
            }
            (Mod, Some(modulus @ 1..)) => Range { low: Some(0), high: Some(modulus - 1) },
            _ => Range::default(),
        }
    }
}

fn loop_range(ir: &Ir, op: ForOp) -> Range {
    let (low, end, step) =
        (op.lower_bound_map(ir).as_constant(ir), op.upper_bound_map(ir).as_constant(ir), op.step(ir));
    let last = |low: i64| low.checked_add_unsigned(op.trip_count(ir)?.checked_sub(1)? * step as u64);
    Range { low, high: low.and_then(last).or_else(|| end?.checked_sub(1)) }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
