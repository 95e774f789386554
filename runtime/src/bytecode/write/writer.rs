//! Writes references to what a file's tables hold, and the other values that encodings are made of.
//!
//! Whatever is referred to gets the next number of its table, and is encoded later.

use std::borrow::Cow;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::buffer::Buffer;
use crate::bytecode::limits::Expansion;
use crate::context::{Attr, Context, Ident, Location, Position, StringAttr, Type};
use crate::support::{ApFloat, ApInt};

/// How many points in files are remembered. Ops that share one are seldom far apart, and a repeat costs only its bytes.
const RECENT_POINTS: usize = 1 << 12;

/// An entry of the table of attributes.
#[derive(Clone, Copy)]
pub(super) enum StoredAttr {
    Attr(Attr),
    /// The location of a point, whose file has this number in the same table.
    Point {
        file: u32,
        line: u32,
        column: u32,
    },
}

/// Names, numbered in the order in which they first come.
#[derive(Default)]
pub(super) struct Names {
    pub list: Vec<Ident>,
    numbers: HashMap<Ident, usize>,
}

impl Names {
    pub fn number(&mut self, name: Ident) -> usize {
        *self.numbers.entry(name).or_insert_with(|| {
            self.list.push(name);
            self.list.len() - 1
        })
    }
}

/// Types or attributes, numbered in the order in which they first come.
pub(super) struct Entries<T> {
    pub list: Vec<T>,
    /// One more than the number of each, or 0, by the index of its handle.
    numbers: Vec<u32>,
}

impl<T> Entries<T> {
    fn new() -> Self {
        Self { list: Vec::new(), numbers: Vec::new() }
    }

    #[inline]
    fn number(&mut self, handle: usize, entry: T) -> usize {
        if self.numbers.len() <= handle {
            self.numbers.resize(handle + 1, 0);
        }
        if self.numbers[handle] == 0 {
            self.list.push(entry);
            self.numbers[handle] = self.list.len() as u32;
        }
        self.numbers[handle] as usize - 1
    }
}

/// Writes the encoding of one type or attribute, for [`BytecodeHooks`](crate::BytecodeHooks).
pub struct Writer<'a> {
    cx: &'a Context,
    pub(super) version: u64,
    pub(super) out: Buffer<'a>,
    pub(super) strings: Names,
    pub(super) dialects: Names,
    pub(super) resources: Names,
    pub(super) attrs: Entries<StoredAttr>,
    pub(super) types: Entries<Type>,
    pub(super) expansion: Expansion,
    recent_points: Box<[(Location, u32)]>,
    /// The file of the last point, and the number of its name.
    file: Option<(Ident, u32)>,
}

crate::support::debug_by_name!(Writer<'_>);

impl<'a> Writer<'a> {
    pub(super) fn new(cx: &'a Context, version: u64) -> Self {
        let (out, strings, dialects, resources, expansion) = Default::default();
        let (attrs, types) = (Entries::new(), Entries::new());
        let recent_points = vec![(Location::UNKNOWN, 0); RECENT_POINTS].into();
        Self { cx, version, out, strings, dialects, resources, attrs, types, expansion, recent_points, file: None }
    }

    /// Where the types and attributes live.
    #[inline]
    pub fn cx(&self) -> &'a Context {
        self.cx
    }

    /// Writes an unsigned number, in one byte if it is below 128.
    #[inline]
    pub fn number(&mut self, number: u64) -> &mut Self {
        self.out.number(number);
        self
    }

    /// Writes a signed number.
    pub fn signed(&mut self, number: i64) -> &mut Self {
        self.number((number << 1 ^ number >> 63) as u64)
    }

    /// Writes a truth value.
    pub fn boolean(&mut self, value: bool) -> &mut Self {
        self.out.byte(value.into());
        self
    }

    /// Writes an integer without its width.
    pub fn integer(&mut self, value: &ApInt) -> &mut Self {
        let bits = if value.is_negative() { value.width() } else { value.significant_bits() };
        let mut bytes = SmallVec::<[u8; 16]>::from_elem(0, 8 * bits.div_ceil(64).max(1) as usize);
        value.write_le_bytes(&mut bytes);
        self.bits(value.width(), &bytes)
    }

    /// Writes a float without its kind.
    pub fn float(&mut self, value: ApFloat) -> &mut Self {
        self.bits(value.kind().width(), &value.to_bits().to_le_bytes())
    }

    fn bits(&mut self, width: u32, bytes: &[u8]) -> &mut Self {
        let words = bytes.as_chunks().0;
        let word = |w: &mut Self, word: &[u8; 8]| _ = w.signed(i64::from_le_bytes(*word));
        match width {
            0..=8 => self.out.byte(bytes[0]),
            9..=64 => word(self, &words[0]),
            _ => _ = self.list(&words[..=words.iter().rposition(|it| *it != [0; 8]).unwrap_or(0)], word),
        }
        self
    }

    /// Writes bytes in place. If there are many, they are not copied before the file is written.
    pub fn blob(&mut self, bytes: impl Into<Cow<'a, [u8]>>) -> &mut Self {
        let bytes = bytes.into();
        self.out.count(bytes.len());
        self.out.bytes(bytes);
        self
    }

    /// Writes a list, calling `item` to write each entry, which must take at least a byte.
    pub fn list<T>(&mut self, items: &[T], mut item: impl FnMut(&mut Self, &T)) -> &mut Self {
        self.out.count(items.len());
        items.iter().for_each(|it| item(self, it));
        self
    }

    /// Writes a string, which the file holds once however often it is written.
    pub fn string(&mut self, string: Ident) -> &mut Self {
        let number = self.string_number(string);
        self.number(number as u64)
    }

    pub(super) fn string_number(&mut self, string: Ident) -> usize {
        self.expansion.add(string.as_bytes(self.cx).len());
        self.strings.number(string)
    }

    /// Writes a name as a string attribute.
    pub(super) fn name(&mut self, name: Ident) -> &mut Self {
        self.expansion.add(name.as_bytes(self.cx).len());
        self.attr(StringAttr::new(self.cx, name))
    }

    /// Writes a type, which the file holds once however often it is written.
    #[inline]
    pub fn ty(&mut self, ty: impl Into<Type>) -> &mut Self {
        let number = self.type_number(ty.into());
        self.number(number as u64)
    }

    #[inline]
    pub(super) fn type_number(&mut self, ty: Type) -> usize {
        self.types.number(ty.index(), ty)
    }

    /// Writes an attribute, which the file holds once however often it is written.
    #[inline]
    pub fn attr(&mut self, attr: impl Into<Attr>) -> &mut Self {
        let number = self.attr_number(attr.into());
        self.number(number as u64)
    }

    /// Writes an attribute, or that there is none.
    pub fn optional_attr(&mut self, attr: Option<impl Into<Attr>>) -> &mut Self {
        let number = attr.map(|attr| self.attr_number(attr.into()));
        self.out.flagged(number.unwrap_or(0), number.is_some());
        self
    }

    #[inline]
    pub(super) fn attr_number(&mut self, attr: Attr) -> usize {
        self.attrs.number(attr.index(), StoredAttr::Attr(attr))
    }

    #[inline]
    pub(super) fn location(&mut self, location: Location) -> &mut Self {
        let Some(Position { file, line, column }) = location.inline_position(self.cx) else {
            return self.attr(location.to_attr(self.cx));
        };
        // The bits of a location depend on what else the context has seen, which must not show in the output.
        let place = (line as usize).wrapping_mul(61).wrapping_add(column as usize) % RECENT_POINTS;
        if self.recent_points[place].0 != location {
            self.expansion.add(file.as_bytes(self.cx).len());
            let file = self.file_number(file);
            self.recent_points[place] = (location, self.attrs.list.len() as u32);
            self.attrs.list.push(StoredAttr::Point { file, line, column });
        }
        self.number(self.recent_points[place].1.into())
    }

    #[inline]
    fn file_number(&mut self, file: Ident) -> u32 {
        if let Some((_, number)) = self.file.filter(|last| last.0 == file) {
            return number;
        }
        let name = StringAttr::new(self.cx, file).into();
        let number = self.attr_number(name) as u32;
        self.file.insert((file, number)).1
    }
}
