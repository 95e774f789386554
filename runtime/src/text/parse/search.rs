//! Backtracking for ambiguous formats. Where a format leaves a choice, the parser first takes the usual way, and
//! returns to take the other if the rest of the text does not parse.
//!
//! Each attempt reads the format from its start. It repeats the choices of the attempt before it, up to the last one that
//! has an untried way.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::parser::Checkpoint;
use super::{ParseResult, Parser};
use crate::context::{Param, Type};
use crate::support::limits::MAX_ATTEMPTS;

/// For each choice in turn, whether it went the unusual way.
type Choices = SmallVec<[bool; 16]>;

/// The parameters of a type or attribute, and the size that the aliases in them expand to.
type Found = (ParseResult<Vec<Param>>, usize);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Mode {
    #[default]
    Off,
    /// What is being read may be read again, but makes no choices.
    Repeating,
    Choosing,
}

/// The search for the innermost format that has one.
#[derive(Default)]
pub(super) struct Search {
    pub(super) mode: Mode,
    choices: Choices,
    /// How many choices this attempt has made.
    made: usize,
    /// How many of them can no longer be changed.
    fixed: usize,
    is_last_attempt: bool,
    /// What the searches within this one found, by offset and self type. Without this, each level of nesting would
    /// multiply the work.
    inner: HashMap<(usize, Option<Type>), Found>,
    /// The offset at which the furthest attempt of the latest search within this one stopped.
    pub(super) reach: usize,
}

/// The state from which another attempt begins.
pub(crate) struct Attempts<'a> {
    outer: Search,
    mode: Mode,
    start: Checkpoint<'a>,
    expanded: usize,
    count: usize,
    /// The failed attempt that got furthest: its offset and its choices.
    best: Option<(usize, Choices)>,
}

impl<'a> Parser<'a> {
    /// Whether to take the unusual way at this choice. That happens only after an attempt with the usual way has
    /// failed.
    #[inline]
    pub(crate) fn tries_other_way(&mut self) -> bool {
        self.is_choosing() && self.choose()
    }

    #[inline]
    pub(crate) fn is_choosing(&self) -> bool {
        self.search.mode == Mode::Choosing
    }

    /// Whether this attempt has made a choice.
    pub(crate) fn has_chosen(&self) -> bool {
        self.search.made > 0
    }

    /// As [`tries_other_way`](Self::tries_other_way), also in a format that is not ambiguous.
    pub(crate) fn choose(&mut self) -> bool {
        let Search { choices, made, .. } = &mut self.search;
        if *made == choices.len() {
            choices.push(false);
        }
        *made += 1;
        choices[*made - 1]
    }

    /// Reads `separator` if it comes next and belongs to the list before it.
    #[inline]
    pub(crate) fn eat_separator(&mut self, separator: &str) -> bool {
        self.at(separator) && !self.tries_other_way() && self.eat(separator)
    }

    pub(crate) fn begin_search(&mut self, is_ambiguous: bool) -> Attempts<'a> {
        let mode = if is_ambiguous { Mode::Choosing } else { Mode::Repeating };
        let outer = std::mem::replace(&mut self.search, Search { mode, ..Search::default() });
        Attempts { outer, mode, start: self.checkpoint(), expanded: self.definitions.expanded, count: 0, best: None }
    }

    /// Goes back for another attempt, or else ends the search. If all attempts fail, the one that got furthest is made
    /// last, since its error is the likeliest to help.
    pub(crate) fn try_again(&mut self, attempts: &mut Attempts<'a>, has_succeeded: bool) -> bool {
        let (offset, search) = (self.position().offset, &mut self.search);
        let reach = attempts.best.as_ref().map(|best| best.0);
        if !has_succeeded && !search.is_last_attempt {
            let is_best = reach.is_none_or(|reach| offset > reach);
            attempts.best.take_if(|best| is_best || !best.1.starts_with(&search.choices[..search.fixed]));
            let best = attempts.best.get_or_insert_with(|| (offset, search.choices.clone()));
            attempts.count += 1;
            let untried = search.choices.iter().rposition(|&is_unusual| !is_unusual);
            let next = match untried.filter(|&it| it >= search.fixed && attempts.count < MAX_ATTEMPTS) {
                Some(untried) => Some(search.choices[..untried].iter().copied().chain([true]).collect()),
                None => {
                    search.is_last_attempt = true;
                    Some(best.1.clone()).filter(|best| *best != search.choices)
                }
            };
            if let Some(choices) = next {
                (search.choices, search.made, search.mode) = (choices, 0, attempts.mode);
                self.definitions.expanded = attempts.expanded;
                self.rewind(attempts.start);
                return true;
            }
        }
        self.search = Search { reach: offset.max(reach.unwrap_or(0)), ..std::mem::take(&mut attempts.outer) };
        false
    }

    /// Makes the choices so far final, as what they led to cannot be undone.
    pub(crate) fn commit_choices(&mut self) {
        self.search.fixed = self.search.made;
    }

    /// Lets no attempt follow this one.
    pub(crate) fn stop_searching(&mut self) {
        self.search.is_last_attempt = true;
    }

    /// Runs `read` without offering choices, for text that is read the same in any format.
    #[inline]
    pub(crate) fn without_choices<P: std::ops::DerefMut<Target = Self>, T>(
        p: &mut P,
        read: impl FnOnce(&mut P) -> T,
    ) -> T {
        let mode = p.search.mode;
        p.search.mode = if mode == Mode::Off { mode } else { Mode::Repeating };
        let value = read(p);
        p.search.mode = mode;
        value
    }

    /// Runs `search`, which reads all the rest of a type or attribute, unless an earlier attempt has done so.
    pub(crate) fn search_once(
        &mut self,
        self_type: Option<Type>,
        search: impl FnOnce(&mut Self) -> ParseResult<Vec<Param>>,
    ) -> ParseResult<Vec<Param>> {
        let (start, expanded) = (self.position(), self.definitions.expanded);
        if let Some((found, size)) = self.search.inner.get(&(start.offset, self_type)).cloned() {
            self.count_expansion(start, size)?;
            self.lexer.skip_to(self.lexer.source().len());
            self.bump();
            return found;
        }
        let found = search(self);
        if self.search.mode != Mode::Off {
            self.search.inner.insert((start.offset, self_type), (found.clone(), self.definitions.expanded - expanded));
        }
        found
    }
}
