//! Lists whose entries are numbers or operands, and the slices that three of them describe.

use super::DynOffsetSizeAndStrideOpInterface;
use crate::context::{DYNAMIC, IntegerAttr, VerifyResult};
use crate::ir::{FoldResult, Ir, Value, Values};
use crate::support::List;

impl FoldResult {
    /// Joins the two halves in which an op stores a list: each number becomes an `index` constant, and each
    /// [`DYNAMIC`] the next of `values`. One for which no value is left stays a constant.
    pub fn mixed(ir: &Ir, numbers: &[i64], values: &[Value]) -> List<FoldResult> {
        let mut values = values.iter();
        let entry = |&number: &i64| match (number == DYNAMIC).then(|| values.next()).flatten() {
            Some(&value) => value.into(),
            None => Self::Attr(IntegerAttr::index(ir, number).into()),
        };
        numbers.iter().map(entry).collect()
    }

    /// The inverse of [`mixed`](Self::mixed): the values, and a number for each entry.
    pub fn split(ir: &Ir, entries: &[FoldResult]) -> (Values, List<i64>) {
        let values = entries.iter().filter_map(|entry| entry.as_value());
        (values.collect(), entries.iter().map(|entry| entry.static_or_dynamic(ir)).collect())
    }

    /// The number, if this is an integer attribute, and otherwise [`DYNAMIC`].
    pub fn static_or_dynamic(self, ir: &Ir) -> i64 {
        let Self::Attr(attr) = self else { return DYNAMIC };
        attr.cast::<IntegerAttr>(ir).and_then(|integer| integer.to_i64(ir)).unwrap_or(DYNAMIC)
    }
}

/// A box of elements: along each dimension, `size` of them that start at `offset` and lie `stride` apart.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slice {
    /// Where each dimension starts.
    pub offsets: List<FoldResult>,
    /// How many elements each dimension has.
    pub sizes: List<FoldResult>,
    /// The step along each dimension.
    pub strides: List<FoldResult>,
}

impl Slice {
    /// The slice with these offsets, sizes and strides.
    pub fn new(
        offsets: impl IntoIterator<Item = impl Into<FoldResult>>,
        sizes: impl IntoIterator<Item = impl Into<FoldResult>>,
        strides: impl IntoIterator<Item = impl Into<FoldResult>>,
    ) -> Self {
        Self {
            offsets: offsets.into_iter().map(Into::into).collect(),
            sizes: sizes.into_iter().map(Into::into).collect(),
            strides: strides.into_iter().map(Into::into).collect(),
        }
    }

    /// The slice whose strides are all 1.
    pub fn unit_strides(
        ir: &Ir,
        offsets: impl IntoIterator<Item = impl Into<FoldResult>>,
        sizes: impl IntoIterator<Item = impl Into<FoldResult>>,
    ) -> Self {
        let sizes: List<FoldResult> = sizes.into_iter().map(Into::into).collect();
        let strides = std::iter::repeat_n(FoldResult::Attr(IntegerAttr::index(ir, 1).into()), sizes.len());
        Self::new(offsets, sizes, strides)
    }

    /// The offsets, sizes and strides as numbers, with [`DYNAMIC`] for a value.
    pub fn numbers(&self, ir: &Ir) -> [List<i64>; 3] {
        [&self.offsets, &self.sizes, &self.strides]
            .map(|list| list.iter().map(|entry| entry.static_or_dynamic(ir)).collect())
    }
}

pub(super) fn verify(ir: &Ir, op: DynOffsetSizeAndStrideOpInterface) -> VerifyResult {
    let refuse = |message: String| Err(op.plain_error(ir, message));
    let (offsets, sizes, strides) = (op.static_offsets(ir), op.static_sizes(ir), op.static_strides(ir));
    for (name, numbers, values) in
        [("sizes", sizes, op.sizes(ir)), ("strides", strides, op.strides(ir)), ("offsets", offsets, op.offsets(ir))]
    {
        let (found, wanted) = (values.len(), numbers.iter().filter(|&&number| number == DYNAMIC).count());
        if found != wanted {
            return refuse(format!(
                "expected the number of '{name}' to match the number of dynamic entries in 'static_{name}' ({found} vs {wanted})"
            ));
        }
    }
    let ranks = op.array_attr_max_ranks(ir);
    let unequal = |first: &str, second: &str, a: &[i64], b: &[i64]| {
        refuse(format!(
            "expected mixed {first} rank to match mixed {second} rank ({} vs {}) so the rank of the result type is well-formed.",
            a.len(),
            b.len()
        ))
    };
    // One offset may stand for all dimensions, as an offset into the underlying buffer.
    if offsets.len() != sizes.len() && (offsets.len(), ranks[0]) != (1, 1) {
        return unequal("offsets", "sizes", offsets, sizes);
    }
    if sizes.len() != strides.len() {
        return unequal("sizes", "strides", sizes, strides);
    }
    for ((name, numbers), rank) in [("offset", offsets), ("size", sizes), ("stride", strides)].into_iter().zip(ranks) {
        if numbers.len() != rank {
            return refuse(format!("expected {rank} {name} values, got {}", numbers.len()));
        }
    }
    for (name, numbers) in [("offsets", offsets), ("sizes", sizes)] {
        if let Some(negative) = numbers.iter().find(|&&number| number < 0 && number != DYNAMIC) {
            return refuse(format!("expected {name} to be non-negative, but got {negative}"));
        }
    }
    Ok(())
}
