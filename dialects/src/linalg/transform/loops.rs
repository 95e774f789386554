//! Lowering a structured op on buffers to `scf.for` loops of loads and stores.

use opsmith::{
    Builder, FoldResult, Ir, List, Mapping, MemRefType, Op, OpOperand, PassResult, RunPass, Trait, Value, Values,
};

use super::legality::{check_indices, check_nesting, check_results};
use super::{ConvertToLoops, Declined, DeclinedKind, rewrite_all};
use crate::arith::ConstantOp;
use crate::linalg::interface::subscripts_at;
use crate::linalg::{DynLinalgOp, IndexOp};
use crate::memref::{LoadOp, StoreOp};
use crate::scf::{ForOp, loop_nest};

/// Replaces `op` by a loop for each of its own, outermost first, around its body between loads and stores.
///
/// # Errors
/// If the op does not work on buffers alone, if an affine op takes the index of a loop as a symbol, if a name in the body
/// would join a symbol table, or if the loops would nest too deep.
pub fn convert_to_loops(ir: &mut Ir, op: DynLinalgOp) -> Result<Vec<ForOp>, Declined> {
    DeclinedKind::Unsupported.require(op.has_buffer_semantics(ir), "the op does not work on buffers alone")?;
    check_results(ir, op)?;
    check_indices(ir, op, |_| true)?;
    let joins_table = op.num_loops(ir) == 0 && op.parent_op(ir).is_some_and(|it| it.has_trait(ir, Trait::SymbolTable));
    let has_name = |nested: Op| nested.attr(ir, "sym_name").is_some();
    DeclinedKind::Unsupported
        .require(!joins_table || !op.body(ir).ops(ir).any(has_name), "a name in the body would join a symbol table")?;
    // The op's own region gives way to the innermost loop's.
    check_nesting(ir, *op, op.num_loops(ir).saturating_sub(1))?;
    let b = &mut Builder::before(ir, op);
    let ranges: Values = op.loop_ranges(b).into_iter().map(|range| ConstantOp::index_value(b, range)).collect();
    let (zero, one) = (ConstantOp::index(b, 0), ConstantOp::index(b, 1));
    let bounds: Vec<_> = ranges.into_iter().map(|range| (zero, range, one)).collect();
    let (loops, _) = loop_nest(b, &bounds, [], |b, counters, _| {
        compute_element(b, op, counters);
        []
    });
    b.erase_op(op);
    Ok(loops)
}

fn compute_element(b: &mut Builder<'_>, op: DynLinalgOp, counters: &[Value]) {
    let point: List<FoldResult> = counters.iter().map(|&counter| counter.into()).collect();
    let maps = op.indexing_maps(b);
    let subscripts = |b: &mut Builder<'_>, operand: OpOperand| -> Values {
        let subscripts = subscripts_at(b, maps[operand.position()], &point);
        subscripts.into_iter().map(|subscript| ConstantOp::index_value(b, subscript)).collect()
    };
    let mut mapping = Mapping::new();
    for operand in (0..op.operands(b).len()).map(|position| OpOperand::new(op, position)) {
        let mut element = operand.value(b);
        if element.ty(b).is::<MemRefType>(b) && op.body_reads(b, operand) {
            let indices = subscripts(b, operand);
            element = LoadOp::build(b, element, indices).result(b);
        }
        mapping.insert(op.block_argument(b, operand), element);
    }
    for nested in op.body(b).ops(b).filter(|nested| nested.next_op(b).is_some()).collect::<Vec<Op>>() {
        match b.cast::<IndexOp>(nested) {
            Some(index) => mapping.insert(index.result(b), counters[index.dim(b) as usize]),
            None => drop(b.insert_clone(nested, &mut mapping)),
        }
    }
    for init in op.init_operands(b) {
        let element =
            mapping.value(op.yielded_value(b, init).expect("a verified body yields a value for each destination"));
        let indices = subscripts(b, init);
        StoreOp::build(b, element, init.value(b), indices);
    }
}

impl RunPass for ConvertToLoops {
    fn run(&self, ir: &mut Ir, root: Op) -> PassResult {
        rewrite_all(ir, root, convert_to_loops);
        Ok(())
    }
}
