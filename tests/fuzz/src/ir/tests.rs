use std::path::Path;
use std::{fs, panic};

use super::{bytecode, mutate, passes, round_trip, splice, to_bytecode};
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

#[test]
fn the_file_tests_come_back_from_bytecode() {
    for seed in seeds() {
        assert!(panic::catch_unwind(|| on_small_stack(bytecode, seed.as_bytes())).is_ok(), "the input was:\n{seed}");
    }
}

#[test]
fn damaged_bytecode_is_read_or_refused() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../bytecode");
    let texts =
        ["builtin", "dialects", "properties"].map(|name| fs::read(folder.join(format!("{name}.mlir"))).unwrap());
    let files = Vec::from_iter((0..=6).flat_map(|version| texts.iter().filter_map(move |it| to_bytecode(it, version))));
    assert_eq!(files.len(), 16);
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    let count = std::env::var("OPSMITH_FUZZ_EDITS").map_or(600, |count| count.parse().unwrap());
    for mut input in files.iter().cycle().take(count).cloned() {
        for _ in 0..=below(2) {
            // Most bytes are numbers of one byte, which stay so if their lowest bit does.
            let place = 4 + below(input.len() - 4);
            input[place] = [0, 0xff, below(256), below(12) << 1 | 1, usize::from(input[place]) + 2][below(5)] as u8;
        }
        if below(10) == 0 {
            input.truncate(4 + below(input.len() - 4));
        }
        assert!(panic::catch_unwind(|| on_small_stack(bytecode, &input)).is_ok(), "the input was:\n{input:?}");
    }
}
