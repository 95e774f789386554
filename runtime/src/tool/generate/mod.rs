//! Random valid instances of any registered op, made from the tables of its spec.
//!
//! ```
//! use opsmith::generate::Generator;
//!
//! let generator = Generator::new(&opsmith::Registry::new());
//! let instance = generator.instance("builtin.unrealized_conversion_cast", 7)?;
//! assert!(instance.ir.verify(instance.module).is_ok());
//! assert!(!instance.op.results(&instance.ir).is_empty());
//! # Ok::<(), opsmith::generate::NotGenerated>(())
//! ```

mod attrs;
mod choices;
mod draft;
mod example;
mod index;
mod mend;
mod regions;
mod scene;
mod shrink;
mod types;
mod values;

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

pub use self::choices::Choices;
use self::choices::next_random;
use self::index::{Index, Known};
use self::scene::Scene;
use self::shrink::Outcome;
use crate::dialect::Registry;
use crate::forward::generic_text;
use crate::ir::{Ir, Op, Value};

/// What an attempt may do without. The first choice of each attempt is one of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Leniency {
    Strict,
    /// An op need not fit its custom form, nor come from an example where its verifier is missing.
    AnyForm,
    /// The registry's function is not used, as it may be what the verifier refuses.
    NoFunction,
}

/// How many attempts are made with each leniency.
const ATTEMPTS: [(Leniency, usize); 3] =
    [(Leniency::Strict, 2000), (Leniency::AnyForm, 200), (Leniency::NoFunction, 200)];

/// How many attempts are made with the examples of an op whose verifier is missing, before chance is asked.
const UNCHECKED_ATTEMPTS: usize = 32;

/// An op is easy if the tables alone give it within this many attempts. It then seldom comes from an example.
const PROBES: u64 = 32;

/// Makes random valid modules, each around one op of a registry.
///
/// Its instances share one [`Context`](crate::Context), which keeps their types and attributes as long as any of them
/// or the generator lives.
#[derive(Clone)]
pub struct Generator {
    base: Arc<Ir>,
    index: Arc<Index>,
    /// For each registered kind of op.
    is_easy: Arc<[OnceLock<bool>]>,
    size: u32,
    takes_examples: bool,
}

/// A valid module around one op.
#[non_exhaustive]
pub struct Instance {
    /// The IR that holds the module.
    pub ir: Ir,
    /// The module.
    pub module: Op,
    /// The op that was asked for.
    pub op: Op,
    /// The function in the module that holds the op or is the op, if it has a body. In a registry without functions it
    /// is the unregistered op `generated.function`, whose blocks end with `generated.return`.
    pub function: Option<Op>,
    /// The decisions from which [`Generator::replay`] makes it again.
    pub choices: Vec<u32>,
    /// Whether the op is taken from an example in its description.
    pub is_from_example: bool,
}

crate::support::debug_by_name!(Generator);
crate::support::debug_by_name!(Instance);

impl Instance {
    /// The arguments of the function, which a test can feed with values or replace by constants.
    pub fn inputs(&self) -> &[Value] {
        self.function.map_or(&[], |function| function.regions(&self.ir)[0].arguments(&self.ir))
    }

    fn outcome(&self) -> Outcome {
        Outcome { size: generic_text(&self.ir, self.module).len(), choices: self.choices.clone() }
    }
}

/// Why there is no instance of an op.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotGenerated {
    /// No registered dialect declares the op.
    UnknownOp,
    /// No attempt was valid. This is the reason that was met most often.
    Refused(String),
    /// A hook panicked, such as a verifier that was given an invalid op.
    Panicked(Panic),
}

/// A panic during an attempt.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Panic {
    /// What the panic said.
    pub message: String,
    /// The MLIR text that was being read, verified or printed.
    pub text: String,
    op: &'static str,
    choices: Vec<u32>,
}

impl fmt::Display for NotGenerated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownOp => f.write_str("no registered dialect declares it"),
            Self::Refused(reason) => write!(f, "no attempt was valid, most often because: {reason}"),
            Self::Panicked(panic) => {
                write!(f, "a hook panicked with '{}' on:\n{}", panic.message, panic.text.trim_end())
            }
        }
    }
}

impl std::error::Error for NotGenerated {}

impl Generator {
    /// The greatest [`size`](Self::size).
    pub const MAX_SIZE: u32 = 32;

    /// A generator for the ops of `registry`.
    pub fn new(registry: &Registry) -> Self {
        let base = Ir::new(registry);
        let (index, is_easy) = (Index::new(&base), base.catalog.specs.iter().flat_map(|(spec, _)| spec.ops));
        let is_easy = is_easy.map(|_| OnceLock::new()).collect();
        Self { index: Arc::new(index), base: Arc::new(base), is_easy, size: 3, takes_examples: true }
    }

    /// Sets how many ops a module may have that the op does not need: constants, and ops that make its operands, use
    /// its results or fill its regions. By default it is 3, and more than [`MAX_SIZE`](Self::MAX_SIZE) counts as that.
    #[must_use]
    pub fn size(self, size: u32) -> Self {
        Self { size: size.min(Self::MAX_SIZE), ..self }
    }

    /// Says whether an op may be taken from the examples in its description, as it may by default.
    #[must_use]
    pub fn examples(self, takes_examples: bool) -> Self {
        Self { takes_examples, ..self }
    }

    /// The full names of the ops of `dialect`, in the order of its spec.
    pub fn ops(&self, dialect: &str) -> Vec<&'static str> {
        self.index.ops.iter().filter(|op| op.dialect() == dialect).map(|op| op.schema.name).collect()
    }

    /// A module around the op of this full name. It depends only on the registry, the options and `seed`.
    pub fn instance(&self, op: &str, seed: u64) -> Result<Instance, NotGenerated> {
        let known = Known::named(&self.base, op).ok_or(NotGenerated::UnknownOp)?;
        // Ops of one shape should not all get the same types from one seed.
        let mut state = op.bytes().fold(seed, |mut state, byte| next_random(&mut state) ^ u64::from(byte));
        let mut reasons: Vec<(String, usize)> = Vec::new();
        let repeated = |(leniency, count)| {
            let takes_only_examples = self.attempts_per_example(known, leniency) == 1;
            std::iter::repeat_n(leniency, if takes_only_examples { UNCHECKED_ATTEMPTS } else { count })
        };
        for leniency in ATTEMPTS.into_iter().flat_map(repeated) {
            match self.attempt(known, Choices::new(&[leniency as u32], Some(next_random(&mut state)))) {
                Err(NotGenerated::Refused(reason)) => match reasons.iter_mut().find(|(seen, _)| *seen == reason) {
                    Some((_, count)) => *count += 1,
                    None => reasons.push((reason, 1)),
                },
                outcome => return outcome,
            }
        }
        Err(NotGenerated::Refused(reasons.into_iter().max_by_key(|&(_, count)| count).unwrap_or_default().0))
    }

    /// The instance that these choices give, if they give a valid one.
    pub fn replay(&self, op: &str, choices: &[u32]) -> Option<Instance> {
        self.attempt(Known::named(&self.base, op)?, Choices::new(choices, None)).ok()
    }

    /// The simplest instance that is found of which `fails` is true, as it is of `instance`. `fails` may change the
    /// instances that it is given.
    ///
    /// # Panics
    /// If `instance` was made by a generator with another registry or other options.
    pub fn shrink(&self, instance: &Instance, mut fails: impl FnMut(Instance) -> bool) -> Instance {
        let op = instance.op.name(&instance.ir);
        let best = shrink::simplest(instance.outcome(), |choices, best| {
            let candidate = self.replay(op, choices)?;
            Some(candidate.outcome()).filter(|outcome| outcome.is_simpler_than(best) && fails(candidate))
        });
        self.replay(op, &best.choices).expect("an instance is shrunk by the generator that made it")
    }

    /// The simplest text that is found on which a hook panics, while the same op is generated.
    pub fn shrink_panic(&self, mut panic: Panic) -> Panic {
        let outcome = |panic: &Panic| Outcome { size: panic.text.len(), choices: panic.choices.clone() };
        let Some(known) = Known::named(&self.base, panic.op) else { return panic };
        shrink::simplest(outcome(&panic), |choices, best| match self.attempt(known, Choices::new(choices, None)) {
            Err(NotGenerated::Panicked(simpler)) if outcome(&simpler).is_simpler_than(best) => {
                panic = simpler;
                Some(outcome(&panic))
            }
            _ => None,
        });
        panic
    }

    fn attempt(&self, known: Known, mut choices: Choices) -> Result<Instance, NotGenerated> {
        let leniency = choices.of(ATTEMPTS).0;
        self.attempt_with(known, leniency, choices, self.size, self.attempts_per_example(known, leniency))
    }

    fn attempt_with(
        &self,
        known: Known,
        leniency: Leniency,
        mut choices: Choices,
        size: u32,
        attempts_per_example: usize,
    ) -> Result<Instance, NotGenerated> {
        let is_from_example = choices.one_in(attempts_per_example);
        let mut scene = Scene::new(&self.base, &self.index, known, leniency, choices, size);
        let built = catch_unwind(AssertUnwindSafe(|| {
            if is_from_example { scene.build_from_example() } else { scene.build() }.and_then(|()| scene.check())
        }));
        let Scene { ir, module, suspect, choices, .. } = scene;
        let (module, choices) = (Op::from(module), choices.into_made());
        let built = built.map_err(|payload| {
            let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
            let (message, text) =
                (message.unwrap_or_default().into(), suspect.unwrap_or_else(|| generic_text(&ir, module)));
            NotGenerated::Panicked(Panic { message, text, op: known.schema.name, choices: choices.clone() })
        });
        let op = built?.map_err(NotGenerated::Refused)?;
        let outermost = std::iter::once(op).chain(op.ancestors(&ir)).find(|op| op.parent_op(&ir) == Some(module));
        let function = outermost.filter(|&op| is_function(&ir, op));
        Ok(Instance { ir, module, op, function, choices, is_from_example })
    }

    /// One attempt in this many takes an example of `op`; 0 for none.
    fn attempts_per_example(&self, op: Known, leniency: Leniency) -> usize {
        // Any panic is met again by the attempts that follow.
        let succeeds = |seed| self.attempt_with(op, Leniency::Strict, Choices::from_seed(seed), 0, 0).is_ok();
        if !self.takes_examples || op.schema.examples.is_empty() {
            0
        } else if leniency == Leniency::Strict && op.is_unchecked(&self.base) {
            // Where the verifier is missing, only an example is known to be valid.
            1
        } else if *self.is_easy[op.kind.index()].get_or_init(|| (0..PROBES).any(succeeds)) {
            12
        } else {
            2
        }
    }
}

/// Whether `op` is a function with a body, or stands for one.
pub(super) fn is_function(ir: &Ir, op: Op) -> bool {
    (op.kind(ir).has_trait_named(ir, "FunctionOpInterface") || op.name(ir) == scene::FUNCTION)
        && op.regions(ir).first().is_some_and(|body| !body.is_empty(ir))
}
