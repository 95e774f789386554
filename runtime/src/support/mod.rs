//! Numbers, lists and limits. Nothing here knows types or ops.

pub(crate) mod limits;
mod list;
pub(crate) mod number;
pub(crate) mod owner;

pub use list::List;
pub use number::{ApFloat, ApInt, FloatKind};
pub(crate) use opsmith_ods::schema::is_bare_identifier;

/// Implements `Debug` as the type's name alone, where its fields are too large or too private to show.
macro_rules! debug_by_name {
    ($name:ident $(<$($lifetime:lifetime),*>)?) => {
        impl std::fmt::Debug for $name $(<$($lifetime),*>)? {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use debug_by_name;
