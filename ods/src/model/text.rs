//! Names and strings with the places where they were written.

use std::ops::Range;

use heck::ToSnakeCase;

use super::Input;
use crate::base::source::{Sources, Span};
use crate::tablegen::Value;

/// The name of an argument of a dag, such as an operand. It is empty if there is none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Name<'a> {
    pub(crate) text: &'a str,
    pub(crate) span: Span,
}

impl Name<'_> {
    /// The name in snake case, which may be a Rust keyword.
    pub(crate) fn rust_name(self) -> String {
        self.text.to_snake_case()
    }

    /// How a message speaks of what has this name and is, say, an operand.
    pub(crate) fn described(self, role: &str) -> String {
        if self.text.is_empty() { format!("this {role}") } else { format!("the {role} `{}`", self.text) }
    }
}

/// A string or a block of code.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Text<'a> {
    pub(crate) text: &'a str,
    /// The whole value, or if the prelude wrote it, the author's mention of what holds it.
    pub(crate) span: Span,
    /// Where it was written. A Rust path in it is relative to the module of that spec.
    pub(crate) input: Input,
    pub(crate) value: Value<'a>,
}

impl Text<'_> {
    /// Where the given bytes of the text were written.
    pub(crate) fn span_of(&self, sources: &Sources, range: Range<usize>) -> Span {
        sources.first_authored([self.value.span_of(sources, range), self.span])
    }
}

/// A Rust type and a name: a parameter of a builder or a method.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameter<'a> {
    pub(crate) name: Name<'a>,
    pub(crate) rust_type: Text<'a>,
}

/// A named constructor of an op, a type or an attribute.
#[derive(Debug)]
pub(crate) struct Builder<'a> {
    pub(crate) name: Text<'a>,
    pub(crate) summary: &'a str,
    pub(crate) parameters: Vec<Parameter<'a>>,
    /// What it returns, if that is not `Self`.
    pub(crate) return_type: Option<Text<'a>>,
    pub(crate) body: Text<'a>,
}

/// The Rust that an op, a type or an attribute carries, and the syntax that it asks for.
#[derive(Debug, Default)]
pub(crate) struct Members<'a> {
    pub(crate) builders: Vec<Builder<'a>>,
    pub(crate) skip_default_builders: Option<Span>,
    /// `extraClassDeclaration`: items for the `impl` of the view.
    pub(crate) extra_declarations: Option<Text<'a>>,
    /// `extraClassDefinition`: items for the module, in which `$Self` is the view's type.
    pub(crate) extra_definitions: Option<Text<'a>>,
    pub(crate) assembly_format: Option<Text<'a>>,
    pub(crate) has_custom_assembly_format: Option<Span>,
    /// Whether a port wrote some of the format, which then has the built-in directives of a native spec.
    pub(crate) is_ported: bool,
}

/// Names for a message: `` `a`, `b` and `c` ``.
pub(crate) fn quoted<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    quoted_all(&mut names.into_iter())
}

fn quoted_all(names: &mut dyn Iterator<Item = &str>) -> String {
    let names: Vec<String> = names.map(|name| format!("`{name}`")).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// The trimmed pieces of `text` between those commas that are outside all brackets and strings.
pub(crate) fn split_list(text: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut depth, mut in_string, mut previous) = (Vec::new(), 0, 0usize, false, ' ');
    for (at, c) in text.char_indices() {
        match c {
            '"' if previous != '\\' => in_string = !in_string,
            _ if in_string => {}
            '(' | '[' | '{' | '<' => depth += 1,
            '>' if previous == '-' => {}
            ')' | ']' | '}' | '>' => depth = depth.saturating_sub(1),
            ',' if depth == 0 => {
                pieces.push(text[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
        previous = if previous == '\\' { ' ' } else { c };
    }
    pieces.extend(Some(text[start..].trim()).filter(|last| !last.is_empty()));
    pieces
}
