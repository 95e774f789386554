//! The one pass over the ops.
//!
//! An op comes before those that it holds, and the last op of a block comes first. So a pattern finds the ops that define
//! its operands as they were, and one that splits a block moves only the ops up to the previous split. The ops that a
//! pattern builds come right after it.

use hashbrown::HashMap;

use super::retype::retype;
use super::structure::{Retyping, Structure};
use super::{Conversion, Converting};
use crate::builtin::UnrealizedConversionCastOp;
use crate::context::{Diagnostic, Diagnostics, SubElement};
use crate::interfaces::dominance::Dominance;
use crate::ir::{Block, Change, Ir, Op};
use crate::support::List;
use crate::support::limits::MAX_LOWERING_STEPS;
use crate::transform::greedy::is_used_early;
use crate::transform::passes::reconcile::reconcile_casts;
use crate::transform::{PassResult, SideTable};

/// One fold in place often lets the next succeed. More might follow a chain of definitions to its end, for each op on it.
const MOST_FOLDS: u8 = 2;

pub(super) fn run(conversion: &Conversion, ir: &mut Ir, root: Op, is_full: bool) -> PassResult {
    let mut dialects = conversion.legal.dialects().chain(conversion.retyped.dialects());
    if let Some(name) = dialects.find(|name| ir.catalog.dialect(name).is_none()) {
        let message = format!("the conversion names the dialect '{name}', which is not registered");
        return Err(root.plain_error(ir, message).into());
    }
    let converting = Converting::new(conversion.types.clone());
    let has_types = converting.types.has_rules();
    let outer = ir.rewriting.conversion.replace(Box::new(converting));
    let mut driver = Driver {
        conversion,
        ir,
        root,
        is_full,
        has_types,
        structure: Structure::new(conversion, root),
        pending: Vec::new(),
        marks: SideTable::default(),
        changes: Vec::new(),
        failures: HashMap::new(),
    };
    let outcome = driver.run();
    ir.rewriting.conversion = outer;
    outcome
}

struct Driver<'a> {
    conversion: &'a Conversion,
    ir: &'a mut Ir,
    root: Op,
    is_full: bool,
    has_types: bool,
    structure: Structure<'a>,
    /// A stack.
    pending: Vec<Visit<'a>>,
    marks: SideTable<Mark>,
    /// What the last pattern changed.
    changes: Vec<Change>,
    failures: HashMap<Op, Diagnostic>,
}

#[derive(Clone, Copy)]
struct Visit<'a> {
    op: Op,
    /// The name of the pattern that left the op so, and how many applied in a row up to that one.
    origin: Option<(&'a str, usize)>,
    /// How often the op may still be folded. It is not if it may depend on its own results, which no folder expects.
    folds: u8,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    /// The op with this index that the driver has met. Any other that is inserted is new.
    op: Option<Op>,
    lost_use: bool,
}

/// The first old type or attribute of an op, or why one cannot be converted.
type OldPart = Result<Option<SubElement>, String>;

impl<'a> Driver<'a> {
    fn run(&mut self) -> PassResult {
        self.gather();
        self.convert_blocks(self.root);
        while let Some(visit) = self.pending.pop() {
            if visit.op.is_live(self.ir) && visit.op.parent_block(self.ir).is_some() {
                self.visit(visit)?;
            }
        }
        let mut casts = self.casts();
        reconcile_casts(self.ir, &casts);
        Diagnostics::check(self.failures_in_order())?;
        casts.retain(|cast| cast.is_live(self.ir));
        Diagnostics::check(self.conversion.casts.realize(self.ir, &casts, self.is_full))
    }

    fn gather(&mut self) {
        let (mut stack, mut dominance) = (Vec::new(), Dominance::new());
        let mut within = |ir: &Ir, Visit { op, origin, folds }, stack: &mut Vec<Visit<'a>>| {
            for &region in op.regions(ir) {
                let may_fold = folds > 0 && !(region.is_graph(ir) && region.ops(ir).any(|op| is_used_early(ir, op)));
                for block in region.blocks(ir) {
                    let folds = if may_fold && dominance.is_reachable(ir, block) { folds } else { 0 };
                    stack.extend(block.ops(ir).map(|op| Visit { op, origin, folds }));
                }
            }
        };
        let folds = if self.conversion.folds { MOST_FOLDS } else { 0 };
        within(self.ir, Visit { op: self.root, origin: None, folds }, &mut stack);
        while let Some(visit @ Visit { op, .. }) = stack.pop() {
            self.mark(op);
            if self.conversion.skipped.iter().any(|test| test(op, self.ir)) {
                op.walk(self.ir).for_each(|inner| self.structure.decide(self.ir, inner, Retyping::Kept));
            } else {
                self.pending.push(visit);
                within(self.ir, visit, &mut stack);
            }
        }
        self.pending.reverse();
    }

    fn mark(&mut self, op: Op) {
        self.marks.replace(op.index(), Mark { op: Some(op), lost_use: false });
    }

    fn is_known(&self, op: Op) -> bool {
        self.marks.get(op.index()).op == Some(op)
    }

    fn converting(&self) -> &Converting {
        self.ir.rewriting.conversion.as_ref().expect("the conversion is running")
    }

    /// The error ends the whole conversion. An op that merely stays is noted in `failures`.
    fn visit(&mut self, visit: Visit<'a>) -> Result<(), Diagnostic> {
        let Visit { mut op, origin, .. } = visit;
        self.convert_blocks(op);
        if self.is_settled(op) {
            return Ok(());
        }
        let (mut old, mut notes) = (self.old_part(op), Vec::new());
        if old.is_ok() && self.rewrite(visit, &mut notes)? {
            return Ok(());
        }
        let mut legal = self.conversion.legal.answer(self.ir, op);
        // A pattern that matched several ops may have left this one behind.
        if legal == Some(false) && self.marks.get(op.index()).lost_use && op.is_trivially_dead(self.ir) {
            self.ir.track_changes_in(&mut self.changes, |ir| ir.erase_op(op));
            self.follow_changes(None);
            return Ok(());
        }
        let retyping = if old == Ok(None) { Retyping::Unknown } else { self.structure.retyping(self.ir, op) };
        let is_retyped = matches!(retyping, Retyping::Flow | Retyping::All);
        if is_retyped && old.is_ok() {
            old = retype(self.ir, op, retyping, &self.structure.kept_blocks).and_then(|new| {
                op = new;
                self.structure.decide(self.ir, op, retyping);
                self.mark(op);
                legal = self.conversion.legal.answer(self.ir, op);
                self.old_part(op)
            });
        }
        let ir = &*self.ir;
        let fault = match (legal, &old) {
            (Some(false), _) => " that was explicitly marked illegal".to_owned(),
            (None, _) if self.is_full => " that is not marked legal".to_owned(),
            (_, Err(_)) if self.is_full || is_retyped => ", whose types cannot be converted".to_owned(),
            (_, Ok(Some(part))) if self.is_full => format!(", which still has {}", described(ir, *part)),
            _ => return Ok(()),
        };
        notes.extend(old.err());
        if notes.is_empty() {
            notes.push("there is no pattern for it".to_owned());
        }
        notes.extend(origin.map(|(name, _)| format!("it comes from the pattern '{name}'")));
        let error = op.plain_error(ir, format_args!("failed to legalize operation '{}'{fault}", op.name(ir)));
        self.failures.insert(op, notes.iter().fold(error, |error, note| error.with_note(ir, op.loc(ir), note)));
        Ok(())
    }

    /// Converts the blocks that `op` branches to, and those in its regions but the entries.
    fn convert_blocks(&mut self, op: Op) {
        if self.has_types {
            let ir = &*self.ir;
            let inner = op.regions(ir).iter().flat_map(|region| region.blocks(ir).skip(1));
            let successors = op.successors(ir).iter().copied().filter(|_| op != self.root);
            for block in inner.chain(successors).collect::<List<Block>>() {
                self.structure.convert_block(self.ir, block);
            }
        }
    }

    /// Whether there is nothing to do for `op`.
    fn is_settled(&mut self, op: Op) -> bool {
        let legal = self.conversion.legal.answer(self.ir, op);
        if op.is::<UnrealizedConversionCastOp>(self.ir) {
            return legal != Some(false) || self.converting().casts.contains(&op);
        }
        let Conversion { patterns, folds, .. } = self.conversion;
        let may_stay = || !self.is_full && !folds && patterns.candidates(self.ir, op).next().is_none();
        legal.unwrap_or_else(may_stay) && self.old_part(op) == Ok(None)
    }

    /// Nothing is old about an op that is meant to keep its types.
    fn old_part(&mut self, op: Op) -> OldPart {
        let old = self.first_old_part(op);
        if old != Ok(None) && self.structure.retyping(self.ir, op) == Retyping::Kept { Ok(None) } else { old }
    }

    fn first_old_part(&self, op: Op) -> OldPart {
        if !self.has_types {
            return Ok(None);
        }
        let (ir, converter, mut first) = (&*self.ir, &self.converting().types, None);
        let arguments = op.regions(ir).iter().flat_map(|region| region.arguments(ir));
        let values = op.operands(ir).iter().chain(op.results(ir)).chain(arguments);
        let attrs = op.slots(ir).iter().flatten().copied().chain(op.discardable_attrs(ir).map(Into::into));
        for part in values.map(|value| SubElement::Type(value.ty(ir))).chain(attrs.map(SubElement::Attr)) {
            let changes = match part {
                SubElement::Type(ty) => converter.ty(ir, ty).map(|new| *new != [ty]),
                SubElement::Attr(attr) => converter.attr(ir, attr).map(|new| new != attr),
                SubElement::Location(_) => Ok(false),
            };
            if changes.map_err(|reason| format!("cannot convert {}: {reason}", described(ir, part)))? {
                first.get_or_insert(part);
            }
        }
        Ok(first)
    }

    /// Says whether a fold or a pattern applied. Each pattern that declines adds a note.
    fn rewrite(&mut self, visit: Visit<'a>, notes: &mut Vec<String>) -> Result<bool, Diagnostic> {
        let (conversion, Visit { op, origin, folds }) = (self.conversion, visit);
        let (loc, kind) = (op.loc(self.ir), op.kind(self.ir));
        let steps = origin.map_or(0, |(_, steps)| steps);
        if let Some((name, MAX_LOWERING_STEPS)) = origin {
            let message =
                format!("is still not lowered after {MAX_LOWERING_STEPS} patterns, of which the last was '{name}'");
            return Err(op.error(self.ir, message));
        }
        if folds > 0 && conversion.legal.answer(self.ir, op) != Some(true) {
            let folded = self.ir.track_changes_in(&mut self.changes, |ir| ir.replace_by_fold(op));
            if folded.is_some() && !self.changes.is_empty() {
                self.follow_changes(Some(Visit { folds: folds - 1, ..visit }));
                return Ok(true);
            }
        }
        for pattern in conversion.patterns.candidates(self.ir, op) {
            if !(pattern.fits)(op, self.ir) {
                continue;
            }
            let name = &*pattern.name;
            match self.ir.track_changes_in(&mut self.changes, |ir| pattern.apply_or_explain(ir, op)) {
                Ok(()) if self.changes.is_empty() => notes.push(format!("the pattern '{name}' changed nothing")),
                Ok(()) => {
                    self.follow_changes(Some(Visit { origin: Some((name, steps + 1)), ..visit }));
                    return Ok(true);
                }
                Err(_) if !self.erase_leftovers() => {
                    let message =
                        format!("the pattern '{name}' changed the IR and then declined '{}'", kind.name(self.ir));
                    return Err(Diagnostic::error(self.ir, loc, message));
                }
                Err(None) => notes.push(format!("the pattern '{name}' declined")),
                Err(Some(reason)) => notes.push(format!("the pattern '{name}' declined: {reason}")),
            }
        }
        Ok(false)
    }

    /// Erases what a pattern built before it declined. It says `false` if the pattern touched anything else.
    fn erase_leftovers(&mut self) -> bool {
        let touches_old = |change: &Change| match *change {
            Change::Inserted(op) | Change::Modified(op) | Change::Erased(op) => self.is_known(op),
            _ => false,
        };
        if self.changes.iter().any(touches_old) {
            return false;
        }
        for &change in self.changes.iter().rev() {
            if let Change::Inserted(op) = change
                && op.is_live(self.ir)
                && op.is_unused(self.ir)
            {
                self.ir.erase_op(op);
            }
        }
        true
    }

    /// Queues the ops that a pattern built, and the one that it matched if that is still there.
    fn follow_changes(&mut self, matched: Option<Visit<'a>>) {
        let (start, changes) = (self.pending.len(), std::mem::take(&mut self.changes));
        for &change in changes.iter().rev() {
            match change {
                Change::Inserted(op) if !self.is_known(op) && op.is_live(self.ir) => {
                    // A cast that nothing needed would keep the op behind it alive.
                    if self.has_types && op.is_unused(self.ir) && self.converting().casts.contains(&op) {
                        self.ir.erase_op(op);
                        continue;
                    }
                    self.mark(op);
                    if !self.is_settled(op) {
                        self.pending.extend(matched.map(|matched| Visit { op, ..matched }));
                    }
                }
                Change::LostUse(value) if value.is_live(self.ir) => {
                    value.defining_op(self.ir).inspect(|op| self.marks.get_mut(op.index()).lost_use = true);
                }
                _ => {}
            }
        }
        self.changes = changes;
        self.pending.extend(matched.filter(|visit| visit.op.is_live(self.ir)));
        let added = &mut self.pending[start..];
        added.reverse();
        added.sort_by_cached_key(|visit| std::cmp::Reverse(visit.op.ancestors(self.ir).count()));
    }

    /// The casts that this conversion made, and those of old types that it found, in the order of the text.
    fn casts(&self) -> Vec<Op> {
        let made = &self.converting().casts;
        if made.is_empty() && !self.has_types {
            return Vec::new();
        }
        let casts = self.root.walk(self.ir).filter(|op| op.is::<UnrealizedConversionCastOp>(self.ir));
        casts.filter(|&op| made.contains(&op) || self.is_known(op) && self.first_old_part(op) != Ok(None)).collect()
    }

    /// What fails within an op that failed, such as its terminator, is most likely a consequence and is left out.
    fn failures_in_order(&mut self) -> Vec<Diagnostic> {
        let (mut errors, mut walk) = (Vec::new(), self.root.walk(self.ir));
        while let Some(op) = walk.next().filter(|_| !self.failures.is_empty()) {
            if let Some(error) = self.failures.remove(&op) {
                errors.push(error);
                walk.skip_regions();
            }
        }
        errors
    }
}

fn described(ir: &Ir, part: SubElement) -> String {
    match part {
        SubElement::Type(ty) => format!("the type {}", ty.quoted(ir)),
        SubElement::Attr(attr) => format!("the attribute {}", attr.display(ir)),
        SubElement::Location(_) => "a location".to_owned(),
    }
}
