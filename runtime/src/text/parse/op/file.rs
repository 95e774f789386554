//! A whole text: its aliases, its ops, and the module around them.

use super::OpParser;
use crate::context::{Diagnostic, Diagnostics, Location};
use crate::dialect::OpKind;
use crate::ir::{Block, Ir, Op, OpState, Region};
use crate::text::parse::lexer::TokenKind;
use crate::text::parse::location::TrailingLocation;
use crate::text::{ParseResult, Parser};

const MODULE: &str = "builtin.module";

/// How [`Ir::parse_with`] reads a text.
#[derive(Clone, Debug)]
pub struct ParseOptions {
    pub(crate) file_name: String,
    first_line: u32,
    pub(crate) allow_unregistered_dialects: bool,
    implicit_module: bool,
    pub(crate) verify: bool,
}

impl ParseOptions {
    /// The options of [`Ir::parse`].
    pub fn new() -> Self {
        let file_name = "<text>".to_owned();
        Self { file_name, first_line: 1, allow_unregistered_dialects: false, implicit_module: true, verify: true }
    }

    /// Sets the file name in locations and errors. By default it is `<text>`.
    #[must_use]
    pub fn file_name(self, name: impl Into<String>) -> Self {
        Self { file_name: name.into(), ..self }
    }

    /// Sets the number of the text's first line, for a text that is part of a file.
    #[must_use]
    pub fn first_line(self, first_line: u32) -> Self {
        Self { first_line, ..self }
    }

    /// Says whether ops, types and attributes of unknown dialects are accepted. By default they are not.
    #[must_use]
    pub fn allow_unregistered_dialects(self, allow_unregistered_dialects: bool) -> Self {
        Self { allow_unregistered_dialects, ..self }
    }

    /// Says whether the top-level ops are put in a module, unless they are one. Otherwise there must be just one op.
    #[must_use]
    pub fn implicit_module(self, implicit_module: bool) -> Self {
        Self { implicit_module, ..self }
    }

    /// Says whether the result is verified, as it is by default. Typed accessors may panic on ops that are not valid.
    #[must_use]
    pub fn verify(self, verify: bool) -> Self {
        Self { verify, ..self }
    }

    /// The op that stands for the top-level ops in `region`. `too_deep` is the error if they leave no room for a module.
    pub(crate) fn top_op(&self, ir: &mut Ir, region: Region, too_deep: Option<Diagnostic>) -> ParseResult<Op> {
        let only = region.ops(ir).next().filter(|op| op.next_op(ir).is_none());
        if let Some(op) = only.filter(|op| !self.implicit_module || op.name(ir) == MODULE) {
            ir.detach_op(op);
            return Ok(op);
        }
        let file = Location::file(ir, &self.file_name, 0, 0);
        if !self.implicit_module {
            let count = region.ops(ir).count();
            let message = format!("source must contain a single top-level operation, found: {count}");
            return Err(Diagnostic::error(ir, file, message));
        }
        too_deep.map_or(Ok(()), Err)?;
        let mut module = OpState::new(ir, OpKind::new(ir, MODULE));
        module.set_loc(file).add_region(region);
        Ok(ir.create_op(module))
    }
}

impl Default for ParseOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl Ir {
    /// Reads and verifies MLIR text, and returns its module, which has no parent. A failure adds no op to the IR.
    ///
    /// ```
    /// let mut ir = opsmith::Ir::new(&opsmith::Registry::new());
    /// let module = ir.parse("module @empty {}")?;
    /// assert_eq!(module.display(&ir).to_string(), "module @empty {\n}\n");
    /// # Ok::<(), opsmith::Diagnostics>(())
    /// ```
    pub fn parse(&mut self, text: &str) -> Result<Op, Diagnostics> {
        self.parse_with(text, &ParseOptions::new())
    }

    /// As [`parse`](Self::parse), with options.
    pub fn parse_with(&mut self, text: &str, options: &ParseOptions) -> Result<Op, Diagnostics> {
        let cx = self.shared_context();
        let mut parser = Parser::new(&cx, text, &options.file_name, options.first_line);
        parser.allows_unregistered_dialects = options.allow_unregistered_dialects;
        let top = OpParser::new(parser, self).file(options)?;
        if options.verify {
            self.verify(top).inspect_err(|_| self.erase_op(top))?;
        }
        Ok(top)
    }

    /// Reads ops that may use values which the text does not define. Returns their block, which has no parent, and a
    /// stand-in for each such value. Nothing is verified, and what a failure leaves is not erased.
    #[cfg(feature = "generate")]
    pub(crate) fn parse_open(&mut self, text: &str) -> ParseResult<(Block, Vec<crate::ir::Value>)> {
        let cx = self.shared_context();
        let mut parser = Parser::new(&cx, text, "<example>", 1);
        parser.allows_unregistered_dialects = true;
        let mut parser = OpParser::new(parser, self);
        let region = parser.empty_region();
        let block = parser.ensure_block(region);
        parser.top_level_ops(block)?;
        parser.check_blocks_defined()?;
        let stand_ins = parser.placeholders.arguments(parser.ir).iter().copied();
        Ok((block, stand_ins.filter(|value| !value.is_unused(parser.ir)).collect()))
    }
}

impl<'a> OpParser<'a> {
    pub(super) fn new(parser: Parser<'a>, ir: &'a mut Ir) -> Self {
        let placeholders = ir.create_block([]);
        Self {
            names: super::Names::new(parser.lexer().source().len()),
            parser,
            ir,
            blocks: Default::default(),
            placeholders,
            replaced: Default::default(),
            default_dialect: "builtin",
            region_depth: 0,
            deepest_region: None,
            deferred_locations: Vec::new(),
            loose_regions: Vec::new(),
            loose_blocks: vec![placeholders],
            further_errors: Vec::new(),
            lines: Default::default(),
            ahead: None,
        }
    }

    fn file(mut self, options: &ParseOptions) -> Result<Op, Diagnostics> {
        let region = self.empty_region();
        let block = self.ensure_block(region);
        let top = self.top_level(block).and_then(|()| {
            let too_deep = self.deepest_region.map(|position| self.regions_too_deep(position));
            options.top_op(self.ir, region, too_deep)
        });
        self.ir.discard(&self.loose_blocks, &self.loose_regions);
        top.map_err(|first| {
            let mut errors = Diagnostics::from(first);
            self.further_errors.into_iter().for_each(|error| errors.push(error));
            errors
        })
    }

    fn top_level_ops(&mut self, block: Block) -> ParseResult {
        let mut start = None;
        while !self.at_kind(TokenKind::End) {
            if self.alias_definition()? {
                // Text that is kept as written may have named the alias before it had a meaning.
                self.lines.forget();
                self.definitions.shaped_types = Default::default();
            } else if !self.file_metadata()? {
                let start = *start.get_or_insert(self.position().offset);
                self.ops(block, start)?;
            }
        }
        Ok(())
    }

    fn top_level(&mut self, block: Block) -> ParseResult {
        self.top_level_ops(block)?;
        self.check_values_defined()?;
        for (target, alias) in std::mem::take(&mut self.deferred_locations) {
            let location = self.resolve_location(alias)?;
            self.locate(target, Some(TrailingLocation::Known(location)));
        }
        self.check_blocks_defined()
    }
}
