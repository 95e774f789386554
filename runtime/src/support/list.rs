//! An owned list that keeps a few items inline.

use std::fmt;
use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

const INLINE: usize = 4;

/// An owned list that allocates only when it is long. It derefs to a slice, and borrows nothing from the IR.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct List<T>(SmallVec<[T; INLINE]>);

impl<T> List<T> {
    /// An empty list.
    pub const fn new() -> Self {
        Self(SmallVec::new_const())
    }

    /// Adds an item at the end.
    #[inline]
    pub fn push(&mut self, item: T) {
        self.0.push(item);
    }

    /// Adds an item at `index`, which must not exceed the length.
    pub fn insert(&mut self, index: usize, item: T) {
        self.0.insert(index, item);
    }

    /// Keeps the first `len` items.
    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    /// Drops all items.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl<T: Copy> List<T> {
    #[inline]
    pub(crate) fn filled(item: T, len: usize) -> Self {
        Self(if len <= INLINE {
            SmallVec::from_buf_and_len([item; INLINE], len)
        } else {
            SmallVec::from_elem(item, len)
        })
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for List<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T> AsRef<[T]> for List<T> {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T: fmt::Debug> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: Clone> From<&[T]> for List<T> {
    #[inline]
    fn from(items: &[T]) -> Self {
        match items.len() {
            0 => Self::new(),
            // Filling every place needs no test of the room for each item.
            len @ ..=INLINE => {
                Self(SmallVec::from_buf_and_len(std::array::from_fn(|at| items[at.min(len - 1)].clone()), len))
            }
            _ => items.to_vec().into(),
        }
    }
}

impl<T, const N: usize> From<[T; N]> for List<T> {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T> From<Vec<T>> for List<T> {
    fn from(items: Vec<T>) -> Self {
        Self(items.into())
    }
}

impl<T> FromIterator<T> for List<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::new();
        list.extend(items);
        list
    }
}

impl<T> Extend<T> for List<T> {
    #[inline]
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        // Most lists have an item or two, for which this is much faster than `SmallVec::extend`.
        items.into_iter().for_each(|item| self.0.push(item));
    }
}

impl<T: PartialEq, const N: usize> PartialEq<[T; N]> for List<T> {
    fn eq(&self, other: &[T; N]) -> bool {
        **self == *other
    }
}

impl<'a, T> IntoIterator for &'a List<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T> IntoIterator for List<T> {
    type Item = T;
    type IntoIter = smallvec::IntoIter<[T; INLINE]>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
