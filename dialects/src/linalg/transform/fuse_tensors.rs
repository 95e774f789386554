//! Computing, just before a consumer, only the slice of a tensor that it reads.

use opsmith::interfaces::DynOffsetSizeAndStrideOpInterface;
use opsmith::{Builder, Ir, Op, OpOperand, Value, ValueDef};

use super::part::{Part, Span, check_cuts};
use super::{Declined, TiledOp, check_copy_beside};
use crate::linalg::DynLinalgOp;
use crate::tensor::{ExtractSliceOp, cast_to};

/// The slice that `operand` is, if it is one, and the tensor that it is or is cut from.
pub(super) fn source_of(ir: &Ir, operand: OpOperand) -> (Option<ExtractSliceOp>, Value) {
    let slice = operand.value(ir).defined_by::<ExtractSliceOp>(ir);
    (slice, slice.map_or(operand.value(ir), |slice| slice.source(ir)))
}

/// Makes `operand`, a structured op's result or a slice of one, use a copy of that producer which computes no more than is
/// read. The copy stands just before the operand's op, with a cast if its type differs. The producer itself stays.
///
/// # Errors
/// If no structured op on tensors produces the operand, if the slice skips elements or drops dimensions, if the producer's
/// result is not indexed by distinct loops, or if the producer could not be tiled along those.
pub fn fuse_tensor_producer(ir: &mut Ir, operand: OpOperand) -> Result<DynLinalgOp, Declined> {
    let (slice, source) = source_of(ir, operand);
    let fusion = Fusion::plan(ir, source, slice, operand.owner())?;
    let copy = fusion.build(ir, operand.owner(), None);
    let (read, consumer) = (operand.value(ir), operand.owner());
    let computed = fusion.result_of(&mut Builder::before(ir, consumer), copy, read);
    ir.replace_uses_if(read, computed, |_, other| other.owner() == consumer);
    if let Some(slice) = slice.filter(|slice| slice.is_unused(ir)) {
        ir.erase_op(slice);
    }
    Ok(copy)
}

impl TiledOp {
    /// As [`fuse_tensor_producer`], for an operand of an op in these loops. It may also be a slice of a tensor that the
    /// loops carry. The loops then start from the producer's own destination, so that the producer is no longer needed.
    ///
    /// # Errors
    /// Also if a carried tensor has elements that are in several tiles or in none.
    pub fn fuse_tensor_producer(&self, ir: &mut Ir, operand: OpOperand) -> Result<DynLinalgOp, Declined> {
        let (slice, source) = source_of(ir, operand);
        let Some(position) = self.carried_position(ir, source) else { return fuse_tensor_producer(ir, operand) };
        Declined::unless(
            self.is_partitioned[position],
            "the tiles do not visit each element of the destination exactly once",
        )?;
        let (outermost, read) = (self.loops[0], operand.value(ir));
        Declined::unless(
            slice.is_some() && read.single_use(ir).is_some(),
            "the destination's tile is not read by one op alone",
        )?;
        let fusion = Fusion::plan(ir, self.start_of(ir, position), slice, operand.owner())?;
        // An unvisited tile of the carried tensor now holds what the producer starts from.
        let copy = fusion.build(ir, operand.owner(), Some(read));
        let computed = fusion.result_of(&mut Builder::before(ir, operand.owner()), copy, read);
        ir.set_operand(operand.owner(), operand.position(), computed);
        ir.set_operand(outermost, outermost.init_args_operands(ir).start + position, fusion.init.value(ir));
        Ok(copy)
    }

    /// Which of the tensors that the loops carry `value` is, in the innermost loop.
    fn carried_position(&self, ir: &Ir, value: Value) -> Option<usize> {
        let ValueDef::Argument(block, position) = value.def(ir) else { return None };
        position.checked_sub(1).filter(|_| self.loops.last().is_some_and(|innermost| innermost.body(ir) == block))
    }

    /// The tensor from which the loops start for the one that they carry at `position`.
    fn start_of(&self, ir: &Ir, position: usize) -> Value {
        self.loops[0].operands(ir)[self.loops[0].init_args_operands(ir).start + position]
    }

    /// The structured op whose result an op in these loops reads through `operand`.
    pub(super) fn tensor_producer(&self, ir: &Ir, operand: OpOperand) -> Option<DynLinalgOp> {
        let (_, source) = source_of(ir, operand);
        self.carried_position(ir, source).map_or(source, |position| self.start_of(ir, position)).defined_by(ir)
    }
}

/// A fusion that has been found possible.
struct Fusion {
    producer: DynLinalgOp,
    /// The producer's destination for the result that is read.
    init: OpOperand,
    spans: Vec<Option<Span>>,
}

impl Fusion {
    fn plan(ir: &Ir, result: Value, slice: Option<ExtractSliceOp>, consumer: Op) -> Result<Self, Declined> {
        let producer = result.defined_by::<DynLinalgOp>(ir).filter(|producer| producer.has_tensor_semantics(ir));
        let tied = producer.and_then(|producer| Some((producer, producer.tied_init(ir, result)?)));
        let (producer, init) = tied.ok_or_else(|| Declined::new("no structured op on tensors produces the operand"))?;
        check_copy_beside(ir, *producer, consumer)?;
        let mut spans = vec![None; producer.num_loops(ir)];
        if let Some(op) = slice {
            let (slice, map) =
                (DynOffsetSizeAndStrideOpInterface::from(op).mixed_slice(ir), producer.indexing_map(ir, init));
            Declined::unless(
                slice.strides.iter().all(|stride| stride.constant_int(ir) == Some(1)),
                "the slice skips elements",
            )?;
            Declined::unless(op.result_type(ir).rank(ir) == slice.sizes.len(), "the slice drops dimensions")?;
            let loops: Option<Vec<usize>> = map.results(ir).iter().map(|subscript| subscript.as_dim(ir)).collect();
            let loops = loops.filter(|_| map.is_projected_permutation(ir));
            let loops = loops.ok_or_else(|| Declined::new("the producer's result is not indexed by distinct loops"))?;
            for (dim, position) in loops.into_iter().enumerate() {
                let (offset, size) = (slice.offsets[dim], slice.sizes[dim]);
                Declined::unless(size.constant_int(ir) != Some(0), "the slice is empty")?;
                let is_whole =
                    offset.constant_int(ir) == Some(0) && size.constant_int(ir) == Some(producer.shape(ir, init)[dim]);
                spans[position] = (!is_whole).then_some(Span { offset, size });
            }
        }
        check_cuts(ir, producer, |position| spans[position].is_some())?;
        Ok(Self { producer, init, spans })
    }

    fn build(&self, ir: &mut Ir, before: Op, destination: Option<Value>) -> DynLinalgOp {
        let b = &mut Builder::before(ir, before);
        b.set_location(self.producer.loc(b));
        Part { op: self.producer, spans: &self.spans }
            .build(b, |_, operand| destination.filter(|_| operand == self.init))
    }

    /// The result of `copy` that stands for `read`, with its type.
    fn result_of(&self, b: &mut Builder<'_>, copy: DynLinalgOp, read: Value) -> Value {
        let result =
            copy.tied_result(b, OpOperand::new(copy, self.init.position())).expect("the destination is a tensor");
        cast_to(b, result, read.ty(b))
    }
}
