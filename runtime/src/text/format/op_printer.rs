//! Writes a valid op by its format.

use opsmith_ods::schema::{BuiltIn, Directive, Element, Field, Format, Select};

use super::OpFields;
use super::{built_in, reduction};
use crate::dialect::Hook;
use crate::ir::{Op, Region, Value};
use crate::text::{OpPrinter, RegionStyle};

/// Writes what follows an op's name.
pub(crate) fn print_op(p: &mut OpPrinter<'_>, op: Op, format: &Format) {
    Writer { fields: OpFields::new(p.ir(), op), p, format }.elements(format.elements);
}

struct Writer<'a, 'p> {
    p: &'p mut OpPrinter<'a>,
    fields: OpFields<'a>,
    format: &'p Format,
}

impl<'a> Writer<'a, '_> {
    fn elements(&mut self, elements: &[Element]) {
        let fields = self.fields;
        for element in elements {
            match *element {
                Element::Space => _ = self.p.text(" "),
                Element::Newline => _ = self.p.newline(),
                Element::Literal(text) => _ = self.p.text(text),
                Element::Group(group) => self.elements(if fields.takes(group) { group.then } else { group.otherwise }),
                Element::Clauses(clauses, has_commas) => {
                    for (position, clause) in clauses.iter().filter(|clause| fields.takes(clause)).enumerate() {
                        self.p.text(if has_commas && position > 0 { ", " } else { "" });
                        self.elements(clause.then);
                    }
                }
                Element::Custom(directive) => self.directive(directive),
                Element::Operands(select) => self.values(Field::Operands(select), |p, values| p.operands(values)),
                Element::Types(field, _) => self.values(field, |p, values| p.types_of(values)),
                Element::StrippedType(field, _) => {
                    fields.values(field).iter().for_each(|value| self.p.stripped_type(value.ty(fields.ir)));
                }
                Element::FunctionalType(inputs, results) => {
                    let types = |field| fields.values(field).iter().map(|value| value.ty(fields.ir));
                    self.p.functional_type(types(inputs), types(results));
                }
                Element::Attr(syntax) => {
                    if let Some(attr) = fields.attr(syntax.slot) {
                        self.p.styled_attr(syntax.style, attr);
                    }
                }
                Element::Regions(select) => self.regions(select, RegionStyle::new(), false),
                Element::Body(syntax) => {
                    let style = RegionStyle::new().entry_arguments(!syntax.has_named_arguments);
                    self.regions(Select::One(syntax.region), style, syntax.keeps_terminator);
                }
                Element::Arguments(region, group, with_location) => {
                    let print = if with_location { OpPrinter::argument } else { OpPrinter::operand };
                    self.p.list(fields.values(Field::Arguments(region, group)).iter().copied(), print);
                }
                Element::Successors(select) => {
                    _ = self.p.list(fields.successors(select).iter().copied(), OpPrinter::successor)
                }
                Element::AttrDict(with_keyword) => self.attr_dict(with_keyword),
                Element::PropDict => self.prop_dict(),
                Element::Flag(_) | Element::Param(_) | Element::Params(_) | Element::Struct(_) => {}
            }
        }
    }

    #[inline]
    fn values(
        &mut self,
        field: Field,
        print: impl for<'p> Fn(&'p mut OpPrinter<'a>, &[Value]) -> &'p mut OpPrinter<'a>,
    ) {
        match self.fields.inner_sizes(field) {
            None => print(self.p, self.fields.values(field)),
            Some(_) => self.p.list(self.fields.inner_lists(field), |p, values| print(p.text("("), values).text(")")),
        };
    }

    fn directive(&mut self, directive: &Directive) {
        let OpFields { ir, op, .. } = self.fields;
        match (op.info(ir).hooks.get(directive.hook), directive.built_in) {
            (Hook::OpDirective { print, .. }, _) => print(self.p, op),
            (_, Some(BuiltIn::Function)) => _ = self.p.function(op),
            (_, Some(BuiltIn::PairedRegion(needed))) => {
                reduction::print_region(self.p, self.fields, directive.arguments, needed)
            }
            (_, Some(built_in)) => built_in::print(self.p, self.fields, built_in, directive.arguments),
            _ => {}
        }
    }

    fn regions(&mut self, select: Select, style: RegionStyle, keeps_terminator: bool) {
        let OpFields { ir, op, .. } = self.fields;
        let may_omit = !keeps_terminator && op.info(ir).implicit_terminator().is_some();
        let says_nothing = |last: Op| {
            last.operands(ir).is_empty()
                && last.results(ir).is_empty()
                && last.regions(ir).iter().all(|region| region.ops(ir).next().is_none())
                && last.discardable_attrs(ir).is_none()
                && last.slots(ir).iter().all(Option::is_none)
        };
        let style = |region: Region| {
            let last = region.entry(ir).and_then(|block| block.last_op(ir));
            style.terminator(!(may_omit && last.is_some_and(says_nothing)))
        };
        self.p.list(self.fields.regions(select), |p, &region| p.region_with(region, style(region)));
    }

    #[inline]
    fn attr_dict(&mut self, with_keyword: bool) {
        let (fields, format) = (self.fields, self.format);
        if !format.dict_slots.is_empty() || fields.op.discardable_attrs(fields.ir).is_some() {
            let is_shown = |slot, attr| !format.has_prop_dict && fields.is_in_dictionary(format, slot, attr);
            self.p.op_attrs_where(fields.op, with_keyword, is_shown);
        }
    }

    /// MLIR prints the space whether or not anything follows it.
    fn prop_dict(&mut self) {
        let (fields, format, start) = (self.fields, self.format, self.p.offset());
        self.p.properties_where(fields.op, |slot, attr| fields.is_in_dictionary(format, slot, attr));
        if self.p.offset() == start {
            self.p.text(" ");
        }
    }
}
