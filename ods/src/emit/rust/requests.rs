//! The markers that let an author implement the traits that a spec asks for, and no others.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::names::{Namespace, ident};
use crate::model::{DefKind, Hook, InterfaceId, Item};

const HOOK_TRAITS: [&str; 12] = [
    "Verify",
    "VerifyRegions",
    "VerifyParams",
    "CustomSyntax",
    "CustomTypeSyntax",
    "CustomAttrSyntax",
    "Fold",
    "CanonicalPatterns",
    "Canonicalize",
    "MaterializeConstant",
    "VerifyOpAttr",
    "Inline",
];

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
            let (path, hooks) = (self.path(item), HOOK_TRAITS.map(|name| self.ask(item, name)));
            quote!(impl<View> __rt::HasInterface<View> for #path {} #(#hooks)*)
        };
        items.map(allow_all).collect()
    }

    fn request(&self, hook: &Hook) -> TokenStream {
        let model = self.model;
        match *hook {
            Hook::OpVerifier(op) => self.ask(&model[op].item, "Verify"),
            Hook::OpRegionVerifier(op) => self.ask(&model[op].item, "VerifyRegions"),
            Hook::OpFold(op) => self.ask(&model[op].item, "Fold"),
            Hook::OpSyntax(op) => self.ask(&model[op].item, "CustomSyntax"),
            Hook::OpCanonicalize(op) => {
                let op = &model[op];
                let patterns = op.has_canonicalizer.map(|_| self.ask(&op.item, "CanonicalPatterns"));
                let method = op.has_canonicalize_method.map(|_| self.ask(&op.item, "Canonicalize"));
                quote!(#patterns #method)
            }
            Hook::DefVerifier(def) => self.ask(&model[def].item, "VerifyParams"),
            Hook::DefSyntax(def) if model[def].kind == DefKind::Type => self.ask(&model[def].item, "CustomTypeSyntax"),
            Hook::DefSyntax(def) => self.ask(&model[def].item, "CustomAttrSyntax"),
            Hook::MaterializeConstant(dialect) => self.ask(&model[dialect].item, "MaterializeConstant"),
            Hook::Inliner(dialect) => self.ask(&model[dialect].item, "Inline"),
            Hook::VerifyOpAttr(dialect) => self.ask(&model[dialect].item, "VerifyOpAttr"),
            Hook::OpInterface(op, interface) => self.ask_for_interface(&model[op].item, interface),
            Hook::DefInterface(def, interface) => self.ask_for_interface(&model[def].item, interface),
            _ => TokenStream::new(),
        }
    }

    fn ask(&self, item: &Item, hook_trait: &str) -> TokenStream {
        let (path, marker) = (self.path(item), ident(&format!("AsksFor{hook_trait}")));
        quote!(impl __rt::__private::asks::#marker for #path {})
    }

    fn ask_for_interface(&self, item: &Item, interface: InterfaceId) -> TokenStream {
        let (path, view) = (self.path(item), self.dynamic_view(interface));
        quote!(impl __rt::HasInterface<#view> for #path {})
    }
}
