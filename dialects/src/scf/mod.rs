//! Structured control flow: loops and conditionals whose bodies are regions.
//!
//! The builders take each body as a closure, and add its terminator.
//!
//! ```
//! use opsmith::{Builder, Ir, Registry, builtin::ModuleOp};
//! use opsmith_dialects::{arith, scf};
//!
//! let mut registry = Registry::new();
//! scf::register(&mut registry);
//! let ir = &mut Ir::new(&registry);
//! let module = ModuleOp::build(&mut Builder::new(ir), None);
//! let body = module.body(ir);
//!
//! let b = &mut Builder::at_end(ir, body);
//! let [zero, ten, one] = [0, 10, 1].map(|value| arith::ConstantOp::index(b, value));
//! scf::ForOp::carrying(b, zero, ten, one, [zero], |b, i, sums| [arith::AddIOp::build(b, sums[0], i).result(b)]);
//! assert!(module.display(ir).to_string().contains("scf.for %arg0 = %c0 to %c10 step %c1 iter_args(%arg1 = %c0)"));
//! ```

mod body;
mod canonical;
mod conditionals;
#[cfg(feature = "eval")]
pub(crate) mod eval;
mod for_loop;
mod forall;
mod lowering;
mod parallel;
#[cfg(test)]
mod tests;

pub use for_loop::loop_nest;
pub use lowering::{add_affine_to_scf_patterns, add_scf_to_cf_patterns};

opsmith::dialect!("src/scf/scf.td", uses = [crate::cf, crate::tensor]);

impl WhileOp {
    /// The op that ends the first region. A valid loop has one.
    pub fn condition_op(self, ir: &opsmith::Ir) -> Option<ConditionOp> {
        body::terminator_of(ir, self.before(ir))
    }
}

impl opsmith::Inline for ScfDialect {}
