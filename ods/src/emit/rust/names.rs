//! Turns the names of a spec into Rust identifiers.

use std::collections::HashSet;

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};

/// Words that only a raw identifier can spell.
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move",
    "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// Words that not even a raw identifier can spell.
const RESERVED: &[&str] = &["", "_", "crate", "self", "Self", "super"];

/// The identifier nearest to `name`: raw for a keyword, and with `_` for or beside whatever Rust would refuse.
pub(super) fn ident(name: &str) -> Ident {
    if KEYWORDS.binary_search(&name).is_ok() {
        return Ident::new_raw(name, Span::call_site());
    }
    Ident::new(&legal(name), Span::call_site())
}

fn legal(name: &str) -> String {
    let mut text: String = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        text.insert(0, '_');
    }
    while RESERVED.contains(&text.as_str()) {
        text.push('_');
    }
    text
}

/// The name of an accessor or parameter: `initArgs` gives `init_args`.
pub(super) fn snake(name: &str) -> String {
    let is_snake = !name.contains(|c: char| !matches!(c, 'a'..='z' | '0'..='9' | '_'));
    if is_snake { name.to_owned() } else { name.to_snake_case() }
}

/// The name of an enum variant: `to_nearest` gives `ToNearest`, and `NaN` stays.
pub(super) fn variant(name: &str) -> String {
    let is_camel = name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.contains(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_alphanumeric());
    if is_camel { name.to_owned() } else { name.to_upper_camel_case() }
}

/// The name of a bit enum's constant: `noWrap` gives `NO_WRAP`.
pub(super) fn constant(name: &str) -> String {
    name.to_shouty_snake_case()
}

/// The names taken in one Rust namespace.
#[derive(Clone, Default)]
pub(super) struct Namespace(HashSet<String>);

impl Namespace {
    /// A namespace in which these names are taken already.
    pub(super) fn with(taken: &[&str]) -> Namespace {
        Namespace(taken.iter().map(|&name| name.to_owned()).collect())
    }

    /// Takes `name`, with as many underscores after it as make it new. Past a few, it gets a number.
    pub(super) fn claim(&mut self, name: &str) -> Ident {
        let mut name = legal(name);
        while !self.0.insert(name.clone()) {
            name += &if name.ends_with("____") { self.0.len().to_string() } else { "_".to_owned() };
        }
        ident(&name)
    }

    /// Takes `name` if it is free.
    pub(super) fn try_claim(&mut self, name: &str) -> Option<Ident> {
        self.0.insert(legal(name)).then(|| ident(name))
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        self.0.contains(&legal(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_gives_an_identifier() {
        assert!(KEYWORDS.is_sorted());
        let spelled = ["lhs", "type", "self", "2d", "a.b", "", "größe"].map(|name| ident(name).to_string());
        assert_eq!(spelled, ["lhs", "r#type", "self_", "_2d", "a_b", "__", "gr__e"]);
    }

    #[test]
    fn names_are_cased_for_their_place() {
        assert_eq!(["initArgs", "x_1", "LHS"].map(snake), ["init_args", "x_1", "lhs"]);
        assert_eq!(["to_nearest", "NaN", "OEQ", "eq"].map(variant), ["ToNearest", "NaN", "Oeq", "Eq"]);
    }

    #[test]
    fn a_taken_name_gains_underscores() {
        let mut names = Namespace::with(&["build"]);
        let claimed = ["build", "build", "in", "in", "self", "self_"].map(|name| names.claim(name).to_string());
        assert_eq!(claimed, ["build_", "build__", "r#in", "in_", "self_", "self__"]);
    }
}
