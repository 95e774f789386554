//! Calls, and finding what they call.

use super::{DynCallOpInterface, DynCallableOpInterface, DynFunctionOpInterface};
use crate::context::{FlatSymbolRefAttr, SymbolRefAttr, Type, VerifyResult};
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

/// Checks `call` against the function that it names, which must be a `function`.
pub(super) fn verify_callee(ir: &Ir, call: Op, function: &str, symbols: &mut SymbolTables) -> VerifyResult {
    let Some(call) = ir.cast::<DynCallOpInterface>(call) else { return Ok(()) };
    let Some(Callee::Symbol(name)) = call.callable_for_callee(ir) else { return Ok(()) };
    let Some(callee) = symbols.resolve(ir, call, name).filter(|op| op.name(ir) == function) else {
        let name = name
            .cast::<FlatSymbolRefAttr>(ir)
            .map_or_else(|| name.display(ir).to_string(), |it| it.value(ir).to_owned());
        return Err(call.error(ir, format_args!("'{name}' does not reference a valid function")));
    };
    let Some(ty) = ir.cast::<DynFunctionOpInterface>(callee).map(|it| it.signature(ir)) else { return Ok(()) };
    let (arguments, results) = (call.arg_operands(ir), call.results(ir));
    let first_misfit =
        |values: &[Value], types: &[Type]| values.iter().zip(types).position(|(value, &ty)| value.ty(ir) != ty);
    if arguments.len() != ty.inputs(ir).len() {
        return Err(call.error(ir, "incorrect number of operands for callee"));
    }
    if let Some(position) = first_misfit(&arguments, ty.inputs(ir)) {
        let (found, expected) = (arguments[position].ty(ir).quoted(ir), ty.inputs(ir)[position].quoted(ir));
        let detail = format!("expected operand type {expected}, but provided {found} for operand number {position}");
        return Err(call.error(ir, format_args!("operand type mismatch: {detail}")));
    }
    if results.len() != ty.results(ir).len() {
        return Err(call.error(ir, "incorrect number of results for callee"));
    }
    let Some(position) = first_misfit(results, ty.results(ir)) else { return Ok(()) };
    let note = format_args!("the function returns {}", ty.results(ir)[position].quoted(ir));
    Err(call.error(ir, format_args!("result type mismatch at index {position}")).with_note(ir, callee.loc(ir), note))
}
