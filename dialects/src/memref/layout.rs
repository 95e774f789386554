//! What the ops that make memrefs share: strided types.

use opsmith::{BaseMemRefType, Context, DYNAMIC, FoldResult, Ir, List, MemRefType, StridedLayoutAttr, Value, Values};

use crate::shapes::inline_constants;

/// The type with the elements and memory space of `like`, and this shape and layout.
pub(super) fn strided(
    cx: &Context,
    like: BaseMemRefType,
    shape: &[i64],
    strides: &[i64],
    offset: i64,
) -> Result<MemRefType, String> {
    let layout = StridedLayoutAttr::new(cx, offset, strides).into();
    MemRefType::try_new(cx, shape, like.element(cx), Some(layout), like.memory_space(cx)).map_err(|why| why.to_string())
}

/// The type with the elements and memory space of `like`, this shape, and no layout.
pub(super) fn contiguous(cx: &Context, like: MemRefType, shape: &[i64]) -> Result<MemRefType, String> {
    MemRefType::try_new(cx, shape, like.element(cx), None, like.memory_space(cx)).map_err(|why| why.to_string())
}

/// The type of `value`, for a builder that needs a ranked memref.
pub(super) fn ranked_type(ir: &Ir, value: Value) -> Result<MemRefType, String> {
    let ty = value.ty(ir);
    ty.cast(ir).ok_or_else(|| format!("expected a ranked memref, but got {}", ty.quoted(ir)))
}

/// Whether the type gives every size, every stride and the offset.
pub(super) fn is_fully_static(cx: &Context, ty: MemRefType) -> bool {
    let layout = ty.strides_and_offset(cx);
    ty.has_static_shape(cx) && layout.is_some_and(|(strides, offset)| offset != DYNAMIC && !strides.contains(&DYNAMIC))
}

/// `ty` with the constants among its dynamic `sizes` made static, and the sizes that are left; `None` if there are none.
pub(super) fn with_constant_sizes(ir: &Ir, ty: MemRefType, sizes: &[Value]) -> Option<(MemRefType, Values)> {
    sizes.iter().find(|size| size.constant(ir).is_some())?;
    let mut sizes: List<FoldResult> = FoldResult::mixed(ir, ty.shape(ir), sizes);
    inline_constants(ir, &mut sizes, 0).then_some(())?;
    let (values, shape) = FoldResult::split(ir, &sizes);
    Some((ty.with_shape(ir, &shape), values))
}
