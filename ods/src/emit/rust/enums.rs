//! Integer enums and bit enums.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::names::{self, Namespace, ident};
use super::{Emitter, docs, index, markdown};
use crate::model::Enum;

impl Emitter<'_> {
    /// The Rust type of the enum at `position` among the spec's own.
    pub(super) fn enumeration(&self, enumeration: &Enum, position: usize) -> TokenStream {
        let schema = enumeration.schema;
        let (name, position) = (ident(&enumeration.item.rust_name), index(position));
        let doc = docs::enumeration(enumeration, 0);
        let integer = format_ident!("u{}", schema.bits.clamp(8, 64).next_power_of_two());
        let docs = schema.cases.iter().map(|case| format!("Written {}.", markdown::code(case.keyword)));
        let mask = u64::MAX >> (64 - schema.bits.clamp(1, 64));
        let values = schema.cases.iter().map(|case| Literal::u64_unsuffixed(case.value & mask));
        let schema_path = quote!(self::__opsmith_tables::ENUMS[#position]);
        let derives = quote! {
            ::core::clone::Clone, ::core::marker::Copy, ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash
        };

        if schema.flags.is_some() {
            let mut taken = Namespace::default();
            let cases = enumeration.cases.iter().map(|case| taken.claim(&names::constant(case.symbol.text)));
            return quote! {
                #[doc = #doc]
                #[derive(#derives, ::core::default::Default)]
                pub struct #name(#integer);
                impl #name {
                    #(#[doc = #docs] pub const #cases: Self = Self(#values);)*
                }
                __rt::__private::bit_enum!(#name, #integer, #schema_path);
            };
        }
        let mut taken = Namespace::with(&["ALL"]);
        let cases: Vec<_> =
            enumeration.cases.iter().map(|case| taken.claim(&names::variant(case.symbol.text))).collect();
        let non_exhaustive = enumeration.is_non_exhaustive.then(|| quote!(#[non_exhaustive]));
        quote! {
            #[doc = #doc]
            #[derive(#derives, ::core::fmt::Debug)]
            #non_exhaustive
            pub enum #name {
                #(#[doc = #docs] #cases,)*
            }
            __rt::__private::int_enum!(#name, #integer, #schema_path, [#(#cases),*]);
        }
    }
}
