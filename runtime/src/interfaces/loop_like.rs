//! The values that a loop carries.

use super::DynLoopLikeOpInterface;
use crate::context::VerifyResult;
use crate::ir::{Ir, Value};

pub(super) fn verify(ir: &Ir, op: DynLoopLikeOpInterface) -> VerifyResult {
    let (inits, carried, results) = (op.inits(ir), op.region_iter_args(ir), op.loop_results(ir));
    let yielded = op.yielded_values(ir).filter(|values| !values.is_empty());
    let same_count = |what: &str, a: &[Value], b: &[Value]| match (a.len(), b.len()) {
        (a, b) if a != b => Err(op.error(ir, format_args!("different number of {what}: {a} != {b}"))),
        _ => Ok(()),
    };
    let same_type = |position: usize, (a_noun, a): (&str, &[Value]), (b_noun, b): (&str, &[Value])| {
        let (a, b) = (a[position].ty(ir), b[position].ty(ir));
        if a == b {
            return Ok(());
        }
        let (a, b) = (a.quoted(ir), b.quoted(ir));
        Err(op.error(
            ir,
            format_args!("{position}-th {a_noun} and {position}-th {b_noun} have different type: {a} != {b}"),
        ))
    };
    same_count("inits and region iter_args", &inits, &carried)?;
    yielded.iter().try_for_each(|yielded| same_count("region iter_args and yielded values", &carried, yielded))?;
    results.iter().try_for_each(|results| same_count("loop results and region iter_args", results, &carried))?;
    let arguments = ("region iter_arg", &*carried);
    for position in 0..carried.len() {
        yielded.iter().try_for_each(|yielded| same_type(position, arguments, ("yielded value", yielded)))?;
        same_type(position, ("init", &inits), arguments)?;
    }
    let Some(results) = results else { return Ok(()) };
    (0..carried.len()).try_for_each(|position| same_type(position, arguments, ("loop result", &results)))
}
