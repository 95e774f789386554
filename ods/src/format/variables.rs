//! The names that a format mentions, for the language server.

use super::report::Report;
use super::syntax::{self, Node, NodeKind};
use crate::base::source::{Sources, Span};
use crate::model::Text;

/// Each `$name` that stands for a part of the format's owner, with the place of the name.
pub(crate) fn variables<'a>(format: Text<'a>, sources: &Sources) -> Vec<(&'a str, Span)> {
    let mut pending: Vec<Node> = syntax::parse(&mut Report::new(format, sources)).unwrap_or_default();
    let mut found = Vec::new();
    while let Some(Node { kind, range, .. }) = pending.pop() {
        match kind {
            NodeKind::Variable(name) => {
                found.push((name, format.value.span_of(sources, range.start + 1..range.start + 1 + name.len())))
            }
            NodeKind::Directive(_, arguments) | NodeKind::Custom(_, arguments) => pending.extend(arguments),
            NodeKind::Group { then, otherwise } => pending.extend(then.into_iter().chain(otherwise)),
            NodeKind::Oilist(clauses, _) => pending.extend(clauses.into_iter().flatten()),
            // The names after the colon are the attribute's own.
            NodeKind::Params(attribute, _) => pending.push(*attribute),
            NodeKind::Literal(_) | NodeKind::Whitespace(_) | NodeKind::Code(_) => {}
        }
    }
    found
}
