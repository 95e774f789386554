//! Simplifies an expression by flattening it to a linear combination and writing that out again.

use opsmith_ods::order;

use super::AffineExprKind::{Binary, Constant, Dim, Symbol};
use super::AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::expr::gcd;
use super::{AffineExpr, AffineOperator};
use crate::context::Context;
use crate::support::limits::MAX_AFFINE_DEPTH;
use std::collections::BTreeMap;

impl AffineExpr {
    /// Collects like terms and cancels common factors, as MLIR's `simplifyAffineExpr` does.
    ///
    /// An expression that divides by a constant below 1, or whose coefficients would overflow, is not flattened. Nor is
    /// one that would become [oversized](Self::is_oversized), as each `mod` doubles what it holds.
    pub fn simplify(self, cx: &Context) -> AffineExpr {
        let expr = if self.is_pure_affine(cx) { self } else { cancel_symbols(cx, self) };
        let mut flattener = Flattener { cx, locals: Vec::new() };
        let Some(sum) = flattener.flatten(expr) else { return expr };
        let plain = flattener.rebuild(&sum);
        let simple = if expr.is_pure_affine(cx) || plain == expr { plain } else { flattener.rebuild_semi_affine(&sum) };
        if simple.is_oversized(cx) { self } else { simple }
    }
}

/// A variable of a linear combination, in the order in which terms are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Dim(usize),
    Symbol(usize),
    /// A quotient or a product of variables, by its index in [`Flattener::locals`].
    Local(usize),
    One,
}

/// A coefficient for each term. None is zero.
type Sum = BTreeMap<Term, i64>;

struct Flattener<'a> {
    cx: &'a Context,
    locals: Vec<AffineExpr>,
}

impl Flattener<'_> {
    fn flatten(&mut self, expr: AffineExpr) -> Option<Sum> {
        match expr.kind(self.cx) {
            Constant(0) => Some(Sum::new()),
            Constant(value) => Some(single(Term::One, value)),
            Dim(position) => Some(single(Term::Dim(position), 1)),
            Symbol(position) => Some(single(Term::Symbol(position), 1)),
            Binary(operator, lhs, rhs) => {
                let (left, right) = (self.flatten(lhs)?, self.flatten(rhs)?);
                let sum = self.combine(operator, left, right, rhs.as_constant(self.cx))?;
                let is_oversized = self.locals.last().is_some_and(|local| local.is_oversized(self.cx));
                (!is_oversized && sum.len() <= MAX_AFFINE_DEPTH).then_some(sum)
            }
        }
    }

    fn combine(&mut self, operator: AffineOperator, mut left: Sum, right: Sum, constant: Option<i64>) -> Option<Sum> {
        match (operator, constant) {
            (Add, _) => {
                right.into_iter().try_for_each(|(term, coefficient)| add_term(&mut left, term, coefficient))?;
                Some(left)
            }
            (_, None) => {
                let local = AffineExpr::binary(self.cx, operator, self.rebuild(&left), self.rebuild(&right));
                Some(single(self.local(local), 1))
            }
            (Mul, Some(0)) => Some(Sum::new()),
            (Mul, Some(factor)) => {
                left.values_mut().try_for_each(|c| c.checked_mul(factor).map(|product| *c = product))?;
                Some(left)
            }
            (_, Some(..=0)) => None,
            (Mod, Some(modulus)) if left.values().all(|coefficient| coefficient % modulus == 0) => Some(Sum::new()),
            (Mod, Some(modulus)) => {
                for (quotient, _) in self.divide(FloorDiv, left.clone(), modulus) {
                    add_term(&mut left, quotient, -modulus)?;
                }
                Some(left)
            }
            (FloorDiv | CeilDiv, Some(divisor)) => Some(self.divide(operator, left, divisor)),
        }
    }

    fn divide(&mut self, operator: AffineOperator, mut dividend: Sum, divisor: i64) -> Sum {
        let common = dividend.values().fold(divisor.unsigned_abs(), |common, c| gcd(common, c.unsigned_abs())) as i64;
        dividend.values_mut().for_each(|coefficient| *coefficient /= common);
        if common == divisor {
            return dividend;
        }
        let divisor = AffineExpr::constant(self.cx, divisor / common);
        single(self.local(AffineExpr::binary(self.cx, operator, self.rebuild(&dividend), divisor)), 1)
    }

    fn local(&mut self, expr: AffineExpr) -> Term {
        Term::Local(self.locals.iter().position(|&local| local == expr).unwrap_or_else(|| {
            self.locals.push(expr);
            self.locals.len() - 1
        }))
    }

    fn rebuild<'s>(&self, terms: impl IntoIterator<Item = (&'s Term, &'s i64)>) -> AffineExpr {
        let cx = self.cx;
        terms.into_iter().fold(AffineExpr::constant(cx, 0), |sum, (&term, &coefficient)| {
            let variable = match term {
                Term::Dim(position) => AffineExpr::dim(cx, position),
                Term::Symbol(position) => AffineExpr::symbol(cx, position),
                Term::Local(index) => self.locals[index],
                Term::One => AffineExpr::constant(cx, 1),
            };
            sum.add(cx, variable.mul(cx, coefficient))
        })
    }

    /// Writes the terms grouped by the position of their leading variable, which is MLIR's order once symbols
    /// multiply or divide.
    fn rebuild_semi_affine(&self, sum: &Sum) -> AffineExpr {
        let cx = self.cx;
        let rank = |term: Term| match term {
            Term::Dim(position) => (position, 0, 0),
            Term::Symbol(position) => (position, 3, 0),
            Term::Local(index) => match self.locals[index].kind(cx) {
                Binary(_, lhs, rhs) => match (lhs.kind(cx), rhs.kind(cx)) {
                    (Dim(position), Constant(_)) => (position, 1, usize::MAX - index),
                    (Dim(position), Dim(other) | Symbol(other)) => (position, 2, other),
                    (Symbol(position), Constant(_) | Dim(_) | Symbol(_)) => (position, 4, index),
                    _ => (usize::MAX, 0, index),
                },
                _ => (usize::MAX, 0, index),
            },
            Term::One => (usize::MAX, 1, 0),
        };
        let mut terms: Vec<_> = sum.iter().collect();
        order::sort_by_key(&mut terms, |&(&term, _)| rank(term));
        self.rebuild(terms)
    }
}

fn single(term: Term, coefficient: i64) -> Sum {
    let mut sum = Sum::new();
    sum.insert(term, coefficient);
    sum
}

fn add_term(sum: &mut Sum, term: Term, coefficient: i64) -> Option<()> {
    match sum.get(&term).unwrap_or(&0).checked_add(coefficient)? {
        0 => sum.remove(&term),
        total => sum.insert(term, total),
    };
    Some(())
}

/// Carries out the divisions by a symbol that leave no remainder, such as `(d0 * s0) floordiv s0`.
fn cancel_symbols(cx: &Context, expr: AffineExpr) -> AffineExpr {
    let Binary(operator, lhs, rhs) = expr.kind(cx) else { return expr };
    let (lhs, rhs) = (cancel_symbols(cx, lhs), cancel_symbols(cx, rhs));
    let cancelled = match (operator, rhs.kind(cx)) {
        (Mod, _) if is_rounded_down(cx, lhs, rhs) => Some(AffineExpr::constant(cx, 0)),
        (Mod, Symbol(_)) => exact_quotient(cx, lhs, rhs).map(|_| AffineExpr::constant(cx, 0)),
        (FloorDiv | CeilDiv, Symbol(_)) => rounded_quotient(cx, operator, lhs, rhs),
        _ => None,
    };
    cancelled.unwrap_or_else(|| AffineExpr::binary(cx, operator, lhs, rhs))
}

/// Whether `expr` is `e - e mod modulus` for some `e`.
fn is_rounded_down(cx: &Context, expr: AffineExpr, modulus: AffineExpr) -> bool {
    let is_negated_remainder = |term: AffineExpr, of: AffineExpr| match term.with_constant(cx, Mul) {
        Some((remainder, -1)) => remainder.operands(cx, Mod) == Some((of, modulus)),
        _ => false,
    };
    expr.operands(cx, Add).is_some_and(|(a, b)| is_negated_remainder(a, b) || is_negated_remainder(b, a))
}

/// Divisions that round the same way commute, so the symbol may cancel below them.
fn rounded_quotient(
    cx: &Context,
    operator: AffineOperator,
    expr: AffineExpr,
    symbol: AffineExpr,
) -> Option<AffineExpr> {
    match expr.operands(cx, operator) {
        Some((lhs, rhs)) => Some(AffineExpr::binary(cx, operator, rounded_quotient(cx, operator, lhs, symbol)?, rhs)),
        None => exact_quotient(cx, expr, symbol),
    }
}

fn exact_quotient(cx: &Context, expr: AffineExpr, symbol: AffineExpr) -> Option<AffineExpr> {
    let divided = |expr| exact_quotient(cx, expr, symbol);
    match expr.kind(cx) {
        Constant(0) => Some(expr),
        Symbol(_) if expr == symbol => Some(AffineExpr::constant(cx, 1)),
        Binary(operator @ (Add | Mod), lhs, rhs) => {
            Some(AffineExpr::binary(cx, operator, divided(lhs)?, divided(rhs)?))
        }
        Binary(Mul, lhs, rhs) => divided(lhs).map(|lhs| lhs.mul(cx, rhs)).or_else(|| Some(lhs.mul(cx, divided(rhs)?))),
        _ => None,
    }
}
