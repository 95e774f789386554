//! The result types that follow from an op's other parts.

use opsmith_ods::schema::{Part, TypeSource};

use crate::constraints::{related_type, transformed};
use crate::context::{InvalidParameters, Type};
use crate::ir::{Ir, OpState, Types};

impl OpState {
    /// The result types that follow from the op's constraints and traits alone, or why none do.
    pub fn declared_result_types(&self, ir: &Ir) -> Result<Types, InvalidParameters> {
        let sources = self.kind.info(ir).schema.and_then(|schema| schema.result_types);
        let types = sources.and_then(|sources| sources.iter().map(|&source| self.type_from(ir, source)).collect());
        types.ok_or_else(|| format!("'{}' op failed to infer returned types", self.kind.name(ir)).into())
    }

    /// The type that `source` gives, if it names an operand or attribute that is there.
    pub(crate) fn type_from(&self, ir: &Ir, source: TypeSource) -> Option<Type> {
        let info = self.kind.info(ir);
        let (part, transforms) = match source {
            TypeSource::Fixed(text) => return ir.fixed_type(text),
            TypeSource::From(part, transforms) => (part, transforms),
        };
        let ty = match part {
            Part::Operand(group) => self.operand_group(ir, group.into()).first()?.ty(ir),
            Part::Attr(slot) => {
                related_type(ir, self.slots[usize::from(slot)].or_else(|| info.defaults(ir)[usize::from(slot)])?)?
            }
            Part::Result(_) => return None,
        };
        transformed(ir, info.hooks, ty, transforms)
    }
}
