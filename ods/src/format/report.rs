//! Mistakes in one format, placed inside its text.

use std::ops::Range;

use super::outline::{Conflict, report_unsettled};
use super::syntax::{Node, NodeKind};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::source::{Sources, Span};
use crate::model::{Item, Text};

/// The longest excerpt of a format that a message quotes.
const MAX_QUOTE: usize = 48;

/// Collects the mistakes of a format.
pub(super) struct Report<'a, 'm> {
    pub(super) text: Text<'a>,
    pub(super) sources: &'m Sources,
    errors: Vec<Diagnostic>,
    /// Mistakes that leave the format usable, though some instances have to be printed in another form.
    ambiguities: Vec<Diagnostic>,
    /// Places where the next token does not decide. They count as ambiguities if, once the whole format is known,
    /// looking further ahead does not decide either.
    conflicts: Vec<Conflict>,
    /// As [`Format::ambiguous`](crate::schema::Format::ambiguous).
    pub(super) is_ambiguous: bool,
}

impl<'a, 'm> Report<'a, 'm> {
    pub(super) fn new(text: Text<'a>, sources: &'m Sources) -> Self {
        Report {
            text,
            sources,
            errors: Vec::new(),
            ambiguities: Vec::new(),
            conflicts: Vec::new(),
            is_ambiguous: false,
        }
    }

    pub(super) fn span(&self, range: &Range<usize>) -> Span {
        self.text.span_of(self.sources, range.clone())
    }

    /// The whole format, without the white space around it.
    pub(super) fn whole(&self) -> Range<usize> {
        let end = self.text.text.trim_end().len();
        end - self.text.text.trim().len()..end
    }

    pub(super) fn at(&self, code: Code, range: &Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, self.span(range), message)
    }

    /// A stretch of the format, for a message.
    pub(super) fn quote(&self, range: &Range<usize>) -> String {
        let text = self.text.text[range.clone()].split_whitespace().collect::<Vec<_>>().join(" ");
        let text = match text.len() > MAX_QUOTE {
            true => format!("{} ...", &text[..text.floor_char_boundary(MAX_QUOTE)]),
            false => text,
        };
        if text.contains('`') { text } else { format!("`{text}`") }
    }

    pub(super) fn error(&mut self, error: Diagnostic) {
        self.errors.push(error);
    }

    pub(super) fn ambiguity(&mut self, error: Diagnostic) {
        self.is_ambiguous = true;
        self.ambiguities.push(error);
    }

    pub(super) fn conflict(&mut self, conflict: Conflict) {
        self.is_ambiguous = true;
        self.conflicts.push(conflict);
    }

    pub(super) fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    pub(super) fn misplaced(&mut self, node: &Node, reason: &str, help: &str) {
        let message = format!("{} {reason}", self.quote(&node.range));
        self.error(self.at(Code::MisplacedElement, &node.range, message).help(help));
    }

    pub(super) fn repeated(&mut self, what: &str, range: &Range<usize>, earlier: &Range<usize>) {
        let error = self.at(Code::RepeatedElement, range, format!("the format has {what} twice"));
        let help = "remove one; a `custom` directive can look at it again through `ref(...)`";
        self.error(error.related(self.span(earlier), "it is first here").help(help));
    }

    /// Reports a bare name that is none of `directives`. It may be a variable without `$` or a literal without ticks.
    pub(super) fn unknown_directive(&mut self, node: &Node, directives: &[&str], is_variable: bool, owner: &str) {
        let NodeKind::Directive(name, arguments) = &node.kind else { return };
        let range = node.range.start..node.range.start + name.len();
        let error = self.at(Code::UnknownDirective, &range, format!("the format of {owner} has no directive `{name}`"));
        let prefix = || directives.iter().copied().find(|known| !arguments.is_empty() && name.starts_with(known));
        self.error(match crate::base::diagnostic::closest(name, directives.iter().copied()).or_else(prefix) {
            _ if is_variable => {
                error.help(format!("did you mean the variable `${name}`?")).fix(name, &format!("${name}"))
            }
            Some(known) => error.help(format!("did you mean `{known}`?")).fix(name, known),
            None if arguments.is_empty() => {
                error.help(format!("to print a keyword, put it in backticks: `{name}`")).fix(name, &format!("`{name}`"))
            }
            None => error.help(format!("the directives are `{}`", directives.join("`, `"))),
        });
    }

    /// The one argument of a directive.
    pub(super) fn only_argument<'n>(&mut self, node: &Node, arguments: &'n [Node<'a>]) -> Option<&'n Node<'a>> {
        if let [argument] = arguments {
            return Some(argument);
        }
        let message = format!("{} must have one argument", self.quote(&node.range));
        self.error(self.at(Code::FormatSyntax, &node.range, message));
        None
    }

    /// Hands over the mistakes, and says whether the format can be used. Ambiguities in a format that has other mistakes
    /// are dropped, since they may follow from those.
    pub(super) fn finish(mut self, item: &Item, diagnostics: &mut Diagnostics) -> bool {
        report_unsettled(&std::mem::take(&mut self.conflicts), &mut self);
        let usable = self.errors.is_empty();
        let found = if usable { self.ambiguities } else { self.errors };
        diagnostics.extend(found.into_iter().map(|it| item.trace(self.sources, it)));
        usable
    }
}
