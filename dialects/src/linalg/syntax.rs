//! The pieces of syntax that structured ops share.

use opsmith::{
    AffineMap, AffineMapAttr, ArrayAttr, Attr, Context, Delimiter, DenseI64ArrayAttr, DictionaryAttr, Ir, OpParser,
    OpPrinter, OpState, ParseResult, Values,
};

use super::body::tensor_types;
use super::{DynLinalgOp, MEMOIZED_MAPS};

pub(super) fn maps_attr(cx: &Context, maps: &[AffineMap]) -> Attr {
    ArrayAttr::collect(cx, maps.iter().map(|&map| AffineMapAttr::new(cx, map))).into()
}

/// Reads `indexing_maps = […]`, if that keyword comes next.
pub(super) fn parse_maps(p: &mut OpParser<'_>) -> ParseResult<Option<Attr>> {
    if !p.eat("indexing_maps") {
        return Ok(None);
    }
    p.expect("=")?;
    let position = p.position();
    let maps = p.attr_as::<ArrayAttr>()?;
    match maps.values_as::<AffineMapAttr>(p.cx()) {
        Some(_) => Ok(Some(*maps)),
        None => Err(p.error_at(position, "element of indexing_maps array is not an affine_map")),
    }
}

pub(super) fn print_maps(p: &mut OpPrinter<'_>, maps: &[AffineMap]) {
    let maps = maps_attr(p.ir(), maps);
    p.text(" indexing_maps = ").attr(maps);
}

/// Reads optional properties and attributes, `ins(…)` and `outs(…)`. Returns the number of inputs.
pub(super) fn parse_operands(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult<usize> {
    if p.eat("<") {
        let properties = p.attr_as::<DictionaryAttr>()?;
        p.add_attrs(state, properties.entries(p.cx()))?;
        p.expect(">")?;
    }
    p.attr_dict_into(state)?;
    let (inputs, outputs) = (parse_group(p, "ins")?, parse_group(p, "outs")?);
    state.set_operand_segments(p.cx(), &[inputs.len(), outputs.len()]);
    state.add_operands(inputs.iter().chain(&outputs).copied());
    Ok(inputs.len())
}

fn parse_group(p: &mut OpParser<'_>, keyword: &str) -> ParseResult<Values> {
    if !p.eat(keyword) {
        return Ok(Values::new());
    }
    p.expect("(")?;
    let position = p.position();
    let operands = p.operands(Delimiter::None)?;
    p.expect(":")?;
    let types = p.type_list()?;
    p.expect(")")?;
    p.resolve_each(&operands, &types, position)
}

pub(super) fn print_operands(p: &mut OpPrinter<'_>, op: DynLinalgOp) {
    for (opening, values) in [(" ins(", op.inputs(p.ir())), (" outs(", op.inits(p.ir()))] {
        if !values.is_empty() {
            p.text(opening).typed_operands(&values).text(")");
        }
    }
}

/// Reads what a named op has after any `indexing_maps`: operands, attributes and result types.
pub(super) fn parse_named(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
    parse_operands(p, state)?;
    p.attr_dict_into(state)?;
    state.add_results(p.optional_arrow_types()?);
    Ok(())
}

/// Whether the copy of its maps that `op` may have, and that [`print_named`] leaves out, says nothing else.
pub(super) fn has_true_memo(op: DynLinalgOp, ir: &Ir) -> bool {
    op.attr(ir, MEMOIZED_MAPS).is_none_or(|memo| memo == maps_attr(ir, &op.indexing_maps(ir)))
}

/// Writes what [`parse_named`] reads, without the attributes that were `written` before it.
pub(super) fn print_named(p: &mut OpPrinter<'_>, op: DynLinalgOp, written: &[&str]) {
    p.op_attrs(op, &[written, &["operandSegmentSizes", MEMOIZED_MAPS]].concat());
    print_operands(p, op);
    let types = op.result_types(p.ir());
    p.optional_arrow_types(types);
}

/// Reads operands, `name = [1, 2]` if the op has such a list, and attributes. The tensor inits give the result types.
pub(super) fn parse_short(p: &mut OpParser<'_>, state: &mut OpState, list: Option<&str>) -> ParseResult {
    let inputs = parse_operands(p, state)?;
    state.add_results(tensor_types(p.ir(), &state.operands()[inputs..]));
    if let Some(name) = list {
        p.expect(name)?;
        p.expect("=")?;
        let numbers = p.list_of(Delimiter::Square, |p| p.integer::<i64>())?;
        state.set_attr(p.cx(), name, DenseI64ArrayAttr::new(p.cx(), &numbers));
    }
    p.attr_dict_into(state)
}

/// Writes what [`parse_short`] reads of an op that has a list.
pub(super) fn print_short(p: &mut OpPrinter<'_>, op: DynLinalgOp, name: &str, numbers: &[i64]) {
    print_operands(p, op);
    p.text(" ").text(name).text(" = [").list(numbers, |p, &number| p.integer(number)).text("] ").op_attrs(op, &[name]);
}
