//! What a C++ expression is known to stand for, without knowing the op that it is asked about.

use crate::base::leak::{leak, leak_slice};
use crate::base::limits;
use crate::model::{Scalar, Subject, View, scalar_named};
use crate::schema::{Aspect, Bounds, OpPred, Part, Pred, Size, Transform};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    /// A type, an attribute or a region that is being tested.
    Place(Place),
    /// A number that is read off one.
    Measure(Place, Measure),
    /// A multiple or a fraction of one dimension of a vector.
    Size(Place, Size),
    /// The dimensions of a shaped type.
    Shape(Place),
    /// The dimensions of a shaped type if the test holds, and otherwise none.
    ShapeIf(Test, Place),
    /// Something that was cast to an interface. Its methods are not those of a builtin type, even if named alike.
    Behind(Place),
    /// The numbers in a dense array.
    Numbers(Place),
    /// The members of a tuple.
    Members(Place),
    /// What `dyn_cast` gives: whether it is not null, and what it is then.
    Maybe(Test, Box<Term>),
    /// A parameter that is a string.
    Text(Place),
    /// A string literal, in its quotes.
    Str(String),
    /// An operand, a result or an attribute of the op.
    Part(Part),
    /// An attribute of the op that C++ holds as a plain value, such as a number, so it does not show whether it is set.
    Held(Part),
    Op,
    Builder,
    Context,
    Int(i128),
    /// A count that is known to be at least this.
    AtLeast(i128),
    List(Vec<Term>),
    /// A type, as MLIR text.
    Type(String),
    Test(Test),
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Place {
    pub(super) root: Root,
    pub(super) steps: Vec<Step>,
    pub(super) subject: Subject,
    /// What it was cast to.
    pub(super) view: View,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Root {
    /// `$_self` for 0, and else the parameter of the lambda at this depth.
    Variable(usize),
    /// The type of a part of the op.
    Part(Part),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Transform(Transform),
    AttrType,
    HeldType,
    Nth(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Measure {
    Width,
    Rank,
    ElementCount,
    /// Counted from the end if negative.
    Dim(i64),
    /// The rank plus this, as an index of a dimension.
    FromEnd(i64),
    Value,
    Len,
}

/// A condition.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Test {
    All(Vec<Test>),
    Any(Vec<Test>),
    Not(Box<Test>),
    Of(Root, Pred),
    Relation(OpPred),
    /// An optional part of the op is there.
    Has(Part),
    Unknown,
}

impl Place {
    pub(super) fn new(root: Root, subject: Subject) -> Place {
        Place { root, steps: Vec::new(), subject, view: View::Any }
    }

    pub(super) fn then(mut self, step: Step, subject: Subject) -> Place {
        self.steps.push(step);
        Place { subject, view: View::Any, ..self }
    }

    pub(super) fn transformed(self, transform: Transform) -> Term {
        Term::Place(self.then(Step::Transform(transform), Subject::Type))
    }

    /// That what is here satisfies `pred`.
    pub(super) fn satisfies(&self, pred: Pred) -> Test {
        let wrapped = self.steps.iter().rev().try_fold(pred, |pred, step| {
            Some(match *step {
                Step::AttrType => Pred::AttrType(leak(pred)),
                Step::HeldType => Pred::HeldType(leak(pred)),
                Step::Nth(index) => Pred::Nth(index, leak(pred)),
                Step::Transform(Transform::Element) => Pred::Element(leak(pred)),
                Step::Transform(Transform::Bracketed) => Pred::Bracketed(leak(pred)),
                Step::Transform(Transform::Param(name)) => Pred::Param(name, leak(pred)),
                Step::Transform(Transform::ElementOrSelf)
                    if pred.is_within(usize::MAX, limits::SEARCH_STEPS, &mut 0) =>
                {
                    let (name, builtin) = crate::model::builtin_view("ShapedType", Subject::Type)?;
                    let shaped = any([builtin, Pred::Interface(name)]);
                    let element = all([shaped, Pred::Element(leak(pred))]);
                    any([element, all([Pred::Not(leak(shaped)), pred])])
                }
                Step::Transform(_) => return None,
            })
        });
        wrapped.map_or(Test::Unknown, |pred| Test::Of(self.root, pred))
    }

    /// The part of the op whose type this follows from, and how.
    pub(super) fn derivation(&self) -> Option<(Part, Vec<Transform>)> {
        let Root::Part(part) = self.root else { return None };
        let transform = |step: &Step| if let Step::Transform(transform) = *step { Some(transform) } else { None };
        Some((part, self.steps.iter().map(transform).collect::<Option<_>>()?))
    }

    /// The type of the numbers that are here, if they are those of a dense array.
    pub(super) fn number_type(&self) -> Option<Scalar> {
        let View::Builtin(class) = self.view else { return None };
        scalar_named(&class.strip_prefix("Dense")?.strip_suffix("ArrayAttr")?.to_lowercase())
    }
}

impl Measure {
    /// Whether it is a count, which is never negative.
    pub(super) fn is_count(self) -> bool {
        matches!(self, Measure::Width | Measure::Rank | Measure::ElementCount | Measure::Len)
    }

    pub(super) fn within(self, min: i128, max: i128) -> Pred {
        // Bounds can only say what fits an `i64`.
        if min != i128::MIN && i64::try_from(min).is_err() || max != i128::MAX && i64::try_from(max).is_err() {
            return Pred::Unknown;
        }
        let clamped = |bound: i128| bound.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let bounds = Bounds { min: clamped(min), max: clamped(max) };
        match self {
            Measure::Width => Pred::Width(bounds),
            Measure::Rank => Pred::Rank(bounds),
            Measure::ElementCount => Pred::ElementCount(bounds),
            Measure::Dim(index) => Pred::Dim(index, bounds),
            Measure::Value => Pred::Value(bounds),
            Measure::Len => Pred::Len(bounds),
            Measure::FromEnd(_) => Pred::Unknown,
        }
    }
}

impl Term {
    /// The term with its check for null removed, for a use that dereferences it.
    pub(super) fn present(self) -> Term {
        if let Term::Maybe(_, term) = self { *term } else { self }
    }

    /// The term as an argument or an operand, where the methods of its class do not matter.
    pub(super) fn passed(self) -> Term {
        match self.present() {
            Term::Behind(place) => Term::Place(place),
            term => term,
        }
    }

    /// The term as a condition, as C++ converts it to `bool`.
    pub(super) fn test(self) -> Test {
        match self {
            Term::Test(test) | Term::Maybe(test, _) => test,
            Term::Int(0) => Test::Any(Vec::new()),
            Term::Int(_) => Test::All(Vec::new()),
            // The type or attribute under test is never null.
            Term::Place(place) if place.steps.is_empty() => Test::All(Vec::new()),
            Term::Part(part) => Test::Has(part),
            _ => Test::Unknown,
        }
    }
}

impl Test {
    /// `then` where `self` holds, and `otherwise` elsewhere.
    pub(super) fn choose(self, then: Test, otherwise: Test) -> Test {
        if !self.is_small(&mut 0) {
            return Test::Unknown;
        }
        Test::Any(vec![Test::All(vec![self.clone(), then]), Test::All(vec![Test::Not(Box::new(self)), otherwise])])
    }

    pub(super) fn is_small(&self, size: &mut usize) -> bool {
        *size += 1;
        match self {
            _ if *size > limits::SEARCH_STEPS => false,
            Test::All(tests) | Test::Any(tests) => tests.iter().all(|test| test.is_small(size)),
            Test::Not(test) => test.is_small(size),
            Test::Of(_, pred) => pred.is_within(usize::MAX, limits::SEARCH_STEPS, size),
            _ => true,
        }
    }

    /// The condition as one on `root`. What it says of anything else is unknown.
    pub(super) fn on(&self, root: Root) -> Pred {
        match self {
            Test::All(tests) => all(tests.iter().map(|it| it.on(root))),
            Test::Any(tests) => any(tests.iter().map(|it| it.on(root))),
            Test::Not(test) => match test.on(root) {
                Pred::Not(inner) => *inner,
                Pred::Unknown => Pred::Unknown,
                Pred::All([]) => Pred::Any(&[]),
                pred => Pred::Not(leak(pred)),
            },
            Test::Of(of, pred) if *of == root => *pred,
            _ => Pred::Unknown,
        }
    }

    /// The condition as one on an op.
    pub(super) fn on_op(&self) -> OpPred {
        match self {
            Test::All(tests) => joined(tests.iter().map(Test::on_op).collect()),
            Test::Any(tests) => {
                let relation = |it: &Test| if let Test::Relation(pred) = *it { Some(pred) } else { None };
                // A relation holds of a part that is absent, so asking first whether it is there adds nothing.
                let guards = |it: &Test| match (it, tests.iter().find_map(relation)) {
                    (Test::Not(absent), Some(OpPred::Derived(from, to, _))) => {
                        [from, to].iter().any(|&part| **absent == Test::Has(part))
                    }
                    _ => false,
                };
                match leak_slice(tests.iter().filter(|it| !guards(it)).map(Test::on_op)) {
                    [only] => *only,
                    preds => OpPred::Any(preds),
                }
            }
            Test::Not(test) => OpPred::Not(leak(test.on_op())),
            Test::Of(Root::Part(part), pred) => OpPred::TypeOf(*part, leak(*pred)),
            Test::Relation(pred) => *pred,
            Test::Has(part) => OpPred::Not(leak(OpPred::TypeOf(*part, &Pred::Any(&[])))),
            Test::Of(..) | Test::Unknown => OpPred::Unknown,
        }
    }
}

/// The conjunction, in which `a == b && b == c` is one relation of three parts.
fn joined(preds: Vec<OpPred>) -> OpPred {
    let mut members: Vec<OpPred> = Vec::new();
    for pred in preds.into_iter().filter(|pred| *pred != OpPred::All(&[])) {
        match (members.last_mut(), pred) {
            (Some(OpPred::Same(aspect, known)), OpPred::Same(next, parts))
                if *aspect == next && parts.iter().any(|part| known.contains(part)) =>
            {
                *known = leak_slice(known.iter().chain(parts.iter().filter(|it| !known.contains(it))).copied());
            }
            _ => members.push(pred),
        }
    }
    if let [only] = members[..] { only } else { OpPred::All(leak_slice(members)) }
}

pub(super) fn same(aspect: Aspect, a: Part, b: Part) -> Test {
    Test::Relation(OpPred::Same(aspect, leak_slice([a, b])))
}

pub(super) fn all(preds: impl IntoIterator<Item = Pred>) -> Pred {
    flattened(preds, Pred::All, |pred| if let Pred::All(members) = pred { Some(members) } else { None })
}

pub(super) fn any(preds: impl IntoIterator<Item = Pred>) -> Pred {
    flattened(preds, Pred::Any, |pred| if let Pred::Any(members) = pred { Some(members) } else { None })
}

fn flattened(
    preds: impl IntoIterator<Item = Pred>,
    join: fn(&'static [Pred]) -> Pred,
    members_of: fn(Pred) -> Option<&'static [Pred]>,
) -> Pred {
    let mut members = Vec::new();
    for pred in preds {
        members.extend_from_slice(members_of(pred).unwrap_or(&[pred]));
    }
    members.dedup();
    if let [only] = members[..] { only } else { join(leak_slice(members)) }
}
