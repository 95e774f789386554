//! Many short lists in one table, so that an op needs no allocation of its own.

use std::ops::{Index, IndexMut, Range};

use super::table::{Page, Table, Unused, share_of};

/// Lists up to this long take exactly their room; longer ones take the next power of two.
const EXACT: usize = 8;

/// A list in a [`Pool`].
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Span {
    start: u32,
    len: u32,
}

impl Span {
    #[inline]
    pub fn len(self) -> usize {
        self.len as usize
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

pub(super) struct Pool<T: Copy + PartialEq> {
    items: Table<[T]>,
    /// The starts of released lists, by size class.
    released: Vec<Vec<u32>>,
    unused: Unused,
}

/// The size class of a list of `len` items, and the room that the class has.
fn size_class(len: usize) -> (usize, usize) {
    if len <= EXACT { (len, len) } else { (EXACT + len.next_power_of_two().ilog2() as usize, len.next_power_of_two()) }
}

impl<T: Copy + PartialEq> Pool<T> {
    pub fn new(blank: T) -> Self {
        Self { items: Table::new(blank), released: Vec::new(), unused: Unused::default() }
    }

    #[inline]
    pub fn insert(&mut self, list: &[T]) -> Span {
        if list.is_empty() { Span::default() } else { self.insert_some(list) }
    }

    fn insert_some(&mut self, list: &[T]) -> Span {
        let (class, room) = size_class(list.len());
        let start = self.released.get_mut(class).and_then(Vec::pop).unwrap_or_else(|| {
            let start = self.unused.take(room, <[T]>::LEN);
            assert!(start + room < u32::MAX as usize, "an Ir holds fewer than 2^32 operands, results or attributes");
            if room > <[T]>::LEN {
                self.items.widen(start, room);
            }
            start as u32
        });
        let span = Span { start, len: list.len() as u32 };
        // Most lists are too short for a call that copies them to pay.
        match (&mut self[span], list) {
            ([only], &[new]) => *only = new,
            ([first, second], &[a, b]) => (*first, *second) = (a, b),
            (items, _) => items.copy_from_slice(list),
        }
        span
    }

    #[inline]
    pub fn release(&mut self, span: Span) {
        if span.len > 0 {
            let (class, _) = size_class(span.len as usize);
            if self.released.len() <= class {
                self.released.resize_with(class + 1, Vec::new);
            }
            self.released[class].push(span.start);
        }
    }

    pub fn fork(&mut self, forks_left: usize) -> Self {
        let released = self.released.iter_mut().map(|starts| share_of(starts, forks_left)).collect();
        Self { items: self.items.fork(), released, unused: self.unused.fork(forks_left) }
    }

    pub fn joined(&self, forks: Vec<Self>) -> Option<Self> {
        let (tables, spare, unused): (_, Vec<_>, Vec<_>) =
            forks.into_iter().map(|fork| (fork.items, fork.released, fork.unused)).collect();
        let mut released = vec![Vec::new(); spare.iter().map(Vec::len).max()?];
        for (class, starts) in spare.into_iter().flat_map(|classes| classes.into_iter().enumerate()) {
            released[class].extend(starts);
        }
        Some(Self { items: self.items.joined(tables)?, released, unused: unused.into_iter().reduce(Unused::join)? })
    }
}

impl<T: Copy + PartialEq> Index<Span> for Pool<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, span: Span) -> &[T] {
        if span.len == 0 {
            return &[];
        }
        let (page, place) = self.items.page(span.start as usize).expect("the list was inserted");
        &page[place..place + span.len as usize]
    }
}

impl<T: Copy + PartialEq> IndexMut<Span> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, span: Span) -> &mut [T] {
        let (page, place) = self.items.page_mut(span.start as usize);
        &mut page[place..place + span.len as usize]
    }
}
