//! Finds whether looking further ahead tells two readings of a format apart.
//!
//! Looking ahead settles a choice if the readings differ in their leading literals, or in the first token of what
//! follows those.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::tokens::Tokens;
use crate::base::limits;
use crate::schema::First;

/// Tokens with which a run of elements may begin.
#[derive(Clone, Debug)]
pub(super) struct Start {
    pub(super) tokens: Tokens,
    /// The element that prints them.
    pub(super) range: Range<usize>,
    /// What comes next, if this is a literal.
    pub(super) follow_set: Option<Rc<FollowSet>>,
}

/// What may follow a literal. It grows as the rest of the format is lowered.
#[derive(Debug, Default)]
pub(super) struct FollowSet {
    pub(super) starts: RefCell<Vec<Start>>,
    pub(super) may_end: Cell<bool>,
}

impl Start {
    pub(super) fn new(tokens: Tokens, range: &Range<usize>) -> Start {
        Start { tokens, range: range.clone(), follow_set: None }
    }

    /// The literal `text`, and then one of `next`.
    pub(super) fn separator(text: &'static str, next: Tokens, range: &Range<usize>) -> Start {
        let follow_set = FollowSet { starts: vec![Start::new(next, range)].into(), ..FollowSet::default() };
        Start { follow_set: Some(Rc::new(follow_set)), ..Start::new(Tokens::literal(text), range) }
    }

    /// Whether looking ahead always tells a text that begins with `self` from one that begins with `other`.
    pub(super) fn is_distinguishable_from(&self, other: &Start) -> bool {
        self.parts_from(other, false, &mut 0)
    }

    fn parts_from(&self, other: &Start, follows_literal: bool, comparisons: &mut usize) -> bool {
        *comparisons += 1;
        let is_unknown = follows_literal && (self.tokens.classes | other.tokens.classes) & First::UNKNOWN != 0;
        if is_unknown || *comparisons > limits::SEARCH_STEPS {
            return false;
        }
        if self.tokens.overlap(&other.tokens).is_none() {
            return true;
        }
        let (Some(own), Some(other)) = (&self.follow_set, &other.follow_set) else { return false };
        let parts = |a: &Start| other.starts.borrow().iter().all(|b| a.parts_from(b, true, comparisons));
        !(own.may_end.get() && other.may_end.get()) && own.starts.borrow().iter().all(parts)
    }
}
