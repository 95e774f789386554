//! The two directives that write the region of a reduction: by the name of its one op, or else in full.

use super::Report;
use super::built_in::element;
use super::directive::{self, Scope};
use super::fields::Fields;
use super::layout::{Sequence, Spacing};
use super::op_elements::{Lowerer, Place};
use super::syntax::{Node, is_keyword};
use crate::base::diagnostic::Code;
use crate::schema::Argument::{Bound, Code as Text, Ref};
use crate::schema::{BuiltIn, Field, Rule, Select};

impl<'a> Lowerer<'a, '_, '_> {
    /// `custom<AppliedOp>` or `custom<PairedRegion>`. Either may write nothing, so each brings its own white space.
    pub(super) fn reduction(
        &mut self,
        node: &Node<'a>,
        name: &str,
        nodes: &[Node<'a>],
        place: &Place,
        out: &mut Sequence,
    ) {
        self.partial = true;
        let (start, fields) = (self.fields.bound.len(), &mut self.fields);
        let mut arguments = directive::arguments(fields, nodes, self.report);
        let is_one_region = |field| matches!(field, Field::Regions(select) if !fields.is_list(field) && !fields.names_arguments_of(select));
        let built_in = match (name, &arguments[..]) {
            ("AppliedOp", &[Bound(region), Text(keyword), Text(needed)])
                if is_one_region(region) && is_keyword(keyword) && fields.applied.is_none() =>
            {
                // The later directive is the one that reads the region.
                fields.bound.truncate(start);
                fields.applied = Some((region, needed, node.range.clone()));
                arguments[0] = Ref(region);
                BuiltIn::AppliedOp
            }
            ("PairedRegion", &[Bound(region), Text(keyword)]) if is_one_region(region) && is_keyword(keyword) => {
                BuiltIn::PairedRegion(fields.applied.take_if(|it| it.0 == region).map(|it| it.1))
            }
            _ => return self.misused(node, name),
        };
        if place.nested {
            self.report.misplaced(node, "cannot be in an optional group or an `oilist`", "move it out");
        }
        let can_build = fields.is_bound(Field::OperandTypes(Select::One(0)))
            && fields.op.rules().any(|it| matches!(it.0, Rule::ImplicitTerminator(_)));
        if matches!(built_in, BuiltIn::PairedRegion(Some(_))) && !can_build {
            let help = "give the type of the first operand before it, and the op a `SingleBlockImplicitTerminator`";
            self.report.misplaced(node, "cannot make the region that `custom<AppliedOp>` stands for", help);
        }
        let (element, outline) = element(name, arguments, built_in, &node.range);
        out.push(element, outline, self.report);
        self.spacing = Spacing::AFTER_WORD;
    }
}

/// Without the later directive, the op that was named would be dropped.
pub(super) fn check_followed(fields: &Fields, report: &mut Report) {
    if let Some((_, _, range)) = &fields.applied {
        let message = "`custom<AppliedOp>` needs a `custom<PairedRegion>` for its region after it";
        report.error(report.at(Code::BuiltInDirective, range, message));
    }
}
