//! The macro `nested!`, and the one behind `opsmith::dialect!`, which finds files, calls `opsmith-ods` and reports its errors.
//!
//! A macro cannot read another module, so a spec reaches those that use it through a relay. Every expansion defines a
//! `macro_rules!` named `__opsmith::spec`. A call with `uses` expands to a call of the first such macro, which appends
//! its spec's text to the arguments and calls back; when every use has answered, the spec itself is expanded.

mod call;
mod nested;
mod relay;

use std::path::PathBuf;

use opsmith_ods::expansion::{Expansion, Request, expand};
use proc_macro::TokenStream;
use proc_macro2::{Ident, Span, TokenStream as Tokens};
use quote::{quote, quote_spanned};

use call::Call;

/// Lets builder calls nest: `nested!(AddIOp::build(b, x, MulIOp::build(b, y, z)))`.
///
/// Rust refuses the plain expression, since the outer call borrows `b` before the inner one runs. Here each call among
/// the arguments runs first, from the inside out and from left to right, so an op is built before its user. Arrays and
/// tuples are searched for calls too; closures, blocks and other macros are left as they are.
#[proc_macro]
pub fn nested(input: TokenStream) -> TokenStream {
    nested::expand(syn::parse_macro_input!(input)).into()
}

/// Expands a spec. Call it through `opsmith::dialect!`, which passes the path of the runtime.
#[doc(hidden)]
#[proc_macro]
pub fn expand_dialect(input: TokenStream) -> TokenStream {
    let call = syn::parse_macro_input!(input as Call);
    match call.arguments.uses.get(call.answered) {
        Some(module) => relay::ask(&call, module).into(),
        None => generate(&call).unwrap_or_else(syn::Error::into_compile_error).into(),
    }
}

fn generate(call: &Call) -> syn::Result<Tokens> {
    let arguments = &call.arguments;
    let span = arguments.path.span();
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    let package_dir = PathBuf::from(variable("CARGO_MANIFEST_DIR"));
    let request = Request {
        package: variable("CARGO_PKG_NAME").to_string_lossy().into_owned(),
        path: arguments.spec_path(&package_dir, || span.unwrap().local_file()),
        package_dir,
        include_dirs: arguments.include.clone(),
        direct_uses: arguments.uses.len(),
        used: &call.used,
        foreign: arguments.foreign,
        ported: arguments.ported.clone(),
        prelude: arguments.prelude,
        lints: arguments.lints.clone(),
    };
    let expansion = expand_outside_compiler(&request);

    let code: TokenStream = expansion.code.parse().map_err(|error| syn::Error::new(span, error))?;
    let code = Tokens::from(code);
    let runtime = &call.runtime;
    let errors = expansion.errors.iter().map(|message| syn::Error::new(span, message).into_compile_error());
    let warnings = expansion.warnings.iter().map(|message| warning(span, message));
    let read = expansion.paths_read.iter().filter_map(|path| path.to_str());
    let exports = relay::exports(call, &expansion.files);
    Ok(quote! {
        use #runtime as __rt;
        #(#errors)*
        #(#warnings)*
        // Cargo rebuilds a crate when a file that it includes changes.
        #(const _: &[::core::primitive::u8] = ::core::include_bytes!(#read);)*
        #exports
        #code
    })
}

/// Runs the front end with proc-macro2's own tokens. Unlike the compiler's, they know their place in a string, which
/// locates a mistake in a spec's Rust, and making one costs no call into the compiler.
fn expand_outside_compiler(request: &Request) -> Expansion {
    struct Fallback;

    impl Drop for Fallback {
        fn drop(&mut self) {
            proc_macro2::extra::invalidate_current_thread_spans();
            proc_macro2::fallback::unforce();
        }
    }

    proc_macro2::fallback::force();
    let _restore = Fallback;
    expand(request)
}

/// Stable Rust gives a macro no way to warn, other than using something deprecated.
fn warning(span: Span, message: &str) -> Tokens {
    let name = Ident::new("spec_warning", span);
    quote_spanned! {Span::call_site()=>
        const _: () = {
            #[deprecated(note = #message)]
            macro_rules! #name { () => {}; }
            #name!();
        };
    }
}
