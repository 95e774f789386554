//! Describes what an op declares about its regions, its control flow and its composite arguments.

use super::markdown::code;
use crate::model::{Op, Region};
use crate::schema::{
    Composite, CompositeKind, Counting, Flow, InputRule, Limit, Measure, Part, Quantity, Target, TypeList,
};

fn part(op: &Op, part: Part) -> String {
    code(op.part_name(part).text)
}

fn types(op: &Op, list: TypeList) -> String {
    match list {
        TypeList::One(ty) => code(ty),
        TypeList::Repeated(ty, &Quantity::Of(Measure::Length, of)) => {
            format!("{} for each of {}", code(ty), part(op, of))
        }
        TypeList::Repeated(ty, &Quantity::Of(Measure::Rank, of)) => {
            format!("{} for each dimension of {}", code(ty), part(op, of))
        }
        TypeList::Repeated(ty, _) => format!("a number of {}", code(ty)),
        TypeList::Like(of, []) => format!("like {}", part(op, of)),
        TypeList::Like(of, _) => format!("derived from {}", part(op, of)),
        TypeList::Any => "any".to_owned(),
        TypeList::Inputs(of) => format!("the inputs of {}", part(op, of)),
        TypeList::Results(of) => format!("the results of {}", part(op, of)),
    }
}

pub(super) fn arguments(op: &Op, region: &Region) -> String {
    let groups = region.arguments().iter().map(|group| match (group.name, types(op, group.types)) {
        ("", types) => types,
        (name, types) => format!("{} ({types}{})", code(name), if group.is_carried { ", carried" } else { "" }),
    });
    groups.collect::<Vec<_>>().join(", ")
}

pub(super) fn ending(op: &Op, region: &Region) -> String {
    let Some((body, name)) = region.body.and_then(|body| Some((body, body.terminator?))) else { return String::new() };
    match body.yields {
        [TypeList::Any] => code(name),
        [] => format!("{} (no operands)", code(name)),
        lists => format!("{} ({})", code(name), Vec::from_iter(lists.iter().map(|&list| types(op, list))).join(", ")),
    }
}

/// The cells of a row: the name, what it is, and where it is stored.
pub(super) fn composite(op: &Op, composite: &Composite) -> [String; 3] {
    let kind = match composite.kind {
        CompositeKind::MixedList => "a list of constants and values",
        CompositeKind::AppliedMap | CompositeKind::AffineBound => "an affine map with its operands",
        CompositeKind::AppliedSet => "an integer set with its operands",
    };
    let rule = if composite.inputs == InputRule::Any { "" } else { ", which are affine dimensions and symbols" };
    let stored = [Part::Operand(composite.operands), Part::Attr(composite.slot)].map(|it| part(op, it));
    [code(composite.name), format!("{kind}{rule}"), stored.join(" and ")]
}

/// A row for each place that control comes from, with where it may go.
pub(super) fn flow(op: &Op, flow: &Flow) -> Vec<[String; 2]> {
    let target = |&target: &Target| match target {
        Target::Exit => flow.results.map_or("the exit".to_owned(), |results| part(op, Part::Result(results))),
        Target::Region(index) => {
            let region = &op.regions[usize::from(index)];
            let receiver = flow.regions[usize::from(index)].receiver;
            code(receiver.map_or(region.name.text, |group| region.arguments()[usize::from(group)].name))
        }
    };
    let targets = |all: &[Target]| all.iter().map(target).collect::<Vec<_>>().join(" or ");
    let with = |word: &str, operand: Option<u16>| operand.map(|it| format!(", {word} {}", part(op, Part::Operand(it))));
    let start = format!("The start{}", with("with", flow.passed).unwrap_or_default());
    let first = [start, targets(flow.start) + &with("as chosen by", flow.condition).unwrap_or_default()];
    let later = op.regions.iter().zip(flow.regions).filter(|(_, it)| !it.next.is_empty());
    [first]
        .into_iter()
        .chain(later.map(|(region, it)| [format!("The end of {}", code(region.name.text)), targets(it.next)]))
        .collect()
}

pub(super) fn counting(op: &Op, counting: &Counting) -> String {
    let counters = code(op.regions[usize::from(counting.region)].arguments()[usize::from(counting.counters)].name);
    let range = ["from", "to", "by"].into_iter().zip(counting.range).filter_map(|(word, limit)| match (*limit)? {
        Limit::Part(it) => Some(format!(" {word} {}", part(op, it))),
        Limit::Composite(it) => Some(format!(" {word} {}", code(it.name))),
    });
    counters + &range.collect::<String>()
}
