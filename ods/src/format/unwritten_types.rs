//! Finds where the types come from that an op's format does not show.

use super::Report;
use super::directive::Scope;
use super::fields::Fields;
use crate::diagnostic::Code;
use crate::model::{Op, Relation};
use crate::schema::{Arity, Field, NativeTrait, Part, Pred, Select, Transform, TypeKind, TypeSource, UnwrittenType};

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
    let (mut known, mut unknown): (Vec<_>, Vec<_>) = op.parts().partition(|&part| is_written(part));
    let mut types = UnwrittenTypes::default();
    // A source that may be absent is the last resort.
    while let Some((index, found)) = [Route::Related, Route::Fixed, Route::MaybeRelated].into_iter().find_map(|route| {
        unknown.iter().enumerate().find_map(|(index, &part)| Some((index, source_of(op, part, &known, route)?)))
    }) {
        let part = unknown.remove(index);
        types.partial |= match found.source {
            // The first of these traits asks only for compatible shapes, and the second for nothing.
            TypeSource::From(from, _) => {
                !is_always_present(op, from)
                    || op.native_trait(NativeTrait::SameOperandsAndResultType).is_some()
                    || op.trait_named("FirstAttrDerivedResultType").is_some()
            }
            // A `BuildableType` may be one of many that its constraint allows.
            TypeSource::Fixed(_) => op.group(part).is_some_and(|group| {
                !matches!(group.constraint.pred, Pred::Is(_) | Pred::Type(TypeKind::Index | TypeKind::None))
            }),
        };
        known.push(part);
        types.sources.push(found);
    }
    let is_result = |part: &Part| matches!(part, Part::Result(_));
    if unknown.iter().any(is_result)
        && op.trait_named("InferTypeOpInterface").is_some()
        && !op.parts().filter(is_result).any(is_written)
    {
        types.infers_results = true;
        unknown.retain(|part| !is_result(part));
    }
    // An operand that is missing altogether has been reported, and its type would only repeat that.
    unknown
        .retain(|&part| !matches!(part, Part::Operand(index) if !fields.is_bound(Field::Operands(Select::One(index)))));
    unknown.into_iter().for_each(|part| report_unknown(fields, part, report));
    types
}

#[derive(Clone, Copy, PartialEq)]
enum Route {
    Related,
    Fixed,
    MaybeRelated,
}

fn source_of(op: &Op, part: Part, known: &[Part], route: Route) -> Option<UnwrittenType> {
    let group = op.group(part)?;
    // Only their types say how many results a variadic group has.
    let is_counted = matches!(part, Part::Operand(_)) || group.arity == Arity::Single;
    let uniform = |source| is_counted.then_some(UnwrittenType { part, source, pairwise: false });
    if route == Route::Fixed {
        return uniform(TypeSource::Fixed(group.buildable?));
    }
    let usable = |from: &Part| known.contains(from) && (route == Route::MaybeRelated || is_always_present(op, *from));
    op.relations.iter().find_map(|relation| match relation {
        Relation::Same(parts) if parts.contains(&part) => {
            uniform(TypeSource::From(parts.iter().copied().find(usable)?, &[]))
        }
        Relation::Derived { from, to, transforms, each } if *to == part && usable(from) => {
            let source = TypeSource::From(*from, transforms);
            let tells_the_count = *each || *transforms == [Transform::Spread];
            if tells_the_count { Some(UnwrittenType { part, source, pairwise: *each }) } else { uniform(source) }
        }
        _ => None,
    })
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
