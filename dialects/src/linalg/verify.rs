//! The rules that every structured op must meet.

use std::fmt::Display;

use opsmith::{AffineMap, DYNAMIC, Ir, List, Op, Value, VerifyResult};

use super::DynLinalgOp;
use super::interface::{element_of, shape_of, static_loop_ranges};

/// Refuses `op` with the formatted message unless the condition holds.
macro_rules! require {
    ($op:expr, $ir:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($op.error($ir, format_args!($($message)+)));
        }
    };
}

/// As [`require`], for a message that does not start with the op's name.
macro_rules! require_plainly {
    ($op:expr, $ir:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($op.plain_error($ir, format_args!($($message)+)));
        }
    };
}

pub(super) use {require, require_plainly};

/// Numbers as messages list them.
pub(super) fn listed(numbers: &[i64]) -> impl Display {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

/// Whether `positions` are distinct and below `len`.
pub(super) fn are_positions(positions: &[i64], len: usize) -> bool {
    let mut seen = vec![false; len];
    let mut is_new = |position| Some(!std::mem::replace(seen.get_mut(usize::try_from(position).ok()?)?, true));
    positions.iter().all(|&position| is_new(position) == Some(true))
}

pub(super) fn structured(ir: &Ir, op: DynLinalgOp) -> VerifyResult {
    let operands = op.operands(ir);
    let is_pure = operands.is_empty() || op.has_tensor_semantics(ir) || op.has_buffer_semantics(ir);
    require!(op, ir, is_pure, "expected to have pure tensor or buffer semantics");

    let (maps, loops) = (op.indexing_maps(ir), op.num_loops(ir));
    maps_fit_operands(ir, *op, &maps)?;
    for (position, map) in maps.iter().enumerate() {
        let fits = map.num_dims(ir) == loops;
        require!(op, ir, fits, "expected indexing_map #{position} to have {loops} dim(s) to match the number of loops");
    }
    require!(op, ir, !maps.is_empty() || loops == 0, "expected the shape-to-loops map to be non-null");

    let body = match op.regions(ir) {
        [region] if region.num_blocks(ir) == 1 => op.body(ir),
        _ => return Err(op.error(ir, "expects to have 1 region with 1 block")),
    };
    require!(
        op,
        ir,
        body.arguments(ir).len() == operands.len(),
        "expected as many non-induction variable region arguments as the number of input/output operands"
    );
    for (position, (argument, &operand)) in body.argument_types(ir).zip(operands).enumerate() {
        let element = element_of(ir, operand);
        require!(
            op,
            ir,
            argument == element,
            "expected type of bb argument #{position} ({}) to match element or self type of the corresponding operand ({})",
            argument.quoted(ir),
            element.quoted(ir)
        );
    }
    Ok(())
}

fn maps_fit_operands(ir: &Ir, op: Op, maps: &[AffineMap]) -> VerifyResult {
    let operands = op.operands(ir);
    require!(
        op,
        ir,
        maps.len() == operands.len(),
        "expected the number of indexing_map ({}) to be equal to the number of input/output operands ({})",
        maps.len(),
        operands.len()
    );
    for (position, (map, &operand)) in maps.iter().zip(operands).enumerate() {
        require!(op, ir, map.num_symbols(ir) == 0, "unexpected symbols in indexing_map #{position}");
        let (rank, results) = (shape_of(ir, operand).len(), map.num_results(ir));
        require!(
            op,
            ir,
            rank == results,
            "expected operand #{position} rank ({rank}) to match the result rank of indexing_map ({results})"
        );
    }
    let loops = maps.iter().map(|map| map.num_dims(ir)).max().unwrap_or(0);
    let mut is_defined: List<bool> = std::iter::repeat_n(false, loops).collect();
    maps.iter().flat_map(|map| map.results(ir)).filter_map(|it| it.as_dim(ir)).for_each(|dim| is_defined[dim] = true);
    require!(
        op,
        ir,
        !is_defined.contains(&false),
        "invalid indexing maps are non-invertible: ({})",
        AffineMap::concat(ir, maps).display(ir)
    );
    stays_in_bounds(ir, op, operands, maps, loops)
}

/// Checks the subscripts at the first and the last point of the nest, if `operands` make all its ranges known.
pub(super) fn stays_in_bounds(ir: &Ir, op: Op, operands: &[Value], maps: &[AffineMap], loops: usize) -> VerifyResult {
    let ranges = static_loop_ranges(ir, operands, maps, loops);
    if ranges.contains(&DYNAMIC) {
        return Ok(());
    }
    let (first, last): (List<i64>, List<i64>) = ranges.iter().map(|range| (0, range - 1)).unzip();
    for (position, (map, &operand)) in maps.iter().zip(operands).enumerate() {
        for (dim, (subscript, &size)) in map.results(ir).iter().zip(shape_of(ir, operand)).enumerate() {
            if size == DYNAMIC || size == 0 {
                continue;
            }
            let (Some(start), Some(end)) = (subscript.evaluate(ir, &first, &[]), subscript.evaluate(ir, &last, &[]))
            else {
                return Err(op.error(ir, format_args!("cannot evaluate expression #{dim} in {}", map.display(ir))));
            };
            require!(
                op,
                ir,
                start.min(end) >= 0,
                "unexpected result less than 0 at expression #{dim} in {}",
                map.display(ir)
            );
            let (needed, size) = (i128::from(start.max(end)) + 1, i128::from(size));
            let (fits, relation) = if subscript.as_dim(ir).is_some() {
                (needed == size, "")
            } else {
                (needed <= size, "greater than or equal to ")
            };
            require!(
                op,
                ir,
                fits,
                "inferred input/output operand #{position} has shape's dimension #{dim} to be {relation}{needed}, but found {size}"
            );
        }
    }
    Ok(())
}
