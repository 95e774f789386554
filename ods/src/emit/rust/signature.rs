//! The Rust signature of an interface method.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::quote;

use super::Emitter;
use super::code::Grammar;
use super::names::{Namespace, ident, snake};
use crate::model::{Interface, InterfaceKind, Method};

/// A method's parameters after `self`, the first of which is its context, and what it returns.
pub(super) struct Signature {
    pub(super) name: Ident,
    /// `<'ir>`, if the result borrows from the context.
    pub(super) generics: TokenStream,
    pub(super) arguments: Vec<Ident>,
    pub(super) types: Vec<TokenStream>,
    /// The arrow and the return type, or nothing.
    pub(super) output: TokenStream,
    pub(super) is_static: bool,
}

impl Signature {
    /// `fn NAME(self, …) -> …`, as the trait declares it.
    pub(super) fn in_trait(&self) -> TokenStream {
        self.with_receiver(!self.is_static)
    }

    /// The declaration as an author would write it, for a note of `on_unimplemented`, where braces are special.
    pub(super) fn in_note(&self) -> String {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let mut text = String::new();
        for piece in self.in_trait().to_string().split_whitespace() {
            let is_apart = text.ends_with(is_word) && piece.starts_with(|c| is_word(c) || c == '[');
            text.extend([if is_apart { " " } else { "" }, piece]);
        }
        let spaced = [
            (":", ": "),
            (": : ", "::"),
            ("__rt::", ""),
            (",", ", "),
            (";", "; "),
            ("->", " -> "),
            ("{", "{{"),
            ("}", "}}"),
        ];
        spaced.iter().fold(text, |text, (from, to)| text.replace(from, to))
    }

    pub(super) fn with_receiver(&self, has_receiver: bool) -> TokenStream {
        let Signature { name, generics, arguments, types, output, .. } = self;
        let receiver = has_receiver.then(|| quote!(self,));
        quote!(fn #name #generics (#receiver #(#arguments: #types),*) #output)
    }
}

/// Whether a first parameter of this type takes the place of `ir: &Ir` or `cx: &Context`.
pub(super) fn is_context(rust_type: &str) -> bool {
    let Some(referent) = rust_type.trim_start().strip_prefix('&') else { return false };
    let path = referent.split('<').next().unwrap_or(referent).trim_end();
    let name = path.rsplit([':', ' ']).next().unwrap_or(path);
    ["Ir", "Builder", "Rewriter", "Folder", "Context"].contains(&name)
}

impl Emitter<'_> {
    pub(super) fn signature(&self, interface: &Interface, method: &Method) -> Signature {
        let code = |text| self.code_about(text, Grammar::Type, &quote!(Self), "self");
        let mut taken = Namespace::default();
        let (mut arguments, mut types) = (Vec::new(), Vec::new());
        if !method.parameters.first().is_some_and(|first| is_context(first.rust_type.text)) {
            let is_op = interface.kind == InterfaceKind::Op;
            arguments.push(taken.claim(if is_op { "ir" } else { "cx" }));
            types.push(if is_op { quote!(&__rt::Ir) } else { quote!(&__rt::Context) });
        }
        for parameter in &method.parameters {
            let name = if parameter.name.text.is_empty() { "argument" } else { parameter.name.text };
            arguments.push(taken.claim(&snake(name)));
            types.push(code(parameter.rust_type));
        }
        let mut borrows = false;
        let output = method.return_type.map(|text| name_lifetimes(code(text), &mut borrows));
        if borrows {
            let mut context = std::mem::take(&mut types[0]).into_iter().peekable();
            let ampersand = context.next();
            let has_lifetime = matches!(context.peek(), Some(TokenTree::Punct(punct)) if punct.as_char() == '\'');
            let referent = context.skip(if has_lifetime { 2 } else { 0 });
            types[0] = quote!(#ampersand 'ir #(#referent)*);
        }
        Signature {
            name: ident(&method.rust_name()),
            generics: if borrows { quote!(<'ir>) } else { quote!() },
            arguments,
            types,
            output: output.map_or_else(TokenStream::new, |output| quote!(-> #output)),
            is_static: method.is_static,
        }
    }
}

/// Gives each elided lifetime in a type the name `'ir`, and sets `borrows` if the type then has that lifetime.
fn name_lifetimes(ty: TokenStream, borrows: &mut bool) -> TokenStream {
    let mut out = TokenStream::new();
    let mut tokens = ty.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let is_punct =
            |token: Option<&TokenTree>, wanted| matches!(token, Some(TokenTree::Punct(it)) if it.as_char() == wanted);
        match &token {
            TokenTree::Group(group) => {
                out.extend([TokenTree::Group(Group::new(group.delimiter(), name_lifetimes(group.stream(), borrows)))]);
            }
            // The parameters of a function type have lifetimes of their own.
            TokenTree::Ident(word) if ["fn", "Fn", "FnMut", "FnOnce"].iter().any(|it| word == it) => {
                let parameters =
                    tokens.next_if(|it| matches!(it, TokenTree::Group(it) if it.delimiter() == Delimiter::Parenthesis));
                out.extend(quote!(#token #parameters));
            }
            _ if is_punct(Some(&token), '&') && !is_punct(tokens.peek(), '\'') => {
                *borrows = true;
                out.extend(quote!(&'ir));
            }
            _ if is_punct(Some(&token), '\'')
                && tokens
                    .next_if(|it| matches!(it, TokenTree::Ident(name) if name == "_" || name == "ir"))
                    .is_some() =>
            {
                *borrows = true;
                out.extend(quote!('ir));
            }
            _ => out.extend([token]),
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_context_is_a_reference_to_what_holds_the_ir() {
        let contexts = ["&mut Ir", "& mut Builder<'_>", "&mut $opsmith::Rewriter", "&Context"];
        assert_eq!(contexts.map(is_context), [true; 4]);
        assert_eq!(["Ir", "&mut MyBuilder", "&[Ir]", "&Vec<Ir>"].map(is_context), [false; 4]);
    }

    #[test]
    fn only_elided_lifetimes_borrow_from_the_context() {
        let mut borrows = false;
        let mut name = |ty| name_lifetimes(ty, &mut borrows).to_string();
        assert_eq!(name(quote!((&'static str, fn(&u8)))), quote!((&'static str, fn(&u8))).to_string());
        assert_eq!(name(quote!(Cow<'_, [&str]>)), quote!(Cow<'ir, [&'ir str]>).to_string());
        assert!(borrows);
    }
}
