//! Casts.

use super::{DynCastOpInterface, quoted_types};
use crate::context::VerifyResult;
use crate::ir::{Ir, Types};

pub(super) fn verify(ir: &Ir, op: DynCastOpInterface) -> VerifyResult {
    let (inputs, outputs): (Types, Types) = (op.operand_types(ir).collect(), op.result_types(ir).collect());
    if outputs.is_empty() {
        return Err(op.error(ir, "expected at least one result for cast operation"));
    }
    if op.are_cast_compatible(ir, &inputs, &outputs) {
        return Ok(());
    }
    let listed = |types: &Types| match types.len() {
        0 => "s []".to_owned(),
        1 => format!(" {}", quoted_types(ir, types)),
        _ => format!("s {}", quoted_types(ir, types)),
    };
    Err(op.error(
        ir,
        format_args!("operand type{} and result type{} are cast incompatible", listed(&inputs), listed(&outputs)),
    ))
}
