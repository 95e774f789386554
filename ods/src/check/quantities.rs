//! Tests and numbers that a predicate asks of a part which cannot have them.

use super::Checker;
use super::relations::type_of;
use super::solver::Formula;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::model::{Op, Trait, TraitKind};
use crate::schema::{Arity, Aspect, AttrKind, Bounds, Measure, OpPred, Part, Pred, Quantity, Rule, TypeKind, TypeList};

const ANY: Bounds = Bounds { min: 0, max: i64::MAX };
const MEMREF: Pred = Pred::Any(&[Pred::Type(TypeKind::MemRef), Pred::Type(TypeKind::UnrankedMemRef)]);
const AFFINE: Pred = Pred::Any(&[Pred::Attr(AttrKind::AffineMap), Pred::Attr(AttrKind::IntegerSet)]);
const ARRAY: Pred = Pred::Any(&[Pred::Attr(AttrKind::Array), Pred::Attr(AttrKind::DenseArray)]);
const ENTRIES: Pred = Pred::Any(&[
    ARRAY,
    Pred::Attr(AttrKind::DenseElements),
    Pred::Attr(AttrKind::SparseElements),
    Pred::Attr(AttrKind::DenseResource),
]);

/// A comparison with a number that never exists would refuse nothing.
pub(super) fn parts_can_be_measured(checker: &mut Checker, op: &Op) {
    for source in &op.traits {
        if let TraitKind::Rule(rule) = source.kind
            && let Some(pred) = if let Rule::Assumed(_, pred) = rule { Some(pred) } else { rule.relation() }
        {
            Walk { checker, op, source, seen: Vec::new() }.pred(pred, true);
        }
    }
    for (region, body) in op.regions.iter().filter_map(|region| Some((region, region.body?))) {
        let (name, kind) = ("Repeated", TraitKind::Rule(Rule::Marker));
        let source = &Trait { name, listed_as: name, span: region.span, kind, prerequisites: Vec::new() };
        for list in body.arguments.iter().map(|group| &group.types).chain(body.yields) {
            if let TypeList::Repeated(_, count) = list {
                Walk { checker, op, source, seen: Vec::new() }.quantity(count);
            }
        }
    }
}

/// The same for a predicate that need not hold.
pub(super) fn can_be_measured<'a>(checker: &mut Checker, op: &Op<'a>, source: &Trait<'a>, pred: &OpPred) {
    Walk { checker, op, source, seen: Vec::new() }.pred(pred, false);
}

struct Walk<'w, 'c, 'a> {
    checker: &'w mut Checker<'c>,
    op: &'w Op<'a>,
    source: &'w Trait<'a>,
    seen: Vec<(Measure, Part)>,
}

impl Walk<'_, '_, '_> {
    /// `is_needed` says that the trait fails wherever `pred` does.
    fn pred(&mut self, pred: &OpPred, is_needed: bool) {
        match *pred {
            OpPred::All(preds) => preds.iter().for_each(|pred| self.pred(pred, is_needed)),
            OpPred::Any(preds) => preds.iter().for_each(|pred| self.pred(pred, false)),
            OpPred::Not(pred) => self.pred(pred, false),
            OpPred::Compare(_, first, second) => [first, second].into_iter().for_each(|it| self.quantity(it)),
            OpPred::Same(Aspect::MemorySpace, parts) => {
                if let Some(&part) = parts.iter().find(|&&part| !self.type_can_be(part, &MEMREF)) {
                    self.report(Code::Unmeasurable, part, "never has a memory space");
                }
            }
            OpPred::AttrIs(slot, pred) if is_needed && !self.attr_can_be(Part::Attr(slot), pred) => {
                self.report(Code::UnsatisfiableRelation, Part::Attr(slot), "never meets what `AttrIs` asks of it");
            }
            _ => {}
        }
    }

    fn quantity(&mut self, quantity: &Quantity) {
        match *quantity {
            Quantity::Sum(terms) => terms.iter().for_each(|term| self.quantity(term)),
            Quantity::Of(measure, part) if !self.seen.contains(&(measure, part)) => {
                self.seen.push((measure, part));
                self.measure(measure, part);
            }
            _ => {}
        }
    }

    fn measure(&mut self, measure: Measure, part: Part) {
        let arity = self.op.group(part).map(|group| group.arity);
        let (of_type, of_attr) = (|pred| self.type_can_be(part, pred), |pred| self.attr_can_be(part, pred));
        let dim = Pred::Dim(if let Measure::Dim(index) = measure { index } else { 0 }, ANY);
        let (noun, can_have) = match measure {
            Measure::Length => ("a length", arity.is_some_and(|it| it != Arity::Single) || of_attr(&ENTRIES)),
            Measure::Rank | Measure::DynamicDims => ("a rank", of_type(&Pred::Rank(ANY))),
            Measure::Dim(_) => ("that dimension", of_type(&dim)),
            Measure::Elements => ("a static shape", of_type(&Pred::StaticShape)),
            Measure::Width => {
                ("a bit width", of_type(&Pred::Any(&[Pred::Width(ANY), Pred::Element(&Pred::Width(ANY))])))
            }
            Measure::Inputs | Measure::Results => ("the inputs and results of an affine map", of_attr(&AFFINE)),
            Measure::Symbols => ("symbols", of_attr(&AFFINE) || of_type(&Pred::Type(TypeKind::MemRef))),
            Measure::Value => ("an integer value", of_attr(&Pred::Attr(AttrKind::Integer))),
            Measure::LargestEntry | Measure::DynamicEntries => ("the entries of an array", of_attr(&ARRAY)),
        };
        if !can_have {
            self.report(Code::Unmeasurable, part, &format!("never has {noun}"));
        } else if measure != Measure::Length && matches!(arity, Some(Arity::Variadic | Arity::VariadicOfVariadic(_))) {
            self.report(Code::Unmeasurable, part, &format!("is a list, and only one value has {noun}"));
        }
    }

    fn type_can_be(&self, part: Part, pred: &Pred) -> bool {
        (type_of(self.op, part) & Formula::of(pred)).is_satisfiable()
    }

    fn attr_can_be(&self, part: Part, pred: &Pred) -> bool {
        matches!(part, Part::Attr(_))
            && (Formula::of_attr(self.op.constraint(part).0.pred) & Formula::of_attr(pred)).is_satisfiable()
    }

    fn report(&mut self, code: Code, part: Part, fault: &str) {
        let (constraint, span) = self.op.constraint(part);
        let message = format!("{} of `{}` {fault}", self.op.part_name(part).described("part"), self.op.name);
        let error = Diagnostic::new(code, self.source.span, message);
        self.checker.report(error.related(span, format!("this is: {}", constraint.summary.trim())));
    }
}
