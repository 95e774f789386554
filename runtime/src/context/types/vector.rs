//! Vector types.

use smallvec::SmallVec;

use super::{Type, TypeData};
use crate::context::{Context, InvalidParameters, ParameterKind, expect_valid};

type_view! {
    /// `vector<4x[8]xf32>`: a value of static shape. A scalable size is multiplied by a constant of the machine.
    VectorType, TypeData::Vector { .. }
}

impl VectorType {
    /// The vector of this shape, with no scalable dimension.
    ///
    /// # Panics
    /// If [`try_new`](Self::try_new) refuses.
    #[track_caller]
    pub fn new(cx: &Context, shape: &[i64], element: impl Into<Type>) -> Self {
        expect_valid(Self::try_new(cx, shape, element, &[]))
    }

    /// A vector of integers, indices or floats with positive sizes. `scalable` is empty or has a flag per dimension.
    pub fn try_new(
        cx: &Context,
        shape: &[i64],
        element: impl Into<Type>,
        scalable: &[bool],
    ) -> Result<Self, InvalidParameters> {
        let element = element.into();
        ParameterKind::Type.require(
            Self::is_valid_element(cx, element),
            "failed to verify 'elementType': VectorElementTypeInterface instance",
        )?;
        if shape.iter().any(|&size| size <= 0) {
            let sizes = shape.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
            return Err(
                ParameterKind::Shape.error(format!("vector types must have positive constant sizes but got {sizes}"))
            );
        }
        let fixed = SmallVec::<[bool; 16]>::from_elem(false, shape.len());
        let scalable = if scalable.is_empty() { &fixed } else { scalable };
        if scalable.len() != shape.len() {
            let (flags, rank) = (scalable.len(), shape.len());
            return Err(ParameterKind::Shape.error(format!("number of dims must match, got {flags} and {rank}")));
        }
        Ok(Self(Type::intern(cx, TypeData::Vector { shape: shape.into(), element, scalable: scalable.into() })))
    }

    /// Whether a vector can hold elements of this type: an integer, `index`, a float, or a dialect's type that lists
    /// `VectorElementTypeInterface`.
    pub fn is_valid_element(cx: &Context, element: Type) -> bool {
        match element.data(cx) {
            TypeData::Dialect { def, .. } => cx.vector_elements.contains(def),
            TypeData::Opaque { dialect, .. } => cx.open_dialects.contains(dialect.as_str(cx)),
            _ => element.is_int_or_index_or_float(cx),
        }
    }

    /// For each dimension, whether it is scalable.
    pub fn scalable_dims(self, cx: &Context) -> &[bool] {
        let TypeData::Vector { scalable, .. } = self.data(cx) else { unreachable!() };
        scalable
    }

    /// Whether any dimension is scalable.
    pub fn is_scalable(self, cx: &Context) -> bool {
        self.scalable_dims(cx).contains(&true)
    }
}
