//! `linalg.transpose` and `linalg.broadcast`, which only move elements.

use opsmith::{
    AffineMap, Builder, CustomSyntax, Fold, Folded, Folder, IntoValue, Ir, OpParser, OpPrinter, OpState, ParseResult,
    Verify, VerifyResult,
};

use super::body::Formula;
use super::interface::shape_of;
use super::verify::{are_positions, require};
use super::{BroadcastOp, IteratorType, LinalgOp, TransposeOp, body, syntax};

const COPY: Formula = Formula { inputs: 1, scalar: &|body| body.arguments::<2>()[0] };

/// Implements what both ops have, given the attribute that lists dimensions.
macro_rules! reordering {
    ($op:ident, $list:ident) => {
        impl $op {
            /// Builds the op with its body.
            pub fn build(b: &mut Builder<'_>, input: impl IntoValue, init: impl IntoValue, $list: &[i64]) -> Self {
                let (input, init) = (input.into_value(b), init.into_value(b));
                let op = Self::default_build(b, body::tensor_types(b, &[init]), input, init, $list);
                body::fill_op(b, *op, |_, elements| [elements[0]]);
                op
            }
        }

        impl LinalgOp for $op {
            fn indexing_maps(self, ir: &Ir) -> Vec<AffineMap> {
                let rank = shape_of(ir, self.init(ir)).len();
                vec![AffineMap::projection(ir, rank, self.input_loops(ir, rank)), AffineMap::identity(ir, rank)]
            }

            fn iterator_types(self, ir: &Ir) -> Vec<IteratorType> {
                vec![IteratorType::Parallel; shape_of(ir, self.init(ir)).len()]
            }
        }

        impl CustomSyntax for $op {
            fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
                syntax::parse_short(p, state, Some(stringify!($list)))?;
                COPY.parsed(p, state)
            }

            fn fits_custom_form(self, ir: &Ir) -> bool {
                COPY.is_body_of(ir, self.into())
            }

            fn print(self, p: &mut OpPrinter<'_>) {
                syntax::print_short(p, self.into(), stringify!($list), self.$list(p.ir()));
            }
        }
    };
}

reordering!(TransposeOp, permutation);
reordering!(BroadcastOp, dimensions);

impl TransposeOp {
    /// The dimension of the init that each of the input's becomes.
    fn input_loops(self, ir: &Ir, rank: usize) -> Vec<usize> {
        let mut loops: Vec<usize> = (0..rank).collect();
        loops.sort_by_key(|&position| self.permutation(ir).get(position));
        loops
    }
}

impl Verify for TransposeOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let (permutation, input, init) =
            (self.permutation(ir), shape_of(ir, self.input(ir)), shape_of(ir, self.init(ir)));
        let (len, rank) = (permutation.len(), input.len());
        require!(self, ir, are_positions(permutation, len), "permutation is not valid");
        require!(self, ir, rank == init.len(), "input rank {rank} does not match init rank {}", init.len());
        require!(self, ir, rank == len, "size of permutation {len} does not match the argument rank {rank}");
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

impl BroadcastOp {
    /// The dimension of the init that each of the input's becomes.
    fn input_loops(self, ir: &Ir, rank: usize) -> Vec<usize> {
        let mut added = self.dimensions(ir).to_vec();
        added.sort_unstable();
        (0..rank).filter(|&dim| added.binary_search(&(dim as i64)).is_err()).collect()
    }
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
        for (from, (to, &size)) in self.input_loops(ir, init.len()).into_iter().zip(input).enumerate() {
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
