//! Relations between the types of an op's parts that no choice of types meets.

use super::Checker;
use super::solver::Formula;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::model::{Op, Trait, TraitKind, quoted};
use crate::order;
use crate::schema::{Arity, Aspect, NativeTrait, OpPred, Part, Pred, Rule, Signedness, Transform, TypeKind};

/// One thing that a trait asks of the types of parts.
enum Requirement {
    Agree(Aspect, Vec<Part>),
    Derived(Part, Part, &'static [Transform]),
    Satisfies(Part, &'static Pred),
    ElementSatisfies(Part, &'static Pred),
    Never,
}

impl Requirement {
    fn parts(&self) -> Vec<Part> {
        match *self {
            Requirement::Agree(_, ref parts) => parts.clone(),
            Requirement::Derived(from, to, _) => vec![from, to],
            Requirement::Satisfies(part, _) | Requirement::ElementSatisfies(part, _) => vec![part],
            Requirement::Never => Vec::new(),
        }
    }
}

/// The op could never verify, or an optional part of it could never be given.
///
/// Optional parts are tried one at a time, since two of them may be meant to exclude each other.
pub(super) fn relations_can_be_met(checker: &mut Checker, op: &Op) {
    let requirements =
        op.traits.iter().flat_map(|it| requirements_of(op, it).into_iter().map(move |requirement| (it, requirement)));
    let requirements: Vec<(&Trait, Requirement)> = requirements.take(limits::ALTERNATIVES).collect();
    let is_always_there = |part: Part| match part {
        Part::Attr(slot) => !op.attrs[usize::from(slot)].optional,
        _ => op.group(part).is_some_and(|group| group.arity == Arity::Single),
    };
    let named: Vec<Part> = requirements.iter().flat_map(|(_, requirement)| requirement.parts()).collect();
    let optional = op.parts().filter(|part| !is_always_there(*part) && named.contains(part)).take(limits::ALTERNATIVES);
    for extra in std::iter::once(None).chain(optional.map(Some)) {
        let present: Vec<Part> =
            op.parts().filter(|&it| named.contains(&it) && (is_always_there(it) || Some(it) == extra)).collect();
        if let Some((source, parts)) = first_unmet(op, &present, &requirements) {
            return checker.report(unmet(op, source, &parts));
        }
    }
}

fn requirements_of(op: &Op, it: &Trait) -> Vec<Requirement> {
    use NativeTrait::*;
    let operands = || (0..op.operands.len() as u16).map(Part::Operand);
    let results = || (0..op.results.len() as u16).map(Part::Result);
    let of_operands = |aspect| vec![Requirement::Agree(aspect, operands().collect())];
    let of_values = |aspect| vec![Requirement::Agree(aspect, operands().chain(results()).collect())];
    let of_results = |element| results().map(|result| Requirement::ElementSatisfies(result, element)).collect();
    match it.kind {
        TraitKind::Rule(rule) if let Some(pred) = rule.relation() => requirements_of_pred(pred),
        TraitKind::Rule(Rule::Native(native)) => match native {
            SameTypeOperands => of_operands(Aspect::Type),
            SameOperandsShape => of_operands(Aspect::Shape),
            SameOperandsElementType => of_operands(Aspect::ElementType),
            SameOperandsAndResultType => of_values(Aspect::Type),
            SameOperandsAndResultShape => of_values(Aspect::Shape),
            SameOperandsAndResultElementType => of_values(Aspect::ElementType),
            SameOperandsAndResultRank => of_values(Aspect::Rank),
            ResultsAreBoolLike => of_results(&Pred::Is("i1")),
            ResultsAreFloatLike => of_results(&Pred::Type(TypeKind::Float)),
            ResultsAreSignlessIntegerLike => {
                of_results(&Pred::Any(&[Pred::Signedness(Signedness::Signless), Pred::Type(TypeKind::Index)]))
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

fn requirements_of_pred(pred: &OpPred) -> Vec<Requirement> {
    match *pred {
        OpPred::All(preds) => preds.iter().flat_map(requirements_of_pred).collect(),
        OpPred::Any([]) => vec![Requirement::Never],
        OpPred::TypeOf(part, pred) => vec![Requirement::Satisfies(part, pred)],
        OpPred::Same(aspect, parts) => vec![Requirement::Agree(aspect, parts.to_vec())],
        OpPred::SameTypeLists(first, second) | OpPred::Derived(first, second, []) => {
            vec![Requirement::Agree(Aspect::Type, vec![first, second])]
        }
        OpPred::Derived(from, to, transforms) => vec![Requirement::Derived(from, to, transforms)],
        _ => Vec::new(),
    }
}

/// The parts that are known to have one type, and what is known of that type.
struct Class {
    parts: Vec<Part>,
    known: Formula,
}

/// The first demand that the `present` parts cannot meet, with the parts that take part in the conflict.
fn first_unmet<'t, 'a>(
    op: &Op,
    present: &[Part],
    requirements: &[(&'t Trait<'a>, Requirement)],
) -> Option<(&'t Trait<'a>, Vec<Part>)> {
    let mut classes: Vec<Class> =
        present.iter().map(|&part| Class { parts: vec![part], known: type_of(op, part) }).collect();
    // Equalities come first, so that the other requirements see all that is known of each type.
    let mut requirements: Vec<_> = requirements.iter().collect();
    order::sort_by_key(&mut requirements, |(_, requirement)| match requirement {
        Requirement::Agree(Aspect::Type, _) | Requirement::Satisfies(..) => 0,
        Requirement::Derived(..) => 1,
        _ => 2,
    });
    for (source, requirement) in requirements {
        let class_of = |part: Part| classes.iter().position(|class| class.parts.contains(&part));
        let mut involved: Vec<usize> = requirement.parts().into_iter().filter_map(class_of).collect();
        order::sort(&mut involved);
        involved.dedup();
        let known = |index: usize| classes[index].known.clone();
        let (outcome, target) = match (requirement, &involved[..]) {
            (Requirement::Never, _) => return Some((source, Vec::new())),
            (_, []) => continue,
            (Requirement::Agree(aspect, _), _) => {
                (Formula::All(involved.iter().map(|&index| classes[index].known.aspect(*aspect)).collect()), None)
            }
            (Requirement::Satisfies(_, pred), &[index, ..]) => (known(index) & Formula::of(pred), Some(index)),
            (Requirement::ElementSatisfies(_, pred), &[index, ..]) => {
                (known(index).aspect(Aspect::ElementType) & Formula::of(pred), None)
            }
            (Requirement::Derived(from, to, transforms), _) => {
                let (Some(from), Some(to)) = (class_of(*from), class_of(*to)) else { continue };
                (transforms.iter().fold(known(from), |it, &transform| it.transformed(transform)) & known(to), Some(to))
            }
        };
        let is_involved = |part: &Part| involved.iter().any(|&index| classes[index].parts.contains(part));
        let parts: Vec<Part> = present.iter().copied().filter(is_involved).collect();
        if !outcome.is_satisfiable() {
            return Some((source, parts));
        }
        if matches!(requirement, Requirement::Agree(Aspect::Type, _)) {
            classes.retain(|class| !parts.contains(&class.parts[0]));
            classes.push(Class { parts, known: outcome });
        } else if let Some(index) = target {
            classes[index].known = outcome;
        }
    }
    None
}

pub(super) fn type_of(op: &Op, part: Part) -> Formula {
    let pred = op.constraint(part).0.pred;
    if matches!(part, Part::Attr(_)) { Formula::of_attr(pred).attr_type() } else { Formula::of(pred) }
}

fn unmet(op: &Op, source: &Trait, parts: &[Part]) -> Diagnostic {
    let names: Vec<&str> = parts.iter().map(|&part| op.part_name(part).text).filter(|name| !name.is_empty()).collect();
    let message = match &names[..] {
        [] => format!("no types satisfy `{}` on `{}`", source.listed_as, op.name),
        [name] if parts.len() == 1 => format!("no type of `{name}` satisfies `{}`", source.listed_as),
        _ => format!("no types of {} satisfy `{}`", quoted(names), source.listed_as),
    };
    let error = Diagnostic::new(Code::UnsatisfiableRelation, source.span, message);
    let error = parts.iter().fold(error, |error, &part| {
        let (constraint, span) = op.constraint(part);
        error.related(span, format!("this is: {}", constraint.summary.trim()))
    });
    error.help("change a constraint, or use a trait that asks for less")
}
