//! Ops that refer to symbols.

use super::{DynSymbolUserOpInterface, call};
use crate::context::VerifyResult;
use crate::dialect::Trait;
use crate::interfaces::symbols::SymbolTables;
use crate::ir::{Ir, Op};

/// Checks the references that start in `table`; those in nested tables have been checked with theirs.
pub(crate) fn verify_symbol_users(ir: &Ir, table: Op, symbols: &mut SymbolTables) -> VerifyResult {
    let mut walk = table.walk(ir);
    walk.next();
    while let Some(op) = walk.next() {
        let info = op.info(ir);
        if let Some(user) = ir.cast::<DynSymbolUserOpInterface>(op) {
            user.verify_symbol_uses(ir, symbols)?;
        }
        if let Some(function) = info.plan.callee {
            call::verify_callee(ir, op, function, symbols)?;
        }
        if info.has_trait(Trait::SymbolTable) {
            walk.skip_regions();
        }
    }
    Ok(())
}
