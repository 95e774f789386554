//! Matches the directives of a test in their order.

use std::ops::Range;
use std::rc::Rc;

use super::directives::{Check, Directive, Kind};
use super::pattern::Values;
use super::{Flags, Mismatch};

pub(super) struct Matcher<'a> {
    pub output: &'a str,
    pub flags: &'a Flags,
    pub values: Values,
}

impl Matcher<'_> {
    pub fn all(&mut self, checks: &[Check]) -> Result<(), Mismatch> {
        fn label_of(check: &Check) -> Option<&Directive> {
            check.directive.as_ref().filter(|directive| directive.kind == Kind::Label)
        }
        let mut start = 0;
        // A label is found first, so that no directive before it can match after it.
        for (index, section) in checks.split_inclusive(|check| label_of(check).is_some()).enumerate() {
            let end = match section.last().and_then(label_of) {
                Some(label) => self.require(label, start..self.output.len())?.end,
                None => self.output.len(),
            };
            if index > 0 && self.flags.scope_variables {
                self.values.forget_local();
            }
            section.iter().try_fold(start, |at, check| self.one(check, at..end))?;
            start = end;
        }
        Ok(())
    }

    /// Gives the end of the match.
    fn one(&mut self, check: &Check, Range { start: mut at, end }: Range<usize>) -> Result<usize, Mismatch> {
        let mut forbidden: &[Rc<Directive>] = &[];
        for run in check.before.chunk_by(|a, b| a.kind == b.kind) {
            if run[0].kind == Kind::Not {
                forbidden = run;
                continue;
            }
            let matched = self.in_any_order(run, at..end)?;
            self.forbid(std::mem::take(&mut forbidden), at..matched.start)?;
            at = matched.end;
        }
        let matched = match &check.directive {
            Some(directive) => self.in_order(directive, at..end)?,
            None => end..end,
        };
        self.forbid(forbidden, at..matched.start)?;
        Ok(matched.end)
    }

    fn in_order(&mut self, directive: &Directive, range: Range<usize>) -> Result<Range<usize>, Mismatch> {
        let mut matched = self.require(directive, range.clone())?;
        // That pattern starts with the end of the line before.
        matched.start += usize::from(directive.kind == Kind::Empty);
        let problem = match (directive.kind, line_ends(&self.output[range.start..matched.start])) {
            (Kind::Next, 0) => "the match is on the same line as the previous one",
            (Kind::Next, 2..) => "the match is not on the line after the previous one",
            (Kind::Empty, 2..) => "the next line is not empty",
            (Kind::Same, 1..) => "the match is not on the same line as the previous one",
            (Kind::Count(count), _) => {
                for _ in 1..count {
                    let (from, before) = (matched.end, self.values.clone());
                    matched.end = self.require(directive, from..range.end)?.end;
                    // Every further match would be this empty one.
                    if matched.end == from && self.values == before {
                        break;
                    }
                }
                return Ok(matched);
            }
            _ => return Ok(matched),
        };
        Err(self.mismatch(directive, problem, matched.start))
    }

    /// Matches each directive somewhere in `range`, without overlaps, and gives the range that covers them all.
    fn in_any_order(&mut self, directives: &[Rc<Directive>], range: Range<usize>) -> Result<Range<usize>, Mismatch> {
        let mut taken: Vec<Range<usize>> = Vec::new();
        for directive in directives {
            let mut found = self.require(directive, range.clone())?;
            while !self.flags.allow_dag_overlap
                && let Some(other) = taken.get(taken.partition_point(|other| other.end <= found.start))
                && other.start < found.end
            {
                found = self.require(directive, other.end..range.end)?;
            }
            taken.insert(taken.partition_point(|other| other.end <= found.start), found);
        }
        Ok(taken.into_iter().reduce(|all, one| all.start.min(one.start)..all.end.max(one.end)).unwrap_or(range))
    }

    fn forbid(&mut self, directives: &[Rc<Directive>], range: Range<usize>) -> Result<(), Mismatch> {
        for directive in directives {
            if let Some(found) = self.find(directive, range.clone())? {
                return Err(self.mismatch(directive, "found excluded text", found.start));
            }
        }
        Ok(())
    }

    fn require(&mut self, directive: &Directive, range: Range<usize>) -> Result<Range<usize>, Mismatch> {
        self.find(directive, range.clone())?.ok_or_else(|| self.mismatch(directive, "no match", range.start))
    }

    /// A pattern sees only `range`, so `^` and `$` match at its ends too.
    fn find(&mut self, directive: &Directive, range: Range<usize>) -> Result<Option<Range<usize>>, Mismatch> {
        match directive.pattern.find(&self.output[range.clone()], &mut self.values, self.flags.ignore_case) {
            Ok(found) => Ok(found.map(|found| range.start + found.start..range.start + found.end)),
            Err(problem) => Err(Mismatch::mistake(directive.line, format!("{problem}: {}", directive.text))),
        }
    }

    fn mismatch(&self, directive: &Directive, problem: &str, at: usize) -> Mismatch {
        Mismatch {
            line: directive.line,
            message: format!("{problem}: {}{}", directive.text, directive.pattern.describe_uses(&self.values)),
            output_line: Some(self.output[..at].matches('\n').count() + 1),
        }
    }
}

/// A carriage return ends a line too, and makes one end with a line feed beside it.
fn line_ends(mut text: &str) -> usize {
    let mut count = 0;
    while let Some(at) = text.find(['\n', '\r']) {
        let is_pair = text[at..].starts_with("\n\r") || text[at..].starts_with("\r\n");
        text = &text[at + 1 + usize::from(is_pair)..];
        count += 1;
    }
    count
}
