//! Tries whether the custom form of an op with an ambiguous format would be read back as that op.

use opsmith_ods::schema::Format;
use smallvec::SmallVec;

use super::OpPrinter;
use crate::dialect::Trait;
use crate::ir::Op;
use crate::text::Printer;
use crate::text::parse::op::draft::reads_alike;

impl OpPrinter<'_> {
    /// Drafts both forms of `op`, with little in its regions, and has the parser compare them.
    #[inline(never)]
    pub(super) fn reads_back(&self, op: Op, format: &Format) -> bool {
        let ir = self.ir;
        let mut printer = Printer::new(ir);
        printer.uses_aliases = self.uses_aliases;
        let (options, default_dialect) = (self.options.debug_info(false), op.info(ir).syntax.default_dialect);
        let mut draft = OpPrinter { printer, options, default_dialect, is_draft: true, may_fork: false, ..*self };
        draft.generic_head(op);
        draft.generic_tail(op);
        crate::text::format::print_op(draft.newline().text(op.name(ir)), op, format);
        draft.text(if self.options.debug_info { " loc(unknown)" } else { "" });
        let text = draft.draft(self.uses_aliases);
        self.next_lines(op).iter().all(|next_line| reads_alike(ir, op, self.default_dialect, &text, next_line))
    }

    /// The ways in which the line after `op` may begin.
    fn next_lines(&self, op: Op) -> SmallVec<[String; 3]> {
        let (ir, mut next_lines) = (self.ir, SmallVec::new());
        let Some(block) = op.parent_block(ir) else { return [String::new()].into_iter().collect() };
        let next = op.next_op(ir);
        if let Some(next) = next {
            let mut p = Printer::new(ir);
            self.names.write_definitions(&mut p, next.results(ir));
            if next.results(ir).is_empty() {
                p.string(next.name(ir)).text("(");
                next_lines
                    .extend(next.info(ir).syntax.has_custom_form.then(|| self.short_name(next.name(ir)).to_owned()));
            }
            next_lines.push(p.finish());
        }
        // A terminator may be left out.
        if next.is_none_or(|next| next.has_trait(ir, Trait::Terminator)) {
            let label = |has_arguments| if has_arguments { "^next(" } else { "^next:" };
            next_lines.push(block.next_block(ir).map_or("}", |next| label(!next.arguments(ir).is_empty())).to_owned());
        }
        next_lines
    }

    /// Writes a placeholder for the `ops` of a region. A single op without operands or results is written in full,
    /// since only that can make the region look like a dictionary.
    pub(super) fn drafted_ops(&mut self, mut ops: impl Iterator<Item = Op>, has_more_blocks: bool) {
        let ir = self.ir;
        match (ops.next(), ops.next().is_some() || has_more_blocks) {
            (None, false) => {}
            (Some(op), false) if op.stands_alone(ir) && !op.has_regions(ir) => _ = self.newline().op(op),
            _ => _ = self.newline().text("\"draft.ops\"() : () -> ()"),
        }
    }
}
