//! Reads a spec for C++ with its port, and runs every generator on it.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use opsmith_fuzz::{passes_or_is_kept, spec};

fuzz_target!(|input: &[u8]| -> Corpus {
    let passes = passes_or_is_kept(|input| _ = spec::generate_ported(input), input);
    if passes { Corpus::Keep } else { Corpus::Reject }
});
