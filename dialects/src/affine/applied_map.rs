//! An affine map with the values that it is applied to, and how those are written.

use opsmith::{
    AffineExpr, AffineMap, AffineMapAttr, Attr, Context, Delimiter, FoldResult, IntegerSetAttr, Ir, Op, OpParser,
    OpPrinter, Operands, ParseResult, Value, Values,
};

/// An affine map with a value for each of its dimensions and then for each of its symbols.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AppliedMap {
    pub(super) map: AffineMap,
    pub(super) operands: Values,
}

impl AppliedMap {
    /// `map` applied to `operands`.
    pub fn new(map: AffineMap, operands: impl IntoIterator<Item = Value>) -> Self {
        Self { map, operands: operands.into_iter().collect() }
    }

    /// `() -> (value)`.
    pub fn constant(cx: &Context, value: i64) -> Self {
        Self::new(AffineMap::constant(cx, value), [])
    }

    /// `()[s0] -> (s0)`, applied to `value`.
    pub fn symbol(cx: &Context, value: Value) -> Self {
        Self::new(AffineMap::new(cx, 0, 1, &[AffineExpr::symbol(cx, 0)]), [value])
    }

    /// The map that gives `dims` as they are.
    pub fn identity(cx: &Context, dims: impl IntoIterator<Item = Value>) -> Self {
        let operands: Values = dims.into_iter().collect();
        Self { map: AffineMap::identity(cx, operands.len()), operands }
    }

    /// The map.
    pub fn map(&self) -> AffineMap {
        self.map
    }

    /// The values of the dimensions and then of the symbols.
    pub fn operands(&self) -> &[Value] {
        &self.operands
    }

    /// The values of the dimensions, and those of the symbols.
    pub fn dims_and_symbols(&self, cx: &Context) -> (&[Value], &[Value]) {
        self.operands.split_at(self.map.num_dims(cx).min(self.operands.len()))
    }

    /// The value of an expression that is a lone dimension or symbol.
    pub fn operand_of(&self, cx: &Context, expr: AffineExpr) -> Option<Value> {
        let (dims, symbols) = self.dims_and_symbols(cx);
        expr.as_dim(cx).map_or_else(|| symbols.get(expr.as_symbol(cx)?), |dim| dims.get(dim)).copied()
    }

    /// The constant or operand that the only result is, if it is just that.
    pub fn as_fold_result(&self, ir: &Ir) -> Option<FoldResult> {
        let &[result] = self.map.results(ir) else { return None };
        let constant = result.as_constant(ir).map(|value| FoldResult::index(ir, value));
        constant.or_else(|| self.operand_of(ir, result).map(FoldResult::Value))
    }

    pub(super) fn has_all_operands(&self, cx: &Context) -> bool {
        self.operands.len() == self.map.num_inputs(cx)
    }

    /// Whether an input has no value. Loops, as in MLIR, may have more operands than that, which mean nothing.
    pub(super) fn lacks_operands(&self, cx: &Context) -> bool {
        self.operands.len() < self.map.num_inputs(cx)
    }

    /// Makes this the `map` attribute of `op`, and its operands the last ones in place of those of the old map.
    pub(super) fn store_in(self, ir: &mut Ir, op: Op, old: &Self) {
        let count = op.operands(ir).len();
        let operands: Values =
            op.operands(ir)[..count - old.operands.len()].iter().copied().chain(self.operands).collect();
        let attr = AffineMapAttr::new(ir, self.map);
        ir.set_attr(op, "map", attr);
        ir.set_operands(op, operands);
    }
}

/// The map of a map attribute, or the constraints of a set attribute.
fn map_in(cx: &Context, attr: Attr) -> Option<(AffineMap, &'static str)> {
    let map = attr.cast::<AffineMapAttr>(cx).map(|map| (map.value(cx), "affine map"));
    map.or_else(|| Some((attr.cast::<IntegerSetAttr>(cx)?.value(cx).as_map(cx), "integer set")))
}

/// Reads the `(%dims)[%symbols]` after a map or a set.
pub(super) fn parse_map_inputs<'a>(p: &mut OpParser<'a>, attr: Attr) -> ParseResult<Operands<'a>> {
    let (cx, position) = (p.cx(), p.position());
    let mut operands = p.operands(Delimiter::Paren)?;
    let symbols = p.operands(Delimiter::OptionalSquare)?;
    let (map, noun) = map_in(cx, attr).ok_or_else(|| p.error_at(position, "invalid kind of attribute specified"))?;
    for (kind, given, needed) in
        [("dim", operands.len(), map.num_dims(cx)), ("symbol", symbols.len(), map.num_symbols(cx))]
    {
        if given != needed {
            return Err(p.error_at(position, format_args!("{kind} operand count and {noun} {kind} count must match")));
        }
    }
    operands.extend(symbols);
    Ok(operands)
}

pub(super) fn print_map_inputs(p: &mut OpPrinter<'_>, _: Op, attr: Attr, operands: &[Value]) {
    let num_dims = map_in(p.ir(), attr).map_or(0, |(map, _)| map.num_dims(p.ir()));
    let (dims, symbols) = operands.split_at(num_dims.min(operands.len()));
    p.text("(").operands(dims).text(")");
    if !symbols.is_empty() {
        p.text("[").operands(symbols).text("]");
    }
}
