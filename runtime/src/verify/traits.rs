//! What the native traits ask of an op's types and place.

use std::mem::discriminant;

use crate::context::{Context, DYNAMIC, RankedTensorType, ShapedType, TensorType, Type, VectorType, VerifyResult};
use crate::dialect::Trait;
use crate::interfaces::{DynInferTypeOpInterface, incompatible_results};
use crate::ir::{Ir, Op, OpState, Types};
use crate::support::List;

/// Checks a native trait, as far as that needs no look into the ops in its regions.
///
/// The answer is cached by the op's signature, unless `looks_beyond_types` in `dialect/plan.rs` lists the trait.
pub(super) fn check(ir: &Ir, op: Op, native: Trait) -> VerifyResult {
    let require = |holds: bool, message: &str| if holds { Ok(()) } else { Err(op.error(ir, message)) };
    let both = || Types::from_iter(op.operand_types(ir).chain(op.result_types(ir)));
    let (operands, results) = (|| Types::from_iter(op.operand_types(ir)), || op.result_types(ir));
    let same_element = |types: Types| all_equal(types.iter().map(|ty| ty.element_or_self(ir)));
    let same_rank = |types: Types| all_equal(types.iter().filter_map(|ty| Some(ty.ranked_shape(ir)?.len())));
    let has_operand = || require(!op.operands(ir).is_empty(), "expected 1 or more operands, but found 0");
    let has_both = || has_operand().and_then(|()| require(!op.results(ir).is_empty(), "expected 1 or more results"));
    match native {
        Trait::Terminator => require(
            op.parent_block(ir).is_some() && op.next_op(ir).is_none(),
            "must be the last operation in the parent block",
        ),
        Trait::NoRegionArguments => no_region_arguments(ir, op),
        Trait::Symbol => crate::interfaces::symbols::verify_symbol(ir, op),
        Trait::Elementwise => elementwise(ir, op),
        Trait::SameTypeOperands => require(all_equal(operands().iter()), "requires all operands to have the same type"),
        Trait::SameOperandsShape => {
            has_operand()?;
            require(all_shapes_compatible(ir, &operands()), "requires the same shape for all operands")
        }
        Trait::SameOperandsElementType => {
            has_operand()?;
            require(same_element(operands()), "requires the same element type for all operands")
        }
        Trait::SameOperandsAndResultType => has_both().and_then(|()| same_type(ir, op)),
        Trait::SameOperandsAndResultShape => {
            has_both()?;
            require(all_shapes_compatible(ir, &both()), "requires the same shape for all operands and results")
        }
        Trait::SameOperandsAndResultElementType => {
            has_both()?;
            require(same_element(both()), "requires the same element type for all operands and results")
        }
        Trait::SameOperandsAndResultRank => {
            has_operand()?;
            require(same_rank(operands()), "operands don't have matching ranks")?;
            require(same_rank(both()), "result type has different rank than operands")
        }
        Trait::ResultsBroadcastableShape => broadcastable(ir, op),
        Trait::ResultsAreBoolLike => {
            require(results().all(|ty| scalar_of(ir, ty) == Type::I1), "requires a bool result type")
        }
        Trait::ResultsAreFloatLike => {
            require(results().all(|ty| scalar_of(ir, ty).is_float()), "requires a floating point type")
        }
        Trait::ResultsAreSignlessIntegerLike => {
            let holds = results().all(|ty| scalar_of(ir, ty).is_signless_int_or_index(ir));
            require(holds, "requires an integer or index type")
        }
        _ => Ok(()),
    }
}

fn all_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

fn is_vector_or_tensor(cx: &Context, ty: Type) -> bool {
    ty.is::<VectorType>(cx) || ty.is::<TensorType>(cx)
}

/// The element type of a vector or tensor, through a tensor of vectors too.
fn scalar_of(cx: &Context, mut ty: Type) -> Type {
    while is_vector_or_tensor(cx, ty) {
        ty = ty.element_or_self(cx);
    }
    ty
}

/// Whether none of `types` has a shape, or all could have the same one at run time.
fn all_shapes_compatible(cx: &Context, types: &[Type]) -> bool {
    if all_equal(types.iter()) {
        return true;
    }
    let family =
        |ty: &Type| (ty.is::<ShapedType>(cx), ty.cast::<VectorType>(cx).is_some_and(|vector| vector.is_scalable(cx)));
    let shapes = Vec::from_iter(types.iter().filter_map(|ty| ty.ranked_shape(cx)));
    let rank = shapes.first().map_or(0, |shape| shape.len());
    all_equal(types.iter().map(family))
        && shapes.iter().all(|shape| shape.len() == rank)
        && (0..rank).all(|dim| all_equal(shapes.iter().map(|shape| shape[dim]).filter(|&size| size != DYNAMIC)))
}

fn no_region_arguments(ir: &Ir, op: Op) -> VerifyResult {
    match op.regions(ir).iter().position(|region| !region.arguments(ir).is_empty()) {
        None => Ok(()),
        Some(_) if op.regions(ir).len() == 1 => Err(op.error(ir, "region should have no arguments")),
        Some(position) => Err(op.error(ir, format_args!("region #{position} should have no arguments"))),
    }
}

fn same_type(ir: &Ir, op: Op) -> VerifyResult {
    let first = op.results(ir)[0].ty(ir);
    let encoding = |ty: Type| ty.cast::<RankedTensorType>(ir).and_then(|tensor| tensor.encoding(ir));
    for ty in op.result_types(ir).chain(op.operand_types(ir)).filter(|&ty| ty != first) {
        if ty.element_or_self(ir) != first.element_or_self(ir) || !ty.has_compatible_shape(ir, first) {
            return Err(op.error(ir, "requires the same type for all operands and results"));
        }
        if encoding(first).is_some() && encoding(ty) != encoding(first) {
            return Err(op.error(ir, "requires the same encoding for all operands and results"));
        }
    }
    Ok(())
}

pub(super) fn result_is_inferred(ir: &Ir, op: Op) -> VerifyResult {
    let first = op.operands(ir)[0].ty(ir);
    if op.result_types(ir).all(|ty| ty == first) || op.is::<DynInferTypeOpInterface>(ir) {
        return Ok(());
    }
    let actual: Types = op.result_types(ir).collect();
    match OpState::like(ir, op).declared_result_types(ir) {
        Ok(inferred) if inferred != actual => Err(incompatible_results(ir, op, &inferred, &actual)),
        _ => Ok(()),
    }
}

fn elementwise(ir: &Ir, op: Op) -> VerifyResult {
    let mapped = |&ty: &Type| is_vector_or_tensor(ir, ty);
    let (operands, results) = (op.operand_types(ir).filter(mapped), op.result_types(ir).filter(mapped));
    let message = match (operands.clone().count(), results.clone().count()) {
        (0, 0) => return Ok(()),
        (0, _) => "if a result is non-scalar, then at least one operand must be non-scalar",
        (_, 0) => "if an operand is non-scalar, then there must be at least one non-scalar result",
        (_, count) if count != op.results(ir).len() => {
            "if an operand is non-scalar, then all results must be non-scalar"
        }
        _ => {
            let types = Types::from_iter(operands.chain(results));
            if all_equal(types.iter().map(|ty| discriminant(ty.data(ir)))) && all_shapes_compatible(ir, &types) {
                return Ok(());
            }
            "all non-scalar operands/results must have the same shape and base type"
        }
    };
    Err(op.error(ir, message))
}

fn broadcastable(ir: &Ir, op: Op) -> VerifyResult {
    let types: Types = op.operand_types(ir).chain(op.result_types(ir)).collect();
    if types.iter().any(|ty| ty.is::<VectorType>(ir)) && types.iter().any(|ty| ty.is::<TensorType>(ir)) {
        return Err(op.plain_error(ir, "cannot broadcast vector with tensor"));
    }
    let tensor_shape = |ty: Type| ty.cast::<RankedTensorType>(ir).map(|tensor| tensor.shape(ir));
    let mut shapes = op.operand_types(ir).filter_map(tensor_shape);
    let Some(first) = shapes.next() else { return Ok(()) };
    let expected = shapes.try_fold(List::from(first), |shape, other| broadcast(&shape, other));
    let expected = expected.ok_or_else(|| op.error(ir, "operands don't have broadcast-compatible shapes"))?;
    for shape in op.result_types(ir).filter_map(tensor_shape) {
        if !crate::context::compatible_shapes(&expected, &shape[shape.len().saturating_sub(expected.len())..]) {
            let (shape, expected) = (shape_text(shape), shape_text(&expected));
            let message = format!(
                "result type '{shape}' not broadcast compatible with broadcasted operands's shapes '{expected}'"
            );
            return Err(op.error(ir, message));
        }
    }
    Ok(())
}

fn broadcast(a: &[i64], b: &[i64]) -> Option<List<i64>> {
    let (long, short) = if a.len() > b.len() { (a, b) } else { (b, a) };
    let mut shape = List::from(long);
    for (size, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
        *size = match (*size, other) {
            (1, size) | (size, 1) | (DYNAMIC, size) | (size, DYNAMIC) => size,
            (size, other) => (size == other).then_some(size)?,
        };
    }
    Some(shape)
}

fn shape_text(shape: &[i64]) -> String {
    let size = |&size: &i64| if size == DYNAMIC { "?".to_owned() } else { size.to_string() };
    shape.iter().map(size).collect::<Vec<_>>().join("x")
}
