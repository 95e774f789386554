//! What a transformation checks before it changes anything.

use hashbrown::HashSet;
use opsmith::{AffineExpr, BaseMemRefType, DYNAMIC, Ir, MemRefType, Op, OpOperand, Value};

use super::alias::{Access, AccessTable, Memories};
use super::{Declined, DeclinedKind};
use crate::affine;
use crate::linalg::interface::{depends_on, is_rising_sum, shape_of};
use crate::linalg::{DynLinalgOp, IndexOp};

/// Checks that `op` may come to lie within `levels` more regions.
pub(super) fn check_nesting(ir: &Ir, op: Op, levels: usize) -> Result<(), Declined> {
    DeclinedKind::Limit.require(levels <= op.spare_nesting(ir), "the regions would nest too deep")
}

/// Checks that a copy of `op` may stand beside `place`.
pub(super) fn check_copy_beside(ir: &Ir, op: Op, place: Op) -> Result<(), Declined> {
    check_nesting(ir, op, place.ancestors(ir).count().saturating_sub(op.ancestors(ir).count()))
}

/// Checks that `op` has a result for each tensor destination, and no other.
pub(super) fn check_results(ir: &Ir, op: DynLinalgOp) -> Result<(), Declined> {
    let tied = if op.has_tensor_semantics(ir) { op.init_positions(ir).len() } else { 0 };
    DeclinedKind::Unsupported.require(op.results(ir).len() == tied, "the op has a result that no destination gives")
}

/// Checks that the body stays valid when the indices of the loops that `is_cut` accepts come from `scf.for` loops. A
/// `linalg.index` is a valid affine symbol, whereas their counters are not even dimensions.
pub(super) fn check_indices(ir: &Ir, op: DynLinalgOp, is_cut: impl Fn(usize) -> bool) -> Result<(), Declined> {
    let indices = op.body(ir).ops(ir).filter_map(|op| ir.cast::<IndexOp>(op));
    let mut pending: Vec<Value> = indices.filter(|it| is_cut(it.dim(ir) as usize)).map(|it| it.result(ir)).collect();
    let mut seen = HashSet::new();
    while let Some(value) = pending.pop() {
        for operand in value.uses(ir) {
            DeclinedKind::Unsupported
                .require(!must_be_affine(ir, operand), "an affine op needs a loop's index to be a symbol")?;
            if seen.insert(operand.owner()) {
                // The size of a buffer is a symbol if the one that it was made with is.
                let may_give_symbol = |result: &&Value| result.ty(ir).is_index() || result.ty(ir).is::<MemRefType>(ir);
                pending.extend(operand.owner().results(ir).iter().filter(may_give_symbol));
            }
        }
    }
    Ok(())
}

/// Whether `operand` may have to be a valid dimension or symbol. Affine arithmetic takes any index.
fn must_be_affine(ir: &Ir, operand: OpOperand) -> bool {
    let (op, value) = (operand.owner(), operand.value(ir));
    let is_arithmetic = op.regions(ir).is_empty() && op.is_effect_free(ir) && !op.is::<affine::PrefetchOp>(ir);
    let is_stored = op.is::<affine::StoreOp>(ir) && operand.position() == 0;
    op.kind(ir).dialect(ir) == "affine"
        && value.ty(ir).is_index()
        && !is_arithmetic
        && !is_stored
        && affine::is_valid_dim(ir, value)
}

/// For each loop of `op`, whether the order of its turns matters: two of them may access one element, and one write it.
/// The op's meaning is kept as long as these loops keep their order among themselves.
pub(super) fn ordered_loops(ir: &Ir, op: DynLinalgOp, memories: &mut Memories) -> Vec<bool> {
    let (maps, ranges) = (op.indexing_maps(ir), op.static_loop_ranges(ir));
    let mut is_ordered = vec![operands_may_overlap(ir, op, memories); ranges.len()];
    for map in &maps[op.init_positions(ir)] {
        let mut picks_element = vec![false; ranges.len()];
        map.results(ir).iter().filter_map(|&it| sole_loop(ir, it)).for_each(|position| picks_element[position] = true);
        is_ordered.iter_mut().zip(picks_element).for_each(|(is_ordered, picks)| *is_ordered |= !picks);
    }
    is_ordered.into_iter().zip(ranges).map(|(is_ordered, range)| is_ordered && range != 1).collect()
}

/// The one loop in `subscript`, if each of its turns gives another value.
fn sole_loop(ir: &Ir, subscript: AffineExpr) -> Option<usize> {
    let mut last = None;
    subscript.walk(ir, &mut |part| last = part.as_dim(ir).or(last));
    last.filter(|&last| is_rising_sum(ir, subscript) && !depends_on(ir, subscript, |position| position != last))
}

/// Whether `op` may write memory that it also accesses through another buffer or at other subscripts.
fn operands_may_overlap(ir: &Ir, op: DynLinalgOp, memories: &mut Memories) -> bool {
    let mut earlier = AccessTable::default();
    buffer_accesses(ir, op, memories).any(|access| {
        let conflict = earlier.first_conflict(access);
        earlier.insert(access, 0);
        conflict.is_some_and(|conflict| !conflict.is_in_step)
    })
}

/// The access to each buffer operand of `op`, with its indexing map as the pattern.
pub(super) fn buffer_accesses(ir: &Ir, op: DynLinalgOp, memories: &mut Memories) -> impl Iterator<Item = Access> {
    let inits = op.init_positions(ir);
    let operands = op.operands(ir).iter().zip(op.indexing_maps(ir)).enumerate();
    operands.filter(|(_, (value, _))| value.ty(ir).is::<BaseMemRefType>(ir)).map(move |(position, (&buffer, map))| {
        Access { memory: memories.of(ir, buffer), is_write: inits.contains(&position), pattern: Some(map) }
    })
}

/// Checks that `op` can be cut along the loops that `is_cut` accepts.
pub(super) fn check_cuts(ir: &Ir, op: DynLinalgOp, is_cut: impl Fn(usize) -> bool) -> Result<(), Declined> {
    DeclinedKind::Unsupported
        .require(op.has_tensor_semantics(ir) || op.has_buffer_semantics(ir), "the op mixes tensors and buffers")?;
    check_results(ir, op)?;
    check_indices(ir, op, &is_cut)?;
    DeclinedKind::Hazard
        .require(op.body(ir).ops(ir).all(|nested| nested.is_effect_free(ir)), "the op's body may touch memory")?;
    let is_empty = op.operands(ir).iter().any(|&operand| shape_of(ir, operand).contains(&0));
    DeclinedKind::NothingToDo.require(!is_empty, "the op has no iterations")?;
    DeclinedKind::Unsupported.require(static_sizes_agree(ir, op), "the operands' sizes contradict each other")?;
    for (position, (map, ty)) in op.indexing_maps(ir).into_iter().zip(op.operand_types(ir)).enumerate() {
        for &subscript in map.results(ir).iter().filter(|&&subscript| depends_on(ir, subscript, &is_cut)) {
            if !is_rising_sum(ir, subscript) {
                let map = opsmith::AffineMapAttr::new(ir, map).display(ir).to_string();
                return Err(DeclinedKind::Unsupported
                    .error(format!("operand #{position} is not read in a block that rises with the loops: {map}")));
            }
            if ty.cast::<MemRefType>(ir).is_some_and(|buffer| !buffer.is_strided(ir)) {
                return Err(DeclinedKind::Unsupported
                    .error(format!("operand #{position} has a layout that a subview cannot express")));
            }
        }
    }
    Ok(())
}

/// The verifier compares sizes only once every range is static, which may first be so in a part.
fn static_sizes_agree(ir: &Ir, op: DynLinalgOp) -> bool {
    let maps = op.indexing_maps(ir);
    let dims =
        maps.iter().zip(op.operands(ir)).flat_map(|(map, &operand)| map.results(ir).iter().zip(shape_of(ir, operand)));
    let mut dims = dims.filter(|&(_, &size)| size != DYNAMIC);
    let mut last = vec![None; op.num_loops(ir)];
    if !dims
        .clone()
        .all(|(subscript, &size)| subscript.as_dim(ir).is_none_or(|dim| *last[dim].get_or_insert(size - 1) == size - 1))
    {
        return false;
    }
    let (first, last) = (vec![0; last.len()], last.into_iter().map(Option::unwrap_or_default).collect::<Vec<_>>());
    dims.all(|(subscript, &size)| {
        [&first, &last]
            .iter()
            .all(|point| subscript.evaluate(ir, point, &[]).is_some_and(|index| (0..size).contains(&index)))
    })
}
