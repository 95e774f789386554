//! Regions, blocks and successors.

use hashbrown::HashMap;

use super::{Argument, Located, OpParser, Operand};
use crate::context::{Diagnostic, Type};
use crate::dialect::Trait;
use crate::ir::{Block, InsertionPoint, OpState, Region, Values};
use crate::support::limits::MAX_REGION_NESTING;
use crate::text::parse::lexer::TokenKind;
use crate::text::parse::location::TrailingLocation;
use crate::text::{Delimiter, ParseResult, TextPosition};

/// The blocks of one region by name, each with its first use for as long as it is not defined.
#[derive(Default)]
pub(super) struct BlockNames<'a>(pub HashMap<&'a str, (Block, Option<TextPosition>)>);

impl<'a> OpParser<'a> {
    /// A region with no block, for an op whose text leaves one out.
    pub fn empty_region(&mut self) -> Region {
        let region = self.ir.create_region();
        self.loose_regions.push(region);
        region
    }

    /// Reads a region in braces. If there are `arguments`, they are those of its entry block, which then has no label.
    pub fn region(&mut self, arguments: &[Argument<'a>]) -> ParseResult<Region> {
        let start = self.position();
        self.expect_or("{", "expected '{' to begin a region")?;
        let region = self.empty_region();
        if !arguments.is_empty() || !self.at("}") {
            self.enter_region(start)?;
            let (scope, outer_blocks) = (self.names.scope(), std::mem::take(&mut self.blocks));
            self.region_body(region, arguments)?;
            self.check_blocks_defined()?;
            self.names.leave_scope(scope);
            self.blocks = outer_blocks;
            self.region_depth -= 1;
        }
        self.bump();
        Ok(region)
    }

    /// Reads a region, if a brace comes next.
    pub fn optional_region(&mut self, arguments: &[Argument<'a>]) -> ParseResult<Option<Region>> {
        if self.at("{") { self.region(arguments).map(Some) } else { Ok(None) }
    }

    /// Reads a region that cannot see the names outside it, and so may define them again.
    pub fn isolated_region(&mut self, arguments: &[Argument<'a>]) -> ParseResult<Region> {
        let outer = std::mem::take(&mut self.names);
        let region = self.region(arguments)?;
        self.check_values_defined()?;
        self.names = outer;
        Ok(region)
    }

    /// Gives `region` a block if it has none.
    pub fn ensure_block(&mut self, region: Region) -> Block {
        region.last_block(self.ir).unwrap_or_else(|| self.ir.append_block(region, []))
    }

    /// Ends `region` with the op's implicit terminator, unless it ends with a terminator already.
    pub fn ensure_terminator(&mut self, state: &OpState, region: Region) {
        let block = self.ensure_block(region);
        let is_ended = block.last_op(self.ir).is_some_and(|last| last.has_trait(self.ir, Trait::Terminator));
        if let Some(kind) = state.kind.implicit_terminator(self.ir).filter(|_| !is_ended) {
            let mut terminator = OpState::new(self.ir, kind);
            terminator.loc = state.loc;
            let declared = kind.info(self.cx()).schema.map_or(&[][..], |schema| schema.regions);
            for _ in declared.iter().filter(|group| !group.variadic) {
                let inner = self.empty_region();
                self.ensure_block(inner);
                terminator.add_region(inner);
            }
            let terminator = self.ir.create_op(terminator);
            self.ir.move_op(terminator, InsertionPoint::End(block));
        }
    }

    /// Reads `^name`. The block may be defined later in the region.
    pub fn successor(&mut self) -> ParseResult<Block> {
        let name = self.eat_kind(TokenKind::Block).ok_or_else(|| self.wrong_token("expected block name"))?;
        let entry = self.blocks.0.entry(name.text).or_insert_with(|| {
            let block = self.ir.create_block([]);
            self.loose_blocks.push(block);
            (block, Some(name.position))
        });
        Ok(entry.0)
    }

    /// Reads `^name` or `^name(%a, %b : type, type)`.
    pub fn successor_with_operands(&mut self) -> ParseResult<(Block, Values)> {
        let block = self.successor()?;
        if !self.eat("(") {
            return Ok((block, Values::new()));
        }
        let operands = self.typed_operands()?;
        self.expect(")").map(|()| (block, operands))
    }

    fn enter_region(&mut self, start: TextPosition) -> ParseResult {
        self.region_depth += 1;
        if self.region_depth == MAX_REGION_NESTING {
            self.deepest_region.get_or_insert(start);
        }
        if self.region_depth > MAX_REGION_NESTING { Err(self.regions_too_deep(start)) } else { Ok(()) }
    }

    pub(super) fn regions_too_deep(&self, position: TextPosition) -> Diagnostic {
        self.syntax_error_at(position, format_args!("regions may nest at most {MAX_REGION_NESTING} deep"))
    }

    fn region_body(&mut self, region: Region, arguments: &[Argument<'a>]) -> ParseResult {
        let entry = self.entry_block(region, arguments)?;
        self.block_body(entry)?;
        if !arguments.is_empty() && entry.arguments(self.ir).len() > arguments.len() {
            return Err(self.syntax_error("entry block arguments were already defined"));
        }
        while !self.at("}") {
            let block = self.block_header(region)?;
            self.block_body(block)?;
        }
        Ok(())
    }

    fn block_body(&mut self, block: Block) -> ParseResult {
        let start = self.position().offset;
        while !self.at_kind(TokenKind::Block) && !self.at("}") {
            self.ops(block, start)?;
        }
        Ok(())
    }

    fn entry_block(&mut self, region: Region, arguments: &[Argument<'a>]) -> ParseResult<Block> {
        if self.at_kind(TokenKind::Block) {
            if arguments.iter().any(|argument| argument.name.is_some()) {
                return Err(self.syntax_error("invalid block name in region with named arguments"));
            }
            return self.block_header(region);
        }
        let block = self.ir.append_block(region, []);
        for argument in arguments {
            let Some(name) = argument.name else { continue };
            if let Some(mention) = self.first_mention(name.name) {
                let message = format!("region entry argument '{}' is already in use", name.name);
                let error = self.syntax_error_at(name.position, message);
                return Err(error.with_note(self.cx(), mention, "previously referenced here"));
            }
            self.add_argument(block, name, argument.ty, argument.location)?;
        }
        Ok(block)
    }

    /// Reads `^name(%a: type, …):` and appends the block to `region`.
    fn block_header(&mut self, region: Region) -> ParseResult<Block> {
        let label = self.token();
        let block = self.successor()?;
        if self.blocks.0.get_mut(label.text).and_then(|(_, first_use)| first_use.take()).is_none() {
            return Err(self.syntax_error_at(label.position, format_args!("redefinition of block '{}'", label.text)));
        }
        self.ir.move_block(block, region, None);
        self.list(Delimiter::OptionalParen, |p| {
            let name = p.argument_name()?;
            p.expect_or(":", "expected ':' and type for SSA operand")?;
            let (ty, location) = (p.ty()?, p.trailing_location()?);
            p.add_argument(block, name, ty, location)
        })?;
        self.expect_or(":", "expected ':' after block name").map(|()| block)
    }

    fn add_argument(
        &mut self,
        block: Block,
        name: Operand<'a>,
        ty: Type,
        location: Option<TrailingLocation>,
    ) -> ParseResult {
        let value = self.ir.add_argument(block, ty, self.parser.location_at(name.position));
        self.locate(Located::Argument(value), location);
        self.define(name, value)
    }

    pub(super) fn check_blocks_defined(&mut self) -> ParseResult {
        let undefined = self.blocks.0.values().filter_map(|&(_, first_use)| first_use).collect();
        self.refuse_all(undefined, "reference to an undefined block")
    }

    pub(super) fn check_values_defined(&mut self) -> ParseResult {
        self.refuse_all(self.names.undefined_uses(), "use of undeclared SSA value name")
    }
}
