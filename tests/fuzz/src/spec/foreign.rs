//! A spec for C++ with the files around it.

use std::fs;
use std::path::Path;

use opsmith_ods::survey::survey_foreign_file;

use super::library::PRELUDE;

/// The line between the parts of an input.
const NEXT_FILE: &str = "// -----\n";

/// As [`generate_all`](super::generate_all), for a header, a spec beside it and one that the spec does not include. They
/// are written to `folder`. Returns whether the spec was accepted.
pub fn generate_among_files(input: &[u8], folder: &Path) -> bool {
    let text = String::from_utf8_lossy(input);
    let mut parts = text.splitn(3, NEXT_FILE);
    let [header, spec, companion] = [(); 3].map(|()| parts.next().unwrap_or_default());
    // An include could lead out of the folder.
    if spec.contains("include") || companion.contains("include") {
        return false;
    }
    // The part of the prelude that either spec names comes first.
    let both = PRELUDE.complete(&format!("{spec}{companion}"));
    let spec = both.strip_suffix(companion).expect("the text follows the prelude");
    for (name, text) in [("types.h", header), ("spec.td", spec), ("types.td", companion)] {
        fs::write(folder.join(name), text).expect("the folder can be written");
    }
    let found = survey_foreign_file(&folder.join("spec.td"));
    found.is_some_and(|found| super::check(found, input.len().is_multiple_of(4)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seed_and_its_cuts_pass() {
        let (seed, folder) = (include_bytes!("../../seeds/foreign.txt"), tempfile::tempdir().unwrap());
        assert!(generate_among_files(seed, folder.path()));
        let cut = |at: usize| [&seed[..at], &seed[at + 5..]].concat();
        let accepted = (0..seed.len() - 5).step_by(37).filter(|&at| generate_among_files(&cut(at), folder.path()));
        assert!(accepted.count() > 20);
    }
}
