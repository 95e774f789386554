//! Folding floating-point arithmetic.

use std::cmp::Ordering;

use opsmith::{ApFloat, Folded, Ir, Op};

use super::{is_float, when};
use crate::arith::{FastMathFlags, MulFOp};

/// The operand that lies further in `direction`, where -0 is less than +0. A quiet NaN is kept or passed over, and a
/// signalling one always gives a quiet one.
pub(crate) fn extremum(a: ApFloat, b: ApFloat, direction: Ordering, keeps_nan: bool) -> ApFloat {
    let first_wins = match a.compare(b) {
        None if keeps_nan => a.is_nan(),
        None => (b.is_nan() && b.quieted() == b) || a.quieted() != a,
        Some(order) => order.then(b.is_negative().cmp(&a.is_negative())) == direction,
    };
    if first_wins { a } else { b }.quieted()
}

/// A factor of zero absorbs the other only if NaNs and the sign of a zero do not matter.
pub(crate) fn times_zero(ir: &Ir, op: Op) -> Option<Folded> {
    let op = ir.cast::<MulFOp>(op)?;
    let absorbs = op.fastmath(ir).contains(FastMathFlags::NNAN | FastMathFlags::NSZ);
    when(absorbs && is_float(ir, op.rhs(ir), ApFloat::is_zero), op.rhs(ir))
}
