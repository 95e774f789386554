use std::path::Path;
use std::{fs, panic};

use super::{mutate, passes, round_trip, splice};
use crate::on_small_stack;

/// Each chunk of each file test, without its comments.
fn seeds() -> Vec<String> {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../files");
    let mut paths: Vec<_> = entries(&folder).flat_map(|area| entries(&area)).collect();
    paths.sort();
    let code = |chunk: &str| chunk.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect();
    let chunks = |text: String| text.split("// -----").map(code).collect::<Vec<String>>();
    paths.iter().flat_map(|path| chunks(fs::read_to_string(path).unwrap())).collect()
}

fn check(input: &str) {
    for target in [round_trip, passes] {
        assert!(panic::catch_unwind(|| on_small_stack(target, input.as_bytes())).is_ok(), "the input was:\n{input}");
    }
}

/// What the targets once found is among the file tests, so this replays it.
#[test]
fn the_file_tests_are_no_findings() {
    seeds().iter().for_each(|seed| check(seed));
}

#[test]
fn random_ops_read_back_and_pass_through_every_pass() {
    let mut seeds = seeds();
    seeds.retain(|seed| seed.len() < 1000 && super::parse(&mut super::new_ir(), seed).is_some());
    let mut valid = 0;
    for (number, (seed, other)) in (0..600).zip(seeds.iter().cycle().zip(seeds.iter().rev().cycle())) {
        let input = match number % 4 {
            0 => splice(seed.as_bytes(), other.as_bytes(), number),
            _ => mutate(seed.as_bytes(), number),
        };
        valid += usize::from(input != *seed && super::parse(&mut super::new_ir(), &input).is_some());
        check(&input);
    }
    assert!(valid > 100, "only {valid} inputs were new and valid");
}
