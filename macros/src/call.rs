//! A call of the macro, with the answers that the relay has added to it.

use opsmith_ods::expansion::{Arguments, UsedSpec};
use proc_macro2::{TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream};
use syn::{braced, parenthesized};

use crate::relay;

/// `RUNTIME (ARGUMENTS) {ANSWER}*`, with an answer from each of the first few `uses`.
pub(crate) struct Call {
    /// The `$crate` of `opsmith::dialect!`.
    pub(crate) runtime: TokenTree,
    /// All that was parsed, to be handed through the relay.
    pub(crate) tokens: TokenStream,
    pub(crate) arguments: Arguments,
    /// How many of `uses` have answered.
    pub(crate) answered: usize,
    /// The specs that they named, without repeats, each after those that it uses.
    pub(crate) used: Vec<UsedSpec>,
}

impl Parse for Call {
    fn parse(input: ParseStream) -> syn::Result<Call> {
        let tokens = input.cursor().token_stream();
        let runtime = input.parse()?;
        let arguments;
        parenthesized!(arguments in input);
        let mut call = Call { runtime, tokens, arguments: arguments.parse()?, answered: 0, used: Vec::new() };
        while !input.is_empty() {
            let answer;
            braced!(answer in input);
            relay::parse_answer(&answer, call.answered, &mut call.used)?;
            call.answered += 1;
        }
        Ok(call)
    }
}
