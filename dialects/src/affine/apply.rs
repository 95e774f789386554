//! `affine.apply`, `affine.min` and `affine.max`.

use hashbrown::HashSet;
use opsmith::{
    AffineExpr, AffineExprKind, AffineMap, AffineMapAttr, AffineOperator, AffineScope, Builder, Canonicalize, Fold,
    FoldResult, Folded, Folder, Ir, Op, Rewriter, Values,
};

use super::compose::{Inputs, can_be_written, composed_for};
use super::ranges::{Extreme, Narrow};
use super::{AppliedMap, ApplyOp, Compose, MaxOp, MinOp};
use crate::ub::PoisonAttr;

/// The most results of a minimum or maximum that is merged into another, and the most operands of one whose results are
/// sorted. Both take quadratic time.
const MOST_REORDERED: usize = 64;

/// The one result of `map` for `operands`: a constant or an existing value if it comes to that, and otherwise a new
/// `affine.apply`, into which those that give the operands are composed.
///
/// # Panics
/// If there is not an operand for each input of the map, or an operand is an attribute but no 64-bit integer.
#[track_caller]
pub fn folded_apply(b: &mut Builder<'_>, map: AffineMap, operands: &[FoldResult]) -> FoldResult {
    let applied = with_constants(b, "affine.apply", map, operands).composed(b);
    applied.as_fold_result(b).unwrap_or_else(|| ApplyOp::build(b, applied).result(b).into())
}

/// As [`folded_apply`], for the least result of `map`.
#[track_caller]
pub fn folded_min(b: &mut Builder<'_>, map: AffineMap, operands: &[FoldResult]) -> FoldResult {
    folded_extreme(b, map, operands, Extreme::Least)
}

/// As [`folded_apply`], for the greatest result of `map`.
#[track_caller]
pub fn folded_max(b: &mut Builder<'_>, map: AffineMap, operands: &[FoldResult]) -> FoldResult {
    folded_extreme(b, map, operands, Extreme::Greatest)
}

#[track_caller]
fn folded_extreme(b: &mut Builder<'_>, map: AffineMap, operands: &[FoldResult], extreme: Extreme) -> FoldResult {
    let name = if matches!(extreme, Extreme::Least) { "affine.min" } else { "affine.max" };
    let applied = with_constants(b, name, map, operands).composed(b).without_redundant_results(b, extreme);
    applied.as_fold_result(b).unwrap_or_else(|| match extreme {
        _ if applied.map().num_results(b) == 1 => ApplyOp::build(b, applied).result(b).into(),
        Extreme::Least => MinOp::build(b, applied).result(b).into(),
        Extreme::Greatest => MaxOp::build(b, applied).result(b).into(),
    })
}

#[track_caller]
fn with_constants(ir: &Ir, op_name: &str, map: AffineMap, operands: &[FoldResult]) -> AppliedMap {
    let (given, needed) = (operands.len(), map.num_inputs(ir));
    assert!(given == needed, "'{op_name}' needs {needed} operands for its map, but got {given}");
    let mut inputs = Inputs::default();
    let replacement = |(position, &operand): (usize, &FoldResult)| match operand {
        FoldResult::Value(value) if position < map.num_dims(ir) => Some(inputs.dim(ir, value)),
        FoldResult::Value(value) => Some(inputs.symbol(ir, value)),
        FoldResult::Attr(_) => Some(AffineExpr::constant(ir, operand.constant_int(ir)?)),
    };
    let Some(replacements) = operands.iter().enumerate().map(replacement).collect::<Option<Vec<_>>>() else {
        panic!("'{op_name}' needs operands that are values or 64-bit integers")
    };
    let (dims, symbols) = replacements.split_at(map.num_dims(ir));
    inputs.apply(ir, map.map_results(ir, |result| result.replace_dims_and_symbols(ir, dims, symbols)).results(ir))
}

/// Makes `new` the `map` attribute of `op`, and its operands the last ones in place of those of `old`.
pub(super) fn replace_map(ir: &mut Ir, op: Op, old: &AppliedMap, new: &AppliedMap) {
    let kept = &op.operands(ir)[..op.operands(ir).len() - old.operands().len()];
    let (operands, attr): (Values, _) =
        (kept.iter().chain(new.operands()).copied().collect(), AffineMapAttr::new(ir, new.map()));
    ir.set_attr(op, "map", attr);
    ir.set_operands(op, operands);
}

/// The map with each result whose operands are all constants replaced by its value.
fn partly_evaluated(ir: &Ir, applied: &AppliedMap) -> AffineMap {
    let mut constant = |leaf| Some(AffineExpr::constant(ir, applied.operand_of(ir, leaf)?.constant_int(ir)?));
    if applied.operands().iter().all(|operand| operand.constant_int(ir).is_none()) {
        return applied.map();
    }
    applied.map().map_results(ir, |result| {
        Some(result.replace(ir, &mut constant)).filter(|value| value.as_constant(ir).is_some()).unwrap_or(result)
    })
}

/// Whether the operands are constants for which a result divides by zero, or has a modulus that is not positive.
fn is_undefined(ir: &Ir, applied: &AppliedMap) -> bool {
    let constants: Option<Vec<_>> = applied.operands().iter().map(|operand| operand.constant_int(ir)).collect();
    let Some((dims, symbols)) = constants.as_ref().and_then(|all| all.split_at_checked(applied.map().num_dims(ir)))
    else {
        return false;
    };
    let mut is_undefined = false;
    for result in applied.map().results(ir).iter().filter(|result| result.evaluate(ir, dims, symbols).is_none()) {
        result.walk(ir, &mut |part| {
            if let AffineExprKind::Binary(operator, _, rhs) = part.kind(ir) {
                is_undefined |= matches!(
                    (operator, rhs.evaluate(ir, dims, symbols)),
                    (AffineOperator::FloorDiv | AffineOperator::CeilDiv, Some(0)) | (AffineOperator::Mod, Some(..=0))
                );
            }
        });
    }
    is_undefined
}

impl Fold for ApplyOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let applied = self.applied_map(f);
        if is_undefined(f, &applied) {
            return Some(PoisonAttr::new(f).into());
        }
        // An operand that is a constant already needs no new one.
        let as_written = applied.as_fold_result(f);
        as_written.or_else(|| applied.with_map(partly_evaluated(f, &applied)).as_fold_result(f)).map(Folded::from)
    }
}

impl Canonicalize for ApplyOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        let old = self.applied_map(r);
        let new = composed_for(r, &old, *self).narrowed(r);
        // A symbol that has come to be a dimension cannot always be written as one. MLIR takes it only in a minimum.
        let scope = AffineScope::around(r, self);
        if new.dims_and_symbols(r).1.iter().any(|&symbol| scope.is_only_dim(symbol)) {
            let least = MinOp::build(r, new);
            r.inherit_attrs(least, self);
            r.replace_op_with(self, least);
            return Some(());
        }
        (new != old).then(|| replace_map(r, *self, &old, &new))
    }
}

/// The hooks of `affine.min` and `affine.max`.
pub(super) struct Extremum {
    pub extreme: Extreme,
    pub applied_map: fn(Op, &Ir) -> AppliedMap,
}

impl Extremum {
    pub fn fold(&self, op: Op, f: &mut Folder<'_>) -> Option<Folded> {
        let old = (self.applied_map)(op, f);
        let new = old.with_map(partly_evaluated(f, &old));
        if let Some(values) =
            new.map().results(f).iter().map(|result| result.as_constant(f)).collect::<Option<Vec<_>>>()
        {
            return Some(FoldResult::index(f, self.extreme.of(values)?).into());
        }
        (new != old).then(|| {
            replace_map(f, op, &old, &new);
            Folded::InPlace
        })
    }

    pub fn canonicalize(&self, op: Op, r: &mut Rewriter<'_>) -> Option<()> {
        let applied = (self.applied_map)(op, r);
        let is_alike = |inner: &Op| inner.kind(r) == op.kind(r) && op.has_attrs_of(r, *inner);
        let merged = merged(r, &applied, |value| Some((self.applied_map)(value.defining_op(r).filter(is_alike)?, r)));
        canonicalize_extreme(r, op, &applied, merged)
    }
}

/// Puts the results of the ops of the same kind that `producer` finds in place of the results that are just theirs.
fn merged(ir: &Ir, applied: &AppliedMap, producer: impl Fn(opsmith::Value) -> Option<AppliedMap>) -> AppliedMap {
    let may_merge = |inner: &AppliedMap| inner != applied && inner.map().num_results(ir) <= MOST_REORDERED;
    let inner = |result| applied.operand_of(ir, result).and_then(&producer).filter(may_merge);
    let old = applied.map().results(ir);
    if old.iter().all(|&result| inner(result).is_none()) {
        return applied.clone();
    }
    let mut inputs = Inputs::default();
    let (mut results, mut added) = (Vec::new(), Vec::new());
    for (&result, renumbered) in old.iter().zip(inputs.absorb(ir, applied)) {
        match inner(result) {
            Some(inner) => added.extend(inputs.absorb(ir, &inner)),
            None => results.push(renumbered),
        }
    }
    results.extend(added);
    inputs.apply(ir, &results)
}

fn canonicalize_extreme(r: &mut Rewriter<'_>, op: Op, old: &AppliedMap, merged: AppliedMap) -> Option<()> {
    let new = merged.composed(r).narrowed(r);
    let mut seen = HashSet::new();
    let mut results: Vec<_> = new.map().results(r).iter().copied().filter(|&result| seen.insert(result)).collect();
    if new.operands().len() <= MOST_REORDERED && results.iter().all(|&result| is_linear(r, result)) {
        results.sort_by_cached_key(|&result| coefficients(r, new.map(), result));
    }
    let new = new.with_map(AffineMap::new(r, new.map().num_dims(r), new.map().num_symbols(r), &results));
    let scope = AffineScope::around(r, op);
    if results.len() == 1 && new.dims_and_symbols(r).1.iter().all(|&symbol| scope.allows_as_applied_symbol(symbol)) {
        let apply = ApplyOp::build(r, new);
        r.inherit_attrs(apply, op);
        r.replace_op_with(op, apply);
        return Some(());
    }
    (new != *old && can_be_written(r, new.map())).then(|| replace_map(r, op, old, &new))
}

fn is_linear(ir: &Ir, expr: AffineExpr) -> bool {
    let mut is_linear = expr.is_pure_affine(ir);
    expr.walk(ir, &mut |part| {
        if let AffineExprKind::Binary(operator, ..) = part.kind(ir) {
            is_linear &= matches!(operator, AffineOperator::Add | AffineOperator::Mul);
        }
    });
    is_linear
}

/// The coefficient of each input of `map` in a linear expression, and then its constant term.
fn coefficients(ir: &Ir, map: AffineMap, expr: AffineExpr) -> Vec<Option<i64>> {
    let at = |unit: usize| {
        let point: Vec<_> = (0..map.num_inputs(ir)).map(|input| i64::from(input == unit)).collect();
        let (dims, symbols) = point.split_at(map.num_dims(ir));
        expr.evaluate(ir, dims, symbols)
    };
    let constant = at(usize::MAX);
    (0..map.num_inputs(ir)).map(|input| at(input)?.checked_sub(constant?)).chain([constant]).collect()
}
