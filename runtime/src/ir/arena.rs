//! Storage that tells a live handle from an erased one.
//!
//! A handle is an [`Owner`], a generation and a slot's index in 32 bits. A slot whose generations are spent is never used
//! again, so an erased handle cannot come to mean something else.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use super::table::{Table, Unused, share_of};
use crate::support::owner::{NUMBER_MASK, OWNER_BITS, Owner};

const INDEX_BITS: u32 = if OWNER_BITS == 0 { 28 } else { 24 };
const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;

pub(super) trait Handle: Copy + Eq {
    /// What messages call it.
    const NOUN: &'static str;

    fn from_bits(bits: NonZeroU32) -> Self;

    /// What fills the places that are not in use.
    fn blank() -> Self {
        Self::from_bits(NonZeroU32::MAX)
    }

    fn bits(self) -> NonZeroU32;

    #[inline]
    fn slot(self) -> usize {
        (self.bits().get() & INDEX_MASK) as usize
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

#[derive(Clone, PartialEq)]
struct Slot<H, T> {
    /// The handle that may use the slot; `None` once erased.
    holder: Option<H>,
    data: T,
}

/// It has `PAGE` slots in a page.
pub(super) struct Arena<H: Handle, T: Clone + PartialEq, const PAGE: usize> {
    slots: Table<[Slot<H, T>; PAGE]>,
    /// The next handle of each vacant slot.
    vacant: Vec<H>,
    unused: Unused,
    owner: Owner,
}

impl<H: Handle, T: Clone + PartialEq, const PAGE: usize> Arena<H, T, PAGE> {
    pub fn new(owner: Owner, blank: T) -> Self {
        let mut unused = Unused::default();
        // No handle is zero.
        unused.take(1, PAGE);
        Self { slots: Table::new(Slot { holder: None, data: blank }), vacant: Vec::new(), unused, owner }
    }

    /// A new handle, to [`fill`](Self::fill).
    #[inline]
    pub fn reserve(&mut self) -> H {
        self.vacant.pop().unwrap_or_else(|| {
            let number = u32::try_from(self.unused.take(1, PAGE)).ok().filter(|&number| number <= INDEX_MASK);
            let bits = number.and_then(|number| NonZeroU32::new(self.owner.mark(number)));
            H::from_bits(bits.unwrap_or_else(|| panic!("an Ir holds at most {INDEX_MASK} {}s", H::NOUN)))
        })
    }

    #[inline]
    pub fn fill(&mut self, handle: H, data: T) {
        let (page, place) = self.slots.page_mut(handle.slot());
        page[place] = Slot { holder: Some(handle), data };
    }

    #[inline]
    pub fn insert(&mut self, data: T) -> H {
        let handle = self.reserve();
        self.fill(handle, data);
        handle
    }

    #[track_caller]
    pub fn remove(&mut self, handle: H) {
        self.slot_mut(handle).holder = None;
        if (handle.bits().get() | INDEX_MASK) & NUMBER_MASK != NUMBER_MASK {
            self.vacant.push(H::from_bits(handle.bits().saturating_add(1 << INDEX_BITS)));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get(&self, handle: H) -> Option<&T> {
        let (page, place) = self.slots.page(handle.slot())?;
        (page[place].holder == Some(handle)).then_some(&page[place].data)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    fn slot_mut(&mut self, handle: H) -> &mut Slot<H, T> {
        let (page, place) = self.slots.page_mut(handle.slot());
        if page[place].holder != Some(handle) {
            refuse(self.owner, handle);
        }
        &mut page[place]
    }

    #[inline]
    pub fn contains(&self, handle: H) -> bool {
        self.get(handle).is_some()
    }

    #[inline]
    #[track_caller]
    pub fn assert_contains(&self, handle: H) {
        _ = &self[handle];
    }

    pub fn capacity(&self) -> usize {
        self.unused.end()
    }

    pub fn fork(&mut self, forks_left: usize) -> Self {
        let (vacant, unused) = (share_of(&mut self.vacant, forks_left), self.unused.fork(forks_left));
        Self { slots: self.slots.fork(), vacant, unused, owner: self.owner }
    }

    pub fn joined(&self, forks: Vec<Self>) -> Option<Self> {
        let (tables, vacant, unused): (_, Vec<_>, Vec<_>) =
            forks.into_iter().map(|fork| (fork.slots, fork.vacant, fork.unused)).collect();
        let unused = unused.into_iter().reduce(Unused::join)?;
        Some(Self { slots: self.slots.joined(tables)?, vacant: vacant.concat(), unused, owner: self.owner })
    }
}

impl<H: Handle, T: Clone + PartialEq, const PAGE: usize> Index<H> for Arena<H, T, PAGE> {
    type Output = T;

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    fn index(&self, handle: H) -> &T {
        match self.get(handle) {
            Some(data) => data,
            None => refuse(self.owner, handle),
        }
    }
}

impl<H: Handle, T: Clone + PartialEq, const PAGE: usize> IndexMut<H> for Arena<H, T, PAGE> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    fn index_mut(&mut self, handle: H) -> &mut T {
        &mut self.slot_mut(handle).data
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
        let mut arena = Arena::<Thing, u32, 1>::new(Owner::next(), 0);
        let mut erased = Vec::new();
        for round in 0..100 {
            let handle = arena.insert(round);
            assert_eq!(arena[handle], round);
            assert!(erased.iter().all(|&old| !arena.contains(old)));
            arena.remove(handle);
            erased.push(handle);
        }
        assert_eq!(arena.capacity() - 1, 100_usize.div_ceil(1 << (32 - OWNER_BITS - INDEX_BITS)));
    }
}
