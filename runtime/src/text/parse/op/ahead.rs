//! Reads the functions of a large module on all cores.
//!
//! Where an op starts is known only once the text before it has been read. So other threads guess: each reads a stretch of
//! ops from a line that is indented as those so far were. The parser takes on a stretch only if it arrives at its start with
//! no name in scope, and reads all else itself. A wrong guess or an error therefore costs only time.

use std::collections::VecDeque;
use std::mem::take;

use super::{Located, Names, OpParser};
use crate::dialect::Trait;
use crate::ir::{Block, InsertionPoint, share};
use crate::text::parse::lexer::{Lexer, TokenKind};
use crate::text::parse::location::DeferredLocation;
use crate::text::{ParseResult, TextPosition};

/// About how many bytes a stretch has. The parser reads one itself first, to see that a block is long.
const STRETCH: usize = 32 << 10;

/// With fewer stretches, starting threads costs more than it saves.
const FEWEST_STRETCHES: usize = 4;

#[derive(Default)]
pub(super) struct Ahead<'a> {
    /// In the order of the text.
    stretches: VecDeque<Stretch>,
    /// The depth and the default dialect that they were read with.
    surroundings: (usize, &'a str),
    /// How many expanded bytes the parser may have counted, for those of any stretch to stay within the limit.
    most_expanded: usize,
}

struct Stretch {
    start: usize,
    end: TextPosition,
    /// It holds the ops, and is in no region.
    block: Block,
    deferred_locations: Vec<(Located, DeferredLocation)>,
    deepest_region: Option<TextPosition>,
    expansion: usize,
}

impl<'a> OpParser<'a> {
    /// Reads one op, or takes on a stretch of them. `block` is being read from the offset `start` on.
    #[inline]
    pub(super) fn ops(&mut self, block: Block, start: usize) -> ParseResult {
        if cfg!(feature = "threads") && self.has_no_names() && self.take_stretch(block, start).is_some() {
            Ok(())
        } else {
            self.op(block)
        }
    }

    #[inline]
    fn has_no_names(&self) -> bool {
        self.names.is_empty() && self.blocks.0.is_empty()
    }

    #[inline(never)]
    fn take_stretch(&mut self, block: Block, start: usize) -> Option<()> {
        let offset = self.position().offset;
        if self.ahead.is_none()
            && !self.definitions.is_ahead
            && offset - start >= STRETCH
            && block.last_op(self.ir)?.has_trait(self.ir, Trait::IsolatedFromAbove)
        {
            self.ahead = Some(self.read_ahead().unwrap_or_default());
        }
        let ahead = self.ahead.as_mut()?;
        while ahead.stretches.pop_front_if(|stretch| stretch.start < offset).is_some() {}
        let fits = ahead.surroundings == (self.region_depth, self.default_dialect)
            && self.parser.definitions.expanded <= ahead.most_expanded;
        let stretch = ahead.stretches.pop_front_if(|stretch| fits && stretch.start == offset)?;
        self.ir.move_ops(stretch.block, InsertionPoint::End(block));
        self.deferred_locations.extend(stretch.deferred_locations);
        self.deepest_region = self.deepest_region.or(stretch.deepest_region);
        self.definitions.expanded += stretch.expansion;
        self.seek(stretch.end);
        Some(())
    }

    #[cold]
    fn read_ahead(&mut self) -> Option<Ahead<'a>> {
        let starts = (self.ir.threads() > 1).then(|| self.likely_starts()).filter(|it| it.len() >= FEWEST_STRETCHES)?;
        let (surroundings, definitions) = ((self.region_depth, self.default_dialect), &self.parser.definitions);
        let room = definitions.expansion_limit.checked_sub(definitions.expanded)? / 2;
        let (most_expanded, parser) = (definitions.expansion_limit - room, &self.parser);
        let threads = self.ir.threads().min(starts.len() / 2);
        let (stretches, loose) = self.ir.with_forks(threads, |_, forks| {
            let mut readers = Vec::from_iter(forks.iter_mut().map(|fork| OpParser::new(parser.fork(), fork)));
            for reader in &mut readers {
                let definitions = &mut reader.definitions;
                (definitions.is_ahead, definitions.expanded, definitions.expansion_limit) = (true, 0, room);
            }
            let stretches =
                share(&mut readers, starts.len(), &|it, job| it.stretch(parser.lexer, &starts[job..], surroundings));
            Some((stretches, Vec::from_iter(readers.into_iter().map(|it| (it.loose_blocks, it.loose_regions)))))
        })?;
        for (blocks, regions) in loose {
            self.loose_blocks.extend(blocks);
            self.loose_regions.extend(regions);
        }
        Some(Ahead { stretches: stretches.into_iter().flatten().collect(), surroundings, most_expanded })
    }

    /// The next token, and after each `STRETCH` bytes the first line that starts in the same column with a name.
    fn likely_starts(&self) -> Vec<TextPosition> {
        let (bytes, first) = (self.lexer.source().as_bytes(), self.position());
        let indent = first.column as usize - 1;
        let is_likely = |line: &[u8]| {
            line.get(indent).is_some_and(|&byte| byte.is_ascii_alphabetic() || byte == b'"')
                && line[..indent].iter().all(|byte| matches!(byte, b' ' | b'\t'))
        };
        let next = |last: &TextPosition| {
            let rest = bytes.get(last.offset + STRETCH..)?;
            let newline = memchr::memchr_iter(b'\n', rest).find(|&at| is_likely(&rest[at + 1..]))?;
            let offset = last.offset + STRETCH + newline + 1 + indent;
            let lines = memchr::memchr_iter(b'\n', &bytes[last.offset..offset]).count();
            Some(TextPosition { offset, line: last.line.checked_add(lines.try_into().ok()?)?, column: first.column })
        };
        std::iter::successors(Some(first), next).collect()
    }

    /// Reads ops from the first of `starts` until it has passed the second. `whole` is a lexer for all the text.
    fn stretch(
        &mut self,
        whole: Lexer<'a>,
        starts: &[TextPosition],
        surroundings: (usize, &'a str),
    ) -> Option<Stretch> {
        let (block, expanded) = (self.ir.create_block([]), self.definitions.expanded);
        self.loose_blocks.push(block);
        (self.lexer, (self.region_depth, self.default_dialect)) = (whole, surroundings);
        // A wrong guess must not read all the rest.
        let limit = starts.get(2).inspect(|limit| self.lexer.truncate(limit.offset));
        self.seek(starts[0]);
        let mut is_read = true;
        while is_read
            && matches!(self.token.kind, TokenKind::Keyword | TokenKind::String)
            && starts.get(1).is_none_or(|next| self.position().offset < next.offset)
        {
            is_read =
                self.op(block).is_ok() && self.has_no_names() && !(limit.is_some() && self.at_kind(TokenKind::End));
        }
        let (deferred_locations, deepest_region) = (take(&mut self.deferred_locations), self.deepest_region.take());
        if !is_read {
            (self.names, self.blocks, self.search) = (Names::new(0), Default::default(), Default::default());
            return None;
        }
        let (start, end, expansion) = (starts[0].offset, self.previous_end(), self.definitions.expanded - expanded);
        block.first_op(self.ir).map(|_| Stretch { start, end, block, deferred_locations, deepest_region, expansion })
    }
}
