//! Asking whether a value is a constant, and which.

use crate::{ApInt, Attr, AttrView, FloatAttr, FoldResult, IntegerAttr, Ir, Value};

impl Value {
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
    pub fn splat_float(self, ir: &Ir) -> Option<crate::ApFloat> {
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
