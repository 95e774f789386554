//! The arithmetic that affine maps and mixed radixes stand for.

use opsmith::interfaces::DynLoopLikeOpInterface;
use opsmith::{
    AffineExpr, AffineExprKind, AffineOperator, AppliedMap, Builder, FoldResult, Ir, Op, Rewriter, Value, Values,
};

use crate::affine::{DelinearizeIndexOp, LinearizeIndexOp};
use crate::arith::{
    AddIOp, CeilDivSIOp, CmpIOp, CmpIPredicate, ConstantOp, DivSIOp, FloorDivSIOp, IntegerOverflowFlags, MaxSIOp,
    MinSIOp, MulIOp, RemSIOp, SelectOp, SubIOp,
};

const NSW: IntegerOverflowFlags = IntegerOverflowFlags::NSW;

/// The value of each result of the map.
pub(super) fn expand(b: &mut Builder<'_>, map: &AppliedMap) -> Option<Values> {
    map.map().results(b).to_vec().into_iter().map(|result| expand_expr(b, map, result)).collect()
}

pub(super) fn least(b: &mut Builder<'_>, map: &AppliedMap) -> Option<Value> {
    expand(b, map)?.into_iter().reduce(|x, y| MinSIOp::build(b, x, y).result(b))
}

pub(super) fn greatest(b: &mut Builder<'_>, map: &AppliedMap) -> Option<Value> {
    expand(b, map)?.into_iter().reduce(|x, y| MaxSIOp::build(b, x, y).result(b))
}

pub(super) fn expand_expr(b: &mut Builder<'_>, map: &AppliedMap, expr: AffineExpr) -> Option<Value> {
    let (operator, lhs, rhs) = match expr.kind(b) {
        AffineExprKind::Binary(operator, lhs, rhs) => (operator, lhs, rhs),
        AffineExprKind::Constant(value) => return Some(ConstantOp::index(b, value)),
        AffineExprKind::Dim(_) | AffineExprKind::Symbol(_) => return map.operand_of(b, expr),
    };
    // The usual expansions need a positive divisor. One that is not constant is promised to be so.
    let is_negative = rhs.as_constant(b).is_some_and(|divisor| divisor < 0);
    let (lhs, rhs) = (expand_expr(b, map, lhs)?, expand_expr(b, map, rhs)?);
    Some(match operator {
        AffineOperator::Add => AddIOp::build(b, lhs, rhs).result(b),
        AffineOperator::Mul => product(b, lhs, rhs, NSW),
        AffineOperator::Mod => {
            let remainder = RemSIOp::build(b, lhs, rhs).result(b);
            let zero = ConstantOp::index(b, 0);
            not_negative(b, remainder, rhs, zero, IntegerOverflowFlags::NONE)
        }
        AffineOperator::FloorDiv if is_negative => FloorDivSIOp::build(b, lhs, rhs).result(b),
        AffineOperator::CeilDiv if is_negative => CeilDivSIOp::build(b, lhs, rhs).result(b),
        AffineOperator::FloorDiv => floor_div(b, lhs, rhs),
        AffineOperator::CeilDiv => ceil_div(b, lhs, rhs),
    })
}

/// A remainder, plus the modulus if it is below zero.
fn not_negative(
    b: &mut Builder<'_>,
    remainder: Value,
    modulus: Value,
    zero: Value,
    flags: IntegerOverflowFlags,
) -> Value {
    let is_negative = CmpIOp::build(b, CmpIPredicate::Slt, remainder, zero);
    let raised = AddIOp::builder(b, remainder, modulus).overflow_flags(flags).build();
    SelectOp::build(b, is_negative, raised, remainder).result(b)
}

/// For a negative `n`, this is `-1 - (-1 - n) / divisor`.
fn floor_div(b: &mut Builder<'_>, n: Value, divisor: Value) -> Value {
    let [zero, minus_one] = [0, -1].map(|value| ConstantOp::index(b, value));
    let is_negative = CmpIOp::build(b, CmpIPredicate::Slt, n, zero);
    let mirrored = |b: &mut Builder<'_>, value: Value| {
        let mirror = SubIOp::build(b, minus_one, value);
        SelectOp::build(b, is_negative, mirror, value).result(b)
    };
    let dividend = mirrored(b, n);
    let quotient = DivSIOp::build(b, dividend, divisor).result(b);
    mirrored(b, quotient)
}

/// The quotient is rounded toward zero, and so is one too low if the remainder is positive. Negating `n` instead would
/// overflow for the least index.
fn ceil_div(b: &mut Builder<'_>, n: Value, divisor: Value) -> Value {
    let [zero, one] = [0, 1].map(|value| ConstantOp::index(b, value));
    let (quotient, remainder) = (DivSIOp::build(b, n, divisor), RemSIOp::build(b, n, divisor));
    let is_low = CmpIOp::build(b, CmpIPredicate::Sgt, remainder, zero);
    let raised = AddIOp::build(b, quotient, one);
    SelectOp::build(b, is_low, raised, quotient).result(b)
}

/// What one of each digit but the last is worth, which is the product of the radixes after it.
fn strides(b: &mut Builder<'_>, basis: &[FoldResult], digits: usize, flags: IntegerOverflowFlags) -> Vec<Value> {
    let (mut strides, mut known, mut unknown) = (Vec::new(), 1_i64, None);
    for &radix in basis.iter().rev().take(digits.saturating_sub(1)) {
        match radix {
            FoldResult::Value(value) => unknown = Some(unknown.map_or(value, |it| product(b, it, value, flags))),
            FoldResult::Attr(_) => known = known.wrapping_mul(radix.constant_int(b).unwrap_or(1)),
        }
        strides.push(unknown.filter(|_| known == 1).unwrap_or_else(|| {
            let constant = ConstantOp::index(b, known);
            unknown.map_or(constant, |unknown| product(b, unknown, constant, flags))
        }));
    }
    strides.reverse();
    strides
}

fn product(b: &mut Builder<'_>, x: Value, y: Value, flags: IntegerOverflowFlags) -> Value {
    MulIOp::builder(b, x, y).overflow_flags(flags).build().result(b)
}

pub(super) fn lower_delinearize(op: DelinearizeIndexOp, _: Values, b: &mut Rewriter<'_>) -> Values {
    let (index, basis, count) = (op.linear_index(b), op.basis(b), op.results(b).len());
    let strides = strides(b, &basis, count, NSW | IntegerOverflowFlags::NUW);
    let Some(&first) = strides.first() else { return std::iter::repeat_n(index, count).collect() };
    let zero = ConstantOp::index(b, 0);
    let mut digits = Values::from([FloorDivSIOp::build(b, index, first).result(b)]);
    for (position, &stride) in strides.iter().enumerate() {
        let remainder = RemSIOp::build(b, index, stride).result(b);
        let rest = not_negative(b, remainder, stride, zero, NSW);
        digits.push(strides.get(position + 1).map_or(rest, |&next| DivSIOp::build(b, rest, next).result(b)));
    }
    digits
}

pub(super) fn lower_linearize(op: LinearizeIndexOp, _: Values, b: &mut Rewriter<'_>) -> Value {
    let (digits, basis) = (op.multi_index(b), op.basis(b));
    let flags = if op.disjoint(b) { NSW | IntegerOverflowFlags::NUW } else { NSW };
    let strides = strides(b, &basis, digits.len(), flags);
    let mut terms = Vec::new();
    for (position, digit) in digits.into_iter().enumerate() {
        let term = strides.get(position).map_or(digit, |&stride| product(b, digit, stride, NSW));
        terms.push((term, loops_without(b, *op, digit)));
    }
    // The terms that change least often are added first, so that their sum can leave the loops.
    terms.sort_by_key(|&(_, loops)| std::cmp::Reverse(loops));
    let add = |x, y| AddIOp::builder(b, x, y).overflow_flags(NSW).build().result(b);
    let sum = terms.into_iter().map(|(term, _)| term).reduce(add);
    sum.unwrap_or_else(|| ConstantOp::index(b, 0))
}

/// How many of the loops around `op` do not define `value`.
fn loops_without(ir: &Ir, op: Op, value: Value) -> usize {
    let definer = value.parent_block(ir).and_then(|block| block.parent_op(ir));
    op.ancestors(ir)
        .take_while(|&outer| Some(outer) != definer)
        .filter(|it| it.is::<DynLoopLikeOpInterface>(ir))
        .count()
}
