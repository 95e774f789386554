//! Hands libFuzzer the edits that know IR text, beside its own.

use libfuzzer_sys::{fuzz_crossover, fuzz_mutator, fuzzer_mutate};
use opsmith_fuzz::ir;

fn copy(text: &str, out: &mut [u8]) -> usize {
    let size = text.len().min(out.len());
    out[..size].copy_from_slice(&text.as_bytes()[..size]);
    size
}

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    if seed % 100 < crate::BYTE_EDIT_PERCENT {
        return fuzzer_mutate(data, size, max_size);
    }
    let text = ir::mutate(&data[..size], seed);
    copy(&text, &mut data[..max_size])
});

fuzz_crossover!(|first: &[u8], second: &[u8], out: &mut [u8], seed: u32| {
    copy(&ir::splice(first, second, seed), out)
});
