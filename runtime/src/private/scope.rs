//! The names that Rust inside a spec sees, unless its module has others of the same spelling.
//!
//! The list is closed. A name added to it could hide one of the standard prelude or a crate, or become ambiguous with
//! an author's own, so a spec reaches newer items as `$opsmith::Name`.

pub use crate::interfaces::{
    BranchOpInterface, CallOpInterface, CallableOpInterface, Callee, CastOpInterface, ConditionallySpeculatable,
    DestinationStyleOpInterface, DynBranchOpInterface, DynCallOpInterface, DynCallableOpInterface, DynCastOpInterface,
    DynConditionallySpeculatable, DynDestinationStyleOpInterface, DynFunctionOpInterface, DynInParallelOpInterface,
    DynInferTypeOpInterface, DynLoopLikeOpInterface, DynMemoryEffectOpInterface, DynOffsetSizeAndStrideOpInterface,
    DynOpAsmOpInterface, DynParallelCombiningOpInterface, DynRegionBranchOpInterface,
    DynRegionBranchTerminatorOpInterface, DynReifyRankedShapedTypeOpInterface, DynShapedDimOpInterface,
    DynSymbolUserOpInterface, DynViewLikeOpInterface, FunctionOpInterface, InParallelOpInterface, InferTypeOpInterface,
    LoopLikeOpInterface, MemoryEffectOpInterface, OffsetSizeAndStrideOpInterface, OpAsmOpInterface,
    ParallelCombiningOpInterface, RegionBranchOpInterface, RegionBranchTerminatorOpInterface, RegionPoint,
    ReifyRankedShapedTypeOpInterface, ShapedDimOpInterface, Slice, SymbolUserOpInterface, ViewLikeOpInterface,
};
pub use crate::{
    AffineExpr, AffineExprKind, AffineMap, AffineMapAttr, AffineOperator, ApFloat, ApInt, Argument, ArrayAttr,
    AsmNames, Attr, AttrView, BaseMemRefType, Block, BoolAttr, Builder, CanonicalPatterns, Canonicalize, Change,
    ComplexType, Context, CustomAttrSyntax, CustomSyntax, CustomTypeSyntax, DYNAMIC, DeclaredOp, Delimiter,
    DenseArrayAttr, DenseBoolArrayAttr, DenseElementsAttr, DenseF32ArrayAttr, DenseF64ArrayAttr, DenseI8ArrayAttr,
    DenseI16ArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr, DenseResourceElementsAttr, Diagnostic, Diagnostics,
    DictionaryAttr, DistinctAttr, Dominance, Effect, EffectKind, ElementsAttr, FlatSymbolRefAttr, FloatAttr, FloatKind,
    FloatType, Fold, FoldResult, Folded, Folder, FunctionType, GreedyOptions, GreedyOutcome, Ident, Implements,
    IndexType, Inline, InsertionPoint, IntegerAttr, IntegerSet, IntegerSetAttr, IntegerType, IntoAffineExpr, IntoIdent,
    InvalidParameters, Ir, List, Location, LocationAttr, LocationData, Mapping, MaterializeConstant, MemRefType,
    NamedAttr, NoneType, Op, OpDisplay, OpKind, OpOperand, OpParser, OpPrinter, OpState, OpView, OpaqueAttr,
    OpaqueType, Operand, Operands, ParseOptions, ParseResult, Parser, Pass, PassEvent, PassManager, PassOptions,
    PassResult, Patterns, PipelineError, Position, PrintOptions, Printer, RankedTensorType, Region, RegionStyle,
    Registry, ResourceBlob, Rewriter, Severity, ShapedType, Signature, Signedness, SparseElementsAttr, Speculatability,
    StridedLayoutAttr, StringAttr, SymbolOp, SymbolRefAttr, SymbolTables, TensorType, TextPosition, Trait, TupleType,
    Type, TypeAttr, TypeView, Types, UnitAttr, UnrankedMemRefType, UnrankedTensorType, Value, ValueDef, Values,
    VectorType, Verify, VerifyOpAttr, VerifyParams, VerifyRegions, VerifyResult, Visibility, Walk, builtin,
    compatible_shapes, directives, interfaces, passes,
};
