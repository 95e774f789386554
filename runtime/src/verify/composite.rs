//! Checks that the operands of a composite argument suit its attribute.

use opsmith_ods::schema::{Composite, CompositeKind, InputRule};

use super::requirement::{Findings, worded};
use crate::context::{DYNAMIC, DenseI64ArrayAttr, VerifyResult};
use crate::interfaces::affine_scope::{AffineRole, AffineScope};
use crate::ir::{AppliedMap, Ir, Op, map_in};

pub(super) fn check(ir: &Ir, op: Op, composite: &Composite) -> VerifyResult {
    let (operands, attr) = (op.operand_group(ir, composite.operands.into()), op.slot(ir, composite.slot.into()));
    let map = attr.and_then(|attr| map_in(ir, attr));
    let numbers = || attr.and_then(|attr| attr.cast::<DenseI64ArrayAttr>(ir)).map_or(&[][..], |it| it.values(ir));
    let expected =
        map.map_or_else(|| numbers().iter().filter(|&&number| number == DYNAMIC).count(), |map| map.num_inputs(ir));
    let found = operands.len();
    if found < expected || (found > expected && composite.kind != CompositeKind::AffineBound) {
        return Err(match composite.wrong_count {
            [] => op.error(ir, format_args!("expects {expected} operands for '{}', but got {found}", composite.name)),
            pieces => op.error(ir, worded(ir, op, pieces, &Findings::compared(found, expected))),
        });
    }
    let scope = AffineScope::around(ir, op);
    match (composite.inputs, map) {
        (InputRule::Affine, Some(map)) => scope.verify(op, &AppliedMap::new(map, operands.iter().copied())),
        (InputRule::AffineDims, _) if !scope.accepts(op, operands, AffineRole::Dim)? => {
            Err(op.error(ir, "index must be a valid dimension or symbol identifier"))
        }
        _ => Ok(()),
    }
}
