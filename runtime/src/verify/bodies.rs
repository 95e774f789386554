//! Checks the arguments and the terminator of each region whose `Body` a spec declares.

use opsmith_ods::schema::{Body, ListMessages, TypeList};

use super::requirement::{Findings, worded};
use crate::constraints::bodies::{expected_len, expected_types};
use crate::context::{Diagnostic, VerifyResult};
use crate::dialect::Trait;
use crate::ir::{Block, Ir, Op, Types, Value};

/// The first way in which some values differ from the declared types.
enum Misfit {
    Count(Findings),
    Type(Findings),
}

fn misfit(ir: &Ir, op: Op, values: &[Value], lists: impl Iterator<Item = TypeList> + Clone) -> Option<Misfit> {
    let expected: usize = lists.clone().map(|list| expected_len(ir, op, list)).sum::<Option<_>>()?;
    if values.len() < expected || (values.len() > expected && !matches!(lists.clone().last(), Some(TypeList::Any))) {
        return Some(Misfit::Count(Findings::compared(values.len(), expected)));
    }
    let mut types = Types::new();
    for list in lists {
        types.extend(expected_types(ir, op, list)?);
    }
    let index = values.iter().zip(&types).position(|(value, &ty)| value.ty(ir) != ty)?;
    let findings = Findings::compared(values[index].ty(ir).quoted(ir), types[index].quoted(ir));
    Some(Misfit::Type(Findings { index: Some(index), ..findings }))
}

impl Misfit {
    /// The error at `culprit`, in the spec's words or else in those that `derived` has for a count and for a type.
    #[cold]
    fn error(
        self,
        ir: &Ir,
        op: Op,
        culprit: Op,
        messages: ListMessages,
        derived: impl FnOnce(&str, &str, Option<usize>) -> String,
    ) -> Diagnostic {
        let (pieces, findings, is_plain) = match self {
            Misfit::Count(findings) => (messages.count, findings, false),
            Misfit::Type(findings) => (messages.ty, findings, messages.is_plain),
        };
        let [found, expected] = [&findings.first, &findings.second].map(|it| it.as_deref().unwrap_or_default());
        let message = if pieces.is_empty() {
            derived(found, expected, findings.index)
        } else {
            worded(ir, op, pieces, &findings)
        };
        if is_plain { culprit.plain_error(ir, message) } else { culprit.error(ir, message) }
    }
}

/// The bodies that have a block, each with the position of its region and that block.
fn entered(ir: &Ir, op: Op) -> impl Iterator<Item = (usize, &'static Body, Block)> {
    let info = op.info(ir);
    op.regions(ir)
        .iter()
        .enumerate()
        .filter_map(move |(position, region)| Some((position, info.body(position)?, region.entry(ir)?)))
}

fn region_name(ir: &Ir, op: Op, position: usize) -> String {
    match op
        .info(ir)
        .schema
        .and_then(|schema| schema.regions.get(position))
        .filter(|it| !it.variadic && !it.name.is_empty())
    {
        Some(group) => format!("region #{position} ('{}')", group.name),
        None => format!("region #{position}"),
    }
}

fn arguments(ir: &Ir, op: Op, position: usize, body: &Body, block: Block) -> VerifyResult {
    let Some(misfit) = misfit(ir, op, block.arguments(ir), body.arguments.iter().map(|group| group.types)) else {
        return Ok(());
    };
    let region = region_name(ir, op, position);
    Err(misfit.error(ir, op, op, body.wrong_arguments, |found, expected, index| match index {
        Some(index) => format!("expects argument #{index} of {region} to be of type {expected}, but got {found}"),
        None => format!("expects {region} to have {expected} arguments, but got {found}"),
    }))
}

/// Part of the first sweep: every argument that an accessor gives as one value is there.
pub(super) fn check_shape(ir: &Ir, op: Op) -> VerifyResult {
    for (position, body, block) in entered(ir, op) {
        let needed = body.arguments.iter().rposition(|group| group.is_single).map_or(0, |last| last + 1);
        let least: usize = body.arguments[..needed].iter().filter_map(|group| expected_len(ir, op, group.types)).sum();
        if block.arguments(ir).len() < least {
            arguments(ir, op, position, body, block)?;
        }
    }
    Ok(())
}

/// Whether control flow hands values to the region at `position`. The interfaces then report a mismatch first, in
/// MLIR's words.
fn receives_values(ir: &Ir, op: Op, position: usize) -> bool {
    let regions = op.info(ir).plan.flow.map_or(&[][..], |flow| flow.regions);
    regions.get(position).or(regions.last()).is_some_and(|it| it.receiver.is_some())
}

/// Before the ops within `op`.
pub(super) fn on_entry(ir: &Ir, op: Op) -> VerifyResult {
    for (position, body, block) in entered(ir, op) {
        if !receives_values(ir, op, position) {
            arguments(ir, op, position, body, block)?;
        }
        // An implicit terminator has a check and a message of its own.
        let is_demanded = op.has_trait(ir, Trait::SingleBlock)
            && (op.info(ir).implicit_terminator().is_none() || !body.wrong_terminator.is_empty());
        if let Some((name, last)) = body.terminator.filter(|_| is_demanded).zip(block.last_op(ir))
            && last.name(ir) != name
        {
            let message = match body.wrong_terminator {
                [] => {
                    format!("expects {} to end with '{name}', found '{}'", region_name(ir, op, position), last.name(ir))
                }
                pieces => worded(ir, op, pieces, &Findings::compared(last.name(ir), name)),
            };
            return Err(op.error(ir, message).with_note(ir, last.loc(ir), "terminator here"));
        }
    }
    Ok(())
}

/// After the ops of `block`, which is in the region of `op` at `position`.
#[inline]
pub(super) fn after_block(ir: &Ir, op: Op, position: usize, block: Block) -> VerifyResult {
    let Some(body @ &Body { terminator: Some(name), yields: lists, .. }) = op.info(ir).body(position) else {
        return Ok(());
    };
    let Some(last) = block.last_op(ir).filter(|last| last.name(ir) == name) else { return Ok(()) };
    let Some(misfit) = misfit(ir, op, last.operands(ir), lists.iter().copied()) else { return Ok(()) };
    Err(misfit.error(ir, op, last, body.wrong_yields, |found, expected, index| match index {
        Some(index) => {
            format!("operand #{index} is of type {found}, but the enclosing '{}' expects {expected}", op.name(ir))
        }
        None => format!("has {found} operands, but the enclosing '{}' expects {expected}", op.name(ir)),
    }))
}

/// After the ops within `op`, and its interfaces.
pub(super) fn on_exit(ir: &Ir, op: Op) -> VerifyResult {
    let mut left = entered(ir, op).filter(|&(position, ..)| receives_values(ir, op, position));
    left.try_for_each(|(position, body, block)| arguments(ir, op, position, body, block))
}
