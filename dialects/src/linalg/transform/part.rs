//! A copy of a structured op that runs only part of its loop nest, on slices of its operands.

use std::collections::HashMap;

use opsmith::interfaces::{DynDestinationStyleOpInterface, Slice};
use opsmith::{
    AffineExpr, AffineExprKind, AffineMap, AffineOperator, Builder, Context, DYNAMIC, FoldResult, InsertionPoint, Ir,
    List, Mapping, MemRefType, OpOperand, Value, Values,
};

use super::{Declined, MOST_COPIES};
use crate::affine::folded_apply;
use crate::arith::ConstantOp;
use crate::linalg::interface::{operand_size, shape_of};
use crate::linalg::{DynLinalgOp, IndexOp};
use crate::memref::SubViewOp;

use crate::shapes::slice::check_bounds;
use crate::tensor::ExtractSliceOp;

/// The iterations of one loop that a part runs.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub offset: FoldResult,
    pub size: FoldResult,
}

/// Checks that `op` can be cut along the loops that `is_cut` accepts.
pub(super) fn check_cuts(ir: &Ir, op: DynLinalgOp, is_cut: impl Fn(usize) -> bool) -> Result<(), Declined> {
    Declined::unless(op.has_tensor_semantics(ir) || op.has_buffer_semantics(ir), "the op mixes tensors and buffers")?;
    Declined::unless(op.body(ir).ops(ir).all(|nested| nested.is_effect_free(ir)), "the op's body may touch memory")?;
    let is_empty = op.operands(ir).iter().any(|&operand| shape_of(ir, operand).contains(&0));
    Declined::unless(!is_empty, "the op has no iterations")?;
    Declined::unless(static_sizes_agree(ir, op), "the operands' sizes contradict each other")?;
    for (position, (map, ty)) in op.indexing_maps(ir).into_iter().zip(op.operand_types(ir)).enumerate() {
        for &subscript in map.results(ir).iter().filter(|&&subscript| depends_on(ir, subscript, &is_cut)) {
            if !is_rising_sum(ir, subscript) {
                let map = opsmith::AffineMapAttr::new(ir, map).display(ir).to_string();
                return Err(Declined(format!(
                    "operand #{position} is not read in a block that rises with the loops: {map}"
                )));
            }
            if ty.cast::<MemRefType>(ir).is_some_and(|buffer| !buffer.is_strided(ir)) {
                return Err(Declined(format!("operand #{position} has a layout that a subview cannot express")));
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
        [&first, &last].iter().all(|point| subscript.evaluate(ir, point, &[]).is_some_and(|index| index < size))
    })
}

fn depends_on(cx: &Context, subscript: AffineExpr, is_cut: impl Fn(usize) -> bool) -> bool {
    let mut found = false;
    subscript.walk(cx, &mut |part| found |= part.as_dim(cx).is_some_and(&is_cut));
    found
}

/// Whether `subscript` is a sum of loops and constants, with no negative factor. Only then is its value in a part the
/// value at the part's start plus its value within the part.
fn is_rising_sum(cx: &Context, subscript: AffineExpr) -> bool {
    match subscript.kind(cx) {
        AffineExprKind::Dim(_) => true,
        AffineExprKind::Constant(value) => value >= 0,
        AffineExprKind::Binary(AffineOperator::Add, lhs, rhs) => is_rising_sum(cx, lhs) && is_rising_sum(cx, rhs),
        AffineExprKind::Binary(AffineOperator::Mul, lhs, rhs) => {
            is_rising_sum(cx, lhs) && rhs.as_constant(cx).is_some_and(|factor| factor >= 0)
        }
        _ => false,
    }
}

/// The size of a dimension of `value`, taken from the destination that it is a copy of. So no op that computes `value`
/// is kept alive just for its size.
fn size_of(b: &mut Builder<'_>, value: Value, dim: usize) -> FoldResult {
    let destination = |ir: &Ir, result: Value| {
        let op = result.defined_by::<DynDestinationStyleOpInterface>(ir)?;
        // In a graph region, destinations may form a ring.
        let init = op.tied_init(ir, result)?.value(ir);
        init.defining_op(ir).is_none_or(|earlier| earlier.is_before(ir, op)).then_some(init)
    };
    // A longer chain does not fit in one nest, so some of it stays anyway.
    let chain = std::iter::successors(Some(value), |&value| destination(b, value)).take(MOST_COPIES + 2);
    let value = chain.last().unwrap_or(value);
    // A size that the type does not state may contradict one that another operand's does.
    let size = operand_size(b, value, dim);
    if shape_of(b, value)[dim] == DYNAMIC { ConstantOp::index_value(b, size).into() } else { size }
}

/// The range of the loop of `op` at `position`.
pub(super) fn loop_range(b: &mut Builder<'_>, op: DynLinalgOp, position: usize) -> FoldResult {
    let (operand, dim) = op.defining_dim(b, position).expect("a verified op defines each of its loops");
    size_of(b, operand.value(b), dim)
}

/// The part of an op's loop nest that is run: a span of each loop, or `None` for all of it.
pub(super) struct Part<'a> {
    pub op: DynLinalgOp,
    pub spans: &'a [Option<Span>],
}

impl Part<'_> {
    /// The elements of `operand` that the part accesses, or `None` if that is not known to be fewer than all.
    pub fn slice(&self, b: &mut Builder<'_>, operand: Value, map: AffineMap) -> Option<Slice> {
        let subscripts = List::from(map.results(b));
        let is_cut = |b: &Builder<'_>, subscript| depends_on(b, subscript, |position| self.spans[position].is_some());
        if !subscripts.iter().any(|&subscript| is_cut(b, subscript)) {
            return None;
        }
        let span = |(dim, subscript)| match is_cut(b, subscript) {
            true => self.reach(b, subscript),
            false => Span { offset: FoldResult::index(b, 0), size: size_of(b, operand, dim) },
        };
        let mut spans: List<Span> = subscripts.into_iter().enumerate().map(span).collect();
        for (span, extent) in spans.iter_mut().zip(List::from(shape_of(b, operand))) {
            // A program that would go out of bounds if it ran may still be valid, but not with these as numbers.
            let [offset, size] = [span.offset, span.size].map(|it| it.static_or_dynamic(b));
            let is_negative = [offset, size].iter().any(|&number| number < 0 && number != DYNAMIC);
            if is_negative || check_bounds(&[extent], &[offset], &[size], &[1]).is_err() {
                [span.offset, span.size] = [span.offset, span.size].map(|it| ConstantOp::index_value(b, it).into());
            }
        }
        let (spans, one) = (spans.iter(), FoldResult::index(b, 1));
        Some(Slice::new(spans.clone().map(|span| span.offset), spans.clone().map(|span| span.size), spans.map(|_| one)))
    }

    /// Where `subscript` leads in the part. Its constant stays in the op's map, and so counts towards the size.
    fn reach(&self, b: &mut Builder<'_>, subscript: AffineExpr) -> Span {
        if let Some(span) = subscript.as_dim(b).and_then(|position| self.spans[position]) {
            return span;
        }
        let (loops, zero) = (self.spans.len(), FoldResult::index(b, 0));
        let (mut offsets, mut sizes) = (vec![zero; loops], vec![zero; loops]);
        for (position, span) in self.spans.iter().enumerate() {
            match span {
                Some(span) => (offsets[position], sizes[position]) = (span.offset, span.size),
                None if subscript.is_function_of_dim(b, position) => sizes[position] = loop_range(b, self.op, position),
                None => {}
            }
        }
        let at_origin = subscript.replace_dims_and_symbols(b, &vec![AffineExpr::constant(b, 0); loops], &[]);
        let last: Vec<AffineExpr> = (0..loops).map(|position| AffineExpr::dim(b, position).sub(b, 1)).collect();
        let [offset, size] = [subscript.sub(b, at_origin), subscript.replace_dims_and_symbols(b, &last, &[]).add(b, 1)]
            .map(|expr| AffineMap::new(b, loops, 0, &[expr]));
        Span { offset: folded_apply(b, offset, &offsets), size: folded_apply(b, size, &sizes) }
    }

    /// Builds the copy. `given` may supply an operand, already sliced; the others are sliced from the op's own.
    pub fn build(
        &self,
        b: &mut Builder<'_>,
        mut given: impl FnMut(&mut Builder<'_>, OpOperand) -> Option<Value>,
    ) -> DynLinalgOp {
        let (maps, originals) = (self.op.indexing_maps(b), Values::from(self.op.operands(b)));
        let mut operands = Values::new();
        let mut sliced = HashMap::new();
        for (position, (whole, map)) in originals.into_iter().zip(maps).enumerate() {
            operands.push(given(b, OpOperand::new(self.op, position)).unwrap_or_else(|| {
                let slice = || self.slice(b, whole, map).map_or(whole, |slice| view(b, whole, &slice));
                *sliced.entry((whole, map)).or_insert_with(slice)
            }));
        }
        let copy = b.insert_clone(self.op, &mut Mapping::new());
        let copy = b.cast::<DynLinalgOp>(copy).expect("a copy has the interfaces of its original");
        b.set_operands(copy, operands);
        // On buffers there are no results.
        for (result, init) in Values::from(copy.results(b)).into_iter().zip(copy.inits(b)) {
            let ty = init.ty(b);
            b.set_type(result, ty);
        }
        self.offset_indices(b, copy);
        copy
    }

    /// Makes each `linalg.index` in `copy` give what it gave in the whole op.
    fn offset_indices(&self, b: &mut Builder<'_>, copy: DynLinalgOp) {
        let sum = AffineMap::new(b, 2, 0, &[AffineExpr::dim(b, 0).add(b, AffineExpr::dim(b, 1))]);
        for index in copy.body(b).ops(b).filter_map(|op| b.cast::<IndexOp>(op)).collect::<List<_>>() {
            let Some(span) = self.spans[index.dim(b) as usize] else { continue };
            let (local, b) = (index.result(b), &mut b.at(InsertionPoint::After(*index)));
            let uses: List<OpOperand> = local.uses(b).collect();
            let global = folded_apply(b, sum, &[local.into(), span.offset]);
            let global = ConstantOp::index_value(b, global);
            uses.into_iter().for_each(|operand| b.set_operand(operand.owner(), operand.position(), global));
        }
    }
}

/// The elements of a tensor or a strided memref that `slice` picks.
pub(super) fn view(b: &mut Builder<'_>, source: Value, slice: &Slice) -> Value {
    match source.ty(b).is::<MemRefType>(b) {
        true => SubViewOp::of(b, source, slice).expect("the layout was checked").result(b),
        false => ExtractSliceOp::build(b, source, slice).result(b),
    }
}
