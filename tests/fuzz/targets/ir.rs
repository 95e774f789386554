//! Parses, verifies, prints and parses again.
#![no_main]

mod ir_mutator;

use libfuzzer_sys::{Corpus, fuzz_target};
use opsmith_fuzz::{ir, passes_or_is_kept};

const BYTE_EDIT_PERCENT: u32 = 30;

fuzz_target!(|input: &[u8]| -> Corpus {
    if passes_or_is_kept(ir::round_trip, input) { Corpus::Keep } else { Corpus::Reject }
});
