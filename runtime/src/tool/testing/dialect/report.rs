//! What the test of a dialect found, and what it could not test.

use std::fmt::{self, Display, Write};

use super::Outcome;
use super::examine::{Coverage, Violation};

/// How many findings are shown with their file tests. One fault in a shared hook may fail every op.
const MOST_SHOWN: usize = 8;

/// What must hold of each op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Property {
    /// Its custom form and its generic form read back as the same op.
    Text,
    /// Folding ends, and leaves valid IR that computes the same.
    Fold,
    /// So does canonicalizing.
    Canonicalize,
    /// It does nothing to memory that its effects do not declare.
    Effects,
    /// Where it is speculatable, it has no undefined behaviour.
    Speculation,
    /// `Commutative`, `Idempotent`, `Involution` and its laws hold.
    Algebra,
    /// No hook panics, whether the op is valid or not.
    NoPanic,
}

/// A property that does not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The full name of the op under test. The fault may be that of another op in the module.
    pub op: &'static str,
    /// The property.
    pub property: Property,
    /// What was seen, in one line.
    pub message: String,
    /// The text of a `.mlir` file test that fails until the fault is mended.
    pub file_test: String,
}

impl Finding {
    pub(super) fn new(op: &'static str, violation: Violation, module: &str, seed: u32, is_replayable: bool) -> Self {
        let Violation { property, message } = violation;
        let validity = if property == Property::NoPanic { " --may-be-invalid" } else { "" };
        let mut file_test = format!("// RUN: test-op {op} %s --seed={seed}{validity}\n// END.\n//\n");
        let caveat = "This text does not show the fault, as it does not read back as the module that did.";
        for line in message.lines().chain((!is_replayable).then_some(caveat)) {
            let _ = writeln!(file_test, "{}", format!("// {line}").trim_end());
        }
        let _ = write!(file_test, "\n{}\n", module.trim_end());
        Self { op, property, message: message.lines().next().unwrap_or_default().to_owned(), file_test }
    }
}

/// The result of a [`DialectTest`](super::DialectTest). It displays as a summary, the gaps and the findings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The number of ops that were generated.
    pub tested: usize,
    /// The first finding of each op that has one.
    pub findings: Vec<Finding>,
    /// The ops of which no valid instance was found, each with the reason. Nothing is known of them.
    pub not_generated: Vec<(&'static str, String)>,
    /// The ops that no run got past, each with the reason. Nothing is known of what they compute or do.
    pub not_run: Vec<(&'static str, String)>,
    /// The ops that are run by their own folders, so that a wrong fold of constants cannot show.
    pub run_by_folding: Vec<&'static str>,
    /// The ops that were [left out](super::DialectTest::skip).
    pub skipped: Vec<&'static str>,
    dialect: String,
    cases: u32,
    seed: u64,
}

impl Report {
    pub(super) fn new(dialect: &str, cases: u32, seed: u64, skipped: Vec<&'static str>) -> Self {
        let (findings, not_generated, not_run, run_by_folding) = Default::default();
        let dialect = dialect.to_owned();
        Self { tested: 0, findings, not_generated, not_run, run_by_folding, skipped, dialect, cases, seed }
    }

    pub(super) fn add(&mut self, op: &'static str, outcome: Outcome) {
        self.tested += usize::from(!matches!(outcome, Outcome::NotGenerated(_)));
        match outcome {
            Outcome::NotGenerated(reason) => self.not_generated.push((op, reason)),
            Outcome::Failed(finding) => self.findings.push(finding),
            Outcome::Passed(Coverage::Run) => {}
            Outcome::Passed(Coverage::RunByFolding) => self.run_by_folding.push(op),
            Outcome::Passed(Coverage::NotTried) => self.not_run.push((op, "it stands in no function".to_owned())),
            Outcome::Passed(Coverage::Invalid(reason) | Coverage::NotReached(reason) | Coverage::NotPassed(reason)) => {
                self.not_run.push((op, reason));
            }
        }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { dialect, tested, cases, seed, .. } = self;
        write!(
            f,
            "{dialect}: {} of {tested} tested ops failed, with {cases} cases and the seed {seed}",
            self.findings.len()
        )?;
        for (gap, ops) in [("not generated", &self.not_generated), ("not run", &self.not_run)] {
            ops.iter().try_for_each(|(op, reason)| write!(f, "\n  {gap}: {op}: {reason}"))?;
        }
        for (gap, ops) in [("run only by their own folders", &self.run_by_folding), ("skipped", &self.skipped)] {
            if !ops.is_empty() {
                write!(f, "\n  {gap}: {}", ops.join(", "))?;
            }
        }
        // The shortest is the least likely to be another op's fault.
        let mut findings: Vec<&Finding> = self.findings.iter().collect();
        findings.sort_by_key(|finding| finding.file_test.len());
        for (index, Finding { op, message, file_test, .. }) in findings.into_iter().enumerate() {
            write!(f, "\n\nerror: {op}: {message}")?;
            if index < MOST_SHOWN {
                write!(f, "\nKeep this as a file test:\n\n{}", file_test.trim_end())?;
            }
        }
        Ok(())
    }
}
