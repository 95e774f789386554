//! Matches output against the `CHECK` lines of a test, as LLVM's FileCheck does.

use std::ops::Range;

use super::pattern::{Match, Pattern, Variables};

/// Why output does not satisfy a test's `CHECK` lines.
#[derive(Debug, PartialEq)]
pub(super) struct Mismatch {
    /// The line of the test, counted from 1.
    pub line: usize,
    pub message: String,
    /// The line of the output at which the search began or the offending match lies.
    pub output_line: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    Next,
    Same,
    Empty,
    Not,
    Dag,
    Label,
    Count(usize),
}

struct Directive {
    kind: Kind,
    /// As written, such as `CHECK-NEXT: return`.
    text: String,
    line: usize,
    pattern: Pattern,
}

/// Checks `output` against the directives in `test` that start with one of `prefixes`.
pub(super) fn check(test: &str, prefixes: &[String], output: &str) -> Result<(), Mismatch> {
    let directives = read_directives(test, prefixes)?;
    let output = collapse_blanks(output);
    let mut matcher = Matcher { output: &output, variables: Variables::new() };
    let mut start = 0;
    // Labels are found first, so that no directive can match in another label's section.
    for section in directives.split_inclusive(|directive| directive.kind == Kind::Label) {
        let end = match section.last().filter(|last| last.kind == Kind::Label) {
            Some(label) => matcher.require(label, start..output.len())?.range.end,
            None => output.len(),
        };
        matcher.section(section, start..end)?;
        start = end;
    }
    Ok(())
}

fn read_directives(test: &str, prefixes: &[String]) -> Result<Vec<Directive>, Mismatch> {
    let mut directives: Vec<Directive> = Vec::new();
    let mut unused: Vec<&String> = prefixes.iter().collect();
    for (text, line) in test.lines().zip(1..) {
        let wrong = |message| Mismatch { line, message, output_line: None };
        let found = prefixes.iter().filter_map(|prefix| Some((find_directive(text, prefix)?, prefix)));
        let Some(((start, suffix), prefix)) = found.min() else { continue };
        if text[..start].contains("RUN:") || text[..start].contains("COM:") {
            continue;
        }
        unused.retain(|&other| other != prefix);
        let body = collapse_blanks(text[start + prefix.len() + suffix.len() + 1..].trim());
        let (suffix, literal) = suffix.strip_suffix("{LITERAL}").map_or((suffix, false), |suffix| (suffix, true));
        let kind = kind_of(suffix).ok_or_else(|| wrong(format!("unknown directive `{prefix}{suffix}`")))?;
        if body.is_empty() != (kind == Kind::Empty) {
            let needs = if kind == Kind::Empty { "takes no" } else { "needs a" };
            return Err(wrong(format!("`{prefix}{suffix}` {needs} pattern")));
        }
        let pattern = if literal { Pattern::literal(&body) } else { Pattern::parse(&body).map_err(wrong)? };
        if kind == Kind::Label && pattern.has_variables() {
            return Err(wrong(format!("`{prefix}{suffix}` cannot define or use a variable")));
        }
        let is_first = directives.iter().all(|earlier| matches!(earlier.kind, Kind::Not | Kind::Dag));
        if is_first && matches!(kind, Kind::Next | Kind::Same | Kind::Empty) {
            return Err(wrong(format!("`{prefix}{suffix}` has no `{prefix}` line before it")));
        }
        directives.push(Directive { kind, text: text[start..].trim_end().to_owned(), line, pattern });
    }
    match unused.first() {
        Some(prefix) => Err(Mismatch { line: 1, message: format!("found no `{prefix}:` line"), output_line: None }),
        None => Ok(directives),
    }
}

/// Where a directive with this prefix starts in `line`, and what stands between the prefix and the colon.
pub(super) fn find_directive<'a>(line: &'a str, prefix: &str) -> Option<(usize, &'a str)> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    line.match_indices(prefix).find_map(|(start, _)| {
        let (suffix, _) = line[start + prefix.len()..].split_once(':')?;
        let bare = suffix.strip_suffix("{LITERAL}").unwrap_or(suffix);
        let is_directive = bare.is_empty() || bare.starts_with('-') && bare.chars().all(is_word);
        (is_directive && !line[..start].ends_with(is_word)).then_some((start, suffix))
    })
}

fn kind_of(suffix: &str) -> Option<Kind> {
    Some(match suffix {
        "" => Kind::Plain,
        "-NEXT" => Kind::Next,
        "-SAME" => Kind::Same,
        "-EMPTY" => Kind::Empty,
        "-NOT" => Kind::Not,
        "-DAG" => Kind::Dag,
        "-LABEL" => Kind::Label,
        _ => Kind::Count(suffix.strip_prefix("-COUNT-")?.parse().ok().filter(|&count| count > 0)?),
    })
}

fn collapse_blanks(text: &str) -> String {
    let mut collapsed = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            ' ' | '\t' if collapsed.ends_with(' ') => {}
            ' ' | '\t' => collapsed.push(' '),
            '\r' => {}
            _ => collapsed.push(c),
        }
    }
    collapsed
}

struct Matcher<'a> {
    output: &'a str,
    variables: Variables,
}

impl Matcher<'_> {
    fn section(
        &mut self,
        directives: &[Directive],
        Range { start: mut at, end }: Range<usize>,
    ) -> Result<(), Mismatch> {
        let mut forbidden: &[Directive] = &[];
        let runs = directives.chunk_by(|a, b| a.kind == b.kind && matches!(a.kind, Kind::Not | Kind::Dag));
        for run in runs {
            let matched = match run[0].kind {
                Kind::Not => {
                    forbidden = run;
                    continue;
                }
                Kind::Dag => self.in_any_order(run, at..end)?,
                _ => self.in_order(&run[0], at..end)?,
            };
            self.forbid(std::mem::take(&mut forbidden), at..matched.start)?;
            at = matched.end;
        }
        self.forbid(forbidden, at..end)
    }

    fn in_order(&mut self, directive: &Directive, range: Range<usize>) -> Result<Range<usize>, Mismatch> {
        if directive.kind == Kind::Empty {
            let next_line = self.output[range.clone()].find('\n').map(|at| range.start + at + 1);
            return match next_line.filter(|&at| self.output[at..].chars().next().is_none_or(|c| c == '\n')) {
                Some(at) => Ok(at..at),
                None => Err(self.mismatch(directive, "the next line is not empty", range.start)),
            };
        }
        let mut matched = self.require(directive, range.clone())?.range;
        let lines_skipped = self.output[range.start..matched.start].matches('\n').count();
        let problem = match (directive.kind, lines_skipped) {
            (Kind::Next, 0) => "the match is on the same line as the previous one",
            (Kind::Next, 2..) => "the match is not on the line after the previous one",
            (Kind::Same, 1..) => "the match is not on the same line as the previous one",
            (Kind::Count(count), _) => {
                for _ in 1..count {
                    matched.end = self.require(directive, matched.end..range.end)?.range.end;
                }
                return Ok(matched);
            }
            _ => return Ok(matched),
        };
        Err(self.mismatch(directive, problem, matched.start))
    }

    /// Matches each directive somewhere in `range`, without overlaps, and gives the range that covers them all.
    fn in_any_order(&mut self, directives: &[Directive], range: Range<usize>) -> Result<Range<usize>, Mismatch> {
        let mut taken: Vec<Range<usize>> = Vec::new();
        for directive in directives {
            let mut from = range.start;
            loop {
                let found = self.require(directive, from..range.end)?.range;
                match taken.iter().find(|other| other.start < found.end && found.start < other.end) {
                    Some(other) => from = other.end,
                    None => break taken.push(found),
                }
            }
        }
        Ok(taken.into_iter().reduce(|all, one| all.start.min(one.start)..all.end.max(one.end)).unwrap_or(range))
    }

    fn forbid(&self, directives: &[Directive], range: Range<usize>) -> Result<(), Mismatch> {
        for directive in directives {
            if let Some(found) = self.find(directive, range.clone())? {
                return Err(self.mismatch(directive, "found excluded text", found.range.start));
            }
        }
        Ok(())
    }

    fn require(&mut self, directive: &Directive, range: Range<usize>) -> Result<Match, Mismatch> {
        let found = self.find(directive, range.clone())?;
        let mut found = found.ok_or_else(|| self.mismatch(directive, "no match", range.start))?;
        self.variables.extend(found.captured.drain(..));
        Ok(found)
    }

    fn find(&self, directive: &Directive, range: Range<usize>) -> Result<Option<Match>, Mismatch> {
        let found = directive.pattern.find(self.output, range, &self.variables);
        found.map_err(|message| Mismatch { line: directive.line, message, output_line: None })
    }

    fn mismatch(&self, directive: &Directive, problem: &str, at: usize) -> Mismatch {
        Mismatch {
            line: directive.line,
            message: format!("{problem}: {}", directive.text),
            output_line: Some(self.output[..at].matches('\n').count() + 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The test line and the words before the directive's text, if the check fails.
    fn fault(test: &str, output: &str) -> Option<(usize, String)> {
        let mismatch = check(test, &["CHECK".to_owned()], output).err()?;
        Some((mismatch.line, mismatch.message.split(": CHECK").next().unwrap().to_owned()))
    }

    #[test]
    fn accepts_matching_output() {
        for (test, output) in [
            ("CHECK: a  b\nCHECK-SAME: c\nCHECK-NEXT: d\nCHECK-EMPTY:\nCHECK-NEXT: e", "a \t b c\nd\n\ne\n"),
            ("CHECK-DAG: b\nCHECK-DAG: a\nCHECK-NOT: x\nCHECK: c", "a x b c x"),
            ("CHECK: %[[A:.*]] = f\nCHECK: g %[[A]]{{$}}", "%1 = f\ng %12\ng %1\n"),
            ("CHECK: ([[A:.*]], [[A]])", "(a, b)\n(a, b, a, b)"),
            ("CHECK: [[A:[a-z]+]] [[[A]], 1]", "x [x, 1]"),
            ("CHECK-COUNT-2: a\nCHECK-NOT: a", "a a"),
            ("CHECK{LITERAL}: [[1]] {{", "[[1]] {{"),
            ("CHECK: {{a{2}}}b {{[[]}}{{.*}}}", "aab [ }"),
            ("CHECK: [[A:i1|i16]]\nCHECK: = [[A]];", "i16 = i16;"),
            ("CHECK: {{a|ab$}}\nCHECK-SAME: bc", "abc"),
            ("RUN: CHECK: x\nCOM: CHECK: y\nNOCHECK: z\nCHECK: a", "a"),
        ] {
            assert_eq!(fault(test, output), None, "{test}");
        }
    }

    #[test]
    fn refuses_other_output() {
        for (test, output, line, message) in [
            ("CHECK: b\nCHECK: a", "a b", 2, "no match"),
            ("CHECK: a\nCHECK-NEXT: b", "a b", 2, "the match is on the same line as the previous one"),
            ("CHECK: a\nCHECK-NEXT: b", "a\n\nb", 2, "the match is not on the line after the previous one"),
            ("CHECK: a\nCHECK-SAME: b", "a\nb", 2, "the match is not on the same line as the previous one"),
            ("CHECK: a\nCHECK-EMPTY:", "a\nb\n\n", 2, "the next line is not empty"),
            ("CHECK: a\nCHECK-NOT: x\nCHECK: b", "a x b", 2, "found excluded text"),
            ("CHECK-NOT: x", "a x", 1, "found excluded text"),
            ("CHECK-DAG: a\nCHECK-DAG: a", "a", 2, "no match"),
            ("CHECK-DAG: b\nCHECK-NOT: x\nCHECK-DAG: a", "a b", 3, "no match"),
            ("CHECK-LABEL: f\nCHECK: x\nCHECK-LABEL: g", "f g x g", 2, "no match"),
            ("CHECK-COUNT-3: a", "a a", 1, "no match"),
            ("CHECK: ([[A:.*]], [[A]])", "(a, b)", 1, "no match"),
            ("CHECK: a{{[^x]*}}b", "a\nb", 1, "no match"),
        ] {
            assert_eq!(fault(test, output), Some((line, message.to_owned())), "{test}");
        }
    }

    #[test]
    fn refuses_wrong_directives() {
        for (test, message) in [
            ("nothing", "found no `CHECK:` line"),
            ("CHECK-NXT: a", "unknown directive `CHECK-NXT`"),
            ("CHECK:", "`CHECK` needs a pattern"),
            ("CHECK-NEXT: a", "`CHECK-NEXT` has no `CHECK` line before it"),
            ("CHECK: [[A]]", "undefined variable: A"),
            ("CHECK: {{a", "`{{` has no closing `}}`"),
            ("CHECK-LABEL: [[A:a]]", "`CHECK-LABEL` cannot define or use a variable"),
        ] {
            assert_eq!(fault(test, "a"), Some((1, message.to_owned())), "{test}");
        }
    }
}
