//! What a spec can ask an author to tell the passes.

use crate::context::{Attr, Type};
use crate::dialect::asks;
use crate::ir::{Block, Builder, Ir, Op, Region, Value};
use crate::transform::{Patterns, Rewriter};

/// The patterns that `hasCanonicalizer` asks for.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasCanonicalizer` but does not implement `opsmith::CanonicalPatterns`",
    note = "write `impl opsmith::CanonicalPatterns for {Self} {{ fn canonical_patterns(patterns: &mut Patterns) {{ … }} }}`"
)]
pub trait CanonicalPatterns: Copy + asks::AsksForCanonicalPatterns {
    /// Adds the op's canonicalization patterns.
    fn canonical_patterns(patterns: &mut Patterns);
}

/// The one pattern that `hasCanonicalizeMethod` asks for.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasCanonicalizeMethod` but does not implement `opsmith::Canonicalize`",
    note = "write `impl opsmith::Canonicalize for {Self} {{ fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {{ … }} }}`"
)]
pub trait Canonicalize: Copy + asks::AsksForCanonicalize {
    /// Rewrites the op, or returns `None` having changed nothing.
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()>;
}

/// What `hasConstantMaterializer` asks of a dialect.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasConstantMaterializer` but does not implement `opsmith::MaterializeConstant`",
    note = "write `impl opsmith::MaterializeConstant for {Self} {{ fn materialize_constant(b: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Op> {{ … }} }}`"
)]
pub trait MaterializeConstant: asks::AsksForMaterializeConstant {
    /// Builds one `ConstantLike` op whose result has type `ty` and equals `value`, if the dialect can.
    fn materialize_constant(b: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Op>;
}

/// What `hasInliner` asks of a dialect. Without it, nothing of the dialect is inlined; the defaults allow everything.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasInliner` but does not implement `opsmith::Inline`",
    note = "write `impl opsmith::Inline for {Self} {{}}`, which allows all inlining"
)]
pub trait Inline: Sync + asks::AsksForInline {
    /// Whether `call`, an op of this dialect, may be replaced by the body of `callee`.
    fn may_inline_call(&self, _ir: &Ir, _call: Op, _callee: Op) -> bool {
        true
    }

    /// Whether the ops of `body` may take the place of `call`, which is in a region of an op of this dialect.
    fn may_inline_into(&self, _ir: &Ir, _body: Region, _call: Op) -> bool {
        true
    }

    /// Whether `op`, of this dialect and within `body`, may be copied to the place of `call`.
    fn may_inline_op(&self, _ir: &Ir, _op: Op, _body: Region, _call: Op) -> bool {
        true
    }

    /// Builds a value of type `ty` from `value`, where a call of this dialect and its callee differ in the type of an
    /// argument or a result. If it builds none, the call stays.
    fn convert_call_value(&self, _b: &mut Builder<'_>, _value: Value, _ty: Type) -> Option<Value> {
        None
    }

    /// Builds a branch to `target`, to take the place of a `ReturnLike` op of this dialect. A dialect that builds none
    /// has only callees of one block inlined.
    fn build_branch(&self, _b: &mut Builder<'_>, _target: Block, _arguments: &[Value]) -> Option<Op> {
        None
    }
}
