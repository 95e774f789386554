//! `memref.cast` and `memref.memory_space_cast`, and how other ops see through the former.

use std::ops::Range;

use opsmith::interfaces::CastOpInterface;
use opsmith::{
    BaseMemRefType, Builder, Context, Fold, Folded, Folder, IntoValue, Ir, MemRefType, Op, Rewriter, Type, Value,
    compatible_shapes,
};

use super::{CastOp, MemorySpaceCastOp};
use crate::shapes::{is_at_least_as_static, replace_through};

fn memref_pair(cx: &Context, inputs: &[Type], outputs: &[Type]) -> Option<(BaseMemRefType, BaseMemRefType)> {
    let ([from], [to]) = (inputs, outputs) else { return None };
    Some((from.cast(cx)?, to.cast(cx)?))
}

fn compatible_layouts(cx: &Context, a: MemRefType, b: MemRefType) -> bool {
    a.layout(cx) == b.layout(cx)
        || a.strides_and_offset(cx).zip(b.strides_and_offset(cx)).is_some_and(|((a, a_offset), (b, b_offset))| {
            compatible_shapes(&[a_offset], &[b_offset]) && compatible_shapes(&a, &b)
        })
}

impl CastOpInterface for CastOp {
    fn are_cast_compatible(ir: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
        let Some((from, to)) = memref_pair(ir, inputs, outputs) else { return false };
        from.element(ir) == to.element(ir)
            && from.memory_space(ir) == to.memory_space(ir)
            && match (from.cast::<MemRefType>(ir), to.cast::<MemRefType>(ir)) {
                (Some(from), Some(to)) => {
                    compatible_shapes(from.shape(ir), to.shape(ir)) && compatible_layouts(ir, from, to)
                }
                (from, to) => from.is_some() || to.is_some(),
            }
    }
}

/// `value` if it has type `ty`, and otherwise a `memref.cast` of it.
pub fn cast_to(b: &mut Builder<'_>, value: impl IntoValue, ty: impl Into<Type>) -> Value {
    let value = value.into_value(b);
    let ty = ty.into();
    if value.ty(b) == ty { value } else { CastOp::build(b, ty, value).dest(b) }
}

impl CastOp {
    /// Whether the cast is between strided types and only forgets sizes, strides or the offset.
    pub(crate) fn only_forgets(self, ir: &Ir) -> bool {
        let parts = |value: Value| {
            let ty = value.ty(ir).cast::<MemRefType>(ir)?;
            Some((ty.shape(ir), ty.strides_and_offset(ir)?))
        };
        let (Some((shape, (strides, offset))), Some((to_shape, (to_strides, to_offset)))) =
            (parts(self.source(ir)), parts(self.dest(ir)))
        else {
            return false;
        };
        is_at_least_as_static(shape, to_shape)
            && is_at_least_as_static(&strides, &to_strides)
            && is_at_least_as_static(&[offset], &[to_offset])
    }
}

/// The ranked memref that `value` is a cast of.
pub(super) fn ranked_origin(ir: &Ir, value: Value) -> Option<(Value, MemRefType)> {
    let source = value.defined_by::<CastOp>(ir)?.source(ir);
    Some((source, source.ty(ir).cast(ir)?)).filter(|_| source != value)
}

/// The memref that `value` is a cast of, if the cast only forgets.
pub(super) fn more_static_origin(ir: &Ir, value: Value) -> Option<(Value, MemRefType)> {
    ranked_origin(ir, value).filter(|_| value.defined_by::<CastOp>(ir).is_some_and(|cast| cast.only_forgets(ir)))
}

/// Whether a value of type `from` can stand for one of type `to`, with a cast if they differ.
pub(super) fn can_stand_for(ir: &Ir, from: impl Into<Type>, to: impl Into<Type>) -> bool {
    let (from, to) = (from.into(), to.into());
    from == to || CastOp::are_cast_compatible(ir, &[from], &[to])
}

/// Replaces the one result of `op` by `value`, cast to its type.
pub(super) fn replace_with_cast(r: &mut Rewriter<'_>, op: Op, value: Value) -> Option<()> {
    replace_through(r, op, value, cast_to);
    Some(())
}

/// Makes the operands of `op` at `positions` skip a `memref.cast` of a ranked memref. This is the folder of an op that
/// accesses elements, and so does not mind what the type knows.
pub(crate) fn fold_cast_operands(f: &mut Folder<'_>, op: Op, positions: Range<usize>) -> Option<Folded> {
    let mut folded = None;
    for position in positions {
        if let Some((source, _)) = op.operands(f).get(position).and_then(|&operand| ranked_origin(f, operand)) {
            f.set_operand(op, position, source);
            folded = Some(Folded::InPlace);
        }
    }
    folded
}

/// The hook of `MemRef_FoldsCasts`.
#[derive(Debug)]
pub struct SkipsCasts {
    /// The number of leading operands that stay as they are.
    pub kept: usize,
}

impl SkipsCasts {
    /// Makes the other operands skip casts.
    pub fn fold(&self, op: Op, f: &mut Folder<'_>) -> Option<Folded> {
        let count = op.operands(f).len();
        fold_cast_operands(f, op, self.kept..count)
    }
}

impl Fold for CastOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        self.source(f).mergeable_into::<Self>(f, self)?;
        let (source, ty) = ranked_origin(f, self.source(f))?;
        can_stand_for(f, ty, self.dest(f).ty(f)).then_some(())?;
        self.set_source(f, source);
        Some(Folded::InPlace)
    }
}

impl CastOpInterface for MemorySpaceCastOp {
    fn are_cast_compatible(ir: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
        let parts =
            |ty: BaseMemRefType| (ty.element(ir), ty.shape(ir), ty.cast::<MemRefType>(ir).map(|ty| ty.layout(ir)));
        memref_pair(ir, inputs, outputs).is_some_and(|(from, to)| parts(from) == parts(to))
    }
}
