//! The bounds of slices, and the unit dimensions that they may drop.

use opsmith::interfaces::Slice;
use opsmith::{DYNAMIC, FoldResult, Ir, List};

use super::inline_constants;

/// Why a slice does not lie within `shape`, as far as the numbers tell.
pub(crate) fn check_bounds(shape: &[i64], offsets: &[i64], sizes: &[i64], strides: &[i64]) -> Result<(), String> {
    for (dim, (((&extent, &offset), &size), &stride)) in shape.iter().zip(offsets).zip(sizes).zip(strides).enumerate() {
        if extent == DYNAMIC || offset == DYNAMIC {
            continue;
        }
        if offset >= extent {
            return Err(format!("offset {dim} is out-of-bounds: {offset} >= {extent}"));
        }
        let last = i128::from(offset) + (i128::from(size) - 1) * i128::from(stride);
        if size != DYNAMIC && stride != DYNAMIC && last >= i128::from(extent) {
            return Err(format!("slice along dimension {dim} runs out-of-bounds: {last} >= {extent}"));
        }
    }
    Ok(())
}

/// Whether [`check_bounds`] accepts `slice`.
pub(crate) fn is_in_bounds(ir: &Ir, shape: &[i64], slice: &Slice) -> bool {
    let [offsets, sizes, strides] = slice.numbers(ir);
    check_bounds(shape, &offsets, &sizes, &strides).is_ok()
}

/// `slice` with numbers in place of its constant operands, if it has any and is then still valid for `shape`.
pub(crate) fn with_constants_inlined(ir: &Ir, shape: &[i64], mut slice: Slice) -> Option<Slice> {
    let changed = inline_constants(ir, &mut slice.offsets, 0)
        | inline_constants(ir, &mut slice.sizes, 0)
        | inline_constants(ir, &mut slice.strides, i64::MIN);
    (changed && is_in_bounds(ir, shape, &slice)).then_some(slice)
}

/// Whether every one of `entries` is known to equal `number`.
pub(crate) fn all_equal(ir: &Ir, entries: &[FoldResult], number: i64) -> bool {
    entries.iter().all(|entry| entry.constant_int(ir) == Some(number))
}

/// Whether `slice` is known to be all of a value of this shape.
pub(crate) fn is_whole(ir: &Ir, shape: &[i64], slice: &Slice) -> bool {
    let sizes = slice.sizes.iter().map(|size| size.constant_int(ir));
    all_equal(ir, &slice.offsets, 0)
        && all_equal(ir, &slice.strides, 1)
        && !shape.contains(&DYNAMIC)
        && sizes.eq(shape.iter().copied().map(Some))
}

/// Whether two slices are written alike. A constant operand equals a number only once a pattern has inlined it.
pub(crate) fn is_same(a: &Slice, b: &Slice) -> bool {
    a.offsets == b.offsets && a.sizes == b.sizes && a.strides == b.strides
}

/// For each dimension of `full`, whether it is a unit dimension that `reduced` lacks; `None` if the shapes differ in
/// another way. Of neighbouring unit dimensions, the first are kept.
pub(crate) fn dropped_dims(full: &[i64], reduced: &[i64]) -> Option<List<bool>> {
    let mut kept = reduced.iter().peekable();
    let dropped = full
        .iter()
        .map(|size| if kept.next_if_eq(&size).is_some() { Some(false) } else { (*size == 1).then_some(true) });
    let dropped = dropped.collect::<Option<_>>()?;
    kept.peek().is_none().then_some(dropped)
}

/// The entries of `full` whose dimension is not dropped.
pub(crate) fn kept<T: Copy>(full: &[T], dropped: &[bool]) -> List<T> {
    full.iter().zip(dropped).filter(|&(_, &dropped)| !dropped).map(|(&entry, _)| entry).collect()
}
