//! `--resolve-ranked-shaped-type-result-dims`.

use super::ResolveResultDims;
use crate::context::ShapedType;
use crate::interfaces::{DynReifyRankedShapedTypeOpInterface, DynShapedDimOpInterface};
use crate::ir::{Ir, Op};
use crate::transform::{GreedyOptions, PassResult, Patterns, Rewriter, RunPass};

impl RunPass for ResolveResultDims {
    fn run(&self, ir: &mut Ir, op: Op) -> PassResult {
        ir.apply_patterns_with(op, Patterns::new().add(resolve), GreedyOptions::new().top_down(false));
        Ok(())
    }
}

fn resolve(query: DynShapedDimOpInterface, r: &mut Rewriter<'_>) -> Option<()> {
    let shaped = query.shaped_value(r);
    let producer = shaped.defined_by::<DynReifyRankedShapedTypeOpInterface>(r)?;
    let rank = shaped.ty(r).cast::<ShapedType>(r)?.rank(r)?;
    let dim = usize::try_from(query.dimension(r).constant_int(r)?).ok().filter(|&dim| dim < rank)?;
    let (&[result], position) = (query.results(r), shaped.position(r)) else { return None };
    let (dialect, ty) = (query.kind(r).dialect(r).to_owned(), result.ty(r));
    let size = producer.reify_dim_of_result(r, position, dim)?;
    let size = r.materialize(&dialect, size, ty).filter(|size| size.ty(r) == ty)?;
    r.replace_op(query, [size]);
    Some(())
}
