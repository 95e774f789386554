//! Tensor types.

use super::{DYNAMIC, Type, TypeData};
use crate::context::{Attr, Context, InvalidParameters, ParameterKind, expect_valid};

type_view! {
    /// A tensor, ranked or not.
    TensorType, TypeData::RankedTensor { .. } | TypeData::UnrankedTensor { .. }
}

family!(TensorType: RankedTensorType, UnrankedTensorType);

impl TensorType {
    /// Whether a tensor can hold elements of this type.
    pub fn is_valid_element(cx: &Context, element: Type) -> bool {
        element.is_int_or_index_or_float(cx)
            || matches!(
                element.data(cx),
                TypeData::Complex(_) | TypeData::Vector { .. } | TypeData::Opaque { .. } | TypeData::Dialect { .. }
            )
    }
}

fn check_element(cx: &Context, element: Type) -> Result<(), InvalidParameters> {
    ParameterKind::Type.require(TensorType::is_valid_element(cx, element), "invalid tensor element type")
}

type_view! {
    /// `tensor<4x?xf32>`: an immutable array of known rank.
    RankedTensorType, TypeData::RankedTensor { .. }
}

impl RankedTensorType {
    /// The tensor of this shape, without an encoding.
    ///
    /// # Panics
    /// If [`try_new`](Self::try_new) refuses.
    #[track_caller]
    pub fn new(cx: &Context, shape: &[i64], element: impl Into<Type>) -> Self {
        expect_valid(Self::try_new(cx, shape, element, None))
    }

    /// A tensor of valid elements, each of whose sizes is [`DYNAMIC`] or not negative.
    pub fn try_new(
        cx: &Context,
        shape: &[i64],
        element: impl Into<Type>,
        encoding: Option<Attr>,
    ) -> Result<Self, InvalidParameters> {
        let element = element.into();
        let valid_sizes = shape.iter().all(|&size| size >= 0 || size == DYNAMIC);
        ParameterKind::Shape.require(valid_sizes, "invalid tensor dimension size")?;
        check_element(cx, element)?;
        Ok(Self(Type::intern(cx, TypeData::RankedTensor { shape: shape.into(), element, encoding })))
    }

    /// The attribute that says how the tensor is stored, if any.
    pub fn encoding(self, cx: &Context) -> Option<Attr> {
        let TypeData::RankedTensor { encoding, .. } = *self.data(cx) else { unreachable!() };
        encoding
    }
}

type_view! {
    /// `tensor<*xf32>`: an immutable array of unknown rank.
    UnrankedTensorType, TypeData::UnrankedTensor { .. }
}

impl UnrankedTensorType {
    /// The unranked tensor of such elements.
    ///
    /// # Panics
    /// If [`try_new`](Self::try_new) refuses.
    #[track_caller]
    pub fn new(cx: &Context, element: impl Into<Type>) -> Self {
        expect_valid(Self::try_new(cx, element))
    }

    /// The unranked tensor of such elements, if a tensor can hold them.
    pub fn try_new(cx: &Context, element: impl Into<Type>) -> Result<Self, InvalidParameters> {
        let element = element.into();
        check_element(cx, element)?;
        Ok(Self(Type::intern(cx, TypeData::UnrankedTensor { element })))
    }
}
