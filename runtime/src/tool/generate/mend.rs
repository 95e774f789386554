//! Changes a draft until it meets the relations of its op.
//!
//! Each round asks the verifier's own evaluator for a relation that fails, and changes one part to suit it. That may
//! break another, so the choices are random and the rounds are counted.

use opsmith_ods::schema::{
    Arity, Aspect, Bounds, Comparison, CompositeKind, Measure, OpPred, Part, Pred, Quantity, Rule, Segments, Target,
    Transform, TypeKind,
};

use super::draft::{Draft, spread};
use super::types::LONGEST;
use crate::constraints::pred::{element_count, element_of};
use crate::constraints::relation::{agree, holds, listed};
use crate::constraints::{Parts, transformed};
use crate::context::{MemRefType, ShapedType, TensorType, Type};
use crate::dialect::Trait;
use crate::dialect::plan::looks_beyond_parts;
use crate::ir::{Block, Ir, Op};

const ROUNDS: usize = 24;

/// What a draft should meet.
enum Goal {
    Holds(OpPred),
    Same(Aspect, Vec<Part>),
    Equal(Quantity, Quantity),
    /// There is a result for each destination that is a tensor, of its type.
    TiedResults,
}

/// The draft's op as the evaluator of relations sees it.
#[derive(Clone, Copy)]
struct StandIn<'a>(&'a Ir, Op);

impl Draft<'_> {
    /// Mends the draft as far as it can, and returns its stand-in at the end of `block`.
    pub fn mend(&mut self, ir: &mut Ir, block: Block) -> Op {
        let goals = self.goals();
        for _ in 0..ROUNDS {
            let op = self.stand_in(ir, block);
            let op = StandIn(ir, op);
            let Some(goal) = goals.iter().find(|goal| !self.meets(op, goal)) else { break };
            // If no change suits the goal, the next round may find one.
            let _ = match goal {
                Goal::Holds(pred) => self.turn(op, pred, true),
                Goal::Same(aspect, parts) => self.conform(*aspect, parts),
                Goal::Equal(first, second) => self.compare(op, *first, *second, 0, 0),
                Goal::TiedResults => self.tie_results(),
            };
        }
        self.divide_lists();
        self.stand_in(ir, block)
    }

    fn goals(&mut self) -> Vec<Goal> {
        let (schema, mut goals) = (self.op.schema, Vec::new());
        let all: Vec<Part> = self.groups().map(|(part, _)| part).collect();
        let (operands, results) = all.split_at(schema.operands.len());
        let length = |part| Quantity::Of(Measure::Length, part);
        for (parts, segments) in [(operands, schema.operand_segments), (results, schema.result_segments)] {
            let is_flexible = |&part: &Part| self.group(part).is_some_and(|group| group.arity != Arity::Single);
            let equal: Vec<Part> =
                parts.iter().copied().filter(|it| segments == Segments::Equal && is_flexible(it)).collect();
            goals.extend(equal.windows(2).map(|pair| Goal::Equal(length(pair[0]), length(pair[1]))));
        }
        for listed in schema.traits {
            let same = |aspect, parts: &[Part]| Goal::Same(aspect, parts.to_vec());
            goals.push(match listed.rule {
                Rule::Native(Trait::SameTypeOperands) => same(Aspect::Type, operands),
                Rule::Native(Trait::SameOperandsShape) => same(Aspect::CompatibleShape, operands),
                Rule::Native(Trait::SameOperandsElementType) => same(Aspect::ElementType, operands),
                Rule::Native(Trait::SameOperandsAndResultType) => same(Aspect::Type, &all),
                Rule::Native(Trait::SameOperandsAndResultShape) => same(Aspect::CompatibleShape, &all),
                Rule::Native(Trait::SameOperandsAndResultElementType) => same(Aspect::ElementType, &all),
                Rule::Native(Trait::SameOperandsAndResultRank) => same(Aspect::Rank, &all),
                // Such an op may also mix scalars with shapes.
                Rule::Native(Trait::Elementwise) if !self.picker.strays() => same(Aspect::Shape, &all),
                Rule::Composite(it) => {
                    let measure =
                        if it.kind == CompositeKind::MixedList { Measure::DynamicEntries } else { Measure::Inputs };
                    Goal::Equal(length(Part::Operand(it.operands)), Quantity::Of(measure, Part::Attr(it.slot)))
                }
                Rule::Flow(flow) => match (flow.passed, flow.results) {
                    (Some(passed), Some(results)) if flow.start.contains(&Target::Exit) => {
                        Goal::Holds(OpPred::SameTypeLists(Part::Operand(passed), Part::Result(results)))
                    }
                    _ => continue,
                },
                Rule::Assumed(_, pred) | Rule::Holds(_, pred) => Goal::Holds(*pred),
                Rule::Requires(required) => Goal::Holds(*required.pred),
                _ => continue,
            });
        }
        // A stand-in has no blocks, and Rust must not see an op without its declared shape.
        goals.retain(|goal| !matches!(goal, Goal::Holds(pred) if looks_beyond_parts(pred)));
        let has_destination = schema.operands.iter().any(|group| group.is_destination);
        goals.extend((has_destination && !results.is_empty()).then_some(Goal::TiedResults));
        goals
    }

    fn truth(&self, StandIn(ir, op): StandIn<'_>, pred: &OpPred) -> Option<bool> {
        holds(ir, Parts::Of(op), self.picker.hooks, pred)
    }

    fn meets(&self, stand_in @ StandIn(ir, op): StandIn<'_>, goal: &Goal) -> bool {
        match goal {
            Goal::Holds(pred) => self.truth(stand_in, pred) != Some(false),
            Goal::Same(aspect, parts) => {
                let types: Vec<Type> = parts.iter().flat_map(|&part| self.types(part)).collect();
                let is_alike = |ty| *aspect != Aspect::Shape || self.in_container_of(types[0], ty) == Some(ty);
                types.iter().all(|&ty| agree(ir, *aspect, types[0], ty) && is_alike(ty))
            }
            Goal::Equal(first, second) => self.count(stand_in, first) == self.count(stand_in, second),
            Goal::TiedResults => op.result_types(ir).eq(self.tensor_destinations()),
        }
    }

    fn count(&self, StandIn(ir, op): StandIn<'_>, quantity: &Quantity) -> Option<i64> {
        match *quantity {
            // A stand-in cannot tell groups apart that should have one size and do not.
            Quantity::Of(Measure::Length, part) if self.group(part).is_some() => Some(self.types(part).len() as i64),
            _ => Parts::Of(op).count(ir, quantity)?.try_into().ok(),
        }
    }

    fn tensor_destinations(&self) -> Vec<Type> {
        let destinations =
            self.groups().filter(|(_, group)| group.is_destination).flat_map(|(part, _)| self.types(part));
        destinations.filter(|ty| ty.is::<TensorType>(self.picker.cx)).collect()
    }

    fn tie_results(&mut self) -> Option<()> {
        let pins = spread(self.op.schema.results, Part::Result, &self.tensor_destinations());
        pins.and_then(|pins| pins.into_iter().try_for_each(|(part, types)| self.set_types(part, types))).or_else(|| {
            let (part, _) = self.groups().find(|(_, group)| group.is_destination)?;
            self.redraw(part, &[])
        })
    }

    /// Takes one step towards making `pred` as true as `wanted`.
    fn turn(&mut self, op: StandIn<'_>, pred: &OpPred, wanted: bool) -> Option<()> {
        let demand = |pred: &'static Pred| [if wanted { *pred } else { Pred::Not(pred) }];
        match (*pred, wanted) {
            (OpPred::All(preds) | OpPred::Any(preds), _) => {
                let wrong: Vec<&OpPred> = preds.iter().filter(|pred| self.truth(op, pred) == Some(!wanted)).collect();
                let pred = self.picker.choices.pick(&wrong)?;
                self.turn(op, pred, wanted)
            }
            (OpPred::Not(pred), _) => self.turn(op, pred, !wanted),
            (OpPred::TypeOf(part, pred), _) => self.redraw(part, &demand(pred)),
            (OpPred::AttrIs(slot, pred), _) => self.redraw_attr(slot, &demand(pred), &[]),
            (OpPred::Compare(comparison, first, second), _) => {
                let (min, max) = match (comparison, wanted) {
                    (Comparison::Equal, true) => (0, 0),
                    (Comparison::Equal, false) => self.picker.choices.of([(1, i64::MAX), (-i64::MAX, -1)]),
                    (Comparison::AtMost, true) => (-i64::MAX, 0),
                    (Comparison::AtMost, false) => (1, i64::MAX),
                    (Comparison::LessThan, true) => (-i64::MAX, -1),
                    (Comparison::LessThan, false) => (0, i64::MAX),
                };
                self.compare(op, *first, *second, min, max)
            }
            (OpPred::Same(aspect, parts), true) => self.conform(aspect, parts),
            (OpPred::Same(_, parts), false) => self.redraw_one_of(parts),
            (OpPred::SameTypeLists(a, b), true) => {
                let (from, to) = self.picker.choices.of([(a, b), (b, a)]);
                self.set_types(to, self.types(from)).or_else(|| self.set_types(from, self.types(to)))
            }
            (OpPred::Derived(from, to, transforms), true) => {
                let derived = self.derived(from, to, transforms);
                derived.and_then(|types| self.set_types(to, types)).or_else(|| self.redraw(from, &[]))
            }
            (OpPred::SameTypeLists(a, b) | OpPred::Derived(a, b, _), false) => self.redraw_one_of(&[a, b]),
            (OpPred::Hook(_) | OpPred::Unknown | OpPred::HasBlock(_), _) => None,
        }
    }

    fn redraw_one_of(&mut self, parts: &[Part]) -> Option<()> {
        let part = self.picker.choices.pick(parts)?;
        // The types drawn before are what was found wanting.
        self.picker.seen.clear();
        self.redraw(part, &[])
    }

    fn derived(&self, from: Part, to: Part, transforms: &[Transform]) -> Option<Vec<Type>> {
        let (cx, source) = (self.picker.cx, *self.types(from).first()?);
        match transforms {
            [Transform::Inputs | Transform::Results] => listed(cx, source, transforms).map(<[Type]>::to_vec),
            [Transform::Spread] => {
                Some(vec![element_of(cx, source)?; element_count(cx, source).filter(|&it| it <= LONGEST)? as usize])
            }
            _ => Some(vec![transformed(cx, self.picker.hooks, source, transforms)?; self.types(to).len()]),
        }
    }

    /// The type that has the elements of `ty`, and is otherwise `leader`.
    fn in_container_of(&self, leader: Type, ty: Type) -> Option<Type> {
        leader.try_with_element(self.picker.cx, ty.element_or_self(self.picker.cx)).ok()
    }

    /// Makes the types of `parts` agree with one of them.
    fn conform(&mut self, aspect: Aspect, parts: &[Part]) -> Option<()> {
        let (cx, all): (_, Vec<Type>) = (self.picker.cx, parts.iter().flat_map(|&part| self.types(part)).collect());
        let leader = self.picker.choices.pick(&all)?;
        let reshaped = |ty: Type| {
            let shaped = ty.cast::<ShapedType>(cx)?;
            Some(*shaped.try_with_shape_and_element(cx, leader.ranked_shape(cx)?, shaped.element(cx)).ok()?)
        };
        for &part in parts {
            let changed = |change: &dyn Fn(Type) -> Option<Type>| self.types(part).into_iter().map(change).collect();
            let ways: [Option<Vec<Type>>; 2] = match aspect {
                Aspect::Type => [changed(&|_| Some(leader)), None],
                Aspect::ElementType => [changed(&|ty| ty.try_with_element(cx, leader.element_or_self(cx)).ok()), None],
                Aspect::MemorySpace => {
                    let space = leader.cast::<MemRefType>(cx).and_then(|memref| memref.memory_space(cx));
                    let moved = |ty: Type| {
                        let old = ty.cast::<MemRefType>(cx)?;
                        Some(*MemRefType::try_new(cx, old.shape(cx), old.element(cx), old.layout(cx), space).ok()?)
                    };
                    [changed(&moved), None]
                }
                _ => [changed(&|ty| self.in_container_of(leader, ty)), changed(&reshaped)],
            };
            if !ways.into_iter().flatten().any(|types| self.set_types(part, types).is_some()) {
                self.redraw(part, &[]);
            }
        }
        Some(())
    }

    /// Changes one term so that `first - second` comes to lie between `min` and `max`.
    fn compare(&mut self, op: StandIn<'_>, first: Quantity, second: Quantity, min: i64, max: i64) -> Option<()> {
        let (mut pending, mut terms) = (vec![(second, false), (first, true)], Vec::new());
        while let Some((quantity, is_added)) = pending.pop() {
            match quantity {
                Quantity::Sum(inner) => pending.extend(inner.iter().map(|&it| (it, is_added))),
                Quantity::Constant(_) => {}
                // A length is the easiest to change, and changes the least.
                Quantity::Of(Measure::Length, _) => terms.extend([(quantity, is_added); 4]),
                _ => terms.push((quantity, is_added)),
            }
        }
        let (term, is_added) = self.picker.choices.pick(&terms)?;
        let (now, difference) =
            (self.count(op, &term)?, self.count(op, &first)?.checked_sub(self.count(op, &second)?)?);
        let (least, most) = (min.saturating_sub(difference), max.saturating_sub(difference));
        self.adjust(
            term,
            match is_added {
                true => Bounds { min: now.saturating_add(least), max: now.saturating_add(most) },
                false => Bounds { min: now.saturating_sub(most), max: now.saturating_sub(least) },
            },
        )
    }

    fn adjust(&mut self, term: Quantity, allowed: Bounds) -> Option<()> {
        let natural = Bounds { min: allowed.min.max(0), ..allowed };
        match term {
            Quantity::RegionsAfter(before) => self.regions = usize::from(before) + self.picker.length(1, natural)?,
            Quantity::SuccessorsAfter(before) => {
                self.successors = usize::from(before) + self.picker.length(1, natural)?
            }
            Quantity::Of(Measure::Length, part) => {
                let len = self.picker.length(self.picker.count, natural)?;
                self.resize(part, len)?;
            }
            Quantity::Of(Measure::Rank, part) => self.redraw(part, &[Pred::Rank(natural)])?,
            Quantity::Of(Measure::Dim(index), part) => self.redraw(part, &[Pred::Dim(index, natural)])?,
            Quantity::Of(Measure::Elements, part) => self.redraw(part, &[Pred::ElementCount(natural)])?,
            Quantity::Of(Measure::Width, part) => {
                let (cx, old) = (self.picker.cx, self.types(part));
                let kind =
                    if old.first()?.element_or_self(cx).is_float() { TypeKind::Float } else { TypeKind::Integer };
                let element = self
                    .picker
                    .element(&[Pred::Type(kind), Pred::Width(Bounds { min: natural.min.max(1), ..natural })])?;
                self.set_types(
                    part,
                    old.iter().map(|ty| ty.try_with_element(cx, element).ok()).collect::<Option<_>>()?,
                )?;
            }
            Quantity::Of(Measure::Results, Part::Attr(slot)) => self.redraw_attr(slot, &[], &[Pred::Len(natural)])?,
            Quantity::Of(Measure::Value, Part::Attr(slot)) => self.redraw_attr(slot, &[Pred::Value(allowed)], &[])?,
            Quantity::Of(_, part) => self.redraw(part, &[])?,
            Quantity::Constant(_) | Quantity::Sum(_) => {}
        }
        Some(())
    }
}
