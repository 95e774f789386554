//! Carries the text of a spec to the specs that use it.
//!
//! An answer is a list of `[ROUTE] (NAME TEXT …)`: the files of one spec, and the way to its module as positions in
//! successive `uses` lists, starting from the module that answers.

use std::hash::{DefaultHasher, Hash, Hasher};

use opsmith_ods::expansion::{SpecFile, UsedSpec, use_alias};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use syn::parse::ParseStream;
use syn::{LitInt, LitStr, Path, bracketed, parenthesized};

use crate::call::Call;

/// Asks the spec in `module` to add its answer to the call.
pub(crate) fn ask(call: &Call, module: &Path) -> TokenStream {
    let tokens = &call.tokens;
    quote!(#module::__opsmith::spec! { #tokens })
}

/// The hidden items through which other specs reach this one and those that it uses.
pub(crate) fn exports(call: &Call, files: &[SpecFile]) -> TokenStream {
    // An exported macro lands in the root of the crate, so its name must be unique there.
    let place = call.arguments.path.span().unwrap();
    let mut hasher = DefaultHasher::new();
    (place.file(), place.line(), place.column(), call.arguments.path.value()).hash(&mut hasher);
    let name = format_ident!("__opsmith_spec_{:016x}", hasher.finish());

    let used = call.used.iter().map(|spec| answer(&spec.route, &spec.files));
    let own = answer(&[], files);
    let modules = &call.arguments.uses;
    let aliases = (0..modules.len()).map(|index| format_ident!("{}", use_alias(index)));
    quote! {
        #(#[doc(hidden)] pub use #modules::__opsmith as #aliases;)*

        #[doc(hidden)]
        pub mod __opsmith {
            pub use super::*;

            #[doc(hidden)]
            #[macro_export]
            macro_rules! #name {
                ($runtime:tt $($call:tt)*) => {
                    $runtime::__private::expand_dialect! { $runtime $($call)* { #(#used)* #own } }
                };
            }
            pub use #name as spec;
        }
    }
}

fn answer(route: &[usize], files: &[SpecFile]) -> TokenStream {
    let route = route.iter().map(|&step| Literal::usize_unsuffixed(step));
    let strings = files.iter().flat_map(|file| [&file.name, &file.text]);
    quote!([#(#route)*] (#(#strings)*))
}

/// Adds the specs in the answer of the use at `position`, other than those that are known by another route.
pub(crate) fn parse_answer(input: ParseStream, position: usize, used: &mut Vec<UsedSpec>) -> syn::Result<()> {
    while !input.is_empty() {
        let (steps, strings);
        bracketed!(steps in input);
        parenthesized!(strings in input);
        let mut spec = UsedSpec { route: vec![position], files: Vec::new() };
        while !steps.is_empty() {
            spec.route.push(steps.parse::<LitInt>()?.base10_parse()?);
        }
        while !strings.is_empty() {
            let name = strings.parse::<LitStr>()?.value();
            spec.files.push(SpecFile { name, text: strings.parse::<LitStr>()?.value() });
        }
        if used.iter().all(|known| known.files != spec.files) {
            used.push(spec);
        }
    }
    Ok(())
}
