//! An op's signature: its kind, how many parts it has, its types and its declared attributes.
//!
//! Most of what a spec declares follows from that alone, and a module has far fewer signatures than ops.

use crate::ir::{Ir, Op};

const WORDS: usize = 12;

/// A power of two.
const REMEMBERED: usize = 512;

/// Below this many ops, setting up the table costs more than it saves.
const FEWEST_OPS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Signature {
    words: [u32; WORDS],
    hash: u64,
}

impl Signature {
    /// `None` for an op with too many parts.
    #[inline]
    pub fn of(ir: &Ir, op: Op) -> Option<Self> {
        let (operands, results, slots) = (op.operands(ir), op.results(ir), op.slots(ir));
        if 2 + operands.len() + results.len() + slots.len() > WORDS {
            return None;
        }
        let (regions, successors) = (op.regions(ir).len().try_into().ok()?, op.successors(ir).len().try_into().ok()?);
        let (mut signature, mut len) = (Self { words: [0; WORDS], hash: 0 }, 0);
        let mut push = |word: u32| {
            signature.words[len] = word;
            signature.hash = (signature.hash.rotate_left(5) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            len += 1;
        };
        // No signature is all zeroes, as a free entry is.
        push(op.kind(ir).index() as u32 + 1);
        push(u32::from_le_bytes([operands.len() as u8, results.len() as u8, regions, successors]));
        operands.iter().for_each(|operand| push(operand.ty(ir).index() as u32));
        results.iter().for_each(|result| push(result.ty(ir).index() as u32));
        slots.iter().for_each(|slot| push(slot.map_or(0, |attr| attr.index() as u32 + 1)));
        Some(signature)
    }

    fn place(&self) -> usize {
        (self.hash >> (u64::BITS - REMEMBERED.ilog2())) as usize
    }
}

/// Some of the signatures that were found right. A newer one takes the place of an older one.
#[derive(Default)]
pub(super) struct Accepted {
    table: Vec<[u32; WORDS]>,
    offered: usize,
}

impl Accepted {
    #[inline]
    pub fn contains(&self, signature: &Signature) -> bool {
        self.table.get(signature.place()) == Some(&signature.words)
    }

    pub fn insert(&mut self, signature: &Signature) {
        self.offered += 1;
        if self.offered >= FEWEST_OPS {
            self.table.resize(REMEMBERED, [0; WORDS]);
            self.table[signature.place()] = signature.words;
        }
    }
}
