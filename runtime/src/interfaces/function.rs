//! Functions: their signatures, bodies and the attributes of their arguments and results.

use super::DynFunctionOpInterface;
use crate::context::{ArrayAttr, DictionaryAttr, FunctionType, TypeAttr, VerifyResult};
use crate::ir::{Ir, Op};

impl DynFunctionOpInterface {
    /// The attributes of the argument at this position, if it has any.
    pub fn argument_attrs(self, ir: &Ir, position: usize) -> Option<DictionaryAttr> {
        dictionary_at(ir, *self, "arg_attrs", position)
    }

    /// The attributes of the result at this position, if it has any.
    pub fn result_attrs(self, ir: &Ir, position: usize) -> Option<DictionaryAttr> {
        dictionary_at(ir, *self, "res_attrs", position)
    }
}

fn dictionary_at(ir: &Ir, function: Op, array: &str, position: usize) -> Option<DictionaryAttr> {
    let attrs = function.attr(ir, array)?.cast::<ArrayAttr>(ir)?.values(ir).get(position)?;
    attrs.cast::<DictionaryAttr>(ir).filter(|attrs| !attrs.is_empty(ir))
}

pub(super) fn default_signature(ir: &Ir, function: Op) -> FunctionType {
    let declared = function.attr(ir, "function_type").and_then(|attr| attr.cast::<TypeAttr>(ir)?.value(ir).cast(ir));
    declared.unwrap_or_else(|| FunctionType::new(ir, &[], &[]))
}

pub(super) fn verify(ir: &Ir, op: DynFunctionOpInterface) -> VerifyResult {
    let entry = op.regions(ir).first().and_then(|body| body.entry(ir));
    let signature = op.signature(ir);
    let inputs = signature.inputs(ir);
    verify_attrs(ir, *op, "arg_attrs", "argument", inputs.len())?;
    verify_attrs(ir, *op, "res_attrs", "result", signature.results(ir).len())?;
    if op.regions(ir).len() != 1 {
        return Err(op.error(ir, "expects one region"));
    }
    let Some(entry) = entry else { return Ok(()) };
    if entry.arguments(ir).len() != inputs.len() {
        return Err(
            op.error(ir, format_args!("entry block must have {} arguments to match function signature", inputs.len()))
        );
    }
    match entry.argument_types(ir).zip(inputs).enumerate().find(|(_, (found, expected))| found != *expected) {
        None => Ok(()),
        Some((position, (found, expected))) => Err(op.error(
            ir,
            format_args!(
                "type of entry block argument #{position}({}) must match the type of the corresponding argument in \
                 function signature({})",
                found.quoted(ir),
                expected.quoted(ir)
            ),
        )),
    }
}

fn verify_attrs(ir: &Ir, op: Op, array: &str, noun: &str, expected: usize) -> VerifyResult {
    let Some(all) = op.attr(ir, array).and_then(|attr| attr.cast::<ArrayAttr>(ir)) else { return Ok(()) };
    if all.len(ir) != expected {
        return Err(op.error(
            ir,
            format_args!(
                "expects {noun} attribute array to have the same number of elements as the number of function {noun}s, \
                 got {}, but expected {expected}",
                all.len(ir)
            ),
        ));
    }
    for attrs in all.values(ir) {
        let Some(dictionary) = attrs.cast::<DictionaryAttr>(ir) else {
            let found = attrs.display(ir);
            return Err(op.error(
                ir,
                format_args!("expects {noun} attribute dictionary to be a DictionaryAttr, but got `{found}`"),
            ));
        };
        if dictionary.entries(ir).iter().any(|entry| !entry.name.as_bytes(ir).contains(&b'.')) {
            return Err(op.error(ir, format_args!("{noun}s may only have dialect attributes")));
        }
    }
    Ok(())
}
