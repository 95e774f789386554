//! `arith.constant`.

use std::fmt::{self, Write};

use opsmith::interfaces::OpAsmOpInterface;
use opsmith::{
    AsmNames, Attr, Builder, DenseElementsAttr, ElementsAttr, FloatAttr, FoldResult, IntegerAttr, Ir,
    MaterializeConstant, Op, Type, Value, VectorType,
};

use super::{ArithDialect, ConstantOp};
use crate::ub::UbDialect;

/// Whether a constant of type `ty` that holds `value` would verify.
fn can_hold(ir: &Ir, value: Attr, ty: Type) -> bool {
    let is_splat = || value.cast::<DenseElementsAttr>(ir).is_some_and(|dense| dense.is_splat(ir));
    let element = ty.element_or_self(ir);
    value.ty(ir) == Some(ty)
        && element.is_integer(ir) == element.is_signless_integer(ir)
        && (value.is::<IntegerAttr>(ir) || value.is::<FloatAttr>(ir) || value.is::<ElementsAttr>(ir))
        && (!ty.cast::<VectorType>(ir).is_some_and(|vector| vector.is_scalable(ir)) || is_splat())
}

/// `c42` or `c42_i8`. Many ops are such constants, and a format string takes several times as long.
fn numbered(value: i64, width: Option<u32>) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        f.write_char('c').and_then(|()| f.write_str(itoa::Buffer::new().format(value)))?;
        width.map_or(Ok(()), |width| f.write_str("_i").and_then(|()| f.write_str(itoa::Buffer::new().format(width))))
    })
}

impl OpAsmOpInterface for ConstantOp {
    fn asm_result_names(self, ir: &Ir, names: &mut AsmNames) {
        let result = self.result(ir);
        let Some(integer) = self.value(ir).cast::<IntegerAttr>(ir) else { return names.value(result, "cst") };
        let (ty, value) = (integer.ty(ir), integer.value(ir));
        match (ty, value.to_i64()) {
            (Type::I1, _) => names.value(result, !value.is_zero()),
            (_, Some(small)) => names.value(result, numbered(small, (ty != Type::INDEX).then(|| value.width()))),
            (_, None) => names.value(result, format_args!("c{}_i{}", value.to_decimal(true), value.width())),
        }
    }
}

impl MaterializeConstant for ArithDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Op> {
        if can_hold(b, value, ty) {
            return Some(ConstantOp::build(b, value).into());
        }
        UbDialect::materialize_constant(b, value, ty)
    }
}

impl ConstantOp {
    /// The value itself, or a new constant of type `index` for an integer attribute.
    ///
    /// # Panics
    /// If `size` is some other attribute.
    #[track_caller]
    pub fn index_value(b: &mut Builder<'_>, size: FoldResult) -> Value {
        match size.as_value() {
            Some(value) => value,
            None => Self::index(b, size.constant_int(b).expect("'arith.constant' of type index needs an integer")),
        }
    }
}
