//! Integer sets.

use super::{AffineExpr, AffineMap};
use crate::context::Context;
use std::num::NonZeroU32;

/// An interned set of integer points that satisfy affine constraints: `(d0)[s0] : (d0 >= 0, s0 - d0 == 0)`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct IntegerSet(pub(in crate::context) NonZeroU32);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::context) struct SetData {
    constraints: AffineMap,
    equalities: Box<[bool]>,
}

impl IntegerSet {
    /// The set in which each result of `constraints` is zero where its flag in `equalities` is set, and at least zero
    /// elsewhere. With no constraints it gets the one that always holds, `0 == 0`.
    ///
    /// # Panics
    /// If there is not one flag for each result.
    #[track_caller]
    pub fn new(cx: &Context, constraints: AffineMap, equalities: &[bool]) -> IntegerSet {
        assert_eq!(constraints.num_results(cx), equalities.len(), "an integer set needs a flag for each constraint");
        if equalities.is_empty() {
            return IntegerSet::equal_to_zero(cx, constraints.num_dims(cx), constraints.num_symbols(cx), 0);
        }
        IntegerSet(cx.affine.sets.intern_value(SetData { constraints, equalities: equalities.into() }))
    }

    /// The set with no points, whose one constraint is `1 == 0`.
    pub fn empty(cx: &Context, num_dims: usize, num_symbols: usize) -> IntegerSet {
        IntegerSet::equal_to_zero(cx, num_dims, num_symbols, 1)
    }

    fn equal_to_zero(cx: &Context, num_dims: usize, num_symbols: usize, value: i64) -> IntegerSet {
        IntegerSet::new(cx, AffineMap::new(cx, num_dims, num_symbols, &[AffineExpr::constant(cx, value)]), &[true])
    }

    /// The left sides of the constraints as a map, through which to query or rewrite them.
    pub fn as_map(self, cx: &Context) -> AffineMap {
        cx.affine.sets.get(self.0).constraints
    }

    /// The left side of each constraint.
    pub fn constraints(self, cx: &Context) -> &[AffineExpr] {
        self.as_map(cx).results(cx)
    }

    /// For each constraint, whether it is `== 0` rather than `>= 0`.
    pub fn equalities(self, cx: &Context) -> &[bool] {
        &cx.affine.sets.get(self.0).equalities
    }

    /// The number of dimensions and symbols together.
    pub fn num_inputs(self, cx: &Context) -> usize {
        self.as_map(cx).num_inputs(cx)
    }

    /// Whether the point `inputs` is in the set. `None` if a constraint [has no value](AffineExpr::evaluate) there.
    pub fn contains(self, cx: &Context, inputs: &[i64]) -> Option<bool> {
        let values = self.as_map(cx).evaluate(cx, inputs)?;
        Some(values.iter().zip(self.equalities(cx)).all(|(&value, &equal)| if equal { value == 0 } else { value >= 0 }))
    }
}
