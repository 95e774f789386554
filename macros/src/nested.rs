//! `nested!`: runs the calls among a call's arguments first, so that they can all borrow one builder.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::Expr;

pub(crate) fn expand(mut expression: Expr) -> TokenStream {
    let mut hoisted = Hoisted::default();
    hoisted.within(&mut expression);
    // Unlike `let`, `match` keeps the temporaries of a call alive for as long as the plain expression would.
    hoisted.0.iter().rfold(quote!(#expression), |rest, (name, call)| quote!(match #call { #name => #rest }))
}

/// The calls that were taken out, in the order in which they run, each with the name that stands in its place.
#[derive(Default)]
struct Hoisted(Vec<(syn::Ident, Expr)>);

impl Hoisted {
    /// Takes the calls out of the arguments in a chain of calls. A receiver stays, since it may hold the builder.
    fn within(&mut self, expression: &mut Expr) {
        match expression {
            Expr::Call(call) => call.args.iter_mut().for_each(|it| self.argument(it)),
            Expr::MethodCall(call) => {
                self.within(&mut call.receiver);
                call.args.iter_mut().for_each(|it| self.argument(it));
            }
            Expr::Array(syn::ExprArray { elems, .. }) | Expr::Tuple(syn::ExprTuple { elems, .. }) => {
                elems.iter_mut().for_each(|it| self.argument(it));
            }
            // `&*call()` may borrow something unsized.
            Expr::Reference(reference) if matches!(*reference.expr, Expr::Unary(_)) => self.within(&mut reference.expr),
            Expr::Reference(reference) => self.argument(&mut reference.expr),
            Expr::Field(syn::ExprField { base: expr, .. })
            | Expr::Group(syn::ExprGroup { expr, .. })
            | Expr::Index(syn::ExprIndex { expr, .. })
            | Expr::Paren(syn::ExprParen { expr, .. })
            | Expr::Try(syn::ExprTry { expr, .. })
            | Expr::Unary(syn::ExprUnary { expr, .. }) => self.within(expr),
            _ => {}
        }
    }

    fn argument(&mut self, argument: &mut Expr) {
        self.within(argument);
        if is_computed(argument) {
            let name = format_ident!("argument{}", self.0.len(), span = Span::mixed_site());
            let call = std::mem::replace(argument, Expr::Verbatim(quote!(#name)));
            self.0.push((name, call));
        }
    }
}

/// Whether this is the result of a call, or a part of one that a variable can hold.
fn is_computed(expression: &Expr) -> bool {
    match expression {
        Expr::Call(_) | Expr::MethodCall(_) => true,
        Expr::Index(index) => !matches!(*index.index, Expr::Range(_)) && is_computed(&index.expr),
        Expr::Field(syn::ExprField { base: expr, .. })
        | Expr::Group(syn::ExprGroup { expr, .. })
        | Expr::Paren(syn::ExprParen { expr, .. })
        | Expr::Try(syn::ExprTry { expr, .. })
        | Expr::Unary(syn::ExprUnary { expr, .. }) => is_computed(expr),
        _ => false,
    }
}
