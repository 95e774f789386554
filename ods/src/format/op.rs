//! The format of an op as a whole: what it must contain, and how it may end.

use super::directive::Scope;
use super::fields::Fields;
use super::layout::{Sequence, Spacing, refuse_anchors};
use super::op_elements::{Lowerer, Place};
use super::outline::{Ending, Outline};
use super::syntax::Node;
use super::tokens::Tokens;
use super::{Formats, Report, unwritten_types};
use crate::base::diagnostic::Code;
use crate::base::leak::leak_slice;
use crate::model::{Hook, Hooks, InterfaceId, OpId};
use crate::order;
use crate::schema::{
    Arity, Element, Field, First, Format, HookId, NativeTrait, Rule, Segments, Select, Transform, TypeSource,
};

pub(super) fn lower<'a, 'm>(
    formats: &mut Formats<'a, 'm>,
    id: OpId,
    nodes: &[Node<'a>],
    hooks: &mut Hooks<'a>,
    report: &mut Report<'a, 'm>,
) -> Format {
    let fields = Fields::new(&formats.model[id]);
    let mut lowerer = Lowerer {
        formats,
        id,
        fields,
        hooks,
        report,
        spacing: Spacing::AFTER_WORD,
        needed_hooks: Vec::new(),
        prop_dict: None,
        partial: false,
        takes_brace: false,
    };
    let mut sequence = Sequence::new();
    sequence.outline = Outline::closed(Tokens::default(), Ending::WORD, &(0..0));
    refuse_anchors(nodes, lowerer.report);
    for node in nodes {
        lowerer.takes_brace = sequence.outline.consumer_of(&Tokens::literal("{")).is_some();
        lowerer.element(node, &Place::TOP, &mut sequence);
    }
    let Lowerer { fields, report, mut needed_hooks, prop_dict, partial, hooks, formats, .. } = lowerer;
    if fields.misspelled {
        return Format::default();
    }
    check_complete(&fields, report);
    super::body::check_order(&fields, report);
    super::reduction::check_followed(&fields, report);
    super::built_in::check_function_is_alone(nodes, &sequence.elements, report);
    let types = unwritten_types::resolve(&fields, report);
    let is_terminator = fields.op.native_trait(NativeTrait::Terminator).is_some();
    check_ending(&sequence, is_terminator, report);
    needed_hooks.extend(types.sources.iter().flat_map(|it| transform_hooks(it.source)));
    if types.infers_results {
        let infers = |it: InterfaceId| formats.model[it].item.rust_name == "InferTypeOpInterface";
        needed_hooks
            .extend(hooks.find_last(|hook| matches!(*hook, Hook::OpInterface(op, it) if op == id && infers(it))));
    }
    Format {
        // Only a block can follow a terminator.
        open_ended: match is_terminator {
            true => sequence.outline.consumer_of(&Tokens::class(First::BLOCK)).is_some(),
            false => sequence.outline.is_open_ended(),
        },
        elements: leak_slice(sequence.elements),
        unwritten_types: leak_slice(types.sources),
        defaults: leak_slice(fields.defaults.iter().copied()),
        infers_results: types.infers_results,
        dict_slots: dict_slots(&fields),
        has_prop_dict: prop_dict.is_some(),
        ambiguous: report.is_ambiguous,
        // A valid op's result types need only be compatible with the inferred ones, so they may differ from those.
        partial: partial
            || types.partial
            || types.infers_results
            || fields.op.rules().any(|it| matches!(it.0, Rule::Assumed(..))),
        hooks: leak_slice(needed_hooks),
    }
}

/// Without these, the parser could not work out the type.
fn transform_hooks(source: TypeSource) -> impl Iterator<Item = HookId> {
    let transforms = if let TypeSource::From(_, transforms) = source { transforms } else { &[] };
    transforms.iter().filter_map(|it| if let Transform::Hook(hook) = *it { Some(hook) } else { None })
}

/// Every part of the op must appear in the format, or printing would lose it.
fn check_complete(fields: &Fields, report: &mut Report) {
    let name = fields.op.name;
    for (declared, field) in fields.declared() {
        let all = match field {
            Field::Operands(_) => "operands",
            Field::Regions(_) => "regions",
            Field::Successors(_) => "successors",
            _ => continue,
        };
        if !fields.is_bound(field) {
            let message = format!("the format of `{name}` leaves out {}", fields.describe(field));
            let help = match declared.text {
                "" => format!("give it a name and add that to the format, or add `{all}`"),
                variable => format!("add `${variable}` to the format"),
            };
            let error = report.at(Code::MissingElement, &report.whole(), message);
            report.error(error.related(declared.span, "declared here").help(help));
        }
    }
    if !fields.is_bound(Field::AttrDict) {
        let error =
            report.at(Code::MissingElement, &report.whole(), format!("the format of `{name}` has no `attr-dict`"));
        let note = "any op can carry attributes that its definition does not list";
        report.error(error.note(note).help("add `attr-dict`, usually before the `:` and the types"));
    }
}

/// Reports an optional part at the end of the format that could swallow what follows the op.
///
/// The next op or block is usually safe, because it starts a line. A location and the end of the region are not. Nor is
/// the next op or block if the optional part also starts a line, with the same token.
fn check_ending(sequence: &Sequence, is_terminator: bool, report: &mut Report) {
    let outline = &sequence.outline;
    outline.end();
    // Any keyword may be the name of an op in the default dialect of some region.
    report.is_ambiguous |= outline.last_line(Tokens::has_keyword).is_some();
    let starting_line = |classes, is_possible: bool| outline.last_line(|it| is_possible && it.classes & classes != 0);
    let has_equals = contains(&sequence.elements, &|it| matches!(it, Element::Literal("=")));
    let takers = [
        (outline.consumer_of(&Tokens::literal("loc")), "the op's location"),
        (outline.consumer_of(&Tokens::literal("}")), "the end of the region"),
        (starting_line(First::BLOCK, true), "the label of the next block"),
        (outline.last_line(|it| !is_terminator && it.has_op_name()), "the name of the next op"),
        (starting_line(First::STRING, !is_terminator), "the quoted name of the next op"),
        (starting_line(First::VALUE, has_equals), "the results of the next op"),
        (starting_line(First::HASH | First::BANG, has_equals), "the definition of an alias"),
    ];
    for (taker, what) in takers {
        if let Some(range) = taker {
            let message = format!("when {} is left out, the parser takes {what} for it", report.quote(range));
            let error = report.at(Code::AmbiguousFormat, range, message).label("the format may end before this");
            report.ambiguity(error.help("begin it with a keyword of its own"));
        }
    }
}

pub(super) fn contains(elements: &[Element], wanted: &dyn Fn(&Element) -> bool) -> bool {
    elements.iter().any(|element| match element {
        Element::Group(group) => contains(group.then, wanted) || contains(group.otherwise, wanted),
        Element::Clauses(clauses, _) => clauses.iter().any(|clause| contains(clause.then, wanted)),
        _ => wanted(element),
    })
}

/// The attribute slots that go in the dictionary, because no other element spells or implies them.
fn dict_slots(fields: &Fields) -> &'static [u16] {
    let op = fields.op;
    let whole = |field| fields.bound.iter().any(|&(it, _)| it == field);
    let (all_operands, all_results) = (whole(Field::Operands(Select::All)), whole(Field::ResultTypes(Select::All)));
    let implied = |slot| !all_operands && op.operands.iter().any(|it| it.arity == Arity::VariadicOfVariadic(slot));
    let mut slots: Vec<_> = op.attrs.iter().map(|attr| attr.name.text).zip(0..).collect();
    slots.retain(|&(_, slot)| !fields.is_bound(Field::Attr(slot)) && !implied(slot));
    if let (Segments::Stored(slot), true) = (op.operand_segments, all_operands) {
        slots.push(("operandSegmentSizes", slot));
    }
    let counted = (0..op.results.len() as u16).any(|index| fields.is_bound(Field::ResultTypes(Select::One(index))));
    if let (Segments::Stored(slot), true) = (op.result_segments, all_results || !counted) {
        slots.push(("resultSegmentSizes", slot));
    }
    order::sort(&mut slots);
    leak_slice(slots.into_iter().map(|(_, slot)| slot))
}
