//! The constant that a `SharedHooks` gives an op, and the impls that call its methods.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};

use super::Emitter;
use super::code::Grammar;
use super::implementations::Inherent;
use super::names::{ident, snake};
use super::scope::allow_lints;
use super::signature::Signature;
use crate::model::{Data, Fields, Input, InterfaceId, Method, Op, Shared, Text, TraitKind, method_rust_name};
use crate::schema::HookTrait;

/// What the data of one `SharedHooks` is printed for.
#[derive(Clone, Copy)]
struct Owner<'a> {
    op: &'a Op<'a>,
    inherent: &'a Inherent,
    /// The spec whose names are in scope.
    scope: Input,
}

impl Emitter<'_> {
    pub(super) fn shared_hooks(&self, op: &Op, inherent: &Inherent) -> TokenStream {
        op.shared.iter().map(|shared| self.shared(Owner { op, inherent, scope: shared.path.input }, shared)).collect()
    }

    fn shared(&self, owner: Owner, shared: &Shared) -> TokenStream {
        let (item, constant) = (&owner.op.item, ident(&shared.constant()));
        let (view, ty) = (self.path(item), self.code(item, shared.path, Grammar::Type));
        let fields = self.data_fields(owner, &shared.fields);
        let hooks = shared.hooks.iter().map(|&(hook, _)| {
            let (name, methods) = (ident(hook.name()), hook_methods(hook, &constant));
            quote!(impl __rt::#name for #view { #methods })
        });
        let interfaces = shared.interfaces.iter().map(|&(id, _)| self.shared_interface(owner.op, id, &constant));
        let items = quote! {
            impl #view { const #constant: &'static #ty = &#ty { #fields }; }
            #(#hooks)* #(#interfaces)*
        };
        self.scoped(item, "SharedHooks", shared.path, items)
    }

    /// Forwards the methods that have no default, and those that a `DeclareOpInterfaceMethods` names.
    fn shared_interface(&self, op: &Op, id: InterfaceId, constant: &Ident) -> TokenStream {
        let interface = &self.model[id];
        let overrides = op.traits.iter().flat_map(|listed| match &listed.kind {
            TraitKind::Interface(used) if self.model.interface_with_bases(used.interface).contains(&id) => {
                &used.overrides[..]
            }
            _ => &[],
        });
        let overrides: Vec<String> = overrides.map(|name| method_rust_name(name.text)).collect();
        let is_given = |method: &&Method| {
            method.body.is_none() && (method.default.is_none() || overrides.contains(&method.rust_name()))
        };
        let methods = interface.methods.iter().filter(is_given).map(|method| {
            let signature = self.signature(interface, method);
            let (head, Signature { name, arguments, is_static, .. }) = (signature.in_trait(), &signature);
            let receiver = (!is_static).then(|| quote!(self.into(),));
            quote!(#[inline] #head { Self::#constant.#name(#receiver #(#arguments),*) })
        });
        let (path, view, allow) = (self.path(&interface.item), self.path(&op.item), allow_lints());
        let block = self.in_scope(interface.item.input, quote!(impl #path for #view { #(#methods)* }));
        quote!(#allow const _: () = #block;)
    }

    fn data_fields(&self, owner: Owner, fields: &Fields) -> TokenStream {
        let field = |(name, data): &(crate::model::Name, Data)| {
            let (name, value) = (ident(&snake(name.text)), self.data(owner, data));
            quote!(#name: #value,)
        };
        fields.iter().map(field).collect()
    }

    fn data(&self, owner: Owner, data: &Data) -> TokenStream {
        let code = |text, grammar| self.code(&owner.op.item, text, grammar);
        let placed = |class, text: Text, tokens| {
            let traced = self.traced_expression(class, text, tokens);
            if text.input == owner.scope { quote!({ #traced }) } else { self.in_scope(text.input, traced) }
        };
        match data {
            Data::Bool(value) => value.to_token_stream(),
            Data::Int(value) => Literal::i64_unsuffixed(*value).into_token_stream(),
            Data::Str(text) => text.to_token_stream(),
            Data::List(items) => {
                let items = items.iter().map(|item| self.data(owner, item));
                quote!(&[#(#items),*])
            }
            Data::Expression(text) => placed("RustValue", *text, code(*text, Grammar::Expression)),
            Data::Struct(path, fields) => {
                let (ty, fields) =
                    (code(*path, Grammar::Type), self.data_fields(Owner { scope: path.input, ..owner }, fields));
                placed("RustValue", *path, quote!(#ty { #fields }))
            }
            Data::Closure { parameters, slice_items, body } => {
                let (parameters, items) = (parameters.iter().map(binding), slice_items.iter().map(binding));
                let (slice, unpack) = match slice_items.is_empty() {
                    true => (quote!(), quote!()),
                    false => (quote!(__items), quote!(let [#(#items),*] = __rt::__private::hooks::unpacked(__items);)),
                };
                let statements = code(*body, Grammar::Body);
                placed("RustClosure", *body, quote!(|#(#parameters,)* #slice| { #unpack #statements }))
            }
            Data::Accessor(part) => {
                let (view, method) = (self.path(&owner.op.item), owner.inherent.accessor(&snake(part)));
                quote!(|op, ir| #view::#method(#view(op), ir))
            }
            Data::Attr(text) => quote!(__rt::AttrText::new(#text)),
        }
    }
}

fn binding(name: &Text) -> TokenStream {
    if name.text == "_" { quote!(_) } else { ident(name.text).into_token_stream() }
}

/// The methods of the trait `hook`, each of which calls the method of that name of the op's `constant`.
fn hook_methods(hook: HookTrait, constant: &Ident) -> TokenStream {
    let (shared, option) = (quote!(Self::#constant), quote!(::core::option::Option));
    match hook {
        HookTrait::Verify => quote! {
            fn verify(self, ir: &__rt::Ir) -> __rt::VerifyResult { #shared.verify(self.into(), ir) }
        },
        HookTrait::VerifyRegions => quote! {
            fn verify_regions(self, ir: &__rt::Ir) -> __rt::VerifyResult { #shared.verify_regions(self.into(), ir) }
        },
        HookTrait::Fold => quote! {
            fn fold(self, f: &mut __rt::Folder<'_>) -> #option<__rt::Folded> { #shared.fold(self.into(), f) }
        },
        HookTrait::Canonicalize => quote! {
            fn canonicalize(self, r: &mut __rt::Rewriter<'_>) -> #option<()> { #shared.canonicalize(self.into(), r) }
        },
        HookTrait::CanonicalPatterns => quote! {
            fn canonical_patterns(patterns: &mut __rt::Patterns) { #shared.canonical_patterns::<Self>(patterns) }
        },
        HookTrait::CustomSyntax => quote! {
            fn parse(p: &mut __rt::OpParser<'_>, state: &mut __rt::OpState) -> __rt::ParseResult { #shared.parse(p, state) }
            fn print(self, p: &mut __rt::OpPrinter<'_>) { #shared.print(self.into(), p) }
            fn fits_custom_form(self, ir: &__rt::Ir) -> bool { #shared.fits_custom_form(self.into(), ir) }
        },
        _ => TokenStream::new(),
    }
}
