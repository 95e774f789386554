//! The source of all randomness, as a list of numbers that can be replayed and made smaller.

use crate::context::{
    ArrayAttr, Attr, BaseMemRefType, ComplexType, Context, DenseElementsAttr, FloatAttr, IntegerAttr, ShapedType, Type,
};
use crate::support::ApInt;

/// The most elements that a constant spells out. A larger one is a splat.
const MOST_ELEMENTS: i64 = 32;

/// A stream of random decisions, which is the same for a seed on every platform.
///
/// Each decision is recorded as a number, and 0 always stands for the simplest outcome.
#[derive(Clone, Debug)]
pub struct Choices {
    /// The decisions so far, and then those that are still to be replayed.
    recorded: Vec<u32>,
    made: usize,
    /// The state of SplitMix64. Without it, every decision after the recorded ones is 0.
    state: Option<u64>,
}

impl Choices {
    /// The stream of this seed.
    pub fn from_seed(seed: u64) -> Self {
        Self::new(&[], Some(seed))
    }

    pub(super) fn new(first: &[u32], seed: Option<u64>) -> Self {
        Self { recorded: first.to_vec(), made: 0, state: seed }
    }

    /// The decisions that were made, without the zeros at their end.
    pub(super) fn into_made(mut self) -> Vec<u32> {
        self.recorded.truncate(self.recorded[..self.made].iter().rposition(|&it| it != 0).map_or(0, |last| last + 1));
        self.recorded
    }

    /// A number below `end`, or 0 if there is none.
    pub fn below(&mut self, end: usize) -> usize {
        let end = u32::try_from(end).unwrap_or(u32::MAX);
        if end < 2 {
            return 0;
        }
        if self.made == self.recorded.len() {
            self.recorded.push(self.state.as_mut().map_or(0, |state| (next_random(state) >> 32) as u32));
        }
        self.recorded[self.made] %= end;
        self.made += 1;
        self.recorded[self.made - 1] as usize
    }

    /// True once in `n` times.
    pub fn one_in(&mut self, n: usize) -> bool {
        self.below(n) + 1 == n
    }

    /// One of `items`, of which the simplest comes first.
    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    pub(super) fn of<T: Copy, const N: usize>(&mut self, items: [T; N]) -> T {
        items[self.below(N)]
    }

    /// A number from `min` to `max`, near 0 where that is allowed.
    pub(super) fn within(&mut self, min: i64, max: i64) -> Option<i64> {
        let nearest = (min <= max).then(|| 0.clamp(min, max))?;
        let distance = self.below(max.abs_diff(min).min(4) as usize + 1) as i64;
        let others = [nearest.checked_add(distance), nearest.checked_sub(distance)];
        others.into_iter().flatten().find(|it| (min..=max).contains(it)).or(Some(nearest))
    }

    /// The numbers below `len`, in some order.
    pub(super) fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut left: Vec<usize> = (0..len).collect();
        (0..len).map(|_| left.remove(self.below(left.len()))).collect()
    }

    /// A constant of an integer, index or float type, or of a static vector or tensor with such elements or complex
    /// ones. It is often small, and often a value at which arithmetic changes its ways, such as -1, the least integer
    /// or NaN.
    pub fn constant(&mut self, cx: &Context, ty: Type) -> Option<Attr> {
        let Some(shaped) = ty.cast::<ShapedType>(cx) else { return self.scalar(cx, ty) };
        let count = shaped.num_elements(cx).filter(|_| !ty.is::<BaseMemRefType>(cx))?;
        let element = shaped.element(cx);
        let is_splat = count > MOST_ELEMENTS || !self.one_in(2);
        let elements =
            (0..if is_splat { count.min(1) } else { count }).map(|_| match element.cast::<ComplexType>(cx) {
                Some(complex) => {
                    let parts = [self.scalar(cx, complex.element(cx))?, self.scalar(cx, complex.element(cx))?];
                    Some(ArrayAttr::new(cx, &parts).into())
                }
                None => self.scalar(cx, element),
            });
        DenseElementsAttr::try_new(cx, ty, &elements.collect::<Option<Vec<_>>>()?).ok().map(Attr::from)
    }

    fn scalar(&mut self, cx: &Context, ty: Type) -> Option<Attr> {
        let Some(width) = ty.int_or_index_width(cx) else {
            return FloatAttr::try_new(cx, ty, self.float()).ok().map(Attr::from);
        };
        let is_odd = width > 0 && self.one_in(if ty.is_index() { 8 } else { 2 });
        let value = match if is_odd { 1 + self.below(6) } else { 0 } {
            0 => ApInt::from_i64(width, self.below(5) as i64),
            1 | 2 => ApInt::all_ones(width),
            3 => ApInt::signed_min(width),
            4 => ApInt::signed_max(width),
            _ => ApInt::from_i64(width, self.below(256) as i64 - 128),
        };
        Some(IntegerAttr::from_ap_int(cx, ty, value).into())
    }

    pub(super) fn float(&mut self) -> f64 {
        // The bits of `f64::NAN` are not promised to be the same everywhere.
        let nan = f64::from_bits(0x7FF8 << 48);
        match self.below(4) {
            0 | 1 => self.of([0.0, 1.0, 2.0, -1.0, 0.5]),
            2 => (self.below(81) as f64 - 40.0) / 4.0,
            _ => self.of([-0.0, 0.1, 1e10, 1e-40, f64::INFINITY, f64::NEG_INFINITY, nan]),
        }
    }
}

/// One step of SplitMix64.
pub(super) fn next_random(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ (mixed >> 31)
}
