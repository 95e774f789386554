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
use std::sync::Arc;

pub use self::choices::Choices;
use self::choices::next_random;
use self::index::{Index, Known};
use self::scene::{Attempt, Scene};
use self::shrink::Outcome;
use crate::dialect::Registry;
use crate::forward::generic_text;
use crate::ir::{Ir, Op, Value};
use crate::text::PrintOptions;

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

/// One attempt in this many takes an example. So an op that chance makes easily seldom comes from one.
const ATTEMPTS_PER_EXAMPLE: usize = 12;

/// Makes random valid modules, each around one op of a registry.
///
/// Its instances share one [`Context`](crate::Context), which keeps their types and attributes as long as any of them
/// or the generator lives.
#[derive(Clone)]
pub struct Generator {
    base: Arc<Ir>,
    index: Arc<Index>,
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
        Self { index: Arc::new(Index::new(&base)), base: Arc::new(base), size: 3, takes_examples: true }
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
        for leniency in ATTEMPTS.into_iter().flat_map(|(leniency, count)| std::iter::repeat_n(leniency, count)) {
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
        let mut scene = Scene::new(&self.base, &self.index, known, leniency, choices, self.size);
        let built = catch_unwind(AssertUnwindSafe(|| self.fill(&mut scene)));
        let Scene { ir, module, suspect, choices, .. } = scene;
        let (module, choices) = (Op::from(module), choices.into_made());
        let built = built.map_err(|payload| {
            let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
            let (message, text) =
                (message.unwrap_or_default().into(), suspect.unwrap_or_else(|| generic_text(&ir, module)));
            NotGenerated::Panicked(Panic { message, text, op: known.schema.name, choices: choices.clone() })
        });
        let (op, is_from_example) = built?.map_err(NotGenerated::Refused)?;
        let outermost = std::iter::once(op).chain(op.ancestors(&ir)).find(|op| op.parent_op(&ir) == Some(module));
        let function = outermost.filter(|op| {
            let is_function =
                op.kind(&ir).has_trait_named(&ir, "FunctionOpInterface") || op.name(&ir) == scene::FUNCTION;
            is_function && op.regions(&ir).first().is_some_and(|body| !body.is_empty(&ir))
        });
        Ok(Instance { ir, module, op, function, choices, is_from_example })
    }

    /// Builds the module of `scene`. Returns the op under test, and whether it comes from an example.
    fn fill(&self, scene: &mut Scene<'_>) -> Attempt<(Op, bool)> {
        let examples = if self.takes_examples { scene.subject.schema.examples } else { &[] };
        // Where the verifier is missing, only an example is known to be valid.
        let is_unchecked = scene.leniency == Leniency::Strict && scene.subject.is_unchecked(scene.cx);
        let takes_example = !examples.is_empty() && (is_unchecked || scene.choices.one_in(ATTEMPTS_PER_EXAMPLE));
        match takes_example.then(|| example::pick(&mut scene.choices, examples)).flatten() {
            Some(example) => {
                let text = self.vary(scene, example, is_unchecked);
                scene.adopt(&text)?;
            }
            None => scene.build()?,
        }
        Ok((check(scene)?, takes_example))
    }

    /// Makes some random changes to `example`, and keeps each that leaves it valid.
    fn vary(&self, scene: &mut Scene<'_>, example: &str, is_unchecked: bool) -> String {
        let mut text = example.to_owned();
        let mut consider = |scene: &mut Scene<'_>, change: &dyn Fn(&mut Choices, &str) -> Option<String>| {
            let Some(changed) = change(&mut scene.choices, &text).filter(|changed| *changed != text) else { return };
            let mut trial =
                Scene::new(&self.base, &self.index, scene.subject, scene.leniency, Choices::new(&[], None), 0);
            scene.suspect = Some(changed);
            let changed = scene.suspect.as_deref().unwrap_or_default();
            if trial.adopt(changed).and_then(|()| check(&trial)).is_ok() {
                text = changed.to_owned();
            }
        };
        if !is_unchecked && example.contains("?x") && !scene.choices.one_in(4) {
            for size in [scene.choices.of(["1", "2", "3"]), "1"] {
                consider(scene, &|_, text| Some(example::with_static_sizes(text, size)));
            }
        }
        for _ in 0..scene.choices.below(8) {
            consider(scene, &|choices, text| example::varied(choices, text, is_unchecked));
        }
        text
    }
}

/// The op under test, if the module of `scene` is valid.
fn check(scene: &Scene<'_>) -> Attempt<Op> {
    let (ir, module) = (&scene.ir, Op::from(scene.module));
    let op = scene.op.ok_or("its parent has no region for it")?;
    ir.verify(module).map_err(|errors| errors.first().message().to_owned())?;
    if scene.leniency == Leniency::Strict {
        // The printer falls back to the generic form for an op that is valid but that its author did not think of.
        let text = module.display(ir).with_options(PrintOptions::new().assume_verified(true)).to_string();
        let is_generic =
            |op: &Op| op.info(ir).syntax.has_custom_form && text.contains(&format!("\"{}\"(", op.name(ir)));
        if let Some(odd) = module.walk(ir).find(is_generic) {
            return Err(format!("'{}' op does not fit its custom form", odd.name(ir)));
        }
    }
    Ok(op)
}
