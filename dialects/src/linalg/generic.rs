//! `linalg.generic`.

use opsmith::{
    AffineMap, ArrayAttr, Attr, Builder, CustomSyntax, DictionaryAttr, IntoValues, Ir, NamedAttr, OpParser, OpPrinter,
    OpState, ParseResult, StringAttr, Value,
};

use super::{GenericOp, IteratorType, IteratorTypeAttr, LinalgOp, body, syntax};

/// The attributes that the custom form puts first, in the order of their names.
const LEADING: [&str; 4] = ["doc", "indexing_maps", "iterator_types", "library_call"];

impl GenericOp {
    /// Builds the op. `compute` is given the element of each input and output, and returns the outputs' new elements.
    pub fn build<Yielded: IntoValues>(
        b: &mut Builder<'_>,
        inputs: &[Value],
        outputs: &[Value],
        indexing_maps: &[AffineMap],
        iterator_types: &[IteratorType],
        compute: impl FnOnce(&mut Builder<'_>, &[Value]) -> Yielded,
    ) -> Self {
        let (types, inputs, outputs) =
            (body::tensor_types(b, outputs), inputs.iter().copied(), outputs.iter().copied());
        let op = Self::default_build(b, types, inputs, outputs, indexing_maps, iterator_types);
        body::fill_op(b, *op, compute);
        op
    }
}

impl LinalgOp for GenericOp {
    fn indexing_maps(self, ir: &Ir) -> Vec<AffineMap> {
        GenericOp::indexing_maps(self, ir)
    }

    fn iterator_types(self, ir: &Ir) -> Vec<IteratorType> {
        GenericOp::iterator_types(self, ir)
    }
}

impl CustomSyntax for GenericOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let (cx, position) = (p.cx(), p.position());
        let leading = p.attr_as::<DictionaryAttr>()?;
        p.add_attrs(state, leading.entries(cx))?;
        let Some(words) = state.attr(cx, "iterator_types").and_then(|attr| attr.cast::<ArrayAttr>(cx)) else {
            return Err(p.error_at(position, "expected \"iterator_types\" array attribute"));
        };
        let kinds = words.values(cx).iter().map(|&word| {
            let text =
                word.cast::<StringAttr>(cx).map_or_else(|| word.display(cx).to_string(), |it| it.value(cx).to_owned());
            let kind = text.parse().map_err(|_| p.error(format_args!("unexpected iterator_type ({text})")))?;
            Ok(*IteratorTypeAttr::new(cx, kind))
        });
        state.set_attr(cx, "iterator_types", ArrayAttr::new(cx, &kinds.collect::<ParseResult<Vec<Attr>>>()?));

        syntax::parse_operands(p, state)?;
        if p.eat("attrs") {
            p.expect("=")?;
            p.attr_dict_into(state)?;
        }
        state.add_region(p.region(&[])?).add_results(p.optional_arrow_types()?);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        let words =
            ArrayAttr::collect(ir, self.iterator_types(ir).iter().map(|kind| StringAttr::new(ir, kind.keyword())));
        let written = |name| if name == "iterator_types" { Some(*words) } else { self.attr(ir, name) };
        let leading: Vec<NamedAttr> =
            LEADING.iter().filter_map(|&name| Some(NamedAttr::new(ir, name, written(name)?))).collect();
        p.text(" ").attr(DictionaryAttr::new(ir, &leading));
        syntax::print_operands(p, self.into());
        if self.discardable_attrs(ir).is_some() {
            p.text(" attrs = ").op_attrs(self, &[&LEADING[..], &["operandSegmentSizes"]].concat());
        }
        p.text(" ").region(self.region(ir)).optional_arrow_types(self.result_types(ir));
    }
}
