//! What vectors, tensors and memrefs have in common.

use super::{
    BaseMemRefType, MemRefType, RankedTensorType, TensorType, Type, TypeData, UnrankedMemRefType, UnrankedTensorType,
    VectorType,
};
use crate::context::{Context, InvalidParameters};

/// The size, stride or offset that is known only at run time, written `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// Whether two shapes have the same rank and agree wherever both sizes are static.
pub fn compatible_shapes(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| a == b || a == DYNAMIC || b == DYNAMIC)
}

fn element_count(shape: &[i64]) -> Option<i64> {
    if shape.contains(&DYNAMIC) {
        None
    } else if shape.contains(&0) {
        Some(0)
    } else {
        shape.iter().try_fold(1_i64, |count, &size| count.checked_mul(size))
    }
}

type_view! {
    /// Any vector, tensor or memref, ranked or not.
    ShapedType,
    TypeData::Vector { .. }
        | TypeData::RankedTensor { .. }
        | TypeData::UnrankedTensor { .. }
        | TypeData::MemRef { .. }
        | TypeData::UnrankedMemRef { .. }
}

family!(ShapedType: VectorType, TensorType, RankedTensorType, UnrankedTensorType);
family!(ShapedType: BaseMemRefType, MemRefType, UnrankedMemRefType);

impl ShapedType {
    /// The same kind of container, ranked, with this shape and element type. An encoding, layout or memory space is
    /// kept, and so are scalable dimensions.
    pub fn try_with_shape_and_element(
        self,
        cx: &Context,
        shape: &[i64],
        element: impl Into<Type>,
    ) -> Result<Self, InvalidParameters> {
        Ok(match self.data(cx) {
            TypeData::Vector { scalable, .. } => {
                let scalable: &[bool] = if scalable.contains(&true) { scalable } else { &[] };
                VectorType::try_new(cx, shape, element, scalable)?.into()
            }
            TypeData::RankedTensor { encoding, .. } => RankedTensorType::try_new(cx, shape, element, *encoding)?.into(),
            TypeData::MemRef { layout, memory_space, .. } => {
                MemRefType::try_new(cx, shape, element, *layout, *memory_space)?.into()
            }
            TypeData::UnrankedMemRef { memory_space, .. } => {
                MemRefType::try_new(cx, shape, element, None, *memory_space)?.into()
            }
            _ => RankedTensorType::try_new(cx, shape, element, None)?.into(),
        })
    }
}

macro_rules! element_methods {
    ($($view:ident),+) => {$(
        impl $view {
            /// The type of the elements.
            pub fn element(self, cx: &Context) -> Type {
                element_of(cx, self.0)
            }

            /// The same type with other elements.
            ///
            /// # Panics
            /// If it cannot hold such elements.
            #[track_caller]
            pub fn with_element(self, cx: &Context, element: impl Into<Type>) -> Self {
                Self(self.0.with_element(cx, element))
            }

            /// Whether the rank and every size are known.
            pub fn has_static_shape(self, cx: &Context) -> bool {
                self.ranked_shape(cx).is_some_and(|shape| !shape.contains(&DYNAMIC))
            }

            /// The number of elements, if the shape is static and the number fits.
            pub fn num_elements(self, cx: &Context) -> Option<i64> {
                element_count(self.ranked_shape(cx)?)
            }

            /// How many sizes are [`DYNAMIC`]; 0 without a rank.
            pub fn num_dynamic_dims(self, cx: &Context) -> usize {
                self.ranked_shape(cx).unwrap_or_default().iter().filter(|&&size| size == DYNAMIC).count()
            }

            /// Whether there is such a dimension and its size is [`DYNAMIC`].
            pub fn is_dynamic_dim(self, cx: &Context, dim: usize) -> bool {
                self.ranked_shape(cx).and_then(|shape| shape.get(dim)) == Some(&DYNAMIC)
            }

            /// The place of a dynamic dimension among the dynamic dimensions.
            pub fn dynamic_dim_index(self, cx: &Context, dim: usize) -> Option<usize> {
                let before = self.ranked_shape(cx)?.get(..dim)?;
                self.is_dynamic_dim(cx, dim).then(|| before.iter().filter(|&&size| size == DYNAMIC).count())
            }
        }
    )+};
}

macro_rules! ranked_methods {
    ($($view:ident),+) => {$(
        impl $view {
            /// The size of each dimension, outermost first.
            pub fn shape(self, cx: &Context) -> &[i64] {
                self.ranked_shape(cx).unwrap_or_default()
            }

            /// The number of dimensions.
            pub fn rank(self, cx: &Context) -> usize {
                self.shape(cx).len()
            }

            /// The same type with another shape.
            ///
            /// # Panics
            /// If a size is not valid, or a layout or scalable dimensions are for another rank.
            #[track_caller]
            pub fn with_shape(self, cx: &Context, shape: &[i64]) -> Self {
                let reshaped = ShapedType(self.0).try_with_shape_and_element(cx, shape, self.element(cx));
                Self(crate::context::expect_valid(reshaped).0)
            }
        }
    )+};
}

macro_rules! maybe_ranked_methods {
    ($($view:ident),+) => {$(
        impl $view {
            /// The size of each dimension, outermost first, if the rank is known.
            pub fn shape(self, cx: &Context) -> Option<&[i64]> {
                self.ranked_shape(cx)
            }

            /// The number of dimensions, if it is known.
            pub fn rank(self, cx: &Context) -> Option<usize> {
                self.shape(cx).map(<[i64]>::len)
            }

            /// Whether the number of dimensions is known.
            pub fn has_rank(self, cx: &Context) -> bool {
                self.shape(cx).is_some()
            }
        }
    )+};
}

element_methods!(ShapedType, VectorType, TensorType, RankedTensorType, UnrankedTensorType);
element_methods!(BaseMemRefType, MemRefType, UnrankedMemRefType);
ranked_methods!(VectorType, RankedTensorType, MemRefType);
maybe_ranked_methods!(ShapedType, TensorType, BaseMemRefType);

fn element_of(cx: &Context, shaped: Type) -> Type {
    match *shaped.data(cx) {
        TypeData::Vector { element, .. }
        | TypeData::RankedTensor { element, .. }
        | TypeData::UnrankedTensor { element }
        | TypeData::MemRef { element, .. }
        | TypeData::UnrankedMemRef { element, .. } => element,
        _ => unreachable!(),
    }
}
