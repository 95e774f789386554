//! What a spec declares of an op's effects, speculatability and algebra agrees with what running it shows.

use opsmith_ods::schema::{Law, Rule, Special};

use super::Property;
use super::examine::{Subject, Violation};
use super::running::{self, listed, refine};
use crate::dialect::{EffectKind, Trait};
use crate::eval::{Access, Datum, FaultKind, Interpreter, RunError};
use crate::interfaces::effects::Effect;
use crate::ir::{Ir, Op, Value};
use crate::transform::rewrite::laws;

pub(super) fn check(ir: &Ir, op: Op, subject: Subject<'_>) -> Result<(), Violation> {
    let Some(function) = running::function_of(ir, op) else { return Ok(()) };
    // An op within others is judged through the outermost of them, which answers for all that it holds.
    let is_outermost = |op: &Op| op.parent_block(ir) == function.regions(ir)[0].entry(ir);
    let outermost = std::iter::once(op).chain(op.ancestors(ir)).find(is_outermost);
    let Some(op) = outermost.filter(|op| op.next_op(ir).is_some()) else { return Ok(()) };
    for seed in subject.seeds() {
        let m = &mut running::interpreter(ir, 1).recording();
        let Some(operands) = run_up_to(m, function, op, seed) else { continue };
        let (accessed, printed) = (m.accesses().len(), m.printed().len());
        let ending = m.run_op(op, &operands);
        let seen = Seen { op, accesses: &m.accesses()[accessed..], has_printed: m.printed().len() > printed, ending };
        let violation = |property, problem| {
            let given = running::given(ir, function, seed);
            Violation::new(property, format!("'{}' {problem}, for the arguments {given}", op.name(ir)))
        };
        if let Some(deed) = seen.undeclared_effect(m) {
            return Err(violation(Property::Effects, format!("{deed}, which its effects do not declare")));
        }
        match seen.ending {
            Err(error) if error.kind() == FaultKind::Undefined && is_safe(m, op, &operands) => {
                let problem = format!("is declared speculatable, but {}", error.diagnostic().message());
                return Err(violation(Property::Speculation, problem));
            }
            Ok(results) if op.is_effect_free(ir) && m.is_exact() => Algebra { m, op, operands, results }.check()?,
            _ => {}
        }
    }
    Ok(())
}

/// Runs the ops of `function` that come before `op`, and gives its operands.
fn run_up_to(m: &mut Interpreter<'_>, function: Op, op: Op, seed: u64) -> Option<Vec<Datum>> {
    let (ir, block) = (m.ir(), op.parent_block(m.ir())?);
    let operands =
        |m: &Interpreter<'_>, op: Op| op.operands(ir).iter().map(|&it| m.get(it).clone()).collect::<Vec<_>>();
    for (&value, datum) in block.arguments(ir).iter().zip(running::arguments(m, function, seed).ok()?) {
        m.set(value, datum).ok()?;
    }
    for earlier in block.ops(ir).take_while(|&earlier| earlier != op) {
        m.run_op(earlier, &operands(m, earlier)).ok()?;
    }
    Some(operands(m, op))
}

/// Whether `op` promises to be defined. As in MLIR, that does not cover branching on poison.
fn is_safe(m: &Interpreter<'_>, op: Op, operands: &[Datum]) -> bool {
    let has_poison = operands.iter().any(|operand| matches!(operand, Datum::Poison(_)));
    op.is_speculatable(m.ir()) && (op.regions(m.ir()).is_empty() || !has_poison)
}

/// What one run of an op did.
struct Seen<'a> {
    op: Op,
    accesses: &'a [Access],
    has_printed: bool,
    ending: Result<Vec<Datum>, RunError>,
}

impl Seen<'_> {
    fn undeclared_effect(&self, m: &Interpreter<'_>) -> Option<String> {
        let (ir, op) = (m.ir(), self.op);
        let declared = op.effects(ir)?;
        let holds = |value: Value, memory| m.get(value).buffer().ok().map(|buffer| buffer.memory() == memory);
        // A value within the op may have held other buffers before.
        let is_inner = |value: Value| op.regions(ir).iter().any(|region| region.defines(ir, value));
        let covers = |effect: &Effect, access: &Access| {
            effect.kind() == access.kind
                && effect.value().is_none_or(|value| is_inner(value) || holds(value, access.memory) != Some(false))
        };
        // Nothing else can tell what the op does to memory of its own, unless it hands that out.
        let is_own = |memory| self.accesses.iter().any(|it| it.kind == EffectKind::Allocate && it.memory == memory);
        let shows = |access: &&Access| match access.kind {
            EffectKind::Allocate => {
                let mut buffers = self.ending.iter().flatten().filter_map(|result| result.buffer().ok());
                buffers.any(|buffer| buffer.memory() == access.memory)
            }
            _ => !is_own(access.memory),
        };
        if let Some(access) = self.accesses.iter().filter(shows).find(|it| !declared.iter().any(|by| covers(by, it))) {
            let operand = op.operands(ir).iter().position(|&operand| holds(operand, access.memory) == Some(true));
            let memory = operand.map_or("memory".to_owned(), |at| format!("the memory of operand {at}"));
            return Some(format!("has the effect {:?} on {memory}", access.kind));
        }
        let has_stopped = self.ending.as_ref().is_err_and(|error| error.kind() == FaultKind::Assertion);
        let deed = if self.has_printed { Some("prints") } else { has_stopped.then_some("stops the program") };
        deed.filter(|_| declared.iter().all(|effect| effect.kind() != EffectKind::Write)).map(str::to_owned)
    }
}

/// An op without effects, and what it gave for some operands.
struct Algebra<'a, 'ir> {
    m: &'a mut Interpreter<'ir>,
    op: Op,
    operands: Vec<Datum>,
    results: Vec<Datum>,
}

impl Algebra<'_, '_> {
    fn check(&mut self) -> Result<(), Violation> {
        let (ir, op) = (self.m.ir(), self.op);
        let (values, operands, results) = (op.operands(ir), self.operands.clone(), self.results.clone());
        // One value cannot be given two data.
        if (1..values.len()).any(|at| values[..at].contains(&values[at])) {
            return Ok(());
        }
        let has = |wanted| op.has_trait(ir, wanted);
        let are_alike = values.iter().all(|value| value.ty(ir) == values[0].ty(ir));
        let is_closed = are_alike && op.result_types(ir).eq(op.operand_types(ir).take(1));
        for at in (1..operands.len()).filter(|_| has(Trait::Commutative) && are_alike) {
            let mut swapped = operands.clone();
            swapped.swap(0, at);
            self.expect("is declared Commutative", &swapped, &results)?;
        }
        match &operands[..] {
            [_] if is_closed && has(Trait::Idempotent) => self.expect("is declared Idempotent", &results, &results)?,
            [_] if is_closed && has(Trait::Involution) => {
                self.expect("is declared an Involution", &results, &operands)?
            }
            [x, _] if is_closed && has(Trait::Idempotent) => {
                self.expect("is declared Idempotent", &[x.clone(), x.clone()], &operands[..1])?;
            }
            _ => {}
        }
        for rule in op.info(ir).rules() {
            if let Rule::Law(law) = *rule
                && let Some((claim, operands, result)) = self.instance_of(law)
            {
                self.expect(claim, &operands, &[result])?;
            }
        }
        Ok(())
    }

    /// What `law` claims, operands to which it applies, and its result for them. The other laws are about several ops
    /// or about types, and show in folding.
    fn instance_of(&mut self, law: Law) -> Option<(&'static str, [Datum; 2], Datum)> {
        let (ir, op) = (self.m.ir(), self.op);
        let (&[result], values) = (op.results(ir), op.operands(ir)) else { return None };
        let mut operands = <[Datum; 2]>::try_from(self.operands.clone()).ok()?;
        let mut constant = |like: Value, special: Special| {
            self.m.constant(laws::constant(ir, like.ty(ir), special)?, like.ty(ir)).ok()
        };
        if let Law::Identity(at, special) | Law::Absorbing(at, special) | Law::Gives(at, special, _) = law {
            operands[usize::from(at)] = constant(values[usize::from(at)], special)?;
        }
        let operand = |at: u16| {
            Some(operands[usize::from(at)].clone()).filter(|_| values[usize::from(at)].ty(ir) == result.ty(ir))
        };
        let (claim, expected) = match law {
            Law::Identity(at, _) => ("is declared to have an identity", operand(1 - at)?),
            Law::Absorbing(at, _) => ("is declared to have an absorbing element", operand(at)?),
            Law::Gives(_, _, gives) => ("is declared to give a constant for this operand", constant(result, gives)?),
            Law::SelfGives(gives) if values[0].ty(ir) == values[1].ty(ir) => {
                operands[1] = operands[0].clone();
                ("is declared to give a constant for equal operands", constant(result, gives)?)
            }
            _ => return None,
        };
        Some((claim, operands, expected))
    }

    /// Requires that `claimed` may stand for what the op gives for `operands`, where that is defined.
    fn expect(&mut self, claim: &str, operands: &[Datum], claimed: &[Datum]) -> Result<(), Violation> {
        match self.m.run_op(self.op, operands) {
            Ok(results) if !refine(claimed, &results) => {
                let (name, operands) = (self.op.name(self.m.ir()), listed(operands));
                let (results, claimed) = (listed(&results), listed(claimed));
                let message =
                    format!("'{name}' {claim}, but for the operands {operands} it gives {results}, not {claimed}");
                Err(Violation::new(Property::Algebra, message))
            }
            _ => Ok(()),
        }
    }
}
