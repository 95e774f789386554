//! The parameters of the types and attributes that dialects define.

use super::{Attr, SubElement};
use crate::context::{Context, Ident, Type};
use crate::support::{ApFloat, FloatKind};

/// The number under which the definition of a dialect's type or attribute is registered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DefId(pub(crate) u32);

/// The value of one parameter of a dialect's type or attribute.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Param {
    /// An optional parameter that was left out.
    Absent,
    /// A boolean.
    Bool(bool),
    /// An integer, or the value of an enum.
    Int(i128),
    /// The bits of an `f64`.
    Float(u64),
    /// A string.
    Str(Ident),
    /// A type.
    Type(Type),
    /// An attribute.
    Attr(Attr),
    /// A list of values.
    List(Box<[Param]>),
}

/// How many more bits the fraction of an `f64` has than that of an `f32`.
const EXTRA_FRACTION: u32 = 29;
/// The bit that makes an `f64` NaN quiet.
const QUIET: u64 = 1 << 51;

impl Param {
    /// The parameter for an `f32` or an `f64`. A NaN keeps all its bits, where a conversion would make it quiet.
    pub(crate) fn from_float(value: ApFloat) -> Self {
        let signals =
            value.kind() == FloatKind::F32 && value.is_nan() && (value.to_bits() << EXTRA_FRACTION) as u64 & QUIET == 0;
        Self::Float(value.to_f64().to_bits() & if signals { !QUIET } else { !0 })
    }

    /// The reverse of [`from_float`](Self::from_float), for a float that is `width` bits wide.
    pub(crate) fn to_float(bits: u64, width: u8) -> ApFloat {
        let double = ApFloat::from_bits(FloatKind::F64, bits.into());
        if width != 32 {
            return double;
        }
        let single = double.convert(FloatKind::F32).0.to_bits();
        let quiet = if double.is_nan() && bits & QUIET == 0 { QUIET >> EXTRA_FRACTION } else { 0 };
        ApFloat::from_bits(FloatKind::F32, single & !u128::from(quiet))
    }

    pub(crate) fn visit_sub_elements(&self, visit: &mut dyn FnMut(SubElement)) {
        match self {
            Self::Type(ty) => visit(SubElement::Type(*ty)),
            Self::Attr(attr) => visit(SubElement::Attr(*attr)),
            Self::List(items) => items.iter().for_each(|item| item.visit_sub_elements(visit)),
            _ => {}
        }
    }

    /// The size of `params`, without the types and attributes in them.
    pub(crate) fn own_size(cx: &Context, params: &[Self]) -> usize {
        let size = |param: &Self| match param {
            Self::Str(text) => text.as_bytes(cx).len(),
            Self::List(items) => Self::own_size(cx, items),
            _ => 1,
        };
        params.iter().map(size).fold(0, usize::saturating_add)
    }
}
