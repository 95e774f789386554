//! Reassociations: for each dimension of a collapsed shape, the group of expanded dimensions that it joins.

use opsmith::{DYNAMIC, FoldResult, Ir, List};

use super::{constant_sizes, dynamic_count, is_at_least_as_static, times};

/// A reassociation as ops store it. In a valid one the groups count up from 0, so their lengths say everything.
pub(crate) type Groups = Vec<Vec<i64>>;

/// The valid reassociation whose groups have these lengths.
pub(crate) fn from_lengths(lengths: impl IntoIterator<Item = usize>) -> Groups {
    let mut dims = 0..;
    lengths.into_iter().map(|length| dims.by_ref().take(length).collect()).collect()
}

/// The position of the first group that is empty or does not go on counting from those before it.
pub(crate) fn first_invalid_group(groups: &[Vec<i64>]) -> Option<usize> {
    let mut dims = 0..;
    groups.iter().position(|group| group.is_empty() || !group.iter().copied().eq(dims.by_ref().take(group.len())))
}

/// Cuts a list with an entry for each expanded dimension into the groups. A list that is too short gives short pieces.
pub(crate) fn pieces<'a, T>(groups: &[Vec<i64>], mut expanded: &'a [T]) -> impl Iterator<Item = &'a [T]> {
    groups.iter().map(move |group| {
        let piece;
        (piece, expanded) = expanded.split_at(group.len().min(expanded.len()));
        piece
    })
}

/// The size of the dimension that joins these, which is dynamic if any of them is.
pub(crate) fn joined_size(sizes: &[i64]) -> i64 {
    if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().copied().fold(1, times) }
}

/// The shape that `expanded` collapses to.
pub(crate) fn collapsed_shape(expanded: &[i64], groups: &[Vec<i64>]) -> List<i64> {
    pieces(groups, expanded).map(joined_size).collect()
}

/// The one collapse that does what `first` and then `second` do. For two expansions, pass the later one first.
pub(crate) fn compose(first: &[Vec<i64>], second: &[Vec<i64>]) -> Groups {
    pieces(second, first).map(<[Vec<i64>]>::concat).collect()
}

/// Whether a reshape of a reshape, from `outer` to `middle` and back to `outer`, is sure to restore every size.
pub(crate) fn round_trip_is_identity(outer: &[i64], middle: &[i64], there: &[Vec<i64>], back: &[Vec<i64>]) -> bool {
    // The number of elements gives away one dynamic size, unless another size is 0.
    let follow_from_product = |sizes: &[i64]| dynamic_count(sizes) <= usize::from(!sizes.contains(&0));
    follow_from_product(outer)
        || there == back && (outer.len() < middle.len() || pieces(back, outer).all(follow_from_product))
}

/// Whether each of `sizes` is a constant, and together they are sure to split `source` into a value of shape `result`.
pub(crate) fn is_sure_expansion(
    ir: &Ir,
    source: &[i64],
    groups: &[Vec<i64>],
    sizes: &[FoldResult],
    result: &[i64],
) -> bool {
    constant_sizes(ir, sizes).is_some_and(|sizes| {
        is_at_least_as_static(&sizes, result)
            && !source.contains(&DYNAMIC)
            && *collapsed_shape(&sizes, groups) == *source
    })
}

/// The groups as builders take them.
pub(crate) fn borrowed(groups: &[Vec<i64>]) -> List<&[i64]> {
    groups.iter().map(Vec::as_slice).collect()
}

pub(crate) fn owned(groups: &[&[i64]]) -> Groups {
    groups.iter().map(|group| group.to_vec()).collect()
}

/// Of two collapses of one shape, the collapse that takes the result of `fine` to that of `coarse`, if there is one.
pub(crate) fn coarsening(fine: &[Vec<i64>], coarse: &[Vec<i64>]) -> Option<Groups> {
    let mut fine = fine.iter();
    let lengths = coarse.iter().map(|group| {
        let (mut count, mut missing) = (0, group.len());
        while missing > 0 {
            missing = missing.checked_sub(fine.next()?.len())?;
            count += 1;
        }
        Some(count)
    });
    lengths.collect::<Option<List<usize>>>().map(from_lengths)
}

/// Where `large` and `small` collapse to one shape by their groups, the collapse of `large` to `small`, if it is certain.
pub(crate) fn regrouping(
    large: &[i64],
    large_groups: &[Vec<i64>],
    small: &[i64],
    small_groups: &[Vec<i64>],
) -> Option<Groups> {
    if large_groups.is_empty() {
        return if small.is_empty() { Some(Groups::new()) } else { group_lengths(large, small).map(from_lengths) };
    }
    let pairs = pieces(large_groups, large).zip(pieces(small_groups, small));
    let lengths = pairs.map(|(large, small)| group_lengths(large, small)).collect::<Option<Vec<_>>>()?;
    Some(from_lengths(lengths.into_iter().flatten()))
}

/// How many sizes of `large` make up each of `small`, given that both hold equally many elements.
fn group_lengths(large: &[i64], small: &[i64]) -> Option<List<usize>> {
    fn take<'a>(sizes: &mut impl Iterator<Item = &'a i64>, wanted: i64) -> Option<usize> {
        let mut product = 1;
        let last = sizes.position(|&size| {
            product = times(product, size);
            product == wanted
        });
        last.filter(|_| wanted > 0).map(|last| last + 1)
    }
    // One group, the dynamic one or else the last, gets what the others leave.
    let rest = small.iter().position(|&size| size == DYNAMIC).or(small.len().checked_sub(1))?;
    let mut sizes = large.iter();
    let front: List<usize> = small[..rest].iter().map(|&size| take(&mut sizes, size)).collect::<Option<_>>()?;
    let back = small[rest + 1..].iter().rev().map(|&size| take(&mut sizes.by_ref().rev(), size));
    let back: List<usize> = back.collect::<Option<_>>()?;
    let left = sizes.as_slice();
    (!left.is_empty() && joined_size(left) == small[rest])
        .then(|| front.into_iter().chain([left.len()]).chain(back.into_iter().rev()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coarsening_needs_nested_groups() {
        assert_eq!(coarsening(&from_lengths([2, 1, 2]), &from_lengths([3, 2])), Some(from_lengths([2, 1])));
        assert_eq!(coarsening(&from_lengths([2, 2]), &from_lengths([3, 1])), None);
    }

    #[test]
    fn regrouping_is_certain_or_absent() {
        let within_one = |large: &[i64], small: &[i64]| {
            regrouping(large, &from_lengths([large.len()]), small, &from_lengths([small.len()]))
        };
        assert_eq!(within_one(&[2, 3, 4, 1], &[6, 4]), Some(from_lengths([2, 2])));
        assert_eq!(within_one(&[2, DYNAMIC, 3, 4], &[2, DYNAMIC, 4]), Some(from_lengths([1, 2, 1])));
        assert_eq!(within_one(&[2, 3, 4], &[3, 8]), None);
        assert_eq!(within_one(&[DYNAMIC, 2, DYNAMIC], &[DYNAMIC, DYNAMIC]), None);
    }
}
