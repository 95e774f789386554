//! The generic form.

use super::{OpPrinter, RegionStyle, attrs};
use crate::context::{Context, LocationAttr, SubElement};
use crate::ir::Op;

impl OpPrinter<'_> {
    pub(super) fn generic_op(&mut self, op: Op) {
        self.generic_head(op);
        let regions = op.regions(self.ir);
        if !regions.is_empty() {
            let style = RegionStyle::new().empty_block(true);
            self.text(" (").list(regions, |p, &region| p.region_with(region, style)).text(")");
        }
        self.generic_tail(op);
    }

    pub(super) fn generic_head(&mut self, op: Op) {
        let ir = self.ir;
        self.string(op.name(ir)).text("(").operands(op.operands(ir)).text(")");
        if !op.successors(ir).is_empty() {
            self.text("[").list(op.successors(ir), |p, &block| p.successor(block)).text("]");
        }
        let start = self.offset();
        match op.unregistered_properties(ir) {
            Some(properties) => self.text(" <").attr(properties).text(">"),
            None => self.properties_where(op, |_, _| true),
        };
        self.forget_visits_since(start);
    }

    pub(super) fn generic_tail(&mut self, op: Op) {
        let ir = self.ir;
        let start = self.offset();
        self.op_attrs_where(op, false, |_, _| false).forget_visits_since(start);
        self.text(" : ").functional_type(op.operand_types(ir), op.result_types(ir));
        // MLIR numbers the aliases of an op's regions first, then those of its types, then those of its attributes.
        for (_, attr) in attrs::entries(ir, op, |_, _| true) {
            self.visit_attr(attr);
        }
        // It skips the properties of an unregistered op, and so may define the alias of a location there too late.
        if let Some(properties) = op.unregistered_properties(ir).filter(|_| self.options.debug_info)
            && holds_location(ir, SubElement::Attr(properties))
        {
            self.visit_attr(properties);
        }
    }
}

fn holds_location(cx: &Context, element: SubElement) -> bool {
    let mut found = matches!(element, SubElement::Attr(attr) if attr.is::<LocationAttr>(cx));
    element.visit_sub_elements(cx, &mut |inner| found = found || holds_location(cx, inner));
    found
}
