//! Many short lists in one table, so that an op needs no allocation of its own.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut, Range};

use super::table::{Page, Table, Unused, share_of};

/// Lists up to this long take exactly their room; longer ones take the next power of two.
const EXACT: usize = 8;

/// A list in a [`Pool`].
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Span {
    start: u32,
    /// One more than the length, which leaves a niche for [`Few`].
    len_and_one: NonZeroU32,
}

impl Span {
    #[inline]
    fn new(start: u32, len: usize) -> Self {
        Self { start, len_and_one: NonZeroU32::MIN.saturating_add(len as u32) }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.len_and_one.get() as usize - 1
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }
}

impl Default for Span {
    #[inline]
    fn default() -> Self {
        Self::new(0, 0)
    }
}

/// A list that takes the room of a [`Span`], and needs no pool for one item. Most results and attributes are such.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Few<T> {
    One(T),
    Pooled(Span),
}

impl<T> Default for Few<T> {
    #[inline]
    fn default() -> Self {
        Self::Pooled(Span::default())
    }
}

impl<T: Copy + PartialEq> Few<T> {
    #[inline]
    pub fn new(pool: &mut Pool<T>, list: &[T]) -> Self {
        if let [only] = *list { Self::One(only) } else { Self::Pooled(pool.insert(list)) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get<'a>(&'a self, pool: &'a Pool<T>) -> &'a [T] {
        match self {
            Self::One(only) => std::slice::from_ref(only),
            Self::Pooled(span) => &pool[*span],
        }
    }

    pub fn get_mut<'a>(&'a mut self, pool: &'a mut Pool<T>) -> &'a mut [T] {
        match self {
            Self::One(only) => std::slice::from_mut(only),
            Self::Pooled(span) => &mut pool[*span],
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Pooled(span) if span.len() == 0)
    }

    #[inline]
    pub fn release(self, pool: &mut Pool<T>) {
        if let Self::Pooled(span) = self {
            pool.release(span);
        }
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
        let span = Span::new(start, list.len());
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
        if span.len() > 0 {
            let (class, _) = size_class(span.len());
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index(&self, span: Span) -> &[T] {
        if span.len() == 0 {
            return &[];
        }
        let (page, place) = self.items.page(span.start as usize).expect("the list was inserted");
        &page[place..place + span.len()]
    }
}

impl<T: Copy + PartialEq> IndexMut<Span> for Pool<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index_mut(&mut self, span: Span) -> &mut [T] {
        let (page, place) = self.items.page_mut(span.start as usize);
        &mut page[place..place + span.len()]
    }
}
