//! `--lower-affine`.

use hashbrown::HashSet;
use opsmith::{
    AppliedMap, Builder, Conversion, Ir, Op, PassResult, Patterns, Rewriter, RunPass, Trait, Type, Value, Values,
};

use super::indices::{expand, expand_expr, greatest, least, lower_delinearize, lower_linearize};
use crate::arith::{self, AndIOp, AtomicRmwKind, CmpIOp, CmpIPredicate, ConstantOp};
use crate::scf::{self, LowerAffine};
use crate::{affine, memref};

impl RunPass for LowerAffine {
    fn run(&self, ir: &mut Ir, root: Op) -> PassResult {
        let (mut patterns, nests) = (Patterns::new(), vector_nests(ir, root));
        add_affine_to_scf_patterns(&mut patterns);
        let conversion = Conversion::new(patterns).illegal_dialect("affine").fold_first();
        let conversion = ["arith", "memref", "scf"].into_iter().fold(conversion, Conversion::legal_dialect);
        let conversion = conversion.skip_if(move |op, _| nests.contains(&op));
        ir.run_on_functions(root, |ir, function| conversion.apply_partial(ir, function))
    }
}

/// The outermost ops around the vector accesses, within their affine scopes. Lowering any part of one might leave a
/// subscript that is no longer a dimension or symbol. Each gets one warning.
fn vector_nests(ir: &mut Ir, root: Op) -> HashSet<Op> {
    let is_access = |op: &Op| op.is::<affine::VectorLoadOp>(ir) || op.is::<affine::VectorStoreOp>(ir);
    let mut nests = HashSet::new();
    for access in root.walk(ir).filter(is_access).collect::<Vec<Op>>() {
        let in_scope = access.ancestors(ir).take_while(|&op| op != root && !op.has_trait(ir, Trait::AffineScope));
        if nests.insert(in_scope.last().unwrap_or(access)) {
            let name = access.name(ir).to_owned();
            ir.warn(access, format_args!("there is no vector dialect to lower '{name}' to, so its nest stays affine"));
        }
    }
    nests
}

/// Adds the patterns of `--lower-affine`, which lower every affine op but the vector accesses.
pub fn add_affine_to_scf_patterns(patterns: &mut Patterns) {
    patterns.add_lowering(lower_apply).add_lowering(lower_min).add_lowering(lower_max);
    patterns.add_lowering(lower_delinearize).add_lowering(lower_linearize);
    patterns.add_lowering(lower_for).add_lowering(lower_if).add_lowering(lower_parallel);
    patterns.add_lowering(lower_load).add_lowering(lower_store).add_lowering(lower_prefetch);
    patterns.add_lowering(lower_dma_start).add_lowering(lower_dma_wait);
}

fn lower_apply(op: affine::ApplyOp, _: Values, b: &mut Rewriter<'_>) -> Option<Values> {
    expand(b, &op.applied_map(b))
}

fn lower_min(op: affine::MinOp, _: Values, b: &mut Rewriter<'_>) -> Option<Value> {
    least(b, &op.applied_map(b))
}

fn lower_max(op: affine::MaxOp, _: Values, b: &mut Rewriter<'_>) -> Option<Value> {
    greatest(b, &op.applied_map(b))
}

fn lower_for(op: affine::ForOp, _: Values, b: &mut Rewriter<'_>) -> Option<scf::ForOp> {
    let (lower, upper) = (greatest(b, &op.lower_bound(b))?, least(b, &op.upper_bound(b))?);
    let (step, inits) = (ConstantOp::index(b, op.step(b)), b.converted(op.inits(b)));
    Some(scf::ForOp::carrying(b, lower, upper, step, inits, |b, counter, carried| {
        b.inline_region(op.region(b), [counter].into_iter().chain(carried.iter().copied()))
    }))
}

fn lower_if(op: affine::IfOp, _: Values, b: &mut Rewriter<'_>) -> Option<scf::IfOp> {
    let (set, applied, zero) = (op.condition(b), op.constraints(b), ConstantOp::index(b, 0));
    let mut all = None;
    for (constraint, is_equality) in set.constraints(b).to_vec().into_iter().zip(set.equalities(b).to_vec()) {
        let value = expand_expr(b, &applied, constraint)?;
        let predicate = if is_equality { CmpIPredicate::Eq } else { CmpIPredicate::Sge };
        let holds = CmpIOp::build(b, predicate, value, zero).result(b);
        all = Some(all.map_or(holds, |earlier: Value| AndIOp::build(b, earlier, holds).result(b)));
    }
    let condition = all.unwrap_or_else(|| ConstantOp::boolean(b, true));
    let (then, otherwise) = (op.then_region(b), op.else_region(b));
    if !otherwise.is_empty(b) {
        return Some(scf::IfOp::with_else(
            b,
            condition,
            |b| b.inline_region(then, []),
            |b| b.inline_region(otherwise, []),
        ));
    }
    b.require(op.results(b).is_empty(), "it has results but no else region")?;
    Some(scf::IfOp::build(b, condition, |b| drop(b.inline_region(then, []))))
}

fn lower_parallel(op: affine::ParallelOp, _: Values, b: &mut Rewriter<'_>) -> Option<scf::ParallelOp> {
    let mut ranges = Vec::new();
    for [lower, upper] in op.loop_bounds(b) {
        ranges.push((greatest(b, &lower)?, least(b, &upper)?));
    }
    let ranges = ranges.into_iter().zip(op.steps(b));
    let mut bounds: Vec<_> = ranges.map(|((lower, upper), step)| (lower, upper, ConstantOp::index(b, step))).collect();
    let rank = bounds.len();
    // A nest of no loops runs once, and `scf.parallel` needs a loop.
    if rank == 0 {
        let [zero, one] = [0, 1].map(|value| ConstantOp::index(b, value));
        bounds.push((zero, one, one));
    }
    let (mut inits, mut combiners) = (Values::new(), Vec::new());
    for (kind, ty) in op.reductions(b).into_iter().zip(op.result_types(b).collect::<Vec<Type>>()) {
        b.require(*b.converted_types([ty]) == [ty], "it reduces a type that is to be converted")?;
        let (init, combine) = reduction(b, kind, ty)?;
        inits.push(init);
        combiners.push(combine);
    }
    let body =
        |b: &mut Builder<'_>, counters: &[Value]| b.inline_region(op.region(b), counters[..rank].iter().copied());
    Some(scf::ParallelOp::reducing(b, &bounds, inits, body, |b, position, x, y| combiners[position](b, x, y)))
}

type Combine = fn(&mut Builder<'_>, Value, Value) -> Value;

/// The value that a reduction starts from, and how it joins two.
fn reduction(b: &mut Builder<'_>, kind: AtomicRmwKind, ty: Type) -> Option<(Value, Combine)> {
    let (neutral, combine): (f64, Combine) = match kind {
        // These take signed and unsigned types, which arith does not.
        _ if !ty.is_float() && !ty.is_signless_integer(b) => {
            return b.decline(format_args!("arith cannot reduce values of {}", ty.quoted(b)));
        }
        AtomicRmwKind::Addf => (0.0, |b, x, y| arith::AddFOp::build(b, x, y).result(b)),
        AtomicRmwKind::Mulf => (1.0, |b, x, y| arith::MulFOp::build(b, x, y).result(b)),
        AtomicRmwKind::Maximumf => (f64::NEG_INFINITY, |b, x, y| arith::MaximumFOp::build(b, x, y).result(b)),
        AtomicRmwKind::Minimumf => (f64::INFINITY, |b, x, y| arith::MinimumFOp::build(b, x, y).result(b)),
        AtomicRmwKind::Addi => (0.0, |b, x, y| arith::AddIOp::build(b, x, y).result(b)),
        AtomicRmwKind::Muli => (1.0, |b, x, y| arith::MulIOp::build(b, x, y).result(b)),
        AtomicRmwKind::Andi => (-1.0, |b, x, y| AndIOp::build(b, x, y).result(b)),
        AtomicRmwKind::Ori => (0.0, |b, x, y| arith::OrIOp::build(b, x, y).result(b)),
        _ => return b.decline(format_args!("the reduction '{kind}' has no value to start from")),
    };
    if !ty.is_float() {
        return Some((ConstantOp::integer(b, ty, neutral as i64), combine));
    }
    // Some small float types have no infinity or no zero.
    let is_held = opsmith::FloatAttr::new(b, ty, neutral).to_f64(b) == neutral;
    b.require(is_held, format_args!("the reduction '{kind}' starts from {neutral}, which {} lacks", ty.quoted(b)))?;
    Some((ConstantOp::float(b, ty, neutral), combine))
}

fn lower_load(op: affine::LoadOp, _: Values, b: &mut Rewriter<'_>) -> Option<memref::LoadOp> {
    let indices = expand(b, &op.subscripts(b))?;
    Some(memref::LoadOp::build(b, op.memref(b), indices))
}

fn lower_store(op: affine::StoreOp, _: Values, b: &mut Rewriter<'_>) -> Option<memref::StoreOp> {
    let indices = expand(b, &op.subscripts(b))?;
    Some(memref::StoreOp::build(b, op.value(b), op.memref(b), indices))
}

fn lower_prefetch(op: affine::PrefetchOp, _: Values, b: &mut Rewriter<'_>) -> Option<memref::PrefetchOp> {
    let indices = expand(b, &op.subscripts(b))?;
    Some(memref::PrefetchOp::build(b, op.memref(b), indices, op.is_write(b), op.locality_hint(b), op.is_data_cache(b)))
}

fn lower_dma_start(op: affine::DmaStartOp, _: Values, b: &mut Rewriter<'_>) -> Option<memref::DmaStartOp> {
    let [source, destination, tag] = op.endpoints(b).map(|it| endpoint(b, it.memref(), it.subscripts()));
    let mut transfer = memref::DmaTransfer::new(source?, destination?, op.count(b), tag?);
    transfer.stride = op.strides(b);
    require_indices(b, [transfer.count].iter().chain(transfer.stride.iter().flatten()))?;
    Some(memref::DmaStartOp::of(b, &transfer))
}

fn lower_dma_wait(op: affine::DmaWaitOp, _: Values, b: &mut Rewriter<'_>) -> Option<memref::DmaWaitOp> {
    let (tag, count) = (op.tag(b), op.count(b));
    require_indices(b, [&count])?;
    let tag = endpoint(b, tag.memref(), tag.subscripts())?;
    Some(memref::DmaWaitOp::build(b, tag.memref, tag.indices, count))
}

/// The affine ops demand less of their operands than those of memref do.
fn endpoint(b: &mut Builder<'_>, memref: Value, subscripts: &AppliedMap) -> Option<memref::DmaEndpoint> {
    let rank = memref.ty(b).ranked_shape(b).map(<[i64]>::len);
    b.require(rank == Some(subscripts.map().num_results(b)), "a memref does not have a subscript for each dimension")?;
    Some(memref::DmaEndpoint::new(memref, expand(b, subscripts)?))
}

fn require_indices<'a>(ir: &Ir, sizes: impl IntoIterator<Item = &'a Value>) -> Option<()> {
    ir.require(sizes.into_iter().all(|size| size.ty(ir).is_index()), "a count or a stride is not an index")
}
