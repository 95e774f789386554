//! Many short lists in one vector, so that an op needs no allocation of its own.

use std::ops::{Index, IndexMut, Range};

/// Lists up to this long take exactly their room; longer ones take the next power of two.
const EXACT: usize = 8;

/// A list in a [`Pool`].
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    start: u32,
    len: u32,
}

impl Span {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

pub(super) struct Pool<T> {
    pub items: Vec<T>,
    /// The starts of released lists, by size class.
    released: Vec<Vec<u32>>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), released: Vec::new() }
    }
}

/// The size class of a list of `len` items, and the room that the class has.
fn size_class(len: usize) -> (usize, usize) {
    if len <= EXACT { (len, len) } else { (EXACT + len.next_power_of_two().ilog2() as usize, len.next_power_of_two()) }
}

impl<T: Copy> Pool<T> {
    #[inline]
    pub fn insert(&mut self, list: &[T]) -> Span {
        if list.is_empty() { Span::default() } else { self.insert_some(list) }
    }

    fn insert_some(&mut self, list: &[T]) -> Span {
        let (class, room) = size_class(list.len());
        let len = list.len() as u32;
        if let Some(start) = self.released.get_mut(class).and_then(Vec::pop) {
            let span = Span { start, len };
            self[span].copy_from_slice(list);
            return span;
        }
        let start = self.items.len();
        assert!(start + room < u32::MAX as usize, "an Ir holds fewer than 2^32 operands, results or attributes");
        match *list {
            [only] => self.items.push(only),
            [first, second] => self.items.extend([first, second]),
            _ => {
                self.items.extend_from_slice(list);
                self.items.resize(start + room, list[0]);
            }
        }
        Span { start: start as u32, len }
    }

    pub fn release(&mut self, span: Span) {
        if span.len > 0 {
            let (class, _) = size_class(span.len as usize);
            if self.released.len() <= class {
                self.released.resize_with(class + 1, Vec::new);
            }
            self.released[class].push(span.start);
        }
    }
}

impl<T> Index<Span> for Pool<T> {
    type Output = [T];

    #[inline]
    fn index(&self, span: Span) -> &[T] {
        &self.items[span.range()]
    }
}

impl<T> IndexMut<Span> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, span: Span) -> &mut [T] {
        &mut self.items[span.range()]
    }
}
