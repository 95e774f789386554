//! Turns an author's impl of a hook's trait into an entry of a spec's table.

use super::DeclaredDef;
use crate::context::{Attr, Type};
use crate::dialect::Hook;
use crate::ir::{DeclaredOp, Fold};
use crate::transform::{CanonicalPatterns, Canonicalize, MaterializeConstant, Patterns};
use crate::verify::{Verify, VerifyOpAttr, VerifyParams, VerifyRegions};

pub const fn verify<T: DeclaredOp + Verify>() -> Hook {
    Hook::Verify(|op, ir| T::verify(T::__wrap(op), ir))
}

pub const fn verify_regions<T: DeclaredOp + VerifyRegions>() -> Hook {
    Hook::Verify(|op, ir| T::verify_regions(T::__wrap(op), ir))
}

pub const fn op_syntax<T: DeclaredOp + crate::text::CustomSyntax>() -> Hook {
    Hook::OpSyntax {
        parse: T::parse,
        print: |op, p| T::print(T::__wrap(op), p),
        fits: |op, ir| T::fits_custom_form(T::__wrap(op), ir),
    }
}

pub const fn type_syntax<T: DeclaredDef<Target = Type> + crate::text::CustomTypeSyntax>() -> Hook {
    Hook::TypeSyntax { parse: |p| T::parse(p).map(|ty| *ty), print: |ty, p| T::print(T::__wrap(ty), p) }
}

pub const fn attr_syntax<T: DeclaredDef<Target = Attr> + crate::text::CustomAttrSyntax>() -> Hook {
    Hook::AttrSyntax { parse: |p, ty| T::parse(p, ty).map(|attr| *attr), print: |attr, p| T::print(T::__wrap(attr), p) }
}

pub const fn fold<T: DeclaredOp + Fold>() -> Hook {
    Hook::Fold(|op, folder| T::fold(T::__wrap(op), folder))
}

pub const fn patterns<T: CanonicalPatterns>() -> Hook {
    Hook::Patterns(T::canonical_patterns)
}

pub const fn canonicalize<T: DeclaredOp + Canonicalize>() -> Hook {
    Hook::Patterns(|patterns| {
        add_canonicalize::<T>(patterns);
    })
}

fn add_canonicalize<T: DeclaredOp + Canonicalize>(patterns: &mut Patterns) -> &mut Patterns {
    patterns.add(T::canonicalize).named(&[T::NAME, ".canonicalize"].concat())
}

pub const fn patterns_and_canonicalize<T: DeclaredOp + CanonicalPatterns + Canonicalize>() -> Hook {
    Hook::Patterns(|patterns| T::canonical_patterns(add_canonicalize::<T>(patterns)))
}

pub const fn verify_type<T: DeclaredDef<Target = Type> + VerifyParams>() -> Hook {
    Hook::VerifyType(|ty, cx| T::verify_params(T::__wrap(ty), cx))
}

pub const fn verify_attr<T: DeclaredDef<Target = Attr> + VerifyParams>() -> Hook {
    Hook::VerifyAttr(|attr, cx| T::verify_params(T::__wrap(attr), cx))
}

pub const fn materialize_constant<T: MaterializeConstant>() -> Hook {
    Hook::MaterializeConstant(T::materialize_constant)
}

pub const fn verify_op_attr<T: VerifyOpAttr>() -> Hook {
    Hook::VerifyOpAttr(T::verify_op_attr)
}

/// What the transformer of a `TypesMatchWith` may give: a type or a view of one, or an option of either.
pub trait Transformed {
    fn into_type(self) -> Option<Type>;
}

impl<T: crate::context::TypeView> Transformed for T {
    fn into_type(self) -> Option<Type> {
        Some(self.into())
    }
}

impl<T: crate::context::TypeView> Transformed for Option<T> {
    fn into_type(self) -> Option<Type> {
        self.map(Into::into)
    }
}

pub fn transformed(ty: impl Transformed) -> Option<Type> {
    ty.into_type()
}

/// The items of the slice that a `RustClosure` is given.
pub fn unpacked<T: Copy, const N: usize>(items: &[T]) -> [T; N] {
    let wrong = |_| panic!("a `RustClosure` that names {N} items is given {}", items.len());
    items.try_into().unwrap_or_else(wrong)
}
