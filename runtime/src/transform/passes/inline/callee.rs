//! What decides whether a callee may take the place of a call.

use hashbrown::HashSet;

use super::{References, calls_in};
use crate::dialect::{Hook, Trait};
use crate::interfaces::symbols::SymbolTables;
use crate::interfaces::{Callee, DynCallOpInterface, RegionPoint};
use crate::ir::{Block, Ir, Op, Region, Value};
use crate::transform::Inline;

/// What is worked out once for all calls of one callable.
pub(super) struct Summary {
    callable: Op,
    /// The number of ops within it.
    pub size: usize,
    pub callees: HashSet<Op>,
    /// Whether it allocates stack that only its return frees.
    pub grows_stack: bool,
    /// How many calls it did not suit.
    pub refusals: usize,
    /// How many regions may be around the ops of its body.
    most_depth: usize,
    has_symbol_references: bool,
    uses_outer_values: bool,
}

impl Summary {
    pub fn new(ir: &Ir, callable: Op, body: Region, references: &mut References) -> Self {
        let resolved = calls_in(ir, body).filter_map(|(call, _)| call.resolve_callable(ir, &mut references.tables));
        let callees = resolved.map(Op::from).collect();
        let inner = || callable.walk(ir).skip(1);
        let mut has_symbol_references = false;
        inner().for_each(|op| references.visit(ir, op, |_, _| has_symbol_references = true));
        let is_outer = |&value: &Value| !callable.regions(ir).iter().any(|region| region.defines(ir, value));
        let uses_outer_values =
            !callable.has_trait(ir, Trait::IsolatedFromAbove) && inner().flat_map(|op| op.operands(ir)).any(is_outer);
        let grows_stack = inner().any(|op| {
            op.allocates_on_stack(ir) && op.ancestors(ir).find(|outer| outer.frees_stack(ir)) == Some(callable)
        });
        let most_depth = callable.ancestors(ir).count() + 1 + callable.spare_nesting(ir);
        Self {
            callable,
            size: inner().count(),
            callees,
            grows_stack,
            refusals: 0,
            most_depth,
            has_symbol_references,
            uses_outer_values,
        }
    }

    /// Whether `body`, the callable's, may take the place of `call`.
    pub fn suits(&self, ir: &Ir, body: Region, call: DynCallOpInterface) -> bool {
        let (Some(region), Some(parent)) = (call.parent_region(ir), call.parent_op(ir)) else { return false };
        let by_value = matches!(call.callable_for_callee(ir), Some(Callee::Value(_)));
        let table = |op: Op| SymbolTables::nearest_table(ir, op);
        !call.has_trait(ir, Trait::Terminator)
            && call.ancestors(ir).count() <= self.most_depth
            && (by_value || !self.uses_outer_values)
            && (!self.has_symbol_references || table(*call) == table(self.callable))
            && (body.num_blocks(ir) == 1 || region.allows_branches(ir))
            && counts_agree(ir, body, call)
            && rules_of(ir, *call).is_some_and(|rules| rules.may_inline_call(ir, *call, self.callable))
            && rules_of(ir, parent).is_some_and(|rules| rules.may_inline_into(ir, body, *call))
            && all_ops_agree(ir, body, *call)
            && body.may_replace(ir, call)
    }
}

/// What the dialect of `op` says about inlining.
pub(super) fn rules_of(ir: &Ir, op: Op) -> Option<&'static dyn Inline> {
    let (dialect, hooks) = ir.catalog.dialect(op.kind(ir).dialect(ir)).filter(|_| op.kind(ir).is_registered(ir))?;
    if let Hook::Inliner(rules) = hooks.get(dialect.inliner) { Some(*rules) } else { None }
}

/// The values with which `block` returns, if it is known to.
pub(super) fn returned_values(ir: &Ir, block: Block) -> Option<&[Value]> {
    RegionPoint::Parent.forwarded_by(ir, block.terminator(ir)?)
}

/// Whether every way out of `body` is a known return, and as many values pass in and out as the call has.
fn counts_agree(ir: &Ir, body: Region, call: DynCallOpInterface) -> bool {
    let mut exits = body.blocks(ir).filter(|block| block.successors(ir).is_empty());
    call.arg_operands(ir).len() == body.arguments(ir).len()
        && exits.all(|exit| returned_values(ir, exit).is_some_and(|values| values.len() == call.results(ir).len()))
}

fn all_ops_agree(ir: &Ir, body: Region, call: Op) -> bool {
    !body.ops(ir).any(|op| op.has_trait(ir, Trait::DependsOnParent))
        && body.walk(ir).all(|op| rules_of(ir, op).is_some_and(|rules| rules.may_inline_op(ir, op, body, call)))
}
