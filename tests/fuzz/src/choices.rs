//! Reads an input as a sequence of choices.

/// Once the bytes run out, every choice is the first.
pub(crate) struct Choices<'a>(pub(super) &'a [u8]);

impl Choices<'_> {
    pub(crate) fn below(&mut self, count: usize) -> usize {
        usize::from(self.0.split_off_first().copied().unwrap_or(0)) % count.max(1)
    }

    /// True once in `count` times.
    pub(crate) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// From `least` to `most` things.
    pub(crate) fn some<T>(&mut self, least: usize, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..least + self.below(most - least + 1)).map(|_| make(self)).collect()
    }

    /// Replaces a few bytes of `text`, from `start` on, with one of `words`, with others of its own, or with the input's.
    pub(crate) fn edit(&mut self, text: &mut String, start: usize, words: &[&str]) {
        let mut stretch = || {
            let offset = (self.below(256) + 256 * self.below(4)) % (text.len() - start + 1);
            let first = text.ceil_char_boundary(start + offset);
            first..text.ceil_char_boundary(first + self.pick(&[0, 0, 1, 1, 2, 3, 5, 8, 13]))
        };
        let (old, other) = (stretch(), stretch());
        let new = match self.below(5) {
            0 => String::new(),
            1 => text[other].to_owned(),
            2 => String::from_utf8_lossy(&self.some(1, 3, |it| it.below(256) as u8)).into_owned(),
            _ => self.pick(words).to_owned(),
        };
        text.replace_range(old, &new);
    }
}
