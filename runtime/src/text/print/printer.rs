//! The printer's state, and the steps that all syntax is made of.

use super::marker::Marker;
use super::op::OpTexts;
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
    /// The same for what comes before `buffer`, which other threads may have written.
    pub(super) earlier: Vec<Vec<u8>>,
    pub(crate) uses_aliases: bool,
    /// Present when enough is printed for them to pay.
    pub(super) caches: Option<Box<Caches>>,
    pub(super) depth: usize,
    indent: usize,
}

crate::support::debug_by_name!(Printer<'_>);

#[derive(Default)]
pub(super) struct Caches {
    pub types: TypeTexts,
    pub ops: OpTexts,
}

/// A copy of this many bytes needs no call.
pub(super) const SHORT: usize = 32;

impl<'a> Printer<'a> {
    /// A printer for a short text, which writes everything in place.
    pub(crate) fn new(cx: &'a Context) -> Self {
        Printer { cx, buffer: Vec::new(), earlier: Vec::new(), uses_aliases: false, caches: None, depth: 0, indent: 0 }
    }

    /// A printer for ops. If it `uses_aliases`, its output is a whole file, with alias definitions and resources.
    pub(crate) fn for_ops(cx: &'a Context, uses_aliases: bool) -> Self {
        Printer { uses_aliases, caches: Some(Box::default()), ..Printer::new(cx) }
    }

    /// A printer that goes on where this one stands, in a buffer to [`append`](Self::append) later.
    pub(super) fn fork(&self, buffer: Vec<u8>, caches: Option<Box<Caches>>) -> Self {
        Printer { buffer, earlier: Vec::new(), caches, ..*self }
    }

    pub(super) fn append(&mut self, buffer: Vec<u8>) {
        self.earlier.extend([std::mem::take(&mut self.buffer), buffer]);
    }

    pub(super) fn buffers(&self) -> impl Iterator<Item = &[u8]> {
        self.earlier.iter().chain([&self.buffer]).map(Vec::as_slice)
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

    /// Writes a prefix of a few bytes, and then `number` in decimal.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn numbered(&mut self, prefix: &str, mut number: u32) -> &mut Self {
        let (mut bytes, len) = ([0; SHORT], prefix.len() + number.checked_ilog10().unwrap_or(0) as usize + 1);
        bytes[..prefix.len()].copy_from_slice(prefix.as_bytes());
        let start = self.buffer.len();
        copy_start(&mut self.buffer, &bytes, len);
        for digit in self.buffer[start + prefix.len()..].iter_mut().rev() {
            (*digit, number) = (b'0' + (number % 10) as u8, number / 10);
        }
        self
    }

    /// Starts a new line at the current indentation.
    #[inline]
    pub fn newline(&mut self) -> &mut Self {
        const LINE: [u8; SHORT] = *b"\n                               ";
        if self.indent < SHORT {
            copy_start(&mut self.buffer, &LINE, 1 + self.indent);
            return self;
        }
        self.text("\n").write_indent()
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

/// Appends the first `len` bytes of `source`. It is fastest if `source` has at least [`SHORT`] bytes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn copy_start(buffer: &mut Vec<u8>, source: &[u8], len: usize) {
    let end = buffer.len() + len;
    match source.first_chunk::<SHORT>().filter(|_| len <= SHORT) {
        Some(chunk) => buffer.extend_from_slice(chunk),
        None => buffer.extend_from_slice(&source[..len]),
    }
    buffer.truncate(end);
}

impl Write for Printer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text(text);
        Ok(())
    }
}
