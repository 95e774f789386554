//! Whether ops stay valid when they are moved.

use std::iter::successors;

use opsmith_ods::schema::{Pred, Rule};

use crate::dialect::Trait;
use crate::ir::{Ir, Op, Region};

impl Op {
    /// Whether this op and those within it would stay valid if it stood directly in `parent`, as far as their specs say
    /// what must be around them. Whether its operands are available there is another matter.
    pub fn may_stand_in(self, ir: &Ir, parent: impl Into<Op>) -> bool {
        let parent = parent.into();
        // A symbol needs its table, and in a table any op with a name may clash with another.
        let takes_name = self.has_trait(ir, Trait::Symbol) || parent.has_trait(ir, Trait::SymbolTable);
        if takes_name && self.attr(ir, "sym_name").is_some() {
            return false;
        }
        let outside = || std::iter::once(parent).chain(parent.ancestors(ir));
        let around =
            |op: Op| successors(Some(op), |&op| op.parent_op(ir).filter(|_| op != self)).skip(1).chain(outside());
        let is_scope = |op: Op| op.has_trait(ir, Trait::AutomaticAllocationScope);
        let has_scope = outside().any(is_scope);
        let is_served = |op: Op| {
            let holds = |rule| match rule {
                Rule::Parent(names) => op != self || names.contains(&parent.name(ir)),
                Rule::Ancestor(names) => around(op).any(|outer| names.contains(&outer.name(ir))),
                _ => true,
            };
            op.info(ir).plan.structure.iter().copied().all(holds)
                && (has_scope || !op.allocates_on_stack(ir) || around(op).any(is_scope))
        };
        if self.has_regions(ir) { self.walk(ir).all(is_served) } else { is_served(self) }
    }

    /// Whether the ops within may be unable to use values from outside, or mean other symbols by the same names.
    pub(crate) fn may_be_closed(self, ir: &Ir) -> bool {
        self.kind(ir).may_have_trait(ir, Trait::IsolatedFromAbove) || self.has_trait(ir, Trait::SymbolTable)
    }

    /// Whether the op's results may depend on which op holds it.
    pub(crate) fn is_tied_to_parent(self, ir: &Ir) -> bool {
        self.has_trait(ir, Trait::DependsOnParent)
            || self.info(ir).plan.structure.iter().any(|rule| matches!(rule, Rule::Parent(_)))
    }
}

impl Region {
    /// Whether the spec of its op is known to allow several blocks here.
    pub fn allows_branches(self, ir: &Ir) -> bool {
        let Some((parent, schema)) = self.parent_op(ir).and_then(|op| Some((op, op.info(ir).schema?))) else {
            return false;
        };
        let group = self.position(ir).and_then(|position| schema.regions.get(position)).or(schema.regions.last());
        let is_single = [Trait::SingleBlock, Trait::NoTerminator, Trait::HasOnlyGraphRegion, Trait::SymbolTable];
        !is_single.iter().any(|&single| parent.has_trait(ir, single))
            && group.is_some_and(|group| allows_more_blocks(group.constraint.pred))
    }

    /// Whether each op of this region but the terminators [may stand in](Op::may_stand_in) the place of `op`.
    pub fn may_replace(self, ir: &Ir, op: impl Into<Op>) -> bool {
        let mut moved = self.ops(ir).filter(|op| !op.has_trait(ir, Trait::Terminator));
        op.into().parent_op(ir).is_some_and(|parent| moved.all(|op| op.may_stand_in(ir, parent)))
    }
}

fn allows_more_blocks(pred: &Pred) -> bool {
    match pred {
        Pred::All(all) => all.iter().all(allows_more_blocks),
        Pred::Blocks(bounds) => bounds.max == i64::MAX,
        _ => false,
    }
}
