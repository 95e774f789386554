//! Reads MLIR's text form.

mod affine;
mod aliases;
mod attrs;
mod dense;
mod dialect;
mod draft;
#[cfg(feature = "bytecode")]
mod fragments;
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

#[cfg(feature = "bytecode")]
pub(crate) use aliases::FIRST_SHARED_DISTINCT_ID;
#[cfg(feature = "bytecode")]
pub(crate) use fragments::Fragments;
pub use lexer::TextPosition;
pub(crate) use parser::Checkpoint;
pub use parser::{Delimiter, ParseResult, Parser};

use crate::context::{Attr, Context, Type};
use lexer::TokenKind;

impl Context {
    /// The type that `text` spells. It may be of an unregistered dialect.
    pub fn parse_type(&self, text: &str) -> ParseResult<Type> {
        Parser::new(self, text, "<text>", 1).whole(Parser::ty)
    }

    /// The attribute that `text` spells. It may be of an unregistered dialect.
    pub fn parse_attr(&self, text: &str) -> ParseResult<Attr> {
        Parser::new(self, text, "<text>", 1).whole(Parser::attr)
    }
}

impl Parser<'_> {
    /// Runs `parse`, which must read all that is left.
    fn whole<T>(&mut self, parse: fn(&mut Self) -> ParseResult<T>) -> ParseResult<T> {
        let value = parse(self)?;
        if !self.at_kind(TokenKind::End) {
            let rest = &self.lexer.source()[self.position().offset..];
            return Err(self.syntax_error(format_args!("found trailing characters: '{rest}'")));
        }
        Ok(value)
    }
}
