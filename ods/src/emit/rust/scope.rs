//! Names the items of specs, and gives the Rust inside a spec the scope that it is written for.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::code::{self, Grammar};
use super::names::ident;
use super::{Emitter, Target};
use crate::model::{Input, Item, Text};

/// The name under which a spec's module imports the spec at `position` in its `uses`.
pub fn use_alias(position: usize) -> String {
    format!("__opsmith_use{position}")
}

/// Turns off lints in a spec's Rust. They cannot point into the spec, and may be about generated parameters.
pub(super) fn allow_lints() -> TokenStream {
    quote!(#[allow(unused, clippy::all, clippy::pedantic)])
}

/// Items for an `impl`, as a spec gives them.
#[derive(Default)]
pub(super) struct Declarations {
    pub(super) tokens: TokenStream,
    /// The names of the functions.
    pub(super) functions: Vec<Ident>,
}

impl Emitter<'_> {
    /// The path from the generated module to that of `input`. For the prelude it is the runtime's module `of_prelude`.
    fn module(&self, input: Input, of_prelude: &str) -> TokenStream {
        match (input, self.target) {
            (Input::Used(spec), Target::Macro { routes, .. }) => {
                let steps = routes[spec].iter().map(|&position| ident(&use_alias(position)));
                quote!(self #(::#steps)*)
            }
            (Input::Prelude, _) => {
                let module = ident(of_prelude);
                quote!(__rt::#module)
            }
            _ => quote!(self),
        }
    }

    pub(super) fn direct_uses(&self) -> Vec<TokenStream> {
        let Target::Macro { direct_uses, .. } = self.target else { return Vec::new() };
        (0..direct_uses).map(|position| ident(&use_alias(position))).map(|alias| quote!(self::#alias)).collect()
    }

    /// The path of an item's Rust type.
    pub(super) fn path(&self, item: &Item) -> TokenStream {
        self.path_beside(item, &item.rust_name)
    }

    /// The path of the Rust item `name`, which is generated for `item`.
    pub(super) fn path_beside(&self, item: &Item, name: &str) -> TokenStream {
        let is_builtin = ["Op", "Dialect", "AttrOrTypeDef"].iter().any(|class| item.record.is_a(class));
        let (module, name) = (self.module(item.input, if is_builtin { "builtin" } else { "interfaces" }), ident(name));
        quote!(#module::#name)
    }

    /// The tokens of code that the spec gives, in which `$Self` is `self_type` and `$_self` is `receiver`.
    pub(super) fn code_about(
        &self,
        text: Text,
        grammar: Grammar,
        self_type: &TokenStream,
        receiver: &str,
    ) -> TokenStream {
        let resolve = |name: &str| match name {
            "Self" => Some(self_type.clone()),
            "_self" | "_op" | "_type" | "_attr" => Some(format_ident!("{receiver}").into_token_stream()),
            _ => self.module_named(name),
        };
        let parses =
            |tokens: &TokenStream| !self.is_refused || code::validate(text.text, tokens.clone(), grammar).is_ok();
        code::read(text.text, &resolve).ok().filter(parses).unwrap_or_else(|| match grammar {
            Grammar::Type => quote!(()),
            Grammar::Expression | Grammar::Body => quote!(loop {}),
            Grammar::ImplItems | Grammar::Items => TokenStream::new(),
        })
    }

    /// What `$opsmith`, or `$` and the name of a `Dialect` record, stands for.
    pub(super) fn module_named(&self, name: &str) -> Option<TokenStream> {
        let dialect = self.model.dialects.iter().find(|dialect| dialect.item.record.name() == name);
        if name == "opsmith" { Some(quote!(__rt)) } else { Some(self.module(dialect?.item.input, "builtin")) }
    }

    /// The tokens of code that belongs to `owner`.
    pub(super) fn code(&self, owner: &Item, text: Text, grammar: Grammar) -> TokenStream {
        self.code_about(text, grammar, &self.path(owner), "self")
    }

    /// The `impl` that holds an `extraClassDeclaration`.
    pub(super) fn extra_declarations(&self, owner: &Item, text: Option<Text>) -> Declarations {
        let Some(text) = text else { return Declarations::default() };
        let (path, items) = (self.path(owner), self.code(owner, text, Grammar::ImplItems));
        let functions = code::all(items.clone()).unwrap_or_default().into_iter().filter_map(|item| match item {
            syn::ImplItem::Fn(function) => Some(function.sig.ident),
            _ => None,
        });
        let functions = functions.collect();
        Declarations {
            tokens: self.scoped(owner, "extraClassDeclaration", text, quote!(impl #path { #items })),
            functions,
        }
    }

    /// The items of an `extraClassDefinition`. Only an `impl` can be put in a scope of its own and still be found.
    pub(super) fn extra_definitions(&self, owner: &Item, text: Option<Text>) -> TokenStream {
        let Some(text) = text else { return TokenStream::new() };
        let items = code::all::<syn::Item>(self.code(owner, text, Grammar::Items)).unwrap_or_default();
        let (impls, others): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| matches!(item, syn::Item::Impl(_)));
        let impls = self.scoped(owner, "extraClassDefinition", text, quote!(#(#impls)*));
        let others = self.traced(&owner.rust_name, "extraClassDefinition", text, quote!(#(#others)*));
        quote!(#impls #others)
    }

    /// Puts `impls`, which hold `text` from the field `field` of `owner`, in the scope of that text.
    pub(super) fn scoped(&self, owner: &Item, field: &str, text: Text, impls: TokenStream) -> TokenStream {
        let block = self.in_scope(text.input, self.traced(&owner.rust_name, field, text, impls));
        let allow = allow_lints();
        quote!(#allow const _: () = #block;)
    }

    /// A block in which `inner` sees the module of the spec `written_in`, then this one, then the runtime.
    pub(super) fn in_scope(&self, written_in: Input, inner: TokenStream) -> TokenStream {
        let inner = match written_in {
            Input::Own => quote!({ use self::*; #inner }),
            Input::Used(_) => {
                let module = self.module(written_in, "");
                quote!({ use self::*; { use #module::*; #inner } })
            }
            Input::Prelude => inner,
        };
        quote!({ use self::__rt::__private::scope::*; #inner })
    }

    /// Passes `items` through a macro named after the place of `text`. rustc cannot point into a spec, but it ends an
    /// error with the name of the macro in which it originates.
    fn traced(&self, owner: &str, field: &str, text: Text, items: TokenStream) -> TokenStream {
        let (definition, call) = self.trace(owner, field, text, items);
        quote!(#definition #call)
    }

    /// As [`Self::traced`], but with the definition of the macro apart from its call.
    pub(super) fn trace(&self, owner: &str, field: &str, text: Text, items: TokenStream) -> (TokenStream, TokenStream) {
        match self.trace_name(&format!("{owner}__{field}"), text).filter(|_| !items.is_empty()) {
            Some(name) => (quote!(macro_rules! #name { () => { #items }; }), quote!(#name!();)),
            None => (TokenStream::new(), items),
        }
    }

    /// As [`Self::traced`], for the last expression of a block.
    pub(super) fn traced_expression(&self, class: &str, text: Text, expression: TokenStream) -> TokenStream {
        match self.trace_name(class, text) {
            Some(name) => quote!(macro_rules! #name { () => { #expression }; } #name!()),
            None => expression,
        }
    }

    /// The name of the macro for [`Self::traced`]. A generated file needs none, since rustc can show its code.
    fn trace_name(&self, subject: &str, text: Text) -> Option<Ident> {
        let Target::Macro { .. } = self.target else { return None };
        let place = self.sources.location(text.span_of(self.sources, 0..1))?;
        let file = place.file.rsplit(['/', '\\']).next()?;
        Some(ident(&format!("{subject}__{file}_line_{}", place.line)))
    }
}
