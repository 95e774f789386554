//! Holds each generated parser to its grammar. `OPSMITH_BLESS=1` writes them again.
//!
//! They are checked in because `pest_derive` would have every author compile pest's generator and its stack guard, which
//! needs a C compiler. Each parser bounds the nesting of its text beforehand, so it needs no such guard.

use std::path::Path;

use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprMethodCall, parse_quote};

/// Pest writes a closure for each step, and every author would compile them all, and each combinator again for each.
/// Chained steps become a `match` instead, and the closures that remain are passed as function pointers.
struct FewerClosures;

impl VisitMut for FewerClosures {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        let Expr::MethodCall(ExprMethodCall { receiver, method, turbofish, args, .. }) = expr else { return };
        let Some(Expr::Closure(closure)) = args.last() else { return };
        let step = &closure.body;
        match method.to_string().as_str() {
            "and_then" => *expr = parse_quote!(match #receiver { Ok(state) => #step, failed => failed }),
            "or_else" => *expr = parse_quote!(match #receiver { Err(state) => #step, matched => matched }),
            "sequence" | "rule" | "optional" | "repeat" | "lookahead" | "atomic" => {
                *turbofish = Some(parse_quote!(::<super::super::Step<'_>>));
            }
            _ => {}
        }
    }
}

fn parser(grammar: &str) -> String {
    let generated = pest_generator::derive_parser(quote!(#[grammar = #grammar] struct Grammar;), false);
    let mut file: syn::File = syn::parse2(generated).unwrap();
    FewerClosures.visit_file_mut(&mut file);
    let state = quote!(Box<::pest::ParserState<'i, Rule>>);
    quote!(#file type Step<'i> = fn(#state) -> ::pest::ParseResult<#state>;).to_string()
}

#[test]
fn the_parsers_are_those_of_their_grammars() {
    for folder in ["literal", "tablegen"] {
        let code = parser(&format!("{folder}/grammar.pest"));
        let text = format!(
            "// Generated from grammar.pest by tests/grammars.rs.\n{}\n",
            code.replace(" # [inline]", "\n# [inline]")
        );
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("src/{folder}/grammar.generated.rs"));
        if std::env::var_os("OPSMITH_BLESS").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        let is_current = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n") == text;
        assert!(is_current, "{} is out of date: rerun with OPSMITH_BLESS=1", path.display());
    }
}
