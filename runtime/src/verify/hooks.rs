//! The verifiers that a spec can ask an author for.

use crate::context::{Attr, Context, InvalidParameters, VerifyResult};
use crate::dialect::asks;
use crate::ir::{Ir, Op};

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

/// What `hasOperationAttrVerify` asks of a dialect.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasOperationAttrVerify` but does not implement `opsmith::VerifyOpAttr`",
    note = "write `impl opsmith::VerifyOpAttr for {Self} {{ fn verify_op_attr(ir: &Ir, op: Op, name: &str, value: Attr) -> VerifyResult {{ … }} }}`"
)]
pub trait VerifyOpAttr: asks::AsksForVerifyOpAttr {
    /// Checks an attribute of any op whose name starts with the dialect's.
    fn verify_op_attr(ir: &Ir, op: Op, name: &str, value: Attr) -> VerifyResult;
}
