//! The types that are made from the sizes of a vector.

use opsmith_ods::schema::{Resize, Size};

use crate::context::{Context, IntegerType, Signedness, Type, VectorType};

/// `None` if `ty` is not such a vector as `how` needs, or the result would not be a valid type.
pub(super) fn resized(cx: &Context, ty: Type, how: &Resize) -> Option<Type> {
    let vector = ty.cast::<VectorType>(cx)?;
    let (old, mut element) = (vector.shape(cx), vector.element(cx));
    let position = |index: i64| {
        let index = if index < 0 { index + old.len() as i64 } else { index };
        usize::try_from(index).ok().filter(|&it| it < old.len())
    };
    let value = |size: &Size| {
        size.dim.map_or(Some(1), |index| Some(old[position(index)?]))?.checked_mul(size.times)?.checked_div(size.per)
    };
    let integer = |width, signedness| IntegerType::try_new(cx, width, signedness).ok().map(Type::from);
    let (mut shape, mut scalable) = (old.to_vec(), vector.scalable_dims(cx).to_vec());
    scalable.resize(shape.len(), false);
    match *how {
        Resize::DropDim(index) => _ = (shape.remove(position(index)?), scalable.remove(position(index)?)),
        Resize::SetDim(index, ref size) => shape[position(index)?] = value(size)?,
        Resize::Vector(sizes, flags) => {
            (shape, scalable) = (sizes.iter().map(value).collect::<Option<_>>()?, flags.into())
        }
        Resize::Integer(ref width) => return integer(value(width)?.try_into().ok()?, Signedness::Signless),
        Resize::Widen(factor) => {
            let narrow = element.cast::<IntegerType>(cx)?;
            element = integer(narrow.width(cx).checked_mul(factor)?, narrow.signedness(cx))?;
        }
    }
    VectorType::try_new(cx, &shape, element, &scalable).ok().map(Type::from)
}
