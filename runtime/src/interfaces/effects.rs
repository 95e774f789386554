//! What an op does to memory, and so whether it may be erased, merged or moved.
//!
//! An op that says nothing is assumed to do anything.

use std::ops::ControlFlow::{self, Break, Continue};

use hashbrown::HashSet;
use opsmith_ods::schema::Part;

use crate::context::{DYNAMIC, SymbolRefAttr, TensorType};
use crate::dialect::{EffectKind, Trait};
use crate::interfaces::{
    DynCallableOpInterface, DynConditionallySpeculatable, DynLoopLikeOpInterface, DynMemoryEffectOpInterface,
};
use crate::ir::{Ir, Op, Region, Value};
use crate::support::List;

/// One thing that an op does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    kind: EffectKind,
    value: Option<Value>,
    symbol: Option<SymbolRefAttr>,
    resource: &'static str,
}

impl Effect {
    /// The resource of an effect that names none.
    pub const DEFAULT_RESOURCE: &'static str = "DefaultResource";

    /// The resource of allocations that end with the nearest `AutomaticAllocationScope` op.
    pub const STACK_RESOURCE: &'static str = "AutomaticAllocationScopeResource";

    /// An effect on memory at large.
    pub fn new(kind: EffectKind) -> Self {
        Self { kind, value: None, symbol: None, resource: Self::DEFAULT_RESOURCE }
    }

    /// Allocates the memory that `value` refers to.
    pub fn allocate(value: Value) -> Self {
        Self::new(EffectKind::Allocate).on_value(value)
    }

    /// Frees the memory that `value` refers to.
    pub fn free(value: Value) -> Self {
        Self::new(EffectKind::Free).on_value(value)
    }

    /// Reads the memory that `value` refers to.
    pub fn read(value: Value) -> Self {
        Self::new(EffectKind::Read).on_value(value)
    }

    /// Writes the memory that `value` refers to.
    pub fn write(value: Value) -> Self {
        Self::new(EffectKind::Write).on_value(value)
    }

    /// The same effect, on the memory that `value` refers to.
    #[must_use]
    pub fn on_value(self, value: Value) -> Self {
        Self { value: Some(value), symbol: None, ..self }
    }

    /// The same effect, on the memory that `symbol` names.
    #[must_use]
    pub fn on_symbol(self, symbol: SymbolRefAttr) -> Self {
        Self { value: None, symbol: Some(symbol), ..self }
    }

    /// The same effect, on the resource of this name.
    #[must_use]
    pub fn on_resource(self, resource: &'static str) -> Self {
        Self { resource, ..self }
    }

    /// What is done.
    pub fn kind(self) -> EffectKind {
        self.kind
    }

    /// The value whose memory is affected, if there is one.
    pub fn value(self) -> Option<Value> {
        self.value
    }

    /// The symbol whose memory is affected, if there is one.
    pub fn symbol(self) -> Option<SymbolRefAttr> {
        self.symbol
    }

    /// The name of the resource that is affected.
    pub fn resource(self) -> &'static str {
        self.resource
    }
}

/// Whether an op may run where it would not have, without undefined behaviour and without running for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Speculatability {
    /// It may not.
    NotSpeculatable,
    /// It may.
    Speculatable,
    /// It may if all ops in its regions may.
    RecursivelySpeculatable,
}

impl From<bool> for Speculatability {
    fn from(is_speculatable: bool) -> Self {
        if is_speculatable { Self::Speculatable } else { Self::NotSpeculatable }
    }
}

impl Op {
    /// The op's effects, with those of the ops within it if it has `RecursiveMemoryEffects`; `None` if any are unknown.
    pub fn effects(self, ir: &Ir) -> Option<List<Effect>> {
        let mut effects = List::new();
        let known = self.all_effects(ir, |_, effect| {
            effects.push(effect);
            true
        });
        known.then_some(effects)
    }

    /// The op's effects without those of the ops within it; `None` if they are unknown.
    pub fn own_effects(self, ir: &Ir) -> Option<List<Effect>> {
        let mut effects = List::new();
        let flow = self.visit_own_effects(ir, &mut |effect| {
            effects.push(effect);
            Continue(())
        });
        flow.is_continue().then_some(effects)
    }

    /// Whether the op is known to do nothing to memory.
    pub fn is_effect_free(self, ir: &Ir) -> bool {
        self.all_effects(ir, |_, _| false)
    }

    /// Whether the op has an effect of this kind, or its effects are unknown.
    pub fn may_have_effect(self, ir: &Ir, kind: EffectKind) -> bool {
        !self.all_effects(ir, |_, effect| effect.kind != kind)
    }

    /// Whether the op could be erased if its results were unused: it is no terminator or symbol, at most reads
    /// memory or works on what it allocates, and is known to end.
    pub fn is_dead_if_unused(self, ir: &Ir) -> bool {
        let is_harmless = |owner: Op, effect: Effect| {
            effect.kind == EffectKind::Read || effect.value.is_some_and(|value| owner.allocates(ir, value))
        };
        let info = self.info(ir);
        !info.has_trait(Trait::Terminator)
            && !info.has_trait(Trait::Symbol)
            && self.all_effects(ir, is_harmless)
            && (!self.has_regions(ir) || self.is_known_to_end(ir))
    }

    /// Whether the op is unused and can be erased.
    #[inline]
    pub fn is_trivially_dead(self, ir: &Ir) -> bool {
        self.is_unused(ir) && self.is_dead_if_unused(ir)
    }

    /// Whether the op may run where it would not have, as far as undefined behaviour and endless loops go.
    pub fn is_speculatable(self, ir: &Ir) -> bool {
        let mut walk = self.walk(ir);
        while let Some(op) = walk.next() {
            match op.own_speculatability(ir) {
                Speculatability::NotSpeculatable => return false,
                Speculatability::Speculatable => walk.skip_regions(),
                Speculatability::RecursivelySpeculatable => {}
            }
        }
        true
    }

    /// Whether the op is free of effects and speculatable, so that it may run anywhere its operands are available.
    pub fn is_pure(self, ir: &Ir) -> bool {
        self.is_speculatable(ir) && self.is_effect_free(ir)
    }

    /// Whether the op may run where it would not have, leaving aside the ops within it.
    pub fn own_speculatability(self, ir: &Ir) -> Speculatability {
        match ir.cast::<DynConditionallySpeculatable>(self) {
            _ if self.has_trait(ir, Trait::Elementwise) && self.may_mix_shapes(ir) => Speculatability::NotSpeculatable,
            Some(hook) => hook.speculatability(ir),
            None if self.has_trait(ir, Trait::RecursivelySpeculatable) => Speculatability::RecursivelySpeculatable,
            None => self.has_trait(ir, Trait::AlwaysSpeculatable).into(),
        }
    }

    /// Whether the op itself is known to allocate on the stack.
    pub fn allocates_on_stack(self, ir: &Ir) -> bool {
        let is_on_stack =
            |effect: &Effect| effect.kind == EffectKind::Allocate && effect.resource == Effect::STACK_RESOURCE;
        !self.declares_no_effects(ir) && self.own_effects(ir).is_some_and(|effects| effects.iter().any(is_on_stack))
    }

    /// Whether the stack is freed on leaving the op's regions. A loop does not count, whatever it declares: once it is
    /// lowered to branches, nothing frees the stack between its turns.
    pub fn frees_stack(self, ir: &Ir) -> bool {
        self.is::<DynCallableOpInterface>(ir)
            || (self.has_trait(ir, Trait::AutomaticAllocationScope) && !self.is::<DynLoopLikeOpInterface>(ir))
    }

    /// Whether the effects are known and `accepts` holds of each, given the op that has it.
    #[inline]
    pub(crate) fn all_effects(self, ir: &Ir, mut accepts: impl FnMut(Op, Effect) -> bool) -> bool {
        let mut accepted = |op: Op| {
            if op.declares_no_effects(ir) {
                return true;
            }
            let mut visit = |effect| if accepts(op, effect) { Continue(()) } else { Break(()) };
            op.visit_own_effects(ir, &mut visit).is_continue()
        };
        if !self.has_trait(ir, Trait::RecursiveMemoryEffects) {
            return accepted(self);
        }
        let mut walk = self.walk(ir);
        while let Some(op) = walk.next() {
            if !accepted(op) {
                return false;
            }
            if !op.has_trait(ir, Trait::RecursiveMemoryEffects) {
                walk.skip_regions();
            }
        }
        true
    }

    /// Whether the spec says that the op itself has no effects, as it does of most.
    #[inline]
    fn declares_no_effects(self, ir: &Ir) -> bool {
        let info = self.info(ir);
        info.schema.is_some_and(|schema| schema.effects.is_some_and(<[_]>::is_empty))
            && !info.plan.lists_effect_hook
            && !self.is::<DynMemoryEffectOpInterface>(ir)
    }

    /// Breaks if `visit` does, or if the effects are unknown.
    fn visit_own_effects(self, ir: &Ir, visit: &mut dyn FnMut(Effect) -> ControlFlow<()>) -> ControlFlow<()> {
        let info = self.info(ir);
        let Some(schema) = info.schema else { return Break(()) };
        match ir.cast::<DynMemoryEffectOpInterface>(self) {
            Some(hook) => hook.effects(ir).into_iter().try_for_each(&mut *visit)?,
            None if schema.effects.is_none() && !info.has_trait(Trait::RecursiveMemoryEffects) => return Break(()),
            None if info.plan.lists_effect_hook => return Break(()),
            None => {}
        }
        for declared in schema.effects.unwrap_or_default() {
            let effect = Effect::new(declared.kind).on_resource(declared.resource);
            let mut on_each = |values: &[Value]| values.iter().try_for_each(|&value| visit(effect.on_value(value)));
            match declared.on {
                None => visit(effect)?,
                Some(Part::Operand(group)) => on_each(self.operand_group(ir, group.into()))?,
                Some(Part::Result(group)) => on_each(self.result_group(ir, group.into()))?,
                Some(Part::Attr(slot)) => {
                    if let Some(attr) = self.slot_or_default(ir, slot.into()) {
                        visit(attr.cast(ir).map_or(effect, |symbol| effect.on_symbol(symbol)))?;
                    }
                }
            }
        }
        Continue(())
    }

    /// Whether `value` is a result that this op allocates.
    fn allocates(self, ir: &Ir, value: Value) -> bool {
        let is_allocation = |effect: &Effect| effect.kind == EffectKind::Allocate && effect.value == Some(value);
        value.defining_op(ir) == Some(self) && self.own_effects(ir).is_some_and(|all| all.iter().any(is_allocation))
    }

    /// Whether the op itself may run its regions without end. A loop ends if it counts its turns or is speculatable.
    pub(crate) fn may_loop_for_ever(self, ir: &Ir) -> bool {
        let is_unbounded = |op: DynLoopLikeOpInterface| {
            op.loop_induction_vars(ir).is_empty()
                && op.static_trip_count(ir).is_none()
                && op.own_speculatability(ir) == Speculatability::NotSpeculatable
        };
        ir.cast(self).is_some_and(is_unbounded) || self.regions(ir).iter().any(|&region| branches_back(ir, region))
    }

    /// Whether nothing that the op runs can go on for ever.
    fn is_known_to_end(self, ir: &Ir) -> bool {
        let mut walk = self.walk(ir);
        while let Some(op) = walk.next() {
            if !op.has_trait(ir, Trait::RecursiveMemoryEffects) {
                walk.skip_regions();
            } else if op.may_loop_for_ever(ir) {
                return false;
            }
        }
        true
    }

    /// Whether the op takes different tensors whose shapes may turn out to differ.
    fn may_mix_shapes(self, ir: &Ir) -> bool {
        let is_dynamic = |value: &Value| value.ty(ir).ranked_shape(ir).is_none_or(|shape| shape.contains(&DYNAMIC));
        let mut tensors = self.operands(ir).iter().filter(|value| value.ty(ir).is::<TensorType>(ir));
        tensors.clone().any(is_dynamic) && tensors.next().is_some_and(|first| tensors.any(|other| other != first))
    }
}

/// Whether a block branches to itself or an earlier one, as happens in every cycle.
fn branches_back(ir: &Ir, region: Region) -> bool {
    let mut passed = HashSet::new();
    region.num_blocks(ir) > 1
        && region.blocks(ir).any(|block| {
            passed.insert(block);
            block.successors(ir).iter().any(|target| passed.contains(target))
        })
}
