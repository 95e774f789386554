//! Memory, and the memrefs that view it.

use std::cell::{Cell, Ref, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::array::{advance, check_bounds, count};
use super::budget::Charge;
use super::constants::byte_size;
use super::{Array, Datum, Eval, Fault, Interpreter, Layout};
use crate::context::{Context, Type};
use crate::dialect::EffectKind;
use crate::ir::{Op, Value};
use crate::support::List;

/// How long memory lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lifetime {
    /// Until it is [freed](Interpreter::free).
    Heap,
    /// Until control leaves the function, or the nearest other op that [frees the stack](Op::frees_stack).
    Stack,
    /// For ever.
    Global,
    /// For ever, and it may not be written.
    Constant,
}

/// Something that a run did to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Access {
    /// What it did.
    pub kind: EffectKind,
    /// The [number](Buffer::memory) of the memory.
    pub memory: usize,
}

/// One allocation, with a cell for each element of the type that it was made for.
#[derive(Debug)]
pub(super) struct Memory {
    number: usize,
    element: Type,
    lifetime: Lifetime,
    cells: RefCell<Vec<Datum>>,
    charge: RefCell<Option<Charge>>,
    freed_by: Cell<Option<Op>>,
    /// A bit for each kind of access that is on record.
    recorded: Cell<u8>,
}

impl Memory {
    fn free(&self, op: Op) {
        self.freed_by.set(Some(op));
        drop((self.cells.take(), self.charge.take()));
    }

    #[inline]
    fn check_alive(&self) -> Eval {
        let Some(op) = self.freed_by.get() else { return Ok(()) };
        let deed = if self.lifetime == Lifetime::Stack { "ended the buffer's scope" } else { "freed it" };
        Err(Fault::undefined("the buffer has been freed").caused_by(op, deed))
    }
}

/// A memref: a view of memory, which other buffers may share.
#[derive(Clone, Debug)]
pub struct Buffer {
    memory: Rc<Memory>,
    element: Type,
    /// The cell at place 0 of the layout.
    start: i64,
    /// How many cells hold one element. It is more than one where bytes are viewed as another type.
    width: i64,
    layout: Layout,
}

impl Buffer {
    /// Which allocation it views. Each interpreter counts its own from 0.
    pub fn memory(&self) -> usize {
        self.memory.number
    }

    /// Whether its memory has been freed.
    pub fn is_freed(&self) -> bool {
        self.memory.freed_by.get().is_some()
    }

    /// The type of its elements.
    pub fn element(&self) -> Type {
        self.element
    }

    /// The size of each dimension.
    #[inline]
    pub fn shape(&self) -> &[i64] {
        &self.layout.sizes
    }

    /// Where its elements lie.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// A made-up address of place 0, which is the same in every run. Each allocation is aligned to 2^32 bytes.
    pub fn address(&self) -> i64 {
        ((self.memory.number as i64 + 1) << 32).wrapping_add(self.start)
    }

    /// Another view of the same memory. What lies outside the memory is found when it is accessed.
    #[must_use]
    pub fn with_layout(&self, layout: Layout) -> Self {
        Self { memory: Rc::clone(&self.memory), layout, ..*self }
    }

    /// The same view with its bits read as `element`, and with place 0 moved by `shift` of its present elements.
    pub fn with_element(&self, cx: &Context, element: Type, shift: i64) -> Eval<Self> {
        let sizes = byte_size(cx, element).zip(byte_size(cx, self.memory.element));
        let Some((size, cell)) = sizes.filter(|(size, cell)| size.is_power_of_two() && size.is_multiple_of(*cell))
        else {
            let (from, to) = (self.element.quoted(cx), element.quoted(cx));
            return Err(Fault::unsupported(format_args!("memory of {from} cannot be viewed as {to}")));
        };
        let start = self.start.saturating_add(shift.saturating_mul(self.width));
        Ok(Self { element, start, width: (size / cell) as i64, ..self.clone() })
    }

    /// Whether a cell holds an element as it is.
    pub(super) fn has_own_cells(&self) -> bool {
        self.element == self.memory.element
    }

    /// The cells of the element at `indices`.
    #[inline]
    fn cells(&self, indices: &[i64]) -> Eval<Range<usize>> {
        self.memory.check_alive()?;
        check_bounds(self.shape(), indices)?;
        let first =
            || usize::try_from(self.layout.place(indices)?.checked_mul(self.width)?.checked_add(self.start)?).ok();
        let cells = first().map(|first| first..first + self.width as usize);
        let cells = cells.filter(|cells| cells.end <= self.memory.cells.borrow().len());
        cells.ok_or_else(|| Fault::undefined(format_args!("the index {indices:?} is out of bounds of the allocation")))
    }

    /// The cells of all elements, unless some lie outside the memory, or there are more than it has.
    pub(super) fn contents(&self) -> Option<Vec<Datum>> {
        let (memory, mut contents) = (self.whole_memory(), Vec::new());
        let mut indices: List<i64> = self.shape().iter().map(|_| 0).collect();
        let mut has_more = count(self.shape()).ok().filter(|&count| count <= memory.len())? > 0;
        while has_more {
            contents.extend_from_slice(&memory[self.cells(&indices).ok()?]);
            has_more = advance(&mut indices, self.shape());
        }
        Some(contents)
    }

    pub(super) fn whole_memory(&self) -> Ref<'_, Vec<Datum>> {
        self.memory.cells.borrow()
    }
}

impl Interpreter<'_> {
    /// The memref that `value` holds.
    #[inline]
    pub fn buffer(&self, value: Value) -> Eval<Rc<Buffer>> {
        self.get(value).buffer().cloned()
    }

    /// A buffer in new memory, which is uninitialised.
    pub fn allocate(&mut self, element: Type, layout: Layout, lifetime: Lifetime) -> Eval<Buffer> {
        let buffer = self.preallocate(element, layout, lifetime, None)?;
        self.record(&buffer.memory, EffectKind::Allocate)?;
        Ok(buffer)
    }

    /// A buffer that counts as there from the start, as a global or an argument is, and that holds `contents`.
    pub fn preallocate(
        &mut self,
        element: Type,
        layout: Layout,
        lifetime: Lifetime,
        contents: Option<&Array>,
    ) -> Eval<Buffer> {
        self.budget.admit(self.ir, element)?;
        let (start, len) = layout.extent()?;
        let (mut cells, charge) = self.budget.reserve(len)?;
        self.spend(len as u64)?;
        cells.resize(len, Datum::Uninitialized);
        let (number, cells, charge) = (self.allocations, RefCell::new(cells), RefCell::new(Some(charge)));
        let (freed_by, recorded) = Default::default();
        let memory = Rc::new(Memory { number, element, lifetime, cells, charge, freed_by, recorded });
        self.allocations += 1;
        self.stack.extend((lifetime == Lifetime::Stack).then(|| Rc::clone(&memory)));
        let buffer = Buffer { memory, element, start, width: 1, layout };
        if let Some(contents) = contents {
            self.for_each_index(buffer.shape(), |m, at| m.write(&buffer, at, contents.get(at)?.clone()))?;
        }
        Ok(buffer)
    }

    /// Frees the memory of `buffer`, which must be alive and on the heap.
    pub fn free(&mut self, buffer: &Buffer) -> Eval {
        buffer.memory.check_alive()?;
        if buffer.memory.lifetime != Lifetime::Heap {
            return Err(Fault::undefined("the buffer is not on the heap"));
        }
        buffer.memory.free(self.op());
        self.record(&buffer.memory, EffectKind::Free)
    }

    /// Frees what was put on the stack since it had this `height`.
    pub(super) fn pop_stack(&mut self, height: usize) {
        let op = self.op();
        self.stack.drain(height..).for_each(|memory| memory.free(op));
    }

    /// The element of `buffer` at `indices`, which must have been written.
    #[inline]
    pub fn load(&mut self, buffer: &Buffer, indices: &[i64]) -> Eval<Datum> {
        match self.read(buffer, indices)? {
            Datum::Uninitialized => Err(Fault::undefined(format_args!("the element {indices:?} is uninitialised"))),
            element => Ok(element),
        }
    }

    /// Replaces the element of `buffer` at `indices`.
    #[inline]
    pub fn store(&mut self, buffer: &Buffer, indices: &[i64], element: Datum) -> Eval {
        if buffer.memory.lifetime == Lifetime::Constant {
            return Err(Fault::undefined("the buffer is constant"));
        }
        self.write(buffer, indices, element)?;
        self.record(&buffer.memory, EffectKind::Write)
    }

    /// Copies between buffers of one shape, which may overlap. What is uninitialised stays so.
    pub fn copy(&mut self, source: &Buffer, target: &Buffer) -> Eval {
        let (from, to) = (source.shape(), target.shape());
        if from != to {
            return Err(Fault::undefined(format_args!("the shapes {from:?} and {to:?} differ")));
        }
        let elements = self.build_array(from, |m, at| m.read(source, at))?;
        self.for_each_index(to, |m, at| m.store(target, at, elements.get(at)?.clone()))
    }

    #[inline]
    fn read(&mut self, buffer: &Buffer, indices: &[i64]) -> Eval<Datum> {
        let cells = buffer.cells(indices)?;
        self.record(&buffer.memory, EffectKind::Read)?;
        let cells = &buffer.whole_memory()[cells];
        if buffer.has_own_cells() {
            return Ok(cells[0].clone());
        }
        let mut bytes = Vec::new();
        match cells.iter().find(|cell| cell.append_bytes(&mut bytes).is_none()) {
            Some(Datum::Poison(poison)) => Ok(Datum::Poison(*poison)),
            Some(_) => Ok(Datum::Uninitialized),
            None => self.decode(buffer.element, &bytes),
        }
    }

    #[inline]
    fn write(&mut self, buffer: &Buffer, indices: &[i64], element: Datum) -> Eval {
        let cells = buffer.cells(indices)?;
        let cells = &mut buffer.memory.cells.borrow_mut()[cells];
        if buffer.has_own_cells() {
            cells[0] = element;
            return Ok(());
        }
        let mut bytes = Vec::new();
        if element.append_bytes(&mut bytes).is_none() {
            let is_uninitialized = matches!(element, Datum::Uninitialized);
            cells.fill(if is_uninitialized { element } else { self.poison("it stored poison") });
            return Ok(());
        }
        let parts = bytes.chunks((bytes.len() / cells.len()).max(1));
        cells
            .iter_mut()
            .zip(parts)
            .try_for_each(|(cell, part)| self.decode(buffer.memory.element, part).map(|it| *cell = it))
    }

    #[inline]
    fn record(&mut self, memory: &Memory, kind: EffectKind) -> Eval {
        let bit = 1 << kind as u8;
        if let Some(accesses) = self.accesses.as_mut().filter(|_| memory.recorded.get() & bit == 0) {
            self.budget.keep(2 * size_of::<Access>())?;
            memory.recorded.set(memory.recorded.get() | bit);
            accesses.push(Access { kind, memory: memory.number });
        }
        Ok(())
    }
}
