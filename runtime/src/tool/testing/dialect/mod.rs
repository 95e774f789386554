//! Tests the hooks of a dialect on generated ops.

mod claims;
mod examine;
mod panics;
mod report;
mod rewriting;
mod running;
mod text;
mod variations;

use std::io::Write;
use std::str::FromStr;

use std::sync::Mutex;

pub(super) use self::examine::replay;
use self::examine::{Coverage, Subject, Violation};
use self::panics::caught;
pub use self::report::{Finding, Property, Report};
use self::variations::Variation;
use crate::dialect::Registry;
use crate::ir::{Ir, share};
use crate::tool::generate::{Choices, Generator, Instance, NotGenerated};

/// The [sizes](Generator::size) of the instances, in turn. Alone, an op gets any operands; among others, its patterns
/// find something to match.
const SIZES: [u32; 4] = [0, 3, 1, 5];

/// How many sets of arguments each module is run on.
const RUNS: u32 = 4;

/// With how many seeds each simpler instance is tried after a failure, and the simplest.
const SEEDS_OF_A_TRIAL: u32 = 3;
const SEEDS_OF_THE_LAST: u32 = 32;

/// Tests each op of `dialect` on generated instances, and lists on standard error what it could not test.
///
/// ```
/// opsmith::testing::test_dialect(opsmith::Registry::new(), "builtin");
/// ```
///
/// [`Property`] says what must hold, and [`DialectTest`] has the options.
///
/// # Panics
/// If a property does not hold, with a file test that shows it; or as [`DialectTest::assert`] says.
#[track_caller]
pub fn test_dialect(registry: Registry, dialect: &str) {
    DialectTest::new(registry, dialect).assert();
}

/// [`test_dialect`] with options.
#[derive(Clone, Debug)]
#[must_use]
pub struct DialectTest {
    registry: Registry,
    dialect: String,
    cases: u32,
    seed: u64,
    skipped: Vec<String>,
    only: Option<String>,
}

impl DialectTest {
    /// A test of the ops of `dialect`, among which the other ops of `registry` may stand.
    pub fn new(registry: Registry, dialect: &str) -> Self {
        Self { registry, dialect: dialect.to_owned(), cases: 32, seed: 0, skipped: Vec::new(), only: None }
    }

    /// Sets how many instances of each op are made; 32 by default.
    pub fn cases(self, cases: u32) -> Self {
        Self { cases, ..self }
    }

    /// Sets the seed from which all else follows; 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Leaves out the op of this full name, and each instance of another that holds it. The report lists it.
    pub fn skip(mut self, op: &str) -> Self {
        self.skipped.push(op.to_owned());
        self
    }

    /// Runs the test, and lists on standard error what it could not test. The environment variables `OPSMITH_CASES` and
    /// `OPSMITH_SEED` override the options, and `OPSMITH_OP` selects the ops whose names contain it.
    ///
    /// # Panics
    /// If there is a finding, if no op could be generated, if a variable is wrong, or as [`run`](Self::run) does.
    #[track_caller]
    pub fn assert(mut self) {
        self.cases = variable("OPSMITH_CASES").unwrap_or(self.cases);
        self.seed = variable("OPSMITH_SEED").unwrap_or(self.seed);
        self.only = variable("OPSMITH_OP");
        let report = self.run();
        assert!(report.findings.is_empty(), "{report}");
        assert!(report.tested > 0 || self.only.is_some(), "{report}");
        // `cargo test` hides what `eprintln!` prints in a test that passes.
        let _ = std::io::stderr().write_all(format!("{report}\n").as_bytes());
    }

    /// Runs the test. The report depends only on the registry and the options.
    ///
    /// # Panics
    /// If the dialect is not registered, an op to skip is not one of its own, or there are no cases.
    #[track_caller]
    pub fn run(&self) -> Report {
        let (dialects, dialect) = (self.registry.dialects(), self.dialect.as_str());
        assert!(dialects.contains(&dialect), "the registry has no dialect '{dialect}', only {}", dialects.join(", "));
        assert!(self.cases > 0, "a test needs at least one case");
        let generator = Generator::new(&self.registry);
        let mut ops = generator.ops(dialect);
        if let Some(unknown) = self.skipped.iter().find(|skipped| !ops.contains(&skipped.as_str())) {
            panic!("'{unknown}' is not an op of '{dialect}', so it cannot be skipped");
        }
        ops.retain(|op| self.only.as_ref().is_none_or(|part| op.contains(part)));
        let (skipped, ops): (Vec<_>, Vec<_>) = ops.into_iter().partition(|op| self.skipped.iter().any(|it| it == op));
        let (base, generators) = (&Ir::new(&self.registry), &SIZES.map(|size| generator.clone().size(size)));
        let mut outcomes: Vec<Outcome> = ops.iter().map(|_| Outcome::NotGenerated(String::new())).collect();
        // An op that fails alone is kept away from the others, which would only fail for its fault.
        for is_alone in [true, false] {
            let failed = ops.iter().zip(&outcomes).filter(|(_, outcome)| matches!(outcome, Outcome::Failed(_)));
            let avoided: Vec<&str> = failed.map(|(&op, _)| op).chain(skipped.iter().copied()).collect();
            let cases = || (0..self.cases as usize).filter(|case| (SIZES[case % SIZES.len()] == 0) == is_alone);
            let outcomes: Vec<Mutex<&mut Outcome>> = outcomes.iter_mut().map(Mutex::new).collect();
            share(&mut vec![(); base.threads()], ops.len(), &|(), job| {
                let test = OpTest { op: ops[job], base, generators, dialects: &dialects, avoided: &avoided };
                test.run(cases(), self.seed, &mut outcomes[job].lock().expect("each outcome is locked once"));
            });
        }
        let mut report = Report::new(dialect, self.cases, self.seed, skipped);
        ops.into_iter().zip(outcomes).for_each(|(op, outcome)| report.add(op, outcome));
        report
    }
}

#[track_caller]
fn variable<T: FromStr>(name: &str) -> Option<T> {
    let text = std::env::var_os(name)?;
    let Some(value) = text.to_str().and_then(|text| text.parse().ok()) else { panic!("{name} cannot be {text:?}") };
    Some(value)
}

/// How the test of one op ended.
enum Outcome {
    Passed(Coverage),
    Failed(Finding),
    NotGenerated(String),
}

struct OpTest<'a> {
    op: &'static str,
    /// An empty IR with the registry's dialects.
    base: &'a Ir,
    /// One for each of the sizes.
    generators: &'a [Generator],
    /// An instance that holds one of these ops is passed over.
    avoided: &'a [&'static str],
    /// All in the registry, any of which may build a constant.
    dialects: &'a [&'static str],
}

/// A violation, and the module and the seed that show it.
struct Evidence {
    violation: Violation,
    text: String,
    seed: u32,
}

impl OpTest<'_> {
    /// Brings `outcome` up to date with these cases.
    fn run(&self, cases: impl Iterator<Item = usize>, seed: u64, outcome: &mut Outcome) {
        let seed = self.op.bytes().fold(seed, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
        for case in cases {
            let seed = Choices::from_seed(seed ^ (case as u64) << 40).below(1 << 30) as u32;
            *outcome = match &*outcome {
                Outcome::Failed(_) => return,
                Outcome::NotGenerated(_) => self.case(case, seed),
                Outcome::Passed(earlier) => match self.case(case, seed) {
                    Outcome::Passed(coverage) => Outcome::Passed(coverage.or_better(earlier.clone())),
                    Outcome::NotGenerated(_) => continue,
                    failed => failed,
                },
            };
            // A refusal stands for thousands of attempts.
            if matches!(outcome, Outcome::NotGenerated(_)) {
                return;
            }
        }
    }

    /// Generates one instance, and examines its variations.
    fn case(&self, case: usize, seed: u32) -> Outcome {
        let generator = &self.generators[case % SIZES.len()];
        let made = caught(|| generator.instance(self.op, seed.into()));
        let mut instance = match made.unwrap_or_else(|panic| Err(NotGenerated::Refused(panic))) {
            Ok(instance) => instance,
            Err(NotGenerated::Panicked(panic)) => {
                let panic = caught(|| generator.shrink_panic(panic.clone())).unwrap_or(panic);
                let violation = Violation::new(Property::NoPanic, format!("a hook panicked: {}", panic.message));
                return Outcome::Failed(self.finding(Evidence { violation, text: panic.text, seed: 0 }));
            }
            Err(reason) => return Outcome::NotGenerated(reason.to_string()),
        };
        let holds = |name: &&&str| instance.module.walk(&instance.ir).any(|op| op.name(&instance.ir) == **name);
        if let Some(avoided) = self.avoided.iter().find(holds) {
            return Outcome::Passed(Coverage::NotReached(format!(
                "it needs '{avoided}', which is skipped or has failed"
            )));
        }
        let mut best = Coverage::NotTried;
        for (variation, seed) in Variation::for_case(case).zip(seed..) {
            match self.trial(&mut instance, variation, seed) {
                Ok(_) if variation.may_break() => {}
                Ok(coverage) => best = coverage.or_better(best),
                Err(evidence) => return Outcome::Failed(self.shrink(generator, instance, variation, evidence)),
            }
        }
        Outcome::Passed(best)
    }

    /// Examines a changed copy of `instance`.
    fn trial(&self, instance: &mut Instance, variation: Variation, seed: u32) -> Result<Coverage, Evidence> {
        let subject = Subject { op: self.op, seed, runs: if variation == Variation::Tagged { 0 } else { RUNS } };
        variation.examine(instance, self.dialects, subject).map_err(|(violation, text)| Evidence {
            violation,
            text,
            seed,
        })
    }

    fn shrink(&self, generator: &Generator, instance: Instance, variation: Variation, mut best: Evidence) -> Finding {
        let (property, first) = (best.violation.property, best.seed);
        let size = |evidence: &Evidence| (evidence.text.len(), evidence.violation.message.len());
        let mut fails = |instance: &mut Instance, seed: u32| {
            let Some(found) =
                self.trial(instance, variation, seed).err().filter(|it| it.violation.property == property)
            else {
                return false;
            };
            if size(&found) < size(&best) {
                best = found;
            }
            true
        };
        let simplest = caught(|| {
            let seeds = first..first + SEEDS_OF_A_TRIAL;
            generator.shrink(&instance, |mut simpler| seeds.clone().any(|seed| fails(&mut simpler, seed)))
        });
        // Other seeds may give smaller changes and arguments.
        let simplest = &mut simplest.unwrap_or(instance);
        (0..SEEDS_OF_THE_LAST).for_each(|seed| _ = fails(simplest, seed));
        self.finding(best)
    }

    fn finding(&self, Evidence { violation, text, seed }: Evidence) -> Finding {
        let subject = Subject { op: self.op, seed, runs: RUNS };
        let shows_it = |text: &str| {
            examine::text(&mut self.base.scratch(), text, subject).is_err_and(|it| it.property == violation.property)
        };
        // The custom form is easier to read, but may be what is wrong.
        let custom = caught(|| text::custom_form(self.base, &text)).ok().flatten().filter(|custom| shows_it(custom));
        let is_replayable = custom.is_some() || shows_it(&text);
        Finding::new(self.op, violation, &custom.unwrap_or(text), seed, is_replayable)
    }
}
