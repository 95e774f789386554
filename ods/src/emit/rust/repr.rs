//! The Rust types of attributes and parameters, and the codecs that convert them.
//!
//! A codec is a value from `opsmith::__private::codec`, which says how a Rust value is stored.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::Emitter;
use super::names::ident;
use crate::model::{AttrRepr, DefKind, ParamRepr, Scalar, View};

/// How the Rust value of an attribute or a parameter is passed.
pub(super) struct Repr {
    /// What an accessor returns.
    pub(super) output: TokenStream,
    /// What a builder or a setter takes.
    pub(super) input: TokenStream,
    pub(super) codec: TokenStream,
}

impl Repr {
    fn plain(ty: TokenStream, codec: TokenStream) -> Repr {
        Repr { output: ty.clone(), input: ty, codec: quote!(__rt::__private::codec::#codec) }
    }

    fn list(self) -> Repr {
        let Repr { output, input, codec } = self;
        Repr {
            output: quote!(::std::vec::Vec<#output>),
            input: quote!(&[#input]),
            codec: quote!(__rt::__private::codec::Each(#codec)),
        }
    }

    /// The same, for a value that may be absent.
    pub(super) fn optional(self) -> Repr {
        let Repr { output, input, codec } = self;
        Repr { output: option(output), input: option(input), codec: quote!(__rt::__private::codec::Maybe(#codec)) }
    }
}

pub(super) fn option(ty: TokenStream) -> TokenStream {
    quote!(::core::option::Option<#ty>)
}

fn scalar(scalar: Scalar) -> TokenStream {
    let name = match scalar {
        Scalar::Bool => "bool".to_owned(),
        Scalar::Int { bits, signed } => {
            format!("{}{}", if signed { 'i' } else { 'u' }, bits.next_power_of_two().max(8))
        }
        Scalar::Float { bits } => format!("f{bits}"),
    };
    ident(&name).into_token_stream()
}

impl Emitter<'_> {
    /// The Rust type of a view of a type or of an attribute.
    pub(super) fn view(&self, view: View, kind: DefKind) -> TokenStream {
        match view {
            View::Any if kind == DefKind::Type => quote!(__rt::Type),
            View::Any | View::Builtin("TypedAttr") => quote!(__rt::Attr),
            View::Builtin("DenseIntElementsAttr" | "DenseFPElementsAttr") => quote!(__rt::DenseElementsAttr),
            View::Builtin(name) => {
                let name = ident(name);
                quote!(__rt::#name)
            }
            View::Def(id) => self.path(&self.model[id].item),
            View::Interface(id) => self.dynamic_view(id),
        }
    }

    pub(super) fn attr_repr(&self, repr: &AttrRepr) -> Repr {
        match *repr {
            AttrRepr::Unit => Repr::plain(quote!(bool), quote!(Flag)),
            AttrRepr::Scalar(number, ty) => Repr::plain(scalar(number), quote!(Number(#ty))),
            AttrRepr::Str => Repr::plain(quote!(&str), quote!(Text)),
            AttrRepr::FlatSymbol => Repr::plain(quote!(&str), quote!(Symbol)),
            AttrRepr::Type(view) => Repr::plain(self.view(view, DefKind::Type), quote!(Held)),
            AttrRepr::AffineMap => Repr::plain(quote!(__rt::AffineMap), quote!(Affine)),
            AttrRepr::IntegerSet => Repr::plain(quote!(__rt::IntegerSet), quote!(Affine)),
            AttrRepr::Enum(id) => Repr::plain(self.path(&self.model[id].item), quote!(Case)),
            AttrRepr::EnumDef(id, def) => {
                let def = self.path(&self.model[def].item);
                Repr::plain(
                    self.path(&self.model[id].item),
                    quote!(CaseOf(<#def as __rt::__private::DeclaredDef>::SCHEMA)),
                )
            }
            AttrRepr::DenseArray(kind) => {
                let element = scalar(kind);
                let slice = Repr::plain(quote!(&[#element]), quote!(Dense));
                // Floats are stored as their bits, so there is no slice of them to borrow.
                let is_float = matches!(kind, Scalar::Float { .. });
                if is_float { Repr { output: quote!(::std::vec::Vec<#element>), ..slice } } else { slice }
            }
            AttrRepr::Array(ref element) => self.attr_repr(element).list(),
            AttrRepr::AtMostOne(ref held) => {
                let Repr { output, input, codec } = self.attr_repr(held);
                let codec = quote!(__rt::__private::codec::AtMostOne(#codec));
                Repr { output: option(output), input: option(input), codec }
            }
            AttrRepr::Attr(view) => Repr::plain(self.view(view, DefKind::Attr), quote!(Itself)),
        }
    }

    pub(super) fn param_repr(&self, repr: &ParamRepr) -> Repr {
        match *repr {
            ParamRepr::Scalar(number) => Repr::plain(scalar(number), quote!(Plain)),
            ParamRepr::Str => Repr::plain(quote!(&str), quote!(Text)),
            ParamRepr::Enum(id) => Repr::plain(self.path(&self.model[id].item), quote!(Case)),
            ParamRepr::Type(view) => Repr::plain(self.view(view, DefKind::Type), quote!(Held)),
            ParamRepr::Attr(view) => Repr::plain(self.view(view, DefKind::Attr), quote!(Itself)),
            ParamRepr::List(ref element) => self.param_repr(element).list(),
        }
    }
}
