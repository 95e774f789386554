//! `--symbol-dce`.

use super::SymbolDce;
use crate::dialect::Trait;
use crate::ir::{Ir, Op};
use crate::transform::references::{References, is_hidden_symbol};
use crate::transform::{PassResult, RunPass};

impl RunPass for SymbolDce {
    fn run(&self, ir: &mut Ir, root: Op) -> PassResult {
        if !root.has_trait(ir, Trait::SymbolTable) {
            return Err(root
                .error(ir, "was scheduled to run under SymbolDCE, but does not define a symbol table")
                .into());
        }
        let erased = References::default().erase_unreferenced(ir, root, |ir, op| is_hidden_symbol(ir, root, op));
        ir.count(Self::ERASED, erased);
        Ok(())
    }
}
