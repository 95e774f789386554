//! Loads an assembly format, and prints and parses with it.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use opsmith_fuzz::{format, passes_or_is_kept};

fuzz_target!(|input: &[u8]| -> Corpus {
    if passes_or_is_kept(|input| _ = format::round_trip(input), input) { Corpus::Keep } else { Corpus::Reject }
});

fuzz_mutator!(|data: &mut [u8], _size: usize, max_size: usize, seed: u32| {
    format::mutate(&mut data[..max_size], seed);
    max_size
});
