//! Memref types.

use super::{DYNAMIC, Type, TypeData};
use crate::context::{Attr, AttrData, Context, InvalidParameters, ParameterKind, expect_valid};

type_view! {
    /// A memref, ranked or not.
    BaseMemRefType, TypeData::MemRef { .. } | TypeData::UnrankedMemRef { .. }
}

family!(BaseMemRefType: MemRefType, UnrankedMemRefType);

impl BaseMemRefType {
    /// Whether a memref can hold elements of this type.
    pub fn is_valid_element(cx: &Context, element: Type) -> bool {
        element.is_int_or_index_or_float(cx)
            || element.is::<Self>(cx)
            || matches!(element.data(cx), TypeData::Complex(_) | TypeData::Vector { .. } | TypeData::Dialect { .. })
            || matches!(element.data(cx), TypeData::Opaque { dialect, .. } if cx.open_dialects.contains(dialect.as_str(cx)))
    }

    /// The memory space, unless it is the default one.
    pub fn memory_space(self, cx: &Context) -> Option<Attr> {
        match *self.data(cx) {
            TypeData::MemRef { memory_space, .. } | TypeData::UnrankedMemRef { memory_space, .. } => memory_space,
            _ => unreachable!(),
        }
    }
}

type_view! {
    /// `memref<4x?xf32, strided<[?, 1]>, 2>`: a reference to a buffer of known rank.
    MemRefType, TypeData::MemRef { .. }
}

impl MemRefType {
    /// The memref of this shape, with the identity layout, in the default memory space.
    ///
    /// # Panics
    /// If [`try_new`](Self::try_new) refuses.
    #[track_caller]
    pub fn new(cx: &Context, shape: &[i64], element: impl Into<Type>) -> Self {
        expect_valid(Self::try_new(cx, shape, element, None, None))
    }

    /// A memref of valid elements and sizes. A layout is an affine map or strides for the same rank. A memory space
    /// is an integer, a string, a dictionary or a dialect's attribute.
    ///
    /// An identity map and memory space 0 give the same type as `None`.
    pub fn try_new(
        cx: &Context,
        shape: &[i64],
        element: impl Into<Type>,
        layout: Option<Attr>,
        memory_space: Option<Attr>,
    ) -> Result<Self, InvalidParameters> {
        let element = element.into();
        check_element(cx, element)?;
        ParameterKind::Shape.require(shape.iter().all(|&size| size >= 0 || size == DYNAMIC), "invalid memref size")?;
        let layout = normal_layout(cx, layout, shape.len())?;
        let memory_space = normal_memory_space(cx, memory_space)?;
        Ok(Self(Type::intern(cx, TypeData::MemRef { shape: shape.into(), element, layout, memory_space })))
    }

    /// The layout, unless it is the identity map.
    pub fn layout(self, cx: &Context) -> Option<Attr> {
        let TypeData::MemRef { layout, .. } = *self.data(cx) else { unreachable!() };
        layout
    }

    /// The memory space, unless it is the default one.
    pub fn memory_space(self, cx: &Context) -> Option<Attr> {
        BaseMemRefType(self.0).memory_space(cx)
    }

    /// The same memref with another layout.
    ///
    /// # Panics
    /// If `layout` is not a layout for this rank.
    #[track_caller]
    pub fn with_layout(self, cx: &Context, layout: Option<Attr>) -> Self {
        expect_valid(Self::try_new(cx, self.shape(cx), self.element(cx), layout, self.memory_space(cx)))
    }
}

type_view! {
    /// `memref<*xf32>`: a reference to a buffer of unknown rank.
    UnrankedMemRefType, TypeData::UnrankedMemRef { .. }
}

impl UnrankedMemRefType {
    /// The unranked memref of such elements, in the default memory space.
    ///
    /// # Panics
    /// If [`try_new`](Self::try_new) refuses.
    #[track_caller]
    pub fn new(cx: &Context, element: impl Into<Type>) -> Self {
        expect_valid(Self::try_new(cx, element, None))
    }

    /// An unranked memref, by the rules of [`MemRefType::try_new`].
    pub fn try_new(
        cx: &Context,
        element: impl Into<Type>,
        memory_space: Option<Attr>,
    ) -> Result<Self, InvalidParameters> {
        let element = element.into();
        check_element(cx, element)?;
        let memory_space = normal_memory_space(cx, memory_space)?;
        Ok(Self(Type::intern(cx, TypeData::UnrankedMemRef { element, memory_space })))
    }

    /// The memory space, unless it is the default one.
    pub fn memory_space(self, cx: &Context) -> Option<Attr> {
        BaseMemRefType(self.0).memory_space(cx)
    }
}

fn check_element(cx: &Context, element: Type) -> Result<(), InvalidParameters> {
    ParameterKind::Type.require(BaseMemRefType::is_valid_element(cx, element), "invalid memref element type")
}

fn normal_layout(cx: &Context, layout: Option<Attr>, rank: usize) -> Result<Option<Attr>, InvalidParameters> {
    let Some(layout) = layout else { return Ok(None) };
    match layout.data(cx) {
        AttrData::AffineMap(map) if map.num_dims(cx) != rank => Err(ParameterKind::Layout
            .error(format!("memref layout mismatch between rank and affine map: {rank} != {}", map.num_dims(cx)))),
        AttrData::AffineMap(map) => Ok((!map.is_identity(cx)).then_some(layout)),
        AttrData::StridedLayout { strides, .. } => {
            ParameterKind::Layout.require(strides.len() == rank, "expected the number of strides to match the rank")?;
            Ok(Some(layout))
        }
        _ => Err(ParameterKind::Layout.error("a memref layout must be an affine map or a strided layout")),
    }
}

fn normal_memory_space(cx: &Context, memory_space: Option<Attr>) -> Result<Option<Attr>, InvalidParameters> {
    let Some(memory_space) = memory_space else { return Ok(None) };
    match memory_space.data(cx) {
        AttrData::Integer { value, .. } => Ok((!value.is_zero()).then_some(memory_space)),
        AttrData::String { .. } | AttrData::Dictionary(_) | AttrData::Dialect { .. } => Ok(Some(memory_space)),
        AttrData::Opaque { dialect, .. } if cx.open_dialects.contains(dialect.as_str(cx)) => Ok(Some(memory_space)),
        _ => Err(ParameterKind::MemorySpace.error("unsupported memory space Attribute")),
    }
}
