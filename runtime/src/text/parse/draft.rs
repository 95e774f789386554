//! Reads a printer's draft: alias definitions, the generic form of something, and then a form that should mean the same.

use super::lexer::TokenKind;
use super::{ParseResult, Parser};
use crate::context::Context;

impl<'a> Parser<'a> {
    /// A parser that has read the aliases of `draft`.
    pub(super) fn for_draft(cx: &'a Context, draft: &'a str) -> ParseResult<Self> {
        let mut p = Parser::new(cx, draft, "<draft>", 1);
        p.is_draft = true;
        while p.lexer().next().text == "=" && p.alias_definition()? {}
        Ok(p)
    }

    /// Whether `read` makes the same of both forms of a type or attribute.
    pub(crate) fn reads_alike<T: PartialEq>(
        cx: &'a Context,
        draft: &'a str,
        read: fn(&mut Self) -> ParseResult<T>,
    ) -> bool {
        let compare = |mut p: Self| Ok(read(&mut p)? == read(&mut p)? && p.at_kind(TokenKind::End));
        Self::for_draft(cx, draft).and_then(compare).unwrap_or(false)
    }
}
