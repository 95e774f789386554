//! Operands, and the arguments of regions.

use hashbrown::HashMap;

use super::OpParser;
use crate::context::{AffineExpr, AffineMap, DictionaryAttr, Type};
use crate::ir::{OpState, Values};
use crate::support::List;
use crate::text::parse::lexer::TokenKind;
use crate::text::parse::location::TrailingLocation;
use crate::text::{Delimiter, ParseResult, Parser, TextPosition};

/// `%name` or `%name#number`, before its type is known. [`OpParser::resolve`] gives its value.
#[derive(Clone, Copy, Debug)]
pub struct Operand<'a> {
    pub(super) name: &'a str,
    pub(super) number: u32,
    pub(super) position: TextPosition,
}

/// A list of [`Operand`]s.
pub type Operands<'a> = List<Operand<'a>>;

impl<'a> Operand<'a> {
    /// The name with its `%`, and without the number.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// Which member of a result group it is; 0 if the text does not say.
    pub fn number(self) -> u32 {
        self.number
    }

    /// Where it is written.
    pub fn position(self) -> TextPosition {
        self.position
    }
}

/// An argument that the custom form declares ahead of its region. [`OpParser::region`] defines it.
#[derive(Clone, Copy, Debug)]
pub struct Argument<'a> {
    /// Its type: `none` until the text or the op's parser gives one.
    pub ty: Type,
    /// The attributes written after the type.
    pub attrs: DictionaryAttr,
    pub(super) name: Option<Operand<'a>>,
    pub(super) location: Option<TrailingLocation>,
}

impl Argument<'_> {
    /// This argument with the type `ty`.
    #[must_use]
    pub fn with_type(self, ty: impl Into<Type>) -> Self {
        Self { ty: ty.into(), ..self }
    }
}

/// The operands that the affine expressions read so far refer to.
#[derive(Default)]
struct AffineInputs<'a> {
    dims: Operands<'a>,
    symbols: Operands<'a>,
    known: HashMap<(&'a str, u32), AffineExpr>,
}

impl<'a> AffineInputs<'a> {
    fn variable(&mut self, parser: &mut Parser<'a>) -> ParseResult<Option<AffineExpr>> {
        let is_symbol = parser.eat("symbol");
        if is_symbol {
            parser.expect_or("(", "expected '(' after symbol keyword")?;
        }
        if !parser.at_kind(TokenKind::Value) {
            return if is_symbol { Err(parser.wrong_token("expected ssa identifier")) } else { Ok(None) };
        }
        let operand = read_operand(parser)?;
        if is_symbol {
            parser.expect_or(")", "expected ')' after symbol's ssa id")?;
        }
        Ok(Some(*self.known.entry((operand.name, operand.number)).or_insert_with(|| {
            let list = if is_symbol { &mut self.symbols } else { &mut self.dims };
            list.push(operand);
            let make = if is_symbol { AffineExpr::symbol } else { AffineExpr::dim };
            make(parser.cx(), list.len() - 1)
        })))
    }
}

#[inline]
fn read_operand<'a>(parser: &mut Parser<'a>) -> ParseResult<Operand<'a>> {
    let token = parser.eat_kind(TokenKind::Value).ok_or_else(|| parser.wrong_token("expected SSA operand"))?;
    let mut number = 0;
    // After a space, `#name` is an attribute that follows the operand.
    let is_attr = |hash: crate::text::parse::lexer::Token<'_>| {
        hash.position.offset > token.position.offset + token.text.len()
            && !hash.text[1..].starts_with(|first: char| first.is_ascii_digit())
    };
    if parser.at_kind(TokenKind::Hash) && !is_attr(parser.token()) {
        let digits = &parser.token().text[1..];
        number = digits.parse().map_err(|_| parser.syntax_error("invalid SSA value result number"))?;
        parser.bump();
    }
    Ok(Operand { name: token.text, number, position: token.position })
}

impl<'a> OpParser<'a> {
    /// Whether a `%name` comes next.
    #[inline]
    pub fn at_operand(&self) -> bool {
        self.at_kind(TokenKind::Value)
    }

    /// Reads `%name` or `%name#number`.
    #[inline]
    pub fn operand(&mut self) -> ParseResult<Operand<'a>> {
        read_operand(self)
    }

    /// Reads an operand, if one comes next.
    pub fn optional_operand(&mut self) -> ParseResult<Option<Operand<'a>>> {
        self.at_operand().then(|| self.operand()).transpose()
    }

    /// Reads a list of operands, which may be empty even without brackets.
    pub fn operands(&mut self, delimiter: Delimiter) -> ParseResult<Operands<'a>> {
        let mut operands = Operands::new();
        if delimiter != Delimiter::None || self.at_operand() {
            self.list_in(delimiter, " in operand list", |p| p.operand().map(|operand| operands.push(operand)))?;
        }
        Ok(operands)
    }

    /// Reads a list of exactly `count` operands.
    pub fn counted_operands(&mut self, count: usize, delimiter: Delimiter) -> ParseResult<Operands<'a>> {
        let start = self.position();
        if count > 0 && delimiter == Delimiter::None && !self.at_operand() {
            let is_bracket = self.at("(") || self.at("[");
            return Err(if is_bracket {
                self.syntax_error("unexpected delimiter")
            } else {
                self.wrong_token("expected operand")
            });
        }
        let operands = self.operands(delimiter)?;
        if operands.len() != count {
            return Err(self.error_at(start, format_args!("expected {count} operands")));
        }
        Ok(operands)
    }

    /// The values of `operands`, each of the matching one of `types`. If the counts differ, the error is at `position`.
    pub fn resolve_each(
        &mut self,
        operands: &[Operand<'a>],
        types: &[Type],
        position: TextPosition,
    ) -> ParseResult<Values> {
        if operands.len() != types.len() {
            let counts = format!("got {} operands and {} types", operands.len(), types.len());
            return Err(self.error_at(position, format_args!("number of operands and types do not match: {counts}")));
        }
        operands.iter().zip(types).map(|(&operand, &ty)| self.resolve(operand, ty)).collect()
    }

    /// Adds `operands`, which all have type `ty`, to `state`.
    pub fn add_operands(&mut self, state: &mut OpState, operands: &[Operand<'a>], ty: impl Into<Type>) -> ParseResult {
        let ty = ty.into();
        for &operand in operands {
            state.operands.push(self.resolve(operand, ty)?);
        }
        Ok(())
    }

    /// Reads `%a, %b : type, type`, or nothing if no operand comes next.
    pub fn typed_operands(&mut self) -> ParseResult<Values> {
        let operands = self.operands(Delimiter::None)?;
        if operands.is_empty() {
            return Ok(Values::new());
        }
        self.expect_or(":", "expected ':' in operand list")?;
        let types = self.type_list()?;
        if types.len() != operands.len() {
            return Err(self.syntax_error(format_args!("expected {} types to match operand list", operands.len())));
        }
        self.resolve_each(&operands, &types, self.position())
    }

    /// Reads the name that an argument is given.
    pub(super) fn argument_name(&mut self) -> ParseResult<Operand<'a>> {
        let token = self.eat_kind(TokenKind::Value).ok_or_else(|| self.wrong_token("expected SSA operand"))?;
        if self.at_kind(TokenKind::Hash) {
            return Err(self.syntax_error("result number not allowed in argument list"));
        }
        Ok(Operand { name: token.text, number: 0, position: token.position })
    }

    /// Reads `%name` and an optional location. Give the argument its type before reading its region.
    pub fn argument(&mut self) -> ParseResult<Argument<'a>> {
        let name = Some(self.argument_name()?);
        Ok(Argument { name, ty: Type::NONE, attrs: DictionaryAttr::EMPTY, location: self.trailing_location()? })
    }

    /// Reads `%name: type` and an optional location.
    pub fn typed_argument(&mut self) -> ParseResult<Argument<'a>> {
        let (name, ty) = (Some(self.argument_name()?), self.colon_type()?);
        Ok(Argument { name, ty, attrs: DictionaryAttr::EMPTY, location: self.trailing_location()? })
    }

    /// Reads `%name: type`, optional attributes and an optional location.
    pub fn argument_with_attrs(&mut self) -> ParseResult<Argument<'a>> {
        let (name, ty, attrs) = (Some(self.argument_name()?), self.colon_type()?, self.optional_dictionary()?);
        Ok(Argument { name, ty, attrs, location: self.trailing_location()? })
    }

    pub(super) fn optional_dictionary(&mut self) -> ParseResult<DictionaryAttr> {
        if self.at("{") { self.dictionary() } else { Ok(DictionaryAttr::EMPTY) }
    }

    /// Reads a list of arguments with `argument`, as in `p.arguments(Delimiter::Paren, OpParser::typed_argument)`.
    pub fn arguments(
        &mut self,
        delimiter: Delimiter,
        mut argument: impl FnMut(&mut Self) -> ParseResult<Argument<'a>>,
    ) -> ParseResult<Vec<Argument<'a>>> {
        let mut arguments = Vec::new();
        if delimiter != Delimiter::None || self.at_operand() {
            self.list_in(delimiter, " in argument list", |p| argument(p).map(|argument| arguments.push(argument)))?;
        }
        Ok(arguments)
    }

    /// Reads `(%argument = %operand, …)`. The arguments have no types yet.
    pub fn assignments(&mut self) -> ParseResult<(Vec<Argument<'a>>, Operands<'a>)> {
        if self.at("(") { self.optional_assignments() } else { Err(self.error("expected '('")) }
    }

    /// Reads `(%argument = %operand, …)` if a parenthesis comes next, and otherwise returns empty lists.
    pub fn optional_assignments(&mut self) -> ParseResult<(Vec<Argument<'a>>, Operands<'a>)> {
        let (mut arguments, mut operands) = (Vec::new(), Operands::new());
        self.list(Delimiter::OptionalParen, |p| {
            arguments.push(p.argument()?);
            p.expect("=")?;
            p.operand().map(|operand| operands.push(operand))
        })?;
        Ok((arguments, operands))
    }

    /// Reads a list such as `[%i + 1, symbol(%n)]` as a map and its operands, dimensions first.
    pub fn affine_map_of_operands(&mut self, delimiter: Delimiter) -> ParseResult<(AffineMap, Operands<'a>)> {
        let (mut inputs, mut results) = (AffineInputs::default(), List::new());
        self.parser.list_in(delimiter, " in affine map", |parser| {
            parser.affine_expr(|parser| inputs.variable(parser)).map(|result| results.push(result))
        })?;
        let map = AffineMap::new(self.cx(), inputs.dims.len(), inputs.symbols.len(), &results);
        inputs.dims.extend(inputs.symbols);
        Ok((map, inputs.dims))
    }

    /// Reads an expression such as `%i + symbol(%n)`, and returns it with its dimensions and its symbols.
    pub fn affine_expr_of_operands(&mut self) -> ParseResult<(AffineExpr, Operands<'a>, Operands<'a>)> {
        let mut inputs = AffineInputs::default();
        let expr = self.affine_expr(|parser| inputs.variable(parser))?;
        Ok((expr, inputs.dims, inputs.symbols))
    }
}
