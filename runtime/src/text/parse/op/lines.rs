//! Reads an op as the last one with the same line was read, with other names. That spares most ops their format.
//!
//! What the parser makes of a line follows from its text, the default dialect and the token after it, which are all in the
//! key, and from the aliases so far. A line that is in any way unusual is read in full, which also gives every error.

use hashbrown::HashMap;
use opsmith_ods::schema::Syntax;

use super::OpParser;
use crate::context::{Attr, DictionaryAttr, Type};
use crate::dialect::OpKind;
use crate::ir::{Block, Op, OpParts, Types, Value, Values};
use crate::support::List;
use crate::text::ParseResult;
use crate::text::parse::Checkpoint;
use crate::text::parse::lexer::TokenKind;

/// Longer lines seldom come again.
const LONGEST: usize = 512;

/// The cache starts afresh when it has this many lines.
const MOST_LINES: usize = 8192;

#[derive(Default)]
pub(super) struct Lines {
    known: HashMap<Box<[u8]>, KnownLine>,
    /// Of the line that is being read: its key, and the value of each name in it.
    key: Vec<u8>,
    values: Vec<Value>,
    /// Present if that line is to be kept.
    pub new: Option<NewLine>,
    /// Whether some op has had a location, which is no part of a key.
    pub has_locations: bool,
}

impl Lines {
    pub fn forget(&mut self) {
        self.known.clear();
    }
}

pub(super) struct NewLine {
    end: usize,
    /// The parser's count of expanded bytes at the start.
    expanded: usize,
    is_custom: bool,
}

struct KnownLine {
    kind: OpKind,
    /// For each operand, which of the names it is, and its type.
    operands: List<(u8, Type)>,
    result_types: Types,
    slots: List<Option<Attr>>,
    discardable: Option<DictionaryAttr>,
    expansion: usize,
    has_assumptions: bool,
}

impl<'a> OpParser<'a> {
    /// Reads the op whose name comes next and appends it to `block`, if its line is known.
    #[inline(never)]
    pub(super) fn known_line(&mut self, block: Block) -> Option<ParseResult<Op>> {
        self.lines.new = None;
        let end = self.scan_line()?;
        let after = self.checkpoint_at(end);
        self.finish_key(&after)?;
        let (start, expanded) = (self.position(), self.definitions.expanded);
        let Some(line) = self.lines.known.get(self.lines.key.as_slice()) else {
            self.lines.new = Some(NewLine { end, expanded, is_custom: self.at_kind(TokenKind::Keyword) });
            return None;
        };
        let mut operands = Values::new();
        for &(name, ty) in &line.operands {
            operands.push(Some(self.lines.values[usize::from(name)]).filter(|value| value.ty(self.ir) == ty)?);
        }
        let definitions = &mut self.parser.definitions;
        definitions.expanded = expanded.checked_add(line.expansion).filter(|&it| it <= definitions.expansion_limit)?;
        let KnownLine { kind, discardable, has_assumptions, ref result_types, ref slots, .. } = *line;
        let (loc, operands) = (self.parser.location_at(start), &operands);
        let parts = OpParts { kind, loc, operands, result_types, slots, discardable, regions: &[], successors: &[] };
        let op = self.ir.insert_op(parts);
        self.rewind(after);
        Some(self.place_op(op, block).and_then(|()| if has_assumptions { self.check_assumptions(op) } else { Ok(op) }))
    }

    /// Fills `key` and `values` from the rest of the line, and returns where that ends. A location is left out.
    #[inline]
    fn scan_line(&mut self) -> Option<usize> {
        let (lexer, Lines { key, values, has_locations, .. }) = (&self.parser.lexer, &mut self.lines);
        let (source, mut offset) = (lexer.source(), self.parser.token.position.offset);
        let (bytes, limit) = (source.as_bytes(), offset + LONGEST);
        key.clear();
        values.clear();
        loop {
            let word: &[u8; 8] = bytes[offset..].first_chunk().filter(|_| offset < limit)?;
            let (plain, len) = (plain_bytes(u64::from_le_bytes(*word)), key.len());
            key.extend_from_slice(word);
            if plain == word.len() {
                offset += plain;
                continue;
            }
            key.truncate(len + plain + 1);
            offset += plain;
            if word[plain] == b'\n' {
                break;
            }
            let start = offset;
            offset = lexer.end_of_name(start)?;
            let (name, mut number) = (&source[start..offset], 0);
            if lexer.byte(offset) == b'#' {
                let hash = offset;
                offset = lexer.end_of_name(hash)?;
                number = source[hash + 1..offset].parse().ok()?;
            }
            values.push(self.names.value(name, number)?);
        }
        let location = if *has_locations { memchr::memmem::rfind(key, b" loc(") } else { None };
        let len = location.filter(|&at| !key[at..].contains(&b'%')).unwrap_or(key.trim_ascii_end().len());
        let end = offset + 1 - (key.len() - len);
        key.truncate(len);
        key.last().is_some_and(|last| !matches!(last, b'{' | b'(')).then_some(end)
    }

    /// Adds what else decides how the line is read.
    #[inline]
    fn finish_key(&mut self, after: &Checkpoint<'a>) -> Option<()> {
        let (name, key) = (self.parser.token, &mut self.lines.key);
        // All that start the next op in one way count as one.
        let class = match after.token.kind {
            TokenKind::Value => *b"\n%",
            TokenKind::String if after.lexer.byte(after.lexer.position().offset) == b'(' => *b"\n(",
            TokenKind::Keyword if OpKind::registered(self.parser.cx, after.token.text).is_some() => *b"\n.",
            TokenKind::Error => return None,
            _ => {
                key.push(b'\n');
                key.extend_from_slice(after.token.text.as_bytes());
                *b"\n "
            }
        };
        key.extend_from_slice(&class);
        if name.kind == TokenKind::Keyword && !name.text.bytes().any(|byte| byte == b'.') {
            key.extend_from_slice(self.default_dialect.as_bytes());
        }
        Some(())
    }

    /// Keeps the line of `op`, which has just been read in full, if the same line would be read alike.
    #[inline(never)]
    pub(super) fn keep_line(&mut self, op: Op, line: &NewLine) -> Option<()> {
        let (ir, Lines { known, key, values, .. }) = (&*self.ir, &mut self.lines);
        let info = op.info(ir);
        // To tell the next op from a part of its own, an open-ended format looks at more than one token.
        let is_open = matches!(info.schema.map(|it| it.syntax), Some(Syntax::Format(format)) if format.open_ended);
        let looks_further = is_open && !matches!(self.parser.token.text, "}" | "loc");
        // After a space, a result number is no part of a name here, as it is for the parser.
        let has_number = || key.windows(2).any(|pair| pair[0] == b'#' && pair[1].is_ascii_digit());
        if self.parser.previous_end().offset != line.end
            || line.is_custom && (!info.syntax.follows_signature || looks_further)
            || op.has_regions(ir)
            || !op.successors(ir).is_empty()
            || op.operands(ir).len() != values.len()
            || has_number()
        {
            return None;
        }
        let operand = |operand: &Value| {
            // A value that is named twice does not tell which name is meant.
            let name = values.iter().position(|it| it == operand).filter(|&at| !values[at + 1..].contains(operand))?;
            Some((u8::try_from(name).ok()?, operand.ty(ir)))
        };
        let line = KnownLine {
            kind: op.kind(ir),
            operands: op.operands(ir).iter().map(operand).collect::<Option<_>>()?,
            result_types: op.result_types(ir).collect(),
            slots: op.slots(ir).into(),
            discardable: op.discardable_attrs(ir),
            expansion: self.parser.definitions.expanded - line.expanded,
            has_assumptions: line.is_custom && !info.syntax.assumptions.is_empty(),
        };
        if known.len() == MOST_LINES {
            known.clear();
        }
        known.insert(key.as_slice().into(), line);
        Some(())
    }
}

/// How many bytes of the little-endian `word` come before the first `%` or line feed.
#[inline]
fn plain_bytes(word: u64) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    // The lowest bit that this sets is the top one of the first byte that equals `byte`.
    let find = |byte: u8| {
        let difference = word ^ (ONES * u64::from(byte));
        difference.wrapping_sub(ONES) & !difference & (ONES << 7)
    };
    (find(b'%') | find(b'\n')).trailing_zeros() as usize / 8
}
