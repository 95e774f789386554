//! Tells the handles of one `Ir` from those of another, in builds with debug assertions.

use std::sync::atomic::{AtomicU32, Ordering};

/// How many of a handle's 32 bits, from the top, say whose it is.
pub(crate) const OWNER_BITS: u32 = if cfg!(debug_assertions) { 6 } else { 0 };

/// The bits of a handle below those of its owner.
pub(crate) const NUMBER_MASK: u32 = u32::MAX >> OWNER_BITS;

/// The top bits of the handles that one `Ir` makes. The default is no `Ir` in particular, as for `Type::I32`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Owner(u32);

impl Owner {
    /// A new owner. The bits wrap around, so it differs only from the 62 owners before it.
    pub fn next() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        match (1 << OWNER_BITS) - 1 {
            0 => Self::default(),
            owners => Self((MADE.fetch_add(1, Ordering::Relaxed) % owners + 1).rotate_right(OWNER_BITS)),
        }
    }

    /// The handle with this number.
    #[inline]
    pub fn mark(self, number: u32) -> u32 {
        self.0 | number
    }

    /// Whether `handle` is known to be another's.
    #[inline]
    pub fn disowns(self, handle: u32) -> bool {
        let owner = handle & !NUMBER_MASK;
        owner != 0 && owner != self.0
    }
}
