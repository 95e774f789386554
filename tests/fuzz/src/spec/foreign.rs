//! A spec for C++ with its port.

use opsmith_ods::survey::survey;

/// As [`generate_all`](super::generate_all), for a foreign spec that has the words of a port. Returns whether it was
/// accepted.
pub fn generate_ported(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    // An include could lead to a file on disk.
    !text.contains("include")
        && super::check(survey(&format!("include \"opsmith/Ports.td\"\n{text}"), true), input.len().is_multiple_of(4))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seed_and_its_cuts_pass() {
        let seed = include_bytes!("../../seeds/foreign.txt");
        assert!(generate_ported(seed));
        let cut = |at: usize| [&seed[..at], &seed[at + 5..]].concat();
        let accepted = (0..seed.len() - 5).step_by(29).filter(|&at| generate_ported(&cut(at)));
        assert!(accepted.count() > 0);
    }
}
