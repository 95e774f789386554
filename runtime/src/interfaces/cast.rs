//! Casts.

use opsmith_ods::schema::{Arity, ValueGroup};

use super::{DynCastOpInterface, quoted_types};
use crate::constraints::{Parts, relation};
use crate::context::{Type, VerifyResult};
use crate::dialect::{Asked, OpKind};
use crate::ir::{DeclaredOp, Ir, Types};

/// The `are_cast_compatible` of an op that lists `CastsIf`.
pub fn casts_if<T: DeclaredOp>(ir: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
    declared_compatible(Asked::Kind(OpKind::of::<T>(ir)), ir, inputs, outputs)
}

pub(super) fn declared_compatible(asked: Asked, ir: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
    let info = match asked {
        Asked::Op(op) => op.info(ir),
        Asked::Kind(kind) => kind.info(ir),
    };
    let (Some(schema), hooks) = (info.schema, info.hooks) else { return false };
    let fit = |groups: &[ValueGroup], types: &[Type]| {
        groups.len() == types.len() || groups.iter().any(|group| group.arity != Arity::Single)
    };
    let mut preds = schema.traits.iter().filter(|it| it.name == "CastsIf").filter_map(|it| it.rule.relation());
    fit(schema.operands, inputs)
        && fit(schema.results, outputs)
        && preds.all(|pred| relation::holds(ir, Parts::Typed(schema, inputs, outputs), hooks, pred) != Some(false))
}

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
