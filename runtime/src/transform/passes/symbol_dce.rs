//! `--symbol-dce`.

use crate::dialect::Trait;
use crate::ir::{Ir, Op};
use crate::transform::references::{References, is_hidden_symbol};
use crate::transform::{Pass, PassOptions, PassResult, PipelineError};

/// Erases the symbols that are not visible from outside and that nothing which stays refers to.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SymbolDce;

impl Pass for SymbolDce {
    const NAME: &'static str = "symbol-dce";
    const SUMMARY: &'static str = "Erase private symbols that nothing refers to";

    fn from_options(_: &PassOptions<'_>) -> Result<Self, PipelineError> {
        Ok(Self)
    }

    fn run(&self, ir: &mut Ir, root: Op) -> PassResult {
        if !root.has_trait(ir, Trait::SymbolTable) {
            return Err(root
                .error(ir, "was scheduled to run under SymbolDCE, but does not define a symbol table")
                .into());
        }
        References::default().erase_unreferenced(ir, root, |ir, op| is_hidden_symbol(ir, root, op));
        Ok(())
    }
}
