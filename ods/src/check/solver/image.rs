//! Derives a formula for one type from the formula for another. A result may allow too many types, but never too few.

use super::formula::{Atom, Choice, Formula, Kind, Measure, RANKED, Slot, UNRANKED};
use super::{Fact, goals_in, kind_of, literal};
use crate::schema::{Aspect, AttrKind, Transform, TypeKind};

impl Formula {
    /// The types that `transform` makes of those that satisfy this.
    pub(in crate::check) fn transformed(&self, transform: Transform) -> Formula {
        let tensor = |facts: &[Fact], kind| {
            Formula::type_kinds(&[kind]) & shape(facts) & Formula::inner(Slot::Element, inside(facts, Slot::Element))
        };
        self.map_cases(|facts| match (transform, kind_of(facts)) {
            (Transform::Complex, _) => {
                Formula::type_kinds(&[TypeKind::Complex]) & Formula::inner(Slot::Element, all(facts))
            }
            (
                Transform::Hook(_)
                | Transform::Param(_)
                | Transform::Resized(_)
                | Transform::Spread
                | Transform::Bracketed
                | Transform::Holder(_),
                _,
            )
            | (_, None) => Formula::TRUE,
            (Transform::Element, Some(Kind::Type(TypeKind::Complex))) => inside(facts, Slot::Element),
            (Transform::Element | Transform::ElementOrSelf, Some(kind)) if is_shaped(kind) => {
                inside(facts, Slot::Element)
            }
            (Transform::ElementOrSelf, _) => all(facts),
            (Transform::WithElement(element), Some(kind)) if is_shaped(kind) => {
                Formula::is(Choice::Kind(kind))
                    & shape(facts)
                    & Formula::inner(Slot::Element, literal::of_type(element))
            }
            (Transform::WithElement(element), _) => literal::of_type(element),
            (Transform::TensorOfMemRef, Some(Kind::Type(TypeKind::MemRef))) => tensor(facts, TypeKind::RankedTensor),
            (Transform::TensorOfMemRef, Some(Kind::Type(TypeKind::UnrankedMemRef))) => {
                tensor(facts, TypeKind::UnrankedTensor)
            }
            (Transform::Inputs | Transform::Results, Some(Kind::Type(TypeKind::Function))) => Formula::TRUE,
            (Transform::Element | Transform::TensorOfMemRef | Transform::Inputs | Transform::Results, _) => {
                Formula::FALSE
            }
        })
    }

    /// A formula that types which agree in `aspect` all satisfy, if one of them satisfies this.
    pub(in crate::check) fn aspect(&self, aspect: Aspect) -> Formula {
        let measured = |facts: &[Fact], wanted| {
            let is_wanted = |(atom, _): &&Fact| matches!(atom, Atom::Within(measure, ..) if *measure == wanted);
            all(&facts.iter().filter(is_wanted).filter(|(_, holds)| *holds).copied().collect::<Vec<_>>())
        };
        match aspect {
            Aspect::Type => self.clone(),
            Aspect::ElementType => self.transformed(Transform::ElementOrSelf),
            Aspect::Rank => self.map_cases(|facts| measured(facts, Measure::Rank)),
            Aspect::ElementCount => self.map_cases(|facts| measured(facts, Measure::ElementCount)),
            Aspect::CompatibleShape | Aspect::MemorySpace => Formula::TRUE,
            Aspect::Shape => self.map_cases(|facts| match kind_of(facts) {
                Some(kind) if is_shaped(kind) => Formula::is(Choice::Shaped) & shape(facts),
                Some(_) => !Formula::is(Choice::Shaped),
                None => Formula::TRUE,
            }),
        }
    }

    /// The types of the attributes that satisfy this.
    pub(in crate::check) fn attr_type(&self) -> Formula {
        (self.clone() & Formula::typed_attr()).map_cases(|facts| match kind_of(facts) {
            Some(Kind::Attr(AttrKind::Type)) => Formula::TRUE,
            Some(Kind::Attr(AttrKind::Integer)) => {
                Formula::type_kinds(&[TypeKind::Integer, TypeKind::Index]) & inside(facts, Slot::AttrType)
            }
            Some(Kind::Attr(AttrKind::Float)) => {
                Formula::type_kinds(&[TypeKind::Float]) & inside(facts, Slot::AttrType)
            }
            _ => inside(facts, Slot::AttrType),
        })
    }
}

fn is_shaped(kind: Kind) -> bool {
    matches!(kind, Kind::Type(kind) if RANKED.contains(&kind) || UNRANKED.contains(&kind))
}

fn all(facts: &[Fact]) -> Formula {
    let literal =
        |&(atom, holds): &Fact| if holds { Formula::Atom(atom.clone()) } else { !Formula::Atom(atom.clone()) };
    Formula::All(facts.iter().map(literal).collect())
}

/// What the facts say of the type in a slot.
fn inside(facts: &[Fact], slot: Slot) -> Formula {
    let known = goals_in(facts, slot).map(|(formula, holds)| if holds { formula.clone() } else { !formula.clone() });
    Formula::All(known.collect())
}

/// The sizes that the facts fix. A type with a dynamic size in their place has a compatible shape.
fn shape(facts: &[Fact]) -> Formula {
    let is_size = |fact: &&Fact| {
        matches!(fact, (Atom::Within(Measure::Rank | Measure::Dim(_) | Measure::ElementCount, ..), true))
    };
    all(&facts.iter().filter(is_size).copied().collect::<Vec<_>>())
}
