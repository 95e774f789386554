//! Lets a structured op take the source of a cast that only forgets sizes.

use opsmith::{AffineMap, InsertionPoint, Ir, Rewriter, TensorType, Trait, Value, Values};

use super::DynLinalgOp;
use super::interface::shape_of;
use super::verify::stays_in_bounds;
use crate::{memref, tensor};

fn more_static(ir: &Ir, operand: Value) -> Option<Value> {
    // An operand without a rank is one element, whose type the body depends on.
    operand.ty(ir).ranked_shape(ir)?;
    let of_buffer =
        || operand.defined_by::<memref::CastOp>(ir).filter(|cast| cast.only_forgets(ir)).map(|cast| cast.source(ir));
    tensor::most_static_source(ir, operand).or_else(of_buffer).filter(|&source| source != operand)
}

/// Whether all dimensions that one loop runs over are written with the same size, `?` included.
fn sizes_are_written_alike(ir: &Ir, operands: &[Value], maps: &[AffineMap], loops: usize) -> bool {
    let mut sizes = vec![None; loops];
    let mut dims =
        maps.iter().zip(operands).flat_map(|(map, &operand)| map.results(ir).iter().zip(shape_of(ir, operand)));
    dims.all(|(subscript, &size)| subscript.as_dim(ir).is_none_or(|dim| *sizes[dim].get_or_insert(size) == size))
}

impl DynLinalgOp {
    /// Replaces each operand that is a cast to fewer static sizes by its source, and casts changed results back.
    /// Returns `None`, having changed nothing, if there is no such operand or the op would no longer verify.
    pub(super) fn absorb_casts(self, r: &mut Rewriter<'_>) -> Option<()> {
        let old = Values::from(self.operands(r));
        let new: Values = old.iter().map(|&operand| more_static(r, operand).unwrap_or(operand)).collect();
        if old == new {
            return None;
        }
        let (maps, loops) = (self.indexing_maps(r), self.num_loops(r));
        // The ops that are not written with `ins` and `outs` groups of any length compare shapes exactly.
        let is_lenient = self.has_trait(r, Trait::AttrSizedOperandSegments);
        stays_in_bounds(r, *self, &new, &maps, loops)
            .ok()
            .filter(|()| is_lenient || sizes_are_written_alike(r, &new, &maps, loops))?;

        let results: Values = self.results(r).iter().copied().filter(|it| it.ty(r).is::<TensorType>(r)).collect();
        let inits = self.init_positions(r);
        r.set_operands(self, new.iter().copied());
        for (result, &init) in results.into_iter().zip(&new[inits]) {
            let (vague, precise) = (result.ty(r), init.ty(r));
            if vague != precise {
                r.set_type(result, precise);
                let cast = tensor::CastOp::build(&mut r.at(InsertionPoint::After(*self)), vague, result);
                let cast_back = cast.dest(r);
                r.replace_uses_if(result, cast_back, |_, user| user.owner() != *cast);
            }
        }
        Some(())
    }
}
