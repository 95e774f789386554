//! Reads ops: the generic form, and the toolkit for custom forms.

mod ahead;
mod custom;
pub(crate) mod draft;
mod file;
mod function;
mod generic;
mod lines;
mod names;
mod operands;
mod regions;

use std::ops::{Deref, DerefMut};

use opsmith_ods::order;
use smallvec::SmallVec;

pub use file::ParseOptions;
pub use function::Signature;
#[cfg(feature = "bytecode")]
pub(crate) use generic::checked_op_name;
pub use operands::{Argument, Operand, Operands};

use self::ahead::Ahead;
use self::lines::Lines;
use self::names::Names;
use self::regions::BlockNames;
use super::lexer::TokenKind;
use super::literals::unsigned_value;
use super::location::{DeferredLocation, TrailingLocation};
use super::parser::list_methods;
use crate::context::Diagnostic;
use crate::ir::{Block, Ir, Op, OpState, Region, Value};
use crate::text::{Delimiter, ParseResult, Parser, TextPosition};

/// Reads the custom form of an op. It derefs to [`Parser`], for keywords, punctuation, types and attributes.
///
/// A name such as `%x` is first read as an [`Operand`], and becomes a [`Value`] once its type is known.
pub struct OpParser<'a> {
    parser: Parser<'a>,
    ir: &'a mut Ir,
    names: Names<'a>,
    /// The blocks of the region being read.
    blocks: BlockNames<'a>,
    /// Holds a stand-in argument for each value that is used before it is defined.
    placeholders: Block,
    /// The value for each stand-in that has been defined since.
    replaced: hashbrown::HashMap<Value, Value>,
    /// The dialect of an op whose name has no prefix.
    default_dialect: &'a str,
    region_depth: usize,
    /// The first region that is as deep as any may be.
    deepest_region: Option<TextPosition>,
    deferred_locations: Vec<(Located, DeferredLocation)>,
    /// What has been made and may not have found a parent, to be erased at the end.
    loose_regions: Vec<Region>,
    loose_blocks: Vec<Block>,
    /// Errors to report after the one that stopped the parse.
    further_errors: Vec<Diagnostic>,
    lines: Lines,
    /// Present once the parser has had other threads read ahead.
    ahead: Option<Ahead<'a>>,
}

crate::support::debug_by_name!(OpParser<'_>);

#[derive(Clone, Copy)]
enum Located {
    Op(Op),
    Argument(Value),
}

/// `%name` or `%name:count`, before an op.
#[derive(Clone, Copy)]
struct ResultGroup<'a> {
    name: &'a str,
    count: u64,
    position: TextPosition,
}

type ResultGroups<'a> = SmallVec<[ResultGroup<'a>; 2]>;

impl<'a> OpParser<'a> {
    /// The IR that is being added to.
    pub fn ir(&self) -> &Ir {
        self.ir
    }

    /// The IR, to build what the text leaves out, such as an implicit body.
    pub fn ir_mut(&mut self) -> &mut Ir {
        self.ir
    }

    /// A count that grows whenever a region is read or made.
    pub(crate) fn regions_made(&self) -> usize {
        self.loose_regions.len()
    }

    list_methods!();

    /// Reads one op with the names of its results, and appends it to `block`.
    fn op(&mut self, block: Block) -> ParseResult {
        let start = self.position();
        let mut groups = ResultGroups::new();
        if let Some(name) = self.single_result() {
            groups.push(ResultGroup { name, count: 1, position: start });
        } else if self.at_kind(TokenKind::Value) {
            self.result_groups(&mut groups)?;
        }
        let op = match self.token().kind {
            TokenKind::Keyword | TokenKind::String if let Some(known) = self.known_line(block) => known,
            TokenKind::Keyword => self.custom_op(block),
            TokenKind::String => self.generic_op(block),
            _ => Err(self.wrong_token("expected operation name in quotes")),
        }?;
        if groups.is_empty() { Ok(()) } else { self.name_results(op, &groups, start) }
    }

    /// Reads the usual `%name = ` in one step.
    #[inline]
    fn single_result(&mut self) -> Option<&'a str> {
        let name = Some(self.token()).filter(|token| token.kind == TokenKind::Value)?;
        let end = name.position.offset + name.text.len();
        (self.lexer.byte(end) == b' ' && self.lexer.byte(end + 1) == b'=').then(|| {
            self.seek(name.position.advanced(name.text.len() + 2));
            name.text
        })
    }

    fn result_groups(&mut self, groups: &mut ResultGroups<'a>) -> ParseResult {
        self.list(Delimiter::None, |p| {
            let name = p.eat_kind(TokenKind::Value).ok_or_else(|| p.wrong_token("expected valid ssa identifier"))?;
            let mut count = 1;
            if p.eat(":") {
                if !p.at_kind(TokenKind::Integer) {
                    return Err(p.wrong_token("expected integer number of results"));
                }
                count = unsigned_value(p.token().text)
                    .filter(|&count: &u64| count > 0)
                    .ok_or_else(|| p.syntax_error("expected named operation to have at least 1 result"))?;
                p.bump();
            }
            groups.push(ResultGroup { name: name.text, count, position: name.position });
            Ok(())
        })?;
        self.expect_or("=", "expected '=' after SSA name")
    }

    fn name_results(&mut self, op: Op, groups: &[ResultGroup<'a>], start: TextPosition) -> ParseResult {
        if let (&[result], &[ResultGroup { name, count: 1, position }]) = (op.results(self.ir), groups) {
            return self.define(Operand { name, number: 0, position }, result);
        }
        let defined = op.results(self.ir).len();
        let named: u128 = groups.iter().map(|group| u128::from(group.count)).sum();
        if defined == 0 {
            return Err(self.syntax_error_at(start, "cannot name an operation with no results"));
        }
        if named != defined as u128 {
            let message = format!("operation defines {defined} results but was provided {named} to bind");
            return Err(self.syntax_error_at(start, message));
        }
        let mut position = 0;
        for group in groups {
            for number in 0..group.count as u32 {
                let result = op.results(self.ir)[position];
                self.define(Operand { name: group.name, number, position: group.position }, result)?;
                position += 1;
            }
        }
        Ok(())
    }

    /// Makes the op that `state` describes at the end of `block`, and reads its location.
    fn finish_op(&mut self, mut state: OpState, block: Block) -> ParseResult<Op> {
        // An operand that was resolved before the op's regions were read may have been defined in them.
        if !state.regions.is_empty() && !self.replaced.is_empty() {
            state
                .operands
                .iter_mut()
                .for_each(|operand| *operand = self.replaced.get(operand).copied().unwrap_or(*operand));
        }
        let op = self.ir.create_op(state);
        if let Some(line) = self.lines.new.take() {
            self.keep_line(op, &line);
        }
        self.place_op(op, block).map(|()| op)
    }

    #[inline]
    fn place_op(&mut self, op: Op, block: Block) -> ParseResult {
        self.ir.append_op(op, block);
        if let Some(location) = self.trailing_location()? {
            self.lines.has_locations = true;
            self.locate(Located::Op(op), Some(location));
        }
        Ok(())
    }

    fn locate(&mut self, target: Located, location: Option<TrailingLocation>) {
        match (location, target) {
            (None, _) => {}
            (Some(TrailingLocation::Deferred(alias)), _) => self.deferred_locations.push((target, alias)),
            // A custom parser may have erased what it read.
            (Some(TrailingLocation::Known(location)), Located::Op(op)) => {
                if op.is_live(self.ir) {
                    self.ir.set_loc(op, location);
                }
            }
            (Some(TrailingLocation::Known(location)), Located::Argument(value)) => {
                if value.is_live(self.ir) {
                    self.ir.set_value_loc(value, location);
                }
            }
        }
    }

    /// Fails with the same message at each of `positions`, in the order of the text.
    fn refuse_all(&mut self, mut positions: Vec<TextPosition>, message: &str) -> ParseResult {
        order::sort_by_key(&mut positions, |position| position.offset);
        let mut errors = positions.into_iter().map(|position| self.parser.syntax_error_at(position, message));
        let Some(first) = errors.next() else { return Ok(()) };
        self.further_errors.extend(errors);
        Err(first)
    }
}

impl<'a> Deref for OpParser<'a> {
    type Target = Parser<'a>;

    #[inline]
    fn deref(&self) -> &Parser<'a> {
        &self.parser
    }
}

impl DerefMut for OpParser<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.parser
    }
}
