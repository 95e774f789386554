//! Random types that satisfy a constraint, and the parameters of the types and attributes that dialects declare.

use opsmith_ods::schema::{self, Bounds, ParamKind, Pred, TypeKind};

use super::Choices;
use crate::constraints::Subject;
use crate::context::{
    Attr, ComplexType, Context, DYNAMIC, DefId, FunctionType, Ident, IntegerAttr, IntegerType, MemRefType, Param,
    RankedTensorType, ShapedType, Signedness, StridedLayoutAttr, TupleType, Type, UnrankedMemRefType,
    UnrankedTensorType, VectorType,
};
use crate::dialect::{Hooks, dialect_of};
use crate::support::FloatKind;

/// The longest list that is made, whatever a spec asks for.
pub(super) const LONGEST: i64 = 64;
/// How often a type or attribute is built before its constraint is given up.
const TRIES: usize = 12;
/// How many types and attributes are built for one op, which bounds the search within nested constraints.
const FUEL: usize = 1000;
/// How deep types and attributes nest.
const DEEPEST: usize = 8;

/// Draws the types and attributes of one op.
///
/// Hand-written verifiers mostly ask that parts agree: in their elements, their shapes or their lengths. So most draws
/// follow a theme, which is one shape, one count and the types drawn before.
pub(super) struct Picker<'a> {
    pub cx: &'a Context,
    pub hooks: Hooks,
    pub choices: &'a mut Choices,
    pub shape: Vec<i64>,
    /// How many values a variadic group has.
    pub count: usize,
    pub seen: Vec<Type>,
    dialect: &'static str,
    /// One draw in this many leaves the theme.
    fidelity: usize,
    fuel: usize,
    depth: usize,
}

/// The numbers that all `leaves` allow, of those for which `bounds_of` gives bounds.
pub(super) fn bounds(leaves: &[Pred], bounds_of: impl Fn(Pred) -> Option<Bounds>) -> Bounds {
    let all = leaves.iter().filter_map(|&leaf| bounds_of(leaf));
    all.fold(Bounds { min: i64::MIN, max: i64::MAX }, |a, b| Bounds { min: a.min.max(b.min), max: a.max.min(b.max) })
}

/// What the predicates of one variant among `$leaves` hold.
macro_rules! held {
    ($leaves:expr, $variant:pat => $held:expr) => {
        $leaves.iter().filter_map(|&leaf| if let $variant = leaf { Some($held) } else { None }).collect::<Vec<_>>()
    };
}
pub(super) use held;

impl<'a> Picker<'a> {
    pub fn new(cx: &'a Context, op: &'static schema::Op, hooks: Hooks, choices: &'a mut Choices) -> Self {
        let (fidelity, count) = (choices.of([16, 4, 8]), choices.of([1, 0, 2, 1, 2, 3]));
        let (rank, has_dynamic_sizes) = (choices.of([1, 2, 0, 1, 2, 2, 3]), choices.one_in(5));
        let size = |_| match choices.below(32) {
            16.. if has_dynamic_sizes => DYNAMIC,
            31 => 0,
            number => number as i64 % 4 + 1,
        };
        let (shape, dialect) = ((0..rank).map(size).collect(), dialect_of(op.name));
        Self { cx, hooks, choices, shape, count, seen: Vec::new(), dialect, fidelity, fuel: FUEL, depth: 0 }
    }

    /// Whether to leave the theme this time.
    pub fn strays(&mut self) -> bool {
        self.choices.one_in(self.fidelity)
    }

    pub fn allows(&self, subject: Subject<'_>, preds: &[Pred]) -> bool {
        preds.iter().all(|pred| subject.may_satisfy(self.cx, self.hooks, pred))
    }

    /// One way to satisfy `preds`: tests that must all hold, with one branch of each alternative.
    pub fn leaves(&mut self, preds: &[Pred]) -> Vec<Pred> {
        let (mut pending, mut leaves) = (preds.to_vec(), Vec::new());
        while let Some(pred) = pending.pop() {
            match pred {
                Pred::All(preds) => pending.extend(preds),
                Pred::Any(preds) => {
                    // Little can be done with a type that has no rank, so that branch is seldom kept.
                    let is_unranked =
                        |it: &Pred| matches!(it, Pred::Type(TypeKind::UnrankedTensor | TypeKind::UnrankedMemRef));
                    let branch = self.choices.pick(preds).filter(|it| !is_unranked(it) || self.choices.one_in(4));
                    pending.extend(branch.or_else(|| preds.iter().copied().min_by_key(is_unranked)));
                }
                leaf => leaves.push(leaf),
            }
        }
        leaves
    }

    /// Builds from the leaves of `preds` until the outcome satisfies them. Negations and Rust are left to chance.
    pub fn search<T: Copy>(
        &mut self,
        preds: &[Pred],
        subject: fn(T) -> Subject<'static>,
        mut build: impl FnMut(&mut Self, &[Pred]) -> Option<T>,
    ) -> Option<T> {
        let mut doubtful = None;
        for _ in 0..if self.depth < DEEPEST { TRIES } else { 0 } {
            self.fuel = self.fuel.checked_sub(1)?;
            let leaves = self.leaves(preds);
            self.depth += 1;
            let built = build(self, &leaves);
            self.depth -= 1;
            match built.filter(|&it| self.allows(subject(it), preds)) {
                Some(it) if preds.iter().all(|pred| subject(it).satisfies(self.cx, self.hooks, pred)) => {
                    return Some(it);
                }
                it => doubtful = doubtful.or(it),
            }
        }
        doubtful
    }

    pub fn ty(&mut self, preds: &[Pred]) -> Option<Type> {
        self.drawn(preds, false)
    }

    /// As [`ty`](Self::ty), but without a shape unless `preds` ask for one.
    pub fn element(&mut self, preds: &[Pred]) -> Option<Type> {
        self.drawn(preds, true)
    }

    fn drawn(&mut self, preds: &[Pred], is_element: bool) -> Option<Type> {
        let cx = self.cx;
        let fits = |&ty: &Type| !(is_element && ty.is::<ShapedType>(cx)) && self.allows(Subject::Type(ty), preds);
        let known: Vec<Type> = self.seen.iter().rev().copied().filter(fits).collect();
        if !known.is_empty() && !self.strays() {
            return if self.choices.one_in(3) { self.choices.pick(&known) } else { Some(known[0]) };
        }
        let ty = self.search(preds, Subject::Type, |picker, leaves| picker.built_type(leaves, is_element))?;
        self.seen.push(ty);
        Some(ty)
    }

    fn built_type(&mut self, leaves: &[Pred], is_element: bool) -> Option<Type> {
        use TypeKind::{Complex, Float, Function, Index, Integer, MemRef, RankedTensor, Tuple, UnrankedTensor, Vector};
        let (cx, mut kinds): (_, &[TypeKind]) = (self.cx, &[]);
        for &leaf in leaves {
            match leaf {
                Pred::Is(text) => return cx.fixed_type(text),
                Pred::Spelled(name) if cx.catalog.type_named(name).is_none() => {
                    return crate::forward::read_type(cx, &format!("!{name}"));
                }
                Pred::Def(_) | Pred::Spelled(_) | Pred::Interface(_) | Pred::Param(..) => {
                    return self.declared_type(leaves);
                }
                Pred::Signedness(_) => kinds = &[Integer],
                Pred::Scalable | Pred::AllScalable => kinds = &[Vector],
                Pred::Strided | Pred::IdentityLayout => kinds = &[MemRef],
                Pred::Members(_) | Pred::NestedMembers(_) => kinds = &[Tuple],
                Pred::Width(_) if kinds.is_empty() => kinds = &[Integer, Float],
                Pred::Element(_) | Pred::Rank(_) | Pred::StaticShape | Pred::ElementCount(_) | Pred::Dim(..)
                    if kinds.is_empty() =>
                {
                    kinds = &[RankedTensor, MemRef, Vector];
                }
                _ => {}
            }
        }
        let demanded = held!(leaves, Pred::Type(kind) => kind);
        let kind = match demanded.first().copied().or_else(|| self.choices.pick(kinds)) {
            Some(kind) => kind,
            None if self.depth < 3 && !self.defs(leaves, |spec| spec.types).is_empty() && self.choices.one_in(3) => {
                return self.declared_type(leaves);
            }
            _ if self.choices.one_in(24) => self.choices.of([Complex, Tuple, Function, UnrankedTensor, TypeKind::None]),
            _ if !is_element && self.choices.one_in(3) => self.choices.of([RankedTensor, MemRef, Vector]),
            _ => self.choices.of([Integer, Float, Index, Integer, Float]),
        };
        self.builtin_type(kind, leaves)
    }

    fn builtin_type(&mut self, kind: TypeKind, leaves: &[Pred]) -> Option<Type> {
        let (cx, elements) = (self.cx, held!(leaves, Pred::Element(pred) => *pred));
        let widths = bounds(leaves, |leaf| if let Pred::Width(bounds) = leaf { Some(bounds) } else { None });
        Some(match kind {
            TypeKind::Index => Type::INDEX,
            TypeKind::None => Type::NONE,
            TypeKind::Opaque => return None,
            TypeKind::Integer => self.integer_type(widths, held!(leaves, Pred::Signedness(it) => it).pop())?,
            TypeKind::Float => {
                let usual = [FloatKind::F32, FloatKind::F64, FloatKind::F32, FloatKind::F16, FloatKind::BF16];
                let fitting = |kinds: &[FloatKind]| -> Vec<FloatKind> {
                    kinds.iter().copied().filter(|kind| widths.contains(kind.width().into())).collect()
                };
                let is_odd = fitting(&usual).is_empty() || self.choices.one_in(12);
                Type::float(self.choices.pick(&fitting(if is_odd { FloatKind::ALL } else { &usual }))?)
            }
            TypeKind::Complex => {
                let floats = [Pred::Type(TypeKind::Float)];
                ComplexType::try_new(cx, self.element(if elements.is_empty() { &floats } else { &elements })?)
                    .ok()?
                    .into()
            }
            TypeKind::Function => FunctionType::new(cx, &self.list(&[])?, &self.list(&[])?).into(),
            TypeKind::Tuple => {
                let members = held!(leaves, Pred::Members(pred) | Pred::NestedMembers(pred) => *pred);
                TupleType::new(cx, &self.list(&members)?).into()
            }
            TypeKind::UnrankedTensor => UnrankedTensorType::try_new(cx, self.element(&elements)?).ok()?.into(),
            TypeKind::UnrankedMemRef => UnrankedMemRefType::try_new(cx, self.element(&elements)?, None).ok()?.into(),
            TypeKind::RankedTensor => {
                RankedTensorType::try_new(cx, &self.sizes(leaves, false)?, self.element(&elements)?, None).ok()?.into()
            }
            TypeKind::MemRef => {
                let shape = self.sizes(leaves, false)?;
                let layout = self.choices.one_in(8).then(|| self.layout(&shape));
                let space = self.choices.one_in(16).then(|| IntegerAttr::i64(cx, 1).into());
                MemRefType::try_new(cx, &shape, self.element(&elements)?, layout, space).ok()?.into()
            }
            TypeKind::Vector => {
                let shape = self.sizes(leaves, true)?;
                let mut scalable = vec![leaves.contains(&Pred::AllScalable); shape.len()];
                if let Some(last) = scalable.last_mut() {
                    *last |= leaves.contains(&Pred::Scalable) || self.choices.one_in(24);
                }
                VectorType::try_new(cx, &shape, self.element(&elements)?, &scalable).ok()?.into()
            }
        })
    }

    fn integer_type(&mut self, widths: Bounds, signedness: Option<Signedness>) -> Option<Type> {
        let usual: Vec<i64> =
            [32, 64, 8, 1, 16, 32, 64, 8, 32, 7, 128].into_iter().filter(|&width| widths.contains(width)).collect();
        let width = self.choices.pick(&usual).or_else(|| self.choices.within(widths.min.max(0), widths.max))?;
        let signedness = signedness.unwrap_or_else(|| match self.choices.one_in(16) {
            true => self.choices.of([Signedness::Signed, Signedness::Unsigned]),
            false => Signedness::Signless,
        });
        IntegerType::try_new(self.cx, width.try_into().ok()?, signedness).ok().map(Type::from)
    }

    fn list(&mut self, preds: &[Pred]) -> Option<Vec<Type>> {
        (0..self.choices.below(3)).map(|_| self.ty(preds)).collect()
    }

    /// `usual`, if it is within `allowed` and the theme is kept, and otherwise a small number that is.
    pub fn length(&mut self, usual: usize, allowed: Bounds) -> Option<usize> {
        if allowed.contains(usual as i64) && !self.strays() {
            return Some(usual);
        }
        let min = allowed.min.max(0);
        self.choices.within(min, allowed.max.min(min.saturating_add(3)).min(LONGEST)).map(|len| len as usize)
    }

    fn sizes(&mut self, leaves: &[Pred], is_vector: bool) -> Option<Vec<i64>> {
        let ranks = bounds(leaves, |leaf| match leaf {
            Pred::Rank(bounds) => Some(bounds),
            Pred::Dim(index, _) => Some(Bounds { min: index.max(!index).saturating_add(1), max: i64::MAX }),
            _ => None,
        });
        let (rank, mut shape) = (self.length(self.shape.len(), ranks)?, self.shape.clone());
        while shape.len() > rank {
            shape.remove(self.choices.below(shape.len()));
        }
        while shape.len() < rank {
            shape.insert(self.choices.below(shape.len() + 1), self.choices.of([1, 2, 1, 3, 4]));
        }
        let counts = bounds(leaves, |leaf| if let Pred::ElementCount(bounds) = leaf { Some(bounds) } else { None });
        let is_static = is_vector || counts.min > i64::MIN || leaves.contains(&Pred::StaticShape);
        let (strays, each) = (self.strays(), held!(leaves, Pred::Dims(pred) => *pred));
        for size in &mut shape {
            if strays && self.choices.one_in(2) {
                *size = self.choices.of([1, 2, 3, 4, DYNAMIC]);
            }
            if (is_static && *size == DYNAMIC) || (is_vector && *size == 0) {
                *size = 2;
            }
            if !self.allows(Subject::Integer((*size).into()), &each) {
                let leaves = self.leaves(&each);
                *size = self.integer(&leaves)?;
            }
        }
        let count = shape.iter().fold(1, |count: i64, &size| count.saturating_mul(size));
        if counts.min > i64::MIN && !counts.contains(count) {
            shape.fill(1);
            *shape.last_mut()? = self.choices.within(counts.min.max(1), counts.max)?;
        }
        for (index, allowed) in held!(leaves, Pred::Dim(index, allowed) => (index, allowed)) {
            let size = &mut shape[index.rem_euclid(rank as i64) as usize];
            if !allowed.contains(*size) {
                *size = self.choices.within(allowed.min.max(1.min(allowed.max)), allowed.max)?;
            }
        }
        Some(shape)
    }

    /// Strides under which no two elements of `shape` overlap.
    pub fn layout(&mut self, shape: &[i64]) -> Attr {
        let (mut strides, mut next) = (vec![0; shape.len()], self.choices.of([1, 2, DYNAMIC]));
        for (stride, &size) in strides.iter_mut().zip(shape).rev() {
            *stride = next;
            next = if next > 0 && size >= 0 { next.saturating_mul(size.max(1)) } else { DYNAMIC };
        }
        StridedLayoutAttr::new(self.cx, self.choices.of([0, 3, DYNAMIC]), &strides).into()
    }

    fn declared_type(&mut self, leaves: &[Pred]) -> Option<Type> {
        let (def, params) = self.declared(leaves, |spec| spec.types)?;
        def.make_type(self.cx, params).ok()
    }

    /// The definitions that `leaves` name, or else those of the op's own dialect.
    fn defs(&self, leaves: &[Pred], of: fn(&schema::Spec) -> &'static [schema::Def]) -> Vec<DefId> {
        let catalog = &self.cx.catalog;
        let demands = |&id: &DefId| {
            let info = catalog.def(id);
            let mut answers = leaves.iter().filter_map(|leaf| match *leaf {
                Pred::Def(name) | Pred::Spelled(name) => Some(info.schema.name == name),
                Pred::Interface(name) => Some(info.has_trait_named(name)),
                _ => None,
            });
            answers.next().map_or(dialect_of(info.schema.name) == self.dialect, |first| first && answers.all(|it| it))
        };
        catalog
            .specs
            .iter()
            .flat_map(|(spec, _)| of(spec))
            .filter_map(|def| catalog.def_of(def))
            .filter(demands)
            .collect()
    }

    /// A definition that suits `leaves`, and parameters for it.
    pub fn declared(
        &mut self,
        leaves: &[Pred],
        of: fn(&schema::Spec) -> &'static [schema::Def],
    ) -> Option<(DefId, Vec<Param>)> {
        let defs = self.defs(leaves, of);
        let def = self.choices.pick(&defs)?;
        let info = self.cx.catalog.def(def);
        let outer = std::mem::replace(&mut self.hooks, info.hooks);
        let params = info.schema.params.iter().map(|param| {
            let demands = held!(leaves, Pred::Param(name, pred) => (name == param.name).then_some(*pred));
            let demands: Vec<Pred> = demands.into_iter().flatten().collect();
            let may_be_absent = param.optional && param.default.is_none();
            match info.schema.syntax {
                // Only C++ knows what may follow the mnemonic.
                schema::Syntax::Verbatim => Some(Param::Str(Ident::EMPTY)),
                _ if may_be_absent && demands.is_empty() && !self.choices.one_in(2) => Some(Param::Absent),
                _ => self.param(param.kind, demands, may_be_absent.into()),
            }
        });
        let params = params.collect::<Option<_>>();
        self.hooks = outer;
        Some((def, params?))
    }

    /// A value of `kind`. If that is a list, it has at least `fewest` entries.
    fn param(&mut self, kind: ParamKind, mut demands: Vec<Pred>, fewest: usize) -> Option<Param> {
        Some(match kind {
            ParamKind::Bool => Param::Bool(self.choices.one_in(2)),
            ParamKind::Int { signed, .. } => {
                demands.extend((!signed).then_some(Pred::Value(Bounds { min: 0, max: i64::MAX })));
                let leaves = self.leaves(&demands);
                Param::Int(self.integer(&leaves)?.into())
            }
            ParamKind::Float { bits: 32 } => {
                Param::Float(f64::from(self.choices.below(81) as f32 / 4.0 - 10.0).to_bits())
            }
            ParamKind::Float { .. } => Param::Float(self.choices.float().to_bits()),
            ParamKind::Str => Param::Str(Ident::new(self.cx, self.word())),
            ParamKind::Enum(cases) => Param::Int(self.case(cases)?.into()),
            ParamKind::Type(constraint) => Param::Type(self.element(&[&demands[..], &[*constraint.pred]].concat())?),
            ParamKind::Attr(constraint) => Param::Attr(self.attr(&[&demands[..], &[*constraint.pred]].concat())?),
            ParamKind::List(&kind) => {
                let len = self.length(self.shape.len(), Bounds { min: fewest as i64, max: LONGEST })?;
                Param::List((0..len).map(|_| self.param(kind, Vec::new(), 0)).collect::<Option<_>>()?)
            }
        })
    }
}
