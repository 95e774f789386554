//! What a signal processor runs: a dialect that builds on the spec of the crate `wave`.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

use bundled::arith;
use smith::{Context, HasInterface, Ir, Registry};

smith::dialect!("src/dsp.td", uses = [sound]);

/// Hides the prelude's `Result`, which generated code must not mind.
pub type Result<T> = std::result::Result<T, smith::Diagnostics>;

/// Hides the prelude's `Option` likewise.
pub struct Option;

/// Registers the dialect, and gives ops of two other crates a cost.
pub fn register_with_costs(registry: &mut Registry) {
    register(registry);
    arith::register(registry);
    registry.attach::<DynCosted, sound::MixOp>();
    registry.attach::<DynCosted, arith::MulFOp>();
}

impl sound::Sampled for RingType {
    fn rate(self, _: &Context) -> u32 {
        8000
    }
}

impl sound::Level for MuteAttr {
    fn factor(self, _: &Context) -> i32 {
        0
    }
}

impl sound::Delayed for BlendOp {
    fn latency(self, _: &Ir) -> i64 {
        2
    }
}

impl Costed for BlendOp {
    fn cycles(self, _: &Ir) -> u32 {
        3
    }
}

impl HasInterface<DynCosted> for sound::MixOp {}

impl Costed for sound::MixOp {
    fn cycles(self, _: &Ir) -> u32 {
        1
    }
}

impl HasInterface<DynCosted> for arith::MulFOp {}

impl Costed for arith::MulFOp {
    fn cycles(self, ir: &Ir) -> u32 {
        if self.lhs(ir).ty(ir) == smith::Type::F64 { 8 } else { 4 }
    }
}
