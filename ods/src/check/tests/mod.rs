//! Tests of the checks: a spec in, its diagnostics out.

mod constraints;
mod declarations;
mod relations;
mod reporting;
mod traits;

use crate::driver::pipeline::testing::diagnostics;

/// Each spec must get exactly the one diagnostic beside it.
#[track_caller]
fn assert_each_gets(cases: &[(&str, &str)]) {
    for (spec, expected) in cases {
        assert_eq!(diagnostics(spec), [*expected], "in {spec}");
    }
}
