//! Splits IR text into tokens without allocating.

/// A place in the text being parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextPosition {
    pub(crate) offset: usize,
    pub(crate) line: u32,
    pub(crate) column: u32,
}

impl TextPosition {
    /// The line, counted from 1.
    pub fn line(self) -> u32 {
        self.line
    }

    /// The column in bytes, counted from 1.
    pub fn column(self) -> u32 {
        self.column
    }

    /// The position `bytes` further along the same line.
    pub(crate) fn advanced(self, bytes: usize) -> TextPosition {
        TextPosition { offset: self.offset + bytes, line: self.line, column: self.column.saturating_add(bytes as u32) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    End,
    /// Text that is no token. [`Lexer::fault`] says why.
    Error,
    /// A bare identifier, which includes every keyword and builtin type name.
    Keyword,
    /// `@name` or `@"name"`.
    Symbol,
    /// `%name`.
    Value,
    /// `^name`.
    Block,
    /// `#name`.
    Hash,
    /// `!name`.
    Bang,
    Integer,
    Float,
    String,
    Punctuation,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub kind: TokenKind,
    /// The whole spelling, with its sigil or quotes. Empty for `End` and `Error`.
    pub text: &'a str,
    pub position: TextPosition,
}

#[derive(Clone, Copy)]
pub(crate) struct Lexer<'a> {
    source: &'a str,
    offset: usize,
    line: u32,
    line_start: usize,
    fault: &'static str,
}

const BARE: u8 = 1;
const SUFFIX: u8 = 2;
const DIGIT: u8 = 4;
const HEX: u8 = 8;

/// The classes that each byte belongs to.
static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut index = 0;
    while index < 256 {
        let byte = index as u8;
        if opsmith_ods::schema::is_identifier_byte(byte) {
            classes[index] |= BARE | SUFFIX;
        }
        if byte == b'-' {
            classes[index] |= SUFFIX;
        }
        if byte.is_ascii_digit() {
            classes[index] |= DIGIT;
        }
        if byte.is_ascii_hexdigit() {
            classes[index] |= HEX;
        }
        index += 1;
    }
    classes
};

/// How many spaces `line` starts with, or fewer near the end of the text.
fn indentation(line: &[u8]) -> usize {
    let mut count = 0;
    for &word in line.as_chunks::<8>().0 {
        let spaces = (u64::from_le_bytes(word) ^ u64::from_le_bytes([b' '; 8])).trailing_zeros() as usize / 8;
        count += spaces;
        if spaces < 8 {
            break;
        }
    }
    count
}

/// The kind and end of a token, or the offset and wording of a fault.
type Scan = Result<(TokenKind, usize), (usize, &'static str)>;

impl<'a> Lexer<'a> {
    /// A lexer for `source`, whose first line has the number `line`.
    pub fn new(source: &'a str, line: u32) -> Self {
        let offset = if source.starts_with('\u{feff}') { 3 } else { 0 };
        Lexer { source, offset, line, line_start: offset, fault: "" }
    }

    pub fn source(&self) -> &'a str {
        self.source
    }

    /// Lets the text end at `offset`.
    pub fn truncate(&mut self, offset: usize) {
        self.source = &self.source[..offset];
    }

    /// What is wrong with the last `Error` token.
    pub fn fault(&self) -> &'static str {
        self.fault
    }

    /// Where the last token ended.
    pub fn position(&self) -> TextPosition {
        self.position_of(self.offset)
    }

    /// The position of the last byte, once the end has been reached.
    pub fn last_position(&self) -> TextPosition {
        let Some(before) = self.source.strip_suffix('\n') else {
            return self.position_of(self.source.len().saturating_sub(1).max(self.line_start));
        };
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let offset = before.strip_suffix('\r').unwrap_or(before).len();
        TextPosition { offset, line: self.line - 1, column: (offset - line_start + 1) as u32 }
    }

    fn position_of(&self, offset: usize) -> TextPosition {
        TextPosition { offset, line: self.line, column: (offset - self.line_start + 1) as u32 }
    }

    /// Continues from `position`.
    pub fn seek(&mut self, position: TextPosition) {
        self.offset = position.offset;
        self.line = position.line;
        self.line_start = position.offset.saturating_sub(position.column.wrapping_sub(1) as usize);
    }

    /// Continues from a later `offset`, counting the lines on the way.
    pub fn skip_to(&mut self, offset: usize) {
        let from = self.offset;
        for newline in memchr::memchr_iter(b'\n', &self.source.as_bytes()[from..offset]) {
            self.start_line(from + newline + 1);
        }
        self.offset = offset;
    }

    fn start_line(&mut self, offset: usize) {
        self.line = self.line.saturating_add(1);
        self.line_start = offset;
    }

    /// The byte at `offset`, or 0 past the end.
    #[inline]
    pub fn byte(&self, offset: usize) -> u8 {
        self.source.as_bytes().get(offset).copied().unwrap_or(0)
    }

    #[inline]
    fn is(&self, offset: usize, class: u8) -> bool {
        CLASSES[self.byte(offset) as usize] & class != 0
    }

    #[inline]
    fn end_of(&self, offset: usize, class: u8) -> usize {
        let rest = self.source.as_bytes().get(offset..).unwrap_or_default();
        offset + rest.iter().position(|&byte| CLASSES[byte as usize] & class == 0).unwrap_or(rest.len())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn next(&mut self) -> Token<'a> {
        let start = self.skip_blanks();
        match self.scan(start) {
            Ok((kind, end)) => {
                self.offset = end;
                Token { kind, text: &self.source[start..end], position: self.position_of(start) }
            }
            Err((offset, fault)) => {
                self.offset = start;
                self.fault = fault;
                Token { kind: TokenKind::Error, text: "", position: self.position_of(offset) }
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn skip_blanks(&mut self) -> usize {
        // Most tokens come after one space or none.
        let start = self.offset + usize::from(self.byte(self.offset) == b' ');
        if matches!(self.byte(start), b'!'..=b'.' | b'0'..) { start } else { self.skip_blanks_from(start) }
    }

    fn skip_blanks_from(&mut self, mut offset: usize) -> usize {
        let bytes = self.source.as_bytes();
        loop {
            match bytes.get(offset) {
                Some(b' ' | b'\t' | b'\r' | 0) => offset += 1,
                Some(b'\n') => {
                    offset += 1;
                    self.start_line(offset);
                    offset += indentation(&bytes[offset..]);
                }
                Some(b'/') if self.byte(offset + 1) == b'/' => {
                    offset = memchr::memchr2(b'\n', b'\r', &bytes[offset..]).map_or(bytes.len(), |n| offset + n);
                }
                _ => return offset,
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan(&self, start: usize) -> Scan {
        let next = start + 1;
        let punctuation = |length| Ok((TokenKind::Punctuation, start + length));
        match self.byte(start) {
            0 => Ok((TokenKind::End, start)),
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Ok((TokenKind::Keyword, self.end_of(next, BARE))),
            b'0'..=b'9' => Ok(self.number(start)),
            b'%' => self.prefixed(start, TokenKind::Value, "invalid SSA name"),
            b'^' => self.prefixed(start, TokenKind::Block, "invalid block name"),
            b'!' => self.prefixed(start, TokenKind::Bang, "invalid type identifier"),
            b'#' if self.byte(next) == b'-' && self.byte(next + 1) == b'}' => punctuation(3),
            b'#' => self.prefixed(start, TokenKind::Hash, "invalid attribute name"),
            b'{' if self.byte(next) == b'-' && self.byte(next + 1) == b'#' => punctuation(3),
            b'-' if self.byte(next) == b'>' => punctuation(2),
            b'(' | b')' | b'{' | b'}' | b'[' | b']' | b'<' | b'>' => punctuation(1),
            b':' | b',' | b'=' | b'+' | b'-' | b'*' | b'?' | b'|' | b'/' => punctuation(1),
            b'.' if self.byte(next) == b'.' && self.byte(next + 1) == b'.' => punctuation(3),
            b'.' => Err((next, "expected three consecutive dots for an ellipsis")),
            b'"' => Ok((TokenKind::String, self.string_end(next)?)),
            b'@' => match self.byte(next) {
                b'"' => Ok((TokenKind::Symbol, self.string_end(next + 1)?)),
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => Ok((TokenKind::Symbol, self.end_of(next, BARE))),
                _ => Err((next, "@ identifier expected to start with letter or '_'")),
            },
            _ => Err((start, "unexpected character")),
        }
    }

    /// The end of the name that the `%` at `start` begins.
    #[inline]
    pub fn end_of_name(&self, start: usize) -> Option<usize> {
        self.prefixed(start, TokenKind::Value, "").ok().map(|(_, end)| end)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn prefixed(&self, start: usize, kind: TokenKind, fault: &'static str) -> Scan {
        let first = start + 1;
        let end = self.end_of(first, if self.is(first, DIGIT) { DIGIT } else { SUFFIX });
        if end == first { Err((start, fault)) } else { Ok((kind, end)) }
    }

    #[inline]
    fn number(&self, start: usize) -> (TokenKind, usize) {
        // The `0` of `0xi32` is a dimension, not the start of a hexadecimal number.
        if self.byte(start) == b'0' && self.byte(start + 1) == b'x' && self.is(start + 2, HEX) {
            return (TokenKind::Integer, self.end_of(start + 2, HEX));
        }
        let end = self.end_of(start, DIGIT);
        if self.byte(end) != b'.' {
            return (TokenKind::Integer, end);
        }
        let end = self.end_of(end + 1, DIGIT);
        let exponent = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
        if matches!(self.byte(end), b'e' | b'E') && self.is(exponent, DIGIT) {
            return (TokenKind::Float, self.end_of(exponent, DIGIT));
        }
        (TokenKind::Float, end)
    }

    /// The offset after the closing quote of a string whose content starts at `offset`.
    pub fn string_end(&self, mut offset: usize) -> Result<usize, (usize, &'static str)> {
        const UNCLOSED: &str = "expected '\"' in string literal";
        let bytes = self.source.as_bytes();
        loop {
            // Most strings are short names, for which setting up a search does not pay.
            let is_plain = |&&byte: &&u8| CLASSES[byte as usize] & BARE != 0;
            offset += bytes[offset..].iter().take(32).take_while(is_plain).count();
            if self.byte(offset) == b'"' {
                return Ok(offset + 1);
            }
            let stop = memchr::memchr3(b'"', b'\\', b'\n', &bytes[offset..]).map_or(bytes.len(), |n| offset + n);
            if let Some(feed) = memchr::memchr2(0x0b, 0x0c, &bytes[offset..stop]) {
                return Err((offset + feed, UNCLOSED));
            }
            offset = match self.byte(stop) {
                b'"' => return Ok(stop + 1),
                b'\\' if matches!(self.byte(stop + 1), b'"' | b'\\' | b'n' | b't') => stop + 2,
                b'\\' if self.is(stop + 1, HEX) && self.is(stop + 2, HEX) => stop + 3,
                b'\\' => return Err((stop, "unknown escape in string literal")),
                _ => return Err((stop - usize::from(bytes[stop - 1] == b'\r'), UNCLOSED)),
            };
        }
    }
}
