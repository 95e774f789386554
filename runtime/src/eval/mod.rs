//! An interpreter, which runs a program and reports its undefined behaviour.
//!
//! ```
//! use opsmith::builtin::UnrealizedConversionCastOp;
//! use opsmith::eval::{Datum, Interpreter, Step};
//! use opsmith::{ApInt, Ir, Registry};
//!
//! let mut registry = Registry::new();
//! registry.add_evaluator(|_: UnrealizedConversionCastOp, _| {
//!     Step::elementwise(|[wide]| Ok(wide.int()?.signed_resize(8).into()))
//! });
//! let mut ir = Ir::new(&registry);
//! let module = ir.parse("%0 = unrealized_conversion_cast to i64 %1 = unrealized_conversion_cast %0 : i64 to i8")?;
//! let cast = module.walk(&ir).last().unwrap();
//! let results = Interpreter::new(&ir).run_op(cast, &[Datum::from(258)])?;
//! assert_eq!(results, [ApInt::from_i64(8, 2).into()]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each op is turned into a [`Step`] when it is first reached: by the evaluator that was
//! [added](crate::Registry::add_evaluator) for it, or else from its declared control flow, its interfaces or its folder.
//! Nothing here knows a particular op.

mod array;
mod budget;
mod buffer;
mod calls;
mod constants;
mod datum;
mod fault;
mod flow;
mod folding;
mod indices;
mod interpreter;
mod layout;
mod loops;
mod random;
mod runner;
mod step;

pub use array::Array;
pub use budget::Limits;
pub use buffer::{Access, Buffer, Lifetime};
pub use datum::{Custom, Datum};
pub use fault::{Eval, Fault, FaultKind, Poison, RunError};
pub use interpreter::Interpreter;
pub use layout::Layout;
pub(crate) use step::Evaluators;
pub use step::Step;
