//! Finds the places where a format's text could be read in two ways.
//!
//! The parser decides by the next token whether an optional part is there and whether a list goes on. So each stretch
//! of a format, which is a run of consecutive elements, has an [`Outline`]: the tokens with which it may begin, and
//! those that it would still consume after its own text. Two stretches in a row are in [`Conflict`] exactly if the
//! first would consume a token with which the second may begin.

use std::ops::Range;
use std::rc::Rc;

use super::Report;
use super::lookahead::{FollowSet, Start};
use super::syntax::is_keyword;
use super::tokens::Tokens;
use crate::base::diagnostic::Code;
use crate::schema::First;

/// The kinds of character that can join the token before them.
const LETTER: u8 = 1;
const DIGIT: u8 = 2;
const MINUS: u8 = 4;
const GREATER: u8 = 8;
const LESS: u8 = 16;
const DOT: u8 = 32;
const HASH: u8 = 64;

/// The kinds of character that would merge with the last token of a stretch, if no space came between.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ending(u8);

impl Ending {
    pub(super) const CLOSED: Ending = Ending(0);
    pub(super) const NUMBER: Ending = Ending(DIGIT | DOT);
    pub(super) const WORD: Ending = Ending(LETTER | DIGIT | DOT);
    /// The name of a value or a block.
    pub(super) const NAME: Ending = Ending(LETTER | DIGIT | DOT | MINUS | HASH);
    /// A dialect's type or attribute, or an alias.
    pub(super) const DIALECT: Ending = Ending(LETTER | DIGIT | DOT | MINUS | LESS);
}

/// Which parts of `@a::` a stretch may supply. The parser reads that as a nested symbol, even with spaces in it.
#[derive(Clone, Copy, Debug, Default)]
struct Colons {
    /// It may be one `:` and no more.
    is_one: bool,
    starts_with_two: bool,
    ends_with_symbol: bool,
    ends_with_symbol_and_one: bool,
}

impl Colons {
    fn or(self, other: Colons) -> Colons {
        Colons {
            is_one: self.is_one || other.is_one,
            starts_with_two: self.starts_with_two || other.starts_with_two,
            ends_with_symbol: self.ends_with_symbol || other.ends_with_symbol,
            ends_with_symbol_and_one: self.ends_with_symbol_and_one || other.ends_with_symbol_and_one,
        }
    }
}

/// Why a stretch would take another token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// It was left out, and the token would begin it.
    Absent,
    /// It was left out, and would begin on a new line, so the first token of the next op could begin it.
    AbsentLine,
    /// The token would continue it, as a comma does a list.
    Continued,
    /// It is an attribute, and a `:` would give its type.
    Typed,
}

/// Tokens that a stretch would still consume after its own text.
#[derive(Debug)]
struct Continuation {
    tokens: Tokens,
    /// The same tokens, with what it would go on to read.
    starts: Vec<Start>,
    reason: Reason,
    range: Range<usize>,
}

/// A token that two readings of a format begin with.
#[derive(Debug)]
pub(super) struct Conflict {
    continuation: Rc<Continuation>,
    rival: Start,
}

/// All that the neighbours of a stretch need to know of it: how it begins and how it ends.
#[derive(Clone, Debug)]
pub(super) struct Outline {
    starts: Vec<Start>,
    /// What follows each literal with which it may end.
    follow_sets: Vec<Rc<FollowSet>>,
    /// Whether it may have no token.
    pub(super) may_be_empty: bool,
    continuations: Vec<Rc<Continuation>>,
    /// The characters with which it may begin, with no space before them.
    leading: Vec<(u8, Range<usize>)>,
    /// How it may end, with no space after it.
    trailing: Vec<(Ending, Range<usize>)>,
    /// Whether it may have neither a token nor a space.
    may_vanish: bool,
    colons: Colons,
}

impl Outline {
    pub(super) fn empty() -> Outline {
        let (starts, follow_sets, continuations, leading, trailing, colons) = Default::default();
        Outline { starts, follow_sets, may_be_empty: true, continuations, leading, trailing, may_vanish: true, colons }
    }

    pub(super) fn space() -> Outline {
        Outline { may_vanish: false, ..Outline::empty() }
    }

    /// An element that is always there and knows where it ends.
    pub(super) fn closed(first: Tokens, ending: Ending, range: &Range<usize>) -> Outline {
        let leading = [
            (first.has_keyword(), LETTER),
            (first.classes & First::NUMBER != 0, DIGIT),
            (first.contains("-") || first.contains("->"), MINUS),
            (first.contains(">"), GREATER),
            (first.contains("<"), LESS),
            (first.contains("..."), DOT),
            (first.classes & First::HASH != 0, HASH),
        ];
        Outline {
            leading: vec![(leading.iter().filter(|it| it.0).map(|it| it.1).sum(), range.clone())],
            trailing: vec![(ending, range.clone())],
            starts: vec![Start::new(first, range)],
            follow_sets: Vec::new(),
            may_be_empty: false,
            continuations: Vec::new(),
            may_vanish: false,
            colons: Colons::default(),
        }
    }

    pub(super) fn literal(text: &'static str, range: &Range<usize>) -> Outline {
        let ending = match text {
            "-" => Ending(GREATER),
            _ if is_keyword(text) => Ending::WORD,
            _ => Ending::CLOSED,
        };
        let colons = Colons { is_one: text == ":", ..Colons::default() };
        let (mut outline, follow_set) = (Outline::closed(Tokens::literal(text), ending, range), Rc::default());
        outline.starts[0].follow_set = Some(Rc::clone(&follow_set));
        Outline { colons, follow_sets: vec![follow_set], ..outline }
    }

    /// Says that it may be a reference to a symbol.
    pub(super) fn ending_with_symbol(mut self) -> Outline {
        self.colons.ends_with_symbol = true;
        self
    }

    /// The outline of a hand-written parser, which may read anything. Its author must keep it unambiguous.
    pub(super) fn unknown(range: &Range<usize>) -> Outline {
        Outline::closed(Tokens::class(First::UNKNOWN), Ending::CLOSED, range)
    }

    pub(super) fn starts(&self) -> &[Start] {
        &self.starts
    }

    pub(super) fn first(&self) -> Tokens {
        tokens_of(&self.starts)
    }

    /// Adds tokens that it would take after its own text.
    pub(super) fn consuming(self, tokens: Tokens, reason: Reason, range: &Range<usize>) -> Outline {
        self.consuming_starts(vec![Start::new(tokens, range)], reason, range)
    }

    pub(super) fn consuming_starts(mut self, starts: Vec<Start>, reason: Reason, range: &Range<usize>) -> Outline {
        self.continuations.push(Rc::new(Continuation {
            tokens: tokens_of(&starts),
            starts,
            reason,
            range: range.clone(),
        }));
        self
    }

    /// Lets it go on with `separator` and one of `next`.
    pub(super) fn continued(self, separator: &'static str, next: Tokens, range: &Range<usize>) -> Outline {
        self.consuming_starts(vec![Start::separator(separator, next, range)], Reason::Continued, range)
    }

    /// Lets it repeat, with commas in between.
    pub(super) fn list(self, range: &Range<usize>) -> Outline {
        let first = self.first();
        self.continued(",", first, range)
    }

    /// Lets it be left out. The parser looks for it at any of the tokens `sought`.
    pub(super) fn optional(self, sought: Tokens, range: &Range<usize>) -> Outline {
        Outline { may_be_empty: true, may_vanish: true, ..self }.consuming(sought, Reason::Absent, range)
    }

    /// Marks it as having at least one token, as the anchor of a group does whenever the group is printed.
    pub(super) fn non_empty(self) -> Outline {
        Outline { may_be_empty: false, may_vanish: false, ..self }
    }

    /// Says that it is never printed with `literal` first.
    pub(super) fn never_starting_with(mut self, literal: &str) -> Outline {
        self.starts.iter_mut().for_each(|start| start.tokens = start.tokens.clone().without(literal));
        self
    }

    /// Says that it prints a space before its first token.
    pub(super) fn spaced(self) -> Outline {
        Outline { leading: Vec::new(), ..self }
    }

    /// Either of two stretches, which the caller knows how to tell apart.
    pub(super) fn or(mut self, other: Outline) -> Outline {
        self.starts.extend(other.starts);
        self.follow_sets.extend(other.follow_sets);
        self.continuations.extend(other.continuations);
        self.leading.extend(other.leading);
        self.trailing.extend(other.trailing);
        self.may_be_empty |= other.may_be_empty;
        self.may_vanish |= other.may_vanish;
        self.colons = self.colons.or(other.colons);
        self
    }

    /// Appends a stretch that a separator sets apart. Either of the two may be left out, together with the separator.
    pub(super) fn then_maybe(mut self, next: Outline, self_is_optional: bool, next_is_optional: bool) -> Outline {
        if self_is_optional {
            self.starts.extend(next.starts);
            self.leading.extend(next.leading);
        }
        if !next_is_optional {
            self.continuations.clear();
            self.trailing.clear();
            self.colons = Colons::default();
        }
        self.colons = self.colons.or(next.colons);
        self.continuations.extend(next.continuations);
        self.trailing.extend(next.trailing);
        self
    }

    /// Moves the outline of another format to the element that embeds it.
    pub(super) fn placed_at(mut self, range: &Range<usize>) -> Outline {
        let ranges = (self.leading.iter_mut().map(|it| &mut it.1)).chain(self.trailing.iter_mut().map(|it| &mut it.1));
        ranges.for_each(|it| *it = range.clone());
        let mut taken = Tokens::default();
        self.continuations.drain(..).for_each(|continuation| taken.extend(&continuation.tokens));
        self.starts = vec![Start::new(self.first(), range)];
        self.follow_sets.clear();
        self.leading = self.leading.into_iter().reduce(|all, it| (all.0 | it.0, all.1)).into_iter().collect();
        let endings = self.trailing.into_iter().reduce(|all, it| (Ending(all.0.0 | it.0.0), all.1));
        self.trailing = endings.into_iter().collect();
        self.consuming(taken, Reason::Continued, range)
    }

    /// The element that would take one of `tokens` after the end of the stretch.
    pub(super) fn consumer_of(&self, tokens: &Tokens) -> Option<&Range<usize>> {
        self.continuations.iter().find(|it| it.tokens.overlap(tokens).is_some()).map(|it| &it.range)
    }

    /// The group that may come last and start a line with a token for which `is_wanted` holds.
    pub(super) fn last_line(&self, is_wanted: impl Fn(&Tokens) -> bool) -> Option<&Range<usize>> {
        self.continuations
            .iter()
            .find(|it| it.reason == Reason::AbsentLine && is_wanted(&it.tokens))
            .map(|it| &it.range)
    }

    /// Whether looking ahead tells `next` from whatever the stretch would take after its end.
    pub(super) fn is_distinguishable_from(&self, next: &Start) -> bool {
        self.continuations.iter().flat_map(|it| &it.starts).all(|start| start.is_distinguishable_from(next))
    }

    /// The element that may come last and be a `-`.
    pub(super) fn final_minus(&self) -> Option<&Range<usize>> {
        self.trailing.iter().find(|(ending, _)| ending.0 & GREATER != 0).map(|it| &it.1)
    }

    /// Whether the parser may have to look for an optional part after the end of the stretch.
    pub(super) fn is_open_ended(&self) -> bool {
        let is_dict = |tokens: &Tokens| tokens.classes == 0 && tokens.contains("{");
        self.continuations
            .iter()
            .any(|it| matches!(it.reason, Reason::Absent | Reason::AbsentLine) && !is_dict(&it.tokens))
    }

    /// Says that nothing more is appended.
    pub(super) fn end(&self) {
        self.follow_sets.iter().for_each(|follow_set| follow_set.may_end.set(true));
    }

    /// Appends `next`, and reports it if the two are in conflict or run together.
    pub(super) fn append(&mut self, next: Outline, report: &mut Report) {
        self.append_colons(&next, report);
        for continuation in &self.continuations {
            let rivals = next.starts.iter().filter(|it| continuation.tokens.overlap(&it.tokens).is_some());
            rivals.for_each(|rival| {
                report.conflict(Conflict { continuation: Rc::clone(continuation), rival: rival.clone() })
            });
        }
        self.follow_sets.iter().for_each(|follow_set| follow_set.starts.borrow_mut().extend_from_slice(&next.starts));
        for (ending, before) in &self.trailing {
            if let Some((_, after)) = next.leading.iter().find(|(leading, _)| leading & ending.0 != 0) {
                report_collision(before, after, report);
            }
        }
        if self.may_be_empty {
            self.starts.extend(next.starts);
        }
        if self.may_vanish {
            self.leading.extend(next.leading);
        }
        if !next.may_be_empty {
            self.follow_sets.clear();
            self.continuations.clear();
        }
        if !next.may_vanish {
            self.trailing.clear();
        }
        self.follow_sets.extend(next.follow_sets);
        self.continuations.extend(next.continuations);
        self.trailing.extend(next.trailing);
        self.may_be_empty &= next.may_be_empty;
        self.may_vanish &= next.may_vanish;
    }

    fn append_colons(&mut self, next: &Outline, report: &mut Report) {
        let (before, after) = (self.colons, next.colons);
        let colon = next.starts.iter().find(|start| start.tokens.contains(":"));
        if let Some(Start { range, .. }) = colon
            && (before.ends_with_symbol_and_one || (before.ends_with_symbol && after.starts_with_two))
        {
            let message = "the parser takes two `:` after a symbol as the start of a nested one";
            report.ambiguity(report.at(Code::AmbiguousFormat, range, message).help("put another token before them"));
        }
        self.colons = Colons {
            is_one: (before.is_one && next.may_be_empty) || (self.may_be_empty && after.is_one),
            starts_with_two: before.starts_with_two
                || (before.is_one && colon.is_some())
                || (self.may_be_empty && after.starts_with_two),
            ends_with_symbol: after.ends_with_symbol || (before.ends_with_symbol && next.may_be_empty),
            ends_with_symbol_and_one: after.ends_with_symbol_and_one
                || (before.ends_with_symbol && after.is_one)
                || (before.ends_with_symbol_and_one && next.may_be_empty),
        };
    }
}

fn tokens_of(starts: &[Start]) -> Tokens {
    let mut tokens = Tokens::default();
    starts.iter().for_each(|start| tokens.extend(&start.tokens));
    tokens
}

/// Reports the conflicts of a whole format that looking ahead does not settle, one for each part that takes too much.
pub(super) fn report_unsettled(conflicts: &[Conflict], report: &mut Report) {
    let mut reported = std::collections::HashSet::new();
    for Conflict { continuation, rival } in conflicts {
        if !reported.contains(&Rc::as_ptr(continuation))
            && !continuation.starts.iter().all(|it| it.is_distinguishable_from(rival))
        {
            reported.insert(Rc::as_ptr(continuation));
            report_overlap(continuation, rival, report);
        }
    }
}

fn report_overlap(continuation: &Continuation, Start { tokens, range, .. }: &Start, report: &mut Report) {
    let token = continuation.tokens.overlap(tokens).unwrap_or_default();
    let (first, second) = (report.quote(&continuation.range), report.quote(range));
    let (message, label, help) = match continuation.reason {
        Reason::Absent | Reason::AbsentLine => (
            format!("when {first} is left out, the parser takes the following {second} for it"),
            format!("may be left out, and begins with {token}"),
            match report.text.text[continuation.range.clone()].starts_with("attr-dict") {
                true => "use `attr-dict-with-keyword`, or move the dictionary elsewhere",
                false => "put a keyword or brackets between the two, or begin each with a keyword of its own",
            },
        ),
        Reason::Continued => (
            format!("the parser takes the following {second} as more of {first}"),
            format!("goes on if {token} comes next"),
            "put it in brackets, or follow it with another token",
        ),
        Reason::Typed => (
            format!("the parser takes the `:` after {first} as the start of the attribute's own type"),
            "may be followed by `:` and its type".to_owned(),
            "put another token before the `:`, or use a constraint that fixes the attribute's type",
        ),
    };
    let error = report.at(Code::AmbiguousFormat, &continuation.range, message).label(label).help(help);
    report.ambiguity(error.related(report.span(range), format!("may begin with {token}")));
}

fn report_collision(before: &Range<usize>, after: &Range<usize>, report: &mut Report) {
    let first = if before.is_empty() { "the name".to_owned() } else { report.quote(before) };
    let message = format!("{} is printed right after {first}, so the two are read as one token", report.quote(after));
    let error = report.at(Code::AmbiguousFormat, after, message).help("put a space between them, with ` `");
    report.ambiguity(if before.is_empty() {
        error
    } else {
        error.related(report.span(before), "no space follows this")
    });
}
