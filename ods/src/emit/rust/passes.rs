//! Passes: a struct of the options, and the `impl Pass` that an author would write for it.

use proc_macro2::TokenStream;
use quote::quote;

use super::names::{self, Namespace, ident};
use super::{Emitter, docs, markdown};
use crate::model::{Anchor, OptionType, Pass, PassOption};

impl Emitter<'_> {
    /// The passes that get Rust. Those of a foreign spec are C++ throughout.
    pub(super) fn passes(&self) -> impl Iterator<Item = &Pass<'_>> {
        self.model.passes.iter().filter(|_| self.model.foreign.is_none())
    }

    pub(super) fn pass(&self, pass: &Pass) -> TokenStream {
        let (name, doc) = (ident(&pass.item.rust_name), docs::passes::pass(self.model, pass, 0));
        let (mut taken, mut methods) = (Namespace::default(), Namespace::default());
        let words = Vec::from_iter(pass.options.iter().map(|it| names::snake(it.field.text)));
        let fields = Vec::from_iter(words.iter().map(|word| taken.claim(word)));
        let (mut members, mut setters, mut defaults, mut reads, mut writes) = (vec![], vec![], vec![], vec![], vec![]);
        for ((option, field), word) in pass.options.iter().zip(&fields).zip(&words) {
            let (flag, default, element) = (option.name.text, &option.default, self.option_type(option));
            let (setter, set_doc) = (methods.claim(&format!("with_{word}")), format!("Sets `{flag}`."));
            let doc = format!("The option `{flag}`. {}", markdown::sentence(option.description));
            let (ty, given, value) = match option.ty {
                _ if option.is_list => (
                    quote!(::std::vec::Vec<#element>),
                    quote!(impl ::core::iter::IntoIterator<Item = #element>),
                    quote!(::core::iter::FromIterator::from_iter(value)),
                ),
                OptionType::String => {
                    (element.clone(), quote!(impl ::core::convert::Into<#element>), quote!(value.into()))
                }
                _ => (element.clone(), element, quote!(value)),
            };
            members.push(quote!(#[doc = #doc] pub #field: #ty));
            setters.push(quote! {
                #[doc = #set_doc]
                #[must_use]
                pub fn #setter(mut self, value: #given) -> Self {
                    self.#field = #value;
                    self
                }
            });
            defaults.push(match option.is_list {
                true => quote!(::std::vec::Vec::new()),
                false => quote!(__rt::__private::option_default(#default)),
            });
            let write = ident(if option.is_list { "list" } else { "value" });
            let read = if option.ty == OptionType::Bool && !option.is_list { ident("flag") } else { write.clone() };
            reads.push(quote!(_options.#read(#flag)?.unwrap_or(_default.#field)));
            writes.push(quote!(.#write(#flag, &self.#field)));
        }
        let body = if members.is_empty() { quote!(;) } else { quote!({ #(#members,)* }) };
        let is_copy = pass.options.iter().all(|it| !it.is_list && it.ty != OptionType::String);
        let copy = is_copy.then(|| quote!(::core::marker::Copy));

        let constants =
            Vec::from_iter(pass.statistics.iter().map(|it| methods.claim(&names::constant(it.constant.text))));
        let statistics = pass.statistics.iter().zip(&constants).map(|(it, constant)| {
            let (name, description) = (it.name.text, docs::passes::one_line(it.description));
            let doc = format!("The statistic {}. {}", markdown::code(name), markdown::sentence(it.description));
            quote!(#[doc = #doc] pub const #constant: __rt::Statistic = __rt::Statistic::new(#name, #description);)
        });
        let description = self.pass_description(pass);
        quote! {
            __rt::__private::needs_passes!();

            #[doc = #doc]
            #[derive(::core::clone::Clone, ::core::fmt::Debug, #copy)]
            #[non_exhaustive]
            pub struct #name #body

            impl #name {
                #(#statistics)*
                #(#setters)*

                /// Runs the pass on `op` alone, with none of the checks that a `PassManager` makes around it.
                pub fn run(&self, ir: &mut __rt::Ir, op: impl ::core::convert::Into<__rt::Op>) -> __rt::PassResult {
                    __rt::__private::run_pass(self, ir, op.into())
                }
            }

            #[automatically_derived]
            impl ::core::default::Default for #name {
                fn default() -> Self {
                    Self { #(#fields: #defaults,)* }
                }
            }

            impl __rt::__private::DeclaredPass for #name {}

            impl __rt::Pass for #name {
                #description
                const STATISTICS: &'static [__rt::Statistic] = &[#(#name::#constants),*];
                const RUNS_IN_PARALLEL: ::core::primitive::bool = true;

                fn from_options(_options: &__rt::PassOptions<'_>) -> ::core::result::Result<Self, __rt::PipelineError> {
                    let _default = <Self as ::core::default::Default>::default();
                    __rt::__private::checked_pass(Self { #(#fields: #reads,)* })
                }

                fn options(&self) -> ::std::string::String {
                    __rt::__private::OptionText::new() #(#writes)* .finish()
                }

                fn run(&self, ir: &mut __rt::Ir, op: __rt::Op) -> __rt::PassResult {
                    #name::run(self, ir, op)
                }
            }
        }
    }

    /// The items of `Pass` that say what the pass is called, and where it can run.
    fn pass_description(&self, pass: &Pass) -> TokenStream {
        let (name, title, summary) = (pass.name.text, &pass.title, docs::passes::one_line(pass.item.summary));
        let flags = pass.options.iter().map(|it| it.name.text);
        let helps = pass.options.iter().map(|it| docs::passes::help(self.model, it));
        let dialects = self.model.dependent_dialects(&pass.item);
        let anchor = match pass.anchor {
            Anchor::Any | Anchor::Cpp(_) => TokenStream::new(),
            Anchor::Op(name, _) => {
                quote!(const OP_NAME: ::core::option::Option<&'static ::core::primitive::str> = ::core::option::Option::Some(#name);)
            }
            Anchor::Interface(id) => {
                let view = self.dynamic_view(id);
                quote!(fn can_run_on(ir: &__rt::Ir, op: __rt::Op) -> ::core::primitive::bool { op.is::<#view>(ir) })
            }
        };
        let text = quote!(&'static ::core::primitive::str);
        quote! {
            const NAME: #text = #name;
            const TITLE: #text = #title;
            const SUMMARY: #text = #summary;
            const OPTIONS: &'static [(#text, #text)] = &[#((#flags, #helps)),*];
            const DEPENDENT_DIALECTS: &'static [#text] = &[#(#dialects),*];
            #anchor
        }
    }

    /// The type of the option, or of an element of a list.
    fn option_type(&self, option: &PassOption) -> TokenStream {
        match option.ty {
            OptionType::Bool => quote!(::core::primitive::bool),
            OptionType::Number(name) => {
                let name = ident(name);
                quote!(::core::primitive::#name)
            }
            OptionType::String | OptionType::Cpp(_) => quote!(::std::string::String),
            OptionType::Enum(id) => self.path(&self.model[id].item),
        }
    }
}
