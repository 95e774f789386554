//! Parses, verifies, prints and parses again.
#![no_main]

use opsmith_fuzz::{ir, on_small_stack};

libfuzzer_sys::fuzz_target!(|input: &[u8]| on_small_stack(ir::round_trip, input));
