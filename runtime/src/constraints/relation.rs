//! Relations between the types of an op's parts, and the types that follow from them.

use opsmith_ods::schema::{Aspect, Comparison, OpPred, ParamKind, Part, Transform};

use super::Parts;
use super::pred::{Subject, Tester, Truth, all, any, element_count, element_of, not, param_named};
use super::resize::resized;
use super::undeclared::{bracketed, hides_its_shape, written_shape};
use crate::context::{
    BaseMemRefType, ComplexType, Context, DefId, FunctionType, Param, RankedTensorType, Type, TypeData,
    UnrankedTensorType,
};
use crate::dialect::{Hook, Hooks};
use crate::ir::Ir;

/// The type that `transforms` make of `ty`, or `None` if one does not apply or is missing.
#[inline]
pub(crate) fn transformed(cx: &Context, hooks: Hooks, ty: Type, transforms: &[Transform]) -> Option<Type> {
    if transforms.is_empty() { Some(ty) } else { apply_each(cx, hooks, ty, transforms) }
}

fn apply_each(cx: &Context, hooks: Hooks, ty: Type, transforms: &[Transform]) -> Option<Type> {
    transforms.iter().try_fold(ty, |ty, transform| match *transform {
        Transform::Element if hides_its_shape(cx, ty) => element_of(cx, written_shape(cx, ty)?),
        Transform::Element | Transform::Spread => element_of(cx, ty),
        Transform::Resized(how) => resized(cx, ty, how),
        Transform::ElementOrSelf => Some(ty.element_or_self(cx)),
        Transform::WithElement(text) => ty.try_with_element(cx, cx.fixed_type(text)?).ok(),
        Transform::Complex => ComplexType::try_new(cx, ty).ok().map(Type::from),
        Transform::TensorOfMemRef => {
            let element = ty.cast::<BaseMemRefType>(cx)?.element(cx);
            match ty.ranked_shape(cx) {
                Some(shape) => RankedTensorType::try_new(cx, shape, element, None).ok().map(Type::from),
                None => UnrankedTensorType::try_new(cx, element).ok().map(Type::from),
            }
        }
        Transform::Param(name) => match *param_named(cx, Subject::Type(ty), name)? {
            Param::Type(held) => Some(held),
            _ => None,
        },
        Transform::Inputs | Transform::Results => match *listed(cx, ty, &[*transform])? {
            [only] => Some(only),
            _ => None,
        },
        Transform::Bracketed => bracketed(cx, ty),
        Transform::Holder(name) => {
            let holds_a_type = |def: &DefId| matches!(cx.catalog.def(*def).schema.params, [only] if matches!(only.kind, ParamKind::Type(_)));
            cx.catalog.type_named(name).filter(holds_a_type)?.make_type(cx, vec![Param::Type(ty)]).ok()
        }
        Transform::Hook(id) => match hooks.get(id) {
            Hook::Transform(transform) => transform(ty, cx),
            _ => None,
        },
    })
}

/// The inputs or the results of the function type `ty`, if `transforms` ask for those.
pub(crate) fn listed<'a>(cx: &'a Context, ty: Type, transforms: &[Transform]) -> Option<&'a [Type]> {
    match transforms {
        [Transform::Inputs] => Some(ty.cast::<FunctionType>(cx)?.inputs(cx)),
        [Transform::Results] => Some(ty.cast::<FunctionType>(cx)?.results(cx)),
        _ => None,
    }
}

pub(crate) fn agree(cx: &Context, aspect: Aspect, a: Type, b: Type) -> bool {
    match aspect {
        Aspect::Type => a == b,
        Aspect::ElementType => a.element_or_self(cx) == b.element_or_self(cx),
        Aspect::Shape => a.ranked_shape(cx) == b.ranked_shape(cx),
        Aspect::Rank => a.ranked_shape(cx).map(<[i64]>::len) == b.ranked_shape(cx).map(<[i64]>::len),
        Aspect::ElementCount => element_count(cx, a) == element_count(cx, b),
        Aspect::CompatibleShape => a.has_compatible_shape(cx, b),
        Aspect::MemorySpace => {
            let space = |ty: Type| ty.cast::<BaseMemRefType>(cx)?.memory_space(cx);
            space(a) == space(b)
        }
    }
}

pub(crate) fn holds(ir: &Ir, op: Parts<'_>, hooks: Hooks, pred: &OpPred) -> Truth {
    let types = |part: Part| op.types(ir, part);
    let is_hidden = |part: Part| types(part).any(|ty| hides_its_shape(ir, ty));
    match *pred {
        OpPred::All(preds) => all(preds.iter().map(|pred| holds(ir, op, hooks, pred))),
        OpPred::Any(preds) => any(preds.iter().map(|pred| holds(ir, op, hooks, pred))),
        OpPred::Not(pred) => not(holds(ir, op, hooks, pred)),
        OpPred::Hook(id) => match hooks.get(id) {
            Hook::OpPred(holds) => Some(holds(op.op()?, ir)),
            _ => None,
        },
        OpPred::Unknown => None,
        OpPred::Compare(comparison, first, second) => {
            let (first, second) = (op.count(ir, first)?, op.count(ir, second)?);
            Some(match comparison {
                Comparison::Equal => first == second,
                Comparison::AtMost => first <= second,
                Comparison::LessThan => first < second,
            })
        }
        OpPred::HasBlock(region) => Some(!op.op()?.regions(ir).get(usize::from(region))?.is_empty(ir)),
        OpPred::AttrIs(slot, pred) => {
            Tester { cx: ir, hooks }.test(Subject::Attr(op.attr(ir, Part::Attr(slot))?), pred)
        }
        OpPred::Derived(from, to, transforms @ [Transform::Inputs | Transform::Results]) => Some(
            types(from).all(|ty| listed(ir, ty, transforms).is_some_and(|list| types(to).eq(list.iter().copied()))),
        ),
        OpPred::TypeOf(part, pred) => all(types(part).map(|ty| Tester { cx: ir, hooks }.test(Subject::Type(ty), pred))),
        OpPred::Same(aspect, parts) if aspect != Aspect::Type && parts.iter().any(|&part| is_hidden(part)) => {
            let shown = |ty: Type| match ty.data(ir) {
                TypeData::Opaque { .. } if hides_its_shape(ir, ty) => None,
                _ if hides_its_shape(ir, ty) => written_shape(ir, ty),
                _ => Some(ty),
            };
            let types: Vec<Type> = parts.iter().flat_map(|&part| types(part)).map(shown).collect::<Option<_>>()?;
            Some(types.iter().all(|&ty| agree(ir, aspect, types[0], ty)))
        }
        OpPred::Derived(from, to, [Transform::Spread]) => {
            let is_spread = |ty| {
                element_count(ir, ty) == i64::try_from(types(to).count()).ok()
                    && types(to).all(|each| Some(each) == element_of(ir, ty))
            };
            (!is_hidden(from)).then(|| types(from).all(is_spread))
        }
        OpPred::Derived(from, _, [Transform::Element | Transform::ElementOrSelf | Transform::WithElement(_), ..])
            if is_hidden(from) =>
        {
            None
        }
        OpPred::Same(aspect, parts) => {
            let mut types = parts.iter().flat_map(|&part| types(part));
            Some(types.next().is_none_or(|first| types.all(|ty| agree(ir, aspect, first, ty))))
        }
        OpPred::SameTypeLists(a, b) => Some(types(a).eq(types(b))),
        OpPred::Derived(from, to, transforms) => {
            let missing = |transform: &Transform| matches!(*transform, Transform::Hook(id) if matches!(hooks.get(id), Hook::Missing));
            (!transforms.iter().any(missing)).then(|| {
                let expected = types(from).next().map(|ty| transformed(ir, hooks, ty, transforms));
                let is_unknown = expected == Some(None) && transforms.contains(&Transform::Bracketed);
                (!is_unknown).then(|| expected.is_none_or(|expected| types(to).all(|ty| Some(ty) == expected)))
            })?
        }
    }
}
