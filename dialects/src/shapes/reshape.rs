//! Reassociations: for each dimension of a collapsed shape, the group of dimensions of the expanded shape that it joins.

use opsmith::{DYNAMIC, List};

use super::{dynamic_count, times};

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
    dynamic_count(outer) < 2
        || there == back && (outer.len() < middle.len() || pieces(back, outer).all(|piece| dynamic_count(piece) < 2))
}

/// The groups as builders take them.
pub(crate) fn borrowed(groups: &[Vec<i64>]) -> List<&[i64]> {
    groups.iter().map(Vec::as_slice).collect()
}
