//! Reads MLIR's text form.

mod affine;
mod aliases;
mod attrs;
mod dense;
mod dialect;
mod draft;
pub(crate) mod lexer;
mod literals;
pub(crate) mod location;
pub(crate) mod op;
mod parser;
mod resources;
mod search;
#[cfg(test)]
mod tests;
mod types;
mod verbatim;

pub use lexer::TextPosition;
pub(crate) use parser::Checkpoint;
pub use parser::{Delimiter, ParseResult, Parser};

use crate::context::{Attr, Context, Type};
use lexer::TokenKind;

impl Context {
    /// The type that `text` spells. It may be of an unregistered dialect.
    pub fn parse_type(&self, text: &str) -> ParseResult<Type> {
        self.parse_whole(text, Parser::ty)
    }

    /// The attribute that `text` spells. It may be of an unregistered dialect.
    pub fn parse_attr(&self, text: &str) -> ParseResult<Attr> {
        self.parse_whole(text, Parser::attr)
    }

    fn parse_whole<'a, T>(&'a self, text: &'a str, parse: fn(&mut Parser<'a>) -> ParseResult<T>) -> ParseResult<T> {
        let mut parser = Parser::new(self, text, "<text>", 1);
        let value = parse(&mut parser)?;
        if !parser.at_kind(TokenKind::End) {
            let rest = &text[parser.position().offset..];
            return Err(parser.syntax_error(format_args!("found trailing characters: '{rest}'")));
        }
        Ok(value)
    }
}
