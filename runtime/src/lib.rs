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
//! | Transform programs | [`Patterns`], [`RunPass`], [`PassManager`], [`passes`] |
//!
//! The crate `opsmith-dialects` has affine, linalg, scf and the dialects that they need. The `docs` folder of the sources
//! has a tutorial and the reference of the spec language.
//!
//! # Features
//!
//! None is on by default, so that a crate which only declares, builds, verifies and prints ops compiles little.
//!
//! | Feature | Adds |
//! |---|---|
//! | `passes`, which `convert` and `opt` turn on | `Ir::apply_patterns`, `PassManager`, the modules `passes` and `dataflow`, and passes in specs |
//! | `convert` | `Conversion`, which lowers one dialect to others and changes types |
//! | `opt`, which `testing` turns on | The module `opt`: a tool like `mlir-opt` for any dialects |
//! | `testing` | The module `testing`, which runs `.mlir` files with `RUN` and `CHECK` lines and tests a dialect on generated ops |
//! | `generate`, which `testing` turns on | The module `generate`: random valid instances of any op |
//! | `threads`, which `opt` turns on | Reading, verifying, transforming and printing on all cores |
//! | `eval`, which `testing` turns on | The module `eval`: an interpreter, and with `opt` the flag `--run` |
//! | `load` | `Registry::load`, which registers a spec without compiling it |
//! | `bytecode` | The module `bytecode`, which reads and writes MLIR bytecode, and the same in `opt` |

#![cfg_attr(not(feature = "opt"), allow(dead_code, unused_imports, reason = "the rest of the crate uses these"))]

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;
pub mod builtin;
#[cfg(feature = "bytecode")]
pub mod bytecode;
mod constraints;
mod context;
mod dialect;
#[cfg(feature = "eval")]
pub mod eval;
mod forward;
pub mod interfaces;
mod ir;
mod support;
mod text;
mod tool;
mod transform;
mod verify;

#[cfg(feature = "bytecode")]
pub use bytecode::hooks::BytecodeHooks;
pub use context::{
    AffineExpr, AffineExprKind, AffineMap, AffineMapAttr, AffineOperator, ArrayAttr, Attr, AttrView, BaseMemRefType,
    BoolAttr, ComplexType, Context, DYNAMIC, DenseArrayAttr, DenseBoolArrayAttr, DenseElementsAttr, DenseF32ArrayAttr,
    DenseF64ArrayAttr, DenseI8ArrayAttr, DenseI16ArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr,
    DenseResourceElementsAttr, Diagnostic, Diagnostics, DictionaryAttr, DistinctAttr, ElementsAttr, FlatSymbolRefAttr,
    FloatAttr, FloatType, FunctionType, Ident, IndexType, IntegerAttr, IntegerSet, IntegerSetAttr, IntegerType,
    IntoAffineExpr, IntoIdent, InvalidParameters, Location, LocationAttr, LocationData, MemRefType, NamedAttr,
    NoneType, OpaqueAttr, OpaqueType, ParameterKind, Position, RankedTensorType, ResourceBlob, Severity, ShapedType,
    Signedness, SparseElementsAttr, StridedLayoutAttr, StringAttr, SymbolRefAttr, TensorType, TupleType, Type,
    TypeAttr, TypeView, UnitAttr, UnrankedMemRefType, UnrankedTensorType, VectorType, VerifyResult, compatible_shapes,
};
pub use dialect::{AttrText, EffectKind, HasInterface, Implements, OpKind, Registry, Trait};
pub use interfaces::affine_scope::{AffineRole, AffineScope};
pub use interfaces::dominance::Dominance;
pub use interfaces::effects::{Effect, Speculatability};
pub use interfaces::symbols::{SymbolOp, SymbolTables, Visibility};
pub use ir::{
    AppliedMap, Block, Builder, DeclaredOp, Fold, FoldResult, Folded, Folder, InsertionPoint, IntoAppliedMap,
    IntoBound, IntoValue, IntoValues, Ir, Mapping, Op, OpOperand, OpState, OpView, Region, SingleResult, Statistic,
    Types, Value, ValueDef, Values, Walk,
};
pub use opsmith_macros::nested;
pub use support::{ApFloat, ApInt, FloatKind, List};
pub use text::directives;
pub use text::{
    Argument, AsmNames, CustomAttrSyntax, CustomSyntax, CustomTypeSyntax, Delimiter, OpDisplay, OpParser, OpPrinter,
    Operand, Operands, ParseOptions, ParseResult, Parser, PrintOptions, Printer, RegionStyle, Signature, TextPosition,
};
#[cfg(feature = "generate")]
pub use tool::generate;
#[cfg(any(test, feature = "load"))]
pub use tool::load::{LoadError, LoadOptions, Loaded, Mistake, Refused};
#[cfg(feature = "opt")]
pub use tool::opt;
#[cfg(feature = "testing")]
pub use tool::testing;
#[cfg(feature = "convert")]
pub use transform::convert::Conversion;
pub use transform::rewrite::{GivesAttr, GivesTypes, GivesValues};
pub use transform::{CanonicalPatterns, Canonicalize, Inline, MaterializeConstant, Patterns, Rewriter};
#[cfg(feature = "passes")]
pub use transform::{
    GreedyOptions, GreedyOutcome, Pass, PassEvent, PassManager, PassOptions, PassResult, PipelineError, RunPass,
    dataflow, passes,
};
pub use verify::{Verify, VerifyOpAttr, VerifyParams, VerifyRegions};
