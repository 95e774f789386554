//! The printer's state, and the steps that all syntax is made of.

use super::marker::Marker;
use super::types::TypeTexts;
use crate::context::{Context, Ident};
use crate::support::is_bare_identifier;
use crate::support::limits::MAX_NESTING;
use std::fmt::{self, Display, Write};

pub(super) const HEX_DIGITS: &[u8; 16] = b"0123456789ABCDEF";

/// Writes types, attributes and their parts as text. Hand-written syntax is built from its methods, which chain:
/// `p.text("<").ty(element).text(", ").integer(size).text(">")`.
pub struct Printer<'a> {
    pub(super) cx: &'a Context,
    /// UTF-8 text with markers in it.
    pub(super) buffer: Vec<u8>,
    pub(crate) uses_aliases: bool,
    /// Present when enough is printed for the cache to pay.
    pub(super) type_texts: Option<TypeTexts>,
    pub(super) depth: usize,
    indent: usize,
}

crate::support::debug_by_name!(Printer<'_>);

impl<'a> Printer<'a> {
    /// A printer for a short text, which writes everything in place.
    pub(crate) fn new(cx: &'a Context) -> Self {
        Printer { cx, buffer: Vec::new(), uses_aliases: false, type_texts: None, depth: 0, indent: 0 }
    }

    /// A printer for ops. If it `uses_aliases`, its output is a whole file, with alias definitions and resources.
    pub(crate) fn for_ops(cx: &'a Context, uses_aliases: bool) -> Self {
        Printer { uses_aliases, type_texts: Some(TypeTexts::default()), ..Printer::new(cx) }
    }

    /// An empty printer that goes on where this one stands, to [`append`](Self::append) later.
    pub(crate) fn fork(&self) -> Self {
        Printer { depth: self.depth, indent: self.indent, ..Self::for_ops(self.cx, self.uses_aliases) }
    }

    pub(crate) fn append(&mut self, fork: Self) {
        self.buffer.extend_from_slice(&fork.buffer);
    }

    /// Where the printed types and attributes live.
    #[inline]
    pub fn cx(&self) -> &'a Context {
        self.cx
    }

    /// Writes `text` as it is.
    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        match *text.as_bytes() {
            [only] => self.buffer.push(only),
            ref bytes => self.buffer.extend_from_slice(bytes),
        }
        self
    }

    /// Writes a space, unless the text ends with one.
    pub(crate) fn space(&mut self) -> &mut Self {
        if self.buffer.ends_with(b" ") { self } else { self.text(" ") }
    }

    /// Writes what `value` displays as.
    pub fn display(&mut self, value: impl Display) -> &mut Self {
        write!(self, "{value}").expect("a `Display` implementation returned an error");
        self
    }

    /// Writes an integer in decimal.
    #[inline]
    pub fn integer(&mut self, value: impl Into<i128>) -> &mut Self {
        let value = value.into();
        match i64::try_from(value) {
            Ok(small) => self.text(itoa::Buffer::new().format(small)),
            Err(_) => self.display(value),
        }
    }

    /// Writes a count or a position in decimal.
    #[inline]
    pub fn count(&mut self, value: usize) -> &mut Self {
        self.text(itoa::Buffer::new().format(value))
    }

    /// Starts a new line at the current indentation.
    pub fn newline(&mut self) -> &mut Self {
        self.buffer.push(b'\n');
        self.write_indent()
    }

    pub(crate) fn write_indent(&mut self) -> &mut Self {
        self.buffer.resize(self.buffer.len() + self.indent, b' ');
        self
    }

    /// Indents the following lines one step more.
    pub fn indent(&mut self) -> &mut Self {
        self.indent += 2;
        self
    }

    /// Indents the following lines one step less.
    pub fn dedent(&mut self) -> &mut Self {
        self.indent = self.indent.saturating_sub(2);
        self
    }

    /// Writes a string literal.
    pub fn string(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        let mut rest = bytes.as_ref();
        self.buffer.push(b'"');
        while let Some(at) = rest.iter().position(|byte| matches!(byte, ..b' ' | b'"' | b'\\' | 0x7f..)) {
            self.buffer.extend_from_slice(&rest[..at]);
            match usize::from(rest[at]) {
                0x5c => self.buffer.extend_from_slice(b"\\\\"),
                byte => self.buffer.extend_from_slice(&[b'\\', HEX_DIGITS[byte >> 4], HEX_DIGITS[byte & 15]]),
            }
            rest = &rest[at + 1..];
        }
        self.buffer.extend_from_slice(rest);
        self.text("\"")
    }

    /// Writes `name` bare if it is an identifier, and as a string literal otherwise.
    pub fn keyword_or_string(&mut self, name: impl AsRef<[u8]>) -> &mut Self {
        if !is_bare_identifier(name.as_ref()) {
            return self.string(name);
        }
        self.buffer.extend_from_slice(name.as_ref());
        self
    }

    /// Writes `@name`, or `@"name"` if that is no identifier.
    pub fn symbol_name(&mut self, name: Ident) -> &mut Self {
        let name = name.as_bytes(self.cx);
        self.text("@").keyword_or_string(name)
    }

    /// Writes each item with `print`, and `, ` between them: `p.list(types, Printer::ty)`.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        self.separated(", ", items, print)
    }

    /// Writes each item with `print`, and `separator` between them.
    pub fn separated<T>(
        &mut self,
        separator: &str,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(separator);
            }
            print(self, item);
        }
        self
    }

    pub(super) fn mark(&mut self, marker: Marker) -> &mut Self {
        self.buffer.extend_from_slice(&marker.encode());
        self
    }

    /// Runs `print` one level deeper. What was built deeper than any parser accepts is cut off, in a way that cannot
    /// be mistaken for IR.
    pub(crate) fn nested(&mut self, print: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        if self.depth > 2 * MAX_NESTING {
            return self.text("<<NESTED TOO DEEPLY>>");
        }
        self.depth += 1;
        print(self).depth -= 1;
        self
    }
}

impl Write for Printer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text(text);
        Ok(())
    }
}
