//! Affine expressions, maps and integer sets.

use super::lexer::{TextPosition, TokenKind};
use super::literals::unsigned_value;
use super::{Delimiter, ParseResult, Parser};
use crate::context::{AffineExpr, AffineMap, AffineOperator, IntegerSet};
use crate::support::limits::{MAX_AFFINE_DEPTH, MAX_AFFINE_NESTING, MAX_AFFINE_SIZE};
use hashbrown::HashMap;
use smallvec::SmallVec;

/// Reads a dimension or symbol, if one comes next.
type Variable<'v, 'a> = &'v mut dyn FnMut(&mut Parser<'a>) -> ParseResult<Option<AffineExpr>>;

/// The dimensions and symbols that a map or set declares.
#[derive(Default)]
struct Inputs<'a> {
    names: HashMap<&'a str, AffineExpr>,
    num_dims: usize,
    num_symbols: usize,
}

impl<'a> Inputs<'a> {
    fn variable(&self, parser: &mut Parser<'a>) -> ParseResult<Option<AffineExpr>> {
        if parser.at_kind(TokenKind::Value) {
            return Err(parser.wrong_token("unexpected ssa identifier"));
        }
        Ok(self.names.get(parser.token.text).copied().inspect(|_| _ = parser.bump()))
    }
}

impl<'a> Parser<'a> {
    /// Reads `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self) -> ParseResult<AffineMap> {
        let position = self.position();
        let inputs = self.affine_inputs()?;
        if self.eat(":") {
            self.affine_constraints(&inputs)?;
            return Err(self.syntax_error_at(position, "expected AffineMap, but got IntegerSet"));
        }
        self.affine_results(&inputs)
    }

    /// Reads `(d0)[s0] : (d0 - s0 >= 0)`.
    pub fn integer_set(&mut self) -> ParseResult<IntegerSet> {
        let position = self.position();
        let inputs = self.affine_inputs()?;
        if !self.eat(":") {
            self.affine_results(&inputs)?;
            return Err(self.syntax_error_at(position, "expected IntegerSet, but got AffineMap"));
        }
        self.affine_constraints(&inputs)
    }

    /// Reads an affine expression. `variable` reads a dimension or symbol if one comes next, and otherwise nothing.
    pub fn affine_expr(
        &mut self,
        mut variable: impl FnMut(&mut Self) -> ParseResult<Option<AffineExpr>>,
    ) -> ParseResult<AffineExpr> {
        self.affine_sum(&mut variable)
    }

    fn affine_inputs(&mut self) -> ParseResult<Inputs<'a>> {
        let mut inputs = Inputs::default();
        self.list_in(Delimiter::Paren, " in dimensional identifier list", |parser| {
            inputs.num_dims += 1;
            parser.declare_input(&mut inputs.names, AffineExpr::dim(parser.cx, inputs.num_dims - 1))
        })?;
        self.list_in(Delimiter::OptionalSquare, " in symbol list", |parser| {
            inputs.num_symbols += 1;
            parser.declare_input(&mut inputs.names, AffineExpr::symbol(parser.cx, inputs.num_symbols - 1))
        })?;
        Ok(inputs)
    }

    fn declare_input(&mut self, names: &mut HashMap<&'a str, AffineExpr>, input: AffineExpr) -> ParseResult {
        let name = self.peek_keyword().ok_or_else(|| self.wrong_token("expected bare identifier"))?;
        if names.insert(name, input).is_some() {
            return Err(self.syntax_error(format_args!("redefinition of identifier '{name}'")));
        }
        self.bump();
        Ok(())
    }

    fn affine_results(&mut self, inputs: &Inputs<'a>) -> ParseResult<AffineMap> {
        self.expect_or("->", "expected '->' or ':'")?;
        let mut results = SmallVec::<[AffineExpr; 8]>::new();
        self.list_in(Delimiter::Paren, " in affine map range", |parser| {
            parser.affine_expr(|parser| inputs.variable(parser)).map(|result| results.push(result))
        })?;
        Ok(AffineMap::new(self.cx, inputs.num_dims, inputs.num_symbols, &results))
    }

    fn affine_constraints(&mut self, inputs: &Inputs<'a>) -> ParseResult<IntegerSet> {
        let (mut constraints, mut equalities) = (Vec::new(), Vec::new());
        self.list_in(Delimiter::Paren, " in integer set constraint list", |parser| {
            let lhs = parser.affine_expr(|parser| inputs.variable(parser))?;
            let position = parser.position();
            let Some(relation) = [">", "<", "="].into_iter().find(|first| parser.eat(first) && parser.eat("=")) else {
                let message = "expected '== affine-expr' or '>= affine-expr' at end of affine constraint";
                return Err(parser.syntax_error(message));
            };
            let rhs = parser.affine_expr(|parser| inputs.variable(parser))?;
            let (larger, smaller) = if relation == "<" { (rhs, lhs) } else { (lhs, rhs) };
            constraints.push(parser.combine(position, AffineOperator::Add, larger, smaller.neg(parser.cx))?);
            equalities.push(relation == "=");
            Ok(())
        })?;
        let constraints = AffineMap::new(self.cx, inputs.num_dims, inputs.num_symbols, &constraints);
        Ok(IntegerSet::new(self.cx, constraints, &equalities))
    }

    fn affine_sum(&mut self, variable: Variable<'_, 'a>) -> ParseResult<AffineExpr> {
        let mut sum = self.affine_product(variable, false)?;
        while self.at("+") || self.at("-") {
            let sign = self.bump();
            let term = self.affine_product(variable, true)?;
            let term = if sign.text == "-" { term.neg(self.cx) } else { term };
            sum = self.combine(sign.position, AffineOperator::Add, sum, term)?;
        }
        Ok(sum)
    }

    fn affine_product(&mut self, variable: Variable<'_, 'a>, follows_operator: bool) -> ParseResult<AffineExpr> {
        let mut product = self.affine_operand(variable, follows_operator)?;
        loop {
            let operator = match self.token.text {
                "*" => AffineOperator::Mul,
                "mod" => AffineOperator::Mod,
                "floordiv" => AffineOperator::FloorDiv,
                "ceildiv" => AffineOperator::CeilDiv,
                _ => return Ok(product),
            };
            let position = self.bump().position;
            let factor = self.affine_operand(variable, true)?;
            product = self.combine(position, operator, product, factor)?;
        }
    }

    fn affine_operand(&mut self, variable: Variable<'_, 'a>, follows_operator: bool) -> ParseResult<AffineExpr> {
        if self.eat("-") {
            let position = self.position();
            let operand = self.nested(|parser| parser.affine_operand(variable, follows_operator))?;
            return self.combine(position, AffineOperator::Mul, operand, AffineExpr::constant(self.cx, -1));
        }
        if self.eat("(") {
            if self.at(")") {
                return Err(self.syntax_error("no expression inside parentheses"));
            }
            let inner = self.nested(|parser| parser.affine_sum(variable))?;
            return self.expect(")").map(|()| inner);
        }
        self.affine_leaf(variable, follows_operator)
    }

    fn affine_leaf(&mut self, variable: Variable<'_, 'a>, follows_operator: bool) -> ParseResult<AffineExpr> {
        if self.at_kind(TokenKind::Integer) {
            let value = unsigned_value(self.token.text);
            let value = value.ok_or_else(|| self.syntax_error("constant too large for index"))?;
            self.bump();
            return Ok(AffineExpr::constant(self.cx, value));
        }
        variable(self)?.ok_or_else(|| match self.token.text {
            _ if self.at_kind(TokenKind::Keyword) => self.wrong_token("use of undeclared identifier"),
            _ if follows_operator => self.syntax_error("missing right operand of binary operator"),
            "+" | "*" => self.syntax_error("missing left operand of binary operator"),
            _ => self.syntax_error("expected affine expression"),
        })
    }

    fn combine(
        &self,
        position: TextPosition,
        operator: AffineOperator,
        lhs: AffineExpr,
        rhs: AffineExpr,
    ) -> ParseResult<AffineExpr> {
        let cx = self.cx;
        let must_be_symbolic = match operator {
            _ if rhs.is_symbolic_or_constant(cx) => None,
            AffineOperator::Add => None,
            AffineOperator::Mul if lhs.is_symbolic_or_constant(cx) => None,
            AffineOperator::Mul => Some("at least one of the multiply operands".to_owned()),
            _ => Some(format!("right operand of {}", operator.spelling())),
        };
        if let Some(operand) = must_be_symbolic {
            let message = format!("non-affine expression: {operand} has to be either a constant or symbolic");
            return Err(self.syntax_error_at(position, message));
        }
        let expr = AffineExpr::binary(cx, operator, lhs, rhs);
        if expr.is_oversized(cx) {
            let limits = format!(
                "at most {MAX_AFFINE_DEPTH} deep, or {MAX_AFFINE_NESTING} in products and quotients, and have at most \
                 {MAX_AFFINE_SIZE} parts"
            );
            return Err(self.syntax_error_at(position, format_args!("an affine expression may be {limits}")));
        }
        Ok(expr)
    }
}
