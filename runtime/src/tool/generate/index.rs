//! What the generator looks up about the registered ops: where each may stand, and what can end or fill its regions.

use opsmith_ods::schema::{self, Arity, AttrKind, Bounds, Composite, HookId, Law, Limit, Part, Pred, Rule, Step};

use crate::constraints::Subject;
use crate::context::{Context, Type};
use crate::dialect::{EffectKind, Hook, OpKind, Trait};
use crate::interfaces::symbols;

/// The attribute in which `FunctionOpInterface` looks for a signature.
pub(super) const FUNCTION_TYPE: &str = "function_type";

/// A registered op.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub kind: OpKind,
    pub schema: &'static schema::Op,
}

impl Known {
    pub fn named(cx: &Context, name: &str) -> Option<Self> {
        let kind = OpKind::registered(cx, name)?;
        Some(Self { kind, schema: kind.info(cx).schema? })
    }

    pub fn dialect(self) -> &'static str {
        crate::dialect::dialect_of(self.schema.name)
    }

    pub fn rules(self) -> impl Iterator<Item = Rule> {
        self.schema.traits.iter().map(|listed| listed.rule)
    }

    /// The ops of which one must be around this one.
    pub fn parents(self) -> &'static [&'static str] {
        self.rules()
            .find_map(|rule| if let Rule::Parent(names) = rule { Some(names) } else { None })
            .unwrap_or_default()
    }

    pub fn ancestors(self) -> impl Iterator<Item = &'static [&'static str]> {
        self.rules().filter_map(|rule| if let Rule::Ancestor(names) = rule { Some(names) } else { None })
    }

    pub fn is_function(self, cx: &Context) -> bool {
        self.kind.has_trait_named(cx, "FunctionOpInterface")
    }

    /// The op with which the spec says that the region at `position` ends.
    pub fn terminator(self, cx: &Context, position: usize) -> Option<&'static str> {
        let info = self.kind.info(cx);
        info.body(position).and_then(|body| body.terminator).or_else(|| info.implicit_terminator())
    }

    /// The slots that hold a reference to a symbol.
    pub fn references(self) -> impl Iterator<Item = usize> {
        fn is_reference(pred: &Pred) -> bool {
            match pred {
                Pred::All(preds) => preds.iter().any(is_reference),
                _ => matches!(pred, Pred::Attr(AttrKind::SymbolRef | AttrKind::FlatSymbolRef)),
            }
        }
        (0..self.schema.attrs.len()).filter(move |&slot| is_reference(self.schema.attrs[slot].constraint.pred))
    }

    /// The bounds and steps that a loop declares, each with the numbers that make the loop short.
    pub fn range(self) -> impl Iterator<Item = (Limit, Bounds)> {
        let range = self.rules().find_map(|rule| if let Rule::Counts(it) = rule { Some(it.range) } else { None });
        let short = [(0, 2), (1, 5), (1, 3)].map(|(min, max)| Bounds { min, max });
        range.unwrap_or_default().iter().zip(short).filter_map(|(limit, short)| Some(((*limit)?, short)))
    }

    /// If this group of operands is a bound or a step of a loop, the constants that it should be.
    pub fn limits(self, group: usize) -> Option<Bounds> {
        self.range().find_map(|(limit, short)| match limit {
            Limit::Part(Part::Operand(own)) | Limit::Composite(&Composite { operands: own, .. }) => {
                (usize::from(own) == group).then_some(short)
            }
            Limit::Part(_) => None,
        })
    }

    /// The ops with which this one is likely to fold or be rewritten: itself, and those that its laws and patterns name.
    pub fn partners(self, cx: &Context) -> Vec<&'static str> {
        let patterns =
            cx.catalog.specs.iter().flat_map(|(spec, _)| spec.patterns).filter(|it| it.root == self.schema.name);
        let steps = patterns.flat_map(|pattern| pattern.steps);
        let matched = steps.filter_map(|step| if let Step::DefinedBy(_, name) = *step { Some(name) } else { None });
        let undone =
            self.rules().filter_map(|rule| if let Rule::Law(Law::Undoes(name)) = rule { Some(name) } else { None });
        matched.chain(undone).chain([self.schema.name]).collect()
    }

    /// Whether the op's validity depends on code that is not there, as in a loaded spec with `hasVerifier`.
    pub fn is_unchecked(self, cx: &Context) -> bool {
        let is_missing = |id: HookId| matches!(self.kind.info(cx).hooks.get(id), Hook::Missing);
        let verifiers = self.schema.traits.iter().filter_map(|listed| match (listed.rule, listed.name) {
            (Rule::Verify(id), _) => Some(id),
            (Rule::Interface(id), "CastOpInterface" | "BranchOpInterface" | "SymbolUserOpInterface") => Some(id),
            (Rule::Interface(id), "InferTypeOpInterface") if self.schema.result_types.is_none() => Some(id),
            _ => None,
        });
        verifiers.chain(self.schema.verify).chain(self.schema.verify_regions).any(is_missing)
    }
}

pub(super) struct Index {
    /// In the order of the registry and of each spec.
    pub ops: Vec<Known>,
    /// Those with results that can stand anywhere, and need nothing but operands.
    pub plain: Vec<Known>,
    /// Those that are alike, but have no results and only write to memory.
    pub writers: Vec<Known>,
    /// A function that can take and return anything, and its terminator.
    pub function: Option<(Known, Known)>,
}

impl Index {
    pub fn new(cx: &Context) -> Self {
        let declared = cx.catalog.specs.iter().flat_map(|(spec, _)| spec.ops);
        let first = |op: &'static schema::Op| Known::named(cx, op.name).filter(|known| std::ptr::eq(known.schema, op));
        let ops: Vec<Known> = declared.filter_map(first).collect();
        let is_plain = |op: &Known| {
            op.schema.regions.is_empty()
                && op.parents().is_empty()
                && op.ancestors().count() + op.references().count() == 0
                && !op.kind.has_trait(cx, Trait::Terminator)
                && !op.is_unchecked(cx)
        };
        let (mut writers, plain): (Vec<Known>, _) =
            ops.iter().copied().filter(is_plain).partition(|op| op.schema.results.is_empty());
        writers.retain(
            |op| matches!(op.schema.effects, Some([only]) if only.kind == EffectKind::Write && only.on.is_some()),
        );
        let mut index = Self { ops, plain, writers, function: None };
        index.function = index.ops.iter().find_map(|&op| Some((op, index.returns_anything(cx, op)?)));
        index
    }

    fn returns_anything(&self, cx: &Context, function: Known) -> Option<Known> {
        let is_given = |slot: &schema::AttrSlot| {
            slot.optional || slot.default.is_some() || [symbols::NAME, FUNCTION_TYPE].contains(&slot.name)
        };
        let needs_no_more = function.is_function(cx)
            && function.kind.info(cx).slot_named(FUNCTION_TYPE).is_some()
            && function.schema.attrs.iter().all(is_given)
            && function.schema.operands.is_empty()
            && function.parents().is_empty();
        let takes_anything = |op: &Known| {
            matches!(op.schema.operands, [only] if only.arity == Arity::Variadic
                && Subject::Type(Type::NONE).satisfies(cx, op.kind.info(cx).hooks, only.constraint.pred))
        };
        needs_no_more.then(|| self.terminators(cx, function, 0).into_iter().find(takes_anything))?
    }

    /// The ops that may leave the region at `position` of `parent`: the declared one, or else those that ask for such a
    /// parent, or else those of its dialect that ask for none.
    pub fn terminators(&self, cx: &Context, parent: Known, position: usize) -> Vec<Known> {
        if let Some(name) = parent.terminator(cx, position) {
            return Vec::from_iter(Known::named(cx, name));
        }
        let leaves = |op: &Known| op.kind.has_trait(cx, Trait::Terminator) && op.schema.successors.is_empty();
        let all = self.ops.iter().copied().filter(leaves);
        let own: Vec<Known> = all.clone().filter(|op| op.parents().contains(&parent.schema.name)).collect();
        let is_near = |op: &Known| op.parents().is_empty() && op.dialect() == parent.dialect();
        if own.is_empty() { all.filter(is_near).collect() } else { own }
    }

    /// The ops that name `terminator` as the end of a region.
    pub fn ended_by(&self, cx: &Context, terminator: Known) -> Vec<Known> {
        let ends =
            |op: &Known| (0..op.schema.regions.len()).any(|at| op.terminator(cx, at) == Some(terminator.schema.name));
        self.ops.iter().copied().filter(ends).collect()
    }
}
