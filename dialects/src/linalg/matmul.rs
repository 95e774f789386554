//! Which indexing maps may replace those of a product of matrices.

use opsmith::{AffineExpr, AffineMap, Context, Ir, Op, VerifyResult};

use super::Definition;
use super::verify::require;

/// Whether `map` uses only subscripts that `usual` has.
fn picks_from(cx: &Context, map: AffineMap, usual: AffineMap) -> bool {
    map.results(cx).iter().all(|subscript| usual.results(cx).contains(subscript))
}

pub(super) fn verify(ir: &Ir, op: Op, definition: &Definition) -> VerifyResult {
    let (maps, usual) = (definition.indexing_maps(op, ir), definition.declared_maps(ir, op));
    for (&map, &usual) in maps.iter().zip(&usual).take(2) {
        require!(op, ir, picks_from(ir, map, usual), "Unexpected dim expression in map result.");
        if map.num_results(ir) < usual.num_results(ir) {
            let keeps_the_sum = matches!(map.results(ir), [k] if k.as_dim(ir) == map.num_dims(ir).checked_sub(1));
            require!(op, ir, keeps_the_sum, "Invalid broadcast requested, should be (d2).");
        }
    }
    Ok(())
}

pub(super) fn verify_batched(ir: &Ir, op: Op, definition: &Definition) -> VerifyResult {
    const BATCH: usize = 0;
    const M: usize = 1;
    const N: usize = 2;
    const K: usize = 3;

    let (maps, usual) = (definition.indexing_maps(op, ir), definition.declared_maps(ir, op));
    require!(op, ir, maps.len() == 3, "Indexing_map attribute must have 3 affine maps.");
    let broadcasts: [&[&[usize]]; 2] = [&[&[K], &[BATCH, K], &[M, K]], &[&[K], &[BATCH, K], &[K, N]]];
    for ((&map, &usual), broadcasts) in maps.iter().zip(&usual).zip(broadcasts) {
        let message = "Unexpected result dim expression (outside the set of default result dims).";
        require!(op, ir, picks_from(ir, map, usual), "{message}");
        let loops: Vec<usize> = map.results(ir).iter().filter_map(|subscript| subscript.as_dim(ir)).collect();
        require!(op, ir, loops.len() <= 3, "no. of result dim expressions exceeds 3.");
        require!(op, ir, loops.len() == 3 || broadcasts.contains(&&loops[..]), "Invalid broadcast requested.");
        require!(op, ir, loops.len() < 3 || loops[0] == BATCH, "Invalid batch dimension expression.");
    }

    let (output, usual) = (maps[2].results(ir), usual[2].results(ir));
    require!(op, ir, output.len() == usual.len(), "expects {} dims, but got ({}).", usual.len(), output.len());
    let follows =
        |(own, usual): (&AffineExpr, &AffineExpr)| usual.as_dim(ir).is_some_and(|dim| own.is_function_of_dim(ir, dim));
    require!(op, ir, output.iter().zip(usual).all(follows), "Invalid output map result dimension.");
    Ok(())
}
