//! Arithmetic on matrices of floats: a small dialect, written as an outside author would.

use opsmith::{
    Attr, Builder, Context, DenseElementsAttr, FloatAttr, Fold, Folded, Folder, Inline, Ir, MaterializeConstant, Op,
    RankedTensorType, Registry, Type, Verify, VerifyResult,
};

opsmith::dialect!("src/toy.td");

/// The toy dialect and the func dialect, whose functions hold its programs.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    opsmith_dialects::func::register(&mut registry);
    register(&mut registry);
    registry
}

/// The type of the transpose of `matrix`.
fn transposed(cx: &Context, matrix: Type) -> Type {
    let shape: Vec<i64> = matrix.ranked_shape(cx).unwrap_or_default().iter().rev().copied().collect();
    RankedTensorType::new(cx, &shape, Type::F64).into()
}

impl Verify for TransposeOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let expected = transposed(ir, self.input(ir).ty(ir));
        if self.output(ir).ty(ir) == expected {
            return Ok(());
        }
        Err(self.error(ir, format_args!("must give {}", expected.quoted(ir))))
    }
}

impl Fold for AddOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let [lhs, rhs] = [self.lhs(f), self.rhs(f)].map(|operand| f.constant(operand)?.cast::<DenseElementsAttr>(f));
        let (lhs, rhs) = (lhs?, rhs?);
        let number = |element: Attr| Some(element.cast::<FloatAttr>(f)?.to_f64(f));
        let add = |(a, b)| Some(FloatAttr::new(f, Type::F64, number(a)? + number(b)?).into());
        // One element stands for all those of a splat, however many.
        let count = if lhs.is_splat(f) && rhs.is_splat(f) { 1 } else { lhs.len(f) };
        let sums: Vec<Attr> = lhs.values(f).zip(rhs.values(f)).take(count).map(add).collect::<Option<_>>()?;
        Some(Attr::from(DenseElementsAttr::try_new(f, self.sum_type(f), &sums).ok()?).into())
    }
}

impl MaterializeConstant for ToyDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Op> {
        let elements = value.cast::<DenseElementsAttr>(b).filter(|elements| *elements.ty(b) == ty)?;
        Some(ConstantOp::build(b, elements).into())
    }
}

impl Inline for ToyDialect {}
