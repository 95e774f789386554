//! Finds the match that POSIX asks for, with a regex engine that has other rules.
//!
//! POSIX takes the longest of the leftmost matches, and within it makes each term in turn as long as it can. The engine
//! takes the first way that matches, and has no back-references. For most patterns that comes to the same. For the
//! others the engine is only asked whether a regex matches a given piece of text.

use std::cell::{Cell, OnceCell};
use std::ops::Range;

use regex_lite::Regex;

use crate::support::limits::{MAX_PATTERN_STEPS, SEARCHED_BYTES};
use crate::tool::opt::posix::Term;

#[derive(Clone)]
pub(super) enum Step {
    Text(String),
    Term(Term),
    /// The text that these earlier steps have matched.
    Again(Range<usize>),
}

pub(super) struct Match {
    pub range: Range<usize>,
    pub captured: Vec<Range<usize>>,
}

pub(super) struct Search<'a> {
    steps: &'a [Step],
    /// The steps whose text is wanted, in order.
    captures: &'a [Range<usize>],
    ignore_case: bool,
    refers_back: bool,
    /// One for each step. That of an `Again` matches whatever the earlier steps could.
    terms: Vec<Term>,
    /// For each step, the regexes for all of a text that it matches, and that it and all later steps match.
    exact: Vec<[OnceCell<Result<Regex, String>>; 2]>,
    /// How many more bytes the engine may be asked about.
    allowance: Cell<usize>,
}

impl<'a> Search<'a> {
    pub fn new(steps: &'a [Step], captures: &'a [Range<usize>], ignore_case: bool) -> Result<Self, String> {
        if steps.len() > MAX_PATTERN_STEPS {
            return Err(format!("a pattern may have {MAX_PATTERN_STEPS} parts"));
        }
        let mut terms: Vec<Term> = Vec::new();
        for step in steps {
            terms.push(match step {
                Step::Text(text) => Term::literal(text),
                Step::Term(term) => term.clone(),
                Step::Again(earlier) => Term::sequence(&terms[earlier.clone()]),
            });
        }
        let refers_back = steps.iter().any(|step| matches!(step, Step::Again(_)));
        let exact = steps.iter().map(|_| Default::default()).collect();
        Ok(Self { steps, captures, ignore_case, refers_back, terms, exact, allowance: Cell::new(0) })
    }

    pub fn first_in(&self, input: &str) -> Result<Option<Match>, String> {
        let texts = self.steps.iter().map(|step| if let Step::Text(text) = step { Some(&**text) } else { None });
        if let Some(text) = texts.collect::<Option<String>>().filter(|_| self.captures.is_empty() && !self.ignore_case)
        {
            return Ok(input.find(&text).map(|start| Match { range: start..start + text.len(), captured: Vec::new() }));
        }
        let whole = Term::sequence(&self.terms);
        self.refuse_corners(&whole)?;
        if !whole.has_choice && !self.refers_back {
            return self.by_the_engines_rules(input);
        }
        self.allowance.set(SEARCHED_BYTES.of(input.len()));
        let forward = self.compile(&whole.forward)?;
        let backward = self.compile(&format!(r"(?s:.){}(?s:.)\z", whole.backward))?;
        let mut from = 0;
        while let Some(start) = forward.find_at(input, from).map(|found| found.start()) {
            let line_end = input[start..].find('\n').filter(|_| !whole.crosses_lines);
            let window = Window::new(input, start..line_end.map_or(input.len(), |at| start + at));
            if let Some(bounds) = self.longest_in(&window, &backward)? {
                let place = |steps: &Range<usize>| start + bounds[steps.start]..start + bounds[steps.end];
                let captured = self.captures.iter().map(place).collect();
                return Ok(Some(Match { range: start..start + bounds[bounds.len() - 1], captured }));
            }
            let Some(next) = input[start..].chars().next() else { break };
            from = start + next.len_utf8();
        }
        Ok(None)
    }

    /// Refuses the patterns on which LLVM's engine departs from POSIX.
    fn refuse_corners(&self, whole: &Term) -> Result<(), String> {
        if whole.stacks_anchors {
            return Err("`^`, `$` or a word boundary cannot be repeated, or follow a word boundary".to_owned());
        }
        if whole.repeats_empty && self.refers_back {
            return Err("a pattern that uses its own variable cannot repeat what may be empty".to_owned());
        }
        if self.steps.iter().zip(&self.terms).any(|(step, term)| matches!(step, Step::Again(_)) && term.has_anchor) {
            return Err("a variable that is used on its own line cannot hold `^`, `$` or a word boundary".to_owned());
        }
        // LLVM joins the parts as text, where this would be a count.
        let starts_count = |index: usize| {
            matches!(&self.steps[index - 1], Step::Term(term) if term.forward.ends_with(r"\{"))
                && self.terms[index].forward.starts_with(|c: char| c.is_ascii_digit())
                && !self.captures.iter().any(|capture| capture.start == index || capture.end == index)
        };
        if (1..self.steps.len()).any(starts_count) {
            return Err("a digit cannot follow a regex that ends in `{`; write `{{[{]}}`".to_owned());
        }
        Ok(())
    }

    fn by_the_engines_rules(&self, input: &str) -> Result<Option<Match>, String> {
        let (mut source, mut done) = (String::new(), 0);
        let joined = |steps: Range<usize>| self.terms[steps].iter().map(|term| &*term.forward).collect::<String>();
        for capture in self.captures {
            source += &format!("{}({})", joined(done..capture.start), joined(capture.clone()));
            done = capture.end;
        }
        let found = self.compile(&(source + &joined(done..self.terms.len())))?.captures(input);
        let mut ranges = found.iter().flat_map(|found| found.iter().flatten()).map(|part| part.range());
        Ok(ranges.next().map(|range| Match { range, captured: ranges.collect() }))
    }

    /// The longest match at the start of `window`, as the place where each step starts and the last one ends.
    fn longest_in(&self, window: &Window, backward: &Regex) -> Result<Option<Vec<usize>>, String> {
        // The longest match is the leftmost in the reversed text.
        let reversed: String = window.padded.chars().rev().collect();
        self.spend(reversed.len())?;
        let Some(found) = backward.find(&reversed) else { return Ok(None) };
        let after = found.as_str().chars().next().map_or(0, char::len_utf8);
        let longest = found.len() - after - window.before;
        if self.captures.is_empty() {
            return Ok(Some(vec![0, longest]));
        }
        for end in (0..=longest).rev().filter(|&end| window.text().is_char_boundary(end)) {
            let mut bounds = vec![0];
            if self.divide(window, &mut bounds, end + 1, end)? {
                self.refuse_if_unsure(window, &bounds)?;
                return Ok(Some(bounds));
            }
        }
        Ok(None)
    }

    /// Extends `bounds` so that the remaining steps match up to `end`, with the next one ending before `below`.
    fn divide(&self, window: &Window, bounds: &mut Vec<usize>, below: usize, end: usize) -> Result<bool, String> {
        let (index, text) = (bounds.len() - 1, &window.text()[..end]);
        let at = bounds[index];
        let Some(step) = self.steps.get(index) else { return Ok(at == end) };
        let length = match step {
            Step::Text(own) => Some(own.len()),
            Step::Again(earlier) => Some(bounds[earlier.end] - bounds[earlier.start]),
            Step::Term(_) => None,
        };
        let stops = length.map_or(at..below, |length| at + length..below.min(at + length + 1));
        for stop in stops.rev().filter(|&stop| text.is_char_boundary(stop)) {
            self.spend(1)?;
            let fits = match (step, self.steps.get(index + 1)) {
                (Step::Text(own), _) => self.starts_with(&text[at..], own),
                (Step::Again(earlier), _) => text[at..stop] == text[bounds[earlier.start]..bounds[earlier.end]],
                (_, Some(Step::Text(next))) if !self.starts_with(&text[stop..], next) => false,
                (_, None) => stop == end && self.covers(index..index + 1, window, at..stop)?,
                _ => {
                    self.covers(index + 1..self.steps.len(), window, stop..end)?
                        && self.covers(index..index + 1, window, at..stop)?
                }
            };
            bounds.push(stop);
            if fits && self.divide(window, bounds, end + 1, end)? {
                return Ok(true);
            }
            bounds.pop();
        }
        Ok(false)
    }

    /// LLVM leaves POSIX's rule for a counted group, and for any choice in a pattern that refers back. That matters
    /// only if the term could end elsewhere and a variable would then get other text.
    fn refuse_if_unsure(&self, window: &Window, bounds: &[usize]) -> Result<(), String> {
        for (index, term) in self.terms.iter().enumerate() {
            let mut other = bounds[..=index].to_vec();
            if (term.counts_group || term.has_choice && self.refers_back)
                && self.divide(window, &mut other, bounds[index + 1], bounds[bounds.len() - 1])?
                && self.captures.iter().flat_map(|steps| [steps.start, steps.end]).any(|at| other[at] != bounds[at])
            {
                return Err("a group can match in several ways that give a variable different text".to_owned());
            }
        }
        Ok(())
    }

    /// Whether `steps`, which are one step or all from some step on, match all of `range`.
    fn covers(&self, steps: Range<usize>, window: &Window, range: Range<usize>) -> Result<bool, String> {
        let regex = self.exact[steps.start][usize::from(steps.len() > 1)]
            .get_or_init(|| self.compile(&format!(r"\A(?s:.){}(?s:.)\z", Term::sequence(&self.terms[steps]).forward)));
        self.spend(range.len())?;
        Ok(regex.as_ref()?.is_match(window.around(range)))
    }

    fn starts_with(&self, text: &str, start: &str) -> bool {
        text.get(..start.len()).is_some_and(|it| it == start || self.ignore_case && it.eq_ignore_ascii_case(start))
    }

    fn compile(&self, source: &str) -> Result<Regex, String> {
        let flags = if self.ignore_case { "(?mi)" } else { "(?m)" };
        Regex::new(&format!("{flags}{source}")).map_err(|error| format!("invalid regex: {error}"))
    }

    fn spend(&self, bytes: usize) -> Result<(), String> {
        let left = self.allowance.get().checked_sub(bytes).ok_or("there are too many ways to try; narrow the `.*`")?;
        self.allowance.set(left);
        Ok(())
    }
}

/// A part of the input with one more character on each side, which `^`, `$` and the word boundaries look at.
struct Window {
    padded: String,
    /// The bytes of those two characters.
    before: usize,
    after: usize,
}

impl Window {
    fn new(input: &str, range: Range<usize>) -> Self {
        let before = input[..range.start].chars().next_back().unwrap_or('\n');
        let after = input[range.end..].chars().next().unwrap_or('\n');
        Self { padded: format!("{before}{}{after}", &input[range]), before: before.len_utf8(), after: after.len_utf8() }
    }

    fn text(&self) -> &str {
        &self.padded[self.before..self.padded.len() - self.after]
    }

    /// That range of the text, with one more character on each side.
    fn around(&self, range: Range<usize>) -> &str {
        let start = self.padded.floor_char_boundary(self.before + range.start - 1);
        &self.padded[start..self.padded.ceil_char_boundary(self.before + range.end + 1)]
    }
}
