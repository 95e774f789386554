//! What a context knows about a kind of op.

use std::borrow::Cow;
use std::sync::{OnceLock, PoisonError};

use opsmith_ods::schema::{self, Rule, Segments};

use super::catalog::address;
use super::dialect_of;
use crate::context::{Attr, Context, DenseI32ArrayAttr};
use crate::dialect::plan::Plan;
use crate::dialect::{Hooks, Interfaces, SyntaxInfo, Trait};

/// A kind of op, such as `arith.addi`: its interned name, and all that its spec says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpKind(u32);

#[derive(Default)]
pub(crate) struct OpInfo {
    pub name: Cow<'static, str>,
    /// `None` for an unregistered op.
    pub schema: Option<&'static schema::Op>,
    pub hooks: Hooks,
    pub interfaces: Interfaces,
    pub syntax: SyntaxInfo,
    pub plan: Plan,
    /// A bit for each native trait.
    traits: u64,
    /// The default of each slot, parsed on first use.
    defaults: OnceLock<Box<[Option<Attr>]>>,
}

impl OpInfo {
    pub(super) fn registered(schema: &'static schema::Op, hooks: Hooks) -> Self {
        let bit = |listed: &schema::Trait| if let Rule::Native(native) = listed.rule { 1 << native as u32 } else { 0 };
        let traits = schema.traits.iter().map(bit).fold(0, |all, bit| all | bit);
        Self {
            name: schema.name.into(),
            schema: Some(schema),
            hooks,
            interfaces: Interfaces::declared(schema.traits, hooks),
            syntax: SyntaxInfo::new(schema, hooks),
            plan: Plan::new(schema, hooks),
            traits,
            defaults: OnceLock::new(),
        }
    }

    fn unregistered(name: &str) -> Self {
        Self { name: name.to_owned().into(), ..Self::default() }
    }

    #[inline]
    pub fn has_trait(&self, wanted: Trait) -> bool {
        self.traits & (1 << wanted as u32) != 0
    }

    /// An unregistered op has one slot, for its properties.
    #[inline]
    pub fn slot_count(&self) -> usize {
        self.schema.map_or(1, |schema| schema.attrs.len())
    }

    pub fn slot_named(&self, name: &str) -> Option<usize> {
        self.schema?.attrs.iter().position(|slot| slot.name == name)
    }

    /// The same among properties, where the segment sizes may still have the names that MLIR once gave them.
    pub fn property_named(&self, name: &str) -> Option<usize> {
        self.slot_named(name).or_else(|| match name {
            "operand_segment_sizes" => self.slot_named("operandSegmentSizes"),
            "result_segment_sizes" => self.slot_named("resultSegmentSizes"),
            _ => None,
        })
    }

    /// The default of each declared attribute.
    pub fn defaults(&self, cx: &Context) -> &[Option<Attr>] {
        let declared = self.schema.map_or(&[][..], |schema| schema.attrs);
        self.defaults.get_or_init(|| declared.iter().map(|slot| cx.fixed_attr(slot.default?)).collect())
    }

    /// Fills the empty slots that have a default and are not optional. Segment sizes default to zeros, and a flag
    /// that is `true` is stored as `unit`.
    pub fn fill_defaults(&self, cx: &Context, slots: &mut [Option<Attr>]) {
        let Some(schema) = self.schema else { return };
        for (position, (slot, declared)) in slots.iter_mut().zip(schema.attrs).enumerate() {
            if slot.is_none() && !declared.optional && declared.default.is_some() {
                *slot = self.defaults(cx)[position];
            }
            if declared.is_flag && *slot == Some(Attr::TRUE) {
                *slot = Some(Attr::UNIT);
            }
        }
        for (groups, segments) in [(schema.operands, schema.operand_segments), (schema.results, schema.result_segments)]
        {
            if let Segments::Stored(slot) = segments {
                slots[usize::from(slot)]
                    .get_or_insert_with(|| DenseI32ArrayAttr::new(cx, &vec![0; groups.len()]).into());
            }
        }
    }

    /// The rules of the op's traits.
    #[inline]
    pub fn rules(&self) -> impl Iterator<Item = &'static Rule> + use<> {
        self.schema.map_or(&[][..], |schema| schema.traits).iter().map(|listed| &listed.rule)
    }

    /// The body that the spec declares for the region at `position`.
    #[inline]
    pub fn body(&self, position: usize) -> Option<&'static schema::Body> {
        let groups = self.schema?.regions;
        groups.get(position).or(groups.last())?.body
    }

    /// The full name of the terminator that the custom form may leave out.
    pub fn implicit_terminator(&self) -> Option<&'static str> {
        self.rules().find_map(|rule| if let Rule::ImplicitTerminator(name) = *rule { Some(name) } else { None })
    }
}

impl OpKind {
    pub(crate) fn at(index: usize) -> Self {
        Self(u32::try_from(index).expect("there are fewer than 2^32 kinds of op"))
    }

    /// A small number for side tables. The registered kinds come first.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// The kind with this full name, which is unregistered if no dialect declares it.
    pub fn new(cx: &Context, name: &str) -> Self {
        let catalog = &cx.catalog;
        let seen = || catalog.unregistered_by_name.read().unwrap_or_else(PoisonError::into_inner).get(name).copied();
        Self::registered(cx, name).or_else(seen).unwrap_or_else(|| {
            let mut by_name = catalog.unregistered_by_name.write().unwrap_or_else(PoisonError::into_inner);
            let add = || Self::at(catalog.ops.len() + catalog.unregistered.push(OpInfo::unregistered(name)));
            *by_name.entry(name.into()).or_insert_with(add)
        })
    }

    /// A new kind that no text can name, whose result equals the attribute in its one slot.
    #[cfg(feature = "eval")]
    pub(crate) fn constant(cx: &Context) -> Self {
        let info = OpInfo { traits: 1 << Trait::ConstantLike as u32, ..OpInfo::unregistered("constant") };
        Self::at(cx.catalog.ops.len() + cx.catalog.unregistered.push(info))
    }

    /// The kind with this full name, if a registered dialect declares it.
    pub fn registered(cx: &Context, name: &str) -> Option<Self> {
        cx.catalog.ops_by_name.get(name).copied()
    }

    #[track_caller]
    pub(crate) fn described_by(cx: &Context, schema: &'static schema::Op) -> Self {
        let Some(&kind) = cx.catalog.ops_by_schema.get(&address(schema)) else {
            panic!("'{}' is not registered: call its dialect's `register` before making the Ir", schema.name)
        };
        kind
    }

    #[inline]
    pub(crate) fn info(self, cx: &Context) -> &OpInfo {
        let catalog = &cx.catalog;
        catalog.ops.get(self.index()).unwrap_or_else(|| self.unregistered_info(cx))
    }

    /// Out of line, so that [`info`](Self::info) is small enough to be inlined everywhere.
    #[cold]
    #[inline(never)]
    fn unregistered_info(self, cx: &Context) -> &OpInfo {
        &cx.catalog.unregistered[self.index() - cx.catalog.ops.len()]
    }

    /// The full name, such as `arith.addi`.
    pub fn name(self, cx: &Context) -> &str {
        &self.info(cx).name
    }

    /// The part of the name before its first dot.
    pub fn dialect(self, cx: &Context) -> &str {
        dialect_of(self.name(cx))
    }

    /// Whether a registered dialect declares the op.
    #[inline]
    pub fn is_registered(self, cx: &Context) -> bool {
        self.index() < cx.catalog.ops.len()
    }

    /// Whether the op declares this trait. An unregistered op declares none.
    #[inline]
    pub fn has_trait(self, cx: &Context, wanted: Trait) -> bool {
        self.info(cx).has_trait(wanted)
    }

    /// Whether the op declares this trait, or is unregistered.
    #[inline]
    pub fn may_have_trait(self, cx: &Context, wanted: Trait) -> bool {
        !self.is_registered(cx) || self.has_trait(cx, wanted)
    }

    /// Whether the op has the trait or interface that a spec calls `name`, such as `AllTypesMatch` or `HasParent`.
    pub fn has_trait_named(self, cx: &Context, name: &str) -> bool {
        let info = self.info(cx);
        info.schema.is_some_and(|schema| schema.traits.iter().any(|listed| listed.name == name))
            || info.interfaces.iter().any(|own| own.name == name)
    }

    /// The terminator that `SingleBlockImplicitTerminator` names.
    pub fn implicit_terminator(self, cx: &Context) -> Option<OpKind> {
        Some(Self::new(cx, self.info(cx).implicit_terminator()?))
    }
}
