//! Reads an attribute as the spec checker does and as the runtime does.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use opsmith_fuzz::{literal, passes_or_is_kept};

fuzz_target!(|input: &[u8]| -> Corpus {
    if passes_or_is_kept(|input| _ = literal::compare(input), input) { Corpus::Keep } else { Corpus::Reject }
});
