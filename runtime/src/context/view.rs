//! What types and attributes, and their typed views, share.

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

/// The methods of a handle whose `$data` is interned in this table of the context.
macro_rules! interned_in {
    ($table:ident, $data:ident) => {
        /// Interns `data` unchecked. It must be valid and in normal form.
        pub(crate) fn intern(cx: &Context, data: $data<'_>) -> Self {
            let store = |data: $data<'_>| {
                let mut extent = Extent::leaf(data.own_size(cx));
                data.visit_sub_elements(&mut |element| extent.include(element.extent(cx)));
                (data.into_owned(), extent)
            };
            Self(cx.$table.intern(data, |stored, data| stored.0 == *data, store))
        }

        #[inline]
        #[track_caller]
        pub(crate) fn data(self, cx: &Context) -> &$data<'static> {
            &cx.$table.get(self.0).0
        }

        pub(crate) fn extent(self, cx: &Context) -> Extent {
            cx.$table.get(self.0).1
        }

        /// A dense number from 0, for side tables.
        pub(crate) const fn index(self) -> usize {
            index_of(self.0)
        }

        /// The handle as a number, to pack with others.
        pub(crate) const fn to_bits(self) -> u32 {
            self.0.get() - 1
        }

        pub(crate) const fn from_bits(bits: u32) -> Self {
            Self(id_at(bits))
        }
    };
}
