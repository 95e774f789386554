//! Inlining that keeps dimensions and symbols valid.

use opsmith::interfaces::DynCallOpInterface;
use opsmith::{AffineRole, AffineScope, Inline, Ir, Op, Region, Trait};

use super::needs::restricted_maps;
use super::{AffineDialect, ApplyOp, affine_scope};

impl Inline for AffineDialect {
    /// An affine loop or condition takes only what keeps it affine: one block of affine ops and ops without effects.
    fn may_inline_into(&self, ir: &Ir, body: Region, _: Op) -> bool {
        let is_plain = |op: Op| op.regions(ir).is_empty() && op.is_effect_free(ir);
        body.num_blocks(ir) == 1 && body.walk(ir).all(|op| op.has_trait(ir, Trait::AffineOp) || is_plain(op))
    }

    /// What is defined at the top of a function is a symbol there, but not once the function's body is inside a loop.
    fn may_inline_op(&self, ir: &Ir, op: Op, body: Region, call: Op) -> bool {
        if affine_scope(ir, call) == call.parent_region(ir)
            || affine_scope(ir, op).is_some_and(|at| at != body && body.contains(ir, at))
        {
            return true;
        }
        if !call.parent_op(ir).is_some_and(|parent| parent.has_trait(ir, Trait::AffineOp)) {
            return false;
        }
        let Some(arguments) = ir.cast::<DynCallOpInterface>(call).map(|call| call.arg_operands(ir)) else {
            return false;
        };
        let scope = AffineScope::around(ir, call).with_inlined(body, &arguments);
        if let Some(apply) = ir.cast::<ApplyOp>(op) {
            let applied = apply.applied_map(ir);
            return applied.dims_and_symbols(ir).1.iter().all(|&symbol| scope.allows_as_applied_symbol(symbol));
        }
        restricted_maps(ir, op).iter().all(|applied| {
            let (dims, symbols) = applied.dims_and_symbols(ir);
            dims.iter().all(|&dim| scope.allows(dim, AffineRole::Dim))
                && symbols.iter().all(|&symbol| scope.allows(symbol, AffineRole::Symbol))
        })
    }
}
