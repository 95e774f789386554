//! Types and attributes that start with `!` or `#`: aliases, and those of other dialects.

use super::lexer::{TextPosition, Token};
use super::{ParseResult, Parser};
use crate::context::{Attr, DefId, Diagnostic, Ident, OpaqueAttr, OpaqueType, Param, Type};
use crate::dialect::Catalog;
use opsmith_ods::schema::{self, Syntax};
use smallvec::SmallVec;

/// A `!dialect.body` or `!dialect<body>` whose extent is known but whose body has not been parsed.
#[derive(Clone, Copy)]
pub(crate) struct DialectSymbol<'a> {
    pub dialect: &'a str,
    pub body: &'a str,
    pub body_position: TextPosition,
    /// Where errors about the whole symbol point.
    pub position: TextPosition,
}

fn full_name(dialect: &str, mnemonic: &str) -> SmallVec<[u8; 64]> {
    [dialect, ".", mnemonic].iter().flat_map(|part| part.bytes()).collect()
}

fn leading_word(body: &str) -> &str {
    body.trim_start().split(|c| !super::verbatim::is_in_word(c)).next().unwrap_or("")
}

impl<'a> Parser<'a> {
    pub(super) fn extended_type(&mut self) -> ParseResult<Type> {
        let token = self.token;
        let Some(symbol) = self.dialect_symbol()? else { return self.aliased_type(token) };
        self.dialect_type(symbol)
    }

    pub(super) fn extended_attr(&mut self, expected: Option<Type>) -> ParseResult<Attr> {
        let token = self.token;
        let attr = match self.dialect_symbol()? {
            None => self.aliased_attr(token)?,
            Some(mut symbol) => {
                let mut ty = self.optional_colon_type()?;
                if ty.is_some() && self.format_has_bare_colon(symbol) {
                    symbol.body = &self.lexer.source()[symbol.body_position.offset..self.position().offset];
                    ty = None;
                }
                self.dialect_attr(symbol, ty.or(expected))?
            }
        };
        match expected.zip(attr.ty(self.cx)) {
            Some((expected, found)) if expected != found => Err(self.wrong_attr_type(self.position(), expected, found)),
            _ => Ok(attr),
        }
    }

    /// Whether `symbol` is `#dialect.name<…>` of an attribute whose format goes on with a colon outside its brackets.
    /// As in MLIR, that format then reads what looks like the attribute's type.
    fn format_has_bare_colon(&self, symbol: DialectSymbol<'a>) -> bool {
        let (catalog, name) = (&self.cx.catalog, full_name(symbol.dialect, leading_word(symbol.body)));
        let def =
            catalog.attr_named(&String::from_utf8_lossy(&name)).filter(|_| symbol.position == symbol.body_position);
        let Some(Syntax::Format(format)) = def.map(|def| catalog.def(def).schema.syntax) else { return false };
        let mut depth = 0_isize;
        format.elements.iter().any(|element| {
            let schema::Element::Literal(text) = *element else { return false };
            depth +=
                isize::from(matches!(text, "<" | "(" | "[" | "{")) - isize::from(matches!(text, ">" | ")" | "]" | "}"));
            text == ":" && depth == 0
        })
    }

    #[cold]
    pub(crate) fn wrong_attr_type(&self, position: TextPosition, expected: Type, found: Type) -> Diagnostic {
        let (expected, found) = (expected.quoted(self.cx), found.quoted(self.cx));
        let message = format!("attribute type different than expected: expected {expected}, but got {found}");
        self.syntax_error_at(position, message)
    }

    /// Reads an alias, or an attribute of a dialect that is known to have no type, so that a `:` after it is left alone.
    pub(crate) fn attr_without_type(&mut self) -> ParseResult<Attr> {
        let token = self.token;
        let Some(symbol) = self.dialect_symbol()? else { return self.aliased_attr(token) };
        self.dialect_attr(symbol, None)
    }

    /// Makes the type that `symbol` spells.
    fn dialect_type(&mut self, symbol: DialectSymbol<'a>) -> ParseResult<Type> {
        if let Some(def) = self.quoted_def(symbol, |spec| spec.types) {
            return self.within_symbol(symbol, |p| p.generic_type(def));
        }
        if self.is_declared(symbol, |dialect| dialect.has_undeclared_types, Catalog::type_named) {
            return self.within_symbol(symbol, |p| {
                let def = p.mnemonic(symbol, "type", Catalog::type_named)?;
                if let Some(text) = p.verbatim_rest(symbol, def)? {
                    return p.checked(symbol.position, def.make_type(p.cx, vec![text]));
                }
                p.defined_type(def, true)
            });
        }
        let body = self.opaque_body(symbol)?;
        let ty = self.checked(symbol.position, OpaqueType::try_new(self.cx, symbol.dialect, body))?;
        self.check_unregistered(symbol, format_args!("`!\"{}\"<\"{}\">` type", symbol.dialect, symbol.body))?;
        Ok(ty.into())
    }

    /// Makes the attribute that `symbol` spells. `ty` is the type after it, or the one that is expected.
    fn dialect_attr(&mut self, symbol: DialectSymbol<'a>, ty: Option<Type>) -> ParseResult<Attr> {
        if let Some(def) = self.quoted_def(symbol, |spec| spec.attrs) {
            return self.within_symbol(symbol, |p| p.generic_attr(def, ty));
        }
        if self.is_declared(symbol, |dialect| dialect.has_undeclared_attrs, Catalog::attr_named) {
            return self.within_symbol(symbol, |p| {
                let def = p.mnemonic(symbol, "attribute", Catalog::attr_named)?;
                if let Some(text) = p.verbatim_rest(symbol, def)? {
                    // Its C++ may keep a type that its spec does not mention.
                    let ty = ty.filter(|&ty| ty != Type::NONE);
                    return p.checked(symbol.position, def.make_attr(p.cx, vec![text], ty));
                }
                p.defined_attr(def, ty, true)
            });
        }
        let (cx, ty) = (self.cx, ty.unwrap_or(Type::NONE));
        let body = self.opaque_body(symbol)?;
        let attr = self.checked(symbol.position, OpaqueAttr::try_new(cx, symbol.dialect, body, ty))?;
        let DialectSymbol { dialect, body, .. } = symbol;
        self.check_unregistered(symbol, format_args!("#\"{dialect}\"<\"{body}\"> : {} attribute", ty.quoted(cx)))?;
        Ok(attr.into())
    }

    /// The definition that `symbol` names, if it is in the generic form.
    fn quoted_def(
        &self,
        symbol: DialectSymbol<'a>,
        defs: fn(&schema::Spec) -> &'static [schema::Def],
    ) -> Option<DefId> {
        let name = symbol.body.trim_start().strip_prefix('"')?.split('"').next()?;
        let mut all = self.cx.catalog.specs.iter().flat_map(|(spec, _)| defs(spec));
        let def = self.cx.catalog.def_of(all.find(|def| def.name.split_once('.') == Some((symbol.dialect, name)))?)?;
        Some(def).filter(|&def| !matches!(self.cx.catalog.def(def).schema.syntax, Syntax::Verbatim))
    }

    /// Whether a spec has, or should have, the definition of `symbol`.
    fn is_declared(
        &self,
        symbol: DialectSymbol<'a>,
        is_open: fn(&schema::Dialect) -> bool,
        find: fn(&Catalog, &str) -> Option<DefId>,
    ) -> bool {
        let catalog = &self.cx.catalog;
        catalog.dialect(symbol.dialect).is_some_and(|(dialect, _)| !is_open(dialect))
            || find(catalog, &String::from_utf8_lossy(&full_name(symbol.dialect, leading_word(symbol.body)))).is_some()
    }

    /// Reads all of `symbol` after its mnemonic as one parameter, if that is how `def` is stored.
    fn verbatim_rest(&mut self, symbol: DialectSymbol<'a>, def: DefId) -> ParseResult<Option<Param>> {
        if !matches!(self.cx.catalog.def(def).schema.syntax, Syntax::Verbatim) {
            return Ok(None);
        }
        self.lexer.skip_to(symbol.body_position.offset + symbol.body.len());
        self.bump();
        let rest = &symbol.body.trim()[leading_word(symbol.body).len()..];
        Ok(Some(Param::Str(self.kept_text(rest, symbol.position)?)))
    }

    /// What an opaque type or attribute holds. That of a dialect that is wholly unknown is not looked into, as in MLIR.
    fn opaque_body(&mut self, symbol: DialectSymbol<'a>) -> ParseResult<Ident> {
        match self.cx.open_dialects.contains(symbol.dialect) {
            true => self.kept_text(symbol.body, symbol.position),
            false => Ok(Ident::new(self.cx, symbol.body)),
        }
    }

    /// Reads a group in angle brackets as one parameter.
    pub(crate) fn verbatim_group(&mut self) -> ParseResult<Param> {
        let start = self.position();
        if !self.at("<") {
            return Err(self.error("expected '<'"));
        }
        self.lexer.seek(start);
        self.skip_balanced()?;
        let text = &self.lexer.source()[start.offset..self.lexer.position().offset];
        self.bump();
        self.kept_text(text, start).map(Param::Str)
    }

    /// Reads the name of a type or attribute of a registered dialect.
    fn mnemonic(
        &mut self,
        symbol: DialectSymbol<'a>,
        noun: &str,
        find: fn(&Catalog, &str) -> Option<DefId>,
    ) -> ParseResult<DefId> {
        let (dialect, position, mnemonic) =
            (symbol.dialect, self.position(), self.optional_keyword().unwrap_or_default());
        find(&self.cx.catalog, &String::from_utf8_lossy(&full_name(dialect, mnemonic))).ok_or_else(|| {
            let specs = self.cx.catalog.specs.iter();
            let mut defs = specs.flat_map(|(spec, _)| if noun == "type" { spec.types } else { spec.attrs });
            if !defs.any(|def| crate::dialect::dialect_of(def.name) == dialect) {
                self.error_at(position, format_args!("dialect '{dialect}' provides no {noun} parsing hook"))
            } else if mnemonic.is_empty() {
                self.error_at(position, "expected valid keyword")
            } else {
                self.error_at(position, format_args!("unknown {noun} `{mnemonic}` in dialect `{dialect}`"))
            }
        })
    }

    fn check_unregistered(&self, symbol: DialectSymbol<'a>, what: std::fmt::Arguments<'_>) -> ParseResult {
        if self.allows_unregistered_dialects || self.cx.open_dialects.contains(symbol.dialect) {
            return Ok(());
        }
        let advice = "If this is intended, pass --allow-unregistered-dialect";
        Err(self.syntax_error_at(symbol.position, format_args!("{what} created with unregistered dialect. {advice}")))
    }

    /// Runs `parse` on the body of `symbol`, which it must read whole, and then carries on where the parser was.
    pub(crate) fn within_symbol<T>(
        &mut self,
        symbol: DialectSymbol<'a>,
        parse: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<T> {
        let (after, custom_op) = (self.checkpoint(), self.set_custom_op(None));
        self.lexer.truncate(symbol.body_position.offset + symbol.body.len());
        self.seek(symbol.body_position);
        let value = Parser::without_choices(&mut &mut *self, |p| parse(p)).and_then(|value| {
            match self.position().offset < symbol.body_position.offset + symbol.body.len() {
                true => Err(self.syntax_error(format_args!("unexpected '{}'", self.token.text))),
                false => Ok(value),
            }
        });
        self.set_custom_op(custom_op);
        let value = value?;
        self.rewind(after);
        Ok(value)
    }

    /// Reads the next token and any body in angle brackets that touches it. `None` means that it was an alias.
    fn dialect_symbol(&mut self) -> ParseResult<Option<DialectSymbol<'a>>> {
        let Token { text, position, .. } = self.token;
        let name_end = position.offset + text.len();
        let has_brackets = self.lexer.byte(name_end) == b'<';
        if has_brackets {
            self.skip_balanced()?;
        }
        let end = self.lexer.position().offset;
        self.bump();
        let source = self.lexer.source();
        Ok(match text[1..].split_once('.') {
            Some((dialect, _)) => {
                let body_position = position.advanced(dialect.len() + 2);
                let body = &source[body_position.offset..end];
                Some(DialectSymbol { dialect, body, body_position, position: body_position })
            }
            None => has_brackets.then(|| {
                let body_position = position.advanced(text.len() + 1);
                DialectSymbol { dialect: &text[1..], body: &source[name_end + 1..end - 1], body_position, position }
            }),
        })
    }

    /// Moves the lexer from a `<` to just after its `>`. Between them, anything goes whose brackets are balanced.
    fn skip_balanced(&mut self) -> ParseResult {
        let start = self.lexer.position();
        let unbalanced = |open: u8| format!("unbalanced '{}' character in pretty dialect name", char::from(open));
        let mut open = SmallVec::<[u8; 16]>::new();
        let mut offset = start.offset;
        loop {
            let byte = self.lexer.byte(offset);
            offset += 1;
            match (byte, open.last().copied()) {
                (b'<' | b'[' | b'(' | b'{', _) => open.push(byte),
                (b'>', Some(b'<')) | (b']', Some(b'[')) | (b')', Some(b'(')) | (b'}', Some(b'{')) => _ = open.pop(),
                (b'>' | b']' | b')' | b'}' | 0, Some(last)) => {
                    return Err(self.syntax_error_at(start, unbalanced(last)));
                }
                (b'-', _) if self.lexer.byte(offset) == b'>' => offset += 1,
                (b'"', _) => match self.lexer.string_end(offset) {
                    Ok(end) => offset = end,
                    Err((at, fault)) => {
                        self.lexer.skip_to(at);
                        return Err(self.syntax_error_at(self.lexer.position(), fault));
                    }
                },
                _ => {}
            }
            if open.is_empty() {
                self.lexer.skip_to(offset);
                return Ok(());
            }
        }
    }
}
