//! Which types each cast converts between.

use opsmith::{Ir, Op, RankedTensorType, Type};

/// What a cast asks of the element types, beyond their declared constraints.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    Any,
    Widens,
    Narrows,
    KeepsWidth,
    ToOrFromIndex,
}

pub(super) struct Conversion {
    pub rule: Rule,
}

impl Conversion {
    pub fn are_cast_compatible(&self, ir: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
        let (&[from, ..], &[to]) = (inputs, outputs) else { return false };
        let (from_element, to_element) = (from.element_or_self(ir), to.element_or_self(ir));
        let (from_width, to_width) = (from_element.int_or_float_width(ir), to_element.int_or_float_width(ir));
        from.has_compatible_shape(ir, to)
            && match self.rule {
                Rule::Any => true,
                Rule::Widens => from_width < to_width,
                Rule::Narrows => from_width > to_width,
                Rule::KeepsWidth => from_width == to_width,
                Rule::ToOrFromIndex => from_element.is_index() != to_element.is_index(),
            }
    }
}

/// A cast cannot also refine or forget the sizes of a tensor.
pub(super) fn has_same_tensor_dims(op: Op, ir: &Ir) -> bool {
    let dims = |ty: Type| ty.cast::<RankedTensorType>(ir).map_or(&[][..], |tensor| tensor.shape(ir));
    op.operand_types(ir).next().map(dims) == op.result_types(ir).next().map(dims)
}
