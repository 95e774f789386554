//! Regions, blocks and their arguments.

use smallvec::SmallVec;

use super::OpPrinter;
use crate::context::DictionaryAttr;
use crate::dialect::Trait;
use crate::ir::{Block, Op, Region, Value};
use crate::support::limits::MAX_REGION_NESTING;

/// What [`OpPrinter::region_with`] writes of a region. By default, all but the label of an empty entry block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegionStyle {
    entry_arguments: bool,
    terminator: bool,
    empty_block: bool,
}

impl RegionStyle {
    /// The style of [`OpPrinter::region`].
    pub const fn new() -> Self {
        Self { entry_arguments: true, terminator: true, empty_block: false }
    }

    /// Says whether the entry block is labelled with its arguments. Leave that out if the op has written them.
    #[must_use]
    pub const fn entry_arguments(self, entry_arguments: bool) -> Self {
        Self { entry_arguments, ..self }
    }

    /// Says whether the terminator of the entry block is written. One with discardable attributes always is.
    #[must_use]
    pub const fn terminator(self, terminator: bool) -> Self {
        Self { terminator, ..self }
    }

    /// Says whether an entry block with no ops is labelled, which tells it from a region with no block.
    #[must_use]
    pub const fn empty_block(self, empty_block: bool) -> Self {
        Self { empty_block, ..self }
    }
}

impl Default for RegionStyle {
    fn default() -> Self {
        Self::new()
    }
}

impl OpPrinter<'_> {
    /// Writes a region in braces.
    pub fn region(&mut self, region: Region) -> &mut Self {
        self.region_with(region, RegionStyle::new())
    }

    /// Writes a region whose entry arguments the op has written, with or without its terminator.
    pub fn body(&mut self, region: Region, with_terminator: bool) -> &mut Self {
        self.region_with(region, RegionStyle::new().entry_arguments(false).terminator(with_terminator))
    }

    /// Writes a region in braces, leaving out what `style` says.
    pub fn region_with(&mut self, region: Region, style: RegionStyle) -> &mut Self {
        let ir = self.ir;
        if self.region_depth >= MAX_REGION_NESTING && !region.is_empty(ir) {
            self.is_cut_off = true;
            return self.text("{<<NESTED TOO DEEPLY>>}");
        }
        self.text("{").region_depth += 1;
        for (index, block) in region.blocks(ir).enumerate().take(if self.is_draft { 1 } else { usize::MAX }) {
            if index > 0
                || style.entry_arguments && !block.arguments(ir).is_empty()
                || style.empty_block && block.first_op(ir).is_none()
            {
                self.block_label(block, index == 0);
            }
            let is_elided = |op: &Op| index == 0 && !style.terminator && op.has_trait(ir, Trait::Terminator);
            let is_bare = |op: &Op| {
                op.discardable_attrs(ir).is_none() && op.regions(ir).iter().all(|it| it.arguments(ir).is_empty())
            };
            let elided = block.last_op(ir).filter(is_elided).filter(is_bare);
            self.indent();
            let ops = block.ops(ir).filter(|&op| Some(op) != elided);
            if self.is_draft {
                self.drafted_ops(ops, block.next_block(ir).is_some());
            } else if self.may_fork && self.is_worth_sharing(block) {
                self.ops_in_runs(region, &ops.collect::<Vec<_>>());
            } else {
                for op in ops {
                    self.newline().op(op);
                }
            }
            self.dedent();
        }
        self.region_depth -= 1;
        self.newline().text("}")
    }

    fn block_label(&mut self, block: Block, is_entry: bool) {
        let (ir, names) = (self.ir, self.names);
        self.newline().successor(block);
        if !block.arguments(ir).is_empty() {
            self.text("(").list(block.arguments(ir), |p, &argument| p.typed_argument(argument)).text(")");
        }
        self.text(":");
        let mut predecessors: SmallVec<[Block; 4]> = block.predecessors(ir).collect();
        predecessors.sort_unstable_by_key(|&predecessor| names.block_order(predecessor));
        match predecessors.len() {
            0 if is_entry => return,
            0 => self.text("  // no predecessors"),
            1 => self.text("  // pred: "),
            count => self.text("  // ").count(count).text(" preds: "),
        };
        self.list(predecessors, Self::successor);
    }

    /// Writes the `%name` that declares an argument of a region, and its location if locations are printed.
    pub fn argument(&mut self, argument: Value) -> &mut Self {
        let ty = argument.ty(self.ir);
        self.operand(argument).visit_type(ty);
        self.argument_location(argument)
    }

    /// Writes `%name: type`, and the location if locations are printed.
    pub fn typed_argument(&mut self, argument: Value) -> &mut Self {
        self.operand(argument).text(": ").type_of(argument).argument_location(argument)
    }

    /// Writes `%name: type {attributes}`, and the location if locations are printed.
    pub fn argument_with_attrs(&mut self, argument: Value, attrs: DictionaryAttr) -> &mut Self {
        let entries = attrs.entries(self.ir);
        self.operand(argument).text(": ").type_of(argument).unvisited(|p| p.attr_dict(entries, &[]));
        self.argument_location(argument)
    }

    fn argument_location(&mut self, argument: Value) -> &mut Self {
        if self.options.debug_info {
            let location = argument.loc(self.ir);
            self.text(" ").visit_location(location, false).unvisited(|p| p.location(location));
        }
        self
    }
}
