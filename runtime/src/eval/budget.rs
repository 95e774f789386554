//! The limits of a run, and what it has spent.

use std::cell::Cell;
use std::rc::Rc;

use super::{Datum, Eval, Fault, FaultKind, Interpreter};
use crate::context::{BaseMemRefType, ComplexType, Context, Type, dense_bytes};

/// The widest integer that is computed with. The time of a product grows faster than its width.
const MOST_BITS: u32 = 4096;

/// How much of the thread's stack may be taken by evaluators that run regions within each other's.
const MOST_STACK_BYTES: usize = 1 << 20;

/// About what the context keeps for a type or an attribute, besides its elements.
const INTERNED_BYTES: usize = 128;

/// How much an [`Interpreter`] may do, over all its runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    steps: u64,
    pub(super) depth: usize,
    memory: usize,
}

impl Limits {
    /// 250 million steps, 100,000 calls in progress, and 1 GiB.
    pub const fn new() -> Self {
        Self { steps: 250_000_000, depth: 100_000, memory: 1 << 30 }
    }

    /// Sets the number of steps. Each op that runs is one, and so is each element that it makes or visits.
    #[must_use]
    pub const fn steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Sets how many calls may be in progress at once.
    #[must_use]
    pub const fn depth(self, depth: usize) -> Self {
        Self { depth, ..self }
    }

    /// Sets how many bytes may be in use at once. An element of any type takes at least 32.
    #[must_use]
    pub const fn memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

pub(super) struct Budget {
    pub limits: Limits,
    steps: u64,
    bytes: Rc<Cell<usize>>,
    /// The most that one datum may take, by the types that were met so far.
    datum_bytes: usize,
    /// Where the thread's stack stood when the run began.
    stack_start: usize,
}

/// Bytes that count as used until this is dropped.
#[derive(Debug)]
pub(super) struct Charge {
    bytes: usize,
    total: Rc<Cell<usize>>,
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.total.set(self.total.get() - self.bytes);
    }
}

#[inline(never)]
fn stack_position() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}

impl Budget {
    pub fn new() -> Self {
        Self { limits: Limits::new(), steps: 0, bytes: Rc::default(), datum_bytes: size_of::<Datum>(), stack_start: 0 }
    }

    pub fn start(&mut self) {
        self.stack_start = stack_position();
    }

    pub fn check_stack(&self) -> Eval {
        if self.stack_start.abs_diff(stack_position()) > MOST_STACK_BYTES {
            return Err(Fault::new(FaultKind::Limit, "too many ops that run their own regions are in progress"));
        }
        Ok(())
    }

    pub fn charge(&self, bytes: usize) -> Eval<Charge> {
        self.keep(bytes)?;
        Ok(Charge { bytes, total: Rc::clone(&self.bytes) })
    }

    /// Counts bytes that are never given back.
    pub fn keep(&self, bytes: usize) -> Eval {
        let most = self.limits.memory;
        let total = self.bytes.get().checked_add(bytes).filter(|&total| total <= most);
        let exceeded = || Fault::new(FaultKind::Limit, format_args!("more than {most} bytes of memory are needed"));
        self.bytes.set(total.ok_or_else(exceeded)?);
        Ok(())
    }

    /// Charges for `count` data and what holds them.
    pub fn charge_data(&self, count: usize) -> Eval<Charge> {
        self.charge(count.saturating_add(8).saturating_mul(self.datum_bytes))
    }

    /// Empty room for `count` data.
    pub fn reserve(&self, count: usize) -> Eval<(Vec<Datum>, Charge)> {
        let (charge, mut data) = (self.charge_data(count)?, Vec::new());
        data.try_reserve_exact(count).map_err(|_| Fault::new(FaultKind::Limit, "the system has no more memory"))?;
        Ok((data, charge))
    }

    /// Allows for what the values of `ty`, or its elements, hold outside their own bytes.
    pub fn admit(&mut self, cx: &Context, ty: Type) -> Eval {
        let (mut scalar, mut outside) = (ty, 0);
        while scalar.element_or_self(cx) != scalar {
            scalar = scalar.element_or_self(cx);
            outside = if scalar.is::<BaseMemRefType>(cx) { 256 } else { outside };
        }
        if let Some(complex) = scalar.cast::<ComplexType>(cx) {
            (scalar, outside) = (complex.element(cx), outside + 3 * size_of::<Datum>());
        }
        match scalar.int_or_index_width(cx) {
            Some(width) if width > MOST_BITS => {
                return Err(Fault::unsupported(format_args!("an integer has more than {MOST_BITS} bits")));
            }
            Some(width @ 65..) => outside += 128 + width as usize / 4,
            _ => {}
        }
        self.datum_bytes = self.datum_bytes.max(size_of::<Datum>() + outside);
        Ok(())
    }
}

impl Interpreter<'_> {
    /// Counts `steps` more, for work that an evaluator does in a loop of its own.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Eval {
        let budget = &mut self.budget;
        budget.steps = budget.steps.saturating_add(steps);
        if budget.steps > budget.limits.steps {
            return Err(Fault::new(FaultKind::Limit, format_args!("the run takes over {} steps", budget.limits.steps)));
        }
        Ok(())
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.budget.steps
    }

    /// Does `work`, and counts the types and attributes that it made as memory, since the context never frees them.
    pub fn interning<T>(&mut self, work: impl FnOnce(&mut Self) -> Eval<T>) -> Eval<T> {
        let cx = self.ir();
        let measure = || (cx.attrs.len() + cx.types.len(), dense_bytes());
        let before = measure();
        let result = work(self)?;
        let after = measure();
        if after.0 > before.0 {
            let each = INTERNED_BYTES + self.budget.datum_bytes;
            self.budget.keep((after.0 - before.0) * each + after.1.wrapping_sub(before.1))?;
        }
        Ok(result)
    }
}
