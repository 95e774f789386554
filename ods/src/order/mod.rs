//! Sorting for code that is not hot. The standard library compiles its whole algorithm for each type and each key, and
//! every author would wait for those copies.

use std::cmp::Ordering;

/// Sorts stably, as [`slice::sort`] does.
pub fn sort<T: Ord>(items: &mut [T]) {
    let targets = ranks(items.len(), &|a, b| items[a].cmp(&items[b]));
    permute(items, targets);
}

/// Sorts stably, as [`slice::sort_by_key`] does.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let targets = ranks(items.len(), &|a, b| key(&items[a]).cmp(&key(&items[b])));
    permute(items, targets);
}

fn permute<T>(items: &mut [T], mut targets: Vec<usize>) {
    for at in 0..items.len() {
        while targets[at] != at {
            let target = targets[at];
            items.swap(at, target);
            targets.swap(at, target);
        }
    }
}

/// Where each of `count` items belongs, given how those at two positions compare.
fn ranks(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let (mut sorted, mut ranks) = (Vec::from_iter(0..count), vec![0; count]);
    sorted.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    for (rank, at) in sorted.into_iter().enumerate() {
        ranks[at] = rank;
    }
    ranks
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_order_is_that_of_a_stable_sort() {
        for count in 0..60 {
            let mut items = Vec::from_iter((0..count).map(|at| (at * 37 % 11, at)));
            let mut expected = items.clone();
            super::sort_by_key(&mut items, |item| item.0);
            expected.sort_by_key(|item| item.0);
            assert_eq!(items, expected);
        }
    }
}
