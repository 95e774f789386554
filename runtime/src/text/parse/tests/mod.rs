//! Reads text and prints it again.

mod aliases;
mod errors;
mod limits;
mod random;
mod spelling;

use super::lexer::TokenKind;
use crate::context::Context;
use crate::text::{ParseResult, Parser, Printer};

/// The attribute that `text` spells as it is printed, or the error as `line:column: message`.
fn reprint(text: &str) -> String {
    let cx = &Context::new();
    outcome(cx.parse_attr(text).map(|attr| attr.display(cx).to_string()))
}

/// As [`reprint`], for a file of alias definitions, resources and attributes after `=`. Each is printed on a line.
fn reprint_file(text: &str) -> String {
    let cx = &Context::new();
    let (mut parser, mut printer) = (Parser::new(cx, text, "test", 1), Printer::for_ops(cx, true));
    let mut read = || {
        while !parser.at_kind(TokenKind::End) {
            if !parser.alias_definition()? && !parser.file_metadata()? {
                parser.expect("=")?;
                printer.text("= ").attr(parser.attr()?).newline();
            }
        }
        Ok(())
    };
    outcome(read().map(|()| printer.finish()))
}

fn outcome(result: ParseResult<String>) -> String {
    result.unwrap_or_else(|error| {
        let (_, line, column) = error.position().unwrap();
        format!("{line}:{column}: {}", error.message())
    })
}
