//! When an affine op is known neither to divide by zero nor to count for ever.

use opsmith::{AffineExpr, AffineExprKind, AffineOperator, FoldResult, Ir, Speculatability};

use super::{AppliedMap, ApplyOp, DelinearizeIndexOp, ForOp, IfOp, MaxOp, MinOp, ParallelOp};
use crate::shapes::speculatable_if;

speculatable_if! {
    ApplyOp: |ir, op| divides_safely(ir, &op.applied_map(ir));
    MinOp: |ir, op| divides_safely(ir, &op.applied_map(ir));
    MaxOp: |ir, op| divides_safely(ir, &op.applied_map(ir));
    DelinearizeIndexOp: |ir, op| {
        let times = |product: i64, radix: &FoldResult| product.checked_mul(radix.constant_int(ir).filter(|&it| it > 0)?);
        op.basis(ir).iter().try_fold(1, times).is_some()
    };

    IfOp: |ir, op| with_body(divides_safely(ir, &op.constraints(ir)));
    // A greater step may overflow past the bound, and the loop then never ends.
    ForOp: |ir, op| {
        with_body(op.step(ir) == 1 && divides_safely(ir, &op.lower_bound(ir)) && divides_safely(ir, &op.upper_bound(ir)))
    };
    ParallelOp: |ir, op| {
        let ([lower, upper], step) = (op.bounds(ir), op.steps(ir).into_iter().max().unwrap_or(1));
        let has_room = |end: &AffineExpr| end.as_constant(ir).is_some_and(|end| end.checked_add(step).is_some());
        let ends = step == 1 || upper.map().results(ir).iter().all(has_room);
        with_body(ends && divides_safely(ir, &lower) && divides_safely(ir, &upper))
    };
}

fn with_body(is_safe: bool) -> Speculatability {
    if is_safe { Speculatability::RecursivelySpeculatable } else { Speculatability::NotSpeculatable }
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
