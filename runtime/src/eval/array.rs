//! Vectors and tensors.

use std::rc::Rc;

use super::budget::Charge;
use super::{Datum, Eval, Fault, Interpreter};
use crate::context::DYNAMIC;
use crate::ir::Value;
use crate::support::List;

/// The elements of a vector or a tensor, in row-major order.
#[derive(Debug)]
pub struct Array {
    shape: List<i64>,
    elements: Vec<Datum>,
    _charge: Option<Charge>,
}

/// The number of elements of `shape`, or `usize::MAX` if there are more.
pub(super) fn count(shape: &[i64]) -> Eval<usize> {
    shape.iter().try_fold(1, |count: usize, &size| match usize::try_from(size) {
        Ok(size) => Ok(count.saturating_mul(size)),
        Err(_) => Err(Fault::undefined(format_args!("the size {size} is negative"))),
    })
}

/// How many of the innermost dimensions start again at the element with this position.
pub(super) fn ended_dims(shape: &[i64], mut position: usize) -> usize {
    let starts_again = |&&size: &&i64| {
        let is_first = position.is_multiple_of(size as usize);
        position /= size as usize;
        is_first
    };
    shape.iter().rev().take_while(starts_again).count()
}

/// Moves `indices` to the next element of `shape`, and says whether there is one.
pub(super) fn advance(indices: &mut [i64], shape: &[i64]) -> bool {
    indices.iter_mut().zip(shape).rev().any(|(index, &size)| {
        *index = if *index + 1 < size { *index + 1 } else { 0 };
        *index > 0
    })
}

#[inline]
pub(super) fn check_bounds(shape: &[i64], indices: &[i64]) -> Eval {
    if shape.len() == indices.len() && (0..shape.len()).all(|dim| (0..shape[dim]).contains(&indices[dim])) {
        return Ok(());
    }
    Err(Fault::undefined(format_args!("the index {indices:?} is out of bounds of the shape {shape:?}")))
}

impl Array {
    /// An array to pass as an argument. An evaluator uses [`Interpreter::build_array`], which minds the limits.
    pub fn new(shape: &[i64], elements: impl IntoIterator<Item = impl Into<Datum>>) -> Eval<Self> {
        let elements = elements.into_iter().map(Into::into).collect();
        Self { shape: List::new(), elements, _charge: None }.reshaped(shape)
    }

    /// The size of each dimension.
    #[inline]
    pub fn shape(&self) -> &[i64] {
        &self.shape
    }

    /// All elements.
    pub fn elements(&self) -> &[Datum] {
        &self.elements
    }

    #[inline]
    fn position(&self, indices: &[i64]) -> Eval<usize> {
        let shape = self.shape();
        check_bounds(shape, indices)?;
        Ok((0..shape.len()).fold(0, |outer, dim| outer * shape[dim] + indices[dim]) as usize)
    }

    /// The element at `indices`. Out of bounds, it is undefined behaviour.
    #[inline]
    pub fn get(&self, indices: &[i64]) -> Eval<&Datum> {
        Ok(&self.elements[self.position(indices)?])
    }

    /// Replaces the element at `indices`. Out of bounds, it is undefined behaviour.
    #[inline]
    pub fn set(&mut self, indices: &[i64], element: Datum) -> Eval {
        let position = self.position(indices)?;
        self.elements[position] = element;
        Ok(())
    }

    /// The same elements under another shape. If that has more or fewer, it is undefined behaviour.
    pub fn reshaped(self, shape: &[i64]) -> Eval<Self> {
        let len = self.elements.len();
        if count(shape)? != len {
            return Err(Fault::undefined(format_args!("the shape {shape:?} does not have {len} elements")));
        }
        Ok(Self { shape: shape.into(), ..self })
    }
}

impl Interpreter<'_> {
    /// Calls `visit` with the indices of each element of `shape`, in row-major order. Each is a step.
    pub fn for_each_index(&mut self, shape: &[i64], mut visit: impl FnMut(&mut Self, &[i64]) -> Eval) -> Eval {
        let mut indices: List<i64> = shape.iter().map(|_| 0).collect();
        let mut has_more = count(shape)? > 0;
        while has_more {
            self.spend(1)?;
            visit(self, &indices)?;
            has_more = advance(&mut indices, shape);
        }
        Ok(())
    }

    /// The array whose elements `element` gives, from their indices. A negative size is undefined behaviour.
    pub fn build_array(
        &mut self,
        shape: &[i64],
        mut element: impl FnMut(&mut Self, &[i64]) -> Eval<Datum>,
    ) -> Eval<Array> {
        self.build_array_dyn(shape, &mut element)
    }

    fn build_array_dyn(
        &mut self,
        shape: &[i64],
        element: &mut dyn FnMut(&mut Self, &[i64]) -> Eval<Datum>,
    ) -> Eval<Array> {
        let (mut elements, charge) = self.budget.reserve(count(shape)?)?;
        self.for_each_index(shape, |m, indices| element(m, indices).map(|it| elements.push(it)))?;
        Ok(Array { shape: shape.into(), elements, _charge: Some(charge) })
    }

    /// The array that has the first of `elements`, in row-major order.
    pub fn collect_array(&mut self, shape: &[i64], elements: impl IntoIterator<Item = Eval<Datum>>) -> Eval<Array> {
        let mut elements = elements.into_iter();
        let lacking = || Err(Fault::undefined(format_args!("the shape {shape:?} needs more elements")));
        self.build_array(shape, |_, _| elements.next().unwrap_or_else(lacking))
    }

    /// The vector or tensor that `value` holds. Poison of a static shape is an array of poison.
    pub fn array(&mut self, value: Value) -> Eval<Rc<Array>> {
        let ir = self.ir();
        match (self.get(value), value.ty(ir).ranked_shape(ir)) {
            (&Datum::Poison(poison), Some(shape)) if !shape.contains(&DYNAMIC) => {
                self.build_array(shape, |_, _| Ok(Datum::Poison(poison))).map(Rc::new)
            }
            (datum, _) => datum.array().cloned(),
        }
    }

    /// As [`array`](Self::array), to change. It is copied only if something else may still read it.
    pub fn take_array(&mut self, value: Value) -> Eval<Array> {
        let array = self.array(value)?;
        drop(self.take(value));
        self.unshare(array)
    }

    /// `array` itself if nothing else holds it, and otherwise a copy.
    pub fn unshare(&mut self, array: Rc<Array>) -> Eval<Array> {
        Rc::try_unwrap(array)
            .or_else(|shared| self.collect_array(&shared.shape, shared.elements.iter().cloned().map(Ok)))
    }
}
