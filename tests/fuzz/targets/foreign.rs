//! Reads a spec for C++ among the files around it, and runs every generator on it.
#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

use libfuzzer_sys::{Corpus, fuzz_target};
use opsmith_fuzz::{passes_or_is_kept, spec};

static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| tempfile::tempdir().expect("a folder can be made").keep());

fuzz_target!(|input: &[u8]| -> Corpus {
    let passes = passes_or_is_kept(|input| _ = spec::generate_among_files(input, &FOLDER), input);
    if passes { Corpus::Keep } else { Corpus::Reject }
});
