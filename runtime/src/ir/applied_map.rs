//! An affine map with the values that it is applied to.

use crate::context::{AffineExpr, AffineMap, AffineMapAttr, Attr, Context, IntegerSetAttr};
use crate::ir::{FoldResult, IntoValues, Ir, Op, Value, Values};

/// An affine map with a value for each of its dimensions and then for each of its symbols.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AppliedMap {
    pub(crate) map: AffineMap,
    pub(crate) operands: Values,
}

impl AppliedMap {
    /// `map` applied to `operands`.
    pub fn new(map: AffineMap, operands: impl IntoIterator<Item = Value>) -> Self {
        Self { map, operands: operands.into_iter().collect() }
    }

    /// `() -> (value)`.
    pub fn constant(cx: &Context, value: i64) -> Self {
        Self::new(AffineMap::constant(cx, value), [])
    }

    /// `()[s0] -> (s0)`, applied to `value`.
    pub fn symbol(cx: &Context, value: Value) -> Self {
        Self::new(AffineMap::new(cx, 0, 1, &[AffineExpr::symbol(cx, 0)]), [value])
    }

    /// The map that gives `dims` as they are.
    pub fn identity(cx: &Context, dims: impl IntoIterator<Item = Value>) -> Self {
        let operands: Values = dims.into_iter().collect();
        Self { map: AffineMap::identity(cx, operands.len()), operands }
    }

    /// The map in the `slot` of `op`, or the constraints of the set there, with the operands of `group`.
    pub(crate) fn stored_in(ir: &Ir, op: Op, group: usize, slot: usize) -> Option<Self> {
        Some(Self { map: map_in(ir, op.slot(ir, slot)?)?, operands: op.operand_group(ir, group).into() })
    }

    /// The map.
    pub fn map(&self) -> AffineMap {
        self.map
    }

    /// The values of the dimensions and then of the symbols.
    pub fn operands(&self) -> &[Value] {
        &self.operands
    }

    /// Another map, applied to the same operands.
    #[must_use]
    pub fn with_map(&self, map: AffineMap) -> Self {
        Self { map, operands: self.operands.clone() }
    }

    /// The values of the dimensions, and those of the symbols.
    pub fn dims_and_symbols(&self, cx: &Context) -> (&[Value], &[Value]) {
        self.operands.split_at(self.map.num_dims(cx).min(self.operands.len()))
    }

    /// The value of an expression that is a lone dimension or symbol.
    pub fn operand_of(&self, cx: &Context, expr: AffineExpr) -> Option<Value> {
        let (dims, symbols) = self.dims_and_symbols(cx);
        expr.as_dim(cx).map_or_else(|| symbols.get(expr.as_symbol(cx)?), |dim| dims.get(dim)).copied()
    }

    /// The constant or operand that the only result is, if it is just that.
    pub fn as_fold_result(&self, ir: &Ir) -> Option<FoldResult> {
        let &[result] = self.map.results(ir) else { return None };
        let constant = result.as_constant(ir).map(|value| FoldResult::index(ir, value));
        constant.or_else(|| self.operand_of(ir, result).map(FoldResult::Value))
    }

    /// Whether there is one operand for each input of the map, and no more.
    pub fn has_all_operands(&self, cx: &Context) -> bool {
        self.operands.len() == self.map.num_inputs(cx)
    }
}

/// The map of a map attribute, or the constraints of a set attribute.
pub(crate) fn map_in(cx: &Context, attr: Attr) -> Option<AffineMap> {
    let map = attr.cast::<AffineMapAttr>(cx).map(|map| map.value(cx));
    map.or_else(|| Some(attr.cast::<IntegerSetAttr>(cx)?.value(cx).as_map(cx)))
}

/// An [`AppliedMap`], or values that stand for the identity map applied to them.
pub trait IntoAppliedMap {
    /// The map with its operands.
    fn into_applied_map(self, ir: &Ir) -> AppliedMap;
}

impl IntoAppliedMap for AppliedMap {
    fn into_applied_map(self, _: &Ir) -> AppliedMap {
        self
    }
}

impl<T: IntoValues> IntoAppliedMap for T {
    fn into_applied_map(self, ir: &Ir) -> AppliedMap {
        AppliedMap::identity(ir, self.into_values(ir))
    }
}

/// What a loop may be bounded by: an `i64`, a [`Value`] that is a symbol, or an [`AppliedMap`].
pub trait IntoBound {
    /// The bound as a map.
    fn into_bound(self, ir: &Ir) -> AppliedMap;
}

impl IntoBound for i64 {
    fn into_bound(self, ir: &Ir) -> AppliedMap {
        AppliedMap::constant(ir, self)
    }
}

impl IntoBound for Value {
    fn into_bound(self, ir: &Ir) -> AppliedMap {
        AppliedMap::symbol(ir, self)
    }
}

impl IntoBound for AppliedMap {
    fn into_bound(self, _: &Ir) -> AppliedMap {
        self
    }
}
