//! Asking whether a value is a constant, and which.

use std::mem::discriminant;

use crate::context::{Attr, AttrData, AttrView, ComplexType, FloatAttr, IntegerAttr, ShapedType, Type};
use crate::dialect::{Hook, Trait};
use crate::ir::{FoldResult, Folded, Folder, Ir, Value};
use crate::support::ApInt;

/// Whether `attr` can be a constant of type `ty`. A builtin number or container needs a literal of a fitting type, or
/// an untyped attribute of a dialect, such as poison. Any other type takes any attribute.
fn can_be_value(ir: &Ir, attr: Attr, ty: Type) -> bool {
    let has_literals = || ty.is_int_or_index_or_float(ir) || ty.is::<ComplexType>(ir) || ty.is::<ShapedType>(ir);
    let refines = |own: Type| {
        discriminant(own.data(ir)) == discriminant(ty.data(ir))
            && own.element_or_self(ir) == ty.element_or_self(ir)
            && own.has_compatible_shape(ir, ty)
    };
    match attr.ty(ir) {
        Some(own) if own == ty => true,
        None if matches!(attr.data(ir), AttrData::Dialect { .. }) => true,
        own => !has_literals() || own.is_some_and(refines),
    }
}

impl Value {
    /// The attribute that the value equals, if a `ConstantLike` op defines it: what the op's folder gives, or with no
    /// folder to ask, its sole attribute if that can be a value of this type.
    #[track_caller]
    pub fn constant(self, ir: &Ir) -> Option<Attr> {
        let op = self.defining_op(ir).filter(|op| op.has_trait(ir, Trait::ConstantLike))?;
        let info = op.info(ir);
        if let Hook::Fold(fold) = info.hooks.get(info.schema.and_then(|schema| schema.fold)) {
            let Folded::Results(results) = fold(op, &mut Folder::reading(ir, op))? else { return None };
            return if let [FoldResult::Attr(value)] = results[..] { Some(value) } else { None };
        }
        let sole = (info.slot_count() == 1 && op.regions(ir).is_empty()).then(|| op.slot_or_default(ir, 0))?;
        sole.filter(|&attr| can_be_value(ir, attr, self.ty(ir)))
    }

    /// The constant that the value equals, if it is a `T`.
    pub fn constant_as<T: AttrView>(self, ir: &Ir) -> Option<T> {
        self.constant(ir)?.cast(ir)
    }

    /// The integer or index that the value equals, if that fits an `i64`.
    pub fn constant_int(self, ir: &Ir) -> Option<i64> {
        self.constant_as::<IntegerAttr>(ir)?.to_i64(ir)
    }

    /// The truth value that an `i1` value equals.
    pub fn constant_bool(self, ir: &Ir) -> Option<bool> {
        let constant = self.constant(ir)?;
        (constant == Attr::TRUE || constant == Attr::FALSE).then_some(constant == Attr::TRUE)
    }

    /// The integer that the value equals, or that all its elements do.
    pub fn splat_int(self, ir: &Ir) -> Option<&ApInt> {
        Some(self.constant(ir)?.splat_or_self(ir).cast::<IntegerAttr>(ir)?.value(ir))
    }

    /// The float that the value equals, or that all its elements do.
    pub fn splat_float(self, ir: &Ir) -> Option<crate::support::ApFloat> {
        Some(self.constant(ir)?.splat_or_self(ir).cast::<FloatAttr>(ir)?.value(ir))
    }
}

impl FoldResult {
    /// The constant of type `index` with this value.
    pub fn index(ir: &Ir, value: i64) -> Self {
        IntegerAttr::index(ir, value).into()
    }

    /// The value, if this is one.
    pub fn as_value(self) -> Option<Value> {
        match self {
            Self::Value(value) => Some(value),
            Self::Attr(_) => None,
        }
    }

    /// The attribute, or the constant that the value equals.
    pub fn constant(self, ir: &Ir) -> Option<Attr> {
        match self {
            Self::Value(value) => value.constant(ir),
            Self::Attr(attr) => Some(attr),
        }
    }

    /// The integer or index that this equals, if that fits an `i64`.
    pub fn constant_int(self, ir: &Ir) -> Option<i64> {
        self.constant(ir)?.cast::<IntegerAttr>(ir)?.to_i64(ir)
    }

    /// The constant integer that this equals, cut to the width of `ty` and read as signed or as unsigned. There is none
    /// unless `ty` is `index` or an integer type of 1 to 64 bits.
    pub fn constant_number(self, ir: &Ir, ty: Type, is_unsigned: bool) -> Option<i128> {
        let unused_bits = 64u32.checked_sub(ty.int_or_index_width(ir)?).filter(|&bits| bits < 64)?;
        let bits = self.constant_int(ir)? << unused_bits;
        Some(if is_unsigned { (bits as u64 >> unused_bits).into() } else { (bits >> unused_bits).into() })
    }

    /// The constant that this equals, or else the value itself.
    #[must_use]
    pub fn constant_or_self(self, ir: &Ir) -> Self {
        self.constant(ir).map_or(self, Self::Attr)
    }

    /// Whether both are one value, or equal integers of any types, or the same constant.
    pub fn is_known_equal(self, ir: &Ir, other: impl Into<FoldResult>) -> bool {
        let other = other.into();
        self.constant_or_self(ir) == other.constant_or_self(ir)
            || self.constant_int(ir).is_some_and(|int| other.constant_int(ir) == Some(int))
    }
}
