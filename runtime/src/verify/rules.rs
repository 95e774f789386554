//! The second sweep: everything but the declared shape, in the order in which MLIR checks it.

use opsmith_ods::schema::Rule;

use super::{errors_of_each, relation, stands_alone, traits, uses};
use crate::hooks::Hook;
use crate::symbols::verify_symbol_table;
use crate::{Block, Diagnostic, Ir, Op, Region, Trait, VerifyResult};

pub(super) fn sweep(ir: &Ir, root: Op) -> Vec<Diagnostic> {
    check_standalone(ir, root, 0)
}

fn check_standalone(ir: &Ir, op: Op, depth: usize) -> Vec<Diagnostic> {
    let mut sweep = Sweep { ir, depth, errors: Vec::new() };
    if sweep.tree(op).is_ok() {
        sweep.errors.extend(uses::check(ir, op).err());
    }
    sweep.errors
}

/// Checking stopped; the reason is among the sweep's errors.
struct Stopped;

struct Sweep<'a> {
    ir: &'a Ir,
    /// How many isolated ops are around the one that is being checked.
    depth: usize,
    errors: Vec<Diagnostic>,
}

impl Sweep<'_> {
    fn report(&mut self, result: VerifyResult) -> Result<(), Stopped> {
        result.map_err(|error| {
            self.errors.push(error);
            Stopped
        })
    }

    fn tree(&mut self, op: Op) -> Result<(), Stopped> {
        let ir = self.ir;
        self.report(on_entry(ir, op))?;
        let mut standalone = Vec::new();
        for block in op.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
            self.report(block_on_entry(ir, block))?;
            for nested in block.ops(ir) {
                if stands_alone(ir, nested) {
                    standalone.push(nested);
                } else {
                    self.tree(nested)?;
                }
            }
            self.report(block_on_exit(ir, block))?;
        }
        let depth = self.depth;
        self.errors.extend(errors_of_each(ir, &standalone, depth, |nested| check_standalone(ir, nested, depth + 1)));
        if !self.errors.is_empty() {
            return Err(Stopped);
        }
        self.report(on_exit(ir, op))
    }
}

fn run(hook: &Hook, ir: &Ir, op: Op) -> VerifyResult {
    if let Hook::Verify(verify) = hook { verify(op, ir) } else { Ok(()) }
}

fn on_entry(ir: &Ir, op: Op) -> VerifyResult {
    dialect_attrs(ir, op)?;
    let info = op.info(ir);
    if let Some(schema) = info.schema {
        for listed in schema.traits {
            if let Rule::Holds(summary, pred) = listed.rule
                && relation::holds(ir, op, info.hooks, pred) == Some(false)
            {
                return Err(op.error(ir, format_args!("failed to verify that {summary}")));
            }
        }
        for listed in schema.traits {
            match listed.rule {
                Rule::Native(native) => traits::check(ir, op, native)?,
                Rule::Verify(id) => run(info.hooks.get(id), ir, op)?,
                Rule::Interface(id) if let Hook::Interface(interface) = info.hooks.get(id) => {
                    interface.verify.map_or(Ok(()), |verify| verify(op, ir))?;
                }
                _ => {}
            }
        }
        info.interfaces
            .attached()
            .iter()
            .filter_map(|interface| interface.verify)
            .try_for_each(|verify| verify(op, ir))?;
        run(info.hooks.get(schema.verify), ir, op)?;
    }
    op.regions(ir).iter().enumerate().try_for_each(|(position, &region)| region_on_entry(ir, op, position, region))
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

fn block_on_entry(ir: &Ir, block: Block) -> VerifyResult {
    if let Some(parent) = block.parent_op(ir).filter(|_| block.first_op(ir).is_none() && needs_terminator(ir, block)) {
        return Err(parent.plain_error(ir, "empty block: expect at least a terminator"));
    }
    match block.ops(ir).find(|op| !op.successors(ir).is_empty() && op.next_op(ir).is_some()) {
        Some(op) => Err(op.plain_error(ir, "operation with block successors must terminate its parent block")),
        None => Ok(()),
    }
}

fn block_on_exit(ir: &Ir, block: Block) -> VerifyResult {
    let Some(last) = block.last_op(ir) else { return Ok(()) };
    if last.successors(ir).iter().any(|successor| successor.parent_region(ir) != block.parent_region(ir)) {
        return Err(last.error(ir, "branching to block of a different region"));
    }
    if block.terminator(ir).is_none() && needs_terminator(ir, block) {
        let text = last.display(ir).with_options(crate::PrintOptions::new().generic(true)).to_string();
        let gap = if text.contains('\n') { "\n" } else { "" };
        return Err(last.plain_error(ir, format_args!("block with no terminator, has {gap}{text}")));
    }
    Ok(())
}

fn on_exit(ir: &Ir, op: Op) -> VerifyResult {
    let info = op.info(ir);
    let Some(schema) = info.schema else {
        let (name, dialect) = (op.name(ir), op.kind(ir).dialect(ir));
        return match ir.catalog.dialect(dialect) {
            Some(_) => Err(op.plain_error(
                ir,
                format_args!("unregistered operation '{name}' found in dialect ('{dialect}') that does not allow unknown operations"),
            )),
            None => Ok(()),
        };
    };
    for listed in schema.traits {
        match listed.rule {
            Rule::ImplicitTerminator(name) => ends_with(ir, op, name)?,
            // Its own rule lets shapes differ where they are dynamic, but the result's type is inferred all the same.
            Rule::Native(Trait::SameOperandsAndResultType) if schema.result_types.is_some() => {
                traits::result_is_inferred(ir, op)?;
            }
            Rule::Native(Trait::SymbolTable) => verify_symbol_table(ir, op)?,
            Rule::Interface(id) if let Hook::Interface(interface) = info.hooks.get(id) => {
                interface.verify_regions.map_or(Ok(()), |verify| verify(op, ir))?;
            }
            _ => {}
        }
    }
    let mut attached = info.interfaces.attached().iter().filter_map(|interface| interface.verify_regions);
    attached.try_for_each(|verify| verify(op, ir))?;
    run(info.hooks.get(schema.verify_regions), ir, op)
}

fn ends_with(ir: &Ir, op: Op, terminator: &str) -> VerifyResult {
    let mut last_ops = op.regions(ir).iter().filter_map(|region| region.entry(ir)?.last_op(ir));
    let Some(found) = last_ops.find(|last| last.name(ir) != terminator) else { return Ok(()) };
    let error = op.error(ir, format_args!("expects regions to end with '{terminator}', found '{}'", found.name(ir)));
    let note = format_args!("in custom textual format, the absence of terminator implies '{terminator}'");
    Err(error.with_note(ir, op.loc(ir), note))
}
