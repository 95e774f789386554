//! Builtin types and lists of types.

use super::lexer::TokenKind;
use super::{Delimiter, ParseResult, Parser};
use crate::context::{
    Attr, AttrData, BaseMemRefType, ComplexType, DYNAMIC, FunctionType, IntegerType, MemRefType, RankedTensorType,
    Signedness, TensorType, TupleType, Type, TypeView, UnrankedMemRefType, UnrankedTensorType, VectorType,
};
use crate::ir::Types;
use crate::support::limits::MAX_NESTING;
use crate::support::{FloatKind, List};
use smallvec::SmallVec;

type Shape = List<i64>;

impl Parser<'_> {
    /// Reads a type.
    pub fn ty(&mut self) -> ParseResult<Type> {
        self.optional_ty()?.ok_or_else(|| self.wrong_token("expected non-function type"))
    }

    /// Reads a type, if one comes next.
    pub fn optional_ty(&mut self) -> ParseResult<Option<Type>> {
        let parse = match self.token.text {
            "(" => Self::function_type,
            "tensor" => return self.shaped_type(Self::tensor_type).map(Some),
            "memref" => return self.shaped_type(Self::memref_type).map(Some),
            "vector" => return self.shaped_type(Self::vector_type).map(Some),
            "complex" => Self::complex_type,
            "tuple" => Self::tuple_type,
            _ if self.at_kind(TokenKind::Bang) => Self::extended_type,
            _ => return self.optional_scalar_type(),
        };
        self.nested(parse).map(Some)
    }

    /// Runs `parse`, unless the same text has been read before. That is known only of one that ends at its first `>`.
    fn shaped_type(&mut self, parse: fn(&mut Self) -> ParseResult<Type>) -> ParseResult<Type> {
        // Such a text cannot nest deeper than it is long.
        const LONGEST: usize = 64;
        let (start, expanded) = (self.position(), self.definitions.expanded);
        let rest = &self.lexer.source()[start.offset..];
        let end = rest.bytes().take(LONGEST).position(|byte| matches!(byte, b'>' | b'\n'));
        let text = end.map(|end| &rest[..=end]).filter(|_| self.depth + LONGEST < MAX_NESTING);
        if let Some((text, &ty)) = text.and_then(|text| self.definitions.shaped_types.get_key_value(text)) {
            self.seek(start.advanced(text.len()));
            return Ok(ty);
        }
        let ty = self.nested(parse)?;
        let is_whole = |text: &&str| self.previous_end().offset == start.offset + text.len();
        if let Some(text) = text.filter(is_whole).filter(|_| self.definitions.expanded == expanded) {
            self.definitions.shaped_types.insert(text, ty);
        }
        Ok(ty)
    }

    /// Reads a type that must be a `V`.
    pub fn ty_as<V: TypeView>(&mut self) -> ParseResult<V> {
        let position = self.position();
        self.ty()?.cast(self.cx).ok_or_else(|| self.error_at(position, "invalid kind of type specified"))
    }

    /// Reads `: type`.
    pub fn colon_type(&mut self) -> ParseResult<Type> {
        self.expect(":")?;
        self.ty()
    }

    /// Reads `: type`, if a colon comes next.
    pub fn optional_colon_type(&mut self) -> ParseResult<Option<Type>> {
        if self.eat(":") { self.ty().map(Some) } else { Ok(None) }
    }

    /// Reads one or more types with commas between them.
    pub fn type_list(&mut self) -> ParseResult<Types> {
        self.delimited_types(Delimiter::None)
    }

    /// Reads a list of types in brackets.
    pub fn delimited_types(&mut self, delimiter: Delimiter) -> ParseResult<Types> {
        let mut types = Types::new();
        self.list(delimiter, |parser| parser.ty().map(|ty| types.push(ty)))?;
        Ok(types)
    }

    /// Reads `-> type` or `-> (types)`.
    pub fn arrow_types(&mut self) -> ParseResult<Types> {
        self.expect("->")?;
        self.result_types()
    }

    /// Reads `-> type` or `-> (types)` if an arrow comes next, and otherwise returns no types.
    pub fn optional_arrow_types(&mut self) -> ParseResult<Types> {
        if self.eat("->") { self.result_types() } else { Ok(Types::new()) }
    }

    /// Reads `(inputs) -> results` without making a type of them.
    pub fn functional_type(&mut self) -> ParseResult<(Types, Types)> {
        let inputs = self.delimited_types(Delimiter::Paren)?;
        self.expect_or("->", "expected '->' in function type")?;
        Ok((inputs, self.result_types()?))
    }

    pub(crate) fn result_types(&mut self) -> ParseResult<Types> {
        if self.at("(") { self.delimited_types(Delimiter::Paren) } else { Ok(Types::from([self.ty()?])) }
    }

    fn function_type(&mut self) -> ParseResult<Type> {
        let (inputs, results) = self.functional_type()?;
        Ok(FunctionType::new(self.cx, &inputs, &results).into())
    }

    /// Whether the next token is the name of a builtin type.
    pub(crate) fn at_type_keyword(&self) -> bool {
        self.peek_keyword().is_some_and(|name| {
            matches!(name, "index" | "none" | "tensor" | "memref" | "vector" | "complex" | "tuple")
                || !matches!(self.integer_type(name), Ok(None))
                || FloatKind::ALL.iter().any(|kind| kind.name() == name)
        })
    }

    fn optional_scalar_type(&mut self) -> ParseResult<Option<Type>> {
        let ty = match self.peek_keyword() {
            None => None,
            Some("index") => Some(Type::INDEX),
            Some("i1") => Some(Type::I1),
            Some("i32") => Some(Type::I32),
            Some("i64") => Some(Type::I64),
            Some("f32") => Some(Type::F32),
            Some("f64") => Some(Type::F64),
            Some("none") => Some(Type::NONE),
            Some(name) => match self.integer_type(name)? {
                None => FloatKind::ALL.iter().find(|kind| kind.name() == name).map(|&kind| Type::float(kind)),
                integer => integer,
            },
        };
        Ok(ty.inspect(|_| _ = self.bump()))
    }

    fn integer_type(&self, name: &str) -> ParseResult<Option<Type>> {
        let (signedness, digits) = match name.as_bytes() {
            [b'i', ..] => (Signedness::Signless, &name[1..]),
            [b's', b'i', ..] => (Signedness::Signed, &name[2..]),
            [b'u', b'i', ..] => (Signedness::Unsigned, &name[2..]),
            _ => return Ok(None),
        };
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(None);
        }
        let width = digits.parse().map_err(|_| self.syntax_error("invalid integer width"))?;
        Ok(Some(self.checked(self.position(), IntegerType::try_new(self.cx, width, signedness))?.into()))
    }

    fn complex_type(&mut self) -> ParseResult<Type> {
        self.bump();
        self.expect_or("<", "expected '<' in complex type")?;
        let position = self.position();
        let element = self.ty()?;
        self.expect_or(">", "expected '>' in complex type")?;
        Ok(self.checked(position, ComplexType::try_new(self.cx, element))?.into())
    }

    fn tuple_type(&mut self) -> ParseResult<Type> {
        self.bump();
        let mut types = Types::new();
        self.list_in(Delimiter::Angle, " in tuple type", |parser| parser.ty().map(|ty| types.push(ty)))?;
        Ok(TupleType::new(self.cx, &types).into())
    }

    fn vector_type(&mut self) -> ParseResult<Type> {
        let position = self.bump().position;
        self.expect_or("<", "expected '<' in vector type")?;
        let (shape, scalable) = self.vector_shape()?;
        let element = self.ty()?;
        self.expect_or(">", "expected '>' in vector type")?;
        Ok(self.checked(position, VectorType::try_new(self.cx, &shape, element, &scalable))?.into())
    }

    fn vector_shape(&mut self) -> ParseResult<(Shape, SmallVec<[bool; 8]>)> {
        let (mut shape, mut scalable) = (Shape::new(), SmallVec::new());
        while self.at_kind(TokenKind::Integer) || self.at("[") {
            let is_scalable = self.eat("[");
            shape.push(self.static_dimension()?);
            scalable.push(is_scalable);
            if is_scalable {
                self.bump();
                if !self.at("]") {
                    return Err(self.wrong_token("missing ']' closing scalable dimension"));
                }
            }
            self.step_over_x()?;
        }
        Ok((shape, scalable))
    }

    fn tensor_type(&mut self) -> ParseResult<Type> {
        let position = self.bump().position;
        self.expect_or("<", "expected '<' in tensor type")?;
        let shape = self.shape_or_star()?;
        let element_position = self.position();
        let element = self.ty()?;
        let encoding = if self.eat(",") { self.optional_attr()? } else { None };
        self.expect_or(">", "expected '>' in tensor type")?;
        if !TensorType::is_valid_element(self.cx, element) {
            return Err(self.syntax_error_at(element_position, "invalid tensor element type"));
        }
        let ty = match (&shape, encoding) {
            (Some(shape), _) => RankedTensorType::try_new(self.cx, shape, element, encoding).map(Type::from),
            (None, None) => UnrankedTensorType::try_new(self.cx, element).map(Type::from),
            (None, Some(_)) => return Err(self.syntax_error("cannot apply encoding to unranked tensor")),
        };
        self.checked(position, ty)
    }

    fn memref_type(&mut self) -> ParseResult<Type> {
        let position = self.bump().position;
        self.expect_or("<", "expected '<' in memref type")?;
        let shape = self.shape_or_star()?;
        let element_position = self.position();
        let element = self.ty()?;
        if !BaseMemRefType::is_valid_element(self.cx, element) {
            return Err(self.syntax_error_at(element_position, "invalid memref element type"));
        }
        let (layout, space) = if self.eat(">") { (None, None) } else { self.layout_and_space(shape.is_some())? };
        let ty = match &shape {
            Some(shape) => MemRefType::try_new(self.cx, shape, element, layout, space).map(Type::from),
            None => UnrankedMemRefType::try_new(self.cx, element, space).map(Type::from),
        };
        self.checked(position, ty)
    }

    fn layout_and_space(&mut self, is_ranked: bool) -> ParseResult<(Option<Attr>, Option<Attr>)> {
        self.expect_or(",", "expected ',' or '>' in memref type")?;
        if self.at(">") {
            return Err(self.wrong_token("expected list element"));
        }
        let (mut layout, mut space) = (None, None);
        self.list_until(">", |parser| {
            let attr = parser.attr()?;
            let is_layout = matches!(attr.data(parser.cx), AttrData::AffineMap(_) | AttrData::StridedLayout { .. });
            let fault = match (is_layout, space) {
                (true, _) if !is_ranked => "cannot have affine map for unranked memref type",
                (true, Some(_)) => "expected memory space to be last in memref type",
                (false, Some(_)) => "multiple memory spaces specified in memref type",
                (_, None) => {
                    *(if is_layout { &mut layout } else { &mut space }) = Some(attr);
                    return Ok(());
                }
            };
            Err(parser.syntax_error(fault))
        })?;
        Ok((layout, space))
    }

    fn shape_or_star(&mut self) -> ParseResult<Option<Shape>> {
        if self.at("*") { self.step_over_x().map(|()| None) } else { self.shape_prefix().map(Some) }
    }

    /// Reads the `4x?x` that comes before an element type. It may be empty, and `?` gives [`DYNAMIC`].
    pub fn shape_prefix(&mut self) -> ParseResult<Shape> {
        let mut shape = Shape::new();
        while let Some(size) = self.peek_dimension()? {
            shape.push(size);
            self.step_over_x()?;
        }
        Ok(shape)
    }

    /// Reads `4x?x8`. It may be empty, and `?` gives [`DYNAMIC`].
    pub fn dimension_list(&mut self) -> ParseResult<Shape> {
        let mut shape = Shape::new();
        let mut next = self.peek_dimension()?;
        while let Some(size) = next {
            shape.push(size);
            next = match self.advance_and_eat_x() {
                true => Some(self.peek_dimension()?.ok_or_else(|| self.syntax_error("invalid dimension"))?),
                false => None,
            };
        }
        Ok(shape)
    }

    fn peek_dimension(&mut self) -> ParseResult<Option<i64>> {
        match self.token.kind {
            TokenKind::Integer => self.static_dimension().map(Some),
            _ => Ok(self.at("?").then_some(DYNAMIC)),
        }
    }

    /// The size that the next token gives, which stays the next token.
    fn static_dimension(&mut self) -> ParseResult<i64> {
        if self.token.text.starts_with("0x") {
            // `0xf32` has been lexed as one hexadecimal number.
            self.token.text = &self.token.text[..1];
            self.lexer.seek(self.token.position.advanced(1));
        }
        self.token.text.parse().map_err(|_| self.syntax_error("invalid dimension"))
    }

    fn step_over_x(&mut self) -> ParseResult {
        if self.advance_and_eat_x() { Ok(()) } else { Err(self.wrong_token("expected 'x' in dimension list")) }
    }

    /// Reads the next token and then an `x`, which would otherwise start an identifier as long as the whole shape.
    fn advance_and_eat_x(&mut self) -> bool {
        let mut x = self.lexer.position();
        if self.lexer.byte(x.offset) != b'x' {
            self.bump();
            if !self.token.text.starts_with('x') {
                return false;
            }
            x = self.position();
        }
        self.seek(x.advanced(1));
        true
    }
}
