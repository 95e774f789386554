//! The structured ops that only move elements.

use opsmith::{CanonicalPatterns, DenseI64ArrayAttr, Ir, Patterns, RankedTensorType, Rewriter, Value, Values};

use super::{only_moves, only_yielded, sizes};
use crate::linalg::interface::shape_of;
use crate::linalg::{BroadcastOp, CopyOp, DynLinalgOp, GenericOp, TransposeOp};
use crate::tensor::{EmptyOp, cast_to, mixed_sizes};

impl CanonicalPatterns for GenericOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(|op: Self, r| forward_operands(op.into(), r)).add(sizes::refine_init);
    }
}

impl CanonicalPatterns for CopyOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        // A copy between two tensors stays, as it asks for the data to be in another place.
        patterns.add(|op: Self, r| (op.inputs(r) == op.outputs(r)).then(|| forward_operands(op.into(), r))?);
    }
}

impl CanonicalPatterns for TransposeOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(transpose_before_broadcast);
    }
}

/// An op that writes to each place of its inits the element at the same place of an operand gives those operands.
fn forward_operands(op: DynLinalgOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (yielded, maps, inits) = (only_yielded(r, op)?, op.indexing_maps(r), op.inits(r));
    let map = *maps.first().filter(|&first| maps.iter().all(|map| map == first))?;
    let sources = yielded.iter().map(|&element| Some(op.operand_of_argument(r, element)?.value(r)));
    let sources: Values = sources.collect::<Option<_>>()?;
    if op.results(r).is_empty() {
        return (sources == inits).then(|| r.erase_op(op));
    }
    // Any other map than a permutation may leave some elements of an init as they are.
    let may_stand_for = |(source, init): (&Value, &Value)| {
        let encoding = |value: &Value| Some(value.ty(r).cast::<RankedTensorType>(r)?.encoding(r));
        let is_alike = encoding(source) == encoding(init) && source.ty(r).has_compatible_shape(r, init.ty(r));
        source == init || (is_alike && map.is_permutation(r))
    };
    (op.results(r).len() == inits.len() && sources.iter().zip(&inits).all(may_stand_for)).then_some(())?;
    let cast = |(source, init): (Value, Value)| {
        let ty = init.ty(r);
        cast_to(r, source, ty)
    };
    let results: Values = sources.into_iter().zip(inits).map(cast).collect();
    r.replace_op(op, results);
    Some(())
}

/// The permutation that does `first` and then `second`.
pub(crate) fn both_permutations(
    ir: &Ir,
    _: Value,
    first: DenseI64ArrayAttr,
    second: DenseI64ArrayAttr,
) -> DenseI64ArrayAttr {
    let both: Vec<i64> = second.values(ir).iter().map(|&dim| first.values(ir)[dim as usize]).collect();
    DenseI64ArrayAttr::new(ir, &both)
}

/// The dimensions that `input` gains if those of `first` and then those of `second` are added.
pub(crate) fn both_broadcasts(
    ir: &Ir,
    input: Value,
    first: DenseI64ArrayAttr,
    second: DenseI64ArrayAttr,
) -> DenseI64ArrayAttr {
    let (first, second) = (first.values(ir), second.values(ir));
    let kept = others(second, shape_of(ir, input).len() + first.len() + second.len());
    let mut both: Vec<i64> = first.iter().map(|&dim| kept[dim as usize]).chain(second.iter().copied()).collect();
    both.sort_unstable();
    DenseI64ArrayAttr::new(ir, &both)
}

/// The dimensions below `rank` that are not `listed`, in order.
fn others(listed: &[i64], rank: usize) -> Vec<i64> {
    let mut is_listed = vec![false; rank];
    listed.iter().for_each(|&dim| is_listed[dim as usize] = true);
    (0..rank).filter(|&dim| !is_listed[dim]).map(|dim| dim as i64).collect()
}

/// There are fewer elements to transpose before they are repeated.
fn transpose_before_broadcast(op: TransposeOp, r: &mut Rewriter<'_>) -> Option<()> {
    let repeated = op.input(r);
    let broadcast = repeated.defined_by::<BroadcastOp>(r).filter(|_| repeated.single_use(r).is_some())?;
    (only_moves(r, repeated) && only_moves(r, *op.results(r).first()?)).then_some(())?;
    let (input, permutation, added) = (broadcast.input(r), op.permutation(r), broadcast.dimensions(r));
    let kept = others(added, permutation.len());
    let order: Vec<i64> = permutation.iter().filter_map(|dim| Some(kept.binary_search(dim).ok()? as i64)).collect();
    let mut moved_to = vec![0; permutation.len()];
    permutation.iter().zip(0..).for_each(|(&from, to)| moved_to[from as usize] = to);
    let added: Vec<i64> = added.iter().map(|&dim| moved_to[dim as usize]).collect();

    let (sizes, element, init) = (mixed_sizes(r, input), input.ty(r).element_or_self(r), op.init(r));
    let sizes: Vec<_> = order.iter().map(|&dim| sizes[dim as usize]).collect();
    let empty = EmptyOp::with_sizes(r, &sizes, element);
    let early = TransposeOp::build(r, input, empty, &order);
    let transposed = early.results(r)[0];
    let late = BroadcastOp::build(r, transposed, init, &added);
    r.inherit_attrs(early, op);
    r.inherit_attrs(late, broadcast);
    r.replace_op_with(op, late);
    Some(())
}
