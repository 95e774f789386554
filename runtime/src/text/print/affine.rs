//! Affine expressions, maps and integer sets.

use super::Printer;
use crate::context::AffineExprKind::{Binary, Constant, Dim, Symbol};
use crate::context::AffineOperator::{Add, Mul};
use crate::context::{AffineExpr, AffineMap, IntegerSet};

/// Writes a dimension or a symbol.
type Variable<'v, 'a> = &'v mut dyn FnMut(&mut Printer<'a>, AffineExpr);

impl<'a> Printer<'a> {
    /// Writes `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self, map: AffineMap) -> &mut Self {
        let results = map.results(self.cx).iter().copied();
        self.affine_inputs(map).text(" -> (").list(results, Self::affine_expr).text(")")
    }

    /// Writes `(d0)[s0] : (d0 - s0 >= 0)`.
    pub fn integer_set(&mut self, set: IntegerSet) -> &mut Self {
        let cx = self.cx;
        self.affine_inputs(set.as_map(cx)).text(" : (");
        self.list(set.constraints(cx).iter().zip(set.equalities(cx)), |p, (&expr, &is_equality)| {
            p.affine_expr(expr).text(if is_equality { " == 0" } else { " >= 0" })
        });
        self.text(")")
    }

    /// Writes an expression over `d0`, `d1`, … and `s0`, `s1`, …
    pub fn affine_expr(&mut self, expr: AffineExpr) -> &mut Self {
        self.affine_expr_with(expr, |p, variable| match variable.kind(p.cx) {
            Dim(position) => _ = p.text("d").count(position),
            Symbol(position) => _ = p.text("s").count(position),
            Constant(_) | Binary(..) => {}
        })
    }

    /// Writes an expression, calling `variable` to write each dimension and symbol.
    pub fn affine_expr_with(&mut self, expr: AffineExpr, mut variable: impl FnMut(&mut Self, AffineExpr)) -> &mut Self {
        self.affine_term(expr, &mut variable)
    }

    fn affine_inputs(&mut self, map: AffineMap) -> &mut Self {
        let (num_dims, num_symbols) = (map.num_dims(self.cx), map.num_symbols(self.cx));
        self.text("(").list(0..num_dims, |p, position| p.text("d").count(position)).text(")");
        if num_symbols > 0 {
            self.text("[").list(0..num_symbols, |p, position| p.text("s").count(position)).text("]");
        }
        self
    }

    /// Writes an expression with no parentheses around it.
    fn affine_term(&mut self, expr: AffineExpr, variable: Variable<'_, 'a>) -> &mut Self {
        match expr.kind(self.cx) {
            // Its magnitude is too large for a literal.
            Constant(i64::MIN) => self.text("(-").integer(i64::MAX).text(" - 1)"),
            Constant(value) => self.integer(value),
            Dim(_) | Symbol(_) => {
                variable(self, expr);
                self
            }
            Binary(Add, lhs, rhs) => self.affine_term(lhs, variable).affine_addend(rhs, variable),
            Binary(Mul, lhs, rhs) if rhs.as_constant(self.cx) == Some(-1) => {
                self.text("-").affine_factor(lhs, variable)
            }
            Binary(operator, lhs, rhs) => {
                self.affine_factor(lhs, variable).text(" ").text(operator.spelling()).text(" ");
                self.affine_factor(rhs, variable)
            }
        }
    }

    /// Writes an expression, in parentheses if it has an operator.
    fn affine_factor(&mut self, expr: AffineExpr, variable: Variable<'_, 'a>) -> &mut Self {
        match expr.kind(self.cx) {
            Binary(..) => self.text("(").affine_term(expr, variable).text(")"),
            _ => self.affine_term(expr, variable),
        }
    }

    /// Writes ` + addend`, or a subtraction if that saves a minus.
    fn affine_addend(&mut self, addend: AffineExpr, variable: Variable<'_, 'a>) -> &mut Self {
        let cx = self.cx;
        let is_negatable = |value: i64| value < 0 && value != i64::MIN;
        match (addend.with_constant(cx, Mul), addend.as_constant(cx)) {
            (Some((term, -1)), _) if term.operands(cx, Add).is_some() => self.text(" - ").affine_factor(term, variable),
            (Some((term, -1)), _) => self.text(" - ").affine_term(term, variable),
            (Some((term, factor)), _) if is_negatable(factor) => {
                self.text(" - ").affine_factor(term, variable).text(" * ").integer(-factor)
            }
            (_, Some(value)) if is_negatable(value) => self.text(" - ").integer(-value),
            _ => self.text(" + ").affine_term(addend, variable),
        }
    }
}
