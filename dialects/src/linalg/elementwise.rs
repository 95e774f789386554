//! `linalg.elementwise`.

use opsmith::{
    AffineMap, Builder, CustomSyntax, Diagnostic, IntoValue, Ir, OpParser, OpPrinter, OpState, ParseResult, Value,
};

use super::body::Formula;
use super::interface::shape_of;
use super::{
    BinaryFn, ElementwiseKind, ElementwiseKindAttr, ElementwiseOp, IteratorType, LinalgOp, Scalar, UnaryFn, syntax,
};

impl ElementwiseKind {
    /// How many inputs the function takes.
    pub fn arity(self) -> usize {
        match self.keyword().parse::<UnaryFn>() {
            Ok(_) => 1,
            Err(_) if self == ElementwiseKind::Select => 3,
            Err(_) => 2,
        }
    }

    fn scalar<'a>(self, x: &[Scalar<'a>]) -> Scalar<'a> {
        match (self.keyword().parse::<UnaryFn>(), self.keyword().parse::<BinaryFn>()) {
            (Ok(function), _) => x[0].unary(function),
            (_, Ok(function)) => x[0].binary(function, x[1]),
            _ => x[0].select(x[1], x[2]),
        }
    }

    /// The maps of an op on operands that all have the shape of `output`.
    fn identity_maps(self, ir: &Ir, output: Option<&Value>) -> Vec<AffineMap> {
        vec![AffineMap::identity(ir, output.map_or(0, |&output| shape_of(ir, output).len())); self.arity() + 1]
    }
}

impl ElementwiseOp {
    /// Builds the op with its body, on inputs that have the shape of `output`.
    ///
    /// # Errors
    /// If the function does not take that many inputs, or not of their element types.
    pub fn build(
        b: &mut Builder<'_>,
        kind: ElementwiseKind,
        inputs: &[Value],
        output: impl IntoValue,
    ) -> Result<Self, Diagnostic> {
        let output = output.into_value(b);
        Self::with_maps(b, kind, inputs, output, &kind.identity_maps(b, Some(&output)))
    }

    /// As [`Self::build`], with a map for each operand.
    ///
    /// # Errors
    /// As for [`Self::build`].
    pub fn with_maps(
        b: &mut Builder<'_>,
        kind: ElementwiseKind,
        inputs: &[Value],
        output: impl IntoValue,
        maps: &[AffineMap],
    ) -> Result<Self, Diagnostic> {
        let output = output.into_value(b);
        let mut state = OpState::of::<Self>(b);
        state.set_attr(b, "kind", ElementwiseKindAttr::new(b, kind)).set_attr(
            b,
            "indexing_maps",
            syntax::maps_attr(b, maps),
        );
        Formula { inputs: kind.arity(), scalar: &|_, x| kind.scalar(x) }.build(b, state, inputs, output).map(Self)
    }
}

impl LinalgOp for ElementwiseOp {
    fn indexing_maps(self, ir: &Ir) -> Vec<AffineMap> {
        ElementwiseOp::indexing_maps(self, ir)
    }

    fn iterator_types(self, ir: &Ir) -> Vec<IteratorType> {
        vec![IteratorType::Parallel; self.outputs(ir).first().map_or(0, |&output| shape_of(ir, output).len())]
    }
}

impl CustomSyntax for ElementwiseOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let cx = p.cx();
        p.expect("kind")?;
        p.expect("=")?;
        let attr =
            p.attr()?.cast::<ElementwiseKindAttr>(cx).ok_or_else(|| p.error("expected ElementwiseKind attribute"))?;
        let (kind, maps) = (attr.value(cx), syntax::parse_maps(p)?);
        state.set_attr(cx, "kind", attr);
        syntax::parse_named(p, state)?;
        let identity = || syntax::maps_attr(cx, &kind.identity_maps(p.ir(), state.operands().last()));
        let maps = maps.or_else(|| state.attr(cx, "indexing_maps")).unwrap_or_else(identity);
        state.set_attr(cx, "indexing_maps", maps);
        Formula { inputs: kind.arity(), scalar: &|_, x| kind.scalar(x) }.parsed(p, state)
    }

    fn fits_custom_form(self, ir: &Ir) -> bool {
        let kind = self.kind(ir);
        Formula { inputs: kind.arity(), scalar: &|_, x| kind.scalar(x) }.is_body_of(ir, self.into())
            && syntax::has_true_memo(self.into(), ir)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        p.text(" kind=").attr(self.kind_attr(ir));
        let maps = self.indexing_maps(ir);
        if maps != self.kind(ir).identity_maps(ir, self.operands(ir).last()) {
            syntax::print_maps(p, &maps);
        }
        syntax::print_named(p, self.into(), &["kind", "indexing_maps"]);
    }
}
