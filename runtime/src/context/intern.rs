//! Append-only tables that give equal values one small id, and the interned names built on them.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::context::Context;
use crate::support::owner::{NUMBER_MASK, Owner};

const SHARDS: usize = 16;
const RECENT: usize = 1024;

/// Holds each distinct value once. Reading by id takes no lock; interning locks one shard, unless the value was asked for
/// lately.
pub(crate) struct Interner<T> {
    values: boxcar::Vec<T>,
    shards: [Mutex<HashTable<Slot>>; SHARDS],
    /// A lock-free cache of recent look-ups, indexed by hash. Each entry is a packed [`Slot`], or 0.
    recent: Box<[AtomicU64]>,
    hasher: DefaultHashBuilder,
    /// What the ids made from now on are marked with.
    pub(crate) owner: Owner,
}

/// The hash is kept so that growing a table never reads a value, which may be huge.
#[derive(Clone, Copy)]
struct Slot {
    id: NonZeroU32,
    hash: u32,
}

impl Slot {
    fn full_hash(&self) -> u64 {
        widen(self.hash)
    }

    fn to_bits(self) -> u64 {
        u64::from(self.hash) << 32 | u64::from(self.id.get())
    }

    fn from_bits(bits: u64) -> Option<Self> {
        Some(Self { id: NonZeroU32::new(bits as u32)?, hash: (bits >> 32) as u32 })
    }
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        let recent = std::iter::repeat_with(AtomicU64::default).take(RECENT).collect();
        let (hasher, owner) = Default::default();
        Self { values: boxcar::Vec::new(), shards: Default::default(), recent, hasher, owner }
    }
}

impl<T> Interner<T> {
    /// The id of the value that `matches` the key, made from the key if there is none. Ids count up from 1.
    ///
    /// `make` runs under a lock: it may read any interner, but must not intern into this one.
    pub(crate) fn intern<K: Hash>(
        &self,
        key: K,
        matches: impl Fn(&T, &K) -> bool,
        make: impl FnOnce(K) -> T,
    ) -> NonZeroU32 {
        let full_hash = self.hasher.hash_one(&key);
        let hash = full_hash as u32;
        let is_wanted = |slot: &Slot| slot.hash == hash && matches(self.get(slot.id), &key);
        let recent = &self.recent[hash as usize % RECENT];
        if let Some(slot) = Slot::from_bits(recent.load(Ordering::Acquire)).filter(is_wanted) {
            return slot.id;
        }
        let shard = &self.shards[(full_hash >> 32) as usize % SHARDS];
        let mut table = shard.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = table.find(widen(hash), is_wanted).copied().unwrap_or_else(|| {
            let index = self.values.push(make(key));
            let number = u32::try_from(index + 1).ok().filter(|&number| number <= NUMBER_MASK);
            let id =
                number.and_then(|number| NonZeroU32::new(self.owner.mark(number))).expect("too many values to intern");
            *table.insert_unique(widen(hash), Slot { id, hash }, Slot::full_hash).get()
        });
        recent.store(slot.to_bits(), Ordering::Release);
        slot.id
    }

    #[cfg(feature = "eval")]
    pub(crate) fn len(&self) -> usize {
        self.values.count()
    }

    /// Interns a value that is its own key.
    pub(crate) fn intern_value(&self, value: T) -> NonZeroU32
    where
        T: Hash + Eq,
    {
        self.intern(value, T::eq, |value| value)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn get(&self, id: NonZeroU32) -> &T {
        self.find_id(id).expect("this type, attribute or name belongs to another Ir")
    }

    #[inline]
    pub(super) fn find_id(&self, id: NonZeroU32) -> Option<&T> {
        self.values.get(index_of(id)).filter(|_| !self.owner.disowns(id.get()))
    }
}

/// Repeats a hash in both halves, since the table takes its bucket from the low bits and its tag from the high bits.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// The id that the value at `index` of a table gets.
pub(crate) const fn id_at(index: u32) -> NonZeroU32 {
    NonZeroU32::MIN.saturating_add(index)
}

/// The place in its table of the value with this id.
#[inline]
pub(crate) const fn index_of(id: NonZeroU32) -> usize {
    (id.get() & NUMBER_MASK) as usize - 1
}

/// Makes a borrowed key storable. An owned one is moved, not copied.
pub(crate) fn owned<T: Clone + 'static>(slice: Cow<'_, [T]>) -> Cow<'static, [T]> {
    let mut values = slice.into_owned();
    values.shrink_to_fit();
    Cow::Owned(values)
}

/// An interned name or string. Two of them are equal exactly when their bytes are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ident(pub(super) NonZeroU32);

pub(crate) enum IdentData {
    Text(Box<str>),
    /// Bytes that are not UTF-8, beside a readable form of them.
    Binary(Box<(Box<[u8]>, Box<str>)>),
}

impl IdentData {
    fn new(bytes: &[u8]) -> Self {
        match String::from_utf8_lossy(bytes) {
            Cow::Borrowed(text) => Self::Text(text.into()),
            Cow::Owned(readable) => Self::Binary(Box::new((bytes.into(), readable.into()))),
        }
    }

    fn bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Binary(binary) => &binary.0,
        }
    }
}

impl Ident {
    /// The empty string.
    pub const EMPTY: Self = Self(id_at(0));

    /// Interns `text`.
    pub fn new(cx: &Context, text: &str) -> Self {
        Self::from_bytes(cx, text.as_bytes())
    }

    /// Interns bytes that need not be UTF-8, as MLIR's strings need not be.
    pub fn from_bytes(cx: &Context, bytes: &[u8]) -> Self {
        Self(cx.idents.intern(bytes, |stored, bytes| stored.bytes() == *bytes, IdentData::new))
    }

    /// The text, with U+FFFD in place of bytes that are not UTF-8.
    #[inline]
    pub fn as_str(self, cx: &Context) -> &str {
        match cx.idents.get(self.0) {
            IdentData::Text(text) => text,
            IdentData::Binary(binary) => &binary.1,
        }
    }

    /// The exact bytes.
    #[inline]
    pub fn as_bytes(self, cx: &Context) -> &[u8] {
        cx.idents.get(self.0).bytes()
    }
}

/// A name given as text or as an [`Ident`].
pub trait IntoIdent {
    /// Interns the name, unless it already is.
    fn into_ident(self, cx: &Context) -> Ident;
}

impl IntoIdent for Ident {
    fn into_ident(self, _: &Context) -> Ident {
        self
    }
}

impl<T: AsRef<str>> IntoIdent for T {
    fn into_ident(self, cx: &Context) -> Ident {
        Ident::new(cx, self.as_ref())
    }
}
