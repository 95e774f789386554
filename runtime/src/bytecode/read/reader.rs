//! Reads references to what a file's tables hold, and the other values that encodings are made of.

use std::fmt::Display;

use smallvec::SmallVec;

use super::cursor::{Cursor, ReadError, ReadResult};
use super::dialects::Dialect;
use crate::bytecode::limits::{self, Expansion};
use crate::context::{Attr, AttrData, AttrView, Context, Ident, InvalidParameters, Location, Type, TypeView};
use crate::support::{ApFloat, ApInt, FloatKind};

/// What the rest of a file refers to by number.
pub(super) struct Tables<'a> {
    pub cx: &'a Context,
    pub version: u64,
    pub file_size: usize,
    pub strings: Vec<Ident>,
    /// The key in the context of each resource.
    pub resources: Vec<Ident>,
    /// Each is `None` until it is decoded.
    pub attrs: Vec<Option<StoredAttr>>,
    pub types: Vec<Option<Type>>,
}

/// An entry of the table of attributes. Most are the locations of ops, which need not be interned.
#[derive(Clone, Copy)]
pub(super) enum StoredAttr {
    Attr(Attr),
    Location(Location),
}

impl StoredAttr {
    pub fn new(cx: &Context, attr: Attr) -> Self {
        Location::from_attr(cx, attr).map_or(Self::Attr(attr), Self::Location)
    }
}

/// A place in the table of attributes or in that of types.
#[derive(Clone, Copy)]
pub(super) enum EntryId {
    Attr(usize),
    Type(usize),
}

/// Reads the encoding of one type, one attribute or the properties of one op, for
/// [`BytecodeHooks`](crate::BytecodeHooks). Each method reads what its namesake of [`Writer`](crate::bytecode::Writer)
/// writes.
pub struct Reader<'a> {
    pub(super) cursor: Cursor<'a>,
    pub(super) tables: &'a Tables<'a>,
    pub(super) expansion: Expansion,
    /// The dialect whose encoding is being read.
    pub(super) dialect: Option<&'a Dialect>,
    /// The entry that was asked for before it was decoded.
    pub(super) awaited: Option<EntryId>,
}

crate::support::debug_by_name!(Reader<'_>);

impl<'a> Reader<'a> {
    pub(super) fn new(cursor: Cursor<'a>, tables: &'a Tables<'a>, expansion: Expansion) -> Self {
        Self { cursor, tables, expansion, dialect: None, awaited: None }
    }

    /// Where types and attributes are made.
    #[inline]
    pub fn cx(&self) -> &'a Context {
        self.tables.cx
    }

    /// The `bytecodeVersion` that the dialect had when the file was written.
    pub fn dialect_version(&self) -> u64 {
        self.dialect.map_or(0, |dialect| dialect.version)
    }

    /// An error at what was read last.
    #[cold]
    pub fn error(&self, message: impl Display) -> ReadError {
        self.cursor.error(message)
    }

    /// Turns the refusal of a `try_new` into an error.
    #[inline]
    pub fn checked<T>(&self, result: Result<T, InvalidParameters>) -> ReadResult<T> {
        result.map_err(|error| self.error(error))
    }

    #[cold]
    pub(crate) fn unknown_encoding(&self, what: impl Display) -> ReadError {
        let dialect = self.dialect.map_or("", |dialect| dialect.name.as_str(self.cx()));
        self.error(format_args!("cannot read {what} in the unknown encoding of dialect '{dialect}'"))
    }

    /// Reads an unsigned number.
    #[inline]
    pub fn number(&mut self) -> ReadResult<u64> {
        self.cursor.number()
    }

    /// Reads a signed number.
    #[inline]
    pub fn signed(&mut self) -> ReadResult<i64> {
        self.cursor.flagged().map(|(magnitude, is_negative)| magnitude as i64 ^ -i64::from(is_negative))
    }

    /// Reads a truth value.
    pub fn boolean(&mut self) -> ReadResult<bool> {
        self.cursor.byte().map(|byte| byte != 0)
    }

    /// Reads an integer of this width.
    pub fn integer(&mut self, width: u32) -> ReadResult<ApInt> {
        Ok(ApInt::from_le_bytes(width, &self.bits(width)?))
    }

    /// Reads a float of this kind.
    pub fn float(&mut self, kind: FloatKind) -> ReadResult<ApFloat> {
        Ok(ApFloat::from_le_bytes(kind, &self.bits(kind.width())?))
    }

    fn bits(&mut self, width: u32) -> ReadResult<SmallVec<[u8; 16]>> {
        let words = match width {
            0..=8 => return Ok(SmallVec::from_slice(&[self.cursor.byte()?])),
            9..=64 => 1,
            _ => self.cursor.count()?,
        };
        if words > width.div_ceil(64) as usize {
            return Err(self.error(format_args!("a number of {width} bits cannot have {words} words")));
        }
        let mut bytes = SmallVec::new();
        for _ in 0..words {
            bytes.extend_from_slice(&self.signed()?.to_le_bytes());
        }
        Ok(bytes)
    }

    /// Reads bytes that lie in place, without copying them.
    pub fn blob(&mut self) -> ReadResult<&'a [u8]> {
        let size = self.number()?;
        self.cursor.bytes(size)
    }

    /// Reads a list, calling `item` to read each entry, which must take at least a byte.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> ReadResult<T>) -> ReadResult<Vec<T>> {
        (0..self.cursor.count()?).map(|_| item(self)).collect()
    }

    /// Reads a string.
    pub fn string(&mut self) -> ReadResult<Ident> {
        let index = self.number()?;
        self.string_at(index)
    }

    pub(super) fn string_at(&mut self, index: u64) -> ReadResult<Ident> {
        let string = self.tables.strings[self.cursor.within(index, self.tables.strings.len(), "string")?];
        self.expand(string.as_bytes(self.cx()).len()).map(|()| string)
    }

    /// Reads a string attribute that stands for a name.
    #[inline]
    pub(super) fn name(&mut self) -> ReadResult<Ident> {
        let cx = self.cx();
        match *self.attr::<Attr>()?.data(cx) {
            AttrData::String { value, ty: Type::NONE } => self.expand(value.as_bytes(cx).len()).map(|()| value),
            _ => Err(self.error("expected a string attribute without a type")),
        }
    }

    /// Reads a type that must be a `V`, which may be `Type` itself.
    #[inline]
    pub fn ty<V: TypeView>(&mut self) -> ReadResult<V> {
        let index = self.number()?;
        self.type_at(index)?.cast(self.cx()).ok_or_else(|| self.error("invalid kind of type specified"))
    }

    #[inline]
    pub(super) fn type_at(&mut self, index: u64) -> ReadResult<Type> {
        let index = self.cursor.within(index, self.tables.types.len(), "type")?;
        self.tables.types[index].ok_or_else(|| self.wait_for(EntryId::Type(index)))
    }

    /// Reads an attribute that must be a `V`, which may be `Attr` itself.
    #[inline]
    pub fn attr<V: AttrView>(&mut self) -> ReadResult<V> {
        let index = self.number()?;
        self.attr_at(index)
    }

    /// Reads such an attribute, or that there is none.
    #[inline]
    pub fn optional_attr<V: AttrView>(&mut self) -> ReadResult<Option<V>> {
        let (index, is_present) = self.cursor.flagged()?;
        is_present.then(|| self.attr_at(index)).transpose()
    }

    #[inline]
    fn attr_at<V: AttrView>(&mut self, index: u64) -> ReadResult<V> {
        let attr = match self.stored_attr(index)? {
            StoredAttr::Attr(attr) => attr,
            StoredAttr::Location(location) => location.to_attr(self.cx()),
        };
        attr.cast(self.cx()).ok_or_else(|| self.error("invalid kind of attribute specified"))
    }

    #[inline]
    pub(super) fn location(&mut self) -> ReadResult<Location> {
        let index = self.number()?;
        match self.stored_attr(index)? {
            StoredAttr::Location(location) => Ok(location),
            StoredAttr::Attr(_) => Err(self.error("expected a location")),
        }
    }

    #[inline]
    fn stored_attr(&mut self, index: u64) -> ReadResult<StoredAttr> {
        let index = self.cursor.within(index, self.tables.attrs.len(), "attribute")?;
        self.tables.attrs[index].ok_or_else(|| self.wait_for(EntryId::Attr(index)))
    }

    #[cold]
    fn wait_for(&mut self, entry: EntryId) -> ReadError {
        self.awaited.get_or_insert(entry);
        self.error("")
    }

    /// Counts `size` more bytes of text that the file stands for.
    #[inline]
    pub(super) fn expand(&mut self, size: usize) -> ReadResult {
        self.expansion.add(size);
        self.check_expansion()
    }

    #[inline]
    pub(super) fn check_expansion(&self) -> ReadResult {
        if self.expansion.fits(self.tables.file_size) { Ok(()) } else { Err(self.error(limits::too_large())) }
    }
}
