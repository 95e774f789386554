//! Values with consecutive handles.

use std::num::NonZeroU32;

use super::Value;
use super::arena::Handle;

/// The most recent of a sequence of values, as far back as their handles are consecutive.
///
/// Code that was read or built in order has such runs. In a long block, asking the run saves a cache miss for each use.
#[derive(Clone, Copy, Default)]
pub(crate) struct ValueRun {
    first: u32,
    len: u32,
}

impl ValueRun {
    #[inline]
    pub fn push(&mut self, value: Value) {
        let bits = value.bits().get();
        if bits.wrapping_sub(self.first) != self.len {
            *self = Self { first: bits, len: 0 };
        }
        self.len += 1;
    }

    #[inline]
    pub fn contains(self, value: Value) -> bool {
        value.bits().get().wrapping_sub(self.first) < self.len
    }

    /// The value that came `steps` before the last one.
    #[inline]
    pub fn back(self, steps: usize) -> Option<Value> {
        let position = (self.len as usize).checked_sub(steps)?.checked_sub(1)?;
        NonZeroU32::new(self.first + position as u32).map(Value::from_bits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_starts_a_new_run() {
        let value = |bits| Value::from_bits(NonZeroU32::new(bits).unwrap());
        let mut run = ValueRun::default();
        assert_eq!((run.contains(value(1)), run.back(0)), (false, None));
        [1, 2, 4, 5].into_iter().for_each(|bits| run.push(value(bits)));
        assert_eq!([2, 3, 4, 5, 6].map(|bits| run.contains(value(bits))), [false, false, true, true, false]);
        assert_eq!([0, 1, 2].map(|steps| run.back(steps)), [Some(value(5)), Some(value(4)), None]);
    }
}
