//! The impls of the interfaces that an op, a type or an attribute lists without declaring their methods.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::ext::IdentExt;

use super::Emitter;
use super::names::ident;
use super::scope::allow_lints;
use super::signature::Signature;
use crate::model::{Input, InterfaceId, Item, Trait, TraitKind};

/// The inherent methods of a view that the spec gives or generates. A generated one is stored with its number of
/// parameters, to tell whether it implements an interface's method or only shares its name.
#[derive(Default)]
pub(super) struct Inherent {
    methods: HashMap<String, Option<usize>>,
    /// The accessor of each part, which has another name than the part if that was taken.
    accessors: HashMap<String, Ident>,
}

impl Inherent {
    /// Those that the author wrote in the spec.
    pub(super) fn written(names: &[Ident]) -> Self {
        Self { methods: names.iter().map(|name| (name.to_string(), None)).collect(), ..Self::default() }
    }

    pub(super) fn add(&mut self, name: &Ident, parameters: usize) {
        self.methods.insert(name.to_string(), Some(parameters));
    }

    pub(super) fn name_accessor(&mut self, part: &str, method: &Ident) {
        self.accessors.insert(part.to_owned(), method.clone());
    }

    pub(super) fn accessor(&self, part: &str) -> Ident {
        self.accessors.get(part).cloned().unwrap_or_else(|| ident(part))
    }

    /// Whether the method of this name stands for the interface's; `None` if there is no such method.
    fn answers(&self, signature: &Signature) -> Option<bool> {
        let expected = signature.arguments.len() + usize::from(!signature.is_static);
        self.methods.get(&signature.name.to_string()).map(|parameters| parameters.is_none_or(|count| count == expected))
    }
}

impl Emitter<'_> {
    pub(super) fn implementations(&self, owner: &Item, traits: &[Trait], inherent: &Inherent) -> TokenStream {
        let listed = traits.iter().filter_map(|listed| match &listed.kind {
            TraitKind::Interface(used) if !used.declares_methods => Some(used.interface),
            _ => None,
        });
        listed.map(|id| self.implementation(owner, traits, id, inherent)).collect()
    }

    /// Forwards each required method to the view's method of that name, and each other if the spec gives the view one.
    fn implementation(&self, owner: &Item, traits: &[Trait], id: InterfaceId, inherent: &Inherent) -> TokenStream {
        let (interface, view) = (&self.model[id], self.path(owner));
        let mut methods = TokenStream::new();
        let (mut handwritten, mut defaults) = (Vec::new(), Vec::new());
        for method in interface.methods.iter().filter(|method| method.body.is_none()) {
            let signature = self.signature(interface, method);
            let (head, Signature { name, arguments, is_static, .. }) = (signature.in_trait(), &signature);
            let answers = inherent.answers(&signature);
            if answers == Some(true) {
                let receiver = (!is_static).then(|| quote!(self,));
                let call = converted(&signature, quote!(Self::#name(#receiver #(#arguments),*)));
                methods.extend(quote!(#[inline] #head { #call }));
            } else if let Some(function) = method.declared_by(traits).filter(|_| interface.item.input == Input::Prelude)
            {
                let (function, subject) = (ident(function), if *is_static { quote!(::<Self>) } else { quote!() });
                let receiver = (!is_static).then(|| quote!(*self,));
                methods.extend(quote!(#head { __rt::__private::#function #subject(#receiver #(#arguments),*) }));
                defaults.push(signature.name);
            } else if method.default.is_none() && (self.is_refused || owner.is_broken) {
                methods.extend(quote!(#head { loop {} }));
            } else if method.default.is_none() {
                let receiver = (!is_static).then(|| quote!(*self,));
                methods.extend(quote!(#[inline] #head { (__handwritten::METHODS.#name)(#receiver #(#arguments),*) }));
                handwritten.push(signature);
            } else if answers.is_none() {
                defaults.push(signature.name);
            }
        }
        let path = self.path(&interface.item);
        let unshadowed = (!defaults.is_empty()).then(|| self.unshadowed(owner, id, &defaults));
        if methods.is_empty() {
            return quote!(impl #path for #view {} #unshadowed);
        }
        let handwritten = (!handwritten.is_empty()).then(|| self.handwritten(owner, id, &handwritten));
        let block = self.in_scope(interface.item.input, quote!(#handwritten impl #path for #view { #methods }));
        let allow = allow_lints();
        quote!(#allow const _: () = #block; #unshadowed)
    }

    /// Makes rustc refuse an inherent method that is named like a default method of the interface, since it looks like
    /// an override and would never be called as one.
    ///
    /// The check declares a trait with a constant of each name. An inherent method is found before that constant, and
    /// then fails the bound `IsDefault`.
    fn unshadowed(&self, owner: &Item, id: InterfaceId, methods: &[Ident]) -> TokenStream {
        let (name, interface) = (ident(&owner.rust_name), &self.model[id]);
        let (listed, rust_trait) = (interface.kind.declaring_class(), &interface.item.rust_name);
        let message = format!("a method of `{name}` has the name of one of `{rust_trait}`, but does not override it");
        let note = format!(
            "list `{listed}<{}>` in the spec and move the method to `impl {rust_trait} for {name}`, or rename it",
            interface.item.record.name()
        );
        let allow = allow_lints();
        quote! {
            #allow
            #[allow(non_upper_case_globals)]
            const _: () = {
                mod __defaults {
                    #[diagnostic::on_unimplemented(message = #message, label = "`{Self}` would never be called for the interface", note = #note)]
                    trait IsDefault {}
                    impl IsDefault for () {}
                    trait Defaults { #(const #methods: () = ();)* }
                    impl Defaults for super::#name {}
                    fn check() { let _: &[&dyn IsDefault] = &[#(&super::#name::#methods),*]; }
                }
            };
        }
    }

    /// Calls the inherent methods that the author wrote in Rust, from a module that does not import the interface's
    /// trait. With the trait in scope, a missing method would resolve to the trait's own and recurse for ever. Here it
    /// resolves to a fallback whose error says what to write.
    fn handwritten(&self, owner: &Item, id: InterfaceId, signatures: &[Signature]) -> TokenStream {
        let (name, interface) = (ident(&owner.rust_name), &self.model[id].item.rust_name);
        let table = self.method_table(id).into_iter();
        let table = match table.clone().next().is_some_and(|first| first.to_string() == "self") {
            true => table.skip(3).collect::<TokenStream>(),
            false => table.collect(),
        };
        let (mut fallbacks, mut values) = (TokenStream::new(), TokenStream::new());
        for (position, signature) in signatures.iter().enumerate() {
            let Signature { name: method, arguments, is_static, .. } = signature;
            let message = format!("`{name}` lists the interface `{interface}` but has no method `{}`", method.unraw());
            let head = signature.in_note();
            let note = format!("write `{head}` in `impl {name}` or in the spec's `extraClassDeclaration`");
            let (needed, fallback) = (format_ident!("Needed{position}"), format_ident!("Fallback{position}"));
            let count = arguments.len() + usize::from(!is_static);
            let types: Vec<Ident> = (0..count).map(|at| format_ident!("A{at}")).collect();
            fallbacks.extend(quote! {
                #[diagnostic::on_unimplemented(message = #message, label = "a method is missing", note = #note)]
                trait #needed<R> {}
                trait #fallback {
                    fn #method<#(#types,)* R: #needed<Self>>(#(_: #types),*) -> R where Self: Sized { loop {} }
                }
                impl #fallback for super::#name {}
            });
            let (this, receiver) =
                if *is_static { (quote!(), quote!()) } else { (quote!(__this,), quote!(super::#name(__this),)) };
            values.extend(quote!(#method: |#this #(#arguments),*| super::#name::#method(#receiver #(#arguments),*),));
        }
        quote! {
            mod __handwritten {
                #fallbacks
                #[allow(clippy::needless_update)]
                pub(super) const METHODS: super::#table = super::#table {
                    #values
                    ..*<super::#table as super::__rt::__private::MethodsOf<super::#name>>::METHODS
                };
            }
        }
    }
}

/// Lets an accessor answer a method that returns something wider, such as an option.
fn converted(signature: &Signature, call: TokenStream) -> TokenStream {
    if signature.output.is_empty() { call } else { quote!(::core::convert::Into::into(#call)) }
}
