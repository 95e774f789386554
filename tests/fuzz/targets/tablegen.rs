//! Evaluates and checks a spec, and runs every generator on it.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_crossover, fuzz_mutator, fuzz_target, fuzzer_mutate};
use opsmith_fuzz::{passes_or_is_kept, spec};

const BYTE_EDIT_PERCENT: u32 = 15;

/// Writes the seeds into the folder that `OPSMITH_SEEDS` names.
fn write_seeds() {
    let Some(folder) = std::env::var_os("OPSMITH_SEEDS").map(std::path::PathBuf::from) else { return };
    for (number, seed) in spec::seeds().iter().enumerate() {
        std::fs::write(folder.join(format!("seed-{number}")), seed).expect("the corpus can be written");
    }
    std::process::exit(0);
}

fn copy(text: &str, out: &mut [u8]) -> usize {
    let size = text.len().min(out.len());
    out[..size].copy_from_slice(&text.as_bytes()[..size]);
    size
}

fuzz_target!(init: write_seeds(), |input: &[u8]| -> Corpus {
    if passes_or_is_kept(|input| _ = spec::generate_all(input), input) { Corpus::Keep } else { Corpus::Reject }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    if seed % 100 < BYTE_EDIT_PERCENT {
        return fuzzer_mutate(data, size, max_size);
    }
    let text = spec::mutate(&data[..size], seed);
    copy(&text, &mut data[..max_size])
});

fuzz_crossover!(|first: &[u8], second: &[u8], out: &mut [u8], seed: u32| {
    copy(&spec::splice(first, second, seed), out)
});
