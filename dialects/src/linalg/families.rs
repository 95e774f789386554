//! What makes a structured op a contraction, a convolution or a fill.

use opsmith::{AffineExpr, AffineOperator, Block, Context, Ir, Op, ShapedType, Value, VerifyResult};

use super::verify::{require, require_plainly};
use super::{DynLinalgOp, IteratorType};

/// The ops that multiply and then add, for each kind of element.
const MULTIPLY_ADD: [(&str, &str); 4] = [
    ("arith.mulf", "arith.addf"),
    ("arith.muli", "arith.addi"),
    ("complex.mul", "complex.add"),
    ("arith.andi", "arith.ori"),
];

/// The op as a structured one, with the number of its inputs and of its inits.
fn counted(ir: &Ir, op: Op) -> VerifyResult<(DynLinalgOp, usize, usize)> {
    let structured: DynLinalgOp = ir.cast(op).ok_or_else(|| op.plain_error(ir, "expected a LinalgOp"))?;
    let inits = structured.init_positions(ir).len();
    Ok((structured, op.operands(ir).len() - inits, inits))
}

pub(super) fn verify_contraction(ir: &Ir, op: Op) -> VerifyResult {
    let (op, inputs, inits) = counted(ir, op)?;
    require_plainly!(op, ir, (inputs, inits) == (2, 1), "expected op with 2 inputs and 1 output");
    require_plainly!(op, ir, op.iterator_types(ir).contains(&IteratorType::Reduction), "expected at least 1 reduction");
    let are_projections = op.indexing_maps(ir).iter().all(|map| map.is_projected_permutation(ir));
    require_plainly!(op, ir, are_projections, "expected indexing maps to be projected permutations");
    let body = op.regions(ir).first().and_then(|region| region.entry(ir));
    require_plainly!(
        op,
        ir,
        body.and_then(|body| multiplies_and_adds(ir, body)) == Some(true),
        "expected add/mul op in the body"
    );
    Ok(())
}

/// Whether `body` yields its third argument plus the product of the other two, give or take conversions.
fn multiplies_and_adds(ir: &Ir, body: Block) -> Option<bool> {
    let (&[a, b, sum], &[yielded]) = (body.arguments(ir), body.last_op(ir)?.operands(ir)) else { return None };
    // Uses have not been checked yet, so a chain of conversions may be a cycle.
    let longest_chain = body.ops(ir).count();
    let source = |value: Value| {
        let unconverted = |value: &Value| {
            let op = value.defining_op(ir).filter(|op| op.operands(ir).len() == 1)?;
            op.own_effects(ir).is_some_and(|effects| effects.is_empty()).then(|| op.operands(ir)[0])
        };
        std::iter::successors(Some(value), unconverted).take(longest_chain + 1).last().unwrap_or(value)
    };
    let binary = |value: Value| {
        let op = source(value).defining_op(ir).filter(|op| op.results(ir).len() == 1)?;
        let &[lhs, rhs] = op.operands(ir) else { return None };
        Some((op.name(ir), source(lhs), source(rhs)))
    };
    let (add, lhs, rhs) = binary(yielded)?;
    let (multiply, x, y) = binary(if lhs == sum { rhs } else { (rhs == sum).then_some(lhs)? })?;
    Some(MULTIPLY_ADD.contains(&(multiply, add)) && ((x, y) == (a, b) || (y, x) == (a, b)))
}

pub(super) fn verify_convolution(ir: &Ir, op: Op) -> VerifyResult {
    let (op, inputs, inits) = counted(ir, op)?;
    let maps = op.indexing_maps(ir);
    let ([image, filter, .., output], true) = (&maps[..], inputs >= 2 && inits == 1) else {
        return Err(op.plain_error(ir, "expected op with 2 inputs and 1 output"));
    };
    let slides = image.results(ir).iter().all(|&subscript| is_loop_or_window(ir, subscript));
    require_plainly!(op, ir, slides, "unexpected input index map for convolutions");
    let are_projections = filter.is_projected_permutation(ir) && output.is_projected_permutation(ir);
    require_plainly!(op, ir, are_projections, "expected output/filter indexing maps to be projected permutations");
    for (position, kind) in op.iterator_types(ir).into_iter().enumerate() {
        let users = [image, filter, output].map(|map| map.is_function_of_dim(ir, position));
        require_plainly!(
            op,
            ir,
            users.iter().filter(|&&uses| uses).count() >= 2,
            "unexpected loop dimension for convolution op"
        );
        match (users[2], kind) {
            (true, IteratorType::Reduction) => {
                return Err(op.plain_error(ir, "expected all iterators used to access outputs to be parallel"));
            }
            (false, IteratorType::Parallel) => {
                return Err(op.plain_error(ir, "expected all iterators not used to access outputs to be reduction"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Whether `subscript` is a loop, or the sum of two loops that may each be scaled.
fn is_loop_or_window(cx: &Context, subscript: AffineExpr) -> bool {
    let is_term =
        |term: AffineExpr| term.with_constant(cx, AffineOperator::Mul).map_or(term, |it| it.0).as_dim(cx).is_some();
    subscript.as_dim(cx).is_some()
        || subscript.operands(cx, AffineOperator::Add).is_some_and(|(lhs, rhs)| is_term(lhs) && is_term(rhs))
}

pub(super) fn verify_fill(ir: &Ir, op: Op) -> VerifyResult {
    let (_, inputs, inits) = counted(ir, op)?;
    require_plainly!(op, ir, (inputs, inits) == (1, 1), "expected op with 1 input and 1 output");
    let (value, element) = (op.operands(ir)[0].ty(ir), op.operands(ir)[1].ty(ir).element_or_self(ir));
    let is_scalar = !value.is::<ShapedType>(ir) || value.is::<opsmith::VectorType>(ir);
    require_plainly!(op, ir, is_scalar, "expected op with scalar input");
    require!(
        op,
        ir,
        value == element,
        "expected fill value type ({}) to match output element type ({})",
        value.quoted(ir),
        element.quoted(ir)
    );
    Ok(())
}
