//! What can be asked of any structured op, in terms of its operands.

use opsmith::interfaces::DynDestinationStyleOpInterface;
use opsmith::{
    AffineExpr, AffineExprKind, AffineMap, AffineOperator, Block, Builder, Context, DYNAMIC, Effect, FoldResult, Ir,
    List, MemRefType, Op, OpOperand, RankedTensorType, Rewriter, Speculatability, Type, Value, Values,
};

use super::{DynLinalgOp, IndexOp, IteratorType, YieldOp};
use crate::affine::folded_apply;
use crate::{memref, tensor};

/// The sizes of a ranked tensor or memref. Any other type is one element to a structured op.
fn array_shape(cx: &Context, ty: Type) -> Option<&[i64]> {
    ty.cast::<RankedTensorType>(cx).map(|it| it.shape(cx)).or_else(|| Some(ty.cast::<MemRefType>(cx)?.shape(cx)))
}

pub(super) fn shape_of(ir: &Ir, operand: Value) -> &[i64] {
    array_shape(ir, operand.ty(ir)).unwrap_or_default()
}

/// The type that the body sees of an operand.
pub(super) fn element_of(ir: &Ir, operand: Value) -> Type {
    let ty = operand.ty(ir);
    if array_shape(ir, ty).is_some() { ty.element_or_self(ir) } else { ty }
}

/// The size of dimension `dim` of a ranked tensor or memref: a constant, or else the result of a `dim` op.
///
/// # Panics
/// If `value` has no such dimension.
pub(super) fn operand_size(b: &mut Builder<'_>, value: Value, dim: usize) -> FoldResult {
    if value.ty(b).is::<MemRefType>(b) { memref::mixed_size(b, value, dim) } else { tensor::mixed_size(b, value, dim) }
}

/// The effects of reading the buffers among `inputs` and updating those among `inits`.
pub(super) fn buffer_effects(ir: &Ir, inputs: &[Value], inits: &[Value]) -> List<Effect> {
    let is_buffer = |value: &&Value| value.ty(ir).is::<opsmith::BaseMemRefType>(ir);
    let updates = inits.iter().filter(is_buffer).flat_map(|&init| [Effect::read(init), Effect::write(init)]);
    inputs.iter().filter(is_buffer).map(|&input| Effect::read(input)).chain(updates).collect()
}

/// The hooks that follow from `LinalgOp`.
#[derive(Debug)]
pub struct Structured;

#[allow(missing_docs, reason = "each implements the hook of its name")]
impl Structured {
    /// The op reads its input buffers, reads and writes its init buffers, and never allocates.
    pub fn effects(&self, op: DynLinalgOp, ir: &Ir) -> List<Effect> {
        buffer_effects(ir, &op.inputs(ir), &op.inits(ir))
    }

    pub fn speculatability(&self, op: DynLinalgOp, ir: &Ir) -> Speculatability {
        op.speculatability(ir)
    }

    pub fn canonicalize(&self, op: DynLinalgOp, r: &mut Rewriter<'_>) -> Option<()> {
        super::canonical::simplify(op, r)
    }

    pub fn reify_dim_of_result(
        &self,
        op: DynLinalgOp,
        b: &mut Builder<'_>,
        result: usize,
        dim: usize,
    ) -> Option<FoldResult> {
        op.result_size(b, result, dim)
    }
}

/// These expect a verified op, and panic if they are given an operand of another.
impl DynLinalgOp {
    fn destination_style(self) -> DynDestinationStyleOpInterface {
        self.into()
    }

    /// The operands that are only read.
    pub fn input_operands(self, ir: &Ir) -> List<OpOperand> {
        self.destination_style().input_operands(ir)
    }

    /// The operands that are destinations.
    pub fn init_operands(self, ir: &Ir) -> List<OpOperand> {
        self.destination_style().init_operands(ir)
    }

    /// The values that are only read.
    pub fn inputs(self, ir: &Ir) -> Values {
        self.destination_style().inputs(ir)
    }

    /// The destinations.
    pub fn inits(self, ir: &Ir) -> Values {
        self.destination_style().inits(ir)
    }

    /// Whether `operand` is one of the destinations.
    pub fn is_init(self, ir: &Ir, operand: OpOperand) -> bool {
        self.destination_style().is_init(ir, operand)
    }

    /// The result that is the updated copy of `init`, if that is a tensor destination.
    pub fn tied_result(self, ir: &Ir, init: OpOperand) -> Option<Value> {
        self.destination_style().tied_result(ir, init)
    }

    /// The destination of which `result` is the updated copy.
    pub fn tied_init(self, ir: &Ir, result: Value) -> Option<OpOperand> {
        self.destination_style().tied_init(ir, result)
    }

    /// Whether the op works on tensors.
    pub fn has_tensor_semantics(self, ir: &Ir) -> bool {
        self.destination_style().has_tensor_semantics(ir)
    }

    /// Whether the op works on buffers.
    pub fn has_buffer_semantics(self, ir: &Ir) -> bool {
        self.destination_style().has_buffer_semantics(ir)
    }

    #[track_caller]
    fn position_of(self, ir: &Ir, operand: OpOperand) -> usize {
        assert!(operand.owner() == *self, "'{}' does not own the operand", self.name(ir));
        operand.position()
    }

    /// The map from the loops to the element of `operand` that is accessed.
    #[track_caller]
    pub fn indexing_map(self, ir: &Ir, operand: OpOperand) -> AffineMap {
        self.indexing_maps(ir)[self.position_of(ir, operand)]
    }

    /// The sizes of `operand`; none for a scalar.
    #[track_caller]
    pub fn shape(self, ir: &Ir, operand: OpOperand) -> &[i64] {
        shape_of(ir, self.operands(ir)[self.position_of(ir, operand)])
    }

    /// The scalar body.
    pub fn body(self, ir: &Ir) -> Block {
        self.regions(ir)[0].entry(ir).expect("a verified structured op has a body")
    }

    /// The argument of the body that stands for the element of `operand`.
    #[track_caller]
    pub fn block_argument(self, ir: &Ir, operand: OpOperand) -> Value {
        self.body(ir).arguments(ir)[self.position_of(ir, operand)]
    }

    /// The operand for whose element `argument` stands, if that is an argument of the body.
    pub fn operand_of_argument(self, ir: &Ir, argument: Value) -> Option<OpOperand> {
        let position = self.body(ir).arguments(ir).iter().position(|&own| own == argument)?;
        Some(OpOperand::new(self, position))
    }

    /// The new element that the body gives for `init`, if that is a destination.
    #[track_caller]
    pub fn yielded_value(self, ir: &Ir, init: OpOperand) -> Option<Value> {
        let position = self.position_of(ir, init).checked_sub(self.init_positions(ir).start)?;
        ir.cast::<YieldOp>(self.body(ir).last_op(ir)?)?.operands(ir).get(position).copied()
    }

    /// Whether the body uses the element of `operand`.
    #[track_caller]
    pub fn body_reads(self, ir: &Ir, operand: OpOperand) -> bool {
        !self.block_argument(ir, operand).is_unused(ir)
    }

    /// Whether the body asks for the index of a loop.
    pub fn has_index_semantics(self, ir: &Ir) -> bool {
        self.body(ir).ops(ir).any(|op| op.is::<IndexOp>(ir))
    }

    /// The depth of the nest.
    pub fn num_loops(self, ir: &Ir) -> usize {
        self.iterator_types(ir).len()
    }

    /// The positions of the loops of this kind.
    pub fn loops_of_kind(self, ir: &Ir, kind: IteratorType) -> Vec<usize> {
        self.iterator_types(ir).into_iter().enumerate().filter(|&(_, own)| own == kind).map(|(at, _)| at).collect()
    }

    /// The first operand and dimension whose subscript is just the loop at `position`, so that its size is the loop's
    /// range. Every loop of a verified op has one.
    pub fn defining_dim(self, ir: &Ir, position: usize) -> Option<(OpOperand, usize)> {
        let (operand, dim) = (*defining_dims(ir, &self.indexing_maps(ir), self.num_loops(ir)).get(position)?)?;
        Some((OpOperand::new(self, operand), dim))
    }

    /// The range of each loop, or [`DYNAMIC`] where the dimension that defines it is not static.
    pub fn static_loop_ranges(self, ir: &Ir) -> Vec<i64> {
        static_loop_ranges(ir, self.operands(ir), &self.indexing_maps(ir), self.num_loops(ir))
    }

    /// Builds the range of the loop at `position`, which starts at 0 and steps by 1, from an operand's size.
    ///
    /// # Panics
    /// If the op has no such loop.
    #[track_caller]
    pub fn loop_range(self, b: &mut Builder<'_>, position: usize) -> FoldResult {
        let Some((operand, dim)) = self.defining_dim(b, position) else {
            panic!("'{}' has no loop #{position}", self.name(b))
        };
        operand_size(b, operand.value(b), dim)
    }

    /// Builds the range of each loop.
    pub fn loop_ranges(self, b: &mut Builder<'_>) -> Vec<FoldResult> {
        let dims = defining_dims(b, &self.indexing_maps(b), self.num_loops(b));
        dims.into_iter().flatten().map(|(operand, dim)| operand_size(b, self.operands(b)[operand], dim)).collect()
    }

    /// Builds the size of a dimension of a result, from an input where that gives it exactly.
    pub fn result_size(self, b: &mut Builder<'_>, result: usize, dim: usize) -> Option<FoldResult> {
        let init = self.tied_init(b, *Op::results(*self, b).get(result)?)?;
        let subscript = *self.indexing_map(b, init).results(b).get(dim)?;
        // Another subscript than a loop need not reach the end of the dimension.
        Some(match subscript.as_dim(b).filter(|_| self.shape(b, init)[dim] == DYNAMIC) {
            Some(position) => self.loop_range(b, position),
            None => operand_size(b, init.value(b), dim),
        })
    }

    /// Builds the subscripts of `operand` at the point `indices` of the nest.
    #[track_caller]
    pub fn subscripts(self, b: &mut Builder<'_>, operand: OpOperand, indices: &[FoldResult]) -> Vec<FoldResult> {
        let map = self.indexing_map(b, operand);
        subscripts_at(b, map, indices)
    }

    /// On tensors the op may be speculated if its body may, and no subscript can go out of bounds.
    pub fn speculatability(self, ir: &Ir) -> Speculatability {
        match self.has_tensor_semantics(ir) && self.sizes_are_known_to_fit(ir) {
            true => Speculatability::RecursivelySpeculatable,
            false => Speculatability::NotSpeculatable,
        }
    }

    /// The verifier compares no sizes while one range is dynamic, and tries only two points of the nest.
    fn sizes_are_known_to_fit(self, ir: &Ir) -> bool {
        let (operands, maps) = (self.operands(ir), self.indexing_maps(ir));
        let loops = self.num_loops(ir);
        let (defining, ranges) = (defining_dims(ir, &maps, loops), static_loop_ranges(ir, operands, &maps, loops));
        let last: Vec<i64> = ranges.iter().map(|&range| range.max(1) - 1).collect();
        let fits = |operand: Value, dim: usize, subscript: AffineExpr| match (
            subscript.as_dim(ir),
            shape_of(ir, operand)[dim],
        ) {
            (Some(position), DYNAMIC) => defining[position].is_some_and(|it| (operands[it.0], it.1) == (operand, dim)),
            (Some(position), size) => size == ranges[position],
            (None, size) => {
                is_rising_sum(ir, subscript)
                    && !depends_on(ir, subscript, |position| ranges[position] == DYNAMIC)
                    && subscript.evaluate(ir, &last, &[]).is_some_and(|index| index < size)
            }
        };
        maps.iter().zip(operands).all(|(map, &operand)| {
            map.results(ir).iter().enumerate().all(|(dim, &subscript)| fits(operand, dim, subscript))
        })
    }
}

/// Whether `subscript` involves a loop that `is_chosen` accepts.
pub(super) fn depends_on(cx: &Context, subscript: AffineExpr, is_chosen: impl Fn(usize) -> bool) -> bool {
    let mut found = false;
    subscript.walk(cx, &mut |part| found |= part.as_dim(cx).is_some_and(&is_chosen));
    found
}

/// Whether `subscript` is a sum of loops and constants, with no negative factor. It is then least at the first point of
/// a nest and greatest at the last, and in a tile it is the value at the tile's start plus the value within the tile.
pub(super) fn is_rising_sum(cx: &Context, subscript: AffineExpr) -> bool {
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

/// Builds the value of each result of `map` at the point `indices`.
pub(super) fn subscripts_at(b: &mut Builder<'_>, map: AffineMap, indices: &[FoldResult]) -> Vec<FoldResult> {
    (0..map.num_results(b)).map(|dim| folded_apply(b, map.submap(b, [dim]), indices)).collect()
}

/// For each loop, the first operand and dimension whose subscript is just that loop.
pub(super) fn defining_dims(cx: &Context, maps: &[AffineMap], loops: usize) -> List<Option<(usize, usize)>> {
    let mut dims: List<_> = std::iter::repeat_n(None, loops).collect();
    for (operand, map) in maps.iter().enumerate() {
        for (dim, subscript) in map.results(cx).iter().enumerate() {
            if let Some(first) = subscript.as_dim(cx).and_then(|position| dims.get_mut(position)) {
                first.get_or_insert((operand, dim));
            }
        }
    }
    dims
}

pub(super) fn static_loop_ranges(ir: &Ir, operands: &[Value], maps: &[AffineMap], loops: usize) -> Vec<i64> {
    let size = |(operand, dim): (usize, usize)| shape_of(ir, *operands.get(operand)?).get(dim).copied();
    defining_dims(ir, maps, loops).into_iter().map(|defining| defining.and_then(size).unwrap_or(DYNAMIC)).collect()
}
