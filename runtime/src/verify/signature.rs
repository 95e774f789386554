//! A cache of the op signatures that have passed their checks. A module has far fewer signatures than ops.
//!
//! A signature is an op's kind, the numbers of its operands, results, regions and successors, the types of its operands
//! and results, and its declared attributes, which include its segment sizes. A check is skipped for a cached signature
//! only if it reads nothing else:
//!
//! | Check | Skipped | Why |
//! |---|---|---|
//! | Counts, segments, constraints on types and attributes | Yes | They read only the signature |
//! | Rust within such a constraint or a type transform | Yes | It is given a type or attribute and the `Context`, no op |
//! | Relations and native traits on types | Yes | [`Plan`](crate::dialect::plan::Plan) picks those that read nothing else |
//! | Constraints on regions, parents and successors | No | The signature has only their number |
//! | Predicates on the op, traits, interfaces and verifiers in Rust | No | They are given the op and the `Ir` |
//!
//! Types and attributes are interned and never change, so equal handles give equal answers. An entry holds the whole
//! signature, so a collision of hashes only evicts. The cache lasts for one call of [`Ir::verify`].

use crate::ir::{Ir, Op};

/// The longest signature that is cached: two words, and one for each type and declared attribute.
const WORDS: usize = 12;

/// The number of entries, which is a power of two.
const ENTRIES: usize = 512;

/// Below this many insertions, setting up the table costs more than it saves.
const FEWEST_INSERTIONS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Signature {
    words: [u32; WORDS],
    hash: u64,
}

impl Signature {
    /// `None` for an op with too many parts, which is then checked in full.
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
        // Adding 1 keeps a signature from being all zeroes, which marks a free entry.
        push(op.kind(ir).index() as u32 + 1);
        push(u32::from_le_bytes([operands.len() as u8, results.len() as u8, regions, successors]));
        operands.iter().for_each(|operand| push(operand.ty(ir).index() as u32));
        results.iter().for_each(|result| push(result.ty(ir).index() as u32));
        slots.iter().for_each(|slot| push(slot.map_or(0, |attr| attr.index() as u32 + 1)));
        Some(signature)
    }

    fn bucket(&self) -> usize {
        (self.hash >> (u64::BITS - ENTRIES.ilog2())) as usize
    }
}

/// A direct-mapped cache: a signature has one bucket, and evicts what was there.
#[derive(Default)]
pub(super) struct SignatureCache {
    table: Vec<[u32; WORDS]>,
    insertions: usize,
}

impl SignatureCache {
    #[inline]
    pub fn contains(&self, signature: &Signature) -> bool {
        self.table.get(signature.bucket()) == Some(&signature.words)
    }

    pub fn insert(&mut self, signature: &Signature) {
        self.insertions += 1;
        if self.insertions >= FEWEST_INSERTIONS {
            self.table.resize(ENTRIES, [0; WORDS]);
            self.table[signature.bucket()] = signature.words;
        }
    }
}
