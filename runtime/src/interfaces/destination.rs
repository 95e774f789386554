//! Ops that compute into destinations.

use std::ops::Range;

use opsmith_ods::schema::ValueGroup;

use super::DynDestinationStyleOpInterface;
use crate::context::{BaseMemRefType, MemRefType, RankedTensorType, TensorType, VerifyResult};
use crate::ir::{Ir, Op, OpOperand, Value, Values};
use crate::support::List;

impl DynDestinationStyleOpInterface {
    /// The operands that are destinations.
    pub fn init_operands(self, ir: &Ir) -> List<OpOperand> {
        self.init_positions(ir).map(|position| OpOperand::new(self, position)).collect()
    }

    /// The operands that are not destinations.
    pub fn input_operands(self, ir: &Ir) -> List<OpOperand> {
        let inits = self.init_positions(ir);
        (0..inits.start)
            .chain(inits.end..self.operands(ir).len())
            .map(|position| OpOperand::new(self, position))
            .collect()
    }

    /// The destinations.
    pub fn inits(self, ir: &Ir) -> Values {
        self.operands(ir)[self.init_positions(ir)].into()
    }

    /// The values of the other operands.
    pub fn inputs(self, ir: &Ir) -> Values {
        self.input_operands(ir).iter().map(|operand| operand.value(ir)).collect()
    }

    /// Whether `operand` is one of this op's destinations.
    pub fn is_init(self, ir: &Ir, operand: OpOperand) -> bool {
        operand.owner() == *self && self.init_positions(ir).contains(&operand.position())
    }

    /// The result that is the updated copy of `init`, if that is a tensor destination.
    pub fn tied_result(self, ir: &Ir, init: OpOperand) -> Option<Value> {
        self.tied_pairs(ir).find(|&(operand, _)| operand == init).map(|(_, result)| result)
    }

    /// The destination of which `result` is the updated copy.
    pub fn tied_init(self, ir: &Ir, result: Value) -> Option<OpOperand> {
        self.tied_pairs(ir).find(|&(_, tied)| tied == result).map(|(operand, _)| operand)
    }

    /// Whether some operand is a tensor and none is a buffer.
    pub fn has_tensor_semantics(self, ir: &Ir) -> bool {
        self.tensors_and_buffers(ir) == (true, false)
    }

    /// Whether some operand is a buffer and none is a tensor.
    pub fn has_buffer_semantics(self, ir: &Ir) -> bool {
        self.tensors_and_buffers(ir) == (false, true)
    }

    fn tensors_and_buffers(self, ir: &Ir) -> (bool, bool) {
        let types = self.operand_types(ir);
        (types.clone().any(|ty| ty.is::<TensorType>(ir)), types.clone().any(|ty| ty.is::<BaseMemRefType>(ir)))
    }

    fn tensor_inits(self, ir: &Ir) -> impl Iterator<Item = OpOperand> {
        self.init_positions(ir)
            .map(move |position| OpOperand::new(self, position))
            .filter(move |init| init.value(ir).ty(ir).is::<TensorType>(ir))
    }

    fn tensor_results(self, ir: &Ir) -> impl Iterator<Item = Value> {
        Op::results(*self, ir).iter().copied().filter(move |result| result.ty(ir).is::<TensorType>(ir))
    }

    fn tied_pairs(self, ir: &Ir) -> impl Iterator<Item = (OpOperand, Value)> {
        self.tensor_inits(ir).zip(self.tensor_results(ir))
    }
}

pub(super) fn declared_positions(ir: &Ir, op: Op) -> Range<usize> {
    let groups = op.info(ir).schema.map_or(&[][..], |schema| schema.operands);
    let is_destination = |group: &ValueGroup| group.is_destination;
    let (Some(first), Some(last)) = (groups.iter().position(is_destination), groups.iter().rposition(is_destination))
    else {
        panic!("'{}' has no `Destination` operand, and its impl does not give `init_positions`", op.name(ir))
    };
    let range = op.operand_range(ir, first);
    if first == last { range } else { range.start..op.operand_range(ir, last).end }
}

pub(super) fn verify(ir: &Ir, op: DynDestinationStyleOpInterface) -> VerifyResult {
    for init in op.init_operands(ir) {
        let ty = init.value(ir).ty(ir);
        if !ty.is::<RankedTensorType>(ir) && !ty.is::<MemRefType>(ir) {
            let position = init.position();
            return Err(
                op.error(ir, format_args!("expected that operand #{position} is a ranked tensor or a ranked memref"))
            );
        }
    }
    let (results, inits) = (op.tensor_results(ir).count(), op.tensor_inits(ir).count());
    if results != inits {
        return Err(op.error(
            ir,
            format_args!("expected the number of tensor results ({results}) to be equal to the number of output tensors ({inits})"),
        ));
    }
    match op.tied_pairs(ir).find(|(init, result)| init.value(ir).ty(ir) != result.ty(ir)) {
        None => Ok(()),
        Some((init, result)) => Err(op.error(
            ir,
            format_args!(
                "expected type of operand #{} ({}) to match type of corresponding result ({})",
                init.position(),
                init.value(ir).ty(ir).quoted(ir),
                result.ty(ir).quoted(ir)
            ),
        )),
    }
}
