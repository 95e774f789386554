//! What the typed views of builtin types and attributes share.

/// Declares a view of the handles whose data matches a pattern.
macro_rules! view {
    ($(#[$doc:meta])* $name:ident, $handle:ident, $view:ident, $cast:ident, $pattern:pat $(if $guard:expr)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub(crate) $handle);

        impl $crate::context::$view for $name {
            #[inline]
            fn $cast(cx: &Context, handle: $handle) -> Option<Self> {
                matches!(handle.data(cx), $pattern $(if $guard)?).then_some(Self(handle))
            }
        }

        impl std::ops::Deref for $name {
            type Target = $handle;

            fn deref(&self) -> &$handle {
                &self.0
            }
        }

        impl From<$name> for $handle {
            fn from(view: $name) -> $handle {
                view.0
            }
        }
    };
}

/// Lets views convert to the view of a family that they belong to.
macro_rules! family {
    ($family:ident: $($member:ident),+) => {
        $(impl From<$member> for $family {
            fn from(member: $member) -> Self {
                Self(member.0)
            }
        })+
    };
}
