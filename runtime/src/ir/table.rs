//! Tables in pages, which the forks of an IR share until one of them writes.
//!
//! A fork has the handles of its origin, and makes new ones in pages of its own. So joining forks moves pages, and looks
//! at single items only in a page that several have written.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

// Unlike the standard one, this `Arc` tells whether it is shared without a locked instruction.
use triomphe::Arc;

/// The items of some consecutive indices.
pub(super) trait Page: AsRef<[Self::Item]> + AsMut<[Self::Item]> {
    type Item: Clone + PartialEq;

    /// How many indices a page stands for. It is a power of two.
    const LEN: usize;

    fn filled(item: Self::Item, len: usize) -> Arc<Self>;

    fn copy(&self) -> Arc<Self>;
}

impl<T: Clone + PartialEq, const LEN: usize> Page for [T; LEN] {
    type Item = T;
    const LEN: usize = LEN;

    fn filled(item: T, _: usize) -> Arc<Self> {
        Arc::new(std::array::repeat(item))
    }

    fn copy(&self) -> Arc<Self> {
        Arc::new(self.clone())
    }
}

/// A page of lists. One that holds a long list reaches into the indices of those after it.
impl<T: Copy + PartialEq> Page for [T] {
    type Item = T;
    const LEN: usize = 1024;

    fn filled(item: T, len: usize) -> Arc<Self> {
        std::iter::repeat_n(item, len).collect()
    }

    fn copy(&self) -> Arc<Self> {
        Arc::from(self)
    }
}

/// Every index has an item, which is blank until it is written.
pub(super) struct Table<P: Page + ?Sized> {
    pages: Vec<Arc<P>>,
    blank: Arc<P>,
}

impl<P: Page + ?Sized> Table<P> {
    pub fn new(blank: P::Item) -> Self {
        Self { pages: Vec::new(), blank: P::filled(blank, P::LEN) }
    }

    /// The page that has `index`, unless that is beyond all that were written, and its place there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn page(&self, index: usize) -> Option<(&P, usize)> {
        Some((self.pages.get(index / P::LEN)?, index % P::LEN))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn page_mut(&mut self, index: usize) -> (&mut P, usize) {
        let number = index / P::LEN;
        if number >= self.pages.len() {
            self.set_page(number, self.blank.clone());
        }
        let page = &mut self.pages[number];
        if !page.is_unique() {
            unshare(page);
        }
        (Arc::get_mut(page).expect("the page is not shared"), index % P::LEN)
    }

    #[cold]
    #[inline(never)]
    fn set_page(&mut self, number: usize, page: Arc<P>) {
        self.pages.resize(self.pages.len().max(number + 1), self.blank.clone());
        self.pages[number] = page;
    }

    /// Makes the page that starts at `index` hold `len` items.
    pub fn widen(&mut self, index: usize, len: usize) {
        self.set_page(index / P::LEN, P::filled(P::as_ref(&self.blank)[0].clone(), len));
    }

    pub fn fork(&self) -> Self {
        Self { pages: self.pages.clone(), blank: self.blank.clone() }
    }

    /// This table with what its `forks` have written, or `None` if they disagree about an item.
    pub fn joined(&self, forks: Vec<Self>) -> Option<Self> {
        let mut written: Vec<Option<Arc<P>>> = Vec::new();
        for fork in forks {
            written.resize_with(written.len().max(fork.pages.len()), || None);
            for (number, page) in fork.pages.into_iter().enumerate().filter(|(_, page)| page.is_unique()) {
                match written[number].as_mut().and_then(Arc::get_mut) {
                    Some(merged) => merge::<P>(self.pages.get(number).unwrap_or(&self.blank), merged, &page)?,
                    None => written[number] = Some(page),
                }
            }
        }
        let mut joined = self.fork();
        for (number, page) in written.into_iter().enumerate() {
            page.into_iter().for_each(|page| joined.set_page(number, page));
        }
        Some(joined)
    }
}

#[cold]
#[inline(never)]
fn unshare<P: Page + ?Sized>(page: &mut Arc<P>) {
    *page = page.copy();
}

/// Adds the changes that lead from `origin` to `other`.
fn merge<P: Page + ?Sized>(origin: &P, merged: &mut P, other: &P) -> Option<()> {
    for ((old, merged), new) in origin.as_ref().iter().zip(merged.as_mut()).zip(other.as_ref()) {
        if new != old && new != merged {
            (merged == old).then(|| merged.clone_from(new))?;
        }
    }
    Some(())
}

/// The indices of a table that nothing has had yet. Forks draw whole pages from one supply.
#[derive(Default)]
pub(super) struct Unused {
    /// The rests of pages. The last is being used up.
    rests: Vec<Range<usize>>,
    end: std::sync::Arc<AtomicUsize>,
}

impl Unused {
    /// The first of `len` consecutive indices, which lie in one page of `page_len` or start one.
    #[inline]
    pub fn take(&mut self, len: usize, page_len: usize) -> usize {
        match self.rests.last_mut().filter(|rest| rest.end - rest.start >= len) {
            Some(rest) => {
                rest.start += len;
                rest.start - len
            }
            None => self.take_elsewhere(len, page_len),
        }
    }

    #[cold]
    fn take_elsewhere(&mut self, len: usize, page_len: usize) -> usize {
        if len > page_len {
            return self.end.fetch_add(len.next_multiple_of(page_len), Ordering::Relaxed);
        }
        while self.rests.pop_if(|rest| rest.len() < len).is_some() {}
        if self.rests.is_empty() {
            let start = self.end.fetch_add(page_len, Ordering::Relaxed);
            self.rests.push(start..start + page_len);
        }
        self.take(len, page_len)
    }

    /// One more than the greatest index that may be in use.
    pub fn end(&self) -> usize {
        self.end.load(Ordering::Relaxed)
    }

    pub fn fork(&mut self, forks_left: usize) -> Self {
        Self { rests: share_of(&mut self.rests, forks_left), end: self.end.clone() }
    }

    pub fn join(mut self, fork: Self) -> Self {
        self.rests.extend(fork.rests);
        self
    }
}

/// Takes the part of `spare` that is due to one of the `forks_left` that are still to be made.
pub(super) fn share_of<T>(spare: &mut Vec<T>, forks_left: usize) -> Vec<T> {
    if forks_left == 1 { std::mem::take(spare) } else { spare.split_off(spare.len() - spare.len() / forks_left) }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Small = Table<[u8; 4]>;

    fn with(mut table: Small, items: &[(usize, u8)]) -> Small {
        for &(index, item) in items {
            let (page, place) = table.page_mut(index);
            page[place] = item;
        }
        table
    }

    fn items(table: &Small) -> Vec<u8> {
        (0..).map_while(|index| table.page(index)).map(|(page, place)| page[place]).collect()
    }

    #[test]
    fn forks_are_joined_item_by_item() {
        let origin = with(Table::new(0), &[(0, 1), (1, 2), (2, 3), (5, 4)]);
        let forks =
            vec![with(origin.fork(), &[(0, 7), (2, 5), (12, 9)]), with(origin.fork(), &[(1, 8), (2, 5), (9, 6)])];
        assert_eq!(items(&origin), [1, 2, 3, 0, 0, 4, 0, 0]);
        assert_eq!(items(&origin.joined(forks).unwrap()), [7, 8, 5, 0, 0, 4, 0, 0, 0, 6, 0, 0, 9, 0, 0, 0]);
    }

    #[test]
    fn forks_that_disagree_are_not_joined() {
        let origin = with(Table::new(0), &[(0, 1)]);
        assert!(origin.joined(vec![with(origin.fork(), &[(0, 2)]), with(origin.fork(), &[(0, 3)])]).is_none());
    }

    #[test]
    fn forks_never_take_the_same_index() {
        let mut origin = Unused::default();
        assert_eq!(origin.take(3, 4), 0);
        let (mut first, mut second) = (origin.fork(2), origin.fork(1));
        assert_eq!([first.take(1, 4), second.take(1, 4), second.take(1, 4), first.take(9, 4)], [4, 3, 8, 12]);
        assert_eq!((first.take(2, 4), origin.end()), (5, 24));
    }
}
