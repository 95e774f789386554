//! The built-in directives for a reduction: its pairs of operands, and its region in short or in full.

use opsmith_ods::schema::Argument::{Bound, Code, Ref};
use opsmith_ods::schema::{Argument, Arity, Field, Select};

use super::op_view::OpFields;
use super::parsed::Parsed;
use crate::context::{Context, RankedTensorType, ShapedType, Type};
use crate::dialect::{OpKind, dialect_of};
use crate::ir::{InsertionPoint, Op, OpState, Region};
use crate::text::{OpParser, OpPrinter, ParseResult, RegionStyle};

pub(super) fn parse_pairs<'a>(
    p: &mut OpParser<'a>,
    parsed: &mut Parsed<'a, '_>,
    arguments: &[Argument],
) -> ParseResult {
    let [Bound(Field::Operands(first)), Code(key), Bound(Field::Operands(second))] = *arguments else { return Ok(()) };
    let (mut pairs, mut goes_on) = (Vec::new(), p.at("("));
    while goes_on {
        let operand = p.expect("(").and_then(|()| p.operand())?;
        [key, ":"].into_iter().try_for_each(|text| p.expect(text))?;
        pairs.push((operand, p.operand()?));
        p.expect(")")?;
        goes_on = p.eat_separator(",");
    }
    parsed.operands.set(first, pairs.iter().map(|it| it.0));
    parsed.operands.set(second, pairs.iter().map(|it| it.1));
    Ok(())
}

pub(super) fn print_pairs(p: &mut OpPrinter<'_>, fields: OpFields<'_>, arguments: &[Argument]) {
    let [Bound(first), Code(key), Bound(second)] = *arguments else { return };
    p.list(fields.values(first).iter().zip(fields.values(second)), |p, (&first, &second)| {
        p.text("(").operand(first).text(" ").text(key).text(": ").operand(second).text(")")
    });
}

/// Whether the region of an op called `outer` can be written as the name of `inner`.
fn can_apply(cx: &Context, outer: &str, inner: OpKind, needed: &str) -> bool {
    let is_binary = inner.info(cx).schema.is_some_and(|it| {
        (it.operands.len(), it.results.len(), it.regions.len(), it.successors.len()) == (2, 1, 0, 0)
            && it.operands.iter().chain(it.results).all(|group| group.arity == Arity::Single)
    });
    let name = inner.name(cx);
    is_binary
        && dialect_of(name) == dialect_of(outer)
        && crate::support::is_bare_identifier(name.as_bytes())
        && (needed.is_empty() || inner.has_trait_named(cx, needed))
}

/// What the applied op works on: one element of the first operand, as a tensor without dimensions if that is a tensor.
fn scalar_type(cx: &Context, first: Type) -> Option<Type> {
    let element = first.cast::<ShapedType>(cx)?.element(cx);
    Some(if first.is::<crate::context::TensorType>(cx) {
        RankedTensorType::new(cx, &[], element).into()
    } else {
        element
    })
}

pub(super) fn parse_applied(p: &mut OpParser<'_>, parsed: &mut Parsed<'_, '_>, arguments: &[Argument]) -> ParseResult {
    let [_, Code(keyword), Code(needed)] = *arguments else { return Ok(()) };
    if p.eat(keyword) {
        let (cx, position, name) = (p.cx(), p.position(), p.keyword()?);
        parsed.applied = OpKind::registered(cx, name).filter(|&it| can_apply(cx, parsed.schema.name, it, needed));
        if parsed.applied.is_none() {
            let with = if needed.is_empty() { String::new() } else { format!(" with the trait {needed}") };
            return Err(p.error_at(position, format_args!("expected a binary op of the same dialect{with}")));
        }
    }
    Ok(())
}

/// The op that the region applies, if its name says all that the region holds.
fn applied(fields: OpFields<'_>, select: Select, needed: &str) -> Option<Op> {
    let OpFields { ir, op, schema } = fields;
    let region = *fields.regions(select).first()?;
    let (block, ty) = (region.entry(ir)?, scalar_type(ir, op.operands(ir).first()?.ty(ir))?);
    let (inner, last) = (block.first_op(ir)?, block.last_op(ir)?);
    let is_bare = |op: Op| {
        op.discardable_attrs(ir).is_none() && op.slots(ir).iter().all(Option::is_none) && op.regions(ir).is_empty()
    };
    let says_all = inner.next_op(ir) == Some(last)
        && can_apply(ir, schema.name, inner.kind(ir), needed)
        && Some(last.name(ir)) == op.info(ir).implicit_terminator()
        && (inner.operands(ir), last.operands(ir)) == (block.arguments(ir), inner.results(ir))
        && inner.operands(ir).iter().chain(inner.results(ir)).all(|value| value.ty(ir) == ty)
        && is_bare(inner)
        && is_bare(last);
    says_all.then_some(inner)
}

pub(super) fn print_applied(p: &mut OpPrinter<'_>, fields: OpFields<'_>, arguments: &[Argument]) {
    let [Ref(Field::Regions(select)), Code(keyword), Code(needed)] = *arguments else { return };
    if let Some(inner) = applied(fields, select, needed) {
        p.text(" ").text(keyword).text(" ").text(inner.name(fields.ir));
    }
}

/// The first of each pair belongs to the first half of the arguments, and the second to the other.
#[inline(never)]
pub(super) fn parse_region<'a>(
    p: &mut OpParser<'a>,
    parsed: &mut Parsed<'a, '_>,
    arguments: &[Argument],
) -> ParseResult {
    let [Bound(Field::Regions(select)), Code(keyword)] = *arguments else { return Ok(()) };
    let region = match parsed.applied.take() {
        Some(kind) => applying(p, parsed, kind)?,
        None => {
            let arguments = paired_arguments(p, keyword)?;
            p.region(&arguments)?
        }
    };
    parsed.regions.push(select, region);
    Ok(())
}

#[inline(never)]
fn paired_arguments<'a>(p: &mut OpParser<'a>, keyword: &str) -> ParseResult<Vec<crate::text::Argument<'a>>> {
    let (mut firsts, mut seconds) = (Vec::new(), Vec::new());
    p.expect(keyword)?;
    while p.eat("(") {
        firsts.push(p.typed_argument()?);
        seconds.push(p.expect(",").and_then(|()| p.typed_argument())?);
        p.expect(")")?;
    }
    Ok([firsts, seconds].concat())
}

/// Makes the region that applies `kind` to its two arguments and yields the result.
#[inline(never)]
fn applying(p: &mut OpParser<'_>, parsed: &Parsed<'_, '_>, kind: OpKind) -> ParseResult<Region> {
    let cx = p.cx();
    let types = parsed.operand_types(if parsed.operand_types.is_whole { Select::All } else { Select::One(0) });
    let ty = types.first().and_then(|&ty| scalar_type(cx, ty));
    let ty = ty.ok_or_else(|| parsed.error_at_name(p, "expected a first operand of a shaped type"))?;
    let (region, loc) = (p.empty_region(), parsed.state.loc);
    let (block, ir) = (p.ensure_block(region), p.ir_mut());
    let mut values = Vec::from([(); 2].map(|()| ir.add_argument(block, ty, loc)));
    let terminator = parsed.state.kind.implicit_terminator(cx).map(|kind| (kind, None));
    for (kind, result) in [(kind, Some(ty))].into_iter().chain(terminator) {
        let mut state = OpState::new(cx, kind);
        state.set_loc(loc).add_operands(values).add_results(result);
        let op = ir.create_op(state);
        ir.move_op(op, InsertionPoint::End(block));
        values = op.results(ir).to_vec();
    }
    Ok(region)
}

pub(super) fn region_fits(fields: OpFields<'_>, select: Select) -> bool {
    let ir = fields.ir;
    let entry = fields.regions(select).first().and_then(|region| region.entry(ir));
    entry.is_some_and(|block| block.arguments(ir).len() % 2 == 0 && block.first_op(ir).is_some())
}

/// `needed` is that of the `custom<AppliedOp>` before, if there is one.
pub(super) fn print_region(p: &mut OpPrinter<'_>, fields: OpFields<'_>, arguments: &[Argument], needed: Option<&str>) {
    let [Bound(Field::Regions(select)), Code(keyword)] = *arguments else { return };
    let ([region], None) = (fields.regions(select), needed.and_then(|it| applied(fields, select, it))) else { return };
    let values = region.entry(fields.ir).map_or(&[][..], |block| block.arguments(fields.ir));
    let (firsts, seconds) = values.split_at(values.len() / 2);
    p.newline().text(" ").text(keyword);
    for (&first, &second) in firsts.iter().zip(seconds) {
        p.text("(").typed_argument(first).text(", ").typed_argument(second).text(") ");
    }
    p.text(" ").region_with(*region, RegionStyle::new().entry_arguments(false));
}
