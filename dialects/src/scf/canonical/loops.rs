//! `scf.for`

use opsmith::interfaces::{DynDestinationStyleOpInterface, LoopLikeOpInterface};
use opsmith::{Builder, CanonicalPatterns, Ir, Op, Patterns, Rewriter, Value};

use super::{forwarding, is_defined_within, replace_with_region};
use crate::affine::gives_needed_symbol;
use crate::scf::ForOp;
use crate::tensor::{CastOp, cast_to, most_static_source, retype};

impl CanonicalPatterns for ForOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        forwarding::add_patterns::<Self>(patterns.add(remove_trivial_loop).add(carry_static_sizes));
    }
}

/// A loop that never runs, runs once, or only yields values from outside needs no loop.
fn remove_trivial_loop(op: ForOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (region, mut values) = (op.region(r), op.init_args(r));
    match op.static_trip_count(r)? {
        0 => r.replace_op(op, values),
        1 => {
            values.insert(0, op.lower_bound(r));
            replace_with_region(r, *op, region, &values)?;
        }
        _ => {
            let is_outside = |value: &_| !is_defined_within(r, *value, *op);
            let is_idle = region.ops(r).nth(1).is_none();
            let yielded = op.yielded_values(r).filter(|yielded| is_idle && yielded.iter().all(is_outside))?;
            (!gives_needed_symbol(r, *op)).then(|| r.replace_op(op, yielded))?;
        }
    }
    Some(())
}

/// A tensor that is cast to a vaguer type to enter the loop is carried with its own, if every turn keeps its shape.
fn carry_static_sizes(op: ForOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (inits, carried, yielded) = (op.init_args(r), op.region_iter_args(r), op.yielded_values(r)?);
    let refinable = |position: usize| {
        let source = most_static_source(r, inits[position]).filter(|source| source.ty(r) != inits[position].ty(r))?;
        has_shape_of(r, yielded[position], carried[position]).then_some((position, source))
    };
    let refined: Vec<_> = (0..inits.len()).filter_map(refinable).collect();
    let (body, results, first_init) = (op.body(r), op.results(r), op.operands(r).len() - inits.len());
    for &(position, source) in &refined {
        let (first, end, ty) = (body.first_op(r)?, body.last_op(r)?, source.ty(r));
        retype(&mut Builder::before(r, first), carried[position], ty);
        retype(&mut Builder::after(r, op), results[position], ty);
        let next = end.operands(r)[position];
        let next = cast_to(&mut Builder::before(r, end), next, ty);
        r.set_operand(end, position, next);
        r.set_operand(op, first_init + position, source);
    }
    (!refined.is_empty()).then_some(())
}

/// Whether `value` comes from `origin` through casts, updates and loops of updates, within a few steps.
fn has_shape_of(ir: &Ir, value: Value, origin: Value) -> bool {
    // Enough for any tiled nest, and an end to cycles in unreachable code.
    const MAX_STEPS: usize = 64;
    let mut pending = vec![(value, origin)];
    for _ in 0..MAX_STEPS {
        let Some((value, origin)) = pending.pop() else { return true };
        if value == origin {
            continue;
        }
        let Some(earlier) = value.defining_op(ir).and_then(|op| shape_source(ir, op, value, &mut pending)) else {
            break;
        };
        pending.push((earlier, origin));
    }
    false
}

/// The operand of `op` whose shape `result` has, provided that each pair added to `conditions` has one shape too.
fn shape_source(ir: &Ir, op: Op, result: Value, conditions: &mut Vec<(Value, Value)>) -> Option<Value> {
    if let Some(inner) = ir.cast::<ForOp>(op) {
        // Each of these lists ends with a value for each result.
        let from_end = op.results(ir).len() - result.position(ir);
        let [yielded, carried, init] =
            [inner.body(ir).last_op(ir)?.operands(ir), inner.body(ir).arguments(ir), op.operands(ir)]
                .map(|values| values[values.len() - from_end]);
        conditions.push((yielded, carried));
        return Some(init);
    }
    match ir.cast::<CastOp>(op) {
        Some(cast) => Some(cast.source(ir)),
        None => Some(ir.cast::<DynDestinationStyleOpInterface>(op)?.tied_init(ir, result)?.value(ir)),
    }
}
