//! A copy of a structured op that runs only part of its loop nest, on slices of its operands.

use hashbrown::{HashMap, HashSet};
use opsmith::interfaces::{DynDestinationStyleOpInterface, Slice};
use opsmith::{
    AffineExpr, AffineMap, Builder, DYNAMIC, FoldResult, InsertionPoint, Ir, List, Mapping, MemRefType, Op, OpOperand,
    Value, Values,
};

use super::chains::Chains;
use crate::affine::{AppliedMap, ApplyOp, folded_apply};
use crate::arith::ConstantOp;
use crate::linalg::interface::{defining_dims, depends_on, operand_size, shape_of};
use crate::linalg::{DynLinalgOp, IndexOp};
use crate::memref::SubViewOp;
use crate::shapes::slice::check_bounds;
use crate::tensor::ExtractSliceOp;

/// The iterations of one loop that a part runs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub offset: FoldResult,
    pub size: FoldResult,
}

/// Builds the sizes of tensors from the destinations that they are updated copies of. So no op that computes a tensor is
/// kept alive just for its size.
#[derive(Default)]
pub(super) struct Sizes {
    destinations: Chains,
    /// Each size that was built, with the tensor and the dimension that it measures.
    built: HashSet<(Value, Value, usize)>,
}

impl Sizes {
    /// The first of the destinations that `value` is a copy of, or else itself.
    pub fn origin(&mut self, ir: &Ir, value: Value) -> Value {
        self.destinations.end(ir, value, |result| {
            let op = result.defined_by::<DynDestinationStyleOpInterface>(ir)?;
            let inits = op.init_positions(ir);
            // Searching for each of many results would take quadratic time.
            let is_tied = |init: &Value| op.results(ir).len() == inits.len() && init.ty(ir) == result.ty(ir);
            let in_order = op.operands(ir)[inits.clone()].get(result.position(ir)).copied().filter(is_tied);
            in_order.or_else(|| Some(op.tied_init(ir, result)?.value(ir)))
        })
    }

    fn build(&mut self, b: &mut Builder<'_>, value: Value, dim: usize) -> FoldResult {
        if shape_of(b, value)[dim] != DYNAMIC {
            return operand_size(b, value, dim);
        }
        let origin = self.origin(b, value);
        // A size that the type does not state may contradict one that another operand's does, so it stays a value.
        let size = operand_size(b, origin, dim);
        let size = ConstantOp::index_value(b, size);
        self.built.insert((size, origin, dim));
        size.into()
    }

    /// Whether `size` is known to be that of a dimension of `value`.
    pub fn measures(&mut self, ir: &Ir, size: FoldResult, value: Value, dim: usize) -> bool {
        match shape_of(ir, value)[dim] {
            DYNAMIC => size
                .as_value()
                .map(|size| (size, self.origin(ir, value), dim))
                .is_some_and(|it| self.built.contains(&it)),
            known => size.constant_int(ir) == Some(known),
        }
    }
}

/// The part of an op's loop nest that is run.
pub(super) struct Part<'a> {
    op: DynLinalgOp,
    maps: Vec<AffineMap>,
    defining_dims: List<Option<(usize, usize)>>,
    sizes: &'a mut Sizes,
    /// A span of each loop, or `None` for all of it.
    pub spans: Vec<Option<Span>>,
}

impl<'a> Part<'a> {
    /// The whole nest of `op`, until [`spans`](Self::spans) are set.
    pub fn new(ir: &Ir, op: DynLinalgOp, sizes: &'a mut Sizes) -> Self {
        let (maps, loops) = (op.indexing_maps(ir), op.num_loops(ir));
        Self { op, defining_dims: defining_dims(ir, &maps, loops), maps, sizes, spans: vec![None; loops] }
    }

    /// The range of the op's loop at `position`.
    pub fn loop_range(&mut self, b: &mut Builder<'_>, position: usize) -> FoldResult {
        let (operand, dim) = self.defining_dims[position].expect("a verified op defines each of its loops");
        self.sizes.build(b, self.op.operands(b)[operand], dim)
    }

    /// The elements that the part accesses of the operand at `position`, or `None` if that may be all.
    fn slice(&mut self, b: &mut Builder<'_>, position: usize) -> Option<Slice> {
        let (operand, map) = (self.op.operands(b)[position], self.maps[position]);
        let subscripts = List::from(map.results(b));
        let is_cut = |&subscript: &AffineExpr| depends_on(b, subscript, |position| self.spans[position].is_some());
        let are_cut: List<bool> = subscripts.iter().map(is_cut).collect();
        if !are_cut.contains(&true) {
            return None;
        }
        let span = |(dim, subscript)| match are_cut[dim] {
            true => self.reach(b, subscript),
            false => Span { offset: FoldResult::index(b, 0), size: self.sizes.build(b, operand, dim) },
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
    fn reach(&mut self, b: &mut Builder<'_>, subscript: AffineExpr) -> Span {
        if let Some(span) = subscript.as_dim(b).and_then(|position| self.spans[position]) {
            return span;
        }
        let (loops, zero) = (self.spans.len(), FoldResult::index(b, 0));
        let (mut offsets, mut sizes) = (vec![zero; loops], vec![zero; loops]);
        for position in 0..loops {
            match self.spans[position] {
                Some(span) => (offsets[position], sizes[position]) = (span.offset, span.size),
                None if subscript.is_function_of_dim(b, position) => sizes[position] = self.loop_range(b, position),
                None => {}
            }
        }
        let at_origin = subscript.replace_dims_and_symbols(b, &vec![AffineExpr::constant(b, 0); loops], &[]);
        let last: Vec<AffineExpr> = (0..loops).map(|position| AffineExpr::dim(b, position).sub(b, 1)).collect();
        let [offset, size] = [subscript.sub(b, at_origin), subscript.replace_dims_and_symbols(b, &last, &[]).add(b, 1)]
            .map(|expr| AffineMap::new(b, loops, 0, &[expr]));
        Span { offset: folded_apply(b, offset, &offsets), size: window_size(b, size, &sizes) }
    }

    /// Builds the copy, and returns it with the slice of each operand. The operand at a position is a slice of the tensor
    /// that `carried` gives for it, or else of the op's own.
    pub fn build(
        &mut self,
        b: &mut Builder<'_>,
        carried: impl Fn(usize) -> Option<Value>,
    ) -> (DynLinalgOp, Vec<Option<Slice>>) {
        let (mut operands, mut slices, mut earlier) = (Values::new(), Vec::new(), HashMap::new());
        for (position, own) in Values::from(self.op.operands(b)).into_iter().enumerate() {
            let whole = carried(position).unwrap_or(own);
            let (operand, slice) = earlier.entry((whole, self.maps[position])).or_insert_with(|| {
                let slice = self.slice(b, position);
                (slice.as_ref().map_or(whole, |slice| view(b, whole, slice)), slice)
            });
            operands.push(*operand);
            slices.push(slice.clone());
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
        (copy, slices)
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

/// Applies `map` to the `sizes` of loops. Along a chain of windows each size has more terms than the last, so a long sum
/// is referred to instead of being written out again.
fn window_size(b: &mut Builder<'_>, map: AffineMap, sizes: &[FoldResult]) -> FoldResult {
    const MOST_TERMS: usize = 8;
    let sum = |value: Value| value.defined_by::<ApplyOp>(b).map(|sum| Op::operands(*sum, b));
    let is_long = |terms: &[Value]| terms.len() > MOST_TERMS || terms.iter().any(|&term| sum(term).is_some());
    if !sizes.iter().filter_map(|size| sum(size.as_value()?)).any(is_long) {
        return folded_apply(b, map, sizes);
    }
    let sizes: Values = sizes.iter().map(|&size| ConstantOp::index_value(b, size)).collect();
    ApplyOp::build(b, AppliedMap::new(map, sizes)).result(b).into()
}

/// The elements of a tensor or a strided memref that `slice` picks.
fn view(b: &mut Builder<'_>, source: Value, slice: &Slice) -> Value {
    match source.ty(b).is::<MemRefType>(b) {
        true => SubViewOp::of(b, source, slice).expect("the layout was checked").result(b),
        false => ExtractSliceOp::build(b, source, slice).result(b),
    }
}
