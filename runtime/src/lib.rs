//! MLIR's op definition system for Rust.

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
mod format;
mod effects;
mod hooks;
pub mod interfaces;
mod intern;
mod ir;
pub mod limits;
#[cfg(any(test, feature = "load"))]
mod load;
mod location;
mod number;
#[cfg(feature = "opt")]
pub mod opt;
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
    CanonicalPatterns, Canonicalize, CustomAttrSyntax, CustomSyntax, CustomTypeSyntax, Fold, Implements, Inline, MaterializeConstant, Verify, VerifyOpAttr,
    VerifyParams, VerifyRegions, VerifyResult,
};
pub use intern::{Ident, IntoIdent};
pub use ir::*;
#[cfg(any(test, feature = "load"))]
pub use load::{LoadError, LoadOptions, Loaded};
pub use location::{Location, LocationData, Position};
pub use number::{ApFloat, ApInt, FloatKind};
pub use parse::op::*;
pub use opsmith_ods::schema::{EffectKind, NativeTrait as Trait};
pub use parse::{Delimiter, ParseResult, Parser, TextPosition};
pub use pass::{Pass, PassEvent, PassManager, PassOptions, PassResult, PipelineError};
pub use print::Printer;
pub use print::op::*;
pub use registry::{OpKind, Registry};
pub use rewrite::*;
pub use symbols::{SymbolOp, SymbolTables, Visibility};
pub use types::*;
