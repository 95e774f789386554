//! Ops that refer to symbols.

use super::{DynSymbolUserOpInterface, call};
use crate::context::VerifyResult;
use crate::dialect::Trait;
use crate::interfaces::symbols::SymbolTables;
use crate::ir::{Ir, Op, runs, share};

/// Checks the references that start in `table`; those in nested tables have been checked with theirs.
pub(crate) fn verify_symbol_users(ir: &Ir, table: Op, symbols: &mut SymbolTables) -> VerifyResult {
    let symbol_ops = Vec::from_iter(table.regions(ir).iter().flat_map(|region| region.ops(ir)));
    let threads = ir.threads_for(&symbol_ops, 0);
    let runs = if threads == 1 { vec![&symbol_ops[..]] } else { runs(&symbol_ops, threads) };
    for op in share(&mut vec![(); threads], runs.len(), &|(), run| users_among(ir, runs[run])).into_iter().flatten() {
        if let Some(user) = ir.cast::<DynSymbolUserOpInterface>(op) {
            user.verify_symbol_uses(ir, symbols)?;
        }
        if let Some(function) = op.info(ir).plan.callee {
            call::verify_callee(ir, op, function, symbols)?;
        }
    }
    Ok(())
}

fn users_among(ir: &Ir, roots: &[Op]) -> Vec<Op> {
    let mut users = Vec::new();
    for mut walk in roots.iter().map(|root| root.walk(ir)) {
        while let Some(op) = walk.next() {
            let info = op.info(ir);
            if info.plan.callee.is_some() || op.is::<DynSymbolUserOpInterface>(ir) {
                users.push(op);
            }
            if info.has_trait(Trait::SymbolTable) {
                walk.skip_regions();
            }
        }
    }
    users
}
