//! A table indexed by handle that costs little when only a few handles are touched.

const PAGE: usize = 1024;

/// Maps the index of each op, value or block to a `T`, which starts as the default.
///
/// A pass may run once for each of many small functions, so a table as long as the whole arena would be quadratic.
#[derive(Default)]
pub(crate) struct SideTable<T> {
    /// The number of the first page in `pages`.
    first: usize,
    pages: std::collections::VecDeque<Option<Box<[T; PAGE]>>>,
}

impl<T: Copy + Default> SideTable<T> {
    #[inline]
    pub fn get(&self, index: usize) -> T {
        let page = self.pages.get((index / PAGE).wrapping_sub(self.first)).and_then(Option::as_ref);
        page.map_or_else(T::default, |page| page[index % PAGE])
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        let number = index / PAGE;
        if number.wrapping_sub(self.first) >= self.pages.len() {
            self.reach(number);
        }
        &mut self.pages[number - self.first].get_or_insert_with(|| Box::new([T::default(); PAGE]))[index % PAGE]
    }

    /// Stores `value` and returns what was there.
    #[inline]
    pub fn replace(&mut self, index: usize, value: T) -> T {
        std::mem::replace(self.get_mut(index), value)
    }

    #[cold]
    fn reach(&mut self, number: usize) {
        if self.pages.is_empty() {
            self.first = number;
        }
        while number < self.first {
            self.pages.push_front(None);
            self.first -= 1;
        }
        self.pages.resize_with(self.pages.len().max(number - self.first + 1), || None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_grows_in_both_directions() {
        let mut table = SideTable::<u8>::default();
        for (index, value) in [(5000, 1), (3, 2), (90_000, 3), (1024, 4)] {
            assert_eq!(table.replace(index, value), 0);
        }
        assert_eq!([5000, 3, 90_000, 1024, 1023, 1 << 27].map(|index| table.get(index)), [1, 2, 3, 4, 0, 0]);
    }
}
