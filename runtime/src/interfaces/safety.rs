//! Whether an op may be speculated, as its `SpeculatableIf` says.

use opsmith_ods::schema::{Part, Rule, Safety};

use super::DynShapedDimOpInterface;
use super::effects::Speculatability;
use crate::constraints::{Parts, Subject, relation};
use crate::ir::{Ir, Op, Value};

/// The `speculatability` of an op that lists `SpeculatableIf`.
pub fn speculatable_if(op: Op, ir: &Ir) -> Speculatability {
    match op.info(ir).rules().all(|&rule| !matches!(rule, Rule::Speculates(_, safety) if !is_known(ir, op, safety))) {
        true if !op.regions(ir).is_empty() => Speculatability::RecursivelySpeculatable,
        is_safe => is_safe.into(),
    }
}

fn is_known(ir: &Ir, op: Op, safety: &Safety) -> bool {
    let hooks = op.info(ir).hooks;
    let values = |group: u16| op.operand_group(ir, group.into());
    let shape = |part: Part| Parts::Of(op).types(ir, part).next()?.ranked_shape(ir);
    let is_below = |value: &Value, end: i64| value.constant_int(ir).is_some_and(|it| (0..end).contains(&it));
    match *safety {
        Safety::All(each) => each.iter().all(|it| is_known(ir, op, it)),
        Safety::Any(each) => each.iter().any(|it| is_known(ir, op, it)),
        Safety::Holds(pred) => relation::holds(ir, Parts::Of(op), hooks, pred) == Some(true),
        Safety::Constant(group, pred) => values(group).iter().all(|value| {
            // Poison and elements that differ are constants too, but a condition on a number says nothing about them.
            let element = value.constant(ir).map(|attr| attr.splat_or_self(ir));
            let is_scalar = |attr: &crate::context::Attr| attr.ty(ir) == Some(value.ty(ir).element_or_self(ir));
            element.filter(is_scalar).is_some_and(|attr| Subject::Attr(attr).satisfies(ir, hooks, pred))
        }),
        Safety::Dim(group, of) => {
            shape(of).is_some_and(|shape| values(group).iter().all(|dim| is_below(dim, shape.len() as i64)))
        }
        Safety::Indices(group, of) => shape(of).is_some_and(|shape| {
            let indices = values(group);
            indices.len() == shape.len() && indices.iter().zip(shape).all(|(index, &size)| is_below(index, size))
        }),
        Safety::Sizes(group) => values(group).iter().all(|size| {
            size.constant_int(ir).map_or_else(|| size.defined_by::<DynShapedDimOpInterface>(ir).is_some(), |it| it >= 0)
        }),
    }
}
