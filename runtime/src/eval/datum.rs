//! What a value holds while a program runs.

use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::rc::Rc;

use super::{Array, Buffer, Eval, Fault, Poison};
use crate::context::{
    Attr, BaseMemRefType, ComplexType, Context, FunctionType, ShapedType, SymbolRefAttr, Type, compatible_shapes,
};
use crate::ir::Op;
use crate::support::{ApFloat, ApInt, FloatKind};

/// What a value holds while a program runs. It is cheap to clone.
///
/// Equality is that of the bits, with all NaNs alike. Buffers are equal if their shapes and present contents are.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Datum {
    /// An integer or an index.
    Int(ApInt),
    /// A float.
    Float(ApFloat),
    /// The real and the imaginary part of a complex number.
    Complex(Rc<[Datum; 2]>),
    /// A vector or a tensor.
    Array(Rc<Array>),
    /// A memref.
    Buffer(Rc<Buffer>),
    /// A function, and the name by which it was found.
    Function(Op, SymbolRefAttr),
    /// A constant of a dialect's type.
    Attr(Attr),
    /// Any other value of a dialect's type.
    Custom(Rc<dyn Custom>),
    /// A value that is harmless until something depends on it.
    Poison(Poison),
    /// What memory holds until it is written.
    #[default]
    Uninitialized,
}

/// A Rust value that stands for one of a dialect's type. Every type that can be compared and shown has this trait.
pub trait Custom: Any + Debug {
    /// Whether `other` has the same type and value.
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + Debug + PartialEq> Custom for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

macro_rules! accessors {
    ($($name:ident $noun:literal $pattern:pat => $value:expr, $ty:ty;)*) => {$(
        #[doc = concat!("The datum as ", $noun, ". It is a fault if it is anything else, poison included.")]
        #[inline]
        pub fn $name(&self) -> Eval<$ty> {
            match self {
                $pattern => Ok($value),
                _ => Err(self.misused($noun)),
            }
        }
    )*};
}

impl Datum {
    accessors! {
        int "an integer" Self::Int(int) => int, &ApInt;
        float "a float" Self::Float(float) => *float, ApFloat;
        array "a vector or a tensor" Self::Array(array) => array, &Rc<Array>;
        buffer "a memref" Self::Buffer(buffer) => buffer, &Rc<Buffer>;
        attr "a constant of a dialect's type" Self::Attr(attr) => *attr, Attr;
    }

    /// The signed value of an integer.
    #[inline]
    pub fn index(&self) -> Eval<i64> {
        self.int()?.to_i64().ok_or_else(|| Fault::unsupported("an integer does not fit 64 bits"))
    }

    /// Whether an integer is not zero.
    #[inline]
    pub fn bool(&self) -> Eval<bool> {
        Ok(!self.int()?.is_zero())
    }

    /// Wraps a Rust value.
    pub fn custom(value: impl Custom) -> Self {
        Self::Custom(Rc::new(value))
    }

    /// The `T` that [`custom`](Self::custom) wrapped.
    pub fn downcast<T: Custom>(&self) -> Eval<&T> {
        let value = if let Self::Custom(value) = self { (&**value as &dyn Any).downcast_ref() } else { None };
        value.ok_or_else(|| self.misused(std::any::type_name::<T>()))
    }

    #[cold]
    pub(super) fn misused(&self, expected: &str) -> Fault {
        match self {
            Self::Poison(poison) => Fault::using(*poison),
            Self::Uninitialized => Fault::unsupported("it uses a value that was given no datum"),
            _ => Fault::unsupported(format_args!("it expected {expected}, but got {}", self.briefly())),
        }
    }

    /// Its text for a message, without the elements.
    pub(super) fn briefly(&self) -> String {
        match self {
            Self::Array(array) => format!("an array of shape {:?}", array.shape()),
            Self::Buffer(buffer) => format!("a memref of shape {:?}", buffer.shape()),
            scalar => scalar.to_string(),
        }
    }

    /// Whether this may stand for `original`: it is equal, except that anything stands for poison or for an
    /// uninitialised element.
    pub fn refines(&self, original: &Self) -> bool {
        let all = |new: &[Self], old: &[Self]| new.len() == old.len() && new.iter().zip(old).all(|(a, b)| a.refines(b));
        match (self, original) {
            (_, Self::Poison(_) | Self::Uninitialized) => true,
            (Self::Poison(_), Self::Array(old)) => old.elements().iter().all(|old| self.refines(old)),
            (Self::Int(new), Self::Int(old)) => new == old,
            (Self::Float(new), Self::Float(old)) => {
                new == old || (new.kind() == old.kind() && new.is_nan() && old.is_nan())
            }
            (Self::Complex(new), Self::Complex(old)) => all(&**new, &**old),
            (Self::Array(new), Self::Array(old)) => new.shape() == old.shape() && all(new.elements(), old.elements()),
            (Self::Buffer(new), Self::Buffer(old)) => {
                (new.shape(), new.is_freed()) == (old.shape(), old.is_freed())
                    && match (new.contents(), old.contents()) {
                        (Some(new), Some(old)) => all(&new, &old),
                        _ => new.layout() == old.layout() && all(&new.whole_memory(), &old.whole_memory()),
                    }
            }
            (Self::Function(_, new), Self::Function(_, old)) => new == old,
            (Self::Attr(new), Self::Attr(old)) => new == old,
            (Self::Custom(new), Self::Custom(old)) => (**new).equals(&**old as &dyn Any),
            _ => false,
        }
    }

    /// Checks that a value of type `ty` can hold this. Of many elements, it looks at the first.
    #[inline]
    pub(super) fn check(&self, cx: &Context, ty: Type) -> Eval {
        match self {
            Self::Int(int) if ty.int_or_index_width(cx) == Some(int.width()) => Ok(()),
            Self::Float(float) if ty == Type::float(float.kind()) => Ok(()),
            _ => self.check_others(cx, ty),
        }
    }

    fn check_others(&self, cx: &Context, ty: Type) -> Eval {
        let check_shape = |shape: &[i64]| match ty.ranked_shape(cx) {
            Some(declared) if !compatible_shapes(declared, shape) => {
                Err(Fault::undefined(format_args!("the shape {shape:?} is not that of {}", ty.quoted(cx))))
            }
            _ => Ok(()),
        };
        let (element, is_memref) = (ty.element_or_self(cx), ty.is::<BaseMemRefType>(cx));
        match self {
            Self::Poison(_) => Ok(()),
            Self::Array(array) if ty.is::<ShapedType>(cx) && !is_memref => {
                check_shape(array.shape())?;
                array.elements().first().map_or(Ok(()), |first| first.check(cx, element))
            }
            Self::Buffer(buffer) if is_memref && buffer.element() == element => check_shape(buffer.shape()),
            Self::Complex(_) if ty.is::<ComplexType>(cx) => Ok(()),
            Self::Function(..) if ty.is::<FunctionType>(cx) => Ok(()),
            _ if !is_builtin(cx, ty) => Ok(()),
            _ => Err(self.misused(&format!("a value of type {}", ty.quoted(cx)))),
        }
    }
}

/// Whether the interpreter fixes what stands for a value of this type. For any other, its dialect does.
pub(super) fn is_builtin(cx: &Context, ty: Type) -> bool {
    ty.is_int_or_index_or_float(cx) || ty.is::<ShapedType>(cx) || ty.is::<ComplexType>(cx) || ty.is::<FunctionType>(cx)
}

impl PartialEq for Datum {
    fn eq(&self, other: &Self) -> bool {
        self.refines(other) && other.refines(self)
    }
}

macro_rules! conversions {
    ($($(#[$doc:meta])* $value:ident: $from:ty => $datum:expr;)*) => {$(
        $(#[$doc])*
        impl From<$from> for Datum {
            #[inline]
            fn from($value: $from) -> Self {
                $datum
            }
        }
    )*};
}

conversions! {
    int: ApInt => Self::Int(int);
    float: ApFloat => Self::Float(float);
    array: Array => Self::Array(Rc::new(array));
    buffer: Buffer => Self::Buffer(Rc::new(buffer));
    /// An `i1`.
    truth: bool => Self::Int(ApInt::from_bool(truth));
    /// An `i64` or an `index`.
    int: i64 => Self::Int(ApInt::from_i64(64, int));
    /// An `f32`.
    float: f32 => Self::Float(ApFloat::from_bits(FloatKind::F32, float.to_bits().into()));
    /// An `f64`.
    float: f64 => Self::Float(ApFloat::from_f64(FloatKind::F64, float));
}

impl Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(int) if int.width() == 1 => write!(f, "{}", !int.is_zero()),
            Self::Int(int) => f.write_str(&int.to_decimal(true)),
            Self::Float(float) if float.kind().width() <= 32 => write!(f, "{:?}", float.to_f64() as f32),
            Self::Float(float) => write!(f, "{:?}", float.to_f64()),
            Self::Complex(parts) => write!(f, "({}, {})", parts[0], parts[1]),
            Self::Array(array) => nested(f, array.shape(), array.elements()),
            Self::Buffer(buffer) if buffer.is_freed() => f.write_str("a freed buffer"),
            Self::Buffer(buffer) => match buffer.contents().filter(|_| buffer.has_own_cells()) {
                Some(contents) => nested(f, buffer.shape(), &contents),
                None => write!(f, "a view of shape {:?}", buffer.shape()),
            },
            Self::Function(_, name) => Debug::fmt(&Attr::from(*name), f),
            Self::Attr(attr) => Debug::fmt(attr, f),
            Self::Custom(value) => Debug::fmt(value, f),
            Self::Poison(_) => f.write_str("poison"),
            Self::Uninitialized => f.write_str("uninitialised"),
        }
    }
}

/// Writes lists within lists, without recursion, as a rank has no limit.
fn nested(f: &mut fmt::Formatter<'_>, shape: &[i64], elements: &[Datum]) -> fmt::Result {
    let depth = if elements.is_empty() { 1 } else { shape.len() };
    f.write_str(&"[".repeat(depth))?;
    for (position, element) in elements.iter().enumerate() {
        if position > 0 {
            let ended = super::array::ended_dims(shape, position);
            write!(f, "{}, {}", "]".repeat(ended), "[".repeat(ended))?;
        }
        Display::fmt(element, f)?;
    }
    f.write_str(&"]".repeat(depth))
}
