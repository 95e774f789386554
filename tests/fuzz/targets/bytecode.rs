//! Reads bytecode, writes it and reads it again.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};
use opsmith_fuzz::{ir, passes_or_is_kept};

fuzz_target!(|input: &[u8]| -> Corpus {
    if passes_or_is_kept(ir::bytecode, input) { Corpus::Keep } else { Corpus::Reject }
});

// Most seeds are text, which becomes bytecode before its bytes are changed.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut size = size;
    if let Some(bytes) = ir::to_bytecode(&data[..size], seed).filter(|bytes| bytes.len() <= max_size) {
        size = bytes.len();
        data[..size].copy_from_slice(&bytes);
    }
    fuzzer_mutate(data, size, max_size)
});
