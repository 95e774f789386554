//! Finds where the types come from that an op's format does not show.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::Report;
use super::directive::Scope;
use super::fields::Fields;
use crate::base::diagnostic::Code;
use crate::model::{Op, Relation};
use crate::schema::{Arity, Field, NativeTrait, Part, Pred, Select, TypeKind, TypeSource, UnwrittenType};

#[derive(Default)]
pub(super) struct UnwrittenTypes {
    /// In the order in which they can be worked out.
    pub(super) sources: Vec<UnwrittenType>,
    pub(super) infers_results: bool,
    /// Whether a valid op may have other types than these sources give.
    pub(super) partial: bool,
}

pub(super) fn resolve(fields: &Fields, report: &mut Report) -> UnwrittenTypes {
    let op = fields.op;
    let is_written = |part| type_field(part).is_none_or(|field| fields.is_bound(field));
    let mut search = Search::new(op, is_written);
    let mut types = UnwrittenTypes::default();
    while let Some(found) = search.next() {
        let part = found.part;
        types.partial |= match found.source {
            // `SameOperandsAndResultType` verifies only compatible shapes, and `FirstAttrDerivedResultType` nothing at
            // all.
            TypeSource::From(from, _) => {
                !is_always_present(op, from)
                    || op.native_trait(NativeTrait::SameOperandsAndResultType).is_some()
                    || op.trait_named("FirstAttrDerivedResultType").is_some()
            }
            // A `BuildableType` may be one of many that its constraint allows.
            TypeSource::Fixed(_) => !allows_one_type(op, part),
        };
        types.sources.push(found);
    }
    let mut unknown: Vec<Part> = op.parts().filter(|part| !search.parts[part].is_known).collect();
    let is_result = |part: &Part| matches!(part, Part::Result(_));
    if unknown.iter().any(is_result)
        && op.trait_named("InferTypeOpInterface").is_some()
        && !op.parts().filter(is_result).any(is_written)
    {
        types.infers_results = true;
        unknown.retain(|part| !is_result(part));
    }
    // An operand that the format lacks has been reported already, so its type is not reported as well.
    unknown
        .retain(|&part| !matches!(part, Part::Operand(index) if !fields.is_bound(Field::Operands(Select::One(index)))));
    unknown.into_iter().for_each(|part| report_unknown(fields, part, report));
    types
}

/// The types that follow from what the format has so far, and the parts whose types are then known for certain.
pub(super) fn known_so_far(fields: &Fields) -> (Vec<UnwrittenType>, Vec<Part>) {
    let op = fields.op;
    let is_written = |part| match part {
        Part::Attr(slot) => fields.is_bound(Field::Attr(slot)),
        _ => type_field(part).is_some_and(|field| fields.is_bound(field)),
    };
    let mut search = Search::new(op, is_written);
    // The rest of the format may still give another type than the one that a `BuildableType` falls back on.
    search
        .candidates
        .retain(|&Reverse((route, position))| route != Route::Fixed || allows_one_type(op, search.order[position]));
    let sources = std::iter::from_fn(|| search.next()).collect();
    (sources, op.parts().filter(|part| search.parts[part].is_known).collect())
}

fn allows_one_type(op: &Op, part: Part) -> bool {
    op.group(part)
        .is_none_or(|it| matches!(it.constraint.pred, Pred::Is(_) | Pred::Type(TypeKind::Index | TypeKind::None)))
}

/// The ways to a type, best first. A source that may be absent is the last resort.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Route {
    Related,
    Fixed,
    MaybeRelated,
}

/// Gives the types that follow from those known so far, one by one.
struct Search<'a> {
    op: &'a Op<'a>,
    order: Vec<Part>,
    parts: HashMap<Part, Links>,
    /// The routes that may lead to a part, which is given by its position in `order`.
    candidates: BinaryHeap<Reverse<(Route, usize)>>,
    /// For each relation, the best route and the first part by which it has been entered.
    entered: Vec<Option<(Route, Part)>>,
}

struct Links {
    position: usize,
    is_known: bool,
    /// The indices of the relations that mention it.
    relations: Vec<usize>,
}

impl<'a> Search<'a> {
    fn new(op: &'a Op<'a>, is_written: impl Fn(Part) -> bool) -> Self {
        let order: Vec<Part> = op.parts().collect();
        let links = |position| Links { position, is_known: false, relations: Vec::new() };
        let mut parts: HashMap<_, _> = order.iter().copied().zip((0..).map(links)).collect();
        for (index, relation) in op.relations.iter().enumerate() {
            for part in members(relation) {
                parts.entry(part).and_modify(|links| links.relations.push(index));
            }
        }
        let candidates = (0..order.len()).map(|position| Reverse((Route::Fixed, position))).collect();
        let mut search = Search { op, order, parts, candidates, entered: vec![None; op.relations.len()] };
        op.parts().filter(|&part| is_written(part)).for_each(|part| search.learn(part));
        search
    }

    fn learn(&mut self, part: Part) {
        self.parts.entry(part).and_modify(|links| links.is_known = true);
        let route = if is_always_present(self.op, part) { Route::Related } else { Route::MaybeRelated };
        for &index in &self.parts[&part].relations {
            let relation = &self.op.relations[index];
            let leads_on = !matches!(relation, Relation::Derived { from, .. } if *from != part);
            if leads_on && self.entered[index].is_none_or(|(earlier, _)| route < earlier) {
                self.entered[index] = Some((route, part));
                let reached = members(relation).filter_map(|member| self.parts.get(&member));
                self.candidates.extend(reached.map(|links| Reverse((route, links.position))));
            }
        }
    }

    fn next(&mut self) -> Option<UnwrittenType> {
        loop {
            let Reverse((route, position)) = self.candidates.pop()?;
            if let Some(found) = self.source_of(self.order[position], route) {
                self.learn(found.part);
                return Some(found);
            }
        }
    }

    fn source_of(&self, part: Part, route: Route) -> Option<UnwrittenType> {
        let links = &self.parts[&part];
        let group = self.op.group(part).filter(|_| !links.is_known)?;
        // The number of results in a variadic group is known only from their written types.
        let is_counted = matches!(part, Part::Operand(_)) || group.arity == Arity::Single;
        let uniform = |source| is_counted.then_some(UnwrittenType { part, source, pairwise: false });
        if route == Route::Fixed {
            return uniform(TypeSource::Fixed(group.buildable?));
        }
        links.relations.iter().find_map(|&index| {
            let (_, from) = self.entered[index].filter(|&(entered, _)| entered <= route)?;
            match self.op.relations[index] {
                Relation::Same(_) => uniform(TypeSource::From(from, &[])),
                Relation::Derived { transforms, each, .. } => {
                    let source = TypeSource::From(from, transforms);
                    let tells_the_count = each || transforms.iter().any(|it| it.gives_a_list());
                    if tells_the_count { Some(UnwrittenType { part, source, pairwise: each }) } else { uniform(source) }
                }
            }
        })
    }
}

fn members(relation: &Relation) -> impl Iterator<Item = Part> {
    let (same, derived) = match *relation {
        Relation::Same(ref parts) => (&parts[..], None),
        Relation::Derived { from, to, .. } => (&[][..], Some([from, to])),
    };
    same.iter().copied().chain(derived.into_iter().flatten())
}

fn is_always_present(op: &Op, part: Part) -> bool {
    match part {
        Part::Attr(slot) => !op.attrs[usize::from(slot)].optional,
        _ => op.group(part).is_some_and(|group| group.arity == Arity::Single),
    }
}

fn type_field(part: Part) -> Option<Field> {
    match part {
        Part::Operand(index) => Some(Field::OperandTypes(Select::One(index))),
        Part::Result(index) => Some(Field::ResultTypes(Select::One(index))),
        Part::Attr(_) => None,
    }
}

fn report_unknown(fields: &Fields, part: Part, report: &mut Report) {
    let (Some(field), Some(group)) = (type_field(part), fields.op.group(part)) else { return };
    let is_result = matches!(part, Part::Result(_));
    let message = format!("the format of `{}` does not give {}", fields.op.name, fields.describe(field));
    let label = match is_result && group.arity != Arity::Single {
        true => "only the types say how many results there are".to_owned(),
        false => format!("`{}` allows more than one type", group.constraint.summary),
    };
    let fix = match group.name.text {
        "" => format!("type({})", if is_result { "results" } else { "operands" }),
        name => format!("type(${name})"),
    };
    let error = report.at(Code::TypeNotInferable, &report.whole(), message).related(group.span, label);
    let help = format!("add `{fix}` to the format, or tie the type to another with a trait such as `AllTypesMatch`");
    report.error(error.help(help));
}
