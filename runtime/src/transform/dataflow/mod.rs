//! Analyses of how values flow: a solver for facts about them, and liveness.
//!
//! Both follow blocks, regions and calls through interfaces, so they work on any dialect.

mod calls;
mod facts;
mod liveness;
mod solver;

pub use facts::{Fact, Facts};
pub use liveness::Liveness;
pub(crate) use solver::Solver;
