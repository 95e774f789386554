//! The first sweep: does each op have the parts that its spec declares?

use std::sync::atomic::{AtomicBool, Ordering};

use opsmith_ods::schema::{self, Arity, Rule, Segments, ValueGroup};

use super::{Worker, is_isolated, rules};
use crate::constraints::pred::Subject;
use crate::context::{DenseI32ArrayAttr, Diagnostic, Diagnostics, VerifyResult};
use crate::dialect::{Hooks, Trait};
use crate::ir::{Ir, Op, Signature, Value, group_range};
use crate::support::limits::MAX_REGION_NESTING;

/// If every op has its shape, returns whether all prechecks passed too.
pub(super) fn sweep(worker: &mut Worker, root: Op) -> Result<bool, Diagnostics> {
    let sweep = Sweep { ir: worker.ir, prechecks_passed: AtomicBool::new(true) };
    Diagnostics::check(sweep.isolated(worker, root, 0))?;
    Ok(sweep.prechecks_passed.into_inner())
}

struct Sweep<'a> {
    ir: &'a Ir,
    prechecks_passed: AtomicBool,
}

impl Sweep<'_> {
    fn isolated(&self, worker: &mut Worker, op: Op, depth: usize) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        if let Err(error) = self.op(worker, op).and_then(|()| self.contents(worker, op, depth, &mut errors)) {
            errors.push(error);
        }
        errors
    }

    fn contents(&self, worker: &mut Worker, op: Op, depth: usize, errors: &mut Vec<Diagnostic>) -> VerifyResult {
        let ir = self.ir;
        let mut isolated = Vec::new();
        for block in op.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
            // The parser refuses what is written too deep, but an op may have a region that its text leaves out.
            if depth >= MAX_REGION_NESTING {
                return Err(op.error(ir, format_args!("nests regions more than {MAX_REGION_NESTING} deep")));
            }
            for nested in block.ops(ir) {
                if !nested.has_regions(ir) {
                    self.op(worker, nested)?;
                } else if is_isolated(ir, nested) {
                    isolated.push(nested);
                } else {
                    self.op(worker, nested)?;
                    self.contents(worker, nested, depth + 1, errors)?;
                }
            }
        }
        if !isolated.is_empty() {
            errors.extend(worker.errors_of_each(isolated, depth, &|worker, op| self.isolated(worker, op, depth + 1)));
        }
        Ok(())
    }

    #[inline(never)]
    fn op(&self, worker: &mut Worker, op: Op) -> VerifyResult {
        let ir = self.ir;
        let (info, signature) = (op.info(ir), Signature::of(ir, op, None));
        let is_known = signature.as_ref().is_some_and(|signature| worker.signatures.get(signature).is_some());
        if is_known && info.plan.has_only_signature {
            return Ok(());
        }
        if rules::is_misplaced_branch(ir, op) {
            self.prechecks_passed.store(false, Ordering::Relaxed);
        }
        let Some(schema) = info.schema else { return Ok(()) };
        let shape = Shape { ir, op, schema, hooks: info.hooks };
        if is_known {
            // Only what lies around or within the op can differ from the op that passed.
            shape.successors()?;
            shape.structure(&info.plan.structure)?;
            return shape.regions();
        }
        self.new_signature(worker, shape, signature)
    }

    #[inline(never)]
    fn new_signature(&self, worker: &mut Worker, shape: Shape<'_>, signature: Option<Signature>) -> VerifyResult {
        let Shape { ir, op, .. } = shape;
        shape.counts()?;
        shape.structure(&op.info(ir).plan.structure)?;
        shape.parts()?;
        shape.regions()?;
        if !rules::meets_signature_rules(ir, op) {
            self.prechecks_passed.store(false, Ordering::Relaxed);
        } else if let Some(signature) = &signature {
            worker.signatures.insert(signature, ());
        }
        Ok(())
    }
}

/// The operands or the results of an op.
#[derive(Clone, Copy)]
struct Side<'a> {
    noun: &'static str,
    values: &'a [Value],
    groups: &'static [ValueGroup],
    segments: Segments,
}

/// How many of something an op must have.
#[derive(Clone, Copy)]
enum Count {
    Exactly(usize),
    AtLeast(usize),
}

impl Count {
    /// What `groups` ask for, if `found` is not that.
    fn unmet<T>(groups: &[T], is_single: impl Fn(&T) -> bool, found: usize) -> Option<Self> {
        let singles = groups.iter().filter(|group| is_single(group)).count();
        if singles == groups.len() {
            (found != singles).then_some(Self::Exactly(singles))
        } else {
            (found < singles).then_some(Self::AtLeast(singles))
        }
    }

    fn of_regions_or_results(self, noun: &str) -> String {
        match self {
            Self::Exactly(0) => format!("requires zero {noun}s"),
            Self::Exactly(1) => format!("requires one {noun}"),
            Self::Exactly(count) => format!("expected {count} {noun}s"),
            Self::AtLeast(count) => format!("expected {count} or more {noun}s"),
        }
    }

    fn of_successors(self, found: usize) -> String {
        match self {
            Self::Exactly(1) => format!("requires 1 successor but found {found}"),
            Self::Exactly(count) => format!("requires {count} successors but found {found}"),
            Self::AtLeast(count) => format!("requires at least {count} successors but found {found}"),
        }
    }

    fn of_operands(self, found: usize) -> String {
        match self {
            Self::Exactly(0) => "requires zero operands".to_owned(),
            Self::Exactly(1) => "requires a single operand".to_owned(),
            Self::Exactly(count) => format!("expected {count} operands, but found {found}"),
            Self::AtLeast(count) => format!("expected {count} or more operands, but found {found}"),
        }
    }
}

#[derive(Clone, Copy)]
struct Shape<'a> {
    ir: &'a Ir,
    op: Op,
    schema: &'static schema::Op,
    hooks: Hooks,
}

impl Shape<'_> {
    #[cold]
    fn refuse(self, message: impl std::fmt::Display) -> VerifyResult {
        Err(self.op.error(self.ir, message))
    }

    fn counts(self) -> VerifyResult {
        let Self { ir, op, schema, .. } = self;
        let is_single = |group: &ValueGroup| group.arity == Arity::Single;
        if let Some(count) = Count::unmet(schema.regions, |group| !group.variadic, op.regions(ir).len()) {
            return self.refuse(count.of_regions_or_results("region"));
        }
        if let Some(count) = Count::unmet(schema.results, is_single, op.results(ir).len()) {
            return self.refuse(count.of_regions_or_results("result"));
        }
        let successors = op.successors(ir);
        if let Some(count) = Count::unmet(schema.successors, |group| !group.variadic, successors.len()) {
            return self.refuse(count.of_successors(successors.len()));
        }
        self.successors()?;
        let found = op.operands(ir).len();
        Count::unmet(schema.operands, is_single, found).map_or(Ok(()), |count| self.refuse(count.of_operands(found)))
    }

    #[inline]
    fn successors(self) -> VerifyResult {
        let Self { ir, op, .. } = self;
        if op.successors(ir).iter().any(|block| block.parent_region(ir) != op.parent_region(ir)) {
            return Err(op.plain_error(ir, "reference to block defined in another region"));
        }
        Ok(())
    }

    fn parts(self) -> VerifyResult {
        let Self { ir, op, schema, .. } = self;
        let operands = Side {
            noun: "operand",
            values: op.operands(ir),
            groups: schema.operands,
            segments: schema.operand_segments,
        };
        let results =
            Side { noun: "result", values: op.results(ir), groups: schema.results, segments: schema.result_segments };
        self.segments(operands)?;
        self.segments(results)?;
        self.attrs()?;
        self.types(operands)?;
        self.types(results)
    }

    /// The traits on which accessors and other ops' hooks rely.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn structure(self, rules: &[Rule]) -> VerifyResult {
        let Self { ir, op, .. } = self;
        for &rule in rules {
            match rule {
                Rule::Native(Trait::SingleBlock) => self.single_blocks()?,
                Rule::Parent(names) if !op.parent_op(ir).is_some_and(|parent| names.contains(&parent.name(ir))) => {
                    return self.refuse(format_args!("expects parent op {}", one_of(names)));
                }
                Rule::Ancestor(names) if !op.ancestors(ir).any(|ancestor| names.contains(&ancestor.name(ir))) => {
                    return self.refuse(format_args!("expects ancestor op {}", one_of(names)));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn single_blocks(self) -> VerifyResult {
        let Self { ir, op, .. } = self;
        for (position, region) in op.regions(ir).iter().enumerate() {
            if region.num_blocks(ir) > 1 {
                return self.refuse(format_args!("expects region #{position} to have 0 or 1 blocks"));
            }
            if region.entry(ir).is_some_and(|block| block.first_op(ir).is_none())
                && !op.has_trait(ir, Trait::NoTerminator)
            {
                return self.refuse("expects a non-empty block");
            }
        }
        Ok(())
    }

    fn segments(self, side: Side<'_>) -> VerifyResult {
        let Side { noun, values, groups, .. } = side;
        match side.segments {
            Segments::Fixed => Ok(()),
            Segments::Stored(slot) => {
                let found = self.stored_sizes(slot, noun, values.len())?;
                if found == groups.len() {
                    return Ok(());
                }
                let (name, expected) = (self.schema.attrs[usize::from(slot)].name, groups.len());
                self.refuse(format_args!(
                    "'{name}' attribute for specifying {noun} segments must have {expected} elements, but got {found}"
                ))
            }
            Segments::Equal => {
                let flexible = groups.iter().filter(|group| group.arity != Arity::Single).count();
                let shared = values.len() - (groups.len() - flexible);
                if shared.is_multiple_of(flexible) {
                    return Ok(());
                }
                self.refuse(format_args!("cannot divide {shared} {noun}s equally among {flexible} variadic groups"))
            }
        }
    }

    /// Checks that the sizes in `slot` add up to `total`, and returns how many there are.
    fn stored_sizes(self, slot: u16, noun: &str, total: usize) -> VerifyResult<usize> {
        let Self { ir, op, .. } = self;
        let name = self.schema.attrs[usize::from(slot)].name;
        let sizes = op.slot(ir, slot.into()).and_then(|attr| attr.cast::<DenseI32ArrayAttr>(ir));
        let sizes =
            sizes.ok_or_else(|| op.error(ir, format_args!("requires dense i32 array attribute '{name}'")))?.values(ir);
        let sum: Result<u64, _> = sizes.iter().map(|&size| u64::try_from(size)).sum();
        match sum {
            Err(_) => self.refuse(format_args!("'{name}' attribute cannot have negative elements"))?,
            Ok(sum) if sum != total as u64 => self.refuse(format_args!(
                "{noun} count ({total}) does not match with the total size ({sum}) specified in attribute '{name}'"
            ))?,
            Ok(_) => {}
        }
        Ok(sizes.len())
    }

    fn attrs(self) -> VerifyResult {
        let slots = self.schema.attrs.iter().zip(self.op.slots(self.ir));
        let with_defaults = slots.clone().zip(self.op.info(self.ir).defaults(self.ir));
        let missing = with_defaults.filter(|((slot, attr), default)| {
            attr.or(**default).is_none() && (!slot.optional || slot.default.is_some())
        });
        if let Some(name) = missing.map(|((slot, _), _)| slot.name).min() {
            return self.refuse(format_args!("requires attribute '{name}'"));
        }
        for (slot, attr) in slots {
            if attr.is_some_and(|attr| !Subject::Attr(attr).may_satisfy(self.ir, self.hooks, slot.constraint.pred)) {
                let (name, summary) = (slot.name, slot.constraint.summary);
                return self.refuse(format_args!("attribute '{name}' failed to satisfy constraint: {summary}"));
            }
        }
        Ok(())
    }

    fn types(self, side: Side<'_>) -> VerifyResult {
        let (ir, noun) = (self.ir, side.noun);
        for (index, group) in side.groups.iter().enumerate() {
            let range = group_range(ir, (side.groups, side.segments), self.op.slots(ir), side.values.len(), index);
            let (start, found) = (range.start, range.len());
            let wrong_size = |allowed| {
                self.refuse(format_args!(
                    "{noun} group starting at #{start} requires {allowed} element, but found {found}"
                ))
            };
            match group.arity {
                Arity::Single if found != 1 => wrong_size("1")?,
                Arity::Optional if found > 1 => wrong_size("0 or 1")?,
                Arity::VariadicOfVariadic(slot) => drop(self.stored_sizes(slot, group.name, found)?),
                _ => {}
            }
            for position in range {
                let ty = side.values[position].ty(ir);
                if !Subject::Type(ty).may_satisfy(ir, self.hooks, group.constraint.pred) {
                    let variadic =
                        if matches!(group.arity, Arity::Single | Arity::Optional) { "" } else { "variadic of " };
                    let (summary, ty) = (group.constraint.summary, ty.quoted(ir));
                    return self.refuse(format_args!("{noun} #{position} must be {variadic}{summary}, but got {ty}"));
                }
            }
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn regions(self) -> VerifyResult {
        let groups = self.schema.regions;
        for (position, &region) in self.op.regions(self.ir).iter().enumerate() {
            let group = &groups[position.min(groups.len() - 1)];
            if !Subject::Region(region, self.ir).may_satisfy(self.ir, self.hooks, group.constraint.pred) {
                let name = if group.name.is_empty() { String::new() } else { format!("('{}') ", group.name) };
                let summary = group.constraint.summary;
                return self.refuse(format_args!("region #{position} {name}failed to verify constraint: {summary}"));
            }
        }
        if groups.is_empty() { Ok(()) } else { super::bodies::check_shape(self.ir, self.op) }
    }
}

fn one_of(names: &[&str]) -> String {
    format!("{}'{}'", if names.len() == 1 { "" } else { "to be one of " }, names.join(", "))
}
