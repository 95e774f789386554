//! Random attributes that satisfy a constraint.

use opsmith_ods::schema::{AttrKind, Bounds, Enum, Pred, TypeKind};

use super::types::{Picker, bounds, held};
use crate::constraints::Subject;
use crate::constraints::pred::integer_of;
use crate::context::{
    AffineExpr, AffineMap, AffineMapAttr, AffineOperator, ArrayAttr, Attr, DYNAMIC, DenseArrayAttr, DenseElementsAttr,
    DenseI64ArrayAttr, DictionaryAttr, DistinctAttr, FlatSymbolRefAttr, FloatAttr, IntegerAttr, IntegerSet,
    IntegerSetAttr, Location, NamedAttr, ShapedType, StringAttr, Type, TypeAttr, element_size,
};

const INTEGER: Pred = Pred::Any(&[Pred::Type(TypeKind::Integer), Pred::Type(TypeKind::Index)]);
const NUMBER: Pred = Pred::Any(&[INTEGER, Pred::Type(TypeKind::Float)]);
const ELEMENTS: Pred =
    Pred::All(&[Pred::Any(&[Pred::Type(TypeKind::RankedTensor), Pred::Type(TypeKind::Vector)]), Pred::StaticShape]);

fn lengths(leaves: &[Pred]) -> Bounds {
    bounds(leaves, |leaf| match leaf {
        Pred::Len(bounds) => Some(bounds),
        Pred::Nth(index, _) => Some(Bounds { min: i64::from(index) + 1, max: i64::MAX }),
        _ => None,
    })
}

fn tests_a_number(leaf: &Pred) -> bool {
    matches!(leaf, Pred::Value(_) | Pred::PowerOfTwo | Pred::Case(_))
}

impl Picker<'_> {
    pub fn attr(&mut self, preds: &[Pred]) -> Option<Attr> {
        self.attr_like(preds, &[])
    }

    /// An attribute that satisfies `preds`, and is built as `wishes` say too. Those are not tested, so a `Len` can
    /// stand for the results of a map.
    pub fn attr_like(&mut self, preds: &[Pred], wishes: &[Pred]) -> Option<Attr> {
        self.search(preds, Subject::Attr, |picker, leaves| picker.built_attr(&[leaves, wishes].concat()))
    }

    fn built_attr(&mut self, leaves: &[Pred]) -> Option<Attr> {
        use AttrKind::*;
        let (cx, mut kinds): (_, &[AttrKind]) = (self.cx, &[]);
        for &leaf in leaves {
            match leaf {
                Pred::Is(text) => return cx.fixed_attr(text),
                Pred::Def(_) | Pred::Interface(_) | Pred::Param(..) => {
                    let (def, params) = self.declared(leaves, |spec| spec.attrs)?;
                    let is_typed = cx.catalog.def(def).schema.has_self_type;
                    let ty = if is_typed { self.ty(&held!(leaves, Pred::AttrType(pred) => *pred)) } else { None };
                    return def.make_attr(cx, params, ty).ok();
                }
                Pred::HeldType(_) => kinds = &[Type],
                Pred::Splat => kinds = &[DenseElements],
                Pred::Len(_) | Pred::Each(_) | Pred::Nth(..) | Pred::Sorted(_) | Pred::Distinct => kinds = &[Array],
                _ if tests_a_number(&leaf) => kinds = &[Integer],
                Pred::AttrType(_) if kinds.is_empty() => kinds = &[Integer, Float, DenseElements],
                _ => {}
            }
        }
        let kind = held!(leaves, Pred::Attr(kind) => kind).pop().or_else(|| self.choices.pick(kinds));
        let kind = kind.unwrap_or_else(|| self.choices.of([Integer, Float, String, Unit, DenseElements, Type, Array]));
        self.builtin_attr(kind, leaves)
    }

    fn builtin_attr(&mut self, kind: AttrKind, leaves: &[Pred]) -> Option<Attr> {
        let (cx, types) = (self.cx, held!(leaves, Pred::AttrType(pred) => *pred));
        let typed = |more: Pred| [&types[..], &[more]].concat();
        Some(match kind {
            AttrKind::Unit => Attr::UNIT,
            AttrKind::Integer => {
                let ty = self.ty(&typed(INTEGER))?;
                self.number(ty, leaves)?
            }
            AttrKind::Float => {
                let ty = self.ty(&typed(Pred::Type(TypeKind::Float)))?;
                self.number(ty, leaves)?
            }
            AttrKind::String => {
                let (word, allowed) = (self.word(), lengths(leaves));
                let len = if allowed.contains(word.len() as i64) { None } else { Some(self.length(1, allowed)?) };
                StringAttr::new(cx, len.map_or(word.to_owned(), |len| "a".repeat(len))).into()
            }
            AttrKind::Type => TypeAttr::new(cx, self.ty(&held!(leaves, Pred::HeldType(pred) => *pred))?).into(),
            AttrKind::Array => ArrayAttr::new(cx, &self.entries(leaves, None)?).into(),
            AttrKind::DenseArray => {
                let element = if types.is_empty() { Type::I64 } else { self.ty(&typed(NUMBER))? };
                let entries = self.entries(leaves, Some(element))?;
                self.dense_array(element, &entries)?
            }
            AttrKind::DenseElements => {
                let counts =
                    held!(leaves, Pred::Len(counts) => [Pred::ElementCount(counts), Pred::Rank(Bounds::exactly(1))]);
                let ty = self.ty(&[&typed(ELEMENTS)[..], &[Pred::Element(&NUMBER)], &counts.concat()].concat())?;
                self.elements(ty, leaves.contains(&Pred::Splat))?
            }
            AttrKind::Dictionary if self.choices.one_in(2) => {
                DictionaryAttr::new(cx, &[NamedAttr::new(cx, "generated.note", self.attr(&[])?)]).into()
            }
            AttrKind::Dictionary => DictionaryAttr::EMPTY.into(),
            AttrKind::SymbolRef | AttrKind::FlatSymbolRef => FlatSymbolRefAttr::new(cx, "elsewhere").into(),
            AttrKind::AffineMap => AffineMapAttr::new(cx, self.map(lengths(leaves))?).into(),
            AttrKind::IntegerSet => {
                let allowed = lengths(leaves);
                let map = self.map(Bounds { min: allowed.min.max(1), ..allowed })?;
                let equalities: Vec<bool> = map.results(cx).iter().map(|_| self.choices.one_in(4)).collect();
                IntegerSetAttr::new(cx, IntegerSet::new(cx, map, &equalities)).into()
            }
            AttrKind::StridedLayout => self.layout(&self.shape.clone()),
            AttrKind::Distinct => DistinctAttr::new(cx, Attr::UNIT).into(),
            AttrKind::Location => Location::name(cx, self.word(), Location::UNKNOWN).to_attr(cx),
            AttrKind::SparseElements | AttrKind::DenseResource | AttrKind::Opaque => return None,
        })
    }

    pub fn word(&mut self) -> &'static str {
        self.choices.of(["a", "name", "b", "two words", "", "\"quoted\"\n"])
    }

    pub fn case(&mut self, of: &Enum) -> Option<u64> {
        let mut case = || Some(of.cases.get(self.choices.below(of.cases.len()))?.value);
        let (first, second) = (case()?, if of.flags.is_some() { case()? } else { 0 });
        Some(match self.choices.below(if of.flags.is_some() { 3 } else { 0 }) {
            0 if of.flags.is_some() => 0,
            2 => first | second,
            _ => first,
        })
    }

    pub fn integer(&mut self, leaves: &[Pred]) -> Option<i64> {
        let allowed = bounds(leaves, |leaf| if let Pred::Value(bounds) = leaf { Some(bounds) } else { None });
        if let Some(cases) = held!(leaves, Pred::Case(cases) => cases).pop().filter(|_| allowed.min != allowed.max) {
            return self.case(cases).map(|case| case as i64);
        }
        if leaves.contains(&Pred::PowerOfTwo) {
            let powers: Vec<i64> = (0..63).map(|it| 1 << it).filter(|&it| allowed.contains(it)).take(7).collect();
            return self.choices.pick(&powers);
        }
        self.choices.within(allowed.min, allowed.max)
    }

    fn number(&mut self, ty: Type, leaves: &[Pred]) -> Option<Attr> {
        if !leaves.iter().any(tests_a_number) {
            return self.choices.constant(self.cx, ty);
        }
        let value = self.integer(leaves)?;
        match ty.is_float() {
            true => Some(FloatAttr::new(self.cx, ty, value as f64).into()),
            false => Some(IntegerAttr::new(self.cx, ty, value).into()),
        }
    }

    fn elements(&mut self, ty: Type, is_splat: bool) -> Option<Attr> {
        let cx = self.cx;
        if !is_splat && self.choices.one_in(2) {
            return self.choices.constant(cx, ty);
        }
        // Elements are often counts or steps, for which 1 is the safest.
        let element = ty.cast::<ShapedType>(cx)?.element(cx);
        let value = self.number(element, &[Pred::Value(Bounds { min: 1, max: 2 })])?;
        DenseElementsAttr::try_new(cx, ty, &[value]).ok().map(Attr::from)
    }

    /// The entries of an array, which are numbers of the type `element` if that is given.
    fn entries(&mut self, leaves: &[Pred], element: Option<Type>) -> Option<Vec<Attr>> {
        let cx = self.cx;
        let demands = |at: usize| {
            let own = held!(leaves, Pred::Nth(index, pred) => (index as usize == at).then_some(*pred));
            held!(leaves, Pred::Each(pred) => *pred).into_iter().chain(own.into_iter().flatten()).collect::<Vec<_>>()
        };
        let len = self.length(self.shape.len(), lengths(leaves))?;
        let entry = |at| match element {
            Some(ty) => self.search(&demands(at), Subject::Attr, |picker, leaves| picker.number(ty, leaves)),
            None => self.attr(&demands(at)),
        };
        let mut entries = (0..len).map(entry).collect::<Option<Vec<_>>>()?;
        for (at, (entry, number)) in entries.iter_mut().zip(self.pattern(len)).enumerate() {
            let Some(ty) = entry.cast::<IntegerAttr>(cx).map(|integer| integer.ty(cx)) else { continue };
            let usual = IntegerAttr::new(cx, ty, number).into();
            if self.allows(Subject::Attr(usual), &demands(at)) {
                *entry = usual;
            }
        }
        if leaves.iter().any(|leaf| matches!(leaf, Pred::Sorted(_))) {
            let order = |attr: Attr| attr.cast::<FloatAttr>(cx).map_or(0.0, |float| float.to_f64(cx));
            entries.sort_by(|&a, &b| integer_of(cx, a).cmp(&integer_of(cx, b)).then(order(a).total_cmp(&order(b))));
        }
        Some(entries)
    }

    /// Numbers that a list of this length often holds: offsets, strides, sizes or dimensions. There may be none.
    fn pattern(&mut self, len: usize) -> Vec<i64> {
        match self.choices.below(7) {
            0 => vec![0; len],
            1 => vec![1; len],
            2 | 3 => self.shape.clone(),
            4 => (0..len as i64).collect(),
            5 => self.choices.permutation(len).into_iter().map(|it| it as i64).collect(),
            _ => Vec::new(),
        }
    }

    fn dense_array(&self, element: Type, entries: &[Attr]) -> Option<Attr> {
        let (cx, size) = (self.cx, element_size(self.cx, element)?);
        let mut bytes = vec![0; size * entries.len()];
        for (entry, bytes) in entries.iter().zip(bytes.chunks_mut(size.max(1))) {
            match entry.cast::<IntegerAttr>(cx) {
                Some(integer) => integer.value(cx).write_le_bytes(bytes),
                None => bytes.copy_from_slice(&entry.cast::<FloatAttr>(cx)?.value(cx).to_bits().to_le_bytes()[..size]),
            }
        }
        DenseArrayAttr::from_bytes(cx, element, bytes).ok().map(Attr::from)
    }

    /// `attr` with each integer that it is or lists drawn anew from `allowed`.
    pub fn renumbered(&mut self, attr: Attr, allowed: Bounds) -> Option<Attr> {
        let (cx, mut number) = (self.cx, || self.choices.within(allowed.min, allowed.max));
        if let Some(numbers) = attr.cast::<DenseI64ArrayAttr>(cx) {
            let numbers: Vec<i64> = numbers.values(cx).iter().map(|_| number()).collect::<Option<_>>()?;
            return Some(DenseI64ArrayAttr::new(cx, &numbers).into());
        }
        if let Some(integer) = attr.cast::<IntegerAttr>(cx) {
            return Some(IntegerAttr::new(cx, integer.ty(cx), number()?).into());
        }
        let Some(array) = attr.cast::<ArrayAttr>(cx) else { return Some(attr) };
        let entries: Vec<Attr> =
            array.values(cx).iter().map(|&it| self.renumbered(it, allowed)).collect::<Option<_>>()?;
        Some(ArrayAttr::new(cx, &entries).into())
    }

    /// `numbers`, of which some now stand for values.
    pub fn partly_dynamic(&mut self, numbers: &[i64]) -> Vec<i64> {
        let is_mixed = self.choices.one_in(2);
        numbers.iter().map(|&number| if is_mixed && self.choices.one_in(2) { DYNAMIC } else { number }).collect()
    }

    fn map(&mut self, results: Bounds) -> Option<AffineMap> {
        let (cx, results) = (self.cx, self.length(self.shape.len(), results)?);
        if !self.choices.one_in(2) {
            return Some(AffineMap::projection(cx, results, self.choices.permutation(results)));
        }
        let (dims, symbols) = (self.choices.below(3), self.choices.below(3));
        let inputs: Vec<AffineExpr> = (0..dims)
            .map(|at| AffineExpr::dim(cx, at))
            .chain((0..symbols).map(|at| AffineExpr::symbol(cx, at)))
            .collect();
        let results: Vec<AffineExpr> = (0..results).map(|_| self.expr(&inputs)).collect();
        Some(AffineMap::new(cx, dims, symbols, &results))
    }

    fn expr(&mut self, inputs: &[AffineExpr]) -> AffineExpr {
        use AffineOperator::*;
        let (cx, choices) = (self.cx, &mut *self.choices);
        let term = |choices: &mut super::Choices| {
            let input = choices.pick(inputs).filter(|_| !choices.one_in(4));
            input.unwrap_or_else(|| AffineExpr::constant(cx, choices.below(5) as i64))
        };
        (0..choices.below(4)).fold(term(choices), |expr, _| match choices.of([Add, Mul, Add, FloorDiv, Mod, CeilDiv]) {
            Add => expr.add(cx, term(choices)),
            Mul => expr.mul(cx, choices.of([2, -1, 3, 4])),
            operator => AffineExpr::binary(cx, operator, expr, AffineExpr::constant(cx, choices.of([2, 3, 4]))),
        })
    }
}
