//! Builds sums, products and quotients in the normal form that MLIR gives them.
//!
//! Every rule holds over the unbounded integers. One whose constants would overflow does not apply.

use super::AffineExprKind::{Binary, Constant, Dim, Symbol};
use super::{AffineExpr, AffineOperator};
use crate::context::Context;

impl AffineExpr {
    /// `lhs operator rhs`, simplified.
    pub fn binary(cx: &Context, operator: AffineOperator, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr {
        let folded = match (lhs.as_constant(cx), rhs.as_constant(cx)) {
            (Some(lhs), Some(rhs)) => operator.apply(lhs, rhs).map(|value| AffineExpr::constant(cx, value)),
            (_, divisor) => match operator {
                AffineOperator::Add => fold_sum(cx, lhs, rhs),
                AffineOperator::Mul => fold_product(cx, lhs, rhs),
                AffineOperator::Mod => divisor.and_then(|divisor| fold_remainder(cx, lhs, divisor)),
                _ => divisor.and_then(|divisor| fold_quotient(cx, operator, lhs, divisor)),
            },
        };
        folded.unwrap_or_else(|| {
            let commutes = matches!(operator, AffineOperator::Add | AffineOperator::Mul);
            let (lhs, rhs) = if commutes && comes_after(cx, lhs, rhs) { (rhs, lhs) } else { (lhs, rhs) };
            AffineExpr::intern(cx, Binary(operator, lhs, rhs))
        })
    }

    /// `self + rhs`, where `rhs` is an expression or an `i64`.
    pub fn add(self, cx: &Context, rhs: impl IntoAffineExpr) -> AffineExpr {
        AffineExpr::binary(cx, AffineOperator::Add, self, rhs.into_affine_expr(cx))
    }

    /// `self - rhs`.
    pub fn sub(self, cx: &Context, rhs: impl IntoAffineExpr) -> AffineExpr {
        self.add(cx, rhs.into_affine_expr(cx).neg(cx))
    }

    /// `-self`.
    pub fn neg(self, cx: &Context) -> AffineExpr {
        self.mul(cx, -1)
    }

    /// `self * rhs`.
    pub fn mul(self, cx: &Context, rhs: impl IntoAffineExpr) -> AffineExpr {
        AffineExpr::binary(cx, AffineOperator::Mul, self, rhs.into_affine_expr(cx))
    }

    /// `self floordiv rhs`.
    pub fn floor_div(self, cx: &Context, rhs: impl IntoAffineExpr) -> AffineExpr {
        AffineExpr::binary(cx, AffineOperator::FloorDiv, self, rhs.into_affine_expr(cx))
    }

    /// `self ceildiv rhs`.
    pub fn ceil_div(self, cx: &Context, rhs: impl IntoAffineExpr) -> AffineExpr {
        AffineExpr::binary(cx, AffineOperator::CeilDiv, self, rhs.into_affine_expr(cx))
    }

    /// `self mod rhs`.
    pub fn modulo(self, cx: &Context, rhs: impl IntoAffineExpr) -> AffineExpr {
        AffineExpr::binary(cx, AffineOperator::Mod, self, rhs.into_affine_expr(cx))
    }
}

/// What may stand on the right of an affine operator: an [`AffineExpr`] or an `i64`.
pub trait IntoAffineExpr: sealed::Sealed {
    /// The value as an expression.
    fn into_affine_expr(self, cx: &Context) -> AffineExpr;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for i64 {}
    impl Sealed for super::AffineExpr {}
}

impl IntoAffineExpr for AffineExpr {
    fn into_affine_expr(self, _: &Context) -> AffineExpr {
        self
    }
}

impl IntoAffineExpr for i64 {
    fn into_affine_expr(self, cx: &Context) -> AffineExpr {
        AffineExpr::constant(cx, self)
    }
}

/// Two lone variables are ordered by position, dimensions first.
fn comes_after(cx: &Context, lhs: AffineExpr, rhs: AffineExpr) -> bool {
    match (lhs.kind(cx), rhs.kind(cx)) {
        (Dim(lhs), Dim(rhs)) | (Symbol(lhs), Symbol(rhs)) => lhs > rhs,
        (Symbol(_), Dim(_)) => true,
        _ => false,
    }
}

fn fold_sum(cx: &Context, lhs: AffineExpr, rhs: AffineExpr) -> Option<AffineExpr> {
    let addend = rhs.as_constant(cx);
    if let Some(constant) = lhs.as_constant(cx) {
        return match addend {
            Some(addend) => Some(AffineExpr::constant(cx, constant.checked_add(addend)?)),
            None => Some(rhs.add(cx, lhs)),
        };
    }
    if lhs.is_symbolic_or_constant(cx) && !rhs.is_symbolic_or_constant(cx) {
        return Some(rhs.add(cx, lhs));
    }
    let offset = lhs.with_constant(cx, AffineOperator::Add);
    match addend {
        Some(0) => return Some(lhs),
        Some(addend) => return offset.and_then(|(base, offset)| Some(base.add(cx, offset.checked_add(addend)?))),
        None => {}
    }
    let scaled = |expr: AffineExpr| expr.with_constant(cx, AffineOperator::Mul).unwrap_or((expr, 1));
    let ((left, left_factor), (right, right_factor)) = (scaled(lhs), scaled(rhs));
    if left == right
        && let Some(factor) = left_factor.checked_add(right_factor)
    {
        return Some(left.mul(cx, factor));
    }
    if let Some((base, offset)) = offset {
        return Some(base.add(cx, rhs).add(cx, offset));
    }
    fold_subtracted_quotient(cx, lhs, rhs)
}

/// Recognises `e - (e floordiv q) * q` as `e mod q`.
fn fold_subtracted_quotient(cx: &Context, lhs: AffineExpr, rhs: AffineExpr) -> Option<AffineExpr> {
    let (term, factor) = rhs.operands(cx, AffineOperator::Mul)?;
    let factor = factor.as_constant(cx);
    if let (Some((quotient, multiplier)), Some(-1)) = (term.operands(cx, AffineOperator::Mul), factor) {
        let is_remainder = quotient.operands(cx, AffineOperator::FloorDiv) == Some((lhs, multiplier));
        return (is_remainder && multiplier.as_constant(cx).is_none()).then(|| lhs.modulo(cx, multiplier));
    }
    let (dividend, divisor) = term.operands(cx, AffineOperator::FloorDiv)?;
    if let Constant(divisor) = divisor.kind(cx)
        && (divisor > 0 && dividend == lhs && factor == Some(-divisor))
    {
        return Some(lhs.modulo(cx, divisor));
    }
    let (rest, last) = lhs.operands(cx, AffineOperator::Add)?;
    Some(rest.add(cx, fold_sum(cx, last, rhs)?))
}

fn fold_product(cx: &Context, lhs: AffineExpr, rhs: AffineExpr) -> Option<AffineExpr> {
    if !rhs.is_symbolic_or_constant(cx) || lhs.as_constant(cx).is_some() {
        return lhs.is_symbolic_or_constant(cx).then(|| rhs.mul(cx, lhs));
    }
    match (lhs.with_constant(cx, AffineOperator::Mul), rhs.as_constant(cx)) {
        (_, Some(1)) => Some(lhs),
        (_, Some(0)) => Some(rhs),
        (Some((base, inner)), Some(outer)) => Some(base.mul(cx, inner.checked_mul(outer)?)),
        (Some((base, factor)), None) => Some(base.mul(cx, rhs).mul(cx, factor)),
        (None, _) => None,
    }
}

fn fold_quotient(cx: &Context, operator: AffineOperator, lhs: AffineExpr, divisor: i64) -> Option<AffineExpr> {
    match divisor {
        0 => return None,
        1 => return Some(lhs),
        _ => {}
    }
    if let Some((base, factor)) = lhs.with_constant(cx, AffineOperator::Mul) {
        return (factor.checked_rem(divisor)? == 0).then(|| base.mul(cx, factor / divisor));
    }
    let (left, right) = lhs.operands(cx, AffineOperator::Add)?;
    let splits = left.is_multiple_of(cx, divisor) || right.is_multiple_of(cx, divisor);
    (operator == AffineOperator::FloorDiv && splits)
        .then(|| left.floor_div(cx, divisor).add(cx, right.floor_div(cx, divisor)))
}

fn fold_remainder(cx: &Context, lhs: AffineExpr, modulus: i64) -> Option<AffineExpr> {
    if modulus < 1 {
        return None;
    }
    if lhs.is_multiple_of(cx, modulus) {
        return Some(AffineExpr::constant(cx, 0));
    }
    let rest = match lhs.kind(cx) {
        Binary(AffineOperator::Add, left, right) if left.is_multiple_of(cx, modulus) => right,
        Binary(AffineOperator::Add, left, right) if right.is_multiple_of(cx, modulus) => left,
        Binary(AffineOperator::Mod, left, inner) => {
            inner.as_constant(cx).filter(|inner| *inner >= 1 && inner % modulus == 0).map(|_| left)?
        }
        _ => return None,
    };
    Some(rest.modulo(cx, modulus))
}
