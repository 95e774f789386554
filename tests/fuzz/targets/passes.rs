//! Runs the verifier and the passes.
#![no_main]

mod ir_mutator;

use libfuzzer_sys::{Corpus, fuzz_target};
use opsmith_fuzz::{ir, passes_or_is_kept};

const BYTE_EDIT_PERCENT: u32 = 5;

fuzz_target!(|input: &[u8]| -> Corpus {
    if passes_or_is_kept(ir::passes, input) { Corpus::Keep } else { Corpus::Reject }
});
