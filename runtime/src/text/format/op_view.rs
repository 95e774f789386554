//! An op's parts as its format names them, and whether the format can print the op without loss.

use opsmith_ods::schema::{self, AttrStyle, Element, Field, Format, Group, Part, Select, Syntax, TypeSource};

use crate::constraints::bodies::argument_group;
use crate::constraints::relation::{holds, listed};
use crate::constraints::{Parts, related_type, transformed};
use crate::context::{Attr, DictionaryAttr, ShapedType, Type};
use crate::dialect::Trait;
use crate::ir::{Block, Ir, Op, OpState, Region, Value};

#[derive(Clone, Copy)]
pub(crate) struct OpFields<'a> {
    pub ir: &'a Ir,
    pub op: Op,
    pub schema: &'static schema::Op,
}

/// The items of one group of regions or successors, of which only the last can be a list.
fn tail_group<T>(items: &[T], select: Select, is_variadic: impl Fn(usize) -> bool) -> &[T] {
    let Select::One(group) = select else { return items };
    let rest = items.get(usize::from(group)..).unwrap_or_default();
    if is_variadic(group.into()) { rest } else { &rest[..rest.len().min(1)] }
}

impl<'a> OpFields<'a> {
    pub fn new(ir: &'a Ir, op: Op) -> Self {
        Self { ir, op, schema: op.info(ir).schema.expect("an op with a format is registered") }
    }

    /// The operands or results that a field is about.
    #[inline]
    pub fn values(self, field: Field) -> &'a [Value] {
        match field {
            Field::Operands(Select::All) | Field::OperandTypes(Select::All) => self.op.operands(self.ir),
            Field::Operands(Select::One(group)) | Field::OperandTypes(Select::One(group)) => {
                self.op.operand_group(self.ir, group.into())
            }
            Field::Arguments(region, group) => argument_group(self.ir, self.op, region.into(), group.into()),
            Field::ResultTypes(Select::All) => self.op.results(self.ir),
            Field::ResultTypes(Select::One(group)) => self.op.result_group(self.ir, group.into()),
            _ => &[],
        }
    }

    pub fn regions(self, select: Select) -> &'a [Region] {
        tail_group(self.op.regions(self.ir), select, |group| self.schema.regions[group].variadic)
    }

    pub fn successors(self, select: Select) -> &'a [Block] {
        tail_group(self.op.successors(self.ir), select, |group| self.schema.successors[group].variadic)
    }

    /// The slot with the lengths of the lists, if a field is a list of lists.
    #[inline]
    pub fn inner_sizes(self, field: Field) -> Option<u16> {
        let (Field::Operands(Select::One(group)) | Field::OperandTypes(Select::One(group))) = field else {
            return None;
        };
        let schema::Arity::VariadicOfVariadic(slot) = self.schema.operands[usize::from(group)].arity else {
            return None;
        };
        Some(slot)
    }

    pub fn attr(self, slot: u16) -> Option<Attr> {
        self.op.slot_or_default(self.ir, slot.into())
    }

    #[inline]
    pub fn is_default(self, slot: usize, attr: Attr) -> bool {
        self.schema.attrs[slot].default.is_some() && self.op.info(self.ir).defaults(self.ir)[slot] == Some(attr)
    }

    /// Whether the dictionaries of `format` show the attribute in `slot`.
    pub fn is_in_dictionary(self, format: &Format, slot: usize, attr: Attr) -> bool {
        format.dict_slots.contains(&(slot as u16)) && !self.is_default(slot, attr)
    }

    fn is_present(self, field: Field) -> bool {
        let ir = self.ir;
        let defaults = if let Syntax::Format(format) = self.schema.syntax { format.defaults } else { &[] };
        match field {
            _ if let Some(&(_, default)) = defaults.iter().find(|it| it.0 == field) => match field {
                Field::Attr(slot) => self.attr(slot) != ir.fixed_attr(default),
                _ => self.values(field).first().map(|value| value.ty(ir)) != ir.fixed_type(default),
            },
            Field::Attr(slot) => self.op.slot(ir, slot.into()).is_some_and(|attr| !self.is_default(slot.into(), attr)),
            Field::Regions(select @ Select::One(group)) if !self.schema.regions[usize::from(group)].variadic => {
                self.regions(select).iter().any(|region| !region.is_empty(ir))
            }
            Field::Regions(select) => !self.regions(select).is_empty(),
            Field::Successors(select) => !self.successors(select).is_empty(),
            Field::AttrDict => self.op.discardable_attrs(ir).is_some(),
            _ => match self.inner_sizes(field) {
                Some(_) => self.inner_lists(field).next().is_some(),
                None => !self.values(field).is_empty(),
            },
        }
    }

    /// The lists of a field that is a list of lists.
    pub fn inner_lists(self, field: Field) -> impl Iterator<Item = &'a [Value]> {
        let (Field::Operands(Select::One(group)) | Field::OperandTypes(Select::One(group))) = field else {
            unreachable!("only an operand group can be a list of lists")
        };
        self.op.operand_subranges(self.ir, group.into()).map(move |range| &self.op.operands(self.ir)[range])
    }

    /// Whether the printer takes the first branch of `group`.
    #[inline]
    pub fn takes(self, group: &Group) -> bool {
        group.anchors.iter().any(|&anchor| self.is_present(anchor)) != group.inverted
    }

    /// Whether printing `elements` loses nothing.
    fn fits(self, elements: &[Element], in_group: bool) -> bool {
        let may_not_fit = |element: &&Element| {
            use Element::*;
            matches!(element, Group(_) | Clauses(..) | Regions(_) | Body(_) | Attr(_) | Custom(_))
        };
        elements.iter().filter(may_not_fit).all(|element| self.element_fits(element, in_group))
    }

    #[inline(never)]
    fn element_fits(self, element: &Element, in_group: bool) -> bool {
        match *element {
            Element::Group(group) => self.group_fits(group),
            Element::Clauses(clauses, _) => clauses.iter().all(|clause| self.group_fits(clause)),
            Element::Regions(select) => self.regions(select).iter().all(|&region| self.region_fits(region)),
            Element::Body(syntax) => self.regions(Select::One(syntax.region)).iter().all(|&region| {
                self.region_fits(region) && (!syntax.has_named_arguments || self.has_named_arguments(region, syntax))
            }),
            Element::Attr(syntax) => match self.attr(syntax.slot) {
                Some(attr) => self.attr_fits(syntax, attr),
                None => !in_group || syntax.optional.is_some(),
            },
            Element::Custom(directive) => {
                directive.built_in.is_none_or(|it| super::built_in::fits(self, it, directive.arguments))
            }
            _ => true,
        }
    }

    /// Whether `region` has the arguments that the format names for it.
    fn has_named_arguments(self, region: Region, syntax: &schema::BodySyntax) -> bool {
        let ir = self.ir;
        let types = |region: Region| Some(region.entry(ir)?.arguments(ir).iter().map(|it| it.ty(ir)));
        let named = self.regions(Select::One(syntax.named_for)).first().and_then(|&it| types(it));
        // Nothing else makes arguments of any types agree with the operands that are assigned to them.
        let agrees = syntax.assigned.is_none_or(|group| {
            let last = self.schema.regions[usize::from(syntax.named_for)].body.map_or(0, |it| it.arguments.len() - 1);
            let [names, operands] =
                [Field::Arguments(syntax.named_for, last as u16), Field::Operands(Select::One(group))];
            self.values(names).iter().map(|it| it.ty(ir)).eq(self.values(operands).iter().map(|it| it.ty(ir)))
        });
        agrees
            && types(region).zip(named).is_some_and(|(own, named)| syntax.region == syntax.named_for || own.eq(named))
    }

    fn attr_fits(self, syntax: &schema::AttrSyntax, attr: Attr) -> bool {
        let ir = self.ir;
        let has_type = |implied| attr.ty(ir).is_none_or(|ty| Some(ty) == implied);
        match syntax.style {
            _ if syntax.excludes_dictionary && attr.is::<DictionaryAttr>(ir) => false,
            AttrStyle::Untyped(text) => has_type(ir.fixed_type(text)),
            AttrStyle::SymbolName => has_type(Some(Type::NONE)),
            AttrStyle::Rows(columns) => super::numbers::has_rows(ir, attr, columns),
            AttrStyle::Params(..) => has_type(Some(Type::NONE)),
            AttrStyle::Stripped(name) => has_type(Some(Type::NONE)) || super::styles::is_typed(ir, name),
            _ => true,
        }
    }

    fn group_fits(self, group: &Group) -> bool {
        if !self.takes(group) {
            return self.is_empty(group.then) && self.fits(group.otherwise, true);
        }
        // The parser looks for the first element, so that must print something.
        let first = group.then.iter().find(|element| !matches!(element, Element::Space | Element::Newline));
        let is_visible = first.is_some_and(|first| match *first {
            Element::Operands(_) | Element::Types(..) | Element::Arguments(..) | Element::Successors(_) => {
                !self.is_empty(&[*first])
            }
            Element::Regions(select) => !self.regions(select).is_empty(),
            _ => true,
        });
        is_visible && self.fits(group.then, true) && self.is_empty(group.otherwise)
    }

    /// Whether leaving `elements` out loses nothing.
    fn is_empty(self, elements: &[Element]) -> bool {
        let is_absent = |field| !self.is_present(field);
        elements.iter().all(|element| match *element {
            Element::Group(group) => self.is_empty(group.then) && self.is_empty(group.otherwise),
            Element::Clauses(clauses, _) => clauses.iter().all(|clause| self.is_empty(clause.then)),
            Element::Custom(directive) => directive.arguments.iter().all(|argument| match *argument {
                schema::Argument::Bound(field) => is_absent(field),
                schema::Argument::Ref(_) | schema::Argument::Code(_) => true,
            }),
            Element::Operands(select) => is_absent(Field::Operands(select)),
            Element::Types(field, _) | Element::StrippedType(field, _) => is_absent(field),
            Element::FunctionalType(inputs, results) => is_absent(inputs) && is_absent(results),
            Element::Attr(&schema::AttrSyntax { slot, .. }) | Element::Flag(slot) => is_absent(Field::Attr(slot)),
            Element::Regions(select) => is_absent(Field::Regions(select)),
            Element::Body(syntax) => is_absent(Field::Regions(Select::One(syntax.region))),
            Element::Arguments(region, group, _) => is_absent(Field::Arguments(region, group)),
            Element::Successors(select) => is_absent(Field::Successors(select)),
            _ => true,
        })
    }

    /// Empty braces are read as one empty block if the op has `SingleBlock`, and as no block if it has not.
    fn region_fits(self, region: Region) -> bool {
        let ir = self.ir;
        match region.entry(ir) {
            None => !self.op.has_trait(ir, Trait::SingleBlock),
            Some(block) => {
                self.op.has_trait(ir, Trait::SingleBlock)
                    || block.first_op(ir).is_some()
                    || !block.arguments(ir).is_empty()
            }
        }
    }

    fn results_are_inferred(self) -> bool {
        let mut state = OpState::like(self.ir, self.op);
        state.regions = self.op.regions(self.ir).into();
        let actual = std::mem::take(&mut state.result_types);
        state.infer_result_types(self.ir).is_ok() && state.result_types == actual
    }

    /// Whether the parser would arrive at the types that the op has.
    fn types_follow(self, format: &Format) -> bool {
        let ir = self.ir;
        let values = |part| match part {
            Part::Operand(group) => self.op.operand_group(ir, group.into()),
            Part::Result(group) => self.op.result_group(ir, group.into()),
            Part::Attr(_) => &[],
        };
        format.unwritten_types.iter().filter(|it| !it.pairwise).all(|unwritten| {
            let (from, transforms) = match unwritten.source {
                TypeSource::From(from, transforms) => (from, transforms),
                TypeSource::Fixed(text) => {
                    return values(unwritten.part)
                        .iter()
                        .all(|it| ir.fixed_type(text).is_none_or(|ty| ty == it.ty(ir)));
                }
            };
            let source = match from {
                Part::Attr(slot) => self.attr(slot).and_then(|attr| related_type(ir, attr)),
                _ => values(from).first().map(|value| value.ty(ir)),
            };
            // Types without a shape are compatible only if they are equal, so the verifier has compared them.
            if matches!((from, transforms), (Part::Operand(_) | Part::Result(_), []))
                && self.op.has_trait(ir, Trait::SameOperandsAndResultType)
                && source.is_some_and(|ty| !ty.is::<ShapedType>(ir))
            {
                return true;
            }
            if let Some(list) = source.and_then(|ty| listed(ir, ty, transforms)) {
                return values(unwritten.part).iter().map(|value| value.ty(ir)).eq(list.iter().copied());
            }
            let ty = source.and_then(|ty| transformed(ir, self.op.info(ir).hooks, ty, transforms));
            values(unwritten.part).iter().all(|value| Some(value.ty(ir)) == ty)
        })
    }
}

/// The words of a `CustomFormAssumes` that does not hold of `op`.
#[inline]
pub(crate) fn broken_assumption(ir: &Ir, op: Op) -> Option<&'static str> {
    let info = op.info(ir);
    let mut assumptions = info.syntax.assumptions.iter();
    assumptions.find(|(_, pred)| holds(ir, Parts::Of(op), info.hooks, pred) == Some(false)).map(|it| it.0)
}

/// Whether `format` can print the valid `op` without loss.
#[inline]
pub(crate) fn can_print(ir: &Ir, op: Op, format: &Format) -> bool {
    !format.partial || {
        let fields = OpFields::new(ir, op);
        broken_assumption(ir, op).is_none()
            && fields.types_follow(format)
            && fields.fits(format.elements, false)
            && (!format.infers_results || fields.results_are_inferred())
    }
}
