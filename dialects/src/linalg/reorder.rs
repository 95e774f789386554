//! `linalg.transpose` and `linalg.broadcast`, which only move elements.

use opsmith::{
    AffineMap, Fold, Folded, Folder, Ir, Op, OpParser, OpPrinter, OpState, ParseResult, Verify, VerifyResult,
};

use super::body::Formula;
use super::interface::shape_of;
use super::named::output_rank;
use super::verify::{are_positions, require};
use super::{BroadcastOp, DynLinalgOp, IteratorType, TransposeOp, syntax};

const COPY: Formula = Formula { inputs: 1, scalar: &|_, x| x[0] };

/// The loops and the syntax of both ops.
pub(super) struct Reordering {
    /// The name of the attribute that lists dimensions, and its accessor.
    pub name: &'static str,
    pub list: fn(Op, &Ir) -> &[i64],
    /// The dimension of the init that each of the input's becomes, given that list and the rank of the init.
    pub input_loops: fn(&[i64], usize) -> Vec<usize>,
}

impl Reordering {
    pub fn indexing_maps(&self, op: DynLinalgOp, ir: &Ir) -> Vec<AffineMap> {
        let rank = op.num_loops(ir);
        let input_loops = (self.input_loops)((self.list)(*op, ir), rank);
        vec![AffineMap::projection(ir, rank, input_loops), AffineMap::identity(ir, rank)]
    }

    pub fn iterator_types(&self, op: Op, ir: &Ir) -> Vec<IteratorType> {
        vec![IteratorType::Parallel; output_rank(ir, op)]
    }

    pub fn parse(&self, p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        syntax::parse_short(p, state, Some(self.name))?;
        COPY.parsed(p, state)
    }

    pub fn fits_custom_form(&self, op: DynLinalgOp, ir: &Ir) -> bool {
        COPY.is_body_of(ir, op)
    }

    pub fn print(&self, op: DynLinalgOp, p: &mut OpPrinter<'_>) {
        syntax::print_short(p, op, self.name, (self.list)(*op, p.ir()));
    }
}

pub(super) fn transposed_loops(permutation: &[i64], rank: usize) -> Vec<usize> {
    let mut loops: Vec<usize> = (0..rank).collect();
    loops.sort_by_key(|&position| permutation.get(position));
    loops
}

impl Verify for TransposeOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let (permutation, input, init) =
            (self.permutation(ir), shape_of(ir, self.input(ir)), shape_of(ir, self.init(ir)));
        for (dim, (&from, &size)) in permutation.iter().zip(init).enumerate() {
            let source = input[from as usize];
            require!(
                self,
                ir,
                source == size,
                "dim(result, {dim}) = {size} doesn't match dim(input, permutation[{dim}]) = {source}"
            );
        }
        Ok(())
    }
}

impl Fold for TransposeOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        // On buffers the op has no result, and copies even if it moves nothing.
        let &[result] = self.results(f) else { return None };
        let moves_nothing = self.permutation(f).is_sorted() && self.input(f).ty(f) == result.ty(f);
        (moves_nothing && COPY.is_body_of(f, self.into())).then(|| self.input(f).into())
    }
}

pub(super) fn broadcast_loops(added: &[i64], rank: usize) -> Vec<usize> {
    let mut added = added.to_vec();
    added.sort_unstable();
    (0..rank).filter(|&dim| added.binary_search(&(dim as i64)).is_err()).collect()
}

impl Verify for BroadcastOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let (added, input, init) = (self.dimensions(ir), shape_of(ir, self.input(ir)), shape_of(ir, self.init(ir)));
        require!(
            self,
            ir,
            input.len() + added.len() == init.len(),
            "input rank plus added dimensions does not match init rank. input rank: {}, dimensions size: {}, init rank: {}",
            input.len(),
            added.len(),
            init.len()
        );
        let last = init.len() as i64 - 1;
        for (position, dim) in added.iter().enumerate() {
            require!(
                self,
                ir,
                (0..=last).contains(dim),
                "dimension {position} is out of range. expected range: [0, {last}], got: {dim}"
            );
        }
        require!(self, ir, are_positions(added, init.len()), "dimensions should not contain duplicates");
        for (from, (to, &size)) in broadcast_loops(added, init.len()).into_iter().zip(input).enumerate() {
            require!(
                self,
                ir,
                size == init[to],
                "input dim {from} should match init dim {to}. input: {size}, init: {}",
                init[to]
            );
        }
        Ok(())
    }
}
