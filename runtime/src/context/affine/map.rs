//! Affine maps.

use super::{AffineExpr, AffineExprKind};
use crate::context::Context;
use smallvec::SmallVec;
use std::num::NonZeroU32;
use std::sync::OnceLock;

/// An interned function from dimensions and symbols to a list of results: `(d0, d1)[s0] -> (d0 + s0, d1)`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AffineMap(pub(in crate::context) NonZeroU32);

type Exprs = SmallVec<[AffineExpr; 4]>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::context) struct MapData {
    num_dims: usize,
    num_symbols: usize,
    results: Exprs,
}

impl AffineMap {
    /// A map with the given results, which may use only its `num_dims` dimensions and `num_symbols` symbols.
    pub fn new(cx: &Context, num_dims: usize, num_symbols: usize, results: &[AffineExpr]) -> AffineMap {
        AffineMap::collect(cx, num_dims, num_symbols, results.iter().copied())
    }

    fn collect(cx: &Context, num_dims: usize, num_symbols: usize, results: impl Iterator<Item = AffineExpr>) -> Self {
        let data = MapData { num_dims, num_symbols, results: results.collect() };
        AffineMap(cx.affine.maps.intern(data, |stored, data| stored.0 == *data, |data| (data, OnceLock::new())))
    }

    /// `(d0, …) -> (d0, …)`.
    pub fn identity(cx: &Context, num_dims: usize) -> AffineMap {
        AffineMap::projection(cx, num_dims, 0..num_dims)
    }

    /// `() -> (value)`.
    pub fn constant(cx: &Context, value: i64) -> AffineMap {
        AffineMap::new(cx, 0, 0, &[AffineExpr::constant(cx, value)])
    }

    /// The map that returns the dimensions at `positions`, such as a permutation.
    pub fn projection(cx: &Context, num_dims: usize, positions: impl IntoIterator<Item = usize>) -> AffineMap {
        AffineMap::collect(cx, num_dims, 0, positions.into_iter().map(|position| AffineExpr::dim(cx, position)))
    }

    /// The results of all `maps` in one map. They share their dimensions, and each brings its own symbols.
    pub fn concat(cx: &Context, maps: &[AffineMap]) -> AffineMap {
        let (mut num_dims, mut num_symbols, mut results) = (0, 0, Exprs::new());
        for map in maps {
            results.extend(map.results(cx).iter().map(|result| result.shift_symbols(cx, num_symbols, 0)));
            num_dims = num_dims.max(map.num_dims(cx));
            num_symbols += map.num_symbols(cx);
        }
        AffineMap::new(cx, num_dims, num_symbols, &results)
    }

    fn data(self, cx: &Context) -> &MapData {
        &cx.affine.maps.get(self.0).0
    }

    /// The number of dimensions.
    pub fn num_dims(self, cx: &Context) -> usize {
        self.data(cx).num_dims
    }

    /// The number of symbols.
    pub fn num_symbols(self, cx: &Context) -> usize {
        self.data(cx).num_symbols
    }

    /// The number of dimensions and symbols together.
    pub fn num_inputs(self, cx: &Context) -> usize {
        self.num_dims(cx) + self.num_symbols(cx)
    }

    /// The number of results.
    pub fn num_results(self, cx: &Context) -> usize {
        self.results(cx).len()
    }

    /// The results.
    pub fn results(self, cx: &Context) -> &[AffineExpr] {
        &self.data(cx).results
    }

    /// The value of the only result, if there is just one and it is a constant.
    pub fn as_constant(self, cx: &Context) -> Option<i64> {
        if let [result] = self.results(cx) { result.as_constant(cx) } else { None }
    }

    /// Whether it returns its dimensions in order. It may have symbols.
    pub fn is_identity(self, cx: &Context) -> bool {
        self.results(cx).iter().map(|result| result.as_dim(cx)).eq((0..self.num_dims(cx)).map(Some))
    }

    /// Whether it has no symbols and returns each dimension once.
    pub fn is_permutation(self, cx: &Context) -> bool {
        self.num_dims(cx) == self.num_results(cx) && self.is_projected_permutation(cx)
    }

    /// Whether it has no symbols and returns only dimensions, none of them twice.
    pub fn is_projected_permutation(self, cx: &Context) -> bool {
        let mut seen = SmallVec::<[bool; 16]>::from_elem(false, self.num_dims(cx));
        let mut is_new = |dim: usize| seen.get_mut(dim).is_some_and(|seen| !std::mem::replace(seen, true));
        self.num_symbols(cx) == 0 && self.results(cx).iter().all(|result| result.as_dim(cx).is_some_and(&mut is_new))
    }

    /// Whether some result uses the dimension at `position`.
    pub fn is_function_of_dim(self, cx: &Context, position: usize) -> bool {
        self.results(cx).iter().any(|result| result.is_function_of_dim(cx, position))
    }

    /// The number of inputs, and of nodes in the results when written out.
    pub(crate) fn size(self, cx: &Context) -> usize {
        self.results(cx).iter().map(|result| result.size(cx)).fold(self.num_inputs(cx), usize::saturating_add)
    }

    /// Whether some result [is oversized](AffineExpr::is_oversized).
    pub fn is_oversized(self, cx: &Context) -> bool {
        self.results(cx).iter().any(|result| result.is_oversized(cx))
    }

    /// For each dimension and then each symbol, whether some result uses it.
    pub fn used_inputs(self, cx: &Context) -> Vec<bool> {
        let (num_dims, num_symbols) = (self.num_dims(cx), self.num_symbols(cx));
        let mut used = vec![false; num_dims + num_symbols];
        for expr in self.results(cx) {
            expr.walk(cx, &mut |expr| match expr.kind(cx) {
                AffineExprKind::Dim(position) if position < num_dims => used[position] = true,
                AffineExprKind::Symbol(position) if position < num_symbols => used[num_dims + position] = true,
                _ => {}
            });
        }
        used
    }

    /// The results for `inputs`, dimensions first. `None` if one of them [has no value](AffineExpr::evaluate).
    pub fn evaluate(self, cx: &Context, inputs: &[i64]) -> Option<Vec<i64>> {
        let (dims, symbols) = inputs.split_at_checked(self.num_dims(cx))?;
        self.results(cx).iter().map(|result| result.evaluate(cx, dims, symbols)).collect()
    }

    /// The map with the same inputs and `change` applied to each result.
    pub fn map_results(self, cx: &Context, change: impl FnMut(AffineExpr) -> AffineExpr) -> AffineMap {
        AffineMap::collect(cx, self.num_dims(cx), self.num_symbols(cx), self.results(cx).iter().copied().map(change))
    }

    /// [Simplifies](AffineExpr::simplify) each result.
    pub fn simplify(self, cx: &Context) -> AffineMap {
        *cx.affine.maps.get(self.0).1.get_or_init(|| self.map_results(cx, |result| result.simplify(cx)))
    }

    /// [Replaces the inputs](AffineExpr::replace_dims_and_symbols) by expressions over `num_dims` new dimensions and
    /// `num_symbols` new symbols.
    pub fn replace_dims_and_symbols(
        self,
        cx: &Context,
        dims: &[AffineExpr],
        symbols: &[AffineExpr],
        num_dims: usize,
        num_symbols: usize,
    ) -> AffineMap {
        let results = self.results(cx).iter().map(|result| result.replace_dims_and_symbols(cx, dims, symbols));
        AffineMap::collect(cx, num_dims, num_symbols, results)
    }

    /// Inserts `shift` unused symbols before the one at `first`.
    pub fn shift_symbols(self, cx: &Context, shift: usize, first: usize) -> AffineMap {
        let results = self.results(cx).iter().map(|result| result.shift_symbols(cx, shift, first));
        AffineMap::collect(cx, self.num_dims(cx), self.num_symbols(cx) + shift, results)
    }

    /// The map that applies `inner` and then `self`. It has the symbols of `self`, followed by those of `inner`.
    ///
    /// # Panics
    /// If `inner` does not have a result for each dimension of `self`.
    #[track_caller]
    pub fn compose(self, cx: &Context, inner: AffineMap) -> AffineMap {
        assert_eq!(self.num_dims(cx), inner.num_results(cx), "the inner map needs a result for each outer dimension");
        let inner = inner.shift_symbols(cx, self.num_symbols(cx), 0);
        self.replace_dims_and_symbols(cx, inner.results(cx), &[], inner.num_dims(cx), inner.num_symbols(cx))
    }

    /// The map with only the results at `positions`.
    ///
    /// # Panics
    /// If a position is out of range.
    #[track_caller]
    pub fn submap(self, cx: &Context, positions: impl IntoIterator<Item = usize>) -> AffineMap {
        let results = positions.into_iter().map(|position| self.results(cx)[position]);
        AffineMap::collect(cx, self.num_dims(cx), self.num_symbols(cx), results)
    }
}
