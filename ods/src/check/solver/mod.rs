//! Proves that nothing satisfies a constraint.
//!
//! A predicate becomes a [`Formula`] over a few kinds of atom, and a search looks for one consistent way to make it
//! true. Wherever the solver does not know, or runs out of steps, it answers that there is one.

mod formula;
mod image;
mod literal;

pub(super) use formula::Formula;
use formula::{Atom, Choice, Kind, Measure, Slot};

use crate::base::limits;
use crate::order;
use crate::schema::TypeKind;

/// A formula, and whether it is to be true.
type Goal<'f> = (&'f Formula, bool);
/// An atom, and whether it is true.
type Fact<'f> = (&'f Atom, bool);

/// The search gave up.
struct Exhausted;

impl Formula {
    /// False only if there is a proof that nothing satisfies the formula.
    pub(super) fn is_satisfiable(&self) -> bool {
        Search { steps: 0 }.can_meet(vec![(self, true)], 0).unwrap_or(true)
    }

    /// Applies `image` to each set of facts that satisfies the formula, and gives the disjunction of the results.
    fn map_cases(&self, image: impl Fn(&[Fact]) -> Formula) -> Formula {
        let mut images = Vec::new();
        let mut collect = |facts: &[Fact]| {
            images.push(image(facts));
            false
        };
        match (Search { steps: 0 }).explore(vec![(self, true)], Vec::new(), 0, &mut collect) {
            Ok(_) => Formula::Any(images),
            Err(Exhausted) => Formula::TRUE,
        }
    }
}

struct Search {
    steps: usize,
}

impl Search {
    fn can_meet(&mut self, goals: Vec<Goal>, depth: usize) -> Result<bool, Exhausted> {
        self.explore(goals, Vec::new(), depth + 1, &mut |_| true)
    }

    /// Calls `found` with each consistent set of facts that meets the goals, until it returns true.
    fn explore<'f>(
        &mut self,
        mut goals: Vec<Goal<'f>>,
        mut facts: Vec<Fact<'f>>,
        depth: usize,
        found: &mut dyn FnMut(&[Fact]) -> bool,
    ) -> Result<bool, Exhausted> {
        let mut choices: Vec<Goal> = Vec::new();
        self.steps += facts.len();
        while let Some((formula, wanted)) = goals.pop() {
            self.steps += 1;
            match (formula, wanted) {
                (Formula::All(members), true) | (Formula::Any(members), false) => {
                    goals.extend(members.iter().map(|member| (member, wanted)));
                }
                (Formula::All(members), false) | (Formula::Any(members), true) if members.is_empty() => {
                    return Ok(false);
                }
                (Formula::All(_) | Formula::Any(_), _) => choices.push((formula, wanted)),
                (Formula::Not(inner), _) => goals.push((inner, !wanted)),
                (Formula::Atom(atom), _) => facts.push((atom, wanted)),
                (Formula::Unknown, _) => {}
            }
        }
        if self.steps > limits::SOLVER_STEPS || depth > limits::NESTING {
            return Err(Exhausted);
        }
        if !agree(&facts) {
            return Ok(false);
        }
        let Some((Formula::All(options) | Formula::Any(options), wanted)) = choices.pop() else {
            return Ok(self.slots_agree(&facts, depth)? && found(&facts));
        };
        for option in options {
            let goals = choices.iter().copied().chain([(option, wanted)]).collect();
            if self.explore(goals, facts.clone(), depth + 1, found)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether each type or attribute inside the subject can be what the facts ask of it.
    fn slots_agree(&mut self, facts: &[Fact], depth: usize) -> Result<bool, Exhausted> {
        let of_every_element = || goals_in(facts, Slot::Each).filter(|&(_, holds)| holds);
        let allowed_elements = kind_of(facts).map_or(Formula::TRUE, allowed_elements);
        let mut slots = Vec::new();
        for &(atom, holds) in facts {
            let goals: Vec<Goal> = match atom {
                Atom::Inner(Slot::Each, _) if holds && range_of(facts, Measure::Len).0 < 1 => continue,
                // If not all elements satisfy a formula, then some element satisfies its negation.
                Atom::Inner(Slot::Each, inner) => of_every_element().chain([(&**inner, holds)]).collect(),
                Atom::Inner(slot, _) if slots.contains(slot) => continue,
                Atom::Inner(slot, _) => {
                    slots.push(*slot);
                    let mut goals: Vec<Goal> = goals_in(facts, *slot).collect();
                    match *slot {
                        Slot::Element => goals.push((&allowed_elements, true)),
                        Slot::Nth(index) if range_of(facts, Measure::Len).0 > i128::from(index) => {
                            goals.extend(of_every_element());
                        }
                        _ => {}
                    }
                    goals
                }
                _ => continue,
            };
            self.steps += facts.len();
            if !self.can_meet(goals, depth)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Whether the facts about the subject itself can all be true.
fn agree(facts: &[Fact]) -> bool {
    facts.iter().all(|&(atom, holds)| match *atom {
        Atom::Is(choice) if holds => facts.iter().all(|&(other, other_holds)| match *other {
            Atom::Is(other) if other == choice => other_holds,
            Atom::Is(other) => !other_holds || !choice.excludes(other),
            _ => true,
        }),
        Atom::Within(measure, ..) => has_value(facts, measure),
        _ => true,
    })
}

fn has_value(facts: &[Fact], measure: Measure) -> bool {
    let (mut least, most) = range_of(facts, measure);
    let mut holes: Vec<(i128, i128)> = bounds_in(facts, measure, false).collect();
    if measure == Measure::Value && facts.iter().any(|it| matches!(it, (Atom::Is(Choice::PowerOfTwo), true))) {
        let is_free = |value: &i128| holes.iter().all(|(min, max)| !(min..=max).contains(&value));
        return (0..=64).map(|bit| 1 << bit).filter(is_free).any(|value| (least..=most).contains(&value));
    }
    order::sort(&mut holes);
    for (min, max) in holes {
        if (min..=max).contains(&least) {
            least = max + 1;
        }
    }
    least <= most
}

/// The least and the greatest value that the true facts leave for a measure.
fn range_of(facts: &[Fact], measure: Measure) -> (i128, i128) {
    let is_vector = kind_of(facts) == Some(Kind::Type(TypeKind::Vector));
    let natural = match measure {
        Measure::Value => (-literal::MAX_VALUE, literal::MAX_VALUE),
        Measure::Signedness => (0, 2),
        Measure::ElementCount | Measure::Dim(_) if is_vector => (1, i64::MAX.into()),
        Measure::Dim(_) => (i64::MIN.into(), i64::MAX.into()),
        _ => (0, i64::MAX.into()),
    };
    bounds_in(facts, measure, true).fold(natural, |(least, most), (min, max)| (least.max(min), most.min(max)))
}

fn bounds_in(facts: &[Fact], wanted: Measure, truth: bool) -> impl Iterator<Item = (i128, i128)> {
    facts.iter().filter_map(move |&(atom, holds)| match *atom {
        Atom::Within(measure, min, max) if measure == wanted && holds == truth => Some((min, max)),
        _ => None,
    })
}

fn goals_in<'f>(facts: &[Fact<'f>], wanted: Slot) -> impl Iterator<Item = Goal<'f>> {
    facts.iter().filter_map(move |&(atom, holds)| match atom {
        Atom::Inner(slot, inner) if *slot == wanted => Some((&**inner, holds)),
        _ => None,
    })
}

fn kind_of(facts: &[Fact]) -> Option<Kind> {
    facts.iter().find_map(|fact| if let (Atom::Is(Choice::Kind(kind)), true) = fact { Some(*kind) } else { None })
}

/// What the builtin types of a kind can hold.
fn allowed_elements(container: Kind) -> Formula {
    use TypeKind::*;
    let refused: &[TypeKind] = match container {
        Kind::Type(Complex) => return Formula::type_kinds(&[Integer, Float]),
        Kind::Type(Vector) => &[Complex, Vector, MemRef, UnrankedMemRef],
        Kind::Type(RankedTensor | UnrankedTensor) => &[MemRef, UnrankedMemRef],
        Kind::Type(MemRef | UnrankedMemRef) => &[],
        _ => return Formula::TRUE,
    };
    !Formula::type_kinds(&[refused, &[RankedTensor, UnrankedTensor, Function, None, Tuple]].concat())
}

#[cfg(test)]
mod tests {
    use super::Formula;
    use crate::schema::Pred::{self, *};
    use crate::schema::{AttrKind, Bounds, HookId, TypeKind};

    fn can_hold(preds: &[Pred]) -> bool {
        Formula::All(preds.iter().map(Formula::of).collect()).is_satisfiable()
    }

    fn attr_can_hold(preds: &[Pred]) -> bool {
        Formula::All(preds.iter().map(Formula::of_attr).collect()).is_satisfiable()
    }

    const fn within(min: i64, max: i64) -> Bounds {
        Bounds { min, max }
    }

    #[test]
    fn types_exclude_each_other_by_kind_width_and_element() {
        assert!(!can_hold(&[Is("i32"), Type(TypeKind::Float)]));
        assert!(!can_hold(&[Is("f16"), Is("bf16")]));
        assert!(!can_hold(&[Is("i32"), Not(&Type(TypeKind::Integer))]));
        assert!(!can_hold(&[Element(&Is("f32")), Element(&Any(&[Is("i8"), Is("f64")]))]));
        assert!(!can_hold(&[Type(TypeKind::UnrankedTensor), StaticShape]));
        assert!(!can_hold(&[Type(TypeKind::Vector), Element(&Type(TypeKind::RankedTensor))]));
        assert!(!can_hold(&[Is("tuple<i8, tuple<f32>>"), NestedMembers(&Type(TypeKind::Integer))]));
        assert!(!can_hold(&[Is("vector<[4]xf32>"), Not(&Scalable)]));
        assert!(!can_hold(&[Is("tensor<2x?xf32>"), StaticShape]));
        assert!(can_hold(&[Any(&[Is("i32"), Is("i64")]), Width(within(33, 64)), Not(&Is("i32"))]));
        assert!(can_hold(&[Is("tensor<4xf32>"), Is("tensor<4 x f32>")]));
    }

    #[test]
    fn numbers_are_tested_against_ranges_holes_and_widths() {
        const FOUR: Pred = Value(within(4, 4));
        assert!(!attr_can_hold(&[Value(within(4, 4)), Not(&FOUR)]));
        assert!(!attr_can_hold(&[Value(within(5, 7)), PowerOfTwo]));
        assert!(!attr_can_hold(&[AttrType(&Is("i8")), Value(within(128, 200))]));
        assert!(!attr_can_hold(&[Is("3 : i64"), PowerOfTwo]));
        assert!(attr_can_hold(&[Value(within(4, 5)), Not(&FOUR)]));
        assert!(attr_can_hold(&[AttrType(&Is("ui8")), Value(within(128, 200))]));
    }

    #[test]
    fn lists_are_tested_element_by_element() {
        const POSITIVE: Pred = Value(within(1, i64::MAX));
        assert!(!attr_can_hold(&[Is("array<i64: 1, 0>"), Each(&POSITIVE)]));
        assert!(!attr_can_hold(&[Is("array<i64: 2, 2>"), Sorted(true)]));
        assert!(!attr_can_hold(&[Is("array<f32: 0.5, -0.0>"), Each(&POSITIVE)]));
        assert!(attr_can_hold(&[Is("array<f32: 0.5, 0.75>"), Each(&POSITIVE), Sorted(true)]));
        assert!(attr_can_hold(&[Is("36893488147419103232 : i128"), POSITIVE, PowerOfTwo]));
        assert!(!attr_can_hold(&[Is("[]"), Nth(0, &POSITIVE)]));
        assert!(!attr_can_hold(&[Each(&Attr(AttrKind::String)), Each(&POSITIVE), Len(within(1, 9))]));
        assert!(attr_can_hold(&[Each(&Attr(AttrKind::String)), Each(&POSITIVE)]));
        assert!(attr_can_hold(&[Is("array<i64: 2, 2>"), Sorted(false), Each(&POSITIVE)]));
    }

    #[test]
    fn what_cannot_be_tested_is_never_refused() {
        assert!(attr_can_hold(&[Unknown, Not(&Unknown)]));
        assert!(attr_can_hold(&[Hook(HookId(0)), Not(&Hook(HookId(1))), Is("i32")]));
        assert!(attr_can_hold(&[Is("dense<1> : tensor<2xi64>"), AttrType(&Element(&Is("i64")))]));
    }
}
