//! The types that a spec declares for a region's arguments and its terminator, and the arguments of each group.

use opsmith_ods::schema::{Part, TypeList};

use super::{Parts, transformed};
use crate::context::{Context, FunctionType, Type};
use crate::dialect::Hooks;
use crate::ir::{Ir, Op, Types, Value};

/// The types of `list`, given those of each part and the number of repeats. There are none if a transform does not apply.
pub(crate) fn expand<I: Iterator<Item = Type>>(
    cx: &Context,
    list: TypeList,
    types_of: impl FnOnce(Part) -> I,
    repeats: usize,
) -> Option<Types> {
    match list {
        TypeList::Any => Some(Types::new()),
        TypeList::One(text) => Some([cx.fixed_type(text)?].into()),
        TypeList::Repeated(text, _) => Some(std::iter::repeat_n(cx.fixed_type(text)?, repeats).collect()),
        TypeList::Like(part, transforms) => {
            types_of(part).map(|ty| transformed(cx, Hooks::default(), ty, transforms)).collect()
        }
        TypeList::Inputs(part) => Some(types_of(part).next()?.cast::<FunctionType>(cx)?.inputs(cx).into()),
        TypeList::Results(part) => Some(types_of(part).next()?.cast::<FunctionType>(cx)?.results(cx).into()),
    }
}

/// The least number of types that `list` has for `op`; `None` if it repeats one by a number that the op does not have.
#[inline]
pub(crate) fn expected_len(ir: &Ir, op: Op, list: TypeList) -> Option<usize> {
    match list {
        TypeList::One(_) => Some(1),
        TypeList::Repeated(_, count) => Some(Parts::Of(op).count(ir, count)?.clamp(0, u32::MAX.into()) as usize),
        TypeList::Like(Part::Operand(group), _) => Some(op.operand_group(ir, group.into()).len()),
        TypeList::Like(part, _) => Some(Parts::Of(op).types(ir, part).count()),
        _ => expected_types(ir, op, list).map(|types| types.len()),
    }
}

/// The types of `list` for `op`. Compare [`expected_len`] first where the op is not trusted: a short text can repeat a
/// type very often.
pub(crate) fn expected_types(ir: &Ir, op: Op, list: TypeList) -> Option<Types> {
    let repeats = if let TypeList::Repeated(..) = list { expected_len(ir, op, list)? } else { 0 };
    expand(ir, list, |part| Parts::Of(op).types(ir, part), repeats)
}

/// The arguments of the region at `position` that are in the declared `group`. The last group takes all that are left.
pub(crate) fn argument_group(ir: &Ir, op: Op, position: usize, group: usize) -> &[Value] {
    let (Some(body), Some(region)) = (op.info(ir).body(position), op.regions(ir).get(position)) else { return &[] };
    let len = |at: usize| expected_len(ir, op, body.arguments[at].types).unwrap_or(0);
    let rest = region.arguments(ir).get((0..group).map(len).sum::<usize>()..).unwrap_or_default();
    let is_open = group + 1 == body.arguments.len() && !body.arguments[group].is_single;
    if is_open { rest } else { &rest[..len(group).min(rest.len())] }
}
