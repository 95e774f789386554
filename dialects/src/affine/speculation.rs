//! When an affine op is known neither to divide by zero nor to count for ever.

use opsmith::{AffineExpr, AffineExprKind, AffineOperator, FoldResult, Ir, Op};

use super::{AppliedMap, ApplyOp, DelinearizeIndexOp, ForOp, IfOp, MaxOp, MinOp, ParallelOp};

/// For an `affine.apply`, an `affine.min` or an `affine.max`.
pub(super) fn map_divides_safely(op: Op, ir: &Ir) -> bool {
    let applied = ir.cast::<ApplyOp>(op).map(|op| op.applied_map(ir));
    let applied = applied.or_else(|| ir.cast::<MinOp>(op).map(|op| op.applied_map(ir)));
    divides_safely(ir, &applied.unwrap_or_else(|| MaxOp(op).applied_map(ir)))
}

pub(super) fn set_divides_safely(op: Op, ir: &Ir) -> bool {
    divides_safely(ir, &IfOp(op).constraints(ir))
}

pub(super) fn bounds_divide_safely(op: Op, ir: &Ir) -> bool {
    divides_safely(ir, &ForOp(op).lower_bound(ir)) && divides_safely(ir, &ForOp(op).upper_bound(ir))
}

pub(super) fn basis_is_positive(op: Op, ir: &Ir) -> bool {
    let times = |product: i64, radix: &FoldResult| product.checked_mul(radix.constant_int(ir).filter(|&it| it > 0)?);
    DelinearizeIndexOp(op).basis(ir).iter().try_fold(1, times).is_some()
}

pub(super) fn nest_ends(op: Op, ir: &Ir) -> bool {
    let ([lower, upper], step) = (ParallelOp(op).bounds(ir), ParallelOp(op).steps(ir).into_iter().max().unwrap_or(1));
    let has_room = |end: &AffineExpr| end.as_constant(ir).is_some_and(|end| end.checked_add(step).is_some());
    let ends = step == 1 || upper.map().results(ir).iter().all(has_room);
    ends && divides_safely(ir, &lower) && divides_safely(ir, &upper)
}

/// Whether every divisor and modulus is a positive constant.
fn divides_safely(ir: &Ir, applied: &AppliedMap) -> bool {
    let constant = |expr: AffineExpr| expr.as_constant(ir).or_else(|| applied.operand_of(ir, expr)?.constant_int(ir));
    let mut is_safe = true;
    for result in applied.map().results(ir) {
        result.walk(ir, &mut |part| match part.kind(ir) {
            AffineExprKind::Binary(AffineOperator::Add | AffineOperator::Mul, ..) => {}
            AffineExprKind::Binary(_, _, divisor) => is_safe &= constant(divisor).is_some_and(|divisor| divisor > 0),
            _ => {}
        });
    }
    is_safe
}
