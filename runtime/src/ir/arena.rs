//! Storage that tells a live handle from an erased one.
//!
//! A handle is an [`Owner`], a generation and a slot's index in 32 bits. A slot whose generations are spent is never used
//! again, so an erased handle cannot come to mean something else.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use crate::support::owner::{NUMBER_MASK, OWNER_BITS, Owner};

const INDEX_BITS: u32 = if OWNER_BITS == 0 { 28 } else { 24 };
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
    owner: Owner,
}

impl<H: Handle, T> Arena<H, T> {
    pub fn new(owner: Owner) -> Self {
        Self { slots: Vec::new(), vacant: Vec::new(), owner }
    }

    pub fn insert(&mut self, data: T) -> H {
        if let Some(handle) = self.vacant.pop() {
            self.slots[handle.slot()] = Slot { holder: Some(handle), data };
            return handle;
        }
        let number = u32::try_from(self.slots.len() + 1).ok().filter(|&number| number <= INDEX_MASK);
        let bits = number.and_then(|number| NonZeroU32::new(self.owner.mark(number)));
        let handle = H::from_bits(bits.unwrap_or_else(|| panic!("an Ir holds at most {INDEX_MASK} {}s", H::NOUN)));
        self.slots.push(Slot { holder: Some(handle), data });
        handle
    }

    pub fn remove(&mut self, handle: H) {
        self.assert_contains(handle);
        self.slots[handle.slot()].holder = None;
        if (handle.bits().get() | INDEX_MASK) & NUMBER_MASK != NUMBER_MASK {
            self.vacant.push(H::from_bits(handle.bits().saturating_add(1 << INDEX_BITS)));
        }
    }

    #[inline]
    pub fn contains(&self, handle: H) -> bool {
        self.slots.get(handle.slot()).is_some_and(|slot| slot.holder == Some(handle))
    }

    #[inline]
    #[track_caller]
    pub fn assert_contains(&self, handle: H) {
        if !self.contains(handle) {
            refuse(self.owner, handle);
        }
    }

    pub fn capacity(&self) -> usize {
        self.slots.len()
    }
}

impl<H: Handle, T> Index<H> for Arena<H, T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, handle: H) -> &T {
        match self.slots.get(handle.slot()) {
            Some(slot) if slot.holder == Some(handle) => &slot.data,
            _ => refuse(self.owner, handle),
        }
    }
}

impl<H: Handle, T> IndexMut<H> for Arena<H, T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, handle: H) -> &mut T {
        match self.slots.get_mut(handle.slot()) {
            Some(slot) if slot.holder == Some(handle) => &mut slot.data,
            _ => refuse(self.owner, handle),
        }
    }
}

#[cold]
#[track_caller]
fn refuse<H: Handle>(owner: Owner, handle: H) -> ! {
    match (owner.disowns(handle.bits().get()), OWNER_BITS) {
        (true, _) => panic!("this {} belongs to another Ir", H::NOUN),
        (false, 0) => panic!("this {} was erased, or belongs to another Ir", H::NOUN),
        (false, _) => panic!("this {} was erased", H::NOUN),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    handle!(Thing, "thing");

    #[test]
    fn an_erased_handle_never_comes_back() {
        let mut arena = Arena::<Thing, u32>::new(Owner::next());
        let mut erased = Vec::new();
        for round in 0..100 {
            let handle = arena.insert(round);
            assert_eq!(arena[handle], round);
            assert!(erased.iter().all(|&old| !arena.contains(old)));
            arena.remove(handle);
            erased.push(handle);
        }
        assert_eq!(arena.capacity(), 100_usize.div_ceil(1 << (32 - OWNER_BITS - INDEX_BITS)));
    }
}
