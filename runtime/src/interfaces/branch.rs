//! Branches between blocks.

use super::DynBranchOpInterface;
use crate::context::VerifyResult;
use crate::ir::{Ir, Value};

impl DynBranchOpInterface {
    /// The values that become the arguments of the successor at this position.
    pub fn forwarded_values(self, ir: &Ir, successor: usize) -> &[Value] {
        self.operands(ir).get(self.successor_operands(ir, successor)).unwrap_or_default()
    }
}

pub(super) fn verify(ir: &Ir, op: DynBranchOpInterface) -> VerifyResult {
    for (successor, block) in op.successors(ir).iter().enumerate() {
        let (values, arguments) = (op.forwarded_values(ir, successor), block.arguments(ir));
        let (given, needed) = (values.len(), arguments.len());
        if given != needed {
            let message =
                format!("branch has {given} operands for successor #{successor}, but target block has {needed}");
            return Err(op.plain_error(ir, message));
        }
        let differ = |(value, argument): (&Value, &Value)| !op.are_types_compatible(ir, value.ty(ir), argument.ty(ir));
        if let Some(position) = values.iter().zip(arguments).position(differ) {
            return Err(
                op.plain_error(ir, format!("type mismatch for bb argument #{position} of successor #{successor}"))
            );
        }
    }
    Ok(())
}
