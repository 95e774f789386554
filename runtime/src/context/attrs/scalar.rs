//! Unit, boolean, integer, float and string attributes.

use super::{Attr, AttrData};
use crate::context::{Context, Ident, IntoIdent, InvalidParameters, ParameterKind, Type, expect_valid};
use crate::support::{ApFloat, ApInt};

attr_view! {
    /// `unit`: an attribute that means something by being there.
    UnitAttr, AttrData::Unit
}

impl UnitAttr {
    /// The unit attribute, [`Attr::UNIT`].
    pub fn new(_: &Context) -> Self {
        Self(Attr::UNIT)
    }
}

attr_view! {
    /// `true` or `false`: an integer attribute of type `i1`.
    BoolAttr, AttrData::Integer { ty: Type::I1, .. }
}

family!(IntegerAttr: BoolAttr);

impl BoolAttr {
    /// [`Attr::TRUE`] or [`Attr::FALSE`].
    pub fn new(_: &Context, value: bool) -> Self {
        Self(if value { Attr::TRUE } else { Attr::FALSE })
    }

    /// Whether it is `true`.
    pub fn value(self, _: &Context) -> bool {
        self.0 == Attr::TRUE
    }
}

attr_view! {
    /// `42 : i32`: a constant of an integer type or `index`.
    IntegerAttr, AttrData::Integer { .. }
}

impl IntegerAttr {
    /// `value`, truncated or sign-extended to the width of `ty`.
    ///
    /// # Panics
    /// If `ty` is neither an integer type nor `index`.
    #[track_caller]
    pub fn new(cx: &Context, ty: impl Into<Type>, value: i64) -> Self {
        let ty = ty.into();
        Self::from_ap_int(cx, ty, ApInt::from_i64(ty.int_or_index_width(cx).unwrap_or(0), value))
    }

    /// `value : index`
    pub fn index(cx: &Context, value: i64) -> Self {
        Self::new(cx, Type::INDEX, value)
    }

    /// `value : i32`
    pub fn i32(cx: &Context, value: i32) -> Self {
        Self::new(cx, Type::I32, value.into())
    }

    /// `value : i64`
    pub fn i64(cx: &Context, value: i64) -> Self {
        Self::new(cx, Type::I64, value)
    }

    /// The constant with these bits.
    ///
    /// # Panics
    /// If [`try_from_ap_int`](Self::try_from_ap_int) refuses.
    #[track_caller]
    pub fn from_ap_int(cx: &Context, ty: impl Into<Type>, value: ApInt) -> Self {
        expect_valid(Self::try_from_ap_int(cx, ty, value))
    }

    /// The constant with these bits, if `ty` is an integer type or `index` of their width.
    pub fn try_from_ap_int(cx: &Context, ty: impl Into<Type>, value: ApInt) -> Result<Self, InvalidParameters> {
        let ty = ty.into();
        match ty.int_or_index_width(cx) {
            None => Err(ParameterKind::Type.error("expected integer or index type")),
            Some(width) if width != value.width() => Err(ParameterKind::Width
                .error(format!("integer type bit width ({width}) doesn't match value bit width ({})", value.width()))),
            Some(_) if ty == Type::I1 => Ok(BoolAttr::new(cx, !value.is_zero()).into()),
            Some(_) => Ok(Self(Attr::intern(cx, AttrData::Integer { ty, value }))),
        }
    }

    /// Its integer type, or `index`.
    pub fn ty(self, cx: &Context) -> Type {
        let AttrData::Integer { ty, .. } = *self.data(cx) else { unreachable!() };
        ty
    }

    /// The bits.
    pub fn value(self, cx: &Context) -> &ApInt {
        let AttrData::Integer { value, .. } = self.data(cx) else { unreachable!() };
        value
    }

    /// The number, if it fits. It is read as unsigned for `uiN` and as signed otherwise, so `true` is -1.
    pub fn to_i64(self, cx: &Context) -> Option<i64> {
        let value = self.value(cx);
        if self.ty(cx).is_unsigned_integer(cx) { value.to_u64()?.try_into().ok() } else { value.to_i64() }
    }

    /// As [`to_i64`](Self::to_i64), but a number that does not fit gives its low 64 bits.
    pub fn as_i64(self, cx: &Context) -> i64 {
        self.to_i64(cx).unwrap_or_else(|| self.value(cx).unsigned_resize(64).to_i64().unwrap_or_default())
    }
}

attr_view! {
    /// `1.5 : f32`: a constant of a float type.
    FloatAttr, AttrData::Float(_)
}

impl FloatAttr {
    /// The value of type `ty` that is nearest to `value`.
    ///
    /// # Panics
    /// If `ty` is not a float type.
    #[track_caller]
    pub fn new(cx: &Context, ty: impl Into<Type>, value: f64) -> Self {
        expect_valid(Self::try_new(cx, ty, value))
    }

    /// The value of type `ty` that is nearest to `value`, if `ty` is a float type.
    pub fn try_new(cx: &Context, ty: impl Into<Type>, value: f64) -> Result<Self, InvalidParameters> {
        let kind = ty.into().float_kind().ok_or_else(|| ParameterKind::Type.error("expected floating point type"))?;
        Ok(Self::from_ap_float(cx, ApFloat::from_f64(kind, value)))
    }

    /// The constant with this value, of the type that its kind names.
    pub fn from_ap_float(cx: &Context, value: ApFloat) -> Self {
        Self(Attr::intern(cx, AttrData::Float(value)))
    }

    /// Its float type.
    pub fn ty(self, cx: &Context) -> Type {
        Type::float(self.value(cx).kind())
    }

    /// The exact value.
    pub fn value(self, cx: &Context) -> ApFloat {
        let AttrData::Float(value) = *self.data(cx) else { unreachable!() };
        value
    }

    /// The nearest `f64`.
    pub fn to_f64(self, cx: &Context) -> f64 {
        self.value(cx).to_f64()
    }
}

attr_view! {
    /// `"text"`: a string of bytes, which may have a type.
    StringAttr, AttrData::String { .. }
}

impl StringAttr {
    /// The string `value`.
    pub fn new(cx: &Context, value: impl IntoIdent) -> Self {
        Self::typed(cx, value, Type::NONE)
    }

    /// `"value" : ty`
    pub fn typed(cx: &Context, value: impl IntoIdent, ty: impl Into<Type>) -> Self {
        Self(Attr::intern(cx, AttrData::String { value: value.into_ident(cx), ty: ty.into() }))
    }

    /// The string as an interned name.
    pub fn ident(self, cx: &Context) -> Ident {
        let AttrData::String { value, .. } = *self.data(cx) else { unreachable!() };
        value
    }

    /// The text, with U+FFFD in place of bytes that are not UTF-8.
    pub fn value(self, cx: &Context) -> &str {
        self.ident(cx).as_str(cx)
    }

    /// The exact bytes.
    pub fn bytes(self, cx: &Context) -> &[u8] {
        self.ident(cx).as_bytes(cx)
    }
}
