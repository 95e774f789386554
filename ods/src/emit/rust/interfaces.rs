//! An interface: the trait that implementations write, the table of its methods, and the dynamic view.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::ext::IdentExt;

use super::code::{self, Grammar};
use super::names::{Namespace, ident};
use super::scope::allow_lints;
use super::signature::Signature;
use super::{Emitter, docs, markdown};
use crate::model::{Input, Interface, InterfaceId, InterfaceKind, Method, Text};

/// The names of the items that are generated for an interface, beside its trait.
fn dynamic_name(interface: &Interface) -> String {
    format!("Dyn{}", interface.item.rust_name)
}

fn table_name(interface: &Interface) -> String {
    format!("__{}Methods", interface.item.rust_name)
}

/// The field of a table that holds the table of the base at `position` in [`Emitter::all_bases`].
fn base_field(position: usize) -> Ident {
    format_ident!("__base{position}")
}

fn handle(kind: InterfaceKind) -> TokenStream {
    match kind {
        InterfaceKind::Op => quote!(__rt::Op),
        InterfaceKind::Type => quote!(__rt::Type),
        InterfaceKind::Attr => quote!(__rt::Attr),
    }
}

impl Emitter<'_> {
    pub(super) fn dynamic_view(&self, id: InterfaceId) -> TokenStream {
        self.path_beside(&self.model[id].item, &dynamic_name(&self.model[id]))
    }

    pub(super) fn method_table(&self, id: InterfaceId) -> TokenStream {
        self.path_beside(&self.model[id].item, &table_name(&self.model[id]))
    }

    /// The items of these interfaces. A trait cannot be declared in a block and still be named, so the traits share a
    /// module that imports both the author's names and the runtime's.
    pub(super) fn interfaces(&self, ids: impl Iterator<Item = InterfaceId>) -> TokenStream {
        let (mut inside, mut outside) = (TokenStream::new(), TokenStream::new());
        let mut traits = Vec::new();
        for id in ids {
            let interface = &self.model[id];
            let signatures: Vec<Signature> = interface.methods.iter().map(|it| self.signature(interface, it)).collect();
            let (name, table) = (ident(&interface.item.rust_name), ident(&table_name(interface)));
            inside.extend([self.interface_trait(id, &signatures), self.table(id, &signatures)]);
            outside.extend(quote! {
                pub use self::__opsmith_interfaces::#name;
                #[doc(hidden)]
                pub use self::__opsmith_interfaces::#table;
            });
            outside.extend(self.dynamic(id, &signatures));
            traits.push(interface.item.rust_name.as_str());
        }
        if traits.is_empty() {
            return TokenStream::new();
        }
        let mut seen = Namespace::with(&traits);
        let own =
            self.own_items().filter(|item| !item.record.is_a("Op")).filter_map(|item| seen.try_claim(&item.rust_name));
        let allow = allow_lints();
        quote! {
            // The author's names, less any `diagnostic`, which would hide rustc's attribute of that name.
            #allow
            mod __opsmith_names {
                pub(super) use super::*;
                mod diagnostic {}
            }
            #allow
            mod __opsmith_interfaces {
                use super::__rt::__private::scope::*;
                use super::__opsmith_names::*;
                use super::{__rt, #(#own),*};
                #inside
            }
            #outside
        }
    }

    fn interface_trait(&self, id: InterfaceId, signatures: &[Signature]) -> TokenStream {
        let (interface, dynamic) = (&self.model[id], self.dynamic_view(id));
        let (item, name) = (&interface.item, ident(&interface.item.rust_name));
        let doc = docs::interface(interface, 0);
        let code = |text, grammar| self.code_about(text, grammar, &quote!(Self), "self");
        let methods = interface.methods.iter().zip(signatures).map(|(method, signature)| {
            let (doc, signature) = (method_doc(method), signature.in_trait());
            match method.body.or(method.default) {
                Some(text) => {
                    let body = code(text, Grammar::Body);
                    (Some((text, method.name.text)), quote!(#[doc = #doc] #signature { #body }))
                }
                None => (None, quote!(#[doc = #doc] #signature;)),
            }
        });
        let extras = [
            (interface.extra_shared_declarations, "extraSharedClassDeclaration"),
            (interface.extra_trait_declarations, "extraTraitClassDeclaration"),
        ];
        let extras = extras.into_iter().filter_map(|(text, field)| {
            let functions = functions(code(text?, Grammar::ImplItems), &syn::Visibility::Inherited);
            Some((Some((text?, field)), quote!(#(#functions)*)))
        });
        // A macro cannot be defined inside a trait, so each definition is put before it.
        let (mut macros, mut items) = (TokenStream::new(), TokenStream::new());
        for (origin, tokens) in methods.chain(extras) {
            let (definition, call) = match origin {
                Some((text, field)) => self.trace(&item.rust_name, field, text, tokens),
                None => (TokenStream::new(), tokens),
            };
            macros.extend(definition);
            items.extend(call);
        }

        let declared = match interface.kind {
            InterfaceKind::Op => quote!(__rt::DeclaredOp),
            kind => {
                let handle = handle(kind);
                quote!(__rt::__private::DeclaredDef<Target = #handle>)
            }
        };
        let bases = interface.bases.iter().map(|&base| self.path(&self.model[base].item));
        let listed = interface.kind.declaring_class();
        let message = format!("`{{Self}}` does not implement the interface `{name}`");
        let note = format!(
            "`{listed}<{name}>` in a spec asks for `impl {name} for {{Self}} {{{{ … }}}}`, and so does attaching it"
        );
        let (mut notes, mut defaults) = (vec![note], Vec::new());
        for (method, signature) in interface.methods.iter().zip(signatures).filter(|(it, _)| it.body.is_none()) {
            match method.default {
                Some(_) => defaults.push(format!("`{}`", signature.name)),
                None => notes.push(format!("the impl must have `{}`", signature.in_note())),
            }
        }
        notes.extend((!defaults.is_empty()).then(|| format!("the impl may override {}", defaults.join(", "))));
        quote! {
            #macros
            #[doc = #doc]
            #[diagnostic::on_unimplemented(message = #message, #(note = #notes),*)]
            pub trait #name: #declared + __rt::HasInterface<#dynamic> #(+ #bases)* { #items }
        }
    }

    /// The struct of function pointers, and its value for each implementation.
    fn table(&self, id: InterfaceId, signatures: &[Signature]) -> TokenStream {
        let interface = &self.model[id];
        let (name, table) = (ident(&interface.item.rust_name), ident(&table_name(interface)));
        let (dynamic, handle) = (self.dynamic_view(id), handle(interface.kind));
        let is_op = interface.kind == InterfaceKind::Op;
        let fields = signatures.iter().map(|Signature { name, generics, types, output, is_static, .. }| {
            let binder = (!generics.is_empty()).then(|| quote!(for #generics));
            let receiver =
                if *is_static { is_op.then(|| quote!(__rt::__private::Asked,)) } else { Some(quote!(#handle,)) };
            quote!(pub #name: #binder fn(#receiver #(#types),*) #output)
        });
        let values = signatures.iter().map(|Signature { name: method, arguments, is_static, .. }| match is_static {
            true if is_op => quote!(#method: |_, #(#arguments),*| <__T as #name>::#method(#(#arguments),*)),
            true => quote!(#method: <__T as #name>::#method),
            false => {
                quote!(#method: |__this, #(#arguments),*| <__T as #name>::#method(__T::__wrap(__this), #(#arguments),*))
            }
        });
        let bases = self.all_bases(id);
        let base_fields: Vec<Ident> = (0..bases.len()).map(base_field).collect();
        let base_tables: Vec<TokenStream> = bases.iter().map(|&base| self.method_table(base)).collect();
        let base_views = bases.iter().map(|&base| self.dynamic_view(base));

        let verifier = match interface.verify.filter(|_| interface.kind == InterfaceKind::Op) {
            Some(_) => quote!(Some(#dynamic::__verify)),
            None => quote!(None),
        };
        let (mut verify, mut verify_regions) = (verifier, quote!(None));
        if interface.verify_with_regions {
            std::mem::swap(&mut verify, &mut verify_regions);
        }
        let subject = if is_op { quote!(Op) } else { quote!(Def) };
        let query_name = &interface.item.rust_name;
        quote! {
            #[doc(hidden)]
            pub struct #table {
                #(#fields,)*
                #(pub #base_fields: &'static #base_tables,)*
            }

            impl<__T: #name> __rt::__private::MethodsOf<__T> for #table {
                const METHODS: &'static Self = &Self {
                    #(#values,)*
                    #(#base_fields: <#base_tables as __rt::__private::MethodsOf<__T>>::METHODS,)*
                };
            }

            impl<__T: #name> __rt::Implements<__T> for #dynamic {
                const SUBJECT: __rt::__private::Subject = __rt::__private::Subject::#subject(__T::SCHEMA);
                const IMPLEMENTATION: __rt::__private::Implementation = __rt::__private::Implementation {
                    name: #query_name,
                    methods: <#table as __rt::__private::MethodsOf<__T>>::METHODS,
                    bases: &[#(<#base_views as __rt::Implements<__T>>::IMPLEMENTATION),*],
                    verify: ::core::option::Option::#verify,
                    verify_regions: ::core::option::Option::#verify_regions,
                };
            }

            impl<__T: #name> ::core::convert::From<__T> for #dynamic {
                #[inline]
                fn from(view: __T) -> Self {
                    Self::__new(*view, <#table as __rt::__private::MethodsOf<__T>>::METHODS)
                }
            }
        }
    }

    fn dynamic(&self, id: InterfaceId, signatures: &[Signature]) -> TokenStream {
        let interface = &self.model[id];
        let (item, name) = (&interface.item, ident(&dynamic_name(interface)));
        let (table, handle) = (self.method_table(id), handle(interface.kind));
        let (noun, view) = match interface.kind {
            InterfaceKind::Op => ("op", quote!(op)),
            InterfaceKind::Type => ("type", quote!(ty)),
            InterfaceKind::Attr => ("attribute", quote!(attr)),
        };
        let doc = format!("Any {noun} that implements [`{}`], which `cast` finds at run time.", item.rust_name);

        let mut taken = Namespace::default();
        let mut methods = TokenStream::new();
        for (method, signature) in interface.methods.iter().zip(signatures) {
            taken.try_claim(&method.rust_name());
            methods.extend(dynamic_method(interface.kind, method, signature, quote!(self.methods)));
            methods.extend(
                (method.is_static && interface.kind == InterfaceKind::Op).then(|| static_method(signature, &table)),
            );
        }
        let methods = self.in_scope(Input::Own, quote!(impl self::#name { #methods }));
        let extras = self.dynamic_extras(interface).map(|(field, text, items)| {
            items.iter().for_each(|function| drop(taken.try_claim(&function_name(function).unwrap_or_default())));
            self.scoped(item, field, text, quote!(impl self::#name { #(#items)* }))
        });
        let extras: TokenStream = extras.collect();
        let verifier = interface.verify.filter(|_| interface.kind == InterfaceKind::Op).map(|text| {
            let body = self.code_about(text, Grammar::Body, &quote!(Self), "self");
            let methods = quote! {
                fn __verify(op: __rt::Op, ir: &__rt::Ir) -> __rt::VerifyResult {
                    ir.cast::<Self>(op).map_or(::core::result::Result::Ok(()), |view| view.__verify_view(ir))
                }
                fn __verify_view(self, ir: &__rt::Ir) -> __rt::VerifyResult { #body }
            };
            self.scoped(item, "verify", text, quote!(impl self::#name { #methods }))
        });
        let bases = self.all_bases(id).into_iter().enumerate();
        let bases = bases.map(|(position, base)| self.inherited(&name, base, base_field(position), &mut taken));
        quote! {
            #[doc = #doc]
            pub struct #name { handle: #handle, methods: &'static #table }
            __rt::__private::dynamic_view!(#view, #name, #table);
            const _: () = #methods;
            #extras #verifier #(#bases)*
        }
    }

    /// The items that the spec gives for the dynamic view, each list with its field and text.
    fn dynamic_extras<'i>(
        &self,
        interface: &Interface<'i>,
    ) -> impl Iterator<Item = (&'static str, Text<'i>, Vec<syn::ImplItem>)> {
        let code = |text| self.code_about(text, Grammar::ImplItems, &quote!(Self), "self");
        let own = interface
            .extra_declarations
            .map(|text| ("extraClassDeclaration", text, code::all(code(text)).unwrap_or_default()));
        let public = syn::Visibility::Public(Default::default());
        let shared = interface
            .extra_shared_declarations
            .map(|text| ("extraSharedClassDeclaration", text, functions(code(text), &public)));
        own.into_iter().chain(shared)
    }

    /// The conversion of the view `name` to that of `base`, and the methods that it has through that.
    fn inherited(&self, name: &Ident, base: InterfaceId, field: Ident, taken: &mut Namespace) -> TokenStream {
        let (interface, view) = (&self.model[base], self.dynamic_view(base));
        let mut methods = TokenStream::new();
        for method in interface.methods.iter().filter(|method| taken.try_claim(&method.rust_name()).is_some()) {
            methods.extend(dynamic_method(
                interface.kind,
                method,
                &self.signature(interface, method),
                quote!(self.methods.#field),
            ));
        }
        for item in self.dynamic_extras(interface).flat_map(|(_, _, items)| items) {
            if let syn::ImplItem::Fn(function) = item
                && let Some(forwarded) = forwarded(&function, &view)
                && taken.try_claim(&function.sig.ident.unraw().to_string()).is_some()
            {
                methods.extend(forwarded);
            }
        }
        let methods = self.in_scope(interface.item.input, quote!(impl self::#name { #methods }));
        quote! {
            const _: () = #methods;
            impl ::core::convert::From<#name> for #view {
                #[inline]
                fn from(view: #name) -> Self { Self::__new(view.handle, view.methods.#field) }
            }
        }
    }

    /// The direct and indirect bases of an interface, nearest first and without repeats.
    fn all_bases(&self, id: InterfaceId) -> Vec<InterfaceId> {
        let mut found = vec![id];
        let mut next = 0;
        while let Some(&derived) = found.get(next) {
            for &base in &self.model[derived].bases {
                if !found.contains(&base) {
                    found.push(base);
                }
            }
            next += 1;
        }
        found.split_off(1)
    }
}

fn method_doc(method: &Method) -> String {
    let description = markdown::blocks(method.description, 0);
    if description.is_empty() { format!("The method {}.", markdown::code(method.name.text)) } else { description }
}

/// A method of a dynamic view, which calls through the table that `table` gives.
fn dynamic_method(kind: InterfaceKind, method: &Method, signature: &Signature, table: TokenStream) -> TokenStream {
    let (doc, head) = (method_doc(method), signature.with_receiver(true));
    let Signature { name, arguments, is_static, .. } = signature;
    let receiver = match is_static {
        true => (kind == InterfaceKind::Op).then(|| quote!(__rt::__private::Asked::Op(self.handle),)),
        false => Some(quote!(self.handle,)),
    };
    quote!(#[doc = #doc] #[inline] pub #head { (#table.#name)(#receiver #(#arguments),*) })
}

/// Calls a static method for a kind of op, when there is no op yet.
fn static_method(signature: &Signature, table: &TokenStream) -> TokenStream {
    let Signature { name, generics, arguments, types, output, .. } = signature;
    let doc = format!("Calls `{}` for ops of this kind, if they have the interface.", name.unraw());
    let (function, context) = (format_ident!("{}_for", name.unraw()), &arguments[0]);
    let output: TokenStream = if output.is_empty() { quote!(()) } else { output.clone().into_iter().skip(2).collect() };
    quote! {
        #[doc = #doc]
        #[inline]
        pub fn #function #generics (op_kind: __rt::OpKind, #(#arguments: #types),*) -> ::core::option::Option<#output> {
            __rt::__private::kind_methods::<#table>(#context, op_kind).map(move |__methods| (__methods.#name)(__rt::__private::Asked::Kind(op_kind), #(#arguments),*))
        }
    }
}

/// The items of an `impl`, with each function given `visibility`.
fn functions(items: TokenStream, visibility: &syn::Visibility) -> Vec<syn::ImplItem> {
    let mut items: Vec<syn::ImplItem> = code::all(items).unwrap_or_default();
    for item in &mut items {
        if let syn::ImplItem::Fn(function) = item {
            function.vis = syn::parse_quote!(#visibility);
        }
    }
    items
}

fn function_name(item: &syn::ImplItem) -> Option<String> {
    let syn::ImplItem::Fn(function) = item else { return None };
    Some(function.sig.ident.unraw().to_string())
}

/// A method that calls `function` on the view `base`, if that is a public method whose parameters have plain names.
fn forwarded(function: &syn::ImplItemFn, base: &TokenStream) -> Option<TokenStream> {
    let syn::ImplItemFn { attrs, vis: syn::Visibility::Public(_), sig, .. } = function else { return None };
    let by_value = matches!(sig.receiver()?.kind, syn::ReceiverKind::Value);
    let arguments = sig.inputs.iter().skip(1).map(|input| match input {
        syn::FnArg::Typed(syn::PatType { pat, .. }) if let syn::Pat::Ident(name) = &**pat => Some(&name.ident),
        _ => None,
    });
    let (name, arguments) = (&sig.ident, arguments.collect::<Option<Vec<_>>>()?);
    let mentions_self = quote!(#sig).to_string().split(|c: char| !c.is_alphanumeric()).any(|word| word == "Self");
    (by_value && !mentions_self).then(|| quote!(#(#attrs)* pub #sig { #base::#name(self.into(), #(#arguments),*) }))
}
