//! A place in a file, from which bytes, numbers and sections are read without trusting any of them.

use std::fmt::{self, Display};

use crate::bytecode::format::{PADDING, section};

/// Why bytecode cannot be read, and at which byte. [`Reader::error`](super::Reader::error) makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<(usize, String)>);

/// What a step of reading bytecode returns.
pub type ReadResult<T = ()> = Result<T, ReadError>;

impl ReadError {
    #[cold]
    pub(super) fn at(offset: usize, message: impl Display) -> Self {
        Self(Box::new((offset, message.to_string())))
    }
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at byte {}: {}", self.0.0, self.0.1)
    }
}

impl std::error::Error for ReadError {}

#[derive(Clone, Copy, Default)]
pub(super) struct Cursor<'a> {
    /// The file from its start to the end of the part that is being read.
    file: &'a [u8],
    offset: usize,
    /// Where the last thing that was read starts, which is where an error points.
    field: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self { file, offset: 0, field: 0 }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    #[inline]
    pub fn remaining(&self) -> usize {
        self.file.len() - self.offset
    }

    #[cold]
    pub fn error(&self, message: impl Display) -> ReadError {
        ReadError::at(self.field, message)
    }

    /// Fails unless all of `what` has been read.
    #[inline]
    pub fn finish(&self, what: &str) -> ReadResult {
        match self.remaining() {
            0 => Ok(()),
            _ => Err(ReadError::at(self.offset, format_args!("unexpected bytes at the end of {what}"))),
        }
    }

    #[inline]
    pub fn bytes(&mut self, count: u64) -> ReadResult<&'a [u8]> {
        self.field = self.offset;
        let bytes = usize::try_from(count).ok().and_then(|count| self.file[self.offset..].get(..count));
        let bytes = bytes.ok_or_else(|| self.cut_short(count))?;
        self.offset += bytes.len();
        Ok(bytes)
    }

    #[cold]
    fn cut_short(&self, count: u64) -> ReadError {
        let (plural, left) = (if count == 1 { "" } else { "s" }, self.remaining());
        self.error(format_args!("expected {count} more byte{plural}, but found {left}"))
    }

    #[inline]
    pub fn byte(&mut self) -> ReadResult<u8> {
        self.field = self.offset;
        let byte = *self.file.get(self.offset).ok_or_else(|| self.cut_short(1))?;
        self.offset += 1;
        Ok(byte)
    }

    /// Reads the bytes before a zero, and that zero.
    pub fn terminated(&mut self) -> ReadResult<&'a [u8]> {
        let length = memchr::memchr(0, &self.file[self.offset..]);
        let length = length.ok_or_else(|| ReadError::at(self.offset, "a string has no end"))?;
        Ok(&self.bytes(length as u64 + 1)?[..length])
    }

    /// Reads a number, whose first byte ends in one zero bit for each further byte.
    #[inline]
    pub fn number(&mut self) -> ReadResult<u64> {
        match self.byte()? {
            first if first & 1 == 1 => Ok(u64::from(first >> 1)),
            first => self.long_number(first),
        }
    }

    fn long_number(&mut self, first: u8) -> ReadResult<u64> {
        let length = first.trailing_zeros() + 1;
        self.offset -= 1;
        let bytes = self.bytes(length.into())?;
        let join = |bytes: &[u8]| bytes.iter().rfold(0, |high, &byte| high << 8 | u64::from(byte));
        Ok(if first == 0 { join(&bytes[1..]) } else { join(bytes) >> length })
    }

    /// Reads a number whose lowest bit is a flag.
    #[inline]
    pub fn flagged(&mut self) -> ReadResult<(u64, bool)> {
        self.number().map(|number| (number >> 1, number & 1 == 1))
    }

    /// Reads how many things follow, each of which takes at least a byte.
    #[inline]
    pub fn count(&mut self) -> ReadResult<usize> {
        let count = self.number()?;
        self.bounded(count)
    }

    /// Checks such a count, which has been read.
    #[inline]
    pub fn bounded(&self, count: u64) -> ReadResult<usize> {
        match usize::try_from(count) {
            Ok(count) if count <= self.remaining() => Ok(count),
            _ => Err(self.error(format_args!("a count of {count} exceeds the {} bytes left", self.remaining()))),
        }
    }

    /// Checks an index that has been read, into a table of `len` of the things called `noun`.
    #[inline]
    pub fn within(&self, index: u64, len: usize, noun: &str) -> ReadResult<usize> {
        match usize::try_from(index) {
            Ok(index) if index < len => Ok(index),
            _ => Err(self.error(format_args!("there is no {noun} number {index}"))),
        }
    }

    /// Reads an index into such a table.
    #[inline]
    pub fn index(&mut self, len: usize, noun: &str) -> ReadResult<usize> {
        let index = self.number()?;
        self.within(index, len, noun)
    }

    /// Passes over `size` bytes, and returns a cursor for them alone.
    #[inline]
    pub fn part(&mut self, size: u64) -> ReadResult<Self> {
        self.bytes(size)?;
        Ok(Self { file: &self.file[..self.offset], offset: self.field, field: self.field })
    }

    /// Reads an alignment.
    pub fn alignment(&mut self) -> ReadResult<u32> {
        let alignment = self.number()?;
        let valid = u32::try_from(alignment).ok().filter(|it| it.is_power_of_two());
        valid.ok_or_else(|| self.error(format_args!("{alignment} is not a valid alignment")))
    }

    /// Passes over the padding up to a multiple of `alignment` from the start of the file.
    pub fn pad(&mut self, alignment: u32) -> ReadResult {
        while !self.offset.is_multiple_of(alignment as usize) {
            if self.byte()? != PADDING {
                return Err(self.error("expected a byte of padding"));
            }
        }
        Ok(())
    }

    /// Passes over a section, and returns its id and its contents.
    pub fn section(&mut self) -> ReadResult<(u8, Self)> {
        let (id, size) = (self.byte()?, self.number()?);
        if id & section::ALIGNED != 0 {
            let alignment = self.alignment()?;
            self.pad(alignment)?;
        }
        Ok((id & !section::ALIGNED, self.part(size)?))
    }

    /// The same for a section within another, which must have this id.
    pub fn nested_section(&mut self, wanted: u8) -> ReadResult<Self> {
        match (self.offset, self.section()?) {
            (_, (id, contents)) if id == wanted => Ok(contents),
            (start, (id, _)) => Err(ReadError::at(start, format_args!("expected section {wanted}, but found {id}"))),
        }
    }
}
