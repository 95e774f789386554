//! What an analysis knows of each value.

use hashbrown::{HashMap, HashSet};

use super::Solver;
use crate::context::Attr;
use crate::ir::{Block, Ir, Op, Value};
use crate::support::limits::MAX_FACT_CHANGES;

/// What an analysis can know of one value, such as its sign or its range.
pub trait Fact: Clone + PartialEq {
    /// What holds of `value` whatever it is. Joining anything with it must give it again.
    fn unknown(ir: &Ir, value: Value) -> Self;

    /// What holds of a value of which either fact holds.
    #[must_use]
    fn join(&self, other: &Self) -> Self;

    /// The constant that `value` must equal if this holds of it. The solver skips the branches that it rules out.
    fn constant(&self, _ir: &Ir, _value: Value) -> Option<Attr> {
        None
    }
}

/// A fact about each value within an op, which holds however the program runs.
#[derive(Debug)]
pub struct Facts<F> {
    /// Each fact, with how often it has changed.
    known: HashMap<Value, (F, usize)>,
    pub(super) reached: HashSet<Block>,
}

impl<F: Fact> Facts<F> {
    /// Finds the facts about the values within `root`, which must be valid.
    ///
    /// `transfer` is given an op without regions and the facts about its operands. It gives one fact for each result, or
    /// `None` if it knows nothing. Branches, regions and calls are followed without it.
    ///
    /// A fact that keeps changing, as the range of a counter does, is given up as [unknown](Fact::unknown).
    ///
    /// # Panics
    /// If `transfer` gives a wrong number of facts.
    #[track_caller]
    pub fn solve(ir: &Ir, root: impl Into<Op>, mut transfer: impl FnMut(Op, &[F]) -> Option<Vec<F>>) -> Self {
        let mut solver = Solver::new(ir, root.into());
        while let Some((op, operands)) = solver.next_question(ir) {
            solver.answer(ir, op, transfer(op, &operands));
        }
        solver.finish()
    }

    /// What holds of `value`. There is nothing if the program never computes it.
    pub fn of(&self, value: Value) -> Option<&F> {
        self.known.get(&value).map(|(fact, _)| fact)
    }

    /// Whether control may come to `block`.
    pub fn is_reached(&self, block: Block) -> bool {
        self.reached.contains(&block)
    }

    pub(super) fn empty() -> Self {
        Self { known: HashMap::new(), reached: HashSet::new() }
    }

    /// Takes note that `value` may be as `fact` says, and tells whether that is news.
    pub(super) fn weaken(&mut self, ir: &Ir, value: Value, fact: &F) -> bool {
        let Some((known, changes)) = self.known.get_mut(&value) else {
            self.known.insert(value, (fact.clone(), 0));
            return true;
        };
        let joined = known.join(fact);
        if joined == *known || *changes == MAX_FACT_CHANGES {
            return false;
        }
        *changes += 1;
        *known = if *changes == MAX_FACT_CHANGES { F::unknown(ir, value) } else { joined };
        true
    }
}
