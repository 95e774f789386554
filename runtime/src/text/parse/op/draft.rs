//! Reads a printer's draft of an op.

use super::OpParser;
use crate::ir::{Ir, Op};
use crate::text::{ParseResult, Parser};

/// Whether the custom form in `draft` is read as its generic form is, with the regions of `op`, and ends where `next_line`
/// begins. That is the start of whatever comes after the op.
pub(crate) fn reads_alike(ir: &Ir, op: Op, default_dialect: &str, draft: &str, next_line: &str) -> bool {
    let (text, mut scratch) = (format!("{draft}\n{next_line}"), ir.scratch());
    let mut compare = || -> ParseResult<bool> {
        let mut p = OpParser::new(Parser::for_draft(ir, &text)?, &mut scratch);
        p.default_dialect = default_dialect;
        let block = p.placeholders;
        let (generic, custom) = (p.generic_op(block)?, p.custom_op(block)?);
        // `next_line` is only the start of a line. If an attempt consumed all of it, the real line might be misread.
        let ends_there =
            p.position().offset == draft.len() + 1 && (next_line.is_empty() || p.search.reach < text.len());
        Ok(ends_there && are_alike(p.ir, generic, custom) && filled_regions(p.ir, custom).eq(filled_regions(ir, op)))
    };
    compare().unwrap_or(false)
}

fn are_alike(ir: &Ir, a: Op, b: Op) -> bool {
    a.kind(ir) == b.kind(ir)
        && a.operands(ir) == b.operands(ir)
        && a.successors(ir) == b.successors(ir)
        && a.result_types(ir).eq(b.result_types(ir))
        && a.discardable_attrs(ir) == b.discardable_attrs(ir)
        && (0..a.slots(ir).len()).all(|slot| a.slot_or_default(ir, slot) == b.slot_or_default(ir, slot))
}

fn filled_regions(ir: &Ir, op: Op) -> impl Iterator<Item = bool> {
    op.regions(ir).iter().map(|region| !region.is_empty(ir))
}
