//! Calls, and finding what they call.

use super::{DynCallOpInterface, DynCallableOpInterface};
use crate::context::SymbolRefAttr;
use crate::interfaces::symbols::SymbolTables;
use crate::ir::{Ir, Op, Value, Values};

/// What a call calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Callee {
    /// The op with this name.
    Symbol(SymbolRefAttr),
    /// Whatever this value holds.
    Value(Value),
}

impl DynCallOpInterface {
    /// The op that is called, if that is known.
    pub fn resolve_callable(self, ir: &Ir, symbols: &mut SymbolTables) -> Option<DynCallableOpInterface> {
        ir.cast(match self.callable_for_callee(ir)? {
            Callee::Symbol(reference) => symbols.resolve(ir, self, reference)?,
            Callee::Value(value) => value.defining_op(ir)?,
        })
    }
}

pub(super) fn default_callee(ir: &Ir, call: Op) -> Option<Callee> {
    let symbol = call.attr(ir, "callee").and_then(|attr| attr.cast(ir)).map(Callee::Symbol);
    symbol.or_else(|| call.operands(ir).first().copied().map(Callee::Value))
}

pub(super) fn default_arguments(ir: &Ir, call: Op, callee: Option<Callee>) -> Values {
    call.operands(ir).iter().copied().skip(usize::from(matches!(callee, Some(Callee::Value(_))))).collect()
}
