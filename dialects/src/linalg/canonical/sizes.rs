//! Spreads static sizes among the operands and results of a structured op, and through the casts around it.

use std::iter::successors;

use opsmith::{
    AffineMap, DYNAMIC, InsertionPoint, Ir, List, RankedTensorType, Rewriter, TensorType, Trait, Type, Types, Value,
    Values,
};

use crate::linalg::DynLinalgOp;
use crate::linalg::interface::shape_of;
use crate::linalg::verify::stays_in_bounds;
use crate::{memref, tensor};

/// The source of `operand` if that is a cast which only forgets sizes, and otherwise `operand`.
pub(super) fn most_static(ir: &Ir, operand: Value) -> Value {
    let of_buffer =
        || operand.defined_by::<memref::CastOp>(ir).filter(|cast| cast.only_forgets(ir)).map(|cast| cast.source(ir));
    tensor::most_static_source(ir, operand).or_else(of_buffer).unwrap_or(operand)
}

/// Skips the casts that only forget sizes, and gives each tensor the sizes that the others state.
pub(super) fn refine_operands(op: DynLinalgOp, r: &mut Rewriter<'_>) -> Option<()> {
    let old = Values::from(op.operands(r));
    let sources: Values = old.iter().map(|&operand| most_static(r, operand)).collect();
    if sources != old && adopt(op, r, &sources).is_some() {
        return Some(());
    }
    old.iter().any(|&operand| shape_of(r, operand).contains(&DYNAMIC)).then(|| adopt(op, r, &old))?
}

/// The sizes that a cast claims for the result of a structured op are those of its init.
pub(super) fn refine_init(cast: tensor::CastOp, r: &mut Rewriter<'_>) -> Option<()> {
    // The claim need only be true once the cast runs, so everything before it must be sure to end.
    const MOST_PASSED: usize = 256;
    let (result, ty) = (cast.source(r), cast.dest(r).ty(r));
    let op =
        result.defined_by::<DynLinalgOp>(r).filter(|_| ty != result.ty(r) && tensor::refines(r, ty, result.ty(r)))?;
    let passed = successors(Some(*op), |earlier| earlier.next_op(r).filter(|_| earlier.is_dead_if_unused(r)));
    passed.take(MOST_PASSED).find(|&later| later == *cast)?;

    let (position, mut operands) = (op.tied_init(r, result)?.position(), Values::from(op.operands(r)));
    let b = &mut r.at(InsertionPoint::Before(*op));
    let init = tensor::CastOp::build(b, ty, operands[position]);
    operands[position] = init.dest(b);
    if adopt(op, b, &operands).is_none() {
        b.erase_op(init);
        return None;
    }
    r.inherit_attrs(init, cast);
    r.replace_op(cast, [result]);
    Some(())
}

/// Gives `op` these operands, each cast to the sizes that the others state, and casts changed results back. Returns
/// `None`, having built nothing, if that is no change or the op would no longer verify.
fn adopt(op: DynLinalgOp, r: &mut Rewriter<'_>, operands: &[Value]) -> Option<()> {
    let (maps, loops) = (op.indexing_maps(r), op.num_loops(r));
    stays_in_bounds(r, *op, operands, &maps, loops).ok()?;
    let agreed = op.has_tensor_semantics(r).then(|| agreed_types(r, operands, &maps, loops)).flatten();
    // The ops that are not written with `ins` and `outs` groups of any length compare shapes exactly.
    let is_lenient = op.has_trait(r, Trait::AttrSizedOperandSegments);
    let new: Values = match agreed {
        Some(types) => operands.iter().zip(types).map(|(&operand, ty)| tensor::cast_to(r, operand, ty)).collect(),
        None if is_lenient || sizes_are_written_alike(r, operands, &maps, loops) => operands.into(),
        None => return None,
    };
    if *new == *op.operands(r) {
        return None;
    }
    let results: Values = op.results(r).iter().copied().filter(|it| it.ty(r).is::<TensorType>(r)).collect();
    let inits = op.init_positions(r);
    r.set_operands(op, new.iter().copied());
    let after = &mut r.at(InsertionPoint::After(*op));
    for (result, &init) in results.into_iter().zip(&new[inits]) {
        let precise = init.ty(after);
        tensor::retype(after, result, precise);
    }
    Some(())
}

/// The type of each operand with every static size of its loops, if all subscripts are loops and no sizes conflict.
fn agreed_types(ir: &Ir, operands: &[Value], maps: &[AffineMap], loops: usize) -> Option<Types> {
    maps.iter().all(|map| map.is_projected_permutation(ir)).then_some(())?;
    let loops_of = |map: &AffineMap| map.results(ir).iter().map(|it| it.as_dim(ir)).collect::<Option<List<_>>>();
    let dims: Vec<_> = maps.iter().map(loops_of).collect::<Option<_>>()?;
    let mut ranges = vec![None; loops];
    for (&dim, &size) in dims.iter().zip(operands).flat_map(|(dims, &it)| dims.iter().zip(shape_of(ir, it))) {
        (size == DYNAMIC || *ranges[dim].get_or_insert(size) == size).then_some(())?;
    }
    let agreed = |(operand, dims): (&Value, &List<usize>)| -> Type {
        let shape: List<i64> = dims.iter().map(|&dim| ranges[dim].unwrap_or(DYNAMIC)).collect();
        operand.ty(ir).cast::<RankedTensorType>(ir).map_or(operand.ty(ir), |ty| *ty.with_shape(ir, &shape))
    };
    Some(operands.iter().zip(&dims).map(agreed).collect())
}

/// Whether all dimensions that one loop runs over are written with the same size, `?` included.
fn sizes_are_written_alike(ir: &Ir, operands: &[Value], maps: &[AffineMap], loops: usize) -> bool {
    let mut sizes = vec![None; loops];
    let mut dims =
        maps.iter().zip(operands).flat_map(|(map, &operand)| map.results(ir).iter().zip(shape_of(ir, operand)));
    dims.all(|(subscript, &size)| subscript.as_dim(ir).is_none_or(|dim| *sizes[dim].get_or_insert(size) == size))
}
