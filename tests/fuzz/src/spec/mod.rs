//! The checks on specs, their seeds, and a mutator that knows TableGen.

mod foreign;
mod generate;
pub(crate) mod library;
mod mutate;
mod seeds;
mod tokens;
#[rustfmt::skip]
mod words;

use opsmith_ods::survey::{Survey, records, survey};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

pub use foreign::generate_ported;
use library::PRELUDE;
pub use mutate::{mutate, splice};
pub use seeds::seeds;

/// The first line of a spec that is to be read as one for C++.
const FOREIGN_MARK: &str = "// foreign\n";
const MAX_INPUT_BYTES: usize = 4096;

/// Any text is refused at a place, or else gives JSON, Rust that parses, and Markdown in which its text is text.
///
/// A spec without an `include` gets the part of the prelude that it names. Returns whether it was accepted.
pub fn generate_all(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    let words = tokens::words(&text);
    // Only an absolute path could lead to a file on disk.
    if text.contains("include") && text.contains("\"/") {
        return false;
    }
    let spec = if words.contains(&"include") { text.to_string() } else { PRELUDE.complete(&text) };
    // This evaluates the spec once more, which only one without the prelude can afford.
    if spec.len() == text.len() && !words.contains(&"include") {
        for line in records(&spec).unwrap_or_else(|messages| messages).lines() {
            // `IgnoredAny` has no limit on nesting.
            serde_json::from_str::<serde::de::IgnoredAny>(line).unwrap_or_else(|error| panic!("{error}: {line}"));
        }
    }
    // Parsing takes much of a run, and the Rust of a right spec was parsed to be printed, so only some get it again.
    check(survey(&spec, text.starts_with(FOREIGN_MARK)), input.len().is_multiple_of(4))
}

fn check(found: Survey, is_thorough: bool) -> bool {
    for message in &found.messages {
        assert!(message.contains("--> "), "a message has no place:\n{message}");
    }
    if (is_thorough || found.outputs.is_none())
        && let Err(error) = syn::parse_file(&found.expansion)
    {
        panic!("the expansion does not parse: {error}\n{}", found.expansion);
    }
    let Some(outputs) = found.outputs else {
        assert!(found.messages.iter().any(|message| message.starts_with("error")), "refused in silence");
        return false;
    };
    let rust = outputs.rust.unwrap_or_else(|error| panic!("the Rust does not parse: {error}\n{}", found.expansion));
    if is_thorough && let Err(error) = syn::parse_file(&rust) {
        panic!("the printed Rust does not parse: {error}\n{rust}");
    }
    check_markdown(&outputs.markdown);
    true
}

fn check_markdown(page: &str) {
    let is_hidden =
        |c: char| c.is_control() && c != '\n' || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    assert!(!page.contains(is_hidden), "the Markdown has a control character:\n{page}");
    // Whatever is left open would swallow this line.
    let page = format!("{page}\n# End\n");
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH;
    let mut last_text = None;
    for event in Parser::new_ext(&page, options) {
        match event {
            Event::Html(_) | Event::InlineHtml(_) => panic!("the Markdown has HTML:\n{page}"),
            Event::Start(Tag::CodeBlock(kind)) => {
                let is_inert = matches!(kind, CodeBlockKind::Fenced(language) if !matches!(&*language, "" | "rust"));
                assert!(is_inert, "the Markdown has a doctest:\n{page}");
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                assert!(dest_url.starts_with("http"), "the Markdown links to an item:\n{page}");
            }
            Event::Text(text) => last_text = Some(text),
            _ => {}
        }
    }
    assert_eq!(last_text.as_deref(), Some("End"), "the Markdown leaves a block open:\n{page}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_and_their_mutants_pass() {
        let (mut accepted, mut accepted_mutants) = (0, 0);
        for (number, seed) in (0..).zip(seeds().iter().step_by(8)) {
            accepted += usize::from(generate_all(seed.as_bytes()));
            accepted_mutants += usize::from(generate_all(mutate(seed.as_bytes(), number).as_bytes()));
        }
        assert!(accepted > 30 && accepted_mutants > 10, "{accepted} seeds and {accepted_mutants} mutants are right");
    }
}
