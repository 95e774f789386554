//! `tensor.extract` and `tensor.insert`.

use opsmith::{
    CanonicalPatterns, Canonicalize, DenseElementsAttr, Fold, Folded, Folder, Ir, Mapping, Op, Patterns,
    RankedTensorType, Rewriter, Value,
};

use super::casts::replace_with_cast;
use super::creation::{splat_element, yielded};
use super::sizes::shape_of;
use super::{CastOp, ExtractOp, FromElementsOp, GenerateOp, InsertOp, most_static_source};
use crate::arith::IndexCastOp;

/// The row-major position of an element, if its indices are constants within a static shape.
pub(super) fn flat_position(ir: &Ir, shape: &[i64], indices: &[Value]) -> Option<usize> {
    let position = shape.iter().zip(indices).try_fold(0_i64, |position, (&size, index)| {
        let index = index.constant_int(ir).filter(|index| (0..size).contains(index))?;
        position.checked_mul(size)?.checked_add(index)
    });
    position?.try_into().ok()
}

impl Fold for ExtractOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let (tensor, indices) = (self.tensor(f), self.indices(f));
        if let Some(element) = splat_element(f, tensor) {
            return Some(element.into());
        }
        if let Some(insert) = tensor.defined_by::<InsertOp>(f) {
            return (insert.indices(f) == indices).then(|| insert.scalar(f).into());
        }
        let position = flat_position(f, shape_of(f, tensor), &indices)?;
        match tensor.defined_by::<FromElementsOp>(f) {
            Some(listed) => listed.operands(f).get(position).map(|&element| element.into()),
            None => tensor.constant_as::<DenseElementsAttr>(f)?.get(f, position).map(Folded::from),
        }
    }
}

impl CanonicalPatterns for ExtractOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(extract_before_cast).add(extract_before_index_cast).add(generate_one_element);
    }
}

fn extract_before_cast(op: ExtractOp, r: &mut Rewriter<'_>) -> Option<()> {
    let source = op.tensor(r).defined_by::<CastOp>(r)?.source(r);
    (source != op.tensor(r) && source.ty(r).is::<RankedTensorType>(r)).then(|| op.set_tensor(r, source))
}

fn extract_before_index_cast(op: ExtractOp, r: &mut Rewriter<'_>) -> Option<()> {
    let whole = op.tensor(r).defined_by::<IndexCastOp>(r)?;
    let source = whole.operands(r)[0];
    source.ty(r).is::<RankedTensorType>(r).then(|| {
        let extract = ExtractOp::build(r, source, op.indices(r));
        let cast = IndexCastOp::build(r, op.result(r).ty(r), extract.result(r));
        r.inherit_attrs(extract, op);
        r.inherit_attrs(cast, whole);
        r.replace_op_with(op, cast);
    })
}

/// One element of a generated tensor is its body at those indices.
///
/// The body must not even read memory, which may have changed since.
fn generate_one_element(op: ExtractOp, r: &mut Rewriter<'_>) -> Option<()> {
    let generate = op.tensor(r).defined_by::<GenerateOp>(r)?;
    let body = generate.body(r);
    let element = yielded(r, body)?;
    // In a chain of such ops, each body would grow by all those before it.
    const MOST_COPIED: usize = 256;
    if body.walk(r).nth(MOST_COPIED).is_some() || generate.contains(r, op) {
        return None;
    }
    if !generate.is_effect_free(r) || !body.may_replace(r, op) {
        return None;
    }
    let mut steps: Vec<Op> = body.ops(r).collect();
    steps.pop();
    if op.ancestors(r).count() > generate.ancestors(r).count() + 1 + generate.spare_nesting(r) {
        return None;
    }
    let mut mapping = Mapping::new();
    mapping.insert_all(body.arguments(r), &op.indices(r));
    for step in steps {
        r.insert_clone(step, &mut mapping);
    }
    r.replace_op(op, [mapping.value(element)]);
    Some(())
}

impl Fold for InsertOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        (f.constant(self.scalar(f))? == splat_element(f, self.dest(f))?).then(|| self.dest(f).into())
    }
}

impl Canonicalize for InsertOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        let dest = most_static_source(r, self.dest(r))?;
        let refined = Self::build(r, self.scalar(r), dest, self.indices(r)).result(r);
        replace_with_cast(r, *self, refined);
        Some(())
    }
}
