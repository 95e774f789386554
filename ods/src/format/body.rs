//! Regions whose arguments a format names ahead of them.

use super::directive::Scope;
use super::fields::Fields;
use super::op_elements::Lowerer;
use super::syntax::Node;
use super::{Report, unwritten_types};
use crate::base::diagnostic::Code;
use crate::base::leak::{leak, leak_slice};
use crate::schema::{Argument, BodySyntax, Element, Field, Part, Select, TypeList};

impl Fields<'_, '_> {
    /// Whether the format has named an argument of one of these regions so far.
    pub(super) fn names_arguments_of(&self, select: Select) -> bool {
        let is_selected = |region| select == Select::All || select == Select::One(region);
        self.bound.iter().any(|it| matches!(it.0, Field::Arguments(region, _) if is_selected(region)))
    }
}

impl Lowerer<'_, '_, '_> {
    /// The element for the regions that `node` names.
    pub(super) fn region(&mut self, node: &Node, select: Select, keeps_terminator: bool) -> Element {
        let has_named_arguments = self.fields.names_arguments_of(select);
        match select {
            Select::One(region) if has_named_arguments || keeps_terminator => {
                let (sources, known) = unwritten_types::known_so_far(&self.fields);
                let assigned = self.fields.assigned.iter().find(|it| it.0 == region).map(|it| it.1);
                if has_named_arguments {
                    self.check_arguments(node, region, assigned, &known);
                }
                let known_types = leak_slice(sources.into_iter().filter(|_| has_named_arguments));
                return Element::Body(leak(BodySyntax {
                    region,
                    named_for: region,
                    assigned,
                    has_named_arguments,
                    known_types,
                    keeps_terminator,
                }));
            }
            Select::All if has_named_arguments => {
                self.report.misplaced(
                    node,
                    "includes a region whose arguments are named",
                    "write each region by its name",
                );
            }
            _ => {}
        }
        Element::Regions(select)
    }

    /// The parser defines the arguments as it enters the region, so it needs the name and the type of each by then.
    fn check_arguments(&mut self, node: &Node, region: u16, assigned: Option<u16>, known: &[Part]) {
        let declared = &self.fields.op.regions[usize::from(region)];
        for ((group, name), index) in declared.arguments().iter().zip(&declared.argument_names).zip(0..) {
            let (what, at) = (name.described("region argument"), self.report.quote(&node.range));
            let error = match group.types.or_assigned(assigned) {
                _ if !self.fields.is_bound(Field::Arguments(region, index)) => {
                    let message = format!("the format names some arguments before {at}, but not {what}");
                    self.report.at(Code::MissingElement, &node.range, message).help("name them all, or none")
                }
                TypeList::Like(part, _) | TypeList::Inputs(part) | TypeList::Results(part)
                    if !known.contains(&part) =>
                {
                    let help = format!("give the type of `{}` before the region", self.fields.op.part_name(part).text);
                    let message = format!("the type of {what} is not known when {at} is read");
                    self.report.at(Code::TypeNotInferable, &node.range, message).help(help)
                }
                TypeList::Any => {
                    let message = format!("{what} may have any types, so the format cannot name it ahead of {at}");
                    self.report
                        .at(Code::TypeNotInferable, &node.range, message)
                        .help("declare its types, or leave it to the region")
                }
                _ => continue,
            };
            self.report.error(error.related(name.span, "declared here"));
        }
    }

    /// A function in Rust reads a region by itself, and has no way to the names that the format has read.
    pub(super) fn refuse_named_arguments(&mut self, node: &Node, arguments: &[Argument]) {
        let is_named = |argument: &Argument| match *argument {
            Argument::Bound(Field::Regions(select)) => self.fields.names_arguments_of(select),
            other => matches!(other, Argument::Bound(Field::Arguments(..)) | Argument::Ref(Field::Arguments(..))),
        };
        if arguments.iter().any(is_named) {
            let help = "let the directive read the region and the names of its arguments, or the format both";
            self.report.misplaced(
                node,
                "is written in Rust, so it cannot share a region's arguments with the format",
                help,
            );
        }
    }
}

/// A name that comes after its region could not be used in it.
pub(super) fn check_order(fields: &Fields, report: &mut Report) {
    for (position, (field, range)) in fields.bound.iter().enumerate() {
        let Field::Arguments(region, _) = *field else { continue };
        let is_region = |field| field == Field::Regions(Select::One(region)) || field == Field::Regions(Select::All);
        if let Some((_, earlier)) = fields.bound[..position].iter().find(|it| is_region(it.0)) {
            let error =
                report.at(Code::MisplacedElement, range, format!("{} comes after its region", report.quote(range)));
            report.error(error.related(report.span(earlier), "the region is here").help("move it before the region"));
        }
    }
}
