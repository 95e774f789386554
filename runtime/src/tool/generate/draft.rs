//! The types and attributes of one op, before it has values or regions.

use opsmith_ods::schema::{
    Arity, AttrSlot, Bounds, Composite, CompositeKind, Limit, Part, Pred, Rule, Segments, ValueGroup,
};

use super::index::Known;
use super::types::{LONGEST, Picker};
use crate::constraints::{Subject, related_type};
use crate::context::{Attr, DenseI32ArrayAttr, DenseI64ArrayAttr, Location, StringAttr, Type, TypeAttr};
use crate::dialect::Trait;
use crate::interfaces::symbols::{self, Visibility};
use crate::ir::{Block, InsertionPoint, Ir, Op, OpState};

/// Groups of operands or results whose types are given.
pub(super) type Pins = Vec<(Part, Vec<Type>)>;

pub(super) struct Draft<'a> {
    pub picker: Picker<'a>,
    pub op: Known,
    operands: Vec<Vec<Type>>,
    results: Vec<Vec<Type>>,
    slots: Vec<Option<Attr>>,
    pub regions: usize,
    pub successors: usize,
    pinned: Vec<Part>,
}

/// The pins that give `types` to `groups`, if their number fits: one to each single group, and the rest to one other.
pub(super) fn spread(groups: &[ValueGroup], part: fn(u16) -> Part, mut types: &[Type]) -> Option<Pins> {
    let mut spare = types.len().checked_sub(groups.iter().filter(|group| group.arity == Arity::Single).count())?;
    let pins = groups.iter().zip(0..).map(|(group, index)| {
        let len = match group.arity {
            Arity::Single => 1,
            Arity::Optional => spare.min(1),
            _ => spare,
        };
        spare -= if group.arity == Arity::Single { 0 } else { len };
        (part(index), types.split_off(..len).unwrap_or_default().to_vec())
    });
    Some(pins.collect()).filter(|_| types.is_empty())
}

/// An attribute for a slot of `op`. See [`Picker::attr_like`] for `demands` and `wishes`.
pub(super) fn slot_value(
    picker: &mut Picker<'_>,
    op: Known,
    slot: u16,
    demands: &[Pred],
    wishes: &[Pred],
) -> Option<Attr> {
    let (cx, &AttrSlot { name, constraint, is_flag, .. }) = (picker.cx, &op.schema.attrs[usize::from(slot)]);
    if name == symbols::VISIBILITY && op.kind.has_trait(cx, Trait::Symbol) {
        let visibility = picker.choices.of([Visibility::Private, Visibility::Nested, Visibility::Public]);
        return Some(StringAttr::new(cx, visibility.keyword()).into());
    }
    if is_flag {
        return Some(picker.choices.of([Attr::FALSE, Attr::UNIT]));
    }
    let short = op.range().find_map(|(limit, short)| match limit {
        Limit::Part(Part::Attr(own)) | Limit::Composite(&Composite { slot: own, .. }) => (own == slot).then_some(short),
        Limit::Part(_) => None,
    });
    let mut attr = picker.attr_like(&[demands, &[*constraint.pred]].concat(), wishes)?;
    if let Some(short) = short {
        attr = picker.renumbered(attr, short)?;
    }
    let is_mixed = |rule| matches!(rule, Rule::Composite(it) if it.slot == slot && it.kind == CompositeKind::MixedList);
    Some(match attr.cast::<DenseI64ArrayAttr>(cx).filter(|_| op.rules().any(is_mixed)) {
        Some(numbers) => DenseI64ArrayAttr::new(cx, &picker.partly_dynamic(numbers.values(cx))).into(),
        None => attr,
    })
}

impl<'a> Draft<'a> {
    /// Draws each part on its own, so that it meets its constraint but maybe not the op's relations.
    pub fn new(picker: Picker<'a>, op: Known, pins: Pins) -> Result<Self, String> {
        let schema = op.schema;
        let how_many = |len: usize, last_is_variadic| if last_is_variadic { len - 1 + picker.count } else { len };
        let mut draft = Self {
            op,
            operands: vec![Vec::new(); schema.operands.len()],
            results: vec![Vec::new(); schema.results.len()],
            slots: vec![None; schema.attrs.len()],
            regions: how_many(schema.regions.len(), schema.regions.last().is_some_and(|it| it.variadic)),
            successors: how_many(schema.successors.len(), schema.successors.last().is_some_and(|it| it.variadic)),
            pinned: Vec::new(),
            picker,
        };
        let unmet = |name: &str, summary| format!("nothing was found for '{name}' that is {summary}");
        for (part, types) in pins {
            draft.picker.seen.extend(types.iter().flat_map(|&ty| [ty.element_or_self(draft.picker.cx), ty]));
            if let Some(shape) = types.iter().find_map(|ty| ty.ranked_shape(draft.picker.cx)) {
                draft.picker.shape = shape.to_vec();
            }
            draft.set_types(part, types).ok_or("an op does not take the types that are needed")?;
            draft.pinned.push(part);
        }
        for (part, group) in draft.groups().filter(|(part, _)| !draft.pinned.contains(part)).collect::<Vec<_>>() {
            let len = draft.usual_len(group);
            draft.resize(part, len).ok_or_else(|| unmet(group.name, group.constraint.summary))?;
        }
        let is_sparse = !draft.picker.choices.one_in(2);
        for (slot, index) in schema.attrs.iter().zip(0..) {
            let is_segments = [schema.operand_segments, schema.result_segments].contains(&Segments::Stored(index));
            let may_be_absent = slot.optional || slot.default.is_some();
            let is_wanted = !is_segments && (!may_be_absent || (!is_sparse && draft.picker.choices.one_in(2)));
            if is_wanted && draft.redraw_attr(index, &[], &[]).is_none() && !may_be_absent {
                return Err(unmet(slot.name, slot.constraint.summary));
            }
        }
        Ok(draft)
    }

    pub fn groups(&self) -> impl Iterator<Item = (Part, &'static ValueGroup)> + use<> {
        let side = |groups: &'static [ValueGroup], part: fn(u16) -> Part| (0..).map(part).zip(groups);
        side(self.op.schema.operands, Part::Operand).chain(side(self.op.schema.results, Part::Result))
    }

    pub fn group(&self, part: Part) -> Option<&'static ValueGroup> {
        self.groups().find(|&(own, _)| own == part).map(|(_, group)| group)
    }

    fn usual_len(&mut self, group: &ValueGroup) -> usize {
        let takes = |ty| self.picker.allows(Subject::Type(ty), &[*group.constraint.pred]);
        let are_indices = takes(Type::INDEX) && !takes(Type::I32);
        match group.arity {
            Arity::Single => 1,
            Arity::Optional => self.picker.choices.below(2),
            _ if self.picker.strays() => self.picker.choices.below(4),
            _ if are_indices => self.picker.shape.len(),
            _ => self.picker.count,
        }
    }

    pub fn types(&self, part: Part) -> Vec<Type> {
        match part {
            Part::Operand(group) => self.operands[usize::from(group)].clone(),
            Part::Result(group) => self.results[usize::from(group)].clone(),
            Part::Attr(slot) => {
                Vec::from_iter(self.slots[usize::from(slot)].and_then(|it| related_type(self.picker.cx, it)))
            }
        }
    }

    /// Gives `part` these types, unless it is pinned or its own constraint refuses them.
    pub fn set_types(&mut self, part: Part, types: Vec<Type>) -> Option<()> {
        let cx = self.picker.cx;
        let (group, own) = match part {
            Part::Operand(at) => (&self.op.schema.operands[usize::from(at)], &mut self.operands[usize::from(at)]),
            Part::Result(at) => (&self.op.schema.results[usize::from(at)], &mut self.results[usize::from(at)]),
            Part::Attr(slot) => {
                let (slot, &[ty]) = (usize::from(slot), &types[..]) else { return None };
                let holds_it = self.slots[slot]?.is::<TypeAttr>(cx);
                let attr =
                    if holds_it { TypeAttr::new(cx, ty).into() } else { self.picker.choices.constant(cx, ty)? };
                let fits = self.picker.allows(Subject::Attr(attr), &[*self.op.schema.attrs[slot].constraint.pred]);
                return fits.then(|| self.slots[slot] = Some(attr));
            }
        };
        let has_room = match group.arity {
            Arity::Single => types.len() == 1,
            Arity::Optional => types.len() <= 1,
            _ => types.len() as i64 <= LONGEST,
        };
        let fit = types.iter().all(|&ty| self.picker.allows(Subject::Type(ty), &[*group.constraint.pred]));
        (has_room && fit && !self.pinned.contains(&part)).then(|| *own = types)
    }

    /// Gives `part` this many values or entries.
    pub fn resize(&mut self, part: Part, len: usize) -> Option<()> {
        let Some(group) = self.group(part) else {
            let Part::Attr(slot) = part else { return None };
            if len == 0 && self.op.schema.attrs[usize::from(slot)].optional {
                self.slots[usize::from(slot)] = None;
                return Some(());
            }
            return self.redraw_attr(slot, &[], &[Pred::Len(Bounds::exactly(len as i64))]);
        };
        let mut types = self.types(part);
        types.truncate(len);
        while types.len() < len {
            types.push(self.picker.ty(&[*group.constraint.pred])?);
        }
        self.set_types(part, types)
    }

    /// Draws the types of `part` again, so that they also satisfy `demands`.
    pub fn redraw(&mut self, part: Part, demands: &[Pred]) -> Option<()> {
        let own = match (part, self.group(part)) {
            (Part::Attr(slot), _) if demands.is_empty() => return self.redraw_attr(slot, &[], &[]),
            (_, group) => Vec::from_iter(group.map(|group| *group.constraint.pred)),
        };
        let preds = [&own[..], demands].concat();
        let types = self.types(part).iter().map(|_| self.picker.ty(&preds)).collect::<Option<_>>()?;
        self.set_types(part, types)
    }

    pub fn redraw_attr(&mut self, slot: u16, demands: &[Pred], wishes: &[Pred]) -> Option<()> {
        self.slots[usize::from(slot)] = Some(slot_value(&mut self.picker, self.op, slot, demands, wishes)?);
        Some(())
    }

    /// Divides each variadic of variadics among as many lists as its attribute has entries.
    pub fn divide_lists(&mut self) {
        let cx = self.picker.cx;
        for (types, group) in self.operands.iter_mut().zip(self.op.schema.operands) {
            let Arity::VariadicOfVariadic(slot) = group.arity else { continue };
            let slot = &mut self.slots[usize::from(slot)];
            let lists = slot.and_then(|it| it.cast::<DenseI32ArrayAttr>(cx)).map_or(0, |it| it.values(cx).len());
            let mut sizes = vec![0; lists];
            types.truncate(if lists == 0 { 0 } else { types.len() });
            types.iter().for_each(|_| sizes[self.picker.choices.below(lists)] += 1);
            *slot = Some(DenseI32ArrayAttr::new(cx, &sizes).into());
        }
    }

    /// The op as it is so far, at the end of `block`, whose new arguments are its operands. Its regions are empty.
    pub fn stand_in(&self, ir: &mut Ir, block: Block) -> Op {
        let (cx, mut state) = (self.picker.cx, OpState::new(self.picker.cx, self.op.kind));
        let sizes = |groups: &[Vec<Type>]| groups.iter().map(Vec::len).collect::<Vec<_>>();
        state.slots = self.slots[..].into();
        state.set_operand_segments(cx, &sizes(&self.operands)).set_result_segments(cx, &sizes(&self.results));
        state.add_operands(self.operands.concat().into_iter().map(|ty| ir.add_argument(block, ty, Location::UNKNOWN)));
        state.add_results(self.results.concat()).add_successors(vec![block; self.successors]);
        for _ in 0..self.regions {
            state.add_region(ir.create_region());
        }
        let op = ir.create_op(state);
        ir.move_op(op, InsertionPoint::End(block));
        op
    }
}
