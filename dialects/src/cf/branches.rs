//! `cf.br` and `cf.cond_br`.

use std::ops::Range;

use opsmith::interfaces::BranchOpInterface;
use opsmith::{Attr, Block, BoolAttr, Ir};

use super::{BranchOp, CondBranchOp};

impl BranchOpInterface for BranchOp {
    fn successor_operands(self, ir: &Ir, _: usize) -> Range<usize> {
        self.dest_operands_operands(ir)
    }

    fn successor_for_operands(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Block> {
        Some(self.dest(ir))
    }
}

impl BranchOpInterface for CondBranchOp {
    fn successor_operands(self, ir: &Ir, successor: usize) -> Range<usize> {
        if successor == 0 { self.true_dest_operands_operands(ir) } else { self.false_dest_operands_operands(ir) }
    }

    fn successor_for_operands(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Block> {
        let holds = constants.first().copied()??.cast::<BoolAttr>(ir)?.value(ir);
        Some(if holds { self.true_dest(ir) } else { self.false_dest(ir) })
    }
}
