//! Matches an output against `CHECK` lines.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use opsmith_fuzz::{filecheck, passes_or_is_kept};

fuzz_target!(|input: &[u8]| -> Corpus {
    if passes_or_is_kept(|input| _ = filecheck::check(input), input) { Corpus::Keep } else { Corpus::Reject }
});
