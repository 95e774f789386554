//! Runs the function around an op on random arguments.

use hashbrown::HashMap;

use super::examine::{Coverage, Subject};
use crate::context::{DYNAMIC, ShapedType, Type};
use crate::eval::{Datum, FaultKind, Interpreter, Limits, RunError};
use crate::ir::{Ir, Op};
use crate::tool::generate::{Choices, is_function};

/// Enough for the small types of generated ops, and reached soon by a loop with extreme bounds.
const MOST_STEPS: u64 = 5_000;
const MOST_BYTES: usize = 1 << 20;

/// One call of a function.
pub(super) struct Run {
    pub function: Op,
    pub seed: u64,
    pub ending: Result<Vec<Datum>, RunError>,
    /// As the call left them.
    pub arguments: Vec<Datum>,
    pub printed: String,
    /// Whether every op had only one right result.
    is_exact: bool,
}

pub(super) fn interpreter(ir: &Ir, leeway: u64) -> Interpreter<'_> {
    Interpreter::new(ir).with_limits(Limits::new().steps(MOST_STEPS * leeway).memory(MOST_BYTES).depth(32))
}

/// The outermost function that holds `op` or is `op`.
pub(super) fn function_of(ir: &Ir, op: Op) -> Option<Op> {
    std::iter::once(op).chain(op.ancestors(ir)).filter(|&op| is_function(ir, op)).last()
}

/// The arguments that `seed` gives, or the type that has no values.
pub(super) fn arguments(m: &mut Interpreter<'_>, function: Op, seed: u64) -> Result<Vec<Datum>, Type> {
    let (ir, choices) = (m.ir(), &mut Choices::from_seed(seed));
    // Most ops need dynamic sizes that agree, and indices within them.
    let size = [Some(2), Some(1), None, Some(3)][seed as usize % 4];
    let mut argument = |ty: Type| match size {
        Some(size) if ty.is_index() => Some(Datum::from(choices.below(size + 1).min(choices.below(2 * size)) as i64)),
        _ => {
            let sized = size.and_then(|size| with_size(ir, ty, size as i64)).unwrap_or(ty);
            m.random(sized, &mut || (0..4).fold(0, |bits, _| bits << 16 | choices.below(1 << 16) as u64))
        }
    };
    function.regions(ir)[0].arguments(ir).iter().map(|value| argument(value.ty(ir)).ok_or(value.ty(ir))).collect()
}

/// `ty` with `size` for each of its dynamic sizes.
fn with_size(ir: &Ir, ty: Type, size: i64) -> Option<Type> {
    let shape: Vec<i64> = ty.ranked_shape(ir)?.iter().map(|&it| if it == DYNAMIC { size } else { it }).collect();
    let shaped = ty.cast::<ShapedType>(ir)?;
    shaped.try_with_shape_and_element(ir, &shape, shaped.element(ir)).ok().map(Type::from)
}

pub(super) fn call(m: &mut Interpreter<'_>, function: Op, seed: u64) -> Result<Run, Type> {
    let arguments = arguments(m, function, seed)?;
    let ending = m.call(function, &arguments);
    Ok(Run { function, seed, ending, arguments, printed: m.printed().to_owned(), is_exact: m.is_exact() })
}

/// Runs the functions around `ops`, and says how far that tests these.
pub(super) fn all(ir: &Ir, ops: &[Op], subject: Subject<'_>) -> (Vec<Run>, Coverage) {
    let (mut runs, mut best) = (Vec::new(), Coverage::NotTried);
    let mut functions: Vec<Op> = ops.iter().filter_map(|&op| function_of(ir, op)).collect();
    functions.dedup();
    for (function, seed) in functions.into_iter().flat_map(|it| subject.seeds().map(move |seed| (it, seed))) {
        let m = &mut interpreter(ir, 1);
        let coverage = match call(m, function, seed) {
            Ok(run) => {
                let coverage = coverage(m, &run, ops);
                runs.push(run);
                coverage
            }
            Err(ty) => Coverage::NotReached(format!("no value of type {} can be made", ty.quoted(ir))),
        };
        best = coverage.or_better(best);
    }
    (runs, best)
}

fn coverage(m: &mut Interpreter<'_>, run: &Run, ops: &[Op]) -> Coverage {
    let reached = ops.iter().copied().find(|&op| op == run.function || m.has_reached(op));
    match (&run.ending, reached) {
        (Err(error), _) if error.kind() != FaultKind::Assertion => {
            let (message, name) = (error.diagnostic().message(), error.op().name(m.ir()));
            match message.strip_prefix(&format!("'{name}' op ")).filter(|_| ops.contains(&error.op())) {
                Some(own) => Coverage::NotPassed(own.strip_prefix("cannot be run: ").unwrap_or(own).to_owned()),
                None => Coverage::NotReached(message.to_owned()),
            }
        }
        (_, Some(op)) if op != run.function && m.runs_by_folding(op) => Coverage::RunByFolding,
        (_, Some(_)) => Coverage::Run,
        (_, None) => Coverage::NotReached("control never reached it".to_owned()),
    }
}

/// For each function of `module`, the one in its place in `copy`.
pub(super) fn twins(ir: &Ir, module: Op, other: &Ir, copy: Op) -> HashMap<Op, Op> {
    module
        .walk(ir)
        .filter(|&op| is_function(ir, op))
        .zip(copy.walk(other).filter(|&op| is_function(other, op)))
        .collect()
}

/// Repeats `runs` on the `twins` of their functions, and describes the first that goes another way.
pub(super) fn first_change(ir: &Ir, runs: &[Run], other: &Ir, twins: &HashMap<Op, Op>) -> Option<String> {
    runs.iter().filter(|run| run.is_exact && is_defined(run)).find_map(|before| {
        let function = *twins.get(&before.function).filter(|function| function.is_live(other))?;
        let change = change(before, &call(&mut interpreter(other, 4), function, before.seed).ok()?)?;
        Some(format!("for the arguments {}, {change}", given(ir, before.function, before.seed)))
    })
}

fn is_defined(run: &Run) -> bool {
    run.ending.as_ref().err().is_none_or(|error| error.kind() == FaultKind::Assertion)
}

/// What `after` does that `before` does not allow.
fn change(before: &Run, after: &Run) -> Option<String> {
    let ending = |run: &Run| match &run.ending {
        Ok(results) => format!("returns {}", listed(results)),
        Err(error) => format!("stops, as {}", error.diagnostic().message()),
    };
    let ends_alike = match (&before.ending, &after.ending) {
        (_, Err(error)) if matches!(error.kind(), FaultKind::Unsupported | FaultKind::Limit) => return None,
        (Ok(old), Ok(new)) => refine(new, old),
        (Err(old), Err(new)) => old.kind() == new.kind(),
        _ => false,
    };
    if !ends_alike {
        Some(format!("the function {} before and {} after", ending(before), ending(after)))
    } else if before.printed != after.printed {
        Some(format!("the function prints {:?} before and {:?} after", before.printed, after.printed))
    } else if before.ending.is_ok() && !refine(&after.arguments, &before.arguments) {
        Some(format!("they are left as {} before and {} after", listed(&before.arguments), listed(&after.arguments)))
    } else {
        None
    }
}

/// Such as `(1, [2, 3])`.
pub(super) fn listed(data: &[Datum]) -> String {
    format!("({})", data.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
}

/// The arguments of a run as they were before it.
pub(super) fn given(ir: &Ir, function: Op, seed: u64) -> String {
    listed(&arguments(&mut interpreter(ir, 1), function, seed).unwrap_or_default())
}

/// Whether each of `new` may stand for the one of `old`.
pub(super) fn refine(new: &[Datum], old: &[Datum]) -> bool {
    new.len() == old.len() && new.iter().zip(old).all(|(new, old)| new.refines(old))
}
