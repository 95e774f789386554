//! The Rust types that stand for types, attributes and parameters.

use super::{DefId, EnumId, InterfaceId};

/// The most precise handle that a type or an attribute is known to have: MLIR's `cppType` or `storageType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    /// `Type` or `Attr`.
    Any,
    /// A builtin kind, by MLIR's name for its class, such as `RankedTensorType`, `ShapedType` or `SymbolRefAttr`.
    Builtin(&'static str),
    Def(DefId),
    Interface(InterfaceId),
}

/// A number or a truth value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scalar {
    Bool,
    /// `i8` to `u64`. Signless integers and indices are signed.
    Int {
        bits: u8,
        signed: bool,
    },
    /// `f32` or `f64`.
    Float {
        bits: u8,
    },
}

/// What the accessor of an attribute returns and its builder takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AttrRepr {
    /// A `bool` that says whether the attribute is there.
    Unit,
    /// The value of an integer or float attribute, whose type is the MLIR text.
    Scalar(Scalar, &'static str),
    /// The text of a string attribute.
    Str,
    /// The name in a flat symbol reference.
    FlatSymbol,
    /// The type in a type attribute.
    Type(View),
    AffineMap,
    IntegerSet,
    /// A value of an enum, stored as a signless integer attribute of the enum's width.
    Enum(EnumId),
    /// A value of an enum, stored as the one parameter of an `EnumAttr`.
    EnumDef(EnumId, DefId),
    /// The elements of a dense array.
    DenseArray(Scalar),
    /// The elements of an array attribute that has a constraint on its elements.
    Array(Box<AttrRepr>),
    /// An option, stored as an array attribute of at most one element.
    AtMostOne(Box<AttrRepr>),
    /// The attribute itself.
    Attr(View),
}

/// What a parameter of a type or an attribute holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ParamRepr {
    Scalar(Scalar),
    Str,
    Enum(EnumId),
    Type(View),
    Attr(View),
    List(Box<ParamRepr>),
}

/// The scalar with this name in Rust or in C++.
pub(crate) fn scalar_named(name: &str) -> Option<Scalar> {
    let int = |bits, signed| Some(Scalar::Int { bits, signed });
    match name {
        "bool" => Some(Scalar::Bool),
        "i8" | "int8_t" => int(8, true),
        "u8" | "uint8_t" | "unsigned char" => int(8, false),
        "i16" | "int16_t" | "short" => int(16, true),
        "u16" | "uint16_t" | "unsigned short" => int(16, false),
        "i32" | "int32_t" | "int" | "signed" => int(32, true),
        "u32" | "uint32_t" | "unsigned" | "unsigned int" => int(32, false),
        "i64" | "isize" | "int64_t" | "long" | "long long" | "APInt" => int(64, true),
        "u64" | "usize" | "uint64_t" | "size_t" | "unsigned long" | "unsigned long long" => int(64, false),
        "f32" | "float" => Some(Scalar::Float { bits: 32 }),
        "f64" | "double" | "APFloat" => Some(Scalar::Float { bits: 64 }),
        _ => None,
    }
}
