//! `linalg.softmax`.

use opsmith::interfaces::{MemoryEffectOpInterface, ReifyRankedShapedTypeOpInterface};
use opsmith::{Builder, Effect, FoldResult, Ir, List};

use super::SoftmaxOp;
use super::interface::{buffer_effects, operand_size, shape_of};

impl MemoryEffectOpInterface for SoftmaxOp {
    fn effects(self, ir: &Ir) -> List<Effect> {
        buffer_effects(ir, &[self.input(ir)], &[self.output(ir)])
    }
}

impl ReifyRankedShapedTypeOpInterface for SoftmaxOp {
    fn reify_dim_of_result(self, b: &mut Builder<'_>, result: usize, dim: usize) -> Option<FoldResult> {
        let is_static = *shape_of(b, self.output(b)).get(dim).filter(|_| result == 0)? != opsmith::DYNAMIC;
        let source = if is_static || dim >= shape_of(b, self.input(b)).len() { self.output(b) } else { self.input(b) };
        Some(operand_size(b, source, dim))
    }
}
