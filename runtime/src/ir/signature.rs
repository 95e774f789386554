//! The signature of an op, and a cache by signature. A module has far fewer signatures than ops.

use crate::context::Attr;
use crate::ir::{Ir, Op};

/// The longest signature: three words, and one for each type and declared attribute.
const WORDS: usize = 14;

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
    words: [u32; WORDS],
    hash: u64,
}

impl Signature {
    /// The signature of `op` together with `more`, or `None` if it has too many parts.
    #[inline(always)]
    pub fn of(ir: &Ir, op: Op, more: Option<Attr>) -> Option<Self> {
        let data = &ir.ops[op];
        let (operands, results, slots) =
            (ir.operands.targets(data.operands), &ir.results[data.results], &ir.slots[data.slots]);
        let [regions, successors] = [data.regions, data.successors].map(|span| span.range().len());
        if 3 + operands.len() + results.len() + slots.len() > WORDS || (regions | successors) > u8::MAX.into() {
            return None;
        }
        let (mut signature, mut len) = (Self { words: [0; WORDS], hash: 0 }, 0);
        let mut push = |word: u32| {
            signature.words[len] = word;
            signature.hash = (signature.hash.rotate_left(5) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            len += 1;
        };
        push(data.kind.index() as u32);
        push(u32::from_le_bytes([operands.len(), results.len(), regions, successors].map(|count| count as u8)));
        push(more.map_or(0, Attr::to_bits));
        operands.iter().for_each(|operand| push(operand.ty(ir).to_bits()));
        results.iter().for_each(|result| push(result.ty(ir).to_bits()));
        slots.iter().for_each(|slot| push(slot.map_or(0, Attr::to_bits)));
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
    table: Vec<Option<Box<([u32; WORDS], T)>>>,
    insertions: usize,
}

impl<T> Default for SignatureCache<T> {
    fn default() -> Self {
        Self { table: Vec::new(), insertions: 0 }
    }
}

impl<T> SignatureCache<T> {
    #[inline(always)]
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
