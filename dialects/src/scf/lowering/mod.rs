//! Lowering affine to this dialect, and this dialect to branches.

mod branches;
mod from_affine;
mod indices;

pub use branches::add_scf_to_cf_patterns;
pub use from_affine::add_affine_to_scf_patterns;
