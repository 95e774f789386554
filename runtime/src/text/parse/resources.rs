//! `dense_resource<…>`, and the `{-# … #-}` section that holds a file's resources.

use super::dense::decode_hex;
use super::lexer::{Token, TokenKind};
use super::{ParseResult, Parser};
use crate::context::external_resources::{Entry, Group};
use crate::context::{Attr, DenseResourceElementsAttr, Ident, ResourceBlob, ShapedType, Type};

impl<'a> Parser<'a> {
    pub(super) fn dense_resource_attr(&mut self, known: Option<Type>) -> ParseResult<Attr> {
        self.in_turn()?;
        self.bump();
        self.expect_or("<", "expected '<' after 'dense_resource'")?;
        let name = self.resource_name("resource")?;
        self.expect(">")?;
        let position = self.position();
        let ty = known.map_or_else(|| self.colon_type(), Ok)?.cast::<ShapedType>(self.cx);
        let ty = ty.ok_or_else(|| self.syntax_error_at(position, "`dense_resource` expected a shaped type"))?;
        let key = if self.is_draft { name } else { self.resource_key(name) };
        Ok(DenseResourceElementsAttr::new(self.cx, ty, key).into())
    }

    /// Reads `{-# … #-}`, and says whether that came next.
    pub(crate) fn file_metadata(&mut self) -> ParseResult<bool> {
        if !self.eat("{-#") {
            return Ok(false);
        }
        self.list_until("#-}", |parser| {
            let section = parser.eat_kind(TokenKind::Keyword);
            let section =
                section.ok_or_else(|| parser.syntax_error("expected identifier key in file metadata dictionary"))?;
            parser.expect(":")?;
            let read_group = match section.text {
                "dialect_resources" => Self::dialect_resources,
                "external_resources" => Self::external_resources,
                key => {
                    let message = format!("unknown key '{key}' in file metadata dictionary");
                    return Err(parser.syntax_error_at(section.position, message));
                }
            };
            parser.expect("{")?;
            parser.list_until("}", |parser| {
                let name = parser.eat_kind(TokenKind::Keyword);
                let name = name.ok_or_else(|| parser.syntax_error("expected identifier key for 'resource' entry"))?;
                parser.expect(":")?;
                parser.expect("{")?;
                read_group(parser, name)
            })
        })?;
        Ok(true)
    }

    fn dialect_resources(&mut self, dialect: Token<'a>) -> ParseResult {
        if dialect.text != "builtin" {
            let message = format!("unexpected 'resource' section for dialect '{}'", dialect.text);
            return Err(self.syntax_error_at(dialect.position, message));
        }
        self.list_until("}", |parser| {
            let name = parser.resource_name("resource")?;
            parser.expect(":")?;
            let blob = parser.blob(name)?;
            parser.cx.set_resource(parser.resource_key(name), blob);
            Ok(())
        })
    }

    fn external_resources(&mut self, tool: Token<'a>) -> ParseResult {
        let mut group = Group { name: Ident::new(self.cx, tool.text), entries: Vec::new() };
        self.list_until("}", |parser| {
            let key = parser.resource_name("external_resources")?;
            parser.expect(":")?;
            let entry = match parser.token.text {
                "true" | "false" => Entry::Bool(parser.bump().text == "true"),
                text if text.starts_with("\"0x") => Entry::Blob(parser.blob(key)?),
                _ => Entry::String(parser.optional_string().ok_or_else(|| {
                    parser.syntax_error(format_args!("expected string value for key '{}'", key.as_str(parser.cx)))
                })?),
            };
            group.entries.push((key, entry));
            Ok(())
        })?;
        self.cx.external_resources.push(group);
        Ok(())
    }

    fn resource_name(&mut self, what: &str) -> ParseResult<Ident> {
        let name = self.optional_keyword_or_string();
        name.ok_or_else(|| self.syntax_error(format_args!("expected identifier key for '{what}' entry")))
    }

    /// The key in the context for what this file calls `name`, which differs if an earlier file used that name.
    fn resource_key(&mut self, name: Ident) -> Ident {
        let cx = self.cx;
        *self.definitions.resources.entry(name).or_insert_with(|| cx.declare_resource(name))
    }

    /// Reads a string of hexadecimal digits, of which the first four bytes are the alignment.
    fn blob(&mut self, name: Ident) -> ParseResult<ResourceBlob> {
        let name = name.as_str(self.cx);
        let error = |detail: &str| self.syntax_error(format_args!("expected hex string blob for key '{name}'{detail}"));
        let mut bytes = decode_hex(self.token.text).ok_or_else(|| error(""))?;
        const NO_ALIGNMENT: &str = " to encode alignment in first 4 bytes";
        let alignment = u32::from_le_bytes(*bytes.first_chunk().ok_or_else(|| error(NO_ALIGNMENT))?);
        if alignment != 0 && !alignment.is_power_of_two() {
            return Err(error(&format!("{NO_ALIGNMENT}, but got non-power-of-2 value: {alignment}")));
        }
        bytes.drain(..4);
        self.bump();
        Ok(ResourceBlob::new(alignment, bytes))
    }
}
