//! What is allowed, but probably not meant.

use std::collections::HashSet;

use super::Checker;
use super::solver::Formula;
use crate::base::diagnostic::{Code, Diagnostic, closest};
use crate::base::source::{Sources, Span};
use crate::model::{Def, Interface, Op};
use crate::schema::{Bounds, NativeTrait, Part, Pred};
use crate::tablegen::{Field, Record, ValueKind};

/// The fields that MLIR acts on and opsmith does not, by class, with the value that asks for nothing.
const INERT_FIELDS: &[(&str, &str, i64)] = &[
    ("Dialect", "discardableAttrs", 0),
    ("Dialect", "hasCanonicalizer", 0),
    ("Dialect", "hasRegionArgAttrVerify", 0),
    ("Dialect", "hasRegionResultAttrVerify", 0),
    ("Dialect", "hasOperationInterfaceFallback", 0),
    ("Dialect", "isExtensible", 0),
    ("BitEnum", "printBitEnumQuoted", 0),
    ("AttrOrTypeDef", "genAccessors", 1),
    ("Interface", "extraClassOf", 0),
    ("Op", "opDocGroup", 0),
];

pub(super) fn check_op(checker: &mut Checker, op: &Op) {
    single_blocks_are_marked(checker, op);
    destinations_are_ranked(checker, op);
    wrappers_take_effect(checker, op);
    if let Some(span) = op.has_region_verifier.filter(|_| op.regions.is_empty()) {
        let error = unused("hasRegionVerifier", span).label(format!("`{}` has no region", op.name));
        checker.report(error.help("use `hasVerifier`"));
    }
}

pub(super) fn check_def(checker: &mut Checker, def: &Def) {
    let parameters = def.item.record.dag("parameters").into_iter().flat_map(|dag| dag.args());
    for parameter in parameters.filter_map(|arg| arg.value.as_def()) {
        for field in ["parser", "printer"].into_iter().filter_map(|name| parameter.field(name)) {
            if field.is_overridden() && !field.value().is_unset() && checker.sources.is_authored(field.span()) {
                let help = "use `custom<...>` in the `assemblyFormat`";
                checker.report(unused(field.name(), field.span()).help(help));
            }
        }
    }
}

pub(super) fn check_interface(checker: &mut Checker, interface: &Interface) {
    let flag = interface.item.record.field("verifyWithRegions");
    if let Some(flag) = flag.filter(|_| interface.verify_with_regions && interface.verify.is_none()) {
        checker.report(unused(flag.name(), flag.span()).label("the interface has no `verify`"));
    }
}

fn unused(field: &str, span: Span) -> Diagnostic {
    Diagnostic::new(Code::UnusedField, span, format!("`{field}` is set, but has no effect"))
}

/// An op whose regions have one block should list `SingleBlock`. Passes query the trait and not the constraint, so they
/// might inline branches into the region.
fn single_blocks_are_marked(checker: &mut Checker, op: &Op) {
    let is_limited = |pred: &Pred| matches!(pred, Pred::Blocks(Bounds { min: 1, max: 1 }));
    // The trait applies to every region, so it is advised only if all can have it.
    let could_have_the_trait =
        op.regions.iter().all(|region| !matches!(region.constraint.pred, Pred::Blocks(Bounds { min: 2.., .. })));
    if op.native_trait(NativeTrait::SingleBlock).is_none()
        && could_have_the_trait
        && let Some(region) = op.regions.iter().find(|region| is_limited(region.constraint.pred))
    {
        let message = format!(
            "{} is limited to one block, but `{}` lacks `SingleBlock`",
            region.name.described("region"),
            op.name
        );
        let warning = Diagnostic::new(Code::UnmarkedSingleBlock, region.span, message)
            .note("passes query the trait, not the constraint, so they might inline branches here")
            .help("add `SingleBlock` to the op's traits");
        checker.report(warning);
    }
}

/// Destinations should be ranked, since the interface refuses unranked ones that their constraint would allow.
fn destinations_are_ranked(checker: &mut Checker, op: &Op) {
    let Some(interface) = op.trait_named("DestinationStyleOpInterface") else { return };
    for operand in op.operands.iter().filter(|it| it.is_destination && allows_unranked(it.constraint.pred)) {
        let message = format!("{} is a destination, but may be unranked", operand.name.described("operand"));
        let warning = Diagnostic::new(Code::UnrankedDestination, operand.span, message)
            .related(interface.span, "this accepts only ranked tensors and ranked memrefs")
            .help("use a constraint such as `AnyRankedTensor` or `AnyMemRef`");
        checker.report(warning);
    }
}

/// Whether the constraint allows an unranked type. A predicate in Rust is assumed not to.
fn allows_unranked(pred: &Pred) -> bool {
    let conjuncts = if let Pred::All(members) = pred { members } else { std::slice::from_ref(pred) };
    !conjuncts.iter().any(|it| matches!(it, Pred::Hook(_) | Pred::Unknown))
        && (Formula::of(pred) & Formula::unranked()).is_satisfiable()
}

/// Warns of an inner wrapper with no effect. As in ODS, only the outermost says whether an attribute may be absent, and
/// what its default is.
fn wrappers_take_effect(checker: &mut Checker, op: &Op) {
    let default =
        |attr: Record<'_>| attr.string("defaultValue").map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned);
    let arguments = op.item.record.dag("arguments").into_iter().flat_map(|dag| dag.args());
    for (argument, part) in arguments.filter_map(|arg| Some((arg.value.as_def()?, op.part_named(arg.name?)?))) {
        let Part::Attr(slot) = part else { continue };
        let (attr, outermost) = (&op.attrs[usize::from(slot)], argument.def("constraint").unwrap_or(argument));
        let mut dropped =
            default(outermost).filter(|it| attr.is_flag() && it != "false").map(|it| format!("the default `{it}`"));
        let (mut pending, mut seen) = (vec![outermost], HashSet::new());
        while let Some(outer) = pending.pop().filter(|_| dropped.is_none()) {
            let parts = outer.list("allowedAttributes").filter_map(|it| it.as_def()).chain(outer.def("elementAttr"));
            for inner in outer.def("baseAttr").into_iter().chain(parts).filter(|&it| seen.insert(it)) {
                // Replacing the default of a named attribute constraint is intended, and gets no warning.
                let is_replaced = default(outer).is_some_and(|it| !inner.is_anonymous() || Some(it) == default(inner));
                if let Some(value) = default(inner).filter(|_| !is_replaced) {
                    dropped = Some(format!("the default `{value}`"));
                } else if inner.is_a("OptionalAttr") && !outer.flag("isOptional") {
                    dropped = Some("`OptionalAttr`".to_owned());
                }
                pending.push(inner);
            }
        }
        if let Some(dropped) = dropped {
            let message = format!("{dropped} has no effect on the attribute `{}`", attr.name.text);
            let help = match attr.is_flag() {
                true => "a flag is clear unless it is given; use `DefaultValuedAttr<BoolAttr, \"true\">`",
                false => {
                    "only the outermost wrapper counts; `DefaultValuedOptionalAttr` is both optional and has a default"
                }
            };
            checker.report(Diagnostic::new(Code::DroppedWrapper, attr.span, message).help(help));
        }
    }
}

/// Warns of a field that is set though opsmith does not act on it.
pub(super) fn fields_have_an_effect(checker: &mut Checker) {
    let record = checker.item.record;
    for field in record.fields().filter(|field| checker.sources.is_authored(field.span())) {
        let setting = match field.value().kind() {
            ValueKind::Dag(dag) => Some(dag.args().len() as i64),
            _ if let Some(text) = field.value().as_str() => Some(text.trim().len() as i64),
            _ => field.value().as_int(),
        };
        let is_inert = |&(class, name, idle): &(&str, &str, i64)| {
            name == field.name() && setting != Some(idle) && record.is_a(class)
        };
        if INERT_FIELDS.iter().any(is_inert) {
            checker.report(unused(field.name(), field.span()).help("remove it"));
        } else if let Some(warning) = unread_declaration(checker, record, field) {
            checker.report(warning);
        }
    }
}

/// Finds a field that the author declared and nothing reads. A field of a class may serve another crate, so it counts
/// only if it looks misspelled.
fn unread_declaration(checker: &Checker, record: Record, field: Field) -> Option<Diagnostic> {
    if field.is_overridden() || field.value().as_def().is_some_and(|value| value.is_a("DerivedAttr")) {
        return None;
    }
    let name = field.name();
    let settable = record.fields().filter(|it| it.is_overridden() || !checker.sources.is_authored(it.span()));
    let meant = closest(name, settable.map(Field::name));
    if meant.is_none() && field.instantiations().next().is_some() {
        return None;
    }
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mentions = checker.sources.files().filter(|file| checker.sources.is_authored(file.span())).flat_map(|file| {
        let text = file.text();
        text.match_indices(name)
            .filter(move |&(at, _)| !text[..at].ends_with(is_word) && !text[at + name.len()..].starts_with(is_word))
    });
    let warning = unused(name, field.span()).label("this declares a new field, which nothing reads");
    (mentions.take(2).count() < 2).then(|| match meant {
        Some(meant) => {
            let declaration = with_type(checker.sources, field.span());
            let meant = format!("let {meant}");
            warning.help(format!("did you mean `{meant}`?")).fix_in(
                declaration,
                checker.sources.text(declaration),
                &meant,
            )
        }
        None => warning.help("remove it"),
    })
}

/// The name of a field with the word before it, which is its type.
fn with_type(sources: &Sources, name: Span) -> Span {
    let Some(file) = sources.file_of(name) else { return name };
    let range = file.range(name);
    let before = file.text()[..range.start].trim_end();
    file.span()
        .slice(before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "_<>".contains(c)).len()..range.end)
}
