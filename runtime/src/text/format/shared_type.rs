//! `custom<SameOrFunctionType>`: the type of the result if those of the operands follow from it, or else a function type.

use opsmith_ods::schema::Argument::{Bound, Code};
use opsmith_ods::schema::{Argument, Arity, Field, Select};

use super::built_in::bound;
use super::op_view::OpFields;
use super::parsed::Parsed;
use crate::context::{ComplexType, Context, FunctionType, ShapedType, TupleType, Type};
use crate::ir::Types;
use crate::text::{OpParser, OpPrinter, ParseResult};

/// Each group of operands, with the word after it that says how its types follow from the result's.
fn groups(arguments: &[Argument]) -> impl Iterator<Item = (Select, &'static str)> + Clone {
    arguments.windows(2).filter_map(|pair| match *pair {
        [Bound(Field::OperandTypes(select)), Code(rule)] => Some((select, rule)),
        [Bound(Field::OperandTypes(select)), _] => Some((select, "")),
        _ => None,
    })
}

/// The types that `rule` gives to `count` operands.
fn derived(cx: &Context, rule: &str, result: Type, count: usize) -> Option<Types> {
    let each = match (rule, result.cast::<ShapedType>(cx)) {
        ("members", _) => return Some(result.cast::<TupleType>(cx)?.types(cx).into()),
        ("real", Some(shaped)) => {
            shaped.with_element(cx, shaped.element(cx).cast::<ComplexType>(cx)?.element(cx)).into()
        }
        ("real", None) => result.cast::<ComplexType>(cx)?.element(cx),
        _ => result,
    };
    Some(std::iter::repeat_n(each, count).collect())
}

pub(super) fn parse(p: &mut OpParser<'_>, parsed: &mut Parsed<'_, '_>, arguments: &[Argument]) -> ParseResult {
    let (cx, position, first) = (p.cx(), p.position(), p.ty()?);
    if parsed.operands.is_whole {
        parsed.divide_for_references(cx);
    }
    let (inputs, results): (Types, Types) = match first.cast::<FunctionType>(cx) {
        Some(function) => (function.inputs(cx).into(), function.results(cx).into()),
        None => {
            let (mut own, mut result, mut inputs) = (Types::new(), first, Types::new());
            for _ in groups(arguments).filter(|it| it.1 == "own") {
                own.push(result);
                result = p.expect(",").and_then(|()| p.ty())?;
            }
            let mut own = own.into_iter();
            for (select, rule) in groups(arguments) {
                let types = match rule {
                    "own" => own.next().map(|ty| [ty].into()),
                    _ => derived(cx, rule, result, parsed.operands(select).len()),
                };
                let kind = if rule == "real" { "a complex type, or one with complex elements" } else { "a tuple type" };
                inputs.extend(types.ok_or_else(|| p.error_at(position, format_args!("expected {kind}")))?);
            }
            (inputs, [result].into())
        }
    };
    let operands: usize = groups(arguments).map(|it| parsed.operands(it.0).len()).sum();
    if inputs.len() != operands {
        return Err(p.error_at(position, format_args!("{operands} operands present, but expected {}", inputs.len())));
    }
    let mut inputs = inputs.into_iter();
    for field in bound(arguments) {
        match field {
            Field::OperandTypes(select) => {
                let count = parsed.operands(select).len();
                parsed.set_types(field, inputs.by_ref().take(count))
            }
            Field::ResultTypes(Select::One(group))
                if parsed.schema.results[usize::from(group)].arity == Arity::Single && results.len() != 1 =>
            {
                return Err(p.error_at(position, "expected single output"));
            }
            _ => parsed.set_types(field, results.iter().copied()),
        }
    }
    Ok(())
}

pub(super) fn print(p: &mut OpPrinter<'_>, fields: OpFields<'_>, arguments: &[Argument]) {
    let (ir, Some(results)) = (fields.ir, bound(arguments).next_back()) else { return };
    let types = |field| fields.values(field).iter().map(|value| value.ty(ir));
    let inputs = |(select, _)| types(Field::OperandTypes(select));
    if let [result] = *fields.values(results) {
        let result = result.ty(ir);
        let written = groups(arguments).filter(|it| it.1 == "own").flat_map(inputs).chain([result]);
        let follows = |group: (Select, &'static str)| {
            group.1 == "own" || derived(ir, group.1, result, inputs(group).len()).is_some_and(|it| inputs(group).eq(it))
        };
        if groups(arguments).all(follows) && !written.clone().any(|ty| ty.is::<FunctionType>(ir)) {
            p.types(written);
            return;
        }
    }
    p.functional_type(groups(arguments).flat_map(inputs), types(results));
}
