//! Where the elements of a buffer lie in its memory.

use hashbrown::HashSet;

use super::array::count;
use super::{Eval, Fault, FaultKind};
use crate::context::{AffineMap, AffineMapAttr, Context, DYNAMIC, MemRefType};
use crate::support::List;

/// How many elements are tried, to tell whether a layout without strides keeps them apart.
const MOST_TRIED: usize = 1 << 20;

/// Where the elements of a [`Buffer`](super::Buffer) lie in its memory, counted in elements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The place of the first element.
    pub offset: i64,
    /// The size of each dimension.
    pub sizes: List<i64>,
    /// For each dimension, the distance between neighbours along it.
    pub strides: List<i64>,
}

impl Layout {
    /// The layout without gaps in which the last dimension varies fastest.
    pub fn row_major(sizes: &[i64]) -> Self {
        let (mut strides, mut running) = (List::from(sizes), 1_i64);
        for stride in strides.iter_mut().rev() {
            (*stride, running) = (running, running.wrapping_mul(*stride));
        }
        Self { offset: 0, sizes: sizes.into(), strides }
    }

    /// The layout that `ty` gives a new buffer of these `sizes`, with the values of its `symbols`. Where those are
    /// lacking, it is one in which no elements overlap. A layout that cannot be written as strides is taken as row-major if
    /// it gives each element a place of its own, and is refused otherwise.
    pub fn of(cx: &Context, ty: MemRefType, sizes: &[i64], symbols: &[i64]) -> Eval<Self> {
        let len = count(sizes)?;
        let Some((attr, (mut strides, offset))) = ty.layout(cx).zip(ty.strides_and_offset(cx)) else {
            let map = ty.layout(cx).and_then(|it| it.cast::<AffineMapAttr>(cx)).map(|it| it.value(cx));
            if let Some(map) = map.filter(|it| it.num_symbols(cx) == symbols.len() && !it.is_permutation(cx)) {
                check_apart(cx, map, sizes, len, symbols)?;
            }
            return Ok(Self::row_major(sizes));
        };
        if let Some(map) = attr.cast::<AffineMapAttr>(cx).filter(|_| !symbols.is_empty()) {
            let place = |dim: Option<usize>| {
                let point: List<i64> = (0..sizes.len()).map(|at| (Some(at) == dim).into()).collect();
                map.value(cx).results(cx).first()?.evaluate(cx, &point, symbols)
            };
            let layout = place(None).and_then(|offset| {
                let strides = (0..sizes.len()).map(|dim| place(Some(dim))?.checked_sub(offset));
                Some(Self { offset, sizes: sizes.into(), strides: strides.collect::<Option<_>>()? })
            });
            return layout.ok_or_else(|| Fault::undefined("the layout overflows or divides by zero"));
        }
        let mut symbols = symbols.iter().copied();
        let offset = if offset == DYNAMIC { symbols.next().unwrap_or(0) } else { offset };
        strides
            .iter_mut()
            .filter(|stride| **stride == DYNAMIC)
            .zip(symbols)
            .for_each(|(stride, given)| *stride = given);
        let reach = |stride: i64, size: i64| stride.saturating_abs().saturating_mul((size - 1).max(0));
        let known = strides.iter().zip(sizes).filter(|(stride, _)| **stride != DYNAMIC);
        let mut span = known.fold(1_i64, |span, (&stride, &size)| span.saturating_add(reach(stride, size)));
        for (stride, &size) in strides.iter_mut().zip(sizes).rev().filter(|(stride, _)| **stride == DYNAMIC) {
            (*stride, span) = (span, span.saturating_add(reach(span, size)));
        }
        Ok(Self { offset, sizes: sizes.into(), strides })
    }

    /// The place of the element at `indices`, unless that overflows.
    #[inline]
    pub fn place(&self, indices: &[i64]) -> Option<i64> {
        let mut terms = indices.iter().zip(&self.strides);
        terms.try_fold(self.offset, |sum, (index, &stride)| sum.checked_add(index.checked_mul(stride)?))
    }

    /// How many elements memory needs before place 0, and in all.
    pub(super) fn extent(&self) -> Eval<(i64, usize)> {
        if count(&self.sizes)? == 0 {
            return Ok((0, 0));
        }
        let corner = |is_far: fn(i64) -> bool| {
            let ends =
                self.sizes.iter().zip(&self.strides).map(|(size, &stride)| if is_far(stride) { size - 1 } else { 0 });
            self.place(&ends.collect::<List<_>>())
        };
        let extent = || {
            let before = corner(i64::is_negative)?.min(0).checked_neg()?;
            Some((before, usize::try_from(corner(i64::is_positive)?.checked_add(before)?).ok()?.checked_add(1)?))
        };
        // Strides that have wrapped may hide how many elements there are.
        let extent = extent().filter(|_| count(&self.sizes).is_ok_and(|count| count <= i64::MAX as usize));
        extent.ok_or_else(|| Fault::new(FaultKind::Limit, "the buffer is larger than any memory"))
    }
}

/// Refuses a `map` that may put two of the `len` elements in one place, where a write to one would change the other.
fn check_apart(cx: &Context, map: AffineMap, sizes: &[i64], len: usize, symbols: &[i64]) -> Eval<()> {
    if len > MOST_TRIED {
        return Err(Fault::unsupported(format_args!(
            "a layout without strides may have at most {MOST_TRIED} elements"
        )));
    }
    let (mut places, mut inputs) = (HashSet::with_capacity(len), [sizes, symbols].concat());
    for mut position in 0..len as i64 {
        for (index, size) in inputs.iter_mut().zip(sizes) {
            (*index, position) = (position % size, position / size);
        }
        let place =
            map.evaluate(cx, &inputs).ok_or_else(|| Fault::undefined("the layout overflows or divides by zero"))?;
        if !places.insert(place) {
            return Err(Fault::unsupported("the layout has no strides, and puts two elements in one place"));
        }
    }
    Ok(())
}
