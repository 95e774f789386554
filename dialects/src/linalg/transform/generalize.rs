//! Spelling out a structured op as a `linalg.generic`.

use opsmith::{Builder, DictionaryAttr, Ir, List, Op, PassResult, RunPass, StringAttr};

use super::legality::check_results;
use super::{Declined, DeclinedKind, GeneralizeNamedOps, rewrite_all};
use crate::linalg::{DynLinalgOp, GenericOp, MEMOIZED_MAPS};

/// Replaces `op` by a `linalg.generic` with its operands, maps, iterator kinds, body and discardable attributes.
///
/// # Errors
/// If it is one already, or has a result, an operand or an attribute that one cannot have.
pub fn generalize(ir: &mut Ir, op: DynLinalgOp) -> Result<GenericOp, Declined> {
    DeclinedKind::NothingToDo.require(!op.is::<GenericOp>(ir), "the op is already generic")?;
    check_results(ir, op)?;
    let (inputs, inits, maps, kinds) = (op.inputs(ir), op.inits(ir), op.indexing_maps(ir), op.iterator_types(ir));
    DeclinedKind::Unsupported.require(op.operands(ir).starts_with(&inputs), "an input comes after a destination")?;
    let mut attrs = op.discardable_attrs(ir).map(|attrs| attrs.without(ir, MEMOIZED_MAPS));
    let mut take = |name| {
        let attr = attrs?.get(ir, name)?;
        attrs = attrs.map(|attrs: DictionaryAttr| attrs.without(ir, name));
        Some((name, attr))
    };
    // A generic op declares these names.
    let texts: List<_> = ["doc", "library_call"].into_iter().filter_map(&mut take).collect();
    let would_clash =
        ["indexing_maps", "iterator_types", "operandSegmentSizes"].into_iter().any(|it| take(it).is_some())
            || !texts.iter().all(|(_, text)| text.is::<StringAttr>(ir));
    DeclinedKind::Unsupported
        .require(!would_clash, "an attribute has a name that means something else on a generic op")?;

    let generic = GenericOp::build(&mut Builder::before(ir, op), &inputs, &inits, &maps, &kinds, |_, _| []);
    ir.set_discardable_attrs(generic, attrs);
    texts.into_iter().for_each(|(name, text)| ir.set_attr(generic, name, text));
    let (from, to) = (op.regions(ir)[0], generic.regions(ir)[0]);
    ir.clear_region(to);
    ir.move_blocks(from, to, None);
    ir.replace_op_with(op, generic);
    Ok(generic)
}

impl RunPass for GeneralizeNamedOps {
    fn run(&self, ir: &mut Ir, root: Op) -> PassResult {
        rewrite_all(ir, root, generalize);
        Ok(())
    }
}
