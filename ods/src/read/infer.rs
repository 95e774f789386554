//! Works out what an op's traits say about the types of its parts.

use crate::base::leak::leak_slice;
use crate::model::{AttrRepr, Op, Relation, TraitKind};
use crate::schema::{Arity, Aspect, Flow, NativeTrait, OpPred, Part, Rule, Target, Transform, TypeSource};

pub(super) fn relations(op: &Op) -> Vec<Relation> {
    let operands = || (0..op.operands.len() as u16).map(Part::Operand);
    let results = || (0..op.results.len() as u16).map(Part::Result);
    let mut relations = Vec::new();
    for it in &op.traits {
        let mut add = |relation| relations.push(relation);
        match it.kind {
            TraitKind::Rule(Rule::Native(NativeTrait::SameTypeOperands)) => add(Relation::Same(operands().collect())),
            TraitKind::Rule(Rule::Native(NativeTrait::SameOperandsAndResultType)) => {
                add(Relation::Same(operands().chain(results()).collect()));
            }
            TraitKind::Rule(rule) if let Some(pred) = rule.relation() => relations_of_pred(pred, &mut add),
            // What the op hands straight to its results has their types.
            TraitKind::Rule(Rule::Flow(&Flow { start, passed: Some(passed), results: Some(results), .. }))
                if start.contains(&Target::Exit) =>
            {
                let ends = [Part::Operand(passed), Part::Result(results)];
                for [from, to] in [ends, [ends[1], ends[0]]] {
                    add(Relation::Derived { from, to, transforms: &[], each: true });
                }
            }
            TraitKind::Rule(Rule::Assumed(_, pred)) => relations_of_pred(pred, &mut add),
            TraitKind::Rule(Rule::Marker)
                if it.name == "FirstAttrDerivedResultType"
                    && op.attrs.first().is_some_and(|attr| !matches!(attr.repr, AttrRepr::Type(_))) =>
            {
                results()
                    .for_each(|to| add(Relation::Derived { from: Part::Attr(0), to, transforms: &[], each: false }));
            }
            _ => {}
        }
    }
    relations
}

fn relations_of_pred(pred: &OpPred, add: &mut impl FnMut(Relation)) {
    match *pred {
        OpPred::All(preds) => preds.iter().for_each(|pred| relations_of_pred(pred, add)),
        OpPred::Same(Aspect::Type, parts) => add(Relation::Same(parts.to_vec())),
        OpPred::SameTypeLists(from, to) => {
            add(Relation::Derived { from, to, transforms: &[], each: true });
            add(Relation::Derived { from: to, to: from, transforms: &[], each: true });
        }
        OpPred::Derived(from, to, transforms) => add(Relation::Derived { from, to, transforms, each: false }),
        _ => {}
    }
}

/// A source for the type of each result, if the op always has that many and all have one.
pub(super) fn result_types(op: &Op) -> Option<Vec<TypeSource>> {
    if op.results.iter().any(|result| result.arity != Arity::Single) {
        return None;
    }
    let mut sources: Vec<Option<TypeSource>> =
        op.results.iter().map(|it| it.buildable.map(TypeSource::Fixed)).collect();
    // A result may take its type from another result, so this repeats until no more types are found.
    loop {
        let known = sources.iter().flatten().count();
        for relation in &op.relations {
            let mut learn = |to: &[Part], from: &[Part], transforms| {
                let source = from.iter().find_map(|&from| source_through(op, &sources, from, transforms));
                for part in to {
                    if let Part::Result(index) = *part {
                        sources[usize::from(index)] = sources[usize::from(index)].or(source);
                    }
                }
            };
            match *relation {
                Relation::Same(ref parts) => learn(parts, parts, &[]),
                Relation::Derived { from, to, transforms: [], .. } => learn(&[from, to], &[from, to], &[]),
                Relation::Derived { from, to, transforms, .. } => learn(&[to], &[from], transforms),
            }
        }
        if sources.iter().flatten().count() == known {
            return sources.into_iter().collect();
        }
    }
}

/// The type of `from` after `transforms`, if a builder can always know it.
fn source_through(
    op: &Op,
    results: &[Option<TypeSource>],
    from: Part,
    transforms: &'static [Transform],
) -> Option<TypeSource> {
    let is_there = match from {
        Part::Operand(index) => op.operands[usize::from(index)].arity == Arity::Single,
        Part::Attr(index) => !op.attrs[usize::from(index)].optional,
        Part::Result(index) => {
            return match results[usize::from(index)]? {
                source if transforms.is_empty() => Some(source),
                TypeSource::From(part, first) => {
                    Some(TypeSource::From(part, leak_slice(first.iter().chain(transforms).copied())))
                }
                TypeSource::Fixed(_) => None,
            };
        }
    };
    is_there.then_some(TypeSource::From(from, transforms))
}
