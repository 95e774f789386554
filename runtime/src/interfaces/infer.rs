//! Result types that follow from the rest of an op.

use super::{DynInferTypeOpInterface, quoted_types};
use crate::context::InvalidParameters;
use crate::context::{Diagnostic, Type, VerifyResult};
use crate::ir::{Ir, Op, OpState, Types};

pub(super) fn verify(ir: &Ir, op: DynInferTypeOpInterface) -> VerifyResult {
    let mut state = OpState::like(ir, op);
    state.regions = op.regions(ir).into();
    let actual: Types = std::mem::take(&mut state.result_types);
    let inferred = op.infer_return_types(ir, &state).map_err(|reason| op.plain_error(ir, reason))?;
    if op.is_compatible_return_types(ir, &inferred, &actual) {
        return Ok(());
    }
    Err(incompatible_results(ir, *op, &inferred, &actual))
}

pub(crate) fn incompatible_results(ir: &Ir, op: Op, inferred: &[Type], actual: &[Type]) -> Diagnostic {
    let (inferred, actual) = (quoted_types(ir, inferred), quoted_types(ir, actual));
    op.error(ir, format_args!("inferred type(s) {inferred} are incompatible with return type(s) of operation {actual}"))
}

impl OpState {
    /// Sets the result types to those that follow from the op's spec or its `InferTypeOpInterface`, or says why none do.
    pub fn infer_result_types(&mut self, ir: &Ir) -> Result<(), InvalidParameters> {
        let by_interface = DynInferTypeOpInterface::infer_return_types_for(self.kind, ir, self);
        self.result_types = by_interface.unwrap_or_else(|| self.declared_result_types(ir))?;
        Ok(())
    }
}
