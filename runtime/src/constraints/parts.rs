//! The types, attributes and numbers of an op, as relations see them.

use opsmith_ods::schema::{self, Measure, Part, Quantity};

use super::pred::{array_len, dim, element_count, integer_at, integer_of};
use crate::context::{Attr, Context, DYNAMIC, ElementsAttr, MemRefType, StridedLayoutAttr, Type, TypeAttr};
use crate::ir::{Ir, Op, Types, group_range, map_in};

/// What a relation is asked about.
#[derive(Clone, Copy)]
pub(crate) enum Parts<'a> {
    Of(Op),
    /// An op that has these types of operands and results. Nothing else is known of it.
    Typed(&'a schema::Op, &'a [Type], &'a [Type]),
}

/// The type that relations take an attribute to have: its own, or the one that it holds.
pub(crate) fn related_type(cx: &Context, attr: Attr) -> Option<Type> {
    attr.ty(cx).or_else(|| Some(attr.cast::<TypeAttr>(cx)?.value(cx)))
}

impl<'a> Parts<'a> {
    pub fn op(self) -> Option<Op> {
        if let Self::Of(op) = self { Some(op) } else { None }
    }

    /// The attribute that `part` is, if it is one and is there.
    pub fn attr(self, ir: &Ir, part: Part) -> Option<Attr> {
        if let Part::Attr(slot) = part { self.op()?.slot_or_default(ir, slot.into()) } else { None }
    }

    /// The type of each value of `part`, or of its attribute.
    pub fn types(self, ir: &'a Ir, part: Part) -> impl Iterator<Item = Type> + Clone + use<'a> {
        let within = |all: &'a [Type], groups, group: u16| &all[group_range(ir, groups, &[], all.len(), group.into())];
        let (values, given) = match (self, part) {
            (Self::Of(op), Part::Operand(group)) => (op.operand_group(ir, group.into()), &[][..]),
            (Self::Of(op), Part::Result(group)) => (op.result_group(ir, group.into()), &[][..]),
            (Self::Typed(op, types, _), Part::Operand(group)) => {
                (&[][..], within(types, (op.operands, op.operand_segments), group))
            }
            (Self::Typed(op, _, types), Part::Result(group)) => {
                (&[][..], within(types, (op.results, op.result_segments), group))
            }
            (_, Part::Attr(_)) => (&[][..], &[][..]),
        };
        let of_attr = self.attr(ir, part).map(|attr| related_type(ir, attr).unwrap_or(Type::NONE));
        let mut types = Types::from(given);
        types.extend(values.iter().map(|value| value.ty(ir)));
        types.extend(of_attr);
        types.into_iter()
    }

    /// `None` if the op has no such number.
    pub fn count(self, ir: &'a Ir, quantity: &Quantity) -> Option<i128> {
        let after = |all: usize, before: u16| all as i128 - i128::from(before);
        match *quantity {
            Quantity::Constant(number) => Some(number.into()),
            Quantity::Sum(terms) => {
                terms.iter().try_fold(0, |sum: i128, it| Some(sum.saturating_add(self.count(ir, it)?)))
            }
            Quantity::Of(measure, part) => self.measure(ir, measure, part),
            Quantity::RegionsAfter(before) => Some(after(self.op()?.regions(ir).len(), before)),
            Quantity::SuccessorsAfter(before) => Some(after(self.op()?.successors(ir).len(), before)),
        }
    }

    fn measure(self, ir: &'a Ir, measure: Measure, part: Part) -> Option<i128> {
        let (attr, ty) = (self.attr(ir, part), || self.types(ir, part).next());
        let integers = || attr.and_then(|attr| Some((0..array_len(ir, attr)?).map(move |at| integer_at(ir, attr, at))));
        let count = match measure {
            Measure::Length => match (part, attr) {
                (Part::Attr(_), None) => self.op().map(|_| 0)?,
                (_, Some(attr)) if attr.is::<ElementsAttr>(ir) => return element_count(ir, ty()?).map(i128::from),
                (_, Some(attr)) => array_len(ir, attr)?,
                _ => self.types(ir, part).count(),
            },
            Measure::Rank => ty()?.ranked_shape(ir)?.len(),
            Measure::DynamicDims => dynamic_count(ty()?.ranked_shape(ir)?),
            Measure::Dim(index) => return dim(ir, ty()?, index).filter(|&size| size != DYNAMIC).map(i128::from),
            Measure::Elements => return element_count(ir, ty()?).map(i128::from),
            Measure::Width => ty()?.element_or_self(ir).int_or_float_width(ir)? as usize,
            Measure::Inputs => map_in(ir, attr?)?.num_inputs(ir),
            Measure::Results => map_in(ir, attr?)?.num_results(ir),
            Measure::Symbols => match attr.and_then(|attr| map_in(ir, attr)) {
                Some(map) => map.num_symbols(ir),
                None => ty()?.cast::<MemRefType>(ir)?.layout(ir).map_or(0, |layout| layout_symbols(ir, layout)),
            },
            Measure::Value => return integer_of(ir, attr?),
            Measure::LargestEntry => return integers()?.flatten().max(),
            Measure::DynamicEntries => integers()?.filter(|&entry| entry == Some(DYNAMIC.into())).count(),
        };
        Some(count as i128)
    }
}

fn dynamic_count(numbers: &[i64]) -> usize {
    numbers.iter().filter(|&&number| number == DYNAMIC).count()
}

/// How many values it takes to pin a layout down.
fn layout_symbols(cx: &Context, layout: Attr) -> usize {
    match layout.cast::<StridedLayoutAttr>(cx) {
        Some(strided) => dynamic_count(strided.strides(cx)) + dynamic_count(&[strided.offset(cx)]),
        None => map_in(cx, layout).map_or(0, |map| map.num_symbols(cx)),
    }
}
