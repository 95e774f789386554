//! `--sccp`: sparse conditional constant propagation.

use super::Sccp;
use crate::context::{Attr, Location};
use crate::dialect::{Trait, dialect_of};
use crate::ir::{Block, Builder, FoldResult, Folded, Ir, Op, Region, Types, Value, Values};
use crate::support::List;
use crate::support::limits::FOLDED_BYTES;
use crate::transform::dataflow::{Fact, Facts, Solver};
use crate::transform::greedy::Constants;
use crate::transform::{PassResult, RunPass};

impl RunPass for Sccp {
    fn run(&self, ir: &mut Ir, root: Op) -> PassResult {
        let facts = find_constants(ir, root);
        for scope in List::from(root.regions(ir)) {
            Replacer { facts: &facts, scope, constants: Constants::default() }.run(ir);
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
enum Known {
    /// The value, and the dialect that can build it.
    Constant(Attr, &'static str),
    Nothing,
}

impl PartialEq for Known {
    fn eq(&self, other: &Self) -> bool {
        self.attr() == other.attr()
    }
}

impl Known {
    fn made_by(ir: &Ir, op: Op, attr: Attr) -> Self {
        op.info(ir).schema.map_or(Self::Nothing, |schema| Self::Constant(attr, dialect_of(schema.name)))
    }

    fn literal(ir: &Ir, value: Value) -> Self {
        value.defining_op(ir).zip(value.constant(ir)).map_or(Self::Nothing, |(op, attr)| Self::made_by(ir, op, attr))
    }

    fn attr(self) -> Option<Attr> {
        if let Self::Constant(attr, _) = self { Some(attr) } else { None }
    }

    /// Builds the constant, as a replacement for `value`.
    fn build(self, b: &mut Builder<'_>, value: Value) -> Option<Value> {
        let (Self::Constant(attr, dialect), ty) = (self, value.ty(b)) else { return None };
        b.materialize_constant(dialect, attr, ty)
    }
}

impl Fact for Known {
    fn unknown(_: &Ir, _: Value) -> Self {
        Self::Nothing
    }

    fn join(&self, other: &Self) -> Self {
        if self == other { *self } else { Self::Nothing }
    }

    fn constant(&self, _: &Ir, _: Value) -> Option<Attr> {
        self.attr()
    }
}

fn find_constants(ir: &mut Ir, root: Op) -> Facts<Known> {
    let given = root.walk(ir).flat_map(|op| op.slots(ir)).flatten().map(|attr| attr.extent(ir).size as usize).sum();
    let (mut solver, mut allowance) = (Solver::new(ir, root), FOLDED_BYTES.of(given));
    while let Some((op, operands)) = solver.next_question(ir) {
        let results = if op.has_trait(ir, Trait::ConstantLike) {
            Some(op.results(ir).iter().map(|&result| Known::literal(ir, result)).collect())
        } else {
            let results = (allowance > 0).then(|| try_fold(ir, op, &operands)).flatten();
            let sizes = results.iter().flatten().filter_map(|it| it.attr()).map(|it| it.extent(ir).size as usize);
            allowance = allowance.saturating_sub(sizes.sum());
            results
        };
        solver.answer(ir, op, results);
    }
    solver.finish()
}

/// What `op` would fold to if its operands were as `facts` say. A folder may ask about the op's users, so it is given the
/// op itself, which is put back as it was.
fn try_fold(ir: &mut Ir, op: Op, facts: &[Known]) -> Option<Vec<Known>> {
    let (operands, types) = (Values::from(op.operands(ir)), Types::from_iter(op.result_types(ir)));
    let (slots, discardable) = (List::from(op.slots(ir)), op.discardable_attrs(ir));
    let mut stand_ins = List::new();
    for (position, (&operand, fact)) in operands.iter().zip(facts).enumerate() {
        if operand.constant(ir).is_none()
            && let Some(constant) = fact.build(&mut Builder::before(ir, op), operand)
        {
            ir.set_operand(op, position, constant);
            stand_ins.extend(constant.defining_op(ir));
        }
    }
    let folded = ir.fold(op);
    let known = |result: FoldResult| match result {
        FoldResult::Attr(attr) => Known::made_by(ir, op, attr),
        FoldResult::Value(value) => Known::literal(ir, value),
    };
    let results = match &folded {
        Some(Folded::Results(results)) => Some(results.iter().copied().map(known).collect()),
        Some(Folded::Partly(some)) => {
            let mut all = vec![Known::Nothing; types.len()];
            some.iter().for_each(|&(result, attr)| all[result.position(ir)] = known(attr.into()));
            Some(all)
        }
        Some(Folded::InPlace) | None => None,
    };
    if op.operands(ir) != &operands[..] {
        ir.set_operands(op, operands);
    }
    if folded.is_some() {
        slots.into_iter().enumerate().for_each(|(slot, attr)| ir.set_slot(op, slot, attr));
        ir.set_discardable_attrs(op, discardable);
        Values::from(op.results(ir)).into_iter().zip(types).for_each(|(result, ty)| ir.set_type(result, ty));
    }
    stand_ins.into_iter().for_each(|constant| ir.erase_op(constant));
    results
}

struct Replacer<'a> {
    facts: &'a Facts<Known>,
    scope: Region,
    constants: Constants,
}

impl Replacer<'_> {
    /// Visits the blocks in MLIR's order, which decides that of the constants.
    fn run(mut self, ir: &mut Ir) {
        let mut pending: Vec<Block> = self.scope.blocks(ir).collect();
        pending.reverse();
        while let Some(block) = pending.pop() {
            for op in Vec::from_iter(block.ops(ir)) {
                // Building such a constant anew would lose its attributes.
                if op.has_trait(ir, Trait::ConstantLike) && op.discardable_attrs(ir).is_some() {
                    continue;
                }
                let results = Values::from(op.results(ir));
                let replaced = results.iter().filter(|&&result| self.replace(ir, block, result).is_some()).count();
                if replaced > 0 && replaced == results.len() && op.is_dead_if_unused(ir) {
                    ir.erase_op(op);
                    continue;
                }
                for region in op.regions(ir) {
                    let start = pending.len();
                    pending.extend(region.blocks(ir));
                    pending[start..].reverse();
                }
            }
            for argument in Values::from(block.arguments(ir)) {
                self.replace(ir, block, argument);
            }
        }
    }

    fn replace(&mut self, ir: &mut Ir, block: Block, value: Value) -> Option<()> {
        let mut b = Builder::at_start(ir, block);
        b.set_location(Location::UNKNOWN);
        let built = self.facts.of(value)?.build(&mut b, value)?;
        ir.replace_all_uses(value, built);
        let built = built.defining_op(ir)?;
        if let Some(first) = self.constants.unique(ir, self.scope, built) {
            ir.replace_op_with(built, first);
        }
        Some(())
    }
}
