//! Calls and returns. Their frames are on the heap, so recursion takes no room on the thread's stack.

use std::cell::Cell;
use std::rc::Rc;

use hashbrown::HashMap;

use super::budget::Charge;
use super::step::Action;
use super::{Datum, Eval, Fault, FaultKind, Interpreter, flow, runner};
use crate::interfaces::symbols::SymbolOp;
use crate::interfaces::{Callee, DynCallOpInterface, DynCallableOpInterface};
use crate::ir::{Ir, Op, Region, Value, Values};

/// The body of a function.
struct Routine {
    region: Region,
    first: Op,
    /// All that it defines.
    values: Vec<Value>,
    is_active: Cell<bool>,
}

/// A call in progress.
struct Frame {
    routine: Rc<Routine>,
    /// `None` for the caller outside.
    call: Option<Op>,
    /// Set if the routine was already active, so that the data of its values were saved.
    saved: Option<Charge>,
}

#[derive(Default)]
pub(super) struct Calls {
    frames: Vec<Frame>,
    saved: Vec<Datum>,
    targets: HashMap<Op, Target>,
}

#[derive(Clone)]
enum Target {
    Body(Rc<Routine>),
    Library(runner::Function),
}

impl Target {
    fn of_body(ir: &Ir, region: Region) -> Eval<Self> {
        let regions = region.walk(ir).flat_map(|op| op.regions(ir)).copied().chain([region]);
        let arguments = regions.flat_map(|region| region.blocks(ir)).flat_map(|block| block.arguments(ir));
        let values = arguments.chain(region.walk(ir).flat_map(|op| op.results(ir))).copied().collect();
        let first = flow::first_op(ir, region)?;
        Ok(Self::Body(Rc::new(Routine { region, first, values, is_active: false.into() })))
    }
}

impl Calls {
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// Whether the innermost call is of `region`.
    pub fn is_in(&self, region: Region) -> bool {
        self.frames.last().is_some_and(|frame| frame.routine.region == region)
    }

    /// Abandons the calls in progress, and gives their ops, innermost first.
    pub fn unwind(&mut self) -> Vec<Op> {
        self.saved.clear();
        let frames = self.frames.drain(..).rev();
        frames.inspect(|frame| frame.routine.is_active.set(false)).filter_map(|frame| frame.call).collect()
    }
}

/// The action of a call.
pub(super) fn call(m: &mut Interpreter<'_>, call: DynCallOpInterface) -> Eval<Action> {
    let arguments = call.arg_operands(m.ir);
    let enter = move |m: &mut Interpreter<'_>, target: &Target| {
        m.gather(&arguments);
        m.enter(target, Some(*call))
    };
    match call.callable_for_callee(m.ir) {
        Some(Callee::Symbol(name)) => {
            let callee = m.symbols.resolve(m.ir, call, name);
            let missing = || Fault::unsupported(format_args!("there is no symbol {}", name.display(m.ir)));
            let target = m.target(callee.ok_or_else(missing)?)?;
            Ok(Box::new(move |m| enter(m, &target)))
        }
        Some(Callee::Value(callee)) => Ok(Box::new(move |m| {
            let &Datum::Function(function, _) = m.get(callee) else { return Err(m.get(callee).misused("a function")) };
            let target = m.target(function)?;
            enter(m, &target)
        })),
        None => Err(Fault::unsupported("it does not say what it calls")),
    }
}

/// The action of an unregistered op, which can only be the return of an unregistered function.
pub(super) fn unregistered(m: &Interpreter<'_>, op: Op) -> Eval<Action> {
    let ir = m.ir;
    let ends_call = op.next_op(ir).is_none() && op.parent_region(ir).is_some_and(|region| m.calls.is_in(region));
    if !ends_call || !op.successors(ir).is_empty() || op.parent_op(ir).is_some_and(|it| it.kind(ir).is_registered(ir)) {
        return Err(Fault::unsupported("it is not registered"));
    }
    Ok(returning(op.operands(ir).into()))
}

/// The action of a terminator that returns `values` from a function.
pub(super) fn returning(values: Values) -> Action {
    Box::new(move |m| {
        m.gather(&values);
        m.close_scope();
        let Some(Frame { routine, call, saved }) = m.calls.frames.pop() else {
            return Err(Fault::unsupported("its function was not called"));
        };
        for &value in routine.values.iter().rev().take(if saved.is_some() { usize::MAX } else { 0 }) {
            let datum = m.calls.saved.pop().unwrap_or_default();
            m.put(value, datum);
        }
        routine.is_active.set(saved.is_some());
        m.next = call.and_then(|call| call.next_op(m.ir));
        call.map_or(Ok(()), |call| m.scatter(call.results(m.ir)))
    })
}

impl Interpreter<'_> {
    fn target(&mut self, function: Op) -> Eval<Target> {
        if let Some(known) = self.calls.targets.get(&function) {
            return Ok(known.clone());
        }
        let ir = self.ir;
        let name = ir.cast::<SymbolOp>(function).map_or("", |symbol| symbol.symbol_name().as_str(ir));
        let callable = ir.cast::<DynCallableOpInterface>(function);
        let callable =
            callable.ok_or_else(|| Fault::unsupported(format_args!("'{}' cannot be called", function.name(ir))))?;
        let target = match callable.callable_region(ir) {
            Some(region) => Target::of_body(ir, region)?,
            None => Target::Library(runner::Function::named(name).ok_or_else(|| {
                Fault::unsupported(format_args!("@{name} has no body, and is no function of the runner's library"))
            })?),
        };
        self.calls.targets.insert(function, target.clone());
        Ok(target)
    }

    pub(super) fn enter_from_outside(&mut self, function: Op, arguments: &[Datum]) -> Eval {
        let target = match *function.regions(self.ir) {
            [body] if !function.kind(self.ir).is_registered(self.ir) => Target::of_body(self.ir, body)?,
            _ => self.target(function)?,
        };
        (self.moving, self.next) = (arguments.to_vec(), None);
        self.enter(&target, None)
    }

    /// Starts `target` on the data that are moving.
    fn enter(&mut self, target: &Target, call: Option<Op>) -> Eval {
        let routine = match target {
            Target::Body(routine) => Rc::clone(routine),
            Target::Library(function) => {
                let arguments = std::mem::take(&mut self.moving);
                self.moving = Vec::from_iter(function.call(self, &arguments)?);
                return call.map_or(Ok(()), |call| self.scatter(call.results(self.ir)));
            }
        };
        let most = self.budget.limits.depth;
        if self.calls.depth() >= most {
            return Err(Fault::new(FaultKind::Limit, format_args!("more than {most} calls are in progress")));
        }
        let saved = routine.is_active.get().then(|| self.budget.charge_data(2 * routine.values.len())).transpose()?;
        if saved.is_some() {
            // Saving is far quicker than running, but a large function must not make steps arbitrarily slow.
            self.spend(routine.values.len() as u64 / 16)?;
            for &value in &routine.values {
                let datum = self.remove(value);
                self.calls.saved.push(datum);
            }
        }
        self.scatter(routine.region.arguments(self.ir))?;
        self.open_scope();
        self.next = Some(routine.first);
        routine.is_active.set(true);
        self.calls.frames.push(Frame { routine, call, saved });
        Ok(())
    }
}
