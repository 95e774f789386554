//! Loads an assembly format, and prints and parses with it.
#![no_main]

use opsmith_fuzz::{format, on_small_stack};

libfuzzer_sys::fuzz_target!(|input: &[u8]| on_small_stack(|input| _ = format::round_trip(input), input));
