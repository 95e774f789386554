//! Streams of sound: a dialect that the crate `dsp` builds on.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

use opsmith::{Ir, Op, VerifyResult};

opsmith::dialect!("src/wave.td");

/// The verifier of the trait `Audible`.
///
/// # Errors
/// If a result of `op` has too few samples to be heard.
pub fn verify_audible(op: Op, ir: &Ir) -> VerifyResult {
    match op.result_types(ir).filter_map(|ty| ty.cast::<DynSampled>(ir)).find(|stream| stream.rate(ir) < 40) {
        Some(stream) => Err(op.error(ir, format_args!("cannot be heard at a rate of {}", stream.rate(ir)))),
        None => Ok(()),
    }
}
