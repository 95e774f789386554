//! `--resolve-ranked-shaped-type-result-dims`.

use crate::context::ShapedType;
use crate::interfaces::{DynReifyRankedShapedTypeOpInterface, DynShapedDimOpInterface};
use crate::ir::{Ir, Op};
use crate::transform::{GreedyOptions, Pass, PassOptions, PassResult, Patterns, PipelineError, Rewriter};

/// Computes the size of an op's result from the op's operands, so that asking for it no longer keeps the op alive.
///
/// It rewrites each `ShapedDimOpInterface` op with a constant dimension whose subject has
/// `ReifyRankedShapedTypeOpInterface`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ResolveResultDims;

impl Pass for ResolveResultDims {
    const NAME: &'static str = "resolve-ranked-shaped-type-result-dims";
    const SUMMARY: &'static str = "Compute the sizes of results from operands";

    fn from_options(_: &PassOptions<'_>) -> Result<Self, PipelineError> {
        Ok(Self)
    }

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
