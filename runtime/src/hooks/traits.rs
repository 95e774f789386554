//! The traits that a spec's `has…` fields ask an author to implement.

use super::asks;
use crate::{
    Attr, Block, Builder, Context, Diagnostic, Folded, Folder, InvalidParameters, Ir, Op, OpParser, OpPrinter, OpState,
    ParseResult, Patterns, Region, Rewriter, Type, Value,
};

/// What a verifier returns. [`Op::error`] makes the usual kind of diagnostic.
pub type VerifyResult<T = ()> = Result<T, Diagnostic>;

/// The verifier that `hasVerifier` asks for.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasVerifier` but does not implement `opsmith::Verify`",
    note = "write `impl opsmith::Verify for {Self} {{ fn verify(self, ir: &Ir) -> VerifyResult {{ … }} }}`"
)]
pub trait Verify: Copy + asks::AsksForVerify {
    /// Checks the op. Every op in reach has its declared shape, so typed accessors are safe; this op's traits hold too.
    fn verify(self, ir: &Ir) -> VerifyResult;
}

/// The verifier that `hasRegionVerifier` asks for.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasRegionVerifier` but does not implement `opsmith::VerifyRegions`",
    note = "write `impl opsmith::VerifyRegions for {Self} {{ fn verify_regions(self, ir: &Ir) -> VerifyResult {{ … }} }}`"
)]
pub trait VerifyRegions: Copy + asks::AsksForVerifyRegions {
    /// Checks the op once all ops within it have passed.
    fn verify_regions(self, ir: &Ir) -> VerifyResult;
}

/// The verifier that `genVerifyDecl` asks of a type or an attribute.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `genVerifyDecl` but does not implement `opsmith::VerifyParams`",
    note = "write `impl opsmith::VerifyParams for {Self} {{ fn verify_params(self, cx: &Context) -> Result<(), InvalidParameters> {{ … }} }}`"
)]
pub trait VerifyParams: Copy + asks::AsksForVerifyParams {
    /// Checks the parameters, which meet their declared constraints. `try_new` and the parser report a refusal.
    fn verify_params(self, cx: &Context) -> Result<(), InvalidParameters>;
}

/// The custom form that `hasCustomAssemblyFormat` asks of an op.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasCustomAssemblyFormat` but does not implement `opsmith::CustomSyntax`",
    note = "write `impl opsmith::CustomSyntax for {Self} {{ … }}` with `fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult` and `fn print(self, p: &mut OpPrinter<'_>)`"
)]
pub trait CustomSyntax: Copy + asks::AsksForCustomSyntax {
    /// Reads what follows the op's name into `state`.
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult;

    /// Writes what follows the op's name, starting with any space. The op is valid.
    fn print(self, p: &mut OpPrinter<'_>);

    /// Whether the custom form can express this valid op. One that it cannot is written in the generic form.
    fn fits_custom_form(self, _ir: &Ir) -> bool {
        true
    }
}

/// The syntax that `hasCustomAssemblyFormat` asks of a `TypeDef`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasCustomAssemblyFormat` but does not implement `opsmith::CustomTypeSyntax`",
    note = "write `impl opsmith::CustomTypeSyntax for {Self}` with the functions `parse` and `print`"
)]
pub trait CustomTypeSyntax: Copy + asks::AsksForCustomTypeSyntax {
    /// Reads what follows the mnemonic.
    fn parse(p: &mut crate::Parser<'_>) -> ParseResult<Self>;

    /// Writes what follows the mnemonic, usually in angle brackets.
    fn print(self, p: &mut crate::Printer<'_>);
}

/// The syntax that `hasCustomAssemblyFormat` asks of an `AttrDef`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasCustomAssemblyFormat` but does not implement `opsmith::CustomAttrSyntax`",
    note = "write `impl opsmith::CustomAttrSyntax for {Self}` with the functions `parse` and `print`"
)]
pub trait CustomAttrSyntax: Copy + asks::AsksForCustomAttrSyntax {
    /// Reads what follows the mnemonic. `ty` is the type after the attribute, or the one that is expected of it.
    fn parse(p: &mut crate::Parser<'_>, ty: Option<Type>) -> ParseResult<Self>;

    /// Writes what follows the mnemonic, usually in angle brackets.
    fn print(self, p: &mut crate::Printer<'_>);
}

/// The folder that `hasFolder` asks for.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasFolder` but does not implement `opsmith::Fold`",
    note = "write `impl opsmith::Fold for {Self} {{ fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {{ … }} }}`"
)]
pub trait Fold: Copy + asks::AsksForFold {
    /// Says which existing values or constants the results equal, or simplifies the op in place. It makes no op.
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded>;
}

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

/// What `hasOperationAttrVerify` asks of a dialect.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasOperationAttrVerify` but does not implement `opsmith::VerifyOpAttr`",
    note = "write `impl opsmith::VerifyOpAttr for {Self} {{ fn verify_op_attr(ir: &Ir, op: Op, name: &str, value: Attr) -> VerifyResult {{ … }} }}`"
)]
pub trait VerifyOpAttr: asks::AsksForVerifyOpAttr {
    /// Checks an attribute of any op whose name starts with the dialect's.
    fn verify_op_attr(ir: &Ir, op: Op, name: &str, value: Attr) -> VerifyResult;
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

    /// Builds a branch to `target`, to take the place of a `ReturnLike` op of this dialect. A dialect that builds none
    /// has only callees of one block inlined.
    fn build_branch(&self, _b: &mut Builder<'_>, _target: Block, _arguments: &[Value]) -> Option<Op> {
        None
    }
}
