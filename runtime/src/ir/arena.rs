//! Storage that tells a live handle from an erased one.
//!
//! A handle is a slot's index and its generation in 32 bits. A slot whose generations are spent is never used again, so
//! an erased handle cannot come to mean something else.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

const INDEX_BITS: u32 = 28;
const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;

pub(super) trait Handle: Copy + Eq {
    /// What messages call it.
    const NOUN: &'static str;

    fn from_bits(bits: NonZeroU32) -> Self;

    fn bits(self) -> NonZeroU32;

    #[inline]
    fn slot(self) -> usize {
        (self.bits().get() & INDEX_MASK) as usize - 1
    }
}

/// Defines a handle type.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident, $noun:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name(std::num::NonZeroU32);

        impl $crate::ir::arena::Handle for $name {
            const NOUN: &'static str = $noun;

            #[inline]
            fn from_bits(bits: std::num::NonZeroU32) -> Self {
                Self(bits)
            }

            #[inline]
            fn bits(self) -> std::num::NonZeroU32 {
                self.0
            }
        }

        impl $name {
            /// A small number for side tables, distinct among the live handles of this kind.
            #[inline]
            pub(crate) fn index(self) -> usize {
                $crate::ir::arena::Handle::slot(self)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}{}", $noun, self.index())
            }
        }
    };
}
pub(super) use handle;

struct Slot<H, T> {
    /// The handle that may use the slot; `None` once erased.
    holder: Option<H>,
    data: T,
}

pub(super) struct Arena<H, T> {
    slots: Vec<Slot<H, T>>,
    /// The next handle of each vacant slot.
    vacant: Vec<H>,
}

impl<H, T> Default for Arena<H, T> {
    fn default() -> Self {
        Self { slots: Vec::new(), vacant: Vec::new() }
    }
}

impl<H: Handle, T> Arena<H, T> {
    pub fn insert(&mut self, data: T) -> H {
        if let Some(handle) = self.vacant.pop() {
            self.slots[handle.slot()] = Slot { holder: Some(handle), data };
            return handle;
        }
        let bits =
            u32::try_from(self.slots.len() + 1).ok().filter(|&bits| bits <= INDEX_MASK).and_then(NonZeroU32::new);
        let handle = H::from_bits(bits.unwrap_or_else(|| panic!("an Ir holds at most {INDEX_MASK} {}s", H::NOUN)));
        self.slots.push(Slot { holder: Some(handle), data });
        handle
    }

    pub fn remove(&mut self, handle: H) {
        if !self.contains(handle) {
            erased(H::NOUN);
        }
        self.slots[handle.slot()].holder = None;
        self.vacant.extend(handle.bits().checked_add(1 << INDEX_BITS).map(H::from_bits));
    }

    #[inline]
    pub fn contains(&self, handle: H) -> bool {
        self.slots.get(handle.slot()).is_some_and(|slot| slot.holder == Some(handle))
    }

    pub fn capacity(&self) -> usize {
        self.slots.len()
    }
}

impl<H: Handle, T> Index<H> for Arena<H, T> {
    type Output = T;

    #[inline]
    fn index(&self, handle: H) -> &T {
        match self.slots.get(handle.slot()) {
            Some(slot) if slot.holder == Some(handle) => &slot.data,
            _ => erased(H::NOUN),
        }
    }
}

impl<H: Handle, T> IndexMut<H> for Arena<H, T> {
    #[inline]
    fn index_mut(&mut self, handle: H) -> &mut T {
        match self.slots.get_mut(handle.slot()) {
            Some(slot) if slot.holder == Some(handle) => &mut slot.data,
            _ => erased(H::NOUN),
        }
    }
}

#[cold]
pub(super) fn erased(noun: &str) -> ! {
    panic!("this {noun} was erased, or belongs to another Ir")
}

#[cfg(test)]
mod tests {
    use super::*;

    handle!(Thing, "thing");

    #[test]
    fn an_erased_handle_never_comes_back() {
        let mut arena = Arena::<Thing, u32>::default();
        let mut erased = Vec::new();
        for round in 0..100 {
            let handle = arena.insert(round);
            assert_eq!(arena[handle], round);
            assert!(erased.iter().all(|&old| !arena.contains(old)));
            arena.remove(handle);
            erased.push(handle);
        }
        assert_eq!(arena.capacity(), 7, "each slot serves sixteen generations");
    }
}
