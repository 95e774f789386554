//! Predicates in the terms that the solver reasons in.

use std::rc::Rc;

use super::literal;
use crate::schema::{Aspect, AttrKind, Bounds, HookId, Pred, Signedness, TypeKind};

pub(super) const RANKED: &[TypeKind] = &[TypeKind::Vector, TypeKind::RankedTensor, TypeKind::MemRef];
pub(super) const UNRANKED: &[TypeKind] = &[TypeKind::UnrankedTensor, TypeKind::UnrankedMemRef];

/// A statement about one type, attribute or region.
#[derive(Clone, Debug)]
pub(in crate::check) enum Formula {
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Not(Rc<Formula>),
    Atom(Atom),
    /// It may be true and it may be false, wherever it appears.
    Unknown,
}

/// One basic test. It implies nothing about the subject's kind, so it may be true or false where it does not apply.
#[derive(Clone, Debug)]
pub(in crate::check) enum Atom {
    Is(Choice),
    Within(Measure, i128, i128),
    Inner(Slot, Rc<Formula>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check) enum Choice {
    Kind(Kind),
    /// The name of a float type, or the text of a string.
    Spelling(&'static str),
    Interface(&'static str),
    Hook(HookId),
    Shaped,
    StaticShape,
    Scalable,
    Strided,
    IdentityLayout,
    Flat,
    PowerOfTwo,
    Sorted(bool),
    Distinct,
}

impl Choice {
    /// Whether no subject has both of two different choices.
    pub(super) fn excludes(self, other: Choice) -> bool {
        matches!((self, other), (Choice::Kind(_), Choice::Kind(_)) | (Choice::Spelling(_), Choice::Spelling(_)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check) enum Kind {
    Type(TypeKind),
    Attr(AttrKind),
    Def(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check) enum Measure {
    Width,
    Signedness,
    Rank,
    ElementCount,
    Dim(i64),
    Value,
    Len,
    Blocks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check) enum Slot {
    Element,
    AttrType,
    HeldType,
    Nth(u32),
    /// Every element of an array, or member of a tuple.
    Each,
}

impl std::ops::Not for Formula {
    type Output = Formula;

    fn not(self) -> Formula {
        Formula::Not(Rc::new(self))
    }
}

impl std::ops::BitAnd for Formula {
    type Output = Formula;

    fn bitand(self, other: Formula) -> Formula {
        match self {
            Formula::All(mut members) => {
                members.push(other);
                Formula::All(members)
            }
            first => Formula::All(vec![first, other]),
        }
    }
}

impl std::ops::BitOr for Formula {
    type Output = Formula;

    fn bitor(self, other: Formula) -> Formula {
        Formula::Any(vec![self, other])
    }
}

impl Formula {
    pub(in crate::check) const TRUE: Formula = Formula::All(Vec::new());
    pub(super) const FALSE: Formula = Formula::Any(Vec::new());

    /// What a predicate says of a type or a region.
    pub(in crate::check) fn of(pred: &Pred) -> Formula {
        Formula::reading(pred, literal::of_type)
    }

    pub(in crate::check) fn of_attr(pred: &Pred) -> Formula {
        Formula::reading(pred, literal::of_attr)
    }

    /// `read` gives the meaning of MLIR text, in which `i32` is both a type and the attribute that holds it.
    fn reading(pred: &Pred, read: fn(&'static str) -> Formula) -> Formula {
        let bounded = |measure, bounds: Bounds| Formula::within(measure, bounds.min.into(), bounds.max.into());
        let ranked = || Formula::type_kinds(RANKED);
        let is_static = || ranked() & Formula::is(Choice::StaticShape);
        let integer = || Formula::attr_kinds(&[AttrKind::Integer]);
        let list = || Formula::attr_kinds(&[AttrKind::Array, AttrKind::DenseArray]);
        match *pred {
            Pred::All(preds) => Formula::All(preds.iter().map(|pred| Formula::reading(pred, read)).collect()),
            Pred::Any(preds) => Formula::Any(preds.iter().map(|pred| Formula::reading(pred, read)).collect()),
            Pred::Not(pred) => !Formula::reading(pred, read),
            Pred::Hook(hook) => Formula::is(Choice::Hook(hook)),
            Pred::Is(text) => read(text),
            Pred::Def(name) => Formula::is(Choice::Kind(Kind::Def(name))),
            Pred::Interface(name) => Formula::is(Choice::Interface(name)),
            Pred::Type(kind) => Formula::type_kinds(&[kind]),
            Pred::Width(bounds) => {
                Formula::type_kinds(&[TypeKind::Integer, TypeKind::Float]) & bounded(Measure::Width, bounds)
            }
            Pred::Signedness(signedness) => Formula::integer_type(signedness),
            Pred::Element(element) => {
                Formula::type_kinds(&[RANKED, UNRANKED, &[TypeKind::Complex]].concat())
                    & Formula::inner(Slot::Element, Formula::of(element))
            }
            Pred::Members(member) => Formula::tuple_of(Formula::of(member)),
            Pred::NestedMembers(member) => {
                // Past a few levels, a tuple may hold anything.
                let (leaf, any) = (Formula::of(member), Formula::tuple_of(Formula::Unknown));
                let no_tuple = !Formula::type_kinds(&[TypeKind::Tuple]);
                (0..3).fold(any, |nested, _| Formula::tuple_of((no_tuple.clone() & leaf.clone()) | nested))
            }
            Pred::Rank(bounds) => ranked() & bounded(Measure::Rank, bounds),
            Pred::StaticShape => is_static(),
            Pred::ElementCount(bounds) => is_static() & bounded(Measure::ElementCount, bounds),
            Pred::Dim(index, bounds) => {
                let rank = if index < 0 { -i128::from(index) } else { i128::from(index) + 1 };
                ranked() & Formula::within(Measure::Rank, rank, i64::MAX.into()) & bounded(Measure::Dim(index), bounds)
            }
            Pred::Scalable => Formula::type_kinds(&[TypeKind::Vector]) & Formula::is(Choice::Scalable),
            Pred::Strided => Formula::type_kinds(&[TypeKind::MemRef]) & Formula::is(Choice::Strided),
            Pred::IdentityLayout => Formula::type_kinds(&[TypeKind::MemRef]) & Formula::is(Choice::IdentityLayout),
            Pred::Attr(AttrKind::FlatSymbolRef) => {
                Formula::attr_kinds(&[AttrKind::SymbolRef]) & Formula::is(Choice::Flat)
            }
            Pred::Attr(kind) => Formula::attr_kinds(&[kind]),
            Pred::AttrType(of) => {
                let range = if let Pred::Is(text) = of { literal::integer_range(text) } else { None };
                let value = range.map_or(Formula::TRUE, |(min, max)| Formula::within(Measure::Value, min, max));
                Formula::typed_attr() & Formula::inner(Slot::AttrType, Formula::of(of)) & (!integer() | value)
            }
            Pred::HeldType(held) => {
                Formula::attr_kinds(&[AttrKind::Type]) & Formula::inner(Slot::HeldType, Formula::of(held))
            }
            Pred::Value(bounds) => {
                let (min, max) = bounds.widened();
                integer() & Formula::within(Measure::Value, min, max.min(literal::MAX_VALUE))
            }
            Pred::PowerOfTwo => {
                integer() & Formula::is(Choice::PowerOfTwo) & Formula::within(Measure::Value, 1, literal::MAX_VALUE)
            }
            Pred::Case(enumeration) if enumeration.flags.is_some() => integer() & Formula::Unknown,
            Pred::Case(enumeration) => {
                let cases =
                    enumeration.cases.iter().map(|case| literal::signed(case.value.into(), enumeration.bits.into()));
                integer()
                    & Formula::Any(cases.map(|it| Formula::within(Measure::Value, it, it)).collect())
                    & Formula::Unknown
            }
            Pred::Len(bounds) => (list() | Formula::attr_kinds(&[AttrKind::String])) & bounded(Measure::Len, bounds),
            Pred::Each(element) => list() & Formula::inner(Slot::Each, Formula::of_attr(element)),
            Pred::Nth(index, element) => {
                list()
                    & Formula::within(Measure::Len, i128::from(index) + 1, i64::MAX.into())
                    & Formula::inner(Slot::Nth(index), Formula::of_attr(element))
            }
            Pred::Sorted(strictly) => list() & Formula::is(Choice::Sorted(strictly)),
            Pred::Distinct => list() & Formula::is(Choice::Distinct),
            Pred::Splat => Formula::attr_kinds(&[AttrKind::DenseElements]) & Formula::Unknown,
            Pred::Blocks(bounds) => bounded(Measure::Blocks, bounds),
            Pred::Unknown
            | Pred::Spelled(_)
            | Pred::Bracketed(_)
            | Pred::Param(..)
            | Pred::Dims(_)
            | Pred::AllScalable => Formula::Unknown,
        }
    }

    fn tuple_of(member: Formula) -> Formula {
        Formula::type_kinds(&[TypeKind::Tuple]) & Formula::inner(Slot::Each, member)
    }

    /// False only if no attribute that satisfies `attr` can be a constant of a type that satisfies `ty`. A dialect's own
    /// types and attributes can stand for anything.
    pub(in crate::check) fn can_be_value(attr: &Pred, ty: &Pred) -> bool {
        use AttrKind::*;
        use TypeKind::{Complex, Index};
        let scalars = [TypeKind::Integer, Index, TypeKind::Float, Complex];
        let with_literals = Formula::type_kinds(&[RANKED, UNRANKED, &scalars].concat());
        let untyped = [String, Type, Array, Dictionary, SymbolRef, Unit, AffineMap, IntegerSet, DenseArray, Location];
        let (numbers, elements) = ([Integer, Float], [DenseElements, SparseElements, DenseResource]);
        let (attr, ty) = (Formula::of_attr(attr), Formula::of(ty));
        let of_kinds = |kinds: &[AttrKind]| (attr.clone() & Formula::attr_kinds(kinds)).attr_type();
        let element =
            |it: Formula| (it & Formula::type_kinds(&[RANKED, UNRANKED].concat())).aspect(Aspect::ElementType);
        (ty.clone() & !with_literals).is_satisfiable()
            || (attr.clone() & !Formula::attr_kinds(&[&untyped[..], &numbers, &elements].concat())).is_satisfiable()
            || (of_kinds(&numbers) & ty.clone()).is_satisfiable()
            || (element(of_kinds(&elements)) & element(ty)).is_satisfiable()
    }

    pub(super) fn is(choice: Choice) -> Formula {
        Formula::Atom(Atom::Is(choice))
    }

    pub(super) fn within(measure: Measure, min: i128, max: i128) -> Formula {
        Formula::Atom(Atom::Within(measure, min, max))
    }

    pub(super) fn inner(slot: Slot, formula: Formula) -> Formula {
        Formula::Atom(Atom::Inner(slot, Rc::new(formula)))
    }

    pub(super) fn type_kinds(kinds: &[TypeKind]) -> Formula {
        Formula::kinds(kinds.iter().map(|&kind| Kind::Type(kind)))
    }

    pub(super) fn attr_kinds(kinds: &[AttrKind]) -> Formula {
        Formula::kinds(kinds.iter().map(|&kind| Kind::Attr(kind)))
    }

    fn kinds(kinds: impl Iterator<Item = Kind>) -> Formula {
        let mut options: Vec<Formula> = kinds.map(|kind| Formula::is(Choice::Kind(kind))).collect();
        if options.len() == 1 { options.remove(0) } else { Formula::Any(options) }
    }

    pub(super) fn integer_type(signedness: Signedness) -> Formula {
        let index = signedness as i128;
        Formula::type_kinds(&[TypeKind::Integer]) & Formula::within(Measure::Signedness, index, index)
    }

    /// An attribute that may have a type.
    pub(super) fn typed_attr() -> Formula {
        use AttrKind::{AffineMap, Array, Dictionary, IntegerSet, Location, StridedLayout, SymbolRef, Unit};
        !Formula::attr_kinds(&[Unit, Array, Dictionary, SymbolRef, AffineMap, IntegerSet, StridedLayout, Location])
    }

    /// An unranked tensor or memref.
    pub(in crate::check) fn unranked() -> Formula {
        Formula::type_kinds(UNRANKED)
    }
}
