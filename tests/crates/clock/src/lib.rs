//! Arithmetic on a clock.

use opsmith::{Attr, Builder, IntegerAttr, IntegerType, Ir, Op, Registry, Type};
use opsmith::{Fold, Folded, Folder, MaterializeConstant, Verify, VerifyResult};

opsmith::dialect!("src/clock.td", uses = [opsmith_dialects::scf]);

/// The clock dialect with those that it uses, the func dialect for its functions, and how to run the bundled ops.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    opsmith_dialects::func::register(&mut registry);
    opsmith_dialects::register_evaluators(&mut registry);
    register(&mut registry);
    registry
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let (value, dial) = (self.value(ir), self.hour_type(ir).dial(ir));
        if value >= dial {
            return Err(self.error(ir, format_args!("shows {value} on a dial of {dial} hours")));
        }
        Ok(())
    }
}

impl Fold for AddOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let known = |operand| f.constant(operand)?.cast::<IntegerAttr>(f)?.to_i64(f);
        let rhs = known(self.rhs(f))?;
        if rhs == 0 {
            return Some(self.lhs(f).into());
        }
        let sum = (known(self.lhs(f))? + rhs).checked_rem(self.hour_type(f).dial(f).into())?;
        Some(IntegerAttr::new(f, IntegerType::unsigned(f, 32), sum).into())
    }
}

impl MaterializeConstant for ClockDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Op> {
        let value = value.cast::<IntegerAttr>(b)?.to_i64(b)?.try_into().ok()?;
        Some(ConstantOp::build(b, ty, value).into())
    }
}

mod lowering;
