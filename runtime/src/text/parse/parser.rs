//! The parser's state, its errors, and the steps that all syntax is made of.

use super::aliases::Definitions;
use super::lexer::{Lexer, TextPosition, Token, TokenKind};
use super::literals::unescape;
use super::search::Search;
use crate::context::{Context, Diagnostic, Ident, InvalidParameters, Location, LocationFile};
use crate::support::limits::MAX_NESTING;
use std::fmt::Display;

/// What a parsing step returns. Parsing stops at the first error.
pub type ParseResult<T = ()> = Result<T, Diagnostic>;

/// Reads types, attributes and their parts from text. Hand-written syntax is built from its methods.
///
/// A method named after a construct reads one or fails. Its `optional_` twin returns `None`, having read nothing, if
/// the next token cannot start one.
pub struct Parser<'a> {
    pub(super) cx: &'a Context,
    pub(super) lexer: Lexer<'a>,
    pub(super) token: Token<'a>,
    previous_end: TextPosition,
    file: LocationFile,
    pub(super) depth: usize,
    custom_op: Option<&'a str>,
    pub(super) definitions: Definitions<'a>,
    pub(super) allows_unregistered_dialects: bool,
    pub(super) search: Search,
    /// Whether the text comes from the printer, so that its resources are those of the context.
    pub(super) is_draft: bool,
}

crate::support::debug_by_name!(Parser<'_>);

/// A point to which a [`Parser`] can return.
#[derive(Clone, Copy)]
pub(crate) struct Checkpoint<'a> {
    pub(super) lexer: Lexer<'a>,
    pub(super) token: Token<'a>,
    previous_end: TextPosition,
}

/// The brackets around a comma-separated list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Delimiter {
    /// No brackets. Such a list cannot be empty.
    None,
    /// `(` and `)`
    Paren,
    /// `[` and `]`
    Square,
    /// `<` and `>`
    Angle,
    /// `{` and `}`
    Brace,
    /// `(` and `)`, or no list at all.
    OptionalParen,
    /// `[` and `]`, or no list at all.
    OptionalSquare,
    /// `<` and `>`, or no list at all.
    OptionalAngle,
    /// `{` and `}`, or no list at all.
    OptionalBrace,
}

impl Delimiter {
    pub(crate) fn brackets(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::None => None,
            Self::Paren | Self::OptionalParen => Some(("(", ")")),
            Self::Square | Self::OptionalSquare => Some(("[", "]")),
            Self::Angle | Self::OptionalAngle => Some(("<", ">")),
            Self::Brace | Self::OptionalBrace => Some(("{", "}")),
        }
    }

    pub(crate) fn is_optional(self) -> bool {
        matches!(self, Self::OptionalParen | Self::OptionalSquare | Self::OptionalAngle | Self::OptionalBrace)
    }
}

/// The methods that read lists. Each parser has its own, so that `element` is given that parser.
macro_rules! list_methods {
    () => {
        /// Reads a comma-separated list, calling `element` to read each entry.
        pub fn list(&mut self, delimiter: Delimiter, element: impl FnMut(&mut Self) -> ParseResult) -> ParseResult {
            self.list_in(delimiter, "", element)
        }

        /// Reads a comma-separated list, and returns what `element` made of each entry.
        pub fn list_of<T>(
            &mut self,
            delimiter: Delimiter,
            mut element: impl FnMut(&mut Self) -> ParseResult<T>,
        ) -> ParseResult<Vec<T>> {
            let mut elements = Vec::new();
            self.list(delimiter, |parser| element(parser).map(|value| elements.push(value)))?;
            Ok(elements)
        }

        /// As [`list`](Self::list), with `context` ending the message about a missing bracket.
        pub(crate) fn list_in(
            &mut self,
            delimiter: Delimiter,
            context: &str,
            mut element: impl FnMut(&mut Self) -> ParseResult,
        ) -> ParseResult {
            if self.open_list(delimiter, context)? {
                element(self)?;
                while self.eat(",") {
                    element(self)?;
                }
                self.close_list(delimiter, context)?;
            }
            Ok(())
        }
    };
}
pub(super) use list_methods;

impl<'a> Parser<'a> {
    /// A parser at the start of `source`, which begins on line `first_line` of `file`.
    pub(crate) fn new(cx: &'a Context, source: &'a str, file: &str, first_line: u32) -> Self {
        let mut lexer = Lexer::new(source, first_line);
        let token = lexer.next();
        Parser {
            cx,
            lexer,
            token,
            previous_end: token.position,
            file: LocationFile::new(cx, file),
            depth: 0,
            custom_op: None,
            definitions: Definitions::new(source.len()),
            allows_unregistered_dialects: true,
            search: Search::default(),
            is_draft: false,
        }
    }

    /// Names the op whose custom syntax [`error`](Self::error) blames, and returns the one named before.
    pub(crate) fn set_custom_op(&mut self, name: Option<&'a str>) -> Option<&'a str> {
        std::mem::replace(&mut self.custom_op, name)
    }

    /// Where parsed types and attributes are made.
    #[inline]
    pub fn cx(&self) -> &'a Context {
        self.cx
    }

    /// Where the next token starts.
    #[inline]
    pub fn position(&self) -> TextPosition {
        self.token.position
    }

    /// The location of `position` in the file being parsed.
    #[inline]
    pub fn location_at(&self, position: TextPosition) -> Location {
        self.file.at(self.cx, position.line, position.column)
    }

    /// Where the last token ended.
    #[inline]
    pub(super) fn previous_end(&self) -> TextPosition {
        self.previous_end
    }

    /// The next token.
    #[inline]
    pub(crate) fn token(&self) -> Token<'a> {
        self.token
    }

    /// A lexer for the tokens after the next one.
    pub(crate) fn lexer(&self) -> Lexer<'a> {
        self.lexer
    }

    /// A parser for a text from a schema, which starts as deeply nested as this one is.
    pub(crate) fn for_text(&self, text: &'a str) -> Self {
        let mut parser = Parser::new(self.cx, text, "<text>", 1);
        parser.depth = self.depth;
        parser
    }

    /// Reads the next token, whatever it is.
    #[inline]
    pub(crate) fn bump(&mut self) -> Token<'a> {
        let token = self.token;
        self.advance();
        token
    }

    #[inline(never)]
    fn advance(&mut self) {
        self.previous_end = self.lexer.position();
        self.token = self.lexer.next();
    }

    #[inline]
    pub(crate) fn at_kind(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    #[inline]
    pub(crate) fn eat_kind(&mut self, kind: TokenKind) -> Option<Token<'a>> {
        self.at_kind(kind).then(|| self.bump())
    }

    pub(crate) fn checkpoint(&self) -> Checkpoint<'a> {
        Checkpoint { lexer: self.lexer, token: self.token, previous_end: self.previous_end }
    }

    /// Where the parser would be after `end`, which is on the line of the next token.
    #[inline]
    pub(super) fn checkpoint_at(&self, end: usize) -> Checkpoint<'a> {
        let (mut lexer, previous_end) = (self.lexer, self.position().advanced(end - self.position().offset));
        lexer.seek(previous_end);
        let token = lexer.next();
        Checkpoint { lexer, token, previous_end }
    }

    /// A parser for another thread, which knows what this one does.
    pub(super) fn fork(&self) -> Self {
        Parser { definitions: self.definitions.clone(), search: Search::default(), ..*self }
    }

    #[inline]
    pub(crate) fn rewind(&mut self, checkpoint: Checkpoint<'a>) {
        Checkpoint { lexer: self.lexer, token: self.token, previous_end: self.previous_end } = checkpoint;
    }

    /// Continues at `position`, which may be inside a token.
    pub(crate) fn seek(&mut self, position: TextPosition) {
        self.lexer.seek(position);
        self.bump();
    }

    /// Whether the next token is this punctuation or keyword.
    #[inline]
    pub fn at(&self, text: &str) -> bool {
        // Punctuation is compared without a call, also where `text` is not a constant.
        match *text.as_bytes() {
            [only] => self.token.text.as_bytes() == [only],
            _ => self.token.text == text,
        }
    }

    /// Reads this punctuation or keyword if it comes next.
    #[inline]
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        if found {
            self.bump();
        }
        found
    }

    /// Reads this punctuation or keyword.
    #[inline]
    pub fn expect(&mut self, text: &str) -> ParseResult {
        if self.eat(text) { Ok(()) } else { Err(self.missing(text)) }
    }

    #[cold]
    fn missing(&self, text: &str) -> Diagnostic {
        let is_keyword = text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
        let message = format!("expected '{text}'");
        if is_keyword { self.error(message) } else { self.wrong_token(message) }
    }

    /// Reads this punctuation or keyword, or fails with `message`.
    #[inline]
    pub(crate) fn expect_or(&mut self, text: &str, message: &str) -> ParseResult {
        if self.eat(text) { Ok(()) } else { Err(self.wrong_token(message)) }
    }

    /// Reads any bare identifier.
    pub fn keyword(&mut self) -> ParseResult<&'a str> {
        self.optional_keyword().ok_or_else(|| self.error("expected valid keyword"))
    }

    /// Reads any bare identifier, if one comes next.
    pub fn optional_keyword(&mut self) -> Option<&'a str> {
        self.eat_kind(TokenKind::Keyword).map(|token| token.text)
    }

    /// The bare identifier that comes next, without reading it.
    pub fn peek_keyword(&self) -> Option<&'a str> {
        self.at_kind(TokenKind::Keyword).then_some(self.token.text)
    }

    /// Reads a bare identifier or a string literal.
    pub fn keyword_or_string(&mut self) -> ParseResult<Ident> {
        self.optional_keyword_or_string().ok_or_else(|| self.error("expected valid keyword or string"))
    }

    /// Reads a bare identifier or a string literal, if one comes next.
    pub fn optional_keyword_or_string(&mut self) -> Option<Ident> {
        self.optional_keyword().map(|keyword| Ident::new(self.cx, keyword)).or_else(|| self.optional_string())
    }

    /// Reads a string literal.
    pub fn string(&mut self) -> ParseResult<Ident> {
        self.optional_string().ok_or_else(|| self.error("expected string"))
    }

    /// Reads a string literal, if one comes next.
    pub fn optional_string(&mut self) -> Option<Ident> {
        self.eat_kind(TokenKind::String).map(|token| Ident::from_bytes(self.cx, &unescape(token.text)))
    }

    /// Reads `@name` or `@"name"`, and returns the name.
    pub fn symbol_name(&mut self) -> ParseResult<Ident> {
        self.optional_symbol_name().ok_or_else(|| self.error("expected valid '@'-identifier for symbol name"))
    }

    /// Reads `@name` or `@"name"`, if that comes next.
    pub fn optional_symbol_name(&mut self) -> Option<Ident> {
        let name = &self.eat_kind(TokenKind::Symbol)?.text[1..];
        Some(if name.starts_with('"') {
            Ident::from_bytes(self.cx, &unescape(name))
        } else {
            Ident::new(self.cx, name)
        })
    }

    list_methods!();

    /// Reads the opening bracket of a list, and says whether entries follow. If none do, the list has been read whole.
    #[inline]
    pub(crate) fn open_list(&mut self, delimiter: Delimiter, context: &str) -> ParseResult<bool> {
        match delimiter.brackets() {
            None => Ok(true),
            Some((open, close)) if self.eat(open) => Ok(!self.eat(close)),
            Some(_) if delimiter.is_optional() => Ok(false),
            Some((open, _)) => Err(self.wrong_token(format_args!("expected '{open}'{context}"))),
        }
    }

    /// Reads the closing bracket after the last entry of a list.
    #[inline]
    pub(crate) fn close_list(&mut self, delimiter: Delimiter, context: &str) -> ParseResult {
        match delimiter.brackets() {
            Some((_, close)) if !self.eat(close) => Err(self.wrong_token(format_args!("expected '{close}'{context}"))),
            _ => Ok(()),
        }
    }

    /// Reads entries up to and including `close`, when the opening bracket has been read.
    pub(crate) fn list_until(&mut self, close: &str, element: impl FnMut(&mut Self) -> ParseResult) -> ParseResult {
        if !self.at(close) {
            self.list(Delimiter::None, element)?;
        }
        if self.eat(close) { Ok(()) } else { Err(self.wrong_token(format_args!("expected ',' or '{close}'"))) }
    }

    /// Runs `parse` one level deeper. Syntax that can contain itself calls this, so that no input overflows the stack.
    #[inline]
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> ParseResult<T>) -> ParseResult<T> {
        if self.depth >= MAX_NESTING {
            return Err(self.too_deep(self.position()));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    #[cold]
    pub(super) fn too_deep(&self, position: TextPosition) -> Diagnostic {
        self.syntax_error_at(position, format_args!("types and attributes may nest at most {MAX_NESTING} deep"))
    }

    /// An error at the next token.
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.error_at(self.position(), message)
    }

    /// An error at `position`. Inside an op's custom syntax, it names the op.
    pub fn error_at(&self, position: TextPosition, message: impl Display) -> Diagnostic {
        match self.custom_op {
            Some(name) => self.syntax_error_at(position, format_args!("custom op '{name}' {message}")),
            None => self.syntax_error_at(position, message),
        }
    }

    /// An error in builtin syntax, at the next token.
    pub(crate) fn syntax_error(&self, message: impl Display) -> Diagnostic {
        let at_end = self.at_kind(TokenKind::End);
        self.syntax_error_at(if at_end { self.lexer.last_position() } else { self.position() }, message)
    }

    /// An error in builtin syntax. If the next token could not be read, that is reported instead.
    pub(crate) fn syntax_error_at(&self, position: TextPosition, message: impl Display) -> Diagnostic {
        self.located_error(position, &message)
    }

    #[cold]
    fn located_error(&self, position: TextPosition, message: &dyn Display) -> Diagnostic {
        match self.token.kind {
            TokenKind::Error => Diagnostic::error(self.cx, self.location_at(self.position()), self.lexer.fault()),
            _ => Diagnostic::error(self.cx, self.location_at(position), message),
        }
    }

    /// An error about a missing token, placed where it should have been: at the end of the previous one.
    pub(crate) fn wrong_token(&self, message: impl Display) -> Diagnostic {
        self.syntax_error_at(self.previous_end, message)
    }

    /// Places the refusal of a `try_new` at `position`.
    pub fn checked<T>(&self, position: TextPosition, result: Result<T, InvalidParameters>) -> ParseResult<T> {
        result.map_err(|error| self.syntax_error_at(position, error))
    }
}
