//! The signature of an op, and a cache by signature. A module has far fewer signatures than ops.

use std::sync::{MutexGuard, PoisonError};

use crate::context::Attr;
use crate::ir::{Ir, Op};

/// The longest signature: three words, and one for each type and declared attribute.
const WORDS: usize = 14;

type Words = [u32; WORDS];

/// The number of entries, which is a power of two.
const ENTRIES: usize = 4096;

/// Below this many insertions, setting up the table costs more than it saves.
const FEWEST_INSERTIONS: usize = 16;

/// An op's kind, the numbers of its operands, results, regions and successors, the types of its operands and results, and
/// its declared attributes, which include its segment sizes.
///
/// Types and attributes are interned and never change, so what reads only these gives equal answers for equal signatures.
#[derive(Clone, Copy)]
pub(crate) struct Signature {
    words: Words,
    hash: u64,
}

impl Signature {
    /// The signature of `op` together with `more`, or `None` if it has too many parts.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(ir: &Ir, op: Op, more: Option<Attr>) -> Option<Self> {
        let data = &ir.ops[op];
        let (operands, results, slots) =
            (ir.operands.targets(data.operands), data.results.get(&ir.results), data.slots.get(&ir.slots));
        const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
        let (regions, successors) = (data.regions.get(&ir.op_regions).len(), data.successors.len());
        if 3 + operands.len() + results.len() + slots.len() > WORDS || (regions | successors) > u8::MAX.into() {
            return None;
        }
        let counts = operands.len() | results.len() << 8 | regions << 16 | successors << 24;
        let word_of = |attr: Option<Attr>| attr.map_or(0, |attr| attr.to_bits() + 1);
        let mut signature = Self { words: [0; WORDS], hash: 0 };
        let (head, rest) = signature.words.split_at_mut(3);
        let (operand_words, rest) = rest.split_at_mut(operands.len());
        let (result_words, slot_words) = rest.split_at_mut(results.len());
        head.copy_from_slice(&[data.kind.index() as u32, counts as u32, word_of(more)]);
        let mut hash = u64::from(head[0] ^ head[1] << 12) | u64::from(head[2]) << 32;
        let mut set = |word: &mut u32, bits: u32| (*word, hash) = (bits, hash.wrapping_mul(MIX) ^ u64::from(bits));
        operand_words.iter_mut().zip(operands).for_each(|(word, operand)| set(word, operand.ty(ir).to_bits()));
        result_words.iter_mut().zip(results).for_each(|(word, result)| set(word, result.ty(ir).to_bits()));
        slot_words.iter_mut().zip(slots).for_each(|(word, slot)| set(word, word_of(*slot)));
        signature.hash = hash.wrapping_mul(MIX);
        Some(signature)
    }

    #[inline]
    fn bucket(&self) -> usize {
        (self.hash >> (u64::BITS - ENTRIES.ilog2())) as usize
    }
}

/// A direct-mapped cache: a signature has one bucket, and evicts what was there. An entry holds the whole signature, so a
/// collision of hashes gives no wrong answer.
pub(crate) struct SignatureCache<T> {
    table: Vec<Option<Box<(Words, T)>>>,
    insertions: usize,
}

impl<T> Default for SignatureCache<T> {
    fn default() -> Self {
        Self { table: Vec::new(), insertions: 0 }
    }
}

impl<T> SignatureCache<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get(&self, signature: &Signature) -> Option<&T> {
        let (words, value) = self.table.get(signature.bucket())?.as_deref()?;
        // This compiles to a few vector instructions, and `==` to a call.
        let difference = words.iter().zip(&signature.words).fold(0, |all, (a, b)| all | (a ^ b));
        (difference == 0).then_some(value)
    }

    pub fn insert(&mut self, signature: &Signature, value: T) {
        self.insertions += 1;
        if self.insertions >= FEWEST_INSERTIONS {
            self.table.resize_with(ENTRIES, || None);
            self.table[signature.bucket()] = Some(Box::new((signature.words, value)));
        }
    }
}

impl Ir {
    pub(crate) fn valid_signatures(&self) -> MutexGuard<'_, Vec<SignatureCache<()>>> {
        self.valid_signatures.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
