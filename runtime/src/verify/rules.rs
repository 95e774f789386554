//! The second sweep: everything but the declared shape, in the order in which MLIR checks it.

use opsmith_ods::schema::Rule;

use super::{Worker, bodies, composite, is_isolated, requirement, traits, uses};
use crate::constraints::{Parts, relation};
use crate::context::{Diagnostic, Diagnostics, VerifyResult};
use crate::dialect::plan::Phase;
use crate::dialect::{Hook, Hooks, Trait};
use crate::interfaces::symbols::verify_symbol_table;
use crate::ir::{Block, Ir, Op, Region};

pub(super) fn sweep(worker: &mut Worker, root: Op, prechecks_passed: bool) -> Result<(), Diagnostics> {
    Diagnostics::check(check_isolated(worker, root, 0, prechecks_passed))
}

fn check_isolated(worker: &mut Worker, op: Op, depth: usize, prechecks_passed: bool) -> Vec<Diagnostic> {
    let ir = worker.ir;
    let mut sweep = Sweep { ir, worker, depth, prechecks_passed, errors: Vec::new() };
    if sweep.tree(op).is_ok() {
        sweep.errors.extend(uses::check(ir, op).err());
    }
    sweep.errors
}

/// Checking stopped; the reason is among the sweep's errors.
struct Stopped;

struct Sweep<'a, 'w> {
    ir: &'a Ir,
    worker: &'w mut Worker<'a>,
    /// How many isolated ops are around the one that is being checked.
    depth: usize,
    /// Whether every op meets the rules on its signature and no branch is misplaced, so that neither is checked again.
    prechecks_passed: bool,
    errors: Vec<Diagnostic>,
}

impl Sweep<'_, '_> {
    fn report(&mut self, result: VerifyResult) -> Result<(), Stopped> {
        result.map_err(|error| {
            self.errors.push(error);
            Stopped
        })
    }

    fn tree(&mut self, op: Op) -> Result<(), Stopped> {
        self.report(self.on_entry(op))?;
        if op.has_regions(self.ir) {
            self.contents(op)?;
        }
        self.report(self.on_exit(op))
    }

    fn contents(&mut self, op: Op) -> Result<(), Stopped> {
        let Self { ir, depth, prechecks_passed, .. } = *self;
        for (position, &region) in op.regions(ir).iter().enumerate() {
            self.report(region_on_entry(ir, op, position, region))?;
        }
        let mut isolated = Vec::new();
        for (position, block) in
            op.regions(ir).iter().enumerate().flat_map(|(at, region)| region.blocks(ir).map(move |it| (at, it)))
        {
            self.report(self.block_on_entry(block))?;
            for nested in block.ops(ir) {
                if is_isolated(ir, nested) {
                    isolated.push(nested);
                } else if !(prechecks_passed && has_no_more_rules(ir, nested)) {
                    self.tree(nested)?;
                }
            }
            self.report(bodies::after_block(ir, op, position, block).and_then(|()| block_on_exit(ir, block)))?;
        }
        if !isolated.is_empty() {
            let check = |worker: &mut Worker, nested| check_isolated(worker, nested, depth + 1, prechecks_passed);
            self.errors.extend(self.worker.errors_of_each(isolated, depth, &check));
        }
        if self.errors.is_empty() { Ok(()) } else { Err(Stopped) }
    }

    fn rules<'p>(&self, phase: &'p Phase) -> &'p [Rule] {
        if self.prechecks_passed { &phase.by_op } else { &phase.all }
    }

    fn on_entry(&self, op: Op) -> VerifyResult {
        let ir = self.ir;
        dialect_attrs(ir, op)?;
        let info = op.info(ir);
        let Some(schema) = info.schema else { return Ok(()) };
        self.rules(&info.plan.on_entry).iter().try_for_each(|rule| entry_rule(ir, op, info.hooks, rule))?;
        let mut attached = info.interfaces.attached().iter().filter_map(|interface| interface.verify);
        attached.try_for_each(|verify| verify(op, ir))?;
        if info.plan.has_bodies {
            bodies::on_entry(ir, op)?;
        }
        run(info.hooks.get(schema.verify), ir, op)
    }

    fn on_exit(&self, op: Op) -> VerifyResult {
        let ir = self.ir;
        let info = op.info(ir);
        let Some(schema) = info.schema else { return unregistered(ir, op) };
        self.rules(&info.plan.on_exit).iter().try_for_each(|rule| exit_rule(ir, op, info.hooks, rule))?;
        let mut attached = info.interfaces.attached().iter().filter_map(|interface| interface.verify_regions);
        attached.try_for_each(|verify| verify(op, ir))?;
        if info.plan.has_bodies {
            bodies::on_exit(ir, op)?;
        }
        run(info.hooks.get(schema.verify_regions), ir, op)
    }

    fn block_on_entry(&self, block: Block) -> VerifyResult {
        let ir = self.ir;
        if let Some(parent) =
            block.parent_op(ir).filter(|_| block.first_op(ir).is_none() && needs_terminator(ir, block))
        {
            return Err(parent.plain_error(ir, "empty block: expect at least a terminator"));
        }
        if !self.prechecks_passed
            && let Some(op) = block.ops(ir).find(|&op| is_misplaced_branch(ir, op))
        {
            return Err(op.plain_error(ir, "operation with block successors must terminate its parent block"));
        }
        Ok(())
    }
}

/// Whether an op whose signature has passed needs no further look.
#[inline]
fn has_no_more_rules(ir: &Ir, op: Op) -> bool {
    debug_assert!(meets_signature_rules(ir, op), "a cached rule reads more than a signature");
    let info = op.info(ir);
    info.plan.has_only_signature && info.interfaces.attached().is_empty() && op.discardable_attrs(ir).is_none()
}

/// Whether `op` has successors and is not the last of its block.
#[inline]
pub(super) fn is_misplaced_branch(ir: &Ir, op: Op) -> bool {
    !op.successors(ir).is_empty() && op.next_op(ir).is_some()
}

/// Whether `op`, which has its declared shape, meets the rules that look only at its signature.
pub(super) fn meets_signature_rules(ir: &Ir, op: Op) -> bool {
    let info = op.info(ir);
    info.plan.on_entry.by_signature.iter().all(|rule| entry_rule(ir, op, info.hooks, rule).is_ok())
        && info.plan.on_exit.by_signature.iter().all(|rule| exit_rule(ir, op, info.hooks, rule).is_ok())
}

fn run(hook: &Hook, ir: &Ir, op: Op) -> VerifyResult {
    if let Hook::Verify(verify) = hook { verify(op, ir) } else { Ok(()) }
}

fn entry_rule(ir: &Ir, op: Op, hooks: Hooks, rule: &Rule) -> VerifyResult {
    match *rule {
        Rule::Holds(summary, pred) if relation::holds(ir, Parts::Of(op), hooks, pred) == Some(false) => {
            Err(op.error(ir, format_args!("failed to verify that {summary}")))
        }
        Rule::Requires(required) => requirement::check(ir, op, hooks, required),
        Rule::Native(native) => traits::check(ir, op, native),
        Rule::Composite(declared) => composite::check(ir, op, declared),
        Rule::Verify(id) => run(hooks.get(id), ir, op),
        Rule::Interface(id) if let Hook::Interface(interface) = hooks.get(id) => {
            interface.verify.map_or(Ok(()), |verify| verify(op, ir))
        }
        _ => Ok(()),
    }
}

fn exit_rule(ir: &Ir, op: Op, hooks: Hooks, rule: &Rule) -> VerifyResult {
    match *rule {
        Rule::ImplicitTerminator(name) => ends_with(ir, op, name),
        // The trait accepts compatible shapes, but it also infers the result type, and the op must agree with that.
        Rule::Native(Trait::SameOperandsAndResultType) => traits::result_is_inferred(ir, op),
        Rule::Native(Trait::SymbolTable) => verify_symbol_table(ir, op),
        Rule::Interface(id) if let Hook::Interface(interface) = hooks.get(id) => {
            interface.verify_regions.map_or(Ok(()), |verify| verify(op, ir))
        }
        _ => Ok(()),
    }
}

/// Lets each dialect check the discardable attributes that carry its prefix.
fn dialect_attrs(ir: &Ir, op: Op) -> VerifyResult {
    for entry in op.discardable_attrs(ir).map_or(&[][..], |attrs| attrs.entries(ir)) {
        let name = entry.name.as_str(ir);
        if let Some((dialect, hooks)) = name.split_once('.').and_then(|(prefix, _)| ir.catalog.dialect(prefix))
            && let Hook::VerifyOpAttr(verify) = hooks.get(dialect.verify_op_attr)
        {
            verify(ir, op, name, entry.value)?;
        }
    }
    Ok(())
}

fn region_on_entry(ir: &Ir, op: Op, position: usize, region: Region) -> VerifyResult {
    if region.num_blocks(ir) > 1 && op.has_trait(ir, Trait::HasOnlyGraphRegion) {
        return Err(op.error(ir, format_args!("expects graph region #{position} to have 0 or 1 blocks")));
    }
    if region.entry(ir).is_some_and(|entry| entry.uses(ir).next().is_some()) {
        return Err(op.plain_error(ir, "entry block of region may not have predecessors"));
    }
    Ok(())
}

fn needs_terminator(ir: &Ir, block: Block) -> bool {
    block.parent_region(ir).is_some_and(|region| region.num_blocks(ir) > 1)
        || block.parent_op(ir).is_some_and(|op| !op.kind(ir).may_have_trait(ir, Trait::NoTerminator))
}

fn block_on_exit(ir: &Ir, block: Block) -> VerifyResult {
    let Some(last) = block.last_op(ir) else { return Ok(()) };
    if last.successors(ir).iter().any(|successor| successor.parent_region(ir) != block.parent_region(ir)) {
        return Err(last.error(ir, "branching to block of a different region"));
    }
    if block.terminator(ir).is_none() && needs_terminator(ir, block) {
        let text = crate::forward::generic_text(ir, last);
        let gap = if text.contains('\n') { "\n" } else { "" };
        return Err(last.plain_error(ir, format_args!("block with no terminator, has {gap}{text}")));
    }
    Ok(())
}

fn unregistered(ir: &Ir, op: Op) -> VerifyResult {
    let (name, dialect) = (op.name(ir), op.kind(ir).dialect(ir));
    match ir.catalog.dialect(dialect) {
        Some(_) => Err(op.plain_error(
            ir,
            format_args!(
                "unregistered operation '{name}' found in dialect ('{dialect}') that does not allow unknown operations"
            ),
        )),
        None => Ok(()),
    }
}

fn ends_with(ir: &Ir, op: Op, terminator: &str) -> VerifyResult {
    let mut last_ops = op.regions(ir).iter().filter_map(|region| region.entry(ir)?.last_op(ir));
    let Some(found) = last_ops.find(|last| last.name(ir) != terminator) else { return Ok(()) };
    let error = op.error(ir, format_args!("expects regions to end with '{terminator}', found '{}'", found.name(ir)));
    let note = format_args!("in custom textual format, the absence of terminator implies '{terminator}'");
    Err(error.with_note(ir, op.loc(ir), note))
}
