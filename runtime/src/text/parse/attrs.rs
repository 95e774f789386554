//! Builtin attributes, other than lists of elements.

use super::aliases::{Definitions, FIRST_SHARED_DISTINCT_ID};
use super::lexer::TokenKind;
use super::literals::unsigned_value;
use super::{Delimiter, ParseResult, Parser};
use crate::context::{
    AffineMapAttr, ArrayAttr, Attr, AttrView, DYNAMIC, DictionaryAttr, DistinctAttr, FloatAttr, Ident, IntegerAttr,
    IntegerSetAttr, NamedAttr, StridedLayoutAttr, StringAttr, SymbolRefAttr, Type, TypeAttr,
};
use crate::support::List;
use hashbrown::HashSet;
use smallvec::SmallVec;

/// Up to this many names, a search finds a duplicate faster than a hash set does.
const FEW_NAMES: usize = 32;

impl Parser<'_> {
    /// Reads an attribute.
    pub fn attr(&mut self) -> ParseResult<Attr> {
        self.attr_of_type(None)
    }

    /// Reads an attribute, if one comes next.
    pub fn optional_attr(&mut self) -> ParseResult<Option<Attr>> {
        self.optional_attr_of_type(None)
    }

    /// Reads an attribute that must be a `V`.
    pub fn attr_as<V: AttrView>(&mut self) -> ParseResult<V> {
        let position = self.position();
        self.attr()?.cast(self.cx).ok_or_else(|| self.error_at(position, "invalid kind of attribute specified"))
    }

    /// Reads an attribute. If `ty` is given, a number, string or list of elements has that type and no `: type`.
    pub fn attr_of_type(&mut self, ty: Option<Type>) -> ParseResult<Attr> {
        self.optional_attr_of_type(ty)?.ok_or_else(|| self.wrong_token("expected attribute value"))
    }

    /// As [`attr_of_type`](Self::attr_of_type), if an attribute comes next.
    pub fn optional_attr_of_type(&mut self, ty: Option<Type>) -> ParseResult<Option<Attr>> {
        let parse: fn(&mut Self, Option<Type>) -> ParseResult<Attr> = match (self.token.kind, self.token.text) {
            (TokenKind::Integer | TokenKind::Float, _) | (_, "-") => Self::number_attr,
            (TokenKind::String, _) => Self::string_attr,
            (TokenKind::Symbol, _) => |parser, _| parser.symbol_ref_attr(),
            (TokenKind::Hash, _) => Self::extended_attr,
            (_, "true") => |parser, _| Ok(parser.keyword_attr(Attr::TRUE)),
            (_, "false") => |parser, _| Ok(parser.keyword_attr(Attr::FALSE)),
            (_, "unit") => |parser, _| Ok(parser.keyword_attr(Attr::UNIT)),
            (_, "[") => |parser, _| parser.array_attr(),
            (_, "{") => |parser, _| parser.dictionary().map(Attr::from),
            (_, "affine_map") => |parser, _| parser.affine_map_attr(),
            (_, "affine_set") => |parser, _| parser.integer_set_attr(),
            (_, "array") => |parser, _| parser.dense_array_attr(),
            (_, "dense") => Self::dense_attr,
            (_, "dense_resource") => Self::dense_resource_attr,
            (_, "sparse") => Self::sparse_attr,
            (_, "strided") => |parser, _| parser.strided_attr(),
            (_, "distinct") => Self::distinct_attr,
            (_, "loc") => |parser, _| parser.location_attr(),
            _ => return Ok(self.optional_ty()?.map(|ty| TypeAttr::new(self.cx, ty).into())),
        };
        self.nested(|parser| parse(parser, ty)).map(Some)
    }

    /// Reads `{name = attribute, name}`.
    pub fn dictionary(&mut self) -> ParseResult<DictionaryAttr> {
        Ok(DictionaryAttr::new(self.cx, &self.named_attrs()?))
    }

    /// Reads `{name = attribute, name}` if a brace comes next, and returns the entries as they were written.
    pub fn attr_dict(&mut self) -> ParseResult<List<NamedAttr>> {
        if self.at("{") { self.named_attrs() } else { Ok(List::new()) }
    }

    /// Reads `attributes {name = attribute, name}`, if that keyword comes next.
    pub fn attr_dict_with_keyword(&mut self) -> ParseResult<List<NamedAttr>> {
        if self.eat("attributes") { self.named_attrs() } else { Ok(List::new()) }
    }

    /// Reads `{name = attribute, name}` and returns the entries as they were written. No name comes twice.
    fn named_attrs(&mut self) -> ParseResult<List<NamedAttr>> {
        let (mut entries, mut later_names) = (List::<NamedAttr>::new(), HashSet::new());
        self.list_in(Delimiter::Brace, " in attribute dictionary", |parser| {
            let position = parser.position();
            let name =
                parser.optional_keyword_or_string().ok_or_else(|| parser.wrong_token("expected attribute name"))?;
            if name == Ident::EMPTY {
                return Err(parser.syntax_error_at(position, "expected valid attribute name"));
            }
            let is_among_first = entries.iter().take(FEW_NAMES).any(|entry| entry.name == name);
            if is_among_first || (entries.len() >= FEW_NAMES && !later_names.insert(name)) {
                let message = format!("duplicate key '{}' in dictionary attribute", name.as_str(parser.cx));
                return Err(parser.syntax_error_at(position, message));
            }
            entries.push(NamedAttr { name, value: if parser.eat("=") { parser.attr()? } else { Attr::UNIT } });
            Ok(())
        })?;
        Ok(entries)
    }

    fn keyword_attr(&mut self, attr: Attr) -> Attr {
        self.bump();
        attr
    }

    /// The type that the caller knows, or else the one after a colon, or else `default`.
    fn literal_type(&mut self, known: Option<Type>, default: Type) -> ParseResult<Type> {
        known.map_or_else(|| Ok(self.optional_colon_type()?.unwrap_or(default)), Ok)
    }

    fn number_attr(&mut self, ty: Option<Type>) -> ParseResult<Attr> {
        let number = self.number()?;
        let is_float = number.token.kind == TokenKind::Float;
        let ty = self.literal_type(ty, if is_float { Type::F64 } else { Type::I64 })?;
        if let Some(kind) = ty.float_kind() {
            return Ok(FloatAttr::from_ap_float(self.cx, self.float_value(number, kind)?).into());
        }
        let fault = if is_float {
            return Err(self.syntax_error("floating point value not valid for specified type"));
        } else if !ty.is_int_or_index(self.cx) {
            "integer literal not valid for specified type"
        } else if number.is_negative && ty.is_unsigned_integer(self.cx) {
            "negative integer literal not valid for unsigned integer type"
        } else if let Some(value) = self.integer_value(number, self.integer_format(ty))? {
            return Ok(IntegerAttr::from_ap_int(self.cx, ty, value).into());
        } else {
            "integer constant out of range for attribute"
        };
        Err(self.syntax_error_at(number.token.position, fault))
    }

    fn string_attr(&mut self, ty: Option<Type>) -> ParseResult<Attr> {
        let value = self.string()?;
        Ok(StringAttr::typed(self.cx, value, self.literal_type(ty, Type::NONE)?).into())
    }

    fn symbol_ref_attr(&mut self) -> ParseResult<Attr> {
        let root = self.symbol_name()?;
        let mut nested = SmallVec::<[Ident; 4]>::new();
        while self.at(":") {
            let single_colon = self.checkpoint();
            self.bump();
            if !self.eat(":") {
                self.rewind(single_colon);
                break;
            }
            let name = self.optional_symbol_name();
            nested.push(
                name.ok_or_else(|| {
                    self.syntax_error_at(self.position(), "expected nested symbol reference identifier")
                })?,
            );
        }
        Ok(SymbolRefAttr::new(self.cx, root, &nested).into())
    }

    fn array_attr(&mut self) -> ParseResult<Attr> {
        self.bump();
        let mut elements = SmallVec::<[Attr; 8]>::new();
        self.list_until("]", |parser| parser.attr().map(|attr| elements.push(attr)))?;
        Ok(ArrayAttr::new(self.cx, &elements).into())
    }

    fn affine_map_attr(&mut self) -> ParseResult<Attr> {
        self.bump();
        self.expect_or("<", "expected '<' in affine map")?;
        let map = self.affine_map()?;
        self.expect_or(">", "expected '>' in affine map")?;
        Ok(AffineMapAttr::new(self.cx, map).into())
    }

    fn integer_set_attr(&mut self) -> ParseResult<Attr> {
        self.bump();
        self.expect_or("<", "expected '<' in integer set")?;
        let set = self.integer_set()?;
        self.expect_or(">", "expected '>' in integer set")?;
        Ok(IntegerSetAttr::new(self.cx, set).into())
    }

    fn strided_attr(&mut self) -> ParseResult<Attr> {
        self.bump();
        self.expect_or("<", "expected '<' after 'strided'")?;
        let mut strides = SmallVec::<[i64; 6]>::new();
        self.list(Delimiter::Square, |parser| parser.stride().map(|stride| strides.push(stride)))?;
        let mut offset = 0;
        if !self.eat(">") {
            self.expect(",")?;
            self.expect_or("offset", "expected 'offset' after comma")?;
            self.expect_or(":", "expected ':' after 'offset'")?;
            offset = self.stride()?;
            self.expect(">")?;
        }
        Ok(StridedLayoutAttr::new(self.cx, offset, &strides).into())
    }

    fn stride(&mut self) -> ParseResult<i64> {
        if self.eat("?") {
            return Ok(DYNAMIC);
        }
        let position = self.position();
        let sign = if self.eat("-") { -1 } else { 1 };
        let magnitude = self.eat_kind(TokenKind::Integer).and_then(|token| unsigned_value::<i64>(token.text));
        Ok(sign * magnitude.ok_or_else(|| self.syntax_error_at(position, "expected a 64-bit signed integer or '?'"))?)
    }

    fn distinct_attr(&mut self, ty: Option<Type>) -> ParseResult<Attr> {
        self.in_turn()?;
        let position = self.bump().position;
        self.expect_or("[", "expected '[' after 'distinct'")?;
        let token = self.eat_kind(TokenKind::Integer).ok_or_else(|| self.wrong_token("expected distinct ID"))?;
        let id = unsigned_value(token.text).ok_or_else(|| self.syntax_error("expected an unsigned 64-bit integer"))?;
        self.expect_or("]", "expected ']' to close distinct ID")?;
        self.expect_or("<", "expected '<' after distinct ID")?;
        let referenced = if self.at(">") { Attr::UNIT } else { self.attr_of_type(ty)? };
        self.expect_or(">", "expected '>' to close distinct attribute")?;

        let cx = self.cx;
        let Definitions { distinct, shared_distinct, .. } = &mut self.definitions;
        let known = if id < FIRST_SHARED_DISTINCT_ID { distinct } else { shared_distinct };
        let distinct = *known.entry(id).or_insert_with(|| DistinctAttr::new(cx, referenced));
        if distinct.referenced(cx) != referenced {
            let previous = distinct.referenced(cx).display(cx);
            let message = format!("referenced attribute does not match previous definition: {previous}");
            return Err(self.syntax_error_at(position, message));
        }
        Ok(distinct.into())
    }
}
