//! Lowers the elements of an op's format, one by one.

use std::ops::Range;

use super::built_in;
use super::directive::{self, Scope};
use super::fields::{Fields, selection, subject};
use super::layout::{Branches, Sequence, Spacing, find_anchor, first_parsed, refuse_anchors};
use super::outline::{Ending, Outline, Reason};
use super::syntax::{Node, NodeKind, Whitespace};
use super::tokens::Tokens;
use super::{Formats, Report, is_built_in};
use crate::base::diagnostic::Code;
use crate::base::leak::{leak, leak_slice};
use crate::model::{DirectiveOwner, Hooks, OpId};
use crate::schema::{Arity, AttrStyle, AttrSyntax, Count, Element, Field, First, HookId, Select};

/// The most clauses that an `oilist` may have: the parser keeps a bit for each.
const MAX_CLAUSES: usize = 128;

/// Where in a format an element is.
#[derive(Clone, Debug)]
pub(super) struct Place {
    /// Whether it is in an optional group or a clause.
    pub(super) nested: bool,
    /// Whether it is in an optional group, where an optional attribute is required once the group is present.
    in_group: bool,
    /// What is present whenever the element is printed.
    present: Vec<Field>,
    /// A unit attribute that has no text of its own: it is set when the group is present.
    flag: Option<Field>,
}

impl Place {
    pub(super) const TOP: Place = Place { nested: false, in_group: false, present: Vec::new(), flag: None };

    fn has(&self, field: Field) -> bool {
        self.present.contains(&subject(field))
    }
}

pub(super) struct Lowerer<'a, 'm, 'x> {
    pub(super) formats: &'x mut Formats<'a, 'm>,
    pub(super) id: OpId,
    pub(super) fields: Fields<'a, 'm>,
    pub(super) hooks: &'x mut Hooks<'a>,
    pub(super) report: &'x mut Report<'a, 'm>,
    pub(super) spacing: Spacing,
    pub(super) needed_hooks: Vec<HookId>,
    pub(super) prop_dict: Option<Range<usize>>,
    /// As [`Format::partial`](crate::schema::Format::partial).
    pub(super) partial: bool,
    /// Whether what precedes the current top-level element would take a `{`.
    pub(super) takes_brace: bool,
}

impl<'a> Lowerer<'a, '_, '_> {
    pub(super) fn element(&mut self, node: &Node<'a>, place: &Place, out: &mut Sequence) {
        let lowered = match &node.kind {
            NodeKind::Literal(text) => return out.push_literal(text, &node.range, &mut self.spacing, self.report),
            NodeKind::Whitespace(whitespace) => {
                match whitespace {
                    Whitespace::Space => self.spacing = Spacing { wants_space: false, after_punctuation: false },
                    Whitespace::Tight => self.spacing = Spacing::TIGHT,
                    Whitespace::Newline => {}
                }
                return out.push_whitespace(*whitespace, self.report);
            }
            NodeKind::Code(_) => {
                let help = "a literal is written in backticks";
                return self.report.misplaced(node, "can only be an argument of a `custom` directive", help);
            }
            NodeKind::Group { then, otherwise } => return self.group(node, then, otherwise, place, out),
            NodeKind::Oilist(clauses, has_commas) => return self.clauses(node, clauses, *has_commas, place, out),
            NodeKind::Params(variable, nodes) => return self.params(node, variable, nodes, place, out),
            NodeKind::Directive(name @ ("attr-dict" | "attr-dict-with-keyword" | "prop-dict"), _) => {
                return self.dictionary(node, name, place, out);
            }
            NodeKind::Custom("Function", arguments) if self.has_built_ins() => {
                return self.function(node, arguments, out);
            }
            NodeKind::Custom(name @ ("AppliedOp" | "PairedRegion"), arguments) if self.has_built_ins() => {
                return self.reduction(node, name, arguments, place, out);
            }
            NodeKind::Custom(name, arguments) if self.has_built_ins() && is_built_in(name) => {
                self.built_in(node, name, arguments, place)
            }
            NodeKind::Custom(name, arguments) => Some(self.custom(node, name, arguments)),
            NodeKind::Variable(_) if let Some(composite) = self.fields.composite(node) => {
                Some(self.composite(node, composite))
            }
            NodeKind::Directive("functional-type", arguments) => self.functional_type(node, arguments),
            NodeKind::Directive("qualified", arguments) => self.qualified(node, arguments, place),
            NodeKind::Variable(_) | NodeKind::Directive(..) => self.field(node, false, place),
        };
        match lowered {
            Some((flag @ Element::Flag(_), outline)) => out.push(flag, outline, self.report),
            Some((element, outline)) => out.push_spaced(element, outline, &mut self.spacing, self.report),
            None => {}
        }
    }

    fn is_native(&self) -> bool {
        self.formats.model.foreign.is_none()
    }

    fn has_built_ins(&self) -> bool {
        self.is_native() || self.fields.op.members.is_ported
    }

    fn dictionary(&mut self, node: &Node<'a>, name: &str, place: &Place, out: &mut Sequence) {
        let range = &node.range;
        if place.nested {
            self.report.misplaced(
                node,
                "cannot be in an optional group or an `oilist`",
                "move it out; it is optional already",
            );
        }
        let (element, first, sought) = match name {
            "attr-dict" => (Element::AttrDict(false), Tokens::class(First::DICT), Tokens::literal("{")),
            "prop-dict" => (Element::PropDict, Tokens::literal("<"), Tokens::literal("<")),
            _ => (Element::AttrDict(true), Tokens::literal("attributes"), Tokens::literal("attributes")),
        };
        if name != "prop-dict" {
            self.fields.bind(Field::AttrDict, range, self.report);
        } else if let Some(earlier) = self.prop_dict.replace(range.clone()) {
            self.report.repeated("`prop-dict`", range, &earlier);
        }
        self.spacing.after_punctuation = false;
        out.push(element, Outline::closed(first, Ending::CLOSED, range).spaced().optional(sought, range), self.report);
    }

    fn custom(&mut self, node: &Node<'a>, name: &str, arguments: &[Node<'a>]) -> (Element, Outline) {
        let arguments = directive::arguments(&mut self.fields, arguments, self.report);
        self.refuse_named_arguments(node, &arguments);
        let built_in = directive::built_in(self.fields.op, name, &arguments, !self.is_native());
        let directive =
            directive::lower(node, arguments, built_in, DirectiveOwner::Op(self.id), self.hooks, self.report);
        // A built-in directive can print only numbers that fit its syntax, and the op may not verify that.
        self.partial |= built_in.is_some();
        if built_in.is_none() {
            self.needed_hooks.extend(directive.hook);
        }
        let outline = built_in.map_or_else(
            || Outline::unknown(&node.range),
            |it| built_in::outline(it, directive.arguments, &node.range),
        );
        (Element::Custom(directive), outline)
    }

    fn functional_type(&mut self, node: &Node<'a>, arguments: &[Node<'a>]) -> Option<(Element, Outline)> {
        let [inputs, results] = arguments else {
            let error = self.report.at(Code::FormatSyntax, &node.range, "`functional-type` must have two arguments");
            self.report
                .error(error.help("name the inputs and the results, as in `functional-type(operands, results)`"));
            self.fields.misspelled = true;
            return None;
        };
        let [inputs, results] = [inputs, results].map(|node| {
            let field = self.fields.types_of(node, self.report)?;
            self.fields.bind(field, &node.range, self.report);
            Some(field)
        });
        let outline = Outline::closed(Tokens::literal("("), Ending::DIALECT, &node.range);
        Some((Element::FunctionalType(inputs?, results?), outline))
    }

    fn qualified(&mut self, node: &Node<'a>, arguments: &[Node<'a>], place: &Place) -> Option<(Element, Outline)> {
        refuse_anchors(arguments, self.report);
        let argument = self.report.only_argument(node, arguments);
        self.fields.misspelled |= argument.is_none();
        let lowered = self.field(argument?, true, place)?;
        if matches!(
            lowered.0,
            Element::Operands(_)
                | Element::Regions(_)
                | Element::Body(_)
                | Element::Arguments(..)
                | Element::Successors(_)
        ) {
            self.report.misplaced(node, "has no prefix to keep", "`qualified` takes an attribute or `type(...)`");
        }
        Some(lowered)
    }

    pub(super) fn field(&mut self, node: &Node<'a>, qualified: bool, place: &Place) -> Option<(Element, Outline)> {
        let range = &node.range;
        let field = self.fields.field(node, self.report)?;
        self.fields.bind(field, range, self.report);
        let is_nested_list = selection(field) != Some(Select::All)
            && matches!(self.fields.groups(field), [group] if matches!(group.arity, Arity::VariadicOfVariadic(_)));
        let may_be_empty = self.fields.may_be_empty(field) && !place.has(field);
        let (element, first, ending) = match field {
            Field::Attr(slot) if place.flag == Some(field) => return Some((Element::Flag(slot), Outline::empty())),
            Field::Attr(slot) => return Some(self.attr(slot, qualified, place, range)),
            Field::AttrDict | Field::Param(_) => {
                self.report.misplaced(node, "has no prefix to keep", "`qualified` takes an attribute or `type(...)`");
                return None;
            }
            Field::Operands(select) if is_nested_list => {
                (Element::Operands(select), Tokens::literal("("), Ending::CLOSED)
            }
            Field::Operands(select) => (Element::Operands(select), Tokens::class(First::VALUE), Ending::NAME),
            Field::Successors(select) => (Element::Successors(select), Tokens::class(First::BLOCK), Ending::NAME),
            Field::Regions(select) => {
                self.partial = true;
                (self.region(node, select, false), Tokens::class(First::REGION), Ending::CLOSED)
            }
            Field::Arguments(region, group) => {
                (Element::Arguments(region, group, false), Tokens::class(First::VALUE), Ending::NAME)
            }
            _ if is_nested_list => (Element::Types(field, Count::Any), Tokens::literal("("), Ending::CLOSED),
            Field::OperandTypes(_) | Field::ResultTypes(_) => {
                return Some(self.types(field, qualified, may_be_empty, range));
            }
        };
        let mut outline = Outline::closed(first.clone(), ending, range);
        if self.fields.is_list(field) {
            outline = outline.list(range);
        }
        Some((element, if may_be_empty { outline.optional(first, range) } else { outline }))
    }

    fn types(&mut self, field: Field, qualified: bool, may_be_empty: bool, range: &Range<usize>) -> (Element, Outline) {
        let is_list = self.fields.is_list(field);
        let mut outline = match self.fields.groups(field) {
            [group] => {
                let qualified = qualified || is_list || group.arity != Arity::Single;
                let spelling = self.formats.type_spelling(group.view, group.constraint.pred, qualified, range);
                self.report.is_ambiguous |= spelling.is_ambiguous;
                if let AttrStyle::Stripped(name) = spelling.style {
                    return (Element::StrippedType(field, name), spelling.outline);
                }
                spelling.outline
            }
            _ => Outline::closed(Tokens::any_type(), Ending::DIALECT, range),
        };
        if is_list {
            outline = outline.list(range);
        }
        let (count, outline) = match field {
            _ if !may_be_empty => (Count::Some, outline),
            Field::OperandTypes(select) if self.fields.bound.iter().any(|it| it.0 == Field::Operands(select)) => {
                (Count::AsOperands, outline.or(Outline::empty()))
            }
            _ => (Count::Any, outline.optional(Tokens::any_type(), range)),
        };
        (Element::Types(field, count), outline)
    }

    fn attr(&mut self, slot: u16, qualified: bool, place: &Place, range: &Range<usize>) -> (Element, Outline) {
        let attr = &self.fields.op.attrs[usize::from(slot)];
        let mut spelling = self.formats.attr_spelling(attr, qualified, range);
        // In `attr-dict $value`, as MLIR's constants have it, a value that is a dictionary would be read as the
        // `attr-dict`. An op with such a value is printed in the generic form.
        let first = spelling.outline.first();
        let excludes_dictionary = self.takes_brace && first.contains("{") && first.classes != 0;
        if excludes_dictionary {
            spelling.outline = spelling.outline.never_starting_with("{");
        }
        self.report.is_ambiguous |= spelling.is_ambiguous;
        // These spellings leave out a type that the constraint may not fix.
        let may_lose_type = match spelling.style {
            AttrStyle::Untyped(_) => first.classes & First::STRING != 0 || self.formats.model.foreign.is_some(),
            AttrStyle::Stripped(_) => first.classes & First::UNKNOWN != 0,
            _ => attr.is_symbol_name,
        };
        self.partial |= excludes_dictionary || may_lose_type;
        // A `UnitProp` of a native spec may be left out, so that text without `unit_absent` is still read.
        let is_native_flag = matches!(spelling.style, AttrStyle::Flag) && self.formats.model.foreign.is_none();
        let optional = (attr.optional || is_native_flag) && !place.in_group;
        let syntax = AttrSyntax {
            slot,
            style: spelling.style,
            optional: optional.then(|| spelling.sought.lower()),
            excludes_dictionary,
        };
        // An attribute with a default is printed even where it is not set.
        let outline = match optional && attr.default.is_none() && !place.has(Field::Attr(slot)) {
            true => spelling.outline.optional(spelling.sought, range),
            false => spelling.outline,
        };
        (Element::Attr(leak(syntax)), outline)
    }

    /// What a node binds, without binding it or reporting anything.
    pub(super) fn peek_field(&self, node: &Node<'a>) -> Option<Field> {
        let node = match &node.kind {
            NodeKind::Directive("qualified", arguments) => arguments.first()?,
            _ => node,
        };
        Fields::new(self.fields.op).field(node, &mut Report::new(self.report.text, self.report.sources))
    }

    fn is_unit(&self, field: Field) -> bool {
        matches!(field, Field::Attr(slot) if self.fields.op.attrs[usize::from(slot)].is_flag())
    }

    fn group(&mut self, node: &Node<'a>, then: &[Node<'a>], otherwise: &[Node<'a>], place: &Place, out: &mut Sequence) {
        let anchor = find_anchor(node, then, otherwise, self.report);
        let inverted = anchor.is_some_and(|(_, inverted)| inverted);
        let anchor_field = anchor.and_then(|(node, _)| self.peek_field(node));
        let start = self.fields.bound.len();
        let mut anchors = Vec::new();
        // The parser also takes spellings of a leading attribute that the printer never uses, such as an alias.
        let sought = match first_parsed(then).and_then(|node| Some((node, self.peek_field(node)?))) {
            Some((node, Field::Attr(slot))) => {
                let qualified = matches!(node.kind, NodeKind::Directive(..));
                self.formats.attr_spelling(&self.fields.op.attrs[usize::from(slot)], qualified, &node.range).sought
            }
            Some((_, Field::OperandTypes(_) | Field::ResultTypes(_))) => Tokens::any_type(),
            _ => Tokens::default(),
        };
        let [then, otherwise] = [(then, false), (otherwise, true)].map(|(nodes, is_else)| {
            let mut inner = Place { nested: true, in_group: true, present: place.present.clone(), flag: None };
            let first = first_parsed(nodes);
            if is_else == inverted {
                inner.present.extend(anchor_field.map(subject));
                inner.flag = anchor_field.filter(|&it| self.is_unit(it) && !first.is_some_and(|it| it.is_anchor));
            }
            if !is_else {
                self.check_first(node, first, inverted);
            }
            let mut sequence = Sequence::new();
            for node in nodes {
                let start = self.fields.bound.len();
                self.element(node, &inner, &mut sequence);
                if node.is_anchor {
                    anchors = self.anchor_fields(node, start);
                }
            }
            sequence
        });
        let by_custom = anchor.is_some_and(|(node, _)| matches!(node.kind, NodeKind::Custom(..)));
        self.check_droppable(start, &anchors, by_custom, !otherwise.elements.is_empty());
        out.push_group(Branches { sought, anchors, inverted, then, otherwise }, &node.range, self.report);
    }

    /// The parser knows by a group's first element whether the group is there.
    fn check_first(&mut self, group: &Node, first: Option<&Node>, inverted: bool) {
        let (range, message) = match first.map(|node| (node, &node.kind)) {
            Some((_, NodeKind::Literal(_) | NodeKind::Custom(..))) => return,
            Some((node, NodeKind::Variable(_) | NodeKind::Directive(..))) => {
                self.partial |= inverted || !node.is_anchor;
                return;
            }
            Some((node, _)) => {
                (&node.range, format!("{} cannot begin an optional group", self.report.quote(&node.range)))
            }
            None => (&group.range, "this optional group has nothing for the parser to look for".to_owned()),
        };
        let error = self.report.at(Code::InvalidGroup, range, message);
        self.report.error(error.help("begin the group with a literal or with its anchor"));
    }

    /// The fields whose presence the anchor `node` tests. It bound the fields from index `start` on.
    fn anchor_fields(&mut self, node: &Node, start: usize) -> Vec<Field> {
        let bound: Vec<_> = self.fields.bound[start..].iter().map(|it| it.0).collect();
        let can_anchor = !matches!(
            node.kind,
            NodeKind::Literal(_) | NodeKind::Whitespace(_) | NodeKind::Group { .. } | NodeKind::Oilist(..)
        );
        let anchors: Vec<_> = bound.iter().copied().filter(|&it| can_anchor && self.fields.may_be_absent(it)).collect();
        if anchors.is_empty() && (!bound.is_empty() || !self.fields.misspelled) {
            let message =
                format!("{} is always present, so it cannot anchor an optional group", self.report.quote(&node.range));
            let mut error = self.report.at(Code::InvalidGroup, &node.range, message);
            if let Some(name) = bound.first().and_then(|&field| self.fields.name(field)) {
                error = error.related(name.span, "declared here");
            }
            self.report.error(error.help(match bound.first() {
                Some(Field::Attr(_)) => "declare it with `OptionalAttr` or `DefaultValuedAttr`, or remove the group",
                Some(_) => "declare it as optional or variadic, or remove the group",
                None => "put the `^` on an optional variable",
            }));
            return bound;
        }
        anchors
    }

    /// Reports each required field from index `start` on, since it would be lost when its group is not printed.
    fn check_droppable(&mut self, start: usize, anchors: &[Field], by_custom: bool, has_else: bool) {
        for &(field, ref range) in &self.fields.bound[start..] {
            if anchors.iter().any(|&anchor| subject(anchor) == subject(field)) {
                self.partial |= has_else || (anchors.len() > 1 && !by_custom);
                continue;
            }
            self.partial = true;
            if !self.fields.may_be_absent(field) && field != Field::AttrDict {
                let message = format!("{} is always present, but is in an optional part", self.fields.describe(field));
                let mut error =
                    self.report.at(Code::LossyFormat, range, message).label("lost when the part is left out");
                if let Some(name) = self.fields.name(field) {
                    error = error.related(name.span, "declared here");
                }
                self.report.ambiguity(error.help("move it out of the part, or declare it as optional"));
            }
        }
    }

    fn clauses(
        &mut self,
        node: &Node<'a>,
        clauses: &[Vec<Node<'a>>],
        has_commas: bool,
        place: &Place,
        out: &mut Sequence,
    ) {
        if clauses.len() > MAX_CLAUSES {
            let message = format!("an `oilist` may have at most {MAX_CLAUSES} clauses");
            self.report.error(self.report.at(Code::FormatSyntax, &node.range, message));
        }
        if has_commas && self.spacing.wants_space {
            out.push_whitespace(Whitespace::Space, self.report);
        }
        let mut groups = Vec::new();
        let mut outline = Outline::empty();
        let mut keywords = Vec::new();
        for nodes in clauses {
            refuse_anchors(nodes, self.report);
            let keyword = nodes.first().filter(|first| matches!(first.kind, NodeKind::Literal(_)));
            if keyword.is_none() {
                let range = nodes.first().map_or(&node.range, |first| &first.range);
                let error =
                    self.report.at(Code::InvalidGroup, range, "a clause of an `oilist` must begin with a literal");
                self.report
                    .error(error.help("give each clause a keyword, as in oilist(`size` $size | `align` $align)"));
            }
            let range = keyword.map_or(&node.range, |keyword| &keyword.range);
            if has_commas {
                self.spacing = Spacing::TIGHT;
            }
            let (group, clause) = self.clause(nodes, place).finish(range, self.report);
            keywords.extend_from_slice(clause.starts());
            if has_commas {
                // A clause that ends with a list would take the comma after it.
                self.report.is_ambiguous |= clause.consumer_of(&Tokens::literal(",")).is_some();
                outline = outline.or(clause);
            } else {
                outline.append(clause, self.report);
            }
            groups.push(group);
        }
        if has_commas {
            let first = outline.first();
            outline = outline.continued(",", first, &node.range);
        }
        let outline = outline.consuming_starts(keywords, Reason::Absent, &node.range);
        out.push(Element::Clauses(leak_slice(groups), has_commas), outline, self.report);
    }

    fn clause(&mut self, nodes: &[Node<'a>], place: &Place) -> Branches {
        let mut variables =
            nodes.iter().filter(|node| !matches!(node.kind, NodeKind::Literal(_) | NodeKind::Whitespace(_)));
        let first = variables.next().and_then(|node| self.peek_field(node)).map(subject);
        let only = first.filter(|_| variables.all(|node| self.peek_field(node).map(subject) == first));
        let inner = Place {
            nested: true,
            in_group: false,
            present: place.present.iter().copied().chain(only).collect(),
            flag: only.filter(|&field| nodes.len() == 2 && self.is_unit(field)),
        };
        let start = self.fields.bound.len();
        let mut then = Sequence::new();
        nodes.iter().for_each(|node| self.element(node, &inner, &mut then));
        let bound = self.fields.bound[start..].iter().map(|it| it.0);
        let anchors: Vec<_> = bound.filter(|&field| self.fields.may_be_absent(field)).collect();
        self.check_droppable(start, &anchors, true, false);
        Branches { sought: Tokens::default(), anchors, inverted: false, then, otherwise: Sequence::new() }
    }
}
