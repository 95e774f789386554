//! Spelling out a structured op as a `linalg.generic`.

use opsmith::{Builder, Ir, Op, Pass, PassOptions, PassResult, PipelineError};

use super::{Declined, rewrite_all};
use crate::linalg::{DynLinalgOp, GenericOp};

/// Replaces `op` by a `linalg.generic` with its operands, maps, iterator kinds and body.
///
/// # Errors
/// If it is one already.
pub fn generalize(ir: &mut Ir, op: DynLinalgOp) -> Result<GenericOp, Declined> {
    Declined::unless(!op.is::<GenericOp>(ir), "the op is already generic")?;
    let (inputs, inits, maps, kinds) = (op.inputs(ir), op.inits(ir), op.indexing_maps(ir), op.iterator_types(ir));
    let generic = GenericOp::build(&mut Builder::before(ir, op), &inputs, &inits, &maps, &kinds, |_, _| []);
    let (from, to) = (op.regions(ir)[0], generic.regions(ir)[0]);
    ir.clear_region(to);
    ir.move_blocks(from, to, None);
    ir.replace_op_with(op, generic);
    Ok(generic)
}

/// Applies [`generalize`] to every structured op, and folds as it goes.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct GeneralizeNamedOps;

impl Pass for GeneralizeNamedOps {
    const NAME: &'static str = "linalg-generalize-named-ops";
    const SUMMARY: &'static str = "Spell out each structured op as a linalg.generic";

    fn from_options(_: &PassOptions<'_>) -> Result<Self, PipelineError> {
        Ok(Self)
    }

    fn run(&self, ir: &mut Ir, root: Op) -> PassResult {
        rewrite_all(ir, root, generalize);
        Ok(())
    }
}
