//! Puts elements in a row, with spaces where MLIR's printers put them.

use std::ops::Range;

use super::Report;
use super::lookahead::Start;
use super::outline::{Outline, Reason};
use super::syntax::{Node, NodeKind, Whitespace, is_keyword};
use super::tokens::Tokens;
use crate::base::diagnostic::Code;
use crate::base::leak::{leak, leak_slice, leak_str};
use crate::schema::{Element, Field, Group, leading_line_breaks};

/// What was printed last, which decides whether a space comes next. It is worked out from the format's text alone, so
/// it does not depend on which optional groups an op has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spacing {
    pub(super) wants_space: bool,
    pub(super) after_punctuation: bool,
}

impl Spacing {
    pub(super) const AFTER_WORD: Spacing = Spacing { wants_space: true, after_punctuation: false };
    pub(super) const TIGHT: Spacing = Spacing { wants_space: false, after_punctuation: true };
}

/// Elements in a row.
#[derive(Debug)]
pub(super) struct Sequence {
    pub(super) elements: Vec<Element>,
    pub(super) outline: Outline,
}

impl Sequence {
    pub(super) fn new() -> Sequence {
        Sequence { elements: Vec::new(), outline: Outline::empty() }
    }

    pub(super) fn push(&mut self, element: Element, outline: Outline, report: &mut Report) {
        self.elements.push(element);
        self.outline.append(outline, report);
    }

    /// Adds a variable or a directive, after a space unless a bracket was just opened.
    pub(super) fn push_spaced(
        &mut self,
        element: Element,
        outline: Outline,
        spacing: &mut Spacing,
        report: &mut Report,
    ) {
        if spacing.wants_space || !spacing.after_punctuation {
            self.push(Element::Space, Outline::space(), report);
        }
        *spacing = Spacing::AFTER_WORD;
        self.push(element, outline, report);
    }

    pub(super) fn push_literal(
        &mut self,
        text: &str,
        range: &Range<usize>,
        spacing: &mut Spacing,
        report: &mut Report,
    ) {
        let hugging = if spacing.after_punctuation { ">)}]," } else { "<>(){}[]," };
        if spacing.wants_space && !(text.len() == 1 && hugging.contains(text)) {
            self.push(Element::Space, Outline::space(), report);
        }
        let opens = matches!(text, "<" | "(" | "{" | "[");
        *spacing = Spacing { wants_space: !opens, after_punctuation: !is_keyword(text) };
        let text = leak_str(text);
        self.push(Element::Literal(text), Outline::literal(text, range), report);
    }

    /// Adds white space. The caller updates [`Spacing`], since the rules differ between ops and types.
    pub(super) fn push_whitespace(&mut self, whitespace: Whitespace, report: &mut Report) {
        match whitespace {
            Whitespace::Space => self.push(Element::Space, Outline::space(), report),
            Whitespace::Newline => self.push(Element::Newline, Outline::space(), report),
            Whitespace::Tight => {}
        }
    }

    pub(super) fn push_group(&mut self, branches: Branches, range: &Range<usize>, report: &mut Report) {
        let (group, outline) = branches.finish(range, report);
        self.push(Element::Group(leak(group)), outline, report);
    }
}

/// An optional group whose branches have been lowered.
pub(super) struct Branches {
    /// Further tokens at which the parser enters the group, though the printer never starts it with them.
    pub(super) sought: Tokens,
    pub(super) anchors: Vec<Field>,
    pub(super) inverted: bool,
    pub(super) then: Sequence,
    pub(super) otherwise: Sequence,
}

impl Branches {
    pub(super) fn finish(self, range: &Range<usize>, report: &mut Report) -> (Group, Outline) {
        let mut first = self.then.outline.first();
        first.extend(&self.sought);
        let starts = [self.then.outline.starts(), &[Start::new(self.sought, range)]].concat();
        let starts_line = leading_line_breaks(&self.then.elements) > 0;
        let reason = if starts_line { Reason::AbsentLine } else { Reason::Absent };
        let mut skipped = Outline::empty().consuming_starts(starts, reason, range);
        skipped.append(self.otherwise.outline, report);
        let group = Group {
            first: first.lower(),
            anchors: leak_slice(self.anchors),
            inverted: self.inverted,
            then: leak_slice(self.then.elements),
            otherwise: leak_slice(self.otherwise.elements),
        };
        (group, self.then.outline.non_empty().or(skipped))
    }
}

/// The first element that the parser reads.
pub(super) fn first_parsed<'n, 'a>(nodes: &'n [Node<'a>]) -> Option<&'n Node<'a>> {
    nodes.iter().find(|node| !matches!(node.kind, NodeKind::Whitespace(_)))
}

/// The one element of a group that is marked with `^`, and whether it is in the else branch.
pub(super) fn find_anchor<'n, 'a>(
    group: &Node,
    then: &'n [Node<'a>],
    otherwise: &'n [Node<'a>],
    report: &mut Report,
) -> Option<(&'n Node<'a>, bool)> {
    let nodes = then.iter().map(|node| (node, false)).chain(otherwise.iter().map(|node| (node, true)));
    let mut anchors = nodes.clone().filter(|(node, _)| node.is_anchor);
    let Some(anchor) = anchors.next() else {
        let example = nodes.map(|it| it.0).find(|node| matches!(node.kind, NodeKind::Variable(_)));
        let help = match example {
            Some(node) => format!("mark what decides it with `^`, as in `{}^`", &report.text.text[node.range.clone()]),
            None => "put an optional variable in the group and mark it with `^`".to_owned(),
        };
        let error = report.at(Code::InvalidGroup, &group.range, "this optional group has no anchor");
        report.error(error.label("nothing says when this is printed").help(help));
        return None;
    };
    for (extra, _) in anchors {
        let message = format!("{} is a second anchor in its group", report.quote(&extra.range));
        let error = report.at(Code::InvalidGroup, &extra.range, message).help("keep one `^`");
        report.error(error.related(report.span(&anchor.0.range), "the first anchor"));
    }
    Some(anchor)
}

/// Refuses a `^` on any of `nodes`, which are not the elements of an optional group.
pub(super) fn refuse_anchors(nodes: &[Node], report: &mut Report) {
    for node in nodes.iter().filter(|node| node.is_anchor) {
        let message =
            format!("{} is marked as an anchor, but is no element of an optional group", report.quote(&node.range));
        let error = report.at(Code::InvalidGroup, &node.range, message);
        report.error(error.help("a `^` follows a whole element between `(` and `)?`, as in `(type($x)^)?`"));
    }
}
