//! Decides from the next tokens whether an optional part is there.

use opsmith_ods::schema::{Directive, Element, First, Group};

use crate::dialect::OpKind;
use crate::text::Parser;
use crate::text::parse::lexer::{Token, TokenKind};

/// The next tokens, without reading them.
fn upcoming<'a>(p: &Parser<'a>) -> impl Iterator<Item = Token<'a>> + use<'a> {
    let mut lexer = p.lexer();
    std::iter::from_fn(move || Some(lexer.next()))
}

/// Whether the next token is one of `first`.
pub(super) fn is_at(p: &Parser<'_>, first: &First) -> bool {
    let token = p.token();
    let has = |class| first.classes & class != 0;
    match token.kind {
        TokenKind::Value => has(First::VALUE),
        TokenKind::Block => has(First::BLOCK),
        TokenKind::Symbol => has(First::SYMBOL),
        TokenKind::Hash => has(First::HASH),
        TokenKind::Bang => has(First::BANG),
        TokenKind::String => has(First::STRING),
        TokenKind::Integer | TokenKind::Float => has(First::NUMBER),
        TokenKind::End | TokenKind::Error => false,
        TokenKind::Keyword => first.literals.contains(&token.text) || (has(First::TYPE_KEYWORD) && p.at_type_keyword()),
        TokenKind::Punctuation => {
            first.literals.contains(&token.text) || (has(First::REGION) && token.text == "{" && !opens_dictionary(p))
        }
    }
}

/// Whether the `{` that comes next opens a dictionary: a name follows, and `=` or `,`. A lone name could be an op too,
/// and is taken for an attribute if it is written as the printer writes one.
fn opens_dictionary(p: &Parser<'_>) -> bool {
    let mut tokens = upcoming(p);
    let (Some(name), Some(next)) = (tokens.next(), tokens.next()) else { return false };
    let touches_brace = name.position.offset == p.position().offset + 1;
    matches!(name.kind, TokenKind::Keyword | TokenKind::String)
        && (matches!(next.text, "=" | ",") || (next.text == "}" && touches_brace))
}

/// How many line breaks there are before the next token.
pub(super) fn line_breaks(p: &Parser<'_>) -> usize {
    let before = &p.lexer().source()[..p.position().offset];
    let gap = &before[before.trim_ascii_end().len()..];
    gap.matches('\n').count().max(gap.matches('\r').count())
}

/// Whether what comes next may follow an op.
pub(super) fn at_end_of_op(p: &Parser<'_>, default_dialect: &str) -> bool {
    p.at_kind(TokenKind::End) || p.at("}") || p.at("loc") || p.at("{-#") || at_statement(p, default_dialect)
}

/// Whether what comes next begins like an op, a block or the definition of an alias.
pub(super) fn at_statement(p: &Parser<'_>, default_dialect: &str) -> bool {
    let token = p.token();
    let mut tokens = upcoming(p);
    let mut next_is = |texts: &[&str]| tokens.next().is_some_and(|next| texts.contains(&next.text));
    match token.kind {
        TokenKind::String => next_is(&["("]),
        TokenKind::Block => next_is(&[":", "("]),
        TokenKind::Hash | TokenKind::Bang => next_is(&["="]),
        TokenKind::Value => {
            let in_results = |it: &Token<'_>| {
                matches!(it.kind, TokenKind::Value | TokenKind::Integer) || matches!(it.text, ":" | ",")
            };
            let mut previous = token;
            // Two names in a row are an operand and the result of the next op.
            let end = tokens.find(|it| {
                let is_separated = it.kind != TokenKind::Value || previous.text == ",";
                previous = *it;
                !in_results(it) || !is_separated
            });
            end.is_some_and(|end| end.text == "=")
        }
        TokenKind::Keyword => {
            let is_op = |name: &str| OpKind::registered(p.cx(), name).is_some();
            is_op(token.text) || is_op(&format!("{default_dialect}.{}", token.text))
        }
        _ => false,
    }
}

/// The `custom` directive that begins `group` and so decides on it, with the elements after it.
pub(super) fn leading_directive(group: &Group) -> Option<(&'static Directive, &'static [Element])> {
    if group.first.classes & First::UNKNOWN == 0 {
        return None;
    }
    let start = group.then.iter().position(|element| !matches!(element, Element::Space | Element::Newline))?;
    let Element::Custom(directive) = group.then[start] else { return None };
    Some((directive, &group.then[start + 1..]))
}
