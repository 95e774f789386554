//! Interns predicates and constraints, so that equal ones are shared by pointer.

use std::collections::HashSet;
use std::hash::Hash;

use crate::base::leak::{leak, leak_slice, leak_str};
use crate::schema::{Constraint, Pred, TypeKind};

#[derive(Default)]
pub(super) struct Pool {
    preds: HashSet<&'static Pred>,
    lists: HashSet<&'static [Pred]>,
    constraints: HashSet<&'static Constraint>,
    texts: HashSet<&'static str>,
}

impl Pool {
    pub(super) fn text(&mut self, text: &str) -> &'static str {
        intern(&mut self.texts, text, leak_str)
    }

    pub(super) fn pred(&mut self, pred: Pred) -> &'static Pred {
        intern(&mut self.preds, &pred, |it| leak(*it))
    }

    pub(super) fn constraint(&mut self, summary: &str, pred: &'static Pred) -> &'static Constraint {
        let constraint = Constraint { summary: self.text(summary), pred };
        intern(&mut self.constraints, &constraint, |it| leak(Constraint { ..*it }))
    }

    /// The conjunction, flattened and without tests that another one obviously implies.
    pub(super) fn all(&mut self, preds: impl IntoIterator<Item = &'static Pred>) -> &'static Pred {
        let mut members = distinct(preds.into_iter().flat_map(conjuncts));
        if members.iter().any(is_shaped_kind) {
            members.retain(|member| !matches!(member, Pred::Element(Pred::All([]))));
        }
        self.combine(&members, Pred::All)
    }

    /// The disjunction, flattened.
    pub(super) fn any(&mut self, preds: impl IntoIterator<Item = &'static Pred>) -> &'static Pred {
        let members = distinct(preds.into_iter().flat_map(|pred| match pred {
            Pred::Any(members) => members,
            pred => std::slice::from_ref(pred),
        }));
        self.combine(&members, Pred::Any)
    }

    fn combine(&mut self, members: &[Pred], combinator: fn(&'static [Pred]) -> Pred) -> &'static Pred {
        if let [only] = members {
            return self.pred(*only);
        }
        let list = intern(&mut self.lists, members, |it| leak_slice(it.iter().copied()));
        self.pred(combinator(list))
    }
}

fn intern<T: ?Sized + Eq + Hash>(set: &mut HashSet<&'static T>, value: &T, keep: fn(&T) -> &'static T) -> &'static T {
    set.get(value).copied().unwrap_or_else(|| {
        let kept = keep(value);
        set.insert(kept);
        kept
    })
}

/// The tests that must all hold for `pred` to hold.
pub(super) fn conjuncts(pred: &'static Pred) -> &'static [Pred] {
    match pred {
        Pred::All(members) => members,
        pred => std::slice::from_ref(pred),
    }
}

fn distinct(preds: impl Iterator<Item = &'static Pred>) -> Vec<Pred> {
    let mut seen = HashSet::new();
    preds.filter(|&pred| seen.insert(pred)).copied().collect()
}

fn is_shaped_kind(pred: &Pred) -> bool {
    use TypeKind::{Complex, MemRef, RankedTensor, UnrankedMemRef, UnrankedTensor, Vector};
    match pred {
        Pred::Type(kind) => matches!(kind, Complex | Vector | RankedTensor | UnrankedTensor | MemRef | UnrankedMemRef),
        Pred::Any(members) => members.iter().all(is_shaped_kind),
        _ => false,
    }
}
