//! The state of a run, and the loop that drives it.

use std::cell::OnceCell;
use std::io;
use std::rc::Rc;

use hashbrown::HashMap;

use super::budget::Budget;
use super::buffer::Memory;
use super::calls::Calls;
use super::step::Prepared;
use super::{Access, Datum, Eval, Fault, FaultKind, Limits, Poison, RunError};
use crate::context::{Attr, FlatSymbolRefAttr};
use crate::dialect::Trait;
use crate::interfaces::symbols::SymbolTables;
use crate::ir::{Ir, Op, Region, Value};

/// A value with more uses is copied when it is changed, rather than look at them all.
const MOST_USES_FOLLOWED: usize = 16;

/// Runs the ops of an [`Ir`], which must have been verified.
///
/// Its caller uses [`call`](Self::call) or [`run_op`](Self::run_op). The other methods are for a
/// [`Step`](super::Step), and to make arguments. Globals and the count of steps last from one run to the next.
pub struct Interpreter<'a> {
    pub(super) ir: &'a Ir,
    /// For each op, once it has been reached.
    prepared: Rc<[OnceCell<Prepared>]>,
    /// For each value. A recursive call saves those of its function.
    slots: Vec<Datum>,
    /// The op that is running, and the one that is to run after it.
    op: Option<Op>,
    pub(super) next: Option<Op>,
    /// The innermost region that a step is running itself.
    pub(super) region: Option<Region>,
    /// Data on their way from one list of values to another.
    pub(super) moving: Vec<Datum>,
    pub(super) calls: Calls,
    /// The memory on the stack, and how much there was when each open scope was entered.
    pub(super) stack: Vec<Rc<Memory>>,
    pub(super) scopes: Vec<usize>,
    pub(super) allocations: usize,
    pub(super) accesses: Option<Vec<Access>>,
    pub(super) budget: Budget,
    pub(super) symbols: SymbolTables,
    /// Where ops are copied to be folded.
    pub(super) scratch: Option<Box<Ir>>,
    globals: HashMap<Op, Datum>,
    output: Option<&'a mut dyn io::Write>,
    printed: String,
    pub(super) is_exact: bool,
}

crate::support::debug_by_name!(Interpreter<'_>);

impl<'a> Interpreter<'a> {
    /// An interpreter with the default [`Limits`], which keeps what is printed.
    pub fn new(ir: &'a Ir) -> Self {
        Self {
            ir,
            prepared: std::iter::repeat_with(OnceCell::new).take(ir.op_capacity()).collect(),
            slots: vec![Datum::Uninitialized; ir.value_capacity()],
            op: None,
            next: None,
            region: None,
            moving: Vec::new(),
            calls: Calls::default(),
            stack: Vec::new(),
            scopes: Vec::new(),
            allocations: 0,
            accesses: None,
            budget: Budget::new(),
            symbols: SymbolTables::new(),
            scratch: None,
            globals: HashMap::new(),
            output: None,
            printed: String::new(),
            is_exact: true,
        }
    }

    /// Sets the limits.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.budget.limits = limits;
        self
    }

    /// Sends what the program prints to `output`.
    #[must_use]
    pub fn with_output(self, output: &'a mut dyn io::Write) -> Self {
        Self { output: Some(output), ..self }
    }

    /// Keeps a record of [`accesses`](Self::accesses).
    #[must_use]
    pub fn recording(self) -> Self {
        Self { accesses: Some(Vec::new()), ..self }
    }

    /// Calls `function`, which has `CallableOpInterface`, and gives what it returns.
    ///
    /// Where no dialect has functions, an unregistered op with one region can stand for one. An unregistered op that
    /// ends one of its blocks then returns its operands.
    pub fn call(&mut self, function: impl Into<Op>, arguments: &[Datum]) -> Result<Vec<Datum>, RunError> {
        let function = function.into();
        self.run(function, |m| {
            m.enter_from_outside(function, arguments)?;
            m.next.map_or(Ok(()), |first| m.run_until(first, None))?;
            Ok(std::mem::take(&mut m.moving))
        })
    }

    /// Calls the function of this name in the symbol table `module`.
    pub fn call_named(
        &mut self,
        module: impl Into<Op>,
        name: &str,
        arguments: &[Datum],
    ) -> Result<Vec<Datum>, RunError> {
        let (module, name) = (module.into(), FlatSymbolRefAttr::new(self.ir, name));
        let function = self.run(module, |m| m.resolve(name))?;
        self.call(function, arguments)
    }

    /// Runs one op that is no terminator, and gives its results. What its regions use from outside must be
    /// [`set`](Self::set) first.
    pub fn run_op(&mut self, op: impl Into<Op>, operands: &[Datum]) -> Result<Vec<Datum>, RunError> {
        let (op, ir) = (op.into(), self.ir);
        self.run(op, |m| {
            if op.has_trait(ir, Trait::Terminator) {
                return Err(Fault::unsupported("a terminator runs only with its block"));
            }
            m.set_all(op.operands(ir), operands.iter().cloned())?;
            m.run_until(op, op.next_op(ir))?;
            Ok(op.results(ir).iter().map(|&result| m.get(result).clone()).collect())
        })
    }

    /// Does `work` for a caller outside, and leaves nothing of a failed run behind.
    fn run<T>(&mut self, start: Op, work: impl FnOnce(&mut Self) -> Eval<T>) -> Result<T, RunError> {
        if self.op.is_some() {
            let fault = Fault::unsupported("a step cannot start another run of its interpreter");
            return Err(fault.located(self.ir, start, &[]));
        }
        let height = self.stack.len();
        self.op = Some(start);
        self.budget.start();
        let outcome = work(self).map_err(|fault| {
            self.pop_stack(height);
            self.scopes.clear();
            self.moving.clear();
            fault.located(self.ir, start, &self.calls.unwind())
        });
        self.op = None;
        outcome
    }

    /// Runs from `op` until control ends, or comes to `stop` in the same call.
    fn run_until(&mut self, mut op: Op, stop: Option<Op>) -> Eval {
        let (table, depth) = (Rc::clone(&self.prepared), self.calls.depth());
        loop {
            self.op = Some(op);
            let prepared = table[op.index()].get_or_init(|| self.prepare(op));
            self.next = prepared.next;
            if let Err(fault) = self.spend(1).and_then(|()| (prepared.action)(self)) {
                self.recover(op, fault)?;
            }
            match self.next {
                Some(next) if Some(next) != stop || self.calls.depth() > depth => op = next,
                _ => return Ok(()),
            }
        }
    }

    /// A pure op is defined for all operands, so it hands on the poison that it meets.
    #[cold]
    fn recover(&mut self, op: Op, fault: Fault) -> Eval {
        let ir = self.ir;
        let is_total = op.regions(ir).is_empty() && !op.has_trait(ir, Trait::Terminator) && op.is_pure(ir);
        if is_total { self.give_poison(fault) } else { Err(fault) }.map_err(|fault| fault.at(op))
    }

    /// Makes all results poison, if `fault` allows that.
    #[cold]
    pub(super) fn give_poison(&mut self, fault: Fault) -> Eval {
        let poison = fault.into_poison(self.op())?;
        self.op().results(self.ir).iter().for_each(|&result| self.put(result, poison.clone()));
        Ok(())
    }

    /// Runs `region` of the running op with these arguments, and gives the operands of the terminator that left it.
    pub fn run_region(&mut self, region: Region, arguments: impl IntoIterator<Item = Datum>) -> Eval<&'a [Value]> {
        self.set_all(region.arguments(self.ir), arguments)?;
        self.run_body(region)
    }

    /// As [`run_region`](Self::run_region), with the arguments that have been [`set`](Self::set).
    pub fn run_body(&mut self, region: Region) -> Eval<&'a [Value]> {
        let (ir, outer, height) = (self.ir, (self.op, self.next, self.region), self.stack.len());
        let Some(first) = region.entry(ir).and_then(|entry| entry.first_op(ir)) else { return Ok(&[]) };
        self.budget.check_stack()?;
        self.region = Some(region);
        let outcome = self.run_until(first, None);
        let last = self.op();
        if self.stack.len() > height && region.parent_op(ir).is_some_and(|owner| owner.frees_stack(ir)) {
            self.pop_stack(height);
        }
        (self.op, self.next, self.region) = outer;
        outcome.map(|()| if last.has_trait(ir, Trait::Terminator) { last.operands(ir) } else { &[] })
    }

    /// Whether no [inexact](super::Step::inexact) step has run, so that the results so far are the only right ones.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Whether a run has come to `op`.
    #[cfg(feature = "testing")]
    pub(crate) fn has_reached(&self, op: Op) -> bool {
        self.prepared[op.index()].get().is_some()
    }

    /// Whether `op` is run by asking its folder or its laws, so that running it cannot show them wrong.
    pub fn runs_by_folding(&mut self, op: impl Into<Op>) -> bool {
        self.prepare(op.into()).folds
    }

    /// The IR.
    #[inline]
    pub fn ir(&self) -> &'a Ir {
        self.ir
    }

    /// The op that is running.
    ///
    /// # Panics
    /// If none is.
    #[inline]
    #[track_caller]
    pub fn op(&self) -> Op {
        self.op.expect("no op is running")
    }

    /// What `value` holds.
    #[inline]
    pub fn get(&self, value: Value) -> &Datum {
        &self.slots[value.index()]
    }

    /// What the operand `value` holds. After its last use it lets go of an array, which can then be changed in place, so
    /// the op must not read it again.
    #[inline]
    pub fn take(&mut self, value: Value) -> Datum {
        match self.get(value) {
            Datum::Array(_) if self.is_last_use(value) => self.remove(value),
            datum => datum.clone(),
        }
    }

    /// What `value` holds, which then holds nothing until it is set again.
    #[inline]
    pub fn remove(&mut self, value: Value) -> Datum {
        std::mem::take(&mut self.slots[value.index()])
    }

    /// Whether the running op uses `value` once, and nothing can read it before it is defined again.
    fn is_last_use(&self, value: Value) -> bool {
        let (ir, Some(op)) = (self.ir, self.op) else { return false };
        let block = op.parent_block(ir);
        // An evaluator may keep something of its own in the arguments of its regions.
        let is_lent = value.defining_op(ir).is_none() && op.parent_region(ir) == self.region;
        let is_over = |user: Op| [user].into_iter().chain(user.ancestors(ir)).any(|it| it.is_before(ir, op));
        !is_lent
            && value.parent_block(ir) == block
            && value.users(ir).nth(MOST_USES_FOLLOWED).is_none()
            && value.users(ir).filter(|&user| !is_over(user)).eq([op])
    }

    /// Gives `value` its datum. A shape that its type excludes is undefined behaviour.
    #[inline]
    pub fn set(&mut self, value: Value, datum: Datum) -> Eval {
        // A number like the one that it replaces fits as well as that did.
        match (&mut self.slots[value.index()], datum) {
            (Datum::Int(old), Datum::Int(new)) if old.width() == new.width() => *old = new,
            (Datum::Float(old), Datum::Float(new)) if old.kind() == new.kind() => *old = new,
            (slot, datum) => {
                datum.check(self.ir, value.ty(self.ir))?;
                *slot = datum;
            }
        }
        Ok(())
    }

    /// Gives the one result of the running op its datum.
    #[inline]
    pub(super) fn set_result(&mut self, datum: Datum) -> Eval {
        match *self.op().results(self.ir) {
            [result] => self.set(result, datum),
            ref results => Err(miscounted(results, 1)),
        }
    }

    /// As [`set`](Self::set), for a datum that is known to fit.
    #[inline]
    pub(super) fn put(&mut self, value: Value, datum: Datum) {
        self.slots[value.index()] = datum;
    }

    /// Gives each result of the running op its datum.
    #[inline]
    pub fn set_results(&mut self, results: impl IntoIterator<Item = Datum>) -> Eval {
        self.set_all(self.op().results(self.ir), results)
    }

    #[inline]
    pub(super) fn set_all(&mut self, values: &[Value], data: impl IntoIterator<Item = Datum>) -> Eval {
        let mut given = 0;
        for datum in data {
            values.get(given).map_or(Ok(()), |&value| self.set(value, datum))?;
            given += 1;
        }
        if given == values.len() { Ok(()) } else { Err(miscounted(values, given)) }
    }

    /// Poison that comes from the running op, for this reason.
    pub fn poison(&self, reason: &'static str) -> Datum {
        Datum::Poison(Poison { origin: self.op, reason })
    }

    /// The symbol that `reference` names, as seen from the running op.
    pub fn resolve(&mut self, reference: impl Into<Attr>) -> Eval<Op> {
        let (ir, from, reference) = (self.ir, self.op(), reference.into());
        let found = self.symbols.resolve(ir, from, reference);
        found.ok_or_else(|| Fault::unsupported(format_args!("there is no symbol {}", reference.display(ir))))
    }

    /// The datum that belongs to the op `symbol`, which `make` gives when it is first needed.
    pub fn global(&mut self, symbol: impl Into<Op>, make: impl FnOnce(&mut Self) -> Eval<Datum>) -> Eval<Datum> {
        let symbol = symbol.into();
        if let Some(known) = self.globals.get(&symbol) {
            return Ok(known.clone());
        }
        let made = make(self)?;
        self.globals.insert(symbol, made.clone());
        Ok(made)
    }

    /// Adds `text` to the program's output.
    pub fn print(&mut self, text: impl std::fmt::Display) -> Eval {
        let Some(output) = &mut self.output else {
            let text = text.to_string();
            self.budget.keep(2 * text.len())?;
            self.printed.push_str(&text);
            return Ok(());
        };
        write!(output, "{text}").map_err(|error| Fault::new(FaultKind::Output, error))
    }

    /// All that has been printed, unless it went to [an output](Self::with_output).
    pub fn printed(&self) -> &str {
        &self.printed
    }

    /// The first access of each kind to each allocation, in order, if the interpreter is [`recording`](Self::recording).
    pub fn accesses(&self) -> &[Access] {
        self.accesses.as_deref().unwrap_or_default()
    }
}

fn miscounted(values: &[Value], given: usize) -> Fault {
    Fault::unsupported(format_args!("the number of values is {given} instead of {}", values.len()))
}
