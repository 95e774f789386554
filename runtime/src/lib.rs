//! MLIR's op definition system for Rust.
//!
//! [`dialect!`] checks a spec, written in TableGen with the vocabulary of MLIR's ODS, and generates a typed view of each
//! op, type and attribute. This crate is also the IR that they run on, whose text form is MLIR's.
//!
//! ```
//! use opsmith::builtin::{ModuleOp, UnrealizedConversionCastOp};
//! use opsmith::{Ir, Registry, Type};
//!
//! let mut ir = Ir::new(&Registry::new());
//! let module = ModuleOp::define(&mut ir, |b| {
//!     UnrealizedConversionCastOp::build(b, [Type::I32], []);
//! });
//! ir.verify(module)?;
//! assert_eq!(module.display(&ir).to_string(), "module {\n  %0 = unrealized_conversion_cast to i32\n}\n");
//! # Ok::<(), opsmith::Diagnostics>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Declare a dialect | [`dialect!`], [`Registry`] |
//! | Write what a spec asks for | [`Verify`], [`Fold`], [`Canonicalize`], [`CustomSyntax`], [`interfaces`] |
//! | Read, build and change programs | [`Ir`], [`Builder`], [`Op`], [`Value`], [`Block`], [`Region`] |
//! | Make types and attributes | [`Type`], [`Attr`], [`AffineMap`] |
//! | Transform programs | [`Patterns`], [`Pass`], [`PassManager`], [`passes`] |
//!
//! The crate `opsmith-dialects` has affine, linalg, scf and the dialects that they need. The `docs` folder of the sources
//! has a tutorial and the reference of the spec language.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `opt`, on by default | The module `opt`: a tool like `mlir-opt` for any dialects |
//! | `testing` | The module `testing`, which runs `.mlir` files with `RUN` and `CHECK` lines under `cargo test` |
//! | `threads`, which `opt` turns on | Verifying and printing on all cores |
//! | `load` | `Registry::load`, which registers a spec without compiling it |

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;
mod affine;
mod attrs;
pub mod builtin;
mod context;
mod diagnostics;
mod dialect;
pub mod directives;
mod dominance;
mod effects;
mod format;
mod hooks;
pub mod interfaces;
mod intern;
mod ir;
mod limits;
#[cfg(any(test, feature = "load"))]
mod load;
mod location;
mod number;
#[cfg(feature = "opt")]
pub mod opt;
mod owner;
mod parse;
mod pass;
pub mod passes;
mod print;
mod registry;
mod rewrite;
mod symbols;
#[cfg(feature = "testing")]
pub mod testing;
mod types;
mod verify;

pub use affine::*;
pub use attrs::*;
pub use context::{Context, InvalidParameters};
pub use diagnostics::{Diagnostic, Diagnostics, Severity};
pub use dominance::Dominance;
pub use effects::{Effect, Speculatability};
pub use hooks::{
    CanonicalPatterns, Canonicalize, CustomAttrSyntax, CustomSyntax, CustomTypeSyntax, Fold, HasInterface, Implements,
    Inline, MaterializeConstant, Verify, VerifyOpAttr, VerifyParams, VerifyRegions, VerifyResult,
};
pub use intern::{Ident, IntoIdent};
pub use ir::*;
#[cfg(any(test, feature = "load"))]
pub use load::{LoadError, LoadOptions, Loaded};
pub use location::{Location, LocationData, Position};
pub use number::{ApFloat, ApInt, FloatKind};
pub use opsmith_ods::schema::{EffectKind, NativeTrait as Trait};
pub use parse::op::*;
pub use parse::{Delimiter, ParseResult, Parser, TextPosition};
pub use pass::{Pass, PassEvent, PassManager, PassOptions, PassResult, PipelineError};
pub use print::Printer;
pub use print::op::*;
pub use registry::{OpKind, Registry};
pub use rewrite::*;
pub use symbols::{SymbolOp, SymbolTables, Visibility};
pub use types::*;
