//! Bounds the depth of the Rust in a spec before syn, which recurses, reads it.
//!
//! A level of syntax takes at least one token, and `a.b().c()` is as deep as it is long. So the depth of a statement is
//! at most the number of its tokens, plus the depth of the deepest statement in its brackets.

use std::ops::Range;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use crate::base::limits;

/// Where `tokens` exceed a limit, and which.
pub(super) fn excess(tokens: TokenStream) -> Option<(Range<usize>, String)> {
    depth(tokens, 0).err()
}

fn depth(tokens: TokenStream, brackets: usize) -> Result<usize, (Range<usize>, String)> {
    let (mut deepest, mut length, mut inner) = (0, 0, 0);
    // After a `<` or a `|`, a comma may be one between the arguments of a type or the parameters of a closure.
    let mut may_be_in_list = false;
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let refusal = |limit, what| (token.span().byte_range(), format!("{limit} {what}"));
        let is_end = match (&token, tokens.peek()) {
            (TokenTree::Group(_), _) if brackets == limits::DEPTH => {
                return Err(refusal(limits::DEPTH, "levels of brackets"));
            }
            (TokenTree::Group(group), next) => {
                inner = inner.max(depth(group.stream(), brackets + 1)?);
                group.delimiter() == Delimiter::Brace && next.is_some_and(starts_statement)
            }
            (TokenTree::Punct(punct), next) => match punct.as_char() {
                ';' => true,
                ',' => !may_be_in_list,
                '=' => {
                    punct.spacing() == Spacing::Joint
                        && matches!(next, Some(TokenTree::Punct(it)) if it.as_char() == '>')
                }
                mark => {
                    may_be_in_list |= matches!(mark, '<' | '|');
                    false
                }
            },
            _ => false,
        };
        length += 1;
        deepest = deepest.max(length + inner);
        if deepest > limits::RUST_TOKENS {
            return Err(refusal(limits::RUST_TOKENS, "tokens in a statement and those around it"));
        }
        if is_end {
            (length, inner, may_be_in_list) = (0, 0, false);
        }
    }
    Ok(deepest)
}

/// Whether `token`, after a closing brace, cannot go on with what that closed.
fn starts_statement(token: &TokenTree) -> bool {
    match token {
        TokenTree::Ident(word) => ["as", "else", "in"].iter().all(|keyword| word != keyword),
        TokenTree::Punct(punct) => punct.as_char() == '#',
        _ => false,
    }
}
