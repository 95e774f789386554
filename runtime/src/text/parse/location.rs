//! Locations.

use super::lexer::{TextPosition, TokenKind};
use super::literals::unsigned_value;
use super::{Delimiter, ParseResult, Parser};
use crate::context::{Attr, Ident, Location, LocationData};

/// The `loc(…)` after an op or a block argument.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TrailingLocation {
    Known(Location),
    /// An alias that may be defined further down. [`Parser::resolve_location`] finds it at the end of the file.
    Deferred(DeferredLocation),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct DeferredLocation {
    /// Where the `#` is, and how long the name after it.
    position: TextPosition,
    len: usize,
}

impl Parser<'_> {
    /// Reads `loc(…)`, if that comes next.
    #[inline]
    pub(crate) fn trailing_location(&mut self) -> ParseResult<Option<TrailingLocation>> {
        if self.eat("loc") { self.parenthesized_location().map(Some) } else { Ok(None) }
    }

    fn parenthesized_location(&mut self) -> ParseResult<TrailingLocation> {
        self.expect_or("(", "expected '(' in location")?;
        let location = if self.at_kind(TokenKind::Hash) && !self.token.text.contains('.') {
            let token = self.bump();
            let deferred = DeferredLocation { position: token.position, len: token.text.len() - 1 };
            match self.definitions.attrs.contains_key(&token.text[1..]) {
                true => TrailingLocation::Known(self.resolve_location(deferred)?),
                false => TrailingLocation::Deferred(deferred),
            }
        } else {
            TrailingLocation::Known(self.bare_location()?)
        };
        self.expect_or(")", "expected ')' in location")?;
        Ok(location)
    }

    /// The location that an alias has been defined as.
    pub(crate) fn resolve_location(&mut self, deferred: DeferredLocation) -> ParseResult<Location> {
        let alias = &self.lexer.source()[deferred.position.offset + 1..][..deferred.len];
        let Some(&attr) = self.definitions.attrs.get(alias) else {
            return Err(self.syntax_error_at(deferred.position, "operation location alias was never defined"));
        };
        Location::from_attr(self.cx, attr).ok_or_else(|| {
            let message = format!("expected location, but found '{}'", attr.display(self.cx));
            self.syntax_error_at(deferred.position, message)
        })
    }

    /// Reads `loc(…)` as the value of an attribute, where it may be printed without aliases.
    pub(super) fn location_attr(&mut self) -> ParseResult<Attr> {
        let (position, attr) = (self.position(), self.uncounted_location_attr()?);
        self.count_extent(position, attr.extent(self.cx)).map(|()| attr)
    }

    pub(super) fn uncounted_location_attr(&mut self) -> ParseResult<Attr> {
        self.bump();
        self.expect_or("(", "expected '(' in inline location")?;
        let location = self.bare_location()?;
        self.expect_or(")", "expected ')' in inline location")?;
        Ok(location.to_attr(self.cx))
    }

    /// Reads what stands inside `loc(…)`.
    fn bare_location(&mut self) -> ParseResult<Location> {
        let parse = match (self.token.kind, self.token.text) {
            (TokenKind::Hash, _) => Self::aliased_location,
            (TokenKind::String, _) => Self::named_or_file_location,
            (_, "callsite") => Self::call_site_location,
            (_, "fused") => Self::fused_location,
            _ if self.eat("unknown") => return Ok(Location::UNKNOWN),
            _ => return Err(self.wrong_token("expected location instance")),
        };
        self.nested(parse)
    }

    fn aliased_location(&mut self) -> ParseResult<Location> {
        // Locations are not counted: they share parts so widely that a valid file could exceed the limit, and they are
        // printed as aliases again.
        let attr = self.without_adding_up(|parser| parser.extended_attr(None))?;
        Location::from_attr(self.cx, attr)
            .ok_or_else(|| self.syntax_error(format!("expected location attribute, but got {}", attr.display(self.cx))))
    }

    fn named_or_file_location(&mut self) -> ParseResult<Location> {
        let name = self.string()?;
        if self.eat(":") {
            return self.file_location(name);
        }
        let mut child = Location::UNKNOWN;
        if self.eat("(") {
            child = self.bare_location()?;
            self.expect_or(")", "expected ')' after child location of NameLoc")?;
        }
        Ok(Location::name(self.cx, name, child))
    }

    fn file_location(&mut self, file: Ident) -> ParseResult<Location> {
        let line = self.coordinate("line")?;
        if !self.eat(":") {
            return Ok(Location::file(self.cx, file, line, 0));
        }
        let column = self.coordinate("column")?;
        if !self.eat("to") {
            return Ok(Location::file(self.cx, file, line, column));
        }
        let end_line = if self.at_kind(TokenKind::Integer) { self.coordinate("line")? } else { line };
        self.expect_or(":", "expected either integer or `:` post `to` in FileLineColRange")?;
        Ok(Location::file_range(self.cx, file, (line, column), (end_line, self.coordinate("column")?)))
    }

    fn coordinate(&mut self, what: &str) -> ParseResult<u32> {
        let value = self.at_kind(TokenKind::Integer).then(|| unsigned_value(self.token.text)).flatten();
        value
            .inspect(|_| _ = self.bump())
            .ok_or_else(|| self.wrong_token(format_args!("expected integer {what} number in FileLineColRange")))
    }

    fn call_site_location(&mut self) -> ParseResult<Location> {
        self.bump();
        self.expect_or("(", "expected '(' in callsite location")?;
        let callee = self.bare_location()?;
        self.expect_or("at", "expected 'at' in callsite location")?;
        let caller = self.bare_location()?;
        self.expect_or(")", "expected ')' in callsite location")?;
        Ok(Location::call_site(self.cx, callee, caller))
    }

    fn fused_location(&mut self) -> ParseResult<Location> {
        let position = self.bump().position;
        let mut metadata = None;
        if self.eat("<") {
            metadata = Some(self.attr()?);
            self.expect_or(">", "expected '>' after fused location metadata")?;
        }
        let mut parts = Vec::new();
        self.list_in(Delimiter::Square, " in fused location", |parser| {
            parser.bare_location().map(|part| parts.push(part))
        })?;
        // The parts of a fusion within this one are copied.
        let copied = |part: &Location| match part.data(self.cx) {
            LocationData::Fused { locations, metadata: inner } if inner == metadata => size_of_val(&*locations),
            _ => 0,
        };
        self.count_expansion(position, parts.iter().map(copied).sum())?;
        Ok(Location::fused(self.cx, &parts, metadata))
    }
}
