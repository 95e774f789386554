//! Evaluates a spec's constraints and type relations, for the verifier, the parser and the builders alike.
//!
//! It answers questions and reports nothing about ops. It must not know interfaces or the order of verification.

pub(crate) mod bodies;
mod params;
mod parts;
pub(crate) mod pred;
pub(crate) mod relation;
mod resize;
mod result_types;
mod undeclared;

pub(crate) use parts::{Parts, related_type};
pub(crate) use pred::Subject;
pub(crate) use relation::transformed;
