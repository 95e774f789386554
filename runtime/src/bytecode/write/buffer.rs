//! Bytes that are being put together. Large pieces are linked in and not copied.

use std::borrow::Cow;
use std::io::{self, Read, Write};

use crate::bytecode::format::{PADDING, section};
use crate::context::ResourceBlob;

/// Fewer bytes than this are copied, which costs less than keeping track of them.
const LARGE: usize = 1024;

pub(super) enum Piece<'a> {
    Bytes(Cow<'a, [u8]>),
    Resource(ResourceBlob),
    Padding(usize),
}

#[derive(Default)]
pub(super) struct Buffer<'a> {
    pieces: Vec<Piece<'a>>,
    pieces_len: usize,
    /// What follows the pieces.
    pub tail: Vec<u8>,
}

impl<'a> Buffer<'a> {
    #[inline]
    pub fn len(&self) -> usize {
        self.pieces_len + self.tail.len()
    }

    #[inline]
    pub fn byte(&mut self, byte: u8) {
        self.tail.push(byte);
    }

    /// Writes a number, whose first byte ends in one zero bit for each further byte.
    #[inline]
    pub fn number(&mut self, number: u64) {
        if number < 0x80 { self.byte((number as u8) << 1 | 1) } else { self.long_number(number) }
    }

    #[inline(never)]
    fn long_number(&mut self, number: u64) {
        let (length, start) = (number.ilog2() / 7 + 1, self.tail.len());
        if length > 8 {
            self.byte(0);
            return self.tail.extend_from_slice(&number.to_le_bytes());
        }
        self.tail.extend_from_slice(&((number << 1 | 1) << (length - 1)).to_le_bytes());
        self.tail.truncate(start + length as usize);
    }

    /// Writes a count or an index.
    #[inline]
    pub fn count(&mut self, count: usize) {
        self.number(count as u64);
    }

    /// Writes a count or an index with a flag as its lowest bit.
    #[inline]
    pub fn flagged(&mut self, count: usize, flag: bool) {
        self.number((count as u64) << 1 | u64::from(flag));
    }

    pub fn bytes(&mut self, bytes: impl Into<Cow<'a, [u8]>>) {
        match bytes.into() {
            bytes if bytes.len() < LARGE => self.tail.extend_from_slice(&bytes),
            bytes => self.link(Piece::Bytes(bytes)),
        }
    }

    pub fn link(&mut self, piece: Piece<'a>) {
        self.pieces_len = self.len()
            + match &piece {
                Piece::Bytes(bytes) => bytes.len(),
                Piece::Resource(blob) => blob.bytes().len(),
                Piece::Padding(len) => *len,
            };
        self.pieces.extend([Piece::Bytes(std::mem::take(&mut self.tail).into()), piece]);
    }

    pub fn append(&mut self, other: Self) {
        other.pieces.into_iter().for_each(|piece| self.link(piece));
        self.bytes(other.tail);
    }

    /// Pads the buffer to a multiple of `alignment`, and returns how many bytes that took.
    pub fn pad(&mut self, alignment: u32) -> usize {
        let padding = self.len().next_multiple_of(alignment as usize) - self.len();
        self.link(Piece::Padding(padding));
        padding
    }

    pub fn section(&mut self, id: u8, contents: Self) {
        self.byte(id);
        self.count(contents.len());
        self.append(contents);
    }

    /// Writes a section whose contents lie at a multiple of `alignment`, and returns how much padding that took.
    pub fn aligned_section(&mut self, id: u8, contents: Self, alignment: u32) -> usize {
        self.byte(id | section::ALIGNED);
        self.count(contents.len());
        self.number(alignment.into());
        let padding = self.pad(alignment);
        self.append(contents);
        padding
    }

    /// Makes a section of the tail from `start` on.
    pub fn make_section(&mut self, id: u8, start: usize) {
        let end = self.tail.len();
        self.byte(id);
        self.count(end - start);
        let header = self.tail.len() - end;
        self.tail[start..].rotate_right(header);
    }

    pub fn write_to(&self, out: &mut impl Write) -> io::Result<()> {
        for piece in &self.pieces {
            match piece {
                Piece::Bytes(bytes) => out.write_all(bytes)?,
                Piece::Resource(blob) => out.write_all(blob.bytes())?,
                Piece::Padding(len) => _ = io::copy(&mut io::repeat(PADDING).take(*len as u64), out)?,
            }
        }
        out.write_all(&self.tail)
    }
}
