//! Affine expressions and the questions that can be asked of them.

use self::AffineExprKind::{Binary, Constant, Dim, Symbol};
use crate::context::Context;
use crate::support::limits::{MAX_AFFINE_DEPTH, MAX_AFFINE_NESTING, MAX_AFFINE_SIZE};
use std::num::NonZeroU32;

/// An interned expression over dimensions and symbols, such as `d0 * 4 + s0`.
///
/// Expressions are simplified as they are built, so `d0 + 0` is `d0`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AffineExpr(pub(in crate::context) NonZeroU32);

/// The top of an [`AffineExpr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineExprKind {
    /// An integer.
    Constant(i64),
    /// The dimension at a position: `d0`, `d1`, …
    Dim(usize),
    /// The symbol at a position: `s0`, `s1`, …
    Symbol(usize),
    /// An operator with its left and right operand. A difference is a sum with a product by -1.
    Binary(AffineOperator, AffineExpr, AffineExpr),
}

/// The operator of a binary [`AffineExpr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOperator {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `mod`, which is never negative.
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

impl AffineOperator {
    /// How the operator is written.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Mul => "*",
            Self::Mod => "mod",
            Self::FloorDiv => "floordiv",
            Self::CeilDiv => "ceildiv",
        }
    }

    /// The operator's result, or `None` on overflow, division by zero, or a modulus below 1.
    pub fn apply(self, lhs: i64, rhs: i64) -> Option<i64> {
        match self {
            Self::Add => lhs.checked_add(rhs),
            Self::Mul => lhs.checked_mul(rhs),
            Self::Mod => (rhs >= 1).then(|| lhs.rem_euclid(rhs)),
            Self::FloorDiv => Some(lhs.checked_div(rhs)? - i64::from(lhs % rhs != 0 && (lhs < 0) != (rhs < 0))),
            Self::CeilDiv => Some(lhs.checked_div(rhs)? + i64::from(lhs % rhs != 0 && (lhs < 0) == (rhs < 0))),
        }
    }
}

/// An expression with the facts that would otherwise take a walk to find.
#[derive(Clone, Copy)]
pub(in crate::context) struct ExprData {
    kind: AffineExprKind,
    divisor: u64,
    /// The height of the tree that its text reads back as, in which sums lean to the left.
    depth: u32,
    /// How many terms it has as a sum.
    terms: u32,
    /// How deep parentheses and minus signs nest in its text, at most.
    nesting: u32,
    size: u32,
    has_dims: bool,
    is_pure: bool,
}

impl ExprData {
    fn new(cx: &Context, kind: AffineExprKind) -> ExprData {
        let has_dims = matches!(kind, Dim(_));
        let leaf = ExprData { kind, divisor: 1, depth: 1, terms: 1, nesting: 0, size: 1, has_dims, is_pure: true };
        let (operator, lhs, rhs) = match kind {
            Constant(value) => return ExprData { divisor: value.unsigned_abs(), ..leaf },
            Dim(_) | Symbol(_) => return leaf,
            Binary(operator, lhs, rhs) => (operator, lhs.data(cx), rhs.data(cx)),
        };
        let by_constant = matches!(rhs.kind, Constant(_));
        let divisor = match operator {
            AffineOperator::Add | AffineOperator::Mod => gcd(lhs.divisor, rhs.divisor),
            AffineOperator::Mul => lhs.divisor.checked_mul(rhs.divisor).unwrap_or(lhs.divisor.max(rhs.divisor)),
            _ if by_constant && lhs.divisor.checked_rem(rhs.divisor) == Some(0) => lhs.divisor / rhs.divisor,
            _ => 1,
        };
        let as_factor = |data: &ExprData| data.nesting.saturating_add(matches!(data.kind, Binary(..)).into());
        let (steps, terms, nesting) = match operator {
            AffineOperator::Add => (rhs.terms, lhs.terms.saturating_add(rhs.terms), lhs.nesting.max(rhs.nesting)),
            _ => (1, 1, as_factor(lhs).max(as_factor(rhs)).saturating_add((rhs.kind == Constant(-1)).into())),
        };
        ExprData {
            kind,
            divisor,
            depth: lhs.depth.saturating_add(steps).max(rhs.depth.saturating_add(1)),
            terms,
            nesting,
            size: lhs.size.saturating_add(rhs.size).saturating_add(1),
            has_dims: lhs.has_dims || rhs.has_dims,
            is_pure: lhs.is_pure && rhs.is_pure && (operator == AffineOperator::Add || by_constant),
        }
    }
}

pub(super) fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl AffineExpr {
    /// An integer.
    pub fn constant(cx: &Context, value: i64) -> AffineExpr {
        AffineExpr::intern(cx, Constant(value))
    }

    /// The dimension at `position`.
    pub fn dim(cx: &Context, position: usize) -> AffineExpr {
        AffineExpr::intern(cx, Dim(position))
    }

    /// The symbol at `position`.
    pub fn symbol(cx: &Context, position: usize) -> AffineExpr {
        AffineExpr::intern(cx, Symbol(position))
    }

    pub(super) fn intern(cx: &Context, kind: AffineExprKind) -> AffineExpr {
        AffineExpr(cx.affine.exprs.intern(kind, |data, kind| data.kind == *kind, |kind| ExprData::new(cx, kind)))
    }

    fn data(self, cx: &Context) -> &ExprData {
        cx.affine.exprs.get(self.0)
    }

    /// What the expression is at its top.
    pub fn kind(self, cx: &Context) -> AffineExprKind {
        self.data(cx).kind
    }

    /// The value, if this is a constant.
    pub fn as_constant(self, cx: &Context) -> Option<i64> {
        if let Constant(value) = self.kind(cx) { Some(value) } else { None }
    }

    /// The position, if this is a lone dimension.
    pub fn as_dim(self, cx: &Context) -> Option<usize> {
        if let Dim(position) = self.kind(cx) { Some(position) } else { None }
    }

    /// The position, if this is a lone symbol.
    pub fn as_symbol(self, cx: &Context) -> Option<usize> {
        if let Symbol(position) = self.kind(cx) { Some(position) } else { None }
    }

    /// Both operands, if `operator` is at the top.
    pub fn operands(self, cx: &Context, operator: AffineOperator) -> Option<(AffineExpr, AffineExpr)> {
        match self.kind(cx) {
            Binary(found, lhs, rhs) if found == operator => Some((lhs, rhs)),
            _ => None,
        }
    }

    /// Both operands, if `operator` is at the top and has a constant on its right.
    pub fn with_constant(self, cx: &Context, operator: AffineOperator) -> Option<(AffineExpr, i64)> {
        let (lhs, rhs) = self.operands(cx, operator)?;
        Some((lhs, rhs.as_constant(cx)?))
    }

    /// Whether no dimension occurs.
    pub fn is_symbolic_or_constant(self, cx: &Context) -> bool {
        !self.data(cx).has_dims
    }

    /// Whether it multiplies and divides by constants only.
    pub fn is_pure_affine(self, cx: &Context) -> bool {
        self.data(cx).is_pure
    }

    /// The largest number known to divide every value of the expression. It is 0 for the constant 0.
    pub fn largest_known_divisor(self, cx: &Context) -> u64 {
        self.data(cx).divisor
    }

    /// Whether every value of the expression is known to be a multiple of `factor`.
    pub fn is_multiple_of(self, cx: &Context, factor: i64) -> bool {
        self.largest_known_divisor(cx).is_multiple_of(factor.unsigned_abs())
    }

    /// The number of nodes when written out.
    pub(super) fn size(self, cx: &Context) -> usize {
        self.data(cx).size as usize
    }

    /// Whether it is deeper or larger than the parser accepts.
    ///
    /// Walks over an expression are recursive, so code that composes repeatedly must stop when this holds.
    pub fn is_oversized(self, cx: &Context) -> bool {
        let data = self.data(cx);
        data.depth as usize > MAX_AFFINE_DEPTH
            || data.nesting as usize > MAX_AFFINE_NESTING
            || data.size as usize > MAX_AFFINE_SIZE
    }

    /// Whether the dimension at `position` occurs.
    pub fn is_function_of_dim(self, cx: &Context, position: usize) -> bool {
        match self.kind(cx) {
            Binary(_, lhs, rhs) => lhs.is_function_of_dim(cx, position) || rhs.is_function_of_dim(cx, position),
            kind => kind == Dim(position),
        }
    }

    /// Visits every subexpression, operands before their operator.
    pub fn walk(self, cx: &Context, visit: &mut impl FnMut(AffineExpr)) {
        if let Binary(_, lhs, rhs) = self.kind(cx) {
            lhs.walk(cx, visit);
            rhs.walk(cx, visit);
        }
        visit(self);
    }

    /// The value for the given inputs, or `None` if one is missing or [`AffineOperator::apply`] has no result.
    pub fn evaluate(self, cx: &Context, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        match self.kind(cx) {
            Constant(value) => Some(value),
            Dim(position) => dims.get(position).copied(),
            Symbol(position) => symbols.get(position).copied(),
            Binary(operator, lhs, rhs) => {
                operator.apply(lhs.evaluate(cx, dims, symbols)?, rhs.evaluate(cx, dims, symbols)?)
            }
        }
    }

    /// Replaces each outermost subexpression for which `replacement` returns one.
    pub fn replace(self, cx: &Context, replacement: &mut impl FnMut(AffineExpr) -> Option<AffineExpr>) -> AffineExpr {
        if let Some(replaced) = replacement(self) {
            return replaced;
        }
        let Binary(operator, lhs, rhs) = self.kind(cx) else { return self };
        let operands = (lhs.replace(cx, replacement), rhs.replace(cx, replacement));
        if operands == (lhs, rhs) { self } else { AffineExpr::binary(cx, operator, operands.0, operands.1) }
    }

    /// Replaces each dimension and symbol by the expression at its position. Those past a list's end stay.
    pub fn replace_dims_and_symbols(self, cx: &Context, dims: &[AffineExpr], symbols: &[AffineExpr]) -> AffineExpr {
        self.replace(cx, &mut |expr| match expr.kind(cx) {
            Dim(position) => dims.get(position).copied(),
            Symbol(position) => symbols.get(position).copied(),
            _ => None,
        })
    }

    /// Adds `shift` to the position of every dimension from `first` on.
    pub fn shift_dims(self, cx: &Context, shift: usize, first: usize) -> AffineExpr {
        self.replace(cx, &mut |expr| expr.as_dim(cx).filter(|&at| at >= first).map(|at| Self::dim(cx, at + shift)))
    }

    /// Adds `shift` to the position of every symbol from `first` on.
    pub fn shift_symbols(self, cx: &Context, shift: usize, first: usize) -> AffineExpr {
        self.replace(cx, &mut |expr| {
            expr.as_symbol(cx).filter(|&at| at >= first).map(|at| Self::symbol(cx, at + shift))
        })
    }
}
