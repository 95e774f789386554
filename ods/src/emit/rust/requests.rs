//! The markers that let an author implement the traits that a spec asks for, and no others.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::names::{Namespace, ident};
use crate::model::{DefKind, Hook, InterfaceId, Item};
use crate::schema::HookTrait;

impl Emitter<'_> {
    pub(super) fn requests(&self) -> TokenStream {
        if !self.is_refused {
            return self
                .lowered
                .hooks
                .iter()
                .filter(|hook| !self.model.lacks(hook))
                .map(|hook| self.request(hook))
                .collect();
        }
        // It is not known what a refused spec asks for, so every impl is allowed, to avoid follow-on errors.
        let mut names = Namespace::default();
        let items =
            self.own_items().filter(|it| !it.record.is_a("Interface") && names.try_claim(&it.rust_name).is_some());
        let allow_all = |item| {
            let (path, hooks) = (self.path(item), HookTrait::ALL.iter().map(|&hook| self.ask(item, hook)));
            quote!(impl<View> __rt::HasInterface<View> for #path {} #(#hooks)*)
        };
        items.map(allow_all).collect()
    }

    fn request(&self, hook: &Hook) -> TokenStream {
        let model = self.model;
        match *hook {
            Hook::OpVerifier(op) => self.ask(&model[op].item, HookTrait::Verify),
            Hook::OpRegionVerifier(op) => self.ask(&model[op].item, HookTrait::VerifyRegions),
            Hook::OpFold(op) => self.ask(&model[op].item, HookTrait::Fold),
            Hook::OpSyntax(op) => self.ask(&model[op].item, HookTrait::CustomSyntax),
            Hook::OpCanonicalize(op) => {
                let op = &model[op];
                let patterns = op.has_canonicalizer.map(|_| self.ask(&op.item, HookTrait::CanonicalPatterns));
                let method = op.has_canonicalize_method.map(|_| self.ask(&op.item, HookTrait::Canonicalize));
                quote!(#patterns #method)
            }
            Hook::DefVerifier(def) => self.ask(&model[def].item, HookTrait::VerifyParams),
            Hook::DefSyntax(def) if model[def].kind == DefKind::Type => {
                self.ask(&model[def].item, HookTrait::CustomTypeSyntax)
            }
            Hook::DefSyntax(def) => self.ask(&model[def].item, HookTrait::CustomAttrSyntax),
            Hook::MaterializeConstant(dialect) => self.ask(&model[dialect].item, HookTrait::MaterializeConstant),
            Hook::Inliner(dialect) => self.ask(&model[dialect].item, HookTrait::Inline),
            Hook::VerifyOpAttr(dialect) => self.ask(&model[dialect].item, HookTrait::VerifyOpAttr),
            Hook::Bytecode(dialect) => self.ask(&model[dialect].item, HookTrait::BytecodeHooks),
            Hook::OpInterface(op, interface) => self.ask_for_interface(&model[op].item, interface),
            Hook::DefInterface(def, interface) => self.ask_for_interface(&model[def].item, interface),
            _ => TokenStream::new(),
        }
    }

    fn ask(&self, item: &Item, hook: HookTrait) -> TokenStream {
        let (path, marker) = (self.path(item), ident(hook.marker()));
        quote!(impl __rt::__private::asks::#marker for #path {})
    }

    fn ask_for_interface(&self, item: &Item, interface: InterfaceId) -> TokenStream {
        let (path, view) = (self.path(item), self.dynamic_view(interface));
        quote!(impl __rt::HasInterface<#view> for #path {})
    }
}
