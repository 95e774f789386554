//! The strides and offset that a memref's layout comes to.

use super::{DYNAMIC, MemRefType};
use crate::context::{AffineExpr, AffineExprKind, AffineOperator, AttrData, Context};
use crate::support::List;

/// `DYNAMIC` if either number is, or on overflow.
fn combined(a: i64, b: i64, operation: fn(i64, i64) -> Option<i64>) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { operation(a, b).unwrap_or(DYNAMIC) }
}

impl MemRefType {
    /// Whether the elements lie in row-major order from the start of the buffer, as they do without a layout.
    pub fn has_identity_layout(self, cx: &Context) -> bool {
        self.layout(cx).is_none_or(|layout| match layout.data(cx) {
            AttrData::StridedLayout { offset, strides } => *offset == 0 && **strides == [1],
            _ => false,
        })
    }

    /// Whether the layout can be written as strides.
    pub fn is_strided(self, cx: &Context) -> bool {
        self.strides_and_offset(cx).is_some()
    }

    /// The stride of each dimension and the offset, if the layout can be written so. Each may be [`DYNAMIC`].
    pub fn strides_and_offset(self, cx: &Context) -> Option<(List<i64>, i64)> {
        let shape = self.shape(cx);
        let mut strides: List<i64> = shape.iter().map(|_| 0).collect();
        let mut offset = 0;
        match self.layout(cx).map(|layout| layout.data(cx)) {
            Some(AttrData::StridedLayout { offset, strides }) => return Some((List::from(&**strides), *offset)),
            Some(AttrData::AffineMap(map)) => {
                let &[address] = map.simplify(cx).results(cx) else { return None };
                add_terms(cx, address, 1, &mut strides, &mut offset)?;
            }
            _ => {
                let mut running = 1;
                for (stride, &size) in strides.iter_mut().zip(shape).rev() {
                    *stride = running;
                    running = if size > 0 { combined(running, size, i64::checked_mul) } else { DYNAMIC };
                }
            }
        }
        Some((strides, offset))
    }
}

/// Adds `factor * expr` to the strides and the offset, if it is linear in the dimensions.
fn add_terms(cx: &Context, expr: AffineExpr, factor: i64, strides: &mut [i64], offset: &mut i64) -> Option<()> {
    let scaled = |by: AffineExpr| combined(factor, by.as_constant(cx).unwrap_or(DYNAMIC), i64::checked_mul);
    match expr.kind(cx) {
        AffineExprKind::Dim(dim) => *strides.get_mut(dim)? = combined(*strides.get(dim)?, factor, i64::checked_add),
        AffineExprKind::Constant(_) | AffineExprKind::Symbol(_) => {
            *offset = combined(*offset, scaled(expr), i64::checked_add)
        }
        AffineExprKind::Binary(AffineOperator::Add, lhs, rhs) => {
            add_terms(cx, lhs, factor, strides, offset)?;
            add_terms(cx, rhs, factor, strides, offset)?;
        }
        AffineExprKind::Binary(AffineOperator::Mul, lhs, rhs) => {
            let (term, by) = if rhs.is_symbolic_or_constant(cx) { (lhs, rhs) } else { (rhs, lhs) };
            by.is_symbolic_or_constant(cx).then(|| add_terms(cx, term, scaled(by), strides, offset))??;
        }
        AffineExprKind::Binary(..) => return None,
    }
    Some(())
}
