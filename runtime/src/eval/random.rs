//! Random values of a type.

use std::rc::Rc;

use super::{Array, Datum, Fault, Interpreter, Layout, Lifetime};
use crate::context::{BaseMemRefType, ComplexType, DYNAMIC, MemRefType, ShapedType, Type};
use crate::support::{ApFloat, ApInt, FloatKind, List};

type Draw<'a> = &'a mut dyn FnMut() -> u64;

/// A dynamic size, a rank or a usual index is below this.
const SMALL: u64 = 5;

impl Interpreter<'_> {
    /// A value of type `ty`, which depends only on the numbers that `draw` gives. It is `None` if the type has no
    /// [sampler](crate::Registry::add_sampler), or the value would exceed the limits.
    ///
    /// Numbers are often small or extreme, and an `index` or a dynamic size is small enough to use as one. A buffer is
    /// new, initialised and on the heap.
    pub fn random(&mut self, ty: Type, draw: &mut dyn FnMut() -> u64) -> Option<Datum> {
        let cx = self.ir;
        self.budget.admit(cx, ty).ok()?;
        if let Some(kind) = ty.float_kind() {
            Some(float(kind, draw).into())
        } else if ty.is_index() && draw() % 16 != 15 {
            Some(((draw() % SMALL) as i64).into())
        } else if let Some(width) = ty.int_or_index_width(cx) {
            Some(integer(width, draw).into())
        } else if let Some(part) = ty.cast::<ComplexType>(cx).map(|complex| complex.element(cx)) {
            Some(Datum::Complex(Rc::new([self.random(part, draw)?, self.random(part, draw)?])))
        } else if ty.is::<BaseMemRefType>(cx) {
            let contents = self.random_array(ty, draw)?;
            let layout = match ty.cast::<MemRefType>(cx) {
                Some(ranked) => Layout::of(cx, ranked, contents.shape(), &[]).ok()?,
                None => Layout::row_major(contents.shape()),
            };
            self.preallocate(ty.element_or_self(cx), layout, Lifetime::Heap, Some(&contents)).ok().map(Datum::from)
        } else if ty.is::<ShapedType>(cx) {
            self.random_array(ty, draw).map(Datum::from)
        } else {
            cx.catalog.evaluators.types.iter().rev().find_map(|sampler| sampler(cx, ty, draw))
        }
    }

    fn random_array(&mut self, ty: Type, draw: Draw<'_>) -> Option<Array> {
        let (cx, unranked) = (self.ir, [DYNAMIC; 3]);
        let declared = ty.ranked_shape(cx).unwrap_or_else(|| &unranked[..(draw() % 4) as usize]);
        let shape: List<i64> =
            declared.iter().map(|&size| if size == DYNAMIC { (draw() % SMALL) as i64 } else { size }).collect();
        let element = ty.element_or_self(cx);
        self.build_array(&shape, |m, _| m.random(element, draw).ok_or_else(|| Fault::unsupported("no sampler"))).ok()
    }
}

fn integer(width: u32, draw: Draw<'_>) -> ApInt {
    match draw() % 8 {
        0..4 => ApInt::from_i64(width, [0, 1, -1, 2, 3, -2, 4, 5, 7, -3, 8, -8][(draw() % 12) as usize]),
        4 if draw().is_multiple_of(2) => ApInt::signed_min(width),
        4 => ApInt::signed_max(width),
        5 => ApInt::from_i64(width, 1).shl((draw() % u64::from(width.max(1))) as u32),
        _ => ApInt::from_le_bytes(width, &Vec::from_iter((0..width.div_ceil(64)).flat_map(|_| draw().to_le_bytes()))),
    }
}

fn float(kind: FloatKind, draw: Draw<'_>) -> ApFloat {
    const SPECIAL: [f64; 8] = [0.0, -0.0, 1.0, -1.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN, 0.1];
    match draw() % 4 {
        0 | 1 => ApFloat::from_f64(kind, (draw() % 65) as f64 / 4.0 - 8.0),
        2 => ApFloat::from_f64(kind, SPECIAL[(draw() % 8) as usize]),
        // Not every pattern of an `f80` is a number.
        _ if kind.width() > 64 => ApFloat::from_f64(kind, f64::from_bits(draw())),
        _ => ApFloat::from_bits(kind, draw().into()),
    }
    .quieted()
}
