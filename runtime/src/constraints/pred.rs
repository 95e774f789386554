//! Testing a type, attribute or region against a constraint.

use std::cmp::Ordering;
use std::collections::HashSet;

use opsmith_ods::schema::{AttrKind, Bounds, Pred, TypeKind};

use super::undeclared::{bracketed, hides_its_shape, is_spelled, is_undeclared, may_be_defined_as, written_shape};
use crate::context::{
    ArrayAttr, Attr, AttrData, ComplexType, Context, DYNAMIC, DenseArrayAttr, DenseElementsAttr, FlatSymbolRefAttr,
    FloatAttr, IntegerAttr, MemRefType, Param, ShapedType, StringAttr, TupleType, Type, TypeAttr, TypeData, VectorType,
};
use crate::dialect::{DefInfo, Hook, Hooks};
use crate::ir::{Ir, Region};
use crate::support::ApInt;

/// Yes, no, or `None` where a test is missing.
pub(crate) type Truth = Option<bool>;

/// Three-valued "and".
pub(crate) fn all(truths: impl IntoIterator<Item = Truth>) -> Truth {
    let mut answer = Some(true);
    for truth in truths {
        match truth {
            Some(false) => return truth,
            None => answer = None,
            Some(true) => {}
        }
    }
    answer
}

/// Three-valued "or".
pub(crate) fn any(truths: impl IntoIterator<Item = Truth>) -> Truth {
    not(all(truths.into_iter().map(not)))
}

pub(crate) fn not(truth: Truth) -> Truth {
    truth.map(|holds| !holds)
}

/// What a predicate is asked about.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    Type(Type),
    Attr(Attr),
    /// A size, an integer parameter, or an element of a dense array.
    Integer(i128),
    /// An element of a dense array.
    Float(f64),
    Region(Region, &'a Ir),
}

impl Subject<'_> {
    /// Whether `pred` is known to hold.
    pub(crate) fn satisfies(self, cx: &Context, hooks: Hooks, pred: &Pred) -> bool {
        Tester { cx, hooks }.test(self, pred) == Some(true)
    }

    /// Whether `pred` holds, or cannot be tested.
    #[inline]
    pub(crate) fn may_satisfy(self, cx: &Context, hooks: Hooks, pred: &Pred) -> bool {
        Tester { cx, hooks }.test(self, pred) != Some(false)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Tester<'a> {
    pub cx: &'a Context,
    pub hooks: Hooks,
}

impl<'a> Tester<'a> {
    pub fn test(self, subject: Subject<'_>, pred: &Pred) -> Truth {
        let cx = self.cx;
        match (*pred, subject) {
            (Pred::All(preds), _) => all(preds.iter().map(|pred| self.test(subject, pred))),
            (Pred::Any(preds), _) => any(preds.iter().map(|pred| self.test(subject, pred))),
            (Pred::Not(pred), _) => not(self.test(subject, pred)),
            (Pred::Unknown, _) => None,
            (Pred::Hook(id), _) => match (self.hooks.get(id), subject) {
                (Hook::TypePred(holds), Subject::Type(ty)) => Some(holds(ty, cx)),
                (Hook::AttrPred(holds), Subject::Attr(attr)) => Some(holds(attr, cx)),
                (Hook::RegionPred(holds), Subject::Region(region, ir)) => Some(holds(region, ir)),
                _ => None,
            },
            (Pred::Def(name), _) => match self.def_of(subject) {
                Some(def) => Some(def.schema.name == name),
                None => (!may_be_defined_as(cx, subject, name)).then_some(false),
            },
            (Pred::Spelled(name), Subject::Type(ty)) => Some(is_spelled(cx, ty, name)),
            (Pred::Bracketed(pred), Subject::Type(ty)) => self.test(Subject::Type(bracketed(cx, ty)?), pred),
            (Pred::Param(..), Subject::Type(ty)) if matches!(ty.data(cx), TypeData::Opaque { .. }) => None,
            (Pred::Interface(_), _) if is_undeclared(cx, subject) => None,
            (Pred::Interface(name), _) => Some(self.def_of(subject).is_some_and(|def| def.has_trait_named(name))),
            (Pred::Param(name, pred), _) => match self.def_of(subject).map(|_| param_named(cx, subject, name)) {
                Some(Some(&Param::Type(ty))) => self.test(Subject::Type(ty), pred),
                Some(Some(&Param::Attr(attr))) => self.test(Subject::Attr(attr), pred),
                Some(Some(&Param::Int(value))) => self.test(Subject::Integer(value), pred),
                Some(Some(&Param::Str(text))) => self.test(Subject::Attr(StringAttr::new(cx, text).into()), pred),
                Some(_) => None,
                None => Some(false),
            },
            (
                Pred::Element(_)
                | Pred::Rank(_)
                | Pred::StaticShape
                | Pred::ElementCount(_)
                | Pred::Dim(..)
                | Pred::Dims(_),
                Subject::Type(ty),
            ) if hides_its_shape(cx, ty) => self.test(Subject::Type(written_shape(cx, ty)?), pred),
            (_, Subject::Type(ty)) => self.test_type(ty, pred),
            (_, Subject::Attr(attr)) => self.test_attr(attr, pred),
            (Pred::Value(bounds), Subject::Integer(value)) => Some(bounds.contains_wide(value)),
            (Pred::Value(bounds), Subject::Float(value)) => Some(bounds.contains_float(value)),
            (Pred::PowerOfTwo, Subject::Integer(value)) => Some(value > 0 && value.count_ones() == 1),
            (Pred::Case(cases), Subject::Integer(value)) => Some(cases.allows(value as u64)),
            (Pred::Blocks(bounds), Subject::Region(region, ir)) => Some(counts(bounds, region.num_blocks(ir))),
            (_, Subject::Integer(_) | Subject::Float(_) | Subject::Region(..)) => Some(false),
        }
    }

    fn def_of(self, subject: Subject<'_>) -> Option<&'a DefInfo> {
        let cx = self.cx;
        match subject {
            Subject::Type(ty) if let TypeData::Dialect { def, .. } = ty.data(cx) => Some(cx.catalog.def(*def)),
            Subject::Attr(attr) if let AttrData::Dialect { def, .. } = attr.data(cx) => Some(cx.catalog.def(*def)),
            _ => None,
        }
    }

    fn test_types(self, types: Option<impl IntoIterator<Item = Type>>, pred: &Pred) -> Truth {
        types.map_or(Some(false), |types| all(types.into_iter().map(|ty| self.test(Subject::Type(ty), pred))))
    }

    fn test_one_type(self, ty: Option<Type>, pred: &Pred) -> Truth {
        ty.map_or(Some(false), |ty| self.test(Subject::Type(ty), pred))
    }

    fn test_type(self, ty: Type, pred: &Pred) -> Truth {
        let cx = self.cx;
        let tuple = || ty.cast::<TupleType>(cx);
        Some(match *pred {
            Pred::Is(text) => cx.fixed_type(text) == Some(ty),
            Pred::Type(kind) => type_kind(cx, ty) == Some(kind),
            Pred::Width(bounds) => ty.int_or_float_width(cx).is_some_and(|width| bounds.contains(width.into())),
            Pred::Signedness(signedness) => ty.signedness(cx) == Some(signedness),
            Pred::Element(pred) => return self.test_one_type(element_of(cx, ty), pred),
            Pred::Members(pred) => return self.test_types(tuple().map(|tuple| tuple.types(cx).iter().copied()), pred),
            Pred::NestedMembers(pred) => return self.test_types(tuple().map(|tuple| tuple.flattened_types(cx)), pred),
            Pred::Rank(bounds) => ty.ranked_shape(cx).is_some_and(|shape| counts(bounds, shape.len())),
            Pred::StaticShape => ty.ranked_shape(cx).is_some_and(|shape| !shape.contains(&DYNAMIC)),
            Pred::ElementCount(bounds) => element_count(cx, ty).is_some_and(|count| bounds.contains(count)),
            Pred::Dim(index, bounds) => dim(cx, ty, index).is_some_and(|size| bounds.contains(size)),
            Pred::Scalable => ty.cast::<VectorType>(cx).is_some_and(|vector| vector.is_scalable(cx)),
            Pred::AllScalable => ty.cast::<VectorType>(cx).is_some_and(|vector| {
                vector.is_scalable(cx) && vector.scalable_dims(cx).iter().all(|&is_scalable| is_scalable)
            }),
            Pred::Dims(pred) => {
                let holds = |&size: &i64| self.test(Subject::Integer(size.into()), pred);
                return ty.ranked_shape(cx).map_or(Some(false), |shape| all(shape.iter().map(holds)));
            }
            Pred::Strided => ty.cast::<MemRefType>(cx).is_some_and(|memref| memref.is_strided(cx)),
            Pred::IdentityLayout => ty.cast::<MemRefType>(cx).is_some_and(|memref| memref.has_identity_layout(cx)),
            _ => false,
        })
    }

    fn test_attr(self, attr: Attr, pred: &Pred) -> Truth {
        let cx = self.cx;
        let element = |index, pred| element_at(cx, attr, index).map_or(Some(false), |it| self.test(it, pred));
        let bits = || attr.cast::<IntegerAttr>(cx).map(|integer| integer.value(cx));
        Some(match *pred {
            Pred::Is(text) => cx.fixed_attr(text) == Some(attr),
            Pred::Attr(AttrKind::FlatSymbolRef) => attr.is::<FlatSymbolRefAttr>(cx),
            Pred::Attr(kind) => attr_kind(cx, attr) == Some(kind),
            Pred::AttrType(pred) => {
                let element = attr.cast::<DenseArrayAttr>(cx).map(|array| array.element_type(cx));
                return self.test_one_type(element.or_else(|| attr.ty(cx)), pred);
            }
            Pred::HeldType(pred) => {
                return self.test_one_type(attr.cast::<TypeAttr>(cx).map(|held| held.value(cx)), pred);
            }
            Pred::Value(bounds) => integer_of(cx, attr).is_some_and(|value| bounds.contains_wide(value)),
            Pred::PowerOfTwo => bits().is_some_and(|bits| bits.count_ones() == 1),
            Pred::Case(cases) => bits().and_then(ApInt::to_u64).is_some_and(|bits| cases.allows(bits)),
            Pred::Len(bounds) => match attr.data(cx) {
                AttrData::String { value, .. } => counts(bounds, value.as_bytes(cx).len()),
                _ => array_len(cx, attr).is_some_and(|len| counts(bounds, len)),
            },
            Pred::Each(pred) => {
                return array_len(cx, attr).map_or(Some(false), |len| all((0..len).map(|index| element(index, pred))));
            }
            Pred::Nth(index, pred) => return element(index as usize, pred),
            Pred::Sorted(_) | Pred::Distinct => {
                array_len(cx, attr).is_some() && failing_entry(self, attr, pred).is_none()
            }
            Pred::Splat => attr.cast::<DenseElementsAttr>(cx).is_some_and(|elements| elements.is_splat(cx)),
            _ => false,
        })
    }
}

/// The position of the first entry of an array that keeps it from satisfying `pred`.
pub(crate) fn failing_entry(tester: Tester<'_>, array: Attr, pred: &Pred) -> Option<usize> {
    let cx = tester.cx;
    let (mut positions, entry) = (0..array_len(cx, array)?, |index| element_at(cx, array, index));
    match *pred {
        Pred::All(preds) => preds.iter().find_map(|pred| failing_entry(tester, array, pred)),
        Pred::Each(pred) => positions.find(|&at| entry(at).is_some_and(|it| tester.test(it, pred) == Some(false))),
        Pred::Sorted(strictly) => {
            let rises = |order: Ordering| order.is_lt() || (order.is_eq() && !strictly);
            positions.skip(1).find(|&at| !compare(cx, entry(at - 1), entry(at)).is_some_and(rises))
        }
        Pred::Distinct => {
            let mut seen = HashSet::new();
            positions.find(|&at| match entry(at) {
                Some(Subject::Integer(value)) => !seen.insert(Ok(value)),
                Some(Subject::Float(value)) => !seen.insert(Ok(value.to_bits().into())),
                Some(Subject::Attr(attr)) => !seen.insert(Err(attr)),
                _ => false,
            })
        }
        _ => None,
    }
}

pub(crate) fn param_named<'a>(cx: &'a Context, subject: Subject<'_>, name: &str) -> Option<&'a Param> {
    let (def, params) = match subject {
        Subject::Type(ty) if let TypeData::Dialect { def, params } = ty.data(cx) => (def, params),
        Subject::Attr(attr) if let AttrData::Dialect { def, params, .. } = attr.data(cx) => (def, params),
        _ => return None,
    };
    params.get(cx.catalog.def(*def).schema.params.iter().position(|param| param.name == name)?)
}

/// The value of an integer attribute, or the nearest that fits. It is signed unless its type says otherwise.
pub(crate) fn integer_of(cx: &Context, attr: Attr) -> Option<i128> {
    let integer = attr.cast::<IntegerAttr>(cx)?;
    Some(integer.to_i64(cx).map(i128::from).unwrap_or_else(|| {
        let is_signed = !integer.ty(cx).is_unsigned_integer(cx);
        let nearest = if is_signed && integer.value(cx).is_negative() { i128::MIN } else { i128::MAX };
        i128::try_from(&*integer.value(cx).read(is_signed)).unwrap_or(nearest)
    }))
}

/// The order of two elements of an array, if they are numbers.
fn compare(cx: &Context, a: Option<Subject<'_>>, b: Option<Subject<'_>>) -> Option<Ordering> {
    match (a?, b?) {
        (Subject::Integer(a), Subject::Integer(b)) => Some(a.cmp(&b)),
        (Subject::Float(a), Subject::Float(b)) => a.partial_cmp(&b),
        (Subject::Attr(a), Subject::Attr(b)) => Some(integer_of(cx, a)?.cmp(&integer_of(cx, b)?)),
        _ => None,
    }
}

fn counts(bounds: Bounds, count: usize) -> bool {
    i64::try_from(count).is_ok_and(|count| bounds.contains(count))
}

/// The element type of a shaped or complex type.
pub(crate) fn element_of(cx: &Context, ty: Type) -> Option<Type> {
    let shaped = ty.cast::<ShapedType>(cx).map(|shaped| shaped.element(cx));
    shaped.or_else(|| Some(ty.cast::<ComplexType>(cx)?.element(cx)))
}

pub(crate) fn element_count(cx: &Context, ty: Type) -> Option<i64> {
    ty.cast::<ShapedType>(cx)?.num_elements(cx)
}

pub(super) fn dim(cx: &Context, ty: Type, index: i64) -> Option<i64> {
    let shape = ty.ranked_shape(cx)?;
    let index = if index < 0 { index + shape.len() as i64 } else { index };
    shape.get(usize::try_from(index).ok()?).copied()
}

pub(super) fn array_len(cx: &Context, attr: Attr) -> Option<usize> {
    let array = attr.cast::<ArrayAttr>(cx).map(|array| array.len(cx));
    array.or_else(|| Some(attr.cast::<DenseArrayAttr>(cx)?.len(cx)))
}

fn element_at(cx: &Context, attr: Attr, index: usize) -> Option<Subject<'static>> {
    if let Some(array) = attr.cast::<ArrayAttr>(cx) {
        return array.values(cx).get(index).copied().map(Subject::Attr);
    }
    let array = attr.cast::<DenseArrayAttr>(cx)?;
    array.integer(cx, index).map(|value| Subject::Integer(value.into())).or_else(|| {
        let element = array.get(cx, index)?;
        let float = || Some(Subject::Float(element.cast::<FloatAttr>(cx)?.to_f64(cx)));
        integer_of(cx, element).map(Subject::Integer).or_else(float)
    })
}

pub(super) fn integer_at(cx: &Context, array: Attr, index: usize) -> Option<i128> {
    match element_at(cx, array, index)? {
        Subject::Integer(value) => Some(value),
        Subject::Attr(attr) => integer_of(cx, attr),
        _ => None,
    }
}

fn type_kind(cx: &Context, ty: Type) -> Option<TypeKind> {
    Some(match ty.data(cx) {
        TypeData::None => TypeKind::None,
        TypeData::Index => TypeKind::Index,
        TypeData::Integer { .. } => TypeKind::Integer,
        TypeData::Float(_) => TypeKind::Float,
        TypeData::Complex(_) => TypeKind::Complex,
        TypeData::Function { .. } => TypeKind::Function,
        TypeData::Tuple(_) => TypeKind::Tuple,
        TypeData::Vector { .. } => TypeKind::Vector,
        TypeData::RankedTensor { .. } => TypeKind::RankedTensor,
        TypeData::UnrankedTensor { .. } => TypeKind::UnrankedTensor,
        TypeData::MemRef { .. } => TypeKind::MemRef,
        TypeData::UnrankedMemRef { .. } => TypeKind::UnrankedMemRef,
        TypeData::Opaque { .. } => TypeKind::Opaque,
        TypeData::Dialect { .. } => return None,
    })
}

fn attr_kind(cx: &Context, attr: Attr) -> Option<AttrKind> {
    Some(match attr.data(cx) {
        AttrData::Unit => AttrKind::Unit,
        AttrData::Integer { .. } => AttrKind::Integer,
        AttrData::Float(_) => AttrKind::Float,
        AttrData::String { .. } => AttrKind::String,
        AttrData::Type(_) => AttrKind::Type,
        AttrData::Array(_) => AttrKind::Array,
        AttrData::Dictionary(_) => AttrKind::Dictionary,
        AttrData::SymbolRef { .. } => AttrKind::SymbolRef,
        AttrData::AffineMap(_) => AttrKind::AffineMap,
        AttrData::IntegerSet(_) => AttrKind::IntegerSet,
        AttrData::DenseArray(_) => AttrKind::DenseArray,
        AttrData::DenseElements { .. } | AttrData::DenseStrings { .. } => AttrKind::DenseElements,
        AttrData::SparseElements { .. } => AttrKind::SparseElements,
        AttrData::DenseResource { .. } => AttrKind::DenseResource,
        AttrData::StridedLayout { .. } => AttrKind::StridedLayout,
        AttrData::Distinct { .. } => AttrKind::Distinct,
        AttrData::Opaque { .. } => AttrKind::Opaque,
        AttrData::Location(_) => AttrKind::Location,
        AttrData::Dialect { .. } => return None,
    })
}
