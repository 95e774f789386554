//! Indices, and the composite arguments that give lists of them.

use super::{Eval, Fault, Interpreter};
use crate::context::{AffineExpr, AffineExprKind, AffineOperator, Context};
use crate::ir::{AppliedMap, FoldResult};
use crate::support::List;

impl Interpreter<'_> {
    /// The number that a value holds, or that a constant is.
    #[inline]
    pub fn index(&self, index: impl Into<FoldResult>) -> Eval<i64> {
        match index.into() {
            FoldResult::Value(value) => self.get(value).index(),
            constant => constant.constant_int(self.ir).ok_or_else(|| Fault::unsupported("a constant is no index")),
        }
    }

    /// The numbers of some values, or of a list of constants and values.
    #[inline]
    pub fn indices<T: Copy + Into<FoldResult>>(&self, indices: &[T]) -> Eval<List<i64>> {
        let mut numbers = List::new();
        for &index in indices {
            numbers.push(self.index(index)?);
        }
        Ok(numbers)
    }

    /// The results of a map. One that overflows is poison, and a division by zero is undefined behaviour.
    pub fn apply(&self, applied: &AppliedMap) -> Eval<List<i64>> {
        let (cx, inputs) = (self.ir(), self.indices(applied.operands())?);
        let (dims, symbols) = inputs.split_at(applied.map().num_dims(cx).min(inputs.len()));
        let mut results = List::new();
        for &result in applied.map().results(cx) {
            results.push(match result.kind(cx) {
                AffineExprKind::Dim(position) if position < dims.len() => dims[position],
                _ => narrow(evaluate(cx, result, dims, symbols)?)?,
            });
        }
        Ok(results)
    }
}

fn overflow() -> Fault {
    Fault::poison("an affine expression overflows")
}

fn narrow(value: i128) -> Eval<i64> {
    i64::try_from(value).map_err(|_| overflow())
}

/// Sums and products are exact, so that the order of terms, which simplifying changes, cannot matter.
fn evaluate(cx: &Context, expr: AffineExpr, dims: &[i64], symbols: &[i64]) -> Eval<i128> {
    let input =
        |found: Option<&i64>| found.map(|&it| it.into()).ok_or_else(|| Fault::unsupported("a map lacks inputs"));
    let (operator, lhs, rhs) = match expr.kind(cx) {
        AffineExprKind::Constant(value) => return Ok(value.into()),
        AffineExprKind::Dim(position) => return input(dims.get(position)),
        AffineExprKind::Symbol(position) => return input(symbols.get(position)),
        AffineExprKind::Binary(operator, lhs, rhs) => {
            (operator, evaluate(cx, lhs, dims, symbols)?, evaluate(cx, rhs, dims, symbols)?)
        }
    };
    match operator {
        AffineOperator::Add => lhs.checked_add(rhs).ok_or_else(overflow),
        AffineOperator::Mul => lhs.checked_mul(rhs).ok_or_else(overflow),
        _ => operator.apply(narrow(lhs)?, narrow(rhs)?).map(i128::from).ok_or_else(|| {
            Fault::undefined(format_args!("an affine expression computes {lhs} {} {rhs}", operator.spelling()))
        }),
    }
}
