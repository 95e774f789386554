//! The affine, linalg and scf dialects of MLIR, and those that programs in them need.
//!
//! Each is a module behind a Cargo feature of the same name; all are on by default. A dialect's feature and its
//! `register` bring those that it needs. The default feature `cli` builds the program `opsmith-opt`, and turns on `eval`,
//! with which `opsmith::eval` can run the ops.
//!
//! ```
//! let mut registry = opsmith::Registry::new();
//! opsmith_dialects::register_all(&mut registry);
//! let ir = opsmith::Ir::new(&registry);
//! ```
//!
//! A spec of your own builds on one of them with `opsmith::dialect!("src/mine.td", uses = [opsmith_dialects::linalg])`,
//! and may then `include "linalg/named.td"` and its other files.

#[cfg(feature = "affine")]
pub mod affine;
#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "linalg")]
pub mod linalg;
#[cfg(feature = "math")]
pub mod math;
#[cfg(feature = "memref")]
pub mod memref;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(feature = "memref")]
#[cfg_attr(not(feature = "linalg"), allow(dead_code))]
mod shapes;
#[cfg(feature = "tensor")]
pub mod tensor;
#[cfg(feature = "ub")]
pub mod ub;

use opsmith::Registry;

/// Adds every dialect whose feature is on, with its passes and, under the feature `eval`, its evaluators.
pub fn register_all(registry: &mut Registry) {
    let dialects: &[fn(&mut Registry)] = &[
        #[cfg(feature = "affine")]
        affine::register,
        #[cfg(feature = "arith")]
        arith::register,
        #[cfg(feature = "cf")]
        cf::register,
        #[cfg(feature = "func")]
        func::register,
        #[cfg(feature = "linalg")]
        linalg::register,
        #[cfg(feature = "math")]
        math::register,
        #[cfg(feature = "memref")]
        memref::register,
        #[cfg(feature = "scf")]
        scf::register,
        #[cfg(feature = "tensor")]
        tensor::register,
        #[cfg(feature = "ub")]
        ub::register,
        #[cfg(feature = "eval")]
        register_evaluators,
    ];
    dialects.iter().for_each(|register| register(registry));
}

/// Says how to run the ops of every dialect whose feature is on, for a registry that was filled dialect by dialect.
#[cfg(feature = "eval")]
pub fn register_evaluators(registry: &mut Registry) {
    let dialects: &[fn(&mut Registry)] = &[
        #[cfg(feature = "affine")]
        affine::eval::register,
        #[cfg(feature = "arith")]
        arith::eval::register,
        #[cfg(feature = "cf")]
        cf::eval::register,
        #[cfg(feature = "linalg")]
        linalg::eval::register,
        #[cfg(feature = "math")]
        math::eval::register,
        #[cfg(feature = "memref")]
        memref::eval::register,
        #[cfg(feature = "scf")]
        scf::eval::register,
        #[cfg(feature = "tensor")]
        tensor::eval::register,
        #[cfg(feature = "ub")]
        ub::eval::register,
    ];
    dialects.iter().for_each(|register| register(registry));
}
