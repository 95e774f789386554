//! The views of the types and attributes that a spec defines.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;

use super::implementations::Inherent;
use super::names::{Namespace, ident, snake};
use super::repr::Repr;
use super::{Emitter, docs, index, markdown};
use crate::model::{Def, DefKind, Param};

impl Emitter<'_> {
    /// Everything that is generated for the def at `position` among the schema's types, or among its attributes.
    pub(super) fn def(&self, def: &Def, position: usize) -> TokenStream {
        let (name, position) = (ident(&def.item.rust_name), index(position));
        let doc = docs::def(self.model, def, 0);
        let (handle, view) = match def.kind {
            DefKind::Type => (
                quote!(__rt::Type),
                quote!(def_view!(Type, TypeView, from_type, #name, &self::__opsmith_tables::SPEC.types[#position])),
            ),
            DefKind::Attr => (
                quote!(__rt::Attr),
                quote!(def_view!(Attr, AttrView, from_attr, #name, &self::__opsmith_tables::SPEC.attrs[#position])),
            ),
        };
        let extra = self.extra_declarations(&def.item, def.members.extra_declarations);
        let mut names = Namespace::default();
        let mut inherent = Inherent::written(&extra.functions);
        extra.functions.iter().for_each(|function| drop(names.try_claim(&function.unraw().to_string())));
        let named_builders = self.named_builders(&def.item, &def.members, quote!(cx: &__rt::Context), &mut names);
        let constructors = self.constructors(def, &mut names);

        let mut accessors = TokenStream::new();
        for (position, param) in def.params.iter().enumerate() {
            let (name, position) = (names.claim(&snake(param.name.text)), index(position));
            inherent.add(&name, 2);
            let Repr { output, codec, .. } = self.param_value(param);
            let separator = if param.summary.is_empty() { "" } else { ": " };
            let doc = format!(
                "The parameter {}{separator}{}.",
                markdown::code(param.name.text),
                markdown::line(param.summary)
            );
            accessors.extend(quote! {
                #[doc = #doc]
                #[inline]
                pub fn #name(self, cx: &__rt::Context) -> #output { __rt::__private::param(cx, self.0, #position, #codec) }
            });
        }
        let implementations = self.implementations(&def.item, &def.traits, &inherent);
        let (extra, definitions) = (extra.tokens, self.extra_definitions(&def.item, def.members.extra_definitions));
        quote! {
            #[doc = #doc]
            pub struct #name(#handle);
            __rt::__private::#view;
            #[allow(clippy::too_many_arguments)]
            impl #name {
                #constructors
                #accessors
            }
            #named_builders #extra #definitions #implementations
        }
    }

    fn constructors(&self, def: &Def, names: &mut Namespace) -> TokenStream {
        let is_skipped = def.members.skip_default_builders.is_some() || names.contains("new");
        let (visibility, infix) = if is_skipped { (quote!(), "default_") } else { (quote!(pub), "") };
        let (new, try_new) = (names.claim(&format!("{infix}new")), names.claim(&format!("try_{infix}new")));
        let mut taken = Namespace::with(&["cx"]);
        let (mut arguments, mut types, mut params) = (Vec::new(), Vec::new(), Vec::new());
        for param in &def.params {
            let (name, Repr { input, codec, .. }) = (taken.claim(&snake(param.name.text)), self.param_value(param));
            params.push(quote!(__rt::__private::to_param(cx, #codec, #name)));
            arguments.push(name);
            types.push(input);
        }
        let noun = if def.kind == DefKind::Type { "type" } else { "attribute" };
        let new_doc = format!(
            "The {noun} with these parameters.\n\n# Panics\n\nIf `{try_new}` refuses them, or the dialect is not registered."
        );
        let try_doc = format!("The {noun} with these parameters.\n\n# Errors\n\nIf they break the {noun}'s rules.");
        quote! {
            #[doc = #new_doc]
            #[inline]
            #[track_caller]
            #visibility fn #new(cx: &__rt::Context, #(#arguments: #types),*) -> Self {
                __rt::__private::expect_valid(Self::#try_new(cx, #(#arguments),*))
            }

            #[doc = #try_doc]
            #[inline]
            #visibility fn #try_new(cx: &__rt::Context, #(#arguments: #types),*) -> ::core::result::Result<Self, __rt::InvalidParameters> {
                __rt::__private::define(cx, ::std::vec![#(#params),*])
            }
        }
    }

    fn param_value(&self, param: &Param) -> Repr {
        let repr = self.param_repr(&param.repr);
        if param.optional { repr.optional() } else { repr }
    }
}
