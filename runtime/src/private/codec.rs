//! How Rust values are stored: as the attributes of an op, and as the parameters of a type or attribute.
//!
//! One Rust type can be stored in several ways, a `&str` as a string or as a symbol, so generated code names the way.

use opsmith_ods::schema;

use super::SpecEnum;
use super::defs::Defined;
use crate::context::{
    AffineMap, AffineMapAttr, ArrayAttr, Attr, AttrView, BoolAttr, Context, DenseBoolArrayAttr, DenseF32ArrayAttr,
    DenseF64ArrayAttr, DenseI8ArrayAttr, DenseI16ArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr, FlatSymbolRefAttr,
    FloatAttr, Ident, IntegerAttr, IntegerSet, IntegerSetAttr, IntegerType, Param, StringAttr, Type, TypeAttr,
    TypeView,
};
use crate::support::List;

/// Reads a `T` from the contents of a slot, if they are of the right kind.
pub trait Decode<'a, T>: Copy {
    fn decode(self, cx: &'a Context, attr: Option<Attr>) -> Option<T>;
}

/// Makes the contents of a slot from a `T`.
pub trait Encode<T>: Copy {
    fn encode(self, cx: &Context, value: T) -> Option<Attr>;
}

/// Reads a `T` from a parameter, if it is of the right kind.
pub trait FromParam<'a, T>: Copy {
    fn read(self, cx: &'a Context, param: &Param) -> Option<T>;
}

pub trait ToParam<T>: Copy {
    fn write(self, cx: &Context, value: T) -> Param;
}

/// A `bool`, as a unit attribute if it is set, and otherwise as `false` or as nothing.
#[derive(Clone, Copy)]
pub struct Flag;

/// A number, as an attribute of the type with this text.
#[derive(Clone, Copy)]
pub struct Number(pub &'static str);

/// A number or a `bool`, as a parameter.
#[derive(Clone, Copy)]
pub struct Plain;

/// A `&str`, as a string.
#[derive(Clone, Copy)]
pub struct Text;

/// A `&str`, as a flat symbol reference.
#[derive(Clone, Copy)]
pub struct Symbol;

/// A view of a type.
#[derive(Clone, Copy)]
pub struct Held;

/// A view of an attribute.
#[derive(Clone, Copy)]
pub struct Itself;

/// An affine map or an integer set.
#[derive(Clone, Copy)]
pub struct Affine;

/// A value of an enum, as an integer.
#[derive(Clone, Copy)]
pub struct Case;

/// A value of an enum, as the one parameter of this attribute.
#[derive(Clone, Copy)]
pub struct CaseOf(pub &'static schema::Def);

/// A slice, as a dense array.
#[derive(Clone, Copy)]
pub struct Dense;

/// A list, as an array attribute or a list parameter.
#[derive(Clone, Copy)]
pub struct Each<C>(pub C);

/// An option, as an array attribute of at most one element.
#[derive(Clone, Copy)]
pub struct AtMostOne<C>(pub C);

/// An option, whose `None` is stored as nothing.
#[derive(Clone, Copy)]
pub struct Maybe<C>(pub C);

/// Implements [`Decode`] and [`Encode`] for a value that is stored as an attribute which is always there.
macro_rules! attribute {
    ([$($generics:tt)*] $codec:pat in $codec_type:ty, $value_type:ty,
     |$cx:ident, $attr:ident| $decode:expr, |$value:ident| $encode:expr $(,)?) => {
        impl<'a, $($generics)*> Decode<'a, $value_type> for $codec_type {
            #[inline]
            fn decode(self, $cx: &'a Context, attr: Option<Attr>) -> Option<$value_type> {
                let $attr = attr?;
                $decode
            }
        }

        #[allow(clippy::extra_unused_lifetimes, unused_variables, reason = "only some codecs need them")]
        impl<'a, $($generics)*> Encode<$value_type> for $codec_type {
            fn encode(self, $cx: &Context, $value: $value_type) -> Option<Attr> {
                let $codec = self;
                Some($encode.into())
            }
        }
    };
}

/// Implements [`FromParam`] and [`ToParam`] for a value that is stored as one variant of [`Param`].
macro_rules! parameter {
    ([$($generics:tt)*] $codec:ty, $value_type:ty, $variant:ident,
     |$cx:ident, $stored:ident| $read:expr, |$value:ident| $write:expr $(,)?) => {
        #[allow(unused_variables, reason = "only some codecs need the context")]
        impl<'a, $($generics)*> FromParam<'a, $value_type> for $codec {
            #[inline]
            fn read(self, $cx: &'a Context, param: &Param) -> Option<$value_type> {
                let Param::$variant($stored) = *param else { return None };
                $read
            }
        }

        #[allow(clippy::extra_unused_lifetimes, unused_variables, reason = "only some codecs need them")]
        impl<'a, $($generics)*> ToParam<$value_type> for $codec {
            fn write(self, $cx: &Context, $value: $value_type) -> Param {
                Param::$variant($write)
            }
        }
    };
}

fn number_type(cx: &Context, text: &'static str) -> Type {
    cx.fixed_type(text).unwrap_or_else(|| panic!("the spec gives an attribute the type '{text}', which does not parse"))
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        attribute!([] Number(ty) in Number, $integer,
            |cx, attr| Some(attr.cast::<IntegerAttr>(cx)?.as_i64(cx) as $integer),
            |value| IntegerAttr::new(cx, number_type(cx, ty), value as i64));
        parameter!([] Plain, $integer, Int, |cx, stored| stored.try_into().ok(), |value| value.into());
    )*};
}

macro_rules! floats {
    ($($float:ty => $array:ty),*) => {$(
        impl Decode<'_, Vec<$float>> for Dense {
            fn decode(self, cx: &Context, attr: Option<Attr>) -> Option<Vec<$float>> {
                Some(attr?.cast::<$array>(cx)?.values(cx))
            }
        }

        impl Encode<&[$float]> for Dense {
            fn encode(self, cx: &Context, values: &[$float]) -> Option<Attr> {
                Some(<$array>::new(cx, values).into())
            }
        }

        attribute!([] Number(ty) in Number, $float,
            |cx, attr| Some(attr.cast::<FloatAttr>(cx)?.to_f64(cx) as $float),
            |value| FloatAttr::new(cx, number_type(cx, ty), value.into()));
        parameter!([] Plain, $float, Float, |cx, bits| Some(f64::from_bits(bits) as $float), |value| f64::from(value).to_bits());
    )*};
}

macro_rules! dense_arrays {
    ($($element:ty => $view:ty),*) => {$(
        attribute!([] _ in Dense, &'a [$element], |cx, attr| Some(attr.cast::<$view>(cx)?.values(cx)), |values| <$view>::new(cx, values));
    )*};
}

integers!(i8, i16, i32, i64, u8, u16, u32, u64);
floats!(f32 => DenseF32ArrayAttr, f64 => DenseF64ArrayAttr);
dense_arrays!(
    bool => DenseBoolArrayAttr, i8 => DenseI8ArrayAttr, i16 => DenseI16ArrayAttr, i32 => DenseI32ArrayAttr,
    i64 => DenseI64ArrayAttr
);

attribute!([] Number(ty) in Number, bool,
    |cx, attr| Some(!attr.cast::<IntegerAttr>(cx)?.value(cx).is_zero()),
    |value| if ty == "i1" { *BoolAttr::new(cx, value) } else { *IntegerAttr::new(cx, number_type(cx, ty), value.into()) });
attribute!([] _ in Text, &'a str, |cx, attr| Some(attr.cast::<StringAttr>(cx)?.value(cx)), |text| StringAttr::new(cx, text));
attribute!([] _ in Symbol, &'a str,
    |cx, attr| Some(attr.cast::<FlatSymbolRefAttr>(cx)?.value(cx)),
    |name| FlatSymbolRefAttr::new(cx, name));
attribute!([T: TypeView] _ in Held, T, |cx, attr| attr.cast::<TypeAttr>(cx)?.value(cx).cast(cx), |ty| TypeAttr::new(cx, ty));
attribute!([T: AttrView] _ in Itself, T, |cx, attr| attr.cast(cx), |view| view);
attribute!([] _ in Affine, AffineMap,
    |cx, attr| Some(attr.cast::<AffineMapAttr>(cx)?.value(cx)),
    |map| AffineMapAttr::new(cx, map));
attribute!([] _ in Affine, IntegerSet,
    |cx, attr| Some(attr.cast::<IntegerSetAttr>(cx)?.value(cx)),
    |set| IntegerSetAttr::new(cx, set));
attribute!([T: SpecEnum] _ in Case, T,
    |cx, attr| T::from_stored(attr.cast::<IntegerAttr>(cx)?.value(cx).to_u64()?),
    |case| IntegerAttr::new(cx, IntegerType::new(cx, T::schema().bits.into()), case.stored() as i64));
attribute!([T: SpecEnum] CaseOf(def) in CaseOf, T,
    |cx, attr| Case.read(cx, attr.definition(cx)?.1.first()?),
    |case| super::expect_valid(Attr::define(cx, def, vec![Case.write(cx, case)])));

parameter!([] Plain, bool, Bool, |cx, stored| Some(stored), |value| value);
parameter!([] Text, &'a str, Str, |cx, text| Some(text.as_str(cx)), |text| Ident::new(cx, text));
parameter!([T: TypeView] Held, T, Type, |cx, ty| ty.cast(cx), |view| view.into());
parameter!([T: AttrView] Itself, T, Attr, |cx, attr| attr.cast(cx), |view| view.into());
parameter!([T: SpecEnum] Case, T, Int, |cx, stored| T::from_stored(stored as u64), |case| case.stored().into());

impl Decode<'_, bool> for Flag {
    #[inline]
    fn decode(self, _: &Context, attr: Option<Attr>) -> Option<bool> {
        Some(attr.is_some_and(|attr| attr != Attr::FALSE))
    }
}

impl Encode<bool> for Flag {
    fn encode(self, _: &Context, is_set: bool) -> Option<Attr> {
        is_set.then_some(Attr::UNIT)
    }
}

impl<'a, T, C: Decode<'a, T>> Decode<'a, Vec<T>> for Each<C> {
    fn decode(self, cx: &'a Context, attr: Option<Attr>) -> Option<Vec<T>> {
        attr?.cast::<ArrayAttr>(cx)?.values(cx).iter().map(|&element| self.0.decode(cx, Some(element))).collect()
    }
}

impl<T: Copy, C: Encode<T>> Encode<&[T]> for Each<C> {
    fn encode(self, cx: &Context, values: &[T]) -> Option<Attr> {
        let elements: List<Attr> = values.iter().filter_map(|&value| self.0.encode(cx, value)).collect();
        Some(ArrayAttr::new(cx, &elements).into())
    }
}

impl<'a, T, C: FromParam<'a, T>> FromParam<'a, Vec<T>> for Each<C> {
    fn read(self, cx: &'a Context, param: &Param) -> Option<Vec<T>> {
        let Param::List(items) = param else { return None };
        items.iter().map(|item| self.0.read(cx, item)).collect()
    }
}

impl<T: Copy, C: ToParam<T>> ToParam<&[T]> for Each<C> {
    fn write(self, cx: &Context, values: &[T]) -> Param {
        Param::List(values.iter().map(|&value| self.0.write(cx, value)).collect())
    }
}

impl<'a, T, C: Decode<'a, T>> Decode<'a, Option<T>> for AtMostOne<C> {
    fn decode(self, cx: &'a Context, attr: Option<Attr>) -> Option<Option<T>> {
        Maybe(self.0).decode(cx, attr?.cast::<ArrayAttr>(cx)?.values(cx).first().copied())
    }
}

impl<T, C: Encode<T>> Encode<Option<T>> for AtMostOne<C> {
    fn encode(self, cx: &Context, value: Option<T>) -> Option<Attr> {
        Some(ArrayAttr::new(cx, Maybe(self.0).encode(cx, value).as_slice()).into())
    }
}

impl<'a, T, C: Decode<'a, T>> Decode<'a, Option<T>> for Maybe<C> {
    #[inline]
    fn decode(self, cx: &'a Context, attr: Option<Attr>) -> Option<Option<T>> {
        if attr.is_none() { Some(None) } else { self.0.decode(cx, attr).map(Some) }
    }
}

impl<T, C: Encode<T>> Encode<Option<T>> for Maybe<C> {
    fn encode(self, cx: &Context, value: Option<T>) -> Option<Attr> {
        self.0.encode(cx, value?)
    }
}

impl<'a, T, C: FromParam<'a, T>> FromParam<'a, Option<T>> for Maybe<C> {
    fn read(self, cx: &'a Context, param: &Param) -> Option<Option<T>> {
        if *param == Param::Absent { Some(None) } else { self.0.read(cx, param).map(Some) }
    }
}

impl<T, C: ToParam<T>> ToParam<Option<T>> for Maybe<C> {
    fn write(self, cx: &Context, value: Option<T>) -> Param {
        value.map_or(Param::Absent, |value| self.0.write(cx, value))
    }
}
