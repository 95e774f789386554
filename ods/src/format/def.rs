//! The format of a type or an attribute.

use std::ops::Range;

use super::directive::{self, Scope};
use super::layout::{Branches, Sequence, Spacing, find_anchor, first_parsed, refuse_anchors};
use super::lookahead::Start;
use super::outline::{Ending, Outline};
use super::spelling::Spelling;
use super::syntax::{Node, NodeKind, Whitespace, is_keyword};
use super::tokens::Tokens;
use super::{Formats, Report};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::leak::{leak, leak_slice, leak_str};
use crate::model::{Def, DefId, DirectiveOwner, Hooks, Param};
use crate::schema::{Argument, BuiltIn, Element, Field, First, Format, HookId, ParamKind, ParamSyntax};

pub(crate) const DIRECTIVES: &[&str] = &["custom", "params", "qualified", "ref", "struct"];

/// A def with syntax needs a mnemonic, by which the parser finds it, and a format that shows its parameters.
pub(super) fn check_has_syntax(def: &Def, diagnostics: &mut Diagnostics) {
    let syntax = def.members.assembly_format.map(|text| text.span).or(def.members.has_custom_assembly_format);
    let name = def.item.record.name();
    match (def.mnemonic, syntax) {
        _ if def.item.is_broken => {}
        (None, Some(span)) => {
            let message = format!("`{name}` has an assembly format but no `mnemonic`");
            let error = Diagnostic::new(Code::ConflictingSyntax, span, message).related(def.item.span, "defined here");
            diagnostics.push(error.help("set `mnemonic` to the name that follows the dialect's in the text"));
        }
        (Some(mnemonic), None) if def.params.len() > usize::from(def.self_type().is_some()) => {
            let message = format!("`{name}` has parameters and a `mnemonic`, but no `assemblyFormat`");
            let error = Diagnostic::new(Code::ConflictingSyntax, mnemonic.span, message)
                .related(def.params[0].name.span, "this would not be printed");
            diagnostics.push(error.help("add one, such as \"`<` params `>`\", or set `hasCustomAssemblyFormat`"));
        }
        _ => {}
    }
}

/// Lowers the format, and gives the outline of what follows the mnemonic.
pub(super) fn lower<'a, 'm>(
    formats: &mut Formats<'a, 'm>,
    id: DefId,
    nodes: &[Node<'a>],
    hooks: &mut Hooks<'a>,
    report: &mut Report<'a, 'm>,
) -> (Format, Outline) {
    let def = &formats.model[id];
    let params = Params { def, bound: Vec::new(), misspelled: false };
    let mut lowerer =
        Lowerer { formats, id, params, hooks, report, spacing: Spacing::AFTER_WORD, needed_hooks: Vec::new() };
    let mut sequence = Sequence::new();
    refuse_anchors(nodes, lowerer.report);
    for node in nodes {
        lowerer.element(node, None, &mut sequence);
    }
    let Lowerer { params, report, needed_hooks, .. } = lowerer;
    if let Some(range) = sequence.outline.final_minus() {
        let error = report.at(Code::AmbiguousFormat, range, "a final `-` and the `>` after it are read as `->`");
        report.ambiguity(error.help("end the format with another token"));
    }
    if needed_hooks.is_empty() {
        check_brackets(nodes, report);
    }
    for (param, index) in def.params.iter().zip(0..) {
        if !params.misspelled && !params.is_bound(Field::Param(index)) {
            let name = param.name.text;
            let message = format!("the format of `{}` leaves out the parameter `{name}`", def.name);
            let error =
                report.at(Code::MissingElement, &report.whole(), message).related(param.name.span, "declared here");
            report.error(error.help(format!("add `${name}` to the format, or use `params` or `struct(params)`")));
        }
    }
    Outline::closed(Tokens::default(), Ending::WORD, &(0..0)).append(sequence.outline.clone(), report);
    sequence.outline.end();
    let (elements, hooks) = (leak_slice(sequence.elements), leak_slice(needed_hooks));
    (Format { elements, hooks, ambiguous: report.is_ambiguous, ..Format::default() }, sequence.outline)
}

/// A parser finds the end of a type or attribute by counting its brackets, before it knows the format.
fn check_brackets(nodes: &[Node], report: &mut Report) {
    let mut open = Vec::new();
    let mut stray = None;
    for node in nodes {
        match &node.kind {
            NodeKind::Literal("<") => open.push((">", node)),
            NodeKind::Literal("(") => open.push((")", node)),
            NodeKind::Literal("[") => open.push(("]", node)),
            NodeKind::Literal("{") => open.push(("}", node)),
            NodeKind::Literal(close @ (">" | ")" | "]" | "}")) if open.pop().is_none_or(|it| it.0 != *close) => {
                stray = stray.or(Some(node));
            }
            NodeKind::Group { then, otherwise } => [then, otherwise].iter().for_each(|it| check_brackets(it, report)),
            _ => {}
        }
    }
    if let Some(node) = stray.or(open.pop().map(|it| it.1)) {
        let error = report.at(
            Code::AmbiguousFormat,
            &node.range,
            format!("{} has no matching bracket", report.quote(&node.range)),
        );
        report
            .ambiguity(error.note("the brackets of a type or attribute must pair up, within each optional group too"));
    }
}

/// The parameters of a type or attribute, and where its format has each.
struct Params<'a, 'm> {
    def: &'m Def<'a>,
    bound: Vec<(u16, Range<usize>)>,
    /// Whether a name was not understood, so that parameters are not reported as missing.
    misspelled: bool,
}

impl<'a> Params<'a, '_> {
    fn index(&mut self, node: &Node<'a>, report: &mut Report<'a, '_>) -> Option<u16> {
        let names = || self.def.params.iter().map(|param| param.name.text);
        match node.kind {
            NodeKind::Variable(name) => {
                if let Some(index) = names().position(|it| it == name) {
                    return Some(index as u16);
                }
                let error = report.at(
                    Code::UnknownVariable,
                    &node.range,
                    format!("`{}` has no parameter named `{name}`", self.def.name),
                );
                report.error(match crate::base::diagnostic::closest(name, names()) {
                    Some(known) => error.help(format!("did you mean `${known}`?")).fix(name, known),
                    None if self.def.params.is_empty() => error,
                    None => error.note(format!("its parameters are `${}`", names().collect::<Vec<_>>().join("`, `$"))),
                });
            }
            NodeKind::Directive(name, _) if !DIRECTIVES.contains(&name) => {
                report.unknown_directive(node, DIRECTIVES, names().any(|it| it == name), "a type or attribute");
            }
            NodeKind::Directive("ref", _) | NodeKind::Code(_) => {
                report.misplaced(node, "can only be an argument of a `custom` directive", "name a parameter");
            }
            _ => report.misplaced(node, "cannot be an argument of this directive", "name a parameter"),
        }
        self.misspelled = true;
        None
    }
}

impl<'a> Scope<'a> for Params<'a, '_> {
    fn field(&mut self, node: &Node<'a>, report: &mut Report<'a, '_>) -> Option<Field> {
        self.index(node, report).map(Field::Param)
    }

    fn bind(&mut self, field: Field, range: &Range<usize>, report: &mut Report<'a, '_>) {
        let Field::Param(index) = field else { return };
        if let Some((_, earlier)) = self.bound.iter().find(|it| it.0 == index) {
            report.repeated(
                &format!("the parameter `{}`", self.def.params[usize::from(index)].name.text),
                range,
                earlier,
            );
        }
        self.bound.push((index, range.clone()));
    }

    fn is_bound(&self, field: Field) -> bool {
        self.bound.iter().map(|it| it.0).chain(self.def.self_type()).any(|index| Field::Param(index) == field)
    }
}

/// A parameter at its place in the format.
struct Placed<'a, 'm> {
    param: &'m Param<'a>,
    syntax: ParamSyntax,
    spelling: Spelling,
    range: Range<usize>,
}

impl Placed<'_, '_> {
    /// The outline of the parameter when it is printed. A list may still be empty then, unless its default is empty.
    fn outline(&self) -> Outline {
        let outline = self.spelling.outline.clone();
        match matches!(self.param.kind, ParamKind::List(_))
            && !self.param.is_bracketed
            && !matches!(self.param.default, Some(("", _)))
        {
            true => outline.optional(self.spelling.sought.clone(), &self.range),
            false => outline,
        }
    }
}

fn may_be_left_out(param: &Param) -> bool {
    param.optional || param.default.is_some()
}

struct Lowerer<'a, 'm, 'x> {
    formats: &'x mut Formats<'a, 'm>,
    id: DefId,
    params: Params<'a, 'm>,
    hooks: &'x mut Hooks<'a>,
    report: &'x mut Report<'a, 'm>,
    spacing: Spacing,
    needed_hooks: Vec<HookId>,
}

impl<'a, 'm> Lowerer<'a, 'm, '_> {
    /// Lowers one element. `sole` is the range of the only element with parameters in the enclosing group, if there is
    /// just one. That element is known to be present whenever the group is.
    fn element(&mut self, node: &Node<'a>, sole: Option<&Range<usize>>, out: &mut Sequence) {
        let is_present = sole == Some(&node.range);
        let (element, outline) = match &node.kind {
            NodeKind::Literal(text) => return out.push_literal(text, &node.range, &mut self.spacing, self.report),
            NodeKind::Whitespace(whitespace) => {
                self.spacing.wants_space = false;
                self.spacing.after_punctuation |= *whitespace == Whitespace::Tight;
                return out.push_whitespace(*whitespace, self.report);
            }
            NodeKind::Group { then, otherwise } => return self.group(node, then, otherwise, out),
            NodeKind::Oilist(..) | NodeKind::Params(..) => {
                self.params.misspelled = true;
                return self.report.misplaced(node, "can only be in the format of an op", "use `struct(...)`");
            }
            NodeKind::Custom("DimensionLabels", arguments) => self.labels(node, arguments),
            NodeKind::Custom(_, arguments) => {
                let arguments = directive::arguments(&mut self.params, arguments, self.report);
                let directive =
                    directive::lower(node, arguments, None, DirectiveOwner::Def(self.id), self.hooks, self.report);
                self.needed_hooks.extend(directive.hook);
                (Element::Custom(directive), Outline::unknown(&node.range))
            }
            NodeKind::Directive("params", _) => {
                let params = self.all_params(node);
                self.positional(&params, is_present, &node.range)
            }
            NodeKind::Directive("struct", arguments) => {
                refuse_anchors(arguments, self.report);
                let params = match &arguments[..] {
                    [all @ Node { kind: NodeKind::Directive("params", _), .. }] => self.all_params(all),
                    _ => arguments.iter().filter_map(|node| self.param(node)).collect(),
                };
                self.keyed(&params, is_present, &node.range)
            }
            _ => return self.lone_param(node, is_present, out),
        };
        out.push_spaced(element, outline, &mut self.spacing, self.report);
    }

    fn labels(&mut self, node: &Node<'a>, nodes: &[Node<'a>]) -> (Element, Outline) {
        let (def, arguments) = (self.params.def, directive::arguments(&mut self.params, nodes, self.report));
        let kind = |argument| match argument {
            Argument::Bound(Field::Param(index)) => {
                Some(&def.params[usize::from(index)]).filter(|it| !it.optional).map(|it| it.kind)
            }
            _ => None,
        };
        let is_position = |kind| matches!(kind, ParamKind::Int { bits: 16.., .. });
        let is_label = |pair: &[Argument]| matches!(*pair, [Argument::Code(label), param] if is_keyword(label) && kind(param).is_some_and(is_position));
        let fits = arguments.split_first().is_some_and(|(&list, labels)| {
            matches!(kind(list), Some(ParamKind::List(&each)) if is_position(each)) && labels.chunks(2).all(is_label)
        });
        if !fits && !self.params.misspelled {
            let message =
                "`custom<DimensionLabels>` takes a list of integers, and then keywords in quotes and integers by turns";
            self.report.error(self.report.at(Code::BuiltInDirective, &node.range, message));
        }
        // Only positions that differ can be written so.
        self.report.is_ambiguous = true;
        super::built_in::element("DimensionLabels", arguments, BuiltIn::DimensionLabels, &node.range)
    }

    fn param(&mut self, node: &Node<'a>) -> Option<Placed<'a, 'm>> {
        let (variable, qualified) = match &node.kind {
            NodeKind::Directive("qualified", arguments) => {
                refuse_anchors(arguments, self.report);
                (self.report.only_argument(node, arguments)?, true)
            }
            _ => (node, false),
        };
        let index = self.params.index(variable, self.report)?;
        Some(self.place(index, qualified, &node.range))
    }

    fn all_params(&mut self, node: &Node) -> Vec<Placed<'a, 'm>> {
        let def = self.params.def;
        let indices = (0..def.params.len() as u16).filter(|&index| Some(index) != def.self_type());
        indices.map(|index| self.place(index, false, &node.range)).collect()
    }

    fn place(&mut self, index: u16, qualified: bool, range: &Range<usize>) -> Placed<'a, 'm> {
        self.params.bind(Field::Param(index), range, self.report);
        let param = &self.params.def.params[usize::from(index)];
        let mut spelling = self.formats.param_spelling(&param.kind, &param.repr, qualified, range);
        if param.is_bracketed {
            spelling.sought = Tokens::literal("[");
            spelling.outline = Outline::closed(spelling.sought.clone(), Ending::CLOSED, range);
        }
        self.report.is_ambiguous |= spelling.is_ambiguous;
        let syntax = ParamSyntax {
            index,
            style: spelling.style,
            first: spelling.sought.lower(),
            is_bracketed: param.is_bracketed,
        };
        Placed { param, syntax, spelling, range: range.clone() }
    }

    /// A parameter that may be left out is an optional group of its own, together with its space. A list in brackets is
    /// written even if it is empty.
    fn lone_param(&mut self, node: &Node<'a>, is_present: bool, out: &mut Sequence) {
        let Some(placed) = self.param(node) else { return };
        let element = Element::Param(leak(placed.syntax));
        if is_present || !may_be_left_out(placed.param) || placed.param.is_bracketed {
            return out.push_spaced(element, placed.outline(), &mut self.spacing, self.report);
        }
        let mut then = Sequence::new();
        then.push_spaced(element, placed.outline(), &mut self.spacing, self.report);
        self.check_visible(&then, &node.range);
        let (sought, anchors) = (placed.spelling.sought, vec![Field::Param(placed.syntax.index)]);
        out.push_group(
            Branches { sought, anchors, inverted: false, then, otherwise: Sequence::new() },
            &node.range,
            self.report,
        );
    }

    /// Reports a group that may print nothing though it is present, since the parser would then take the default.
    fn check_visible(&mut self, then: &Sequence, range: &Range<usize>) {
        if then.outline.may_be_empty {
            let message = format!("{} may print nothing even when it is not left out", self.report.quote(range));
            let error = self.report.at(Code::AmbiguousFormat, range, message);
            self.report.ambiguity(error.help("put it in an optional group that begins with a literal"));
        }
    }

    /// Lowers the `params` directive. The printer leaves out absent values, and defaults at the end of the list.
    fn positional(&mut self, params: &[Placed], is_present: bool, range: &Range<usize>) -> (Element, Outline) {
        let mut outline: Option<Outline> = None;
        let mut all_optional = true;
        for (position, placed) in params.iter().enumerate() {
            let mut own = placed.outline();
            let mut later = params[position + 1..].iter();
            let name = placed.param.name.text;
            // If a later parameter may print nothing, any token may follow this one.
            let mut next =
                Tokens::class(if later.clone().any(|it| it.outline().may_be_empty) { First::UNKNOWN } else { 0 });
            let candidates = later.clone().position(|it| !it.param.optional).map_or(later.len(), |last| last + 1);
            later.clone().take(candidates).for_each(|it| next.extend(&it.spelling.outline.first()));
            if (later.len() == 0 || self.check_comma(placed, next.clone()))
                && placed.param.optional
                && placed.param.default.is_none()
            {
                let mut candidates = later.by_ref().take(candidates);
                if let Some(next) =
                    candidates.find(|it| placed.spelling.sought.overlap(&it.spelling.outline.first()).is_some())
                {
                    let next = next.param.name.text;
                    self.confusable(placed, format!("when `{name}` is left out, the parser takes `{next}` for it"));
                }
            }
            if params[position + 1..].iter().any(|it| may_be_left_out(it.param)) {
                own = own.continued(",", next, range);
            }
            outline = Some(match outline {
                None => own,
                Some(earlier) => earlier.then_maybe(own, all_optional, may_be_left_out(placed.param)),
            });
            all_optional &= may_be_left_out(placed.param);
        }
        let mut outline = outline.unwrap_or_else(Outline::empty);
        if all_optional && !is_present {
            let mut sought = Tokens::default();
            params.iter().for_each(|placed| sought.extend(&placed.spelling.sought));
            outline = outline.optional(sought, range);
        }
        (Element::Params(leak_slice(params.iter().map(|placed| placed.syntax))), outline)
    }

    /// Lowers the `struct` directive.
    fn keyed(&mut self, params: &[Placed], is_present: bool, range: &Range<usize>) -> (Element, Outline) {
        let mut keys = Tokens::default();
        params.iter().for_each(|placed| keys.extend(&Tokens::literal(leak_str(placed.param.name.text))));
        let mut outline = Outline::closed(keys.clone(), Ending::CLOSED, range);
        for (position, placed) in params.iter().enumerate() {
            if position + 1 < params.len() {
                self.check_comma(placed, keys.clone());
            }
            outline = outline.then_maybe(placed.outline(), false, may_be_left_out(placed.param));
        }
        if params.iter().any(|placed| may_be_left_out(placed.param)) {
            outline = outline.continued(",", keys.clone(), range);
        }
        if !is_present && params.iter().all(|placed| may_be_left_out(placed.param)) {
            outline = outline.optional(keys, range);
        }
        (Element::Struct(leak_slice(params.iter().map(|placed| placed.syntax))), outline)
    }

    /// Reports `placed` if the parser would take a following comma and one of `next` as more of that parameter. Returns
    /// true if it would not.
    fn check_comma(&mut self, placed: &Placed, next: Tokens) -> bool {
        let (own, name) = (placed.outline(), placed.param.name.text);
        self.report.is_ambiguous |= own.consumer_of(&Tokens::literal(",")).is_some();
        let is_told = own.is_distinguishable_from(&Start::separator(",", next, &placed.range));
        if !is_told {
            self.confusable(placed, format!("the parser takes the parameter after `{name}` as more of `{name}`"));
        }
        is_told
    }

    fn confusable(&mut self, placed: &Placed, message: String) {
        let error = self.report.at(Code::AmbiguousFormat, &placed.range, message);
        let help = format!("write `${}` on its own, in brackets or after a keyword", placed.param.name.text);
        self.report.ambiguity(error.related(placed.param.name.span, "declared here").help(help));
    }

    /// As in MLIR, a branch is printed if any of its parameters is present.
    fn group(&mut self, node: &Node<'a>, then: &[Node<'a>], otherwise: &[Node<'a>], out: &mut Sequence) {
        let anchor = find_anchor(node, then, otherwise, self.report);
        let inverted = anchor.is_some_and(|(_, inverted)| inverted);
        let is_literal = |node: &&Node| matches!(node.kind, NodeKind::Literal(_) | NodeKind::Whitespace(_));
        if let Some(anchor) = anchor.map(|it| it.0).filter(is_literal) {
            let message = format!(
                "{} is always present, so it cannot anchor an optional group",
                self.report.quote(&anchor.range)
            );
            self.report
                .error(self.report.at(Code::InvalidGroup, &anchor.range, message).help("put the `^` on a parameter"));
        }
        let mut sought = Tokens::default();
        let mut anchors = Vec::new();
        let before = self.spacing;
        let [then_sequence, otherwise] = [(then, false), (otherwise, true)].map(|(nodes, is_else)| {
            // As in MLIR, what follows is spaced as if the first branch were not there.
            self.spacing = before;
            let is_anchored = is_else == inverted;
            let sole =
                nodes.iter().find(|node| node.is_anchor && nodes.iter().filter(|it| !is_literal(it)).count() == 1);
            let mut sequence = Sequence::new();
            for node in nodes {
                let start = self.params.bound.len();
                self.element(node, sole.map(|node| &node.range), &mut sequence);
                for position in start..self.params.bound.len() {
                    let (index, range) = self.params.bound[position].clone();
                    self.check_droppable(index, &range, node.is_anchor, is_anchored);
                    anchors.extend(is_anchored.then_some(Field::Param(index)));
                }
            }
            sequence
        });
        if let (Some(first), Some(Element::Param(syntax))) = (
            first_parsed(then),
            then_sequence.elements.iter().find(|it| !matches!(it, Element::Space | Element::Newline)),
        ) {
            sought = Tokens::new(syntax.first.classes, syntax.first.literals);
            self.check_visible(&then_sequence, &first.range);
        } else if inverted {
            self.check_visible(&then_sequence, &node.range);
        }
        out.push_group(
            Branches { sought, anchors, inverted, then: then_sequence, otherwise },
            &node.range,
            self.report,
        );
    }

    fn check_droppable(&mut self, index: u16, range: &Range<usize>, is_anchor: bool, is_anchored: bool) {
        let def = self.params.def;
        let param = &def.params[usize::from(index)];
        let name = param.name.text;
        if !may_be_left_out(param) {
            let problem =
                if is_anchor { "so it cannot anchor an optional group" } else { "but is in an optional group" };
            let error = self.report.at(
                Code::InvalidGroup,
                range,
                format!("the parameter `{name}` is always present, {problem}"),
            );
            let help = "declare it with `OptionalParameter` or `DefaultValuedParameter`, or move it out of the group";
            self.report.error(error.related(param.name.span, "declared here").help(help));
        } else if !is_anchored && def.has_verifier.is_some() {
            self.report.is_ambiguous = true;
        } else if !is_anchored {
            let message = format!("the parameter `{name}` is lost when the other branch of its group is printed");
            let error = self.report.at(Code::LossyFormat, range, message);
            self.report.ambiguity(error.help("give it a group of its own, or rule that case out in a verifier"));
        }
    }
}
