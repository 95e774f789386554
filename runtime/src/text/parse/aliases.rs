//! Names that a file defines for types and attributes.

use super::lexer::{TextPosition, Token, TokenKind};
use super::{ParseResult, Parser};
use crate::context::{Attr, DistinctAttr, Extent, Ident, Type};
use crate::support::limits::{EXPANSION, MAX_NESTING};
use hashbrown::HashMap;

/// In the texts within bytecode, a distinct attribute with this number or a greater one is that of the file's table at the
/// difference. MLIR numbers those of each text from 0, and they mean nothing to the other texts.
pub(crate) const FIRST_SHARED_DISTINCT_ID: u64 = 1 << 32;

/// What the text read so far has given a name or number to.
#[derive(Clone)]
pub(super) struct Definitions<'a> {
    pub attrs: HashMap<&'a str, Attr>,
    pub types: HashMap<&'a str, Type>,
    pub distinct: HashMap<u64, DistinctAttr>,
    /// Those from [`FIRST_SHARED_DISTINCT_ID`] on.
    pub shared_distinct: HashMap<u64, DistinctAttr>,
    /// The context's key for each resource name in this file.
    pub resources: HashMap<Ident, Ident>,
    /// The first spelling of each text that is kept for C++, by that text without its spaces.
    pub spellings: HashMap<String, Ident>,
    /// The shaped types by their texts, of which a file has few and many of each.
    pub shaped_types: HashMap<&'a str, Type>,
    /// Whether the text before is still unread, so that nothing can be given a meaning for the whole file.
    pub is_ahead: bool,
    /// Printing expands aliases, so a short file could otherwise ask for endless output.
    pub expansion_limit: usize,
    pub expanded: usize,
}

impl Definitions<'_> {
    pub fn new(source_length: usize) -> Self {
        Definitions {
            attrs: HashMap::new(),
            types: HashMap::new(),
            distinct: HashMap::new(),
            shared_distinct: HashMap::new(),
            resources: HashMap::new(),
            spellings: HashMap::new(),
            shaped_types: HashMap::new(),
            is_ahead: false,
            expansion_limit: EXPANSION.of(source_length),
            expanded: 0,
        }
    }
}

impl<'a> Parser<'a> {
    /// Reads `#name = attribute` or `!name = type`, and says whether one came next.
    pub(crate) fn alias_definition(&mut self) -> ParseResult<bool> {
        match self.token.kind {
            TokenKind::Hash => {
                let name = self.alias_name("attribute", self.definitions.attrs.contains_key(&self.token.text[1..]))?;
                let attr = if self.at("loc") { self.nested(Self::uncounted_location_attr)? } else { self.attr()? };
                self.definitions.attrs.insert(name, attr);
            }
            TokenKind::Bang => {
                let name = self.alias_name("type", self.definitions.types.contains_key(&self.token.text[1..]))?;
                let ty = self.ty()?;
                self.definitions.types.insert(name, ty);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Fails if the text is being read ahead. It is then read again in its turn.
    pub(super) fn in_turn(&self) -> ParseResult {
        if self.definitions.is_ahead { Err(self.error("this depends on the text before it")) } else { Ok(()) }
    }

    fn alias_name(&mut self, what: &str, is_defined: bool) -> ParseResult<&'a str> {
        let name = &self.token.text[1..];
        if is_defined {
            return Err(self.syntax_error(format_args!("redefinition of {what} alias id '{name}'")));
        }
        if name.contains('.') {
            return Err(
                self.syntax_error(format_args!("{what} names with a '.' are reserved for dialect-defined names"))
            );
        }
        self.bump();
        if self.eat("=") {
            Ok(name)
        } else {
            Err(self.wrong_token(format_args!("expected '=' in {what} alias definition")))
        }
    }

    pub(super) fn aliased_type(&mut self, alias: Token<'a>) -> ParseResult<Type> {
        let ty = *self.definitions.types.get(&alias.text[1..]).ok_or_else(|| self.undefined_alias(alias))?;
        self.expand(alias, ty.extent(self.cx))?;
        Ok(ty)
    }

    pub(super) fn aliased_attr(&mut self, alias: Token<'a>) -> ParseResult<Attr> {
        let attr = *self.definitions.attrs.get(&alias.text[1..]).ok_or_else(|| self.undefined_alias(alias))?;
        self.expand(alias, attr.extent(self.cx))?;
        Ok(attr)
    }

    fn undefined_alias(&self, alias: Token<'a>) -> crate::context::Diagnostic {
        self.wrong_token(format_args!("undefined symbol alias id '{}'", &alias.text[1..]))
    }

    /// Checks the value of an alias against the limits, as if it were written out in place.
    fn expand(&mut self, alias: Token<'a>, extent: Extent) -> ParseResult {
        if self.depth.saturating_add(extent.depth as usize) > MAX_NESTING + 1 {
            return Err(self.too_deep(alias.position));
        }
        self.count_extent(alias.position, extent)
    }

    pub(super) fn count_extent(&mut self, position: TextPosition, extent: Extent) -> ParseResult {
        self.count_expansion(position, if extent.size == u32::MAX { usize::MAX } else { extent.size as usize })
    }

    /// Runs `parse`. Its expansions must fit the limit, but do not count towards the total afterwards.
    pub(super) fn without_adding_up<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.definitions.expanded;
        let parsed = parse(self);
        self.definitions.expanded = before;
        parsed
    }

    /// Counts `size` bytes that a shorter text stands for.
    pub(super) fn count_expansion(&mut self, position: TextPosition, size: usize) -> ParseResult {
        self.definitions.expanded = self.definitions.expanded.saturating_add(size);
        if self.definitions.expanded <= self.definitions.expansion_limit {
            return Ok(());
        }
        let limit = format!("{} MiB plus {} times the size of the input", EXPANSION.base >> 20, EXPANSION.per_unit);
        Err(self.syntax_error_at(position, format_args!("aliases and wide elements may expand to at most {limit}")))
    }
}
