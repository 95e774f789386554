//! Reads and writes MLIR's bytecode.
//!
//! ```
//! use opsmith::{Ir, ParseOptions, Registry, bytecode};
//!
//! let mut ir = Ir::new(&Registry::new());
//! let module = ir.parse("module @stored {}")?;
//! let bytes = bytecode::encode(&ir, module, bytecode::VERSION)?.to_vec();
//! assert!(bytecode::is_bytecode(&bytes));
//! let copy = bytecode::read(&mut ir, &bytes, &ParseOptions::new())?;
//! assert_eq!(copy.display(&ir).to_string(), "module @stored {\n}\n");
//! # Ok::<(), opsmith::Diagnostics>(())
//! ```
//!
//! The properties of an op are encoded as its spec implies, and declared types and attributes as their text. A dialect
//! needs no code unless it wants [more](crate::BytecodeHooks). Nothing here knows passes, or any one op.

mod format;
pub(crate) mod hooks;
mod limits;
mod read;
mod write;

pub use format::{VERSION, is_bytecode};
pub use read::{ReadError, ReadResult, Reader, read};
pub use write::{Encoded, Writer, encode};
