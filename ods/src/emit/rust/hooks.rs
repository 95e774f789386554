//! The entries of the table through which the runtime calls a spec's Rust.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::code::Grammar;
use crate::model::{CppRole, DefKind, Hook, Item, Subject, Text};

impl Emitter<'_> {
    /// A constant expression of the runtime's type `Hook`.
    pub(super) fn hook(&self, hook: &Hook) -> TokenStream {
        let model = self.model;
        match *hook {
            _ if model.lacks(hook) => quote!(__rt::__private::Hook::Missing),
            Hook::Cpp { role, name, .. } => {
                let variant = match role {
                    CppRole::Pred(Subject::Type) => quote!(TypePred),
                    CppRole::Pred(Subject::Attr) => quote!(AttrPred),
                    CppRole::Pred(Subject::Region) => quote!(RegionPred),
                    CppRole::Pred(Subject::Op) => quote!(OpPred),
                    CppRole::Transform => quote!(Transform),
                    CppRole::OpTrait => quote!(Verify),
                };
                let name = super::names::ident(name);
                quote!(__rt::__private::Hook::#variant(self::#name))
            }
            Hook::Pred(Subject::Type, path) => self.function_hook("RustPred", quote!(TypePred), path),
            Hook::Pred(Subject::Attr, path) => self.function_hook("RustPred", quote!(AttrPred), path),
            Hook::Pred(Subject::Region, path) => self.function_hook("RustPred", quote!(RegionPred), path),
            Hook::Pred(Subject::Op, path) => self.function_hook("RustPred", quote!(OpPred), path),
            Hook::TraitVerifier(Subject::Type, path) => self.function_hook("RustTrait", quote!(VerifyType), path),
            Hook::TraitVerifier(Subject::Attr, path) => self.function_hook("RustTrait", quote!(VerifyAttr), path),
            Hook::TraitVerifier(_, path) => self.function_hook("RustTrait", quote!(Verify), path),
            Hook::Transform(text) => {
                let ty = self.code_about(text, Grammar::Expression, &quote!(()), "ty");
                let hook = quote!(__rt::__private::Hook::Transform(|ty, cx| __rt::__private::hooks::transformed(#ty)));
                self.in_scope(text.input, self.traced_expression("TypesMatchWith", text, hook))
            }
            Hook::OpVerifier(op) => self.trait_hook(quote!(verify), &model[op].item),
            Hook::OpRegionVerifier(op) => self.trait_hook(quote!(verify_regions), &model[op].item),
            Hook::OpFold(op) => self.trait_hook(quote!(fold), &model[op].item),
            Hook::OpCanonicalize(op) => {
                let source = match (model[op].has_canonicalizer, model[op].has_canonicalize_method) {
                    (Some(_), Some(_)) => quote!(patterns_and_canonicalize),
                    (Some(_), None) => quote!(patterns),
                    (None, _) => quote!(canonicalize),
                };
                self.trait_hook(source, &model[op].item)
            }
            Hook::OpSyntax(op) => self.trait_hook(quote!(op_syntax), &model[op].item),
            Hook::DefVerifier(def) => {
                let source = if model[def].kind == DefKind::Type { quote!(verify_type) } else { quote!(verify_attr) };
                self.trait_hook(source, &model[def].item)
            }
            Hook::DefSyntax(def) => {
                let source = if model[def].kind == DefKind::Type { quote!(type_syntax) } else { quote!(attr_syntax) };
                self.trait_hook(source, &model[def].item)
            }
            Hook::OpInterface(op, interface) => {
                interface_hook(self.dynamic_view(interface), self.path(&model[op].item))
            }
            Hook::DefInterface(def, interface) => {
                interface_hook(self.dynamic_view(interface), self.path(&model[def].item))
            }
            Hook::MaterializeConstant(dialect) => self.trait_hook(quote!(materialize_constant), &model[dialect].item),
            Hook::VerifyOpAttr(dialect) => self.trait_hook(quote!(verify_op_attr), &model[dialect].item),
            Hook::Native(index) => self.native_hook(&model.natives[index]),
            Hook::Directive { owner, name, arguments } => self.directive_hook(owner, name, arguments),
            Hook::Bytecode(dialect) => {
                let dialect = self.path(&model[dialect].item);
                quote!(__rt::__private::Hook::Bytecode(&#dialect))
            }
            Hook::Inliner(dialect) => {
                let dialect = self.path(&model[dialect].item);
                quote!(__rt::__private::Hook::Inliner(&#dialect))
            }
        }
    }

    /// A hook that calls a trait which the author implements for `item`.
    fn trait_hook(&self, source: TokenStream, item: &Item) -> TokenStream {
        let path = self.path(item);
        quote!(__rt::__private::hooks::#source::<#path>())
    }

    /// A hook that is a function which the spec names in an instance of `class`.
    fn function_hook(&self, class: &str, variant: TokenStream, text: Text) -> TokenStream {
        let function = self.code_about(text, Grammar::Expression, &quote!(()), "self");
        self.in_scope(
            text.input,
            self.traced_expression(class, text, quote!(__rt::__private::Hook::#variant(#function))),
        )
    }
}

fn interface_hook(dynamic_view: TokenStream, view: TokenStream) -> TokenStream {
    quote!(__rt::__private::Hook::Interface(<#dynamic_view as __rt::Implements<#view>>::IMPLEMENTATION))
}
