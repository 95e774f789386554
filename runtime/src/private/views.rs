//! The impls that every generated view has.

use std::any::Any;
use std::fmt;

use super::defs::Defined;
use crate::context::Context;
use crate::dialect::OpKind;
use crate::ir::{Ir, Op};

/// A table of an interface's methods, as `T` implements them.
pub trait MethodsOf<T>: 'static {
    const METHODS: &'static Self;
}

/// The table `T` of an interface that ops of this kind have.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn kind_methods<T: Any>(cx: &Context, kind: OpKind) -> Option<&'static T> {
    kind.info(cx).interfaces.methods()
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn op_methods<T: Any>(ir: &Ir, op: Op) -> Option<&'static T> {
    kind_methods(ir, op.kind(ir))
}

#[inline]
pub fn def_methods<T: Any>(cx: &Context, handle: impl Defined) -> Option<&'static T> {
    cx.catalog.def(handle.definition(cx)?.0).interfaces.methods()
}

pub fn debug_view(f: &mut fmt::Formatter<'_>, name: &str, handle: &dyn fmt::Debug) -> fmt::Result {
    f.debug_tuple(name).field(handle).finish()
}

/// Makes `$name` behave as the handle in its field `$field`.
#[doc(hidden)]
#[macro_export]
macro_rules! __handle_view {
    ($name:ident, $field:tt, $handle:ty) => {
        $crate::__private::handle_view!(@without_from $name, $field, $handle);

        impl ::core::convert::From<$name> for $handle {
            #[inline]
            fn from(view: $name) -> Self {
                view.$field
            }
        }
    };
    (@without_from $name:ident, $field:tt, $handle:ty) => {
        impl ::core::marker::Copy for $name {}

        impl ::core::clone::Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl ::core::ops::Deref for $name {
            type Target = $handle;

            #[inline]
            fn deref(&self) -> &$handle {
                &self.$field
            }
        }

        impl ::core::cmp::PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.$field == other.$field
            }
        }

        impl ::core::cmp::Eq for $name {}

        impl ::core::hash::Hash for $name {
            #[inline]
            fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) {
                ::core::hash::Hash::hash(&self.$field, state)
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::debug_view(f, ::core::stringify!($name), &self.$field)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __op_view {
    ($name:ident, $schema:expr) => {
        $crate::__private::handle_view!(@without_from $name, 0, $crate::Op);

        impl $crate::DeclaredOp for $name {
            const SCHEMA: &'static $crate::__private::schema::Op = $schema;

            #[inline]
            fn __wrap(op: $crate::Op) -> Self {
                Self(op)
            }
        }
    };
}

/// The impls of the view of a `TypeDef` or an `AttrDef`.
#[doc(hidden)]
#[macro_export]
macro_rules! __def_view {
    ($handle:ident, $view:ident, $cast:ident, $name:ident, $schema:expr) => {
        $crate::__private::handle_view!($name, 0, $crate::$handle);

        impl $crate::__private::DeclaredDef for $name {
            const SCHEMA: &'static $crate::__private::schema::Def = $schema;

            #[inline]
            fn __wrap(handle: $crate::$handle) -> Self {
                Self(handle)
            }
        }

        impl $crate::$view for $name {
            #[inline]
            fn $cast(cx: &$crate::Context, handle: $crate::$handle) -> ::core::option::Option<Self> {
                $crate::__private::cast_def(cx, handle)
            }
        }
    };
}

/// The impls of an interface's view, which holds a `handle` and a table of `methods`.
#[doc(hidden)]
#[macro_export]
macro_rules! __dynamic_view {
    (op, $($rest:tt)*) => {
        $crate::__private::dynamic_view!(Op, OpView, from_op, Ir, op_methods, $($rest)*);
    };
    (ty, $($rest:tt)*) => {
        $crate::__private::dynamic_view!(Type, TypeView, from_type, Context, def_methods, $($rest)*);
    };
    (attr, $($rest:tt)*) => {
        $crate::__private::dynamic_view!(Attr, AttrView, from_attr, Context, def_methods, $($rest)*);
    };
    ($handle:ident, $view:ident, $cast:ident, $context:ident, $find:ident, $name:ident, $table:ty) => {
        $crate::__private::handle_view!($name, handle, $crate::$handle);

        impl $name {
            #[doc(hidden)]
            #[inline]
            pub fn __new(handle: $crate::$handle, methods: &'static $table) -> Self {
                Self { handle, methods }
            }
        }

        impl $crate::$view for $name {
            #[inline]
            fn $cast(cx: &$crate::$context, handle: $crate::$handle) -> ::core::option::Option<Self> {
                $crate::__private::$find(cx, handle).map(|methods| Self { handle, methods })
            }
        }
    };
}
