//! What the ops that make memrefs share: strided types, and the checks of what a view must keep.

use opsmith::{
    BaseMemRefType, Context, DYNAMIC, FoldResult, Ir, List, MemRefType, Op, StridedLayoutAttr, Value, Values,
    VerifyResult,
};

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

/// Checks that two types, which messages call by `names`, are in one memory space.
pub(super) fn check_memory_spaces(cx: &Context, types: [BaseMemRefType; 2], names: [&str; 2]) -> Result<(), String> {
    let same = types[0].memory_space(cx) == types[1].memory_space(cx);
    if same { Ok(()) } else { Err(difference(cx, "memory spaces", types, names)) }
}

/// Checks that two types, which messages call by `names`, have one element type.
pub(super) fn check_elements(cx: &Context, types: [BaseMemRefType; 2], names: [&str; 2]) -> Result<(), String> {
    let same = types[0].element(cx) == types[1].element(cx);
    if same { Ok(()) } else { Err(difference(cx, "element types", types, names)) }
}

fn difference(cx: &Context, what: &str, [a, b]: [BaseMemRefType; 2], [first, second]: [&str; 2]) -> String {
    format!("different {what} specified for {first} type {} and {second} type {}", a.quoted(cx), b.quoted(cx))
}

/// Checks that `op` has a value for each dynamic size of `ty`.
pub(super) fn verify_dynamic_sizes(ir: &Ir, op: Op, ty: MemRefType, sizes: &[Value]) -> VerifyResult {
    let (found, wanted) = (sizes.len(), ty.num_dynamic_dims(ir));
    if found == wanted {
        return Ok(());
    }
    Err(op.error(ir, format_args!("incorrect number of dynamic sizes, has {found}, expected {wanted}")))
}

/// `ty` with the constants among its dynamic `sizes` made static, and the sizes that are left; `None` if there are none.
pub(super) fn with_constant_sizes(ir: &Ir, ty: MemRefType, sizes: &[Value]) -> Option<(MemRefType, Values)> {
    sizes.iter().find(|size| size.constant(ir).is_some())?;
    let mut sizes: List<FoldResult> = FoldResult::mixed(ir, ty.shape(ir), sizes);
    inline_constants(ir, &mut sizes, 0).then_some(())?;
    let (values, shape) = FoldResult::split(ir, &sizes);
    Some((ty.with_shape(ir, &shape), values))
}
