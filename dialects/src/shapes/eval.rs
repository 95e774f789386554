//! What running an op asks about shapes, whether of memrefs or of tensors.

use std::fmt::Display;

use opsmith::eval::{Datum, Eval, Fault, Interpreter, Step};
use opsmith::interfaces::Slice;
use opsmith::{DYNAMIC, FoldResult, Ir, List, Value};

use super::reshape::pieces;

/// The sizes of the tensor or memref that `value` holds. Those of a static type hold even of poison.
pub(crate) fn shape(m: &Interpreter<'_>, value: Value) -> Eval<List<i64>> {
    match (m.get(value), value.ty(m.ir()).ranked_shape(m.ir())) {
        (Datum::Buffer(buffer), _) => Ok(buffer.shape().into()),
        (Datum::Poison(_), Some(declared)) if !declared.contains(&DYNAMIC) => Ok(declared.into()),
        (datum, _) => Ok(datum.array()?.shape().into()),
    }
}

/// Every size of `result`, of which `dynamic` are those that its type lacks.
pub(crate) fn mixed_sizes(ir: &Ir, result: Value, dynamic: &[Value]) -> List<FoldResult> {
    FoldResult::mixed(ir, result.ty(ir).ranked_shape(ir).unwrap_or_default(), dynamic)
}

pub(crate) fn dim(source: Value, index: Value) -> Step {
    Step::giving(move |m| {
        let (shape, dim) = (shape(m, source)?, m.index(index)?);
        let size = usize::try_from(dim).ok().and_then(|dim| shape.get(dim).copied());
        size.ok_or_else(|| Fault::undefined(format_args!("the shape {shape:?} has no dimension {dim}")))
    })
}

pub(crate) fn rank(source: Value) -> Step {
    Step::giving(move |m| Ok(shape(m, source)?.len() as i64))
}

/// The step of an op whose results are its first operands. Their types may say more of their shapes.
pub(crate) fn unchanged() -> Step {
    Step::new(|m| {
        let (op, ir) = (m.op(), m.ir());
        let data: List<Datum> = op.operands(ir).iter().map(|&operand| m.take(operand)).collect();
        m.set_results(data)
    })
}

pub(crate) fn check_equal(what: impl Display, found: &[i64], expected: &[i64]) -> Eval {
    if found != expected {
        return Err(Fault::undefined(format_args!("{what} has the shape {found:?} instead of {expected:?}")));
    }
    Ok(())
}

/// The product of `sizes`, of which none may be negative.
pub(crate) fn product(sizes: &[i64]) -> Eval<i64> {
    let product =
        if sizes.contains(&0) { Some(0) } else { sizes.iter().try_fold(1_i64, |all, &size| all.checked_mul(size)) };
    let product = product.filter(|_| sizes.iter().all(|&size| size >= 0));
    product.ok_or_else(|| Fault::undefined(format_args!("nothing can have the shape {sizes:?}")))
}

/// The shape that `expanded` has when each of `groups` is joined.
pub(crate) fn joined(expanded: &[i64], groups: &[Vec<i64>]) -> Eval<List<i64>> {
    if groups.is_empty() && expanded.iter().any(|&size| size != 1) {
        return Err(Fault::undefined(format_args!("the shape {expanded:?} is not that of one element")));
    }
    pieces(groups, expanded).map(product).collect()
}

/// The numbers of a slice.
pub(crate) struct Window {
    pub offsets: List<i64>,
    pub sizes: List<i64>,
    pub strides: List<i64>,
}

impl Window {
    pub fn of(m: &Interpreter<'_>, slice: &Slice) -> Eval<Self> {
        Ok(Self {
            offsets: m.indices(&slice.offsets)?,
            sizes: m.indices(&slice.sizes)?,
            strides: m.indices(&slice.strides)?,
        })
    }

    /// Whether each of its elements is one of `shape`.
    pub fn is_within(&self, shape: &[i64]) -> bool {
        let fits = |(dim, &extent): (usize, &i64)| {
            let [offset, size, stride] = [self.offsets[dim], self.sizes[dim], self.strides[dim]].map(i128::from);
            [offset, offset + (size - 1) * stride].iter().all(|index| (0..extent.into()).contains(index))
        };
        self.sizes.iter().all(|&size| size >= 0) && (self.sizes.contains(&0) || shape.iter().enumerate().all(fits))
    }

    /// Where its element at `indices` lies in the whole.
    #[cfg(feature = "tensor")]
    pub fn place(&self, indices: &[i64]) -> List<i64> {
        indices
            .iter()
            .zip(&self.strides)
            .zip(&self.offsets)
            .map(|((index, stride), offset)| offset + index * stride)
            .collect()
    }
}

/// Calls `turn` with the induction variables at each point of a nest of loops, each given as its lower bound, its upper
/// bound and its step.
#[cfg(feature = "affine")]
pub(crate) fn for_each_turn<'a>(
    m: &mut Interpreter<'a>,
    [lower, upper, steps]: [&[i64]; 3],
    turn: &mut dyn FnMut(&mut Interpreter<'a>, List<Datum>) -> Eval,
) -> Eval {
    if lower.len() != steps.len() || upper.len() != steps.len() {
        return Err(Fault::unsupported("a loop lacks a bound"));
    }
    if lower.iter().zip(upper).any(|(lower, upper)| upper <= lower) {
        return Ok(());
    }
    let turns = |dim: usize| match steps[dim] {
        step @ ..=0 => Err(Fault::undefined(format_args!("its step is {step}"))),
        step => Ok(i64::try_from(upper[dim].abs_diff(lower[dim]).div_ceil(step as u64)).unwrap_or(i64::MAX)),
    };
    m.for_each_index(&(0..steps.len()).map(turns).collect::<Eval<List<_>>>()?, |m, counts| {
        let counter = |dim: usize| lower[dim].wrapping_add(counts[dim].wrapping_mul(steps[dim])).into();
        turn(m, (0..steps.len()).map(counter).collect())
    })
}
