//! `tensor.extract` and `tensor.insert`.

use opsmith::{
    Attr, Canonicalize, DenseElementsAttr, FloatAttr, Fold, Folded, Folder, IntegerAttr, Ir, Mapping, Op, Rewriter,
    SparseElementsAttr, Value,
};

use super::creation::{splat_element, yielded};
use super::sizes::shape_of;
use super::{ExtractOp, FromElementsOp, GenerateOp, InsertOp};

/// The row-major position of an element, if its indices are constants within a static shape.
pub(super) fn flat_position(ir: &Ir, shape: &[i64], indices: &[Value]) -> Option<usize> {
    let position = shape.iter().zip(indices).try_fold(0_i64, |position, (&size, index)| {
        let index = index.constant_int(ir).filter(|index| (0..size).contains(index))?;
        position.checked_mul(size)?.checked_add(index)
    });
    position?.try_into().ok()
}

/// The first value that `sparse` lists at these constant indices, or else zero.
fn sparse_element(ir: &Ir, sparse: SparseElementsAttr, indices: &[Value]) -> Option<Attr> {
    // Each extraction searches the whole list.
    const MOST_SEARCHED: usize = 1024;
    let (places, values, element) = (sparse.indices(ir), sparse.values(ir), sparse.ty(ir).element(ir));
    let coordinate = |position| places.get(ir, position)?.cast::<IntegerAttr>(ir)?.to_i64(ir);
    let is_at =
        |row: usize| (row * indices.len()..).zip(indices).all(|(at, index)| coordinate(at) == index.constant_int(ir));
    match (0..values.len(ir).min(MOST_SEARCHED)).find(|&row| is_at(row)) {
        Some(row) => values.get(ir, row),
        None if values.len(ir) > MOST_SEARCHED => None,
        None if element.int_or_index_width(ir).is_some() => Some(*IntegerAttr::new(ir, element, 0)),
        None => FloatAttr::try_new(ir, element, 0.0).ok().map(Attr::from),
    }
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
        if let Some(sparse) = tensor.constant_as(f) {
            return sparse_element(f, sparse, &indices).map(Folded::from);
        }
        match tensor.defined_by::<FromElementsOp>(f) {
            Some(listed) => listed.operands(f).get(position).map(|&element| element.into()),
            None => tensor.constant_as::<DenseElementsAttr>(f)?.get(f, position).map(Folded::from),
        }
    }
}

/// One element of a generated tensor is its body at those indices.
///
/// The body must not even read memory, which may have changed since.
impl Canonicalize for ExtractOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        let generate = self.tensor(r).defined_by::<GenerateOp>(r)?;
        let body = generate.body(r);
        let element = yielded(r, body)?;
        // In a chain of such ops, each body would grow by all those before it.
        const MOST_COPIED: usize = 256;
        if body.walk(r).nth(MOST_COPIED).is_some() || generate.contains(r, self) {
            return None;
        }
        if !generate.is_effect_free(r) || !body.may_replace(r, self) {
            return None;
        }
        let mut steps: Vec<Op> = body.ops(r).collect();
        steps.pop();
        if self.ancestors(r).count() > generate.ancestors(r).count() + 1 + generate.spare_nesting(r) {
            return None;
        }
        let mut mapping = Mapping::new();
        mapping.insert_all(body.arguments(r), &self.indices(r));
        for step in steps {
            r.insert_clone(step, &mut mapping);
        }
        r.replace_op(self, [mapping.value(element)]);
        Some(())
    }
}

impl Fold for InsertOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        (f.constant(self.scalar(f))? == splat_element(f, self.dest(f))?).then(|| self.dest(f).into())
    }
}
