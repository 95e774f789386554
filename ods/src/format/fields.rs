//! What the names in an op's format stand for, and which parts of the op it has covered.

use std::ops::Range;

use super::Report;
use super::directive::Scope;
use super::layout::refuse_anchors;
use super::syntax::{Node, NodeKind};
use crate::base::diagnostic::Code;
use crate::model::{Name, Op, ValueGroup};
use crate::schema::{Arity, Composite, Field, Select};

pub(crate) const DIRECTIVES: &[&str] = &[
    "attr-dict",
    "attr-dict-with-keyword",
    "custom",
    "functional-type",
    "oilist",
    "operands",
    "prop-dict",
    "qualified",
    "ref",
    "regions",
    "results",
    "successors",
    "type",
];

/// The fields of an op, and where its format has each.
pub(super) struct Fields<'a, 'm> {
    pub(super) op: &'m Op<'a>,
    pub(super) bound: Vec<(Field, Range<usize>)>,
    /// What `custom<OrDefault>` has given a default, with the MLIR text of that.
    pub(super) defaults: Vec<(Field, &'static str)>,
    /// A `custom<AppliedOp>` whose region has not come yet: that region, the trait that it needs, and where it is.
    pub(super) applied: Option<(Field, &'static str, Range<usize>)>,
    /// Each region whose `AnyValues` a `custom<Assignments>` names, with the operands that it assigns to them.
    pub(super) assigned: Vec<(u16, u16)>,
    /// Whether a name was misspelled. Missing fields are then not reported, since the name was probably meant for one.
    pub(super) misspelled: bool,
}

impl<'a, 'm> Fields<'a, 'm> {
    pub(super) fn new(op: &'m Op<'a>) -> Self {
        Fields { op, bound: Vec::new(), defaults: Vec::new(), applied: None, assigned: Vec::new(), misspelled: false }
    }

    /// Each part of the op with its name. A result appears as its type.
    pub(super) fn declared(&self) -> impl Iterator<Item = (Name<'a>, Field)> + use<'a, 'm> {
        let op = self.op;
        let operands = (op.operands.iter().zip(0..)).map(|(it, at)| (it.name, Field::Operands(Select::One(at))));
        let attrs = (op.attrs.iter().zip(0..)).map(|(it, at)| (it.name, Field::Attr(at)));
        let results = (op.results.iter().zip(0..)).map(|(it, at)| (it.name, Field::ResultTypes(Select::One(at))));
        let regions = (op.regions.iter().zip(0..)).map(|(it, at)| (it.name, Field::Regions(Select::One(at))));
        let successors = (op.successors.iter().zip(0..)).map(|(it, at)| (it.name, Field::Successors(Select::One(at))));
        let arguments = op.region_arguments().map(|(name, region, group)| (name, Field::Arguments(region, group)));
        operands.chain(attrs).chain(results).chain(regions).chain(arguments).chain(successors)
    }

    fn variable(&mut self, name: &str, node: &Node, report: &mut Report) -> Option<Field> {
        if let Some((_, field)) = self.declared().find(|(it, _)| it.text == name) {
            return Some(field);
        }
        if self.op.derived_attrs.iter().any(|it| it.name.text == name) {
            report.misplaced(node, "is a derived attribute, which is not stored", "leave it out of the format");
            return None;
        }
        self.misspelled = true;
        if self.composite(node).is_some() {
            report.misplaced(
                node,
                "is a composite argument",
                "write it alone, or as an argument of a `custom` directive",
            );
            return None;
        }
        let message =
            format!("`{}` has no operand, attribute, result, region or successor named `{name}`", self.op.name);
        let names = self.declared().map(|(it, _)| it).chain(self.op.composites().map(|(it, _)| it));
        let names: Vec<_> = names.map(|it| it.text).filter(|it| !it.is_empty()).collect();
        let error = report.at(Code::UnknownVariable, &node.range, message);
        report.error(match crate::base::diagnostic::closest(name, names.iter().copied()) {
            Some(known) => error.help(format!("did you mean `${known}`?")).fix(name, known),
            None if DIRECTIVES.contains(&name) => {
                error.help(format!("the directive `{name}` has no `$`")).fix(&format!("${name}"), name)
            }
            None if names.is_empty() => error,
            None => error.note(format!("its variables are `${}`", names.join("`, `$"))),
        });
        None
    }

    /// The types that `node` names as an argument of `type` or `functional-type`.
    pub(super) fn types_of(&mut self, node: &Node<'a>, report: &mut Report<'a, '_>) -> Option<Field> {
        refuse_anchors(std::slice::from_ref(node), report);
        let field = match node.kind {
            NodeKind::Variable(name) => Some(self.variable(name, node, report)?),
            NodeKind::Directive("results", _) => Some(Field::ResultTypes(Select::All)),
            NodeKind::Directive("type", _) => None,
            _ => Some(self.field(node, report)?),
        };
        match field {
            Some(Field::Operands(select)) => Some(Field::OperandTypes(select)),
            Some(Field::ResultTypes(_)) => field,
            _ => {
                self.misspelled = true;
                let help = "name an operand or a result, or write `operands` or `results`";
                report.misplaced(node, "has no type that a format can show", help);
                None
            }
        }
    }

    /// The operands or results that a field is about.
    pub(super) fn groups(&self, field: Field) -> &'m [ValueGroup<'a>] {
        let (groups, select) = match field {
            Field::Operands(select) | Field::OperandTypes(select) => (&self.op.operands[..], select),
            Field::ResultTypes(select) => (&self.op.results[..], select),
            _ => return &[],
        };
        match select {
            Select::One(index) => std::slice::from_ref(&groups[usize::from(index)]),
            Select::All => groups,
        }
    }

    /// Whether a field is written with commas.
    pub(super) fn is_list(&self, field: Field) -> bool {
        match field {
            Field::Regions(Select::One(index)) => self.op.regions[usize::from(index)].variadic,
            Field::Successors(Select::One(index)) => self.op.successors[usize::from(index)].variadic,
            Field::Arguments(region, group) => {
                !self.op.regions[usize::from(region)].arguments()[usize::from(group)].is_single
            }
            Field::Attr(_) | Field::AttrDict | Field::Param(_) => false,
            _ => {
                selection(field) == Some(Select::All)
                    || !matches!(self.groups(field)[0].arity, Arity::Single | Arity::Optional)
            }
        }
    }

    /// Whether a field may have no text.
    pub(super) fn may_be_empty(&self, field: Field) -> bool {
        match field {
            Field::Regions(Select::All) => self.op.regions.iter().all(|it| it.variadic),
            Field::Successors(Select::All) => self.op.successors.iter().all(|it| it.variadic),
            Field::Regions(_) | Field::Arguments(..) | Field::Successors(_) => self.is_list(field),
            Field::Attr(slot) => self.op.attrs[usize::from(slot)].optional,
            _ => self.groups(field).iter().all(|group| group.arity != Arity::Single),
        }
    }

    /// Whether a valid op can do without a field, so that an optional group may hold it.
    pub(super) fn may_be_absent(&self, field: Field) -> bool {
        match field {
            _ if self.defaults.iter().any(|it| it.0 == field) => true,
            Field::Attr(slot) => self.may_be_empty(field) || self.op.attrs[usize::from(slot)].default.is_some(),
            Field::Regions(_) => true,
            Field::AttrDict => false,
            _ => self.may_be_empty(field),
        }
    }

    /// The declaration of the part that a field is about.
    pub(super) fn name(&self, field: Field) -> Option<Name<'a>> {
        self.declared().find(|&(_, it)| it == subject(field)).map(|(name, _)| name)
    }

    pub(super) fn describe(&self, field: Field) -> String {
        let kind = match field {
            Field::Operands(_) => "operand",
            Field::OperandTypes(_) => "type of operand",
            Field::ResultTypes(_) => "type of result",
            Field::Attr(_) => "attribute",
            Field::Regions(_) => "region",
            Field::Arguments(..) => "region argument",
            Field::Successors(_) => "successor",
            Field::AttrDict | Field::Param(_) => return "`attr-dict`".to_owned(),
        };
        match (self.name(field), selection(field)) {
            (Some(name), _) if !name.text.is_empty() => format!("the {kind} `{}`", name.text),
            (_, Some(Select::One(index))) => format!("the {kind} #{index}"),
            _ => format!("the {kind}s"),
        }
    }
}

fn not_an_argument<'a>(node: &Node<'a>, report: &mut Report<'a, '_>) {
    report.misplaced(node, "cannot be an argument of a directive", "name a variable, or `type(...)` of one");
}

impl<'a> Scope<'a> for Fields<'a, '_> {
    fn field(&mut self, node: &Node<'a>, report: &mut Report<'a, '_>) -> Option<Field> {
        let (name, arguments) = match &node.kind {
            NodeKind::Variable(name) => match self.variable(name, node, report)? {
                Field::ResultTypes(_) => ("results", &[][..]),
                field => return Some(field),
            },
            NodeKind::Directive(name, arguments) => (*name, &arguments[..]),
            _ => {
                not_an_argument(node, report);
                return None;
            }
        };
        match name {
            "operands" => return Some(Field::Operands(Select::All)),
            "regions" => return Some(Field::Regions(Select::All)),
            "successors" => return Some(Field::Successors(Select::All)),
            "attr-dict" | "attr-dict-with-keyword" => return Some(Field::AttrDict),
            "type" => {
                let argument = report.only_argument(node, arguments);
                self.misspelled |= argument.is_none();
                return self.types_of(argument?, report);
            }
            "results" => {
                let help = format!("write `type({})`", &report.text.text[node.range.clone()]);
                report.misplaced(node, "names a result, of which a format shows only the type", &help);
            }
            "ref" => report.misplaced(node, "can only be an argument of a `custom` directive", "remove the `ref`"),
            _ if DIRECTIVES.contains(&name) => not_an_argument(node, report),
            _ => report.unknown_directive(node, DIRECTIVES, self.declared().any(|(it, _)| it.text == name), "an op"),
        }
        self.misspelled = true;
        None
    }

    fn bind(&mut self, field: Field, range: &Range<usize>, report: &mut Report<'a, '_>) {
        if let Some((earlier, place)) = self.bound.iter().find(|(it, _)| covers(*it, field) || covers(field, *it)) {
            let narrower = if covers(field, *earlier) { *earlier } else { field };
            report.repeated(&self.describe(narrower), range, place);
        }
        self.bound.push((field, range.clone()));
    }

    fn composite(&self, node: &Node) -> Option<&'static Composite> {
        let NodeKind::Variable(name) = node.kind else { return None };
        self.op.composites().map(|it| it.1).find(|it| it.name == name)
    }

    fn is_bound(&self, field: Field) -> bool {
        self.bound.iter().any(|&(it, _)| covers(it, field))
    }
}

pub(super) fn selection(field: Field) -> Option<Select> {
    match field {
        Field::Operands(select)
        | Field::OperandTypes(select)
        | Field::ResultTypes(select)
        | Field::Regions(select)
        | Field::Successors(select) => Some(select),
        Field::Attr(_) | Field::Arguments(..) | Field::AttrDict | Field::Param(_) => None,
    }
}

/// Maps the types of operands to the operands themselves, since one is present exactly when the other is.
pub(super) fn subject(field: Field) -> Field {
    if let Field::OperandTypes(select) = field { Field::Operands(select) } else { field }
}

fn covers(whole: Field, part: Field) -> bool {
    whole == part
        || (std::mem::discriminant(&whole) == std::mem::discriminant(&part) && selection(whole) == Some(Select::All))
}
